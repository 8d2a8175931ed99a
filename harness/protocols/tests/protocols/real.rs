//! Engines that share no code with ours.

use std::{env, path::Path, time::Duration};

use flankbench_board::{Board, Game, Variant};
use flankbench_needs::needs;
use flankbench_players::{Choice, PlayerSpec, Setup, TimeLeft};

use crate::{BLACK_PASSES, ask, check::failures, entrant, game, mock::with_option, play_out, registry};

#[needs(FLANKBENCH_RHINO)]
#[test]
fn gtp_rhino_passes_every_check_and_starts_from_any_board() {
    let program = env::var("FLANKBENCH_RHINO").unwrap();
    let rhino: PlayerSpec = format!("gtp:cmd={program} -b 0 -m 1 -e 2 -w 2").parse().unwrap();
    let failed = failures(&rhino, Variant::Othello);
    assert!(failed.is_empty(), "{failed:?}");
    assert!(failures(&rhino, Variant::Six)[0].detail.contains("boardsize 6"));
    let mut player = entrant(&rhino).start().unwrap();
    let boards =
        ["f5", BLACK_PASSES].map(|moves| Game::from_board(Board::parse(moves, Variant::Othello).unwrap()));
    for (seed, opening) in
        (0..).zip([game(BLACK_PASSES), game("d3c3b3b2f5a3a1c1e3")].into_iter().chain(boards))
    {
        play_out(&mut *player, opening, seed, |_, _| {});
    }
}

#[needs(FLANKBENCH_PYTHON)]
#[test]
fn the_starter_engine_passes_every_check_and_takes_the_most_discs() {
    let folder = Path::new(flankbench_data::FOLDER).join("engines");
    let starter = flankbench_protocols::entries(folder).unwrap().players.remove(0);
    for variant in [Variant::Othello, Variant::Ten] {
        let failed = failures(&starter, variant);
        assert!(failed.is_empty(), "{failed:?}");
    }
    let mut greedy = entrant(&"greedy:ties=first".parse().unwrap()).start().unwrap();
    play_out(&mut *entrant(&starter).start().unwrap(), game("f5"), 1, |game, choice| {
        let ours = ask(&mut *greedy, game, None).unwrap();
        assert_eq!((choice.square, choice.depth), (ours.square, Some(1)), "{game}");
        assert_eq!(choice.nodes, u64::from(game.legal_moves().len()));
        assert!(choice.outlook == ours.outlook || game.board().empties().len() < 4, "{game}");
    });
}

/// The engine that a variable names, run in its own folder.
fn real(protocol: &str, variable: &str, rest: &str) -> PlayerSpec {
    let program = std::path::absolute(env::var(variable).unwrap()).unwrap();
    let spec: PlayerSpec = format!("{protocol}:{rest}").parse().unwrap();
    spec.with("cmd", program.display()).with("dir", program.parent().unwrap().display())
}

/// Plays games under a clock, passes included, and gives the warnings. The grace is ample, so this
/// finds an engine that was told wrongly, and not a busy machine.
fn warnings_after_timed_games(spec: &PlayerSpec, clock: &str) -> String {
    let mut setup = Setup::default();
    setup.time = Some(TimeLeft::for_move(Duration::ZERO, Duration::from_secs(2)));
    let entrant = registry().prepare(&with_option(spec, clock), &setup).unwrap();
    let mut player = entrant.start().unwrap();
    for (seed, opening) in (0..).zip([BLACK_PASSES, "f5"]) {
        play_out(&mut *player, game(opening), seed, |_, _| {});
    }
    player.warnings().concat()
}

#[needs(FLANKBENCH_RHINO)]
#[test]
fn gtp_rhino_is_known_to_ignore_the_clock() {
    let rhino = real("gtp", "FLANKBENCH_RHINO", "arg=-m,arg=1,arg=-e,arg=2,arg=-w,arg=2");
    assert!(warnings_after_timed_games(&rhino, "move_time=0.3").contains("GRhino ignores"));
}

#[needs(FLANKBENCH_EDAX)]
#[test]
fn edax_makes_the_same_moves_over_both_protocols_and_with_a_clock_that_does_not_limit_it() {
    let common = "arg=-n,arg=1,arg=-h,arg=16,arg=-book-usage,arg=off";
    let gtp = real("gtp", "FLANKBENCH_EDAX", &format!("arg=-gtp,arg=-l,arg=1,{common}"));
    let nboard = real("nboard", "FLANKBENCH_EDAX", &format!("arg=-nboard,depth=1,{common}"));
    let specs =
        [gtp.clone(), nboard.clone(), gtp.clone().with("move_time", 5), gtp.clone().with("game_time", 60)];
    let mut players = specs.map(|spec| entrant(&spec).start().unwrap());
    for opening in ["f5d6c3", BLACK_PASSES, "d3c3b3b2f5a3a1c1e3"] {
        let mut game = game(opening);
        while game.board().empties().len() > 20 && !game.is_over() {
            let moves = players.each_mut().map(|player| ask(&mut **player, &game, None).unwrap().square);
            assert_eq!(moves, [moves[0]; 4], "{game}");
            game.play(moves[0]).unwrap();
        }
    }
    assert!(warnings_after_timed_games(&nboard, "move_time=1").contains("Edax ignores it"));
    let unlimited = real("gtp", "FLANKBENCH_EDAX", &format!("arg=-gtp,arg=-l,arg=60,{common}"));
    for clock in ["move_time=0.12", "game_time=1,increment=0.12"] {
        assert!(!warnings_after_timed_games(&unlimited, clock).contains("told"));
    }
}

#[needs(FLANKBENCH_NTEST)]
#[test]
fn ntest_is_refused_without_a_depth_and_keeps_to_both_clocks_with_one() {
    let ntest = real("nboard", "FLANKBENCH_NTEST", "arg=x");
    assert!(entrant(&ntest).start().err().unwrap().to_string().contains("depth=8"));
    for clock in ["move_time=0.1", "game_time=0.2,increment=0.05"] {
        assert!(!warnings_after_timed_games(&ntest.clone().with("depth", 1), clock).contains("warm-up"));
    }
}

/// Checks an engine's evaluations of small endgames against our solver, and gives the last of its choices.
fn check_endgame_values(spec: &PlayerSpec, tolerance: f32) -> Choice {
    let mut exact = entrant(&"random:exact=8".parse().unwrap()).start().unwrap();
    let mut player = entrant(spec).start().unwrap();
    let mut valued = Vec::new();
    for seed in 0..20 {
        play_out(&mut *player, game("f5"), seed, |game, choice| {
            // The protocol asks for no evaluation of a forced move.
            if game.board().empties().len() <= 8 && game.legal_moves().len() > 1 {
                let [told, truth] = [choice, &ask(&mut *exact, game, None).unwrap()]
                    .map(|choice| choice.outlook.unwrap().discs());
                assert!((told - truth).abs() <= tolerance, "{game}: {told} for {truth}");
                valued.push(choice.clone());
            }
        });
    }
    valued.pop().unwrap()
}

#[needs(FLANKBENCH_EDAX)]
#[test]
fn edax_gives_its_evaluation_from_its_own_side_and_its_nodes() {
    let options = "arg=-nboard,depth=4,arg=-l,arg=4,arg=-n,arg=1,arg=-book-usage,arg=off";
    assert!(check_endgame_values(&real("nboard", "FLANKBENCH_EDAX", options), 0.0).nodes > 0);
}

#[needs(FLANKBENCH_NTEST)]
#[test]
fn ntest_gives_its_evaluation_from_its_own_side_and_its_depth() {
    let ntest = real("nboard", "FLANKBENCH_NTEST", "arg=x,depth=1,move_time=0.05,grace=5");
    // It gives the winner none of the squares that stay empty.
    assert!(check_endgame_values(&ntest, 3.0).depth.is_some_and(|depth| depth <= 8));
}
