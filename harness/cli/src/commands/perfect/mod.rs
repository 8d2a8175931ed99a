use flankbench_arena::Result;

use crate::{Context, Exit};

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _context: &Context) -> Result<Exit> {
        match self {}
    }
}
