//! Rows as Parquet. Packed bits are binary, other arrays are flat lists, and "none" is null.

use std::{fs::File, io, ops::Range, sync::Arc};

use parquet::{
    basic::Compression,
    column::{
        reader::{ColumnReader, ColumnReaderImpl},
        writer::{ColumnWriter, ColumnWriterImpl},
    },
    data_type::{DataType, FixedLenByteArray},
    errors::{ParquetError, Result},
    file::{
        properties::WriterProperties,
        reader::{FileReader, RowGroupReader, SerializedFileReader},
        writer::SerializedFileWriter,
    },
    schema::{
        parser::parse_message_type,
        types::{ColumnPath, Type},
    },
};

use super::{Checksummed, Encoder, Pieces, other_columns};
use crate::{
    entry::{UNSOLVED, Value},
    layout::{Cell, Column, row_width, spans},
};

/// Of rows before compression. A group is all that writing or reading holds in memory.
const GROUP_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Required,
    Optional,
    List,
}

fn form(column: &Column) -> Form {
    match column.cell {
        Cell::Bits => Form::Required,
        _ if !column.shape.is_empty() => Form::List,
        Cell::Int8 | Cell::Float32 => Form::Optional,
        _ => Form::Required,
    }
}

fn schema(columns: &[Column]) -> Result<Type> {
    let field = |column: &Column| {
        let typed = |name: &str| match column.cell {
            Cell::Bits => format!("fixed_len_byte_array({}) {name};", column.width()),
            Cell::Bool => format!("boolean {name};"),
            Cell::Uint8 => format!("int32 {name} (INTEGER(8,false));"),
            Cell::Int8 => format!("int32 {name} (INTEGER(8,true));"),
            Cell::Uint32 => format!("int32 {name} (INTEGER(32,false));"),
            Cell::Float32 => format!("float {name};"),
        };
        let name = &column.name;
        match form(column) {
            Form::Required => format!("required {}", typed(name)),
            Form::Optional => format!("optional {}", typed(name)),
            Form::List => format!(
                "required group {name} (LIST) {{ repeated group list {{ required {} }} }}",
                typed("element")
            ),
        }
    };
    parse_message_type(&format!("message positions {{ {} }}", columns.iter().map(field).collect::<String>()))
}

struct Parquet<'a> {
    file: SerializedFileWriter<Checksummed>,
    columns: &'a [Column],
    group: Vec<u8>,
}

pub(super) fn encoder(out: Checksummed, columns: &[Column]) -> io::Result<Box<dyn Encoder + '_>> {
    let mut properties =
        WriterProperties::builder().set_compression(Compression::SNAPPY).set_created_by("flankbench".into());
    // Boards hardly ever repeat, so a dictionary of them would only cost time.
    for column in columns.iter().filter(|column| column.cell == Cell::Bits) {
        properties = properties.set_column_dictionary_enabled(ColumnPath::from(column.name.as_str()), false);
    }
    let file = SerializedFileWriter::new(out, Arc::new(schema(columns)?), Arc::new(properties.build()))?;
    Ok(Box::new(Parquet { file, columns, group: Vec::new() }))
}

impl Encoder for Parquet<'_> {
    fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        self.group.extend_from_slice(rows);
        if self.group.len() >= GROUP_BYTES {
            self.write_group()?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<Checksummed> {
        if !self.group.is_empty() {
            self.write_group()?;
        }
        Ok(self.file.into_inner()?)
    }
}

impl Parquet<'_> {
    fn write_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for (column, span) in spans(self.columns) {
            let mut writer = group.next_column()?.ok_or_else(other_columns)?;
            let cells = self.group.chunks(row_width(self.columns)).map(|row| &row[span.clone()]);
            let word = |bytes: &[u8]| bytes.first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
            match (writer.untyped(), column.cell) {
                (ColumnWriter::FixedLenByteArrayColumnWriter(to), _) => {
                    write_column(to, column, cells, |bytes| Some(FixedLenByteArray::from(bytes.to_vec())))
                }
                (ColumnWriter::BoolColumnWriter(to), _) => {
                    write_column(to, column, cells, |bytes| Some(bytes[0] != 0))
                }
                (ColumnWriter::FloatColumnWriter(to), _) => {
                    write_column(to, column, cells, |bytes| Value(word(bytes)).get())
                }
                (ColumnWriter::Int32ColumnWriter(to), cell) => {
                    write_column(to, column, cells, |bytes| match cell {
                        Cell::Int8 => {
                            Some(i32::from(bytes[0] as i8)).filter(|&number| number != i32::from(UNSOLVED))
                        }
                        Cell::Uint8 => Some(bytes[0].into()),
                        _ => Some(word(bytes) as i32),
                    })
                }
                _ => Err(other_columns().into()),
            }?;
            writer.close()?;
        }
        group.close()?;
        self.group.clear();
        Ok(())
    }
}

/// The bytes of one Parquet value.
fn value_width(column: &Column) -> usize {
    if form(column) == Form::List { column.cell.width() } else { column.width() }
}

fn write_column<'a, T: DataType>(
    writer: &mut ColumnWriterImpl<T>,
    column: &Column,
    cells: impl Iterator<Item = &'a [u8]>,
    value: impl Fn(&[u8]) -> Option<T::T>,
) -> Result<()> {
    let mut values = Vec::new();
    let mut defined = Vec::new();
    let mut repeated = Vec::new();
    let width = value_width(column);
    for (at, bytes) in cells.flat_map(|cell| cell.chunks(width).enumerate()) {
        let value = value(bytes);
        defined.push(value.is_some().into());
        repeated.push((at > 0).into());
        values.extend(value);
    }
    let defined = Some(&defined[..]);
    let repeated = Some(&repeated[..]);
    let form = form(column);
    writer
        .write_batch(
            &values,
            defined.filter(|_| form != Form::Required),
            repeated.filter(|_| form == Form::List),
        )
        .map(drop)
}

pub(super) fn pieces(file: File, columns: Vec<Column>) -> io::Result<Pieces> {
    let file = SerializedFileReader::new(file)?;
    if *file.metadata().file_metadata().schema() != schema(&columns)? {
        return Err(other_columns());
    }
    Ok(Box::new(
        (0..file.num_row_groups()).map(move |group| Ok(read_group(&*file.get_row_group(group)?, &columns)?)),
    ))
}

fn read_group(group: &dyn RowGroupReader, columns: &[Column]) -> Result<Vec<u8>> {
    let (width, count) = (row_width(columns), group.metadata().num_rows() as usize);
    if count.saturating_mul(width) > 2 * GROUP_BYTES {
        return Err(ParquetError::General("a row group is larger than any that flankbench writes".into()));
    }
    let mut rows = vec![0; count * width];
    for (index, (column, span)) in spans(columns).enumerate() {
        let to = Destination { rows: &mut rows, width, span, column };
        match group.get_column_reader(index)? {
            ColumnReader::FixedLenByteArrayColumnReader(from) => {
                to.fill(from, |value, bytes| bytes.copy_from_slice(value.unwrap_or_default().data()))
            }
            ColumnReader::BoolColumnReader(from) => {
                to.fill(from, |value, bytes| bytes[0] = (value == Some(true)).into())
            }
            ColumnReader::FloatColumnReader(from) => {
                to.fill(from, |value, bytes| bytes.copy_from_slice(&Value::new(value).0.to_le_bytes()))
            }
            ColumnReader::Int32ColumnReader(from) => to.fill(from, |value, bytes| {
                bytes.copy_from_slice(&value.unwrap_or(UNSOLVED.into()).to_le_bytes()[..bytes.len()]);
            }),
            _ => Err(other_columns().into()),
        }?;
    }
    Ok(rows)
}

/// The place of one column in some rows.
struct Destination<'a> {
    rows: &'a mut [u8],
    width: usize,
    span: Range<usize>,
    column: &'a Column,
}

impl Destination<'_> {
    fn fill<T: DataType>(
        self,
        mut from: ColumnReaderImpl<T>,
        put: impl Fn(Option<T::T>, &mut [u8]),
    ) -> Result<()> {
        let mut values = Vec::new();
        let mut defined = Vec::new();
        let mut repeated = Vec::new();
        let count = self.rows.len() / self.width;
        let value_width = value_width(self.column);
        let (_, _, levels) =
            from.read_records(count, Some(&mut defined), Some(&mut repeated), &mut values)?;
        if levels * value_width != count * self.span.len() {
            return Err(other_columns().into());
        }
        let mut values = values.into_iter();
        let cells = self.rows.chunks_mut(self.width).map(|row| &mut row[self.span.clone()]);
        for (at, bytes) in cells.flat_map(|cell| cell.chunks_mut(value_width)).enumerate() {
            put(if defined.get(at) == Some(&0) { None } else { values.next() }, bytes);
        }
        Ok(())
    }
}
