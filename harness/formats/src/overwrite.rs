//! The guard that keeps an output from replacing what must not be lost.

use std::path::{self, Path, PathBuf};

use flankbench_text::{Place, Result};
use same_file::Handle;

use crate::stored::{games_file, is_stored};
use crate::wthor::is_name_list;

/// An error if writing `output` would replace one of `inputs`, a list of WTHOR names, or a file in a
/// folder that flankbench stored, such as a run or a data set.
///
/// Files are compared by identity, so links, `..` and letter case hide nothing. A run folder stands
/// for its `games.csv`, and `-` for the file behind standard input.
pub fn refuse_to_overwrite(inputs: &[impl AsRef<Path>], output: &Path) -> Result<()> {
    let refuse =
        |cause: &str| Err(Place::new(output.display()).error(format!("{cause}; write to another file")));
    let paths = real_paths(output);
    if paths.iter().any(|path| is_name_list(path)) {
        return refuse("is where WTHOR archives keep their names");
    }
    if !output.is_file() {
        return Ok(());
    }
    if let Ok(target) = Handle::from_path(output)
        && inputs.iter().any(|input| identity(input.as_ref()).as_ref() == Some(&target))
    {
        return refuse("is both an input and the output");
    }
    match paths.iter().flat_map(|path| path.ancestors().skip(1)).find(|folder| is_stored(folder)) {
        Some(folder) => refuse(&format!("belongs to the results stored in {}", folder.display())),
        None => Ok(()),
    }
}

/// Where the name stands and, if that is a link, where it leads.
fn real_paths(file: &Path) -> Vec<PathBuf> {
    let folder = path::absolute(file).ok().and_then(|file| file.parent()?.canonicalize().ok());
    let name = folder.zip(file.file_name()).map(|(folder, name)| folder.join(name));
    name.into_iter().chain(file.canonicalize()).collect()
}

fn identity(input: &Path) -> Option<Handle> {
    if input == Path::new("-") {
        return Handle::stdin().ok();
    }
    // Opening a named pipe would wait for its writer, or lose what that has sent.
    Some(games_file(input)).filter(|file| file.is_file()).and_then(|file| Handle::from_path(file).ok())
}
