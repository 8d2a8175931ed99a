//! PUCT, the rule by which AlphaZero chooses the move to try next.

use crate::tree::{Family, Node, highest};

#[derive(Clone, Copy)]
pub(crate) struct Puct {
    pub exploration: f32,
    /// The first-play urgency: what a move is taken to be worth before its first visit. By default the mean of its
    /// position.
    pub urgency: Option<f32>,
    /// What comes off that, times the root of the priors of the moves that have been tried.
    pub reduction: f32,
}

impl Puct {
    #[inline]
    pub fn select(&self, Family { parent, children, sign }: Family) -> usize {
        let reach = self.exploration * (parent.visits as f32).sqrt();
        let mut untried = self.urgency.unwrap_or_else(|| parent.mean(sign));
        if self.reduction != 0.0 {
            let tried: f32 = children.iter().filter(|child| child.visits > 0).map(|child| child.prior).sum();
            untried -= self.reduction * tried.sqrt();
        }
        highest(children.iter().map(|child| {
            let mean = std::hint::select_unpredictable(child.visits > 0, child.mean(sign), untried);
            mean + reach * child.prior / (1 + child.visits) as f32
        }))
    }
}

/// The ranks of the moves at a root: the most visited first, and among those the best.
pub(crate) fn ranking(Family { children, sign, .. }: Family) -> Vec<usize> {
    let merit = |node: &Node| if node.visits > 0 { node.mean(sign) } else { node.prior };
    let mut ranks: Vec<_> = (0..children.len()).collect();
    ranks.sort_by(|&one, &other| {
        let [one, other] = [&children[one], &children[other]];
        other.visits.cmp(&one.visits).then(merit(other).total_cmp(&merit(one)))
    });
    ranks
}
