//! Tables read for their results alone: a row for each game, or counts for each pairing.

use std::collections::HashMap;

use flankbench_board::Color;
use flankbench_text::{Column, Result, Row, Table, Text};

use crate::game_result::{hash, opening_hash, opening_name_hash};
use crate::notation::parse_game;
use crate::notes::Notes;
use crate::result_columns::{ResultColumns, filled, is_ours};
use crate::{End, GameResult, Outcome, ReadOptions, Record, canonical_name};

/// With this limit no sum of counts overflows.
const MOST_IN_A_CELL: u64 = 1_000_000_000;

/// Enough for any usual list of openings, in 3 MB.
const REMEMBERED_OPENINGS: usize = 100_000;

const COUNTS_BY_COLOR: &[&str] = &["black", "white", "black_wins", "white_wins"];
const COUNTS_OF_FIRST: &[&str] = &["black", "white", "wins", "losses"];

/// The headers of tables that give results. The first that fits is taken.
const HEADERS: [&[&str]; 4] =
    [COUNTS_BY_COLOR, &["black", "white", "score"], &["black", "white", "result"], COUNTS_OF_FIRST];

/// The moves of a run are not replayed, which makes reading many times faster.
pub(crate) struct ResultTable {
    table: Table,
    columns: Columns,
    /// What is left of the last row of counts.
    waiting: Vec<GameResult>,
    pub(crate) unrated: u64,
    pub(crate) notes: Notes,
}

struct Columns {
    result: ResultColumns,
    opening: Option<Column>,
    moves: Option<Column>,
    is_ours: bool,
    /// The columns that count games, each with the winner of those. Empty if each row is one game.
    counts: Vec<(Column, Option<Color>)>,
    total: Option<Column>,
    /// The identities of openings by the hash of their text, since replaying them takes longer than all the rest.
    openings: HashMap<u64, Option<u64>>,
}

impl ResultTable {
    /// Whether the text has a header that names the players.
    pub(crate) fn recognise(text: &Text) -> bool {
        Table::has_header(text, &["black", "white"])
    }

    /// The header of a table that gives results, if the text has one.
    pub(crate) fn header(text: &Text) -> Option<&'static [&'static str]> {
        HEADERS.into_iter().find(|header| Table::has_header(text, header))
    }

    pub(crate) fn new(text: Text, header: &[&str], options: ReadOptions) -> Result<Self> {
        let table = Table::new(text, header)?;
        let mut result = ResultColumns::new(&table, options)?;
        let is_ours = is_ours(&table);
        // In other people's tables this word means other things, such as the time of day.
        result.end = result.end.filter(|_| is_ours);
        let moves = table.column("moves").ok().flatten();
        let counts = count_columns(&table, header, &result)?;
        let total = if counts.is_empty() { None } else { table.column("games")? };
        let columns = Columns {
            total,
            openings: HashMap::new(),
            result,
            opening: table.column("opening")?,
            moves,
            is_ours,
            counts,
        };
        let mut notes = Notes::default();
        notes.needs_results = true;
        Ok(Self { table, columns, waiting: Vec::new(), unrated: 0, notes })
    }

    pub(crate) fn next_result(&mut self) -> Result<Option<GameResult>> {
        while self.waiting.is_empty() {
            let Some(row) = self.table.next_row()? else {
                self.columns.result.scores.finish(self.table.place(), &mut self.notes)?;
                return Ok(None);
            };
            if !self.columns.counts.is_empty() {
                self.waiting = self.columns.counted_games(row, &mut self.notes)?;
            } else if let Some(game) = self.columns.game(row, &mut self.notes)? {
                return Ok(Some(game));
            } else {
                self.unrated += 1;
            }
        }
        Ok(self.waiting.pop())
    }
}

fn count_columns(
    table: &Table,
    header: &[&str],
    result: &ResultColumns,
) -> Result<Vec<(Column, Option<Color>)>> {
    let first = match header {
        COUNTS_BY_COLOR => Color::Black,
        COUNTS_OF_FIRST => result.first_figure().ok_or_else(|| {
            table.place().unreadable(
                "White is named before Black, so `wins` could be either's; say whose with \
                 `--first-is black` or `--first-is white`",
            )
        })?,
        _ => return Ok(Vec::new()),
    };
    let mut columns =
        vec![(table.require(header[2])?, Some(first)), (table.require(header[3])?, Some(!first))];
    for name in ["draws", "draw", "drawn", "ties"] {
        columns.extend(table.column(name)?.map(|column| (column, None)));
    }
    Ok(columns)
}

impl Columns {
    /// `None` for a game with no result or by an unknown player.
    fn game(&mut self, row: Row, notes: &mut Notes) -> Result<Option<GameResult>> {
        let end = self.result.end(row)?;
        let Some(outcome) = self.result.outcome(row)? else {
            if self.result.stated(row).is_some() || end == Some(End::Unfinished) {
                return Ok(None);
            }
            return Err(row.error("the result is missing; write `*` for a game that has none"));
        };
        let moves = filled(row, self.moves).map(|column| row.text(column));
        if self.is_ours && moves.is_some() && self.result.names(row).contains(&"") {
            return Ok(None);
        }
        let mut game = GameResult { pair: self.result.pair(row)?, end, ..self.named(row, outcome)? };
        let rules = self.result.options.rules;
        if self.is_ours {
            game.moves_hash = moves.map(hash);
        } else if let Some(played) = moves.and_then(|moves| parse_game(moves, rules.variant).ok()) {
            // In other tables `moves` may be a count, so only those that make a game are used.
            game.moves_hash = (!played.moves().is_empty()).then(|| hash(played.to_string()));
            let mut record = Record::with_rules(played, &game.place, rules);
            notes.settle(&mut record, Some(outcome));
            game.outcome = record.outcome().unwrap_or(outcome);
        }
        Ok(Some(game))
    }

    /// The games of a row of counts, last first. An empty cell counts none.
    fn counted_games(&mut self, row: Row, notes: &mut Notes) -> Result<Vec<GameResult>> {
        let mut games = Vec::new();
        for (column, winner) in self.counts.clone().into_iter().rev() {
            row.reaches(column)?;
            let count = if row.text(column).is_empty() { 0 } else { row.count(column)? };
            if row.text(column).is_empty() && winner.is_some() {
                notes.count("an empty count of wins was read as 0", &row.place());
            }
            if count > MOST_IN_A_CELL {
                return Err(row.not_a(column, &format!("a count within the limit of {MOST_IN_A_CELL}")));
            }
            if count > 0 {
                games.push(GameResult { count, ..self.named(row, Outcome { winner, margin: None })? });
            }
        }
        let sum: u64 = games.iter().map(|game| game.count).sum();
        match filled(row, self.total) {
            Some(total) if row.count(total)? != sum => {
                Err(row.not_a(total, &format!("{sum}, the sum of the wins and `draws`")))
            }
            _ => Ok(games),
        }
    }

    /// A game between the row's players, from its opening.
    fn named(&mut self, row: Row, outcome: Outcome) -> Result<GameResult> {
        let [black, white] = self.result.names(row).map(canonical_name);
        if black.is_empty() || white.is_empty() {
            return Err(row.error("a player's name is missing"));
        }
        let opening_hash = filled(row, self.opening).and_then(|column| self.identify(row.text(column)));
        let place = row.place();
        Ok(GameResult {
            black,
            white,
            outcome,
            count: 1,
            pair: None,
            end: None,
            moves_hash: None,
            opening_hash,
            place,
        })
    }

    /// Other people's tables may give an opening by its name or number.
    fn identify(&mut self, opening: &str) -> Option<u64> {
        if self.openings.len() == REMEMBERED_OPENINGS {
            self.openings.clear();
        }
        let variant = self.result.options.rules.variant;
        *self.openings.entry(hash(opening)).or_insert_with(|| match parse_game(opening, variant) {
            Ok(game) => opening_hash(game.board()),
            Err(_) => opening_name_hash(opening),
        })
    }
}
