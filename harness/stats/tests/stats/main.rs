//! Checks against reference values, slow oracles and simulations whose truth is known.

mod bits;
mod calibration;
mod mean;
mod openings;
mod pairs;
mod ratings;
mod simulation;
mod sprt;

/// The rows of a reference table, without its header.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split(',').collect())
}

#[track_caller]
fn assert_near(actual: impl Into<Option<f64>>, expected: f64, tolerance: f64) {
    let actual = actual.into().expect("a finite figure");
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// JSON hides NaN and infinity as null, so this looks at the debug text.
#[track_caller]
fn assert_finite(result: &impl std::fmt::Debug) {
    let text = format!("{result:?}");
    assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
}
