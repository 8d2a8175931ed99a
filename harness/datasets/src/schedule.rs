use std::collections::BTreeMap;

use flankbench_arena::{Error, Openings, Result, Workers, hash, player_file_hashes};
use flankbench_board::{Board, Game, Simd};
use flankbench_players::{Choice, Entrant, Fault, Luck, PlayerSpec, Registry, Request};
use sha2::{Digest, Sha256};

use crate::{
    Plan, Seats,
    import::Import,
    layout::{Contents, Layout, Unit},
};

/// A plan that is ready to play: its games, numbered from 0.
///
/// With two players, games `2 × round` and `2 × round + 1` share an opening, and the first player is
/// Black in the first of them.
pub struct Schedule {
    pub(crate) layout: Layout,
    openings: Openings,
    /// The games of the files, which stand in for players.
    pub(crate) import: Option<Import>,
    pub(crate) players: Vec<Entrant>,
    pub(crate) teacher: Option<Entrant>,
    pub(crate) simd: Simd,
}

impl Schedule {
    /// Checks a plan, and loads its players and its openings or files. Each player is asked for one
    /// move, which shows that it works and which labels it gives.
    pub fn new(plan: Plan, registry: &Registry, workers: &Workers) -> Result<Self> {
        plan.check_settings()?;
        let openings = Openings::load(&plan.openings, plan.variant, &plan.folder)?.shuffled(plan.seed);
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
        let setup = plan.setup(workers.simd);
        let prepare = |spec| Ok(registry.prepare(spec, &setup)?);
        let players: Vec<_> = plan.players.iter().map(prepare).collect::<Result<_>>()?;
        let teacher = plan.teacher.as_ref().map(prepare).transpose()?;

        let mut import = (!plan.files.is_empty()).then(|| Import::read(&plan, workers)).transpose()?;
        plan.games = import.as_ref().map_or(plan.games, |import| import.entries.len() as u64);
        plan.check()?;
        import.iter_mut().for_each(|import| import.deal(&plan));

        let starts = openings.games().iter().any(|game| *game.start() != Board::start(plan.variant))
            || import.iter().flat_map(|import| &import.entries).any(|entry| entry.details().start.is_some());
        let first = openings.of_round(0);
        let mut contents = Contents { starts, ..Contents::default() };
        for player in &players {
            let choice = first_choice(player, first, workers)?;
            contents.visits |= !choice.visits.is_empty();
            // These may have a value later in the game.
            let later = (player.is_outside() || exact_from(player.spec()) > 0).then_some(Unit::Discs);
            contents.value =
                contents.value.max(choice.outlook.map(Unit::of).or(later)).filter(|_| plan.values);
        }
        if let Some(teacher) = &teacher {
            let outlook = first_choice(teacher, first, workers)?.outlook.ok_or_else(|| {
                Error::bad_input(format!(
                    "`{}` gives moves but no values, so it cannot be a teacher",
                    teacher.spec()
                ))
            })?;
            contents.teacher = Some(Unit::of(outlook));
        }
        Ok(Self {
            layout: Layout::new(plan, contents),
            openings,
            import,
            players,
            teacher,
            simd: workers.simd,
        })
    }

    /// The plan, with its number of games.
    pub fn plan(&self) -> &Plan {
        &self.layout.plan
    }

    /// The openings in the order of the rounds.
    pub fn openings(&self) -> &Openings {
        &self.openings
    }

    /// The workers with as many games under way as its players want; see [`Workers::seating`].
    pub fn seating(&self, workers: &Workers) -> Workers {
        workers.seating(&self.entrants().cloned().collect::<Vec<_>>(), false)
    }

    /// A set of players for one thread. Each is started when it is first needed.
    pub fn seats(&self) -> Seats<'_> {
        Seats::new(self)
    }

    #[inline]
    pub(crate) fn opening(&self, game: u64) -> &Game {
        self.openings.of_round(game / self.players.len() as u64)
    }

    pub(crate) fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        self.players.iter().chain(&self.teacher)
    }

    /// Whether the games and labels are sure to be the same every time.
    pub(crate) fn is_repeatable(&self) -> bool {
        !self.entrants().any(Entrant::is_outside)
    }

    /// The SHA-256 of the openings or of the games of the files, and that of each file on which a
    /// player depends, by its name in the spec.
    pub fn hashes(&self) -> Result<(String, BTreeMap<String, String>)> {
        Ok((self.source_hash(), player_file_hashes(self.entrants(), &self.plan().folder)?))
    }

    fn source_hash(&self) -> String {
        let Some(import) = &self.import else { return hash(self.openings.to_text()) };
        let mut hash = Sha256::new();
        for entry in &import.entries {
            hash.update(entry.number.to_le_bytes());
            hash.update([entry.opening, entry.moves.len() as u8]);
            hash.update(entry.moves.as_slice());
            hash.update(entry.details().start.as_deref().unwrap_or_default());
        }
        format!("{:x}", hash.finalize())
    }
}

/// The number of empty squares from which a player's values are exact.
pub(crate) fn exact_from(spec: &PlayerSpec) -> u32 {
    spec.get("exact").and_then(|empties| empties.parse().ok()).unwrap_or(0)
}

pub(crate) fn blame(player: &Entrant, fault: Fault) -> Error {
    match fault {
        Fault::Stopped => Error::interrupted(),
        _ => Error::from(fault).within(format!("player `{}`", player.spec().name())),
    }
}

fn first_choice(entrant: &Entrant, game: &Game, workers: &Workers) -> Result<Choice> {
    let choice = entrant.start().and_then(|mut player| {
        player.new_game()?;
        player.get_ready(game)?;
        player.choose(Request::new(game, &mut Luck::new(0, "first choice")).with_stop(&workers.stop))
    });
    choice.map_err(|fault| blame(entrant, fault))
}
