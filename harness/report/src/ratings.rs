//! The ranking on a page.

use flankbench_arena::{Ranking, Rated};
use flankbench_charts::Table;

use crate::{Report, facts::results, plots};

/// The rest are in `ratings.csv`.
const MOST_ROWS: usize = 1000;
const MOST_GROUPS: usize = 10;
/// In a large field most players never meet, so the cross table keeps to the top.
const MOST_CROSSED: usize = 20;

impl Report {
    /// The report on ratings from files.
    pub fn of_ratings(rated: &Rated) -> Self {
        let mut report = Self::new("Ratings");
        let players = &rated.ranking.ratings;
        report.page().facts([
            ("Games", rated.games.to_string()),
            ("Players", players.len().to_string()),
            ("Black", results(rated.black)),
            ("Forfeits", rated.forfeits.to_string()),
        ]);
        report.warnings(&rated.warnings).ranking(&rated.ranking);
        report.page().heading("Who beat whom");
        report.chart(
            "cross",
            plots::cross_table(&players[..players.len().min(MOST_CROSSED)], "", |a, b| rated.score(a, b)),
        );
        report
    }

    pub(crate) fn ranking(&mut self, ranking: &Ranking) {
        let mut shown = 0;
        for rows in ranking.by_group().take(MOST_GROUPS) {
            let group = rows[0].group;
            self.page().heading(&if ranking.groups > 1 {
                format!("Ranking of group {}", group + 1)
            } else {
                "Ranking".into()
            });
            self.chart(
                &if shown == 0 { "elo".into() } else { format!("elo-{}", group + 1) },
                plots::elo_chart(ranking, group),
            );
            let mut table = Table::new(["Rank", "Player", "Elo, 95%", "Games"]);
            for (rank, row) in (1..).zip(rows.iter().take(MOST_ROWS)) {
                table.row([
                    if row.is_ranked() { rank.to_string() } else { String::new() },
                    row.player.clone(),
                    row.estimate.to_string(),
                    row.games.to_string(),
                ]);
                shown += 1;
            }
            self.page().table(&table);
        }
        if shown < ranking.ratings.len() {
            self.page().paragraph(&format!(
                "The other {} players are in ratings.csv.",
                ranking.ratings.len() - shown
            ));
        }
    }
}
