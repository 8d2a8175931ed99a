use std::hint::black_box;

use criterion::{BenchmarkGroup, Criterion, Throughput, measurement::WallTime};
use flankbench_arena::{Experiment, Run};
use flankbench_board::{Kernel, KernelTask, Position, Simd, Variant};
use flankbench_job::{Executor, Workers};
use flankbench_pattern::Pattern;
use flankbench_players::{
    Evaluator, Greedy, Luck, Mobility, Positional, Registry, Request, Setup, Stability,
};

const POSITIONS: usize = 1000;

fn registry() -> Registry {
    Registry::built_in().with(flankbench_pattern::kind())
}

pub fn evaluators(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("evaluate");
    group.throughput(Throughput::Elements(POSITIONS as u64));
    Simd::best().run(Variant::Othello, Evaluators(group));
}

struct Evaluators<'c>(BenchmarkGroup<'c, WallTime>);

impl KernelTask for Evaluators<'_> {
    type Output = ();

    fn run<K: Kernel>(mut self, kernel: K) {
        self.bench("greedy", Greedy, kernel);
        self.bench("mobility", Mobility, kernel);
        self.bench("positional", Positional::new(Variant::Othello), kernel);
        self.bench("stability", Stability, kernel);
        self.bench("pattern", Pattern::built_in(), kernel);
    }
}

impl Evaluators<'_> {
    fn bench<K: Kernel>(&mut self, name: &str, evaluator: impl Evaluator, kernel: K) {
        let games = crate::games(Variant::Othello, POSITIONS);
        let positions: Vec<_> = games.iter().map(|game| Position::new(kernel, game.board())).collect();
        self.0.bench_function(name, |bencher| {
            bencher.iter(|| {
                kernel.enter(
                    #[inline(always)]
                    || {
                        for position in &positions {
                            black_box(evaluator.evaluate(position));
                        }
                    },
                );
            });
        });
    }
}

pub fn search(criterion: &mut Criterion) {
    let (mut group, games) = (criterion.benchmark_group("search"), crate::games(Variant::Othello, 41));
    group.throughput(Throughput::Elements(games.len() as u64));
    for spec in [
        "positional:depth=6",
        "stability:depth=6",
        "pattern:depth=6",
        "mcts:playouts=1000,batch=1",
        "mcts:playouts=1000,batch=16",
        "random:exact=14",
    ] {
        let mut player =
            registry().prepare(&spec.parse().unwrap(), &Setup::default()).unwrap().start().unwrap();
        group.bench_function(spec, |bencher| {
            bencher.iter(|| {
                for game in &games {
                    player.new_game().unwrap();
                    black_box(player.choose(Request::new(game, &mut Luck::new(0, "search"))).unwrap());
                }
            });
        });
    }
}

pub fn matches(criterion: &mut Criterion) {
    let (mut group, registry, workers) = (criterion.benchmark_group("match"), registry(), Workers::default());
    for (players, pairs) in
        [(["greedy", "mobility"], 10_000), (["positional:depth=3", "mcts:playouts=100"], 50)]
    {
        let experiment = Experiment::new(players.map(|spec| spec.parse().unwrap()), pairs);
        group.sample_size(20).throughput(Throughput::Elements(2 * pairs)).bench_function(
            players.join(" "),
            |bencher| {
                let start = || Run::start(experiment.clone(), &registry, &workers, None).unwrap();
                bencher.iter_batched(
                    start,
                    |mut run| run.play_on(&Executor::new(&registry, &workers), &mut |_| {}).unwrap(),
                    criterion::BatchSize::PerIteration,
                );
            },
        );
    }
}
