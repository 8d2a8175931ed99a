//! A folder of entries for a class or a contest.

use std::{
    collections::HashSet,
    fmt, io,
    path::{Path, PathBuf},
};

use flankbench_players::{Fault, PlayerSpec, Registry, Setup};
use flankbench_text::{Place, Text, printable};
use serde::Serialize;

use crate::{Protocol, outside::is_executable};

const SPEC_FILE: &str = "player.txt";
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// What a folder of entries holds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Entries {
    /// The players, in the order of their names. Their paths are absolute.
    pub players: Vec<PlayerSpec>,
    /// The entries that cannot play.
    pub unusable: Vec<Unusable>,
}

/// An entry that cannot play. It prints as a warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unusable {
    /// The entry's name.
    pub name: String,
    /// What is wrong with it.
    pub reason: String,
}

impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "entry `{}` is left out: {}", printable(&self.name), self.reason)
    }
}

/// Reads a folder with one engine in each entry. Nothing is run yet.
///
/// An entry is a `.py` file or an executable that speaks GTP, a folder with just one such file, or a
/// folder with a spec in `player.txt`. Names that begin with `.` or `__` are passed over.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("ann.py"), "")?;
/// std::fs::write(folder.path().join("bo.docx"), "")?;
/// let entries = flankbench_protocols::entries(folder.path())?;
/// assert_eq!((&*entries.players[0].name(), &*entries.unusable[0].name), ("ann", "bo.docx"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn entries(folder: impl AsRef<Path>) -> flankbench_text::Result<Entries> {
    let paths = std::path::absolute(&folder).and_then(|folder| visible_paths(&folder));
    let paths = paths.map_err(|error| Place::new(folder.as_ref().display()).unreadable(error))?;
    let (mut entries, mut names) = (Entries::default(), HashSet::new());
    for path in paths {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let has_suffix = !path.is_dir() && (has_extension(&path, "py") || has_extension(&path, "exe"));
        let name = if has_suffix {
            path.file_stem().unwrap_or_default().to_string_lossy()
        } else {
            file_name.clone()
        };
        let reason = match if path.is_dir() { read_folder(&path) } else { read_program(&path) } {
            Ok(spec) if names.insert(name.trim().to_owned()) => {
                entries.players.push(spec.with("name", name.trim()));
                continue;
            }
            Ok(_) => format!("another entry is already called `{}`", printable(&name)),
            Err(reason) => reason,
        };
        entries.unusable.push(Unusable { name: file_name.into(), reason });
    }
    entries.players.sort_by_key(PlayerSpec::name);
    Ok(entries)
}

impl Entries {
    /// Starts each player once, and moves those that do not start to `unusable`. The only error is
    /// [`Fault::Stopped`].
    pub fn try_out(mut self, registry: &Registry, setup: &Setup) -> Result<Self, Fault> {
        for spec in std::mem::take(&mut self.players) {
            let entrant = registry.prepare(&spec, setup).map_err(|cause| Fault::Broken(cause.to_string()));
            match entrant.and_then(|entrant| entrant.start()) {
                Ok(_) => self.players.push(spec),
                Err(Fault::Stopped) => return Err(Fault::Stopped),
                Err(fault) => self.unusable.push(Unusable { name: spec.name(), reason: fault.to_string() }),
            }
        }
        self.unusable.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(self)
    }
}

fn visible_paths(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name();
        if !flankbench_text::is_hidden(&name) && !name.as_encoded_bytes().starts_with(b"__") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn is_program(path: &Path) -> bool {
    has_extension(path, "py") && path.is_file() || is_executable(path)
}

fn read_folder(folder: &Path) -> Result<PlayerSpec, String> {
    let mut paths = visible_paths(folder).map_err(|error| error.to_string())?;
    let is_spec = |path: &&PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SPEC_FILE));
    if let Some(file) = paths.iter().find(is_spec).filter(|file| file.is_file()) {
        let spec = read_spec(file).map_err(|error| error.to_string())?;
        // A built-in player runs in no folder, but may bring a file of weights.
        return Ok(match (spec.kind().parse::<Protocol>(), spec.get("dir"), spec.get("weights")) {
            (Ok(_), dir, _) => spec.clone().with("dir", as_text(&folder.join(dir.unwrap_or_default()))?),
            (_, _, Some(weights)) => spec.clone().with("weights", as_text(&folder.join(weights))?),
            _ => spec,
        });
    }
    paths.retain(|path| is_program(path));
    match &paths[..] {
        [program] => read_program(program),
        _ => Err(format!(
            "it holds {} programs and no {SPEC_FILE}; add one with a line such as gtp:cmd={PYTHON} main.py",
            paths.len()
        )),
    }
}

fn read_spec(file: &Path) -> flankbench_text::Result<PlayerSpec> {
    let mut text = Text::open(file)?;
    let Some(line) = text.next_content_line()? else {
        return Err(text.place().error("there is no player in it; write a line such as gtp:cmd=./engine"));
    };
    let spec = line.text.parse().map_err(|cause| line.error(cause))?;
    match text.next_content_line()? {
        Some(line) => Err(line.error("an entry is one player, on one line")),
        None => Ok(spec),
    }
}

fn read_program(path: &Path) -> Result<PlayerSpec, String> {
    let (Some(folder), Some(name), true) = (path.parent(), path.file_name(), is_program(path)) else {
        return Err("it is not a folder, a .py file or an executable".into());
    };
    let file = format!("./{}", as_text(name.as_ref())?);
    let command = if has_extension(path, "py") {
        shell_words::join([PYTHON, &file])
    } else {
        shell_words::join([file])
    };
    let spec = Protocol::Gtp.name().parse::<PlayerSpec>().map_err(|cause| cause.to_string())?;
    Ok(spec.with("cmd", command).with("dir", as_text(folder)?))
}

fn as_text(path: &Path) -> Result<&str, String> {
    path.to_str().ok_or_else(|| "its path is not valid Unicode".into())
}
