//! Players that are ready to play under some conditions, here or on another machine.

use std::{collections::HashMap, env, path::PathBuf, sync::Arc};

use flankbench_board::Simd;
use flankbench_formats::{CsvName, Input};
use flankbench_job::{Error, Executor, Hashes, Result, Workers, absolute, hash, player_file_hashes};
use flankbench_players::{Entrant, Fault, PlayerSpec, Registry};
use serde::{Deserialize, Serialize};

use crate::{Conditions, Openings};

/// The conditions of a job, with its openings loaded and its players prepared. Players go by their index.
#[derive(Clone)]
pub struct Lineup {
    /// How the games are played.
    pub conditions: Conditions,
    /// The openings, in the order of the rounds.
    pub openings: Arc<Openings>,
    /// The instruction set.
    pub simd: Simd,
    entrants: Vec<Entrant>,
    names: Vec<String>,
    copies: Copies,
    pub(crate) cells: Vec<CsvName>,
}

/// A [`Lineup`] on its way to another machine, which must have its players' files.
#[derive(Serialize, Deserialize)]
pub struct PackedLineup {
    /// Their folder is a whole path.
    conditions: Conditions,
    /// The same folder as seen from the driver's working folder.
    relative_folder: PathBuf,
    openings: String,
    /// Each with whether it has a clock, unless it is absent.
    players: Vec<(PlayerSpec, Option<bool>)>,
    file_hashes: Hashes,
}

/// The names of these players. Copies of a spec are told apart by a number.
pub fn names(players: &[PlayerSpec]) -> Vec<String> {
    let mut copies = Copies::default();
    players.iter().map(|spec| copies.name(spec)).collect()
}

/// How often each spec has been named.
#[derive(Clone, Default)]
struct Copies(HashMap<PlayerSpec, usize>);

impl Copies {
    fn name(&mut self, spec: &PlayerSpec) -> String {
        match *self.0.entry(spec.clone()).and_modify(|copies| *copies += 1).or_insert(1) {
            1 => spec.name(),
            copy => format!("{} ({copy})", spec.name()),
        }
    }
}

impl Lineup {
    /// A lineup that has no players yet.
    pub fn new(conditions: Conditions, openings: impl Into<Arc<Openings>>, simd: Simd) -> Result<Self> {
        conditions.check()?;
        let openings = openings.into();
        Ok(Self {
            conditions,
            openings,
            simd,
            entrants: Vec::new(),
            names: Vec::new(),
            copies: Copies::default(),
            cells: Vec::new(),
        })
    }

    /// Checks a player and loads its files. It plays on its own clock, or else on that of the conditions.
    pub fn enter(&mut self, spec: &PlayerSpec, registry: &Registry) -> Result<()> {
        self.enter_with(spec, true, registry)
    }

    /// The same for a player whose strength must not depend on the job's clock, such as a rung of a ladder.
    pub fn enter_unclocked(&mut self, spec: &PlayerSpec, registry: &Registry) -> Result<()> {
        self.enter_with(spec, false, registry)
    }

    fn enter_with(&mut self, spec: &PlayerSpec, is_clocked: bool, registry: &Registry) -> Result<()> {
        let mut setup = self.conditions.setup(self.simd)?;
        setup.time = setup.time.filter(|_| is_clocked);
        self.admit(registry.prepare(spec, &setup)?);
        Ok(())
    }

    /// Adds a player that has been prepared.
    pub fn admit(&mut self, entrant: Entrant) {
        let name = self.copies.name(entrant.spec());
        self.cells.push(CsvName::new(&name));
        self.names.push(name);
        self.entrants.push(entrant);
    }

    /// The same conditions and openings with other players.
    pub fn with_players(&self, players: &[PlayerSpec], registry: &Registry) -> Result<Self> {
        let mut lineup = Self::new(self.conditions.clone(), self.openings.clone(), self.simd)?;
        players.iter().try_for_each(|spec| lineup.enter(spec, registry))?;
        Ok(lineup)
    }

    /// The players, in the order in which they entered.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// Their specs.
    pub fn specs(&self) -> impl Iterator<Item = &PlayerSpec> {
        self.entrants.iter().map(Entrant::spec)
    }

    /// Their names.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether any player has a clock.
    pub fn is_clocked(&self) -> bool {
        self.entrants.iter().any(|entrant| entrant.time().is_some())
    }

    /// Whether the games are sure to be the same every time: no clock, and no outside engine.
    pub fn is_repeatable(&self) -> bool {
        !self.is_clocked() && !self.entrants.iter().any(Entrant::is_outside)
    }

    /// The workers with as many games under way as the players want; see [`Workers::seating`].
    pub fn threads(&self, workers: &Workers) -> Workers {
        workers.seating(&self.entrants, self.is_clocked())
    }

    /// How many games one thread keeps under way, if a network takes part and nobody's time is at stake.
    pub fn batch(&self) -> Option<usize> {
        self.entrants.iter().filter_map(Entrant::batch).max().filter(|_| self.is_repeatable())
    }

    /// Starts every outside engine once, so that one that cannot is an error and not a score of 0%.
    /// Gives what the user should know before the first game.
    pub fn try_out(&self, workers: &Workers) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for (player, entrant) in self.entrants.iter().enumerate().filter(|(_, entrant)| entrant.is_outside())
        {
            warnings.extend(entrant.start().map_err(|fault| self.blame(player, fault))?.warnings());
        }
        let cores = Workers::default().threads;
        if self.is_clocked() && workers.threads > cores {
            warnings.push(format!(
                "{} timed players think at once on {cores} cores, so they may lose on time; use --threads {cores}.",
                workers.threads
            ));
        }
        Ok(warnings)
    }

    /// The error for a fault that ends the job.
    pub fn blame(&self, player: usize, fault: Fault) -> Error {
        match fault {
            Fault::Stopped => Error::interrupted(),
            _ => Error::from(fault).within(format!("player `{}`", self.names[player])),
        }
    }

    /// The same for a fault in the "game" or "row" of this number.
    pub(crate) fn blame_in(&self, noun: &str, number: u64, player: usize, fault: Fault) -> Error {
        match fault {
            Fault::Stopped => Error::interrupted(),
            _ => Error::from(fault).within(format!("{noun} {number}, player `{}`", self.names[player])),
        }
    }

    /// The SHA-256 of each file on which a player depends, by its path from the folder of the conditions.
    pub fn file_hashes(&self) -> Result<Hashes> {
        player_file_hashes(&self.entrants, &self.conditions.folder)
    }

    /// The hashes of the openings and of the players' files, by names that suit a message.
    pub fn hashes(&self) -> Result<Hashes> {
        let files = self.file_hashes()?.into_iter().map(|(name, hash)| (format!("the file {name}"), hash));
        Ok(files.chain([("the openings".into(), hash(self.openings.to_text()))]).collect())
    }

    /// Describes it for another machine.
    pub fn pack(&self) -> Result<PackedLineup> {
        let folder = absolute(&self.conditions.folder)?;
        let here = env::current_dir().map_err(Error::failed)?;
        let players = self.entrants.iter().map(|entrant| {
            (entrant.spec().clone(), (!entrant.is_absent()).then(|| entrant.time().is_some()))
        });
        Ok(PackedLineup {
            relative_folder: folder.strip_prefix(here).unwrap_or(&folder).to_owned(),
            conditions: Conditions { folder, ..self.conditions.clone() },
            openings: self.openings.to_text(),
            players: players.collect(),
            file_hashes: self.file_hashes()?,
        })
    }
}

impl PackedLineup {
    /// The lineup on this machine. The players' files are looked for from the working folder, and then at
    /// the driver's own paths. It is an error if they are not what the driver has.
    pub fn unpack(self, Executor { registry, workers, .. }: &Executor) -> Result<Lineup> {
        let Self { mut conditions, relative_folder, openings, players, file_hashes } = self;
        let drivers_folder = conditions.folder.clone();
        let own_folder = env::current_dir().map_err(Error::failed)?.join(relative_folder);
        if file_hashes.keys().all(|file| own_folder.join(file).exists()) {
            conditions.folder = own_folder;
        }
        let folder = conditions.folder.clone();
        let openings = Openings::read(Input::from_bytes("the openings", openings), conditions.variant)?;
        let mut lineup = Lineup::new(conditions, openings, workers.simd)?;
        for (spec, is_clocked) in &players {
            match is_clocked {
                Some(is_clocked) => lineup.enter_with(spec, *is_clocked, registry)?,
                None => lineup.admit(Entrant::absent(spec.clone())),
            }
        }
        // A file is named from the folder if it lies in it, which a whole path may do at one end alone.
        let found: HashMap<_, _> =
            lineup.file_hashes()?.into_iter().map(|(file, hash)| (folder.join(file), hash)).collect();
        let is_same = |file, hash| {
            [&folder, &drivers_folder].iter().any(|from| found.get(&from.join(file)) == Some(hash))
        };
        match file_hashes.iter().find(|&(file, hash)| !is_same(file, hash)) {
            Some((file, _)) => Err(Error::failed(format!("its {file} differs from the driver's"))),
            None => Ok(lineup),
        }
    }
}
