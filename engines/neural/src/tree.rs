//! The tree of one search, in one arena. It knows the rules, but not which move to try next.

use std::ops::Range;

use flankbench_board::{Bits, Board, Color, Game, Kernel, KernelTask, Position, Rules, Simd, Turn};
use flankbench_players::subtree;

use crate::{plot::Plot, prefetch::prefetch, priors::Answer};

/// About as many as a position of the middle game has.
pub(crate) const USUAL_MOVES: usize = 12;

/// A move, and the position after it. A forced pass is part of the move, so one side may move twice running.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub prior: f32,
    pub visits: u32,
    /// The sum of the results of its visits, from Black's side.
    results: f32,
    /// The result of the first visit, from Black's side: what the network said, or how the game ended.
    value: f32,
    first_child: u32,
    children: u8,
    /// The move's bit.
    pub index: u8,
    /// The side that chooses among the children.
    side: Color,
}

impl Node {
    fn new(index: u8, prior: f32) -> Self {
        Self {
            prior,
            visits: 0,
            results: 0.0,
            value: 0.0,
            first_child: 0,
            children: 0,
            index,
            side: Color::Black,
        }
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }

    fn relink(&mut self, first_child: u32) -> Range<usize> {
        let children = self.children();
        self.first_child = first_child;
        children
    }

    /// The mean result for the side of this `sign`. It is NaN before the first visit.
    #[inline]
    pub fn mean(&self, sign: f32) -> f32 {
        sign * self.results / self.visits as f32
    }
}

/// A position that has been evaluated, with its moves.
#[derive(Clone, Copy)]
pub(crate) struct Family<'a> {
    pub parent: &'a Node,
    pub children: &'a [Node],
    /// 1 if Black is to move, and else -1.
    pub sign: f32,
}

impl Family<'_> {
    /// The network's value of the position, for the mover.
    pub fn value(&self) -> f32 {
        self.sign * self.parent.value
    }
}

/// The rank of the first of the highest claims.
#[inline]
pub(crate) fn highest(claims: impl Iterator<Item = f32>) -> usize {
    let better =
        |best: (usize, f32), next: (usize, f32)| std::hint::select_unpredictable(next.1 > best.1, next, best);
    claims.enumerate().fold((0, f32::NEG_INFINITY), better).0
}

pub(crate) struct Tree {
    rules: Rules,
    simd: Simd,
    /// The root comes first, and siblings lie together.
    nodes: Plot<Node>,
    root: Board,
    /// How many moves of the game led to the root.
    ply: usize,
    /// The nodes from the root to the leaf.
    path: Vec<u32>,
    leaf: Board,
    /// The bits of the legal moves at the leaf.
    moves: u128,
}

impl Tree {
    pub fn new(rules: Rules, simd: Simd, nodes: Plot<Node>) -> Self {
        let root = Board::start(rules.variant);
        Self { rules, simd, nodes, root, ply: 0, path: Vec::new(), leaf: root, moves: 0 }
    }

    pub fn forget(&mut self) {
        self.nodes.clear();
    }

    /// Moves the root to where the game stands, and keeps what is known below it. If nothing is, the root is the leaf.
    pub fn follow(&mut self, game: &Game) {
        let kept = self.find(game).map(|at| subtree(&self.nodes, self.nodes[at], Node::relink));
        self.nodes.clear();
        match kept {
            Some(kept) => self.nodes.extend(kept.into_iter()),
            None => self.nodes.extend([Node::new(0, 1.0)].into_iter()),
        }
        self.root = *game.board();
        self.ply = game.moves().len();
        self.path.clear();
        self.path.push(0);
        self.leaf = self.root;
        self.moves = game.legal_moves().bits();
    }

    /// The node of a later position of the same game, if it has been evaluated.
    fn find(&self, game: &Game) -> Option<usize> {
        self.nodes.first()?;
        game.steps().nth(self.ply).filter(|step| step.board == self.root)?;
        let child = |at: usize, &square| {
            let index = self.root.variant().index(square)?;
            self.nodes[at].children().find(|&child| u32::from(self.nodes[child].index) == index)
        };
        game.moves()[self.ply..].iter().try_fold(0, child).filter(|&at| self.nodes[at].children > 0)
    }

    /// The root and its moves. It has none until it has been evaluated.
    pub fn root(&self) -> Family<'_> {
        self.family(0)
    }

    /// The visits of the root, its own evaluation included.
    pub fn visits(&self) -> u32 {
        self.nodes.first().map_or(0, |root| root.visits)
    }

    pub fn first_moves_mut(&mut self) -> &mut [Node] {
        let children = self.nodes[0].children();
        &mut self.nodes[children]
    }

    #[inline]
    fn family(&self, at: usize) -> Family<'_> {
        let parent = &self.nodes[at];
        Family { parent, children: &self.nodes[parent.children()], sign: parent.side.sign() as f32 }
    }

    /// The position that waits for the network.
    pub fn leaf(&self) -> &Board {
        &self.leaf
    }

    /// The bits of its legal moves.
    pub fn leaf_moves(&self) -> u128 {
        self.moves
    }

    /// Starts to fetch what the next answer needs, as far as its place is known without a look at the nodes.
    #[inline]
    pub fn prefetch_ends(&self) {
        prefetch::<1>(self.path.as_ptr());
        self.prefetch_moves(0);
        self.prefetch_moves(self.nodes.len());
    }

    /// The same for the nodes on the way to the leaf.
    #[inline]
    pub fn prefetch_path(&self) {
        self.path.iter().for_each(|&at| prefetch::<1>(&self.nodes[at as usize]));
    }

    #[inline]
    fn prefetch_moves(&self, first: usize) {
        prefetch::<USUAL_MOVES>(self.nodes.as_ptr().wrapping_add(first));
    }

    /// Gives the leaf its moves, in the order of the answer, and counts its value.
    pub fn expand(&mut self, answer: &Answer) {
        let first_child = self.nodes.len() as u32;
        self.nodes.extend(answer.priors.iter().map(|&(index, prior)| Node::new(index, prior)));
        let side = self.leaf.to_move();
        let leaf = self.last_mut();
        *leaf = Node { first_child, children: answer.priors.len() as u8, side, ..*leaf };
        self.back_up(side.sign() as f32 * answer.value);
    }

    #[inline]
    fn last(&self) -> usize {
        self.path[self.path.len() - 1] as usize
    }

    fn last_mut(&mut self) -> &mut Node {
        let at = self.last();
        &mut self.nodes[at]
    }

    fn back_up(&mut self, value: f32) {
        self.last_mut().value = value;
        for &at in &self.path {
            let node = &mut self.nodes[at as usize];
            node.visits += 1;
            node.results += value;
        }
    }

    /// Begins a visit with the root's child of this rank.
    #[inline]
    pub fn enter(&mut self, rank: usize) {
        self.path.truncate(1);
        self.descend(rank);
    }

    /// The position that the visit has come to, if it has moves to choose from.
    #[inline]
    pub fn current(&self) -> Option<Family<'_>> {
        (self.nodes[self.last()].children > 0).then(|| self.family(self.last()))
    }

    /// Takes the visit on to the child of this rank, and starts to fetch that one's children.
    #[inline]
    pub fn descend(&mut self, rank: usize) {
        let at = self.nodes[self.last()].first_child as usize + rank;
        self.path.push(at as u32);
        self.prefetch_moves(self.nodes[at].first_child as usize);
    }

    /// Ends a visit that has no moves to choose from. True if it has come to a new leaf. Otherwise the game ends
    /// there, and the visit has been counted.
    #[inline]
    pub fn arrive(&mut self) -> bool {
        let at = self.last();
        let ending = if self.nodes[at].visits > 0 {
            self.nodes[at].value
        } else if self.simd.run(self.root.variant(), Replay(self)) {
            return true;
        } else {
            self.rules.winner(self.leaf.score()).map_or(0, Color::sign) as f32
        };
        self.back_up(ending);
        false
    }
}

/// Plays the moves of the path to find the leaf, which is quicker than keeping a board in each node.
/// False if the game is over there.
struct Replay<'a>(&'a mut Tree);

impl KernelTask for Replay<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> bool {
        let Tree { nodes, root, path, leaf, moves, .. } = self.0;
        kernel.enter(
            #[inline(always)]
            || {
                let mut position = Position::new(kernel, root);
                for step in path.windows(2) {
                    if position.to_move() != nodes[step[0] as usize].side {
                        position = position.pass();
                    }
                    position = position.play(nodes[step[1] as usize].index.into());
                }
                let legal = match position.turn() {
                    Turn::Play(legal) => legal,
                    Turn::Pass | Turn::Over => {
                        position = position.pass();
                        position.moves()
                    }
                };
                *leaf = position.board();
                *moves = legal.into();
                !legal.is_empty()
            },
        )
    }
}
