//! The analysis of games that have been played.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
    time::Instant,
};

use flankbench_arena::{Error, Result, Summary, Workers};
use flankbench_board::Board;
use flankbench_formats::{Reader, Record, canonical_name};
use flankbench_solver::{Limits, Solver};

use crate::{
    Analysis, AnalysisOptions, Event, caution,
    effort::{check_empties, nodes_to_solve, side_by_side},
    judged::Judged,
    tally::Tally,
};

/// The pairs or lone games that are read before any is solved.
const BLOCK: usize = 2048;

impl Analysis {
    /// Judges the last moves of every game in game files and run folders, which are only read.
    ///
    /// Moves that were given as an opening are left out. The figures are the same on any number of
    /// threads. Each pair or lone game takes up to 20 bytes, to find repeats, and each opening up to
    /// a kilobyte for each player.
    pub fn of_games(
        files: &[impl AsRef<Path>],
        options: &AnalysisOptions,
        workers: &Workers,
        listen: impl FnMut(Event),
    ) -> Result<Self> {
        check_empties(options.empties)?;
        let began = Instant::now();
        let mut count = Count {
            options,
            workers,
            listen,
            analysis: Self::default(),
            tally: Tally::default(),
            seen: HashSet::new(),
            starts: HashSet::new(),
            repeats: 0,
            short: 0,
        };
        // A wrong name should not wait for the files before it to be solved.
        for file in files.iter().filter(|file| !file.as_ref().exists() && file.as_ref() != Path::new("-")) {
            Reader::open(file, options.read)?;
        }
        let ended = files.iter().try_for_each(|file| count.add_file(file.as_ref()));
        let Count { mut analysis, tally, starts, repeats, short, .. } = count;
        if analysis.games == 0 && ended.is_ok() {
            return Err(Error::bad_input(format!(
                "no game has a move with {} or fewer empty squares; raise --empties, or name players with --player \
                 to score them on these positions",
                options.empties
            )));
        }
        analysis.remark(repeats, "Games that repeat others move for move, and so do not narrow the errors");
        if starts.len() == 1 && !starts.contains(&Start::Free) {
            analysis.warnings.push(Summary::ONE_POSITION.into());
        }
        analysis.remark(short, "Games that stop too early to have a move judged");
        analysis.finish(tally, ended, began, options, workers)
    }
}

struct Count<'a, L> {
    options: &'a AnalysisOptions,
    workers: &'a Workers,
    listen: L,
    analysis: Analysis,
    tally: Tally,
    seen: HashSet<u64>,
    starts: HashSet<Start>,
    repeats: u64,
    short: u64,
}

/// Where the games of a sample were made to start.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Start {
    /// From the opening with this hash of its position, in any orientation.
    Opening(u64),
    /// From the usual position, as a pair of a run.
    Usual,
    /// Nowhere: the players chose their own opening.
    Free,
}

impl Start {
    fn of(record: &Record) -> Self {
        let board = *record.game.first_moves(record.opening).board();
        if board == Board::start(board.variant()) {
            return if record.pair.is_some() { Self::Usual } else { Self::Free };
        }
        let mut hash = DefaultHasher::new();
        board.canonical().hash(&mut hash);
        Self::Opening(hash.finish())
    }
}

impl<L: FnMut(Event)> Count<'_, L> {
    fn add_file(&mut self, file: &Path) -> Result<()> {
        let mut reader = Reader::open(file, self.options.read)?;
        let mut samples: Vec<Vec<Record>> = Vec::new();
        while let Some(mut record) = self.analysis.read(&mut reader, self.options)? {
            self.workers.check()?;
            let name = |name: &str, unknown: &str| {
                if name.trim().is_empty() { unknown.into() } else { canonical_name(name) }
            };
            (record.black, record.white) = (name(&record.black, "Black"), name(&record.white, "White"));
            match samples.last_mut() {
                Some(sample)
                    if sample.len() == 1 && record.pair.is_some() && sample[0].pair == record.pair =>
                {
                    sample.push(record);
                }
                _ => {
                    if samples.len() == BLOCK {
                        self.add_block(&std::mem::take(&mut samples))?;
                    }
                    samples.push(vec![record]);
                }
            }
        }
        self.add_block(&samples)
    }

    fn add_block(&mut self, samples: &[Vec<Record>]) -> Result<()> {
        let (empties, workers) = (self.options.empties, self.workers);
        if self.seen.is_empty() {
            let steps = samples.iter().flatten().flat_map(|record| record.game.steps().skip(record.opening));
            let nodes = steps
                .filter(|step| step.board.empties().len() <= empties)
                .map(|step| nodes_to_solve(&step.board));
            if let Some(warning) =
                caution(&format!("solving these games from {empties} empty squares"), nodes.sum())
            {
                (self.listen)(Event::Warning(&format!(
                    "{warning}, and each square less in --empties halves the time"
                )));
            }
        }
        let judge = |solver: &mut Solver, _: &mut (), sample: &Vec<Record>, stop: &_| {
            sample
                .iter()
                .map(|record| Judged::of_game(solver, record, empties, &Limits::NONE.stop(stop)))
                .collect()
        };
        side_by_side(samples, self.options.table_bytes, workers, judge, |sample: Vec<_>| {
            self.add_sample(&sample);
            Ok(())
        })
    }

    fn add_sample(&mut self, sample: &[Judged]) {
        let mut hash = DefaultHasher::new();
        for Judged { record, verdicts } in sample {
            (&record.black, &record.white, record.game.start(), record.game.moves()).hash(&mut hash);
            *(if verdicts.is_empty() { &mut self.short } else { &mut self.analysis.games }) += 1;
            let most = verdicts.iter().map(|verdict| verdict.board.empties().len());
            self.analysis.empties = most.fold(self.analysis.empties, u32::max);
        }
        let is_repeat = !self.seen.insert(hash.finish());
        self.repeats += u64::from(is_repeat) * sample.len() as u64;
        let start = Start::of(&sample[0].record);
        self.starts.insert(start);
        match start {
            Start::Opening(opening) => self.tally.add_from(Some(opening), sample, is_repeat),
            Start::Usual | Start::Free => self.tally.add(sample, is_repeat),
        }
        (self.listen)(Event::Done(self.analysis.games + self.short));
    }
}
