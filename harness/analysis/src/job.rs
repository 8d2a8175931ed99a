//! The job that makes an analysis.

use std::{collections::VecDeque, ops::ControlFlow, path::Path, sync::Arc, time::Instant};

use flankbench_formats::Record;
use flankbench_games::{Ledger, Lineup};
use flankbench_job::{
    Error, Event, Executor, Folder, Hashes, Job, Journal, Journaled, Listener, Result, Resumable, Round,
    Stage, absolute, hash,
};
use flankbench_players::Entrant;

use crate::{
    Analysis, Request,
    findings::Findings,
    games::Games,
    judging::{Answer, Block, Judging, Terms},
    records::Records,
    suite::Suite,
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
    findings: Findings,
    ledger: Ledger,
    /// All that the judge's opinions follow from, for the journal.
    judge: String,
    is_resumed: bool,
    folder: Option<Folder>,
}

enum Subject {
    Games(Box<Games>),
    Suite(Suite),
}

impl Analyzing {
    /// The analysis of games or, if there are `entrants`, of those players on a suite.
    pub(crate) fn of(mut request: Request, entrants: Vec<Entrant>, executor: &Executor) -> Result<Self> {
        let workers = &executor.workers;
        let is_suite = !entrants.is_empty();
        request.check(is_suite)?;
        let mut records = Records::new(&request, workers)?;
        let mut subject = match is_suite {
            true => Subject::Suite(Suite::read(&mut records, request.conditions.variant, request.empties)?),
            false => Subject::Games(Box::default()),
        };
        let block = subject.next_block(&mut records)?;
        let conditions = &mut request.conditions;
        if let Some(first) = block.front().filter(|_| request.judge.is_some()) {
            conditions.variant = first[0].rules().variant;
            conditions.half_disc = first[0].half_disc;
        }
        let mut lineup = Lineup::new(conditions.clone(), conditions.load_openings(None)?, workers.simd)?;
        entrants.into_iter().for_each(|entrant| lineup.admit(entrant));
        let judge = match &request.judge {
            Some(spec) => {
                lineup.enter(spec, &executor.registry)?;
                format!(" {spec} {} {:?} {:?}", conditions.seed, conditions.clock, lineup.hashes()?)
            }
            None => String::new(),
        };
        let ledger = Ledger::new(lineup.names(), lineup.try_out(workers)?);
        let terms = Terms { empties: request.empties, table_bytes: request.table_bytes, is_suite };
        let work = Judging::new(lineup, terms, block.len(), workers);
        let job = Self {
            analysis: Analysis {
                judge: work.judge().map(Into::into),
                at_least: request.at_least,
                ..Analysis::default()
            },
            request,
            work: work.into(),
            records,
            subject,
            block,
            next_unit: 0,
            findings: Findings::default(),
            ledger,
            judge,
            is_resumed: false,
            folder: None,
        };
        job.check_block()?;
        job.work.try_judge(job.block.iter().flatten())?;
        Ok(job)
    }

    /// Runs an analysis to its end. After an interruption, the figures cover the first part. Gives the
    /// folder back, for the report.
    pub fn run(
        mut job: Journaled<Self>,
        executor: &Executor,
        listen: Listener,
    ) -> Result<(Analysis, Option<Folder>)> {
        let began = Instant::now();
        let first = job.job.block.iter().flatten();
        let caution = match &job.job.subject {
            Subject::Games(_) => Games::caution(first, job.job.request.empties),
            Subject::Suite(suite) => suite.caution(first),
        };
        caution.inspect(|caution| listen(Event::Warning(caution)));
        let page = |job: &Journaled<Self>| Some(job.job.so_far().ok()?.report().html());
        let ended = executor.run_showing(&mut job, listen, page);
        let job = job.job;
        let is_empty = job.analysis.games + job.analysis.positions == 0;
        match &ended {
            Ok(()) if is_empty => return Err(Games::none_to_judge(job.request.empties)),
            Err(error) if is_empty || !error.is_interruption() => return Err(error.clone()),
            _ => {}
        }
        let mut analysis = job.so_far()?;
        if let Err(interruption) = ended {
            analysis.interrupted = true;
            analysis.warnings.push("Interrupted: the figures cover only the first part.".into());
            listen(Event::Note(&interruption.to_string()));
        }
        job.findings.illustrate(&mut analysis, &job.request, &executor.workers);
        analysis.seconds = began.elapsed().as_secs_f64();
        Ok((analysis, job.folder))
    }

    /// The figures of what is committed, without the positions to look at.
    fn so_far(&self) -> Result<Analysis> {
        let Self { records, ledger, .. } = self;
        let mut analysis = self.analysis.clone();
        analysis.out = self.folder.as_ref().map(|folder| folder.path().into());
        analysis.skipped = records.bad.count();
        analysis.clocks = ledger.clocks();
        analysis.warnings = [records.bad.warnings(), &records.warnings, &ledger.warnings()].concat();
        match &self.subject {
            Subject::Games(games) => games.remark(&mut analysis),
            Subject::Suite(suite) => {
                let late = "Moves that came too late, and count as the worst that could be made";
                analysis.remark(ledger.forfeits, late);
                suite.remark(&mut analysis);
            }
        }
        self.findings.count(&mut analysis, &self.request)?;
        analysis.remark(analysis.skipped, "Bad records that were skipped");
        analysis.passed = analysis.at_least.map(|_| analysis.failures().next().is_none());
        Ok(analysis)
    }

    /// An error if the judge is to value a game on another board than its own.
    fn check_block(&self) -> Result<()> {
        let variant = self.request.conditions.variant;
        let mut judged = self.block.iter().flatten().filter(|_| self.request.judge.is_some());
        let Some(other) = judged.find(|record| record.rules().variant != variant) else { return Ok(()) };
        let cause = format!("this is {}, and the judge has begun on {variant}", other.rules().variant);
        Err(other.place.error(cause).into())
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
            self.check_block()?;
        }
        let first = self.next_unit;
        let questions = |unit: &Vec<Record>| unit.iter().map(|record| self.work.question(record)).collect();
        let units = self.block.iter().map(questions).collect();
        Ok(Round::of(first..first + self.block.len() as u64, Block { first, units }))
    }

    fn commit(&mut self, answers: Vec<Answer>) -> Result<ControlFlow<()>> {
        let Self { subject, block, analysis, findings, .. } = self;
        for (Answer { marks, replies, account }, unit) in answers.iter().zip(block.drain(..answers.len())) {
            self.ledger.add(account, self.folder.as_ref())?;
            match subject {
                Subject::Games(games) => games.add(unit, marks, analysis, findings),
                Subject::Suite(suite) => {
                    suite.add(&unit[0], self.work.lineup.names(), replies, analysis, findings)?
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
        let games = Vec::from_iter(games).join(" ");
        hash(format!("{unit} {} {players} {games}{}", self.request.empties, self.judge))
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
        Ok(Self { is_resumed: begun.is_some(), ..Self::of(request, entrants, executor)? })
    }

    fn settings(&self) -> &Request {
        &self.request
    }

    fn hashes(&self) -> Result<Hashes> {
        self.work.lineup.hashes()
    }

    fn take(&mut self, folder: Folder) -> Result<()> {
        // An outside judge may have been rebuilt since the analysis that this one replaces.
        if !self.is_resumed && !self.work.lineup.is_repeatable() {
            Journal::open(&folder, Journal::RESULTS).clear()?;
        }
        self.folder = Some(folder);
        Ok(())
    }
}
