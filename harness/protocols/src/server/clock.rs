//! The clocks of a served game.

use std::time::Duration;

use flankbench_board::{Color, Game};
use flankbench_players::TimeLeft;

use crate::protocol::parse_seconds;

#[derive(Clone, Copy, Default)]
pub(super) struct Clocks {
    sides: [Option<TimeLeft>; 2],
    /// The time for each move once the main time is spent.
    overtime: Option<TimeLeft>,
    /// Our own controller's clock, which holds for one move and overrides the rest.
    pub next: Option<TimeLeft>,
}

impl Clocks {
    /// From GTP's `time_settings`, in which a period with no stones means no limit.
    pub fn from_settings(main: Duration, period: Duration, stones: u32) -> Self {
        if stones == 0 && !period.is_zero() {
            return Self::default();
        }
        let overtime = (!period.is_zero()).then(|| share(period, stones));
        Self { sides: [(!main.is_zero()).then(|| share(main, 0)); 2], overtime, next: None }
    }

    /// From GTP's `time_left`.
    pub fn set_left(&mut self, color: Color, left: Duration, stones: u32) {
        self.sides[color as usize] = Some(share(left, stones));
    }

    /// From GGF's `main/increment/grace`, in which no main time means no limit.
    pub fn set_from_ggf(&mut self, color: Color, text: &str) {
        let mut parts = text.split('/').map(parse_ggf_time);
        let main = parts.next().flatten().filter(|main| !main.is_zero());
        let increment = parts.next().flatten().unwrap_or_default();
        self.sides[color as usize] = main.map(|main| TimeLeft::for_game(main, increment, Duration::ZERO));
    }

    /// Charges a move to a clock that is for the whole game.
    pub fn charge(&mut self, color: Color, used: Duration) {
        if let Some(time) = &mut self.sides[color as usize]
            && let Some(increment) = time.increment
        {
            time.left = time.left.saturating_sub(used) + increment;
        }
    }

    /// The time for the next move of `game`.
    pub fn take(&mut self, game: &Game) -> Option<TimeLeft> {
        let board = game.board();
        self.next.take().or(match self.sides[board.to_move() as usize] {
            Some(in_overtime @ TimeLeft { increment: None, .. }) => Some(in_overtime),
            main => {
                main.into_iter().chain(self.overtime).max_by_key(|time| time.allowance(board.empties().len()))
            }
        })
    }
}

/// `left` for so many moves, or with none for the whole game.
fn share(left: Duration, stones: u32) -> TimeLeft {
    match left.checked_div(stones) {
        Some(each) => TimeLeft::for_move(each, Duration::ZERO),
        None => TimeLeft::for_game(left, Duration::ZERO, Duration::ZERO),
    }
}

/// Reads `[[hours:]minutes:]seconds`, before any options that follow a comma.
pub(super) fn parse_ggf_time(text: &str) -> Option<Duration> {
    let parts = text.split(',').next()?.rsplit(':');
    parts.zip([1, 60, 3600]).map(|(part, unit)| Some(parse_seconds(part)? * unit)).sum()
}
