//! The parameters of Multi-ProbCut: how far a shallow search misses a deep one, by stage and depth.

use std::ops::ControlFlow;

use flankbench_board::{Board, Color, Game, Variant};
use flankbench_job::{Error, Event, Listener, Result, Stage, Workers};
use flankbench_pattern::{
    Pattern,
    model::{DISC, PROBED_DEPTHS, STAGES, Weights, probe_depth, stage},
};
use flankbench_players::{Kind, Luck, Player, Registry, Request, Setup};

use crate::examples::Example;

/// Measures the spreads of `weights` on some of `examples`. The effort follows the number of `games`
/// that they were fitted to.
pub(crate) fn measure(
    weights: &mut Weights,
    examples: &[Example],
    games: u64,
    workers: &Workers,
    listen: Listener,
) -> Result<()> {
    let deepest = (games.max(1).ilog2() / 2).clamp(3, *PROBED_DEPTHS.end()) as usize;
    let sample = sample(examples, (8 + games as usize / 8000).min(1000));
    let pattern = Pattern::new(weights, workers.simd);
    let searched = pattern.clone();
    let registry = Registry::built_in().with(Kind::evaluator("fitted", "", move |_| Ok(searched.clone())));
    let mut setup = Setup::default();
    setup.simd = workers.simd;
    let searches =
        (1..=deepest).map(|depth| registry.prepare(&format!("fitted:depth={depth}").parse()?, &setup));
    let searches = searches.collect::<std::result::Result<Vec<_>, _>>()?;

    let mut squares = vec![vec![0.0; deepest + 1]; STAGES];
    let mut counts = [0_u64; STAGES];
    listen(Event::Began(Stage::new("positions", 0, Some(sample.len() as u64))));
    workers.in_order(
        0..sample.len() as u64,
        64,
        || searches.iter().map(|search| search.start()).collect::<std::result::Result<Vec<_>, _>>(),
        |players, range, _| {
            let players = players.as_mut().map_err(|fault| fault.clone())?;
            let examples = sample[range.start as usize..range.end as usize].iter();
            examples
                .map(|example| Ok((stage(example.empties()), values(example, &pattern, players)?)))
                .collect()
        },
        |found: Vec<(usize, Vec<f32>)>| {
            for (stage, values) in found {
                counts[stage] += 1;
                for depth in *PROBED_DEPTHS.start()..=deepest as u32 {
                    let miss = f64::from(values[depth as usize] - values[probe_depth(depth) as usize]);
                    squares[stage][depth as usize] += miss * miss;
                }
            }
            listen(Event::Done(counts.iter().sum()));
            Ok(ControlFlow::Continue(()))
        },
    )?;

    weights.spreads = Default::default();
    for ((spreads, squares), count) in weights.spreads.iter_mut().zip(squares).zip(counts) {
        for (spread, squares) in spreads.iter_mut().zip(squares) {
            *spread = ((squares / count.max(1) as f64).sqrt() * f64::from(DISC)).round() as i16;
        }
    }
    Ok(())
}

/// Up to `count` examples of each stage, far enough apart to come from different games.
fn sample(examples: &[Example], count: usize) -> Vec<Example> {
    let of_stage = |wanted| examples.iter().filter(move |example| stage(example.empties()) == wanted);
    (0..STAGES).flat_map(|stage| of_stage(stage).step_by(13).take(count)).copied().collect()
}

/// The value of a position in discs, at each depth from 0.
fn values(example: &Example, pattern: &Pattern, players: &mut [Box<dyn Player>]) -> Result<Vec<f32>> {
    let board =
        Board::from_bits(Variant::Reversi, example.mover.into(), example.opponent.into(), Color::Black);
    let game = Game::from_board(board.ok_or_else(|| Error::failed("a stored position is no board"))?);
    let mut values = vec![pattern.discs(example.mover, example.opponent)];
    for player in players {
        player.new_game()?;
        let outlook = player.choose(Request::new(&game, &mut Luck::new(0, "probes")))?.outlook;
        values.extend(outlook.map(|outlook| outlook.discs()));
    }
    Ok(values)
}
