//! Fixed opponents with frozen ratings.

mod estimate;
mod migration;
mod placement;
mod placing;

use flankbench_board::{Rules, Variant};
use flankbench_formats::Input;
use flankbench_games::Openings;
use flankbench_job::{Error, Result};
use flankbench_players::PlayerSpec;
use flankbench_text::{Table, Text, excerpt};
pub use placement::{Placement, RungResult};
pub use placing::{PlacementRecipe, Placing};
use serde::Serialize;

/// Each ladder's name, ratings and openings. One that has been released never changes.
const LADDERS: [(&str, &str, &str); 1] =
    [("othello-1", flankbench_data::LADDER_RATINGS, flankbench_data::LADDER_OPENINGS)];

/// A named set of opponents whose play and ratings never change. The default is `othello-1`.
#[derive(Clone, Debug, Serialize)]
pub struct Ladder {
    #[serde(rename = "ladder")]
    name: &'static str,
    rungs: Vec<Rung>,
    #[serde(skip)]
    openings: &'static str,
}

/// One opponent of a [`Ladder`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rung {
    /// Who it is.
    pub player: PlayerSpec,
    /// Its rating, in logistic Elo above `random`.
    pub elo: f64,
}

impl Default for Ladder {
    fn default() -> Self {
        Self::named(LADDERS[0].0).expect("the built-in ladder is valid")
    }
}

impl Ladder {
    /// The ladder of this name.
    pub fn named(name: &str) -> Result<Self> {
        let Some(&(name, ratings, openings)) =
            LADDERS.iter().find(|known| known.0.eq_ignore_ascii_case(name))
        else {
            let known = LADDERS.map(|known| known.0).join(", ");
            return Err(Error::bad_input(format!("there is no ladder `{}`; choose {known}", excerpt(name))));
        };
        let mut table = Table::new(Text::from_bytes(name, ratings)?, &["player", "elo"])?;
        let [player, elo] = table.require_all(["player", "elo"])?;
        let mut rungs = Vec::new();
        while let Some(row) = table.next_row()? {
            rungs.push(Rung { player: row.text(player).parse()?, elo: row.number(elo)?.round() });
        }
        rungs.sort_by(|a, b| a.elo.total_cmp(&b.elo));
        Ok(Self { name, rungs, openings })
    }

    /// Its name, which a rating should always be quoted with.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The rules under which it was measured, and so the only ones under which it is played.
    pub fn rules(&self) -> Rules {
        Rules::new(Variant::Othello, false)
    }

    /// An error unless these are its [`rules`](Self::rules).
    #[doc(hidden)]
    pub fn check_rules(&self, rules: Rules) -> Result<()> {
        if rules == self.rules() {
            return Ok(());
        }
        let cause = "its ratings were measured on 8×8 Othello with draws, and hold for no other rules";
        Err(Error::bad_input(format!("ladder {}: {cause}", self.name)))
    }

    /// Its opponents, weakest first.
    pub fn rungs(&self) -> &[Rung] {
        &self.rungs
    }

    /// The openings on which its ratings were measured.
    fn openings(&self) -> Result<Openings> {
        Openings::read(Input::from_bytes(self.name, self.openings), self.rules().variant)
    }
}
