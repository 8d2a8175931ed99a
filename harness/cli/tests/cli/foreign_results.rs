//! `rate` on tables and runs that could be misread, and outputs that would destroy something.

use serde_json::Value;

use crate::shell::{Shell, project_file};

fn table(name: &str) -> String {
    project_file(&format!("harness/formats/tests/inputs/results/{name}.csv"))
}

/// Black's wins, draws and losses.
fn black(rated: &Value) -> [u64; 3] {
    ["wins", "draws", "losses"].map(|field| rated["black"][field].as_u64().unwrap())
}

fn players(rated: &Value) -> Vec<&str> {
    let rows = rated["ratings"].as_array().unwrap();
    let mut names: Vec<_> = rows.iter().map(|row| row["player"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

#[test]
fn an_export_of_a_run_adds_nothing_to_the_run() {
    let shell = Shell::new();
    shell.json("match mobility greedy --pairs 100 --out run");
    shell.json("convert run games.pgn");
    let [alone, both, reversed] = ["run", "run games.pgn", "games.pgn run"]
        .map(|files| shell.json(&format!("rate {files} --anchor greedy")));
    assert_eq!([&both["ratings"], &reversed["ratings"]], [&alone["ratings"]; 2]);
    assert!(both["warnings"].to_string().contains("narrow the errors: 200"), "{both}");
}

#[test]
fn points_and_discs_are_not_taken_for_margins() {
    let shell = Shell::new();
    for (meaning, results) in [("points", [3, 0, 2]), ("discs", [2, 0, 4])] {
        let rate = format!("rate {}", table(&format!("score-is-{meaning}")));
        shell.fails(&format!("{rate} --skip-bad"), 2, &format!("`--score-is {meaning}`"));
        assert_eq!(black(&shell.json(&format!("{rate} --score-is {meaning}"))), results);
    }
    shell.write("halves.csv", "black,white,score\na,b,0.5\nb,a,½\na,b,1\n");
    shell.fails("rate halves.csv --skip-bad", 2, "--score-is points");
    assert_eq!(black(&shell.json("rate halves.csv --score-is points")), [1, 2, 0]);
    shell.write("both.csv", "black,white,score,result\na,b,20,0-1\n");
    shell.fails("rate both.csv", 2, "disagrees with `result`");
    shell.write("even.csv", "black,white,score\na,b,40\nb,a,20\n");
    assert!(shell.run("rate even.csv").stderr.contains("--score-is"));
    assert!(!shell.run("rate even.csv --score-is margin").stderr.contains("--score-is"));
    assert!(!shell.run(&format!("rate {}", table("clean"))).stderr.contains("--score-is"));
}

#[test]
fn counts_are_rated_as_if_the_games_were_listed() {
    let shell = Shell::new();
    let rows = [
        ("Quillon,Marrow,1-0\n", 31),
        ("Quillon,Marrow,0-1\n", 17),
        ("Quillon,Marrow,½-½\n", 2),
        ("Marrow,Quillon,1-0\n", 22),
        ("Marrow,Quillon,0-1\n", 27),
        ("Marrow,Quillon,½-½\n", 1),
    ];
    shell.write("listed.csv", format!("black,white,result\n{}", rows.map(|(row, n)| row.repeat(n)).concat()));
    let counted = shell.json(&format!("rate {} --pgn out.pgn", table("pairing-counts")));
    assert_eq!(counted["games"], 100);
    assert_eq!(counted, shell.json("rate listed.csv"));
    assert_eq!(counted, shell.json("rate out.pgn"));

    shell.write("huge.csv", "black,white,wins,draws,losses\na,b,1000000000,,500000000\n");
    assert_eq!(black(&shell.json("rate huge.csv")), [1_000_000_000, 0, 500_000_000]);
    shell.fails("rate huge.csv --pgn huge.pgn", 2, "one by one");
    shell.write("turned.csv", "white,black,wins,losses\na,b,3,1\n");
    shell.fails("rate turned.csv", 2, "--first-is");
    assert_eq!(black(&shell.json("rate turned.csv --first-is white")), [1, 0, 3]);
}

#[test]
fn one_name_for_two_engines_is_two_players() {
    let shell = Shell::new();
    let specs = [("a", "depth=1,name=new"), ("b", "depth=2,name=new"), ("c", "name=new,depth=2")];
    for (run, options) in specs {
        shell.json(&format!("match mobility:{options} random --pairs 2 --out {run}"));
    }
    let rated = shell.json("rate c a/games.csv b/");
    assert_eq!(players(&rated), ["new [a]", "new [b]", "random"]);
    assert!(rated["warnings"].to_string().contains("kept apart"));
    assert_eq!(players(&shell.json("rate b c")), ["new", "random"]);
    assert_eq!(players(&shell.json("rate a b --merge-names")), ["new", "random"]);
}

#[test]
fn an_engine_is_known_by_the_content_of_its_files() {
    let shell = Shell::new();
    for (run, file, hash) in [("a", "v1/e", "11"), ("b", "v1/e", "22"), ("c", "copy/e", "11")] {
        let manifest = serde_json::json!({
            "format": "run",
            "experiment": {"players": [format!("gtp:cmd=./{file} -q,name=new"), "gtp:cmd=base/e,name=base"]},
            "file_hashes": {file: hash, "base/e": "00"},
        });
        shell.write(&format!("{run}/manifest.json"), manifest.to_string());
        shell.write(&format!("{run}/games.csv"), "black,white,score\nnew,base,2\nnew,base,-2\n");
    }
    assert_eq!(players(&shell.json("rate a b c")), ["base", "new [a]", "new [b]"]);
}

#[test]
fn no_output_replaces_an_input_or_a_stored_file() {
    let shell = Shell::new();
    shell.json("match greedy random --pairs 2 --out run");
    shell.json("convert run copy.wtb");
    shell.write("run/analysis/players.csv", "kept");
    let mut outputs = vec!["run/manifest.json", "run/../run/./ratings.csv", "run/analysis/players.csv"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("run/openings.txt", shell.path("link.txt")).unwrap();
        std::os::unix::fs::symlink("run", shell.path("alias")).unwrap();
        outputs.extend(["link.txt", "alias/games.csv"]);
    }
    for output in outputs {
        let before = shell.read(output);
        shell.fails(&format!("rate copy.wtb --pgn {output}"), 2, "belongs to the results stored in");
        shell.fails(&format!("convert copy.wtb {output} --force"), 2, "belongs to the results stored in");
        assert_eq!(shell.read(output), before);
    }
    for names in ["WTHOR.JOU", "wthor.trn", "WTH.JOU"] {
        shell.fails(&format!("rate copy.wtb --pgn {names}"), 2, "keep their names");
    }
    shell.fails("convert copy.wtb run/../copy.wtb --force", 2, "both an input and the output");
    let archive = std::fs::File::open(shell.path("copy.wtb")).unwrap();
    assert_eq!(
        shell.command("rate - --pgn copy.wtb").stdin(archive).output().unwrap().status.code(),
        Some(2)
    );

    shell.json("rate run --pgn run/new.pgn");
    shell.write("site/manifest.json", "{\"name\": \"another program's\"}");
    shell.write("site/old.pgn", "");
    shell.json("rate run --pgn site/old.pgn");
}
