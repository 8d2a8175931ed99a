//! Tuning a player's numbers by letting it play itself.

mod files;
mod parameter;
mod settings;
mod spsa;
mod tuned;

use std::{
    collections::BTreeMap,
    path::{self, Path},
    time::{Duration, Instant},
};

use files::{Manifest, OPENINGS};
use flankbench_arena::{
    Clock, Error, Folder, Openings, Result, Workers, difference, hash, player_file_hashes,
};
use flankbench_charts::Chart;
use flankbench_players::Registry;
pub use parameter::Parameter;
pub use settings::Tuning;
use spsa::{Spsa, Step};
pub use tuned::{Tuned, TunedValue};

use crate::court::{Court, Forfeits};

/// The most work that a sudden end loses, unless a batch takes longer.
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// A [`Tuning`] under way. It goes the same way on any number of threads, and across interruptions.
///
/// ```
/// use flankbench_arena::Workers;
/// use flankbench_players::Registry;
/// use flankbench_regression::{Tuner, Tuning};
///
/// let (registry, workers) = (Registry::built_in(), Workers::default());
/// let mut tuning = Tuning::new("positional".parse()?, ["temperature=2:0:4".parse()?]);
/// tuning.pairs = 400;
/// let tuned = Tuner::start(tuning, &registry, &workers, None)?.play(&registry, &workers, |_, _| {})?;
/// assert!(tuned.parameters[0].value < 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tuner {
    spsa: Spsa,
    openings: Openings,
    folder: Option<Folder>,
    forfeits: Forfeits,
}

impl Tuner {
    /// The format in the stamp of a tuning's folder.
    pub const FORMAT: &str = "tuning";

    /// Checks the settings and the player, and then takes the folder `out`, which must be new or
    /// empty. Without one, nothing is written.
    pub fn start(
        mut tuning: Tuning,
        registry: &Registry,
        workers: &Workers,
        out: Option<&Path>,
    ) -> Result<Self> {
        out.map(Folder::check_unused).transpose()?;
        tuning.folder =
            path::absolute(tuning.folder.join(".")).map_err(Error::failed)?.components().collect();
        let openings =
            Openings::load(&tuning.openings, tuning.variant, &tuning.folder)?.shuffled(tuning.seed);
        let mut tuner = Self::new(tuning, openings)?;
        let hashes = tuner.try_player(registry, workers)?;
        out.map(|path| tuner.take(Folder::create(path)?, hashes)).transpose()?;
        Ok(tuner)
    }

    /// Goes on with the tuning in a folder, however it ended. `revise` may raise the number of pairs;
    /// any other change to the settings, the player's files or the openings is refused.
    pub fn resume(
        path: &Path,
        revise: impl FnOnce(&mut Tuning),
        registry: &Registry,
        workers: &Workers,
    ) -> Result<Self> {
        Manifest::read(path)?;
        let folder = Folder::open(path)?;
        let Manifest { tuning: old, hashes: saved, .. } = Manifest::read(path)?;
        let mut tuning = old.clone();
        revise(&mut tuning);
        let refuse = |change| {
            Err(Error::bad_input(format!(
                "{}: {change}; start a new tuning in a folder of its own",
                path.display()
            )))
        };
        if let Some(change) =
            difference(&old, &Tuning { pairs: tuning.pairs.min(old.pairs), ..tuning.clone() })
        {
            return refuse(change);
        }
        let openings = match path.join(OPENINGS).exists() {
            true => Openings::load(OPENINGS, tuning.variant, path)?,
            false => Openings::load(&tuning.openings, tuning.variant, &tuning.folder)?.shuffled(tuning.seed),
        };
        let mut tuner = Self::new(tuning, openings)?;
        let hashes = tuner.try_player(registry, workers)?;
        if let Some((what, _)) = hashes.iter().find(|&(what, hash)| saved.get(what) != Some(hash)) {
            return refuse(format!("{what} changed since it began"));
        }
        files::read_steps(path, &mut tuner.spsa)?;
        tuner.forfeits.games = tuner.spsa.steps.iter().map(|step| step.forfeits).sum();
        tuner.take(folder, hashes)?;
        Ok(tuner)
    }

    fn new(tuning: Tuning, openings: Openings) -> Result<Self> {
        tuning.check()?;
        Ok(Self { spsa: Spsa::new(tuning), openings, folder: None, forfeits: Forfeits::default() })
    }

    /// The manifest comes first, since a tuning that was killed after it can be resumed from it alone.
    fn take(&mut self, folder: Folder, hashes: BTreeMap<String, String>) -> Result<()> {
        folder.write_manifest(&Manifest::new(self.tuning().clone(), hashes))?;
        folder.write(OPENINGS, self.openings.to_text())?;
        self.folder = Some(folder);
        Ok(())
    }

    /// Makes sure that the player takes the values to come, and hashes all that the games depend on.
    fn try_player(&self, registry: &Registry, workers: &Workers) -> Result<BTreeMap<String, String>> {
        let (tuning, start) = (self.tuning(), &self.spsa.path[0]);
        let court = self.court(registry, workers)?;
        let advice = "a parameter is an option of the player, or a {name} in its spec";
        let side = court.side(&tuning.player_with(start)?).map_err(|error| match error.to_string() {
            message if message.contains("unknown option") => Error::bad_input(format!("{message}; {advice}")),
            _ => error,
        })?;
        for (at, parameter) in tuning.parameters.iter().enumerate() {
            let between =
                parameter.rounded(parameter.low + (parameter.high - parameter.low).min(1.0) / 2.0, 0.5);
            for value in [parameter.low, parameter.high, between] {
                let mut values = start.clone();
                values[at] = value;
                let hint = if value.fract() == 0.0 { "" } else { " unless it is tuned as whole" };
                let place = format!("parameter `{}` may reach {value}{hint}", parameter.name);
                court.side(&tuning.player_with(&values)?).map_err(|error| error.within(place))?;
            }
        }
        side.entrant.start()?;
        let settings = serde_json::to_string(&Tuning { pairs: 0, folder: "".into(), ..tuning.clone() })
            .map_err(Error::bad_input)?;
        let files = player_file_hashes([&side.entrant], &tuning.folder)?;
        let files = files.into_iter().map(|(name, hash)| (format!("the file {name}"), hash));
        let own = [("the openings", self.openings.to_text()), ("the settings", settings)];
        Ok(own.into_iter().map(|(what, text)| (what.into(), hash(text))).chain(files).collect())
    }

    fn court<'a>(&self, registry: &'a Registry, workers: &'a Workers) -> Result<Court<'a>> {
        let tuning = self.tuning();
        let mut court = Court::new(tuning.rules(), tuning.seed, &tuning.folder, registry, workers);
        court.time = tuning.clock.as_ref().map(Clock::start).transpose()?;
        Ok(court)
    }

    /// Its settings.
    pub fn tuning(&self) -> &Tuning {
        &self.spsa.tuning
    }

    /// The pairs played so far.
    pub fn pairs(&self) -> u64 {
        self.spsa.pairs()
    }

    /// Plays the remaining pairs. After each batch, `progress` hears the pairs so far and the values.
    /// After an error, and after an interruption, the finished batches stay.
    pub fn play(
        &mut self,
        registry: &Registry,
        workers: &Workers,
        mut progress: impl FnMut(u64, &[f64]),
    ) -> Result<Tuned> {
        let (court, mut next_save) = (self.court(registry, workers)?, Instant::now());
        let mut played = Ok(());
        while played.is_ok() && self.pairs() < self.tuning().pairs {
            played = self.step(&court);
            progress(self.pairs(), self.spsa.values());
            let began = Instant::now();
            if began >= next_save {
                self.save()?;
                next_save = Instant::now() + SAVE_EVERY.max(50 * began.elapsed());
            }
        }
        self.save().and(played)?;
        self.tuned()
    }

    /// The best values so far.
    pub fn tuned(&self) -> Result<Tuned> {
        let mut tuned = Tuned::new(&self.spsa)?;
        tuned.warnings.extend(self.forfeits.warning());
        tuned.out = self.folder.as_ref().map(|folder| folder.path().display().to_string());
        Ok(tuned)
    }

    fn step(&mut self, court: &Court) -> Result<()> {
        let (tuning, first) = (&self.spsa.tuning, self.pairs());
        let [one, other] = self.spsa.contenders().map(|values| court.side(&tuning.player_with(&values)?));
        let (sides, mut forfeits, mut lead) = ([&one?, &other?], self.forfeits.clone(), 0);
        let play = |number, stop: &_| court.play(number, self.openings.of_round(number), sides, stop);
        court.for_each(first..first + tuning.batch, play, |pair| {
            lead += pair.half_points(tuning.rules()).iter().sum::<usize>() as i64 - 2;
            forfeits.count(&pair);
        })?;
        self.spsa.push(Step { lead, forfeits: forfeits.games - self.forfeits.games });
        self.forfeits = forfeits;
        Ok(())
    }

    fn save(&self) -> Result<()> {
        self.folder.as_ref().map_or(Ok(()), |folder| files::write_steps(folder, &self.spsa))
    }

    /// The values by the pairs played.
    pub fn chart(&self) -> Chart {
        tuned::chart(&self.spsa)
    }
}
