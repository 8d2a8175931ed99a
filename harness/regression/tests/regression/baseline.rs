use std::{fs, path::Path, time::Duration};

use flankbench_board::{Rules, Variant};
use flankbench_players::{Choice, Factory, Fault, Forfeit, Kind, Player, Registry, Request};
use flankbench_regression::{Baseline, BaselineRecipe, Comparison, Finding};

use crate::{frozen, registry, spec, threads};

/// Plays a random move, with the flaw that its spec names.
struct Flawed(String);

impl Player for Flawed {
    fn choose(&mut self, request: Request) -> Result<Choice, Fault> {
        let mut choice = Choice::new(request.luck.legal_move(request.game).unwrap());
        choice.nodes = if self.0 == "nodes" { 2 } else { 1 };
        match self.0.as_str() {
            "sleep" => std::thread::sleep(Duration::from_millis(1)),
            "crash" => {
                return Err(Fault::Forfeit {
                    reason: Forfeit::Crash,
                    detail: "it fell".into(),
                    log: String::new(),
                });
            }
            _ => {}
        }
        Ok(choice)
    }
}

fn with_flawed() -> Registry {
    let kind = Kind::new("flawed", "", |options| {
        let flaw = options.text("flaw").unwrap_or_default().to_owned();
        Ok(Factory::new(move || Ok(Box::new(Flawed(flaw.clone())))))
    });
    registry().with(kind.option("flaw", None, ""))
}

fn recipe(player: &str, opponent: &str, pairs: u64) -> BaselineRecipe {
    let mut recipe = BaselineRecipe::new(spec(player));
    (recipe.opponent, recipe.pairs) = (Some(spec(opponent)), pairs);
    recipe
}

fn record(recipe: &BaselineRecipe) -> Baseline {
    recipe.record(&with_flawed(), &threads(2), |_| {}).unwrap()
}

fn check(baseline: &Baseline, player: &str, tolerance: Option<f64>) -> Comparison {
    baseline.check(Some(&spec(player)), tolerance, &with_flawed(), &threads(1), |_| {}).unwrap()
}

#[test]
fn node_counts_sloth_and_crashes_each_show_though_no_move_changed() {
    let baseline = record(&recipe("flawed", "random", 2));
    let counted = check(&baseline, "flawed:flaw=nodes", None);
    assert_eq!(
        (counted.verdict, counted.games_changed, counted.node_ratio),
        (Finding::Changed, 0, Some(2.0))
    );
    assert_ne!(counted.signature, counted.saved_signature);
    assert_eq!(check(&baseline, "flawed:flaw=sleep", None).verdict, Finding::Unchanged);
    let crashed = check(&baseline, "flawed:flaw=crash", None);
    assert_eq!((crashed.verdict, crashed.forfeits), (Finding::Weaker, 4));
    assert!(recipe("flawed:flaw=crash", "random", 2).record(&with_flawed(), &threads(1), |_| {}).is_err());
    let refused = recipe("random", "flawed:flaw=crash", 2).record(&with_flawed(), &threads(1), |_| {});
    assert!(refused.unwrap_err().to_string().starts_with("the opponent"));
}

#[test]
fn the_saved_time_decides_whether_a_player_is_slower() {
    let folder = tempfile::tempdir().unwrap();
    // Times so far from any real one that no load on the machine can matter.
    for (time, verdict) in [("1e-15", Finding::Slower), ("1e15", Finding::Unchanged)] {
        let path = folder.path().join("timed.json");
        record(&recipe("flawed", "random", 2)).write(&path).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        let line = text.lines().find(|line| line.contains("\"time\"")).unwrap();
        fs::write(&path, text.replace(line, &format!("\"time\": {time},"))).unwrap();
        assert_eq!(check(&Baseline::read(&path).unwrap(), "flawed", Some(0.25)).verdict, verdict);
    }
}

#[test]
fn an_equal_player_is_seldom_called_weaker() {
    let is_weaker = |&seed: &u64| {
        let mut recipe = recipe("random", "greedy", 30);
        (recipe.seed, recipe.rules) = (seed, Rules::new(Variant::Six, false));
        // At a temperature that drowns every difference, this plays at random from other draws.
        let found = check(&record(&recipe), "greedy:temperature=100", None);
        assert!(found.games_changed > 0 && found.first_difference.unwrap().contains("the player played"));
        found.verdict == Finding::Weaker
    };
    assert!((0..60).filter(is_weaker).count() <= 5);
}

#[test]
fn a_baseline_holds_its_own_openings_on_every_board() {
    let folder = tempfile::tempdir().unwrap();
    let (list, path) = (folder.path().join("list.txt"), folder.path().join("new/one.json"));
    for &variant in Variant::ALL {
        let set_up = flankbench_board::Board::start(variant).pass().to_string().replace('#', "-");
        fs::write(&list, format!("start\nstart\n{set_up}\n")).unwrap();
        let mut recipe = recipe("mobility", "random", 5);
        (recipe.openings, recipe.rules) = (list.display().to_string(), Rules::new(variant, true));
        record(&recipe).write(&path).unwrap();
        fs::remove_file(&list).unwrap();
        let found = check(&Baseline::read(&path).unwrap(), "mobility", None);
        assert_eq!((found.verdict, found.games), (Finding::Unchanged, 4), "{variant}");
    }
}

#[test]
fn the_frozen_sample_is_read_and_a_damaged_one_is_refused() {
    let read = |path: &Path| Baseline::read(path).map(|baseline| check(&baseline, "random", None).verdict);
    assert_eq!(read(&frozen("baseline-1.json")), Ok(Finding::Unchanged));
    let (text, folder) =
        (fs::read_to_string(frozen("baseline-1.json")).unwrap(), tempfile::tempdir().unwrap());
    for (damaged, cause) in [
        (text.replace("\"format_version\": 1", "\"format_version\": 3"), "needs a newer flankbench"),
        (text.replacen("\"nodes\":", "\"nodes\":10", 1).replace("100", "1"), "do not match its signature"),
        (text.replacen("\"opening\":\"", "\"opening\":\"a1", 1), "line 1"),
        (text[..text.len() / 2].into(), "cannot be read as a baseline"),
    ] {
        fs::write(folder.path().join("x.json"), damaged).unwrap();
        let error = read(&folder.path().join("x.json")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
