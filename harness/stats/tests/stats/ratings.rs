use flankbench_stats::{PairCounts, Pairing, RatingError, Ratings, Standing, expected_score, rate};

use crate::simulation::Dice;
use crate::{assert_finite, assert_near, rows};

const NAMES: [&str; 5] = ["alder", "birch", "cedar", "larch", "maple"];

fn reference_games() -> Vec<Pairing> {
    let index = |name| NAMES.iter().position(|&known| known == name).unwrap();
    let pairing = |row: Vec<&'static str>| {
        let [wins, draws, losses] = [2, 3, 4].map(|i| row[i].parse().unwrap());
        Pairing::games(index(row[0]), index(row[1]), wins, draws, losses)
    };
    rows(flankbench_data::reference::RATINGS_GAMES).map(pairing).collect()
}

fn sweep(winner: usize, loser: usize, games: u64) -> Pairing {
    Pairing::games(winner, loser, games, 0, 0)
}

fn standings(ratings: &Ratings) -> Vec<Standing> {
    ratings.players.iter().map(|rating| rating.standing).collect()
}

#[test]
fn ratings_match_the_worked_case() {
    let ratings = rate(5, &reference_games(), Some(0)).unwrap();
    let expected = rows(flankbench_data::reference::RATINGS);
    for (rating, row) in ratings.players.iter().zip(expected) {
        assert_near(rating.estimate.elo, row[1].parse().unwrap(), 0.006);
    }
    assert_eq!(ratings.ranking, [4, 3, 2, 1, 0]);
    assert_eq!(ratings.players[0].games, 90);
    let centred = rate(5, &reference_games(), None).unwrap().players;
    assert_near(centred.iter().map(|rating| rating.estimate.elo).sum::<Option<f64>>(), 0.0, 1e-9);
}

#[test]
fn two_players_get_the_figures_of_their_match() {
    let counts = PairCounts([1500, 140, 3300, 131, 2410]);
    for distinct in [counts.pairs(), 1000] {
        let ratings = rate(2, &[Pairing::pairs(1, 0, counts, distinct)], Some(0)).unwrap();
        let (rating, expected) = (ratings.players[1].estimate, counts.statistics(distinct).estimate);
        assert_near(rating.elo, expected.elo.unwrap(), 1e-6);
        assert_near(rating.elo_95, expected.elo_95.unwrap(), 0.02);
    }
    let counts = PairCounts([0, 0, 0, 0, 50]);
    let ratings = rate(2, &[Pairing::pairs(0, 1, counts, 10)], None).unwrap();
    assert_eq!(standings(&ratings), [Standing::Unbeaten, Standing::Reference]);
    assert_near(ratings.players[0].estimate.lower, counts.statistics(10).estimate.lower.unwrap(), 1e-6);
}

#[test]
fn one_repeated_pair_gives_a_wide_error() {
    let ratings = rate(2, &[Pairing::pairs(0, 1, PairCounts([0, 0, 1000, 0, 0]), 1)], Some(0));
    assert!(ratings.unwrap().players[1].estimate.elo_95.unwrap() > 400.0);
}

#[test]
fn sweeps_get_bounds_and_leave_the_others_alone() {
    use Standing::*;
    let mut games = reference_games();
    let before = rate(5, &games, None).unwrap().players;
    games.extend([sweep(5, 4, 1), sweep(0, 6, 20), sweep(5, 7, 3), sweep(7, 6, 3)]);
    games.extend([Pairing::games(8, 9, 5, 0, 5), sweep(8, 3, 9), sweep(6, 10, 2)]);
    games.push(Pairing::games(11, 12, 3, 0, 1));
    let ratings = rate(14, &games, None).unwrap();
    for (after, before) in ratings.players.iter().zip(before) {
        assert_eq!(after.estimate, before.estimate);
    }
    let expected = [Unbeaten, Below, Unlinked, Above, Above, NeverScored, Rated, Rated, NoGames];
    assert_eq!(standings(&ratings)[5..], expected);
    let estimate = |player: usize| ratings.players[player].estimate;
    let gap = estimate(0).upper.unwrap() - estimate(6).upper.unwrap();
    assert_near(expected_score(gap).powi(20), 0.05, 1e-9);
    assert_eq!((estimate(5).elo, estimate(7).lower, estimate(7).upper), (None, None, None));
    assert_eq!(ratings.ranking, [5, 4, 8, 9, 3, 2, 1, 0, 6, 10, 7, 11, 12, 13]);
    assert_eq!([0, 10, 11, 13].map(|player| ratings.players[player].group), [0, 0, 1, 2]);
}

#[test]
fn a_swept_anchor_is_zero_and_the_others_keep_their_order() {
    let mut games = reference_games();
    games.extend((0..5).map(|player| sweep(player, 5, 100)));
    let ratings = rate(6, &games, Some(5)).unwrap();
    assert_eq!(ratings.ranking, [4, 3, 2, 1, 0, 5]);
    assert_eq!(ratings.players[5].estimate.elo, Some(0.0));
    for rating in &ratings.players[..5] {
        assert_eq!((rating.standing, rating.estimate.elo), (Standing::Above, None));
        assert!(rating.estimate.lower.unwrap() > 500.0);
    }
}

#[test]
fn impossible_input_is_refused() {
    let games = [sweep(0, 1, 1), sweep(0, 2, 0)];
    assert_eq!(rate(3, &games, Some(2)), Err(RatingError::AnchorNeverPlayed(2)));
    assert_eq!(rate(3, &games, Some(3)), Err(RatingError::UnknownPlayer(3)));
    assert_eq!(rate(2, &games, None), Err(RatingError::UnknownPlayer(2)));
    assert_eq!(rate(2, &[sweep(1, 1, 1)], None), Err(RatingError::SelfPairing(1)));
    assert_eq!(rate(0, &[], None).unwrap().groups, 0);
}

#[test]
fn any_results_in_any_order_give_ratings_that_expect_the_points_scored() {
    let mut dice = Dice::new(8);
    for _ in 0..1000 {
        let players = 2 + dice.below(12);
        let mut result = || {
            let a = dice.below(players);
            let b = (a + 1 + dice.below(players - 1)) % players;
            (a, b, [0; 2].map(|_| [0, 0, 1, 2, 30, 1_000_000][dice.below(6)]))
        };
        let results: Vec<_> = (0..2 * players).map(|_| result()).collect();
        let games = results.iter().map(|&(a, b, [won, lost])| Pairing::games(a, b, won, 0, lost));
        let ratings = rate(players, &games.collect::<Vec<_>>(), None).unwrap();
        assert_finite(&ratings);
        let apart = results.iter().rev().flat_map(|&(a, b, [w, l])| [sweep(b, a, l), sweep(a, b, w)]);
        assert_eq!(rate(players, &apart.collect::<Vec<_>>(), None).unwrap(), ratings);
        let mut surplus = vec![0.0; players];
        for &(a, b, [won, lost]) in &results {
            if let [Some(x), Some(y)] = [a, b].map(|i| ratings.players[i].estimate.elo) {
                let extra = won as f64 - (won + lost) as f64 * expected_score(x - y);
                (surplus[a], surplus[b]) = (surplus[a] + extra, surplus[b] - extra);
            }
        }
        assert!(surplus.iter().all(|points| points.abs() < 1e-3), "{results:?} {surplus:?}");
    }
}

#[test]
fn a_long_chain_of_sweeps_is_ranked_in_order() {
    let games: Vec<_> = (1..20_000).map(|player| sweep(player - 1, player, 1)).collect();
    assert!(rate(20_000, &games, None).unwrap().ranking.is_sorted());
}
