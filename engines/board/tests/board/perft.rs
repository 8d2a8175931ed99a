use flankbench_board::{Board, Convention, Form, Perft, Simd};
use proptest::prelude::*;

use crate::oracle::{Oracle, boards, played_boards, seeded};

fn every_way(convention: Convention) -> impl Iterator<Item = Perft> {
    Simd::available()
        .flat_map(move |simd| [Form::Lanes, Form::Single].map(|form| Perft::new(convention, simd, form)))
}

fn reference() -> impl Iterator<Item = (Board, Convention, u32, u64)> {
    flankbench_data::reference::PERFT.lines().skip(1).map(|line| {
        let cells: Vec<_> = line.split(',').collect();
        let start = Board::start(cells[0].parse().unwrap());
        (start, cells[1].parse().unwrap(), cells[2].parse().unwrap(), cells[3].parse().unwrap())
    })
}

#[test]
fn every_kernel_gives_the_reference_counts_up_to_thirty_million() {
    for (start, convention, depth, leaves) in reference().filter(|row| row.3 < 30_000_000) {
        for perft in every_way(convention) {
            assert_eq!(perft.leaves(&start, depth), leaves, "{start:?} at depth {depth} with {perft:?}");
        }
    }
}

#[test]
#[ignore = "counts 400 billion leaves, which takes minutes"]
fn the_best_kernel_gives_every_reference_count() {
    for (start, convention, depth, leaves) in reference() {
        assert_eq!(Perft::new(convention, Simd::best(), Form::Lanes).leaves(&start, depth), leaves);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn perft_from_any_board_agrees_with_the_oracle(
        (board, depth) in prop_oneof![(boards(), 0..=3_u32), (played_boards(5), 0..=9_u32)],
        convention in prop::sample::select(&[Convention::Standard, Convention::Edax, Convention::FreePass]),
    ) {
        let expected = Oracle::of(&board).perft(depth, convention);
        for perft in every_way(convention) {
            prop_assert_eq!(perft.leaves(&board, depth), expected, "{:?}", perft);
            if depth > 0 {
                let divided = perft.branches(&board).iter().map(|(_, child)| perft.leaves(child, depth - 1)).sum::<u64>();
                prop_assert_eq!(divided, expected);
            }
        }
    }
}
