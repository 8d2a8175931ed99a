//! The `moves.csv` of a run: the figures of the games in the `games.csv` beside it, in the same order.

use std::fmt::{Display, Write};
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use flankbench_board::{Game, Square};
use flankbench_text::{Column, Input, Place, Result, Row, Table, Text};

use crate::figure_finder::from_game;
use crate::stored::{is_stored, without_torn_row};
use crate::{CsvName, MoveFigures, Record};

const KEYS: [&str; 3] = ["game", "ply", "move"];
const FIGURES: [&str; 5] = ["eval", "depth", "nodes", "seconds", "time_left"];

/// The rows of one game in `moves.csv`.
#[derive(Clone, Copy, Debug)]
pub struct MoveRows<'a> {
    /// The number of the game, from 0.
    pub number: u64,
    /// Black's and White's names.
    pub names: [&'a CsvName; 2],
    /// The game.
    pub game: &'a Game,
    /// The figures of its moves. A move of which nothing is known gets no row.
    pub figures: &'a [MoveFigures],
}

impl MoveRows<'_> {
    /// The name of the file.
    pub const FILE: &'static str = "moves.csv";
    /// Its first line, with the line ending.
    pub const HEADER: &'static str = "game,ply,player,move,eval,depth,nodes,seconds,time_left\n";

    /// Appends the rows.
    pub fn write_to(&self, text: &mut String) {
        let moves = self.figures.iter().zip(self.game.steps()).enumerate();
        for (ply, (figures, step)) in moves.filter(|(_, (figures, _))| !figures.is_empty()) {
            let player = &self.names[step.board.to_move() as usize].0;
            _ = write!(text, "{},{ply},{player},{}", self.number, step.square);
            push_cell(text, figures.eval);
            push_cell(text, figures.depth);
            push_cell(text, figures.nodes);
            push_cell(text, figures.seconds);
            push_cell(text, figures.time_left);
            text.push('\n');
        }
    }
}

fn push_cell(text: &mut String, figure: Option<impl Display>) {
    text.push(',');
    _ = figure.map(|figure| write!(text, "{figure}"));
}

/// A `moves.csv` that is read in step with its games.
pub(crate) struct Moves {
    table: Table,
    keys: [Column; 3],
    figures: [Option<Column>; 5],
    /// The first row that no game has taken yet.
    next: Option<Move>,
    last_game: Option<u64>,
}

struct Move {
    game: u64,
    ply: u64,
    square: Square,
    figures: MoveFigures,
    place: Place,
}

impl Moves {
    /// The file of a folder, if it has one.
    pub(crate) fn open(folder: &Path) -> Result<Option<Self>> {
        Self::open_at(folder, 0)
    }

    /// The same from shortly before a game. For any but the first, the file must have our header.
    pub(crate) fn open_at(folder: &Path, game: u64) -> Result<Option<Self>> {
        let path = folder.join(MoveRows::FILE);
        let place = Place::new(path.display());
        let file = match File::open(&path).and_then(|file| without_torn_row(file, MoveRows::HEADER, is_whole))
        {
            Ok(file) if file.limit() > 0 => from_game(file, game).map_err(|error| place.unreadable(error))?,
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(place.unreadable(error)),
            _ => return Ok(None),
        };
        let text = Text::new(Input::new(place.file(), file)?)?;
        // Outside our own folders, the name may be that of anything.
        if !Table::has_header(&text, &KEYS) && !is_stored(folder) {
            return Ok(None);
        }
        let table = Table::new(text, &KEYS)?;
        let mut figures = [None; 5];
        for (column, name) in figures.iter_mut().zip(FIGURES) {
            *column = table.column(name)?;
        }
        let mut moves = Self { keys: table.require_all(KEYS)?, figures, table, next: None, last_game: None };
        moves.advance()?;
        Ok(Some(moves))
    }

    /// Gives a game its figures. The rows of games that are left out are passed over.
    pub(crate) fn fill(&mut self, record: &mut Record) -> Result<()> {
        let Some(number) = record.number else { return Ok(()) };
        if let Some(last) = self.last_game.replace(number).filter(|&last| last >= number) {
            return Err(record.place.unreadable(format_args!(
                "game {number} follows game {last}, and so is out of step with moves.csv; if the rows were sorted, sort them by game again"
            )));
        }
        while let Some(Move { game, ply, square, figures, place }) = &self.next
            && *game <= number
        {
            if *game == number {
                if record.game.moves().get(*ply as usize) != Some(square) {
                    return Err(place.unreadable(format_args!(
                        "game {game} of games.csv does not have {square} at ply {ply}; if this file is of another run, take it out of the folder"
                    )));
                }
                record.set_figures(*ply as usize, *figures);
            }
            self.advance()?;
        }
        Ok(())
    }

    /// Reads on after the last game, since rows that are out of order may hide behind those of a later one.
    pub(crate) fn finish(&mut self) -> Result<()> {
        while self.next.is_some() {
            self.advance()?;
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<()> {
        let next = self
            .table
            .next_row()
            .and_then(|row| row.map(|row| read_row(row, self.keys, self.figures)).transpose());
        // No later game could be trusted to get its own rows, so a bad one ends the reading.
        let next = next.map_err(|error| error.place().unreadable(error.cause()))?;
        if let (Some(last), Some(next)) = (&self.next, &next)
            && (next.game, next.ply) <= (last.game, last.ply)
        {
            return Err(next.place.unreadable(format_args!(
                "ply {} of game {} follows ply {} of game {}; if the rows were sorted, sort them by game and ply again",
                next.ply, next.game, last.ply, last.game
            )));
        }
        self.next = next;
        Ok(())
    }
}

fn read_row(row: Row, [game, ply, square]: [Column; 3], figures: [Option<Column>; 5]) -> Result<Move> {
    // R and pandas have words of their own for what is unknown.
    let is_known = |&column: &Column| !["", "NA", "NaN", "nan"].contains(&row.text(column));
    let [eval, depth, nodes, seconds, time_left] = figures.map(|column| column.filter(is_known));
    let read_depth = |column| u32::try_from(row.count(column)?).map_err(|_| row.not_a(column, "a depth"));
    let read_time = |column| match row.number(column)? {
        seconds @ 0.0.. => Ok(seconds),
        _ => Err(row.not_a(column, "a time")),
    };
    Ok(Move {
        game: row.count(game)?,
        ply: row.count(ply)?,
        square: row.text(square).parse().map_err(|_| row.not_a(square, "a square"))?,
        figures: MoveFigures {
            eval: eval.map(|column| row.number(column)).transpose()?,
            depth: depth.map(read_depth).transpose()?,
            nodes: nodes.map(|column| row.count(column)).transpose()?,
            seconds: seconds.map(read_time).transpose()?,
            time_left: time_left.map(read_time).transpose()?,
        },
        place: row.place(),
    })
}

/// Whether a row has all of its cells. The last may still be cut short, but moves are written before
/// their game, so no game takes such a row.
fn is_whole(row: &[u8]) -> bool {
    let unquoted = row.split(|&byte| byte == b'"').step_by(2).flatten();
    unquoted.filter(|&&byte| byte == b',').count() >= MoveRows::HEADER.matches(',').count()
}
