//! From tags and moves to a record.

use flankbench_board::{Color, Game, Variant};
use flankbench_text::{Place, Result, Text, excerpt};

use super::split::{Section, Sections};
use super::{FIRST_IS, XOT_MOVES};
use crate::notation::starts_with_square;
use crate::notes::Notes;
use crate::outcome::{Tally, ambiguous};
use crate::parser::Parser;
use crate::{Date, End, Outcome, Parsed, ReadOptions, Record};

pub(crate) struct Games {
    sections: Sections,
    options: ReadOptions,
}

impl Games {
    pub(crate) fn new(text: Text, options: ReadOptions) -> Self {
        Self { sections: Sections::new(text), options }
    }

    fn record(&self, section: &Section, place: &Place) -> Parsed<Record> {
        if let Some(fault) = &section.fault {
            return Err(fault.clone());
        }
        let is_xot = section.tag("variant").is_some_and(|name| name.eq_ignore_ascii_case("xot"));
        let variant = match section.tag("variant") {
            None => self.options.rules.variant,
            Some(name)
                if is_xot || ["standard", "normal"].iter().any(|usual| usual.eq_ignore_ascii_case(name)) =>
            {
                Variant::Othello
            }
            Some(name) => name.parse().map_err(|cause| format!("{cause}"))?,
        };
        let mut game = section.tag("fen").map_or(Ok(Game::new(variant)), |fen| parse_fen(fen, variant))?;
        game.play_transcript(&section.moves).map_err(|cause| cause.to_string())?;
        let mut record = Record::with_rules(game, place, self.options.rules);
        [record.black, record.white, record.event] =
            ["black", "white", "event"].map(|name| section.name(name).to_owned());
        let mut dates = section.tags.iter().filter(|(name, _)| name == "date");
        record.date = dates.find_map(|(_, date)| Date::parse(date));
        if is_xot && record.set_up().is_none() {
            record.opening = XOT_MOVES.min(record.game.moves().len());
        } else if let Some(opening) = section.tag("opening") {
            let mut given = Game::from_board(*record.game.start());
            if given.play_transcript(opening).is_ok() && record.game.moves().starts_with(given.moves()) {
                record.opening = given.moves().len();
            } else {
                record.opening_name = opening.to_owned();
            }
        }
        // Other programs call any game `normal` that was not forfeited.
        let end = section.tag("termination").and_then(termination);
        record.set_end(end.filter(|&end| end != End::Normal).unwrap_or(record.end))?;
        read_figures(section, &mut record);
        Ok(record)
    }

    fn outcome(&self, section: &Section, record: &Record) -> Result<Option<Outcome>> {
        let mut results = section.tag("result").into_iter().chain(section.closing.as_deref());
        let Some(result) = results.find(|&result| result != "*") else { return Ok(None) };
        let tally = Tally::parse(result).ok_or_else(|| {
            record.place.error(format_args!("`{}` is not a result such as 1-0 or 40-24", excerpt(result)))
        })?;
        let order = section.position("white").zip(section.position("black"));
        let named_first =
            if order.is_some_and(|(white, black)| white < black) { Color::White } else { Color::Black };
        let stated = section.tag(FIRST_IS).map(|first| first.eq_ignore_ascii_case("white"));
        let stated = stated.map(|white| if white { Color::White } else { Color::Black });
        let reading = |first| tally.outcome(first, record.rules());
        // A finished board shows which way round the result is meant.
        let on_board =
            record.outcome_on_board().filter(|_| !record.end.is_forfeit()).map(|outcome| outcome.winner);
        let agrees = |first| reading(Some(first)).filter(|outcome| Some(outcome.winner) == on_board);
        let outcome = reading(stated.or(self.options.first_figure(named_first)));
        let outcome = outcome.or_else(|| agrees(Color::Black)).or_else(|| agrees(Color::White));
        // On a level board neither reading agrees, and the board counts.
        let outcome = outcome.or(record.outcome_on_board().filter(|_| !record.end.is_forfeit()));
        outcome.map(Some).ok_or_else(|| record.place.unreadable(ambiguous(result)))
    }
}

impl Parser for Games {
    fn next_record(&mut self, notes: &mut Notes) -> Result<Option<Record>> {
        let Some((section, place)) = self.sections.next()? else { return Ok(None) };
        let mut record = self.record(&section, &place).map_err(|cause| place.error(cause))?;
        let stated = notes.excuse(self.outcome(&section, &record))?;
        notes.settle(&mut record, stated);
        Ok(Some(record))
    }
}

/// Gives each move the figures in the comments that follow it.
fn read_figures(section: &Section, record: &mut Record) {
    if section.comments.is_empty() {
        return;
    }
    let movers: Vec<_> = record.game.steps().map(|step| step.board.to_move()).collect();
    let moves = section.moves.as_bytes();
    let mut played = 0;
    let mut counted = 0;
    for (length, comment) in &section.comments {
        played += moves[counted..*length].windows(2).filter(|pair| starts_with_square(pair)).count();
        counted = *length;
        // A comment may also follow a pass or the number of a move.
        let follows_square =
            matches!(moves[..*length], [.., b'0'..=b'9', b' '] | [.., b'0'..=b'9', b',', b' ']);
        if follows_square && (1..=movers.len()).contains(&played) {
            let mut figures = record.figures_of(played - 1);
            figures.read_comment(comment, movers[played - 1]);
            record.set_figures(played - 1, figures);
        }
    }
}

/// Our names, and those of the PGN standard.
fn termination(text: &str) -> Option<End> {
    match text.to_ascii_lowercase().as_str() {
        "time forfeit" | "time" => Some(End::Timeout),
        "abandoned" => Some(End::Resign),
        "rules infraction" => Some(End::Illegal),
        ours => ours.parse().ok(),
    }
}

/// Reads rows from the last to the first, `p` for Black and `P` for White, then `b` or `w`.
fn parse_fen(fen: &str, variant: Variant) -> Parsed<Game> {
    let bad = || format!("`{}` is not a FEN of the {variant} board", excerpt(fen));
    let mut fields = fen.split_whitespace();
    let mut board = String::new();
    for row in fields.next().unwrap_or_default().rsplit('/') {
        let before = board.len();
        for cell in row.replace("10", "55").chars() {
            match cell {
                'p' => board.push('X'),
                'P' => board.push('O'),
                _ => board.extend((0..cell.to_digit(10).ok_or_else(bad)?).map(|_| '-')),
            }
        }
        if board.len() - before != variant.size() as usize {
            return Err(bad());
        }
    }
    board += match fields.next() {
        Some("b" | "B") => " X",
        Some("w" | "W") => " O",
        _ => return Err(bad()),
    };
    Game::parse(&board, variant).map_err(|cause| format!("FEN: {cause}"))
}
