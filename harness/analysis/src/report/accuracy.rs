//! The figures of the moves that were solved, as tables and charts.

use flankbench_charts::{Axis, Chart, Interval, Point, Series};
use flankbench_report::Report;
use flankbench_text::{Cell, csv_table};

use super::{Listing, with_error};
use crate::{Accuracy, Analysis, Phase, PlayerAccuracy};

/// More lines than this cannot be told apart.
const MOST_LINES: usize = 16;

/// A figure with its error.
type Measure = fn(&Accuracy) -> (Option<f64>, Option<f64>);

const LOST: Measure = |of| (known(of.discs_lost_per_move), of.discs_lost_per_move_95);
const PERFECT: Measure =
    |of| (known(100.0 * of.perfect_share), of.perfect_share_95.map(|error| 100.0 * error));
const THROWN: Measure =
    |of| (of.thrown_share.map(|share| 100.0 * share), of.thrown_share_95.map(|error| 100.0 * error));

fn known(figure: f64) -> Option<f64> {
    Some(figure).filter(|figure| figure.is_finite())
}

impl Accuracy {
    /// The names of the [`cells`](Self::cells).
    pub const COLUMNS: [&str; 5] =
        ["Moves", "Discs lost per move", "Perfect, %", "Wins thrown away", "% of wins"];

    /// The figures as text, with their 95% errors.
    pub fn cells(&self) -> [String; 5] {
        let cell = |measure: Measure, digits: usize| {
            let (value, error) = measure(self);
            value.map(|value| with_error(format!("{value:.digits$}"), error, digits)).unwrap_or_default()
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
    /// What was solved, as a phrase.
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
                figure(known(of.discs_lost_per_move)),
                figure(of.discs_lost_per_move_95),
                figure(known(of.perfect_share)),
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

    /// A row for each player, and perhaps for each of its phases. There is none if no move was solved.
    pub(super) fn accuracy_listing(&self, by_phase: bool) -> Listing {
        let row = |name: String, accuracy: &Accuracy| [name].into_iter().chain(accuracy.cells()).collect();
        let rows = self.players.iter().filter(|_| self.empties > 0).flat_map(|player| {
            let phases = player.phases.iter().filter(|_| by_phase).map(move |phase| {
                row(format!("  {} to {} empty", phase.most_empties, phase.fewest_empties), &phase.accuracy)
            });
            [row(player.player.clone(), &player.accuracy)].into_iter().chain(phases)
        });
        let exact = if self.judge.is_some() { ", solved exactly" } else { "" };
        let title = format!("{}{exact}, with 95% intervals", self.scope());
        Listing::new(title, ["Player"].into_iter().chain(Accuracy::COLUMNS), 1, rows)
    }

    pub(super) fn add_accuracy(&self, report: &mut Report) {
        report.page().heading("Distance from perfect play").paragraph(
            "A move loses the discs by which it lowers its maker's final margin under perfect play. It throws a \
             win away if it turns a won position into a drawn or lost one.",
        );
        self.accuracy_listing(false).add_to(report);
        report.chart("perfect-moves", self.ranking("Perfect moves", "% of moves", PERFECT));
        if self.players.iter().all(|player| LOST(&player.accuracy).0.is_none()) {
            return;
        }
        report.chart("discs-lost", self.ranking("Discs lost per move", "Discs", LOST));
        report.chart(
            "wins-thrown-away",
            self.ranking("Wins thrown away", "% of moves in won positions", THROWN),
        );
        report.chart("phases", self.phase_chart());
        self.accuracy_listing(true).titled("The same for every four empty squares").add_to(report);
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
            let points =
                player.phases.iter().filter(|phase| LOST(&phase.accuracy).0.is_some()).map(|phase| {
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
            "Discs lost per move, by empty squares",
            Axis::linear("Empty squares"),
            Axis::linear("Discs").including(0.0),
            lines,
        )
        .subtitle(format!("{who}Steps of four moves, with 95% intervals"))
    }
}
