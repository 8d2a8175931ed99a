//! What a tree search knows of the moves at its root.

use flankbench_board::Square;

use crate::Choice;

/// The root of a finished tree search.
#[derive(Clone, Debug, PartialEq)]
pub struct Root {
    /// Best first.
    pub moves: Vec<RootMove>,
    /// Whether the search was one of the short ones of a randomised playout cap, whose policy is not to be learned.
    pub is_fast: bool,
}

/// One move at the root.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RootMove {
    /// The move.
    pub square: Square,
    /// How often the search went through it.
    pub visits: u32,
    /// The mean result after it for the mover, from -1 to 1, if it had a visit.
    pub q: Option<f32>,
    /// Its share of the policy, if that is not its share of the visits.
    pub share: Option<f32>,
}

impl Root {
    /// The policy of a search that has a better one than its visits.
    pub fn improved_policy(&self) -> impl Iterator<Item = (Square, f32)> {
        self.moves.iter().filter_map(|known| Some((known.square, known.share?)))
    }
}

#[doc(hidden)]
impl Choice {
    /// The best move of a tree search.
    pub fn of_root(root: Root) -> Self {
        let best = root.moves[0].square;
        let visits = root.moves.iter().map(|known| (known.square, known.visits)).collect();
        Self { visits, root: Some(root.into()), ..Self::new(best) }
    }

    /// Moves with shares that add up to 1: a search's improved policy, or else its visits, or else the move alone.
    pub fn policy(&self) -> Vec<(Square, f32)> {
        let improved: Vec<_> = self.root.iter().flat_map(|root| root.improved_policy()).collect();
        match self.visits.iter().fold(0, |total: u32, &(_, visits)| total.saturating_add(visits)) {
            _ if !improved.is_empty() => improved,
            0 => vec![(self.square, 1.0)],
            total => {
                self.visits.iter().map(|&(square, visits)| (square, visits as f32 / total as f32)).collect()
            }
        }
    }
}
