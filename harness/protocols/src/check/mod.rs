//! Taking an engine through the situations in which engines go wrong.

mod examiner;

use std::{sync::atomic::AtomicBool, time::Instant};

use flankbench_board::{Color, Variant};
use flankbench_players::{Entrant, Fault, Forfeit};
use serde::Serialize;

use examiner::Examiner;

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
    /// What came to light that is no failure, each with its cure.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// The checks after start-up: a name, the trial, and advice for an engine that fails it.
type Trial = (&'static str, fn(&mut Examiner) -> Result<String, Fault>, &'static str);

const PASS_ADVICE: &str = "Over GTP, take the side to move from the colour in `play` and `genmove`, or add \
                           passes=yes to the spec. Over NBoard a pass comes as `move PA` or inside the game record";
const CLOCK_ADVICE: &str = "Keep a little within the time in `time_left`, or in the game's TI tag less the moves' \
                            times. Otherwise lower its depth or level, give it more time, or play it without a clock";

const TRIALS: [Trial; 6] = [
    (
        "whole game",
        |examiner| examiner.whole_game(Color::Black),
        "Answer each request with one legal move; a1 is the top left corner. `genmove` plays the move too, \
         and `go` does not. If it went wrong after a pass over GTP, add passes=yes to the spec",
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
    ("clock", |examiner| examiner.clock(), CLOCK_ADVICE),
];

/// Takes a player through start-up, two games, a pass on each side, an early end and the clock.
///
/// `variant` is the one that the entrant was prepared for. If the entrant has a clock, every move is
/// made under it. The only error is [`Fault::Stopped`].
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
    check_engine_with(entrant, variant, stop, |_| {})
}

/// As [`check_engine`], and shows each check to `watch` as soon as it is made.
pub fn check_engine_with(
    entrant: &Entrant,
    variant: Variant,
    stop: &AtomicBool,
    mut watch: impl FnMut(&Check),
) -> Result<Checkup, Fault> {
    let began = Instant::now();
    let started = entrant.start();
    let ready = format!("ready after {:.2} s", began.elapsed().as_secs_f64());
    let mut first = Check::new("start-up", started.as_ref().map(|_| ready).map_err(Fault::clone), "")?;
    let mut examiner = started.ok().map(|player| Examiner::new(player, variant, entrant.time(), stop));
    first.warnings = examiner.as_mut().map(Examiner::new_warnings).unwrap_or_default();
    watch(&first);
    let mut checks = vec![first];
    for (name, trial, advice) in TRIALS {
        // An engine that cannot get through one game would fail all the rest for the same reason.
        let is_blocked = checks.iter().take(2).any(|check| !check.ok);
        let check = match &mut examiner {
            Some(examiner) if !is_blocked => {
                let outcome = trial(examiner);
                let is_late = matches!(outcome, Err(Fault::Forfeit { reason: Forfeit::Timeout, .. }));
                let advice = if is_late && entrant.time().is_some() { CLOCK_ADVICE } else { advice };
                Check { warnings: examiner.new_warnings(), ..Check::new(name, outcome, advice)? }
            }
            _ => Check { tried: false, ..Check::new(name, Err(Fault::Broken("not tried".into())), "")? },
        };
        watch(&check);
        checks.push(check);
    }
    Ok(Checkup { checks })
}

impl Check {
    fn new(name: &'static str, outcome: Result<String, Fault>, advice: &str) -> Result<Self, Fault> {
        let ok = outcome.is_ok();
        let (detail, log) = match outcome {
            Ok(detail) | Err(Fault::Broken(detail)) => (detail, String::new()),
            Err(Fault::Forfeit { detail, log, .. }) => (format!("{detail}. {advice}."), log),
            Err(other) => return Err(other),
        };
        Ok(Self { name, ok, tried: true, detail, log, warnings: Vec::new() })
    }
}
