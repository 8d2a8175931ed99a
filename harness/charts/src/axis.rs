//! Axes: their range, their ticks and the labels of those.

use libm::{exp10, log10};

/// Values beyond this cannot be drawn. It keeps every difference and product finite.
const LARGEST: f64 = 1e100;

/// What an axis measures, and how. Its range follows the data.
///
/// ```
/// # use flankbench_charts::Axis;
/// let time = Axis::log("Time per move").unit("s"); // 1 µs, 10 µs, …
/// let speed = Axis::linear("Leaves per second").including(0.0); // 0, 200 M, …
/// ```
#[derive(Clone, Debug)]
pub struct Axis {
    pub(crate) label: String,
    log: bool,
    unit: String,
    included: Vec<f64>,
}

impl Axis {
    /// An axis on which equal differences look equal.
    pub fn linear(label: impl Into<String>) -> Self {
        Self { label: label.into(), log: false, unit: String::new(), included: Vec::new() }
    }

    /// An axis on which equal ratios look equal. It has no place for zero or less.
    pub fn log(label: impl Into<String>) -> Self {
        Self { log: true, ..Self::linear(label) }
    }

    /// Writes a unit that takes SI prefixes, such as `s` or `B`, after each tick.
    /// Other units belong in the label.
    #[must_use]
    pub fn unit(mut self, unit: &str) -> Self {
        self.unit = unit.chars().take(8).collect();
        self
    }

    /// Stretches the range to reach `value`.
    #[must_use]
    pub fn including(mut self, value: f64) -> Self {
        self.included.push(value);
        self
    }

    /// Whether `value` has a place on this axis.
    pub(crate) fn holds(&self, value: f64) -> bool {
        value.abs() <= LARGEST && (!self.log || value >= 1.0 / LARGEST)
    }

    /// Fits the axis to `values`, with about `ticks` ticks. The range is widened at each end by
    /// the share `padding`, except at a zero that was asked for.
    pub(crate) fn scale(&self, values: impl IntoIterator<Item = f64>, ticks: f64, padding: f64) -> Scale {
        let (mut low, mut high, mut whole) = (f64::INFINITY, f64::NEG_INFINITY, true);
        for value in values.into_iter().chain(self.included.iter().copied()) {
            if self.holds(value) {
                let place = if self.log { log10(value) } else { value };
                (low, high) = (low.min(place), high.max(place));
                whole &= value.fract() == 0.0;
            }
        }
        if low > high {
            (low, high) = (0.0, 1.0);
        }
        let from_zero = !self.log && low == 0.0 && self.included.contains(&0.0);
        let margin = if high - low > (1e-9 * high.abs()).max(if self.log { 1e-6 } else { 1.0 / LARGEST }) {
            (high - low) * padding
        } else if self.log {
            0.5
        } else {
            (0.1 * high.abs()).max(if whole { 1.0 } else { 1.0 / LARGEST })
        };
        (low, high) = (if from_zero { 0.0 } else { low - margin }, high + margin);
        let ticks = if self.log {
            self.log_ticks(low, high, ticks, whole)
        } else {
            self.even_ticks(low, high, ticks, whole)
        };
        Scale { low, high, log: self.log, ticks }
    }

    /// Multiples of 1, 2 or 5 times a power of ten.
    fn even_ticks(&self, low: f64, high: f64, count: f64, whole: bool) -> Vec<Tick> {
        let rough = ((high - low) / count).max(if whole { 1.0 } else { 0.0 });
        let power = log10(rough).floor() as i32;
        let (digit, power) = match rough / ten_to(power) {
            ..1.3 => (1.0, power),
            ..2.8 => (2.0, power),
            ..7.0 => (5.0, power),
            _ => (1.0, power + 1),
        };
        let step = digit * ten_to(power);
        let (first, last) = ((low / step).ceil(), (high / step).floor());
        let largest = log10(first.abs().max(last.abs()).max(1.0) * step * (1.0 + 1e-12)).floor() as i32;
        let shift = if self.unit.is_empty() && largest == 3 { 0 } else { self.shift(largest) };
        (first as i64..=last as i64).map(|index| self.tick(index as f64 * step, shift, power)).collect()
    }

    /// Powers of ten, with 2 and 5 times each where there is room.
    fn log_ticks(&self, low: f64, high: f64, count: f64, whole: bool) -> Vec<Tick> {
        let digits: &[f64] = if (high - low) * 3.0 <= count * 1.3 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let stride = ((high - low) / (count * 1.3)).ceil().max(1.0) as i32;
        let ticks: Vec<Tick> = (low.floor() as i32..=high.ceil() as i32)
            .filter(|power| power % stride == 0)
            .flat_map(|power| digits.iter().map(move |digit| (digit * ten_to(power), power)))
            .filter(|&(value, _)| (low..=high).contains(&log10(value)))
            .map(|(value, power)| self.tick(value, self.shift(power), power))
            .collect();
        if ticks.len() < 3 && high - low < 1.0 {
            self.even_ticks(exp10(low), exp10(high), count.min(5.0), whole)
        } else {
            ticks
        }
    }

    /// The power of ten that a prefix takes out of a number of the size `10^power`.
    fn shift(&self, power: i32) -> i32 {
        if self.unit.is_empty() && (-4..0).contains(&power) { 0 } else { power.div_euclid(3) * 3 }
    }

    /// Labels `value` in units of `10^shift`, down to the digit for `10^last`.
    fn tick(&self, value: f64, shift: i32, last: i32) -> Tick {
        const PREFIXES: [&str; 11] = ["p", "n", "µ", "m", "", "k", "M", "G", "T", "P", "E"];
        let decimals = (shift - last).max(0) as usize;
        let number = format!("{:.decimals$}", value / ten_to(shift));
        let prefix = PREFIXES.get((shift / 3 + 4) as usize).filter(|_| shift >= 0 || !self.unit.is_empty());
        let label = match prefix {
            _ if value == 0.0 => "0".to_owned(),
            Some(prefix) => format!("{number} {prefix}{}", self.unit),
            None => format!("{number}e{shift} {}", self.unit),
        };
        Tick { value, label: label.trim_end().replace('-', "−") }
    }
}

fn ten_to(power: i32) -> f64 {
    exp10(power.into())
}

pub(crate) struct Tick {
    pub value: f64,
    pub label: String,
}

/// An axis fitted to its data.
pub(crate) struct Scale {
    low: f64,
    high: f64,
    log: bool,
    pub ticks: Vec<Tick>,
}

impl Scale {
    /// Where `value` lies between the pixels `start` and `end`. What is off the axis stops at its end.
    pub fn place(&self, value: f64, start: f64, end: f64) -> f64 {
        let place = if self.log { log10(value.max(0.0)) } else { value };
        start + (end - start) * ((place - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.ticks.iter().map(|tick| tick.label.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis, low: f64, high: f64) -> String {
        axis.scale([low, high], 6.0, 0.04).labels().collect::<Vec<_>>().join("|")
    }

    #[test]
    fn linear_ticks_are_round() {
        let linear = |low, high| labels(Axis::linear(""), low, high);
        assert_eq!(linear(-210.0, 830.5), "−200|0|200|400|600|800");
        assert_eq!(linear(0.0, 2000.0), "0|500|1000|1500|2000");
        assert_eq!(linear(0.0, 2.4e9), "0|0.5 G|1.0 G|1.5 G|2.0 G");
        assert_eq!(linear(0.1, 0.35), "0.10|0.15|0.20|0.25|0.30|0.35");
    }

    #[test]
    fn whole_numbers_get_whole_ticks() {
        assert_eq!(labels(Axis::linear(""), 1.0, 3.0), "1|2|3");
        assert_eq!(labels(Axis::linear(""), 7.0, 7.0), "6|7|8");
    }

    #[test]
    fn log_ticks_take_prefixes() {
        assert_eq!(labels(Axis::log("").unit("s"), 1e-7, 2e-3), "100 ns|1 µs|10 µs|100 µs|1 ms");
        assert_eq!(labels(Axis::log(""), 900.0, 2e7), "1 k|10 k|100 k|1 M|10 M");
        assert_eq!(labels(Axis::log(""), 2e8, 2e9), "200 M|500 M|1 G|2 G");
        assert_eq!(labels(Axis::log(""), 1e-3, 1.0), "0.001|0.01|0.1|1");
    }
}
