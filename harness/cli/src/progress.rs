//! Events on standard error: a bar on a terminal, and a line every ten seconds in a log.

use std::{
    sync::{Mutex, MutexGuard, Once, PoisonError},
    thread,
    time::{Duration, Instant},
};

use flankbench_job::{Event, Progress, Stage};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::context::{note, warn};

const REDRAW: Duration = Duration::from_millis(100);
const LOG_LINE: Duration = Duration::from_secs(10);

/// There is one standard error, so there is one of these.
struct Screen {
    bar: Option<Bar>,
    /// The notes that came after the work began. They are to follow its answer.
    last_words: Vec<String>,
}

fn screen() -> MutexGuard<'static, Screen> {
    static SCREEN: Mutex<Screen> = Mutex::new(Screen { bar: None, last_words: Vec::new() });
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows an event.
pub fn show(event: Event) {
    let screen = &mut *screen();
    match (event, &mut screen.bar) {
        (Event::Began(stage), bar) => {
            // The old bar has to clear its line first.
            *bar = None;
            *bar = Some(Bar::new(stage));
        }
        (Event::Warning(warning), Some(bar)) => bar.bar.suspend(|| warn([warning])),
        (Event::Warning(warning), None) => warn([warning]),
        (Event::Forecast(text), Some(bar)) => bar.bar.suspend(|| note(text)),
        (Event::Note(text), Some(_)) => screen.last_words.push(text.into()),
        (Event::Note(text) | Event::Forecast(text), None) => note(text),
        (event, Some(bar)) => {
            bar.progress.hear(event);
            bar.draw();
        }
        (_, None) => {}
    }
}

/// Takes the bar off the screen.
pub fn clear() {
    screen().bar = None;
}

/// Writes the notes that have waited for the end of the command.
pub fn say_the_rest() {
    clear();
    screen().last_words.drain(..).for_each(note);
}

/// A thread writes the log, so that its lines come steadily however long a game or a stage takes.
fn start_log() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        thread::spawn(|| {
            loop {
                thread::sleep(LOG_LINE);
                screen().bar.iter().filter(|bar| bar.bar.is_hidden()).for_each(|bar| note(&bar.progress));
            }
        });
    });
}

/// It leaves nothing on the screen once it is dropped.
struct Bar {
    bar: ProgressBar,
    progress: Progress,
    next_redraw: Instant,
}

impl Bar {
    fn new(stage: Stage) -> Self {
        let Stage { unit, done, total, .. } = stage;
        let (bar, layout) = match total {
            Some(total) => (ProgressBar::new(total), "{bar:16} {human_pos}/{human_len} {rate}{wide_msg}"),
            None => (ProgressBar::no_length(), "{elapsed} {human_pos} {rate}{wide_msg}"),
        };
        let rate = move |state: &ProgressState, to: &mut dyn std::fmt::Write| {
            _ = write!(to, "{unit}, {:.*}/s", usize::from(state.per_sec() < 10.0), state.per_sec());
        };
        let style = ProgressStyle::with_template(layout).expect("the layout is valid").with_key("rate", rate);
        let bar = bar.with_style(style).with_position(done).with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        if bar.is_hidden() {
            start_log();
        }
        Self { bar, progress: Progress::new(stage), next_redraw: Instant::now() + REDRAW }
    }

    fn draw(&mut self) {
        let Self { bar, progress, next_redraw } = self;
        if Instant::now() >= *next_redraw {
            let left = progress.time_left().map(|left| format!(", {left}")).unwrap_or_default();
            progress.total.inspect(|&total| bar.set_length(total));
            bar.set_message(format!("{left}  {}", progress.remark()));
            bar.set_position(progress.done);
            *next_redraw = Instant::now() + REDRAW;
        }
    }
}
