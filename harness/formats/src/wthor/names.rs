//! The lists of players and of events, which all the game files of a folder share.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use flankbench_text::{AtomicFile, Place, Result, fnv1a, from_windows_1252, to_windows_1252};

use super::{HEADER_BYTES, dated_header, read_u16};

/// How the federation's list spells a player whom nobody knows.
const UNKNOWN: &str = "???";

/// One of the two lists.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    /// The standard name of its file, and the one that some programs use instead.
    pub(super) files: [&'static str; 2],
    noun: &'static str,
    width: usize,
}

pub(super) const PLAYERS: Kind = Kind { files: ["WTHOR.JOU", "WTH.JOU"], noun: "player", width: 20 };
pub(super) const EVENTS: Kind = Kind { files: ["WTHOR.TRN", "WTH.TRN"], noun: "event", width: 26 };

impl Kind {
    /// What stands for a name that the list lacks.
    fn placeholder(self, index: usize) -> String {
        format!("{} {index}", self.noun)
    }

    /// The name as the list can hold it. One that has to change ends in a checksum of the whole, so
    /// that two long names with the same beginning stay two players.
    fn spell(self, name: &str) -> String {
        let holds = |c: char| c != '\0' && to_windows_1252(c).is_some();
        if name.chars().count() < self.width && name.chars().all(holds) {
            return name.to_owned();
        }
        let checksum = fnv1a(name.as_bytes());
        let start: String =
            name.chars().take(self.width - 8).map(|c| if holds(c) { c } else { '?' }).collect();
        format!("{start}~{:06x}", (checksum ^ checksum >> 24) & 0xff_ffff)
    }
}

fn has_name(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
}

/// Whether archives would look for their names in a file of this name.
pub(crate) fn is_name_list(path: &Path) -> bool {
    [PLAYERS, EVENTS].iter().flat_map(|kind| kind.files).any(|name| has_name(path, name))
}

/// The files in the folder of `path`, in order of name.
pub(super) fn files_beside(path: &Path) -> Vec<PathBuf> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| path.with_file_name(entry.file_name())).collect();
    files.sort();
    files
}

/// A list of names. It only ever grows, so that the indices in other game files stay right.
pub(super) struct Names {
    kind: Kind,
    path: PathBuf,
    /// The file as it was found, with new names at its end. Empty if there is no file.
    bytes: Vec<u8>,
    names: Vec<String>,
    /// The standard list of a folder that has both. It names the indices that the other only reserves.
    standard: Vec<String>,
    indices: HashMap<String, u16>,
    grown: bool,
}

impl Names {
    /// The list beside a game file, in any letter case, or an empty one if there is none.
    pub(super) fn beside(games: Option<&Path>, kind: Kind) -> Result<Self> {
        let beside = games.map(files_beside).unwrap_or_default();
        let find = |name: &str| beside.iter().find(|path| has_name(path, name)).cloned();
        let [standard, other] = kind.files.map(find);
        let standard_too = standard.as_ref().filter(|_| other.is_some());
        let standard_too = standard_too.map_or(Ok(Vec::new()), |path| read_list(path, kind))?;
        let found = other.or(standard);
        // A new list is spelled like the other one.
        let has_short_names = [PLAYERS, EVENTS].iter().any(|kind| find(kind.files[1]).is_some());
        let new_name = kind.files[usize::from(has_short_names)];
        let path = found.clone().or(games.map(|games| games.with_file_name(new_name))).unwrap_or_default();
        let bytes = found.map_or(Ok(Vec::new()), |path| read_list(&path, kind))?;
        let names = decode(&bytes, kind);
        let indices =
            names.iter().enumerate().rev().map(|(index, name)| (name.clone(), index as u16)).collect();
        Ok(Self { kind, path, bytes, names, standard: decode(&standard_too, kind), indices, grown: false })
    }

    /// A warning if the folder has both lists, and they give one index different names.
    pub(super) fn conflict(&self) -> Option<String> {
        let differs =
            |(index, standard): (usize, &String)| self.name(index).is_some_and(|name| name != standard);
        self.standard.iter().enumerate().any(differs).then(|| {
            let place = Place::new(self.path.display());
            format!(
                "{place}: its names were used, and {} beside it has others; keep them in separate folders",
                self.kind.files[0]
            )
        })
    }

    fn name(&self, index: usize) -> Option<&String> {
        let own = self.names.get(index);
        let is_reserved = |name: &String| !self.standard.is_empty() && *name == self.kind.placeholder(index);
        if own.is_none_or(is_reserved) { self.standard.get(index).or(own) } else { own }
    }

    pub(super) fn exists(&self) -> bool {
        !self.bytes.is_empty()
    }

    /// The name at an index; empty for the unknown player.
    pub(super) fn get(&self, index: u16) -> String {
        match self.name(index.into()) {
            Some(name) if name == UNKNOWN => String::new(),
            Some(name) => name.clone(),
            None => self.kind.placeholder(index.into()),
        }
    }

    /// Keeps every index up to `highest` for games whose names the list lacks.
    pub(super) fn reserve(&mut self, highest: u16) {
        while self.names.len() <= highest.into()
            && self.push(self.kind.placeholder(self.names.len())).is_some()
        {}
    }

    /// The index of a name, which is added if it is new.
    pub(super) fn index(&mut self, name: &str) -> Result<u16> {
        let name = if name.is_empty() { UNKNOWN } else { name };
        if let Some(&index) = self.indices.get(name) {
            return Ok(index);
        }
        if let Some(last) = self.standard.len().checked_sub(1) {
            self.reserve(last as u16);
        }
        let spelled = self.kind.spell(name);
        let index = self.indices.get(&spelled).copied().or_else(|| self.push(spelled));
        index.ok_or_else(|| Place::new(self.path.display()).unwritable("it would hold more than 65535 names"))
    }

    fn push(&mut self, name: String) -> Option<u16> {
        let count = u16::try_from(self.names.len() + 1).ok()?;
        if self.bytes.is_empty() {
            self.bytes.extend(dated_header(0));
        }
        self.bytes[8..10].copy_from_slice(&count.to_le_bytes());
        self.bytes.extend(
            name.chars().filter_map(to_windows_1252).chain(std::iter::repeat(0)).take(self.kind.width),
        );
        self.indices.entry(name.clone()).or_insert(count - 1);
        self.names.push(name);
        self.grown = true;
        Some(count - 1)
    }

    /// The file, written but not yet in place, if it has changed.
    pub(super) fn prepare(&self) -> Result<Option<AtomicFile>> {
        if !self.grown {
            return Ok(None);
        }
        let mut file = AtomicFile::create(&self.path)?;
        std::io::Write::write_all(&mut file, &self.bytes).map_err(|error| file.place().unwritable(error))?;
        Ok(Some(file))
    }
}

fn decode(list: &[u8], kind: Kind) -> Vec<String> {
    let decode = |entry: &[u8]| {
        let name: String =
            entry.iter().take_while(|&&byte| byte != 0).map(|&byte| from_windows_1252(byte)).collect();
        name.trim().to_owned()
    };
    list.get(HEADER_BYTES..).unwrap_or_default().chunks(kind.width).map(decode).collect()
}

fn read_list(path: &Path, kind: Kind) -> Result<Vec<u8>> {
    let place = Place::new(path.display());
    let mut bytes = Vec::new();
    let most = HEADER_BYTES + kind.width * (usize::from(u16::MAX) + 1);
    let read = File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes));
    read.map_err(|error| place.unreadable(error))?;
    let count = bytes.len().checked_sub(HEADER_BYTES).map(|length| length / kind.width);
    match count {
        Some(count) if count == usize::from(read_u16(&bytes, 8)) => {
            bytes.truncate(HEADER_BYTES + count * kind.width);
            Ok(bytes)
        }
        Some(count) => Err(place.unreadable(format_args!(
            "the header claims {} names, but there are {count}",
            read_u16(&bytes, 8)
        ))),
        None => Err(place.unreadable("is too short to be a WTHOR list of names")),
    }
}
