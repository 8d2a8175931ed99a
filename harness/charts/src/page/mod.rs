//! One HTML file that needs nothing else.

mod amend;
mod game;
mod link;
mod table;

pub use amend::{live, stopped};
pub use game::{Colour, Game, Move};
pub use link::Link;
pub use table::Table;

use crate::text::escape;
use crate::{Chart, Diagram};

/// Forbids every request, so that the page cannot come to depend on a network.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// One block, so that its parts see each other and nothing else does.
const VIEWER_SCRIPT: &str = concat!(
    "<script>\n\"use strict\";\n{\n",
    include_str!("game.js"),
    include_str!("graph.js"),
    include_str!("panel.js"),
    include_str!("viewer.js"),
    "}\n</script>\n"
);

/// A self-contained HTML page, built from top to bottom. All text is escaped.
///
/// ```
/// use flankbench_charts::{Page, Table};
///
/// let mut ranking = Table::new(["Player", "Elo"]);
/// ranking.row(["greedy", "+110"]).row(["random", "0"]);
/// let mut page = Page::new("A tournament");
/// page.facts([("Games", "200"), ("Seed", "1")]).heading("Ranking").table(&ranking);
/// assert!(page.html().starts_with("<!DOCTYPE html>"));
/// ```
#[derive(Clone, Debug)]
pub struct Page {
    title: String,
    lead: String,
    body: String,
    has_viewer: bool,
}

impl Page {
    /// A page with nothing but its title.
    pub fn new(title: &str) -> Self {
        Self { title: escape(title), lead: String::new(), body: String::new(), has_viewer: false }
    }

    /// Sets the answer that stands under the title, in large type: a plain sentence and the figure.
    pub fn lead(&mut self, text: &str) -> &mut Self {
        self.lead = format!("<p class=\"lead\">{}</p>\n", escape(text));
        self
    }

    /// Adds a link under the lead.
    #[doc(hidden)]
    pub fn lead_link(&mut self, text: &str, link: &Link) -> &mut Self {
        self.lead += &format!("<p>{}</p>\n", link.html(text));
        self
    }

    /// Starts a section.
    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.add(&format!("<h2>{}</h2>", escape(text)))
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: &str) -> &mut Self {
        self.add(&format!("<p>{}</p>", escape(text)))
    }

    /// Adds a paragraph that is a link.
    pub fn link(&mut self, text: &str, link: &Link) -> &mut Self {
        self.add(&format!("<p>{}</p>", link.html(text)))
    }

    /// Adds a command, which one click selects.
    pub fn command(&mut self, text: &str) -> &mut Self {
        self.add(&format!("<p><code>{}</code></p>", escape(text)))
    }

    /// Adds a paragraph that stands out.
    pub fn warning(&mut self, text: &str) -> &mut Self {
        self.add(&format!("<p class=\"warning\" role=\"note\">{}</p>", escape(text)))
    }

    /// Adds a list of names and their values.
    pub fn facts(
        &mut self,
        facts: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> &mut Self {
        let facts: String = facts
            .into_iter()
            .map(|(name, value)| {
                format!("<dt>{}</dt><dd>{}</dd>\n", escape(name.as_ref()), escape(value.as_ref()))
            })
            .collect();
        self.add(&format!("<dl>\n{facts}</dl>"))
    }

    /// Adds a table, which scrolls sideways if it is too wide.
    pub fn table(&mut self, table: &Table) -> &mut Self {
        self.add(&format!("<div class=\"scroll\" tabindex=\"0\">{}</div>", table.html()))
    }

    /// Adds a chart. Narrow screens get a layout of their own, or scroll a large heat map.
    pub fn chart(&mut self, chart: &Chart) -> &mut Self {
        let wide = chart.svg();
        self.add(&match chart.narrow_svg() {
            Some(narrow) => {
                format!("<figure class=\"wide\">{wide}</figure>\n<figure class=\"narrow\">{narrow}</figure>")
            }
            None => format!("<figure class=\"large scroll\" tabindex=\"0\">{wide}</figure>"),
        })
    }

    /// Adds a board diagram. Several in a row stand side by side.
    pub fn diagram(&mut self, diagram: &Diagram) -> &mut Self {
        self.add(&format!("<figure class=\"diagram\">{}</figure>", diagram.svg()))
    }

    /// Adds a viewer in which to step through `games`, or nothing if there are none.
    pub fn games(&mut self, games: &[Game]) -> &mut Self {
        if games.is_empty() {
            return self;
        }
        self.has_viewer = true;
        self.add(&format!(
            "<section class=\"viewer\" tabindex=\"-1\">\n{}<script type=\"application/json\">{}</script>\n</section>",
            include_str!("viewer.html"),
            game::json(games),
        ))
    }

    /// The whole page.
    pub fn html(&self) -> String {
        let Self { title, lead, body, has_viewer } = self;
        let style = include_str!("page.css");
        let place = include_str!("place.js");
        let (viewer_style, script) =
            if *has_viewer { (include_str!("viewer.css"), VIEWER_SCRIPT) } else { ("", "") };
        format!(
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{style}{viewer_style}</style>
</head>
<body>
<main>
<h1>{title}</h1>
{lead}{body}</main>
<script>
{place}</script>
{script}</body>
</html>
"#
        )
    }

    fn add(&mut self, html: &str) -> &mut Self {
        self.body.push_str(html);
        self.body.push('\n');
        self
    }
}
