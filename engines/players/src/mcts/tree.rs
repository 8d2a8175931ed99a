//! The search tree, in one arena. A pass is a move here, so the sides alternate strictly.

use std::{cmp::Reverse, ops::Range};

use flankbench_board::{Board, Game, Rules, Turn};

use super::leaf::WIN;
use crate::{Luck, RootMove};

pub(super) const PASS: u8 = u8::MAX;

/// A move, with its results from the side of the player who makes it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// `mean + spread × c √ln N` is its claim to the next visit.
    mean: f32,
    spread: f32,
    points: u32,
    pub visits: u32,
    first_child: u32,
    children: u8,
    pub index: u8,
    /// The points under perfect play, once they are known.
    pub proven: Option<u8>,
}

impl Node {
    const fn new(index: u8) -> Self {
        Self {
            mean: f32::INFINITY,
            spread: 0.0,
            points: 0,
            visits: 0,
            first_child: 0,
            children: 0,
            index,
            proven: None,
        }
    }

    #[inline(always)]
    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }

    fn relink(&mut self, first_child: u32) -> Range<usize> {
        let children = self.children();
        self.first_child = first_child;
        children
    }

    #[inline(always)]
    fn claim(&self, reach: f32) -> f32 {
        self.mean + self.spread * reach
    }

    /// Whether nothing is known below it.
    #[inline(always)]
    pub fn is_open_leaf(&self) -> bool {
        self.children == 0 && self.proven.is_none()
    }

    /// Counts visits that have started. Until its first result, a move passes for a draw.
    #[inline(always)]
    pub fn count(&mut self, visits: u32) {
        self.mean = if self.visits == 0 { 0.5 } else { self.mean };
        self.visits += visits;
        self.spread = 1.0 / (self.visits as f32).sqrt();
    }
}

pub(super) struct Exploration {
    pub constant: f32,
    /// A factor for each child of the root, or none.
    pub at_root: Vec<f32>,
}

pub(super) struct Tree {
    /// The root comes first, and siblings lie together.
    pub nodes: Vec<Node>,
    most_nodes: usize,
    pub rules: Rules,
    /// The board at the root, and how many moves led to it.
    root: Option<(Board, usize)>,
}

impl Tree {
    /// The points of this many visits still fit 32 bits.
    pub const MOST_VISITS: u32 = 60_000_000;

    pub fn new(bytes: usize, rules: Rules) -> Self {
        Self { nodes: Vec::new(), most_nodes: bytes / size_of::<Node>(), rules, root: None }
    }

    pub fn forget(&mut self) {
        self.root = None;
    }

    /// Moves the root to where the game stands, keeping what is known below it.
    pub fn follow(&mut self, game: &Game) {
        let root = self.find(game).map_or(Node::new(PASS), |at| self.nodes[at]);
        let kept = crate::subtree(&self.nodes, root, Node::relink);
        self.nodes.clone_from(&kept);
        self.root = Some((*game.board(), game.moves().len()));
    }

    fn find(&self, game: &Game) -> Option<usize> {
        let (mut board, seen) = self.root?;
        let child =
            |at: usize, index: u8| self.nodes[at].children().find(|&child| self.nodes[child].index == index);
        let mut at = 0;
        for &square in game.moves().get(seen..)? {
            (at, board) = (child(at, board.variant().index(square)? as u8)?, board.play(square)?);
            if board.turn() == Turn::Pass {
                (at, board) = (child(at, PASS)?, board.pass());
            }
        }
        (board == *game.board()).then_some(at)
    }

    /// Whether more visits would be of no use.
    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        self.nodes[0].proven.is_some() || self.nodes[0].visits >= Self::MOST_VISITS
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.nodes.len() >= self.most_nodes
    }

    /// Adds the results of visits that were counted, and tells whether the move is now proven.
    #[inline(always)]
    pub fn record(&mut self, at: usize, points: u32, has_proven_child: bool) -> bool {
        if has_proven_child {
            self.nodes[at].proven = self.proof(at);
        }
        let node = &mut self.nodes[at];
        node.points += points;
        node.mean = match node.proven {
            Some(0) => f32::NEG_INFINITY,
            Some(points) => f32::from(points) / WIN as f32,
            None => node.points as f32 / (WIN * node.visits) as f32,
        };
        node.proven.is_some()
    }

    /// One winning reply refutes a move; otherwise every reply must be proven.
    fn proof(&self, at: usize) -> Option<u8> {
        let replies = self.nodes[self.nodes[at].children()].iter().map(|child| child.proven);
        let best = replies.clone().max()??;
        (u32::from(best) == WIN || replies.min()?.is_some()).then_some(WIN as u8 - best)
    }

    #[inline(always)]
    pub fn expand(&mut self, at: usize, indices: impl Iterator<Item = u8>, luck: &mut Luck) {
        let first = self.nodes.len();
        self.nodes.extend(indices.map(Node::new));
        // Ties go to the earlier child, which must not mean the upper side of the board.
        luck.shuffle(&mut self.nodes[first..]);
        (self.nodes[at].first_child, self.nodes[at].children) =
            (first as u32, (self.nodes.len() - first) as u8);
    }

    #[inline(always)]
    pub fn select(&self, at: usize, exploration: &Exploration) -> usize {
        let parent = &self.nodes[at];
        let (children, reach) =
            (&self.nodes[parent.children()], exploration.constant * ln(parent.visits).sqrt());
        let best = if at == 0 {
            highest(
                children.iter().zip(&exploration.at_root).map(|(child, factor)| child.claim(factor * reach)),
            )
        } else {
            highest(children.iter().map(|child| child.claim(reach)))
        };
        parent.first_child as usize + best
    }

    /// The first moves worth playing with their visits, best first. Proven losses are left out while
    /// there is anything else, and so is everything but a proven win where there is one.
    pub fn candidates(&self) -> Vec<RootMove> {
        let standing = |node: &Node| node.proven.map_or(WIN / 2, u32::from);
        let mut moves = self.nodes[self.nodes[0].children()].to_vec();
        let top = moves.iter().map(standing).max();
        moves.retain(|node| Some(standing(node)) == top);
        moves.sort_by_key(|node| Reverse((node.visits, node.points)));
        let known = |node: &Node| RootMove {
            square: self.rules.variant.square(node.index.into()),
            visits: node.visits,
            q: (node.visits > 0).then(|| 2.0 * node.mean.max(0.0) - 1.0),
            share: None,
        };
        moves.iter().map(known).collect()
    }

    /// What the side to move at the root can expect, from -1 to 1.
    pub fn result(&self) -> f32 {
        1.0 - 2.0 * self.nodes[0].mean.max(0.0)
    }
}

/// The natural logarithm to within 0.06, read from the bits of a float: quick, and the same everywhere.
#[inline(always)]
fn ln(count: u32) -> f32 {
    ((count as f32).to_bits() - 1_f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

/// The rank of the first of the highest claims.
#[inline(always)]
fn highest(claims: impl Iterator<Item = f32>) -> usize {
    // Floats that are not negative order as their bits do, so one integer holds a claim and its rank.
    let keys = claims
        .enumerate()
        .map(|(rank, claim)| i64::from(claim.to_bits() as i32) << 32 | i64::from(!(rank as u32)));
    !(keys.max().unwrap_or(-1) as u32) as usize
}
