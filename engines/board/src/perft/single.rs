//! Perft by recursion, one position at a time.

use super::Convention;
use crate::{Bits, Board, Kernel, KernelTask, Position, Turn};

pub(super) struct Count<'a> {
    pub board: &'a Board,
    pub depth: u32,
    pub convention: Convention,
}

impl KernelTask for Count<'_> {
    type Output = u64;

    fn run<K: Kernel>(self, kernel: K) -> u64 {
        leaves(&Position::new(kernel, self.board), self.depth, self.convention)
    }
}

fn leaves<K: Kernel>(position: &Position<K>, depth: u32, convention: Convention) -> u64 {
    if depth == 0 {
        return 1;
    }
    position.kernel().enter(
        #[inline(always)]
        || match position.turn() {
            Turn::Play(moves) if depth == 1 => moves.len().into(),
            Turn::Play(moves) => {
                let mut total = 0;
                for index in moves.indices() {
                    let child = position.play(index);
                    let replies = if depth == 2 { child.moves().len() } else { 0 };
                    total += if replies > 0 { replies.into() } else { leaves(&child, depth - 1, convention) };
                }
                total
            }
            Turn::Pass => leaves(&position.pass(), depth - convention.pass_cost(), convention),
            Turn::Over => convention.finished(),
        },
    )
}
