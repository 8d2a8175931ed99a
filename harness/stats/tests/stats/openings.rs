//! Errors that rest on openings, and ratings of fields that are hard to solve.

use flankbench_stats::{
    Cluster, Model, OpeningResult, PairCounts, Pairing, Ratio, Sprt, Trinomial, rate, rate_by_opening,
};

use crate::assert_near;
use crate::simulation::Dice;

#[test]
fn clusters_of_equal_size_get_students_interval_of_their_means() {
    let means = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
    let ratio: Ratio = means.into_iter().map(|mean| Cluster { total: 30 * mean, size: 30 }).collect();
    // Their standard deviation is 3.02765, and the tables give 2.262 for nine degrees of freedom.
    assert_near(ratio.clustered(0.0).error_95, 2.262 * 3.02765 / 10f64.sqrt(), 0.002);
}

#[test]
fn an_error_from_one_rare_event_is_nearly_doubled() {
    let ratio: Ratio =
        (0..1000).map(|at| Cluster { total: if at == 0 { -1000 } else { 0 }, size: 1 }).collect();
    assert_near(ratio.clustered(0.0).error_95, 2.0 * 1.962, 0.01);
}

/// A pairing with one pair from each opening, in which the first player made these half points.
fn pairing(first: usize, second: usize, half_points: &[u64]) -> (Pairing, Vec<OpeningResult>) {
    let mut counts = PairCounts::default();
    half_points.iter().for_each(|&class| counts.push(class as usize));
    let result = |(opening, &half_points)| OpeningResult { opening, games: 2, half_points };
    (
        Pairing::pairs(first, second, counts, counts.pairs()),
        half_points.iter().enumerate().map(result).collect(),
    )
}

fn error_of_last(players: usize, met: Vec<(Pairing, Vec<OpeningResult>)>) -> f64 {
    let (pairings, results): (Vec<_>, Vec<_>) = met.into_iter().unzip();
    let ratings = rate_by_opening(players, &pairings, |pairing| results[pairing].clone(), Some(0)).unwrap();
    ratings.players[players - 1].estimate.elo_95.unwrap()
}

#[test]
fn copies_of_an_opponent_add_no_evidence() {
    let mut dice = Dice::new(1);
    let results: Vec<_> = (0..400).map(|_| 2 * dice.below(3) as u64).collect();
    let alone = error_of_last(2, vec![pairing(1, 0, &results)]);
    let mut met: Vec<_> = (0..5).map(|copy| pairing(5, copy, &results)).collect();
    met.extend((0..5).flat_map(|a| (0..a).map(move |b| pairing(a, b, &[2; 400]))));
    assert_near(error_of_last(6, met), alone, 0.01 * alone);
}

#[test]
fn sweeping_copies_of_an_opponent_is_one_sweep() {
    let lower = |copies: usize| {
        let mut met: Vec<_> = (0..copies).map(|copy| pairing(copies, copy, &[4; 1000])).collect();
        met.extend((1..copies).map(|copy| pairing(copy, 0, &[2; 1000])));
        let (pairings, results): (Vec<_>, Vec<_>) = met.into_iter().unzip();
        let ratings = rate_by_opening(copies + 1, &pairings, |pairing| results[pairing].clone(), Some(0));
        ratings.unwrap().players[copies].estimate.lower.unwrap()
    };
    assert_near(lower(5), lower(1), 0.01);
}

#[test]
fn errors_add_up_along_a_chain_whose_links_share_their_luck() {
    let results = [0, 4].repeat(20);
    let one_link = error_of_last(2, vec![pairing(1, 0, &results)]);
    // The longer chain is past the limit of exact errors. The imagined opening is not shared.
    for links in [100, 1500] {
        let chain = (0..links).map(|link| pairing(link + 1, link, &results)).collect();
        assert_near(error_of_last(links + 1, chain) / links as f64, one_link, 0.01 * one_link);
    }
}

#[test]
fn a_long_chain_has_the_sum_of_its_links_ratings() {
    let mut dice = Dice::new(2);
    let wins: Vec<u64> = (0..5000).map(|_| 1 + dice.below(19) as u64).collect();
    let link = |(at, &wins): (usize, &u64)| Pairing::games(at + 1, at, wins, 0, 20 - wins);
    let ratings = rate(5001, &wins.iter().enumerate().map(link).collect::<Vec<_>>(), Some(0)).unwrap();
    let mut elo = 0.0;
    for (rating, wins) in ratings.players[1..].iter().zip(wins) {
        elo += 400.0 * (wins as f64 / (20 - wins) as f64).log10();
        assert_near(rating.estimate.elo, elo, 0.001);
    }
}

#[test]
fn a_long_band_has_ratings_that_expect_the_points_scored() {
    let mut dice = Dice::new(3);
    let links = (3..3000).flat_map(|a| [1, 2, 3].map(|back| (a, a - back)));
    let results: Vec<_> = links.map(|(a, b)| (a, b, 1 + dice.below(9) as u64)).collect();
    let pairings: Vec<_> =
        results.iter().map(|&(a, b, wins)| Pairing::games(a, b, wins, 0, 10 - wins)).collect();
    let ratings = rate(3000, &pairings, None).unwrap().players;
    let mut surplus = vec![0.0; 3000];
    for (a, b, wins) in results {
        let gap = ratings[a].estimate.elo.unwrap() - ratings[b].estimate.elo.unwrap();
        let extra = wins as f64 - 10.0 * flankbench_stats::expected_score(gap);
        surplus[a] += extra;
        surplus[b] -= extra;
    }
    assert!(surplus.iter().all(|points| points.abs() < 1e-5));
}

#[test]
fn losing_to_the_best_earns_no_rank() {
    let games =
        [Pairing::games(0, 1, 990, 0, 10), Pairing::games(1, 2, 990, 0, 10), Pairing::games(0, 3, 1, 0, 0)];
    let ratings = rate(4, &games, None).unwrap();
    assert!(ratings.players[3].estimate.upper > ratings.players[0].estimate.elo);
    assert_eq!(ratings.ranking, [0, 1, 2, 3]);
}

#[test]
fn single_games_have_the_figures_of_their_definitions() {
    let games = Trinomial { wins: 5200, draws: 300, losses: 4500 };
    let deviation = (0.52 + 0.03 / 4.0 - 0.535 * 0.535_f64).sqrt();
    let normalized = 0.035 / deviation * 800.0 / 10f64.ln();
    assert_near(games.statistics().normalized_elo, normalized, 0.001);
    // In units of normalized Elo, one game has a deviation of 800 / ln 10, so the ratio is nearly this.
    let llr = 10_000.0 * 10.0 * (normalized - 5.0) / (800.0 / 10f64.ln()).powi(2);
    assert_near(Sprt::stronger(Model::Normalized).llr_of_games(games), llr, 0.02 * llr);
}
