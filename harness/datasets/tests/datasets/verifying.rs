use std::{fs, path::Path};

use flankbench_board::Variant;
use flankbench_datasets::{Dataset, Run};
use flankbench_players::{Choice, Factory, Fault, Forfeit, Kind, Luck, Outlook, Player, Registry, Request};
use serde_json::json;

use crate::sets::{make, map_games, plan, two_workers, verify};

#[test]
fn every_variant_and_format_is_sound_as_written() {
    for (variant, format) in Variant::ALL.iter().zip(["games", "npy", "parquet", "csv", "parquet", "npy"]) {
        let rows = format != "games";
        let (folder, _) = make(&plan(
            json!({"players": ["mcts:playouts=8", "random"], "variant": variant.name(), "games": 4,
            "format": format, "augment": rows, "passes": rows, "exact": 4, "teacher": "greedy", "split": [50, 25, 25], "half_disc": true}),
        ));
        let found = verify(folder, 2);
        assert!(found.ok && found.played_again == 4, "{variant}: {:?}", found.problems);
        assert_eq!(
            Vec::from_iter(found.report().charts().iter().map(|(name, _)| name.as_str())),
            ["phases", "results", "duplicates", "values"]
        );
    }
}

fn only_problem(folder: &Path) -> String {
    let found = verify(folder, 1);
    assert!(!found.ok && found.problems.len() == 1, "{:?}", found.problems);
    found.problems[0].replace('\\', "/")
}

#[test]
fn a_flipped_bit_a_missing_shard_and_a_stray_one_are_named() {
    let (folder, _) =
        make(&plan(json!({"players": ["random"], "games": 6, "shard_games": 2, "format": "parquet"})));
    let (folder, mut luck) = (folder.path(), Luck::new(1, "flips"));
    for name in ["games/train/00002.npy", "positions/train/00001.parquet"] {
        let (path, stray) = (folder.join(name), folder.join(name.replace("000", "999")));
        let mut bytes = fs::read(&path).unwrap();
        let at = luck.below(bytes.len() as u32) as usize;
        for flips in [1, 2] {
            bytes[at] ^= 1;
            fs::write(&path, &bytes).unwrap();
            assert!(flips == 2 || only_problem(folder).contains(&format!("{name}: its checksum")));
        }
        fs::copy(&path, &stray).unwrap();
        assert!(only_problem(folder).contains("does not list this file"));
        fs::remove_file(&stray).and_then(|()| fs::remove_file(&path)).unwrap();
        assert!(only_problem(folder).contains(&format!("{name}: this shard is missing")));
        fs::write(&path, &bytes).unwrap();
    }
    assert!(verify(folder, 1).ok);
}

#[test]
fn damage_under_a_mended_checksum_never_passes_or_panics() {
    let (folder, _) = make(&plan(
        json!({"players": ["greedy"], "variant": "4x4", "games": 3, "format": "npy", "exact": 3, "unique": true}),
    ));
    let (manifest, mut luck) =
        (fs::read_to_string(folder.path().join("manifest.json")).unwrap(), Luck::new(1, "damage"));
    for file in &Dataset::open(folder.path()).unwrap().shards()[0].files {
        let whole = fs::read(folder.path().join(&file.path)).unwrap();
        for _ in 0..60 {
            let (mut bytes, at) = (whole.clone(), luck.below(whole.len() as u32) as usize);
            bytes[at] ^= 1 << luck.below(8);
            fs::write(
                folder.path().join("manifest.json"),
                manifest.replace(&file.sha256, &flankbench_job::hash(&bytes)),
            )
            .unwrap();
            fs::write(folder.path().join(&file.path), bytes).unwrap();
            assert!(!verify(&folder, 3).ok, "{} byte {at}", file.path);
        }
        fs::write(folder.path().join(&file.path), whole).unwrap();
    }
}

/// Counts discs from the wrong side, and resigns some games.
struct Careless;

impl Player for Careless {
    fn choose(&mut self, request: Request) -> Result<Choice, Fault> {
        let board = request.game.board();
        if request.game.moves().len() == 20 && request.luck.below(4) == 0 {
            return Err(Fault::Forfeit {
                reason: Forfeit::Resign,
                detail: "it gave up".into(),
                log: String::new(),
            });
        }
        let mut choice = Choice::new(request.luck.legal_move(request.game).unwrap());
        choice.outlook = Some(Outlook::Discs((-board.to_move().sign() * board.score()) as f32));
        Ok(choice)
    }
}

#[test]
fn forfeited_games_are_left_out_and_values_from_the_wrong_side_are_noticed() {
    let registry = Registry::built_in()
        .with(Kind::new("careless", "", |_| Ok(Factory::outside(|| Ok(Box::new(Careless))))));
    let (folder, workers) = (tempfile::tempdir().unwrap(), two_workers());
    let plan = plan(json!({"players": ["careless"], "games": 200, "shard_games": 3}));
    let summary =
        Run::start(plan, &registry, &workers, folder.path()).unwrap().play(&workers, |_| {}).unwrap();
    assert!(
        (30..70).contains(&summary.counts.forfeits) && summary.counts.games + summary.counts.forfeits == 200
    );
    assert!(summary.warnings.iter().any(|warning| warning.contains("it gave up")));
    assert_eq!(map_games(&folder, |_, _| ()).len() as u64, summary.counts.games);
    let found = verify(&folder, 1);
    assert!(found.ok && found.played_again == 0, "{:?}", found.problems);
    assert!(found.summary.warnings.iter().any(|warning| warning.contains("favours the loser")));
}
