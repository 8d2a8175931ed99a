//! What the report of a run says, and how it follows a job that is under way.

use std::{collections::BTreeSet, fs, process::Child};

use serde_json::Value;

use crate::{
    engines::served,
    shell::{FLANKBENCH, Shell, wait_until},
};

const RELOADS: &str = "location.reload()";

/// Ends a job that would go on for hours, also if the test fails.
struct Endless(Child);

impl Drop for Endless {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    text.split_once(before).and_then(|(_, rest)| rest.split_once(after)).map_or("", |(inside, _)| inside)
}

fn page(shell: &Shell, folder: &str) -> String {
    fs::read_to_string(shell.path(folder).join("report.html")).unwrap_or_default()
}

/// The games of the viewer that have this tag.
fn tagged(page: &str, tag: &str) -> Vec<Value> {
    let games: Vec<Value> = serde_json::from_str(between(page, "application/json\">", "</script>")).unwrap();
    games.into_iter().filter(|game| game[2].as_array().unwrap().contains(&tag.into())).collect()
}

fn pairs_of(games: &[Value]) -> BTreeSet<usize> {
    games.iter().map(|game| game[1].as_str().unwrap().parse().unwrap()).collect()
}

fn rows(text: &str) -> Vec<Vec<&str>> {
    text.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

#[test]
fn the_terminal_the_page_and_the_summary_lead_with_the_same_plain_sentence() {
    let shell = Shell::new();
    let [weak, strong] = ["greedy:name=weak", "stability:depth=3,name=strong"];
    let cases = [
        (format!("sprt {weak} {strong}"), "Failed: weak is weaker than strong ("),
        (format!("sprt {strong} {weak}"), "Passed: strong is no weaker than weak, to within 10 Elo ("),
        (format!("sprt {strong} {weak} --preset stronger"), "Passed: strong is stronger than weak ("),
        (
            format!("sprt {weak} {strong} --elo0 0 --elo1 50"),
            "Failed: weak is not as much as 50 Elo stronger than",
        ),
        (format!("sprt {weak} {strong} --model margin"), "Failed: weak is worse than strong in discs (-"),
        (
            format!("sprt {weak} random --max-pairs 5"),
            "Undecided: it takes more games to tell whether weak is no",
        ),
        (format!("match {weak} {strong} --pairs 30"), "weak is weaker than strong ("),
        (format!("match {weak} greedy --pairs 30"), "weak cannot be told from greedy (+0 Elo, between -"),
        (format!("tournament {weak} random {strong} --pairs 60"), "strong is the strongest of 3 players ("),
        (format!("tournament greedy {weak} random --pairs 3"), "but is not clear of"),
        (
            "tournament random greedy pattern:depth=3 --pairs 5 --anchor random".into(),
            "first of 3 players; it won every game, so its rating is only a bound (at least +",
        ),
        (
            "tournament random pattern:name=a pattern:name=b --pairs 3 --anchor random".into(),
            "; no rated player scored against it, so its rating is only a bound (at least ",
        ),
        (
            "tournament random greedy pattern:depth=3 --pairs 10 --anchor pattern:depth=3".into(),
            "(the anchor, at +0 Elo), ahead of greedy (at most -",
        ),
        (
            format!("tournament mobility:depth=2 random {strong} --gauntlet --pairs 60"),
            "than 1 of its 2 opponents and weaker than 1 (",
        ),
    ];
    for (number, (command, words)) in cases.into_iter().enumerate() {
        let printed = shell.run(&format!("{command} --out {number}")).stdout;
        let sentence = printed.lines().next().unwrap();
        assert!(sentence.contains(words), "{command}: {sentence}");
        let page = page(&shell, &number.to_string());
        let lead = between(&page, "</h1>\n<p class=\"lead\">", "</p>");
        assert_eq!(lead.replace("&lt;", "<").replace("&gt;", ">"), sentence);
        assert!(shell.read(&format!("{number}/summary.md")).replace('\\', "").contains(sentence));
        assert_eq!(page.contains("<h2>Ranking"), command.starts_with("tournament"), "{command}");
    }
}

#[test]
fn the_pairs_shown_are_those_lost_by_most_and_those_with_the_largest_falls() {
    let shell = Shell::new();
    shell.json("match stability mobility:depth=2 --pairs 300 --record-moves --out run");
    let page = page(&shell, "run");
    let [games, moves] = ["run/games.csv", "run/moves.csv"].map(|file| shell.read(file));
    let best = |mut weights: Vec<(f64, usize)>| {
        weights.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut pairs = BTreeSet::new();
        weights.iter().for_each(|&(_, pair)| _ = pairs.len() < 8 && pairs.insert(pair));
        pairs
    };

    let scores: Vec<f64> = rows(&games).iter().map(|row| row[8].parse().unwrap()).collect();
    let lost = scores.chunks(2).zip(0..).filter(|(pair, _)| pair[0] < 0.0 && pair[1] > 0.0);
    let lost = lost.map(|(pair, number)| (pair[1] - pair[0], number)).collect();
    assert_eq!(pairs_of(&tagged(&page, "Pairs lost twice")), best(lost));

    let moves: Vec<_> = rows(&moves).into_iter().filter(|row| !row[4].is_empty()).collect();
    let number = |cell: &str| cell.parse::<f64>().unwrap();
    let falls = moves.iter().enumerate().filter_map(|(at, row)| {
        let before =
            moves[..at].iter().rev().take_while(|old| old[0] == row[0]).find(|old| old[2] == row[2])?;
        Some((number(before[4]) - number(row[4]), number(row[0]) as usize / 2))
    });
    assert_eq!(pairs_of(&tagged(&page, "Largest swings")), best(falls.collect()));
    assert!(page.contains("<h2>By phase") && page.contains("No judge has checked"));

    // Each line of a graph is one player's own evaluations, from Black's side.
    let game = tagged(&page, "An even sample").pop().unwrap();
    for (line, sign) in game[8].as_array().unwrap().iter().zip([1.0, -1.0]) {
        let own = moves.iter().filter(|row| game[0] == row[0] && line[0] == row[2]);
        let points = line[1].as_array().unwrap();
        assert_eq!(points.len(), own.clone().count());
        for (point, row) in points.iter().zip(own) {
            assert_eq!(point[0].as_f64().unwrap(), number(row[1]));
            assert!((point[1].as_f64().unwrap() - sign * number(row[4])).abs() < 0.06, "{point} {row:?}");
        }
    }
    assert_eq!(game[8].as_array().unwrap().len(), 2);

    let by_a_spreadsheet = format!("\u{feff}{}", games.replace(',', ";").replace('\n', "\r\n"));
    for saved in [by_a_spreadsheet, games.replace("\n7,", "\n\n7,")] {
        shell.write("run/games.csv", saved);
        shell.json("report run");
        assert_eq!(tagged(&self::page(&shell, "run"), "Pairs lost twice"), tagged(&page, "Pairs lost twice"));
    }
}

#[test]
fn a_late_forfeit_is_shown_and_an_analysis_is_linked() {
    let shell = Shell::new();
    shell.json("match greedy random --pairs 3000 --out run");
    let links = || page(&shell, "run").matches("href=\"./analysis/report.html\"").count();
    assert_eq!(links(), 0);
    shell.json("analyze run --empties 2");
    shell.json("report run");
    assert_eq!(links(), 1);
    let games = shell.read("run/games.csv");
    let mut cells = rows(&games).pop().unwrap();
    cells[5] = cells[4];
    cells[8..].copy_from_slice(&["64", "crash"]);
    shell.write(
        "run/games.csv",
        format!("{}\n{}\n", games.trim_end().rsplit_once('\n').unwrap().0, cells.join(",")),
    );
    shell.json("report run");
    let page = page(&shell, "run");
    assert_eq!(pairs_of(&tagged(&page, "Forfeits")), [2999].into());
    assert!(links() == 1 && page.len() < 150_000);
}

#[cfg(unix)]
#[test]
fn an_engines_command_and_script_are_recorded_and_a_change_is_told() {
    let shell = Shell::new();
    let script = format!("exec '{FLANKBENCH}' engine greedy --protocol gtp\n");
    shell.write("start", &script);
    let played = shell.json("match 'gtp:cmd=sh start,name=mine' random --pairs 2 --out run");
    assert!(played["repeatable"] == false && played["warnings"] == serde_json::json!([]), "{played}");
    let page = page(&shell, "run");
    for fact in ["gtp:cmd=sh start", "/sh, SHA-256 ", &flankbench_job::hash(&script), "The run began on 20"] {
        assert!(page.contains(fact), "{fact}");
    }
    let record = shell.read("run/tested.json");
    shell.json("resume run --pairs 3");
    assert_eq!(shell.read("run/tested.json"), record);
    shell.write("start", script.replace("greedy", "mobility"));
    assert!(shell.run("resume run --pairs 4").stderr.contains("`mine` changed before game 6"));

    shell.write("run/tested.json", include_str!("../frozen/tested-1.json"));
    shell.json("report run");
    assert!(self::page(&shell, "run").contains("began on 2026-12-25, with flankbench 0.1.0"));
}

#[cfg(unix)]
#[test]
fn a_page_reloads_while_its_job_runs_and_not_after_ctrl_c() {
    let shell = Shell::new();
    let jobs = [
        ("match mobility:depth=3 random --pairs 9999999", "So far, mobility:depth=3 is stronger"),
        ("selfplay mobility:depth=4 --games 9999999", "of 9999999 games"),
    ];
    let children =
        [0, 1].map(|job| Endless(shell.spawn(&format!("{} --threads 1 --out {job}", jobs[job].0))));
    for ((folder, mut child), (_, words)) in ["0", "1"].into_iter().zip(children).zip(jobs) {
        wait_until(|| [words, RELOADS, " left"].iter().all(|text| page(&shell, folder).contains(text)));
        if folder == "0" {
            shell.json("report 0");
            assert!(shell.read("0/ratings.csv").contains("random") && page(&shell, folder).contains(RELOADS));
        }
        crate::shell::interrupt(&child.0);
        assert_eq!(child.0.wait().unwrap().code(), Some(130));
        let page = page(&shell, folder);
        assert!(page.contains("class=\"lead\"") && !page.contains(RELOADS));
    }
    let ratings = shell.read("0/ratings.csv");
    shell.json("report 0");
    assert_eq!(shell.read("0/ratings.csv"), ratings);
}

#[cfg(unix)]
#[test]
fn a_long_run_shows_only_its_first_games_until_it_ends() {
    const REMARK: &str = "they come from its first 10000 pairs";
    let shell = Shell::new();
    let mut child = Endless(shell.spawn("match greedy random --pairs 9999999 --threads 1 --out run"));
    wait_until(|| page(&shell, "run").contains(REMARK));
    crate::shell::interrupt(&child.0);
    assert_eq!(child.0.wait().unwrap().code(), Some(130));
    assert!(!page(&shell, "run").contains(REMARK));
}

#[test]
fn a_log_gets_the_standings_and_the_time_left() {
    let shell = Shell::new();
    let mut command = shell.command(&format!(
        "tournament {} greedy random --pairs 9999999 --threads 1",
        served("gtp", "mobility")
    ));
    let _child = Endless(command.stderr(fs::File::create(shell.path("log")).unwrap()).spawn().unwrap());
    wait_until(|| shell.read("log").ends_with('\n'));
    let log = shell.read("log");
    assert!(
        [" of 59999994 games, about ", " left", "| greedy ", "| random "]
            .iter()
            .all(|text| log.contains(text)),
        "{log}"
    );
}

/// The centres of a chart's filled and hollow points, from left to right, in one series of circles.
fn points(svg: &str) -> Vec<(f64, f64, bool)> {
    let circles = svg.split("<circle").skip(1).map(|circle| circle.split('>').next().unwrap());
    let number =
        |circle: &str, name: &str| between(circle, &format!(" {name}=\""), "\"").parse::<f64>().unwrap();
    let mut points = Vec::new();
    for circle in circles {
        let is_hollow = circle.to_lowercase().contains("#fff");
        points.truncate(points.len() - usize::from(is_hollow));
        points.push((number(circle, "cx"), number(circle, "cy"), is_hollow));
    }
    points
}

/// Checks that the heights of the points are the ratings, on one scale.
#[track_caller]
fn assert_drawn(points: &[(f64, f64, bool)], rows: &[Value], is_hollow: impl Fn(&Value) -> bool) {
    assert_eq!(
        Vec::from_iter(points.iter().map(|point| point.2)),
        Vec::from_iter(rows.iter().map(is_hollow))
    );
    assert!(points.is_sorted_by_key(|point| point.0));
    let elo = |at: usize| rows[at]["elo"].as_f64().unwrap() - rows[0]["elo"].as_f64().unwrap();
    let last = rows.len() - 1;
    let scale = (points[last].1 - points[0].1) / elo(last);
    let height = (points[last].1 - points[0].1).abs();
    assert!(
        scale < 0.0
            && (0..last).all(|at| (points[at].1 - points[0].1 - scale * elo(at)).abs() < 0.02 * height)
    );
}

#[test]
fn a_sweep_is_charted_against_numbers_words_and_time() {
    let shell = Shell::new();
    let played = shell.json("tournament 'mobility:depth={d}' --sweep d=4,1,2,3 --pairs 40 --out numbers");
    let mut rows = played["sweep"].as_array().unwrap().clone();
    rows.rotate_left(1);
    assert_drawn(&points(&shell.read("numbers/sweep.svg")), &rows, |row| row["like_best"] == false);
    assert!(rows[0]["like_best"] == false && page(&shell, "numbers").contains("is the best of 4 values"));
    assert_eq!(points(&shell.read("numbers/sweep-cost.svg")).len(), 4);

    shell.json("tournament 'mobility:ties={t}' greedy --sweep t=first,random --pairs 9 --out words");
    assert!(
        shell.read("words/sweep.svg").contains("t=first")
            && page(&shell, "words").contains("best of 2 values")
    );
    shell.json(
        "tournament 'greedy:ties={t},depth={d}' --sweep t=first,random --sweep d=1,2 --pairs 9 --out grid",
    );
    assert!(["Elo against d", "t=random"].iter().all(|text| shell.read("grid/sweep.svg").contains(text)));
}

#[test]
fn a_league_is_charted_in_the_order_of_joining() {
    let shell = Shell::new();
    shell.json("match greedy:name=v1 mobility:depth=2,name=v2 --pairs 40 --out run");
    shell.json("resume run --add mobility:name=v3");
    shell.json("resume run --add stability:depth=2,name=v4");
    let page = page(&shell, "run");
    assert!(
        page.contains("v4, the latest to join, is number 1 of 4") && page.contains("From game 240, on 20")
    );
    let long = "stability:depth=2,exact=6,ties=first";
    let played = shell.json(&format!("resume run --add {long} --retire v3"));
    let chart = shell.read("run/league.svg");
    assert!(chart.contains(long));
    // This chart lies on its side.
    let points = Vec::from_iter(points(&chart).into_iter().map(|(x, y, is_hollow)| (y, -x, is_hollow)));
    assert_drawn(&points, played["league"].as_array().unwrap(), |row| row["player"] == "v3");
}

#[test]
fn a_circle_of_wins_is_named() {
    let shell = Shell::new();
    shell.json("tournament greedy:name=rock random:name=scissors mobility:name=paper --pairs 40 --out run");
    let games = shell.read("run/games.csv");
    let mut rows = rows(&games);
    for row in &mut rows {
        let wins =
            [["rock", "scissors"], ["scissors", "paper"], ["paper", "rock"]].contains(&[row[2], row[3]]);
        row[8] = if wins { "10" } else { "-10" };
    }
    let rows = rows.iter().map(|row| row.join(",") + "\n").collect::<String>();
    shell.write("run/games.csv", format!("{}\n{rows}", games.lines().next().unwrap()));
    shell.json("report run");
    let page = page(&shell, "run");
    assert_eq!(page.matches("A circle: ").count(), 1);
    let circle = between(&page, "A circle: ", ".").replace(", which", "");
    assert!("rock beats scissors beats paper beats ".repeat(2).contains(&circle), "{circle}");
}

#[test]
fn games_from_all_parts_of_a_long_run_have_their_own_figures() {
    let shell = Shell::new();
    shell.json("tournament greedy mobility 'random:name=\"a, b\"' --pairs 700 --variant 6x6 --openings xot --record-moves --out run");
    let page = page(&shell, "run");
    let moves = shell.read("run/moves.csv");
    let sample = tagged(&page, "An even sample");
    assert!(pairs_of(&sample).last() > Some(&1800) && page.contains("from all parts of the run"));
    for game in sample {
        let start = format!("{},", game[0].as_str().unwrap());
        assert_eq!(
            game[7].as_array().unwrap().len(),
            moves.lines().filter(|row| row.starts_with(&start)).count()
        );
    }
    assert_eq!(pairs_of(&tagged(&page, "Pairs lost twice")).len(), 3);
}

#[test]
fn a_last_row_without_a_line_end_is_shown_like_the_others() {
    let shell = Shell::new();
    shell.json("match greedy random --pairs 6 --record-moves --out run");
    let shown = tagged(&page(&shell, "run"), "An even sample");
    shell.write("run/games.csv", shell.read("run/games.csv").trim_end());
    shell.json("report run");
    assert_eq!((shown.len(), tagged(&page(&shell, "run"), "An even sample")), (12, shown));
}
