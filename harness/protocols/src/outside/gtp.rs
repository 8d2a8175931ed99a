//! The controller's half of GTP, kept to what GRhino, Edax and Egaroucid agree on: lower-case
//! colours, no ids, no passes, and one command at a time.

use flankbench_board::{Board, Color, Game, Rules, Variant};
use flankbench_players::{Fault, Forfeit, TimeLeft};
use flankbench_text::excerpt;

use super::{Answer, Controller, forfeit, link::Talk, moves_since, settings::Settings};
use crate::protocol::{Action, OWN_CLOCK, OWN_RULES, SET_UP_BOARD, color_word, own_clock_command};

const BOARD_SIZE: &str = "gogui-rules_board_size";

pub(super) struct Gtp {
    rules: Rules,
    /// The engine's answer to `list_commands`; empty if it gave none.
    commands: Vec<String>,
    /// The game on the engine's board.
    known: Game,
    /// Whether `time_settings` has been sent in this game, and whether it ever has.
    clock_is_set: bool,
    clock_was_set: bool,
}

/// The text after `=`, or after `?`.
type Reply = Result<String, String>;

impl Gtp {
    pub fn greet(talk: &mut Talk, settings: &Settings) -> Result<Self, Fault> {
        talk.send("protocol_version")?;
        // Many engines print a banner first.
        while read_reply(talk)?.is_err() {}
        let listed = try_command(talk, "list_commands")?.unwrap_or_default();
        let mut gtp = Self {
            rules: settings.rules,
            commands: listed.split_whitespace().map(str::to_owned).collect(),
            known: Game::new(settings.rules.variant),
            clock_is_set: false,
            clock_was_set: false,
        };
        gtp.agree_on_rules(talk)?;
        for line in &settings.setup {
            command(talk, line)?;
        }
        Ok(gtp)
    }

    fn lists(&self, command: &str) -> bool {
        self.commands.iter().any(|listed| listed == command)
    }

    fn agree_on_rules(&mut self, talk: &mut Talk) -> Result<(), Fault> {
        let Rules { variant, half_disc, .. } = self.rules;
        let cannot = |why: &str| Err(Fault::Broken(format!("it cannot play the {variant} variant: {why}")));
        if self.lists(OWN_RULES) {
            command(talk, &format!("{OWN_RULES} {variant}{}", if half_disc { " half-disc" } else { "" }))?;
        } else if matches!(variant, Variant::Reversi | Variant::Octagon) {
            return cannot(&format!(
                "GTP can name it only through `{OWN_RULES}`, which the engine does not list"
            ));
        }
        self.new_game(talk)?;
        // Egaroucid accepts any size and stays at 8.
        if variant.size() != 8 && self.lists(BOARD_SIZE) {
            let size = command(talk, BOARD_SIZE)?;
            if size != variant.size().to_string() {
                return cannot(&format!("its board size stays {}", excerpt(&size)));
            }
        }
        Ok(())
    }

    fn set_up(&mut self, talk: &mut Talk, start: Board) -> Result<(), Fault> {
        if !self.lists(SET_UP_BOARD) {
            return Err(Fault::Broken(format!(
                "this game starts from a set-up board, and the engine does not list `{SET_UP_BOARD}`; \
                 give the openings as moves, or use NBoard"
            )));
        }
        self.known = Game::from_board(start);
        // A `#` would begin a comment.
        command(talk, &format!("{SET_UP_BOARD} {}", self.known.board()).replace('#', "-")).map(drop)
    }

    /// GTP counts whole seconds and has no increment; `time_left` before each move makes up for that.
    fn send_clock(&mut self, talk: &mut Talk, mover: Color, time: Option<TimeLeft>) -> Result<(), Fault> {
        let Some(time) = time else {
            if std::mem::take(&mut self.clock_was_set) {
                self.clock_is_set = false;
                self.offer(talk, "time_settings", "0 1 0")?;
            }
            return Ok(());
        };
        if self.lists(OWN_CLOCK) {
            return command(talk, &own_clock_command(time)).map(drop);
        }
        let (seconds, stones) = (time.left.as_secs(), u8::from(time.increment.is_none()));
        if !self.clock_is_set {
            (self.clock_is_set, self.clock_was_set) = (true, true);
            let (main, period) = if stones == 0 { (seconds.max(1), 0) } else { (0, seconds.max(1)) };
            self.offer(talk, "time_settings", &format!("{main} {period} {stones}"))?;
        }
        self.offer(talk, "time_left", &format!("{} {seconds} {stones}", color_word(mover)))
    }

    /// Sends a command that the engine is free not to know.
    fn offer(&self, talk: &mut Talk, name: &str, arguments: &str) -> Result<(), Fault> {
        if self.commands.is_empty() || self.lists(name) {
            let _ = try_command(talk, &format!("{name} {arguments}"))?;
        }
        Ok(())
    }
}

impl Controller for Gtp {
    fn new_game(&mut self, talk: &mut Talk) -> Result<(), Fault> {
        (self.known, self.clock_is_set) = (Game::new(self.rules.variant), false);
        command(talk, &format!("boardsize {}", self.rules.variant.size()))?;
        command(talk, "clear_board").map(drop)
    }

    fn catch_up(&mut self, talk: &mut Talk, game: &Game) -> Result<(), Fault> {
        if moves_since(&self.known, game).is_none() {
            self.new_game(talk)?;
            if self.known.start() != game.start() {
                self.set_up(talk, *game.start())?;
            }
        }
        for &square in &game.moves()[self.known.moves().len()..] {
            command(talk, &format!("play {} {square}", color_word(self.known.board().to_move())))?;
            self.known.play(square).map_err(|cause| Fault::Broken(cause.to_string()))?;
        }
        Ok(())
    }

    fn ask(&mut self, talk: &mut Talk, game: &Game, time: Option<TimeLeft>) -> Result<Answer, Fault> {
        let mover = game.board().to_move();
        self.send_clock(talk, mover, time)?;
        let text = command(talk, &format!("genmove {}", color_word(mover)))?;
        let action = text.split_whitespace().next().and_then(Action::parse).ok_or_else(|| {
            let (command, text) = (talk.last_command(), excerpt(&text));
            forfeit(Forfeit::Protocol, format!("it answered `{command}` with `{text}`, which is not a move"))
        })?;
        if let Action::Play(square) = action {
            // If it is illegal, the player finds that out and ends this engine.
            let _ = self.known.play(square);
        }
        Ok(Answer { action, nodes: 0, outlook: None })
    }
}

/// Sends a command that has to succeed.
fn command(talk: &mut Talk, line: &str) -> Result<String, Fault> {
    try_command(talk, line)?.map_err(|cause| {
        forfeit(Forfeit::Protocol, format!("it refused `{}`: {}", talk.last_command(), excerpt(&cause)))
    })
}

fn try_command(talk: &mut Talk, line: &str) -> Result<Reply, Fault> {
    talk.send(line)?;
    read_reply(talk)?.map_err(|stray| {
        let (command, stray) = (talk.last_command(), excerpt(&stray));
        let rule = "a reply starts with = or ?, and anything else belongs on standard error";
        forfeit(Forfeit::Protocol, format!("it answered `{command}` with `{stray}`; {rule}"))
    })
}

/// The next reply, or else a line that does not begin one.
fn read_reply(talk: &mut Talk) -> Result<Result<Reply, String>, Fault> {
    let mut text = talk.receive()?;
    while text.is_empty() || text.starts_with('#') {
        text = talk.receive()?;
    }
    if !text.starts_with(['=', '?']) {
        return Ok(Err(text));
    }
    loop {
        match talk.receive() {
            Ok(line) if line.is_empty() => break,
            Ok(line) => text.extend(["\n", &line]),
            Err(Fault::Forfeit { reason: Forfeit::Timeout, .. }) => {
                let detail = format!("its reply to `{}` did not end with an empty line", talk.last_command());
                return Err(forfeit(Forfeit::Timeout, detail));
            }
            Err(fault) => return Err(fault),
        }
    }
    let body = text[1..].trim().to_owned();
    Ok(Ok(if text.starts_with('=') { Ok(body) } else { Err(body) }))
}
