//! The JSON in which the Othello Quest server gives a game.

use flankbench_board::{Rules, Variant};
use flankbench_text::{Place, Result, Text, excerpt, parse_number};
use serde::Deserialize;
use serde_json::Value;

use crate::notation::{parse_game, play_for};
use crate::notes::Notes;
use crate::parser::Parser;
use crate::scanner::{Scanner, Sign};
use crate::{Date, End, Outcome, Parsed, Record};

#[derive(Deserialize)]
struct QuestGame {
    /// Black first.
    #[serde(default)]
    players: Vec<Player>,
    position: Position,
    created: Option<String>,
    gtype: Option<String>,
}

#[derive(Deserialize)]
struct Player {
    name: Option<String>,
    id: Option<String>,
}

#[derive(Deserialize)]
struct Position {
    moves: Vec<Entry>,
    #[serde(rename = "startPos")]
    start: Option<String>,
}

/// A move, how the game ended, or both.
#[derive(Deserialize)]
struct Entry {
    #[serde(rename = "m")]
    square: Option<String>,
    #[serde(rename = "s")]
    status: Option<String>,
}

/// Whether JSON has the object `position` round its moves, as our own JSON Lines never has.
pub(crate) fn recognise(json: &str) -> bool {
    let first = |field| json.find(field).map(|at| &json[at..]);
    let position = first("\"position\"").and_then(|rest| rest.split_once(':'));
    let moves = first("\"moves\"").and_then(|rest| rest.split_once(':'));
    position.zip(moves).is_some_and(|((_, position), (_, moves))| {
        position.trim_start().starts_with('{') && moves.trim_start().starts_with('[')
    })
}

/// Games on one line or many, alone or in a list.
pub(crate) struct Games {
    scanner: Scanner,
    rules: Rules,
    /// The values that may still hold games, last first, and where their object began.
    waiting: Vec<Value>,
    place: Place,
}

impl Games {
    pub(crate) fn new(text: Text, rules: Rules) -> Self {
        Self { place: text.place().clone(), scanner: Scanner::new(text), rules, waiting: Vec::new() }
    }

    /// The games of the next object, which is one itself or a reply that holds a list of them.
    fn next_object(&mut self) -> Result<Option<Vec<Value>>> {
        let Some(place) = self.scanner.find(|rest| rest[0] == b'{')? else { return Ok(None) };
        let mut depth = 0;
        let mut in_text = false;
        let mut escaped = false;
        let object = self.scanner.gather(&place, |rest, _| {
            match rest[0] {
                _ if escaped => escaped = false,
                b'\\' => escaped = true,
                b'"' => in_text = !in_text,
                b'{' if !in_text => depth += 1,
                b'}' if !in_text => depth -= 1,
                _ => {}
            }
            if depth == 0 { Sign::Ends(1) } else { Sign::Within }
        })?;
        let object = object.ok_or_else(|| place.error("the game is cut short: it has no closing `}`"))?;
        let mut object: Value = serde_json::from_str(&object).map_err(|error| {
            let cause = error.to_string();
            let line = place.line().unwrap_or(1) + error.line().saturating_sub(1) as u64;
            place.at_line(line).error(cause.split(" at line ").next().unwrap_or_default())
        })?;
        self.place = place;
        let list = ["games", "args"]
            .iter()
            .find_map(|field| object.get_mut(field)?.as_array_mut().map(std::mem::take));
        Ok(Some(list.unwrap_or_else(|| vec![object])))
    }
}

impl Parser for Games {
    fn next_record(&mut self, notes: &mut Notes) -> Result<Option<Record>> {
        loop {
            if let Some(value) = self.waiting.pop() {
                let game = QuestGame::deserialize(value).map_err(|error| self.place.error(error))?;
                let record = game.into_record(&self.place, self.rules, notes);
                return record.map(Some).map_err(|cause| self.place.error(cause));
            }
            let Some(games) = self.next_object()? else { return Ok(None) };
            self.waiting.extend(games.into_iter().rev());
        }
    }
}

impl QuestGame {
    fn into_record(self, place: &Place, rules: Rules, notes: &mut Notes) -> Parsed<Record> {
        if let Some(kind) = self.gtype.filter(|kind| !kind.starts_with("reversi")) {
            return Err(format!("the game is `{}`, not Othello", excerpt(&kind)));
        }
        let start = self.position.start.as_deref().unwrap_or("start");
        let mut game = parse_game(start, Variant::Othello).map_err(|cause| format!("startPos: {cause}"))?;
        let opening = game.moves().len();
        // Passes are written, and the side whose turn it is loses by resigning, even if it has no move.
        let mut turn = game.board().to_move();
        for name in self.position.moves.iter().filter_map(|entry| entry.square.as_deref()) {
            let passes = name == "-";
            let mover = if passes { turn } else { game.board().to_move() };
            play_for(&mut game, mover, if passes { "pass" } else { name })?;
            turn = !mover;
        }
        let mut record = Record::with_rules(game, place, rules);
        record.opening = opening;
        record.date = self.created.as_deref().and_then(Date::parse);
        let mut names = self.players.into_iter().map(|player| player.name.or(player.id).unwrap_or_default());
        record.black = names.next().unwrap_or_default();
        record.white = names.next().unwrap_or_default();
        let status =
            self.position.moves.iter().rev().find_map(|entry| entry.status.as_deref()).unwrap_or_default();
        let (what, detail) = status.split_once(':').unwrap_or((status, ""));
        let stated = match what {
            "" => None,
            "SCORE" => parse_number(detail).and_then(|margin| Outcome::from_number(margin, record.rules())),
            "DRAW" => Some(Outcome { winner: None, margin: None }),
            "LOSE" => {
                record.set_end(match detail {
                    "TIMEUP" => End::Timeout,
                    "DISCONNECT" => End::Crash,
                    _ => End::Resign,
                })?;
                Some(Outcome { winner: Some(!turn), margin: None })
            }
            _ => {
                notes.count("the status of the game is of an unknown kind, so it gives no result", place);
                None
            }
        };
        notes.settle(&mut record, stated);
        Ok(record)
    }
}
