//! `report.html` while its job is at work.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, SystemTime},
};

use flankbench_charts::{Page, live};
use flankbench_job::{Event, Progress};
use flankbench_text::AtomicFile;

use crate::report::PAGE;

/// A job that ends sooner writes only its final page.
const FIRST_WRITE: Duration = Duration::from_millis(1500);
const NEXT_WRITE: Duration = Duration::from_secs(5);

/// Rewrites a folder's page from the events of its job, on a thread of its own. It does so even while the job
/// says nothing, which is how a browser tells a slow job from one that was killed.
pub struct LivePage {
    state: Arc<Mutex<State>>,
    /// Dropping the sender ends the thread.
    writer: Mutex<Option<(Sender<()>, JoinHandle<()>)>>,
    path: PathBuf,
}

struct State {
    html: Arc<str>,
    /// Whether there is anything to leave in the folder: a page of the job, or one that was written.
    has_begun: bool,
    progress: Option<Progress>,
}

impl LivePage {
    /// Until the job shows a page, this one has only `title` and the job's progress.
    pub fn new(folder: &Path, title: &str) -> Self {
        let path = folder.join(PAGE);
        let state = Arc::new(Mutex::new(State {
            html: Page::new(title).html().into(),
            has_begun: false,
            progress: None,
        }));
        let (stop, stopped) = mpsc::channel();
        let (shared, file) = (state.clone(), path.clone());
        let thread = thread::spawn(move || {
            let mut pause = FIRST_WRITE;
            while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let mut state = lock(&shared);
                state.has_begun = true;
                let html = state.html.clone();
                let status = state.progress.as_ref().map(|progress| format!(": {progress}"));
                drop(state);
                write(&file, &under_way(&html, &format!("Running{}", status.unwrap_or_default())));
                pause = NEXT_WRITE;
            }
        });
        Self { state, writer: Mutex::new(Some((stop, thread))), path }
    }

    /// Takes in an event of the job.
    pub fn hear(&self, event: Event) {
        let state = &mut *lock(&self.state);
        match (event, &mut state.progress) {
            (Event::Page(html), _) => {
                state.html = html.into();
                state.has_begun = true;
            }
            (Event::Began(stage), progress) => *progress = Some(Progress::new(stage)),
            (event, Some(progress)) => progress.hear(event),
            (_, None) => {}
        }
    }

    /// Leaves the file alone from now on, for the final page. Says whether that is news.
    pub fn stop(&self) -> bool {
        lock(&self.writer).take().is_some_and(|(stop, thread)| {
            drop(stop);
            thread.join().is_ok()
        })
    }
}

/// A job that an error ended writes no final page, so its last one must stop reloading.
impl Drop for LivePage {
    fn drop(&mut self) {
        if self.stop() && lock(&self.state).has_begun {
            write(&self.path, &flankbench_charts::stopped(&lock(&self.state).html));
        }
    }
}

/// A page that says `status`, and reloads itself.
pub(crate) fn under_way(html: &str, status: &str) -> String {
    live(html, status, SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis())
}

/// A page that cannot be written is no reason to end the job. The final one will tell of the trouble.
fn write(path: &Path, html: &str) {
    if let Ok(mut file) = AtomicFile::create(path)
        && file.write_all(html.as_bytes()).is_ok()
    {
        _ = file.commit_without_waiting();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
