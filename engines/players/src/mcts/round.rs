//! One round of the search: several visits go down the tree together, so that their leaves can be
//! played out together in vector lanes.
//!
//! A visit counts as soon as it starts, and its result when the round ends. So later visits of a round
//! are drawn to other moves, though no mean is bent by results that are not yet known.

use flankbench_board::{Bits, Kernel, Position, Turn};

use super::{
    leaf::{Leaf, WIN, points},
    tree::{Exploration, PASS, Tree},
};
use crate::Luck;

/// Visits travel as a group that is at most this small a part of what a move has had already. Near the
/// root, one choice then serves them all.
const GROUP_DIVISOR: u32 = 16;

/// Some visits to one node.
#[derive(Clone, Copy)]
struct Group<K: Kernel> {
    position: Position<K>,
    node: usize,
    /// The group that this one split from.
    parent: usize,
    visits: u32,
    /// The sum of their results, for the side that moved into the node.
    points: u32,
    is_first: bool,
    has_proven_child: bool,
}

/// Room for the rounds of one search.
pub(super) struct Round<K: Kernel> {
    /// Parents come before their children.
    groups: Vec<Group<K>>,
    leaves: Vec<Position<K>>,
    /// The group of each leaf.
    owners: Vec<usize>,
}

impl<K: Kernel> Group<K> {
    #[inline(always)]
    fn start(tree: &mut Tree, position: Position<K>, node: usize, parent: usize, visits: u32) -> Self {
        let is_first = tree.nodes[node].visits == 0 && node != 0;
        tree.nodes[node].count(visits);
        Self { position, node, parent, visits, points: 0, is_first, has_proven_child: false }
    }
}

impl<K: Kernel> Round<K> {
    pub fn new() -> Self {
        Self {
            groups: Vec::with_capacity(256),
            leaves: Vec::with_capacity(32),
            owners: Vec::with_capacity(32),
        }
    }

    /// Sends `visits` down from the root to a leaf each, values those, and carries the results back up.
    #[inline(always)]
    pub fn run(
        &mut self,
        tree: &mut Tree,
        root: Position<K>,
        visits: u32,
        leaf: &mut impl Leaf,
        exploration: &Exploration,
        luck: &mut Luck,
    ) {
        self.groups.push(Group::start(tree, root, 0, 0, visits));
        // Level by level, so that the processor can work on several groups at once.
        let mut next = 0;
        while next < self.groups.len() {
            self.descend(tree, next, exploration, luck);
            next += 1;
        }
        let Self { groups, leaves, owners } = self;
        leaf.value(
            leaves,
            tree.rules,
            luck,
            #[inline(always)]
            |at, points| groups[owners[at]].points += WIN - points,
        );
        leaves.clear();
        owners.clear();

        while let Some(group) = groups.pop() {
            let is_proven = tree.record(group.node, group.points, group.has_proven_child);
            if let Some(parent) = groups.get_mut(group.parent) {
                parent.points += group.visits * WIN - group.points;
                parent.has_proven_child |= is_proven;
            }
        }
    }

    /// Ends a group where it is, or shares it out among the moves there.
    #[inline(always)]
    fn descend(&mut self, tree: &mut Tree, at: usize, exploration: &Exploration, luck: &mut Luck) {
        let Group { position, node, mut visits, is_first, .. } = self.groups[at];
        // A leaf gets children on its second visit, since most never have one.
        if tree.nodes[node].is_open_leaf() {
            match position.turn() {
                Turn::Over => {
                    let score = position.to_move().sign() * position.score();
                    tree.nodes[node].proven = Some(points(tree.rules, score, !position.to_move()) as u8);
                }
                _ if is_first || node != 0 && tree.is_full() => {
                    for _ in 0..visits {
                        self.leaves.push(position);
                        self.owners.push(at);
                    }
                    return;
                }
                Turn::Play(moves) => tree.expand(node, moves.indices().map(|index| index as u8), luck),
                Turn::Pass => tree.expand(node, [PASS].into_iter(), luck),
            }
        }
        if let Some(points) = tree.nodes[node].proven {
            self.groups[at].points = visits * u32::from(points);
            return;
        }
        while visits > 0 {
            let child = tree.select(node, exploration);
            let share = (tree.nodes[child].visits / GROUP_DIVISOR).clamp(1, visits);
            let index = tree.nodes[child].index;
            let next = if index == PASS { position.pass() } else { position.play(index.into()) };
            self.groups.push(Group::start(tree, next, child, at, share));
            visits -= share;
        }
    }
}
