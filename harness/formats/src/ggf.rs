//! GGF: `(;`, then `TAG[value]` items, then `;)`.

use std::io::{self, Write};

use flankbench_board::{Color, Game, Rules, Variant};
use flankbench_text::{Place, Result, Text, excerpt, parse_number};

use crate::lines::board_string;
use crate::parser::Parser;
use crate::{Date, End, MAX_RECORD_BYTES, Outcome, Parsed, Record};

const CUT_SHORT: &str = "the game is cut short: it has no closing `;)`";

/// Characters that would end a value, a game or a line for some reader. GGF has no escapes, and a
/// backslash would not stop other programs at `]`, so these are written as in a URL.
const RESERVED: &str = "%[];\n\r";

pub(crate) struct Games {
    text: Text,
    rules: Rules,
    /// The current line, its number, and how much of it has been used.
    line: String,
    number: u64,
    used: usize,
}

impl Games {
    pub(crate) fn new(text: Text, rules: Rules) -> Self {
        Self { text, rules, line: String::new(), number: 0, used: 0 }
    }

    fn next_line(&mut self) -> Result<bool> {
        self.line.clear();
        self.used = 0;
        let Some(line) = self.text.next_line()? else { return Ok(false) };
        self.number = line.number;
        if !line.text.trim_start().starts_with('#') {
            self.line.push_str(line.text);
        }
        Ok(true)
    }

    /// The text up to the `;)` of the game that has just begun.
    fn body(&mut self, place: &Place) -> Result<String> {
        let (mut body, mut in_value) = (String::new(), false);
        loop {
            let rest = &self.line[self.used..];
            for at in 0..rest.len() {
                match rest.as_bytes()[at..] {
                    [b';', b')', ..] if !in_value => {
                        self.used += at + 2;
                        return Ok(body + &rest[..at]);
                    }
                    [b'(', b';', ..] if !in_value || rest[at..].starts_with("(;GM[") => {
                        self.used += at;
                        return Err(place.error(CUT_SHORT));
                    }
                    [bracket @ (b'[' | b']'), ..] => in_value = bracket == b'[',
                    _ => {}
                }
            }
            body.extend([rest, " "]);
            if body.len() > MAX_RECORD_BYTES {
                return Err(place.unreadable(format_args!(
                    "the game is longer than the limit of {MAX_RECORD_BYTES} bytes"
                )));
            }
            if !self.next_line()? {
                return Err(place.error(CUT_SHORT));
            }
        }
    }
}

impl Parser for Games {
    fn next_record(&mut self) -> Result<Option<Record>> {
        loop {
            let rest = &self.line.as_bytes()[self.used..];
            // Text between games is skipped, but not the remains of a game.
            let mark =
                (0..rest.len()).find(|&at| matches!(rest[at..], [b'(', b';', ..] | [b']', b';', b')', ..]));
            let Some(at) = mark else {
                if self.next_line()? {
                    continue;
                }
                return Ok(None);
            };
            let place = self.text.place().at_line(self.number);
            self.used += at + 2;
            if rest[at] == b']' {
                return Err(place.error("a game ends here that has no opening `(;`"));
            }
            let body = self.body(&place)?;
            return parse(&body, &place, self.rules).map(Some).map_err(|cause| place.error(cause));
        }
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
    parse(body, &place, rules)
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

fn parse(body: &str, place: &Place, rules: Rules) -> Parsed<Record> {
    let items = items(body)?;
    let value = |name| items.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)).map_or("", |item| item.1);
    if !["", "othello", "reversi"].iter().any(|name| name.eq_ignore_ascii_case(value("GM"))) {
        return Err(format!("the game is `{}`, not Othello", excerpt(value("GM"))));
    }
    let mut game = start(value("TY"), value("BO"), rules.variant)?;
    for (tag, value) in &items {
        match *tag {
            "B" | "b" => play(&mut game, Color::Black, value)?,
            "W" | "w" => play(&mut game, Color::White, value)?,
            _ => {}
        }
    }
    let mut record = Record::with_rules(game, place, rules);
    [record.black, record.white, record.event] = ["PB", "PW", "PC"].map(|tag| unescape(value(tag)));
    record.date = Date::parse(value("DT"));
    read_result(value("RE"), &mut record)?;
    Ok(record)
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
    let variant = match numbers.find(|digits| !digits.is_empty()) {
        None => otherwise,
        Some("4") => Variant::Four,
        Some("6") => Variant::Six,
        // The side to move is written like a disc, so this is a centre that is not full yet.
        Some("8") if (1..5).contains(&cells.matches(['*', 'O', 'o', 'X', 'x']).count()) => Variant::Reversi,
        Some("8") => Variant::Othello,
        Some("10") => Variant::Ten,
        Some("88") => Variant::Octagon,
        Some(size) => {
            return Err(format!("board size {} is not supported; 4, 6, 8, 10 and 88 are", excerpt(size)));
        }
    };
    Game::parse(cells, variant).map_err(|cause| format!("BO: {cause}"))
}

/// Plays `move/eval/seconds`. Passes are made by the rules, so a written one is only checked.
fn play(game: &mut Game, color: Color, value: &str) -> Parsed<()> {
    let name = value.split('/').next().unwrap_or_default().trim();
    let (number, to_move) = (game.moves().len() + 1, game.board().to_move());
    let passes = ["pa", "pass", "ps", "--"].iter().any(|pass| pass.eq_ignore_ascii_case(name));
    match (passes, color == to_move, game.is_over()) {
        (true, true, false) => {
            Err(format!("move {number}: {color} passes but can play {}", game.legal_moves()))
        }
        (true, ..) => Ok(()),
        (false, false, false) => {
            Err(format!("move {number} ({}) is {color}'s, but {to_move} is to move", excerpt(name)))
        }
        (false, ..) => {
            let square = name.parse().map_err(|cause| format!("move {number}: {cause}"))?;
            game.play(square).map_err(|cause| cause.to_string())
        }
    }
}

fn read_result(value: &str, record: &mut Record) -> Parsed<()> {
    let (margin, how) = value.split_once(':').unwrap_or((value, ""));
    if margin.is_empty() || margin == "?" {
        return Ok(());
    }
    let margin = parse_number(margin)
        .ok_or_else(|| format!("RE[{}] is not a result such as +2.000", excerpt(value)))?;
    // Komi gives margins that no board does.
    let winner = Some(if margin > 0.0 { Color::Black } else { Color::White });
    record
        .set_outcome(Outcome::from_number(margin, record.rules()).or(Some(Outcome { winner, margin: None })));
    match how {
        "r" | "R" => record.set_end(End::Resign),
        "t" | "T" => record.set_end(End::Timeout),
        _ => Ok(()),
    }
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
    for step in record.game.steps() {
        let (mover, other) = if step.board.to_move() == Color::Black { ('B', 'W') } else { ('W', 'B') };
        if step.after_pass {
            write!(out, "{other}[PA]")?;
        }
        write!(out, "{mover}[{}]", step.square)?;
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
