//! Searches against perfect play, and batched searches against the same searches made alone.
//! ONNX files and the comparison with mctx are in `tests/python`.

mod batches;
mod faults;
mod options;
mod search;

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::{Arc, atomic::AtomicBool},
    task::Poll,
};

use flankbench_board::{Game, Rules, Simd, Variant};
use flankbench_neural::{Answers, Leaves, Network};
use flankbench_players::{Choice, Entrant, Fault, Luck, LuckKey, Registry, Request, Setup};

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

/// The luck of the game with this number.
fn luck(number: usize) -> Luck {
    LuckKey::new(1, "test", &[]).stream(number as u64)
}

/// One move in each game, all on this thread and at once.
fn together(
    entrant: &Entrant,
    games: &[Game],
    stop: &AtomicBool,
) -> Result<Vec<Result<Choice, Fault>>, Fault> {
    let mut player = entrant.start_batch()?;
    let mut choices = vec![None; games.len()];
    let mut ready: Vec<_> = (0..games.len()).collect();
    while !ready.is_empty() {
        for slot in ready {
            if let Poll::Ready(choice) = player.choose(slot, Request::new(&games[slot], &mut luck(slot))) {
                choices[slot] = Some(choice);
            }
        }
        ready = player.think(stop)?;
    }
    Ok(choices.into_iter().map(Option::unwrap).collect())
}

/// A random game, less its last `left` moves.
fn random_game(variant: Variant, seed: u64, left: usize) -> Game {
    let (mut game, mut luck) = (Game::new(variant), Luck::new(seed, "game"));
    while let Some(square) = luck.legal_move(&game) {
        game.play(square).unwrap();
    }
    game.first_moves(game.moves().len().saturating_sub(left))
}
