//! PUCT for one move, as a machine that pauses whenever it needs the network.

use std::{ops::Range, time::Instant};

use flankbench_board::{Board, Color, Rules, Square, Turn};
use flankbench_players::{Choice, Luck, Outlook, Variety};

use crate::network::Answer;

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub playouts: u32,
    pub exploration: f32,
    pub variety: Variety,
    pub rules: Rules,
}

/// A move. Forced passes are part of it, so the same side may move twice running.
struct Edge {
    square: Square,
    prior: f32,
    visits: u32,
    /// The sum of its results, from Black's side.
    results: f32,
    replies: Range<u32>,
}

/// Only one leaf is ever pending, so the search does not depend on how leaves are batched.
pub(crate) struct Search {
    settings: Settings,
    deadline: Option<Instant>,
    pub luck: Luck,
    root: Board,
    /// The first leads to the root, and siblings lie together.
    edges: Vec<Edge>,
    /// The edges that lead to `leaf`.
    path: Vec<usize>,
    leaf: Board,
}

impl Edge {
    fn new(square: Square, prior: f32) -> Self {
        Self { square, prior, visits: 0, results: 0.0, replies: 0..0 }
    }

    fn replies(&self) -> Range<usize> {
        self.replies.start as usize..self.replies.end as usize
    }

    fn mean(&self, side: Color) -> Option<f32> {
        (self.visits > 0).then(|| side.sign() as f32 * self.results / self.visits as f32)
    }
}

impl Search {
    /// A search of a board on which there is a move to play.
    pub fn new(root: Board, settings: Settings, deadline: Option<Instant>, luck: Luck) -> Self {
        let edges = vec![Edge::new(Square::new(0, 0).expect("every grid has a1"), 1.0)];
        Self { settings, deadline, luck, root, edges, path: vec![0], leaf: root }
    }

    /// The position that waits for the network.
    pub fn leaf(&self) -> &Board {
        &self.leaf
    }

    /// Takes the answer for the leaf and goes on to the next. False once the search is done.
    pub fn advance(&mut self, Answer { mut priors, value }: Answer) -> bool {
        // Ties go to the earlier move, which must not mean the upper side of the board.
        self.luck.shuffle(&mut priors);
        let (squares, mut weights): (Vec<_>, Vec<_>) = priors.into_iter().unzip();
        if self.path.len() == 1 {
            self.settings.variety.add_noise(&mut weights, &mut self.luck);
        }
        let (parent, first) = (self.path[self.path.len() - 1], self.edges.len() as u32);
        self.edges.extend(squares.into_iter().zip(weights).map(|(square, prior)| Edge::new(square, prior)));
        self.edges[parent].replies = first..self.edges.len() as u32;

        let mut result = self.leaf.to_move().sign() as f32 * value;
        loop {
            for &at in &self.path {
                self.edges[at].visits += 1;
                self.edges[at].results += result;
            }
            let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if self.playouts() >= self.settings.playouts || is_late && self.playouts() > 0 {
                return false;
            }
            match self.descend() {
                Some(ending) => result = ending,
                None => return true,
            }
        }
    }

    /// The visits after the one that evaluated the root.
    fn playouts(&self) -> u32 {
        self.edges[0].visits - 1
    }

    /// Walks down to a leaf. If the game ends there, gives its result from Black's side.
    fn descend(&mut self) -> Option<f32> {
        let mut at = 0;
        self.leaf = self.root;
        self.path.truncate(1);
        while !self.edges[at].replies.is_empty() {
            at = self.select(&self.edges[at], self.leaf.to_move());
            self.path.push(at);
            self.leaf = self.leaf.play(self.edges[at].square).expect("edges are legal moves");
            match self.leaf.turn() {
                Turn::Play(_) => {}
                Turn::Pass => self.leaf = self.leaf.pass(),
                Turn::Over => {
                    return Some(self.settings.rules.winner(self.leaf.score()).map_or(0, Color::sign) as f32);
                }
            }
        }
        None
    }

    /// A move that has no visit yet is taken to be as good as its parent.
    fn select(&self, parent: &Edge, side: Color) -> usize {
        let reach = self.settings.exploration * (parent.visits as f32).sqrt();
        let untried = parent.mean(side).unwrap_or(0.0);
        let claim =
            |edge: &Edge| edge.mean(side).unwrap_or(untried) + reach * edge.prior / (1 + edge.visits) as f32;
        let claims = parent.replies().map(|at| (at, claim(&self.edges[at])));
        claims.fold((0, f32::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best }).0
    }

    /// The most visited move, and among those the best, with all that the search knows.
    pub fn choice(&self) -> Choice {
        let side = self.root.to_move();
        let mut moves: Vec<_> = self.edges[self.edges[0].replies()].iter().collect();
        let merit = |edge: &Edge| edge.mean(side).unwrap_or(edge.prior);
        moves.sort_by(|one, other| other.visits.cmp(&one.visits).then(merit(other).total_cmp(&merit(one))));
        let mut choice = Choice::new(moves[0].square);
        (choice.nodes, choice.iterations) = (self.playouts().into(), self.playouts().into());
        choice.outlook = self.edges[0].mean(side).map(Outlook::Result);
        choice.visits = moves.iter().map(|edge| (edge.square, edge.visits)).collect();
        choice
    }
}
