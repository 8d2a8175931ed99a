//! Perfect play at the end of the game, for a player of any kind.

use std::time::Instant;

use flankbench_board::{Game, Simd};
use flankbench_solver::{Limits, Solver, StopReason};

use crate::{Choice, Factory, Fault, Options, Outlook, Player, Request, SpecError, budget::Budget};

/// Beyond this, one move would take days.
const MOST_EMPTIES: u32 = 36;
const TABLE_BYTES: usize = 32 << 20;

/// The solver that players, adjudication and labels share: one thread and a modest table.
pub fn endgame_solver(simd: Simd) -> Solver {
    Solver::new().simd(simd).table_bytes(TABLE_BYTES)
}

/// Applies the `exact` option to whatever `factory` starts.
pub(crate) fn wrap(factory: Factory, options: &Options) -> Result<Factory, SpecError> {
    let (empties, simd) = (options.number("exact", 0..=MOST_EMPTIES)?, options.setup().simd);
    let random_ties = options.text("ties") != Some("first");
    Ok(match empties {
        0 => factory,
        _ => factory.map(move |player| {
            Box::new(Exact { player, empties, random_ties, solver: endgame_solver(simd) })
        }),
    })
}

struct Exact {
    player: Box<dyn Player>,
    empties: u32,
    random_ties: bool,
    solver: Solver,
}

impl Player for Exact {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.player.new_game()
    }

    fn get_ready(&mut self, game: &Game) -> Result<(), Fault> {
        self.player.get_ready(game)
    }

    fn choose(&mut self, mut request: Request) -> Result<Choice, Fault> {
        let board = request.game.board();
        if board.empties().len() > self.empties || request.game.is_over() {
            return self.player.choose(request);
        }
        let began = request.time.map(|_| Instant::now());
        let limits = Limits::NONE.stop(request.stop);
        let limits = Budget::of(&request).deadline.map_or(limits, |deadline| limits.deadline(deadline));
        match self.solver.best_moves(board, &limits) {
            Ok((score, best)) => Ok(Choice {
                nodes: self.solver.nodes(),
                depth: Some(board.empties().len()),
                outlook: Some(Outlook::Discs(score as f32)),
                proven: true,
                ..Choice::new(
                    best[if self.random_ties { request.luck.below(best.len() as u32) as usize } else { 0 }],
                )
            }),
            // The clock comes first: a quick guess is better than a loss on time.
            Err(stopped) if stopped.reason == StopReason::Deadline => {
                request.time = request.time.zip(began).map(|(time, began)| time.after(began.elapsed()));
                self.player.choose(request)
            }
            Err(_) => Err(Fault::Stopped),
        }
    }

    fn warnings(&self) -> Vec<String> {
        self.player.warnings()
    }
}
