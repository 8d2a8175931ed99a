use flankbench_regression::{Climb, Ladder, Placement};

use crate::{registry, spec, threads};

fn place(player: &str, pairs: u64, count: usize) -> Placement {
    let mut climb = Climb::new(spec(player));
    climb.pairs = pairs;
    Ladder::default().place(&climb, &registry(), &threads(count), |_| {}).unwrap()
}

#[test]
fn the_rungs_rise_from_random_by_about_300_elo_at_most() {
    let ladder = Ladder::default();
    assert_eq!((&ladder.rungs()[0].player, ladder.rungs()[0].elo), (&spec("random"), 0.0));
    assert!(
        ladder.rungs().windows(2).all(|pair| (50.0..320.0).contains(&(pair[1].elo - pair[0].elo))),
        "{:?}",
        ladder.rungs()
    );
}

#[test]
fn a_rung_is_placed_near_its_own_rating_on_any_number_of_threads() {
    let rung = Ladder::default().rungs()[3].clone();
    let placement = place(&rung.player.to_string(), 200, 1);
    assert!(
        (placement.estimate.elo.unwrap() - rung.elo).abs() < 1.5 * placement.estimate.elo_95.unwrap(),
        "{placement:?}"
    );
    assert_eq!(placement, place(&rung.player.to_string(), 200, 3));
}
