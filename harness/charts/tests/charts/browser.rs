//! Pages in a real browser. Each test adds a script that uses the page and logs what it sees.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use flankbench_charts::{Axis, Chart, Colour, Diagram, Game, Interval, Move, Page, Table};
use flankbench_needs::needs;
use serde_json::{Value, json};

use crate::{HOSTILE, gallery};

/// Runs `script` on `page`, and returns what it passed to `log`.
fn drive(page: &Page, script: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let [file, dump, errors, profile] =
        ["page.html", "dump", "errors", "profile"].map(|name| folder.path().join(name));
    let driver = format!(
        "<script>const seen = [], log = (value) => seen.push(value);\n\
         try {{ {script} }} catch (error) {{ log(String(error)); }}\n\
         onload = () => document.body.replaceChildren('LOG' + JSON.stringify([seen, 'ran' in window]));\n\
         </script></body>"
    );
    fs::write(&file, page.html().replace("</body>", &driver)).unwrap();
    let mut browser = Command::new(env::var("FLANKBENCH_CHROMIUM").unwrap())
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update", "--dump-dom"])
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
    let Some((_, log)) = dump.split_once("<body>LOG") else {
        panic!("the browser gave no log: {}", fs::read_to_string(errors).unwrap());
    };
    let log = log.split('<').next().unwrap().replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    let (seen, ran): (Value, bool) = serde_json::from_str(&log).unwrap();
    assert!(!ran, "text ran as a script");
    seen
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
    let every_square = [Move::new(White, 99, 1..99)];
    let large = Game::new("large", 10, &format!("#{}", "-".repeat(99)), every_square).unwrap();
    let mut page = Page::new(HOSTILE);
    page.games(&[small, large])
        .heading(HOSTILE)
        .paragraph(HOSTILE)
        .warning(HOSTILE)
        .facts([(HOSTILE, HOSTILE)])
        .table(Table::new([HOSTILE]).row([HOSTILE]))
        .chart(&Chart::intervals(HOSTILE, Axis::linear(HOSTILE), [Interval::new(HOSTILE, 1.0)]))
        .diagram(&Diagram::new(4, &"-".repeat(16)).unwrap().caption(HOSTILE));
    page
}

#[needs(FLANKBENCH_CHROMIUM)]
#[test]
fn the_viewer_steps_through_games_and_hostile_text_stays_text() {
    let seen = drive(&hostile_page(), include_str!("step.js"));
    let boards = ["-----OX--XO-----", "-x---XX--XO-----", "oX---OX--XO-----", "OOo--OO--XO-----"];
    let counts = ["2:2", "4:1", "3:3", "1:6"];
    let shown = |played: usize| json!([boards[played], counts[played], played]);
    let expected = json!([
        [shown(0), shown(1), shown(3), shown(3), shown(2), shown(0), shown(0)],
        [shown(1), shown(2), shown(1), shown(3), shown(0)],
        [shown(3), "Move 3 of 3: Black passes, White plays c1."],
        [shown(2), format!("Move 2 of 3: White plays a1 — {HOSTILE}")],
        ["1b1 X opening", "2a1? O mistake", "pass pass X", "3c1 O"],
        vec![HOSTILE; 10],
        [[format!("#{}o", "O".repeat(98)), "0:99", 1], "Move 1 of 1: White plays j10."],
    ]);
    assert_eq!(seen, expected);
}

#[needs(FLANKBENCH_CHROMIUM)]
#[test]
fn no_label_is_clipped_or_touches_another() {
    let seen = drive(&gallery::page(), include_str!("labels.js"));
    assert_eq!(seen[0], json!([]));
    assert!(seen[1].as_u64().unwrap() > 500, "too few labels were measured: {seen}");
}
