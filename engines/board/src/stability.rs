//! Discs that can never be flipped.

use crate::{Bits, bits::step};

/// A disc is stable when it is safe along each of its four lines. Each stable disc can make others
/// safe, so the set grows until it stops changing.
#[inline(always)]
pub(crate) fn stable<B: Bits>(ours: B, theirs: B, squares: B) -> B {
    let mut stable = B::NONE;
    loop {
        let line = Line { ours, theirs, squares, stable };
        let grown = stable | line.safe(1, 0) & line.safe(0, 1) & line.safe(1, 1) & line.safe(-1, 1);
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

struct Line<B> {
    ours: B,
    theirs: B,
    squares: B,
    stable: B,
}

impl<B: Bits> Line<B> {
    /// The discs that no move along this line can flip: those that lean on the rim or on a stable
    /// disc of their colour, and those with no empty square between them and the rim or a stable
    /// disc of either colour, on both sides.
    #[inline(always)]
    fn safe(&self, columns: i32, rows: i32) -> B {
        let (leans_behind, shut_behind) = self.side(columns, rows);
        let (leans_ahead, shut_ahead) = self.side(-columns, -rows);
        leans_behind | leans_ahead | shut_behind & shut_ahead
    }

    /// The discs that lean, and those that are shut in, on the side that a step comes from.
    #[inline(always)]
    fn side(&self, columns: i32, rows: i32) -> (B, B) {
        let &Self { ours, theirs, squares, stable } = self;
        let discs = ours | theirs;
        let leaning = discs & !step(squares, columns, rows)
            | ours & step(stable & ours, columns, rows)
            | theirs & step(stable & theirs, columns, rows);

        let loose = discs & !stable;
        let mut exposed = loose & step(squares & !discs, columns, rows);
        for _ in 2..B::STRIDE {
            exposed |= loose & step(exposed, columns, rows);
        }
        (leaning, discs & !exposed)
    }
}
