//! The legend, which sits above the data and so never covers it.

use crate::scene::{Anchor, Scene, Xy};
use crate::text::LABEL;

const ROW: f64 = 19.0;
const GAP: f64 = 18.0;

/// Lists `names` in one row, or else in columns. `key` draws the sample of an entry, `key_width`
/// wide, around a centre. Entries without a name are left out.
pub fn draw(scene: &mut Scene, names: &[&str], key_width: f64, key: impl Fn(&mut Scene, usize, Xy)) {
    let entries: Vec<(usize, String)> = (names.iter().enumerate())
        .filter(|(_, name)| !name.is_empty())
        .map(|(index, name)| (index, LABEL.fit(name, scene.room() - key_width - 6.0)))
        .collect();
    if entries.is_empty() {
        return;
    }
    let width = |column: &[(usize, String)]| {
        key_width + 6.0 + LABEL.widest(column.iter().map(|(_, name)| name)) + GAP
    };
    let rows = (2..=entries.len())
        .rev()
        .map(|columns| entries.len().div_ceil(columns))
        .find(|&rows| entries.chunks(rows).map(width).sum::<f64>() <= scene.room() + GAP)
        .unwrap_or(entries.len());
    let mut left = Scene::MARGIN;
    for column in entries.chunks(rows) {
        for (row, (index, name)) in column.iter().enumerate() {
            let y = scene.height + 6.0 + ROW * row as f64;
            key(scene, *index, (left + key_width / 2.0, y));
            scene.text(name, (left + key_width + 6.0, y + 1.0), Anchor::Start, LABEL);
        }
        left += width(column);
    }
    scene.height += ROW * rows as f64 + 4.0;
}
