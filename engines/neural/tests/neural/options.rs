use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use flankbench_board::{Game, Variant};
use flankbench_neural::{Answers, Leaves};
use flankbench_players::{Choice, Entrant, Luck, Registry, Request, Setup, TimeLeft};

use crate::{Function, choose, constant, entrant, hashed, random_game};

const FIRST_MOVES: [(&str, usize, f32); 4] =
    [("d3", 19, 0.1), ("c4", 26, 0.2), ("f5", 37, 0.3), ("e6", 44, 0.4)];

/// The priors of `FIRST_MOVES`, and no opinion of any position.
fn skewed(leaves: &Leaves) -> Result<Answers, String> {
    let mut logits = [0.0; 65];
    FIRST_MOVES.iter().for_each(|&(_, action, prior)| logits[action] = prior.ln());
    constant(leaves, &logits, 0.0)
}

fn visits(choice: &Choice) -> Vec<u32> {
    choice.visits.iter().map(|visits| visits.1).collect()
}

/// The choices of one player on both sides of a game.
fn play(entrant: &Entrant, seed: u64) -> Vec<Choice> {
    let (mut game, mut luck, mut player) =
        (Game::new(Variant::Othello), Luck::new(seed, "test"), entrant.start().unwrap());
    let turn = || {
        let choice = player.choose(Request::new(&game, &mut luck)).ok()?;
        game.play(choice.square).unwrap();
        Some(choice)
    };
    std::iter::from_fn(turn).collect()
}

#[test]
fn one_playout_samples_the_policy_under_a_temperature_or_gumbel_noise() {
    const DRAWS: u64 = 3000;
    let game = Game::new(Variant::Othello);
    for (options, power) in [("temperature=1", 1), ("temperature=0.5", 2), ("search=gumbel", 1)] {
        let network = entrant(&format!("net:playouts=1,{options}"), skewed);
        let chosen: Vec<_> =
            (0..DRAWS).map(|seed| choose(&network, &game, seed).unwrap().square.to_string()).collect();
        let sum: f32 = FIRST_MOVES.iter().map(|first| first.2.powi(power)).sum();
        for (square, _, prior) in FIRST_MOVES {
            let expected = prior.powi(power) / sum * DRAWS as f32;
            let count = chosen.iter().filter(|&other| other == square).count() as f32;
            assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{options}: {square} {count} times");
        }
    }
    for options in ["", ",temperature=1,temperature_moves=0", ",search=gumbel,gumbel_scale=0"] {
        let network = entrant(&format!("net:playouts=1{options}"), skewed);
        assert!((0..20).all(|seed| choose(&network, &game, seed).unwrap().square.to_string() == "e6"));
    }
}

#[test]
fn halving_gives_each_phase_an_equal_part() {
    // Each of the four phases has 48 playouts: 3 for 16 moves, 6 for 8, 12 for 4 and 24 for 2. Two are left over.
    let games = (0..).map(|seed| random_game(Variant::Othello, seed, 30));
    let game = games.take(200).find(|game| game.legal_moves().len() == 17).unwrap();
    let mut visits = visits(&choose(&entrant("net:playouts=194,search=gumbel", hashed), &game, 1).unwrap());
    visits.sort();
    assert_eq!(visits, [0, 3, 3, 3, 3, 3, 3, 3, 3, 9, 9, 9, 9, 21, 21, 46, 46]);
}

#[test]
fn first_play_urgency_decides_how_soon_other_moves_are_tried() {
    let game = Game::new(Variant::Othello);
    let visits_with =
        |options| visits(&choose(&entrant(&format!("net:playouts=4,{options}"), skewed), &game, 1).unwrap());
    assert_eq!(visits_with("fpu=1"), [1, 1, 1, 1]);
    assert_eq!(visits_with("fpu=-1"), [4, 0, 0, 0]);
    assert_eq!(visits_with("fpu_reduction=0"), [2, 1, 1, 0]);
    // At the second playout e6 claims 1.5 √2 × 0.4 / 2, and f5 claims 1.5 √2 × 0.3 less the reduction × √0.4.
    let second = |reduction| {
        visits(
            &choose(&entrant(&format!("net:playouts=2,fpu_reduction={reduction}"), skewed), &game, 1)
                .unwrap(),
        )
    };
    assert_eq!((second(0.33), second(0.34)), (vec![1, 1, 0, 0], vec![2, 0, 0, 0]));
}

#[test]
fn a_tree_that_is_kept_has_the_visits_of_the_move_played_and_needs_no_second_look_at_its_root() {
    for search in ["puct", "gumbel"] {
        let calls = Arc::new(AtomicU32::new(0));
        let counted = calls.clone();
        let network = entrant(&format!("net:playouts=30,reuse=1,search={search}"), move |leaves| {
            counted.fetch_add(1, Relaxed);
            hashed(leaves)
        });
        let choices = play(&network, 1);
        for moves in choices.windows(2) {
            assert_eq!(visits(&moves[1]).iter().sum::<u32>(), moves[0].visits[0].1 - 1 + 30);
        }
        assert!(calls.load(Relaxed) <= 1 + 30 * choices.len() as u32);
    }
}

#[test]
fn a_tree_is_not_kept_for_another_game() {
    let network = entrant("net:playouts=200,reuse=true", hashed);
    let [first, same_length, next] =
        ["f5", "d3c3", "f5d6"].map(|moves| Game::parse(moves, Variant::Othello).unwrap());
    for (game, is_new) in [(&first, false), (&same_length, false), (&next, true)] {
        let mut player = network.start().unwrap();
        player.choose(Request::new(&first, &mut Luck::new(1, "test"))).unwrap();
        if is_new {
            player.new_game().unwrap();
        }
        assert_eq!(player.choose(Request::new(game, &mut Luck::new(2, "test"))), choose(&network, game, 2));
    }
}

#[test]
fn playout_caps_are_drawn_for_each_move_and_only_full_searches_have_noise() {
    let network = entrant("net:playouts=12,fast_playouts=3,fast_share=0.8,reuse=1", hashed);
    let choices: Vec<_> = (0..10).flat_map(|seed| play(&network, seed)).collect();
    let (fast, full): (Vec<_>, Vec<_>) =
        choices.iter().partition(|choice| choice.root.as_ref().unwrap().is_fast);
    assert!(fast.iter().all(|choice| choice.nodes == 3));
    assert!(full.iter().all(|choice| choice.nodes == 12 && visits(choice).iter().sum::<u32>() == 12));
    assert!((fast.len() as f64 / choices.len() as f64 - 0.8).abs() < 0.06);

    for options in ["noise=1", "search=gumbel"] {
        let network = entrant(&format!("net:fast_playouts=1,fast_share=1,{options}"), skewed);
        let game = Game::new(Variant::Othello);
        assert!((0..20).all(|seed| choose(&network, &game, seed).unwrap().square.to_string() == "e6"));
    }
}

#[test]
fn a_small_alpha_puts_the_noise_on_one_move() {
    let game = Game::new(Variant::Othello);
    let most_visits = |alpha| {
        let network = entrant(&format!("net:noise=1,noise_alpha={alpha}"), skewed);
        (0..50).map(|seed| choose(&network, &game, seed).unwrap().visits[0].1).sum::<u32>() / 50
    };
    assert!(most_visits(0.01) > 90 && most_visits(1000.0) < 30);
}

#[test]
fn a_clock_ends_a_search_that_has_no_other_limit() {
    let (game, time) =
        (Game::new(Variant::Othello), TimeLeft::for_move(Duration::from_millis(20), Duration::ZERO));
    for spec in ["net", "net:search=gumbel"] {
        let mut luck = Luck::new(1, "test");
        let request = Request::new(&game, &mut luck).with_time(Some(time));
        let choice = entrant(spec, hashed).start().unwrap().choose(request).unwrap();
        assert!((1..1_000_000).contains(&choice.nodes) && game.legal_moves().contains(choice.square));
        assert_eq!(u64::from(visits(&choice).iter().sum::<u32>()), choice.nodes);
    }
}

#[test]
fn options_that_would_do_nothing_are_refused() {
    let registry =
        Registry::built_in().with(flankbench_neural::kind("net", "", |_| Ok(Function(Arc::new(hashed)))));
    for (options, cause) in [
        ("search=gumble", "search must be `puct` or `gumbel`, not `gumble`"),
        ("considered=4", "considered= is for search=gumbel"),
        ("search=gumbel,fpu=0", "fpu= is for search=puct"),
        ("fast_share=0.5", "fast_share= needs fast_playouts="),
        ("playouts=8,fast_playouts=9", "fast_playouts must be a whole number from 1 to 8"),
        ("reuse=2", "reuse must be 0 or 1"),
        ("noise_alpha=0", "noise_alpha must be a number from 0.001"),
    ] {
        let error =
            registry.prepare(&format!("net:{options}").parse().unwrap(), &Setup::default()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
