//! The trials of a checkup.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use flankbench_board::{Color, Game, Variant};
use flankbench_players::{Fault, Forfeit, Luck, Player, Request, TimeLeft};

use crate::{
    outside::forfeit,
    samples::{self, play_at_random},
};

const SECOND: Duration = Duration::from_secs(1);
const GRACE: Duration = Duration::from_millis(250);
/// The clocks that are tried when the user gives none.
const MOVE_TIME: TimeLeft = TimeLeft::for_move(SECOND, GRACE);
const GAME_TIME: TimeLeft = TimeLeft::for_game(Duration::from_secs(5), Duration::ZERO, GRACE);
/// Shows whether fractions can be told. The engine need not keep to it.
const FRACTION: TimeLeft = TimeLeft::for_move(Duration::from_millis(300), Duration::from_secs(10));
/// An engine that uses less of its time than this is not playing at the strength of its clock.
const TINY_SHARE: f64 = 0.1;
const FIGURES: [&str; 3] = ["eval", "depth", "nodes"];

pub(super) struct Examiner<'a> {
    player: Box<dyn Player>,
    variant: Variant,
    stop: &'a AtomicBool,
    luck: Luck,
    /// The user's clock.
    given: Option<TimeLeft>,
    /// The clock in the game under way, and what each of its moves took.
    time: Option<TimeLeft>,
    moves: Vec<Duration>,
    /// The share of the given clock that each whole game used.
    shares: Vec<f64>,
    /// Which of `FIGURES` it has given with a move.
    gives: [bool; 3],
    warnings: Vec<String>,
    reported: Vec<String>,
}

impl<'a> Examiner<'a> {
    pub fn new(
        player: Box<dyn Player>,
        variant: Variant,
        given: Option<TimeLeft>,
        stop: &'a AtomicBool,
    ) -> Self {
        Self {
            player,
            variant,
            stop,
            luck: Luck::new(0, "check-engine"),
            given,
            time: None,
            moves: Vec::new(),
            shares: Vec::new(),
            gives: [false; 3],
            warnings: Vec::new(),
            reported: Vec::new(),
        }
    }

    /// The warnings that have not been given yet.
    pub fn new_warnings(&mut self) -> Vec<String> {
        let mut warnings = self.player.warnings();
        warnings.append(&mut self.warnings);
        warnings.retain(|warning| !self.reported.contains(warning));
        self.reported.extend_from_slice(&warnings);
        warnings
    }

    pub fn whole_game(&mut self, color: Color) -> Result<String, Fault> {
        let length = self.play_through(color, self.given)?;
        self.shares.extend(self.given.map(|time| self.share(time)));
        if let (None, Color::Black, [first, rest @ ..]) = (self.given, color, &self.moves[..])
            && *first > SECOND / 2
            && rest.iter().all(|later| *later < *first / 4)
        {
            self.warnings.push(format!(
                "its first move took {:.2} s, as if it loads then. Under a clock it gets an untimed warm-up \
                 after each start; raise startup= if that needs over a minute",
                first.as_secs_f64()
            ));
        }
        let given: Vec<_> =
            FIGURES.iter().zip(self.gives).filter_map(|(name, gives)| gives.then_some(*name)).collect();
        let given = if given.is_empty() { "none".into() } else { given.join(", ") };
        Ok(format!("played {color} through a game of {length} moves; figures given: {given}"))
    }

    /// Asks for the move that follows the pass, and for the next move of the side that passed.
    pub fn pass(&mut self, passer: Color) -> Result<String, Fault> {
        let (game, turns) = samples::find(self.variant, |game| {
            let steps: Vec<_> = game.steps().collect();
            let after = steps.iter().position(|step| step.after_pass && step.board.to_move() != passer)?;
            let back = (after..steps.len()).find(|&at| steps[at].board.to_move() == passer)?;
            Some([after, back])
        })?;
        for turn in turns {
            self.new_game(self.given)?;
            self.player.get_ready(&game.first_moves(turns[0] - 1))?;
            self.ask(&mut game.first_moves(turn))?;
        }
        Ok(format!("played on for each side after {passer} had to pass"))
    }

    pub fn early_end(&mut self) -> Result<String, Fault> {
        let (game, ()) =
            samples::find(self.variant, |game| (game.board().empties().len() > 1).then_some(()))?;
        self.new_game(self.given)?;
        self.ask(&mut game.first_moves(game.moves().len() - 1))?;
        self.player.get_ready(&game)?;
        self.new_game(self.given)?;
        self.ask(&mut Game::new(self.variant))?;
        Ok(format!("went on after a game that ended with {} squares empty", game.board().empties().len()))
    }

    pub fn clock(&mut self) -> Result<String, Fault> {
        if self.given.is_some() {
            let share = self.shares.iter().sum::<f64>() / self.shares.len() as f64;
            self.warn_if_tiny(share, "its time");
            return Ok(format!("used {} of its time in the games above", percent(share)));
        }
        let by_move = self.move_time()?;
        self.play_through(Color::Black, Some(GAME_TIME))?;
        let by_game = self.share(GAME_TIME);
        self.new_game(Some(FRACTION))?;
        self.ask(&mut samples::midgame(self.variant)?)?;
        match (by_move < TINY_SHARE, by_game < TINY_SHARE) {
            (true, true) => self.warn_if_tiny(by_move.max(by_game), "its time"),
            (true, false) => self.warn_if_tiny(by_move, "a move time"),
            (false, _) => self.warn_if_tiny(by_game, "a game time"),
        }
        Ok(format!("used {} of 1 s for a move, and {} of 5 s for a game", percent(by_move), percent(by_game)))
    }

    /// The share used of a move time. Two moves show an overrun that would add up over a game.
    fn move_time(&mut self) -> Result<f64, Fault> {
        let mut game = samples::midgame(self.variant)?;
        self.new_game(Some(MOVE_TIME))?;
        for _ in 0..2 {
            if !game.is_over() {
                self.ask(&mut game)?;
                play_at_random(&mut game, &mut self.luck);
            }
        }
        let overrun = self.moves.iter().min().map_or(Duration::ZERO, |least| least.saturating_sub(SECOND));
        if overrun * (self.variant.squares().len() / 2) > GRACE {
            return Err(forfeit(
                Forfeit::Timeout,
                format!(
                    "it took {overrun:.0?} too long over each move of 1 s, and the grace is for a whole game"
                ),
            ));
        }
        Ok(self.share(MOVE_TIME))
    }

    fn warn_if_tiny(&mut self, share: f64, of_what: &str) {
        if share < TINY_SHARE {
            self.warnings.push(format!(
                "it used {} of {of_what}, so a timed run would not measure it on that clock. Raise its depth \
                 or level, or try another dialect= or tell_time=",
                percent(share)
            ));
        }
    }

    /// How much the game under way has used of all the time that `start` gave it.
    fn share(&self, start: TimeLeft) -> f64 {
        let count = self.moves.len() as u32;
        let given = start.increment.map_or(start.left * count, |increment| start.left + increment * count);
        self.moves.iter().sum::<Duration>().div_duration_f64(given)
    }

    /// Has the player take `color` against random moves, and gives the length of the game.
    fn play_through(&mut self, color: Color, time: Option<TimeLeft>) -> Result<usize, Fault> {
        self.new_game(time)?;
        let mut game = Game::new(self.variant);
        while !game.is_over() {
            if game.board().to_move() == color {
                self.ask(&mut game)?;
            } else {
                play_at_random(&mut game, &mut self.luck);
            }
        }
        Ok(game.moves().len())
    }

    fn new_game(&mut self, time: Option<TimeLeft>) -> Result<(), Fault> {
        self.time = time;
        self.moves.clear();
        self.player.new_game()
    }

    /// Has the player make the next move, and charges its clock as the referee does.
    fn ask(&mut self, game: &mut Game) -> Result<(), Fault> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(Fault::Stopped);
        }
        self.player.get_ready(game)?;
        let began = Instant::now();
        let request = Request::new(game, &mut self.luck).with_time(self.time).with_stop(self.stop);
        let choice = self.player.choose(request)?;
        let used = began.elapsed();
        self.moves.push(used);
        let given = [choice.outlook.is_some(), choice.depth.is_some(), choice.nodes > 0];
        self.gives = std::array::from_fn(|figure| self.gives[figure] || given[figure]);
        self.time = self.time.map(|time| time.charge(used)).transpose()?;
        game.play(choice.square).map_err(|cause| forfeit(Forfeit::Illegal, cause.to_string()))
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
