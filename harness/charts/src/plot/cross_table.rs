//! The cross table as a heat map. Rows carry a name and a number, and columns the number.

use super::frame;
use crate::palette::{self, GRID, MUTED};
use crate::scene::{Anchor, Rect, Scene, Xy};
use crate::text::{Font, LABEL, NOTE};

const MOST_PLAYERS: usize = 100;

#[derive(Clone, Debug)]
pub struct CrossTable {
    names: Vec<String>,
    /// How many players there were before the limit.
    players: usize,
    /// In row order.
    scores: Vec<Option<f64>>,
}

impl CrossTable {
    pub fn new(mut names: Vec<String>, mut score: impl FnMut(usize, usize) -> Option<f64>) -> Self {
        let players = names.len();
        names.truncate(MOST_PLAYERS);
        let side = names.len();
        let scores = (0..side * side).map(|cell| score(cell / side, cell % side)).collect();
        Self { names, players, scores }
    }

    pub fn draw(&self, scene: &mut Scene) {
        if self.names.is_empty() {
            return frame::note_no_data(scene);
        }
        let side = self.names.len() as f64;
        // A small table grows wider than the chart rather than lose the numbers in its cells.
        let (size, least) = if side <= 20.0 { (12.0, 22.0) } else { (10.0, 12.0) };
        let font = Font { size, ..LABEL };
        let names = font.widest(&self.names).min(scene.width * 0.46);
        let numbers = font.width(&side.to_string());
        let left = (Scene::MARGIN + names + numbers + 16.0).round();
        let width = ((scene.width - Scene::MARGIN - left) / side).floor().clamp(least, 96.0);
        let cell = (width, width.min(36.0));
        let top = scene.height + 18.0;
        let area = Rect::new((left, top), (left + cell.0 * side, top + cell.1 * side));
        scene.width = scene.width.max(area.right + Scene::MARGIN);

        let muted = Font { colour: MUTED, ..font };
        for (index, name) in self.names.iter().enumerate() {
            let (number, middle) = ((index + 1).to_string(), index as f64 + 0.5);
            let y = top + cell.1 * middle + 1.0;
            scene.text(&font.fit(name, names), (left - numbers - 16.0, y), Anchor::End, font);
            scene.text(&number, (left - 6.0, y), Anchor::End, muted);
            if numbers + 3.0 <= cell.0 || index == 0 || (index + 1) % 5 == 0 {
                scene.text(&number, (left + cell.0 * middle, top - 9.0), Anchor::Middle, muted);
            }
        }
        self.draw_cells(scene, area, cell);
        scene.height = area.bottom + 16.0;
        draw_key(scene, left);
        frame::note_left_out(scene, self.scores.iter().flatten().filter(|score| !is_score(score)).count());
        frame::note_limit(scene, self.names.len(), self.players, "players");
    }

    fn draw_cells(&self, scene: &mut Scene, area: Rect, (width, height): Xy) {
        let side = self.names.len();
        let size = [12.0, 10.0, 9.0, 8.0]
            .into_iter()
            .find(|&size| Font { size, ..LABEL }.width(">99") + 3.0 <= width);
        for (index, score) in self.scores.iter().enumerate() {
            let (row, column) = (index / side, index % side);
            let (x, y) = (area.left + width * (column as f64 + 0.5), area.top + height * (row as f64 + 0.5));
            let cell = Rect::around((x, y), width - 1.0, height - 1.0);
            match score.filter(is_score) {
                Some(score) => {
                    let colour = palette::diverging(score);
                    scene.rect(cell, colour);
                    if let Some(size) = size {
                        let font = Font::new(size, palette::ink_on(colour));
                        scene.text(&percent(score, width >= 48.0), (x, y + 1.0), Anchor::Middle, font);
                    }
                }
                None if row == column => {
                    scene.line([(cell.left, cell.top), (cell.right, cell.bottom)], 1.0, GRID)
                }
                None => scene.disc((x, y), 1.25, palette::series(7)),
            }
        }
    }
}

fn is_score(score: &f64) -> bool {
    (0.0..=1.0).contains(score)
}

/// Only a clean sweep reads as 0 or 100.
fn percent(score: f64, roomy: bool) -> String {
    let decimals = usize::from(roomy);
    let text = format!("{:.decimals$}", 100.0 * score.abs());
    match text.as_str() {
        "100" if score < 1.0 => ">99".to_owned(),
        "100.0" if score < 1.0 => ">99.9".to_owned(),
        "0" if score > 0.0 => "<1".to_owned(),
        "0.0" if score > 0.0 => "<0.1".to_owned(),
        _ => text,
    }
}

/// The colour scale and what it means.
fn draw_key(scene: &mut Scene, left: f64) {
    const STEPS: u8 = 41;
    const STEP: f64 = 6.0;
    let width = STEP * f64::from(STEPS);
    let (left, top) = (left.min(scene.width - Scene::MARGIN - width - 12.0), scene.height);
    for step in 0..STEPS {
        // Each step reaches the right end, so that no seam shows between two.
        let rect = Rect::new((left + STEP * f64::from(step), top), (left + width, top + 10.0));
        scene.rect(rect, palette::diverging(f64::from(step) / f64::from(STEPS - 1)));
    }
    for percent in [0.0, 25.0, 50.0, 75.0, 100.0] {
        let at = (left + width * percent / 100.0, top + 21.0);
        scene.text(&format!("{percent}"), at, Anchor::Middle, NOTE);
    }
    scene.height = top + 27.0;
    let area = Rect::new((left - 20.0, top), (left + width + 20.0, top));
    frame::level_label(scene, area, "Score of the row against the column (%)");
}
