//! Pages in a real browser. Each test adds a script that uses the page and logs what it sees.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use flankbench_charts::{Axis, Chart, Colour, Diagram, Game, Interval, Link, Move, Page, Table, live};
use flankbench_needs::needs;
use serde_json::{Value, json};

use crate::{HOSTILE, gallery};

const DESKTOP: u32 = 1200;
const PHONE: u32 = 360;

/// Runs `script` at each load of `html`, and returns what it passed to `log`. The page is in a frame, since
/// a window cannot be as narrow as a phone. Its timers run without waiting.
fn drive(html: &str, width: u32, fragment: &str, script: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let [file, dump, errors, profile] =
        ["frame.html", "dump", "errors", "profile"].map(|name| folder.path().join(name));
    let driver = format!(
        "<script>const log = (value) => parent.postMessage(value, '*');\n\
         const one = (selector) => document.querySelector(selector);\n\
         const all = (selector) => [...document.querySelectorAll(selector)];\n\
         const pause = () => new Promise((done) => setTimeout(done, 100));\n\
         onload = async () => {{ try {{ await pause(); {script} }} catch (error) {{ log(String(error)); }}\n\
         if ('ran' in window) log('text ran as a script'); }};\n\
         </script></body>"
    );
    fs::write(folder.path().join("page.html"), html.replace("</body>", &driver)).unwrap();
    let frame = format!(
        "<iframe src='page.html{fragment}' width={width} height=700></iframe><pre></pre><script>const seen = [];\
         onmessage = ({{ data }}) => (document.querySelector('pre').textContent = JSON.stringify((seen.push(data), seen)));\
         </script>"
    );
    fs::write(&file, frame).unwrap();
    let mut browser = Command::new(env::var("FLANKBENCH_CHROMIUM").unwrap())
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update", "--dump-dom"])
        .arg("--virtual-time-budget=600000")
        .args(is_root().then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", profile.display()))
        .arg(file)
        .stdin(Stdio::null())
        .stdout(fs::File::create(&dump).unwrap())
        .stderr(fs::File::create(&errors).unwrap())
        .spawn()
        .unwrap();
    let deadline = Instant::now() + Duration::from_secs(120);
    while browser.try_wait().unwrap().is_none() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(50));
    }
    browser.kill().and_then(|()| browser.wait()).unwrap();
    let dump = fs::read_to_string(dump).unwrap();
    let Some((_, log)) = dump.split_once("<pre>").filter(|(_, log)| log.starts_with('[')) else {
        panic!("the browser gave no log: {}", fs::read_to_string(errors).unwrap());
    };
    let log = log.split('<').next().unwrap().replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    serde_json::from_str(&log).unwrap()
}

/// Chromium's sandbox does not start for root.
fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}

fn hostile_page() -> Page {
    use Colour::{Black, White};
    let moves =
        [Move::new(Black, 1, [5]), Move::new(White, 0, [5]).mistake(HOSTILE), Move::new(White, 2, [1, 6])];
    let small = Game::new(HOSTILE, 4, "---- -OX- -XO- ----", moves).unwrap().opening(1);
    let small = small.id(HOSTILE).tag(HOSTILE).evaluations(HOSTILE, [(1, 1.0)]);
    let every_square = [Move::new(White, 99, 1..99)];
    let large = Game::new("large", 10, &format!("#{}", "-".repeat(99)), every_square).unwrap();
    let mut page = Page::new(HOSTILE);
    page.games(&[small, large])
        .lead(HOSTILE)
        .heading(HOSTILE)
        .paragraph(HOSTILE)
        .warning(HOSTILE)
        .facts([(HOSTILE, HOSTILE)])
        .table(Table::new([HOSTILE]).row([HOSTILE]).link(0, Link::position(HOSTILE, 2)))
        .link(HOSTILE, &Link::file(HOSTILE))
        .command(HOSTILE)
        .chart(&Chart::intervals(HOSTILE, Axis::linear(HOSTILE), [Interval::new(HOSTILE, 1.0)]))
        .diagram(&Diagram::new(4, &"-".repeat(16)).unwrap().caption(HOSTILE));
    page
}

#[needs(FLANKBENCH_CHROMIUM)]
#[test]
fn the_viewer_steps_through_games_and_hostile_text_stays_text() {
    let seen = drive(&hostile_page().html(), DESKTOP, "", include_str!("step.js"));
    let boards = ["-----OX--XO-----", "-x---XX--XO-----", "oX---OX--XO-----", "OOo--OO--XO-----"];
    let counts = ["2:2", "4:1", "3:3", "1:6"];
    let shown = |played: usize| json!([boards[played], counts[played], played]);
    let expected = json!([
        [shown(0), shown(1), shown(3), shown(3), shown(2), shown(0), shown(0)],
        [shown(1), shown(2), shown(1), shown(3), shown(0)],
        [shown(3), "Move 3 of 3: Black passes, White plays c1."],
        [shown(2), format!("Move 2 of 3: White plays a1 — {HOSTILE}")],
        ["1b1 X opening", "2a1? O mistake", "pass pass X", "3c1 O"],
        vec![HOSTILE; 13],
        [[format!("#{}o", "O".repeat(98)), "0:99", 1], "Move 1 of 1: White plays j10."],
        shown(2),
    ]);
    assert_eq!(seen, expected);
}

/// A pair that parts at its second move, below a long table of links, and a game on its own.
fn page_with_a_pair() -> Page {
    use Colour::{Black, White};
    let game = |id: u32, later: [Move; 2]| {
        let moves = [Move::new(Black, 1, [5])].into_iter().chain(later);
        Game::new(&format!("Game {id}"), 4, "---- -OX- -XO- ----", moves).unwrap().id(id)
    };
    let exact = [Move::new(White, 0, [5]).exact_loss(6.0).better("c1"), Move::new(Black, 4, [5])];
    let judged = [Move::new(White, 2, [6]), Move::new(Black, 3, [2, 6]).judged_loss(2.46)];
    let games = [
        game(3, exact.clone()).tag("Forfeits"),
        game(6, exact).pair(3).evaluations("new", [(0, 1.5), (2, -8.0)]).evaluations("judge", [(1, 4.0)]),
        game(7, judged).pair(3).tag("Lost twice").evaluations("judge", [(0, 0.0), (1, f64::NAN), (3, 2.0)]),
    ];
    let mut table = Table::new(["Game"]);
    for _ in 0..50 {
        table.row(["7"]).link(0, Link::position(7, 2));
    }
    let mut page = Page::new("A pair");
    page.table(&table).games(&games);
    page
}

#[needs(FLANKBENCH_CHROMIUM)]
#[test]
fn a_pair_stands_side_by_side_and_links_filters_and_keys_lead_to_its_mistakes() {
    let exact = "Next: White plays a1 — loses 6 discs (exact); better was c1";
    let judged = "Next: Black plays d1 — loses about 2.5 discs (judged)";
    let expected = json!([
        [["Game 6", "Game 7"], 1, [exact, "Next: White plays c1."], "in sight"],
        ["They part at move 2", [0, 2], [2], "-X---XX--XO----- O"],
        {"side by side": true, "fits": true},
        [["new +1.5", "judge +4", "judge 0"], [[[0, 41], [67, 100]], [[33, 25]], [[0, 50], [100, 38]]]],
        ["+4 Black leads", 2],
        [2, 1, 2, 1, "#game=6&after=1"],
        [["All (2)", "Forfeits (1)", "Lost twice (1)"], ["Game 3"], ["Game 3"]],
        [["Game 6", "Game 7"], 2, ["", judged], "in sight"],
        "in sight",
        [["Game 3"], ["Game 6", "Game 7"]],
        "Game 99 is not on this page.",
    ]);
    for width in [DESKTOP, PHONE] {
        let seen = drive(&page_with_a_pair().html(), width, "#game=6&after=1", include_str!("pair.js"));
        assert_eq!(seen, expected, "{width} pixels");
    }
}

#[needs(FLANKBENCH_CHROMIUM)]
#[test]
fn a_live_page_keeps_the_readers_place_and_stops_reloading_once_nobody_rewrites_it() {
    let grow = "<main><script>document.write('<p>more</p>'.repeat(9 * (window.name += '.').length))</script>";
    let mut page = page_with_a_pair();
    (0..30).for_each(|_| _ = page.paragraph("below"));
    let html = live(&page.html(), HOSTILE, 1).replacen("<main>", grow, 1);
    let place = |banner| json!([100, "Lost twice", "Game 6", "3", banner]);
    let expected = json!([place("live"), place("live"), place("live"), place("live"), place("live stopped")]);
    assert_eq!(drive(&html, PHONE, "", include_str!("reload.js")), expected);
}

#[needs(FLANKBENCH_CHROMIUM)]
#[test]
fn no_label_is_clipped_or_touches_another() {
    let seen = drive(&gallery::page().html(), DESKTOP, "", include_str!("labels.js"));
    assert_eq!(seen[0], json!([]));
    assert!(seen[1].as_u64().unwrap() > 500, "too few labels were measured: {seen}");
}
