//! The games of an environment, in the lanes of vectors.

use crate::{
    Bits, Board, Color, Rules, Variant,
    lanes::{Boards, LaneTask, MOST_LANES, Sets, Words},
};

/// A set of squares for each game: the low words, and then the high words that wide boards need.
type Column = [[u64; MOST_LANES]; 2];

/// As many games as the widest vector holds. Spare lanes pass for ever.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Block {
    mover: Column,
    opponent: Column,
    moves: Column,
    /// The disc that the next step places, or none for a pass.
    placed: Column,
    /// A bit for each lane.
    white_to_move: u8,
}

#[inline(always)]
fn get(column: &Column, lane: usize) -> u128 {
    u128::from(column[1][lane]) << 64 | u128::from(column[0][lane])
}

#[inline(always)]
fn set(column: &mut Column, lane: usize, bits: u128) {
    (column[0][lane], column[1][lane]) = (bits as u64, (bits >> 64) as u64);
}

impl Block {
    pub fn new(variant: Variant) -> Self {
        let start = Board::start(variant);
        let [mover, opponent, moves, placed] = [start.mover, start.opponent, start.moves().bits, 0]
            .map(|bits| [[bits as u64; MOST_LANES], [(bits >> 64) as u64; MOST_LANES]]);
        Self { mover, opponent, moves, placed, white_to_move: 0 }
    }

    #[inline(always)]
    pub fn board(&self, lane: usize, variant: Variant) -> Board {
        let (mover, opponent) = self.discs(lane);
        Board { mover, opponent, variant, to_move: self.to_move(lane) }
    }

    /// The mover's discs and the opponent's.
    #[inline(always)]
    pub fn discs(&self, lane: usize) -> (u128, u128) {
        (get(&self.mover, lane), get(&self.opponent, lane))
    }

    #[inline(always)]
    pub fn to_move(&self, lane: usize) -> Color {
        if self.white_to_move >> lane & 1 == 0 { Color::Black } else { Color::White }
    }

    #[inline(always)]
    pub fn moves(&self, lane: usize) -> u128 {
        get(&self.moves, lane)
    }

    #[inline(always)]
    pub fn place(&mut self, lane: usize, square: u128) {
        set(&mut self.placed, lane, square);
    }

    pub fn set(&mut self, lane: usize, board: &Board) {
        set(&mut self.mover, lane, board.mover);
        set(&mut self.opponent, lane, board.opponent);
        set(&mut self.moves, lane, board.moves().bits);
        self.white_to_move = self.white_to_move & !(1 << lane) | (board.to_move as u8) << lane;
    }

    /// Plays what was placed, and returns the mask of the lanes whose games are over.
    #[inline(always)]
    fn play<V: Words, const W: usize>(&mut self, variant: Variant) -> u64 {
        let mut over = 0;
        for at in (0..MOST_LANES).step_by(V::LANES) {
            let (mover, opponent) = (Sets::<V, W>::load(&self.mover, at), Sets::load(&self.opponent, at));
            let boards = Boards { mover, opponent }.play(Sets::load(&self.placed, at));
            let moves = boards.legal_moves(variant);
            boards.mover.store(&mut self.mover, at);
            boards.opponent.store(&mut self.opponent, at);
            moves.store(&mut self.moves, at);
            if moves.any().zeros() != 0 {
                over |= (moves | boards.pass().legal_moves(variant)).any().zeros() << at;
            }
        }
        self.white_to_move = !self.white_to_move;
        over.into()
    }

    #[inline(always)]
    fn restart(&mut self, lane: usize, new: &Self) {
        set(&mut self.mover, lane, get(&new.mover, lane));
        set(&mut self.opponent, lane, get(&new.opponent, lane));
        set(&mut self.moves, lane, new.moves(lane));
        self.white_to_move &= !(1 << lane);
    }
}

/// One step of every game. It writes the results of those that end, and of no others.
pub(super) struct Advance<'a> {
    pub rules: Rules,
    pub blocks: &'a mut [Block],
    pub rewards: &'a mut [[f32; 2]],
    pub terminated: &'a mut [bool],
    pub ended: &'a mut Vec<(usize, Board)>,
}

impl LaneTask for Advance<'_> {
    type Output = ();

    fn run<V: Words, const W: usize>(self) {
        let Self { rules, blocks, rewards, terminated, ended } = self;
        let new = Block::new(rules.variant);
        V::enter(
            #[inline(always)]
            || {
                for (number, block) in blocks.iter_mut().enumerate() {
                    for lane in block.play::<V, W>(rules.variant).indices().map(|lane| lane as usize) {
                        let game = number * MOST_LANES + lane;
                        let board = block.board(lane, rules.variant);
                        ended.push((game, board));
                        let winner = rules.winner(board.score());
                        let reward = winner.map_or(0, Color::sign);
                        (rewards[game], terminated[game]) = ([reward as f32, -reward as f32], true);
                        block.restart(lane, &new);
                    }
                }
            },
        );
    }
}
