//! Games and results from elsewhere.

use std::{ffi::OsStr, path::Path};

use flankbench_formats::{ConvertOptions, Summary, convert_until, refuse_to_overwrite};
use flankbench_job::{Error, Folder, Result};
use flankbench_ratings::{RateOptions, Rated};
use flankbench_report::Report;

use crate::Runner;

/// Ranks the players of game files, run folders and result tables together. The ratings and a report go to the
/// new folder `out`.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let table = folder.path().join("results.csv");
/// std::fs::write(&table, "black,white,result\nann,bo,1-0\nbo,ann,0-1\nann,bo,0-1\n")?;
/// assert_eq!(flankbench::rate(&[table], &Default::default(), None, &Default::default())?.games, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(
    files: &[impl AsRef<Path>],
    options: &RateOptions,
    out: Option<&Path>,
    runner: &Runner,
) -> Result<Rated> {
    out.map(Folder::check_unused).transpose()?;
    let rated = flankbench_ratings::rate(files, options, &runner.workers)?;
    if let Some(out) = out {
        Folder::create(out)?.write("ratings.csv", rated.ranking.to_csv())?;
        runner.write(&Report::of_ratings(&rated), out)?;
    }
    Ok(rated)
}

/// Writes the games of all `inputs` to `output`, in the format of its extension. After an error nothing is
/// written. A file that has the extension of the last input is replaced only with `force`.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let input = folder.path().join("in.txt");
/// std::fs::write(&input, "f5d6\nf5f6\n")?;
/// let output = folder.path().join("out.ggf");
/// assert_eq!(flankbench::convert(&[input], &output, &Default::default(), false, &Default::default())?.games, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn convert(
    inputs: &[impl AsRef<Path>],
    output: &Path,
    options: &ConvertOptions,
    force: bool,
    runner: &Runner,
) -> Result<Summary> {
    // First, so that nobody is told to try `--force` on a file that it would not replace.
    refuse_to_overwrite(inputs, output)?;
    // In `convert *.wtb`, the last archive must not be taken for the output.
    let extension = |path: &Path| path.extension().map(OsStr::to_ascii_lowercase);
    let is_like_an_input = inputs.last().is_some_and(|input| extension(input.as_ref()) == extension(output));
    if is_like_an_input && output.is_file() && !force {
        return Err(Error::bad_input(format!(
            "{}: it exists and looks like one more input; name a new file, or replace it with --force",
            output.display()
        )));
    }
    convert_until(inputs, output, options, &runner.workers.stop)?.ok_or_else(Error::interrupted)
}
