//! Whatever an engine does, it loses one game with the reason recorded, and then plays on.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use flankbench_board::{Board, Game, Variant};
use flankbench_players::{Fault, Forfeit, Luck, PlayerSpec, Request, TimeLeft};
use flankbench_protocols::Protocol;

use crate::{
    BLACK_PASSES, PROTOCOLS, ask, entrant, game,
    mock::{SERVED, mock, script, with_option},
    play_out, registry, setup,
};

/// Answers all but a request for a move, which runs `on_move`.
pub fn shell_engine(protocol: Protocol, on_move: &str) -> PlayerSpec {
    let otherwise = if protocol == Protocol::Gtp { "printf '=\\n\\n'" } else { "" };
    let cases = format!("genmove|go) {on_move};; ping) echo pong $rest;; *) {otherwise};;");
    script(protocol, &format!("while read word rest; do case $word in {cases} esac; done"))
}

fn forfeit<T: std::fmt::Debug>(outcome: Result<T, Fault>) -> (Forfeit, String, String) {
    match outcome {
        Err(Fault::Forfeit { reason, detail, log }) => (reason, detail, log),
        other => panic!("{other:?} is no forfeit"),
    }
}

fn no_start(spec: &PlayerSpec) -> String {
    match entrant(spec).start().err() {
        Some(Fault::Broken(message)) => message,
        other => panic!("{spec} gave {other:?}"),
    }
}

#[test]
fn each_fault_loses_the_game_with_its_reason_and_a_log_and_the_engine_is_restarted() {
    let short = Some(TimeLeft::for_move(Duration::from_millis(100), Duration::from_millis(100)));
    for protocol in PROTOCOLS {
        for (flaw, time, wanted, words) in [
            ("crashes", None, Forfeit::Crash, "exit status: 3"),
            ("dies in a reply", None, Forfeit::Crash, "exit status: 3"),
            ("hangs", short, Forfeit::Timeout, "within 0.2 s"),
            ("is late", short, Forfeit::Timeout, "within 0.2 s"),
            ("floods its output", None, Forfeit::Protocol, "flooded its output"),
            ("writes an endless line", None, Forfeit::Protocol, "a line of over 65536 bytes"),
            ("writes invalid UTF-8", None, Forfeit::Protocol, "which is not a move"),
            ("says z99", None, Forfeit::Protocol, "which is not a move"),
            ("says a1", None, Forfeit::Illegal, "played a1 at move 2, where White can play f4, d6, f6"),
            ("says j10", None, Forfeit::Illegal, "played j10"),
            ("says PA", None, Forfeit::Illegal, "it passed"),
            ("says pass", None, Forfeit::Illegal, "it passed"),
            ("says PASS", None, Forfeit::Illegal, "it passed"),
            ("says resign", None, Forfeit::Resign, "resigned at move 2"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let once = format!("env=MOCK_ONCE={}", folder.path().join("once").display());
            let mut player = entrant(&with_option(&mock(protocol, flaw), &once)).start().unwrap();
            let (reason, detail, log) = forfeit(ask(&mut *player, &game("f5"), time));
            assert!(reason == wanted && detail.contains(words), "{protocol} {flaw}: {reason}: {detail}");
            assert!(log.contains("> genmove white\n") || log.contains("> go\n"), "{protocol} {flaw}: {log}");
            assert_eq!(log.contains("! out of cheese"), flaw == "crashes", "{log}");
            assert!(log.len() < 50_000);
            ask(&mut *player, &game("f5"), None).unwrap();
        }
    }
}

#[test]
fn an_engine_that_closes_its_output_or_leaves_a_child_holding_it_has_crashed() {
    for protocol in PROTOCOLS {
        for (on_move, words) in
            [("exec >&-; sleep 600", "closed its output"), ("sleep 600 & exit 5", "exit status: 5")]
        {
            let mut player = entrant(&shell_engine(protocol, on_move)).start().unwrap();
            let (reason, detail, _) = forfeit(ask(&mut *player, &game("f5"), None));
            assert!(reason == Forfeit::Crash && detail.contains(words), "{reason}: {detail}");
        }
    }
}

#[test]
fn without_a_clock_the_timeout_option_ends_a_hang() {
    for (on_move, words) in
        [("sleep 600", "timeout= sets this limit"), ("echo = f4", "did not end with an empty line")]
    {
        let mut player = entrant(&shell_engine(Protocol::Gtp, on_move).with("timeout", 1)).start().unwrap();
        let (reason, detail, _) = forfeit(ask(&mut *player, &game("f5"), None));
        assert!(reason == Forfeit::Timeout && detail.contains(words), "{reason}: {detail}");
    }
}

#[test]
fn an_engine_that_answers_without_reading_cannot_block_us() {
    let mut player = entrant(&script(Protocol::Gtp, "yes '=\n'")).start().unwrap();
    let fault = (0..100_000).find_map(|_| player.new_game().err());
    assert_eq!(forfeit::<()>(Err(fault.unwrap())).1, "it does not read its input");
}

#[test]
fn an_engine_that_dies_between_games_loses_the_next_and_plays_the_one_after() {
    for protocol in PROTOCOLS {
        let mut player = entrant(&mock(protocol, "dies after a move")).start().unwrap();
        ask(&mut *player, &game("f5"), None).unwrap();
        assert_eq!(forfeit(player.new_game()).0, Forfeit::Crash);
        ask(&mut *player, &game("f5"), None).unwrap();
    }
}

#[test]
fn noise_on_standard_error_and_other_line_endings_do_no_harm() {
    for protocol in PROTOCOLS {
        for flaw in ["floods its errors", "writes an endless error", "uses CRLF and lower case"] {
            let mut player = entrant(&mock(protocol, flaw)).start().unwrap();
            assert!(game("f5").legal_moves().contains(ask(&mut *player, &game("f5"), None).unwrap().square));
        }
    }
}

#[test]
fn the_time_to_load_is_not_on_the_clock() {
    let second = TimeLeft::for_move(Duration::from_secs(1), Duration::ZERO);
    let mut player = entrant(&mock(Protocol::Gtp, "loads slowly")).start().unwrap();
    ask(&mut *player, &game("f5"), Some(second)).unwrap();
}

#[test]
fn a_fault_in_the_warm_up_is_a_warning_and_is_judged_only_in_a_game() {
    let mut player = entrant(&mock(Protocol::Gtp, "crashes").with("move_time", 9)).start().unwrap();
    assert!(player.warnings()[0].contains("failed its warm-up"));
    assert_eq!(forfeit(ask(&mut *player, &game("f5"), None)).0, Forfeit::Crash);
}

#[test]
fn an_engine_that_cannot_start_is_an_error_with_its_last_lines() {
    for (spec, words) in [
        ("gtp:cmd=./missing".parse().unwrap(), "there is no program `./missing`"),
        ("gtp:cmd=sh,dir=missing".parse().unwrap(), "there is no folder"),
        (script(Protocol::Gtp, "echo no weights >&2; exit 1"), "its last lines were:\n  no weights"),
        (script(Protocol::NBoard, "echo usage"), "its last lines were:\n  usage"),
        (script(Protocol::NBoard, "sleep 600").with("startup", 0.1), "startup= sets this limit"),
        (mock(Protocol::Gtp, "none").with("setup", "level 99"), "it refused `level 99`: unknown command"),
    ] {
        let message = no_start(&spec);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_engine_that_no_longer_starts_ends_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let text =
        "mkdir once || exit 1; while read word rest && [ $word != genmove ]; do printf '=\\n\\n'; done";
    let mut player =
        entrant(&script(Protocol::Gtp, text).with("dir", folder.path().display())).start().unwrap();
    let faults: Vec<_> = (0..4).map(|_| ask(&mut *player, &game("f5"), None).unwrap_err()).collect();
    assert!(faults[..3].iter().all(|fault| matches!(fault, Fault::Forfeit { reason: Forfeit::Crash, .. })));
    assert!(faults[3].to_string().contains("no longer starts"), "{}", faults[3]);
}

#[test]
fn the_stop_flag_ends_the_wait_for_a_move() {
    let (mut player, stop) =
        (entrant(&mock(Protocol::NBoard, "hangs")).start().unwrap(), AtomicBool::new(false));
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(Duration::from_millis(50));
            stop.store(true, Ordering::Relaxed);
        });
        let chosen = player.choose(Request::new(&game("f5"), &mut Luck::new(1, "")).with_stop(&stop));
        assert_eq!(chosen, Err(Fault::Stopped));
    });
}

#[test]
fn an_engine_gets_its_folder_environment_set_up_and_clock_and_never_a_pass() {
    let folder = tempfile::tempdir().unwrap();
    let text = "while read line; do echo $line >>$LOG; case $line in genmove*) printf '= e3\\n\\n';; *) printf '=\\n\\n';; esac; done";
    let spec = with_option(&script(Protocol::Gtp, text), "env=LOG=heard,setup=level 3,setup=book off");
    let mut player = entrant(&spec.with("dir", folder.path().display())).start().unwrap();
    let time = TimeLeft::for_game(Duration::from_millis(60_900), Duration::from_secs(1), Duration::ZERO);
    ask(&mut *player, &game(BLACK_PASSES), Some(time)).unwrap();
    drop(player);
    let heard = std::fs::read_to_string(folder.path().join("heard")).unwrap();
    assert!(
        heard.contains("level 3\nbook off\nboardsize 8\nclear_board\nplay black d3\nplay white c3\n"),
        "{heard}"
    );
    assert!(
        heard.contains("play white c1\ntime_settings 60 0 0\ntime_left white 60 0\ngenmove white\n"),
        "{heard}"
    );
}

#[test]
fn a_served_player_makes_the_moves_of_the_built_in_one_on_every_board() {
    for (protocol, &variant) in
        PROTOCOLS.into_iter().flat_map(|protocol| Variant::ALL.iter().map(move |variant| (protocol, variant)))
    {
        let start = |spec: &PlayerSpec| registry().prepare(spec, &setup(variant)).unwrap().start().unwrap();
        let (mut outside, mut built_in) = (start(&mock(protocol, "none")), start(&SERVED.parse().unwrap()));
        let mut openings = vec![Game::new(variant); 2];
        if variant != Variant::Reversi {
            openings.push(Game::from_board(Board::start(variant).pass()));
        }
        if variant == Variant::Othello {
            openings.extend([
                game(BLACK_PASSES),
                game("d3c3b3b2f5a3a1c1e3"),
                Game::from_board(Board::parse(BLACK_PASSES, variant).unwrap()),
            ]);
        }
        for (seed, opening) in (1..).zip(openings) {
            play_out(&mut *outside, opening, seed, |game, choice| {
                assert_eq!(
                    choice.square,
                    ask(&mut *built_in, game, None).unwrap().square,
                    "{protocol} {variant} {game}"
                );
            });
        }
    }
}

#[test]
fn an_engine_that_cannot_play_the_variant_is_refused_at_the_start() {
    for (protocol, variant) in [(Protocol::Gtp, Variant::Octagon), (Protocol::NBoard, Variant::Six)] {
        let entrant = registry().prepare(&shell_engine(protocol, "echo === f5"), &setup(variant)).unwrap();
        assert!(entrant.start().err().unwrap().to_string().contains("cannot play the"));
    }
}
