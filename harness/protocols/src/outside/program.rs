//! Which program a command line names, and with what arguments.

use std::{
    env,
    fs::File,
    io,
    path::{Path, PathBuf, is_separator},
    process::Command,
};

use super::words::{BLANKS, split};

pub(super) struct Program {
    /// As it was written.
    name: String,
    pub arguments: Vec<String>,
    /// Where it runs. The path is whole, since systems differ on whether a relative program starts
    /// from the old folder or the new.
    folder: PathBuf,
}

impl Program {
    /// Reads a command line that is to run in `folder`. The error is what is wrong with the line.
    ///
    /// The program is the first word. If that names none, it is the shortest start of the line that
    /// names a file, so that a path needs no quotes.
    pub fn parse(line: &str, folder: &Path) -> Result<Self, String> {
        let folder =
            std::path::absolute(folder.join(".")).map_err(|cause| format!("has no folder: {cause}"))?;
        let program = |name: &str, arguments: &[String]| Self {
            name: name.into(),
            arguments: arguments.into(),
            folder: folder.clone(),
        };
        let by_words = match split(line).as_deref() {
            Some([name, arguments @ ..]) => Ok(program(name, arguments)),
            Some([]) => Err("is needed, as in cmd=./engine --level 3".into()),
            None => Err("has a quote that is never closed".into()),
        };
        if by_words.as_ref().is_ok_and(|program| program.file().is_some() || program.on_path().is_some()) {
            return by_words;
        }
        let ends = line.match_indices(BLANKS).map(|(at, _)| at).chain([line.len()]);
        let mut by_path = ends.filter(|&end| program(&line[..end], &[]).file().is_some());
        by_path.find_map(|end| Some(program(&line[..end], &split(&line[end..])?))).map_or(by_words, Ok)
    }

    /// The program's file, unless it is one from the `PATH`.
    pub fn file(&self) -> Option<PathBuf> {
        let is_path = self.name.contains(is_separator);
        let places = [self.folder.join(&self.name), from_home(&self.name).unwrap_or_default()];
        let mut files = places.into_iter().flat_map(with_suffix);
        files.find(|file| if is_path { file.is_file() } else { is_executable(file) })
    }

    pub fn on_path(&self) -> Option<PathBuf> {
        let folders = env::var_os("PATH").unwrap_or_default();
        let mut files = env::split_paths(&folders).flat_map(|folder| with_suffix(folder.join(&self.name)));
        files.find(|file| !self.name.contains(is_separator) && is_executable(file))
    }

    /// The files that hold the engine's code, as far as its command tells. Other arguments may name
    /// files that it writes.
    pub fn code(&self) -> impl Iterator<Item = PathBuf> {
        let is_script = |word: &&String| [".py", ".sh", ".js", ".jar"].iter().any(|end| word.ends_with(end));
        let scripts = self.arguments.iter().filter(is_script).map(|script| self.folder.join(script));
        self.file().into_iter().chain(scripts).filter(|path| path.is_file() && File::open(path).is_ok())
    }

    pub fn command(&self) -> Command {
        let is_path = self.name.contains(is_separator);
        let unfound = || if is_path { self.folder.join(&self.name) } else { self.name.clone().into() };
        let mut command = Command::new(self.file().unwrap_or_else(unfound));
        command.args(&self.arguments).current_dir(&self.folder);
        command
    }

    /// Why the command could not be started.
    pub fn explain(&self, error: &io::Error) -> String {
        let Self { name, folder, .. } = self;
        let place = folder.display();
        let whole_line = match &self.arguments[..] {
            [] => String::new(),
            arguments => format!(" (the command is `{name} {}`)", arguments.join(" ")),
        };
        match error.kind() {
            _ if !folder.is_dir() => format!("there is no folder {place}"),
            io::ErrorKind::NotFound if folder.join(name).is_file() => format!(
                "`{name}` is there but cannot be run; check its #! line, its line endings and its permissions"
            ),
            io::ErrorKind::NotFound if Path::new(name).is_absolute() => {
                format!("there is no program `{name}`{whole_line}")
            }
            io::ErrorKind::NotFound => {
                format!("there is no program `{name}` in {place} or on the PATH{whole_line}")
            }
            _ => format!("`{name}` cannot be run: {error}"),
        }
    }
}

/// What a path that begins with `~/` stands for. No shell expands that in the middle of a spec.
pub(super) fn from_home(path: &str) -> Option<PathBuf> {
    Some(env::home_dir()?.join(path.strip_prefix('~')?.strip_prefix(is_separator)?))
}

/// On Windows, `edax` also means `edax.exe`, and does so first.
fn with_suffix(path: PathBuf) -> [PathBuf; 2] {
    let mut longer = path.clone().into_os_string();
    longer.push(env::consts::EXE_SUFFIX);
    [longer.into(), path]
}

#[cfg(unix)]
pub(crate) fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(windows)]
pub(crate) fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file() && ["exe", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
