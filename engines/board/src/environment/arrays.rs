//! From bits to the arrays that learners read.

use super::block::Block;
use crate::{
    Bits, Kernel, KernelTask, Variant,
    actions::{mask, write_flags, write_planes},
    lanes::MOST_LANES,
};

/// Writes each game's arrays.
pub(super) fn write<const SIZE: usize>(
    blocks: &[Block],
    observations: &mut [bool],
    legal: &mut [bool],
    players: &mut [i32],
) {
    let cells = SIZE * SIZE;
    let arrays = observations.chunks_exact_mut(2 * cells).zip(legal.chunks_exact_mut(cells + 1));
    for (game, ((observation, legal), player)) in arrays.zip(players).enumerate() {
        let (block, lane) = (&blocks[game / MOST_LANES], game % MOST_LANES);
        let (mover, opponent) = block.discs(lane);
        let moves = block.moves(lane);
        write_planes::<SIZE>([mask::<SIZE>(mover), mask::<SIZE>(opponent)], observation);
        write_flags::<SIZE>(mask::<SIZE>(moves), &mut legal[..cells]);
        legal[cells] = moves == 0;
        *player = block.to_move(lane) as i32;
    }
}

pub(super) struct RandomActions<'a> {
    pub variant: Variant,
    pub blocks: &'a [Block],
    pub draws: &'a [u32],
    pub actions: &'a mut [i32],
}

impl KernelTask for RandomActions<'_> {
    type Output = ();

    fn run<K: Kernel>(self, kernel: K) {
        let (size, stride) = (self.variant.size(), K::Bits::STRIDE);
        kernel.enter(
            #[inline(always)]
            || {
                for (game, (action, &draw)) in self.actions.iter_mut().zip(self.draws).enumerate() {
                    let moves = K::Bits::narrow(self.blocks[game / MOST_LANES].moves(game % MOST_LANES));
                    *action = if moves.is_empty() {
                        size * size
                    } else {
                        let index =
                            kernel.nth(moves, ((u64::from(draw) * u64::from(moves.len())) >> 32) as u32);
                        index / stride * size + index % stride
                    } as i32;
                }
            },
        );
    }
}
