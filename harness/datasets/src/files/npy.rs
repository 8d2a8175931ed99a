//! One structured array in numpy's format 1.0: a header, and then the rows as they are.

use std::{
    fs::File,
    io::{self, Read, Write},
};

use super::{Checksummed, Encoder, PIECE_BYTES, Pieces, other_columns};
use crate::layout::{Cell, Column, row_width};

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
const ALIGNMENT: usize = 64;

fn header(columns: &[Column], rows: u64) -> Vec<u8> {
    let describe = |Column { name, cell, shape }: &Column| {
        let code = match cell {
            Cell::Bool => "|b1",
            Cell::Bits | Cell::Uint8 => "|u1",
            Cell::Int8 => "|i1",
            Cell::Uint32 => "<u4",
            Cell::Float32 => "<f4",
        };
        let shape: String = shape.iter().map(|length| format!("{length},")).collect();
        format!("('{name}', '{code}', ({shape})), ")
    };
    let fields: String = columns.iter().map(describe).collect();
    let text = format!("{{'descr': [{fields}], 'fortran_order': False, 'shape': ({rows},)}}");
    let before = MAGIC.len() + 2;
    let length = (before + text.len() + 1).next_multiple_of(ALIGNMENT) - before;
    [MAGIC, &(length as u16).to_le_bytes(), format!("{text:0$}\n", length - 1).as_bytes()].concat()
}

struct Npy(Checksummed);

pub(super) fn encoder(mut out: Checksummed, columns: &[Column], rows: u64) -> io::Result<Box<dyn Encoder>> {
    out.write_all(&header(columns, rows))?;
    Ok(Box::new(Npy(out)))
}

impl Encoder for Npy {
    fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        self.0.write_all(rows)
    }

    fn finish(self: Box<Self>) -> io::Result<Checksummed> {
        Ok(self.0)
    }
}

pub(super) fn pieces(mut file: File, columns: &[Column], rows: u64) -> io::Result<Pieces> {
    let expected = header(columns, rows);
    let width = row_width(columns);
    let (mut found, mut left) = (vec![0; expected.len()], rows.saturating_mul(width as u64));
    if file.metadata()?.len().checked_sub(left) != Some(expected.len() as u64) {
        return Err(other_columns());
    }
    file.read_exact(&mut found)?;
    if found != expected {
        return Err(other_columns());
    }
    Ok(Box::new(std::iter::from_fn(move || {
        let mut piece = vec![0; left.min(PIECE_BYTES.next_multiple_of(width) as u64) as usize];
        left -= piece.len() as u64;
        (!piece.is_empty()).then(|| file.read_exact(&mut piece).map(|()| piece))
    })))
}
