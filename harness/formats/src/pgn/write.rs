//! Writing games, and bare results, as PGN.

use std::io::{self, Write};
use std::path::Path;

use flankbench_board::{Board, Color};
use flankbench_text::{AtomicFile, Result};

use super::{FIRST_IS, LITERAL};
use crate::notation::board_string;
use crate::{Date, End, GameResult, Record};

const MOVES_ON_A_LINE: usize = 12;
/// These take about 150 MB.
const MOST_COPIES: u64 = 1_000_000;

/// Writes in the manner of Cassio: the result as discs, which cannot be misread, and no passes.
pub(crate) fn write(record: &Record, out: &mut impl Write) -> io::Result<()> {
    let result = result(record);
    write_tag(out, "Event", &record.event)?;
    write_tag(out, "Date", &record.date.map_or("????.??.??".into(), Date::dotted))?;
    write_tag(out, "Black", &record.black)?;
    write_tag(out, "White", &record.white)?;
    write_tag(out, "Result", &result)?;
    write_tag(out, "Variant", record.rules().variant.name())?;
    write_literal(out, &[("Event", &record.event), ("Black", &record.black), ("White", &record.white)])?;
    if let Some(start) = record.set_up() {
        write_tag(out, "FEN", &fen(start))?;
    }
    if !matches!(record.end, End::Normal | End::Unfinished) {
        write_tag(out, "Termination", record.end.name())?;
    }
    let on_a_line = if record.figures.is_empty() { MOVES_ON_A_LINE } else { 2 };
    for (ply, square) in record.game.moves().iter().enumerate() {
        if ply % 2 == 0 {
            write!(out, "{}{}.", if ply % on_a_line == 0 { '\n' } else { ' ' }, ply / 2 + 1)?;
        }
        match record.figures_of(ply) {
            figures if figures.is_empty() => write!(out, " {square}")?,
            figures => write!(out, " {square} {{{}}}", figures.comment())?,
        }
    }
    writeln!(out, "\n{result}\n")
}

fn result(record: &Record) -> String {
    let Some(outcome) = record.outcome() else { return "*".into() };
    let squares = record.rules().variant.squares().len() as i32;
    match outcome.telling_margin().filter(|margin| margin % 2 == 0 && margin.abs() <= squares) {
        Some(margin) => format!("{}-{}", (squares + margin) / 2, (squares - margin) / 2),
        None => outcome.as_points(Color::Black).into(),
    }
}

fn write_tag(out: &mut impl Write, name: &str, value: &str) -> io::Result<()> {
    let mut escaped = String::new();
    for character in if value.is_empty() { "?" } else { value }.chars() {
        match character {
            '\\' | '"' | '”' => escaped.extend(['\\', character]),
            '\n' | '\r' => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    writeln!(out, "[{name} \"{escaped}\"]")
}

fn write_literal(out: &mut impl Write, tags: &[(&str, &str)]) -> io::Result<()> {
    let literal: Vec<_> = tags.iter().filter(|&&(_, value)| value == "?").map(|&(name, _)| name).collect();
    if literal.is_empty() { Ok(()) } else { write_tag(out, LITERAL, &literal.join(" ")) }
}

fn fen(board: &Board) -> String {
    let size = board.variant().size() as usize;
    let text = board_string(board);
    let rows: Vec<_> = (0..size).rev().map(|row| &text[row * size..][..size]).collect();
    let discs = rows.join("/").replace('X', "p").replace('O', "P");
    let rows = (1..=size).rev().fold(discs, |rows, run| rows.replace(&"-".repeat(run), &run.to_string()));
    format!("{rows} {} - - 0 1", if board.to_move() == Color::Black { 'b' } else { 'w' })
}

/// A file of results without moves, for rating programs made for chess, such as Ordo and BayesElo.
///
/// There `1-0` is a win for the `White` tag. Each game says so in a tag of its own, so that
/// [`Results`](crate::Results) reads the file back unaided.
///
/// ```
/// use flankbench_formats::{Input, ReadOptions, Results, ResultsPgn};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("results.pgn");
/// let mut pgn = ResultsPgn::create(&path)?;
/// let table = Input::from_bytes("table", "black,white,score\nAnn,Bo,12");
/// for result in Results::new(table, ReadOptions::default())? {
///     pgn.write(&result?)?;
/// }
/// pgn.finish()?;
/// assert!(std::fs::read_to_string(path)?.contains("[White \"Bo\"]\n[Black \"Ann\"]\n[Result \"0-1\"]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ResultsPgn(AtomicFile);

impl ResultsPgn {
    /// Starts a file, which appears only on [`finish`](Self::finish).
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        AtomicFile::create(path).map(Self)
    }

    /// Adds a game, as many times as it counts.
    pub fn write(&mut self, result: &GameResult) -> Result<()> {
        if result.count > MOST_COPIES {
            let cause = format_args!("PGN lists games one by one, so a count has a limit of {MOST_COPIES}");
            return Err(result.place.error(cause));
        }
        (0..result.count).try_for_each(|_| self.write_one(result))
    }

    fn write_one(&mut self, result: &GameResult) -> Result<()> {
        let points = result.outcome.as_points(Color::White);
        let tags = [
            ("Event", ""),
            ("Site", ""),
            ("Date", "????.??.??"),
            ("Round", ""),
            ("White", &result.white),
            ("Black", &result.black),
            ("Result", points),
            (FIRST_IS, "White"),
        ];
        let written = tags.iter().try_for_each(|(name, value)| write_tag(&mut self.0, name, value));
        // Games from one opening are not independent, so whoever rates these must be able to tell.
        let opening = result.opening_hash.map(|hash| format!("{hash:016x}"));
        written
            .and_then(|()| opening.map_or(Ok(()), |opening| write_tag(&mut self.0, "Opening", &opening)))
            .and_then(|()| write_literal(&mut self.0, &tags))
            .and_then(|()| writeln!(self.0, "\n{points}\n"))
            .map_err(|error| self.0.place().unwritable(error))
    }

    /// Puts the file in place.
    pub fn finish(self) -> Result<()> {
        self.0.commit()
    }
}
