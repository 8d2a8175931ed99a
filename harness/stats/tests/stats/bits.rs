use flankbench_stats::{Model, PairCounts, Pairing, Sprt, rate};

/// The figures are this crate's own, frozen. Other tests show that they are right; this one fails
/// on a machine, or after a change, that would write different bytes for the same games.
#[test]
fn results_have_the_same_bits_everywhere() {
    let counts = PairCounts([48, 3, 101, 5, 43]);
    let pairings =
        [Pairing::pairs(0, 1, counts, 150), Pairing::games(1, 2, 7, 1, 3), Pairing::games(2, 0, 4, 0, 5)];
    let results = (
        counts.statistics(20),
        Sprt::stronger(Model::Normalized).llr_of_counts(&counts, 200),
        rate(3, &pairings, None).unwrap().players[2],
    );
    let frozen = include_str!("bits.json").trim_end();
    assert_eq!(serde_json::to_string(&results).unwrap(), frozen);
}
