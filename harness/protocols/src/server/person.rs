//! A game against a person at a terminal.

use std::sync::atomic::AtomicBool;

use flankbench_board::{Color, Game};
use flankbench_players::Fault;
use flankbench_text::excerpt;

use super::{Responder, seat::Seat};
use crate::protocol::Action;

const HELP: &str = "Type a square such as f5, or undo, hint or quit. Passes are made for you.\n";

pub(super) struct Person {
    pub seat: Seat,
    color: Color,
    /// The moves that were there at the start, and cannot be taken back.
    given: usize,
    has_quit: bool,
    /// Why the player could not go on.
    pub fault: Option<Fault>,
}

impl Responder for Person {
    fn greeting(&mut self, stop: &AtomicBool) -> String {
        format!("You play {} ({}). {HELP}", self.color, self.color.letter()) + &self.answer(stop)
    }

    fn respond(&mut self, line: &str, stop: &AtomicBool) -> String {
        let (game, line) = (self.seat.game.clone(), line.trim().to_lowercase());
        let remark = match (line.as_str(), Action::parse(&line)) {
            ("quit" | "q" | "exit", _) | (_, Some(Action::Resign)) => {
                self.has_quit = true;
                return String::new();
            }
            ("undo" | "u", _) => match self.last_turn() {
                Some(turn) => {
                    self.seat.game = game.first_moves(turn);
                    return self.answer(stop);
                }
                None => "There is no move of yours to take back.\n".into(),
            },
            ("hint", _) => match self.seat.choose(&game, None, stop) {
                Ok(choice) => format!("It would play {}.\n", choice.square),
                Err(fault) => format!("It has no hint: {fault}\n"),
            },
            (_, Some(action)) => match self.seat.play(self.color, action) {
                Ok(()) => return self.answer(stop),
                Err(cause) => format!("{cause}\n"),
            },
            ("" | "help" | "?", _) => HELP.into(),
            _ => format!("`{}` is not a square. {HELP}", excerpt(&line)),
        };
        remark + &self.prompt()
    }

    fn refuse(cause: &str) -> String {
        format!("{cause}\n")
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }
}

impl Person {
    pub fn new(seat: Seat, color: Color) -> Self {
        Self { given: seat.game.moves().len(), seat, color, has_quit: false, fault: None }
    }

    fn last_turn(&self) -> Option<usize> {
        let steps = self.seat.game.steps().enumerate().skip(self.given);
        steps.filter(|(_, step)| step.board.to_move() == self.color).map(|(turn, _)| turn).last()
    }

    /// Lets the player move until it is the person's turn, and shows the board.
    fn answer(&mut self, stop: &AtomicBool) -> String {
        let mut text = String::new();
        while !self.seat.game.is_over() {
            let (game, mover) = (self.seat.game.clone(), self.seat.game.board().to_move());
            if std::mem::take(&mut self.seat.pass_due) {
                text += &format!("{} has no move, and passes.\n", !mover);
            }
            if mover == self.color {
                return format!("{text}\n{}{}", picture(&game), self.prompt());
            }
            let played = self.seat.choose(&game, None, stop).and_then(|choice| {
                self.seat.play(mover, Action::Play(choice.square)).map_err(Fault::Broken)?;
                Ok(format!("{mover} plays {}.\n", choice.square))
            });
            match played {
                Ok(line) => text += &line,
                Err(fault) => {
                    (self.fault, self.has_quit) = (Some(fault), true);
                    return text;
                }
            }
        }
        self.has_quit = true;
        format!("{text}\n{}", picture(&self.seat.game))
    }

    fn prompt(&self) -> String {
        format!("Your move ({}): ", self.seat.game.legal_moves())
    }
}

fn picture(game: &Game) -> String {
    let [black, white] = [Color::Black, Color::White].map(|color| game.board().discs(color).len());
    format!("{}\nX {black}, O {white}\n", game.board().drawing().trim_end())
}
