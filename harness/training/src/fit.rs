//! Stochastic gradient descent on the squared error.
//!
//! Each stage is a regression of its own, and one thread makes its steps in a seeded order. So threads
//! never share a sum, and their number changes nothing.

use flankbench_board::Simd;
use flankbench_datasets::Split;
use flankbench_job::{Error, Event, Listener, Result, Stage, Workers};
use flankbench_pattern::{
    Pattern,
    model::{DISC, FEATURES, Features, STAGES, Weights, stage},
};
use flankbench_players::{Luck, LuckKey};
use rayon::prelude::*;

use crate::{
    Errors,
    examples::{Example, Examples, Lot},
};

/// A weight's step is this times the error, over the root of the times that it has been seen. Rare
/// patterns thus learn quickly, and common ones settle.
const RATE: f32 = 0.1;
/// Added to those times, so that a first sight does not take the whole blame.
const PRIOR_SIGHTS: f32 = 30.0;
/// A stage also learns from positions this many moves outside it.
const OVERLAP: u32 = 3;
/// Errors are measured on about this many positions of each split.
const MEASURED: usize = 200_000;

pub(crate) struct Fitted {
    pub weights: Weights,
    pub games: u64,
    pub positions: u64,
    pub training_errors: Vec<Errors>,
    pub validation_errors: Vec<Errors>,
    /// The last of the training examples.
    pub newest: Vec<Example>,
}

/// Moves the weights from `start` toward the targets of the training games, and measures the result.
pub(crate) fn fit(
    start: &Weights,
    examples: &Examples,
    epochs: u32,
    seed: u64,
    workers: &Workers,
    listen: Listener,
) -> Result<Fitted> {
    let pool = workers.lend_pool()?;
    let simd = workers.simd;
    let lots = examples.lots(Split::Train);
    let games = lots.iter().map(|lot| lot.games()).sum::<u64>();
    let total = games * u64::from(epochs);
    listen(Event::Began(Stage::new("games", 0, Some(total))));
    let training = newest(&lots, simd)?;
    let validation = newest(&examples.lots(Split::Validation), simd)?;
    if training.is_empty() {
        return Err(Error::bad_input("the data has no positions to learn from"));
    }
    let mut learners: Vec<_> = (0..STAGES).map(|stage| Learner::new(stage, start, seed)).collect();
    let mut weights = start.clone();
    let mut training_errors = Vec::new();
    let mut validation_errors = Vec::new();
    let mut positions = 0;
    let mut done = 0;
    for _ in 0..epochs {
        let mut next = lots.first().map(|lot| lot.read(simd));
        for (at, lot) in lots.iter().enumerate() {
            workers.check()?;
            let examples = next.expect("it was read in the round before")?;
            // Steps shrink evenly to nothing over the whole fit, which averages out their noise.
            let pace = [done, done + lot.games()].map(|done| 1.0 - done as f32 / total as f32);
            ((), next) = pool.join(
                || learners.par_iter_mut().with_max_len(1).for_each(|one| one.learn(&examples, pace, simd)),
                || lots.get(at + 1).map(|lot| lot.read(simd)),
            );
            done += lot.games();
            positions += examples.len() as u64;
            listen(Event::Done(done));
        }
        weights.values = learners.iter().flat_map(Learner::rounded).collect();
        let pattern = Pattern::new(&weights, simd);
        let (seen, unseen) = pool.join(|| errors(&pattern, &training), || errors(&pattern, &validation));
        training_errors.extend(seen);
        validation_errors.extend(unseen);
    }
    Ok(Fitted {
        weights,
        games,
        positions: positions / u64::from(epochs),
        training_errors,
        validation_errors,
        newest: training,
    })
}

/// Up to [`MEASURED`] examples from the last shards.
fn newest(lots: &[Lot], simd: Simd) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    let mut lots = lots.iter().rev();
    while examples.len() < MEASURED
        && let Some(lot) = lots.next()
    {
        examples.extend(lot.read(simd)?.into_iter().take(MEASURED - examples.len()));
    }
    Ok(examples)
}

fn errors(pattern: &Pattern, examples: &[Example]) -> Option<Errors> {
    let mut sums = [[0.0; 3]; STAGES];
    for example in examples {
        let miss = f64::from(pattern.discs(example.mover, example.opponent) - f32::from(example.margin));
        let [count, empties, squares] = &mut sums[stage(example.empties())];
        *count += 1.0;
        *empties += f64::from(example.empties());
        *squares += miss * miss;
    }
    let stages = sums.iter().filter(|[count, ..]| *count > 0.0);
    (!examples.is_empty()).then(|| Errors {
        overall: (sums.iter().map(|[.., squares]| squares).sum::<f64>() / examples.len() as f64).sqrt(),
        by_empties: stages
            .map(|[count, empties, squares]| (empties / count, (squares / count).sqrt()))
            .collect(),
    })
}

/// The weights of one stage while they are fitted.
struct Learner {
    stage: usize,
    /// Each weight in discs, beside the times that it has been seen.
    weights: Vec<[f32; 2]>,
    luck: Luck,
}

impl Learner {
    fn new(stage: usize, start: &Weights, seed: u64) -> Self {
        let count = Features::get().weights();
        let values = start.values[stage * count..][..count].iter();
        Self {
            stage,
            weights: values.map(|&value| [f32::from(value) / DISC as f32, PRIOR_SIGHTS]).collect(),
            luck: LuckKey::new(seed, "order of positions", &[]).stream(stage as u64),
        }
    }

    fn rounded(&self) -> impl Iterator<Item = i16> {
        self.weights.iter().map(|[weight, _]| (weight * DISC as f32).round() as i16)
    }

    /// Takes a step for each example in or near the stage, at a pace that goes from the first to the last.
    fn learn(&mut self, examples: &[Example], [first, last]: [f32; 2], simd: Simd) {
        let is_near = |empties: u32| {
            (stage(empties.saturating_sub(OVERLAP))..=stage(empties + OVERLAP)).contains(&self.stage)
        };
        let mut near: Vec<_> =
            examples.iter().filter(|example| is_near(example.empties())).copied().collect();
        self.luck.shuffle(&mut near);
        let features = Features::get();
        let route = simd.into();
        for (at, example) in near.iter().enumerate() {
            let pace = first + (last - first) * (at as f32 / near.len() as f32);
            self.step(&features.weights_of(route, example.mover, example.opponent), example.target, pace);
        }
    }

    /// The loops are apart so that each can use vectors. Every operation is exactly rounded, so the
    /// result is the same with them or without.
    fn step(&mut self, active: &[u32; FEATURES], target: f32, pace: f32) {
        let (mut weights, mut sights) = ([0.0; FEATURES], [0.0_f32; FEATURES]);
        for (at, &weight) in active.iter().enumerate() {
            [weights[at], sights[at]] = self.weights[weight as usize];
        }
        let mut sums = [0.0; 8];
        for weights in weights.chunks(sums.len()) {
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
        }
        let push = RATE * pace * (target - sums.iter().sum::<f32>());
        for (weight, sights) in weights.iter_mut().zip(&sights) {
            *weight += push / sights.sqrt();
        }
        for (at, &weight) in active.iter().enumerate() {
            self.weights[weight as usize] = [weights[at], sights[at] + 1.0];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::tests::self_play;

    #[test]
    fn a_fit_predicts_unseen_endgames_better_than_no_knowledge_and_alike_on_any_threads() {
        let folder = tempfile::tempdir().unwrap();
        let examples = self_play("random", 3000, folder.path());
        let [one, three] = [1, 3].map(|threads| {
            fit(&Weights::default(), &examples, 1, 1, &Workers::new(threads, Simd::best()), &mut |_| {})
                .unwrap()
        });
        assert_eq!(one.weights.to_bytes(), three.weights.to_bytes());

        let unseen = newest(&examples.lots(Split::Validation), Simd::best()).unwrap();
        let last_stage = |errors: &Errors| errors.by_empties[0].1;
        let ignorant = errors(&Pattern::new(&Weights::default(), Simd::best()), &unseen).unwrap();
        assert!(last_stage(&one.validation_errors[0]) < 0.8 * last_stage(&ignorant));
    }
}
