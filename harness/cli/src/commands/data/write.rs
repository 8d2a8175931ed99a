//! Writing a data set to its end, and saying what it holds.

use std::path::Path;

use flankbench_arena::{Error, ErrorKind, Result, difference};
use flankbench_datasets::{Dataset, Plan, Run};

use crate::{
    Context, Exit,
    context::{note, warn},
    grid::list,
    progress::Progress,
};

pub fn start(plan: Plan, out: &Path, context: &Context) -> Result<Exit> {
    write(Run::start(plan, &context.registry, &context.workers, out)?, out, context)
}

pub fn resume(folder: &Path, context: &Context) -> Result<Exit> {
    let (set, globals) = (Dataset::open(folder)?, &context.globals);
    let mut asked = set.plan().clone();
    (asked.seed, asked.variant) =
        (globals.seed.unwrap_or(asked.seed), globals.variant.unwrap_or(asked.variant));
    asked.half_disc |= globals.half_disc;
    if let Some(change) = difference(set.plan(), &asked) {
        return Err(Error::bad_input(format!("{}: it holds another data set: {change}", folder.display())));
    }
    write(Run::resume(folder, &context.registry, &context.workers)?, folder, context)
}

fn write(mut run: Run, out: &Path, context: &Context) -> Result<Exit> {
    let (games, mut warned) = (run.remaining(), false);
    let mut progress = Progress::new("games", games.start, Some(games.end));
    let mut show = |run: &Run| {
        progress.set(run.remaining().start, || {
            // Only a run that lasts long enough to show its progress needs to be told early.
            if let Some(warning) = run.early_warning().filter(|_| !warned) {
                warned = true;
                warn([warning]);
            }
            String::new()
        });
    };
    let played = match &context.cluster {
        Some(cluster) => cluster.selfplay(&mut run, &context.workers, &mut show),
        None => run.play(&context.workers, show),
    };
    drop(progress);
    let way_on =
        format!("the finished games are saved; `flankbench resume {}` goes on from them", out.display());
    let (summary, exit) = match played {
        Ok(summary) => (summary, Exit::Done),
        Err(error) if error.kind() == ErrorKind::Interrupted => (run.finish()?, Exit::Interrupted),
        Err(error) if error.kind() == ErrorKind::Failed => {
            return Err(Error::failed(format!("{error}\n{way_on}")));
        }
        Err(error) => return Err(error),
    };
    context.answer(&summary, || list(summary.facts()))?;
    warn(&summary.warnings);
    note(match exit {
        Exit::Interrupted => format!("interrupted after {} games; {way_on}", run.remaining().start),
        _ => format!("wrote {} in {:.2} s", out.display(), summary.seconds),
    });
    Ok(exit)
}
