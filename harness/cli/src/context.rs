//! The options that every command takes, and the ways in which it speaks.

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
};

use flankbench_arena::{DEFAULT_SEED, Error, Result, Workers};
use flankbench_board::{Board, Game, Rules, Simd, Variant};
use flankbench_formats::{Place, Reader, Record};
use flankbench_players::{Entrant, Kind, PlayerSpec, Registry, Setup};
use serde::Serialize;

use crate::Cluster;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Globals {
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// The source of all luck [default: 1]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// How many threads work; no result depends on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Workers::MOST_THREADS as i64))]
    threads: Option<u16>,
    /// auto, scalar, avx2, avx512 or neon; no result depends on it
    #[arg(long, global = true, value_name = "SET", default_value = "auto")]
    simd: Simd,
    /// othello, reversi, 4x4, 6x6, 10x10 or 88 [default: othello]
    #[arg(long, global = true, value_name = "NAME")]
    pub variant: Option<Variant>,
    /// A level game goes to Black
    #[arg(long, global = true)]
    pub half_disc: bool,
    /// A new or empty folder for the results
    #[arg(long, global = true, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write charts as PNG too
    #[arg(long, global = true)]
    pub png: bool,
    /// Play runs and self-play on a Dask scheduler, or on processes here; needs the Python package
    #[arg(long, global = true, value_name = "ADDRESS|local")]
    pub cluster: Option<String>,
}

/// What a command works with.
pub struct Context {
    pub globals: Globals,
    pub workers: Workers,
    pub registry: Registry,
    pub cluster: Option<Box<dyn Cluster>>,
}

impl Context {
    pub fn new(globals: Globals, kinds: impl IntoIterator<Item = Kind>) -> Self {
        let threads = globals.threads.map_or_else(|| Workers::default().threads, usize::from);
        let workers = Workers::new(threads, globals.simd);
        let registry = kinds.into_iter().fold(crate::registry(&workers.stop), Registry::with);
        Self { globals, workers, registry, cluster: None }
    }

    pub fn seed(&self) -> u64 {
        self.globals.seed.unwrap_or(DEFAULT_SEED)
    }

    pub fn variant(&self) -> Variant {
        self.globals.variant.unwrap_or_default()
    }

    pub fn rules(&self) -> Rules {
        Rules::new(self.variant(), self.globals.half_disc)
    }

    pub fn setup(&self) -> Setup {
        Setup::new(self.rules(), self.workers.simd)
    }

    pub fn entrant(&self, spec: &PlayerSpec) -> Result<Entrant> {
        Ok(self.registry.prepare(spec, &self.setup())?)
    }

    pub fn out(&self) -> Option<&Path> {
        self.globals.out.as_deref()
    }

    /// `--out`, or else the first of `runs/STEM-1`, `runs/STEM-2` and so on that does not exist.
    pub fn out_or_new(&self, stem: &str) -> PathBuf {
        let mut numbered = (1..).map(|number| Path::new("runs").join(format!("{stem}-{number}")));
        self.globals.out.clone().or_else(|| numbered.find(|path| !path.exists())).unwrap_or_default()
    }

    /// The positions that an argument stands for: itself, or those of a file in any format, or of
    /// standard input for `-`.
    pub fn positions(&self, argument: &str) -> Result<Box<dyn Iterator<Item = Result<Record>>>> {
        let parsed = Game::parse(argument, self.variant());
        let looks_like_a_path = || {
            Path::new(argument).extension().is_some_and(|end| {
                (1..=5).contains(&end.len()) && end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic)
            })
        };
        if argument == "-" || parsed.is_err() && (Path::new(argument).exists() || looks_like_a_path()) {
            let reader = Reader::open(argument, self.rules())?;
            return Ok(Box::new(reader.map(|record| Ok(record?))));
        }
        let mut record = Record::new(parsed?, Place::new("the position"));
        record.half_disc = self.globals.half_disc;
        Ok(Box::new(std::iter::once(Ok(record))))
    }

    /// The one position that an argument stands for.
    pub fn position(&self, argument: &str) -> Result<Record> {
        let mut records = self.positions(argument)?;
        let first = records.next().ok_or_else(|| Place::new(argument).error("it holds no position"))??;
        match records.next().transpose()? {
            Some(second) => {
                Err(second.place.error("this command takes one position, and here is a second").into())
            }
            None => Ok(first),
        }
    }

    /// The same with its board, on which a pass that the argument does not write is still to be made.
    pub fn position_and_board(&self, argument: &str) -> Result<(Record, Board)> {
        let record = self.position(argument)?;
        let board = Board::parse(argument, self.variant()).unwrap_or_else(|_| record.position());
        Ok((record, board))
    }

    /// Prints the result of a command: as JSON if that was asked for, and else as `text`.
    pub fn answer(&self, json: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        let answer =
            if self.globals.json { serde_json::to_string(json).map_err(Error::failed)? } else { text() };
        match writeln!(io::stdout(), "{}", answer.trim_end()) {
            // A reader such as `head` may have heard enough.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::failed(format!("cannot write to standard output: {error}")))
            }
            _ => Ok(()),
        }
    }
}

/// Writes a line to standard error.
pub fn note(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// Writes warnings to standard error.
pub fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    warnings.into_iter().for_each(|warning| note(format!("warning: {warning}")));
}
