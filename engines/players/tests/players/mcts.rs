use flankbench_board::{Board, Rules, Simd, Turn, Variant};
use flankbench_players::{Luck, Outlook, Request};

use crate::{choose, player, random_game};

/// 1, 0 or -1 for the mover under perfect play.
fn result(board: &Board, rules: Rules) -> i32 {
    match board.turn() {
        Turn::Play(moves) => {
            moves.iter().map(|square| -result(&board.play(square).unwrap(), rules)).max().unwrap()
        }
        Turn::Pass => -result(&board.pass(), rules),
        Turn::Over => rules.winner(board.score()).map_or(0, |winner| winner.sign() * board.to_move().sign()),
    }
}

#[test]
fn a_small_endgame_is_proven_and_played_perfectly() {
    for seed in 0..120 {
        let rules = Rules::new(Variant::ALL[seed as usize % Variant::ALL.len()], seed % 5 == 0);
        let game = random_game(rules.variant, 6, seed);
        let spec = ["mcts:playouts=90000", "mcts:playouts=90000,batch=8", "mcts:playouts=90000,leaf=greedy"]
            [seed as usize / 40];
        let choice = player(spec, rules, Simd::best())
            .choose(Request::new(&game, &mut Luck::new(seed, "test")))
            .unwrap();
        let truth = result(game.board(), rules);
        assert_eq!(-result(&game.board().play(choice.square).unwrap(), rules), truth);
        // Beside a proven draw, UCT has little reason to finish the proofs that other moves lose.
        if truth != 0 {
            assert_eq!(choice.outlook, Some(Outlook::Result(truth as f32)), "{:?}", game.board());
            assert!(choice.nodes < 90_000);
        }
    }
}

#[test]
fn the_tree_is_reused_from_move_to_move() {
    let (mut game, mut luck) = (random_game(Variant::Othello, 50, 1), Luck::new(1, "test"));
    let mut player = player("mcts:playouts=2000", Rules::default(), Simd::best());
    let mut visits = Vec::new();
    for _ in 0..2 {
        let choice = player.choose(Request::new(&game, &mut luck)).unwrap();
        visits.push((choice.visits[0].1, choice.visits.iter().map(|&(_, visits)| visits).sum::<u32>()));
        game.play(choice.square).unwrap();
    }
    assert_eq!((visits[0].1, visits[1].1), (2000, 2000 + visits[0].0 - 1));
}

#[test]
fn a_full_tree_goes_on_with_playouts() {
    let choice = choose("mcts:playouts=40000,memory=1,leaf=greedy", &random_game(Variant::Othello, 40, 1), 1);
    assert_eq!(choice.nodes, 40_000);
}
