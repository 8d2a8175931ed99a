//! The job that makes an analysis.

use std::{collections::VecDeque, ops::ControlFlow, path::Path, sync::Arc, time::Instant};

use flankbench_formats::Record;
use flankbench_games::{Ledger, Lineup};
use flankbench_job::{
    Error, Event, Executor, Folder, Hashes, Job, Journaled, Listener, Result, Resumable, Round, Stage,
    absolute, hash,
};
use flankbench_players::Entrant;

use crate::{
    Analysis, Request,
    effort::check_empties,
    games::Games,
    judging::{Answer, Block, Judging, Question},
    records::Records,
    suite::Suite,
    tally::Tally,
};

/// The units that are read before any is solved.
const BLOCK: usize = 2048;

/// An analysis under way. Its files are read anew whenever it is resumed, so it takes in games that have
/// been added since.
pub struct Analyzing {
    request: Request,
    work: Arc<Judging>,
    records: Records,
    subject: Subject,
    /// The units of this round that are not committed, and the number of the first.
    block: VecDeque<Vec<Record>>,
    next_unit: u64,
    analysis: Analysis,
    tally: Tally,
    ledger: Ledger,
    folder: Option<Folder>,
}

enum Subject {
    Games(Box<Games>),
    Suite(Suite),
}

impl Analyzing {
    /// The analysis of games or, if there are `entrants`, of those players on a suite.
    pub(crate) fn of(request: Request, entrants: Vec<Entrant>, executor: &Executor) -> Result<Self> {
        let workers = &executor.workers;
        let conditions = &request.conditions;
        let mut lineup = Lineup::new(conditions.clone(), conditions.load_openings(None)?, workers.simd)?;
        entrants.into_iter().for_each(|entrant| lineup.admit(entrant));
        let mut records = Records::new(&request, workers)?;
        let mut subject = match lineup.entrants() {
            [] if conditions.clock.is_some() => {
                return Err(Error::bad_input("a clock is for players on a suite; name them with --player"));
            }
            [] => check_empties(request.empties).map(|()| Subject::Games(Box::default()))?,
            _ => Subject::Suite(Suite::read(&mut records, conditions.variant)?),
        };
        let block = subject.next_block(&mut records)?;
        let ledger = Ledger::new(lineup.names(), lineup.try_out(workers)?);
        let work = Judging {
            lineup: lineup.into(),
            empties: request.empties,
            table_bytes: request.table_bytes,
            most_busy: block.len(),
            workers: workers.clone(),
        };
        Ok(Self {
            request,
            work: work.into(),
            records,
            subject,
            block,
            next_unit: 0,
            analysis: Analysis::default(),
            tally: Tally::default(),
            ledger,
            folder: None,
        })
    }

    /// Runs an analysis to its end. After an interruption, the figures cover the first part. Gives the
    /// folder back, for the report.
    pub fn run(
        mut job: Journaled<Self>,
        executor: &Executor,
        listen: Listener,
    ) -> Result<(Analysis, Option<Folder>)> {
        let began = Instant::now();
        let caution = match &job.job.subject {
            Subject::Games(_) => Games::caution(job.job.block.iter().flatten(), job.job.request.empties),
            Subject::Suite(suite) => suite.caution(),
        };
        caution.inspect(|caution| listen(Event::Warning(caution)));
        let ended = executor.run(&mut job, listen);
        let Self { request, records, subject, mut analysis, tally, ledger, folder, .. } = job.job;
        analysis.skipped = records.bad.count();
        analysis.clocks = ledger.clocks();
        analysis.warnings = [records.bad.warnings(), &records.warnings, &ledger.warnings()].concat();
        analysis
            .remark(ledger.forfeits, "Moves that came too late, and count as the worst that could be made");
        match subject {
            Subject::Games(_) if analysis.games == 0 && ended.is_ok() => {
                return Err(Games::none_to_judge(request.empties));
            }
            Subject::Games(games) => games.remark(&mut analysis),
            Subject::Suite(suite) => suite.remark(&mut analysis),
        }
        let mut analysis = analysis.finish(tally, &ended, &request, &executor.workers)?;
        ended.unwrap_or_else(|interruption| listen(Event::Note(&interruption.to_string())));
        analysis.seconds = began.elapsed().as_secs_f64();
        Ok((analysis, folder))
    }

    fn questions(&self, unit: &[Record]) -> Vec<Question> {
        unit.iter().map(|record| Question::of(record, matches!(self.subject, Subject::Suite(_)))).collect()
    }
}

impl Subject {
    fn next_block(&mut self, records: &mut Records) -> Result<VecDeque<Vec<Record>>> {
        let next = || match self {
            Self::Games(games) => games.next_sample(records).transpose(),
            Self::Suite(suite) => suite.next().map(|position| Ok(vec![position])),
        };
        std::iter::from_fn(next).take(BLOCK).collect()
    }
}

impl Job for Analyzing {
    type Work = Judging;

    fn work(&self) -> Arc<Judging> {
        self.work.clone()
    }

    fn next_round(&mut self) -> Result<Option<Round<Judging>>> {
        if self.block.is_empty() {
            self.block = self.subject.next_block(&mut self.records)?;
        }
        let first = self.next_unit;
        let units = self.block.iter().map(|unit| self.questions(unit)).collect();
        Ok(Round::of(first..first + self.block.len() as u64, Block { first, units }))
    }

    fn commit(&mut self, answers: Vec<Answer>) -> Result<ControlFlow<()>> {
        let Self { subject, block, analysis, tally, .. } = self;
        for (Answer { marks, account }, unit) in answers.iter().zip(block.drain(..answers.len())) {
            self.ledger.add(account, self.folder.as_ref())?;
            match subject {
                Subject::Games(games) => games.add(unit, marks, analysis, tally),
                Subject::Suite(suite) => {
                    suite.add(&unit[0], self.work.lineup.names(), marks, analysis, tally)?
                }
            }
        }
        self.next_unit += answers.len() as u64;
        Ok(ControlFlow::Continue(()))
    }

    fn stage(&self) -> Stage<'static> {
        match &self.subject {
            Subject::Games(games) => Stage::new("games", self.analysis.games + games.short, None),
            Subject::Suite(suite) => Stage::new("positions", self.analysis.positions, Some(suite.total)),
        }
    }

    fn early_warnings(&self) -> Vec<String> {
        self.ledger.early_warnings()
    }

    fn origin(&self, unit: u64) -> String {
        let records = self.block.get((unit - self.next_unit) as usize).into_iter().flatten();
        let games = records.map(|record| {
            let scores = Vec::from_iter(record.move_scores.iter().map(|scored| scored.score.to_string()));
            format!("{} {} {} {}", record.game.start(), record.game, record.opening, scores.join(","))
        });
        let players = self.request.players.len();
        hash(format!("{unit} {} {players} {}", self.request.empties, Vec::from_iter(games).join(" ")))
    }

    fn folder(&self) -> Option<&Folder> {
        self.folder.as_ref()
    }
}

impl Resumable for Analyzing {
    const FORMAT: &'static str = "analysis";
    const VERSION: u32 = 2;

    type Settings = Request;

    fn size(_: &mut Request) -> Option<&mut u64> {
        None
    }

    fn new(mut request: Request, begun: Option<&Path>, executor: &Executor) -> Result<Self> {
        if let Some(folder) = begun.filter(|_| request.reads_standard_input()) {
            return Err(Error::bad_input("it cannot be resumed: its games came from standard input")
                .within(folder.display()));
        }
        request.conditions.folder = absolute(&request.conditions.folder)?;
        let setup = request.conditions.setup(executor.workers.simd)?;
        let entrants = request.players.iter().map(|spec| Ok(executor.registry.prepare(spec, &setup)?));
        let entrants = entrants.collect::<Result<_>>()?;
        Self::of(request, entrants, executor)
    }

    fn settings(&self) -> &Request {
        &self.request
    }

    fn hashes(&self) -> Result<Hashes> {
        self.work.lineup.hashes()
    }

    fn take(&mut self, folder: Folder) -> Result<()> {
        self.folder = Some(folder);
        Ok(())
    }
}
