//! An analysis as tables, charts and a board with the mistakes marked.

use flankbench_charts::{self as charts, Axis, Chart, Interval, Point, Series, Table};
use flankbench_games::ClockUse;
use flankbench_report::{Report, viewer_game};
use flankbench_text::{Cell, csv_table};

use crate::{
    Accuracy, Analysis, Phase, PlayerAccuracy,
    judged::{Judged, Verdict},
};

/// The rest are in `analysis.csv`.
const MOST_ROWS: usize = 200;
/// More lines than this cannot be told apart.
const MOST_LINES: usize = 16;

/// A figure with its error.
type Measure = fn(&Accuracy) -> (Option<f64>, Option<f64>);

const LOST: Measure = |of| (Some(of.discs_lost_per_move), of.discs_lost_per_move_95);
const PERFECT: Measure =
    |of| (Some(100.0 * of.perfect_share), of.perfect_share_95.map(|error| 100.0 * error));
const THROWN: Measure =
    |of| (of.thrown_share.map(|share| 100.0 * share), of.thrown_share_95.map(|error| 100.0 * error));

impl Accuracy {
    /// The names of the [`cells`](Self::cells).
    pub const COLUMNS: [&str; 5] =
        ["Moves", "Discs lost per move", "Perfect, %", "Wins thrown away", "% of wins"];

    /// The figures as text, with their 95% errors.
    pub fn cells(&self) -> [String; 5] {
        let cell = |measure: Measure, digits: usize| match measure(self) {
            (Some(value), Some(error)) => format!("{value:.digits$} ± {error:.digits$}"),
            (Some(value), None) => format!("{value:.digits$}"),
            (None, _) => String::new(),
        };
        [
            self.moves.to_string(),
            cell(LOST, 2),
            cell(PERFECT, 1),
            self.wins_thrown_away.to_string(),
            cell(THROWN, 1),
        ]
    }
}

impl Analysis {
    /// What was judged, as a phrase.
    pub fn scope(&self) -> String {
        match self.positions {
            0 => format!("The moves from {} empty squares in {} games", self.empties, self.games),
            positions => {
                format!("One move in each of {positions} positions with up to {} empty squares", self.empties)
            }
        }
    }

    /// The text of `analysis.csv`: for each player a row for all its moves, and then one for each phase.
    pub fn to_csv(&self) -> String {
        let header = "player,phase,most_empties,fewest_empties,moves,discs_lost,discs_lost_per_move,discs_lost_per_move_95,\
            perfect_share,perfect_share_95,won_positions,wins_thrown_away,thrown_share,thrown_share_95";
        let figure = |figure: Option<f64>| Cell::optional(figure.map(|figure| format!("{figure:.4}")));
        let row = |player: &str, phase: &str, [most, fewest]: [u32; 2], of: &Accuracy| {
            [
                Cell::text(player),
                Cell::text(phase),
                Cell::number(most),
                Cell::number(fewest),
                Cell::number(of.moves),
                Cell::number(of.discs_lost),
                figure(Some(of.discs_lost_per_move)),
                figure(of.discs_lost_per_move_95),
                figure(Some(of.perfect_share)),
                figure(of.perfect_share_95),
                Cell::number(of.won_positions),
                Cell::number(of.wins_thrown_away),
                figure(of.thrown_share),
                figure(of.thrown_share_95),
            ]
        };
        let mut rows = Vec::new();
        for PlayerAccuracy { player, accuracy, phases, .. } in &self.players {
            rows.push(row(player, "all", [self.empties, 1], accuracy));
            for &Phase { most_empties: most, fewest_empties: fewest, ref accuracy } in phases {
                rows.push(row(player, &format!("{most} to {fewest}"), [most, fewest], accuracy));
            }
        }
        csv_table(header.split(','), rows)
    }

    /// The page and its charts.
    pub fn report(&self) -> Report {
        let mut report = Report::new("Distance from perfect play");
        report.page().paragraph(&format!(
            "{}. A move loses the discs by which it lowers its maker's final margin under perfect play. \
             It throws a win away if it turns a won position into a drawn or lost one. Errors are 95% intervals.",
            self.scope()
        ));
        if !self.clocks.is_empty() {
            report.page().facts(self.clocks.iter().map(ClockUse::fact));
        }
        report.warnings(&self.warnings);
        let listed = &self.players[..self.players.len().min(MOST_ROWS)];
        let mut table = Table::new(["Player"].into_iter().chain(Accuracy::COLUMNS));
        for player in listed {
            table.row([player.player.clone()].into_iter().chain(player.accuracy.cells()));
        }
        report.chart("discs-lost", self.ranking("Discs lost per move", "Discs", LOST)).page().table(&table);
        if listed.len() < self.players.len() {
            report.page().paragraph(&format!(
                "The other {} players are in analysis.csv.",
                self.players.len() - listed.len()
            ));
        }
        report.chart("perfect-moves", self.ranking("Perfect moves", "% of moves", PERFECT));
        report.chart(
            "wins-thrown-away",
            self.ranking("Wins thrown away", "% of moves in won positions", THROWN),
        );

        let mut table = Table::new(["Player", "Empty"].into_iter().chain(Accuracy::COLUMNS));
        for player in listed.iter().take(MOST_LINES) {
            for phase in &player.phases {
                let range = format!("{} to {}", phase.most_empties, phase.fewest_empties);
                table.row([player.player.clone(), range].into_iter().chain(phase.accuracy.cells()));
            }
        }
        report.page().heading("By phase");
        report.chart("phases", self.phase_chart()).page().table(&table);
        if !self.shown.is_empty() {
            let games: Vec<_> = self.shown.iter().map(|game| self.annotated(game)).collect();
            report.page().heading("Mistakes").paragraph("Where each player lost the most.").games(&games);
        }
        report
    }

    fn ranking(&self, title: &str, unit: &str, measure: Measure) -> Chart {
        let rows = self.players.iter().filter_map(|player| {
            let (value, error) = measure(&player.accuracy);
            let value = value?;
            let row = Interval::new(&player.player, value);
            let top = if unit.starts_with('%') { 100.0 } else { f64::INFINITY };
            Some(match error {
                Some(error) => row.error((value - error).max(0.0), (value + error).min(top)),
                None => row,
            })
        });
        Chart::intervals(title, Axis::linear(unit), rows)
            .subtitle(format!("{}, with 95% intervals", self.scope()))
    }

    fn phase_chart(&self) -> Chart {
        let lines = self.players.iter().take(MOST_LINES).map(|player| {
            let points = player.phases.iter().map(|phase| {
                let lost = phase.accuracy.discs_lost_per_move;
                let point = Point::new(f64::from(phase.most_empties + phase.fewest_empties) / 2.0, lost);
                match phase.accuracy.discs_lost_per_move_95 {
                    Some(error) => point.error((lost - error).max(0.0), lost + error),
                    None => point,
                }
            });
            Series::new(&player.player, points)
        });
        let who = if self.players.len() > MOST_LINES {
            format!("The best {MOST_LINES} players. ")
        } else {
            String::new()
        };
        Chart::lines(
            "Discs lost per move, by phase",
            Axis::linear("Empty squares"),
            Axis::linear("Discs").including(0.0),
            lines,
        )
        .subtitle(format!("{who}Phases of four moves, with 95% intervals"))
    }

    fn annotated(&self, judged: &Judged) -> charts::Game {
        let record = &judged.record;
        let place = record.number.map_or(record.place.to_string(), |number| format!("Game {number}"));
        let title = match self.positions {
            0 => format!("{place}: {} v {}", record.black, record.white),
            _ => format!("{place}: {}", record.black),
        };
        let game = viewer_game(&title, &record.game, |at, shown| {
            let Some(verdict) = judged.verdicts.iter().find(|verdict| verdict.at == at) else { return shown };
            let Verdict { before, after, .. } = *verdict;
            let mover = verdict.board.to_move();
            if verdict.loss() == 0 {
                return shown.note(&format!("perfect; {mover} stands at {after:+}"));
            }
            let win = if judged.wins(verdict) == [true, false] { " and the win" } else { "" };
            let best = verdict.best.map(|square| format!("; best was {square}")).unwrap_or_default();
            shown.mistake(&format!(
                "{mover} loses {} discs{win}, from {before:+} to {after:+}{best}",
                verdict.loss()
            ))
        });
        game.opening(record.opening)
    }
}
