use std::{ffi::OsStr, ops::RangeInclusive, path::PathBuf, str::FromStr};

use flankbench_arena::{Error, Result};
use flankbench_formats::{ConvertOptions, convert_until, refuse_to_overwrite};

use super::reading::Reading;
use crate::{Context, Exit, context::warn, grid::list};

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
        // First, so that nobody is told to try `--force` on a file that it would not replace.
        refuse_to_overwrite(&self.inputs, &self.output)?;
        // In `convert *.wtb`, the last archive must not be taken for the output.
        let extension = |path: &PathBuf| path.extension().map(OsStr::to_ascii_lowercase);
        let is_like_an_input =
            self.inputs.last().is_some_and(|input| extension(input) == extension(&self.output));
        if is_like_an_input && self.output.is_file() && !self.force {
            return Err(Error::bad_input(format!(
                "{}: it exists and looks like one more input; name a new file, or replace it with --force",
                self.output.display()
            )));
        }
        let mut options = ConvertOptions::default();
        options.read = self.reading.options(context);
        options.skip_bad = self.reading.skip_bad;
        options.players = self.players;
        options.years = self.year;
        options.moves = self.moves;
        options.unique = self.unique;
        let summary = convert_until(&self.inputs, &self.output, &options, &context.workers.stop)?;
        let summary = summary.ok_or_else(Error::interrupted)?;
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
