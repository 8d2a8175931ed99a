//! Starting an engine, up to the point at which a clock may run.

use std::{
    fs::File,
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use flankbench_players::{Fault, Forfeit, TimeLeft};
use flankbench_text::printable;

use super::{
    Controller,
    findings::Topic,
    gtp::Gtp,
    link::{Link, Talk},
    nboard::NBoard,
    settings::Settings,
};
use crate::{Protocol, samples};

const LIMIT: &str = "startup= sets this limit; is each reply flushed, and is this the right protocol?";

pub(super) struct Engine {
    pub link: Link,
    pub controller: Box<dyn Controller>,
}

/// Why an engine did not start.
pub(super) enum NoStart {
    Stopped,
    Failed { cause: String, last_words: String, log: String },
}

impl Engine {
    pub fn start(settings: &Arc<Settings>) -> Result<Self, NoStart> {
        let findings = &settings.findings;
        let mut engine = Self::greet(settings)?;
        if settings.lacks_depth() && !findings.needs_no_depth.load(Relaxed) {
            engine = engine
                .rehearse(settings, Duration::ZERO, |controller, talk| controller.try_without_depth(talk))?;
            findings.needs_no_depth.store(true, Relaxed);
        }
        if let Some(time) = settings.time.filter(|_| findings.hangs_in_warm_up.get() != Some(&true)) {
            engine = engine.rehearse(settings, time.left, |controller, talk| {
                warm_up(controller, talk, settings, time)
            })?;
        }
        engine.link.note_descendants();
        Ok(engine)
    }

    fn greet(settings: &Arc<Settings>) -> Result<Self, NoStart> {
        let open = |path: &std::path::Path| {
            let file = File::options().create(true).append(true).open(path);
            file.map_err(|error| {
                NoStart::before_running(&format!("cannot write {}: {error}", path.display()))
            })
        };
        let log = settings.log.as_deref().map(open).transpose()?;
        let mut link = Link::open(settings.command(), log)
            .map_err(|error| NoStart::before_running(&settings.program.explain(&error)))?;
        let talk = &mut link.talk(settings.startup, LIMIT, &*settings.stopped);
        let greeted = match settings.protocol {
            Protocol::Gtp => Gtp::greet(talk, settings).map(|gtp| Box::new(gtp) as Box<dyn Controller>),
            Protocol::NBoard => NBoard::greet(talk, settings).map(|nboard| Box::new(nboard) as _),
        };
        match greeted {
            Ok(controller) => Ok(Self { link, controller }),
            Err(fault) => Err(NoStart::after(fault, link)),
        }
    }

    /// Tries something that is part of no game. A forfeit costs only the process: if the engine does
    /// the same in a game, it is judged there.
    fn rehearse(
        mut self,
        settings: &Arc<Settings>,
        extra_time: Duration,
        run: impl FnOnce(&mut dyn Controller, &mut Talk) -> Result<(), Fault>,
    ) -> Result<Self, NoStart> {
        self.link.note_descendants();
        let patience = settings.startup.saturating_add(extra_time);
        let talk = &mut self.link.talk(patience, "startup= sets this limit", &*settings.stopped);
        match run(&mut *self.controller, talk) {
            Ok(()) => Ok(self),
            Err(Fault::Forfeit { .. }) => {
                drop(self);
                Self::greet(settings)
            }
            Err(fault) => Err(NoStart::after(fault, self.link)),
        }
    }
}

/// Asks for a move that counts for nothing, since many engines load their weights at the first. The
/// engine hears of its clock, because some search for ever without one.
fn warm_up(
    controller: &mut dyn Controller,
    talk: &mut Talk,
    settings: &Settings,
    time: TimeLeft,
) -> Result<(), Fault> {
    let game = samples::midgame(settings.rules.variant)?;
    let outcome = controller
        .catch_up(talk, &game)
        .and_then(|()| controller.ask(talk, &game, Some(time)))
        .and_then(|_| controller.new_game(talk));
    if let Err(Fault::Forfeit { detail, .. }) = &outcome {
        settings
            .findings
            .warn(Topic::WarmUp, format!("failed its warm-up, and so plays without one: {detail}"));
    }
    let has_hung = matches!(outcome, Err(Fault::Forfeit { reason: Forfeit::Timeout, .. }));
    settings.findings.hangs_in_warm_up.get_or_init(|| has_hung);
    outcome
}

impl NoStart {
    pub fn before_running(cause: &str) -> Self {
        Self::Failed { cause: printable(cause).into_owned(), last_words: String::new(), log: String::new() }
    }

    pub fn after(fault: Fault, link: Link) -> Self {
        let (Fault::Forfeit { detail: cause, .. } | Fault::Broken(cause)) = fault else {
            return Self::Stopped;
        };
        let log = link.kill();
        Self::Failed { cause, last_words: log.last_words(), log: log.text() }
    }

    pub fn broken(self, name: &str, what: &str) -> Fault {
        let Self::Failed { cause, last_words, .. } = self else { return Fault::Stopped };
        let heading = if last_words.is_empty() { "" } else { "\nits last lines were:" };
        Fault::Broken(format!("engine `{name}` {what}: {cause}{heading}{last_words}"))
    }
}
