//! What has been found out about an engine. All of its processes share it.

use std::{
    collections::BTreeMap,
    sync::{Mutex, OnceLock, PoisonError, atomic::AtomicBool},
};

#[derive(Default)]
pub(super) struct Findings {
    /// It went wrong at a pass that was left out, and took the pass when that was sent.
    pub needs_passes: AtomicBool,
    /// It has been asked for a move with no depth set, and did not ignore that.
    pub needs_no_depth: AtomicBool,
    /// Whether its very first warm-up timed out, which is too slow to repeat at every restart.
    pub hangs_in_warm_up: OnceLock<bool>,
    warnings: Mutex<BTreeMap<Topic, String>>,
}

/// What a warning is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Untold,
    Rounding,
    MoveTime,
    GameTime,
    WarmUp,
    Passes,
    Chatter,
    Figures,
    Scale,
}

impl Findings {
    /// Keeps the first warning on each topic. Its text follows the engine's name.
    pub fn warn(&self, topic: Topic, text: impl Into<String>) {
        self.warnings
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(topic)
            .or_insert_with(|| text.into());
    }

    pub fn warnings(&self, name: &str) -> Vec<String> {
        let warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        warnings.values().map(|text| format!("engine `{name}` {text}")).collect()
    }

    /// Warns that the engine plays without knowing of its clock.
    pub fn untold(&self, why: &str, cure: &str) {
        self.warn(
            Topic::Untold,
            format!("cannot be told of the clock, since {why}. It can still lose on time; {cure}"),
        );
    }
}
