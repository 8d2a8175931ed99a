//! The squares in each direction from each square.

/// The four rays towards higher bits and the four towards lower ones, in steps of 1, a row less
/// one, a row, and a row and one.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Rays<B> {
    pub up: [B; 4],
    pub down: [B; 4],
}

macro_rules! rays {
    ($type:ty, $size:literal) => {{
        let steps = [(1, 0), (-1, 1), (0, 1), (1, 1)];
        let mut all = [Rays { up: [0; 4], down: [0; 4] }; <$type>::BITS as usize];
        let mut at = 0;
        while at < $size * $size * 4 {
            let (index, axis) = (at / 4, at % 4);
            let (columns, rows) = steps[axis];
            all[index].up[axis] = ray($size, index as i32, columns, rows) as $type;
            all[index].down[axis] = ray($size, index as i32, -columns, -rows) as $type;
            at += 1;
        }
        all
    }};
}

pub(crate) static NARROW: [Rays<u64>; 64] = rays!(u64, 8);
pub(crate) static WIDE: [Rays<u128>; 128] = rays!(u128, 10);

const fn ray(size: i32, index: i32, columns: i32, rows: i32) -> u128 {
    let (mut column, mut row, mut squares) = (index % size + columns, index / size + rows, 0);
    while 0 <= column && column < size && 0 <= row && row < size {
        squares |= 1 << (row * size + column);
        (column, row) = (column + columns, row + rows);
    }
    squares
}
