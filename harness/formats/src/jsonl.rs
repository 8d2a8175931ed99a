//! JSON Lines, our own format, which holds all of a record.

use std::io::{self, Write};

use flankbench_board::{Color, Game, Rules};
use flankbench_text::{Place, Result, Text, excerpt};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use crate::notes::Notes;
use crate::obf::{move_score, parse_best_moves};
use crate::parser::Parser;
use crate::{Date, MoveFigures, MoveScore, Outcome, Parsed, Record, Theoretical};

const VERSION: u32 = 1;

/// One line. Only `moves` is needed, and unknown fields are ignored.
#[derive(Deserialize, Serialize)]
struct Line {
    #[serde(default, deserialize_with = "whole")]
    version: Option<u32>,
    variant: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    half_disc: Option<bool>,
    #[serde(default, deserialize_with = "whole", skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    #[serde(default, deserialize_with = "whole", skip_serializing_if = "Option::is_none")]
    pair: Option<u64>,
    black: Option<String>,
    white: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(default, deserialize_with = "whole", skip_serializing_if = "Option::is_none")]
    opening_moves: Option<usize>,
    moves: String,
    #[serde(default, deserialize_with = "whole")]
    score: Option<i32>,
    winner: Option<Winner>,
    end: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    theoretical: Option<Solved>,
    #[serde(skip_serializing_if = "Option::is_none")]
    move_scores: Option<Vec<(String, i32)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    move_figures: Option<Vec<Option<MoveFigures>>>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Winner {
    Black,
    White,
    Draw,
}

#[derive(Deserialize, Serialize)]
struct Solved {
    empties: u8,
    score: i8,
}

/// Takes `4.0` as well as `4`, since data frames turn a column with gaps into floating point.
pub(crate) fn whole<'de, D: Deserializer<'de>, T: TryFrom<i128>>(
    input: D,
) -> std::result::Result<Option<T>, D::Error> {
    let convert = |number: serde_json::Number| {
        let float = number.as_f64().filter(|float| float.fract() == 0.0).map(|float| float as i128);
        let fitting = number.as_i128().or(float).and_then(|whole| T::try_from(whole).ok());
        fitting
            .ok_or_else(|| D::Error::custom(format_args!("{number} is out of range or not a whole number")))
    };
    Option::deserialize(input)?.map(convert).transpose()
}

pub(crate) struct Games {
    text: Text,
    rules: Rules,
}

impl Games {
    /// Skips any title above the first object.
    pub(crate) fn new(mut text: Text, rules: Rules) -> Result<Self> {
        for _ in 0..text.preview().lines().take_while(|line| !line.contains(['{', '}'])).count() {
            text.next_line()?;
        }
        Ok(Self { text, rules })
    }
}

impl Parser for Games {
    fn next_record(&mut self, notes: &mut Notes) -> Result<Option<Record>> {
        let Some(line) = self.text.next_content_line()? else { return Ok(None) };
        let record = parse(line.text).and_then(|parsed| parsed.into_record(&line.place(), self.rules, notes));
        record.map(Some).map_err(|cause| line.error(cause))
    }
}

fn parse(text: &str) -> Parsed<Line> {
    if !(text.starts_with('{') && text.ends_with('}')) {
        return Err("in JSON Lines each line is one whole object, from `{` to `}`".into());
    }
    let line = serde_json::from_str::<Line>(text);
    // A later version may change any field, so its number is the fault to report.
    let version = match &line {
        Ok(line) => line.version.map(u64::from),
        Err(_) => {
            serde_json::from_str::<serde_json::Value>(text).ok().and_then(|line| line["version"].as_u64())
        }
    };
    if let Some(version) = version.filter(|&version| version != u64::from(VERSION)) {
        return Err(format!(
            "the record has format version {version}, and this program reads version {VERSION}"
        ));
    }
    line.map_err(|error| error.to_string().replace(" at line 1 column ", " at column "))
}

impl Line {
    fn into_record(self, place: &Place, mut rules: Rules, notes: &mut Notes) -> Parsed<Record> {
        if let Some(name) = &self.variant {
            rules = Rules::new(name.parse().map_err(|cause| format!("{cause}"))?, false);
        }
        rules.half_disc = self.half_disc.unwrap_or(rules.half_disc);
        let start = self.start.as_deref().unwrap_or("start");
        let mut game = Game::parse(start, rules.variant).map_err(|cause| format!("start: {cause}"))?;
        game.play_transcript(&self.moves).map_err(|cause| cause.to_string())?;
        let mut record = Record::with_rules(game, place, rules);
        record.set_end(self.end.as_deref().map_or(Ok(record.end), str::parse)?)?;
        // What flankbench wrote was settled when it was first read, and may have had komi.
        match self.version {
            Some(_) => record.set_outcome(self.outcome(rules)?),
            None => notes.settle(&mut record, self.outcome(rules)?),
        }
        record.opening = self.opening_moves.unwrap_or(0);
        if record.opening > record.game.moves().len() {
            return Err("`opening_moves` is more than the number of moves".into());
        }
        if let Some(date) = &self.date {
            record.date =
                Some(Date::parse(date).ok_or_else(|| format!("`{}` is not a date", excerpt(date)))?);
        }
        for (name, score) in self.move_scores.iter().flatten() {
            record.move_scores.push(move_score(name, f64::from(*score), &record.position())?);
        }
        if let Some(names) = self.best_moves.as_ref().filter(|names| !names.is_empty()) {
            record.best_moves = parse_best_moves(names.iter().map(String::as_str), &record.position())?;
        }
        if let Some(figures) = &self.move_figures {
            set_figures(&mut record, figures)?;
        }
        [record.black, record.white, record.event] =
            [self.black, self.white, self.event].map(Option::unwrap_or_default);
        record.number = self.game;
        record.pair = self.pair;
        record.theoretical =
            self.theoretical.map(|Solved { empties, score }| Theoretical { empties, margin: score.into() });
        Ok(record)
    }

    fn outcome(&self, rules: Rules) -> Parsed<Option<Outcome>> {
        let winner = self.winner.map(|winner| match winner {
            Winner::Black => Some(Color::Black),
            Winner::White => Some(Color::White),
            Winner::Draw => None,
        });
        let Some(score) = self.score else {
            return Ok(winner.map(|winner| Outcome { winner, margin: None }));
        };
        let outcome =
            Outcome::from_number(score.into(), rules).ok_or("`score` is more than a board holds")?;
        if winner.is_some_and(|winner| winner != outcome.winner) {
            return Err("`winner` and `score` disagree".into());
        }
        Ok(Some(outcome))
    }
}

fn set_figures(record: &mut Record, figures: &[Option<MoveFigures>]) -> Parsed<()> {
    let moves = record.game.moves().len();
    if ![0, moves].contains(&figures.len()) {
        return Err(format!("`move_figures` has {} entries for {moves} moves", figures.len()));
    }
    for (ply, figures) in figures.iter().map(|figures| figures.unwrap_or_default()).enumerate() {
        if [figures.seconds, figures.time_left].iter().flatten().any(|&seconds| seconds < 0.0) {
            return Err(format!("`move_figures` has a negative time for move {}", ply + 1));
        }
        record.set_figures(ply, figures);
    }
    Ok(())
}

pub(crate) fn write(record: &Record, out: &mut impl Write) -> io::Result<()> {
    let known = |text: &String| (!text.is_empty()).then(|| text.clone());
    let named =
        |&MoveScore { square, score }| (square.map_or("pass".into(), |square| square.to_string()), score);
    let figures = |ply| Some(record.figures_of(ply)).filter(|figures| !figures.is_empty());
    let outcome = record.outcome();
    let line = Line {
        version: Some(VERSION),
        variant: Some(record.rules().variant.name().into()),
        half_disc: record.half_disc.then_some(true),
        game: record.number,
        pair: record.pair,
        black: known(&record.black),
        white: known(&record.white),
        event: known(&record.event),
        date: record.date.map(|date| date.to_string()),
        start: record.set_up().map(ToString::to_string),
        opening_moves: Some(record.opening).filter(|&count| count > 0),
        moves: record.game.to_string(),
        score: outcome.and_then(|outcome| outcome.margin),
        winner: outcome.map(|outcome| match outcome.winner {
            Some(Color::Black) => Winner::Black,
            Some(Color::White) => Winner::White,
            None => Winner::Draw,
        }),
        end: Some(record.end.name().into()),
        theoretical: record
            .theoretical
            .map(|Theoretical { empties, margin }| Solved { empties, score: margin as i8 }),
        move_scores: (!record.move_scores.is_empty()).then(|| record.move_scores.iter().map(named).collect()),
        best_moves: (!record.best_moves.is_empty())
            .then(|| record.best_moves.iter().map(ToString::to_string).collect()),
        move_figures: (!record.figures.is_empty())
            .then(|| (0..record.game.moves().len()).map(figures).collect()),
    };
    serde_json::to_writer(&mut *out, &line)?;
    writeln!(out)
}
