use flankbench_board::Color;
use flankbench_formats::ReadOptions;

use crate::Context;

/// How files of games and results are read.
#[derive(clap::Args)]
pub struct Reading {
    /// Count bad records and go on, instead of stopping at the first
    #[arg(long)]
    pub skip_bad: bool,
    /// Whose figure comes first in 1-0 or 40-24, for files that name White before Black
    #[arg(long, value_enum, value_name = "COLOUR", ignore_case = true)]
    first_is: Option<Side>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Black,
    White,
}

impl Reading {
    pub fn options(&self, context: &Context) -> ReadOptions {
        let mut options = ReadOptions::from(context.rules());
        options.first_is = self.first_is.map(|side| match side {
            Side::Black => Color::Black,
            Side::White => Color::White,
        });
        options
    }
}
