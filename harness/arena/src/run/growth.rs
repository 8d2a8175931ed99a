//! Changing a run that has begun: more players, fewer players, or another end.

use std::path::Path;

use flankbench_games::{Conditioned, Lineup};
use flankbench_job::{Error, Folder, Hashes, Result, Workers, absolute, player_file_hashes};
use flankbench_players::{Entrant, PlayerSpec, Registry};
use flankbench_text::{did_you_mean, printable};

use super::{StoredRun, manifest::Manifest};
use crate::{
    Experiment, Summary, Sweep,
    league::{League, Retired},
    sweep::with_advice,
};

/// What is asked of a run that is resumed. The default asks for nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Growth {
    pub add: Vec<PlayerSpec>,
    pub sweep: Vec<Sweep>,
    pub retire: Vec<String>,
    pub pairs: Option<u64>,
    pub error: Option<f64>,
    pub adaptive: bool,
}

impl Growth {
    fn brings_players(&self) -> bool {
        !self.add.is_empty() || !self.sweep.is_empty()
    }
}

impl Manifest {
    /// Applies a request to the run in `path`. Nothing is written.
    pub fn grow(
        &mut self,
        growth: &Growth,
        path: &Path,
        registry: &Registry,
        workers: &Workers,
    ) -> Result<()> {
        let before = StoredRun { path: path.into(), manifest: self.clone() };
        let old_players = self.experiment.players.len();
        let is_larger = self.resize(growth)?;
        let is_size_only = *growth == Growth { pairs: growth.pairs, ..Growth::default() };
        if *growth == Growth::default() || is_size_only && self.league.is_empty() {
            return self.experiment.check();
        } else if self.experiment.sprt.is_some() {
            return Err(Error::bad_input(
                "a sequential test takes only more pairs; begin a league with `tournament` or `match`",
            ));
        }
        let summary = &before.summary()?;
        growth.retire.iter().try_for_each(|name| self.retire(name))?;
        if growth.brings_players() || !self.league.additions.is_empty() {
            self.retire_the_missing(path, registry, workers)?;
        }
        if growth.brings_players() {
            self.admit(growth, summary, registry, workers)?;
        }
        let Self { experiment, league, .. } = self;
        if experiment.players.len() > old_players {
            league.additions.push(old_players);
            // Work that was left unfinished is still wanted.
            if summary.complete {
                league.first_newcomer = old_players;
            }
        }
        let is_for_all = growth.pairs.is_some() || growth.error.is_some();
        if is_larger || is_for_all && !growth.brings_players() {
            league.first_newcomer = 0;
        }
        experiment.check()?;
        let shape = |manifest: &Self| {
            let Self { experiment, league, .. } = manifest;
            (league.clone(), experiment.has_fixed_size(), experiment.adaptive)
        };
        if shape(self) != shape(&before.manifest) {
            // What was planned and not played gives way to the new plan.
            self.league.legs = before.manifest.plan().legs_until(summary.pairs);
        }
        self.check_opponents(old_players)
    }

    /// A warning for each player that has dropped out since the league was as `before`.
    pub fn departures(&self, before: &League) -> Vec<String> {
        let names = self.experiment.names();
        let new =
            self.league.retired.iter().filter(|it| !it.for_good && before.retirement(it.player).is_none());
        let warning = |Retired { player, reason, .. }: &Retired| {
            format!(
                "`{}` keeps its results and sits out until it is back unchanged: {reason}",
                names[*player]
            )
        };
        new.map(|retired| printable(&warning(retired)).into_owned()).collect()
    }

    /// The error for resuming the run in `path` after a change to a player's file.
    pub fn refuse_rebuilt(&self, path: &Path, player: usize, change: String) -> Error {
        if self.experiment.sprt.is_some() {
            return Folder::other_work(path, change);
        }
        let cause = format!(
            "{change} since `{}` joined; resume with `--add PLAYER` to enter the new build under a name of its own, or with `--retire NAME` to go on without the old one. Either keeps its results",
            self.experiment.names()[player]
        );
        Error::bad_input(printable(&cause)).within(path.display())
    }

    /// Sets the end of the run. Tells whether the number of pairs for every pairing has risen.
    fn resize(&mut self, growth: &Growth) -> Result<bool> {
        let experiment = &mut self.experiment;
        let old_size = experiment.error.is_none().then_some(experiment.pairs);
        if experiment.pairs == 0 && growth.pairs.is_some() && !growth.brings_players() {
            // There is no limit to raise, so this asks for a size.
            experiment.error = None;
        }
        if growth.error.is_some() && experiment.error.is_some() {
            experiment.error = growth.error;
            experiment.set_end(growth.pairs, None);
        } else {
            experiment.set_end(growth.pairs, growth.error);
        }
        experiment.adaptive |= growth.adaptive;
        match old_size.filter(|_| experiment.error.is_none()) {
            Some(old) if experiment.pairs < old => Err(Error::bad_input(format!(
                "pairs was {old} and is now {}; a run cannot shrink",
                experiment.pairs
            ))),
            old => Ok(old.is_some_and(|old| experiment.pairs > old)),
        }
    }

    fn retire(&mut self, name: &str) -> Result<()> {
        let names = self.experiment.names();
        let Some(player) = names.iter().position(|known| known == name) else {
            let near = did_you_mean(name, names.iter().map(String::as_str));
            let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            return Err(Error::bad_input(printable(&format!("there is no player `{name}` to retire{hint}"))));
        };
        let file_hashes = self.hashes_of(player).clone();
        self.set_retirement(
            player,
            Some(Retired { player, reason: "on request".into(), for_good: true, file_hashes }),
        );
        Ok(())
    }

    fn set_retirement(&mut self, player: usize, retirement: Option<Retired>) {
        let retired = &mut self.league.retired;
        retired.retain(|retired| retired.player != player);
        retired.extend(retirement);
        retired.sort_by_key(|retired| retired.player);
    }

    /// Retires each player that is gone, does not start or has other files now, and recalls those that are back.
    fn retire_the_missing(&mut self, path: &Path, registry: &Registry, workers: &Workers) -> Result<()> {
        let conditions = self.experiment.conditions();
        let nobody = Lineup::new(conditions.clone(), conditions.load_openings(Some(path))?, workers.simd)?;
        for (player, spec) in self.experiment.players.clone().into_iter().enumerate() {
            if self.league.retirement(player).is_some_and(|retired| retired.for_good) {
                continue;
            }
            let known = self.hashes_of(player).clone();
            let examine = || {
                let lineup = nobody.with_players(&[spec], registry)?;
                match changed_file(&known, &lineup.file_hashes()?) {
                    Some(change) => Err(Error::bad_input(change)),
                    None => lineup.try_out(workers).and_then(|_| lineup.file_hashes()),
                }
            };
            match examine() {
                Ok(hashes) => {
                    self.file_hashes.extend(hashes);
                    self.set_retirement(player, None);
                }
                Err(error) if error.is_interruption() => return Err(error),
                Err(_) if self.league.retirement(player).is_some() => {}
                Err(error) => {
                    let error = error.to_string();
                    let cause = error.split_once("`: ").map_or(&*error, |(_, cause)| cause);
                    let reason = cause.lines().next().unwrap_or_default().into();
                    self.set_retirement(
                        player,
                        Some(Retired { player, reason, for_good: false, file_hashes: known }),
                    );
                }
            }
        }
        Ok(())
    }

    /// Appends the newcomers, and records their files.
    fn admit(
        &mut self,
        growth: &Growth,
        summary: &Summary,
        registry: &Registry,
        workers: &Workers,
    ) -> Result<()> {
        let Self { experiment, league, file_hashes, .. } = self;
        let old_players = experiment.players.len();
        let active = league.active(old_players);
        let place = |spec: &PlayerSpec| {
            (0..old_players).find(|&at| active[at] && experiment.players[at].name() == spec.name())
        };
        let mut newcomers = Vec::new();
        for spec in &growth.add {
            match place(spec) {
                None => newcomers.push(spec.clone()),
                // The same command again finishes what it began.
                Some(at) if !summary.complete && experiment.players[at] == *spec => {}
                Some(_) => {
                    let name = printable(&spec.name()).into_owned();
                    return Err(Error::bad_input(format!(
                        "`{name}` is in the run already; give the newcomer another name="
                    )));
                }
            }
        }
        experiment.players.extend(newcomers);
        experiment.widen_sweeps(&growth.sweep);
        experiment.fill_in_sweeps()?;
        experiment.check()?;

        let mut here = experiment.conditions().setup(workers.simd)?;
        let folder = std::mem::replace(&mut here.folder, absolute(Path::new(""))?);
        for spec in &mut experiment.players[old_players..] {
            let entrant =
                registry.prepare(spec, &here).map_err(|error| Error::bad_input(with_advice(spec, error)))?;
            file_hashes.extend(player_file_hashes([&entrant], &folder)?);
            if absolute(&folder)? != here.folder {
                *spec = with_whole_paths(&entrant, &here.folder);
            }
        }
        Ok(())
    }

    /// An error unless every player who is to play can be put on the scale of the old games.
    fn check_opponents(&self, old_players: usize) -> Result<()> {
        let Experiment { players, gauntlet, .. } = &self.experiment;
        let active = self.league.active(players.len());
        let hosts = if *gauntlet { 1 } else { old_players };
        if players.len() == old_players || active[..hosts].contains(&true) {
            return Ok(());
        }
        let names = self.experiment.names();
        let reasons = self.league.retired.iter().filter(|retired| retired.player < hosts).take(3);
        let reasons: Vec<_> =
            reasons.map(|retired| format!("`{}`: {}", names[retired.player], retired.reason)).collect();
        let cause = format!("none of its players is left for a newcomer to meet ({})", reasons.join("; "));
        Err(Error::bad_input(printable(&cause)))
    }
}

/// The first of the files that are `found` which is not as it was `known`, in words.
pub(super) fn changed_file(known: &Hashes, found: &Hashes) -> Option<String> {
    let (file, _) = found.iter().find(|&(file, hash)| known.get(file) != Some(hash))?;
    Some(format!("the file {file} has changed"))
}

/// The spec of a player that was prepared in `here`, such that it means the same from any folder. It keeps its name.
fn with_whole_paths(entrant: &Entrant, here: &Path) -> PlayerSpec {
    let typed = entrant.spec();
    let is_file = |value: &str| entrant.files().contains(&here.join(value));
    let mut spec = typed.clone();
    if typed.get("cmd").is_some() {
        spec = spec.with("dir", here.join(typed.get("dir").unwrap_or_default()).display());
    }
    for (key, value) in
        typed.options().filter(|&(key, value)| !["cmd", "name"].contains(&key) && is_file(value))
    {
        spec = spec.with(key, here.join(value).display());
    }
    if spec == *typed { spec } else { spec.with("name", typed.name()) }
}
