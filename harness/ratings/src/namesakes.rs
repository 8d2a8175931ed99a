//! Telling apart the engines that several runs call by one name.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::{Component, Path},
};

use flankbench_formats::{canonical_name, manifest_of};
use flankbench_games::names;
use flankbench_job::Result;
use flankbench_players::PlayerSpec;
use flankbench_text::{excerpt, printable};
use serde::Deserialize;

/// A kind and its options, without the name, and with each file's hash in place of its path.
type Engine = (String, Vec<(String, String)>);

#[derive(Deserialize)]
struct Manifest {
    experiment: Players,
    #[serde(default)]
    file_hashes: BTreeMap<String, String>,
    #[serde(default)]
    league: League,
}

#[derive(Default, Deserialize)]
struct League {
    retired: Vec<Retired>,
}

/// A newcomer may have other files of the same names.
#[derive(Deserialize)]
struct Retired {
    player: usize,
    file_hashes: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Players {
    players: Vec<PlayerSpec>,
}

/// New names for the players of some files.
#[derive(Default)]
pub struct Namesakes {
    /// By the index of the file, and then by the name in it.
    renamed: HashMap<usize, HashMap<String, String>>,
    /// Which names were told apart, and whether the runs were on different boards.
    pub warnings: Vec<String>,
}

impl Namesakes {
    /// Where the manifests show one name for several engines, each is called `name [run]`.
    pub fn among(files: &[impl AsRef<Path>]) -> Result<Self> {
        let mut uses: BTreeMap<String, BTreeMap<Engine, Vec<usize>>> = BTreeMap::new();
        for (index, file) in files.iter().enumerate() {
            for (name, engine) in engines_of(file.as_ref())? {
                uses.entry(name).or_default().entry(engine).or_default().push(index);
            }
        }
        let mut namesakes = Self::default();
        let board =
            |file: &Path| Some(manifest_of(file).ok()??.0["experiment"]["variant"].as_str()?.to_owned());
        let boards = BTreeSet::from_iter(files.iter().filter_map(|file| board(file.as_ref())));
        if boards.len() > 1 {
            let boards = printable(&Vec::from_iter(boards).join(", ")).into_owned();
            namesakes.warnings.push(format!(
                "The runs were played on different boards ({boards}), and their games are taken together."
            ));
        }
        for (name, engines) in uses.into_iter().filter(|(_, engines)| engines.len() > 1) {
            let mut quoted = Vec::new();
            for runs in engines.into_values() {
                // The least, so that the order of the files changes nothing.
                let run = runs.iter().map(|&index| label(files[index].as_ref())).min().unwrap_or_default();
                let new_name = canonical_name(&format!("{name} [{run}]"));
                quoted.push(format!("`{}`", printable(&new_name)));
                for index in runs {
                    namesakes.renamed.entry(index).or_default().insert(name.clone(), new_name.clone());
                }
            }
            quoted.sort();
            namesakes.warnings.push(format!(
                "The runs use the name `{}` for engines with different specs or files. They are kept apart, as {}.",
                excerpt(&name),
                quoted.join(", ")
            ));
        }
        Ok(namesakes)
    }

    /// Gives a player of the file with this index its new name, if it has one.
    pub fn rename(&self, file: usize, name: &mut String) {
        if let Some(new_name) = self.renamed.get(&file).and_then(|names| names.get(name)) {
            name.clone_from(new_name);
        }
    }
}

/// The players of a run, and none for any other file.
fn engines_of(file: &Path) -> Result<Vec<(String, Engine)>> {
    // A damaged manifest is for the reader of the games to report, if it needs it.
    let manifest = manifest_of(file).ok().flatten().filter(|(manifest, _)| manifest["format"] == "run");
    let Some((manifest, place)) = manifest else { return Ok(Vec::new()) };
    let manifest = Manifest::deserialize(manifest).map_err(|error| place.error(error))?;
    let players = manifest.experiment.players;
    let hashes = |player| {
        let retired = manifest.league.retired.iter().find(|retired| retired.player == player);
        retired.map_or(&manifest.file_hashes, |retired| &retired.file_hashes)
    };
    let engines = players.iter().enumerate().map(|(player, spec)| engine(spec, hashes(player)));
    Ok(names(&players).iter().map(|name| canonical_name(name)).zip(engines).collect())
}

fn engine(spec: &PlayerSpec, hashes: &BTreeMap<String, String>) -> Engine {
    let folder = Path::new(spec.get("dir").unwrap_or_default());
    let hashed = |text: &str| hash_of(&folder.join(text.trim_matches(['"', '\''])), hashes);
    let describe = |value: &str| {
        let words = value.split_whitespace().map(|word| hashed(word).unwrap_or_else(|| word.to_owned()));
        hashed(value).unwrap_or_else(|| words.collect::<Vec<_>>().join(" "))
    };
    // A folder says no more than the hash of the program in it.
    let is_hashed = spec.get("cmd").is_some_and(|command| {
        command.split_whitespace().chain([command]).any(|word| hashed(word).is_some())
    });
    let options =
        spec.options().filter(|&(key, _)| !(["name", "log"].contains(&key) || key == "dir" && is_hashed));
    let mut options: Vec<_> = options.map(|(key, value)| (key.to_owned(), describe(value))).collect();
    // The sort is stable, since the order of a repeated key matters.
    options.sort_by(|one, other| one.0.cmp(&other.0));
    (spec.kind().to_owned(), options)
}

/// The manifest does not say whose each file is, so this takes the one whose path ends most like `path`.
fn hash_of(path: &Path, hashes: &BTreeMap<String, String>) -> Option<String> {
    let likeness = |file: &str| {
        let file =
            Path::new(file.strip_suffix(".exe").filter(|_| path.extension().is_none()).unwrap_or(file));
        let shared =
            from_the_end(file).zip(from_the_end(path)).take_while(|(one, other)| one == other).count();
        (shared, shared == from_the_end(file).count())
    };
    let (file, hash) = hashes.iter().max_by_key(|(file, _)| likeness(file))?;
    (likeness(file).0 > 0).then(|| hash.clone())
}

fn from_the_end(path: &Path) -> impl Iterator<Item = Component<'_>> {
    path.components().rev().filter(|&part| part != Component::CurDir)
}

/// The run's folder, as the user wrote it.
fn label(file: &Path) -> String {
    let folder = if file.is_dir() { Some(file) } else { file.parent() };
    let folder = folder.filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    folder.components().as_path().display().to_string()
}
