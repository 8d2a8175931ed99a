//! How far a stage has come, in words.

use std::{
    fmt,
    time::{Duration, Instant},
};

use crate::{Event, Stage};

/// What the events of one stage add up to. It prints as a line, such as
/// `400 of 1000 games, about 3 min left  logistic Elo +12.0 ± 30.1`.
#[derive(Clone, Debug)]
pub struct Progress {
    title: String,
    unit: &'static str,
    /// How many units are done.
    pub done: u64,
    /// How many there are, if that is known.
    pub total: Option<u64>,
    expected: Option<u64>,
    standing: String,
    began: (Instant, u64),
    /// The first units of a resumed job may come from its journal, in no time.
    first_done: Option<(Instant, u64)>,
}

impl Progress {
    /// A stage that begins now.
    pub fn new(Stage { title, unit, done, total }: Stage) -> Self {
        Self {
            title: title.into(),
            unit,
            done,
            total,
            expected: total,
            standing: String::new(),
            began: (Instant::now(), done),
            first_done: None,
        }
    }

    /// Takes in what an event says of the stage.
    pub fn hear(&mut self, event: Event) {
        match event {
            Event::Done(done) => {
                self.done = done;
                self.first_done.get_or_insert_with(|| (Instant::now(), done));
            }
            Event::Expected(units) => {
                self.expected = Some(units);
                self.total = self.total.and(self.expected);
            }
            Event::Standing(standing) => self.standing = standing.into(),
            Event::Searching(search) => {
                let millions = search.nodes as f64 / 1e6;
                self.standing =
                    format!("{millions:.0} M nodes, score {:+} to {:+}", search.lower, search.upper);
            }
            _ => {}
        }
    }

    /// The title of the stage and the result so far.
    pub fn remark(&self) -> String {
        format!("{}  {}", self.title, self.standing).trim().into()
    }

    /// Such as `about 3 min left`, once there is a pace to go by.
    pub fn time_left(&self) -> Option<String> {
        let left = self.expected?.checked_sub(self.done).filter(|&left| left > 0)?;
        let seconds_a_unit = [self.began, self.first_done?].map(|(then, done)| {
            (self.done > done).then(|| then.elapsed().as_secs_f64() / (self.done - done) as f64)
        });
        let slower = seconds_a_unit.into_iter().flatten().reduce(f64::max)?;
        Some(format!("about {} left", rough_time(Duration::try_from_secs_f64(slower * left as f64).ok()?)))
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.total.map(|total| format!(" of {total}")).unwrap_or_default();
        let left = self.time_left().map(|left| format!(", {left}")).unwrap_or_default();
        f.pad(format!("{}{total} {}{left}  {}", self.done, self.unit, self.remark()).trim_end())
    }
}

/// A time as exactly as a forecast deserves: `40 s`, `12 min`, `3.5 h` or `2.1 days`.
pub fn rough_time(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    match time.as_secs() {
        ..100 => format!("{:.0} s", seconds.ceil()),
        100..6000 => format!("{:.0} min", seconds / 60.0),
        6000..172_800 => format!("{:.1} h", seconds / 3600.0),
        _ => format!("{:.1} days", seconds / 86_400.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ago(seconds: u64) -> Instant {
        Instant::now() - Duration::from_secs(seconds)
    }

    #[test]
    fn the_time_left_follows_the_pace_and_the_forecast_but_not_a_journal() {
        let mut progress = Progress::new(Stage::new("games", 0, Some(1000)));
        assert_eq!(progress.to_string(), "0 of 1000 games");
        progress.began.0 = ago(20);
        progress.first_done = Some((ago(20), 390));
        progress.hear(Event::Done(400));
        progress.hear(Event::Standing("level"));
        assert_eq!(progress.to_string(), "400 of 1000 games, about 20 min left  level");
        progress.hear(Event::Expected(7600));
        assert_eq!(progress.to_string(), "400 of 7600 games, about 4.0 h left  level");
    }
}
