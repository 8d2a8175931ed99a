//! Reusing a search tree whose nodes lie in one arena, with siblings together.

use std::ops::Range;

/// A copy of `root`, which comes first, and of all that lies below it in `nodes`. `relink` sets the index of a
/// node's first child, and gives the range that its children had before.
pub fn subtree<N: Copy>(nodes: &[N], root: N, relink: impl Fn(&mut N, u32) -> Range<usize>) -> Vec<N> {
    let mut kept = vec![root];
    let mut next = 0;
    while next < kept.len() {
        let first_child = kept.len() as u32;
        let children = relink(&mut kept[next], first_child);
        kept.extend_from_slice(&nodes[children]);
        next += 1;
    }
    kept
}
