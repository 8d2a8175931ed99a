//! The files that an engine's command runs, for the record of what was tested.

use std::path::{Path, PathBuf};

use flankbench_players::PlayerSpec;

use super::program::{Program, from_home};
use crate::Protocol;

/// Programs that run another file, without any version number or suffix.
const INTERPRETERS: &str = "bash bun dash deno dotnet env escript guile java julia lua luajit mono nice node nodejs \
    perl php pwsh py pypy python racket rscript ruby runghc sh taskset tclsh uv wine zsh";

/// The program of an outside engine, wherever it is found, and its script if the program is an interpreter.
/// Relative paths start in `folder`.
pub fn engine_files(spec: &PlayerSpec, folder: &Path) -> Vec<PathBuf> {
    let dir = spec.get("dir").unwrap_or(".");
    let folder = from_home(dir).filter(|_| !folder.join(dir).exists()).unwrap_or_else(|| folder.join(dir));
    let is_outside = Protocol::ALL.iter().any(|protocol| protocol.name() == spec.kind());
    let Some(Ok(program)) = spec.get("cmd").filter(|_| is_outside).map(|line| Program::parse(line, &folder))
    else {
        return Vec::new();
    };
    let file = program.file().or_else(|| program.on_path());
    let more = spec.options().filter(|&(key, _)| key == "arg").map(|(_, value)| value);
    let arguments = program.arguments.iter().map(String::as_str).chain(more);
    let script =
        arguments.map(|argument| folder.join(argument)).find(|path| path.is_file() && !is_interpreter(path));
    let script = script.filter(|_| file.as_deref().is_some_and(is_interpreter));
    file.into_iter().chain(script).collect()
}

fn is_interpreter(program: &Path) -> bool {
    let name = program.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.trim_end_matches(".exe").trim_end_matches(|letter: char| !letter.is_alphabetic());
    INTERPRETERS.split(' ').any(|known| known == name)
}
