//! The `games.csv` of a run.

use flankbench_board::{Board, Color, Game, Square};
use flankbench_text::{Column, Result, Row, Table, Text, csv_cell};

use crate::notation::{board_string, parse_game};
use crate::notes::Notes;
use crate::parser::Parser;
use crate::result_columns::{ResultColumns, filled, is_ours};
use crate::{End, ReadOptions, Record};

/// A player's name, escaped once for all the rows in which it will stand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CsvName(pub(crate) String);

impl CsvName {
    /// Guards the name against spreadsheets, and quotes it if need be.
    pub fn new(name: &str) -> Self {
        Self(csv_cell(name).into_owned())
    }
}

/// One row of `games.csv`, borrowed from whoever played the game.
///
/// ```
/// use flankbench_board::{Game, Variant};
/// use flankbench_formats::{CsvName, End, GameRow};
///
/// let game = Game::parse("d3c3b3d2e1d6d7e3f4", Variant::Othello)?;
/// let row = GameRow {
///     game: 7,
///     pair: Some(3),
///     black: &CsvName::new("=1+1"),
///     white: &CsvName::new("Müller, J."),
///     start: game.start(),
///     moves: game.moves(),
///     opening: 2,
///     discs: [13, 0],
///     score: Some(64),
///     end: End::Normal,
/// };
/// let mut buffer = Vec::new();
/// row.write_to(&mut buffer);
/// assert_eq!(buffer, "7,3,'=1+1,\"Müller, J.\",d3c3,d3c3b3d2e1d6d7e3f4,13,0,64,normal\n".as_bytes());
/// # Ok::<(), flankbench_board::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct GameRow<'a> {
    /// The number of the game, from 0.
    pub game: u64,
    /// The number of its pair, if it has one.
    pub pair: Option<u64>,
    /// Black's name.
    pub black: &'a CsvName,
    /// White's name.
    pub white: &'a CsvName,
    /// The board before the first move. An unusual one is written at the front of `opening`.
    pub start: &'a Board,
    /// Every move from the start, without passes.
    pub moves: &'a [Square],
    /// How many of those moves are the opening.
    pub opening: usize,
    /// Black's and White's discs on the last board.
    pub discs: [u32; 2],
    /// Black's margin. `None` for a game with no result: any score counts in ratings.
    pub score: Option<i32>,
    /// How the game ended.
    pub end: End,
}

impl GameRow<'_> {
    /// The first line of the file, with its line ending.
    pub const HEADER: &'static str =
        "game,pair,black,white,opening,moves,black_discs,white_discs,score,end\n";

    /// Appends the row and its line ending. From the usual start it allocates nothing of its own.
    pub fn write_to(&self, buffer: &mut Vec<u8>) {
        push_number(buffer, Some(self.game));
        push_number(buffer, self.pair);
        push_cell(buffer, &self.black.0);
        push_cell(buffer, &self.white.0);
        let opening = &self.moves[..self.opening.min(self.moves.len())];
        if *self.start != Board::start(self.start.variant()) {
            buffer.extend_from_slice(csv_cell(&board_string(self.start)).as_bytes());
            buffer.extend(opening.first().map(|_| b' '));
        }
        for squares in [opening, self.moves] {
            Square::write_all(squares, buffer);
            buffer.push(b',');
        }
        self.discs.iter().for_each(|&count| push_number(buffer, Some(count)));
        push_number(buffer, self.score);
        buffer.extend_from_slice(self.end.name().as_bytes());
        buffer.push(b'\n');
    }
}

fn push_cell(buffer: &mut Vec<u8>, cell: &str) {
    buffer.extend_from_slice(cell.as_bytes());
    buffer.push(b',');
}

fn push_number(buffer: &mut Vec<u8>, number: Option<impl itoa::Integer>) {
    let mut digits = itoa::Buffer::new();
    push_cell(buffer, number.map_or("", |number| digits.format(number)));
}

/// The row of a record, which gets the number `index` if it has none.
pub fn row(record: &Record, index: u64) -> Vec<u8> {
    let rules = record.rules();
    // Only a margin can name the winner here, so a win by an unknown one is given the whole board.
    let score = record.outcome().map(|outcome| {
        let whole_board = outcome.winner.map_or(0, Color::sign) * rules.variant.squares().len() as i32;
        outcome.margin.unwrap_or(whole_board)
    });
    let mut buffer = Vec::with_capacity(256);
    GameRow {
        game: record.number.unwrap_or(index),
        pair: record.pair,
        black: &CsvName::new(&record.black),
        white: &CsvName::new(&record.white),
        start: record.game.start(),
        moves: record.game.moves(),
        opening: record.opening,
        discs: [Color::Black, Color::White].map(|color| record.game.board().discs(color).len()),
        score,
        end: record.end,
    }
    .write_to(&mut buffer);
    buffer
}

/// The columns by which a table of games is known, if the text has them.
pub(crate) fn header(text: &Text) -> Option<&'static [&'static str]> {
    let headers: [&[&str]; 2] = [&["black", "white", "moves"], &["game", "moves"]];
    headers.into_iter().find(|header| Table::has_header(text, header))
}

pub(crate) struct Games {
    table: Table,
    columns: Columns,
}

struct Columns {
    result: ResultColumns,
    game: Option<Column>,
    opening: Option<Column>,
    moves: Column,
    is_ours: bool,
}

impl Games {
    pub(crate) fn new(text: Text, options: ReadOptions) -> Result<Self> {
        let required = header(&text).unwrap_or(&["moves"]);
        let table = Table::new(text, required)?;
        let columns = Columns {
            result: ResultColumns::new(&table, options)?,
            game: table.column("game")?,
            opening: table.column("opening")?,
            moves: table.require("moves")?,
            is_ours: is_ours(&table),
        };
        Ok(Self { table, columns })
    }
}

impl Parser for Games {
    fn next_record(&mut self, notes: &mut Notes) -> Result<Option<Record>> {
        if let Some(row) = self.table.next_row()? {
            return self.columns.record(row, notes).map(Some);
        }
        self.columns.result.scores.finish(self.table.place(), notes).map(|()| None)
    }
}

impl Columns {
    fn record(&mut self, row: Row, notes: &mut Notes) -> Result<Record> {
        row.reaches(self.moves)?;
        let rules = self.result.options.rules;
        let opening = filled(row, self.opening).map_or("", |column| row.text(column));
        let (opening, opening_name) = match parse_game(opening, rules.variant) {
            Ok(opening) => (opening, ""),
            // Other people's tables may give an opening by its name.
            Err(_) if !self.is_ours => (Game::new(rules.variant), opening),
            Err(cause) => return Err(row.error(format!("opening: {cause}"))),
        };
        let mut game = Game::from_board(*opening.start());
        game.play_transcript(row.text(self.moves)).map_err(|cause| row.error(cause))?;
        if !game.moves().starts_with(opening.moves()) {
            return Err(row.error(format_args!("the moves do not begin with the opening {opening}")));
        }
        let mut record = Record::with_rules(game, &row.place(), rules);
        [record.black, record.white] = self.result.names(row).map(str::to_owned);
        record.number = filled(row, self.game).and_then(|column| row.count(column).ok());
        record.pair = self.result.pair(row)?;
        record.opening = opening.moves().len();
        record.opening_name = opening_name.to_owned();
        record.set_end(self.result.end(row)?.unwrap_or(record.end)).map_err(|cause| row.error(cause))?;
        let stated = self.result.outcome(row);
        if self.is_ours {
            // A score of a run that does not fit its moves is for `replay` to find.
            record.set_outcome(stated?);
        } else {
            let stated = notes.excuse(stated)?;
            notes.settle(&mut record, stated);
        }
        Ok(record)
    }
}
