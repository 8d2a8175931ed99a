//! One game: legality, clocks, forfeits and adjudication.

use std::{
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use flankbench_board::{Color, Game, Simd};
use flankbench_formats::{End, MoveFigures};
use flankbench_players::{Choice, Fault, Forfeit, Luck, Player, Request, TimeLeft, endgame_solver};
use flankbench_solver::{Limits, Solver};

use crate::Cost;

/// Plays games between players, and trusts none of them.
pub struct Referee {
    /// Black's and White's at the start of a game.
    pub(crate) clocks: [Option<TimeLeft>; 2],
    adjudicate: u32,
    solver: Solver,
    stopwatch: bool,
    recording: bool,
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
    /// The figures of each of its moves, if the referee records them. Those of the opening are empty.
    pub figures: Vec<MoveFigures>,
}

impl Referee {
    /// A referee that starts each side's clock at `time`, and solves a game instead of playing on
    /// once `adjudicate` empty squares are left.
    pub fn new(time: Option<TimeLeft>, adjudicate: u32, simd: Simd) -> Self {
        Self {
            clocks: [time; 2],
            adjudicate,
            solver: endgame_solver(simd),
            stopwatch: true,
            recording: false,
        }
    }

    /// Says whether to time moves that no clock limits, as it does at first. That adds a seventh to
    /// the time of the quickest games.
    pub fn set_stopwatch(&mut self, running: bool) {
        self.stopwatch = running;
    }

    /// Says whether to keep the [figures](Played::figures) of every move. At first it does not.
    pub fn set_recording(&mut self, recording: bool) {
        self.recording = recording;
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
        let mut played = self.begin(opening);
        let outcome = self.play_moves(&mut played, players, luck, stop, watch);
        self.conclude(&mut played, outcome, stop)?;
        Ok(played)
    }

    /// A game before its first move.
    pub(crate) fn begin(&self, opening: &Game) -> Played {
        Played {
            game: opening.clone(),
            score: 0,
            end: End::Normal,
            log: None,
            costs: Default::default(),
            figures: vec![MoveFigures::default(); if self.recording { opening.moves().len() } else { 0 }],
        }
    }

    /// Whether a player is to move.
    #[inline]
    pub(crate) fn goes_on(&self, game: &Game) -> bool {
        !game.is_over() && (self.adjudicate == 0 || game.board().empties().len() > self.adjudicate)
    }

    /// Scores a game in which the players have done their part, or one of them has failed to.
    pub(crate) fn conclude(
        &mut self,
        played: &mut Played,
        outcome: Result<(), (Color, Fault)>,
        stop: &AtomicBool,
    ) -> Result<(), (Color, Fault)> {
        match outcome {
            Ok(()) if played.game.is_over() => played.score = played.game.board().score(),
            Ok(()) => {
                let board = played.game.board();
                let score = self
                    .solver
                    .score(board, &Limits::NONE.stop(stop))
                    .map_err(|_| (board.to_move(), Fault::Stopped))?;
                played.score = board.to_move().sign() * score;
                played.end = End::Adjudicated;
            }
            Err((loser, Fault::Forfeit { reason, detail, log })) => {
                played.score = -loser.sign() * played.game.board().variant().squares().len() as i32;
                played.end = end_of(reason);
                // A move that came too late or was illegal is no part of the game.
                played.figures.truncate(played.game.moves().len());
                played.log = Some(format!("{detail}\n{log}"));
            }
            Err(other) => return Err(other),
        }
        Ok(())
    }

    fn play_moves(
        &self,
        played: &mut Played,
        players: &mut [&mut dyn Player],
        luck: &mut [Luck],
        stop: &AtomicBool,
        mut watch: impl FnMut(&Game, &Choice),
    ) -> Result<(), (Color, Fault)> {
        for (player, color) in players.iter_mut().zip([Color::Black, Color::White]) {
            player.new_game().map_err(|fault| (color, fault))?;
        }
        let times_exactly = self.recording || self.clocks.iter().any(Option::is_some);
        let mut clocks = self.clocks;
        let mut mark = (self.stopwatch || times_exactly).then(Instant::now);
        while self.goes_on(&played.game) {
            let game = &played.game;
            let color = game.board().to_move();
            let side = color as usize;
            let blame = |fault| (color, fault);
            let player = &mut *players[side.min(players.len() - 1)];
            let luck = &mut luck[side.min(luck.len() - 1)];
            player.get_ready(game).map_err(blame)?;
            // For a mean, one look at the time for each move is exact enough, and twice as cheap.
            if times_exactly {
                mark = Some(Instant::now());
            }
            let choice = player.choose(Request::new(game, luck).with_time(clocks[side]).with_stop(stop));
            if let Some(began) = mark {
                let used = *mark.insert(Instant::now()) - began;
                self.note_time(played, choice.as_ref().ok(), used, clocks[side]);
                if let Some(clock) = &mut clocks[side] {
                    let charged = charge(clock, used, &mut played.costs[side]);
                    // A player's own fault says more, and comes with its log.
                    charged.or_else(|late| if choice.is_ok() { Err(blame(late)) } else { Ok(()) })?;
                }
            }
            // A choice that is moved out of its result would be copied.
            let choice = choice.as_ref().map_err(|fault| blame(fault.clone()))?;
            played.accept(choice, &mut watch).map_err(blame)?;
        }
        Ok(())
    }

    /// Notes the time that the mover `used` of its `clock`, and the figures of its choice if they are recorded.
    #[inline]
    pub(crate) fn note_time(
        &self,
        played: &mut Played,
        choice: Option<&Choice>,
        used: Duration,
        clock: Option<TimeLeft>,
    ) {
        let cost = &mut played.costs[played.game.board().to_move() as usize];
        cost.timed_moves += 1;
        cost.time += used;
        played
            .figures
            .extend(choice.filter(|_| self.recording).map(|choice| figures_of(choice, used, clock)));
    }
}

impl Played {
    /// Plays the mover's choice. One that is not legal is a forfeit.
    #[inline]
    pub(crate) fn accept(
        &mut self,
        choice: &Choice,
        mut watch: impl FnMut(&Game, &Choice),
    ) -> Result<(), Fault> {
        let cost = &mut self.costs[self.game.board().to_move() as usize];
        cost.moves += 1;
        cost.nodes += choice.nodes;
        if self.game.legal_moves().contains(choice.square) {
            watch(&self.game, choice);
        }
        self.game.play(choice.square).map_err(|illegal| forfeit(Forfeit::Illegal, illegal.to_string()))
    }
}

/// What is recorded of a move that took `used` of the time on its `clock`.
fn figures_of(choice: &Choice, used: Duration, clock: Option<TimeLeft>) -> MoveFigures {
    // One division gives the number that prints with no more than nine decimals.
    let seconds = |time: Duration| time.as_nanos() as f64 / 1e9;
    let eval = choice.outlook.map(|outlook| f64::from(outlook.discs())).filter(|discs| discs.is_finite());
    let mut figures = MoveFigures::default();
    // Adding zero turns -0 into 0.
    figures.eval = eval.map(|discs| (1000.0 * discs).round() / 1000.0 + 0.0);
    figures.depth = choice.depth;
    // A tree search that has proved its result does count its playouts, and needs none.
    figures.nodes = Some(choice.nodes).filter(|&nodes| nodes > 0 || !choice.visits.is_empty());
    figures.seconds = Some(seconds(used));
    figures.time_left = clock.map(|clock| seconds(clock.after(used).left));
    figures
}

/// Takes the time of a move off a side's clock, and notes it in the side's cost.
fn charge(clock: &mut TimeLeft, used: Duration, cost: &mut Cost) -> Result<(), Fault> {
    let given = clock.increment.filter(|_| cost.moves > 0).unwrap_or(clock.left);
    cost.add_clocked(given, clock.left, used);
    *clock = clock.charge(used)?;
    Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// How many moves of `each` a clock allows, and what they cost.
    fn moves_until_the_flag_falls(mut clock: TimeLeft, each: Duration) -> Cost {
        let mut cost = Cost::default();
        while cost.moves < 100 && charge(&mut clock, each, &mut cost).is_ok() {
            cost.moves += 1;
        }
        cost
    }

    #[test]
    fn small_overruns_use_up_one_grace_for_the_whole_game() {
        let by_move = moves_until_the_flag_falls(TimeLeft::for_move(50 * MS, 100 * MS), 80 * MS);
        assert_eq!(by_move.moves, 3);
        let clock = by_move.clock.unwrap();
        assert_eq!((clock.overruns, clock.least_left, clock.allowed), (4, -30_000, 200 * MS));

        // 1,000 ms and 100 of grace pay for 12 moves of 90.
        let by_game = TimeLeft::for_game(1000 * MS, Duration::ZERO, 100 * MS);
        assert_eq!(moves_until_the_flag_falls(by_game, 90 * MS).moves, 12);
    }

    #[test]
    fn a_player_who_keeps_to_its_increment_never_loses() {
        let cost = moves_until_the_flag_falls(TimeLeft::for_game(30 * MS, 20 * MS, Duration::ZERO), 20 * MS);
        let clock = cost.clock.unwrap();
        assert_eq!((cost.moves, clock.overruns, clock.least_left), (100, 0, 10_000));
        assert_eq!(clock.allowed, (30 + 99 * 20) * MS);
    }
}
