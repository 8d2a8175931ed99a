//! From a game's moves to its labelled positions. Every sign is settled here.

use flankbench_board::{Bits, Board, Game, Kernel, KernelTask, Position, Rules, Simd, Square};

use crate::{
    entry::{Entry, UNSOLVED, Value},
    layout::Layout,
};

/// A position with its labels, all from the side of the mover.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The board before the move.
    pub board: Board,
    /// The move played. `None` is a forced pass, which only a set with [`passes`](crate::Plan::passes) has.
    /// A [bare position](crate::Plan::positions) has the solver's move, or else the teacher's, or none.
    pub square: Option<Square>,
    /// The moves before this one, passes not counted.
    pub ply: u8,
    /// The final margin in discs, with empty squares to the winner. A bare position has its exact score, or 0.
    pub margin: i8,
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub result: i8,
    /// The value that the mover's search gave, in the unit that the manifest states.
    pub value: Option<f32>,
    /// The value that the teacher gave, likewise.
    pub teacher: Option<f32>,
    /// The final margin under perfect play.
    pub exact: Option<i8>,
    pub(crate) legal: u128,
    pub(crate) action: u8,
    /// Whether it is a position of the set.
    pub(crate) kept: bool,
}

/// A game of a [`Dataset`](crate::Dataset), replayed and found legal.
#[derive(Clone, Copy)]
pub struct StoredGame<'a> {
    pub(crate) entry: &'a Entry,
    start: Board,
    samples: &'a [Sample],
}

impl<'a> StoredGame<'a> {
    /// Its index in the self-play, or among all the records of the files, from 0.
    pub fn number(&self) -> u64 {
        self.entry.number.into()
    }

    /// Black's final margin.
    pub fn score(&self) -> i32 {
        self.entry.score.into()
    }

    /// The positions that belong to the set: not those of the opening and the random early moves,
    /// nor those that a split or de-duplication left out.
    pub fn positions(&self) -> impl Iterator<Item = &'a Sample> + use<'a> {
        self.samples.iter().filter(|sample| sample.kept)
    }

    /// The position before every move, whether it belongs to the set or not.
    pub fn all_positions(&self) -> &'a [Sample] {
        self.samples
    }

    /// Its start and its moves.
    pub fn game(&self) -> Game {
        let mut game = Game::from_board(self.start);
        for square in self.samples.iter().filter_map(|sample| sample.square) {
            game.play(square).expect("the replay has checked every move");
        }
        game
    }

    /// The positions after the opening, those that were left out included.
    pub(crate) fn chosen_positions(&self) -> &'a [Sample] {
        &self.samples[self.samples.partition_point(|sample| sample.ply < self.entry.opening)..]
    }
}

/// Replays one game after another.
pub(crate) struct Replayer {
    rules: Rules,
    passes: bool,
    is_bare: bool,
    simd: Simd,
    /// The square of each action, and its bit.
    squares: [Option<(Square, u8)>; 256],
    samples: Vec<Sample>,
}

impl Replayer {
    pub fn new(layout: &Layout, simd: Simd) -> Self {
        let rules = layout.plan.rules();
        let squares = std::array::from_fn(|action| {
            let square = layout.actions.square(action as u8)?;
            Some((square, rules.variant.index(square)? as u8))
        });
        Self {
            rules,
            passes: layout.plan.passes,
            is_bare: layout.plan.positions,
            simd,
            squares,
            samples: Vec::new(),
        }
    }

    /// The error says why the entry is not a finished game with its score.
    pub fn replay<'a>(&'a mut self, entry: &'a Entry) -> Result<StoredGame<'a>, String> {
        let of_game = |cause| format!("game {}: {cause}", entry.number);
        let start = entry.start(self.rules.variant);
        if self.is_bare {
            let sample = self.bare_position(entry, start).map_err(of_game)?;
            self.samples.clear();
            self.samples.push(sample);
        } else {
            self.simd.run(start.variant(), Replay { replayer: self, entry, start }).map_err(of_game)?;
        }
        Ok(StoredGame { entry, start, samples: &self.samples })
    }

    /// Its labels are stored from its mover's side, even if that must pass.
    fn bare_position(&self, entry: &Entry, board: Board) -> Result<Sample, String> {
        let moves = board.moves();
        let &[action] = entry.moves.as_slice() else { return Err("its length is not 1".into()) };
        let square = self.squares[usize::from(action)].map(|(square, _)| square);
        let pass = pass_action(self.rules);
        let is_unlabelled = action == pass + 1;
        if !square
            .map_or(if moves.is_empty() { action == pass } else { is_unlabelled }, |at| moves.contains(at))
        {
            return Err(format!("action {action} is not legal"));
        }
        let mut sample = Sample { square, ..sample(entry, self.rules, 0, board, None, moves.bits()) };
        let details = entry.details();
        sample.action = action;
        sample.teacher = details.teacher.first().and_then(|value| value.get());
        sample.exact = details.exact.first().copied().filter(|&exact| exact != UNSOLVED);
        sample.margin = sample.exact.unwrap_or(0);
        sample.result = sample.exact.map_or(0, |exact| result(self.rules, &board, exact));
        sample.kept = details.dropped.first().is_none_or(|dropped| !dropped[0]);
        Ok(sample)
    }
}

struct Replay<'a> {
    replayer: &'a mut Replayer,
    entry: &'a Entry,
    start: Board,
}

impl KernelTask for Replay<'_> {
    type Output = Result<(), String>;

    fn run<K: Kernel>(self, kernel: K) -> Self::Output {
        let Self { replayer: Replayer { rules, passes, squares, samples, .. }, entry, start } = self;
        samples.clear();
        kernel.enter(
            #[inline(always)]
            || {
                let mut position = Position::new(kernel, &start);
                for (ply, &action) in entry.moves.as_slice().iter().enumerate() {
                    let mut legal = position.moves();
                    if legal.is_empty() {
                        if *passes {
                            samples.push(sample(entry, *rules, ply, position.board(), None, 0));
                        }
                        position = position.pass();
                        legal = position.moves();
                    }
                    let played = squares[usize::from(action)].filter(|&(_, bit)| legal.has(bit.into()));
                    let Some((square, bit)) = played else {
                        return Err(format!("move {} (action {action}) is not legal", ply + 1));
                    };
                    samples.push(sample(entry, *rules, ply, position.board(), Some(square), legal.into()));
                    position = position.play(bit.into());
                }
                match position.to_move().sign() * position.score() {
                    _ if !(position.moves() | position.opponent_moves()).is_empty() => {
                        Err("its moves stop before the end".into())
                    }
                    score if score != i32::from(entry.score) => {
                        Err(format!("its score is {}, but its moves give {score}", entry.score))
                    }
                    _ => Ok(()),
                }
            },
        )
    }
}

#[inline(always)]
fn sample(
    entry: &Entry,
    rules: Rules,
    ply: usize,
    board: Board,
    square: Option<Square>,
    legal: u128,
) -> Sample {
    // A side that passes has the labels of the move that follows, seen from the other side.
    let details = entry.details();
    let sign: i8 = if square.is_some() { 1 } else { -1 };
    let value = |values: &[Value]| Some(f32::from(sign) * values.get(ply)?.get()?);
    let dropped = details.dropped.get(ply).is_some_and(|dropped| dropped[usize::from(square.is_none())]);
    let margin = entry.margin(board.to_move());
    Sample {
        board,
        square,
        ply: ply as u8,
        margin,
        result: result(rules, &board, margin),
        value: value(&details.values),
        teacher: value(&details.teacher),
        exact: details
            .exact
            .get(ply)
            .filter(|&&exact| exact != UNSOLVED)
            .map(|exact| sign.wrapping_mul(*exact)),
        legal,
        action: if square.is_some() { entry.moves.as_slice()[ply] } else { pass_action(rules) },
        kept: ply >= entry.opening.into() && !dropped,
    }
}

#[inline(always)]
fn pass_action(rules: Rules) -> u8 {
    rules.variant.size().pow(2) as u8
}

/// The result of the mover, given its margin.
#[inline(always)]
fn result(rules: Rules, board: &Board, margin: i8) -> i8 {
    let mover = board.to_move();
    rules.winner(mover.sign() * i32::from(margin)).map_or(0, |winner| if winner == mover { 1 } else { -1 })
}
