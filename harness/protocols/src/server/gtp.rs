//! The engine's half of GTP, with what Quarry and GoGui ask for.

use std::{
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use flankbench_board::{Board, Color, Game, Rules, Variant};
use flankbench_players::{Choice, Fault, Forfeit};
use flankbench_text::{excerpt, printable};

use super::{Responder, clock::Clocks, seat::Seat};
use crate::protocol::{
    Action, OWN_CLOCK, OWN_FIGURES, OWN_RULES, SET_UP_BOARD, color_word, parse_own_clock, parse_seconds,
    upper_case,
};

/// Each command, and its arguments for the message about wrong ones.
const COMMANDS: [(&str, &str); 29] = [
    ("protocol_version", ""),
    ("name", ""),
    ("version", ""),
    ("known_command", "COMMAND"),
    ("list_commands", ""),
    ("quit", ""),
    ("boardsize", "SIZE"),
    ("clear_board", ""),
    ("komi", "NUMBER"),
    ("play", "COLOR MOVE"),
    ("genmove", "COLOR"),
    ("reg_genmove", "COLOR"),
    ("undo", ""),
    ("showboard", ""),
    ("final_score", ""),
    ("time_settings", "MAIN PERIOD STONES"),
    ("time_left", "COLOR SECONDS STONES"),
    ("list_games", ""),
    ("set_game", "Othello"),
    ("gogui-rules_game_id", ""),
    ("gogui-rules_board_size", ""),
    ("gogui-rules_board", ""),
    ("gogui-rules_side_to_move", ""),
    ("gogui-rules_legal_moves", ""),
    ("gogui-rules_final_result", ""),
    (SET_UP_BOARD, "CELLS SIDE"),
    (OWN_RULES, "VARIANT [half-disc]"),
    (OWN_CLOCK, "LEFT [INCREMENT]"),
    (OWN_FIGURES, ""),
];

pub(super) struct Gtp {
    seat: Seat,
    /// The variant that the user chose, which its size stands for.
    home: Variant,
    /// For `undo`: the number of moves and `pass_due` before each move or pass.
    history: Vec<(usize, bool)>,
    /// The clocks at the start of a game, and now.
    settings: Clocks,
    clocks: Clocks,
    /// Other controllers take the whole of a reply for the move, so figures wait until they are asked for.
    tells_figures: bool,
    has_quit: bool,
}

/// The text after `=`, or after `?`.
type Reply = Result<String, String>;

impl Responder for Gtp {
    fn respond(&mut self, line: &str, stop: &AtomicBool) -> String {
        let line = line.split('#').next().unwrap_or_default().to_ascii_lowercase();
        let words: Vec<_> = line.split_whitespace().collect();
        let (id, words) = match words.split_first() {
            None => return String::new(),
            Some((&id, rest)) if id.bytes().all(|byte| byte.is_ascii_digit()) => (id, rest),
            Some(_) => ("", &words[..]),
        };
        match self.describe(words).map_or_else(|| self.obey(words, stop), Ok) {
            Ok(text) => format!("={id} {text}\n\n"),
            Err(cause) => format!("?{id} {}\n\n", printable(&cause)),
        }
    }

    fn refuse(cause: &str) -> String {
        format!("? {cause}\n\n")
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }
}

impl Gtp {
    pub fn new(seat: Seat) -> Self {
        let (home, clocks) = (seat.rules().variant, Clocks::default());
        Self {
            seat,
            home,
            history: Vec::new(),
            settings: clocks,
            clocks,
            tells_figures: false,
            has_quit: false,
        }
    }

    /// Answers the commands that change nothing and cannot fail.
    fn describe(&self, words: &[&str]) -> Option<String> {
        let Seat { game, pass_due, .. } = &self.seat;
        let board = game.board();
        Some(match words {
            ["protocol_version"] => "2".into(),
            ["name"] => self.seat.name(),
            ["version"] => env!("CARGO_PKG_VERSION").into(),
            ["known_command", name] => usage(name).is_some().to_string(),
            ["list_commands"] => COMMANDS.map(|(name, _)| name).join("\n"),
            ["showboard"] => format!("\n{}", board.drawing()),
            ["list_games" | "gogui-rules_game_id"] => "Othello".into(),
            ["gogui-rules_board_size"] => board.variant().size().to_string(),
            ["gogui-rules_board"] => last_row_first(board),
            ["gogui-rules_side_to_move"] => color_word(self.seat.to_move()).into(),
            ["gogui-rules_legal_moves"] if *pass_due => "pass".into(),
            ["gogui-rules_legal_moves"] => {
                game.legal_moves().iter().map(upper_case).collect::<Vec<_>>().join(" ")
            }
            ["gogui-rules_final_result"] => self.final_score().unwrap_or_else(|cause| cause),
            _ => return None,
        })
    }

    fn obey(&mut self, words: &[&str], stop: &AtomicBool) -> Reply {
        let Rules { variant, half_disc, .. } = self.seat.rules();
        match *words {
            ["genmove", color] => return self.generate(parse_color(color)?, stop, true),
            ["reg_genmove", color] => return self.generate(parse_color(color)?, stop, false),
            ["final_score"] => return self.final_score(),
            [OWN_FIGURES] => self.tells_figures = true,
            ["quit"] => self.has_quit = true,
            ["boardsize", size] => self.resize(parse(size)?).map_err(|_| "unacceptable size")?,
            ["clear_board"] => self.begin(Game::new(variant), half_disc)?,
            ["komi", komi] => drop(parse::<f64>(komi)?),
            ["play", color, word] => {
                let action = Action::parse(word).ok_or_else(|| not_a("move", word))?;
                self.play(parse_color(color)?, action).map_err(|cause| format!("illegal move: {cause}"))?;
            }
            ["undo"] => {
                let (count, pass_due) = self.history.pop().ok_or("cannot undo")?;
                (self.seat.game, self.seat.pass_due) = (self.seat.game.first_moves(count), pass_due);
            }
            ["time_settings", main, period, stones] => {
                self.settings = Clocks::from_settings(seconds(main)?, seconds(period)?, parse(stones)?);
                self.clocks = self.settings;
            }
            ["time_left", color, left, stones] => {
                self.clocks.set_left(parse_color(color)?, seconds(left)?, parse(stones)?);
            }
            ["set_game", "othello" | "reversi"] => {}
            ["set_game", _, ..] => return Err("unsupported game".into()),
            [SET_UP_BOARD, _, _, ..] => {
                let board =
                    Board::parse(&words[1..].join(" "), variant).map_err(|cause| cause.to_string())?;
                self.begin(Game::from_board(board), half_disc)?;
            }
            [OWN_RULES, name] | [OWN_RULES, name, "half-disc"] => {
                let variant = name.parse::<Variant>().map_err(|cause| cause.to_string())?;
                self.begin(Game::new(variant), words.len() == 3)?;
                self.home = variant;
            }
            [OWN_CLOCK, ..] => {
                self.clocks.next = Some(parse_own_clock(&words[1..]).ok_or_else(|| misuse(words))?)
            }
            _ => return Err(misuse(words)),
        }
        Ok(String::new())
    }

    fn begin(&mut self, game: Game, half_disc: bool) -> Result<(), String> {
        self.seat.set_game(game, half_disc)?;
        (self.history, self.clocks) = (Vec::new(), self.settings);
        Ok(())
    }

    fn resize(&mut self, size: u32) -> Result<(), String> {
        let variant =
            [&[self.home], Variant::ALL].concat().into_iter().find(|variant| variant.size() == size);
        self.begin(Game::new(variant.ok_or("no such board")?), self.seat.rules().half_disc)
    }

    fn play(&mut self, color: Color, action: Action) -> Result<(), String> {
        let before = (self.seat.game.moves().len(), self.seat.pass_due);
        self.seat.play(color, action)?;
        self.history.push(before);
        Ok(())
    }

    fn generate(&mut self, color: Color, stop: &AtomicBool, and_play: bool) -> Reply {
        let (game, began) = (self.seat.game.clone(), Instant::now());
        let (action, word) = if self.seat.must_pass(color) {
            (Action::Pass, "pass".into())
        } else if color != game.board().to_move() {
            return Err(format!("it is {}'s turn", !color));
        } else {
            match self.seat.choose(&game, self.clocks.take(&game), stop) {
                Ok(choice) if self.tells_figures => (Action::Play(choice.square), with_figures(&choice)),
                Ok(choice) => (Action::Play(choice.square), upper_case(choice.square)),
                Err(Fault::Forfeit { reason: Forfeit::Resign, .. }) => return Ok("resign".into()),
                Err(fault) => return Err(fault.to_string()),
            }
        };
        if and_play {
            self.clocks.charge(color, began.elapsed());
            self.play(color, action)?;
        }
        Ok(word)
    }

    fn final_score(&self) -> Reply {
        if !self.seat.game.is_over() {
            return Err("cannot score: the game is not over".into());
        }
        Ok(match self.seat.game.board().score() {
            0 if self.seat.rules().half_disc => "B+0.5".into(),
            0 => "0".into(),
            score @ 1.. => format!("B+{score}"),
            score => format!("W+{}", -score),
        })
    }
}

fn with_figures(choice: &Choice) -> String {
    let words = [
        Some(upper_case(choice.square)),
        choice.outlook.map(|outlook| format!("eval={}", outlook.discs() + 0.0)),
        choice.depth.map(|depth| format!("depth={depth}")),
        (choice.nodes > 0).then(|| format!("nodes={}", choice.nodes)),
    ];
    Vec::from_iter(words.into_iter().flatten()).join(" ")
}

fn last_row_first(board: &Board) -> String {
    let (cells, size) = (board.cells().replace(['-', '#'], "."), board.variant().size() as usize);
    let rows: Vec<_> = (0..size).rev().map(|row| &cells[row * size..][..size]).collect();
    rows.join("\n")
}

fn usage(name: &str) -> Option<&'static str> {
    COMMANDS.iter().find(|(known, _)| *known == name).map(|&(_, arguments)| arguments)
}

fn misuse(words: &[&str]) -> String {
    match words.first().and_then(|name| Some((name, usage(name)?))) {
        Some((name, arguments)) => format!("syntax error: write {name} {arguments}").trim_end().into(),
        None => "unknown command".into(),
    }
}

fn not_a(what: &str, word: &str) -> String {
    format!("syntax error: `{}` is not a {what}", excerpt(word))
}

fn parse<T: std::str::FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| not_a("suitable number", word))
}

fn seconds(word: &str) -> Result<Duration, String> {
    parse_seconds(word).ok_or_else(|| not_a("number of seconds", word))
}

fn parse_color(word: &str) -> Result<Color, String> {
    match word {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err(not_a("color", word)),
    }
}
