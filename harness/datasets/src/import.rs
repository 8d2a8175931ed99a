//! The games of files, or their bare positions.

use flankbench_board::{Actions, Board, Game, Rules, Turn};
use flankbench_formats::{BadRecords, End, Reader, Record};
use flankbench_games::Conditions;
use flankbench_job::{Error, Result, Stamp, Workers};
use flankbench_players::Luck;
use flankbench_text::{Place, printable};

use crate::{Dataset, FOLDER_FORMAT, Plan, entry::Entry, layout::Contents};

/// Each takes 120 bytes of memory.
const MOST_GAMES: usize = 20_000_000;
/// Each takes about 400 bytes.
const MOST_POSITIONS: usize = 10_000_000;

/// The games that have a result on the board, or that were adjudicated and can be played out. Or else
/// positions that are not finished, each as a game without moves.
pub(crate) struct Import {
    pub entries: Vec<Entry>,
    /// Whether they are positions.
    pub is_bare: bool,
    /// How many records were left out.
    pub skipped: u64,
    pub warnings: Vec<String>,
}

impl Import {
    /// Games that have been read elsewhere.
    pub fn of(entries: Vec<Entry>, plan: &Plan) -> Self {
        Self { entries, is_bare: plan.positions, skipped: 0, warnings: Vec::new() }
    }

    pub fn read(plan: &Plan, workers: &Workers) -> Result<Self> {
        let rules = plan.rules();
        let mut reading = Reading {
            games: (!plan.positions).then(Vec::new),
            positions: Some(Vec::new()),
            has_set_up: false,
            records: 0,
            warnings: Vec::new(),
            rules,
            actions: Actions::new(plan.variant),
            bad: BadRecords::new(plan.skip_bad),
        };
        for name in &plan.files {
            let path = if name.as_os_str() == "-" { name.clone() } else { plan.folder.join(name) };
            if Stamp::of(&path).is_ok_and(|stamp| stamp.format == FOLDER_FORMAT) {
                reading.read_set(&Dataset::open(&path)?, &Place::new(path.display()), workers)?;
            } else {
                reading.read_file(Reader::open(&path, rules)?, workers)?;
            }
        }
        reading.finish(plan)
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

/// Standard input can be read only once, so both games and positions are kept until it is clear which are wanted.
struct Reading {
    /// `None` if positions were asked for.
    games: Option<Vec<Entry>>,
    /// `None` once a game with moves has been found.
    positions: Option<Vec<Entry>>,
    /// Whether any position was given as a board, and so is not a game that stops early.
    has_set_up: bool,
    records: u64,
    warnings: Vec<String>,
    rules: Rules,
    actions: Actions,
    bad: BadRecords,
}

impl Reading {
    fn finish(self, plan: &Plan) -> Result<Import> {
        let Self { games, positions, has_set_up, records, mut warnings, bad, .. } = self;
        let positions = positions.filter(|_| plan.positions || has_set_up);
        let is_bare = positions.is_some();
        let entries = positions.or(games).unwrap_or_default();
        let skipped = records - entries.len() as u64;
        let others = skipped - bad.count();
        if entries.is_empty() {
            let names = Vec::from_iter(plan.files.iter().map(|file| file.display().to_string())).join(", ");
            let (cause, advice) = match others {
                _ if is_bare => ("no position that is still to be played was found (finished", ""),
                0 => ("no finished game was found (unfinished", ""),
                _ => (
                    "no finished game was found (unfinished",
                    "; --positions takes the last position of each",
                ),
            };
            let (names, bad) = (printable(&names), bad.count());
            return Err(Error::bad_input(format!("{names}: {cause}: {others}, bad records: {bad}){advice}")));
        }
        warnings.extend_from_slice(bad.warnings());
        warnings.extend((bad.count() > 0).then(|| format!("Bad records left out: {}.", bad.count())));
        let why = match is_bare {
            true => "Positions left out because the game is over",
            false => "Games left out because they stop before the end, so that the board gives no result",
        };
        warnings.extend((others > 0).then(|| format!("{why}: {others}.")));
        Ok(Import { entries, is_bare, skipped, warnings })
    }

    fn read_file(&mut self, mut reader: Reader, workers: &Workers) -> Result<()> {
        for record in &mut reader {
            workers.check()?;
            let record =
                record.and_then(|record| self.check_rules(record.rules(), &record.place).map(|()| record));
            if let Some(record) = self.bad.check(record)? {
                self.add_record(&record);
                self.check_room(&record.place)?;
            }
            self.records += 1;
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
        let takes_positions = self.games.is_none() || set.plan().positions;
        if value.is_some() || teacher.is_some() || visits || set.plan().exact > 0 {
            let carried = if takes_positions { "positions" } else { "moves" };
            self.warnings.push(format!(
                "Only the {carried} of {place} are carried over, not its values, visits or exact scores."
            ));
        }
        self.has_set_up |= set.plan().positions;
        (0..set.shards().len()).try_for_each(|shard| {
            workers.check()?;
            set.read(shard, workers.simd, |game| {
                if takes_positions {
                    for sample in game.positions() {
                        self.add_position(sample.board);
                        self.records += 1;
                    }
                } else {
                    self.add_game(&game.game(), game.entry.opening.into());
                    self.records += 1;
                }
            })?;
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
        let lists = [(&self.games, MOST_GAMES, "games"), (&self.positions, MOST_POSITIONS, "positions")];
        match lists.iter().find(|(list, most, _)| list.as_ref().is_some_and(|list| list.len() > *most)) {
            Some((_, most, unit)) => {
                Err(place.error(format!("a set is built from at most {most} {unit}")).into())
            }
            None => Ok(()),
        }
    }

    fn add_record(&mut self, record: &Record) {
        let game = &record.game;
        let is_near_the_end = game.board().empties().len() <= Conditions::MOST_ADJUDICATED;
        if record.is_finished() || record.end == End::Adjudicated && is_near_the_end {
            self.add_game(game, record.opening);
        } else {
            self.has_set_up |= game.moves().is_empty() && *game.start() != Board::start(self.rules.variant);
        }
        self.add_position(record.position());
    }

    fn add_game(&mut self, game: &Game, opening: usize) {
        let Some(games) = &mut self.games else { return };
        let opening = opening.min(game.moves().len());
        games.push(Entry::new(self.records as u32, game, opening, game.board().score(), &self.actions));
        if !game.moves().is_empty() {
            self.positions = None;
        }
    }

    fn add_position(&mut self, board: Board) {
        if let Some(positions) = self.positions.as_mut().filter(|_| board.turn() != Turn::Over) {
            positions.push(Entry::new(self.records as u32, &Game::from_board(board), 0, 0, &self.actions));
        }
    }
}
