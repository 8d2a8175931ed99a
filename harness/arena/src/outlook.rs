//! What a run can say of itself while it is under way.

use flankbench_text::printable;

use crate::{Summary, TestSummary};

const MOST_STANDING: usize = 8;
/// With fewer points than this, the path says too little of its own drift.
const LEAST_PATH: usize = 20;

/// The result so far, in one line.
pub(crate) fn standing(summary: &Summary) -> String {
    if let Some(pairing) = summary.only_pairing() {
        let test = summary.test.as_ref().map(|TestSummary { llr, llr_bounds: (lower, upper), .. }| {
            format!("LLR {llr:+.2} ({lower:+.2}, {upper:+.2}), ")
        });
        return format!("{}logistic Elo {}", test.unwrap_or_default(), pairing.statistics.estimate);
    }
    let rows = summary.ranking.by_group().next().unwrap_or_default();
    let shown =
        rows.iter().take(MOST_STANDING).map(|row| format!("{} {}", printable(&row.player), row.estimate));
    let others = summary.ranking.ratings.len() - rows.len().min(MOST_STANDING);
    let others = (others > 0).then(|| format!("{others} more"));
    format!("Elo: {}", shown.chain(others).collect::<Vec<_>>().join(" | "))
}

/// The mean number of further pairs that a random walk, with the drift and the spread of the test's path so
/// far, takes to reach either bound.
pub(crate) fn pairs_left(path: &[(u64, f64)], (lower, upper): (f64, f64)) -> Option<u64> {
    let &(pairs, llr) = path.last().filter(|_| path.len() >= LEAST_PATH)?;
    let drift = llr / pairs as f64;
    let surprise = |step: &[(u64, f64)]| step[1].1 - step[0].1 - drift * (step[1].0 - step[0].0) as f64;
    let variance = path.windows(2).map(|step| surprise(step).powi(2)).sum::<f64>() / pairs as f64;
    // Seen so that the walk drifts upwards, nothing overflows.
    let (behind, width) = (if drift < 0.0 { upper - llr } else { llr - lower }, upper - lower);
    let slope = 2.0 * drift.abs() / variance;
    let left = if slope * width < 1e-3 {
        behind * (width - behind) / variance
    } else {
        ((-slope * behind).exp_m1() / (-slope * width).exp_m1() * width - behind) / drift.abs()
    };
    (left.is_finite() && left >= 0.0).then_some(left as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The gambler's ruin: a walk of unit steps between -100 and 100 has these mean lengths.
    #[test]
    fn the_pairs_left_are_those_of_a_random_walk() {
        let walk = |steps: &[f64]| {
            let llrs = steps
                .iter()
                .cycle()
                .take(100)
                .scan(0.0, |llr, step| Some(*llr + step).inspect(|&next| *llr = next));
            let path: Vec<_> = (0..).zip([0.0].into_iter().chain(llrs)).collect();
            pairs_left(&path, (-100.0, 100.0)).unwrap()
        };
        assert_eq!(walk(&[1.0, -1.0]), 100 * 100);
        assert!(walk(&[1.0, 1.0, 1.0, -1.0]).abs_diff(100) <= 1);
        assert!(walk(&[-1.0, -1.0, -1.0, 1.0]).abs_diff(100) <= 1);
    }
}
