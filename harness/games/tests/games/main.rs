//! The driver and the ledger, with players whose habits are known.

use std::{
    sync::{Arc, atomic::AtomicBool},
    thread,
    time::Duration,
};

use flankbench_board::{Game, Simd, Variant};
use flankbench_formats::End;
use flankbench_games::{Clock, Conditions, Driver, Ledger, Lineup, Played, read_costs};
use flankbench_job::{Executor, Folder, Workers};
use flankbench_players::{Choice, Factory, Fault, Kind, Luck, Player, Registry, Request};

/// Takes 10 ms more than its clock shows, on every move.
struct Dawdler;

impl Player for Dawdler {
    fn choose(&mut self, request: Request) -> Result<Choice, Fault> {
        thread::sleep(request.time.unwrap().left + Duration::from_millis(10));
        Ok(Choice::new(request.luck.legal_move(request.game).unwrap()))
    }
}

fn registry() -> Registry {
    Registry::built_in().with(Kind::new("dawdler", "", |_| Ok(Factory::new(|| Ok(Box::new(Dawdler))))))
}

fn lineup(clock: Option<Clock>, players: &[&str]) -> Lineup {
    let mut conditions = Conditions::default();
    conditions.clock = clock;
    let openings = conditions.load_openings(None).unwrap();
    let mut lineup = Lineup::new(conditions, openings, Simd::SCALAR).unwrap();
    players.iter().for_each(|spec| lineup.enter(&spec.parse().unwrap(), &registry()).unwrap());
    lineup
}

fn play(driver: &mut Driver, sides: [usize; 2]) -> Played {
    let luck = &mut [Luck::new(1, "test")];
    driver.play(7, sides, &Game::new(Variant::Othello), luck, &AtomicBool::new(false), |_, _| {}).unwrap()
}

#[test]
fn a_player_who_is_a_little_late_on_every_move_loses_on_time_and_the_ledger_says_so() {
    let lineup = Arc::new(lineup(None, &["dawdler:move_time=0.002,name=slow", "random"]));
    let mut driver = Driver::new(lineup.clone());
    let played = play(&mut driver, [0, 1]);
    assert_eq!((played.end, played.score), (End::Timeout, -64));
    // A tenth of a second of grace pays for ten such moves at most.
    assert!(played.costs[0].moves <= 10);

    let out = tempfile::tempdir().unwrap();
    let folder = Folder::create(out.path()).unwrap();
    let mut ledger = Ledger::new(lineup.names(), Vec::new());
    ledger.add(&driver.take_account(), Some(&folder)).unwrap();
    let [clock] = &ledger.clocks()[..] else { panic!("only one player has a clock") };
    assert_eq!((&*clock.player, clock.overruns), ("slow", played.costs[0].moves + 1));
    assert!(clock.share_used >= 6.0 && clock.closest_call <= -0.01, "{clock:?}");
    let log = std::fs::read_to_string(out.path().join("logs/game-7.log")).unwrap();
    assert!(log.starts_with("game 7, `slow` against `random`, by `slow`: it took"), "{log}");

    ledger.save(&folder).unwrap();
    assert_eq!(read_costs(out.path(), lineup.names()).unwrap(), ledger.costs());
}

#[test]
fn a_player_whom_the_clock_does_not_limit_is_warned_of() {
    let lineup = Arc::new(lineup(Some(Clock::per_game(1000.0, 0.0)), &["random"]));
    let mut driver = Driver::new(lineup.clone());
    assert_eq!(play(&mut driver, [0, 0]).end, End::Normal);
    let mut ledger = Ledger::new(lineup.names(), Vec::new());
    ledger.add(&driver.take_account(), None).unwrap();
    assert!(ledger.warnings()[0].starts_with("`random` used only"), "{:?}", ledger.warnings());
}

#[test]
fn own_clocks_and_unclocked_players_survive_the_way_to_another_machine() {
    let mut lineup = lineup(Some(Clock::per_move(2.0)), &["greedy", "greedy:game_time=5", "greedy"]);
    lineup.enter_unclocked(&"mobility".parse().unwrap(), &registry()).unwrap();
    let packed = serde_json::to_string(&lineup.pack().unwrap()).unwrap();
    let packed: flankbench_games::PackedLineup = serde_json::from_str(&packed).unwrap();
    let there = packed.unpack(&Executor::new(&registry(), &Workers::default())).unwrap();

    let seconds = there.entrants().iter().map(|entrant| entrant.time().map(|time| time.left.as_secs()));
    assert_eq!(Vec::from_iter(seconds), [Some(2), Some(5), Some(2), None]);
    assert_eq!(there.names(), ["greedy", "greedy:game_time=5", "greedy (2)", "mobility"]);
    assert_eq!(there.openings, lineup.openings);
}
