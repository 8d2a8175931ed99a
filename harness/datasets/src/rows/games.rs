//! One row for each game.

use flankbench_board::{Board, Color};

use crate::{
    entry::{Entry, UNSOLVED, Value},
    layout::{Cell, Column, Layout, spans},
};

#[derive(Clone, Copy)]
pub(crate) enum GameField {
    Game,
    Length,
    Opening,
    Score,
    Moves,
    Start,
    Value,
    Teacher,
    Exact,
    Keep,
    KeepPass,
}

impl GameField {
    pub fn of(layout: &Layout) -> impl Iterator<Item = (Self, Column)> + use<> {
        let Layout { plan, contents, .. } = layout;
        let by_ply = &[layout.longest_game()];
        let fields = [
            (true, Self::Game, Column::new("game", Cell::Uint32, &[])),
            (true, Self::Length, Column::new("length", Cell::Uint8, &[])),
            (!plan.positions, Self::Opening, Column::new("opening", Cell::Uint8, &[])),
            (!plan.positions, Self::Score, Column::new("score", Cell::Int8, &[])),
            (true, Self::Moves, Column::new("moves", Cell::Uint8, by_ply)),
            (contents.starts, Self::Start, Column::new("start", Cell::Uint8, &[layout.actions.cells() + 1])),
            (contents.value.is_some(), Self::Value, Column::new("value", Cell::Float32, by_ply)),
            (contents.teacher.is_some(), Self::Teacher, Column::new("teacher", Cell::Float32, by_ply)),
            (plan.exact > 0, Self::Exact, Column::new("exact", Cell::Int8, by_ply)),
            (plan.needs_sieve(), Self::Keep, Column::new("keep", Cell::Bool, by_ply)),
            (
                plan.needs_sieve() && plan.passes && !plan.positions,
                Self::KeepPass,
                Column::new("keep_pass", Cell::Bool, by_ply),
            ),
        ];
        fields.into_iter().filter_map(|(present, field, column)| present.then_some((field, column)))
    }
}

impl Layout {
    /// Appends the row of a game.
    #[inline]
    pub fn write_game(&self, entry: &Entry, rows: &mut Vec<u8>) {
        let details = entry.details();
        let longest = self.longest_game();
        let values = |values: &[Value], rows: &mut Vec<u8>| {
            rows.extend((0..longest).flat_map(|ply| values.get(ply).unwrap_or(&Value::NONE).0.to_le_bytes()));
        };
        let kept = |which: usize| {
            (0..longest)
                .map(move |ply| u8::from(details.dropped.get(ply).is_some_and(|dropped| !dropped[which])))
        };
        for field in &self.game_fields {
            match field {
                GameField::Game => rows.extend(entry.number.to_le_bytes()),
                GameField::Length => rows.push(entry.moves.len() as u8),
                GameField::Opening => rows.push(entry.opening),
                GameField::Score => rows.push(entry.score as u8),
                GameField::Moves => {
                    let end = rows.len() + longest;
                    rows.extend_from_slice(entry.moves.as_slice());
                    rows.resize(end, self.no_action());
                }
                GameField::Start => self.write_start(entry, rows),
                GameField::Value => values(&details.values, rows),
                GameField::Teacher => values(&details.teacher, rows),
                GameField::Exact => {
                    rows.extend((0..longest).map(|ply| *details.exact.get(ply).unwrap_or(&UNSOLVED) as u8))
                }
                GameField::Keep => rows.extend(kept(0)),
                GameField::KeepPass => rows.extend(kept(1)),
            }
        }
    }

    /// For each cell 0, or 1 for a black disc and 2 for a white one; then the side to move likewise.
    fn write_start(&self, entry: &Entry, rows: &mut Vec<u8>) {
        let start = entry.start(self.plan.variant);
        let disc = |action| self.actions.square(action as u8).and_then(|square| start.disc(square));
        let colors = (0..self.actions.cells()).map(disc).chain([Some(start.to_move())]);
        rows.extend(colors.map(|color| color.map_or(0, |color| color as u8 + 1)));
    }

    fn read_start(&self, cells: &[u8]) -> Option<Board> {
        let variant = self.plan.variant;
        let (&to_move, cells) = cells.split_last()?;
        let mut discs = [0_u128; 2];
        for (action, &cell) in cells.iter().enumerate().filter(|&(_, &cell)| cell != 0) {
            *discs.get_mut(usize::from(cell) - 1)? |=
                1 << variant.index(self.actions.square(action as u8)?)?;
        }
        Board::from_bits(variant, discs[0], discs[1], if to_move == 1 { Color::Black } else { Color::White })
    }

    /// The game of a row, whose moves are not checked yet.
    pub fn read_game(&self, row: &[u8]) -> Result<Entry, String> {
        let mut entry = Entry { number: 0, moves: Vec::new().into(), opening: 0, score: 0, details: None };
        let mut length = 0;
        for (field, (_, span)) in self.game_fields.iter().zip(spans(&self.schema.games)) {
            let bytes = &row[span];
            let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
            let values = || words.clone().take(length).map(Value).collect();
            let by_ply = bytes.iter().copied().take(length);
            match field {
                GameField::Game => entry.number = words.sum(),
                GameField::Length => length = bytes[0].into(),
                GameField::Opening => entry.opening = bytes[0],
                GameField::Score => entry.score = bytes[0] as i8,
                GameField::Moves => entry.moves = by_ply.collect(),
                GameField::Start => match self.read_start(bytes) {
                    Some(start) => entry.set_start(&start),
                    None => return Err(format!("game {}: its start is no board", entry.number)),
                },
                GameField::Value => entry.details_mut().values = values(),
                GameField::Teacher => entry.details_mut().teacher = values(),
                GameField::Exact => entry.details_mut().exact = by_ply.map(|exact| exact as i8).collect(),
                GameField::Keep => {
                    entry.details_mut().dropped = by_ply.map(|keep| [keep == 0, true]).collect()
                }
                GameField::KeepPass => {
                    entry
                        .details_mut()
                        .dropped
                        .iter_mut()
                        .zip(by_ply)
                        .for_each(|(dropped, keep)| dropped[1] = keep == 0);
                }
            }
        }
        Ok(entry)
    }
}
