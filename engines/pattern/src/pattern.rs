use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

use flankbench_board::{Bits, Kernel, KernelTask, Position, Simd, Variant};
use flankbench_players::{Evaluator, Kind, Options, SpecError, Value};
use flankbench_solver::Guide;

use crate::{
    features::{Features, SPAN},
    weights::{DISC, Weights, stage},
};

/// This name stands for these weights in every release. Better ones get a new name.
const BUILT_IN: &str = "othello-1";

/// The `pattern` kind of player, for a [`Registry`](flankbench_players::Registry).
pub fn kind() -> Kind {
    Kind::evaluator("pattern", "Adds up learned tables of edges, corners and lines; 8×8 only", from_options)
        .option("weights", Some(BUILT_IN), "The name of built-in weights, or a file that `train` made")
}

fn from_options(options: &Options) -> Result<Pattern, SpecError> {
    let variant = options.setup().rules.variant;
    if variant.size() != 8 {
        return Err(options.error(format!(
            "its tables are for the 8×8 board of othello and reversi, not for {variant}; `stability` plays on any"
        )));
    }
    if options.text("weights") == Some(BUILT_IN) {
        return Ok(Pattern::built_in());
    }
    Pattern::read(&options.file("weights").unwrap_or_default()).map_err(SpecError::new)
}

/// The learned evaluator. Its values mean nothing on a board that is not 8×8. Cloning it is cheap.
#[derive(Clone)]
pub struct Pattern {
    features: &'static Features,
    /// The entries of each stage in turn, and then enough zeros for the last to have a whole span.
    tables: Arc<Vec<i16>>,
    /// For [`Guide`], which is given no kernel.
    simd: Simd,
}

impl Pattern {
    /// The weights that come with flankbench. They are unpacked on the first call.
    pub fn built_in() -> Self {
        static PATTERN: LazyLock<Pattern> = LazyLock::new(|| {
            let weights = Weights::from_bytes(include_bytes!("../../../data/weights/othello-1.weights"));
            Pattern::new(&weights.unwrap_or_default())
        });
        PATTERN.clone()
    }

    /// The weights of a file that `flankbench train` made.
    pub fn read(path: &Path) -> flankbench_text::Result<Self> {
        Ok(Self::new(&Weights::read(path)?))
    }

    #[doc(hidden)]
    pub fn new(weights: &Weights) -> Self {
        let features = Features::get();
        let entries = &features.weight_of_entry;
        let mut tables = vec![0; (crate::weights::STAGES - 1) * entries.len() + SPAN];
        for (table, values) in tables.chunks_mut(entries.len()).zip(weights.values.chunks(features.weights()))
        {
            table.iter_mut().zip(entries).for_each(|(entry, &weight)| *entry = values[weight as usize]);
        }
        Self { features, tables: Arc::new(tables), simd: Simd::best() }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn value<K: Kernel>(&self, kernel: K, mover: u64, opponent: u64) -> Value {
        let start = stage((!(mover | opponent)).len()) * self.features.weight_of_entry.len();
        let table = &self.tables[start..][..SPAN];
        let mut sum = 0;
        for entry in self.features.entries(kernel, mover, opponent) {
            sum += Value::from(table[entry as usize]);
        }
        sum
    }
}

impl Evaluator for Pattern {
    #[inline(always)]
    fn evaluate<K: Kernel>(&self, position: &Position<K>) -> Value {
        if K::Bits::STRIDE != 8 {
            return 0;
        }
        let (kernel, mover, opponent) =
            (position.kernel(), position.mover().into(), position.opponent().into());
        kernel.enter(
            #[inline(always)]
            || self.value(kernel, mover as u64, opponent as u64),
        )
    }

    fn disc(&self) -> f32 {
        DISC as f32
    }
}

impl Guide for Pattern {
    fn margin(&self, mover: u64, opponent: u64) -> i32 {
        struct Margin<'a>(&'a Pattern, u64, u64);

        impl KernelTask for Margin<'_> {
            type Output = Value;

            #[inline(always)]
            fn run<K: Kernel>(self, kernel: K) -> Value {
                kernel.enter(
                    #[inline(always)]
                    || self.0.value(kernel, self.1, self.2),
                )
            }
        }

        self.simd.run(Variant::Othello, Margin(self, mover, opponent)) * (128 / DISC)
    }
}
