use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use flankbench_board::{Game, Variant};
use flankbench_players::{Choice, Factory, Fault, Kind, Luck, Player, Registry, Request, Setup, TimeLeft};

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[test]
fn a_player_has_its_own_clock_with_the_runs_grace_or_else_the_runs() {
    let run = Some(TimeLeft::for_game(millis(9000), millis(500), millis(30)));
    for (spec, run, wanted) in [
        ("greedy", None, None),
        ("greedy", run, run),
        ("random:move_time=0.25", None, Some(TimeLeft::for_move(millis(250), millis(100)))),
        ("mcts:game_time=2", run, Some(TimeLeft::for_game(millis(2000), millis(0), millis(30)))),
        (
            "mcts:game_time=2,increment=1",
            run,
            Some(TimeLeft::for_game(millis(2000), millis(1000), millis(30))),
        ),
    ] {
        let mut setup = Setup::default();
        setup.time = run;
        assert_eq!(Registry::built_in().prepare(&spec.parse().unwrap(), &setup).unwrap().time(), wanted);
    }
}

/// Keeps the clock of each request.
struct Listener(Arc<Mutex<Vec<Option<TimeLeft>>>>);

impl Player for Listener {
    fn choose(&mut self, request: Request) -> Result<Choice, Fault> {
        self.0.lock().unwrap().push(request.time);
        Ok(Choice::new(request.game.legal_moves().iter().next().unwrap()))
    }
}

#[test]
fn an_own_clock_holds_where_no_referee_runs_it() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let shared = heard.clone();
    let factory = Factory::new(move || Ok(Box::new(Listener(shared.clone()))));
    let registry = Registry::built_in().with(Kind::new("listener", "", move |_| Ok(factory.clone())));
    let entrant = registry.prepare(&"listener:game_time=60".parse().unwrap(), &Setup::default()).unwrap();
    let game = Game::parse("f5d6c3", Variant::Othello).unwrap();
    let refereed = Some(TimeLeft::for_move(millis(7), millis(0)));
    for time in [None, refereed] {
        entrant.start().unwrap().choose(Request::new(&game, &mut Luck::new(1, "")).with_time(time)).unwrap();
    }
    let unrefereed = Some(TimeLeft::for_game(millis(57_000), millis(0), millis(100)));
    assert_eq!(*heard.lock().unwrap(), [unrefereed, refereed]);
}

#[test]
fn a_kind_may_give_a_key_of_the_clock_a_meaning_of_its_own() {
    let kind = Kind::new("stepper", "", |options| Err(options.error(options.text("increment").unwrap())));
    let registry = Registry::built_in().with(kind.option("increment", Some("small"), ""));
    for (spec, wanted) in [("stepper", ": small"), ("stepper:increment=large", ": large")] {
        let error = registry.prepare(&spec.parse().unwrap(), &Setup::default()).unwrap_err();
        assert!(error.to_string().ends_with(wanted), "{error}");
    }
}

#[test]
fn a_player_that_spends_its_allowance_and_half_a_millisecond_never_needs_the_grace() {
    for (left, increment) in [(2, None), (1000, None), (1000, Some(0)), (20, Some(2)), (10, Some(500))] {
        let mut left = millis(left);
        for empties in (1..=60).rev() {
            let time = increment.map_or(TimeLeft::for_move(left, millis(0)), |increment| {
                TimeLeft::for_game(left, millis(increment), millis(0))
            });
            let used = time.allowance(empties) + millis(1) / 2;
            assert!(used <= left, "{time:?} at {empties}");
            left = increment.map_or(left, |increment| left - used + millis(increment));
        }
    }
}

#[test]
fn overruns_come_off_one_grace_for_the_whole_game() {
    let by_move = TimeLeft::for_move(millis(100), millis(50)).charge(millis(130)).unwrap();
    assert_eq!(by_move, TimeLeft::for_move(millis(100), millis(20)));
    assert_eq!(by_move.charge(millis(10)), Ok(by_move));
    assert!(by_move.charge(millis(130)).is_err());
    let by_game = TimeLeft::for_game(millis(100), millis(5), millis(50)).charge(millis(130));
    assert_eq!(by_game, Ok(TimeLeft::for_game(millis(5), millis(5), millis(20))));
}
