//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::TempPath;

use crate::{Place, Result};

/// Writes `contents` to `path` through an [`AtomicFile`].
pub fn write_atomically(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents.as_ref()).map_err(|error| file.place().unwritable(error))?;
    file.commit()
}

/// A buffered file that takes its name only on [`commit`](Self::commit). Dropped before that, it
/// leaves nothing behind, and any earlier file of that name as it was.
///
/// ```
/// use std::io::Write;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("games.txt");
/// let mut file = flankbench_text::AtomicFile::create(&path)?;
/// writeln!(file, "f5d6")?;
/// assert!(!path.exists());
/// file.commit()?;
/// assert!(path.exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AtomicFile {
    file: BufWriter<File>,
    /// The temporary name and the final one. A device or a pipe is written directly and has none.
    rename: Option<(TempPath, PathBuf)>,
    place: Place,
}

impl AtomicFile {
    /// Starts a temporary file beside `path`.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let place = Place::new(path.as_ref().display());
        let (file, rename) = start(path.as_ref()).map_err(|error| place.unwritable(error))?;
        Ok(Self { file: BufWriter::with_capacity(1 << 16, file), rename, place })
    }

    /// The file, as errors name it.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Puts the file on the disk under its name.
    pub fn commit(self) -> Result<()> {
        self.finish(sync)
    }

    /// Gives the file its name, and leaves it to the system when to write it out. It survives the end
    /// of the process, but a power cut may damage it, so keep a checksum.
    pub fn commit_without_waiting(self) -> Result<()> {
        self.finish(|_| Ok(()))
    }

    fn finish(self, sync: fn(&File) -> io::Result<()>) -> Result<()> {
        let finish = || -> io::Result<()> {
            let file = self.file.into_inner()?;
            if let Some((mut temporary, target)) = self.rename {
                sync(&file)?;
                drop(file);
                // Unlike `TempPath::persist`, this can replace a file that we are reading on Windows.
                patiently(|| fs::rename(&temporary, &target), is_held_open)?;
                temporary.disable_cleanup(true);
            }
            Ok(())
        };
        finish().map_err(|error| self.place.unwritable(error))
    }
}

/// Waits until what was written to a file is on the disk, where the system can say.
pub fn sync(file: &File) -> io::Result<()> {
    // On macOS this asks the drive to empty its cache, which network shares refuse with `ENOTSUP`.
    const ENOTSUP: i32 = 45;
    match file.sync_data() {
        Err(error) if cfg!(target_os = "macos") && error.raw_os_error() == Some(ENOTSUP) => Ok(()),
        synced => synced,
    }
}

/// Whether Windows refused a rename in the way that it does when another program has either file open.
fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

/// Tries `rename` for about a second while a file is held open. A virus scanner or an indexer lets go
/// in that time, and a spreadsheet does not.
fn patiently(
    mut rename: impl FnMut() -> io::Result<()>,
    is_held_open: fn(&io::Error) -> bool,
) -> io::Result<()> {
    let mut pauses = (0..10).map(|attempt| Duration::from_millis(1 << attempt));
    loop {
        match rename() {
            Err(error) if is_held_open(&error) => match pauses.next() {
                Some(pause) => thread::sleep(pause),
                None => {
                    let cause = format!("{error}; close it if another program has it open");
                    return Err(io::Error::new(error.kind(), cause));
                }
            },
            renamed => return renamed,
        }
    }
}

fn start(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Ok((File::create(path)?, None));
    }
    if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // Replace the file that a link points to, not the link.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Only a device of Windows, such as `NUL`, is in no folder.
    let Some(folder) = target.parent() else { return Ok((File::create(path)?, None)) };
    if !folder.is_dir() {
        return Err(io::Error::other("its folder does not exist"));
    }
    // Opened here because `tempfile` would make a file that only its owner can read.
    let temporary = (tempfile::Builder::new().prefix(".flankbench-").suffix(".tmp"))
        .make_in(folder, |path| File::create_new(path))?;
    let (file, temporary) = temporary.into_parts();
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    Ok((file, Some((temporary, target))))
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The result and the number of attempts, when the first `failures` end in `kind`.
    fn rename_after(failures: u32, kind: io::ErrorKind) -> (io::Result<()>, u32) {
        let mut attempts = 0;
        let rename = || {
            attempts += 1;
            if attempts <= failures { Err(kind.into()) } else { Ok(()) }
        };
        (patiently(rename, |error| error.kind() == io::ErrorKind::ResourceBusy), attempts)
    }

    #[test]
    fn only_a_file_that_is_held_open_is_waited_for_and_not_for_ever() {
        assert!(matches!(rename_after(3, io::ErrorKind::ResourceBusy), (Ok(()), 4)));
        assert!(matches!(rename_after(3, io::ErrorKind::NotFound), (Err(_), 1)));
        let (renamed, _) = rename_after(u32::MAX, io::ErrorKind::ResourceBusy);
        assert!(renamed.unwrap_err().to_string().contains("close it"));
    }
}
