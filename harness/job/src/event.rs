//! What long work tells its caller.

use flankbench_solver::Progress;

/// Hears events, on the thread that called for the work.
pub type Listener<'a> = &'a mut dyn FnMut(Event);

/// What long work tells its caller as it goes. The terminal and Python both draw from these.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// So many units of the stage are done.
    Done(u64),
    /// One long solve has come this far.
    Searching(Progress),
    /// The user should hear this now, and not only at the end.
    Warning(&'a str),
    /// A stage of the work begins, and any before it has ended.
    Began(Stage<'a>),
    /// The result so far, in a few words.
    Standing(&'a str),
    /// Something worth knowing that is no warning, such as how long a test may take.
    Note(&'a str),
    /// The stage is now expected to have so many units in all.
    Expected(u64),
    /// How long the work will take, once its first results can tell.
    Forecast(&'a str),
    /// The report so far, as HTML.
    #[doc(hidden)]
    Page(&'a str),
}

/// A part of the work that is counted in one unit. Most jobs have only one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stage<'a> {
    /// What is being done, such as `generation 2: fit`. It is empty for a job's only stage.
    pub title: &'a str,
    /// What is counted, such as `games`.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are, if that is known.
    pub total: Option<u64>,
}

impl Stage<'_> {
    /// A stage without a title.
    #[doc(hidden)]
    pub const fn new(unit: &'static str, done: u64, total: Option<u64>) -> Self {
        Self { title: "", unit, done, total }
    }
}

impl Event<'_> {
    /// A listener that gives `title` to each stage, and passes everything on.
    #[doc(hidden)]
    pub fn titled<'a>(title: &'a str, listen: Listener<'a>) -> impl FnMut(Event) + 'a {
        move |event| match event {
            Event::Began(stage) => listen(Event::Began(Stage { title, ..stage })),
            other => listen(other),
        }
    }
}
