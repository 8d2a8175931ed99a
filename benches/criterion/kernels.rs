use std::hint::black_box;

use criterion::{BenchmarkGroup, Criterion, Throughput, measurement::WallTime};
use flankbench_board::{
    Bits, Board, Convention, Form, Kernel, KernelTask, Perft, Playouts, Position, Simd, Variant,
};
use flankbench_players::Luck;

/// One variant for each width of board.
const WIDTHS: [Variant; 2] = [Variant::Othello, Variant::Ten];
const POSITIONS: usize = 1000;

pub fn moves_and_flips(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("one position");
    group.throughput(Throughput::Elements(POSITIONS as u64));
    for simd in Simd::available() {
        simd.run(Variant::Othello, OnePosition { group: &mut group, simd });
    }
}

struct OnePosition<'a, 'c> {
    group: &'a mut BenchmarkGroup<'c, WallTime>,
    simd: Simd,
}

impl KernelTask for OnePosition<'_, '_> {
    type Output = ();

    fn run<K: Kernel>(self, kernel: K) {
        let games = crate::games(Variant::Othello, POSITIONS);
        let positions = games.iter().map(|game| Position::new(kernel, game.board()));
        let positions: Vec<_> = positions.map(|position| (position, position.moves().first())).collect();
        self.group.bench_function(format!("moves/{}", self.simd), |bencher| {
            bencher.iter(|| {
                kernel.enter(
                    #[inline(always)]
                    || {
                        for (position, _) in &positions {
                            black_box(position.moves());
                        }
                    },
                );
            });
        });
        self.group.bench_function(format!("flips/{}", self.simd), |bencher| {
            bencher.iter(|| {
                kernel.enter(
                    #[inline(always)]
                    || {
                        for &(position, index) in &positions {
                            black_box(kernel.flips(position.mover(), position.opponent(), index));
                        }
                    },
                );
            });
        });
    }
}

pub fn perft(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("perft 9");
    for start in WIDTHS.map(Board::start) {
        group.throughput(Throughput::Elements(Perft::default().leaves(&start, 9)));
        for (simd, form) in Simd::available().flat_map(|simd| [(simd, Form::Lanes), (simd, Form::Single)]) {
            let perft = Perft::new(Convention::Standard, simd, form);
            group.bench_function(format!("{}/{simd}/{form:?}", start.variant()), |bencher| {
                bencher.iter(|| perft.leaves(black_box(&start), 9))
            });
        }
    }
}

pub fn playouts(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("playouts");
    group.throughput(Throughput::Elements(Playouts::GAMES as u64));
    for (start, simd) in WIDTHS
        .map(Board::start)
        .into_iter()
        .flat_map(|start| Simd::available().map(move |simd| (start, simd)))
    {
        let (mut playouts, mut luck) = (Playouts::new(simd), Luck::new(0, "playouts"));
        group.bench_function(format!("{}/{simd}", start.variant()), |bencher| {
            bencher.iter(|| {
                for game in 0..Playouts::GAMES {
                    luck.fill(&mut playouts.draws(game)[..start.empties().len() as usize]);
                }
                playouts.play(black_box(&[start; Playouts::GAMES]));
            });
        });
    }
}
