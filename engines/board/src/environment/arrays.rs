//! From bits to the arrays that learners read.

use super::block::Block;
use crate::{Bits, Kernel, KernelTask, Variant, lanes::MOST_LANES};

/// The bits of each byte, lowest first, in the `order` given.
const fn spread(order: [u32; 8]) -> [[bool; 8]; 256] {
    let mut table = [[false; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        table[at / 8][at % 8] = (at / 8) >> order[at % 8] & 1 == 1;
        at += 1;
    }
    table
}

static IN_ORDER: [[bool; 8]; 256] = spread([0, 1, 2, 3, 4, 5, 6, 7]);
/// Four squares of the mover in the low half of the byte, and of the opponent in the high half.
static INTERLEAVED: [[bool; 8]; 256] = spread([0, 4, 1, 5, 2, 6, 3, 7]);

/// Writes each game's arrays. The size is a constant so that every loop over a board unrolls.
pub(super) fn write<B: Bits, const SIZE: usize>(
    blocks: &[Block],
    observations: &mut [bool],
    legal: &mut [bool],
    players: &mut [i32],
) {
    let byte = |bits: B, row: usize, column: usize| {
        usize::from((bits >> (row as u32 * B::STRIDE + column as u32)).into() as u8)
    };
    let arrays = observations.chunks_exact_mut(2 * SIZE * SIZE).zip(legal.chunks_exact_mut(SIZE * SIZE + 1));
    for (game, ((observation, legal), player)) in arrays.zip(players).enumerate() {
        let (block, lane) = (&blocks[game / MOST_LANES], game % MOST_LANES);
        let (mover, opponent) = block.discs(lane);
        let [mover, opponent, moves] = [mover, opponent, block.moves(lane)].map(B::narrow);
        for row in 0..SIZE {
            for part in 0..SIZE.div_ceil(4) {
                let (column, cells) = (4 * part, 2 * (SIZE - 4 * part).min(4));
                let discs = byte(mover, row, column) & 15 | byte(opponent, row, column) << 4 & 255;
                observation[2 * (row * SIZE + column)..][..cells]
                    .copy_from_slice(&INTERLEAVED[discs][..cells]);
            }
            for part in 0..SIZE.div_ceil(8) {
                let (column, cells) = (8 * part, (SIZE - 8 * part).min(8));
                legal[row * SIZE + column..][..cells]
                    .copy_from_slice(&IN_ORDER[byte(moves, row, column)][..cells]);
            }
        }
        legal[SIZE * SIZE] = moves.is_empty();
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
