//! Running a job to its end.

use std::{
    collections::HashSet,
    ops::ControlFlow,
    sync::Arc,
    time::{Duration, Instant},
};

use flankbench_players::Registry;

use crate::{Cluster, Event, Job, Listener, Result, Round, Work, Workers, cluster::Remote, spares::Spares};

/// Where jobs are played: on this machine's threads, or on a cluster. No result depends on it.
#[derive(Clone)]
pub struct Executor {
    /// The threads, the instruction set and the stop flag.
    pub workers: Workers,
    /// The kinds of player.
    pub registry: Registry,
    /// The other machines, if they are to play.
    pub cluster: Option<Arc<dyn Cluster>>,
}

impl Executor {
    /// An executor on this machine.
    pub fn new(registry: &Registry, workers: &Workers) -> Self {
        Self { workers: workers.clone(), registry: registry.clone(), cluster: None }
    }

    /// Plays what is left of a job. After an error, and after an interruption, what was committed is saved.
    pub fn run<J: Job>(&self, job: &mut J, listen: Listener) -> Result<()> {
        self.run_showing(job, listen, |_| None)
    }

    /// The same, with a [page](Event::Page) now and then if the job has a folder. However slow `page` is, it
    /// gets a fiftieth of the time.
    pub fn run_showing<J: Job>(
        &self,
        job: &mut J,
        listen: Listener,
        mut page: impl FnMut(&J) -> Option<String>,
    ) -> Result<()> {
        let mut teller = Teller::new(listen, job);
        // A job that is resumed has something to show at once.
        let first_page = Duration::from_secs((job.stage().done == 0).into());
        let mut pages = Pace::new(Duration::from_secs(4), 50).first_after(first_page);
        let mut show = |job: &J, listen: Listener| {
            if let Some(page) = job.folder().and_then(|_| pages.now_and_then(|| page(job))?) {
                listen(Event::Page(&page));
            }
        };
        show(job, teller.listen);
        self.run_watched(job, |job| {
            teller.tell(job);
            show(job, teller.listen);
        })
    }

    /// The same, showing the job itself to `watch` after every commit.
    pub fn run_watched<J: Job>(&self, job: &mut J, watch: impl FnMut(&J)) -> Result<()> {
        let played = self.play_rounds(job, watch);
        let saved = job.save();
        played
            .and(saved)
            .map_err(|error| job.folder().into_iter().fold(error, |error, folder| folder.with_way_on(error)))
    }

    fn play_rounds<J: Job>(&self, job: &mut J, mut watch: impl FnMut(&J)) -> Result<()> {
        let work = job.work();
        let threads = work.threads(&self.workers);
        let remote = self.cluster.as_deref().map(|cluster| Remote::new(cluster, &*work, self)).transpose()?;
        // Workers last from round to round, so that outside engines start only once.
        let workers = Spares::default();
        // A job that is killed loses about a second's work.
        let mut saving = Pace::new(Duration::from_secs(1), 20);
        while let Some(Round { units, decision }) = job.next_round()? {
            self.workers.check()?;
            let commit = |batch| -> Result<ControlFlow<()>> {
                let flow = job.commit(batch)?;
                saving.now_and_then(|| job.save()).transpose()?;
                watch(job);
                Ok(flow)
            };
            match &remote {
                Some(remote) => remote.play(&decision, units, commit)?,
                None => threads.in_order(
                    units,
                    J::Work::AHEAD,
                    || workers.take(|_| true).unwrap_or_else(|| workers.adopt(work.worker())),
                    |worker, units, stop| J::Work::play(worker, &decision, units, stop),
                    commit,
                )?,
            }
        }
        Ok(())
    }
}

/// Turns the states of a job into events.
struct Teller<'a> {
    listen: Listener<'a>,
    standings: Pace,
    warnings: Pace,
    told: HashSet<String>,
    has_forecast: bool,
}

impl<'a> Teller<'a> {
    fn new(listen: Listener<'a>, job: &impl Job) -> Self {
        listen(Event::Began(job.stage()));
        Self {
            listen,
            standings: Pace::new(Duration::from_millis(200), 100),
            // A job that ends sooner gives its warnings with its result.
            warnings: Pace::new(Duration::from_secs(2), 100),
            told: HashSet::new(),
            has_forecast: false,
        }
    }

    fn tell(&mut self, job: &impl Job) {
        let outlook = || (job.standing(), job.expected(), (!self.has_forecast).then(|| job.forecast()));
        if let Some((standing, expected, forecast)) = self.standings.now_and_then(outlook) {
            (self.listen)(Event::Standing(&standing));
            expected.inspect(|&units| (self.listen)(Event::Expected(units)));
            if let Some(forecast) = forecast.flatten() {
                (self.listen)(Event::Forecast(&forecast));
                self.has_forecast = true;
            }
        }
        for warning in self.warnings.now_and_then(|| job.early_warnings()).unwrap_or_default() {
            if self.told.insert(warning.clone()) {
                (self.listen)(Event::Warning(&warning));
            }
        }
        (self.listen)(Event::Done(job.stage().done));
    }
}

/// Keeps a chore to a small share of the time, however costly it is.
struct Pace {
    least_pause: Duration,
    /// The pause after the chore is at least this many times as long as the chore.
    thrift: u32,
    due: Instant,
}

impl Pace {
    fn new(least_pause: Duration, thrift: u32) -> Self {
        Self { least_pause, thrift, due: Instant::now() + least_pause }
    }

    fn first_after(self, pause: Duration) -> Self {
        Self { due: Instant::now() + pause, ..self }
    }

    fn now_and_then<T>(&mut self, chore: impl FnOnce() -> T) -> Option<T> {
        let began = Instant::now();
        let done = (began >= self.due).then(chore)?;
        self.due = Instant::now() + self.least_pause.max(self.thrift * began.elapsed());
        Some(done)
    }
}
