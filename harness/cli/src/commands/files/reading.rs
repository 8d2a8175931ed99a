use flankbench_board::Color;
use flankbench_formats::{ReadOptions, ScoreIs};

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
    /// What a table's score column, or a number after a transcript, holds [default: margin, if it looks like one]
    #[arg(long, value_enum, value_name = "WHAT", ignore_case = true)]
    score_is: Option<Score>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Score {
    /// Black's discs less White's
    Margin,
    /// Black's points: 1, 0.5 or 0
    Points,
    /// Black's discs
    Discs,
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
        options.score_is = self.score_is.map(|score| match score {
            Score::Margin => ScoreIs::Margin,
            Score::Points => ScoreIs::Points,
            Score::Discs => ScoreIs::Discs,
        });
        options
    }
}
