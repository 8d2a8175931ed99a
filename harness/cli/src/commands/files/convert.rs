use std::{ops::RangeInclusive, path::PathBuf, str::FromStr};

use flankbench_formats::ConvertOptions;

use super::reading::Reading;
use crate::{Context, Exit, Result, context::warn, grid::list};

#[derive(clap::Args)]
pub struct Convert {
    /// Game files or run folders, recognised by content; - for standard input
    #[arg(required = true, value_name = "IN")]
    inputs: Vec<PathBuf>,
    /// The file to write: .txt, .wtb, .wtd, .ggf, .sgf, .pgn, .obf, .csv or .jsonl
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Keep only the games of this player; may be repeated
    #[arg(long = "player", value_name = "NAME")]
    players: Vec<String>,
    /// Keep only the games of a year, or of a range such as 1990-1999
    #[arg(long, visible_alias = "years", value_name = "RANGE", value_parser = range::<u16>)]
    year: Option<RangeInclusive<u16>>,
    /// Keep only games with so many moves, or a range such as 9-20
    #[arg(long, value_name = "RANGE", value_parser = range::<usize>)]
    moves: Option<RangeInclusive<usize>>,
    /// Drop games that repeat an earlier one, turned or mirrored or not
    #[arg(long)]
    unique: bool,
    /// Replace OUT even if it has the extension of the input before it
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn range<T: FromStr + PartialOrd>(text: &str) -> std::result::Result<RangeInclusive<T>, &'static str> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("write a whole number, or two with a dash between them, the lower first"),
    }
}

impl Convert {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let mut options = ConvertOptions::default();
        options.read = self.reading.options(context);
        options.skip_bad = self.reading.skip_bad;
        options.players = self.players;
        options.years = self.year;
        options.moves = self.moves;
        options.unique = self.unique;
        let summary = crate::convert(&self.inputs, &self.output, &options, self.force, context)?;
        context.answer(&summary, || {
            let always = [
                ("Games", summary.games),
                ("Finished", summary.finished),
                ("With a pass", summary.with_pass),
            ];
            let left_out = [
                ("Skipped", summary.skipped),
                ("Filtered out", summary.filtered),
                ("Duplicates", summary.duplicates),
            ];
            let counts = always.into_iter().chain(left_out.into_iter().filter(|&(_, count)| count > 0));
            list(counts.map(|(name, count)| (name, count.to_string())))
        })?;
        warn(&summary.warnings);
        Ok(Exit::Done)
    }
}
