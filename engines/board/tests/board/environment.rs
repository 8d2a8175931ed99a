use flankbench_board::{Board, Environment, Rules, Simd, Square, Variant};

use crate::oracle::Oracle;

/// The legal actions, each with the board that it leads to.
fn actions(oracle: &Oracle, size: u32) -> Vec<(i32, Oracle)> {
    let action = |square: Square| (square.row() * size + square.column()) as i32;
    let moves: Vec<_> =
        oracle.children().into_iter().map(|(square, child)| (action(square), child)).collect();
    if moves.is_empty() { vec![((size * size) as i32, oracle.pass())] } else { moves }
}

/// Black's reward, if the game is over.
fn reward(oracle: &Oracle, half_disc: bool) -> Option<f32> {
    let discs = |letter| oracle.cells.iter().filter(|&&cell| cell == letter).count() as i32;
    let over = oracle.children().is_empty() && oracle.pass().children().is_empty();
    over.then(|| (2 * (discs('X') - discs('O')) + i32::from(half_disc)).signum() as f32)
}

#[test]
fn every_array_of_every_step_is_what_the_oracle_gives() {
    const GAMES: usize = 11;
    let (mut passes, mut level_games, mut state) = (0, 0, 1_u64);
    let mut draw = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 32) as u32
    };
    for (&variant, half_disc) in
        Variant::ALL.iter().map(|variant| (variant, true)).chain([(&Variant::Four, false)])
    {
        let (size, start) = (variant.size(), Oracle::of(&Board::start(variant)));
        let (cells, mut ended) = ((size * size) as usize, 0);
        let mut environments: Vec<_> = Simd::available()
            .map(|simd| Environment::new(Rules::new(variant, half_disc), GAMES, simd))
            .collect();
        let mut oracles = vec![start.clone(); GAMES];
        for _ in 0..130 {
            let draws = [(); GAMES].map(|()| draw());
            let (mut seen, mut taken) = ((Vec::new(), Vec::new(), Vec::new()), Vec::new());
            let mut results = (Vec::new(), Vec::new());
            for (oracle, draw) in oracles.iter_mut().zip(draws) {
                let (mut legal, sides) = (actions(oracle, size), [oracle.mover, oracle.pass().mover]);
                seen.0.extend(oracle.cells.iter().flat_map(|&cell| sides.map(|side| cell == side)));
                seen.1.extend((0..=cells as i32).map(|action| legal.iter().any(|child| child.0 == action)));
                seen.2.push(i32::from(oracle.mover == 'O'));
                let (action, child) = legal.remove((draw as usize * legal.len()) >> 32);
                let reward = reward(&child, half_disc);
                taken.push(action);
                results.0.extend([1.0, -1.0].map(|sign| sign * reward.unwrap_or(0.0)));
                results.1.push(reward.is_some());
                passes += usize::from(action == cells as i32);
                level_games += usize::from(reward == Some(0.0));
                ended += usize::from(reward.is_some());
                *oracle = if reward.is_some() { start.clone() } else { child };
            }
            for environment in &mut environments {
                let mut arrays =
                    (vec![true; GAMES * 2 * cells], vec![true; GAMES * (cells + 1)], vec![9; GAMES]);
                environment.observe(&mut arrays.0, &mut arrays.1, &mut arrays.2);
                assert_eq!(arrays, seen, "{variant}");
                let (mut actions, mut given) = (vec![0; GAMES], (vec![9.0; 2 * GAMES], vec![true; GAMES]));
                environment.random_actions(&draws, &mut actions);
                assert_eq!(actions, taken, "{variant}");
                environment.step(&actions, &mut given.0, &mut given.1).unwrap();
                assert_eq!(given, results, "{variant}");
                assert_eq!(Oracle::of(&environment.board(GAMES - 1)), oracles[GAMES - 1]);
            }
        }
        assert!(ended >= GAMES);
    }
    assert!(passes > 0 && level_games > 0);
}

#[test]
fn an_illegal_action_names_its_game_and_changes_nothing() {
    let mut games = Environment::new(Rules::default(), 2, Simd::best());
    for action in [0, 27, 64, 65, -1, i64::MAX] {
        let error = games.step(&[19, action], &mut [0.0; 4], &mut [false; 2]).unwrap_err();
        let expected = format!("game 1: action {action} is not legal; legal actions are 19, 26, 37, 44");
        assert_eq!(error.to_string(), expected);
        assert_eq!(games.board(0), Board::start(Variant::Othello));
    }
    games.step(&[19, 26], &mut [0.0; 4], &mut [false; 2]).unwrap();
    games.reset();
    assert_eq!(games.board(1), Board::start(Variant::Othello));
}
