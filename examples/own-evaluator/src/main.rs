//! Every flankbench command, with one more kind of player:
//!
//! ```sh
//! cargo run --release -p own-evaluator -- match corners:depth=3,worth=20 mobility:depth=3
//! ```

use flankbench::{
    board::{Bits, Kernel, Position},
    players::{Evaluator, Kind, Value},
};

/// Wants moves, and corners much more.
struct Corners {
    worth: Value,
}

impl Evaluator for Corners {
    #[inline(always)]
    fn evaluate<K: Kernel>(&self, position: &Position<K>) -> Value {
        let corners = |discs: K::Bits| (discs & position.corners()).count();
        let moves = position.moves().count() - position.opponent_moves().count();
        moves + self.worth * (corners(position.mover()) - corners(position.opponent()))
    }
}

fn main() -> std::process::ExitCode {
    let kind = Kind::evaluator("corners", "Wants moves, and corners much more", |options| {
        Ok(Corners { worth: options.number("worth", 0..=1000)? })
    });
    flankbench::main([kind.option("worth", Some("10"), "How many moves a corner is worth")])
}
