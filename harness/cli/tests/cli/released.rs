//! Holds the command line to what each release did. `releases/README.md` describes the transcripts.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::shell::{FLANKBENCH, Shell};

/// Where the samples were made, as their manifests record it.
const SAMPLES_ORIGIN: &str = "/tmp/frozen";

#[test]
fn released_commands_keep_their_flags_fields_and_exit_codes() {
    replay("commands.txt");
}

#[test]
fn released_specs_and_seeds_give_the_same_games() {
    replay("games.txt");
}

#[test]
fn released_folders_open_resume_and_extend_to_the_bytes_of_an_unbroken_job() {
    replay("folders.txt");
}

#[test]
fn a_released_training_resumes_and_extends_to_the_same_games_and_weights() {
    replay("training.txt");
}

/// Runs the transcript of this name of every release, and reports all lines that no longer hold.
fn replay(name: &str) {
    let releases = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/releases"));
    assert!(!releases.is_empty());
    let mut broken = Vec::new();
    for release in releases {
        let shell = shell_with(&release.join("samples"));
        let path = release.join(name);
        let mut answer = Value::Null;
        for (index, line) in fs::read_to_string(&path).unwrap().lines().enumerate() {
            let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
            let held = match word {
                "" | "#" => Ok(()),
                "$" => run(&shell, rest, &mut answer),
                "file" => check_file(&shell, rest),
                "exists" => check_existence(&shell, rest),
                "fields" => check_fields(&answer, rest),
                "values" => check_values(&answer, rest),
                _ => Err(format!("a line cannot begin with `{word}`")),
            };
            broken.extend(held.err().map(|cause| format!("{}:{}: {cause}", path.display(), index + 1)));
        }
    }
    assert!(broken.is_empty(), "\n{}", broken.join("\n"));
}

/// A scratch folder that stands in for the one in which the samples were made.
fn shell_with(samples: &Path) -> Shell {
    let shell = Shell::new();
    let quoted = serde_json::to_string(shell.path("").components().as_path()).unwrap();
    let origin = quoted.trim_matches('"');
    for file in files(samples) {
        let name = file.strip_prefix(samples).unwrap().to_str().unwrap();
        if file.ends_with("manifest.json") {
            shell.write(name, fs::read_to_string(&file).unwrap().replace(SAMPLES_ORIGIN, origin));
        } else {
            shell.write(name, fs::read(&file).unwrap());
        }
    }
    shell
}

fn run(shell: &Shell, line: &str, answer: &mut Value) -> Result<(), String> {
    let (words, code) = line.split_once(" # exit ").unwrap_or((line, "0"));
    // Some lines start `flankbench` again, as an outside engine.
    let mut folders = vec![Path::new(FLANKBENCH).parent().unwrap().to_owned()];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let output = shell.command(words).env("PATH", env::join_paths(folders).unwrap()).output().unwrap();
    *answer = serde_json::from_slice(&output.stdout).unwrap_or_default();
    if output.status.code() == Some(code.parse().unwrap()) {
        return Ok(());
    }
    Err(format!("`{line}` ends with {}: {}", output.status, String::from_utf8_lossy(&output.stderr).trim()))
}

fn check_file(shell: &Shell, line: &str) -> Result<(), String> {
    let (name, released) = line.split_once(' ').unwrap();
    let mut hasher = Sha256::new();
    for file in files(&shell.path(name)) {
        hasher.update(fs::read(file).map_err(|error| format!("{name}: {error}"))?);
    }
    let hash = &format!("{:x}", hasher.finalize())[..16];
    if hash == released { Ok(()) } else { Err(format!("the hash of {name} is {hash}, and was {released}")) }
}

fn check_existence(shell: &Shell, names: &str) -> Result<(), String> {
    none_missing(names.split(' ').filter(|name| !shell.path(name).exists()))
}

fn check_fields(answer: &Value, fields: &str) -> Result<(), String> {
    none_missing(fields.split(' ').filter(|field| {
        let (path, released) = field.split_once(':').unwrap_or((field, ""));
        !select(answer, path).into_iter().any(|value| match value {
            // Any figure may have no finite value, and a field that was null has no known type.
            Value::Null => true,
            _ if released.is_empty() => true,
            Value::Bool(_) => released == "bool",
            Value::Number(_) => released == "number",
            Value::String(_) => released == "string",
            Value::Array(_) => released == "array",
            Value::Object(_) => released == "object",
        })
    }))
}

fn check_values(answer: &Value, line: &str) -> Result<(), String> {
    let (path, released) = line.split_once(' ').unwrap();
    let values = serde_json::to_string(&select(answer, path)).unwrap();
    if values == released { Ok(()) } else { Err(format!("{path} is {values}, and was {released}")) }
}

fn none_missing<'a>(missing: impl Iterator<Item = &'a str>) -> Result<(), String> {
    let missing: Vec<_> = missing.collect();
    if missing.is_empty() { Ok(()) } else { Err(format!("missing: {}", missing.join(" "))) }
}

/// The values at a path such as `ratings.*.elo`, in which `*` stands for each element of an array.
fn select<'a>(answer: &'a Value, path: &str) -> Vec<&'a Value> {
    path.split('.').fold(vec![answer], |values, key| match key {
        "*" => values.into_iter().filter_map(Value::as_array).flatten().collect(),
        _ => values.into_iter().filter_map(|value| value.get(key)).collect(),
    })
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
}

/// The file itself, or all files under a folder in the order of their names.
fn files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        entries(path).iter().flat_map(|entry| files(entry)).collect()
    } else {
        vec![path.into()]
    }
}
