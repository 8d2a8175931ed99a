//! Every kind of chart with made-up data of a realistic shape. To look at them:
//!
//! ```text
//! cargo test -p flankbench-charts -- --ignored --nocapture
//! ```

use std::fs;
use std::path::Path;

use flankbench_charts::{
    Axis, Bar, Bars, Chart, Colour, Diagram, Game, Interval, Move, Page, Point, Series, Table,
};

const FAMILIES: [&str; 4] = ["stability", "positional", "mobility", "greedy"];

/// A number from -1 to 1 that looks random.
fn noise(seed: usize) -> f64 {
    ((seed as f64 * 12.9898).sin() * 43_758.545).fract()
}

fn name(player: usize) -> String {
    format!("{}:depth={},exact=12", FAMILIES[player % 4], 1 + player / 4)
}

fn elo(player: usize, players: usize) -> f64 {
    900.0 * (1.0 - (player as f64 + 0.4 * noise(player)) / players as f64)
}

fn ranking(players: usize) -> Chart {
    let rows = (0..players).map(|player| match elo(player, players) {
        elo if player == 1 => Interval::at_least(name(player), elo),
        elo if player == 9 => Interval::at_most(name(player), elo),
        elo => Interval::new(name(player), elo).error(elo - 28.0, elo + 28.0),
    });
    Chart::intervals("Ratings", Axis::linear("Elo above random"), rows)
        .subtitle(
            "Maximum likelihood, with 95% intervals. An arrow is a bound: the player won or lost every game.",
        )
        .rule(0.0, "random")
}

fn cross_table(players: usize) -> Chart {
    let score = |row, column| 1.0 / (1.0 + 10_f64.powf((elo(column, players) - elo(row, players)) / 350.0));
    Chart::heat_map("Cross table", (0..players).map(name), |row, column| {
        (row != column && (row + column) % 11 != 7).then(|| score(row, column))
    })
    .subtitle("200 games a pairing")
}

fn cost() -> Chart {
    let family = |index: usize| {
        let points = (1..=5).map(move |depth| {
            let elo = 650.0 - 160.0 * index as f64 + 210.0 * f64::from(depth).powf(0.7);
            let seconds = 4e-7 * 4.2_f64.powi(depth) / (1 + index) as f64;
            Point::new(seconds, elo).error(elo - 30.0, elo + 30.0).label(format!("d{depth}"))
        });
        Series::new(FAMILIES[index], points)
    };
    let series = (0..4).map(family).chain([Series::new("random", [Point::new(3e-8, 0.0)])]);
    Chart::lines("Strength against cost", Axis::log("Time per move").unit("s"), Axis::linear("Elo"), series)
        .subtitle("95% intervals")
}

fn perft() -> Chart {
    let series = (0..12).map(|index| {
        let (kernel, lanes, threads) =
            (["scalar", "AVX2", "AVX-512"][index / 4], index / 2 % 2, 1 + index % 2);
        let top = 1e8 * (threads * (1 + index / 4 * (1 + 2 * lanes))) as f64 * (1.0 + 0.2 * lanes as f64);
        let points = (6..=12).map(|depth| Point::new(depth.into(), top / (1.0 + 3_f64.powi(7 - depth))));
        let name = format!("{kernel}, {}, {threads} thr.", ["one position", "lanes"][lanes]);
        let series = Series::new(name, points).colour(index / 2);
        if threads == 1 { series.dashed() } else { series }
    });
    Chart::lines("Perft speed", Axis::linear("Depth"), Axis::log("Leaves per second"), series)
}

fn sprt() -> Chart {
    let path = (0..2000).scan(0.0, |llr, step| {
        *llr += 0.0012 + 0.05 * noise(step);
        Some(Point::new(8.0 * step as f64, *llr))
    });
    Chart::lines(
        "Sequential test",
        Axis::linear("Pairs"),
        Axis::linear("Log-likelihood ratio"),
        [Series::new("", path)],
    )
    .rule(2.94, "accept H1")
    .rule(-2.94, "accept H0")
}

fn losses(categories: Vec<String>) -> Chart {
    let groups = (0..3).map(|group| {
        let bars = (0..categories.len()).map(|phase| 2.0 + group as f64 + noise(7 * group + phase));
        Bars::new(FAMILIES[group], bars.map(|loss| Bar::new(loss).error(loss - 0.2, loss + 0.2)))
    });
    Chart::bars("Discs lost", "", &categories, Axis::linear("Discs lost per move"), groups)
}

fn margins() -> Chart {
    let margins = || (-32..=32).map(|half| 2 * half);
    let games = margins().map(|margin| Bar::new((4e4 * (-f64::from(margin * margin) / 900.0).exp()).round()));
    let categories = margins().map(|margin| margin.to_string());
    Chart::bars(
        "Final margins",
        "Black's discs minus White's",
        categories,
        Axis::linear("Games"),
        [Bars::new("", games)],
    )
}

fn long_names() -> Chart {
    let name = "positional:depth=6,exact=14,weights=<my & \"best\">/黒/".repeat(2);
    let series = Series::new(&name, [(0.0, 1.0), (1.0, 0.9), (3.0, 0.6)].map(Point::from));
    Chart::lines(&name, Axis::log(&name), Axis::linear(&name), [series])
        .rule(0.6, &name)
        .rule(0.601, "close by")
}

fn charts() -> Vec<(&'static str, Chart)> {
    vec![
        ("ranking-1", ranking(1)),
        ("ranking-12", ranking(12)),
        ("ranking-100", ranking(100)),
        ("cross-2", cross_table(2)),
        ("cross-16", cross_table(16)),
        ("cross-100", cross_table(100)),
        ("cost", cost()),
        ("perft", perft()),
        ("sprt", sprt()),
        ("phases", losses(["1–10 empty", "11–15 empty", "16–20 empty"].map(String::from).to_vec())),
        ("players", losses((0..8).map(name).collect())),
        ("margins", margins().rule(15e3, "a rule")),
        ("long-names", long_names()),
    ]
}

/// A game that fills the board, with one pass. It has the size of a real one but obeys no rules.
pub fn game(side: usize) -> Game {
    let square = |index: usize| index * 37 % (side * side);
    let moves = (0..side * side - 4).map(|index| {
        let colour = [Colour::Black, Colour::White][(index + usize::from(index > 50)) % 2];
        let played = Move::new(colour, square(index), (0..index).rev().step_by(3).take(3).map(square));
        match index {
            19 | 27 | 35 => played.judged_loss(3.5).better("c4"),
            43 | 51 => played.exact_loss(6.0).better("c4"),
            _ => played,
        }
    });
    let title = format!("{} v {}, 40–24", name(0), name(1));
    Game::new(&title, side, &"-".repeat(side * side), moves).unwrap().opening(8)
}

fn evaluated(number: usize) -> Game {
    let line = |first: usize, step| {
        let value = move |played: usize| (played as f64 / 9.0).powi(2) + 4.0 * noise(played + first + number);
        (first..60).step_by(step).map(move |played| (played, value(played)))
    };
    let game = game(8).id(number).pair(number / 2).tag("Largest swings");
    game.evaluations(&name(0), line(8, 2)).evaluations(&name(1), line(9, 2)).evaluations("judge", line(10, 1))
}

fn diagram() -> Diagram {
    let cells = "##------## #--------# ---------- ---------- ----OX---- ----XO---- ---------- ---------- #--------# ##------##";
    Diagram::new(10, cells)
        .unwrap()
        .marks([34, 43, 56, 65])
        .unwrap()
        .caption("Black to move on the board with eight corners")
}

pub fn page() -> Page {
    let mut table = Table::new(["#", "Player", "Elo", "95%", "Games", "Score", "Time per move"]);
    for player in 0..6 {
        let elo = format!("{:+.0}", elo(player, 6));
        table.row([&(player + 1).to_string(), &name(player), &elo, "±28", "2,200", "61.5%", "12.4 µs"]);
    }
    let mut page = Page::new("Gallery");
    page.lead("Every number on this page is made up.")
        .facts([
            ("Variant", "othello"),
            ("Openings", "xot, 100 pairs a pairing"),
            ("Checksum", &"9f3c".repeat(16)),
        ])
        .warning("14 pairs repeat another move for move and add no evidence.")
        .heading("Ranking")
        .table(&table)
        .heading("Games")
        .games(&[evaluated(0), evaluated(1), evaluated(2), game(10)])
        .heading("Charts");
    for (_, chart) in charts().iter().filter(|(name, _)| !name.ends_with("100")) {
        page.chart(chart);
    }
    page.diagram(&diagram());
    page
}

#[test]
#[ignore = "writes pictures to look at"]
fn write_the_gallery() -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gallery");
    fs::create_dir_all(&folder)?;
    for (name, chart) in charts() {
        fs::write(folder.join(format!("{name}.svg")), chart.svg())?;
        fs::write(folder.join(format!("{name}.png")), chart.png())?;
    }
    fs::write(folder.join("diagram.png"), diagram().png())?;
    fs::write(folder.join("page.html"), page().html())?;
    println!("wrote {}", folder.display());
    Ok(())
}
