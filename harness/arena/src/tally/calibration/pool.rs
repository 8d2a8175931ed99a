//! A long run of real games, from which short runs are drawn.

use std::{path::Path, sync::atomic::AtomicBool};

use flankbench_board::{Game, Simd};
use flankbench_formats::End;
use flankbench_games::recorded_pairs;
use flankbench_players::{Luck, Registry};
use rayon::prelude::*;

use crate::{
    Experiment, Openings, Played, Schedule, StoredRun, Summary,
    league::League,
    plan::{Meeting, Plan},
    run::result_of,
    steering::Steering,
    tally::{Fold, PairResult, Tally},
};

/// A game as it counts: its moves, Black's margin and its end.
pub type Ended = (Game, i32, End);

/// Every pairing's pairs from some openings of the built-in list, each played for some laps.
pub struct Pool {
    pub experiment: Experiment,
    /// By opening, lap and pairing.
    pairs: Vec<Vec<Vec<PairResult>>>,
}

impl Pool {
    pub fn play(players: &str, openings: usize, laps: usize) -> Self {
        let schedule = schedule(players, openings, laps);
        let experiment = schedule.experiment().clone();
        let pairings = experiment.pairings().len();
        let pairs = (0..openings).into_par_iter().map_init(
            || schedule.seats(),
            |seats, opening| {
                let mut play = |pair: usize| {
                    let games = [0, 1].map(|game| {
                        ended(seats.play_game((2 * pair + game) as u64, &AtomicBool::new(false)).unwrap())
                    });
                    result(&games, &experiment)
                };
                let firsts = (0..laps).map(|lap| (lap * openings + opening) * pairings);
                firsts.map(|first| (first..first + pairings).map(&mut play).collect()).collect()
            },
        );
        Self { pairs: pairs.collect(), experiment }
    }

    /// The match of these pairs, each from an opening of its own.
    pub fn of_pairs(pairs: &[[Ended; 2]], experiment: Experiment) -> Self {
        Self {
            pairs: pairs.par_iter().map(|games| vec![vec![result(games, &experiment)]]).collect(),
            experiment,
        }
    }

    /// The games among the chosen players of a round robin in a folder, which used no opening twice.
    pub fn read(folder: &Path, is_chosen: impl Fn(&str) -> bool) -> Self {
        let mut experiment = StoredRun::open(folder).unwrap().experiment().clone();
        experiment.players.retain(|spec| is_chosen(&spec.name()));
        let pairs = recorded_pairs(folder, experiment.rules()).unwrap().map(Result::unwrap);
        let pairs =
            pairs.filter(|pair| is_chosen(&pair.records[0].black) && is_chosen(&pair.records[0].white));
        let pairs: Vec<_> = pairs.map(|pair| result_of(&pair, &experiment)).collect();
        let rounds = pairs.chunks_exact(experiment.pairings().len());
        Self { pairs: rounds.map(|round| vec![round.to_vec()]).collect(), experiment }
    }

    /// A run that decides as it goes, on openings drawn from the pool with replacement.
    pub fn steer(&self, experiment: &Experiment, luck: &mut Luck) -> Summary {
        let mut plan = Plan::new(experiment, League::default(), usize::MAX);
        let mut tally = Tally::new(experiment);
        let mut drawn = Vec::new();
        while let Some(leg) = Steering::of(experiment, &plan, &tally).unwrap().next_leg() {
            plan.push(&leg);
            for Meeting { pairing, round } in (tally.pairs..plan.end()).map(|pair| plan.meeting(pair)) {
                let slot = round as usize;
                if slot == drawn.len() {
                    drawn.push(luck.below(self.pairs.len() as u32) as usize);
                }
                tally.push(pairing, &in_slot(self.pairs[drawn[slot]][0][pairing], slot));
            }
        }
        Summary::new(&tally, experiment, &plan).unwrap()
    }

    /// The figures of the whole pool. They are the truth for any run that is drawn from it.
    pub fn truth(&self, experiment: &Experiment) -> Summary {
        let mut tally = Tally::new(experiment);
        self.pairs
            .iter()
            .flatten()
            .flat_map(|round| round.iter().enumerate())
            .for_each(|(at, pair)| tally.push(at, pair));
        Summary::new(&tally, experiment, &Plan::new(experiment, League::default(), usize::MAX)).unwrap()
    }

    /// A run of the experiment on a list of `list` openings drawn from the pool, with replacement.
    /// It ends early if the pool has no more laps.
    pub fn draw(&self, experiment: &Experiment, list: usize, luck: &mut Luck) -> Summary {
        let laps = self.pairs[0].len();
        let mut tally = Tally::new(experiment);
        let mut drawn = Vec::new();
        for round in 0..(experiment.pairs as usize).min(list * laps) {
            if round < list {
                drawn.push([self.pairs.len(), laps].map(|count| luck.below(count as u32) as usize));
            }
            let slot = round % list;
            let [opening, first_lap] = drawn[slot];
            for (at, &pair) in self.pairs[opening][(first_lap + round / list) % laps].iter().enumerate() {
                tally.push(at, &in_slot(pair, slot));
            }
            if tally.is_closed() {
                break;
            }
        }
        Summary::new(&tally, experiment, &Plan::new(experiment, League::default(), usize::MAX)).unwrap()
    }
}

/// An opening that is drawn twice stands for two.
fn in_slot(mut pair: PairResult, slot: usize) -> PairResult {
    pair.opening = slot as u64;
    pair.moves = pair.moves.map(|moves| Fold::of((moves, slot)));
    pair
}

/// The games of a match, by opening and lap.
pub fn games(players: &str, openings: usize, laps: usize) -> Vec<Vec<[Ended; 2]>> {
    let schedule = schedule(players, openings, laps);
    let of_opening = (0..openings).into_par_iter().map_init(
        || schedule.seats(),
        |seats, opening| {
            let mut play =
                |game: usize| ended(seats.play_game(game as u64, &AtomicBool::new(false)).unwrap());
            (0..laps).map(|lap| [0, 1].map(|game| play(2 * (lap * openings + opening) + game))).collect()
        },
    );
    of_opening.collect()
}

fn schedule(players: &str, openings: usize, laps: usize) -> Schedule {
    let experiment =
        Experiment::new(players.split(' ').map(|spec| spec.parse().unwrap()), (openings * laps) as u64);
    let all =
        Openings::load("xot", experiment.variant, &experiment.folder).unwrap().shuffled(experiment.seed);
    let list: String = all.games()[..openings].iter().map(|game| format!("{game}\n")).collect();
    let list =
        Openings::read(flankbench_formats::Input::from_bytes("list", list), experiment.variant).unwrap();
    let registry = Registry::built_in().with(flankbench_pattern::kind());
    Schedule::with_openings(experiment, list, &registry, Simd::best()).unwrap()
}

fn ended(played: Played) -> Ended {
    (played.game, played.score, played.end)
}

fn result(games: &[Ended; 2], experiment: &Experiment) -> PairResult {
    let ends = games.each_ref().map(|(game, score, end)| (game, *score, *end));
    PairResult::new(&games[0].0.first_moves(8), ends, experiment)
}
