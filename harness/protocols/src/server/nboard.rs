//! The engine's half of NBoard. The protocol has no error reply, so errors are `status` lines.

use std::{
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use flankbench_board::{Color, Game, Square};
use flankbench_formats::read_ggf;
use flankbench_players::{Fault, Outlook, TimeLeft};
use flankbench_text::{excerpt, printable};

use super::{
    Responder,
    clock::{Clocks, parse_ggf_time},
    seat::Seat,
};
use crate::protocol::{Action, OWN_CLOCK, parse_own_clock, upper_case};

/// The time for a move whose search was cut short, since a stopped player has none to give.
const HURRY: TimeLeft = TimeLeft::for_move(Duration::from_millis(50), Duration::ZERO);
const DEEPEST: u32 = 60;

pub(super) struct NBoard {
    seat: Seat,
    clocks: Clocks,
    has_quit: bool,
}

impl Responder for NBoard {
    fn interrupts(line: &str) -> bool {
        let word = line.split_whitespace().next().unwrap_or_default();
        word.eq_ignore_ascii_case("ping") || word.eq_ignore_ascii_case("quit")
    }

    fn respond(&mut self, line: &str, stop: &AtomicBool) -> String {
        self.obey(line, stop).unwrap_or_else(|cause| Self::refuse(&cause))
    }

    fn refuse(cause: &str) -> String {
        format!("status error: {}\n", printable(cause))
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }
}

impl NBoard {
    pub fn new(seat: Seat) -> Self {
        Self { seat, clocks: Clocks::default(), has_quit: false }
    }

    fn obey(&mut self, line: &str, stop: &AtomicBool) -> Result<String, String> {
        let lower_case = line.to_ascii_lowercase();
        let words: Vec<_> = lower_case.split_whitespace().collect();
        let unreadable = || format!("cannot read `{}`", excerpt(line));
        let count = |word: &str| word.parse::<u32>().map_err(|_| unreadable());
        match words[..] {
            ["nboard", ..] => return Ok(format!("set myname {}\n", self.seat.name())),
            ["ping"] => return Ok("pong\n".into()),
            ["ping", number, ..] => return Ok(format!("pong {}\n", printable(number))),
            ["learn"] => return Ok("learned\n".into()),
            ["go"] => return self.go(stop),
            ["hint", wanted] => return self.hint(count(wanted)? as usize, stop),
            ["set", "depth", depth] => self.seat.set_depth(count(depth)?.clamp(1, DEEPEST))?,
            ["set", "game", ..] => self.set_game(line)?,
            ["move", _, ..] => self.play(&words[1..].join("/"))?,
            [OWN_CLOCK, ..] => self.clocks.next = Some(parse_own_clock(&words[1..]).ok_or_else(unreadable)?),
            ["quit", ..] => self.has_quit = true,
            ["go" | "hint" | "move", ..] | ["set", "depth", ..] => return Err(unreadable()),
            // The protocol says to ignore the rest.
            _ => {}
        }
        Ok(String::new())
    }

    fn set_game(&mut self, ggf: &str) -> Result<(), String> {
        let rules = self.seat.rules();
        let (record, items) = read_ggf(ggf, rules).map_err(|error| error.cause().to_owned())?;
        self.seat.set_game(record.game, rules.half_disc)?;
        self.clocks = Clocks::default();
        let mut last = None;
        for (tag, value) in items {
            for (color, own_clock, own_move) in [(Color::Black, "TB", "B"), (Color::White, "TW", "W")] {
                if tag == "TI" || tag == own_clock {
                    self.clocks.set_from_ggf(color, value);
                } else if tag == own_move {
                    let (action, used) = parse_move(value);
                    self.clocks.charge(color, used);
                    last = action;
                }
            }
        }
        self.seat.pass_due &= last != Some(Action::Pass);
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        let (action, used) = parse_move(text);
        let action = action.ok_or_else(|| format!("`{}` is not a move", excerpt(text)))?;
        let color =
            if action == Action::Pass { self.seat.to_move() } else { self.seat.game.board().to_move() };
        self.seat.play(color, action)?;
        self.clocks.charge(color, used);
        Ok(())
    }

    fn go(&mut self, stop: &AtomicBool) -> Result<String, String> {
        if self.seat.must_pass(self.seat.to_move()) {
            return Ok("=== PA\n".into());
        }
        let (game, began) = (self.seat.game.clone(), Instant::now());
        let choice = match self.seat.choose(&game, self.clocks.take(&game), stop) {
            Err(Fault::Stopped) => self.seat.choose(&game, Some(HURRY), &AtomicBool::new(false)),
            chosen => chosen,
        };
        let choice = choice.map_err(|fault| fault.to_string())?;
        let eval = choice.outlook.map(|outlook| format!("{:.2}", outlook.discs())).unwrap_or_default();
        let (square, seconds) = (upper_case(choice.square), began.elapsed().as_secs_f64());
        let depth = choice.depth.filter(|_| choice.outlook.is_some());
        let search = depth.map(|depth| format!("search {square} {eval} 0 {depth}\n")).unwrap_or_default();
        Ok(format!("{search}nodestats {} {seconds:.3}\n=== {square}/{eval}/{seconds:.3}\n", choice.nodes))
    }

    fn hint(&mut self, wanted: usize, stop: &AtomicBool) -> Result<String, String> {
        let game = self.seat.game.clone();
        let is_solved = self.seat.number("exact").is_some_and(|exact| exact >= game.board().empties().len());
        let depth =
            if is_solved { "100%".into() } else { self.seat.number("depth").unwrap_or(1).to_string() };
        let line = |name: &str, discs: f32| format!("search {name} {discs:.2} 0 {depth}\n");
        let lines = match self.rank(&game, wanted, stop) {
            Ok(ranked) if self.seat.pass_due => {
                ranked.iter().take(1).map(|best| line("PA", -best.1)).collect()
            }
            Ok(ranked) => ranked.iter().map(|&(square, discs)| line(&upper_case(square), discs)).collect(),
            Err(Fault::Stopped) => String::new(),
            Err(fault) => return Err(fault.to_string()),
        };
        Ok(lines)
    }

    /// The best moves and their values. A player values only the move that it chooses, so for more
    /// than one it is asked about the position after each.
    fn rank(&mut self, game: &Game, wanted: usize, stop: &AtomicBool) -> Result<Vec<(Square, f32)>, Fault> {
        let mut best = |game: &Game| {
            let choice = self.seat.choose(game, None, stop)?;
            Ok((choice.square, choice.outlook.map_or(0.0, Outlook::discs)))
        };
        if wanted == 1 && !game.is_over() {
            return Ok(vec![best(game)?]);
        }
        let mut ranked = Vec::new();
        for square in game.legal_moves().iter() {
            let mut next = game.clone();
            next.play(square).map_err(|cause| Fault::Broken(cause.to_string()))?;
            let for_black = match next.board() {
                board if next.is_over() => board.score() as f32,
                board => best(&next)?.1 * board.to_move().sign() as f32,
            };
            // Adding zero turns -0.00 into 0.00.
            ranked.push((square, for_black * game.board().to_move().sign() as f32 + 0.0));
        }
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.truncate(wanted);
        Ok(ranked)
    }
}

/// The move and the time of `move/eval/seconds`.
fn parse_move(text: &str) -> (Option<Action>, Duration) {
    let mut fields = text.split('/').map(str::trim);
    (fields.next().and_then(Action::parse), fields.nth(1).and_then(parse_ggf_time).unwrap_or_default())
}
