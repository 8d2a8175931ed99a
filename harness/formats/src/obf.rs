//! The scored moves of OBF: `G8:+18; H1:+12;`.

use std::io::{self, Write};

use flankbench_board::{Board, Rules, Turn};
use flankbench_text::{excerpt, parse_number};

use crate::notation::{board_string, is_pass};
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
    writeln!(out)
}
