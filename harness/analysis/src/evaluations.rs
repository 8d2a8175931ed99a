//! The players' own evaluations beside the judge's, or beside exact scores.

use std::collections::BTreeMap;

use flankbench_board::Phase;
use serde::Serialize;

use crate::{correlation::Correlation, judged::Judged};

/// The discs in one step of a curve.
const STEP: f64 = 6.0;
/// Fewer values make no point of a curve.
const FEWEST_IN_STEP: u64 = 3;
/// Fewer values give no cause for a remark.
const FEWEST_REMARKED: u64 = 100;
/// Of two players in the same games, one whose correlation is lower by this much misses something.
const BLIND_SPOT: f64 = 0.15;

/// How the evaluations that one player gave in one phase compare with the true values: exact scores where
/// there are any, and else the judge's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OwnEvaluation {
    /// The name.
    pub player: String,
    /// `opening`, `middle game` or `endgame`.
    pub phase: &'static str,
    /// The positions in which it gave one.
    pub positions: u64,
    /// How many of those have an exact score.
    pub exact_positions: u64,
    /// From -1 to 1, whatever the player's scale. It is `None` if either value never varies.
    pub correlation: Option<f64>,
    /// What the player makes of one true disc: the slope of its values on the true ones.
    pub scale: Option<f64>,
    /// The discs by which it is too hopeful, on average.
    pub bias: f64,
    /// The root mean square of its error, in discs.
    pub rms_error: f64,
    /// `wrong sign`, `blind spot` or `wrong scale`, if the figures suggest one.
    pub remark: Option<&'static str>,
    /// The mean true value and the mean of its own, for each range of true values.
    #[serde(skip)]
    pub(crate) curve: Vec<[f64; 2]>,
}

#[derive(Default)]
pub(crate) struct Evaluations(BTreeMap<String, [Sums; 3]>);

#[derive(Default)]
struct Sums {
    all: Correlation,
    exact: u64,
    steps: BTreeMap<i32, Correlation>,
}

impl Evaluations {
    pub fn add(&mut self, game: &Judged) {
        for verdict in &game.verdicts {
            let Some(own) = game.own_value(verdict) else { continue };
            // Some engines give thousands for a won game.
            let most = 100.0 * f64::from(verdict.board.variant().squares().len());
            let own = own.clamp(-most, most);
            let sums = &mut self.0.entry(game.player(verdict).into()).or_default()[verdict.phase() as usize];
            sums.all.add(verdict.before, own);
            sums.exact += u64::from(verdict.is_exact);
            sums.steps.entry((verdict.before / STEP).round() as i32).or_default().add(verdict.before, own);
        }
    }

    /// By phase, and then by name.
    pub fn finish(&self) -> Vec<OwnEvaluation> {
        let mut rows = Vec::new();
        for phase in Phase::ALL {
            let players = self.0.iter().map(|(player, phases)| (player, &phases[phase as usize]));
            let players = Vec::from_iter(players.filter(|(_, sums)| sums.all.count > 0));
            let rival = players.iter().filter_map(|(_, sums)| sums.all.coefficient()).reduce(f64::max);
            let rival = rival.filter(|_| players.len() == 2);
            rows.extend(players.iter().map(|(player, sums)| sums.row(player, phase, rival)));
        }
        rows
    }
}

impl Sums {
    /// `rival` is the better correlation of the two players, if there are two.
    fn row(&self, player: &str, phase: Phase, rival: Option<f64>) -> OwnEvaluation {
        let all = &self.all;
        let remark = match all.coefficient().zip(all.slope()).filter(|_| all.count >= FEWEST_REMARKED) {
            Some((..-0.2, _)) => Some("wrong sign"),
            Some((correlation, _))
                if correlation < rival.map_or(0.2, |rival| (rival - BLIND_SPOT).max(0.2)) =>
            {
                Some("blind spot")
            }
            Some((0.5.., ..0.4 | 2.5..)) => Some("wrong scale"),
            _ => None,
        };
        let steps = self.steps.values().filter(|step| step.count >= FEWEST_IN_STEP);
        OwnEvaluation {
            player: player.into(),
            phase: phase.name(),
            positions: all.count,
            exact_positions: self.exact,
            correlation: all.coefficient(),
            scale: all.slope(),
            bias: all.bias(),
            rms_error: all.rms_error(),
            remark,
            curve: steps.map(Correlation::means).collect(),
        }
    }
}
