use flankbench_arena::Result;
use flankbench_players::Kind;
use serde_json::json;

use crate::{Context, Exit, grid::list};

#[derive(clap::Args)]
pub struct Players {}

impl Players {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let kinds = context.registry.kinds();
        context.answer(&json!({ "players": kinds }), || {
            let kinds: Vec<_> = kinds.iter().map(describe).collect();
            format!("A player is KIND or KIND:key=value,key=value.\n\n{}", kinds.join("\n"))
        })?;
        Ok(Exit::Done)
    }
}

fn describe(kind: &Kind) -> String {
    let options = kind.options().iter().map(|option| {
        (format!("  {}={}", option.name, option.default.unwrap_or_default()), option.about.into())
    });
    format!("{}: {}\n{}", kind.name(), kind.about(), list(options))
}
