//! One game or position on each line: transcripts and OBF.

use std::io::{self, Write};

use flankbench_board::{Board, Game, NotationError, Rules, Turn, Variant};
use flankbench_text::{Result, Text, excerpt, parse_number, unguard};

use crate::parser::Parser;
use crate::{MoveScore, Outcome, Parsed, Record};

/// More lines of prose than this are not a title but some other kind of file.
const MAX_TITLE_LINES: usize = 10;

pub(crate) struct Games {
    text: Text,
    rules: Rules,
}

impl Games {
    pub(crate) fn new(mut text: Text, rules: Rules, warnings: &mut Vec<String>) -> Result<Self> {
        let lines = || (1..).zip(text.preview().lines().map(content)).filter(|(_, line)| !line.is_empty());
        let titles: Vec<_> = lines().take_while(|(_, line)| is_title(line)).collect();
        let Some(&(last, _)) = titles.last() else { return Ok(Self { text, rules }) };
        if titles.len() > MAX_TITLE_LINES || lines().nth(titles.len()).is_none() {
            return Err(text.place().at_line(titles[0].0).unreadable(format_args!(
                "`{}` is not a transcript or a board, nor the start of WTHOR, GGF, PGN, games.csv or JSON Lines",
                excerpt(titles[0].1)
            )));
        }
        for (number, title) in titles {
            warnings.push(format!(
                "{}: `{}` was taken for a title",
                text.place().at_line(number),
                excerpt(title)
            ));
        }
        for _ in 0..last {
            text.next_line()?;
        }
        Ok(Self { text, rules })
    }
}

impl Parser for Games {
    fn next_record(&mut self) -> Result<Option<Record>> {
        while let Some(line) = self.text.next_line()? {
            let content = content(line.text);
            if content.is_empty() {
                continue;
            }
            let scored = content.split_once(';').filter(|_| starts_with_board(content));
            let (game, scores) = scored.unwrap_or((content, ""));
            let game = parse_game(game, self.rules.variant).map_err(|cause| line.error(cause))?;
            let mut record = Record::with_rules(game, &line.place(), self.rules);
            record.move_scores =
                parse_move_scores(scores, &record.position()).map_err(|cause| line.error(cause))?;
            return Ok(Some(record));
        }
        Ok(None)
    }
}

/// A line without its comment, and without what a spreadsheet puts round a cell.
fn content(line: &str) -> &str {
    let padding = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let line = unguard(line.trim_start_matches(padding));
    // The board with eight corners has `#` for the squares that it lacks.
    let board = if starts_with_board(line) { board_length(line) } else { 0 };
    let comment = [line[board..].find(['#', '%', '`']), line[board..].find("//")].into_iter().flatten().min();
    line[..comment.map_or(line.len(), |at| board + at)].trim_end_matches(padding)
}

fn is_title(line: &str) -> bool {
    let square = |pair: &[u8]| matches!(pair[0] | 0x20, b'a'..=b'j') && pair[1].is_ascii_digit();
    let mistyped_moves = line.contains(|c: char| c.is_ascii_digit()) && !line.contains(char::is_whitespace);
    let board = starts_with_board(line) || (board_length(line) == line.len() && line.contains(['X', 'O']));
    !(line.as_bytes().windows(2).any(square) || mistyped_moves || board || line.eq_ignore_ascii_case("start"))
}

/// The length of the board string at the start of a line, up to its side to move.
fn board_length(line: &str) -> usize {
    let cells = line.find(|c: char| !c.is_whitespace() && !"XxOo*-.#/".contains(c)).unwrap_or(line.len());
    line[..cells].rfind(['X', 'x', 'O', 'o', '*']).map_or(0, |side| side + 1)
}

/// Whether a line starts with at least the 16 cells of the smallest board, and is no row of stars.
pub(crate) fn starts_with_board(line: &str) -> bool {
    let board = &line[..board_length(line)];
    board.len() > 16 && board.contains(['X', 'x', 'O', 'o', '-', '.'])
}

/// Reads `start`, a transcript, a board string, or a board string and a transcript from there.
pub(crate) fn parse_game(text: &str, variant: Variant) -> std::result::Result<Game, NotationError> {
    if !starts_with_board(text) {
        return Game::parse(text, variant);
    }
    // Without a digit there are no moves, and whatever follows is a fault of the board.
    let length = if text.contains(char::is_numeric) { board_length(text) } else { text.len() };
    let mut game = Game::parse(&text[..length], variant)?;
    game.play_transcript(&text[length..])?;
    Ok(game)
}

/// Reads `G8:+18; H1:+12;`.
fn parse_move_scores(text: &str, board: &Board) -> Parsed<Vec<MoveScore>> {
    let parse = |item: &str| {
        let parts = item.split_once(':').and_then(|(name, score)| Some((name.trim(), parse_number(score)?)));
        let (name, score) =
            parts.ok_or_else(|| format!("`{}` is not a move with a score, such as G8:+18", excerpt(item)))?;
        move_score(name, score, board)
    };
    text.split(';').map(str::trim).filter(|item| !item.is_empty()).map(parse).collect()
}

/// Checks a scored move against the board on which it would be played.
pub(crate) fn move_score(name: &str, score: f64, board: &Board) -> Parsed<MoveScore> {
    let passes = ["pa", "ps", "pass", "--"].iter().any(|pass| pass.eq_ignore_ascii_case(name));
    let square = name.parse().ok().filter(|&square| board.moves().contains(square));
    if square.is_none() && (!passes || matches!(board.turn(), Turn::Play(_))) {
        return Err(format!("the scored move `{}` is not legal in this position", excerpt(name)));
    }
    let score = Outcome::from_number(score, Rules::default()).and_then(|outcome| outcome.margin);
    Ok(MoveScore {
        square,
        score: score.ok_or_else(|| format!("the score of {name} is not a margin in discs"))?,
    })
}

/// A board string that no other program will take for a comment.
pub(crate) fn board_string(board: &Board) -> String {
    board.to_string().replace('#', "-")
}

pub(crate) fn write_transcript(record: &Record, out: &mut impl Write) -> io::Result<()> {
    match (record.set_up().map(board_string), record.game.moves()) {
        (None, []) => writeln!(out, "start"),
        (None, _) => writeln!(out, "{}", record.game),
        (Some(start), []) => writeln!(out, "{start}"),
        (Some(start), _) => writeln!(out, "{start} {}", record.game),
    }
}

pub(crate) fn write_obf(record: &Record, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{};", board_string(&record.position()))?;
    for MoveScore { square, score } in &record.move_scores {
        write!(
            out,
            " {}:{score:+};",
            square.map_or("PS".into(), |square| square.to_string().to_uppercase())
        )?;
    }
    writeln!(out)
}
