//! PUCT against perfect play, and batched games against the same games played alone.
//! ONNX files are tested from `tests/python`, where onnxruntime is at hand.

mod batches;
mod faults;
mod search;

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::Arc,
};

use flankbench_board::{Game, Rules, Simd};
use flankbench_neural::{Answers, Leaves, Network};
use flankbench_players::{Choice, Entrant, Fault, Luck, Registry, Request, Setup};

type Evaluate = dyn Fn(&Leaves) -> Result<Answers, String> + Send + Sync;

/// A function that is given batches as they come.
#[derive(Clone)]
struct Function(Arc<Evaluate>);

impl Network for Function {
    fn evaluate(&self, leaves: &Leaves) -> Result<Answers, String> {
        self.0(leaves)
    }

    fn wants_full_batches(&self) -> bool {
        false
    }
}

fn prepare(spec: &str, rules: Rules, network: impl Network + Clone) -> Entrant {
    let registry =
        Registry::built_in().with(flankbench_neural::kind("net", "", move |_| Ok(network.clone())));
    registry.prepare(&spec.parse().unwrap(), &Setup::new(rules, Simd::best())).unwrap()
}

fn entrant(
    spec: &str,
    evaluate: impl Fn(&Leaves) -> Result<Answers, String> + Send + Sync + 'static,
) -> Entrant {
    prepare(spec, Rules::default(), Function(Arc::new(evaluate)))
}

/// The same logits and the same value for every leaf.
fn constant(leaves: &Leaves, logits: &[f32], value: f32) -> Result<Answers, String> {
    let count = leaves.boards().len();
    Ok(Answers::new((logits.repeat(count), vec![count, logits.len()]), (vec![value; count], vec![count])))
}

/// Nonsense that depends on the board alone.
fn hashed(leaves: &Leaves) -> Result<Answers, String> {
    let number = |board, at| {
        (BuildHasherDefault::<DefaultHasher>::new().hash_one((board, at)) % 200) as f32 / 100.0 - 1.0
    };
    let (boards, count) = (leaves.boards(), leaves.boards().len());
    let logits = boards.iter().flat_map(|board| (0..64).map(move |at| number(board, at))).collect();
    let values = boards.iter().map(|board| number(board, 64)).collect();
    Ok(Answers::new((logits, vec![count, 8, 8]), (values, vec![count, 1])))
}

fn choose(entrant: &Entrant, game: &Game, seed: u64) -> Result<Choice, Fault> {
    entrant.start()?.choose(Request::new(game, &mut Luck::new(seed, "test")))
}

/// Does the work for each of `count` seeds on a thread of its own.
fn together<T: Send>(count: u64, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let work = &work;
        let threads: Vec<_> = (0..count).map(|seed| scope.spawn(move || work(seed))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}
