use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use flankbench_board::{Board, Variant};
use flankbench_solver::{Limits, Solver, StopReason};

use crate::oracle::endgame;

fn solvers() -> [Solver; 2] {
    [1, 3].map(|threads| Solver::new().threads(threads).table_bytes(1 << 20))
}

#[test]
fn each_limit_ends_a_hopeless_solve_and_leaves_the_solver_fit_for_use() {
    let set = AtomicBool::new(true);
    for mut solver in solvers() {
        for &variant in Variant::ALL.iter().filter(|&&variant| variant != Variant::Four) {
            let mut reason = |limits| solver.solve(&Board::start(variant), &limits).unwrap_err().reason;
            assert_eq!(reason(Limits::NONE.stop(&set)), StopReason::Flag);
            assert_eq!(reason(Limits::NONE.nodes(20_000)), StopReason::Nodes);
            assert_eq!(
                reason(Limits::NONE.deadline(Instant::now() + Duration::from_millis(5))),
                StopReason::Deadline
            );
        }
        assert_eq!(solver.score(&Board::start(Variant::Four), &Limits::NONE), Ok(-10));
    }
}

#[test]
fn the_bounds_of_a_stopped_solve_hold_the_score() {
    let mut narrowed = 0;
    for mut solver in solvers() {
        let board = endgame(Variant::Othello, 18, 3);
        let score = solver.score(&board, &Limits::NONE).unwrap();
        let nodes = solver.nodes();
        for limit in (1..8).map(|eighths| nodes * eighths / 8) {
            let Err(stopped) = solver.solve(&board, &Limits::NONE.nodes(limit)) else { continue };
            let progress = stopped.progress;
            assert!((progress.lower..=progress.upper).contains(&score), "{stopped}");
            assert!((limit..limit + 100_000).contains(&progress.nodes), "{stopped}");
            narrowed += u32::from(progress.upper - progress.lower < 128);
        }
    }
    assert!(narrowed > 0);
}

#[test]
fn on_one_thread_a_node_limit_stops_at_the_same_point_every_time() {
    let [mut solver, _] = solvers();
    let mut stop =
        || solver.solve(&endgame(Variant::Othello, 30, 1), &Limits::NONE.nodes(300_000)).unwrap_err();
    assert_eq!(stop(), stop());
}

#[test]
fn progress_is_reported_on_the_calling_thread() {
    for mut solver in solvers() {
        let (stop, heard, caller) =
            (AtomicBool::new(false), Mutex::new(Vec::new()), std::thread::current().id());
        let report = |progress: flankbench_solver::Progress| {
            heard.lock().unwrap().push((progress.nodes > 0, std::thread::current().id()));
            stop.store(true, Ordering::Relaxed);
        };
        solver.solve(&Board::start(Variant::Six), &Limits::NONE.stop(&stop).progress(&report)).unwrap_err();
        assert_eq!(heard.lock().unwrap()[0], (true, caller));
    }
}
