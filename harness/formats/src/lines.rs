//! One game or position on each line: transcripts and OBF.

use std::io::{self, Write};

use flankbench_board::{Color, Game, NotationError, Variant};
use flankbench_text::{Line, Result, Text, excerpt, parse_number, unguard};

use crate::line_parts::{LineParts, has_square, is_word_gap};
use crate::notation::{board_length, board_string, is_row, split_board, starts_with_board};
use crate::notes::Notes;
use crate::obf::{best_moves, parse_best_moves, parse_move_scores, split_best_moves};
use crate::outcome::Tally;
use crate::parser::Parser;
use crate::{Outcome, ReadOptions, Record, ScoreIs};

/// More lines of prose than this are not a title but some other kind of file.
const MAX_TITLE_LINES: usize = 10;

pub(crate) struct Games {
    text: Text,
    options: ReadOptions,
}

impl Games {
    pub(crate) fn new(mut text: Text, options: ReadOptions, warnings: &mut Vec<String>) -> Result<Self> {
        let lines = || (1..).zip(text.preview().lines().map(content)).filter(|(_, line)| !line.is_empty());
        let titles: Vec<_> = lines().take_while(|(_, line)| is_title(line)).collect();
        let Some(&(last, _)) = titles.last() else { return Ok(Self { text, options }) };
        if let Some((number, _)) = titles.iter().find(|(_, title)| is_row(title)) {
            let cause =
                "the board is drawn over several lines; write all its rows on one, then the side to move";
            return Err(text.place().at_line(*number).unreadable(cause));
        }
        if titles.len() > MAX_TITLE_LINES || lines().nth(titles.len()).is_none() {
            return Err(text.place().at_line(titles[0].0).unreadable(format_args!(
                "`{}` is not a transcript or a board, nor the start of WTHOR, GGF, SGF, PGN, games.csv or JSON",
                excerpt(titles[0].1)
            )));
        }
        for (number, title) in titles {
            warnings.push(format!(
                "{}: `{}` was taken for a title",
                text.place().at_line(number),
                excerpt(title)
            ));
        }
        for _ in 0..last {
            text.next_line()?;
        }
        Ok(Self { text, options })
    }
}

impl Parser for Games {
    fn next_record(&mut self, notes: &mut Notes) -> Result<Option<Record>> {
        while let Some(line) = self.text.next_line()? {
            if !content(line.text).is_empty() {
                return parse(line, self.options, notes).map(Some);
            }
        }
        Ok(None)
    }
}

fn parse(line: Line, options: ReadOptions, notes: &mut Notes) -> Result<Record> {
    let (text, best) = split_best_moves(content(line.text));
    let variant = options.rules.variant;
    let mut scores = "";
    let (board, parts) = if starts_with_board(text) {
        let (board, mut rest) = split_board(text, variant);
        // The scored moves begin with the first item that has a colon.
        if let Some(at) = rest.split_once(':').and_then(|(before, _)| before.rfind(';')) {
            (rest, scores) = rest.split_at(at);
        }
        (Some(board), LineParts::of(rest))
    } else {
        (None, LineParts::of(text))
    };
    let game = replay(board.as_deref(), &parts, text, variant).map_err(|cause| line.error(cause))?;
    let mut record = Record::with_rules(game, &line.place(), options.rules);
    record.move_scores = parse_move_scores(scores, &record.position()).map_err(|cause| line.error(cause))?;
    if let Some(best) = best {
        let names = best.split(is_word_gap);
        record.best_moves = parse_best_moves(names, &record.position()).map_err(|cause| line.error(cause))?;
    }
    if parts.is_named {
        notes.count("words beside the moves were taken for a name, which is not kept", &record.place);
    }
    if let Some(word) = parts.result.filter(|&word| word != "*") {
        let stated = result(word, &record, options);
        if stated.is_none() {
            notes.count("the number after the moves is no result, and is not kept", &record.place);
        }
        let could_be_discs = word.bytes().all(|byte| byte.is_ascii_digit()) && word != "1";
        let is_guess = could_be_discs && stated.is_some() && options.score_is.is_none();
        if is_guess && notes.needs_results && !record.is_finished() && !record.game.moves().is_empty() {
            notes.count(
                "the number after the moves was read as Black's margin; `--score-is` says otherwise",
                &record.place,
            );
        }
        notes.settle(&mut record, stated);
    }
    Ok(record)
}

fn replay(
    board: Option<&str>,
    parts: &LineParts,
    text: &str,
    variant: Variant,
) -> std::result::Result<Game, NotationError> {
    let Some(board) = board else {
        // A number or a name alone is no game.
        return Game::parse(if parts.moves.is_empty() { text } else { parts.moves }, variant);
    };
    let mut game = Game::parse(board, variant)?;
    game.play_transcript(parts.moves)?;
    Ok(game)
}

/// The result after the moves, which is Black's. After a bare position it is that of the side to move.
fn result(word: &str, record: &Record, options: ReadOptions) -> Option<Outcome> {
    let rules = options.rules;
    if let Some(tally) = Tally::parse(word) {
        return tally.outcome(options.first_figure(Color::Black), rules);
    }
    for (letter, winner) in [('B', Color::Black), ('W', Color::White)] {
        if let Some(discs) = word.strip_prefix(letter).and_then(parse_number) {
            return Some(Outcome::won_by(winner, discs, rules));
        }
    }
    let number = parse_number(word)?;
    if record.game.moves().is_empty() {
        return Outcome::from_number(number * f64::from(record.position().to_move().sign()), rules);
    }
    match options.score_is {
        Some(meaning) => meaning.outcome(number, rules),
        // A margin is even, so 1 and -1 only name the winner.
        None if number.abs() == 1.0 => Some(Outcome { winner: rules.winner(number as i32), margin: None }),
        None => {
            // A finished board shows when the number is Black's discs, or a point that White won.
            let on_board = record.outcome_on_board();
            let agrees = |meaning: ScoreIs| {
                let stated = meaning.outcome(number, rules)?;
                on_board.filter(|board| {
                    stated.winner == board.winner && (stated.margin.is_none() || stated == *board)
                })
            };
            agrees(ScoreIs::Discs)
                .or_else(|| agrees(ScoreIs::Points))
                .or_else(|| ScoreIs::Margin.outcome(number, rules))
        }
    }
}

/// A line without its comment, and without what a spreadsheet puts round a cell.
fn content(line: &str) -> &str {
    let padding = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let line = unguard(line.trim_start_matches(padding));
    // The board with eight corners has `#` for the squares that it lacks.
    let board = if starts_with_board(line) { board_length(line) } else { 0 };
    let comment = [line[board..].find(['#', '%', '`']), line[board..].find("//")].into_iter().flatten().min();
    line[..comment.map_or(line.len(), |at| board + at)].trim_end_matches(padding)
}

fn is_title(line: &str) -> bool {
    let mistyped_moves = line.contains(|c: char| c.is_ascii_digit()) && !line.contains(char::is_whitespace);
    let board = starts_with_board(line) || (board_length(line) == line.len() && line.contains(['X', 'O']));
    !(has_square(line) || mistyped_moves || board || line.eq_ignore_ascii_case("start"))
}

pub(crate) fn write_transcript(record: &Record, out: &mut impl Write) -> io::Result<()> {
    match (record.set_up().map(board_string), record.game.moves()) {
        (None, []) => write!(out, "start"),
        (None, _) => write!(out, "{}", record.game),
        (Some(start), []) => write!(out, "{start}"),
        (Some(start), _) => write!(out, "{start} {}", record.game),
    }?;
    writeln!(out, "{}", best_moves(record).map(|best| format!("; {best}")).unwrap_or_default())
}
