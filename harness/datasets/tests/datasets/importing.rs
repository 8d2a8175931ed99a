use std::{collections::HashMap, fs, path::Path};

use flankbench_arena::{Experiment, Run};
use flankbench_board::Variant;
use flankbench_datasets::{Format, Plan};
use flankbench_formats::Reader;
use flankbench_needs::needs;
use flankbench_players::Registry;
use serde_json::json;

use crate::sets::{files, make, map_games, plan, refusal, shape, two_workers, verify};

const WIPEOUT: &str = "d3c3b3d2e1d6d7e3f4";

fn of_text(text: &str) -> (tempfile::TempDir, Plan) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.txt"), text).unwrap();
    let plan = Plan::of_files([folder.path().join("games.txt")]);
    (folder, plan)
}

#[test]
fn the_games_of_a_set_give_the_same_shards_as_playing_them() {
    let played = |format| {
        make(&plan(json!({"players": ["random"], "games": 30, "random_moves": 5, "format": format}))).0
    };
    let games = played("games");
    let mut plan = Plan::of_files([games.path()]);
    plan.format = Format::Parquet;
    let shard = "positions/train/00000.parquet";
    assert_eq!(files(make(&plan).0)[shard], files(played("parquet"))[shard]);
}

#[test]
fn black_moving_twice_running_keeps_its_sign() {
    let (_source, mut plan) = of_text(&format!("XO------{}XO------ X c1c8\n", "-".repeat(48)));
    (plan.format, plan.passes) = (Format::Npy, true);
    let (folder, _) = make(&plan);
    let margins = map_games(&folder, |_, game| {
        Vec::from_iter(game.positions().map(|sample| (sample.square.is_some(), sample.margin)))
    });
    assert_eq!(margins, [[(true, 64), (false, -64), (true, 64)]]);
    assert!(verify(folder, 1).ok);
}

#[test]
fn unfinished_games_are_counted_and_bad_ones_are_named() {
    let (_source, mut plan) = of_text(&format!("f5d6\nf5f5\n{WIPEOUT}\n"));
    assert!(refusal(plan.clone()).contains("games.txt line 2"));
    plan.skip_bad = true;
    let (folder, summary) = make(&plan);
    assert_eq!((summary.counts.games, summary.counts.positions, summary.skipped), (1, 9, 2));
    assert_eq!(map_games(folder, |_, game| (game.number(), game.score())), [(2, 64)]);
    assert!(refusal(of_text("f5d6\n").1).contains("no finished game"));
}

#[test]
fn adjudicated_games_are_played_out_to_their_score() {
    let (folder, workers) = (tempfile::tempdir().unwrap(), two_workers());
    let mut experiment = Experiment::new(["random".parse().unwrap(), "greedy".parse().unwrap()], 10);
    (experiment.adjudicate, experiment.variant) = (8, Variant::Six);
    Run::start(experiment, &Registry::built_in(), &workers, Some(folder.path()))
        .unwrap()
        .play(&workers, |_| {})
        .unwrap();
    let mut plan = Plan::of_files([folder.path()]);
    assert!(refusal(plan.clone()).contains("this is 6x6, not othello"));
    plan.variant = Variant::Six;
    let records = Reader::open(folder.path(), Variant::Six).unwrap().map(Result::unwrap);
    let expected =
        Vec::from_iter(records.map(|record| (record.outcome().unwrap().margin.unwrap(), record.opening)));
    assert_eq!(
        map_games(make(&plan).0, |_, game| (game.score(), game.positions().next().unwrap().ply.into())),
        expected
    );
}

#[needs(FLANKBENCH_CORPUS)]
#[test]
fn wthor_games_split_without_a_leak() {
    let corpus = std::env::var("FLANKBENCH_CORPUS").unwrap();
    let mut plan = Plan::of_files([Path::new(&corpus).join("wthor/WTH_1985.wtb")]);
    plan.split = [80.0, 10.0, 10.0];
    let (folder, summary) = make(&plan);
    assert_eq!((summary.counts.games, summary.skipped), (946, 8));
    let mut owners = HashMap::new();
    map_games(folder, |split, game| {
        game.positions()
            .for_each(|sample| assert_eq!(*owners.entry(shape(&sample.board)).or_insert(split), split));
    });
    assert!(summary.counts.leaks_dropped > 2000 && owners.len() > 35_000);
}
