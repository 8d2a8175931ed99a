//! Searches against plain minimax and perfect play, and specs against what people type.

mod alphabeta;
mod clocks;
mod evaluators;
mod mcts;
mod specs;

use flankbench_board::{Game, Rules, Simd, Variant};
use flankbench_players::{Choice, Luck, Player, Registry, Request, Setup};

fn player(spec: &str, rules: Rules, simd: Simd) -> Box<dyn Player> {
    Registry::built_in().prepare(&spec.parse().unwrap(), &Setup::new(rules, simd)).unwrap().start().unwrap()
}

fn choose(spec: &str, game: &Game, seed: u64) -> Choice {
    let mut player = player(spec, Rules::new(game.board().variant(), false), Simd::best());
    player.choose(Request::new(game, &mut Luck::new(seed, "test"))).unwrap()
}

/// Random play until `empties` squares are left, or just before the end if that comes first.
fn random_game(variant: Variant, empties: u32, seed: u64) -> Game {
    let (mut game, mut luck) = (Game::new(variant), Luck::new(seed, "game"));
    while game.board().empties().len() > empties && !game.is_over() {
        game.play(luck.legal_move(&game).unwrap()).unwrap();
    }
    game.first_moves(game.moves().len() - usize::from(game.is_over()))
}

/// How often each first move is chosen over many seeds.
fn first_move_counts(spec: &str, seeds: u64) -> Vec<usize> {
    let game = Game::new(Variant::Othello);
    let chosen: Vec<_> = (0..seeds).map(|seed| choose(spec, &game, seed).square).collect();
    game.legal_moves().iter().map(|square| chosen.iter().filter(|&&other| other == square).count()).collect()
}

#[test]
fn no_player_favours_a_side_of_the_board() {
    for spec in ["random", "greedy", "positional:depth=4", "mobility:nodes=300", "mcts:playouts=6"] {
        let counts = first_move_counts(spec, 1200);
        // Four standard deviations either side of 300.
        assert!(counts.iter().all(|count| (240..=360).contains(count)), "{spec}: {counts:?}");
    }
    assert_eq!(first_move_counts("greedy:ties=first", 20), [20, 0, 0, 0]);
}

#[test]
fn a_game_is_the_same_on_every_instruction_set_and_after_any_other_game() {
    for spec in [
        "stability:nodes=400",
        "mcts:playouts=60,noise=0.3",
        "mcts:playouts=64,batch=16",
        "mcts:playouts=50,leaf=positional",
    ] {
        for variant in [Variant::Reversi, Variant::Six, Variant::Octagon] {
            let play = |player: &mut dyn Player, seed| {
                let (mut game, mut luck, mut choices) =
                    (Game::new(variant), Luck::new(seed, "test"), Vec::new());
                player.new_game().unwrap();
                while !game.is_over() {
                    choices.push(player.choose(Request::new(&game, &mut luck)).unwrap());
                    game.play(choices.last().unwrap().square).unwrap();
                }
                choices
            };
            let rules = Rules::new(variant, false);
            let expected = play(&mut *player(spec, rules, Simd::SCALAR), 1);
            for simd in Simd::available() {
                let mut player = player(spec, rules, simd);
                assert_ne!(play(&mut *player, 2), expected);
                assert_eq!(play(&mut *player, 1), expected, "{spec} on {variant} with {simd}");
            }
        }
    }
}

#[test]
fn any_player_with_exact_keeps_the_value_of_a_search_to_the_end() {
    for (seed, &variant) in (0..30).zip(Variant::ALL.iter().cycle()) {
        let mut game = random_game(variant, 9, seed);
        let perfect = choose("greedy:depth=99", &game, seed).outlook.unwrap().discs() as i32
            * game.board().to_move().sign();
        while !game.is_over() {
            game.play(choose("random:exact=16", &game, seed).square).unwrap();
        }
        assert_eq!(game.board().score(), perfect, "{game}");
    }
}

#[test]
fn luck_in_bulk_is_luck_draw_by_draw() {
    let (mut bulk, mut single) = (Luck::new(3, "test"), Luck::new(3, "test"));
    for len in [1, 60, 100, 7] {
        let mut numbers = vec![0; len];
        bulk.fill(&mut numbers);
        assert_eq!(numbers, (0..len).map(|_| single.draw()).collect::<Vec<_>>());
    }
}
