//! GGF: `(;`, then `TAG[value]` items, then `;)`.

mod figures;

use std::io::{self, Write};

use flankbench_board::{Color, Game, Rules, Variant};
use flankbench_text::{Place, Result, Text, excerpt, parse_number};

use crate::notation::{board_string, initial, play_for};
use crate::notes::Notes;
use crate::outcome::EDAX_NO_SCORE;
use crate::parser::Parser;
use crate::scanner::{Scanner, Sign};
use crate::{Date, End, Outcome, Parsed, Record};

const CUT_SHORT: &str = "the game is cut short: it has no closing `;)`";

/// Characters that would end a value, a game or a line for some reader. GGF has no escapes, and a
/// backslash would not stop other programs at `]`, so these are written as in a URL.
const RESERVED: &str = "%[];\n\r";

pub(crate) struct Games {
    scanner: Scanner,
    rules: Rules,
}

impl Games {
    pub(crate) fn new(text: Text, rules: Rules) -> Self {
        Self { scanner: Scanner::new(text), rules }
    }

    /// The text up to the `;)` of the game that has just begun, on one line and without comments.
    fn body(&mut self, place: &Place) -> Result<String> {
        let mut in_value = false;
        let mut in_comment = false;
        let body = self.scanner.gather(place, |rest, starts_line| {
            if starts_line {
                in_comment = rest.trim_ascii_start().starts_with(b"#");
            }
            match rest {
                _ if in_comment => {}
                [b';', b')', ..] if !in_value => return Sign::Ends(2),
                [b'(', b';', ..] if !in_value || rest.starts_with(b"(;GM[") => return Sign::Restarts,
                [bracket @ (b'[' | b']'), ..] => in_value = *bracket == b'[',
                _ => {}
            }
            Sign::Within
        })?;
        let body = body.ok_or_else(|| place.error(CUT_SHORT))?;
        let lines = body[..body.len() - 2].lines().filter(|line| !line.trim_ascii_start().starts_with('#'));
        Ok(lines.collect::<Vec<_>>().join(" "))
    }
}

impl Parser for Games {
    fn next_record(&mut self, notes: &mut Notes) -> Result<Option<Record>> {
        // Text between games is skipped, but not the remains of a game.
        let is_mark = |rest: &[u8]| rest.starts_with(b"(;") || rest.starts_with(b"];)");
        let Some(place) = self.scanner.find(is_mark)? else { return Ok(None) };
        let begins = self.scanner.rest()[0] == b'(';
        self.scanner.skip(2);
        if !begins {
            return Err(place.error("a game ends here that has no opening `(;`"));
        }
        let body = self.body(&place)?;
        parse(&body, &place, self.rules, notes).map(Some).map_err(|cause| place.error(cause))
    }
}

/// Reads one game in GGF, as the NBoard protocol sends it. Beside the record come all its tags and
/// their values, in order, for what a record does not keep, such as clocks.
///
/// ```
/// use flankbench_formats::{read_ggf, write_ggf};
///
/// let (record, items) = read_ggf("(;GM[Othello]TI[05:00]B[F5];)", Default::default())?;
/// assert_eq!((record.game.to_string().as_str(), items[1]), ("f5", ("TI", "05:00")));
/// assert!(write_ggf(&record).ends_with("B[f5];)"));
/// # Ok::<(), flankbench_formats::Error>(())
/// ```
pub fn read_ggf(text: &str, rules: Rules) -> Result<(Record, Vec<(&str, &str)>)> {
    let place = Place::new("GGF");
    let (_, rest) = text.split_once("(;").ok_or_else(|| place.error("the game has no opening `(;`"))?;
    let (body, _) = rest.rsplit_once(";)").ok_or_else(|| place.error(CUT_SHORT))?;
    parse(body, &place, rules, &mut Notes::default())
        .and_then(|record| Ok((record, items(body)?)))
        .map_err(|cause| place.error(cause))
}

/// One game in GGF, on one line that has no ending.
pub fn write_ggf(record: &Record) -> String {
    let mut line = Vec::new();
    write(record, &mut line).expect("writing to memory cannot fail");
    String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
}

/// The tags and their values.
fn items(body: &str) -> Parsed<Vec<(&str, &str)>> {
    let items = body.split(']').map(str::trim).filter(|item| !item.is_empty()).map(|item| {
        let parts = item.split_once('[').map(|(tag, value)| (tag.trim_end(), value.trim()));
        let is_tag = |tag: &str| !tag.is_empty() && tag.bytes().all(|byte| byte.is_ascii_alphanumeric());
        parts
            .filter(|(tag, _)| is_tag(tag))
            .ok_or_else(|| format!("`{}` is not of the form TAG[value]", excerpt(item)))
    });
    items.collect()
}

fn parse(body: &str, place: &Place, rules: Rules, notes: &mut Notes) -> Parsed<Record> {
    let items = items(body)?;
    let value = |name| value_of(&items, name);
    if !["", "othello", "reversi"].iter().any(|name| name.eq_ignore_ascii_case(value("GM"))) {
        return Err(format!("the game is `{}`, not Othello", excerpt(value("GM"))));
    }
    let mut game = start(value("TY"), value("BO"), rules.variant)?;
    for (tag, value) in &items {
        if let Some(mover) = mover(tag) {
            play_for(&mut game, mover, value.split('/').next().unwrap_or_default().trim())?;
        }
    }
    let mut record = Record::with_rules(game, place, rules);
    // Most archives have no figures, and are read a tenth faster without looking for them.
    if body.contains('/') || body.contains("CO[") {
        figures::read(&items, &mut record);
    }
    [record.black, record.white, record.event] = ["PB", "PW", "PC"].map(|tag| unescape(value(tag)));
    record.date = Date::parse(value("DT"));
    // Edax has `?` for a player whom it does not know.
    for name in [&mut record.black, &mut record.white] {
        if name == "?" && value("PC") == "Edax" {
            name.clear();
        }
    }
    let stated = read_result(value("RE"), &mut record)?;
    let has_komi =
        value("TY").contains(['k', 'K']) || parse_number(value("KM")).is_some_and(|komi| komi != 0.0);
    if has_komi {
        record.set_outcome(stated);
    } else {
        notes.settle(&mut record, stated);
    }
    Ok(record)
}

/// The value of the first item with this tag, or nothing.
fn value_of<'a>(items: &[(&str, &'a str)], name: &str) -> &'a str {
    items.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)).map_or("", |item| item.1)
}

/// Whose move an item is, if it is one.
fn mover(tag: &str) -> Option<Color> {
    match tag {
        "B" | "b" => Some(Color::Black),
        "W" | "w" => Some(Color::White),
        _ => None,
    }
}

fn start(kind: &str, board: &str, otherwise: Variant) -> Parsed<Game> {
    if kind.contains(['a', 'A']) {
        return Err(format!(
            "type `{}` is anti-Othello, in which fewer discs win; it is not supported",
            excerpt(kind)
        ));
    }
    let cells = board.trim_start_matches(|c: char| c.is_ascii_digit());
    let mut numbers = [kind, board].into_iter().flat_map(|text| text.split(|c: char| !c.is_ascii_digit()));
    let is_set_up = || Game::parse(cells, Variant::Othello) != Ok(Game::new(Variant::Othello));
    let variant = match numbers.find(|digits| !digits.is_empty()) {
        None => otherwise,
        Some("4") => Variant::Four,
        Some("6") => Variant::Six,
        // The side to move is written like a disc, so this is a centre that is not full yet.
        Some("8") if (1..5).contains(&cells.matches(['*', 'O', 'o', 'X', 'x']).count()) => Variant::Reversi,
        // From any other set-up the two have the same rules, so only the user can tell them apart.
        Some("8") if otherwise == Variant::Reversi && is_set_up() => Variant::Reversi,
        Some("8") => Variant::Othello,
        Some("10") => Variant::Ten,
        Some("88") => Variant::Octagon,
        Some(size) => {
            return Err(format!("board size {} is not supported; 4, 6, 8, 10 and 88 are", excerpt(size)));
        }
    };
    Game::parse(cells, variant).map_err(|cause| format!("BO: {cause}"))
}

/// Reads the stated result, and gives the record the end that it names.
fn read_result(value: &str, record: &mut Record) -> Parsed<Option<Outcome>> {
    let (margin, how) = value.split_once(':').unwrap_or((value, ""));
    if margin.is_empty() || margin == "?" {
        return Ok(None);
    }
    let margin = parse_number(margin)
        .ok_or_else(|| format!("RE[{}] is not a result such as +2.000", excerpt(value)))?;
    if margin.abs() == EDAX_NO_SCORE {
        return Ok(None);
    }
    match how {
        "r" | "R" => record.set_end(End::Resign)?,
        "t" | "T" => record.set_end(End::Timeout)?,
        _ => {}
    }
    Ok(Some(match Rules::default().winner(margin.signum() as i32).filter(|_| margin != 0.0) {
        Some(winner) => Outcome::won_by(winner, margin.abs(), record.rules()),
        None => Outcome::from_margin(0, record.rules()),
    }))
}

pub(crate) fn write(record: &Record, out: &mut impl Write) -> io::Result<()> {
    write!(out, "(;GM[Othello]")?;
    let date = record.date.map(Date::dotted).unwrap_or_default();
    for (tag, value) in [("PC", &record.event), ("DT", &date), ("PB", &record.black), ("PW", &record.white)] {
        if !value.is_empty() {
            write!(out, "{tag}[{}]", escape(value))?;
        }
    }
    let variant = record.rules().variant;
    let kind = if variant == Variant::Octagon { 88 } else { variant.size() };
    write!(out, "TY[{kind}]RE[{}]BO[{}", result(record), variant.size())?;
    let board = board_string(record.game.start()).replace('X', "*");
    let (cells, side) = board.split_at(board.len() - 2);
    for row in cells.as_bytes().chunks(variant.size() as usize) {
        out.write_all(&[b" ", row].concat())?;
    }
    write!(out, "{side}]")?;
    for (ply, step) in record.game.steps().enumerate() {
        let mover = step.board.to_move();
        if step.after_pass {
            write!(out, "{}[PA]", initial(!mover))?;
        }
        write!(out, "{}[{}", initial(mover), step.square)?;
        figures::close_move(record.figures_of(ply), out)?;
    }
    writeln!(out, ";)")
}

fn result(record: &Record) -> String {
    let Some(outcome) = record.outcome() else { return "?".into() };
    // Half a disc names the winner without claiming a margin.
    let margin = outcome.telling_margin().map_or(outcome.points() - 0.5, f64::from);
    let how = match record.end {
        End::Normal => "",
        End::Timeout => ":t",
        end if end.is_forfeit() => ":r",
        _ => ":s",
    };
    format!("{margin:+.3}{how}")
}

fn code(reserved: char) -> String {
    format!("%{:02X}", u32::from(reserved))
}

fn escape(text: &str) -> String {
    RESERVED.chars().fold(text.to_owned(), |text, reserved| text.replace(reserved, &code(reserved)))
}

fn unescape(text: &str) -> String {
    let reserved = RESERVED.chars().rev().filter(|_| text.contains('%'));
    reserved.fold(text.to_owned(), |text, reserved| text.replace(&code(reserved), &reserved.to_string()))
}
