use flankbench_stats::Mean;

use crate::assert_near;

fn mean_of(values: impl IntoIterator<Item = i32>) -> Mean {
    let mut mean = Mean::default();
    values.into_iter().for_each(|value| mean.push(value));
    mean
}

#[test]
fn errors_follow_the_published_table_of_students_distribution() {
    // These values lie one unit from their mean, however large that is.
    let mean = mean_of((0..1000).map(|i| i32::MAX - 2 * (i % 2)));
    for (freedom, t) in [(1, 12.706), (3, 3.182), (4, 2.776), (10, 2.228), (120, 1.980)] {
        let error = t / (freedom as f64).sqrt();
        assert_near(mean.estimate(freedom + 1).error_95, error, error * 1e-3);
    }
}

#[test]
fn there_is_no_error_bar_without_variation() {
    assert_eq!(mean_of([]).estimate(0).to_string(), "unknown");
    assert_eq!(mean_of([-6; 100]).estimate(100).to_string(), "-6.00");
    assert_eq!(mean_of([1, 2]).estimate(1).to_string(), "+1.50");
}

#[test]
fn parts_add_up_to_the_whole_in_any_order() {
    let mut parts = mean_of(10..50);
    parts += mean_of((-70..10).rev());
    assert_eq!(parts.estimate(120), mean_of(-70..50).estimate(120));
    assert_near(parts.estimate(120).mean, -10.5, 0.0);
}
