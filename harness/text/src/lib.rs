//! Text files and tables as people save them.
//!
//! Every reader of users' files goes through this crate, so that encodings, line endings,
//! delimiters and decimal commas are dealt with once. It knows nothing of Othello and depends on
//! no other flankbench crate.
//!
//! | To | Use |
//! |---|---|
//! | Read a small file whole | [`read_to_string`] |
//! | Read numbered lines | [`Text`] |
//! | Read columns by name | [`Table`] |
//! | Read numbers with no header | [`read_grid`] |
//! | Look at the bytes first | [`Input`] |
//! | Say what is wrong and where | [`Place`], [`Error`], [`did_you_mean`] |
//! | Keep users' text harmless | [`csv_cell`], [`printable`] |
//! | Write all or nothing | [`write_atomically`], [`AtomicFile`] |
//!
//! ```
//! use flankbench_text::{Table, Text};
//!
//! let text = Text::from_bytes("club.csv", b"Club night;\r\nName;Score\r\nS\xfcd;-1,5\r\n")?;
//! let mut table = Table::new(text, &["name", "score"])?;
//! let name = table.require("name")?;
//! let score = table.require("score")?;
//! let row = table.next_row()?.unwrap();
//! assert_eq!((row.text(name), row.number(score)?), ("Süd", -1.5));
//! assert_eq!(row.error("too low").to_string(), "club.csv line 3: too low");
//! # Ok::<(), flankbench_text::Error>(())
//! ```

mod atomic;
mod checksum;
mod csv_out;
mod decode;
mod error;
mod escape;
mod grid;
mod header;
mod input;
mod number;
mod suggest;
mod table;
mod text;

#[doc(hidden)]
pub use atomic::sync;
pub use atomic::{AtomicFile, write_atomically};
#[doc(hidden)]
pub use checksum::fnv1a;
pub use csv_out::csv_cell;
#[doc(hidden)]
pub use csv_out::{Cell, csv_table};
pub use decode::{from_windows_1252, to_windows_1252};
pub use error::{Error, ErrorKind, Place, Result};
pub use escape::{excerpt, guard, printable, shell_word, unguard};
pub use grid::{GridRow, read_grid};
pub use input::Input;
#[doc(hidden)]
pub use input::is_hidden;
#[doc(hidden)]
pub use number::counted;
pub use number::parse_number;
pub use suggest::did_you_mean;
pub use table::{Column, Row, Table};
pub use text::{Line, Text, read_to_string};

/// The most bytes in a line, or in a table row that spans lines.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// How much of a file is looked at to recognise its encoding, its format and its header.
pub const PREVIEW_BYTES: usize = 1 << 16;
