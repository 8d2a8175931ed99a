//! Who met whom, and who scored against whom.

/// Players divided into numbered sets.
pub(super) struct Partition {
    /// The set of each player.
    pub(super) set_of: Vec<usize>,
    /// The players of each set, in rising order.
    pub(super) members: Vec<Vec<usize>>,
}

/// The strongly connected components of a graph, by Kosaraju's algorithm. They are numbered so
/// that every arc between two of them runs from the lower number to the higher.
pub(super) fn components(players: usize, arcs: impl Iterator<Item = (usize, usize)>) -> Partition {
    // Players' numbers take four bytes here, since a large field has millions of arcs.
    let mut forward = vec![Vec::new(); players];
    let mut backward = vec![Vec::new(); players];
    for (from, to) in arcs {
        forward[from].push(to as u32);
        backward[to].push(from as u32);
    }
    let mut seen = vec![false; players];
    let finished: Vec<usize> =
        (0..players).flat_map(|start| explore(start, &mut forward, &mut seen)).collect();
    seen.fill(false);
    let mut partition = Partition { set_of: vec![0; players], members: Vec::new() };
    for &start in finished.iter().rev() {
        let mut members = explore(start, &mut backward, &mut seen);
        if !members.is_empty() {
            members.sort_unstable();
            for &player in &members {
                partition.set_of[player] = partition.members.len();
            }
            partition.members.push(members);
        }
    }
    partition
}

/// The unseen players that `start` reaches, in the order in which a depth-first search leaves
/// them. It uses up their arcs, and does not recurse, since a chain of players can be long.
fn explore(start: usize, arcs: &mut [Vec<u32>], seen: &mut [bool]) -> Vec<usize> {
    let (mut path, mut finished) = (Vec::new(), Vec::new());
    let mut next = Some(start);
    loop {
        match next {
            Some(player) if !seen[player] => {
                seen[player] = true;
                path.push(player);
            }
            Some(_) => {}
            None => finished.extend(path.pop()),
        }
        match path.last() {
            Some(&player) => next = arcs[player].pop().map(|next| next as usize),
            None => return finished,
        }
    }
}
