//! What each format cannot hold.

use std::fmt;

use flankbench_board::Variant;
use flankbench_text::counted;

use crate::{End, Format, Record};

/// Something about a game that a format may be unable to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// The moves that led to the last position.
    Moves,
    /// The players' names.
    Names,
    /// A name exactly as it is spelled.
    Spelling,
    /// The event.
    Event,
    /// The year and the day.
    Date,
    /// A year other than the first game's.
    Year,
    /// The day within the year.
    Day,
    /// A result that the board does not show.
    Result,
    /// A result whose margin is unknown, or one that no board gives.
    Margin,
    /// That a game has no result.
    NoResult,
    /// How a game ended.
    End,
    /// The pair and the length of the opening.
    Pair,
    /// A variant other than Othello.
    Variant,
    /// The half-disc rule.
    HalfDisc,
    /// The scores of a position's moves.
    MoveScores,
    /// The theoretical score of WTHOR.
    TheoreticalScore,
    /// The evaluations, depths, nodes and times of the moves.
    Figures,
    /// The moves that are named as best in a position.
    BestMoves,
}

impl Detail {
    /// What `format` cannot hold of `record`. WTHOR adds what depends on the rest of its file.
    pub(crate) fn lost(record: &Record, format: Format) -> Vec<Self> {
        use Format::{GamesCsv, Ggf, JsonLines, Obf, Pgn, Sgf, Transcripts, Wthor};

        let bare = matches!(format, Transcripts | Obf);
        let ours = matches!(format, GamesCsv | JsonLines);
        let undescribed = bare || format == GamesCsv;
        let breaks_line =
            [&record.black, &record.white, &record.event].iter().any(|name| name.contains(['\n', '\r']));
        let has_winner = record.outcome().is_some_and(|outcome| outcome.winner.is_some());
        let margin_lost = record.recorded.is_some_and(|outcome| match outcome.margin {
            None => matches!(format, GamesCsv | Wthor),
            Some(_) if format == Sgf => record.end.is_forfeit() && has_winner,
            Some(margin) => margin % 2 != 0 && matches!(format, Pgn | Wthor),
        });
        // These formats cannot say why a result stands against a finished board, as one with komi does.
        let result_lost = record.is_finished()
            && match format {
                Ggf | Sgf | Pgn => !record.end.is_forfeit(),
                _ => format == Wthor,
            };
        let end_lost = match record.end {
            End::Normal | End::Unfinished => false,
            End::Resign | End::Timeout if format == Ggf || (format == Sgf && has_winner) => false,
            _ => !ours && format != Pgn,
        };
        let variant = record.rules().variant;
        let looks_like_othello = variant == Variant::Reversi && record.game.start().empties().len() <= 60;
        let details = [
            (Self::Moves, format == Obf && !record.game.moves().is_empty()),
            (Self::Names, bare && !(record.black.is_empty() && record.white.is_empty())),
            (Self::Spelling, matches!(format, Pgn | Sgf) && breaks_line),
            (Self::Event, undescribed && !record.event.is_empty()),
            (Self::Date, undescribed && record.date.is_some()),
            (Self::Day, format == Wthor && record.date.is_some_and(|date| date.day.is_some())),
            (Self::Result, (bare || result_lost) && record.recorded.is_some()),
            (Self::Margin, margin_lost),
            (Self::End, end_lost),
            (Self::Pair, !ours && (record.pair.is_some() || record.opening > 0)),
            (
                Self::Variant,
                undescribed && variant != Variant::Othello || format == Ggf && looks_like_othello,
            ),
            (Self::HalfDisc, format != JsonLines && record.half_disc),
            (Self::MoveScores, !matches!(format, Obf | JsonLines) && !record.move_scores.is_empty()),
            (Self::BestMoves, !bare && format != JsonLines && !record.best_moves.is_empty()),
            (Self::TheoreticalScore, !matches!(format, Wthor | JsonLines) && record.theoretical.is_some()),
            (Self::Figures, !matches!(format, Ggf | Pgn | JsonLines) && !record.figures.is_empty()),
        ];
        details.into_iter().filter_map(|(detail, lost)| lost.then_some(detail)).collect()
    }

    fn description(self) -> &'static str {
        match self {
            Self::Moves => "moves; the last position is written",
            Self::Names => "players' names",
            Self::Spelling => "some names as they are spelled",
            Self::Event => "events",
            Self::Date => "dates",
            Self::Year => "more than one year; every game gets that of the first",
            Self::Day => "the day of a game, only its year",
            Self::Result => "a result that the board does not show",
            Self::Margin => "some margins, such as an unknown or odd one; the winner is kept",
            Self::NoResult => {
                "a game with no result; other programs will take the discs on the board for one"
            }
            Self::End => "how a game ended",
            Self::Pair => "pairs or the length of the opening, on which the errors of `rate` rest",
            Self::Variant => "the variant; give it when reading the file",
            Self::HalfDisc => "the half-disc rule",
            Self::BestMoves => "the best moves of positions",
            Self::MoveScores => "the scores of moves",
            Self::TheoreticalScore => "theoretical scores as they were given",
            Self::Figures => "the evaluations, depths, nodes and times of moves",
        }
    }
}

/// A detail that was not written. It prints as a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The format that was written.
    pub format: Format,
    /// What it could not hold.
    pub detail: Detail,
    /// How many games that touched.
    pub games: u64,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, detail, games } = self;
        write!(f, "{format} cannot hold {} ({})", detail.description(), counted(*games, "game"))
    }
}
