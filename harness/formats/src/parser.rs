//! What each format provides for reading.

use flankbench_text::Result;

use crate::Record;
use crate::notes::Notes;

pub(crate) trait Parser: Send {
    /// The next record. After an error of kind `Content`, the one that follows the bad one.
    fn next_record(&mut self, notes: &mut Notes) -> Result<Option<Record>>;
}
