//! Games and files that the tests share.

use std::path::{Path, PathBuf};

use flankbench_board::{Game, Variant};
use flankbench_formats::{Input, Loss, Place, ReadOptions, Reader, Record, Result, Writer};

/// Over at 13-0.
pub const WIPEOUT: &str = "d3c3b3d2e1d6d7e3f4";
/// Black passes before the last move.
pub const WITH_PASS: &str = "d3c3b3b2f5a3a1c1e3";
/// 32-32, with a late pass.
pub const LEVEL: &str = "e6d6c5b6c4f6e7c3c6d8e8c7b3b4b5f4b7f8f3a7g6f7a8g7g8h7g4g3a6a4h3a2e3g5a3d3a1g2h6h5h2h4h1f2\
                         f1h8d2d7c8e2e1a5b2c2b1g1f5b8d1c1";
pub const EXTENSIONS: [&str; 8] = ["txt", "wtb", "ggf", "sgf", "pgn", "obf", "csv", "jsonl"];

pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(relative)
}

pub fn record(moves: &str, black: &str, white: &str) -> Record {
    let mut record = Record::new(Game::parse(moves, Variant::Othello).unwrap(), Place::new("sample"));
    record.black = black.into();
    record.white = white.into();
    record
}

pub fn three_games() -> Vec<Record> {
    vec![record(WIPEOUT, "Ann", "Süd"), record(LEVEL, "Süd", "Ann"), record(WITH_PASS, "Ann", "Bo")]
}

pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Vec<Record>> {
    Reader::new(Input::from_bytes("f", bytes), Variant::Othello)?.collect()
}

pub fn read(path: impl AsRef<Path>, options: impl Into<ReadOptions>) -> Vec<Record> {
    Reader::open(path, options).unwrap().map(Result::unwrap).collect()
}

pub fn write(path: impl AsRef<Path>, records: &[Record]) -> Vec<Loss> {
    let mut writer = Writer::create(path).unwrap();
    records.iter().for_each(|record| writer.write(record).unwrap());
    writer.finish().unwrap()
}

pub fn bytes_of(records: &[Record], extension: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f").with_extension(extension);
    write(&path, records);
    std::fs::read(path).unwrap()
}

pub fn transcripts(records: &[Record]) -> Vec<String> {
    records.iter().map(|record| record.game.to_string()).collect()
}

/// The records as if they had all been read at one place, so that they can be compared.
pub fn placeless(mut records: Vec<Record>) -> Vec<Record> {
    records.iter_mut().for_each(|record| record.place = Place::new("sample"));
    records
}
