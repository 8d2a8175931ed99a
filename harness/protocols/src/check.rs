//! Taking an engine through the situations in which engines go wrong.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use flankbench_board::{Color, Game, Variant};
use flankbench_players::{Entrant, Fault, Forfeit, Luck, Player, Request, TimeLeft};
use serde::Serialize;

/// The outcome of [`check_engine`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Checkup {
    /// Every check, in the order made.
    pub checks: Vec<Check>,
}

impl Checkup {
    /// Whether the engine got through start-up.
    pub fn started(&self) -> bool {
        self.checks.first().is_some_and(|check| check.ok)
    }

    /// Whether every check is ok.
    pub fn passed(&self) -> bool {
        self.checks.iter().all(|check| check.ok)
    }
}

/// One thing that an engine has to get right.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// What was tried.
    pub name: &'static str,
    /// Whether it went well. A check that could not be made is not ok.
    pub ok: bool,
    /// Whether it could be made.
    pub tried: bool,
    /// What happened and, after a failure, what to fix.
    pub detail: String,
    /// The latest exchange before a failure, or nothing.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub log: String,
}

/// The checks after start-up: a name, the trial, and advice for an engine that fails it.
type Trial = (&'static str, fn(&mut Examiner) -> Result<String, Fault>, &'static str);

const PASS_ADVICE: &str = "Over GTP no pass is sent: take the side to move from the colour in `play` and \
                           `genmove`. Over NBoard a pass comes as `move PA` or inside the game record";

const TRIALS: [Trial; 6] = [
    (
        "whole game",
        |examiner| examiner.whole_game(Color::Black),
        "Answer each request with one legal move; a1 is the top left corner. `genmove` plays the move too, \
         and `go` does not",
    ),
    (
        "second game",
        |examiner| examiner.whole_game(Color::White),
        "One process plays many games: keep running after a game, and reset all on `clear_board` or `set game`",
    ),
    ("black passes", |examiner| examiner.pass(Color::Black), PASS_ADVICE),
    ("white passes", |examiner| examiner.pass(Color::White), PASS_ADVICE),
    (
        "early end",
        |examiner| examiner.early_end(),
        "A game is over when neither side can move, even with squares empty; then wait for the next",
    ),
    (
        "clock",
        |examiner| examiner.clock(),
        "Keep within the time in `time_left` or in the game's TI tag, or play this engine without a clock",
    ),
];

/// Takes a player through start-up, two games, a pass on each side, an early end and the clock.
///
/// `variant` is the one that the entrant was prepared for. The only error is [`Fault::Stopped`].
///
/// ```
/// use flankbench_board::Variant;
/// use flankbench_players::{Registry, Setup};
///
/// let entrant = Registry::built_in().prepare(&"random".parse()?, &Setup::default())?;
/// assert!(flankbench_protocols::check_engine(&entrant, Variant::Othello, &false.into())?.passed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_engine(entrant: &Entrant, variant: Variant, stop: &AtomicBool) -> Result<Checkup, Fault> {
    let began = Instant::now();
    let started = entrant.start();
    let ready = format!("ready after {:.2} s", began.elapsed().as_secs_f64());
    let mut checks = vec![Check::new("start-up", started.as_ref().map(|_| ready).map_err(Fault::clone), "")?];
    let mut examiner =
        started.ok().map(|player| Examiner { player, variant, stop, luck: Luck::new(0, "check-engine") });
    for (name, trial, advice) in TRIALS {
        // An engine that cannot get through one game would fail all the rest for the same reason.
        let blocker = checks.iter().take(2).find(|check| !check.ok);
        let outcome = match (&mut examiner, blocker) {
            (Some(examiner), None) => Check::new(name, trial(examiner), advice),
            _ => Ok(Check { name, ok: false, tried: false, detail: "not tried".into(), log: String::new() }),
        };
        checks.push(outcome?);
    }
    Ok(Checkup { checks })
}

impl Check {
    fn new(name: &'static str, outcome: Result<String, Fault>, advice: &str) -> Result<Self, Fault> {
        let (ok, detail, log) = match outcome {
            Ok(detail) => (true, detail, String::new()),
            Err(Fault::Forfeit { detail, log, .. }) => (false, format!("{detail}. {advice}."), log),
            Err(Fault::Broken(cause)) => (false, cause, String::new()),
            Err(other) => return Err(other),
        };
        Ok(Self { name, ok, tried: true, detail, log })
    }
}

struct Examiner<'a> {
    player: Box<dyn Player>,
    variant: Variant,
    stop: &'a AtomicBool,
    luck: Luck,
}

impl Examiner<'_> {
    fn whole_game(&mut self, color: Color) -> Result<String, Fault> {
        self.player.new_game()?;
        let mut game = Game::new(self.variant);
        while !game.is_over() {
            if game.board().to_move() == color {
                self.ask(&mut game, None)?;
            } else {
                play_at_random(&mut game, &mut self.luck);
            }
        }
        Ok(format!("played {color} through a game of {} moves", game.moves().len()))
    }

    /// Asks for the move that follows the pass, and for the next move of the side that passed.
    fn pass(&mut self, passer: Color) -> Result<String, Fault> {
        let (game, turns) = self.find(|game| {
            let steps: Vec<_> = game.steps().collect();
            let after = steps.iter().position(|step| step.after_pass && step.board.to_move() != passer)?;
            let back = (after..steps.len()).find(|&at| steps[at].board.to_move() == passer)?;
            Some([after, back])
        })?;
        for turn in turns {
            self.player.new_game()?;
            self.player.get_ready(&game.first_moves(turns[0] - 1))?;
            self.ask(&mut game.first_moves(turn), None)?;
        }
        Ok(format!("played on for each side after {passer} had to pass"))
    }

    fn early_end(&mut self) -> Result<String, Fault> {
        let (game, ()) = self.find(|game| (game.board().empties().len() > 1).then_some(()))?;
        self.player.new_game()?;
        self.ask(&mut game.first_moves(game.moves().len() - 1), None)?;
        self.player.get_ready(&game)?;
        self.player.new_game()?;
        self.ask(&mut Game::new(self.variant), None)?;
        Ok(format!("went on after a game that ended with {} squares empty", game.board().empties().len()))
    }

    fn clock(&mut self) -> Result<String, Fault> {
        let (game, ()) = self.find(|game| game.board().empties().is_empty().then_some(()))?;
        let (second, grace) = (Duration::from_secs(1), Duration::from_millis(250));
        let mut seconds = Vec::new();
        for time in [TimeLeft::for_move(second, grace), TimeLeft::for_game(3 * second, Duration::ZERO, grace)]
        {
            self.player.new_game()?;
            seconds.push(self.ask(&mut game.first_moves(game.moves().len() / 3), Some(time))?.as_secs_f64());
        }
        Ok(format!("took {:.2} s of 1 s for a move, and {:.2} s of 3 s for a game", seconds[0], seconds[1]))
    }

    /// Has the player make the next move, and says how long that took.
    fn ask(&mut self, game: &mut Game, time: Option<TimeLeft>) -> Result<Duration, Fault> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(Fault::Stopped);
        }
        self.player.get_ready(game)?;
        let began = Instant::now();
        let choice =
            self.player.choose(Request::new(game, &mut self.luck).with_time(time).with_stop(self.stop))?;
        let used = began.elapsed();
        let fault = |reason, detail| Fault::Forfeit { reason, detail, log: String::new() };
        if let Some(time) = time.filter(|time| used > time.left + time.grace) {
            return Err(fault(Forfeit::Timeout, format!("it took {used:.2?} with {:?} left", time.left)));
        }
        game.play(choice.square).map_err(|cause| fault(Forfeit::Illegal, cause.to_string()))?;
        Ok(used)
    }

    /// The first of a fixed series of random games in which `feature` finds something. Searching
    /// serves every variant, as a list of games would not.
    fn find<T>(&self, feature: impl Fn(&Game) -> Option<T>) -> Result<(Game, T), Fault> {
        let mut luck = Luck::new(0, "check-engine games");
        let found = (0..100_000).find_map(|_| {
            let mut game = Game::new(self.variant);
            while play_at_random(&mut game, &mut luck) {}
            feature(&game).map(|feature| (game, feature))
        });
        found.ok_or_else(|| Fault::Broken(format!("no {} game was found to try this on", self.variant)))
    }
}

/// Returns whether there was a move to play.
fn play_at_random(game: &mut Game, luck: &mut Luck) -> bool {
    let moves = game.legal_moves();
    moves.iter().nth(luck.below(moves.len()) as usize).is_some_and(|square| game.play(square).is_ok())
}
