//! The controller's half of GTP, kept to what GRhino, Edax and Egaroucid agree on: lower-case
//! colours, no ids, no passes unless an engine needs them, and one command at a time.

mod clock;

use std::sync::{Arc, atomic::Ordering::Relaxed};

use flankbench_board::{Board, Game, Rules, Square, Variant};
use flankbench_players::{Fault, Forfeit, TimeLeft};
use flankbench_text::excerpt;

use super::{
    Answer, Controller, dialect::Dialect, figures::Figures, findings::Topic, forfeit, link::Talk,
    moves_since, settings::Settings,
};
use crate::protocol::{Action, OWN_FIGURES, OWN_RULES, SET_UP_BOARD, color_word};
use clock::Clock;

const BOARD_SIZE: &str = "gogui-rules_board_size";

pub(super) struct Gtp {
    settings: Arc<Settings>,
    /// The engine's answer to `list_commands`; empty if it gave none.
    commands: Vec<String>,
    /// The game on the engine's board.
    known: Game,
    /// Whether `known` ends in a pass that has not been sent.
    pass_is_unsent: bool,
    sends_passes: bool,
    clock: Clock,
    /// The latest `time_settings`, and whether this game has had a timed move.
    announced: Option<String>,
    clock_is_set: bool,
    has_replied: bool,
}

/// The text after `=`, or after `?`.
type Reply = Result<String, String>;

impl Gtp {
    pub fn greet(talk: &mut Talk, settings: &Arc<Settings>) -> Result<Self, Fault> {
        let mut gtp = Self {
            settings: settings.clone(),
            commands: Vec::new(),
            known: Game::new(settings.rules.variant),
            pass_is_unsent: false,
            sends_passes: settings
                .send_passes
                .unwrap_or_else(|| settings.findings.needs_passes.load(Relaxed)),
            clock: Clock::Silent,
            announced: None,
            clock_is_set: false,
            has_replied: false,
        };
        let _ = gtp.try_command(talk, "protocol_version")?;
        gtp.has_replied = true;
        let listed = gtp.try_command(talk, "list_commands")?.unwrap_or_default();
        gtp.commands = listed.split_whitespace().map(str::to_owned).collect();
        let name = gtp.offer(talk, "name")?.unwrap_or_default();
        let dialect = settings.dialect.or(Dialect::of(&name)).unwrap_or_default();
        gtp.clock = Clock::new(settings, dialect, &gtp.commands);
        if let Some(time) = settings.time {
            gtp.clock.vet(time, &settings.findings).map_err(Fault::Broken)?;
        }
        if gtp.lists(OWN_FIGURES) {
            let _ = gtp.try_command(talk, OWN_FIGURES)?;
        }
        gtp.agree_on_rules(talk)?;
        for line in &settings.setup {
            gtp.command(talk, line)?;
        }
        Ok(gtp)
    }

    fn lists(&self, command: &str) -> bool {
        self.commands.iter().any(|listed| listed == command)
    }

    fn agree_on_rules(&mut self, talk: &mut Talk) -> Result<(), Fault> {
        let Rules { variant, half_disc, .. } = self.settings.rules;
        let cannot = |why: &str| Err(Fault::Broken(format!("it cannot play the {variant} variant: {why}")));
        if self.lists(OWN_RULES) {
            self.command(
                talk,
                &format!("{OWN_RULES} {variant}{}", if half_disc { " half-disc" } else { "" }),
            )?;
        } else if matches!(variant, Variant::Reversi | Variant::Octagon) {
            return cannot(&format!(
                "GTP can name it only through `{OWN_RULES}`, which the engine does not list"
            ));
        }
        self.new_game(talk)?;
        // Egaroucid accepts any size and stays at 8.
        if variant.size() != 8 && self.lists(BOARD_SIZE) {
            let size = self.command(talk, BOARD_SIZE)?;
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
                 give the openings or positions as moves, or use NBoard"
            )));
        }
        self.known = Game::from_board(start);
        // A `#` would begin a comment.
        self.command(talk, &format!("{SET_UP_BOARD} {}", self.known.board()).replace('#', "-")).map(drop)
    }

    fn send_clock(&mut self, talk: &mut Talk, game: &Game, time: Option<TimeLeft>) -> Result<(), Fault> {
        let Some(time) = time else {
            self.clock_is_set = false;
            let no_limit = self.announced.take().and(self.clock.no_limit());
            return no_limit.map_or(Ok(()), |line| self.tell_time(talk, line));
        };
        if !self.clock_is_set
            && self.settings.time.is_none()
            && let Err(cause) = self.clock.vet(time, &self.settings.findings)
        {
            self.settings.findings.warn(Topic::Rounding, format!("cannot be told of every clock: {cause}"));
        }
        if let Some(line) = self.clock.settings(time) {
            let is_new = self.announced.as_ref() != Some(&line);
            let by_clearing = self.clock.is_set_by_clearing(time);
            let is_due =
                if self.clock_is_set { is_new && time.increment.is_none() } else { is_new || !by_clearing };
            if is_due {
                self.tell_time(talk, &line)?;
                self.announced = Some(line);
            }
            if is_due && by_clearing {
                self.new_game(talk)?;
                self.catch_up(talk, game)?;
            }
        }
        self.clock_is_set = true;
        let line = self.clock.before_move(time, game.board().to_move());
        line.map_or(Ok(()), |line| self.tell_time(talk, &line))
    }

    fn tell_time(&self, talk: &mut Talk, line: &str) -> Result<(), Fault> {
        if let Err(cause) = self.offer(talk, line)? {
            let why = format!("it refused `{line}`: {}", excerpt(&cause));
            self.settings.findings.untold(&why, "limit it by its own options");
        }
        Ok(())
    }

    /// Notes a move that is now on the engine's board.
    fn note_move(&mut self, square: Square) {
        let mover = self.known.board().to_move();
        let is_legal = self.known.play(square).is_ok();
        self.pass_is_unsent = is_legal && !self.known.is_over() && self.known.board().to_move() == mover;
    }

    fn send_any_pass(&mut self, talk: &mut Talk) -> Result<(), Fault> {
        if self.sends_passes && std::mem::take(&mut self.pass_is_unsent) {
            self.command(talk, &format!("play {} pass", color_word(!self.known.board().to_move())))?;
        }
        Ok(())
    }

    /// After a wrong answer that follows a pass, replays `game` with its passes. Says whether the
    /// engine took them, in which case it is sent them from now on.
    fn retry_with_passes(&mut self, talk: &mut Talk, game: &Game) -> Result<bool, Fault> {
        if !self.pass_is_unsent || self.sends_passes || self.settings.send_passes.is_some() {
            return Ok(false);
        }
        self.sends_passes = true;
        self.new_game(talk)?;
        match self.catch_up(talk, game) {
            Err(Fault::Forfeit { reason: Forfeit::Protocol, .. }) => return Ok(false),
            replayed => replayed?,
        }
        self.settings.findings.needs_passes.store(true, Relaxed);
        let text = "needs to be sent passes, and now is; passes=yes sends them from the start";
        self.settings.findings.warn(Topic::Passes, text);
        Ok(true)
    }

    /// Sends a command that the engine is free not to know.
    fn offer(&self, talk: &mut Talk, line: &str) -> Result<Reply, Fault> {
        let is_unlisted = !self.commands.is_empty() && !self.lists(line.split(' ').next().unwrap_or(line));
        let is_forced = self.settings.tell_time.is_some() && line.starts_with("time_");
        if is_unlisted && !is_forced { Ok(Ok(String::new())) } else { self.try_command(talk, line) }
    }

    /// Sends a command that has to succeed.
    fn command(&self, talk: &mut Talk, line: &str) -> Result<String, Fault> {
        self.try_command(talk, line)?.map_err(|cause| refusal(line, &cause))
    }

    fn try_command(&self, talk: &mut Talk, line: &str) -> Result<Reply, Fault> {
        talk.send(line)?;
        let mut chatter = None;
        let reply = read_reply(talk, &mut chatter);
        let Some(chatter) = chatter else { return reply };
        let chatter = excerpt(&chatter);
        let rule = "a reply starts with = or ?, and anything else belongs on standard error";
        match reply {
            Err(Fault::Forfeit { reason: Forfeit::Timeout, detail, .. }) => {
                return Err(forfeit(Forfeit::Timeout, format!("{detail}. It wrote `{chatter}`, but {rule}")));
            }
            // What comes before the first reply is a banner.
            Ok(_) if self.has_replied => {
                let text = format!("wrote `{chatter}` before a reply. Such lines are only logged; {rule}");
                self.settings.findings.warn(Topic::Chatter, text);
            }
            _ => {}
        }
        reply
    }
}

impl Controller for Gtp {
    fn new_game(&mut self, talk: &mut Talk) -> Result<(), Fault> {
        let variant = self.settings.rules.variant;
        self.known = Game::new(variant);
        self.pass_is_unsent = false;
        self.clock_is_set = false;
        self.command(talk, &format!("boardsize {}", variant.size()))?;
        self.command(talk, "clear_board").map(drop)
    }

    fn catch_up(&mut self, talk: &mut Talk, game: &Game) -> Result<(), Fault> {
        if moves_since(&self.known, game).is_none() {
            self.new_game(talk)?;
            if self.known.start() != game.start() {
                self.set_up(talk, *game.start())?;
            }
        }
        for &square in &game.moves()[self.known.moves().len()..] {
            self.send_any_pass(talk)?;
            let line = format!("play {} {square}", color_word(self.known.board().to_move()));
            if let Err(cause) = self.try_command(talk, &line)? {
                return if self.retry_with_passes(talk, game)? {
                    Ok(())
                } else {
                    Err(refusal(&line, &cause))
                };
            }
            self.note_move(square);
        }
        self.send_any_pass(talk)
    }

    fn ask(&mut self, talk: &mut Talk, game: &Game, time: Option<TimeLeft>) -> Result<Answer, Fault> {
        self.send_clock(talk, game, time)?;
        let line = format!("genmove {}", color_word(game.board().to_move()));
        let reply = self.try_command(talk, &line)?;
        let action = reply.as_ref().ok().and_then(|text| Action::parse(text.split_whitespace().next()?));
        if (reply.is_err() || action == Some(Action::Pass)) && self.retry_with_passes(talk, game)? {
            return self.ask(talk, game, time);
        }
        let text = reply.map_err(|cause| refusal(&line, &cause))?;
        let action = action.ok_or_else(|| {
            forfeit(
                Forfeit::Protocol,
                format!("it answered `{line}` with `{}`, which is not a move", excerpt(&text)),
            )
        })?;
        if let Action::Play(square) = action {
            // If it is illegal, the player finds that out and ends this engine.
            self.note_move(square);
        }
        Ok(Answer { action, figures: Figures::from_gtp(&text, &self.settings.findings) })
    }
}

fn refusal(line: &str, cause: &str) -> Fault {
    forfeit(Forfeit::Protocol, format!("it refused `{}`: {}", excerpt(line), excerpt(cause)))
}

/// The next reply. `chatter` is left with the last line before it that is neither blank nor a comment.
fn read_reply(talk: &mut Talk, chatter: &mut Option<String>) -> Result<Reply, Fault> {
    let mut text = talk.receive()?;
    // A row of `=` or `?` is a decoration.
    while !text.starts_with(['=', '?']) || text[1..].starts_with(['=', '?']) {
        if !text.is_empty() && !text.starts_with('#') {
            *chatter = Some(text);
        }
        text = talk.receive()?;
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
    Ok(if text.starts_with('=') { Ok(body) } else { Err(body) })
}
