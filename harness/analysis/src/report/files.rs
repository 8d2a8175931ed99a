//! The files of an analysis, apart from its page.

use std::{collections::HashSet, fs};

use flankbench_board::{Phase, Variant};
use flankbench_job::{Folder, Result};
use flankbench_text::{Cell, csv_table};

use super::{answer::discs, listings::source, plots};
use crate::{Analysis, Attempt, Mistake};

pub(super) const SUITE: &str = "suite.txt";

impl Analysis {
    /// Writes its tables and its suite. What only an earlier analysis in the folder had is removed.
    #[doc(hidden)]
    pub fn write_files(&self, folder: &Folder) -> Result<()> {
        let has_mistakes = !self.mistakes.is_empty() && self.positions == 0;
        let files = [
            ("analysis.csv", Some(self.to_csv())),
            ("positions.csv", (self.positions > 0).then(|| self.positions_csv())),
            ("mistakes.csv", has_mistakes.then(|| self.mistakes_csv())),
            (SUITE, has_mistakes.then(|| self.suite())),
        ];
        for (name, text) in files {
            match text {
                Some(text) => folder.write(name, text)?,
                None => _ = fs::remove_file(folder.path().join(name)),
            }
        }
        for chart in
            Phase::ALL.map(plots::evaluation_chart_name).iter().map(String::as_str).chain([plots::DIFFERENCE])
        {
            for kind in ["svg", "png"] {
                _ = fs::remove_file(folder.path().join(format!("{chart}.{kind}")));
            }
        }
        Ok(())
    }

    /// The command that puts its suite to a player, if it has written one.
    #[doc(hidden)]
    pub fn way_to_retest(&self) -> Option<String> {
        let path = self.out.as_ref().filter(|_| !self.mistakes.is_empty())?.join(SUITE);
        Some(self.suite_command(&flankbench_text::shell_word(&path.display().to_string())))
    }

    pub(super) fn suite_command(&self, file: &str) -> String {
        let variant = self.mistakes.first().map(|of| of.board.variant()).filter(|&of| of != Variant::Othello);
        let variant = variant.map(|variant| format!(" --variant {variant}")).unwrap_or_default();
        format!("flankbench analyze {file}{variant} --player PLAYER")
    }

    fn lists(&self) -> impl Iterator<Item = (&'static str, &Mistake)> {
        let lists =
            [("evidence", &self.evidence), ("partings", &self.partings), ("mistakes", &self.mistakes)];
        lists.into_iter().flat_map(|(name, list)| list.iter().map(move |mistake| (name, mistake)))
    }

    fn suite(&self) -> String {
        let mut seen = HashSet::new();
        let variant = self.mistakes[0].board.variant();
        let mistakes = self.lists().map(|(_, mistake)| mistake);
        let usable = mistakes.filter(|of| !of.best_moves.is_empty() && of.board.variant() == variant);
        let line = |of: &Mistake| {
            format!(
                "{}; bm {}  # game {}, move {}: {} lost {} discs, {}\n",
                of.position,
                of.best_moves.join(" "),
                of.game,
                of.ply + 1,
                of.played,
                discs(of.loss, of.exact),
                source(of.exact)
            )
        };
        usable.filter(|of| seen.insert(of.board)).map(line).collect()
    }

    fn mistakes_csv(&self) -> String {
        let row = |(list, of): (&str, &Mistake)| {
            [
                Cell::text(list),
                Cell::number(of.game),
                Cell::number(of.ply),
                Cell::text(&of.player),
                Cell::text(of.phase),
                Cell::number(of.empties),
                Cell::text(&of.position),
                Cell::text(&of.played),
                Cell::optional(of.better.as_ref()),
                Cell::number(of.loss),
                Cell::number(of.exact),
                Cell::number(of.value),
                Cell::optional(of.own_value),
            ]
        };
        let header = "list,game,ply,player,phase,empties,position,move,better,loss,exact,value,own_value";
        csv_table(header.split(','), self.lists().map(row))
    }

    fn positions_csv(&self) -> String {
        let row = |of: &Attempt| {
            [
                Cell::text(&of.file),
                Cell::optional(of.file_line),
                Cell::number(of.empties),
                Cell::text(&of.player),
                Cell::optional(of.played.as_ref()),
                Cell::text(&of.best),
                Cell::number(of.hit),
                Cell::optional(of.loss),
                Cell::optional(of.score),
                Cell::optional(of.value),
                Cell::number(format!("{:.6}", of.seconds)),
            ]
        };
        let header = "file,file_line,empties,player,move,best,hit,loss,score,value,seconds";
        csv_table(header.split(','), self.attempts.iter().map(row))
    }
}
