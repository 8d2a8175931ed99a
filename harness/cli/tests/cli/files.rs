use flankbench_needs::needs;
use serde_json::Value;

use crate::shell::{Shell, corpus_file, project_file};

fn input(name: &str) -> String {
    project_file(&format!("harness/formats/tests/inputs/{name}"))
}

fn rating<'a>(rated: &'a Value, player: &str) -> &'a Value {
    rated["ratings"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["player"] == player)
        .unwrap_or_else(|| panic!("no {player} in {rated}"))
}

fn elo(rated: &Value, player: &str) -> f64 {
    rating(rated, player)["elo"].as_f64().unwrap()
}

#[test]
fn stats_gives_the_reference_figures() {
    let stats = Shell::new().json("stats --pairs 1500,140,3300,131,1410 --elo0 -5 --elo1 0");
    for (field, expected) in [
        ("elo", -5.066),
        ("elo_95", 5.734),
        ("los", 0.04162),
        ("normalized_elo", -5.286),
        ("llr_logistic", -1.4995),
        ("llr_normalized", -1.4953),
    ] {
        assert!((stats[field].as_f64().unwrap() - expected).abs() < 1e-3, "{field} in {stats}");
    }
    let sweep = Shell::new().json("stats --pairs 0,0,0,0,50");
    assert!(sweep["elo"].is_null() && sweep["lower"].as_f64().unwrap() > 0.0);
}

#[test]
fn untidy_result_tables_give_the_ratings_of_the_clean_one() {
    for name in ["clean.csv", "excel-europe.csv", "tabs.tsv", "disc-counts.csv"] {
        let rated = Shell::new().json(&format!("rate {} --anchor Nord", input(&format!("results/{name}"))));
        assert_eq!(rated["games"], 18);
        for (player, expected) in [("Nord", 0.0), ("Süd", -62.0), ("Ost, v2", -186.3)] {
            assert!((elo(&rated, player) - expected).abs() < 0.05, "{name}: {rated}");
        }
    }
}

#[test]
fn untidy_openings_give_the_games_of_the_clean_ones() {
    let shell = Shell::new();
    for name in ["clean", "notepad", "utf16", "spaced", "numbered", "pass-written", "pass-as-pa"] {
        shell.json(&format!(
            "match greedy mobility --pairs 5 --out {name} --openings {}",
            input(&format!("openings/{name}.txt"))
        ));
        assert_eq!(shell.read(&format!("{name}/games.csv")), shell.read("clean/games.csv"), "{name}");
    }
    for (name, cause) in
        [("bad-illegal-move", "line 3: move 5 (a1)"), ("bad-game-over", "line 2: this game is already over")]
    {
        shell.fails(
            &format!("match greedy mobility --out bad --openings {}", input(&format!("openings/{name}.txt"))),
            2,
            cause,
        );
    }
    assert!(!shell.path("bad").exists());
}

#[test]
fn what_has_no_rating_gets_an_explanation() {
    let shell = Shell::new();
    let rate = |name: &str| format!("rate {}", input(&format!("results/{name}.csv")));
    let sweep = shell.json(&rate("sweep"));
    assert!(rating(&sweep, "new")["elo"].is_null() && rating(&sweep, "new")["lower"].is_number(), "{sweep}");
    let apart = shell.run(&rate("two-groups"));
    assert!(apart.stdout.contains("Group 2") && apart.stderr.contains("never met"), "{apart:?}");
    shell.fails(&(rate("clean") + " --anchor West"), 2, "`Nord`");
    shell.write("typed.csv", "black,white,score\nAnn,Bo,2\nBo,ANN,2\n");
    assert!(shell.run("rate typed.csv").stderr.contains("`ANN` and `Ann` are rated as two players"));
    shell.fails(&rate("bad-date"), 2, "line 3");
    shell.fails(&rate("bad-white-first"), 2, "--first-is");
    assert_eq!(shell.json(&(rate("bad-date") + " --skip-bad"))["skipped"], 1);
    shell.json(&(rate("bad-white-first") + " --first-is white"));
}

#[test]
fn odd_names_stay_text_in_every_output() {
    let shell = Shell::new();
    let names = ["=1+1", "<script>alert(1)</script>", "Müller, J.", "a]b"];
    let specs = names.map(|name| format!("'random:name=\"{name}\"'")).join(" ");
    let played = shell.json(&format!("tournament {specs} --pairs 20 --out run"));
    for file in ["report.html", "elo.svg", "cross.svg"] {
        assert!(!shell.read(&format!("run/{file}")).contains("<script>alert"), "{file}");
    }
    for file in ["games.csv", "ratings.csv", "timings.csv"] {
        assert!(
            shell
                .read(&format!("run/{file}"))
                .lines()
                .all(|line| !line.starts_with('=') && !line.contains(",=")),
            "{file}"
        );
    }
    shell.json("rate run --pgn ordo.pgn");
    for file in ["games.ggf", "games.pgn", "games.jsonl"] {
        shell.json(&format!("convert run {file}"));
    }
    for file in ["run", "games.ggf", "games.pgn", "games.jsonl", "ordo.pgn"] {
        let rated = shell.json(&format!("rate {file}"));
        assert!(names.iter().all(|name| (elo(&rated, name) - elo(&played, name)).abs() < 1e-6), "{file}");
    }
}

#[test]
fn rating_a_run_gives_its_errors_and_rating_it_twice_does_not_narrow_them() {
    let shell = Shell::new();
    let played = shell.json("tournament random greedy mobility --pairs 100 --anchor greedy --out run");
    shell.fails("rate run --pgn run/games.csv", 2, "both an input and the output");
    shell.json("convert run loose.pgn");
    let error = |rated: &Value| rating(rated, "mobility")["elo_95"].as_f64().unwrap();
    let error_of = |files: &str| error(&shell.json(&format!("rate {files} --anchor greedy")));
    assert!((error_of("run") - error(&played)).abs() < 1e-6);
    assert!((error_of("run run") - error(&played)).abs() < 1e-6);
    assert!((error_of("loose.pgn loose.pgn") - error_of("loose.pgn")).abs() < 1e-6);
}

#[test]
fn a_bad_record_stops_a_conversion_and_leaves_the_old_file() {
    let shell = Shell::new();
    shell.write("in.txt", "f5d6\nf5a1\ne6f4\n");
    shell.write("out.ggf", "old");
    shell.fails("convert in.txt out.ggf", 2, "in.txt line 2: move 2 (a1)");
    assert_eq!(shell.read("out.ggf"), "old");
    let done = shell.json("convert in.txt out.ggf --skip-bad --unique");
    assert_eq!([&done["games"], &done["skipped"], &done["duplicates"]], [1; 3]);
    shell.write("more.txt", "d3\n");
    shell.fails("convert more.txt in.txt", 2, "--force");
}

#[needs(FLANKBENCH_CORPUS)]
#[test]
fn the_archive_of_2001_converts_and_rates() {
    let shell = Shell::new();
    let archive = corpus_file("wthor/WTH_2001.wtb");
    let done = shell.json(&format!("convert {archive} 2001.jsonl"));
    assert_eq!([&done["games"], &done["finished"], &done["with_pass"]], [5575, 5575, 2999]);
    let rated = shell.json("rate 2001.jsonl --min-games 30 --out rated");
    assert!(rated["ratings"].as_array().unwrap().iter().all(|row| row["games"].as_u64() >= Some(30)));
    assert!(shell.read("rated/report.html").contains(rated["ratings"][0]["player"].as_str().unwrap()));
}
