//! What Python cannot choose. Its tests check the same arrays square by square.

use flankbench_arrays::Positions;
use flankbench_board::{Game, Simd, Variant};
use flankbench_job::Workers;
use flankbench_players::Luck;

#[test]
fn every_instruction_set_plays_as_a_game_does() {
    for &variant in Variant::ALL {
        let mut game = Game::new(variant);
        let mut luck = Luck::new(1, "positions");
        while let Some(square) = luck.legal_move(&game) {
            game.play(square).unwrap();
        }
        let size = variant.size();
        let action = |square: flankbench_board::Square| i64::from(square.row() * size + square.column());
        let before = Positions::from_boards(variant, game.steps().map(|step| step.board)).unwrap();
        let after = Vec::from_iter(game.steps().flat_map(|step| step.board.play(step.square)));
        let actions = Vec::from_iter(game.moves().iter().copied().map(action));
        for workers in Simd::available().map(|simd| Workers::new(1, simd)) {
            assert_eq!(Vec::from_iter(before.play(&actions, &workers).unwrap().iter()), after);
            let width = size.pow(2) as usize + 1;
            let mut flags = vec![true; before.len() * width];
            before.legal_action_mask(&mut flags, &workers).unwrap();
            for (board, flags) in before.iter().zip(flags.chunks(width)) {
                let legal = (0..).zip(flags).filter_map(|(action, &is_legal)| is_legal.then_some(action));
                assert!(legal.eq(board.moves().iter().map(action)), "{board:?}");
            }
        }
    }
}
