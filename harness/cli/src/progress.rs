//! Events on standard error: a bar on a terminal, and now and then a line in a log.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use flankbench_job::{Event, Stage};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::context::{note, warn};

const REDRAW: Duration = Duration::from_millis(100);
const LOG_LINE: Duration = Duration::from_secs(20);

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
        (Event::Done(done), Some(bar)) => {
            bar.done = done;
            bar.draw();
        }
        (Event::Standing(standing), Some(bar)) => bar.standing = standing.into(),
        (Event::Searching(search), Some(bar)) => {
            bar.standing = format!(
                "{:.0} M nodes, score {:+} to {:+}",
                search.nodes as f64 / 1e6,
                search.lower,
                search.upper
            );
            bar.draw();
        }
        (Event::Warning(warning), Some(bar)) => bar.bar.suspend(|| warn([warning])),
        (Event::Warning(warning), None) => warn([warning]),
        (Event::Note(text), Some(_)) => screen.last_words.push(text.into()),
        (Event::Note(text), None) => note(text),
        _ => {}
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

/// It leaves nothing on the screen once it is dropped.
struct Bar {
    bar: ProgressBar,
    title: String,
    unit: &'static str,
    done: u64,
    standing: String,
    next_redraw: Instant,
}

impl Bar {
    fn new(Stage { title, unit, done, total, .. }: Stage) -> Self {
        let (bar, layout) = match total {
            Some(total) => {
                (ProgressBar::new(total), "{bar:16} {human_pos}/{human_len} {rate}, {eta} left  {wide_msg}")
            }
            None => (ProgressBar::no_length(), "{elapsed} {human_pos} {rate}  {wide_msg}"),
        };
        let rate = move |state: &ProgressState, to: &mut dyn std::fmt::Write| {
            _ = write!(to, "{unit}, {:.*}/s", usize::from(state.per_sec() < 10.0), state.per_sec());
        };
        let style = ProgressStyle::with_template(layout).expect("the layout is valid").with_key("rate", rate);
        let bar = bar.with_style(style).with_position(done).with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        let next_redraw = Instant::now() + if bar.is_hidden() { LOG_LINE } else { REDRAW };
        Self { bar, title: title.into(), unit, done, standing: String::new(), next_redraw }
    }

    fn draw(&mut self) {
        if Instant::now() < self.next_redraw {
            return;
        }
        let Self { bar, title, unit, done, standing, .. } = self;
        let remark = format!("{title}  {standing}");
        let pause = if bar.is_hidden() {
            let total = bar.length().map(|total| format!(" of {total}")).unwrap_or_default();
            note(format!("{done}{total} {unit}  {}", remark.trim()).trim_end());
            LOG_LINE
        } else {
            bar.set_message(remark.trim().to_owned());
            bar.set_position(*done);
            REDRAW
        };
        self.next_redraw = Instant::now() + pause;
    }
}
