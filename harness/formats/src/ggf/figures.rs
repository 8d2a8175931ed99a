//! The figures of moves: `square/eval/seconds`, and more in a comment after it.

use std::io::{self, Write};

use flankbench_text::parse_number;

use super::{mover, value_of};
use crate::figures::{parse_time, with_hundredths};
use crate::notation::is_pass;
use crate::{MoveFigures, Record};

/// Gives a record the figures in the items from which its moves were played.
pub(super) fn read(items: &[(&str, &str)], record: &mut Record) {
    let mut clocks =
        ["TB", "TW"].map(|own| [own, "TI"].iter().find_map(|tag| Clock::parse(value_of(items, tag))));
    let mut ply = 0;
    for (at, (tag, value)) in items.iter().enumerate() {
        let Some(mover) = mover(tag) else { continue };
        let mut fields = value.split('/').map(str::trim);
        let name = fields.next().unwrap_or_default();
        let eval = fields.next().and_then(parse_number);
        let seconds = fields.next().and_then(parse_time);
        let left = clocks[mover as usize].as_mut().map(|clock| clock.charge(seconds.unwrap_or(0.0)));
        let mut figures =
            MoveFigures { eval, seconds, time_left: seconds.and(left), ..MoveFigures::default() };
        if let Some(("CO", comment)) = items.get(at + 1) {
            figures.read_comment(comment, mover);
        }
        if !is_pass(name) {
            record.set_figures(ply, figures);
            ply += 1;
        }
    }
}

/// One side's clock, in seconds.
struct Clock {
    left: f64,
    increment: f64,
}

impl Clock {
    /// Reads `main/increment/grace`. Each time may have options after a comma.
    fn parse(text: &str) -> Option<Self> {
        let mut times =
            text.split('/').map(|time| parse_time(time.split(',').next()?).filter(|&time| time < 1e9));
        let left = times.next()?.filter(|&main| main > 0.0)?;
        Some(Self { left, increment: times.next().flatten().unwrap_or(0.0) })
    }

    /// What was left when a move came.
    fn charge(&mut self, seconds: f64) -> f64 {
        let left = ((self.left - seconds).max(0.0) * 1e6).round() / 1e6;
        self.left = left + self.increment;
        left
    }
}

/// Writes what follows the square of a move.
///
/// GGF has no place for depth, nodes or the time left. They go in a comment, since NTest accepts no tag
/// that it does not know.
pub(super) fn close_move(mut figures: MoveFigures, out: &mut impl Write) -> io::Result<()> {
    match (figures.eval.take().map(with_hundredths), figures.seconds.take()) {
        (None, None) => write!(out, "]")?,
        (Some(eval), None) => write!(out, "/{eval}]")?,
        (eval, Some(seconds)) => write!(out, "/{}/{seconds}]", eval.unwrap_or_default())?,
    }
    if figures.is_empty() { Ok(()) } else { write!(out, "CO[{}]", figures.comment()) }
}
