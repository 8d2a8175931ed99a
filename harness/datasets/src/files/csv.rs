//! Rows as text. No cell holds anything but numbers, `x`, `.` and blanks, so none needs quotes.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Write},
};

use super::{Checksummed, Encoder, Pieces, other_columns};
use crate::{
    entry::{UNSOLVED, Value},
    layout::{Cell, Column, row_width, spans},
};

/// For a flag that is off and one that is on. A spreadsheet would take digits for one long number.
const FLAGS: [u8; 2] = *b".x";

fn header(columns: &[Column]) -> String {
    columns.iter().map(|column| column.name.as_str()).collect::<Vec<_>>().join(",")
}

struct Csv<'a> {
    out: Checksummed,
    columns: &'a [Column],
}

pub(super) fn encoder(mut out: Checksummed, columns: &[Column]) -> io::Result<Box<dyn Encoder + '_>> {
    writeln!(out, "{}", header(columns))?;
    Ok(Box::new(Csv { out, columns }))
}

impl Encoder for Csv<'_> {
    fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        let mut text = Vec::new();
        for row in rows.chunks(row_width(self.columns)) {
            for (column, span) in spans(self.columns) {
                for word in row[span].chunks(word_width(column)) {
                    write_word(column.cell, word, &mut text)?;
                    text.push(b' ');
                }
                text.pop();
                text.push(b',');
            }
            text.pop();
            text.push(b'\n');
        }
        self.out.write_all(&text)
    }

    fn finish(self: Box<Self>) -> io::Result<Checksummed> {
        Ok(self.out)
    }
}

/// The bytes between two blanks of a cell: one number, or a line of flags.
fn word_width(column: &Column) -> usize {
    match column.cell {
        Cell::Bits | Cell::Bool => column.shape.last().copied().unwrap_or(1),
        cell => cell.width(),
    }
}

fn write_word(cell: Cell, bytes: &[u8], text: &mut Vec<u8>) -> io::Result<()> {
    let number = || bytes.first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
    let flag = |bit: u8| FLAGS[usize::from(bit & 1)];
    match cell {
        Cell::Bits => text.extend(bytes.iter().flat_map(|byte| (0..8).map(move |bit| flag(byte >> bit)))),
        Cell::Bool => text.extend(bytes.iter().copied().map(flag)),
        Cell::Uint8 => write!(text, "{}", bytes[0])?,
        Cell::Int8 if bytes[0] as i8 == UNSOLVED => {}
        Cell::Int8 => write!(text, "{}", bytes[0] as i8)?,
        Cell::Uint32 => write!(text, "{}", number())?,
        Cell::Float32 => Value(number()).get().map_or(Ok(()), |value| write!(text, "{value}"))?,
    }
    Ok(())
}

fn read_word(cell: Cell, word: &str, row: &mut Vec<u8>) -> Option<()> {
    let flag = |&letter: &u8| u8::from(letter == FLAGS[1]);
    let packed = |flags: &[u8]| flags.iter().rev().fold(0, |byte, letter| byte << 1 | flag(letter));
    match cell {
        Cell::Bits => row.extend(word.as_bytes().chunks(8).map(packed)),
        Cell::Bool => row.extend(word.as_bytes().iter().map(flag)),
        Cell::Uint8 => row.push(word.parse().ok()?),
        Cell::Int8 => row.push(if word.is_empty() { UNSOLVED } else { word.parse().ok()? } as u8),
        Cell::Uint32 => row.extend(word.parse::<u32>().ok()?.to_le_bytes()),
        Cell::Float32 if word.is_empty() => row.extend(Value::NONE.0.to_le_bytes()),
        Cell::Float32 => row.extend(word.parse::<f32>().ok()?.to_le_bytes()),
    }
    Some(())
}

fn read_row(line: &str, columns: &[Column]) -> Option<Vec<u8>> {
    let mut row = Vec::new();
    let mut cells = line.split(',');
    for (column, span) in spans(columns) {
        cells.next()?.split(' ').try_for_each(|word| read_word(column.cell, word, &mut row))?;
        (row.len() == span.end).then_some(())?;
    }
    cells.next().is_none().then_some(row)
}

/// Reads only what [`encoder`] wrote: a file that was saved again has another checksum anyway.
pub(super) fn pieces(file: File, columns: Vec<Column>) -> io::Result<Pieces> {
    let mut lines = BufReader::new(file).lines();
    if lines.next().transpose()? != Some(header(&columns)) {
        return Err(other_columns());
    }
    Ok(Box::new(lines.zip(2_u64..).map(move |(line, number)| {
        read_row(&line?, &columns)
            .ok_or_else(|| io::Error::other(format!("line {number} does not fit the columns")))
    })))
}
