//! The scored moves of OBF: `G8:+18; H1:+12;`, and best moves as EPD names them: `bm G8 H1;`.

use std::io::{self, Write};

use flankbench_board::{Board, Rules, Square, Turn};
use flankbench_text::{excerpt, parse_number};

use crate::line_parts::is_word_gap;
use crate::notation::{board_string, is_pass, starts_with_square};
use crate::outcome::EDAX_NO_SCORE;
use crate::{MoveScore, Outcome, Parsed, Record};

pub(crate) fn parse_move_scores(text: &str, board: &Board) -> Parsed<Vec<MoveScore>> {
    let mut scores = Vec::new();
    for item in text.split(';').map(str::trim).filter(|item| !item.is_empty()) {
        let parts = item.split_once(':').and_then(|(name, score)| Some((name.trim(), parse_number(score)?)));
        let (name, score) =
            parts.ok_or_else(|| format!("`{}` is not a move with a score, such as G8:+18", excerpt(item)))?;
        // `--:-127` says that there are no more moves.
        if !(is_pass(name) && score.abs() == EDAX_NO_SCORE) {
            scores.push(move_score(name, score, board)?);
        }
    }
    Ok(scores)
}

/// A line without its best moves, and the text of those.
pub(crate) fn split_best_moves(line: &str) -> (&str, Option<&str>) {
    let is_mark = |&at: &usize| {
        line.as_bytes()[at..at + 2].eq_ignore_ascii_case(b"bm")
            && line[..at].ends_with(is_word_gap)
            && starts_with_square(line[at + 2..].trim_start_matches(is_word_gap).as_bytes())
    };
    match (0..line.len().saturating_sub(2)).find(is_mark) {
        Some(at) => (line[..at].trim_end_matches(is_word_gap), Some(&line[at + 2..])),
        None => (line, None),
    }
}

pub(crate) fn parse_best_moves<'a>(
    names: impl Iterator<Item = &'a str>,
    board: &Board,
) -> Parsed<Vec<Square>> {
    let square = |name: &str| {
        let square = name.parse().ok().filter(|&square| board.moves().contains(square));
        square.ok_or_else(|| {
            format!("the best move `{}` is not legal; legal moves are {}", excerpt(name), board.moves())
        })
    };
    let best = names.filter(|name| !name.is_empty()).map(square).collect::<Parsed<Vec<_>>>()?;
    if best.is_empty() { Err("no best move is named".into()) } else { Ok(best) }
}

/// The text of a record's best moves, if it has any.
pub(crate) fn best_moves(record: &Record) -> Option<String> {
    let names = Vec::from_iter(record.best_moves.iter().map(Square::to_string));
    (!names.is_empty()).then(|| format!("bm {}", names.join(" ")))
}

/// Checks a scored move against the board on which it would be played.
pub(crate) fn move_score(name: &str, score: f64, board: &Board) -> Parsed<MoveScore> {
    let square = name.parse().ok().filter(|&square| board.moves().contains(square));
    if square.is_none() && (!is_pass(name) || matches!(board.turn(), Turn::Play(_))) {
        return Err(format!("the scored move `{}` is not legal in this position", excerpt(name)));
    }
    let score = Outcome::from_number(score, Rules::default()).and_then(|outcome| outcome.margin);
    Ok(MoveScore {
        square,
        score: score.ok_or_else(|| format!("the score of {name} is not a margin in discs"))?,
    })
}

pub(crate) fn write(record: &Record, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{};", board_string(&record.position()))?;
    for MoveScore { square, score } in &record.move_scores {
        write!(
            out,
            " {}:{score:+};",
            square.map_or("PS".into(), |square| square.to_string().to_uppercase())
        )?;
    }
    writeln!(out, "{}", best_moves(record).map(|best| format!(" {best};")).unwrap_or_default())
}
