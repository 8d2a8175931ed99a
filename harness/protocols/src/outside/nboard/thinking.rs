//! The figures in what an NBoard engine says between `go` and its move.

use std::collections::HashMap;

use flankbench_board::Square;

use crate::{
    outside::{
        Answer,
        figures::{Figures, parse_count, parse_eval},
    },
    protocol::Action,
};

pub(super) struct Thinking {
    empties: u32,
    nodes: Option<u64>,
    /// The latest line on each move.
    lines: HashMap<Square, Figures>,
}

impl Thinking {
    pub fn new(empties: u32) -> Self {
        Self { empties, nodes: None, lines: HashMap::new() }
    }

    /// Takes in `nodestats NODES SECONDS` and `search PV EVAL 0 DEPTH`, and the same from a `book`.
    pub fn hear(&mut self, line: &str) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["nodestats", nodes, ..] => self.nodes = parse_count(nodes).or(self.nodes),
            ["search" | "book", variation, eval, _, depth, ..] => {
                // A pair of values has one for each side that a draw may be given to.
                let eval = eval.split(',').next().and_then(parse_eval);
                let figures = Figures { eval, depth: self.parse_depth(depth), nodes: None };
                self.lines.extend(first_square(variation).map(|square| (square, figures)));
            }
            _ => {}
        }
    }

    /// Reads `move/eval/seconds`, in which Edax writes blanks for the slashes. NTest leaves out an
    /// evaluation of 0, but has given it in a line before.
    pub fn answer(&self, text: &str) -> Option<Answer> {
        let mut fields = text.split_whitespace().flat_map(|word| word.split('/'));
        let action = Action::parse(fields.next()?)?;
        let line = match action {
            Action::Play(square) => self.lines.get(&square).copied().unwrap_or_default(),
            _ => Figures::default(),
        };
        let eval = fields.next().and_then(parse_eval).or(line.eval);
        Some(Answer { action, figures: Figures { eval, depth: line.depth, nodes: self.nodes } })
    }

    /// `12` and `12@73%` are depths. `100%` and `91%W` say how sure a search to the end of the game is.
    fn parse_depth(&self, word: &str) -> Option<u32> {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.starts_with('%') { Some(self.empties) } else { word[..word.len() - rest.len()].parse().ok() }
    }
}

/// The first move of `F5d6C3` or `F10-E9`.
fn first_square(variation: &str) -> Option<Square> {
    let digits = variation.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    variation.get(..=digits)?.parse().ok()
}
