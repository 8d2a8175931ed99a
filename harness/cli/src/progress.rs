//! Progress on standard error: a bar on a terminal, and now and then a line in a log.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::context::note;

const REDRAW: Duration = Duration::from_millis(100);
const LOG_LINE: Duration = Duration::from_secs(20);

/// It leaves nothing on the screen once it is dropped.
pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    next_redraw: Instant,
}

impl Progress {
    /// Work on `unit`s, of which `done` are already done, out of `total` if that is known.
    pub fn new(unit: &'static str, done: u64, total: Option<u64>) -> Self {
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
        Self { bar, unit, next_redraw }
    }

    /// Says how far the work is. `remark` is asked for only when it will be shown.
    pub fn set(&mut self, done: u64, remark: impl FnOnce() -> String) {
        let began = Instant::now();
        if began < self.next_redraw {
            return;
        }
        let pause = if self.bar.is_hidden() {
            let total = self.bar.length().map(|total| format!(" of {total}")).unwrap_or_default();
            note(format!("{done}{total} {}  {}", self.unit, remark()).trim_end());
            LOG_LINE
        } else {
            self.bar.set_message(remark());
            self.bar.set_position(done);
            REDRAW
        };
        // However costly the remark is, it takes no more than a hundredth of the time.
        self.next_redraw = Instant::now() + pause.max(100 * began.elapsed());
    }
}
