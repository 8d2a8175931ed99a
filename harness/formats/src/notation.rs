//! Boards and moves as other programs spell them.

use flankbench_board::{Board, Color, Game, NotationError, Variant};
use flankbench_text::excerpt;

use crate::Parsed;

/// The cells of the smallest board.
const FEWEST_CELLS: usize = 16;

/// Our spelling of a cell. The board with eight corners has `#` for the squares that it lacks.
fn cell(letter: char) -> Option<char> {
    match letter {
        'X' | 'x' | '*' | 'B' | 'b' | '●' => Some('X'),
        'O' | 'o' | 'W' | 'w' | '○' => Some('O'),
        '-' | '.' | '_' => Some('-'),
        '#' => Some('#'),
        _ => None,
    }
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || "/;,".contains(letter)
}

pub(crate) fn starts_with_square(text: &[u8]) -> bool {
    matches!(text, [b'a'..=b'j' | b'A'..=b'J', b'0'..=b'9', ..])
}

pub(crate) fn is_pass(name: &str) -> bool {
    ["pa", "ps", "pass", "--"].iter().any(|pass| pass.eq_ignore_ascii_case(name))
}

/// The length of the cells at the start of a line, with any letter for the side to move.
fn cells_length(line: &str) -> usize {
    let mut word = 0;
    // The usual letters need no closer look, except that the last may be a minus.
    let usual = line.bytes().take_while(|byte| matches!(byte, b'X' | b'O' | b'-')).count().saturating_sub(1);
    for (offset, letter) in line[usual..].char_indices() {
        let at = usual + offset;
        let rest = &line.as_bytes()[at..];
        // A board that lacks squares lacks the first.
        let is_comment = rest.starts_with(b"//") || (letter == '#' && !line.starts_with('#'));
        if is_comment || starts_with_square(rest) || matches!(rest, [b'-', b'0'..=b'9', ..]) {
            return at;
        }
        if is_gap(letter) {
            word = at;
        } else if cell(letter).is_none() {
            // A later word that only begins like cells, as `Black` does, is no part of them.
            return if word > 0 && !"%`\"".contains(letter) { word } else { at };
        }
    }
    line.len()
}

/// The length of the board string at the start of a line, up to its last disc or its side to move.
pub(crate) fn board_length(line: &str) -> usize {
    line[..cells_length(line)].trim_end_matches(|letter| !matches!(cell(letter), Some('X' | 'O'))).len()
}

/// Whether a line starts with at least the cells of the smallest board, and is no row of stars.
pub(crate) fn starts_with_board(line: &str) -> bool {
    let board = &line[..board_length(line)];
    board.len() > FEWEST_CELLS && board.contains(|letter| cell(letter).is_some() && !"*#".contains(letter))
}

/// Whether a line is one row of a drawing of the board, with discs and empty squares.
pub(crate) fn is_row(line: &str) -> bool {
    cells_length(line) == line.len() && line.contains(['X', 'O']) && !starts_with_board(line)
}

/// The board at the start of a line in our spelling, and the text after it.
pub(crate) fn split_board(line: &str, variant: Variant) -> (String, &str) {
    let (cells, after) = line.split_at(cells_length(line));
    let mut board = String::with_capacity(cells.len());
    board.extend(cells.chars().filter_map(cell));
    let is_whole = [variant.size().pow(2), variant.squares().len()].contains(&(board.len() as u32));
    if is_whole && let Some((side, after)) = side_after(cells, after) {
        return (format!("{board} {}", side.letter()), after);
    }
    let after = &line[board_length(line)..];
    board.truncate(board.rfind(['X', 'O']).map_or(0, |last| last + 1));
    // A letter that is no cell stays with the board, for the message about that.
    let stray = after.trim_start_matches(|letter| cell(letter).is_some());
    if stray.starts_with(char::is_alphabetic) && !starts_with_square(stray.as_bytes()) {
        let stray = stray.chars().take(1).collect::<String>();
        return (board + &stray, "");
    }
    (board, after)
}

/// The side to move, where no letter gives it: a word does, or a bare score stands for X.
fn side_after<'a>(cells: &str, after: &'a str) -> Option<(Color, &'a str)> {
    let after = after.trim_start_matches(is_gap);
    let strip = |text: &'a str, word: &str| {
        text.split_at_checked(word.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(word))
            .map(|(_, rest)| rest)
    };
    for (word, side) in [("black", Color::Black), ("white", Color::White)] {
        if let Some(rest) = strip(after, word) {
            return Some((side, strip(rest, " to move").unwrap_or(rest)));
        }
    }
    // A last cell that stands alone is a side to move, after too few cells.
    let last_word = cells.split(is_gap).rfind(|word| !word.is_empty())?;
    (last_word.chars().count() > 1 && flankbench_text::parse_number(after).is_some())
        .then_some((Color::Black, after))
}

/// Reads `start`, a transcript, a board string in any spelling, or such a board and moves from there.
pub fn parse_game(text: &str, variant: Variant) -> Result<Game, NotationError> {
    if !starts_with_board(text) {
        return Game::parse(text, variant);
    }
    let (board, moves) = split_board(text, variant);
    let mut game = Game::parse(&board, variant)?;
    game.play_transcript(moves)?;
    Ok(game)
}

/// A board string that no other program will take for a comment.
pub(crate) fn board_string(board: &Board) -> String {
    board.to_string().replace('#', "-")
}

/// How GGF and SGF name a side.
pub(crate) fn initial(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}

/// Plays a move that a file gives to one side. Passes are made by the rules, so a written one is only checked.
pub(crate) fn play_for(game: &mut Game, color: Color, name: &str) -> Parsed<()> {
    let number = game.moves().len() + 1;
    let to_move = game.board().to_move();
    match (is_pass(name), color == to_move, game.is_over()) {
        (true, true, false) => {
            Err(format!("move {number}: {color} passes but can play {}", game.legal_moves()))
        }
        (true, ..) => Ok(()),
        (false, false, false) => {
            Err(format!("move {number} ({}) is {color}'s, but {to_move} is to move", excerpt(name)))
        }
        (false, ..) => {
            let square = name.parse().map_err(|cause| format!("move {number}: {cause}"))?;
            game.play(square).map_err(|cause| cause.to_string())
        }
    }
}
