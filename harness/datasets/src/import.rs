//! The games of files.

use flankbench_board::{Actions, Game, Rules};
use flankbench_formats::{BadRecords, End, Reader, Record};
use flankbench_games::Conditions;
use flankbench_job::{Error, Result, Stamp, Workers};
use flankbench_players::Luck;
use flankbench_text::{Place, printable};

use crate::{Dataset, FOLDER_FORMAT, Plan, entry::Entry, layout::Contents};

/// Each takes 120 bytes of memory.
const MOST_GAMES: usize = 20_000_000;

/// The games that have a result on the board, or that were adjudicated and can be played out.
pub(crate) struct Import {
    pub entries: Vec<Entry>,
    /// How many records were left out.
    pub skipped: u64,
    pub warnings: Vec<String>,
    rules: Rules,
    actions: Actions,
    bad: BadRecords,
}

impl Import {
    /// Games that have been read elsewhere.
    pub fn of(entries: Vec<Entry>, plan: &Plan) -> Self {
        let actions = Actions::new(plan.variant);
        Self {
            entries,
            skipped: 0,
            warnings: Vec::new(),
            rules: plan.rules(),
            actions,
            bad: BadRecords::new(plan.skip_bad),
        }
    }

    pub fn read(plan: &Plan, workers: &Workers) -> Result<Self> {
        let rules = plan.rules();
        let mut import = Self::of(Vec::new(), plan);
        for name in &plan.files {
            let path = if name.as_os_str() == "-" { name.clone() } else { plan.folder.join(name) };
            if Stamp::of(&path).is_ok_and(|stamp| stamp.format == FOLDER_FORMAT) {
                import.read_set(&Dataset::open(&path)?, &Place::new(path.display()), workers)?;
            } else {
                import.read_file(Reader::open(&path, rules)?, workers)?;
            }
        }
        let bad = import.bad.count();
        let unfinished = import.skipped - bad;
        if import.entries.is_empty() {
            let names = Vec::from_iter(plan.files.iter().map(|file| file.display().to_string())).join(", ");
            return Err(Error::bad_input(format!(
                "{}: no finished game was found (unfinished: {unfinished}, bad records: {bad})",
                printable(&names)
            )));
        }
        import.warnings.extend_from_slice(import.bad.warnings());
        import.warnings.extend((bad > 0).then(|| format!("Bad records left out: {bad}.")));
        import.warnings.extend((unfinished > 0).then(|| {
            format!("Games left out because they stop before the end, so that the board gives no result: {unfinished}.")
        }));
        Ok(import)
    }

    fn read_file(&mut self, mut reader: Reader, workers: &Workers) -> Result<()> {
        for record in &mut reader {
            workers.check()?;
            let record =
                record.and_then(|record| self.check_rules(record.rules(), &record.place).map(|()| record));
            let has_result = |record: &Record| {
                let is_near_the_end = record.game.board().empties().len() <= Conditions::MOST_ADJUDICATED;
                record.is_finished() || record.end == End::Adjudicated && is_near_the_end
            };
            match self.bad.check(record)?.filter(has_result) {
                Some(record) => {
                    self.add(&record.game, record.opening);
                    self.check_room(&record.place)?;
                }
                None => self.skipped += 1,
            }
        }
        self.warnings.extend_from_slice(reader.warnings());
        Ok(())
    }

    fn read_set(&mut self, set: &Dataset, place: &Place, workers: &Workers) -> Result<()> {
        self.check_rules(set.plan().rules(), place)?;
        if !set.is_complete() {
            self.warnings.push(format!("{place} is not complete; only its finished shards were read."));
        }
        let Contents { value, teacher, visits, .. } = set.layout.contents;
        if value.is_some() || teacher.is_some() || visits || set.plan().exact > 0 {
            self.warnings.push(format!(
                "Only the moves of {place} are carried over, not its values, visits or exact scores."
            ));
        }
        (0..set.shards().len()).try_for_each(|shard| {
            workers.check()?;
            set.read(shard, workers.simd, |game| self.add(&game.game(), game.entry.opening.into()))?;
            self.check_room(place)
        })
    }

    fn check_rules(&self, found: Rules, place: &Place) -> flankbench_text::Result<()> {
        let variant = found.variant;
        let ours = self.rules.variant;
        match found.half_disc && !self.rules.half_disc {
            _ if variant != ours => Err(place.error(format!(
                "this is {variant}, not {ours}; a set has one variant, so add --variant {variant} or leave this out"
            ))),
            true => Err(place.error("this was played under the half-disc rule; add --half-disc")),
            false => Ok(()),
        }
    }

    fn check_room(&self, place: &Place) -> Result<()> {
        if self.entries.len() > MOST_GAMES {
            return Err(place.error(format!("a set is built from at most {MOST_GAMES} games")).into());
        }
        Ok(())
    }

    fn add(&mut self, game: &Game, opening: usize) {
        let number = (self.entries.len() as u64 + self.skipped) as u32;
        let opening = opening.min(game.moves().len());
        self.entries.push(Entry::new(number, game, opening, game.board().score(), &self.actions));
    }

    /// Deals the games to the splits by lot. Within each they keep the order of the files.
    pub fn deal(&mut self, plan: &Plan) {
        if plan.is_split() {
            Luck::new(plan.seed, "split").shuffle(&mut self.entries);
            let mut rest = &mut self.entries[..];
            for games in plan.games_by_split() {
                let (split, after) = rest.split_at_mut(games as usize);
                split.sort_unstable_by_key(|entry| entry.number);
                rest = after;
            }
        }
    }
}
