use std::sync::Arc;

use flankbench_board::{Game, Variant};
use flankbench_pattern::Pattern;
use flankbench_players::{Choice, Luck, Registry, Request, Setup};
use flankbench_solver::{Limits, Solver};

use crate::{random_game, sides};

fn choose(spec: &str, game: &Game) -> Choice {
    let registry = Registry::built_in().with(flankbench_pattern::kind());
    let mut player = registry.prepare(&spec.parse().unwrap(), &Setup::default()).unwrap().start().unwrap();
    player.choose(Request::new(game, &mut Luck::new(1, "test"))).unwrap()
}

#[test]
fn the_built_in_weights_predict_perfect_play() {
    let (pattern, mut solver) = (Pattern::built_in(), Solver::new().guide(Arc::new(Pattern::built_in())));
    let (mut errors, mut scores) = (0.0, 0.0);
    for seed in 0..100 {
        let board = *random_game(14, seed).board();
        let ((mover, opponent), score) = (sides(&board), solver.score(&board, &Limits::NONE).unwrap() as f32);
        (errors, scores) =
            (errors + (pattern.discs(mover, opponent) - score).powi(2), scores + score * score);
    }
    assert!(errors < 0.15 * scores, "{errors} of {scores}");
}

#[test]
fn the_start_is_level() {
    let start = choose("pattern:depth=6", &Game::new(Variant::Othello));
    assert!(start.outlook.unwrap().discs().abs() < 1.0, "{start:?}");
}

#[test]
fn probcut_finds_nearly_the_same_values_in_far_fewer_nodes() {
    let (mut nodes, mut missed) = ([0, 0], 0.0);
    for seed in 0..12 {
        let game = random_game(44 - 2 * seed as u32, seed);
        let [full, selective] =
            ["pattern:depth=8", "pattern:depth=8,probcut=1.5"].map(|spec| choose(spec, &game));
        nodes = [nodes[0] + full.nodes, nodes[1] + selective.nodes];
        missed += (full.outlook.unwrap().discs() - selective.outlook.unwrap().discs()).abs() / 12.0;
    }
    assert!(2 * nodes[1] < nodes[0] && missed < 1.0, "{nodes:?}, {missed}");
}
