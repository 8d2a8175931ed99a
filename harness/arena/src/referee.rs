//! One game: legality, clocks, forfeits and adjudication.

use std::{
    ops::AddAssign,
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use flankbench_board::{Color, Game, Simd};
use flankbench_formats::End;
use flankbench_players::{Choice, Fault, Forfeit, Luck, Player, Request, TimeLeft, endgame_solver};
use flankbench_solver::{Limits, Solver};
use serde::{Deserialize, Serialize};

/// Plays games between players, and trusts none of them.
pub struct Referee {
    time: Option<TimeLeft>,
    adjudicate: u32,
    solver: Solver,
    stopwatch: bool,
}

/// A game that has ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// Its moves, the opening included.
    pub game: Game,
    /// Black's margin. A forfeit gives the winner the whole board.
    pub score: i32,
    /// How it ended.
    pub end: End,
    /// After a forfeit: what happened, and then the exchange with the engine.
    pub log: Option<String>,
    /// What the moves of Black and of White took.
    pub costs: [Cost; 2],
}

/// What some moves took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cost {
    /// How many there were.
    pub moves: u64,
    /// The nodes or playouts of their searches.
    pub nodes: u64,
    /// How many of them were timed.
    pub timed_moves: u64,
    /// The time of those on the wall.
    pub time: Duration,
}

impl Cost {
    /// The mean time of a move in seconds, if there was one.
    pub fn seconds_per_move(&self) -> Option<f64> {
        (self.timed_moves > 0).then(|| self.time.as_secs_f64() / self.timed_moves as f64)
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = Self {
            moves: self.moves + other.moves,
            nodes: self.nodes + other.nodes,
            timed_moves: self.timed_moves + other.timed_moves,
            time: self.time + other.time,
        };
    }
}

impl Referee {
    /// A referee that starts each side's clock at `time`, and solves a game instead of playing on
    /// once `adjudicate` empty squares are left.
    pub fn new(time: Option<TimeLeft>, adjudicate: u32, simd: Simd) -> Self {
        Self { time, adjudicate, solver: endgame_solver(simd), stopwatch: true }
    }

    /// Says whether to time moves that no clock limits, as it does at first. That adds a seventh to
    /// the time of the quickest games.
    pub fn set_stopwatch(&mut self, running: bool) {
        self.stopwatch = running;
    }

    /// Plays a game on from `opening`. `players` and `luck` each hold Black's and then White's, or one
    /// for both sides. `watch` sees every choice, with the game before it.
    ///
    /// A forfeit is a result. The error is any other fault, and the colour that it came from.
    pub fn play(
        &mut self,
        opening: &Game,
        players: &mut [&mut dyn Player],
        luck: &mut [Luck],
        stop: &AtomicBool,
        watch: impl FnMut(&Game, &Choice),
    ) -> Result<Played, (Color, Fault)> {
        let mut played = Played {
            game: opening.clone(),
            score: 0,
            end: End::Normal,
            log: None,
            costs: Default::default(),
        };
        match self.play_moves(&mut played, players, luck, stop, watch) {
            Ok(()) if played.game.is_over() => played.score = played.game.board().score(),
            Ok(()) => {
                let board = played.game.board();
                let score = self
                    .solver
                    .score(board, &Limits::NONE.stop(stop))
                    .map_err(|_| (board.to_move(), Fault::Stopped))?;
                (played.score, played.end) = (board.to_move().sign() * score, End::Adjudicated);
            }
            Err((loser, Fault::Forfeit { reason, detail, log })) => {
                played.score = -loser.sign() * opening.board().variant().squares().len() as i32;
                (played.end, played.log) = (end_of(reason), Some(format!("{detail}\n{log}")));
            }
            Err(other) => return Err(other),
        }
        Ok(played)
    }

    fn play_moves(
        &self,
        Played { game, costs, .. }: &mut Played,
        players: &mut [&mut dyn Player],
        luck: &mut [Luck],
        stop: &AtomicBool,
        mut watch: impl FnMut(&Game, &Choice),
    ) -> Result<(), (Color, Fault)> {
        for (player, color) in players.iter_mut().zip([Color::Black, Color::White]) {
            player.new_game().map_err(|fault| (color, fault))?;
        }
        let (mut times, mut mark) = ([self.time; 2], Instant::now());
        while !game.is_over() && (self.adjudicate == 0 || game.board().empties().len() > self.adjudicate) {
            let color = game.board().to_move();
            let (side, blame) = (color as usize, |fault| (color, fault));
            let (player, luck) =
                (&mut *players[side.min(players.len() - 1)], &mut luck[side.min(luck.len() - 1)]);
            player.get_ready(game).map_err(blame)?;
            // Without a clock, one look at the time for each move is exact enough, and twice as cheap.
            if self.time.is_some() {
                mark = Instant::now();
            }
            let choice = player
                .choose(Request::new(game, luck).with_time(times[side]).with_stop(stop))
                .map_err(blame)?;
            let cost = &mut costs[side];
            (cost.moves, cost.nodes) = (cost.moves + 1, cost.nodes + choice.nodes);
            if self.stopwatch || self.time.is_some() {
                let began = std::mem::replace(&mut mark, Instant::now());
                (cost.timed_moves, cost.time) = (cost.timed_moves + 1, cost.time + (mark - began));
                times[side] =
                    times[side].map(|time| charge(time, mark - began)).transpose().map_err(blame)?;
            }
            if game.legal_moves().contains(choice.square) {
                watch(game, &choice);
            }
            game.play(choice.square)
                .map_err(|illegal| blame(forfeit(Forfeit::Illegal, illegal.to_string())))?;
        }
        Ok(())
    }
}

/// The clock for a side's next move.
fn charge(time: TimeLeft, used: Duration) -> Result<TimeLeft, Fault> {
    if used > time.left + time.grace {
        return Err(forfeit(
            Forfeit::Timeout,
            format!("it took {used:.3?} with {:.3?} on its clock", time.left),
        ));
    }
    let for_game = |increment| TimeLeft::for_game(time.after(used).left + increment, increment, time.grace);
    Ok(time.increment.map_or(time, for_game))
}

fn forfeit(reason: Forfeit, detail: String) -> Fault {
    Fault::Forfeit { reason, detail, log: String::new() }
}

fn end_of(reason: Forfeit) -> End {
    match reason {
        Forfeit::Crash => End::Crash,
        Forfeit::Timeout => End::Timeout,
        Forfeit::Illegal => End::Illegal,
        Forfeit::Resign => End::Resign,
        Forfeit::Protocol => End::Protocol,
    }
}
