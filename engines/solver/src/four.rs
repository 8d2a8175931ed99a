//! The last four empty squares with AVX-512 and GFNI: all 24 orders at once, and hardly a branch.
//!
//! Alpha-beta would visit a quarter of these positions, but takes twice as long, because it waits for
//! each result and then guesses wrongly what to do with it.
//!
//! There are three vectors, one for each second move. In each, a pair of lanes shares a first move,
//! and its two lanes take the last two squares in either order.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

/// Proof that the processor has the instructions of this file.
#[derive(Clone, Copy)]
pub(crate) struct Four(());

impl Four {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("gfni")
            && is_x86_feature_detected!("bmi1");
        present.then_some(Self(()))
    }

    /// The exact score of a position with four `empties` on a board of `area` squares, or `None` if the
    /// mover has no move.
    #[inline(always)]
    pub fn score(self, mover: u64, opponent: u64, empties: u64, area: i32) -> Option<i32> {
        // SAFETY: `self` proves that the processor has the features of `score`.
        unsafe { score(mover, opponent, empties, area) }
    }
}

/// Compiles functions for the instructions that [`Four::detect`] looks for.
macro_rules! vectorised {
    ($($function:item)*) => {$(
        #[inline]
        #[target_feature(enable = "avx512bw,avx512vbmi,avx512vpopcntdq,gfni,bmi1")]
        $function
    )*};
}

/// A position in each lane.
#[derive(Clone, Copy)]
struct Boards {
    mover: __m512i,
    opponent: __m512i,
}

/// What the mover and what the opponent would flip, with a ray in each byte.
type Flanked = [__m512i; 2];

/// One move in each lane.
#[derive(Clone, Copy)]
struct Step {
    next: Boards,
    /// The lanes in which the mover had to pass, so that the move is the opponent's.
    passed: __mmask8,
    /// The lanes whose move is not legal. Where the game is over, nothing is played, and that is.
    illegal: __mmask8,
}

vectorised! {
    fn score(mover: u64, opponent: u64, empties: u64, area: i32) -> Option<i32> {
        let (root, four) = (Boards { mover: splat(mover), opponent: splat(opponent) }, Stars::of(empties));
        let star = four.arranged(0, 0);
        let flanked = star.flanked(root);
        let legal = _mm512_test_epi64_mask(flanked[0], flanked[0]);
        if legal == 0 {
            return None;
        }
        let first = star.play(root, flanked[0], star.placed());

        let stars = [four.arranged(1, 1), four.arranged(2, 2), four.arranged(3, 3)];
        let flanked = [stars[0].flanked(first), stars[1].flanked(first), stars[2].flanked(first)];
        let any = |side: usize| or(or(flanked[0][side], flanked[1][side]), flanked[2][side]);
        let second = |at: usize| stars[at].step(first, flanked[at], [any(0), any(1)]);
        let (a, b, c) = (second(0), second(1), second(2));

        let area = splat(area as u64);
        let best = _mm512_max_epi64(a.value(last_two(a.next, four.arranged(2, 3), area)), b.value(last_two(b.next, four.arranged(1, 3), area)));
        let reply = a.for_mover(_mm512_max_epi64(best, c.value(last_two(c.next, four.arranged(1, 2), area))));
        Some(-_mm512_mask_reduce_min_epi64(legal, reply) as i32)
    }

    /// The score in each pair of lanes, whose `stars` are the two empty squares.
    fn last_two(boards: Boards, stars: Stars, area: __m512i) -> __m512i {
        let flanked = stars.flanked(boards);
        let either = |side: usize| or(flanked[side], partners(flanked[side]));
        let step = stars.step(boards, flanked, [either(0), either(1)]);
        let value = step.value(last_one(step.next, stars.map(|field| partners(field)), area));
        step.for_mover(_mm512_max_epi64(value, partners(value)))
    }

    fn last_one(boards: Boards, stars: Stars, area: __m512i) -> __m512i {
        let (add, sub, zero) = (_mm512_add_epi64, _mm512_sub_epi64, splat(0));
        let twice = |discs| _mm512_slli_epi64::<1>(_mm512_popcnt_epi64(discs));
        let [ours, theirs] = stars.flanked(boards);
        // The scores if every empty square went to the opponent, and to the mover.
        let (low, high) = (sub(twice(boards.mover), area), sub(area, twice(boards.opponent)));
        let lead = add(low, high);
        let over = _mm512_maskz_mov_epi64(_mm512_cmplt_epi64_mask(lead, zero), low);
        let over = _mm512_mask_mov_epi64(over, _mm512_cmpgt_epi64_mask(lead, zero), high);
        let passed = _mm512_mask_sub_epi64(over, _mm512_test_epi64_mask(theirs, theirs), low, twice(theirs));
        _mm512_mask_add_epi64(passed, _mm512_test_epi64_mask(ours, ours), high, twice(ours))
    }

    fn splat(word: u64) -> __m512i {
        _mm512_set1_epi64(word as i64)
    }

    fn or(a: __m512i, b: __m512i) -> __m512i {
        _mm512_or_si512(a, b)
    }

    fn and(a: __m512i, b: __m512i) -> __m512i {
        _mm512_and_si512(a, b)
    }

    /// Swaps the lanes of each pair.
    fn partners(lanes: __m512i) -> __m512i {
        _mm512_shuffle_epi32::<0b0100_1110>(lanes)
    }

    /// Reverses the bits of the upper four bytes of each lane.
    fn turn_half(bytes: __m512i) -> __m512i {
        _mm512_mask_gf2p8affine_epi64_epi8::<0>(bytes, 0xf0f0_f0f0_f0f0_f0f0, bytes, splat(0x8040_2010_0804_0201))
    }
}

impl Step {
    vectorised! {
        /// What the move is worth to its maker, given the score of the position after it.
        fn value(self, next_score: __m512i) -> __m512i {
            _mm512_mask_sub_epi64(splat(i64::MIN as u64), !self.illegal, splat(0), next_score)
        }

        /// Turns a score for the maker of the move into one for the side whose turn it was.
        fn for_mover(self, score: __m512i) -> __m512i {
            _mm512_mask_sub_epi64(score, self.passed, splat(0), score)
        }
    }
}

/// A square in each lane, with the fields of a [`Star`].
#[derive(Clone, Copy)]
struct Stars([__m512i; 6]);

impl Stars {
    vectorised! {
        /// The four `empties` in the first four lanes.
        fn of(mut empties: u64) -> Self {
            let mut next = || {
                let star = &STARS[empties.trailing_zeros() as usize % 64];
                empties &= empties.wrapping_sub(1);
                star
            };
            let (a, b, c, d) = (next(), next(), next(), next());
            let field = |at: usize| _mm512_zextsi256_si512(_mm256_setr_epi64x(a[at] as i64, b[at] as i64, c[at] as i64, d[at] as i64));
            Self([field(0), field(1), field(2), field(3), field(4), field(5)])
        }

        fn map(self, change: impl Fn(__m512i) -> __m512i) -> Self {
            let Self([a, b, c, d, e, f]) = self;
            Self([change(a), change(b), change(c), change(d), change(e), change(f)])
        }

        /// Gives the pair of lanes that begins with square `n` the squares `n ^ even` and `n ^ odd`.
        fn arranged(self, even: i64, odd: i64) -> Self {
            let order = _mm512_setr_epi64(even, odd, 1 ^ even, 1 ^ odd, 2 ^ even, 2 ^ odd, 3 ^ even, 3 ^ odd);
            self.map(|field| _mm512_permutexvar_epi64(order, field))
        }

        fn placed(self) -> __m512i {
            and(self.0[ARMS], self.0[ROW])
        }

        /// The discs on each ray, in a byte in which the ray runs upwards.
        fn gather(self, discs: __m512i) -> __m512i {
            let row = _mm512_multishift_epi64_epi8(self.0[ROW_START], discs);
            turn_half(_mm512_mask_gf2p8affine_epi64_epi8::<0>(row, 0x7777_7777_7777_7777, self.0[COLUMNS], and(discs, self.0[ARMS])))
        }

        /// The inverse of [`gather`](Self::gather).
        fn scatter(self, rays: __m512i) -> __m512i {
            let rays = turn_half(rays);
            let by_row = _mm512_gf2p8affine_epi64_epi8::<0>(splat(0x0102_0408_1020_4080), rays);
            let arms = _mm512_gf2p8affine_epi64_epi8::<0>(by_row, self.0[COLUMNS_BACK]);
            let everywhere = |byte: i8| _mm512_multishift_epi64_epi8(_mm512_set1_epi8(8 * byte), rays);
            or(and(arms, self.0[ARMS]), and(or(everywhere(3), everywhere(7)), self.0[ROW]))
        }

        /// A carry ripples through the discs next to the square, and counts if it lands on the other colour.
        fn flanked(self, boards: Boards) -> Flanked {
            let (ours, theirs, next) = (self.gather(boards.mover), self.gather(boards.opponent), self.0[NEXT]);
            let run = |through, to| _mm512_subs_epu8(and(_mm512_add_epi8(through, next), to), next);
            [run(theirs, ours), run(ours, theirs)]
        }

        /// The mover flips the opponent's discs among `rays`.
        fn play(self, boards: Boards, rays: __m512i, placed: __m512i) -> Boards {
            let flips = and(self.scatter(rays), boards.opponent);
            Boards { mover: _mm512_xor_si512(boards.opponent, flips), opponent: or(or(boards.mover, placed), flips) }
        }

        /// Plays these squares for whichever side is to move. `any` is zero for a side with no move at all.
        fn step(self, boards: Boards, [ours, theirs]: Flanked, any: Flanked) -> Step {
            let passed = _mm512_testn_epi64_mask(any[0], any[0]);
            let goes_on = _mm512_test_epi64_mask(or(any[0], any[1]), or(any[0], any[1]));
            let choose = |usual, after_pass| _mm512_mask_blend_epi64(passed, usual, after_pass);
            let boards = Boards { mover: choose(boards.mover, boards.opponent), opponent: choose(boards.opponent, boards.mover) };
            let next = self.play(boards, or(ours, theirs), _mm512_maskz_mov_epi64(goes_on, self.placed()));
            Step { next, passed, illegal: _mm512_mask_testn_epi64_mask(goes_on, choose(ours, theirs), choose(ours, theirs)) }
        }
    }
}

/// What it takes to gather the eight rays of a square into the bytes of a word.
///
/// Bytes 0 to 2 hold the rays that climb to the left, straight and to the right, and byte 3 the ray
/// along the row to the right. Bytes 4 to 7 hold the other ray on each side.
type Star = [u64; 6];

/// The column and both diagonals.
const ARMS: usize = 0;
const ROW: usize = 1;
/// The first bit of the row, in every byte.
const ROW_START: usize = 2;
/// For each byte, the columns in which its ray lies.
const COLUMNS: usize = 3;
/// The transpose of that.
const COLUMNS_BACK: usize = 4;
/// In each byte, the bit at which its ray starts.
const NEXT: usize = 5;

static STARS: [Star; 64] = {
    let mut stars = [[0; 6]; 64];
    let mut at = 0_usize;
    while at < 64 * 64 {
        let (column, row, across, down) = (at / 64 % 8, at / 512, at % 8, at / 8 % 8);
        let star = &mut stars[at / 64];
        let on_an_arm = across == column || across.abs_diff(column) == down.abs_diff(row);
        star[ARMS] |= (on_an_arm as u64) << (at % 64);
        star[ROW] = 0xff << (8 * row);
        star[ROW_START] = 0x0808_0808_0808_0808 * row as u64;
        let on_this_side = [across < column, across == column, across > column, false][down % 4] as u64;
        star[COLUMNS] |= on_this_side << (at % 64);
        star[COLUMNS_BACK] |= on_this_side << (63 - 8 * across - down);
        let place = [7 - row, 7 - row, 7 - row, column, row, row, row, 7 - column][down];
        star[NEXT] |= ((across == place + 1) as u64) << (at % 64);
        at += 1;
    }
    stars
};
