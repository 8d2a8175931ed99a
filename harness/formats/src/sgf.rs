//! SGF: a tree of nodes with `NAME[value]` properties, of which the main line is the game.

use std::io::{self, Write};

use flankbench_board::{Board, Color, Game, Rules, Square, Variant};
use flankbench_text::{Place, Result, Text, excerpt, parse_number};

use crate::notation::{initial, play_for};
use crate::notes::Notes;
use crate::parser::Parser;
use crate::scanner::{Scanner, Sign};
use crate::{Date, End, Outcome, Parsed, Record};

/// Our own property, for the boards that a size does not name.
const VARIANT: &str = "VARIANT";

/// Whether the first game that begins with `(` is SGF. GGF begins alike, but has none of these.
pub(crate) fn recognise(text: &str) -> bool {
    let game = text.split_once('(').map_or("", |(_, game)| game);
    let game = game.split(";)").next().unwrap_or_default();
    let has = |name: &str| {
        game.match_indices(name)
            .any(|(at, _)| game[at + name.len()..].starts_with(|c: char| c.is_ascii_digit()))
    };
    has("GM[") || has("FF[") || has("SZ[")
}

pub(crate) struct Games {
    scanner: Scanner,
    rules: Rules,
}

impl Games {
    pub(crate) fn new(text: Text, rules: Rules) -> Self {
        Self { scanner: Scanner::new(text), rules }
    }

    /// The text of the tree whose `(` has just been passed.
    fn tree(&mut self, place: &Place) -> Result<String> {
        let mut depth = 1;
        let mut in_value = false;
        let mut escaped = false;
        let tree = self.scanner.gather(place, |rest, starts_line| {
            if std::mem::take(&mut escaped) && !starts_line {
                return Sign::Within;
            }
            if (starts_line || !in_value) && (rest.starts_with(b"(;FF[") || rest.starts_with(b"(;GM[")) {
                return Sign::Restarts;
            }
            match (rest[0], in_value) {
                (b'\\', true) => escaped = true,
                (b']', true) | (b'[', false) => in_value = !in_value,
                (b'(', false) => depth += 1,
                (b')', false) => depth -= 1,
                _ => {}
            }
            if depth == 0 { Sign::Ends(1) } else { Sign::Within }
        })?;
        tree.ok_or_else(|| place.error("the game is cut short: it has no closing `)`"))
    }
}

impl Parser for Games {
    fn next_record(&mut self, notes: &mut Notes) -> Result<Option<Record>> {
        let begins = |rest: &[u8]| rest[0] == b'(' && matches!(rest[1..].trim_ascii_start(), [] | [b';', ..]);
        let Some(place) = self.scanner.find(begins)? else { return Ok(None) };
        self.scanner.skip(1);
        let tree = self.tree(&place)?;
        parse(&tree, &place, self.rules, notes).map(Some).map_err(|cause| place.error(cause))
    }
}

/// Each value of the main line with the name of its property. That line takes the first branch at
/// every fork, so it ends at the first `)`.
fn main_line(tree: &str) -> Parsed<Vec<(&str, String)>> {
    let mut values = Vec::new();
    let mut name = "";
    let mut rest = tree;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '(' || c == ';');
        if rest.starts_with(')') {
            return Ok(values);
        }
        let (word, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(0));
        if !word.is_empty() {
            name = word;
        }
        let value = after.trim_start().strip_prefix('[').filter(|_| !name.is_empty()).and_then(split_value);
        let (value, after) =
            value.ok_or_else(|| format!("`{}` is not of the form NAME[value]", excerpt(rest)))?;
        values.push((name, value));
        rest = after;
    }
}

/// A value without its escapes, and the text after its `]`.
fn split_value(text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut letters = text.chars();
    loop {
        match letters.next()? {
            ']' => return Some((value.trim().to_owned(), letters.as_str())),
            '\\' => value.extend(letters.next().filter(|&letter| letter != '\n')),
            '\n' => value.push(' '),
            letter => value.push(letter),
        }
    }
}

fn parse(tree: &str, place: &Place, rules: Rules, notes: &mut Notes) -> Parsed<Record> {
    let values = main_line(tree)?;
    let value = |wanted: &str| values.iter().find(|(name, _)| *name == wanted).map_or("", |(_, value)| value);
    if !["", "2"].contains(&value("GM")) {
        return Err(format!("the game is GM[{}], and Othello is GM[2]", excerpt(value("GM"))));
    }
    let first_move = values.iter().position(|(name, _)| color(name).is_some()).unwrap_or(values.len());
    let (set_up, moves) = values.split_at(first_move);
    let first_mover = moves.first().and_then(|(name, _)| color(name));
    let to_move = color(value("PL")).or(first_mover).unwrap_or(Color::Black);
    let variant = variant(value("SZ"), value(VARIANT), rules.variant)?;
    let mut game = Game::from_board(start(set_up, variant, to_move)?);
    for (name, value) in moves {
        if let Some(color) = color(name) {
            play_for(&mut game, color, &square_name(value))?;
        } else if ["AB", "AW", "AE"].contains(name) {
            return Err(format!("{name} changes the board after move {}", game.moves().len()));
        }
    }
    let mut record = Record::with_rules(game, place, rules);
    let is_edax = value("AP").starts_with("edax");
    [record.black, record.white] =
        ["PB", "PW"].map(|name| if is_edax && value(name) == "?" { "" } else { value(name) }.to_owned());
    record.event = value(if value("EV").is_empty() { "PC" } else { "EV" }).to_owned();
    record.date = Date::parse(value("DT"));
    let stated = read_result(value("RE"), &mut record)?;
    if parse_number(value("KM")).is_some_and(|komi| komi != 0.0) {
        record.set_outcome(stated);
    } else {
        notes.settle(&mut record, stated);
    }
    Ok(record)
}

fn color(name: &str) -> Option<Color> {
    match name {
        "B" | "b" => Some(Color::Black),
        "W" | "w" => Some(Color::White),
        _ => None,
    }
}

fn variant(size: &str, named: &str, otherwise: Variant) -> Parsed<Variant> {
    if !named.is_empty() {
        return named.parse().map_err(|cause| format!("{cause}"));
    }
    match size {
        "" => Ok(otherwise),
        "4" => Ok(Variant::Four),
        "6" => Ok(Variant::Six),
        "8" => Ok(Variant::Othello),
        "10" => Ok(Variant::Ten),
        _ => Err(format!("board size {} is not supported; 4, 6, 8 and 10 are", excerpt(size))),
    }
}

/// Edax and Cassio write `f5`, and other programs `fe`.
fn square_name(value: &str) -> String {
    match *value.to_ascii_lowercase().as_bytes() {
        [] | [b't', b't'] => "pass".into(),
        [column @ b'a'..=b'j', row @ b'a'..=b'j'] => format!("{}{}", char::from(column), row - b'a' + 1),
        _ => value.into(),
    }
}

/// The discs that are set up replace those of the usual start, which many files leave out.
fn start(set_up: &[(&str, String)], variant: Variant, to_move: Color) -> Parsed<Board> {
    let usual = Board::start(variant);
    let mut discs: Vec<_> = variant.squares().iter().map(|square| (square, usual.disc(square))).collect();
    for (name, value) in set_up {
        let disc = match *name {
            "AB" => Some(Color::Black),
            "AW" => Some(Color::White),
            "AE" => None,
            _ => continue,
        };
        let corner = |text: &str| {
            let square = square_name(text).parse().ok().filter(|&square| variant.squares().contains(square));
            square.ok_or_else(|| format!("{name}[{}] is not on the board", excerpt(value)))
        };
        // `aa:cb` is a rectangle.
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let first: Square = corner(first)?;
        let last = corner(last)?;
        for (square, held) in &mut discs {
            if (first.column()..=last.column()).contains(&square.column())
                && (first.row()..=last.row()).contains(&square.row())
            {
                *held = disc;
            }
        }
    }
    let cells: String = discs.iter().map(|(_, disc)| disc.map_or('-', Color::letter)).collect();
    Board::parse(&format!("{cells} {}", to_move.letter()), variant).map_err(|cause| cause.to_string())
}

/// Reads `B+12`, `W+R`, `0` or `Void`, and gives the record the end that it names.
fn read_result(value: &str, record: &mut Record) -> Parsed<Option<Outcome>> {
    let text = value.to_ascii_lowercase();
    match text.as_str() {
        "" | "?" | "void" | "unknown" => return Ok(None),
        "0" => return Ok(Some(Outcome::from_margin(0, record.rules()))),
        "draw" | "jigo" => return Ok(Some(Outcome { winner: None, margin: None })),
        _ => {}
    }
    let bad = || format!("RE[{}] is not a result such as B+12, W+R or 0", excerpt(value));
    let (winner, how) = text.split_once('+').ok_or_else(bad)?;
    let winner = color(winner).ok_or_else(bad)?;
    match how {
        "r" | "resign" | "f" | "forfeit" => record.set_end(End::Resign)?,
        "t" | "time" => record.set_end(End::Timeout)?,
        "" => {}
        _ => return Ok(Some(Outcome::won_by(winner, parse_number(how).ok_or_else(bad)?, record.rules()))),
    }
    Ok(Some(Outcome { winner: Some(winner), margin: None }))
}

/// Writes squares as `f5` and leaves passes out, since Edax reads no other form.
pub(crate) fn write(record: &Record, out: &mut impl Write) -> io::Result<()> {
    let start = record.game.start();
    let variant = start.variant();
    write!(out, "(;FF[4]GM[2]CA[UTF-8]SZ[{}]", variant.size())?;
    if matches!(variant, Variant::Reversi | Variant::Octagon) {
        write!(out, "{VARIANT}[{}]", variant.name())?;
    }
    let date = record.date.map(|date| date.to_string()).unwrap_or_default();
    for (name, value) in [("EV", &record.event), ("DT", &date), ("PB", &record.black), ("PW", &record.white)]
    {
        if !value.is_empty() {
            let escaped = value.replace('\\', "\\\\").replace(']', "\\]").replace(['\n', '\r'], " ");
            write!(out, "{name}[{escaped}]")?;
        }
    }
    let usual = Board::start(variant);
    let cleared = variant
        .squares()
        .iter()
        .filter(|&square| usual.disc(square).is_some() && start.disc(square).is_none());
    let [black, white] = [Color::Black, Color::White].map(|color| start.discs(color).iter().collect());
    let set_up: [(_, Vec<Square>); 3] = [("AB", black), ("AW", white), ("AE", cleared.collect())];
    for (name, squares) in set_up.iter().filter(|(_, squares)| !squares.is_empty()) {
        write!(out, "{name}")?;
        squares.iter().try_for_each(|square| write!(out, "[{square}]"))?;
    }
    write!(out, "PL[{}]RE[", initial(start.to_move()))?;
    match record.outcome().map(|outcome| (outcome.winner, outcome.telling_margin(), record.end)) {
        None => write!(out, "Void"),
        Some((None, Some(_), _)) => write!(out, "0"),
        Some((None, None, _)) => write!(out, "Draw"),
        Some((Some(winner), _, End::Timeout)) => write!(out, "{}+T", initial(winner)),
        Some((Some(winner), _, end)) if end.is_forfeit() => write!(out, "{}+R", initial(winner)),
        Some((Some(winner), Some(margin), _)) => write!(out, "{}+{}", initial(winner), margin.abs()),
        Some((Some(winner), None, _)) => write!(out, "{}+", initial(winner)),
    }?;
    write!(out, "]")?;
    for step in record.game.steps() {
        write!(out, ";{}[{}]", initial(step.board.to_move()), step.square)?;
    }
    writeln!(out, ")")
}
