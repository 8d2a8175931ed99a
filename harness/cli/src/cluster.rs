//! The place where the Python package takes over the playing of games, for `--cluster`.

use flankbench_arena::{self as arena, Error, Result, Workers};
use flankbench_datasets as datasets;

/// The commands that take `--cluster`.
const COMMANDS: [&str; 6] = ["run", "match", "tournament", "sprt", "selfplay", "resume"];

/// Other machines. Each method does what its run's own `play` does, with the same result.
#[doc(hidden)]
pub trait Cluster: Send + Sync {
    fn play(
        &self,
        run: &mut arena::Run,
        workers: &Workers,
        progress: &mut dyn FnMut(&arena::Run),
    ) -> Result<arena::Summary>;

    fn selfplay(
        &self,
        run: &mut datasets::Run,
        workers: &Workers,
        progress: &mut dyn FnMut(&datasets::Run),
    ) -> Result<datasets::Summary>;
}

pub fn check_command(command: &str) -> Result<()> {
    let refusal = || Error::bad_input(format!("{command} takes no --cluster; {} do", COMMANDS.join(", ")));
    COMMANDS.contains(&command).then_some(()).ok_or_else(refusal)
}

pub fn needs_python(_address: &str, _workers: &Workers) -> Result<Box<dyn Cluster>> {
    Err(Error::bad_input(
        "--cluster needs the flankbench command of the Python package; install it with `pip install '.[cluster]'` in the source folder",
    ))
}
