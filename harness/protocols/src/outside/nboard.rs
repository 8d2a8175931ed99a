//! The controller's half of NBoard.

use std::time::Duration;

use flankbench_board::{Game, Variant};
use flankbench_formats::{Place, Record, write_ggf};
use flankbench_players::{Fault, Forfeit, Outlook, TimeLeft};
use flankbench_text::excerpt;

use super::{Answer, Controller, forfeit, link::Talk, moves_since, settings::Settings};
use crate::protocol::{Action, OWN_NAME, ends_in_pass, own_clock_command, upper_case};

#[derive(Default)]
pub(super) struct NBoard {
    /// The game on the engine's board, with any pass at its end.
    known: Option<Game>,
    pings: u64,
    /// Whether the engine is our own server, which takes fractions of a second.
    is_own: bool,
}

impl NBoard {
    pub fn greet(talk: &mut Talk, settings: &Settings) -> Result<Self, Fault> {
        let mut nboard = Self::default();
        talk.send("nboard 2")?;
        if let Some(depth) = settings.depth {
            talk.send(&format!("set depth {depth}"))?;
        }
        settings.setup.iter().try_for_each(|line| talk.send(line))?;
        nboard.synchronise(talk)?;
        if settings.rules.variant != Variant::Othello {
            nboard.try_variant(talk, settings.rules.variant)?;
        }
        Ok(nboard)
    }

    /// The protocol has no way to refuse a board, but no first move of Othello is legal on another.
    fn try_variant(&mut self, talk: &mut Talk, variant: Variant) -> Result<(), Fault> {
        let game = Game::new(variant);
        self.catch_up(talk, &game)?;
        match self.ask(talk, &game, None)?.action {
            Action::Play(square) if game.legal_moves().contains(square) => Ok(()),
            _ => Err(Fault::Broken(format!(
                "it cannot play the {variant} variant: its first move is not legal"
            ))),
        }
    }

    /// Waits until the engine has dealt with all that was sent.
    fn synchronise(&mut self, talk: &mut Talk) -> Result<(), Fault> {
        self.pings += 1;
        talk.send(&format!("ping {}", self.pings))?;
        loop {
            match talk.receive()?.split_whitespace().collect::<Vec<_>>()[..] {
                ["pong", number] if number.parse() == Ok(self.pings) => return Ok(()),
                ["set", "myname", name, ..] => self.is_own = name == OWN_NAME,
                _ => {}
            }
        }
    }
}

impl Controller for NBoard {
    fn new_game(&mut self, talk: &mut Talk) -> Result<(), Fault> {
        self.known = None;
        self.synchronise(talk)
    }

    fn catch_up(&mut self, talk: &mut Talk, game: &Game) -> Result<(), Fault> {
        match self.known.as_ref().and_then(|known| Some((moves_since(known, game)?, *known.board()))) {
            Some(([], _)) => return Ok(()),
            Some((moves, board)) => {
                let mut rest = Game::from_board(board);
                for &square in moves {
                    let mover = rest.board().to_move();
                    rest.play(square).map_err(|cause| Fault::Broken(cause.to_string()))?;
                    talk.send(&format!("move {}", upper_case(square)))?;
                    if rest.board().to_move() == mover {
                        talk.send("move PA")?;
                    }
                }
            }
            None => set_game(talk, game, None)?,
        }
        self.known = Some(game.clone());
        self.synchronise(talk)
    }

    fn ask(&mut self, talk: &mut Talk, game: &Game, time: Option<TimeLeft>) -> Result<Answer, Fault> {
        match time {
            Some(time) if self.is_own => talk.send(&own_clock_command(time))?,
            // The only clock in the protocol is the one in a game record.
            Some(_) => set_game(talk, game, time)?,
            None => {}
        }
        talk.send("go")?;
        let mut nodes = 0;
        loop {
            let line = talk.receive()?;
            if let Some(figures) = line.strip_prefix("nodestats") {
                nodes = figures.split_whitespace().next().and_then(|word| word.parse().ok()).unwrap_or(nodes);
            } else if let Some(text) = line.trim_start().strip_prefix("===") {
                return parse_answer(text, nodes).ok_or_else(|| {
                    let detail = format!("it answered `go` with `{}`, which is not a move", excerpt(&line));
                    forfeit(Forfeit::Protocol, detail)
                });
            }
        }
    }
}

/// Reads `move/eval/seconds`, in which Edax writes blanks for the slashes.
fn parse_answer(text: &str, nodes: u64) -> Option<Answer> {
    let mut fields = text.split_whitespace().flat_map(|word| word.split('/'));
    let action = Action::parse(fields.next()?)?;
    let discs = fields.next().and_then(|eval| eval.parse::<f32>().ok()).filter(|discs| discs.abs() <= 100.0);
    Some(Answer { action, nodes, outlook: discs.map(Outlook::Discs) })
}

fn set_game(talk: &mut Talk, game: &Game, time: Option<TimeLeft>) -> Result<(), Fault> {
    let mut ggf = write_ggf(&Record::new(game.clone(), Place::new("game")));
    if let Some(TimeLeft { left, increment, .. }) = time {
        // A clock of zero would mean no clock at all.
        let (main, increment) = (left.max(Duration::from_secs(1)), increment.unwrap_or(left));
        ggf = ggf.replacen("TY[", &format!("TI[{}/{}/00:00]TY[", minutes(main), minutes(increment)), 1);
    }
    talk.send(&format!("set game {ggf}"))?;
    if ends_in_pass(game) { talk.send("move PA") } else { Ok(()) }
}

fn minutes(time: Duration) -> String {
    format!("{:02}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}
