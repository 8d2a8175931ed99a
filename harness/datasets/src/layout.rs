//! The columns of a set's files. Every format stores the same rows.

use flankbench_board::{Actions, Color, Variant};
use flankbench_players::{Choice, Unit};
use serde::{Deserialize, Serialize};

use crate::{
    Format, Plan,
    entry::Value,
    rows::{GameField, PositionField},
};

/// The columns that depend on what the players and the games turn out to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub value: Option<Unit>,
    pub teacher: Option<Unit>,
    /// Whether a player counts visits.
    pub visits: bool,
    /// Whether any game has an unusual start.
    pub starts: bool,
    /// Whether values are as [`Unit`] describes them. In version 1 of the format a proven margin counted as an
    /// estimate, and discs had no bound. Such a set goes on as it began.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub one_scale: bool,
}

/// The type of a column's cells, by its name in numpy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Cell {
    /// Eight flags in a `uint8`, the lowest bit first.
    Bits,
    Bool,
    Uint8,
    /// -128 is "none".
    Int8,
    Uint32,
    /// NaN is "none".
    Float32,
}

impl Cell {
    pub fn width(self) -> usize {
        if matches!(self, Self::Uint32 | Self::Float32) { 4 } else { 1 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Column {
    pub name: String,
    #[serde(rename = "type")]
    pub cell: Cell,
    pub shape: Vec<usize>,
}

impl Column {
    pub fn new(name: &str, cell: Cell, shape: &[usize]) -> Self {
        Self { name: name.into(), cell, shape: shape.into() }
    }

    pub fn cells(&self) -> usize {
        self.shape.iter().product()
    }

    /// Its bytes in a row.
    pub fn width(&self) -> usize {
        self.cells() * self.cell.width()
    }
}

pub(crate) fn row_width(columns: &[Column]) -> usize {
    columns.iter().map(Column::width).sum()
}

/// Each column, and the bytes of a row that it takes.
pub(crate) fn spans(columns: &[Column]) -> impl Iterator<Item = (&Column, std::ops::Range<usize>)> {
    columns.iter().scan(0, |end, column| {
        *end += column.width();
        Some((column, *end - column.width()..*end))
    })
}

/// The columns of both kinds of file. A set in the `games` format has none of positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Schema {
    pub games: Vec<Column>,
    pub positions: Vec<Column>,
}

/// A checked plan, and the rows that follow from it.
pub(crate) struct Layout {
    pub plan: Plan,
    pub contents: Contents,
    pub actions: Actions,
    pub game_fields: Vec<GameField>,
    pub position_fields: Vec<PositionField>,
    pub schema: Schema,
}

impl Layout {
    pub fn new(plan: Plan, contents: Contents) -> Self {
        let mut layout = Self {
            actions: Actions::new(plan.variant),
            game_fields: Vec::new(),
            position_fields: Vec::new(),
            schema: Schema { games: Vec::new(), positions: Vec::new() },
            plan,
            contents,
        };
        (layout.game_fields, layout.schema.games) = GameField::of(&layout).unzip();
        if layout.plan.format != Format::Games {
            (layout.position_fields, layout.schema.positions) = PositionField::of(&layout).unzip();
        }
        layout
    }

    /// What a column in `unit` holds for a choice of `mover`.
    pub fn value(&self, unit: Option<Unit>, choice: &Choice, mover: Color) -> Value {
        Value::new(unit.zip(choice.outlook).map(|(unit, outlook)| match unit {
            _ if self.contents.one_scale => unit.measure(outlook, choice.proven, mover, self.plan.rules()),
            Unit::Discs => outlook.discs(),
            Unit::Result => outlook.result(),
        }))
    }

    /// What fills the moves of a game after its end, and stands for the move of a bare position that has none.
    pub fn no_action(&self) -> u8 {
        self.actions.cells() as u8 + 1
    }

    /// The most moves that a game can have. A bare position is stored as a game of one.
    pub fn longest_game(&self) -> usize {
        if self.plan.positions {
            return 1;
        }
        let may_start_empty = self.contents.starts || self.plan.variant == Variant::Reversi;
        self.plan.variant.squares().len() as usize - if may_start_empty { 0 } else { 4 }
    }

    /// The rows that each position takes.
    pub fn orientations(&self) -> usize {
        if self.plan.augment { 8 } else { 1 }
    }
}
