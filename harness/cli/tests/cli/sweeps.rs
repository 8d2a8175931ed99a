//! A player for each value of a placeholder.

use serde_json::{Value, json};

use crate::{engines::served, shell::Shell};

fn column(run: &Value, name: &str) -> Value {
    run["sweep"].as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

#[test]
fn a_sweep_plays_what_its_players_would_and_says_which_values_are_like_the_best() {
    let shell = Shell::new();
    let swept = shell.json(
        "tournament random stability:depth={d},exact={e} --sweep d=3,1 --sweep e=0..1 --pairs 60 --out swept",
    );
    let players = [(3, 0), (3, 1), (1, 0), (1, 1)].map(|(d, e)| format!("stability:depth={d},exact={e}"));
    shell.json(&format!("tournament random {} --pairs 60 --out typed", players.join(" ")));
    assert!(shell.read("swept/games.csv") == shell.read("typed/games.csv"));
    assert_eq!(column(&swept, "value"), json!([[3, 0], [3, 1], [1, 0], [1, 1]]));
    // There is no choice at one empty square, so `exact=1` changes nothing.
    assert_eq!(column(&swept, "like_best"), json!([true, true, false, false]));
    assert!(swept["sweep"][0]["seconds_per_move"].as_f64() > Some(0.0));

    let again = shell.json("run swept/experiment.toml --out again");
    assert_eq!(column(&again, "elo"), column(&swept, "elo"));
}

#[test]
fn any_part_of_a_spec_can_be_swept_and_a_sweep_can_get_more_values() {
    let shell = Shell::new();
    let outside = served("gtp", "greedy:depth={d}");
    let swept = shell.json(&format!("tournament {outside} --sweep d=1,2 --pairs 2"));
    assert_eq!((column(&swept, "value"), &swept["forfeits"]), (json!([1, 2]), &json!(0)));

    shell.write("mine.toml", "players = ['{kind}:name=mine']\nsweep = 'kind=greedy,mobility'\npairs = 5");
    shell.json("run mine.toml --out run");
    let grown = shell.json("resume run --sweep kind=mobility,stability");
    assert_eq!(
        column(&grown, "player"),
        json!(["mine kind=greedy", "mine kind=mobility", "mine kind=stability"])
    );
    assert_eq!(grown["games"], 30);
}

#[test]
fn a_sweep_that_makes_no_sense_is_refused() {
    let shell = Shell::new();
    for (line, cause) in [
        ("greedy mobility --sweep d=1,2", "no player has {d}"),
        ("greedy:depth={d} random --sweep d=1...3", "write a range as 1..3"),
        ("greedy:depth={d} --sweep d=1:3", "write a range as 1..3"),
        ("greedy:depth={d} --sweep d=1..", "write a range as 1..3"),
        ("greedy:depth={d} --sweep d=0.5-2", "write a range as 1..3"),
        ("greedy:depth={d} --sweep d=2", "only one value, `2`"),
        ("greedy:depth={d}", "--sweep d="),
        ("greedy:depth={d} random", "--sweep d="),
        ("greedy:depth={d} --sweep d=1,1", "given twice"),
        ("greedy:depth={d} --sweep d=1,x", "depth must be"),
        ("greedy:depth={d} --sweep d=1..1000000000", "1 to 1000 values"),
        ("greedy:depth={d},nodes={n} --sweep d=1..50 --sweep n=1..1000", "more than 1000 players"),
        ("greedy:depth={a} --sweep a=1,2 --sweep b=1 --sweep c=1", "a grid of two"),
    ] {
        shell.fails(&format!("tournament {line} --out run"), 2, cause);
        assert!(!shell.path("run").exists());
    }
}

#[test]
fn a_lone_value_is_not_called_the_best() {
    let output = Shell::new().run("tournament greedy:depth={d} random --sweep d=2 --pairs 20");
    assert!(output.stderr.contains("only one value") && output.stdout.contains("only value"), "{output:?}");
    assert!(!output.stdout.contains("is the best"), "{output:?}");
}

#[test]
fn values_that_are_no_ranges_stay_as_they_are() {
    let values = "../a.bin,-2,1e-3,2024-01-05,v1-2,127.0.0.1:80,'1:3'";
    let swept = Shell::new().json(&format!("tournament random:name={{n}} --sweep \"n={values}\" --pairs 1"));
    assert_eq!(column(&swept, "player"), json!(Vec::from_iter(values.replace('\'', "").split(','))));
}

#[test]
fn an_outside_engine_with_a_placeholder_and_no_sweep_gets_a_warning() {
    let played = Shell::new().json(&format!("match {} random --pairs 1", served("gtp", "greedy:name={x}")));
    assert!(played["warnings"].to_string().contains("only a sweep fills in {x}"), "{played}");
}
