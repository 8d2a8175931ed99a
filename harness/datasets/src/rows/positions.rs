//! One row for each position, or eight.

use flankbench_board::Squares;

use crate::{
    Sample, StoredGame,
    entry::{Entry, Shares, UNSOLVED, Value},
    layout::{Cell, Column, Layout},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PositionField {
    Game,
    Ply,
    Color,
    Symmetry,
    Board,
    Legal,
    Move,
    Policy,
    Visits,
    Value,
    Teacher,
    TeacherPolicy,
    Exact,
    Result,
    Margin,
}

impl PositionField {
    pub fn of(layout: &Layout) -> impl Iterator<Item = (Self, Column)> + use<> {
        let Layout { plan, contents, .. } = layout;
        let size = plan.variant.size() as usize;
        let cells = layout.actions.cells();
        let (board, legal) = if plan.planes {
            (
                Column::new("board", Cell::Bool, &[2, size, size]),
                Column::new("legal", Cell::Bool, &[cells + 1]),
            )
        } else {
            (
                Column::new("board", Cell::Bits, &[2, cells.div_ceil(8)]),
                Column::new("legal", Cell::Bits, &[cells / 8 + 1]),
            )
        };
        let one = |name, cell| Column::new(name, cell, &[]);
        let fields = [
            (true, Self::Game, one("game", Cell::Uint32)),
            (!plan.positions, Self::Ply, one("ply", Cell::Uint8)),
            (true, Self::Color, one("color", Cell::Uint8)),
            (plan.augment, Self::Symmetry, one("symmetry", Cell::Uint8)),
            (true, Self::Board, board),
            (true, Self::Legal, legal),
            (
                !plan.positions || plan.exact > 0 || plan.teacher.is_some(),
                Self::Move,
                one("move", Cell::Uint8),
            ),
            (
                contents.visits || plan.policy,
                Self::Policy,
                Column::new("policy", Cell::Float32, &[cells + 1]),
            ),
            (contents.visits, Self::Visits, one("visits", Cell::Uint32)),
            (contents.value.is_some(), Self::Value, one("value", Cell::Float32)),
            (contents.teacher.is_some(), Self::Teacher, one("teacher", Cell::Float32)),
            (
                plan.teacher_policy,
                Self::TeacherPolicy,
                Column::new("teacher_policy", Cell::Float32, &[cells + 1]),
            ),
            (plan.exact > 0, Self::Exact, one("exact", Cell::Int8)),
            (!plan.positions, Self::Result, one("result", Cell::Int8)),
            (!plan.positions, Self::Margin, one("margin", Cell::Int8)),
        ];
        fields.into_iter().filter_map(|(present, field, column)| present.then_some((field, column)))
    }
}

impl Layout {
    /// Appends the rows of a game's positions.
    pub fn write_positions(&self, game: &StoredGame, rows: &mut Vec<u8>) {
        for sample in game.positions() {
            for way in 0..self.orientations() {
                self.write_position(game.entry, sample, way, rows);
            }
        }
    }

    #[inline]
    fn write_position<'a>(&self, entry: &'a Entry, sample: &Sample, way: usize, rows: &mut Vec<u8>) {
        let actions = &self.actions;
        let cells = self.actions.cells();
        let mover = sample.board.to_move();
        let mask = |squares: Squares| actions.turned(way, actions.mask(squares.bits()));
        let played = actions.image(way, sample.action);
        let visits = || entry.visits(sample.ply).filter(|_| sample.square.is_some());
        let total = || visits().fold(0, |total: u32, (_, count)| total.saturating_add(count));
        let shares = |shares: &'a Shares| shares.at(sample.ply).filter(|_| sample.square.is_some());
        for field in &self.position_fields {
            match field {
                PositionField::Game => rows.extend(entry.number.to_le_bytes()),
                PositionField::Ply => rows.push(sample.ply),
                PositionField::Color => rows.push(mover as u8),
                PositionField::Symmetry => rows.push(way as u8),
                PositionField::Board => {
                    self.write_flags(mask(sample.board.discs(mover)), cells, rows);
                    self.write_flags(mask(sample.board.discs(!mover)), cells, rows);
                }
                PositionField::Legal => {
                    self.write_flags(actions.turned(way, actions.legal(sample.legal)), cells + 1, rows);
                }
                PositionField::Move => rows.push(played),
                PositionField::Policy if shares(&entry.details().improved_policy).next().is_some() => {
                    self.write_policy(shares(&entry.details().improved_policy), played, way, rows);
                }
                PositionField::Policy => {
                    let total = total() as f32;
                    let visited = visits().filter(|&(_, count)| count > 0);
                    self.write_policy(
                        visited.map(|(action, count)| (action, count as f32 / total)),
                        played,
                        way,
                        rows,
                    );
                }
                PositionField::Visits => rows.extend(total().to_le_bytes()),
                PositionField::Value => rows.extend(Value::new(sample.value).0.to_le_bytes()),
                PositionField::Teacher => rows.extend(Value::new(sample.teacher).0.to_le_bytes()),
                PositionField::TeacherPolicy => {
                    self.write_policy(shares(&entry.details().teacher_policy), played, way, rows);
                }
                PositionField::Exact => rows.push(sample.exact.unwrap_or(UNSOLVED) as u8),
                PositionField::Result => rows.push(sample.result as u8),
                PositionField::Margin => rows.push(sample.margin as u8),
            }
        }
    }

    /// Appends a share for each action. With none, all goes to the action `played`, which is turned already.
    fn write_policy(
        &self,
        shares: impl Iterator<Item = (u8, f32)>,
        played: u8,
        way: usize,
        rows: &mut Vec<u8>,
    ) {
        let (from, cells) = (rows.len(), self.actions.cells());
        rows.resize(from + 4 * (cells + 1), 0);
        let policy = rows[from..].as_chunks_mut().0;
        let mut shares = shares.filter(|&(action, _)| usize::from(action) < cells).peekable();
        if shares.peek().is_none() {
            policy[usize::from(played)] = 1_f32.to_le_bytes();
        }
        shares.for_each(|(action, share)| {
            policy[usize::from(self.actions.image(way, action))] = share.to_le_bytes()
        });
    }

    /// Appends the lowest `count` bits: packed, or one in each byte.
    #[inline(always)]
    fn write_flags(&self, bits: u128, count: usize, rows: &mut Vec<u8>) {
        // Writing too much and then cutting it off is faster than a copy of unknown length.
        let from = rows.len();
        let bytes = bits.to_le_bytes();
        if self.plan.planes {
            bytes[..count.div_ceil(8)].iter().for_each(|&byte| rows.extend(UNPACKED[usize::from(byte)]));
            rows.truncate(from + count);
        } else {
            rows.extend(bytes);
            rows.truncate(from + count.div_ceil(8));
        }
    }
}

/// The bits of each byte.
const UNPACKED: [[u8; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][at % 8] = (at / 8) as u8 >> (at % 8) & 1;
        at += 1;
    }
    table
};
