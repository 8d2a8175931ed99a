use flankbench_arena::Result;
use flankbench_players::PlayerSpec;
use flankbench_protocols::{Checkup, check_engine};

use crate::{Context, Exit};

/// The lines of the exchange that are printed. The JSON has more.
const LOG_LINES: usize = 20;

#[derive(clap::Args)]
#[command(
    after_help = "The exit code is 0 if every check is ok, 1 if one fails, and 4 if the engine does not start."
)]
pub struct Check {
    /// The engine, such as "gtp:cmd=./engine --level 1"
    player: PlayerSpec,
}

impl Check {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let checkup =
            check_engine(&context.entrant(&self.player)?, context.variant(), &context.workers.stop)?;
        context.answer(&checkup, || describe(&checkup))?;
        Ok(if checkup.started() { Exit::passed(checkup.passed()) } else { Exit::Unable })
    }
}

fn describe(checkup: &Checkup) -> String {
    let mut text = String::new();
    for check in &checkup.checks {
        let mark = if check.ok {
            "ok"
        } else if check.tried {
            "FAILED"
        } else {
            "-"
        };
        text += &format!("{mark:6}  {:12}  {}\n", check.name, check.detail);
    }
    if let Some(check) = checkup.checks.iter().find(|check| !check.log.is_empty()) {
        let lines: Vec<_> = check.log.lines().collect();
        text += &format!(
            "\nThe end of the exchange in `{}` (> sent, < received, ! standard error):\n",
            check.name
        );
        text += &lines[lines.len().saturating_sub(LOG_LINES)..].join("\n");
    }
    text
}
