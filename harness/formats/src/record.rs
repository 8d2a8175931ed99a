//! A game and what is known about it.

use flankbench_board::{Board, Game, Rules, Square};
use flankbench_text::Place;

use crate::{Date, End, MoveFigures, Outcome, Parsed};

/// A game, an opening or a position, as any format holds it.
///
/// ```
/// use flankbench_board::{Game, Variant};
/// use flankbench_formats::{End, Place, Record};
///
/// let record = Record::new(Game::parse("d3c3b3d2e1d6d7e3f4", Variant::Othello)?, Place::new("mine"));
/// assert_eq!(record.end, End::Normal);
/// assert_eq!(record.outcome().unwrap().margin, Some(64));
/// # Ok::<(), flankbench_board::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The start and the moves, all legal. A bare position has no moves.
    pub game: Game,
    /// Where it was read, for messages.
    pub place: Place,
    /// Black's name; empty if unknown.
    pub black: String,
    /// White's name; empty if unknown.
    pub white: String,
    /// The tournament or server; empty if unknown.
    pub event: String,
    /// When it was played.
    pub date: Option<Date>,
    /// How it ended.
    pub end: End,
    /// The result that the file gives, where the board gives another or none.
    pub recorded: Option<Outcome>,
    /// Whether a level game goes to Black.
    pub half_disc: bool,
    /// Its number in a run.
    pub number: Option<u64>,
    /// The number of its pair in a run.
    pub pair: Option<u64>,
    /// How many of its moves were given as an opening.
    pub opening: usize,
    /// The solved moves of its [`position`](Self::position), from OBF.
    pub move_scores: Vec<MoveScore>,
    /// The moves that are named as best there, without a score.
    pub best_moves: Vec<Square>,
    /// Its solved value late in the game, from WTHOR.
    pub theoretical: Option<Theoretical>,
    /// What the players said of their moves: an entry for each move of the game, or none if nothing is known.
    pub figures: Vec<MoveFigures>,
    /// What the file calls its opening, where it does not give the moves of that.
    pub(crate) opening_name: String,
}

/// What a move is worth under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveScore {
    /// The move; `None` is a pass.
    pub square: Option<Square>,
    /// The final margin of the side that makes it.
    pub score: i32,
}

/// How a game would have ended under perfect play from some point on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theoretical {
    /// The number of empty squares at that point.
    pub empties: u8,
    /// Black's final margin.
    pub margin: i32,
}

impl Record {
    /// A game of which nothing else is known.
    pub fn new(game: Game, place: Place) -> Self {
        Self {
            end: if game.is_over() { End::Normal } else { End::Unfinished },
            game,
            place,
            black: String::new(),
            white: String::new(),
            event: String::new(),
            date: None,
            recorded: None,
            half_disc: false,
            number: None,
            pair: None,
            opening: 0,
            move_scores: Vec::new(),
            best_moves: Vec::new(),
            theoretical: None,
            figures: Vec::new(),
            opening_name: String::new(),
        }
    }

    /// The rules under which it was played.
    pub fn rules(&self) -> Rules {
        Rules::new(self.game.start().variant(), self.half_disc)
    }

    /// The board after the last move. A bare position is as written, even if its side must pass.
    pub fn position(&self) -> Board {
        if self.game.moves().is_empty() { *self.game.start() } else { *self.game.board() }
    }

    /// Whether it was played until neither side could move.
    pub fn is_finished(&self) -> bool {
        self.game.is_over()
    }

    /// Whether either side passed.
    pub fn has_pass(&self) -> bool {
        self.game.steps().any(|step| step.after_pass)
    }

    /// The result: the recorded one, or else that of a finished board.
    pub fn outcome(&self) -> Option<Outcome> {
        self.recorded.or_else(|| self.outcome_on_board())
    }

    /// The figures of the move that has `ply` moves before it, passes not counted.
    pub fn figures_of(&self, ply: usize) -> MoveFigures {
        self.figures.get(ply).copied().unwrap_or_default()
    }

    /// The game must have such a move.
    pub(crate) fn set_figures(&mut self, ply: usize, figures: MoveFigures) {
        if !figures.is_empty() {
            self.figures.resize(self.game.moves().len(), MoveFigures::default());
            self.figures[ply] = figures;
        }
    }

    pub(crate) fn with_rules(game: Game, place: &Place, rules: Rules) -> Self {
        Self { half_disc: rules.half_disc, ..Self::new(game, place.clone()) }
    }

    pub(crate) fn outcome_on_board(&self) -> Option<Outcome> {
        self.is_finished().then(|| Outcome::from_margin(self.game.board().score(), self.rules()))
    }

    /// Keeps the result that a file gives, unless the board says as much.
    pub(crate) fn set_outcome(&mut self, given: Option<Outcome>) {
        let repeats = |given: &Outcome, board: Outcome| {
            given.winner == board.winner && given.margin.is_none_or(|margin| Some(margin) == board.margin)
        };
        self.recorded =
            given.filter(|given| !self.outcome_on_board().is_some_and(|board| repeats(given, board)));
    }

    /// Keeps the end that a file gives, unless the board contradicts it.
    pub(crate) fn set_end(&mut self, end: End) -> Parsed<()> {
        if end == End::Normal && !self.is_finished() {
            let count = self.game.moves().len();
            return Err(format!(
                "the end is given as `normal`, but the game is not over after its {count} moves"
            ));
        }
        if end != End::Unfinished {
            self.end = end;
        }
        Ok(())
    }

    /// The start, unless it is the usual one.
    pub(crate) fn set_up(&self) -> Option<&Board> {
        Some(self.game.start()).filter(|start| **start != Board::start(start.variant()))
    }
}
