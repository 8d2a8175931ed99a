//! Playing and labelling a range of games: the pure function behind threads, resuming and clusters.

mod labels;
mod lanes;

use std::{
    borrow::Cow,
    ops::Range,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use flankbench_board::{Game, Playouts, Simd};
use flankbench_games::{Account, Driver, Seating};
use flankbench_job::{Error, Result};
use flankbench_players::{Choice, LuckKey, Outlook};
use labels::Labeller;
use serde::{Deserialize, Serialize};

use crate::{
    Format, Schedule,
    entry::{Details, Entry, UNSOLVED, Value},
    schedule::exact_from,
};

/// The players of one thread.
pub struct Seats<'a> {
    schedule: &'a Schedule,
    driver: Driver,
    playouts: Box<Playouts>,
    labeller: Labeller<'a>,
    /// Both sides of a game draw from one stream, as the lanes do.
    play_luck: LuckKey,
    early_luck: LuckKey,
}

/// Games that have been played and labelled, ready for [`Run::commit`](crate::Run::commit).
///
/// It serializes, so that it can travel between processes of the same build. That is no stored format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Batch {
    pub(crate) games: Range<u64>,
    pub(crate) entries: Vec<Entry>,
    /// The games that have no entry, and what happened in them.
    pub(crate) forfeits: Vec<(u64, String)>,
    /// The time and the logs of the games, until they are committed.
    #[serde(default)]
    pub(crate) account: Account,
}

impl Batch {
    /// The games that it covers.
    pub fn games(&self) -> Range<u64> {
        self.games.clone()
    }

    /// Adds the games that come next.
    pub(crate) fn append(&mut self, next: Self) {
        self.games.end = next.games.end;
        self.entries.extend(next.entries);
        self.forfeits.extend(next.forfeits);
    }
}

impl<'a> Seats<'a> {
    pub(crate) fn new(schedule: &'a Schedule) -> Self {
        let key = |purpose| LuckKey::new(schedule.plan().seed, purpose, &[]);
        Self {
            schedule,
            driver: Driver::new(schedule.lineup.clone()),
            playouts: Box::new(Playouts::new(schedule.lineup.simd)),
            labeller: Labeller::new(schedule),
            play_luck: key("self-play"),
            early_luck: key("random moves"),
        }
    }

    pub(crate) fn simd(&self) -> Simd {
        self.schedule.lineup.simd
    }

    /// Plays and labels these games. They depend on nothing that was played before.
    pub fn play_games(&mut self, games: Range<u64>, stop: &AtomicBool) -> Result<Batch> {
        let mut batch = Batch::default();
        self.fill(&mut batch, games, stop)?;
        Ok(batch)
    }

    /// The same in the memory of an earlier batch.
    pub(crate) fn fill(&mut self, batch: &mut Batch, games: Range<u64>, stop: &AtomicBool) -> Result<()> {
        let schedule = self.schedule;
        let total = schedule.plan().games;
        if games.start > games.end || games.end > total {
            return Err(Error::bad_input(format!("games {games:?} are not among the plan's {total}")));
        }
        batch.games = games.clone();
        batch.entries.clear();
        batch.forfeits.clear();
        match &schedule.import {
            Some(import) if import.is_bare => {
                batch.entries.extend_from_slice(&import.entries[games.start as usize..games.end as usize]);
            }
            Some(import) => {
                for entry in &import.entries[games.start as usize..games.end as usize] {
                    check(stop)?;
                    batch.entries.push(self.labeller.played_out(entry.clone(), stop)?);
                }
            }
            None if schedule.plan().is_random() => {
                for number in games.clone().step_by(Playouts::GAMES) {
                    check(stop)?;
                    self.play_in_lanes(
                        number..games.end.min(number + Playouts::GAMES as u64),
                        &mut batch.entries,
                    );
                }
            }
            None => self.play(games, batch, stop)?,
        }
        self.labeller.label(&mut batch.entries, &mut self.driver, stop)?;
        batch.account = self.driver.take_account();
        Ok(())
    }

    fn play(&mut self, games: Range<u64>, batch: &mut Batch, stop: &AtomicBool) -> Result<()> {
        let Self { schedule, driver, labeller, play_luck, early_luck, .. } = self;
        let players = &schedule.plan().players;
        let sides = |number: u64| [0, 1].map(|color| (number as usize + color) % players.len());
        let seated = |number| {
            let opening = opening(schedule, number, early_luck);
            let notes = Notes { number, opening: opening.moves().len(), details: Details::default() };
            let luck = [play_luck.stream(number)];
            (
                notes,
                [Seating {
                    number,
                    sides: sides(number),
                    opening: Cow::Owned(opening),
                    luck,
                    is_timed: false,
                }],
            )
        };
        let watch = |notes: &mut Notes, game: &Game, choice: &Choice| {
            let exact_from = exact_from(&players[sides(notes.number)[game.board().to_move() as usize]]);
            note(schedule, game, choice, exact_from, &mut notes.details);
        };
        driver.play_all(
            games.map(seated),
            stop,
            watch,
            |_, Notes { number, opening, mut details }, [played]| {
                if let Some(log) = &played.log {
                    batch.forfeits.push((number, log.lines().next().unwrap_or_default().to_owned()));
                    return Ok(());
                }
                let mut entry =
                    Entry::new(number as u32, &played.game, opening, played.score, &schedule.layout.actions);
                if details != Details::default() {
                    details.visits.shrink_to_fit();
                    *entry.details_mut() = Details { start: entry.details_mut().start.take(), ..details };
                }
                batch.entries.push(if played.game.is_over() {
                    entry
                } else {
                    labeller.played_out(entry, stop)?
                });
                Ok(())
            },
        )
    }
}

/// What is known of a game while it is played.
struct Notes {
    number: u64,
    /// How many of its moves no player chose.
    opening: usize,
    details: Details,
}

fn check(stop: &AtomicBool) -> Result<()> {
    if stop.load(Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
}

/// The opening of a game, and its random moves.
fn opening(schedule: &Schedule, number: u64, luck: &LuckKey) -> Game {
    let plan = schedule.plan();
    let mut game = schedule.opening(number).clone();
    let mut luck = luck.stream(number);
    let fewest = plan.fewest_random_moves.unwrap_or(plan.random_moves);
    for _ in 0..fewest + luck.below(plan.random_moves - fewest + 1) {
        let Some(square) = luck.legal_move(&game) else { break };
        game.play(square).expect("it is one of the legal moves");
    }
    game
}

/// Keeps what the set needs of a player's choice.
fn note(schedule: &Schedule, game: &Game, choice: &Choice, exact_from: u32, notes: &mut Details) {
    let layout = &schedule.layout;
    let ply = game.moves().len();
    if layout.contents.value.is_some() {
        notes.values.resize(ply, Value::NONE);
        notes.values.push(layout.value(layout.contents.value, choice, game.board().to_move()));
    }
    // The fast searches of a randomised playout cap are not to be learned from, so they count no visits.
    if layout.plan.format != Format::Games && !choice.root.as_ref().is_some_and(|root| root.is_fast) {
        notes.improved_policy.push(
            game,
            choice.root.iter().flat_map(|root| root.improved_policy()),
            &layout.actions,
        );
        let legal = choice.visits.iter().filter(|(square, _)| game.legal_moves().contains(*square));
        notes.visits.extend(legal.map(|&(square, count)| (ply as u8, layout.actions.of(square), count)));
    }
    // What the player has solved need not be solved again.
    if let Some(Outlook::Discs(score)) = choice.outlook
        && game.board().empties().len() <= exact_from.min(layout.plan.exact)
    {
        notes.exact.resize(ply, UNSOLVED);
        notes.exact.push(score as i8);
    }
}
