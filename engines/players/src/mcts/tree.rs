//! The search tree, in one arena. A pass is a move here, so the sides alternate strictly.

use std::{cmp::Reverse, ops::Range};

use flankbench_board::{Bits, Board, Game, Kernel, Position, Rules, Square, Turn};

use super::leaf::{Leaf, WIN, points};
use crate::Luck;

const PASS: u8 = u8::MAX;

/// A move, with its results from the side of the player who makes it.
#[derive(Clone, Copy)]
struct Node {
    /// `mean + spread × c √ln N` is its claim to the next visit.
    mean: f32,
    spread: f32,
    points: u32,
    visits: u32,
    first_child: u32,
    children: u8,
    index: u8,
    /// The points under perfect play, once they are known.
    proven: Option<u8>,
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

    #[inline(always)]
    fn record(&mut self, points: u32) {
        self.points += points;
        self.visits += 1;
        self.spread = 1.0 / (self.visits as f32).sqrt();
        self.mean = match self.proven {
            Some(0) => f32::NEG_INFINITY,
            Some(points) => f32::from(points) / WIN as f32,
            None => self.points as f32 / (WIN * self.visits) as f32,
        };
    }
}

pub(super) struct Exploration {
    pub constant: f32,
    /// A factor for each child of the root, or none.
    pub at_root: Vec<f32>,
}

pub(super) struct Tree {
    /// The root comes first, and siblings lie together.
    nodes: Vec<Node>,
    most_nodes: usize,
    rules: Rules,
    /// The board at the root, and how many moves led to it.
    root: Option<(Board, usize)>,
    path: Vec<usize>,
}

impl Tree {
    /// The points of this many visits still fit 32 bits.
    pub const MOST_VISITS: u32 = 60_000_000;

    pub fn new(bytes: usize, rules: Rules) -> Self {
        Self { nodes: Vec::new(), most_nodes: bytes / size_of::<Node>(), rules, root: None, path: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.root = None;
    }

    /// Moves the root to where the game stands, keeping what is known below it.
    pub fn follow(&mut self, game: &Game) {
        let mut kept = vec![self.find(game).map_or(Node::new(PASS), |at| self.nodes[at])];
        let mut next = 0;
        while next < kept.len() {
            let children = kept[next].children();
            kept[next].first_child = kept.len() as u32;
            kept.extend_from_slice(&self.nodes[children]);
            next += 1;
        }
        self.nodes.clear();
        self.nodes.append(&mut kept);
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

    /// Walks down to a leaf, values it, and carries the result back up.
    #[inline(always)]
    pub fn visit<K: Kernel>(
        &mut self,
        mut position: Position<K>,
        leaf: &mut impl Leaf,
        exploration: &Exploration,
        luck: &mut Luck,
    ) {
        let mut at = 0;
        self.path.clear();
        let mut points = loop {
            self.path.push(at);
            let node = self.nodes[at];
            if let Some(points) = node.proven {
                break points.into();
            }
            // A leaf gets children on its second visit, since most never have one.
            if node.children == 0 {
                let grows = at == 0 || node.visits > 0 && self.nodes.len() < self.most_nodes;
                match position.turn() {
                    Turn::Over => break self.prove_end(at, &position),
                    _ if !grows => break WIN - leaf.points(&position, self.rules, luck),
                    Turn::Play(moves) => self.expand(at, moves.indices().map(|index| index as u8), luck),
                    Turn::Pass => self.expand(at, [PASS].into_iter(), luck),
                }
            }
            at = self.select(at, exploration);
            let index = self.nodes[at].index;
            position = if index == PASS { position.pass() } else { position.play(index.into()) };
        };
        let mut proving = false;
        while let Some(at) = self.path.pop() {
            if proving {
                self.nodes[at].proven = self.proof(at);
            }
            proving = self.nodes[at].proven.is_some();
            self.nodes[at].record(points);
            points = WIN - points;
        }
    }

    #[inline(always)]
    fn prove_end<K: Kernel>(&mut self, at: usize, position: &Position<K>) -> u32 {
        let points = points(self.rules, position.to_move().sign() * position.score(), !position.to_move());
        self.nodes[at].proven = Some(points as u8);
        points
    }

    /// One winning reply refutes a move; otherwise every reply must be proven.
    fn proof(&self, at: usize) -> Option<u8> {
        let replies = self.nodes[self.nodes[at].children()].iter().map(|child| child.proven);
        let best = replies.clone().max()??;
        (u32::from(best) == WIN || replies.min()?.is_some()).then_some(WIN as u8 - best)
    }

    #[inline(always)]
    fn expand(&mut self, at: usize, indices: impl Iterator<Item = u8>, luck: &mut Luck) {
        let first = self.nodes.len();
        self.nodes.extend(indices.map(Node::new));
        // Ties go to the earlier child, which must not mean the upper side of the board.
        luck.shuffle(&mut self.nodes[first..]);
        (self.nodes[at].first_child, self.nodes[at].children) =
            (first as u32, (self.nodes.len() - first) as u8);
    }

    #[inline(always)]
    fn select(&self, at: usize, exploration: &Exploration) -> usize {
        let parent = &self.nodes[at];
        let reach = exploration.constant * libm::logf(parent.visits.max(1) as f32).sqrt();
        let factors = if at == 0 { &exploration.at_root[..] } else { &[] };
        let (mut best, mut best_claim) = (0, f32::NEG_INFINITY);
        for (rank, child) in self.nodes[parent.children()].iter().enumerate() {
            let claim = child.mean + child.spread * factors.get(rank).map_or(reach, |factor| factor * reach);
            best = std::hint::select_unpredictable(claim > best_claim, rank, best);
            best_claim = if claim > best_claim { claim } else { best_claim };
        }
        parent.first_child as usize + best
    }

    /// The first moves worth playing with their visits, best first. Proven losses are left out while
    /// there is anything else, and so is everything but a proven win where there is one.
    pub fn candidates(&self) -> Vec<(Square, u32)> {
        let standing = |node: &Node| node.proven.map_or(WIN / 2, u32::from);
        let mut moves = self.nodes[self.nodes[0].children()].to_vec();
        let top = moves.iter().map(standing).max();
        moves.retain(|node| Some(standing(node)) == top);
        moves.sort_by_key(|node| Reverse((node.visits, node.points)));
        moves.iter().map(|node| (self.rules.variant.square(node.index.into()), node.visits)).collect()
    }

    /// What the side to move at the root can expect, from -1 to 1.
    pub fn result(&self) -> f32 {
        1.0 - 2.0 * self.nodes[0].mean.max(0.0)
    }
}
