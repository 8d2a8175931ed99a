//! Where a link on a page leads.

use std::fmt::{Display, Write};

use crate::text::escape;

/// A place to which a [`Page`](crate::Page) or a [`Table`](crate::Table) may link. It is never on a network.
///
/// ```
/// use flankbench_charts::{Link, Page, Table};
///
/// let mut worst = Table::new(["Game", "Move"]);
/// worst.row(["12", "23. c4"]).link(1, Link::position(12, 22));
/// assert!(Page::new("Mistakes").table(&worst).html().contains("#game=12&amp;after=22"));
/// ```
#[derive(Clone, Debug)]
pub struct Link(String);

impl Link {
    /// The position after `moves` moves of the game on this page that has this [`id`](crate::Game::id).
    /// If the next move is a mistake, the board shows it and the better move.
    pub fn position(game: impl Display, moves: usize) -> Self {
        Self(format!("#game={}&after={moves}", encode(&game.to_string())))
    }

    /// A file, by its path from the page's folder, with `/` between the parts.
    pub fn file(path: &str) -> Self {
        Self(format!("./{}", encode(path)))
    }

    pub(super) fn html(&self, text: &str) -> String {
        format!("<a href=\"{}\">{}</a>", escape(&self.0), escape(text))
    }
}

fn encode(text: &str) -> String {
    text.bytes().fold(String::new(), |mut encoded, byte| {
        if byte.is_ascii_alphanumeric() || b"-._/".contains(&byte) {
            encoded.push(byte.into());
        } else {
            _ = write!(encoded, "%{byte:02X}");
        }
        encoded
    })
}
