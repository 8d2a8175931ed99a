use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, atomic::AtomicBool},
};

use flankbench_board::{Board, Game};
use flankbench_games::{Conditioned, Lineup, Openings, PackedLineup};
use flankbench_job::{Error, Executor, Result, Work, Workers, hash};
use flankbench_players::{Choice, Luck, PlayerSpec, Registry, Request, Unit};
use sha2::{Digest, Sha256};

use crate::{
    Batch, Plan, Seats,
    entry::Entry,
    import::Import,
    layout::{Contents, Layout},
};

/// A plan that is ready to play: its games, numbered from 0.
///
/// With two players, games `2 × round` and `2 × round + 1` share an opening, and the first player is
/// Black in the first of them.
pub struct Schedule {
    pub(crate) layout: Layout,
    /// The players, and then the teacher.
    pub(crate) lineup: Arc<Lineup>,
    /// The games of the files, which stand in for players.
    pub(crate) import: Option<Import>,
}

impl Schedule {
    /// Checks a plan, and loads its players and its openings or files. Each player is asked for one
    /// move, which shows that it works and which labels it gives.
    pub fn new(plan: Plan, registry: &Registry, workers: &Workers) -> Result<Self> {
        plan.check_settings()?;
        let openings = plan.conditions().load_openings(None)?;
        Self::with_openings(plan, openings, registry, workers)
    }

    /// The same with `openings` in place of the plan's, in the order in which they stand.
    pub fn with_openings(
        mut plan: Plan,
        openings: Openings,
        registry: &Registry,
        workers: &Workers,
    ) -> Result<Self> {
        plan.check_settings()?;
        let mut lineup = Lineup::new(plan.conditions(), openings, workers.simd)?;
        plan.players.iter().try_for_each(|spec| lineup.enter(spec, registry))?;
        plan.teacher.iter().try_for_each(|spec| lineup.enter_unclocked(spec, registry))?;

        let mut import = (!plan.files.is_empty()).then(|| Import::read(&plan, workers)).transpose()?;
        plan.games = import.as_ref().map_or(plan.games, |import| import.entries.len() as u64);
        plan.positions |= import.as_ref().is_some_and(|import| import.is_bare);
        plan.check()?;
        import.iter_mut().for_each(|import| import.deal(&plan));

        let starts = lineup.openings.games().iter().any(|game| *game.start() != Board::start(plan.variant))
            || import.iter().flat_map(|import| &import.entries).any(|entry| entry.details().start.is_some());
        let mut contents =
            Contents { starts: starts || plan.positions, one_scale: true, ..Contents::default() };
        for (player, entrant) in lineup.entrants()[..plan.players.len()].iter().enumerate() {
            let choice = first_choice(&lineup, player, workers)?;
            contents.visits |= !choice.visits.is_empty();
            // These may have a value later in the game.
            let later = (entrant.is_outside() || exact_from(entrant.spec()) > 0).then_some(Unit::Discs);
            contents.value =
                contents.value.max(choice.outlook.map(Unit::of).or(later)).filter(|_| plan.values);
        }
        if let Some(teacher) = &plan.teacher {
            let outlook = first_choice(&lineup, plan.players.len(), workers)?.outlook.ok_or_else(|| {
                Error::bad_input(format!("`{teacher}` gives moves but no values, so it cannot be a teacher"))
            })?;
            contents.teacher = Some(Unit::of(outlook));
        }
        Ok(Self { layout: Layout::new(plan, contents), lineup: lineup.into(), import })
    }

    /// The plan, with its number of games.
    pub fn plan(&self) -> &Plan {
        &self.layout.plan
    }

    /// The openings in the order of the rounds.
    pub fn openings(&self) -> &Openings {
        &self.lineup.openings
    }

    /// The workers with as many games under way as its players want; see [`Workers::seating`].
    pub fn seating(&self, workers: &Workers) -> Workers {
        self.lineup.threads(workers)
    }

    /// A set of players for one thread. Each is started when it is first needed.
    pub fn seats(&self) -> Seats<'_> {
        Seats::new(self)
    }

    #[inline]
    pub(crate) fn opening(&self, game: u64) -> &Game {
        self.lineup.openings.of_round(game / self.plan().players.len() as u64)
    }

    /// The SHA-256 of the openings or of the games of the files, and that of each file on which a
    /// player depends, by its name in the spec.
    pub fn hashes(&self) -> Result<(String, BTreeMap<String, String>)> {
        Ok((self.source_hash(), self.lineup.file_hashes()?))
    }

    fn source_hash(&self) -> String {
        let Some(import) = &self.import else { return hash(self.openings().to_text()) };
        let mut hash = Sha256::new();
        for entry in &import.entries {
            hash.update(entry.number.to_le_bytes());
            hash.update([entry.opening, entry.moves.len() as u8]);
            hash.update(entry.moves.as_slice());
            if let Some(start) = entry.details().start {
                hash.update(start.board(self.plan().variant).to_string());
            }
        }
        format!("{:x}", hash.finalize())
    }
}

/// A [`Schedule`] on its way to another machine. The games of files travel with it.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct PackedSchedule {
    plan: Plan,
    contents: Contents,
    lineup: PackedLineup,
    imported: Option<Vec<Entry>>,
}

#[doc(hidden)]
impl Work for Schedule {
    const NAME: &'static str = "games";
    const AHEAD: u64 = 2048;

    type Parcel = PackedSchedule;
    type Decision = ();
    type Worker<'a> = Seats<'a>;
    type Batch = Batch;

    fn pack(&self) -> Result<PackedSchedule> {
        Ok(PackedSchedule {
            plan: self.plan().clone(),
            contents: self.layout.contents,
            lineup: self.lineup.pack()?,
            imported: self.import.as_ref().map(|import| import.entries.clone()),
        })
    }

    fn unpack(
        PackedSchedule { plan, contents, lineup, imported }: PackedSchedule,
        executor: &Executor,
    ) -> Result<Self> {
        let import = imported.map(|entries| Import::of(entries, &plan));
        Ok(Self { layout: Layout::new(plan, contents), lineup: lineup.unpack(executor)?.into(), import })
    }

    fn threads(&self, workers: &Workers) -> Workers {
        self.seating(workers)
    }

    fn worker(&self) -> Seats<'_> {
        self.seats()
    }

    fn play(seats: &mut Seats, (): &(), games: Range<u64>, stop: &AtomicBool) -> Result<Batch> {
        seats.play_games(games, stop)
    }
}

/// The number of empty squares from which a player's values are exact.
pub(crate) fn exact_from(spec: &PlayerSpec) -> u32 {
    spec.get("exact").and_then(|empties| empties.parse().ok()).unwrap_or(0)
}

fn first_choice(lineup: &Lineup, player: usize, workers: &Workers) -> Result<Choice> {
    let game = lineup.openings.of_round(0);
    let entrant = &lineup.entrants()[player];
    let choice = entrant.start().and_then(|mut player| {
        player.new_game()?;
        player.get_ready(game)?;
        let mut luck = Luck::new(0, "first choice");
        player.choose(Request::new(game, &mut luck).with_time(entrant.time()).with_stop(&workers.stop))
    });
    choice.map_err(|fault| lineup.blame(player, fault))
}
