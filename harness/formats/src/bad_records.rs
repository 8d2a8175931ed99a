//! Stopping at a bad record, or counting it and going on.

use flankbench_text::{ErrorKind, Result};

/// How many skipped records are named one by one.
const MOST_NAMED: usize = 10;

/// The bad records of one piece of work, over all its files.
///
/// ```
/// use flankbench_formats::{BadRecords, Input, ReadOptions, Reader};
///
/// let mut bad = BadRecords::new(true);
/// for record in Reader::new(Input::from_bytes("list", "f5a1\nf5d6"), ReadOptions::default())? {
///     let Some(record) = bad.check(record)? else { continue };
///     assert_eq!(record.game.to_string(), "f5d6");
/// }
/// assert_eq!(bad.count(), 1);
/// assert!(bad.warnings()[0].starts_with("skipped list line 1: move 2 (a1)"));
/// # Ok::<(), flankbench_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct BadRecords {
    skip: bool,
    count: u64,
    warnings: Vec<String>,
}

impl BadRecords {
    /// Unless `skip` is set, the first bad record is an error.
    pub fn new(skip: bool) -> Self {
        Self { skip, ..Self::default() }
    }

    /// The item, or `None` if it is skipped. A fault of the whole file is never skipped.
    pub fn check<T>(&mut self, item: Result<T>) -> Result<Option<T>> {
        match item {
            Err(error) if self.skip && error.kind() == ErrorKind::Content => {
                self.count += 1;
                if self.warnings.len() < MOST_NAMED {
                    self.warnings.push(format!("skipped {error}"));
                }
                Ok(None)
            }
            item => item.map(Some),
        }
    }

    /// How many were skipped.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The first few, each with its place and cause.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
