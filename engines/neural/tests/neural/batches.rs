use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use flankbench_board::{Game, Rules, Variant};
use flankbench_neural::{Answers, Leaves, Network};
use flankbench_players::{Choice, Entrant, Fault, Luck, Request};

use crate::{choose, entrant, hashed, prepare, together};

fn play(entrants: [&Entrant; 2], seed: u64) -> Vec<Choice> {
    let (mut game, mut luck, mut choices) =
        (Game::new(Variant::Othello), Luck::new(seed, "test"), Vec::new());
    let mut players = entrants.map(|entrant| entrant.start().unwrap());
    while !game.is_over() {
        let player = &mut players[(game.board().to_move() as usize + seed as usize) % 2];
        choices.push(player.choose(Request::new(&game, &mut luck)).unwrap());
        game.play(choices.last().unwrap().square).unwrap();
    }
    choices
}

#[test]
fn games_in_company_are_the_games_played_alone() {
    let network = entrant("net:playouts=6,batch=4,noise=0.25,temperature=1", hashed);
    for other in [&network, &entrant("net:playouts=1,batch=7", hashed), &entrant("mobility:depth=2", hashed)]
    {
        let alone: Vec<_> = (0..16).map(|seed| play([&network, other], seed)).collect();
        assert_ne!(alone[0], alone[2]);
        assert_eq!(together(16, |seed| play([&network, other], seed)), alone);
    }
}

#[test]
fn batches_fill_up_to_their_size_and_a_stop_ends_every_search() {
    let (stop, largest) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    let (stop_when_full, seen) = (stop.clone(), largest.clone());
    let network = entrant("net:playouts=20000,batch=8", move |leaves| {
        seen.fetch_max(leaves.boards().len(), Relaxed);
        stop_when_full.fetch_or(leaves.boards().len() >= 8, Relaxed);
        std::thread::sleep(Duration::from_millis(1));
        hashed(leaves)
    });
    let outcomes = together(20, |seed| {
        let (game, mut luck) = (Game::new(Variant::Othello), Luck::new(seed, "test"));
        network.start()?.choose(Request::new(&game, &mut luck).with_stop(&stop))
    });
    assert_eq!(outcomes, vec![Err(Fault::Stopped); 20]);
    assert_eq!((largest.load(Relaxed), network.games_at_once()), (8, 8));
}

#[test]
fn a_network_gets_full_batches_unless_it_says_otherwise() {
    #[derive(Clone)]
    struct OneSize;

    impl Network for OneSize {
        fn evaluate(&self, leaves: &Leaves) -> Result<Answers, String> {
            assert_eq!(leaves.shape(), [5, 8, 8, 2]);
            hashed(leaves)
        }
    }
    let (game, spec) = (Game::new(Variant::Othello), "net:batch=5");
    let padded = choose(&prepare(spec, Rules::default(), OneSize), &game, 1).unwrap();
    assert_eq!(Ok(padded), choose(&entrant(spec, hashed), &game, 1));
}
