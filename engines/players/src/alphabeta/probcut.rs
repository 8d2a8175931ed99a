//! Selective search, after Michael Buro's Multi-ProbCut: where a shallow search lies far outside the
//! window, the deep one is taken to lie outside too. How far is measured for each stage and depth.

use flankbench_board::{Bits, Kernel, Position};

use super::search::{Search, WIN};
use crate::{Evaluator, Options, Probe, SpecError, Value, budget::Halt};

/// How sure a cut must be.
#[derive(Clone, Copy)]
pub(super) struct ProbCut {
    /// In 256ths of a standard deviation.
    deviations: i64,
}

impl ProbCut {
    pub fn from_options(options: &Options, evaluator: &impl Evaluator) -> Result<Option<Self>, SpecError> {
        let Some(deviations) = options.optional("probcut", 0.1..=10.0)? else { return Ok(None) };
        let empties = 1..=options.setup().rules.variant.squares().len();
        if empties
            .flat_map(|empties| (2..=8).filter_map(move |depth| evaluator.probe(empties, depth)))
            .count()
            == 0
        {
            return Err(
                options.error("probcut= needs an evaluator whose errors were measured, such as `pattern`")
            );
        }
        Ok(Some(Self { deviations: libm::round(256.0 * deviations) as i64 }))
    }

    /// A bound for a search of the empty window below `beta`, if a probe makes one likely.
    #[inline(always)]
    pub fn cut<E: Evaluator, K: Kernel>(
        self,
        search: &mut Search<E>,
        position: &Position<K>,
        depth: u32,
        beta: Value,
    ) -> Result<Option<Value>, Halt> {
        let empties = position.empties().len();
        let probe = search.evaluator.probe(empties, depth).filter(|probe| probe.depth < depth);
        // A search that sees the end of the game is left to see it.
        let Some(Probe { depth, spread }) = probe.filter(|_| depth < empties && beta.abs() < WIN / 2) else {
            return Ok(None);
        };
        let margin = (i64::from(spread) * self.deviations / 256).clamp(0, i64::from(WIN / 4)) as Value;
        let guess = search.leaf(position);
        // Only the side to which the evaluation leans is worth a probe.
        let (high, bound) = if guess >= beta { (true, beta + margin) } else { (false, beta - margin) };
        let value = if depth == 0 { guess } else { search.node(position, depth, bound - 1, bound)? };
        Ok(((value >= bound) == high).then_some(beta - Value::from(!high)))
    }
}
