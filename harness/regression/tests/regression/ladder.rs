use std::{fs, path::Path};

use flankbench_board::{Game, Simd, Variant};
use flankbench_games::Referee;
use flankbench_job::hash;
use flankbench_players::{Luck, Setup};
use flankbench_regression::{Climb, Ladder, Placement};

use crate::{frozen, registry, spec, threads};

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

/// If this fails, ratings on `othello-1` no longer mean what they did. Restore the old play, and give the
/// new one a new name and a new ladder.
#[test]
fn the_rungs_ratings_and_openings_are_as_they_were_when_measured() {
    let folder = Path::new(flankbench_data::FOLDER).join("ladder/othello-1");
    let read = |path: &Path| fs::read_to_string(path).unwrap().replace('\r', "");
    let openings = read(&folder.join("openings.txt"));
    let mut lines = vec![format!("{} openings\n", &hash(&openings)[..16])];
    for rung in Ladder::named("othello-1").unwrap().rungs() {
        let mut player = registry().prepare(&rung.player, &Setup::default()).unwrap().start().unwrap();
        let depth: u32 = rung.player.get("depth").map_or(0, |depth| depth.parse().unwrap());
        let games = (0..(64 >> depth).max(1)).zip(openings.lines()).map(|(seed, opening)| {
            let (opening, luck) =
                (Game::parse(opening, Variant::Othello).unwrap(), Luck::new(seed, "signature"));
            let mut referee = Referee::new(None, 0, Simd::best());
            referee
                .play(&opening, &mut [&mut *player], &mut [luck], &false.into(), |_, _| {})
                .unwrap()
                .game
                .to_string()
        });
        lines.push(format!("{} {} {}\n", &hash(games.collect::<String>())[..16], rung.player, rung.elo));
    }
    let (now, before) = (lines.concat(), read(&frozen("ladder-othello-1.txt")));
    assert!(now == before, "it is now:\n{now}");
}
