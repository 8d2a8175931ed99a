use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use flankbench_board::{Game, Rules, Variant};
use flankbench_neural::{Answers, Leaves, Network};
use flankbench_players::{Fault, Request};

use crate::{entrant, hashed, luck, prepare, random_game, together};

/// A network whose values depend on the row and on nothing else, as if it rounded very badly.
#[derive(Clone)]
struct ByRow;

impl Network for ByRow {
    fn evaluate(&self, leaves: &Leaves) -> Result<Answers, String> {
        assert_eq!(leaves.shape(), [5, 8, 8, 2]);
        let values = (0..5).map(|row| row as f32 / 5.0).collect();
        Ok(Answers::new((vec![0.0; 5 * 65], vec![5, 65]), (values, vec![5])))
    }
}

#[test]
fn searches_in_company_are_the_searches_made_alone() {
    let games: Vec<_> =
        (0..23).map(|seed| random_game(Variant::Othello, seed, 1 + 2 * seed as usize)).collect();
    for options in ["noise=0.25,temperature=1", "search=gumbel,exact=4", "fast_playouts=3,fpu_reduction=0.2"]
    {
        let spec = format!("net:playouts=20,batch=5,{options}");
        for network in [entrant(&spec, hashed), prepare(&spec, Rules::default(), ByRow)] {
            let alone = |(number, game)| network.start()?.choose(Request::new(game, &mut luck(number)));
            let alone: Vec<_> = games.iter().enumerate().map(alone).collect();
            assert!(alone.iter().all(Result::is_ok));
            assert_eq!(together(&network, &games, &AtomicBool::new(false)), Ok(alone), "{spec}");
        }
    }
}

#[test]
fn batches_fill_up_to_their_size_and_a_stop_ends_every_search() {
    let (stop, largest) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    let (stop_at_once, seen) = (stop.clone(), largest.clone());
    let network = entrant("net:playouts=20000,batch=8192", move |leaves| {
        seen.fetch_max(leaves.boards().len(), Relaxed);
        stop_at_once.store(true, Relaxed);
        hashed(leaves)
    });
    assert_eq!(together(&network, &vec![Game::new(Variant::Othello); 9000], &stop), Err(Fault::Stopped));
    assert_eq!((largest.load(Relaxed), network.games_at_once()), (8192, 8192));
}
