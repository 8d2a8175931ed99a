//! What engines with real habits believe, and what they get away with.

use std::time::Duration;

use flankbench_board::{Board, Game, Variant};
use flankbench_players::{Fault, Forfeit, Player, Setup, TimeLeft};
use flankbench_protocols::{
    Check,
    Protocol::{Gtp, NBoard},
    check_engine, check_engine_with,
};

use crate::{BLACK_PASSES, PROTOCOLS, ask, entrant, game, habits::Mock, play_out, registry};

const GRACE: Duration = Duration::from_secs(20);
const OPENING: &str = "f5d6c3d3c4f4f6f3";

fn by_move(seconds: f64) -> TimeLeft {
    TimeLeft::for_move(Duration::from_secs_f64(seconds), GRACE)
}

fn by_game(seconds: f64, increment: f64) -> TimeLeft {
    TimeLeft::for_game(Duration::from_secs_f64(seconds), Duration::from_secs_f64(increment), GRACE)
}

fn start(mock: &Mock, time: Option<TimeLeft>) -> Result<Box<dyn Player>, Fault> {
    let mut setup = Setup::default();
    setup.time = time;
    registry().prepare(&mock.spec, &setup).unwrap().start()
}

/// Checks what a mock believes at its first move, and the words of its only warning, if it has one.
fn believes(mock: Mock, time: TimeLeft, belief: &str, warning: &str) {
    let mut player = start(&mock, Some(time)).unwrap();
    ask(&mut *player, &game(OPENING), Some(time)).unwrap();
    let warnings = player.warnings();
    let case = format!("{} {time:?}: {warnings:?}", mock.spec);
    assert_eq!(mock.beliefs().last().unwrap(), belief, "{case}");
    assert!(
        warnings.len() == usize::from(!warning.is_empty()) && warnings.concat().contains(warning),
        "{case}"
    );
}

#[test]
fn a_gtp_engine_is_told_what_it_can_read_and_never_more_than_it_has() {
    let plain = || Mock::new(Gtp, "none");
    believes(plain(), by_move(2.0), "2", "");
    believes(plain(), by_move(1.9), "1", "only 1 s of its 1.9 s");
    believes(plain(), by_game(60.9, 1.0), "60", "");
    believes(plain(), by_game(2.5, 0.1), "2", "coarse");
    believes(plain().with("tell_time", "no"), by_move(0.3), "nothing", "");
    believes(
        plain().with("tell_time", "fractions"),
        by_move(0.3),
        "nothing",
        "it refused `time_settings 0 0.3 1`",
    );
    believes(Mock::new(Gtp, "fractions").with("tell_time", "fractions"), by_move(0.3), "0.3", "");
    believes(Mock::new(Gtp, "neural-reversi"), by_game(60.0, 2.5), "60 + 2", "");
    believes(Mock::new(Gtp, "egaroucid"), by_move(0.3), "nothing", "Egaroucid has no time commands");
    believes(Mock::new(Gtp, "grhino"), by_move(0.3), "nothing", "GRhino ignores");
}

#[test]
fn edax_gets_its_time_and_keeps_its_level() {
    let edax = |arguments: &str| {
        let mut mock = Mock::new(Gtp, "edax");
        // After `--` the test harness takes them for filters.
        mock.spec = format!("{},arg=--,arg={}", mock.spec, arguments.replace(' ', ",arg=")).parse().unwrap();
        mock
    };
    believes(edax("-gtp -l 5"), by_move(5.0), "5", "");
    believes(edax("-gtp"), by_move(0.12), "0.1", "");
    believes(edax("-gtp"), by_move(0.5), "0.1", "only 0.1 s of its 0.5 s");
    believes(edax("-gtp"), by_game(9.5, 0.5), "9.5 at level 60", "");
    believes(edax("-gtp -l 60"), by_game(1.0, 0.0), "1 at level 60", "may lose on time");
    believes(edax("-gtp -l 5"), by_game(10.0, 0.0), "10", "");
    believes(edax("-gtp -l 5"), by_game(10.0, 1.0), "10", "no increment");
    believes(edax("-gtp -l 5").with("tell_time", "fractions"), by_game(19.5, 0.0), "19.5 at level 60", "");
    believes(edax("-gtp").with("dialect", "standard"), by_move(5.0), "0.1 at level 60", "");
}

#[test]
fn an_nboard_engine_works_out_from_the_record_exactly_the_time_that_it_has() {
    let ntest = || Mock::new(NBoard, "ntest").with("depth", "4");
    believes(ntest(), by_move(1.0), "1", "time left for the game");
    believes(ntest(), by_move(0.3), "0.3", "time left for the game");
    believes(ntest(), by_game(61.25, 2.5), "61.25 + 2", "");
    believes(ntest(), by_game(0.5, 3.0), "0.5", "");
    believes(ntest().with("tell_time", "seconds"), by_game(61.25, 0.0), "61", "");
    believes(ntest().with("tell_time", "no"), by_move(1.0), "nothing", "");
    believes(Mock::new(NBoard, "edax"), by_move(1.0), "nothing", "Edax ignores it");
    believes(Mock::new(NBoard, "raz"), by_game(9.0, 0.0), "nothing", "reversi-alpha-zero ignores it");

    for mock in [ntest(), Mock::new(NBoard, "none").with("depth", "4")] {
        let mut player = start(&mock, None).unwrap();
        for opening in ["", "f5", "f5d6", BLACK_PASSES, "d3c3b3b2f5a3a1c1e3"] {
            ask(&mut *player, &game(opening), Some(by_game(7.5, 1.0))).unwrap();
        }
        assert_eq!(mock.beliefs(), ["7 + 1", "7 + 1", "7.5 + 1", "7.5 + 1", "7.5 + 1"]);
    }
}

#[test]
fn what_cannot_work_is_refused_at_the_start_with_what_would() {
    for (mock, time, cure) in [
        (Mock::new(Gtp, "none"), Some(by_move(0.3)), "give it 1 s or more, add tell_time=fractions"),
        (Mock::new(Gtp, "none").with("game_time", "0.5"), None, "0.5 s a game would be 0"),
        (Mock::new(Gtp, "edax"), Some(by_move(0.05)), "a move time of 0.12 s"),
        (Mock::new(NBoard, "ntest"), None, "depth=8"),
        (Mock::new(NBoard, "needs depth"), Some(by_move(1.0)), "depth=8"),
    ] {
        let fault = start(&mock, time).err().unwrap();
        assert!(matches!(&fault, Fault::Broken(message) if message.contains(cure)), "{fault}");
    }
    let mut player = start(&Mock::new(NBoard, "raz"), None).unwrap();
    let board = Game::from_board(Board::parse("f5", Variant::Othello).unwrap());
    assert!(ask(&mut *player, &board, None).unwrap_err().to_string().contains("give the openings as moves"));
}

#[test]
fn an_engine_that_loads_at_its_first_move_is_warmed_up_after_every_start() {
    let second = TimeLeft::for_move(Duration::from_secs(1), Duration::ZERO);
    for protocol in PROTOCOLS {
        let mock = Mock::new(protocol, "loads late");
        let mock = if protocol == NBoard { mock.with("depth", "1") } else { mock };
        let mut player = start(&mock, Some(second)).unwrap();
        ask(&mut *player, &game("f5"), Some(second)).unwrap();
        // No mock can play on this board, so the engine is replaced.
        ask(&mut *player, &Game::new(Variant::Six), Some(second)).unwrap_err();
        ask(&mut *player, &game("f5"), Some(second)).unwrap();
        assert_eq!(mock.beliefs().len(), 4);
    }
}

#[test]
fn chatter_before_a_reply_is_logged_and_not_forfeited() {
    for protocol in PROTOCOLS {
        let log = tempfile::NamedTempFile::new().unwrap();
        let mock = Mock::new(protocol, "chatters").with("log", log.path().to_str().unwrap());
        let mut player = start(&mock, None).unwrap();
        play_out(&mut *player, game("f5"), 1, |_, _| {});
        assert!(std::fs::read_to_string(&log).unwrap().contains("< *** SEARCH STILL RUNNING ? ***\n"));
        assert_eq!(player.warnings().concat().contains("before a reply"), protocol == Gtp);
    }
}

#[test]
fn an_engine_that_needs_passes_gets_them_by_a_retry_or_by_the_option() {
    for habit in ["needs passes", "ignores colours"] {
        // The first wrong answer is to `genmove` in one opening, and to `play` in the other.
        for opening in [BLACK_PASSES, "d3c3b3b2f5a3a1c1e3"] {
            for (passes, warnings) in [("auto", 1), ("yes", 0)] {
                let mock = Mock::new(Gtp, habit).with("passes", passes);
                let mut player = start(&mock, None).unwrap();
                (0..2).for_each(|seed| play_out(&mut *player, game(opening), seed, |_, _| {}));
                assert_eq!(player.warnings().len(), warnings);
            }
            let mock = Mock::new(Gtp, habit).with("passes", "no");
            let mut player = start(&mock, None).unwrap();
            let fault = ask(&mut *player, &game(opening), None).unwrap_err();
            assert!(matches!(fault, Fault::Forfeit { reason: Forfeit::Protocol | Forfeit::Illegal, .. }));
        }
    }
}

#[test]
fn a_checkup_finds_each_habit_and_names_its_cure() {
    for (mock, passes, words) in [
        (Mock::new(Gtp, "none"), true, "tell_time=fractions"),
        (Mock::new(Gtp, "none").with("move_time", "60"), true, "it used 0% of its time"),
        (Mock::new(Gtp, "egaroucid"), true, "limit it with -level"),
        (Mock::new(Gtp, "chatters"), true, "belongs on standard error"),
        (Mock::new(Gtp, "loads late"), true, "warm-up"),
        (Mock::new(Gtp, "needs passes"), true, "passes=yes"),
        (Mock::new(Gtp, "overspends"), false, "Keep a little within the time"),
        (Mock::new(NBoard, "ntest"), false, "depth=8"),
    ] {
        let checkup = check_engine(&entrant(&mock.spec), Variant::Othello, &false.into()).unwrap();
        let said = |check: &Check| check.detail.contains(words) || check.warnings.concat().contains(words);
        assert!(checkup.passed() == passes && checkup.checks.iter().any(said), "{words}: {checkup:?}");
    }
}

#[test]
fn each_check_is_shown_before_the_next_is_made() {
    let mock = Mock::new(Gtp, "none");
    let mut moves_so_far = Vec::new();
    let watch = |_: &Check| moves_so_far.push(mock.beliefs().len());
    check_engine_with(&entrant(&mock.spec), Variant::Othello, &false.into(), watch).unwrap();
    assert!(moves_so_far.len() == 7 && moves_so_far.is_sorted_by(|a, b| a < b), "{moves_so_far:?}");
}
