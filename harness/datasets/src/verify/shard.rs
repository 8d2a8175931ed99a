//! What one shard shows by itself.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use flankbench_board::{Board, Simd};
use flankbench_job::{Error, Result};
use flankbench_players::Unit;

use crate::{
    Dataset, Sample, StoredGame,
    entry::Value,
    fingerprint::Fingerprints,
    layout::{Cell, Column, Contents, Layout, row_width, spans},
    replay::Replayer,
    rows::PositionField,
};

/// A position after the opening.
pub(super) struct Seen {
    pub fingerprint: u64,
    pub game: u32,
    pub ply: u8,
    pub kept: bool,
    /// For the search value and the teacher's: whether it names the winner, if it names anyone.
    pub foresaw: [Option<bool>; 2],
}

/// What remains to be compared with other shards, with the solver, or to be charted.
#[derive(Default)]
pub(super) struct Findings {
    pub positions: Vec<Seen>,
    /// Black's margin in each game.
    pub scores: Vec<i8>,
    /// A board, its game and ply, and its exact label.
    pub solved: Vec<(Board, u32, u8, i8)>,
}

impl Dataset {
    /// The error is the shard's first problem.
    pub(super) fn check_shard(&self, index: usize, simd: Simd, stop: &AtomicBool) -> Result<Findings> {
        let shard = &self.shards()[index];
        let layout = &self.layout;
        let of_games = self.place(index, 0);
        shard.files.iter().try_for_each(|file| self.check_file(file))?;
        let mut games = self.game_rows(index)?;
        let mut positions = self.rows_of_positions(index)?;
        let mut replayer = Replayer::new(layout, simd);
        let mut fingerprints = Fingerprints::new(layout.plan.variant);
        let mut findings = Findings::default();
        let mut expected = Vec::new();
        let mut stored = Vec::new();
        let mut numbers =
            if layout.plan.files.is_empty() { self.cuts[index].games.clone() } else { 0..u64::MAX };
        while let Some(row) = games.next_row()? {
            if stop.load(Relaxed) {
                return Err(Error::interrupted());
            }
            let entry = layout.read_game(row).map_err(|cause| of_games.error(cause))?;
            let game = replayer.replay(&entry).map_err(|cause| of_games.error(cause))?;
            expected.clear();
            layout.write_game(&entry, &mut expected);
            let cause = match first_difference(
                layout.schema.games.iter().zip(std::iter::repeat(true)),
                row,
                &expected,
            ) {
                _ if !numbers.contains(&game.number()) => Err("its number does not belong here".into()),
                Some(difference) => Err(difference),
                None => findings.add(&game, layout, &mut fingerprints),
            };
            cause.map_err(|cause| of_games.error(format!("game {}: {cause}", entry.number)))?;
            numbers.start = game.number() + 1;

            let Some(positions) = &mut positions else { continue };
            expected.clear();
            layout.write_positions(&game, &mut expected);
            positions.read_rows(expected.len(), &mut stored)?;
            check_positions(layout, &game, &stored, &expected)
                .map_err(|cause| self.place(index, 1).error(cause))?;
        }
        if let Some(positions) = &mut positions
            && positions.next_row()?.is_some()
        {
            return Err(self.place(index, 1).error("it has more rows than its games have positions").into());
        }
        let count =
            (findings.positions.iter().filter(|seen| seen.kept).count() * layout.orientations()) as u64;
        if count != shard.counts.positions {
            return Err(of_games
                .error(format!("it has {count} positions, and the manifest says {}", shard.counts.positions))
                .into());
        }
        Ok(findings)
    }
}

impl Findings {
    fn add(
        &mut self,
        game: &StoredGame,
        layout: &Layout,
        fingerprints: &mut Fingerprints,
    ) -> std::result::Result<(), String> {
        self.scores.push(game.entry.score);
        for sample @ &Sample { board, ply, kept, .. } in game.chosen_positions() {
            let game = game.entry.number;
            if sample.exact.is_some() != (board.empties().len() <= layout.plan.exact) {
                return Err(format!(
                    "at ply {ply}, `exact` does not follow the plan's {} empty squares",
                    layout.plan.exact
                ));
            }
            check_scale(layout, sample)?;
            self.solved.extend(sample.exact.map(|label| (board, game, ply, label)));
            let lean = |value: Option<f32>| {
                value.map(|value| value * f32::from(sample.result)).filter(|&lean| lean != 0.0)
            };
            let foresaw = [sample.value, sample.teacher].map(|value| lean(value).map(|lean| lean > 0.0));
            self.positions.push(Seen {
                fingerprint: fingerprints.position(&board),
                game,
                ply,
                kept,
                foresaw,
            });
        }
        Ok(())
    }
}

fn check_scale(layout: &Layout, sample: &Sample) -> std::result::Result<(), String> {
    let Contents { value, teacher, one_scale, .. } = layout.contents;
    for (name, unit, value) in [("value", value, sample.value), ("teacher", teacher, sample.teacher)] {
        let bound = if unit == Some(Unit::Discs) { layout.plan.variant.squares().len() } else { 1 };
        if let Some(value) = value.filter(|value| one_scale && value.abs() > bound as f32) {
            return Err(format!("at ply {}, `{name}` is {value}, which is beyond ±{bound}", sample.ply));
        }
    }
    Ok(())
}

/// Compares the stored rows of a game with those that its moves give.
fn check_positions(
    layout: &Layout,
    game: &StoredGame,
    stored: &[u8],
    expected: &[u8],
) -> std::result::Result<(), String> {
    let fields = &layout.position_fields;
    let columns = &layout.schema.positions;
    // The file of games does not keep what a tree search counted.
    let is_derived = |field: &PositionField| match field {
        PositionField::Policy | PositionField::Visits => !layout.contents.visits,
        _ => *field != PositionField::TeacherPolicy,
    };
    let searched = spans(columns)
        .zip(fields)
        .filter(|(_, field)| !is_derived(field) && **field != PositionField::Visits);
    let searched: Vec<_> = searched.map(|(column, _)| column).collect();
    let width = row_width(columns);
    let all = row_width(columns) * layout.orientations();
    for ((sample, stored), expected) in game.positions().zip(stored.chunks(all)).zip(expected.chunks(all)) {
        let mut rows =
            stored.chunks(width).zip(expected.chunks(width)).filter(|(stored, expected)| stored != expected);
        let cause = rows.find_map(|(stored, expected)| {
            first_difference(columns.iter().zip(fields.iter().map(is_derived)), stored, expected)
        });
        let policies = |span: &std::ops::Range<usize>| {
            stored.chunks(width).map(|row| row[span.clone()].as_chunks().0).collect::<Vec<_>>()
        };
        let check = |(column, span): &(&Column, _)| {
            Some(format!("`{}` {}", column.name, check_policies(layout, sample, &policies(span))?))
        };
        if let Some(cause) = cause.or_else(|| searched.iter().find_map(check)) {
            return Err(format!("game {}, ply {}: {cause}", game.number(), sample.ply));
        }
    }
    Ok(())
}

/// What is wrong with the policy of a position in each of its orientations.
fn check_policies(layout: &Layout, sample: &Sample, policies: &[&[[u8; 4]]]) -> Option<&'static str> {
    let actions = &layout.actions;
    let legal = layout.actions.legal(sample.legal);
    let shares = || policies[0].iter().map(|&share| f32::from_le_bytes(share));
    let is_turned = |(way, policy): (usize, &&[[u8; 4]])| {
        policies[0]
            .iter()
            .zip(0..)
            .all(|(share, action)| policy[usize::from(actions.image(way, action))] == *share)
    };
    let cause = if !shares()
        .enumerate()
        .all(|(action, share)| share == 0.0 || share > 0.0 && legal >> action & 1 == 1)
    {
        "has a share that is negative, or for a move that is not legal"
    } else if (shares().sum::<f32>() - 1.0).abs() > 1e-4 {
        "does not add up to 1"
    } else if !policies.iter().enumerate().all(is_turned) {
        "is not turned with the board"
    } else {
        return None;
    };
    Some(cause)
}

/// The first of the columns marked `true` in which two rows differ.
fn first_difference<'a>(
    columns: impl Iterator<Item = (&'a Column, bool)>,
    stored: &[u8],
    expected: &[u8],
) -> Option<String> {
    let mut end = 0;
    for (column, counts) in columns {
        end += column.width();
        let [stored, expected] = [stored, expected].map(|row| &row[end - column.width()..end]);
        if counts && stored != expected {
            let name = &column.name;
            let [stored, expected] = [stored, expected].map(|bytes| number(column, bytes));
            return Some(match stored.zip(expected) {
                Some((stored, expected)) => format!("`{name}` is {stored}, but the game gives {expected}"),
                None => format!("`{name}` is not what the game gives"),
            });
        }
    }
    None
}

/// A cell that holds one number.
fn number(column: &Column, bytes: &[u8]) -> Option<String> {
    let word = || bytes.try_into().ok().map(u32::from_le_bytes);
    match (column.cell, bytes) {
        (Cell::Int8, &[byte]) => Some((byte as i8).to_string()),
        (Cell::Uint8, [byte]) => Some(byte.to_string()),
        (Cell::Uint32, _) => Some(word()?.to_string()),
        (Cell::Float32, _) => Some(Value(word()?).get()?.to_string()),
        _ => None,
    }
}
