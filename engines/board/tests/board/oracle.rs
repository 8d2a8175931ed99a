//! The rules, slowly, on a grid of characters.

use flankbench_board::{Board, Convention, Square, Variant};
use proptest::{prelude::*, test_runner::RngSeed};

#[derive(Clone, Debug, PartialEq)]
pub struct Oracle {
    pub cells: Vec<char>,
    pub mover: char,
    variant: Variant,
}

impl Oracle {
    pub fn of(board: &Board) -> Self {
        Self {
            cells: board.cells().chars().collect(),
            mover: board.to_move().letter(),
            variant: board.variant(),
        }
    }

    fn place(&self, column: i32, row: i32) -> Option<usize> {
        let size = self.variant.size() as i32;
        ((0..size).contains(&column) && (0..size).contains(&row)).then(|| (row * size + column) as usize)
    }

    fn at(&self, column: i32, row: i32) -> char {
        self.place(column, row).map_or('#', |place| self.cells[place])
    }

    pub fn pass(&self) -> Self {
        Self { mover: if self.mover == 'X' { 'O' } else { 'X' }, ..self.clone() }
    }

    pub fn play(&self, square: Square) -> Option<Self> {
        let (column, row) = (square.column() as i32, square.row() as i32);
        if self.at(column, row) != '-' {
            return None;
        }
        let mut next = self.pass();
        for (across, down) in (-1..=1).flat_map(|across| (-1..=1).map(move |down| (across, down))) {
            let along = |distance| (column + distance * across, row + distance * down);
            let stop = (1..).find(|&distance| self.at(along(distance).0, along(distance).1) != next.mover)?;
            if self.at(along(stop).0, along(stop).1) == self.mover {
                for (column, row) in (1..stop).map(along) {
                    next.cells[self.place(column, row)?] = self.mover;
                }
            }
        }
        let filling =
            self.variant == Variant::Reversi && self.cells.iter().filter(|&&cell| cell != '-').count() < 4;
        let legal = if filling {
            (3..5).contains(&column) && (3..5).contains(&row)
        } else {
            next.cells != self.cells
        };
        next.cells[self.place(column, row)?] = self.mover;
        legal.then_some(next)
    }

    pub fn children(&self) -> Vec<(Square, Self)> {
        let squares = (0..100).filter_map(|cell| Square::new(cell % 10, cell / 10));
        squares.filter_map(|square| Some((square, self.play(square)?))).collect()
    }

    pub fn perft(&self, depth: u32, convention: Convention) -> u64 {
        if depth == 0 {
            return 1;
        }
        let children = self.children();
        if !children.is_empty() {
            children.iter().map(|(_, child)| child.perft(depth - 1, convention)).sum()
        } else if self.pass().children().is_empty() {
            u64::from(convention != Convention::Edax)
        } else {
            self.pass().perft(depth - u32::from(convention != Convention::FreePass), convention)
        }
    }
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Boards of every variant from random play, with up to `most_empties` squares left.
pub fn played_boards(most_empties: u32) -> impl Strategy<Value = Board> {
    (prop::sample::select(Variant::ALL), 0..=most_empties, prop::collection::vec(any::<u32>(), 100)).prop_map(
        |(variant, empties, draws)| {
            draws.iter().fold(Board::start(variant), |board, draw| {
                let moves = board.moves();
                match moves.iter().nth((draw % moves.len().max(1)) as usize) {
                    _ if board.empties().len() <= empties => board,
                    Some(square) => board.play(square).unwrap(),
                    None => board.pass(),
                }
            })
        },
    )
}

/// Those, and discs scattered so that long runs of one colour are common.
pub fn boards() -> impl Strategy<Value = Board> {
    let scattered = (prop::sample::select(Variant::ALL), any::<[u128; 5]>()).prop_filter_map(
        "no centre",
        |(variant, bits)| {
            let discs = (bits[0] | bits[1]) & variant.squares().bits();
            let black = discs & bits[2] & bits[3] & bits[4];
            Board::from_bits(variant, black, discs ^ black, flankbench_board::Color::Black)
        },
    );
    prop_oneof![played_boards(100), scattered]
}
