use flankbench::board::{Color, Game, Simd, Variant};
use serde_json::json;

use crate::shell::Shell;

const FIELD: &str =
    "random greedy mobility:depth=3 positional:nodes=300 stability:depth=2,exact=6 mcts:playouts=24";

#[test]
fn games_and_ratings_are_the_same_on_any_threads_and_instruction_set() {
    let shell = Shell::new();
    for variant in Variant::ALL {
        let files = Simd::available().zip([1, 3, 2]).map(|(simd, threads)| {
            let out = format!("{variant}-{simd}");
            shell.json(&format!("tournament {FIELD} --pairs 2 --variant {variant} --simd {simd} --threads {threads} --out {out}"));
            ["games.csv", "ratings.csv", "elo.svg"].map(|file| shell.read(&format!("{out}/{file}")))
        });
        let files: Vec<_> = files.collect();
        assert!(files.iter().all(|other| *other == files[0]), "{variant}");
    }
}

#[test]
fn the_figures_of_a_match_follow_from_its_games() {
    let shell = Shell::new();
    let played = shell.json("match mobility greedy --pairs 300 --out run");
    let games = shell.read("run/games.csv");
    let (mut counts, mut margin, mut rows) = ([0; 5], 0, games.lines());
    assert_eq!(rows.next(), Some("game,pair,black,white,opening,moves,black_discs,white_discs,score,end"));
    let rows: Vec<Vec<_>> = rows.map(|row| row.split(',').collect()).collect();
    for pair in rows.chunks(2) {
        assert_eq!((pair[0][2], pair[1][2], pair[0][4]), ("mobility", "greedy", pair[1][4]));
        let scores = [0, 1].map(|at| {
            let game = Game::parse(pair[at][5], Variant::Othello).unwrap();
            assert!(game.is_over() && pair[at][5].starts_with(pair[at][4]));
            assert_eq!(
                [game.board().discs(Color::Black).len().to_string(), game.board().score().to_string()],
                [pair[at][6], pair[at][8]]
            );
            game.board().score()
        });
        counts[(2 + scores[0].signum() - scores[1].signum()) as usize] += 1;
        margin += scores[0] - scores[1];
    }
    let score = (0..5).map(|class| f64::from(class * counts[class as usize])).sum::<f64>() / 1200.0;
    assert_eq!((&played["games"], &played["pair_counts"]), (&json!(600), &json!(counts)));
    assert!((played["elo"].as_f64().unwrap() + 400.0 * (1.0 / score - 1.0).log10()).abs() < 0.01);
    assert!((played["disc_margin"].as_f64().unwrap() - f64::from(margin) / 600.0).abs() < 1e-9);
}

#[test]
fn equal_players_split_every_pair_and_seeds_share_no_game() {
    let shell = Shell::new();
    let games = |seed: u32| {
        let played = shell
            .json(&format!("match random random --pairs 100 --openings none --seed {seed} --out {seed}"));
        assert_eq!(played["pair_counts"], json!([0, 0, 100, 0, 0]));
        shell
            .read(&format!("{seed}/games.csv"))
            .lines()
            .skip(1)
            .map(|row| row.split(',').nth(5).unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let (one, two) = (games(1), games(2));
    assert!(one.iter().all(|game| !two.contains(game)));
}

#[test]
fn repeated_pairs_count_once_and_the_user_hears_of_it() {
    let played =
        Shell::new().json("match greedy:ties=first mobility:ties=first --pairs 1000 --openings none");
    assert_eq!(played["distinct_pairs"], 1);
    assert!(played["elo_95"].as_f64().is_none_or(|error| error > 200.0), "{played}");
    assert!(played["warnings"].to_string().contains("Only 1 of 1000 pairs are distinct"));
    assert!(
        Shell::new()
            .run("match greedy random --variant 4x4 --pairs 1000")
            .stderr
            .contains("The list ran out")
    );
}

#[test]
fn the_half_disc_rule_changes_results_and_no_move_of_a_random_player() {
    let shell = Shell::new();
    let [plain, ruled] = ["--out plain", "--out ruled --half-disc"]
        .map(|more| shell.json(&format!("match random random --variant 4x4 --pairs 200 {more}")));
    assert_eq!(shell.read("plain/games.csv"), shell.read("ruled/games.csv"));
    let [wins, draws] = ["wins", "draws"].map(|field| plain["black"][field].as_u64().unwrap());
    assert!(draws > 0);
    assert_eq!([&ruled["black"]["wins"], &ruled["draws"]], [wins + draws, 0]);
}

#[test]
fn a_gauntlet_gives_every_opponent_the_same_openings() {
    let shell = Shell::new();
    assert_eq!(
        shell.json("tournament mobility greedy random positional --gauntlet --pairs 10 --out run")["games"],
        60
    );
    let games = shell.read("run/games.csv");
    let openings = |name: &str| {
        games
            .lines()
            .filter(|row| row.contains(name))
            .map(|row| row.split(',').nth(4).unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(openings("greedy").len(), 20);
    assert_eq!([openings("random"), openings("positional")], [openings("greedy"), openings("greedy")]);
}

#[test]
fn replay_confirms_a_game_and_notices_an_altered_one() {
    let shell = Shell::new();
    shell.json("tournament random mcts:playouts=16 stability --pairs 4 --out run");
    let games = shell.read("run/games.csv");
    let mut rows: Vec<Vec<_>> = games.lines().map(|row| row.split(',').collect()).collect();
    let replay = shell.json("replay run 17");
    assert_eq!((&replay["identical"], &replay["moves"]), (&json!(true), &json!(rows[18][5])));
    let other = rows[17][5..].to_vec();
    rows[18][5..].copy_from_slice(&other);
    shell.write("run/games.csv", rows.iter().map(|row| row.join(",") + "\n").collect::<String>());
    assert_eq!(shell.json_with_code("replay run 17", 1)["identical"], false);
    shell.fails("replay run 24", 2, "there is no game 24");
}

#[test]
fn the_main_job_writes_a_report_that_can_be_rebuilt_after_a_spreadsheet_saved_the_games() {
    let shell = Shell::new();
    let played = shell.json("run --pairs 2 --variant 4x4");
    let out = played["out"].as_str().unwrap();
    let files = ["report.html", "elo.svg", "cross.svg", "cost.svg", "perft.svg", "ratings.csv"]
        .map(|file| format!("{out}/{file}"));
    let before = files.each_ref().map(|file| shell.read(file));
    files.iter().for_each(|file| std::fs::remove_file(shell.path(file)).unwrap());
    let games = format!("{out}/games.csv");
    shell.write(&games, format!("\u{feff}{}", shell.read(&games).replace(',', ";").replace('\n', "\r\n")));
    shell.json(&format!("report {out} --png"));
    assert_eq!(files.each_ref().map(|file| shell.read(file)), before);
    assert!(std::fs::read(shell.path(&format!("{out}/elo.png"))).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_report_does_not_grow_with_the_games() {
    let shell = Shell::new();
    let [short, long] = [50, 5000].map(|pairs| {
        shell.json(&format!("match greedy random --pairs {pairs} --out {pairs}"));
        shell.read(&format!("{pairs}/report.html")).len()
    });
    assert!(long < short * 11 / 10, "{short} and {long} bytes");
}

#[test]
fn an_experiment_finds_its_files_beside_it_and_reads_as_typed() {
    let shell = Shell::new();
    shell.write("work/lines.txt", "f5d6\nf5f6\nf5f4\n");
    shell.write(
        "work/mine.toml",
        "\u{feff}Pairs = 3\r\nopenings = “lines.txt”\r\nplayers = ['greedy', 'mobility']\r\n",
    );
    shell.json("run work/mine.toml --out file");
    shell.json("match greedy mobility --pairs 3 --openings work/lines.txt --out flags");
    assert_eq!(shell.read("file/games.csv"), shell.read("flags/games.csv"));
}

#[test]
fn a_sequential_test_passes_the_stronger_and_fails_the_weaker_at_the_same_pair_on_any_threads() {
    let shell = Shell::new();
    for model in ["logistic", "normalized", "margin"] {
        let test = |players: &str, threads, code| {
            shell.json_with_code(&format!("sprt {players} --model {model} --threads {threads}"), code)
        };
        let [one, three] = [1, 3].map(|threads| test("stability:depth=2 stability", threads, 0));
        assert_eq!([&one["verdict"], &one["model"]], ["pass", model]);
        assert_eq!([&one["pairs"], &one["llr"]], [&three["pairs"], &three["llr"]]);
        assert_eq!(test("stability stability:depth=2", 2, 1)["verdict"], "fail");
    }
    assert_eq!(
        shell.json_with_code("sprt greedy random --elo0 -1 --elo1 0 --max-pairs 20 --out open", 3)["verdict"],
        "undecided"
    );
    assert!(
        shell.read("open/summary.md").contains("-1 against 0 logistic Elo")
            && shell.read("open/sprt.svg").contains("pass")
    );
}

#[test]
fn players_who_play_alike_are_no_worse_and_not_stronger() {
    let shell = Shell::new();
    for (preset, code) in [("no-worse", 0), ("stronger", 1)] {
        let test = shell.json_with_code(&format!("sprt mobility mobility:name=copy --preset {preset}"), code);
        assert!(
            test["pairs"].as_u64() <= Some(300) && test["warnings"].to_string().contains("No game differed"),
            "{test}"
        );
    }
    let dry = shell.json_with_code("sprt greedy:ties=first mobility:ties=first --openings none", 3);
    assert!(dry["warnings"].to_string().contains("the openings ran out"));
}

#[test]
fn bad_input_is_refused_before_any_game_and_loses_nothing() {
    let shell = Shell::new();
    shell.write("taken/thesis.txt", "years of work");
    shell.write("broken.toml", "players = ['greedy', 'random']\npiars = 3\n");
    shell.write("deep.toml", "# greedy:depth=1000\nplayers = [\n'greedy',\n'Greedy: depth=1000',\n]\n");
    for (line, code, cause) in [
        ("run deep.toml --out new", 2, "deep.toml line 4: player `greedy:depth=1000`: depth must be"),
        ("match greedy mobilty --out new", 2, "did you mean `mobility`?"),
        ("match greedy random --pairs 0 --out new", 2, "at least 1"),
        ("match greedy random --pairs 99999999999 --out new", 2, "at most"),
        ("match greedy random --move-time 0 --out new", 2, "move time"),
        ("match greedy positional:weights=missing.txt --out new", 2, "missing.txt"),
        ("match greedy random --cluster local --out new", 2, "the Python package"),
        ("perft 1 --cluster local", 2, "perft takes no --cluster"),
        ("tournament greedy --out new", 2, "players"),
        ("tournament greedy random --anchor rnadom --out new", 2, "did you mean `random`?"),
        ("sprt greedy random --elo0 5 --elo1 0 --out new", 2, "5"),
        ("run broken.toml --out new", 2, "broken.toml line 2: unknown field `piars`; did you mean `pairs`?"),
        ("match greedy gtp:cmd=./missing --out new", 4, "missing"),
        ("match greedy random --out taken", 2, "it holds other files"),
        ("match greedy random --out taken/thesis.txt/run", 4, "thesis.txt"),
        ("report taken", 2, "no manifest.json"),
    ] {
        shell.fails(line, code, cause);
    }
    assert!(!shell.path("new").exists());
    assert_eq!(std::fs::read_dir(shell.path("taken")).unwrap().count(), 1);
    assert_eq!(shell.read("taken/thesis.txt"), "years of work");
}
