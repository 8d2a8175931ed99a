//! Engines that share no code with ours.

use std::{env, path::Path};

use flankbench_board::{Board, Game, Variant};
use flankbench_needs::needs;
use flankbench_players::PlayerSpec;

use crate::{BLACK_PASSES, ask, check::failures, entrant, game, play_out};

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
        assert_eq!(choice.square, ask(&mut *greedy, game, None).unwrap().square, "{game}");
    });
}
