use flankbench_board::{Convention, Form};
use flankbench_perft::simd_in_use;
use flankbench_text::counted;
use serde_json::{Map, json};

use crate::{Context, Exit, Result, grid::list};

#[derive(clap::Args)]
pub struct Perft {
    /// The plies to count down to
    depth: u32,
    /// start, a transcript such as f5d6c3, a board string with the side to move, or a file
    #[arg(long, default_value = "start", allow_hyphen_values = true)]
    position: String,
    /// Give the leaves below each first move
    #[arg(long)]
    divide: bool,
    /// standard: a pass is a ply, and a finished game is a leaf at every greater depth; edax: such a game counts
    /// nothing; free-pass: a pass costs no ply
    #[arg(long, value_name = "standard|edax|free-pass", default_value = "standard")]
    convention: Convention,
    /// The form of the kernel
    #[arg(long, value_enum, default_value_t = Kernel::Lanes)]
    kernel: Kernel,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kernel {
    /// A different position in each vector lane
    Lanes,
    /// One position at a time, as search goes
    Single,
}

impl Perft {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (_, board) = context.position_and_board(&self.position)?;
        let (form, kernel) =
            if self.kernel == Kernel::Lanes { (Form::Lanes, "lanes") } else { (Form::Single, "single") };
        let count = crate::perft(&board, self.depth, self.convention, form, context)?;
        let simd = simd_in_use(context.workers.simd, form, board.variant());
        let threads = context.workers.threads;
        let by_move = count.by_move.iter().filter(|_| self.divide);
        let by_move = by_move
            .map(|(square, leaves)| (square.map_or("pass".into(), |square| square.to_string()), *leaves));

        let mut json = json!({
            "leaves": count.leaves,
            "seconds": count.seconds,
            "simd": simd.name(),
            "kernel": kernel,
            "threads": threads,
            "depth": self.depth,
            "convention": self.convention.to_string(),
        });
        if self.divide {
            json["divide"] =
                by_move.clone().map(|(name, leaves)| (name, leaves.into())).collect::<Map<_, _>>().into();
        }
        context.answer(&json, || {
            let speed = count.leaves as f64 / count.seconds / 1e6;
            let totals = [
                ("Leaves", count.leaves.to_string()),
                ("Seconds", format!("{:.3} ({speed:.0} million leaves a second)", count.seconds)),
                ("Kernel", format!("{simd}, {kernel}, {}", counted(threads as u64, "thread"))),
            ];
            list(by_move.map(|(name, leaves)| (name, leaves.to_string()))) + &list(totals)
        })?;
        Ok(Exit::Done)
    }
}
