//! Seeded sets of puzzles, and their diagrams.

use std::{collections::HashSet, fs, path::Path};

use flankbench_board::{Board, Rules, Square};
use flankbench_charts::{Diagram, Page};
use flankbench_job::{Error, Folder, Result, Workers};
use flankbench_players::LuckKey;
use flankbench_solver::{Puzzle, PuzzleError, estimate_nodes};
use flankbench_text::Place;
use serde::Serialize;

use crate::{Event, caution, effort::check_empties, solver};

/// When this many in a row have been seen before, there are taken to be no more.
const MOST_REPEATS: u32 = 200;

/// What a puzzle asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Both sides together end the game, which they can do in only one way.
    Helpmate {
        /// The moves that lead to the position.
        after: u32,
        /// The moves from there to the end.
        moves: u32,
    },
    /// The side to move wins, with only one of its moves.
    Endgame {
        /// The empty squares.
        empties: u32,
    },
}

/// Puzzles that differ even when turned or mirrored. It serializes as the command's JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Puzzles {
    /// The puzzles. A smaller set from the same seed is the start of a larger one.
    pub puzzles: Vec<Posed>,
    /// Whether the stop flag ended the search.
    pub interrupted: bool,
    /// Why there are fewer than were asked for.
    pub warnings: Vec<String>,
}

/// A puzzle in words.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Posed {
    /// The moves from the start, as a transcript.
    pub position: String,
    /// The board string.
    pub board: String,
    /// What to do.
    pub task: String,
    /// The helpmate as a transcript, or the winning move.
    pub answer: String,
    /// The moves to the end of the game.
    pub line: String,
    /// Black's margin there.
    pub score: i32,
    #[serde(skip)]
    puzzle: Puzzle,
    #[serde(skip)]
    kind: PuzzleKind,
}

impl Puzzles {
    /// Makes up to `count` puzzles, which depend only on their kind, the rules and the seed.
    pub fn new(
        kind: PuzzleKind,
        count: usize,
        rules: Rules,
        seed: u64,
        workers: &Workers,
        mut listen: impl FnMut(Event),
    ) -> Result<Self> {
        if let PuzzleKind::Endgame { empties } = kind {
            check_empties(empties)?;
            let nodes = 10.0 * count as f64 * estimate_nodes(rules.variant, empties);
            caution("finding these puzzles", nodes).inspect(|warning| listen(Event::Warning(warning)));
        }
        let key = LuckKey::new(seed, "puzzle", &[]);
        let mut solver = solver(workers);
        let mut set = Self::default();
        let mut seen = HashSet::new();
        let mut repeats = 0;
        for mut luck in (0..).map(|attempt| key.stream(attempt)) {
            if set.puzzles.len() == count || repeats == MOST_REPEATS {
                break;
            }
            let random = &mut |below| luck.below(below);
            let stop = &*workers.stop;
            let found = match kind {
                PuzzleKind::Helpmate { after, moves } => {
                    Puzzle::helpmate(rules.variant, after, moves, random, stop)
                }
                PuzzleKind::Endgame { empties } => Puzzle::endgame(&mut solver, rules, empties, random, stop),
            };
            match found {
                Ok(puzzle) if seen.insert(puzzle.game.board().canonical()) => {
                    set.puzzles.push(Posed::new(puzzle, kind));
                    listen(Event::Done(set.puzzles.len() as u64));
                    repeats = 0;
                }
                Ok(_) => repeats += 1,
                Err(PuzzleError::Stopped) if set.puzzles.is_empty() => return Err(Error::interrupted()),
                Err(error) if set.puzzles.is_empty() => return Err(Error::bad_input(error)),
                Err(error) => {
                    set.interrupted = error == PuzzleError::Stopped;
                    break;
                }
            }
        }
        if set.puzzles.len() < count && !set.interrupted {
            set.warnings.push(format!("only {} different puzzles of this kind turned up", set.puzzles.len()));
        }
        Ok(set)
    }

    /// Writes `puzzle-1.svg` and so on, `puzzles.html` and `puzzles.txt` to a new or empty folder, and the
    /// answers to `answers` within it.
    pub fn write(&self, folder: &Path, png: bool) -> Result<()> {
        let folder = Folder::create(folder)?;
        let answers = folder.path().join("answers");
        fs::create_dir(&answers).map_err(|error| Place::new(answers.display()).unwritable(error))?;
        let write_all =
            |within: &str, stem: &str, title: &str, each: fn(&Posed, usize) -> (Diagram, String)| {
                let mut page = Page::new(title);
                let mut text = String::new();
                for (number, posed) in (1..).zip(&self.puzzles) {
                    let (diagram, line) = each(posed, number);
                    folder.write(&format!("{within}{stem}-{number}.svg"), diagram.svg())?;
                    if png {
                        folder.write(&format!("{within}{stem}-{number}.png"), diagram.png())?;
                    }
                    page.diagram(&diagram);
                    text += &line;
                }
                folder.write(&format!("{within}{stem}s.html"), page.html())?;
                folder.write(&format!("{within}{stem}s.txt"), text)
            };
        write_all("", "puzzle", "Puzzles", Posed::question)?;
        write_all("answers/", "answer", "Answers", Posed::solution)
    }
}

impl Posed {
    fn new(puzzle: Puzzle, kind: PuzzleKind) -> Self {
        let board = puzzle.game.board();
        let mover = board.to_move();
        let line = puzzle.answer.iter().map(Square::to_string).collect::<String>();
        let (task, answer) = match kind {
            PuzzleKind::Helpmate { moves, .. } => {
                let moves = if moves == 1 { "one move".into() } else { format!("{moves} moves") };
                (format!("{mover} to move. Both sides help to end the game in {moves}."), line.clone())
            }
            PuzzleKind::Endgame { .. } => (format!("{mover} to move and win."), puzzle.answer[0].to_string()),
        };
        let position = puzzle.game.to_string();
        let score = mover.sign() * puzzle.score;
        Self { position, board: board.to_string(), task, answer, line, score, puzzle, kind }
    }

    /// The board for a terminal.
    pub fn drawing(&self) -> String {
        self.puzzle.game.board().drawing()
    }

    fn question(&self, number: usize) -> (Diagram, String) {
        let caption = format!("{number}. {}", self.task);
        (diagram(self.puzzle.game.board(), &[], &caption), format!("{}  # {caption}\n", self.position))
    }

    fn solution(&self, number: usize) -> (Diagram, String) {
        let Puzzle { game, answer, score, .. } = &self.puzzle;
        let line = answer.iter().map(Square::to_string).collect::<Vec<_>>().join(" ");
        let caption = format!("{number}. {line}: {score:+} for {}.", game.board().to_move());
        let marked = if matches!(self.kind, PuzzleKind::Helpmate { .. }) { answer } else { &answer[..1] };
        (diagram(game.board(), marked, &caption), caption + "\n")
    }
}

fn diagram(board: &Board, marked: &[Square], caption: &str) -> Diagram {
    let side = board.variant().size();
    let cells = marked.iter().map(|square| (square.row() * side + square.column()) as usize);
    let diagram = Diagram::new(side as usize, &board.cells()).and_then(|diagram| diagram.marks(cells));
    diagram.expect("the squares are those of a board").caption(caption)
}
