//! One scale for the values of any player.

use flankbench_board::{Color, Rules};
use serde::{Deserialize, Serialize};

use crate::Outlook;

/// What some values measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// The expected final margin. It never exceeds the number of squares.
    Discs,
    /// The expected result, from -1 to 1. A game that is proven won has 1, by whatever margin.
    Result,
}

impl Unit {
    /// The unit in which a player gave its value.
    #[doc(hidden)]
    pub fn of(outlook: Outlook) -> Self {
        if matches!(outlook, Outlook::Discs(_)) { Self::Discs } else { Self::Result }
    }

    /// The value of `mover` in this unit. `proven` is as in [`Choice`](crate::Choice).
    #[doc(hidden)]
    pub fn measure(self, outlook: Outlook, proven: bool, mover: Color, rules: Rules) -> f32 {
        let widest = rules.variant.squares().len() as f32;
        match (self, outlook) {
            (Self::Discs, _) => outlook.discs().clamp(-widest, widest),
            (Self::Result, Outlook::Discs(margin)) if proven => {
                let winner = rules.winner(mover.sign() * margin as i32);
                (winner.map_or(0, Color::sign) * mover.sign()) as f32
            }
            (Self::Result, _) => outlook.result(),
        }
    }
}
