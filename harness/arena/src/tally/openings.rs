//! A run's results opening by opening, on which its errors rest.

use std::{collections::HashMap, hash::BuildHasherDefault};

use flankbench_stats::{Cluster, OpeningResult, Ratio};

use super::pair::Fold;

/// The table has at most this many cells, of 24 bytes each...
const MOST_CELLS: usize = 2_000_000;
/// ...unless that would leave it fewer rows than this.
const FEWEST_ROWS: usize = 20;

/// A row for each opening, and a cell in it for each pairing.
///
/// Once the table is full, further openings share its rows in turn. A cluster of several openings is
/// as valid as a cluster of one, so the errors stay true, and memory stays flat.
pub(crate) struct OpeningTable {
    numbers: HashMap<u64, usize, BuildHasherDefault<Fold>>,
    rows: Vec<Row>,
    pairings: usize,
    most_rows: usize,
}

struct Row {
    cells: Box<[Cell]>,
    black_margins: Cluster,
}

/// A run has at most 10⁹ pairs, so these cannot overflow.
#[derive(Clone, Copy, Default)]
struct Cell {
    pairs: u32,
    half_points: u32,
    /// The pairs without a forfeit, and the sum of their margins.
    finished: u32,
    margin: i64,
}

impl OpeningTable {
    pub fn new(pairings: usize) -> Self {
        let most_rows = (MOST_CELLS / pairings.max(1)).max(FEWEST_ROWS);
        Self { numbers: HashMap::default(), rows: Vec::new(), pairings, most_rows }
    }

    /// How many different openings there were.
    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    /// Adds a pair, with Black's margin in each game unless one was forfeited. Returns the opening's row.
    pub fn push(
        &mut self,
        opening: u64,
        pairing: usize,
        half_points: usize,
        scores: Option<[i32; 2]>,
    ) -> usize {
        let next = self.numbers.len();
        let at = *self.numbers.entry(opening).or_insert(next % self.most_rows);
        if at == self.rows.len() {
            let cells = vec![Cell::default(); self.pairings].into();
            self.rows.push(Row { cells, black_margins: Cluster::default() });
        }
        let Row { cells, black_margins } = &mut self.rows[at];
        let cell = &mut cells[pairing];
        cell.pairs += 1;
        cell.half_points += half_points as u32;
        if let Some([first, second]) = scores {
            cell.finished += 1;
            cell.margin += i64::from(first - second);
            black_margins.push(first + second);
        }
        at
    }

    /// What a pairing's first player made from each opening.
    pub fn results(&self, pairing: usize) -> Vec<OpeningResult> {
        let cells = self.rows.iter().map(|row| row.cells[pairing]).enumerate();
        let result = |(opening, cell): (usize, Cell)| OpeningResult {
            opening,
            games: 2 * u64::from(cell.pairs),
            half_points: cell.half_points.into(),
        };
        cells.filter(|(_, cell)| cell.pairs > 0).map(result).collect()
    }

    /// The half points of a pairing's first player, over its pairs.
    pub fn points(&self, pairing: usize) -> Ratio {
        let cells = self.rows.iter().map(|row| row.cells[pairing]);
        cells.map(|cell| Cluster { total: cell.half_points.into(), size: cell.pairs.into() }).collect()
    }

    /// That player's two margins in each pair, summed.
    pub fn margins(&self, pairing: usize) -> Ratio {
        let cells = self.rows.iter().map(|row| row.cells[pairing]);
        cells.map(|cell| Cluster { total: cell.margin, size: cell.finished.into() }).collect()
    }

    /// Black's two margins in each pair of any pairing, summed.
    pub fn black_margins(&self) -> Ratio {
        self.rows.iter().map(|row| row.black_margins).collect()
    }
}
