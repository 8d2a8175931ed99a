//! What reading needs to know of the folders that flankbench stores.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use flankbench_text::{MAX_LINE_BYTES, Place, Result, Text, read_to_string};
use serde_json::Value;

const MANIFEST: &str = "manifest.json";
const MAX_MANIFEST_BYTES: usize = 64 << 20;

/// The file that a path stands for.
pub(crate) fn games_file(path: &Path) -> PathBuf {
    if path.is_dir() { path.join("games.csv") } else { path.to_owned() }
}

/// The manifest that goes with a run folder, its `games.csv`, or a copy such as `games (1).csv`.
pub fn manifest_of(path: &Path) -> Result<Option<(Value, Place)>> {
    let games = games_file(path);
    let name = games.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let manifest = games.with_file_name(MANIFEST);
    if !name.starts_with("games") || !manifest.is_file() {
        return Ok(None);
    }
    let place = Place::new(manifest.display());
    let text = read_to_string(&manifest, MAX_MANIFEST_BYTES)?;
    let value = serde_json::from_str(&text).map_err(|error| place.unreadable(error))?;
    Ok(Some((value, place)))
}

/// Whether flankbench made this folder. The manifest is not parsed, so that a damaged one counts too.
pub(crate) fn is_stored(folder: &Path) -> bool {
    let manifest = folder.join(MANIFEST);
    let is_stamped = |text: Text| {
        ["\"format_version\"", "\"program_version\""].iter().all(|field| text.preview().contains(field))
    };
    manifest.is_file() && Text::open(manifest).is_ok_and(is_stamped)
}

/// A table that grows row by row, less a last row that was cut off as it was being written.
pub fn without_torn_row(
    mut file: File,
    header: &str,
    is_whole: fn(&[u8]) -> bool,
) -> io::Result<io::Take<File>> {
    let length = file.metadata()?.len();
    let mut head = Vec::new();
    (&file).take(header.len() as u64).read_to_end(&mut head)?;
    let mut tail = Vec::new();
    let start = file.seek(SeekFrom::Start(length.saturating_sub(MAX_LINE_BYTES as u64)))?;
    (&file).take(length - start).read_to_end(&mut tail)?;
    let last_line = tail.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    // Only a file that is still as we wrote it can have been cut off by us.
    let torn = if head == header.as_bytes() && !is_whole(last_line) { last_line.len() } else { 0 };
    file.rewind()?;
    Ok(file.take(length - torn as u64))
}
