//! What a run found.

use std::collections::HashMap;

use flankbench_games::{ClockUse, Cost, PhaseCost};
use flankbench_job::Result;
use flankbench_ratings::{ONE_POSITION, Ranking, RatedPlayer, Results};
use flankbench_stats::{MeanEstimate, PairCounts, PairStatistics, Verdict};
use flankbench_text::printable;
use serde::Serialize;
use serde_json::Value;

use crate::{
    Experiment, Member, Misfit, SweptPlayer, Target, TestSummary, misfit, plan::Plan, steering::Steering,
    sweep, tally::Tally,
};

/// The statistics of a run. All but the times follow from its games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The games played.
    pub games: u64,
    /// The pairs played.
    pub pairs: u64,
    /// The pairs that do not repeat an earlier one move for move.
    pub distinct_pairs: u64,
    /// The different positions from which they started. Errors rest on these.
    pub distinct_openings: u64,
    /// Whether nothing is left to play.
    pub complete: bool,
    /// Whether the same games would be played again, which clocks and outside engines do not promise.
    pub repeatable: bool,
    /// The time that this process spent on games.
    pub seconds: f64,
    /// The ratings.
    #[serde(flatten)]
    pub ranking: Ranking,
    /// The sequential test, if there is one.
    #[serde(flatten)]
    pub test: Option<TestSummary>,
    /// How near it is to the error that was asked for, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// The players in the order of joining, if any has joined or retired since the start.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub league: Vec<Member>,
    /// The players of a sweep, in the order of their values.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sweep: Vec<SweptPlayer>,
    /// The pairings whose scores the ratings do not explain, the most surprising first.
    pub intransitive: Vec<Misfit>,
    /// Black's results over all games.
    pub black: Results,
    /// Black's mean margin in discs.
    pub black_margin: MeanEstimate,
    /// The games that were stopped and solved.
    pub adjudicated: u64,
    /// The games lost off the board. They count as losses, and are left out of disc margins.
    pub forfeits: u64,
    /// Who forfeited them, and why.
    pub forfeited: Vec<Forfeits>,
    /// Whether the first player forfeited more games than the experiment allows, which ended the run.
    pub too_many_forfeits: bool,
    /// How each player that had a clock used it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clocks: Vec<ClockUse>,
    /// Each player's depth, nodes and time in each phase, if the moves were recorded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub phases: Vec<PhaseCost>,
    /// The results of each pairing of the experiment, also of those that have not played.
    pub pairings: Vec<PairingSummary>,
    /// What the user should know before trusting the figures.
    pub warnings: Vec<String>,
    /// The run folder.
    pub out: Option<String>,
    /// The board.
    #[doc(hidden)]
    #[serde(skip)]
    pub variant: flankbench_board::Variant,
}

/// The results of two players against each other, from the side of the first.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PairingSummary {
    /// The first player's name.
    pub first: String,
    /// The second player's name.
    pub second: String,
    /// The pairs played.
    pub pairs: u64,
    /// Those that repeat no earlier one.
    pub distinct_pairs: u64,
    /// How many independent pairs they are worth: the sample size of the error.
    pub effective_pairs: u64,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// The pairs that gave 0, ½, 1, 1½ and 2 points.
    pub pair_counts: PairCounts,
    /// The score, the logistic Elo difference and its error.
    #[serde(flatten)]
    pub statistics: PairStatistics,
    /// The mean margin, in discs a game.
    pub disc_margin: Option<f64>,
    /// Half the width of its 95% interval.
    pub disc_margin_95: Option<f64>,
    /// The results with Black.
    pub as_black: Results,
    /// The results with White.
    pub as_white: Results,
}

/// The games that one player forfeited for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Forfeits {
    /// The player's name.
    pub player: String,
    /// The reason, as in the `end` column.
    pub reason: &'static str,
    /// How many.
    pub games: u64,
}

impl PairingSummary {
    fn new(run: &Tally, pairing: usize, names: &[String]) -> Self {
        let tally = &run.pairings[pairing];
        let effective_pairs = run.effective_pairs(pairing);
        let Results { wins, draws, losses, .. } = tally.as_black + tally.as_white;
        let margin = run.margin(pairing);
        Self {
            first: names[tally.players[0]].clone(),
            second: names[tally.players[1]].clone(),
            pairs: tally.counts.pairs(),
            distinct_pairs: tally.distinct,
            effective_pairs,
            wins,
            draws,
            losses,
            pair_counts: tally.counts,
            statistics: tally.counts.statistics(effective_pairs),
            disc_margin: margin.mean,
            disc_margin_95: margin.error_95,
            as_black: tally.as_black,
            as_white: tally.as_white,
        }
    }
}

impl Summary {
    pub(crate) fn new(tally: &Tally, experiment: &Experiment, plan: &Plan) -> Result<Self> {
        let names = experiment.names();
        let ranking =
            tally.ranking(experiment, experiment.anchor.as_deref())?.with_anchor_elo(experiment.anchor_elo);
        let rows = by_player(&ranking, &names);
        let steering =
            (!experiment.has_fixed_size()).then(|| Steering::new(experiment, plan, tally, &ranking));
        let distinct_pairs = tally.pairings.iter().map(|pairing| pairing.distinct).sum();
        let forfeited = tally.forfeits.iter().map(|(&(player, reason), &games)| Forfeits {
            player: names[player].clone(),
            reason,
            games,
        });
        let mut summary = Self {
            games: 2 * tally.pairs,
            pairs: tally.pairs,
            distinct_pairs,
            distinct_openings: tally.openings.count() as u64,
            complete: tally.is_closed()
                || tally.pairs >= plan.end() && !steering.as_ref().is_some_and(Steering::wants_more),
            repeatable: true,
            seconds: 0.0,
            target: steering.as_ref().and_then(Steering::target),
            league: plan.league.members(&rows),
            sweep: sweep::results(experiment, tally, &ranking.ratings)?,
            intransitive: misfit::find(tally, &rows),
            ranking,
            test: tally.sprt.as_ref().map(|sprt| sprt.summary(tally.too_many_forfeits())),
            black: tally.pairings.iter().fold(Results::default(), |sum, pairing| {
                sum + pairing.as_black + pairing.as_white.reversed()
            }),
            black_margin: tally.black_margin(),
            adjudicated: tally.adjudicated,
            forfeits: tally.forfeits.values().sum(),
            forfeited: forfeited.collect(),
            too_many_forfeits: tally.too_many_forfeits(),
            pairings: (0..tally.pairings.len())
                .map(|pairing| PairingSummary::new(tally, pairing, &names))
                .collect(),
            clocks: Vec::new(),
            phases: Vec::new(),
            warnings: Vec::new(),
            out: None,
            variant: experiment.variant,
        };
        summary.warnings = summary.remarks(tally, experiment, plan);
        summary.warnings.extend(
            steering
                .filter(|_| summary.complete && !tally.is_closed())
                .and_then(|steering| steering.excuse(&summary.ranking)),
        );
        Ok(summary)
    }

    /// Adds what depends on the players' times, which are in the order of their `names`.
    pub(crate) fn add_costs(&mut self, names: &[String], costs: &[Cost]) {
        self.clocks = ClockUse::of(names, costs);
        for swept in &mut self.sweep {
            let cost = names.iter().zip(costs).find(|(name, _)| **name == swept.player);
            swept.seconds_per_move = cost.and_then(|(_, cost)| cost.seconds_per_move());
        }
    }

    fn remarks(&self, tally: &Tally, experiment: &Experiment, plan: &Plan) -> Vec<String> {
        let mut remarks: Vec<_> = experiment.notes.iter().map(|note| printable(note).into_owned()).collect();
        let lone_values = experiment.sweep.iter().filter_map(sweep::Sweep::lone_value);
        remarks.extend(lone_values.map(|cause| format!("The {}.", printable(&cause))));
        if !self.complete {
            let total =
                if experiment.error.is_none() { format!(" of {}", plan.limit) } else { String::new() };
            remarks.push(format!("The run is unfinished: {}{total} pairs are played.", self.pairs));
        }
        if tally.rounds > plan.openings && experiment.openings != "none" {
            remarks.push(format!(
                "The list ran out: its {} openings were used again to make {} pairs a pairing.",
                plan.openings, tally.rounds
            ));
        }
        if self.distinct_pairs < self.pairs {
            remarks.push(format!(
                "Only {} of {} pairs are distinct. The others repeat one move for move and add no evidence.",
                self.distinct_pairs, self.pairs
            ));
        }
        match self.distinct_openings {
            1 if tally.rounds > 1 || experiment.openings == "none" => remarks.push(ONE_POSITION.into()),
            openings if tally.openings_came_again() => remarks.push(format!(
                "Pairs from the same position are not independent, so errors rest on the {openings} different openings."
            )),
            _ => {}
        }
        if let Some(most) = experiment.max_forfeits.filter(|_| self.too_many_forfeits) {
            let first = printable(&self.pairings[0].first);
            remarks
                .push(format!("The run has failed: `{first}` forfeited more games than the {most} allowed."));
        }
        if let [only] = &tally.pairings[..]
            && only.mirrored == self.pairs
            && self.pairs > 0
        {
            remarks.push("No game differed: the two players made the same moves in every pair.".into());
        }
        remarks.extend(tally.sprt.iter().flat_map(|sprt| sprt.remarks()));
        remarks.extend(self.ranking.remarks());
        let retired = self.league.iter().filter(|member| member.retired.is_some()).count();
        if !self.intransitive.is_empty() && (experiment.adaptive || retired > 0) {
            remarks.push(format!(
                "The results are not transitive: the ratings do not explain the score of {} of the pairings. So the ratings depend on who met whom, and a round robin may give others.",
                self.intransitive.len()
            ));
        }
        remarks
    }

    /// The one pairing of a match.
    pub fn only_pairing(&self) -> Option<&PairingSummary> {
        self.pairings.first().filter(|_| self.pairings.len() == 1)
    }

    /// How the run ended as a check: its test's verdict, or a fail for too many forfeits.
    pub fn verdict(&self) -> Option<Verdict> {
        if self.too_many_forfeits { Some(Verdict::Fail) } else { self.test.as_ref().map(|test| test.verdict) }
    }

    /// The JSON of the command line. The fields of a match's one pairing stand at the top too.
    pub fn to_json(&self) -> Value {
        let fields = |value: serde_json::Result<Value>| match value {
            Ok(Value::Object(fields)) => fields,
            _ => Default::default(),
        };
        let mut all = fields(serde_json::to_value(self.only_pairing()));
        all.extend(fields(serde_json::to_value(self)));
        all.into()
    }

    /// The same to serialize. For a large tournament it takes a tenth of the memory of a [`Value`].
    pub fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Json<'a> {
            Match(Value),
            Tournament(&'a Summary),
        }
        if self.only_pairing().is_some() { Json::Match(self.to_json()) } else { Json::Tournament(self) }
    }
}

/// The rows of a ranking, in the order of the players' names.
pub(crate) fn by_player<'a>(ranking: &'a Ranking, names: &[String]) -> Vec<&'a RatedPlayer> {
    let rows: HashMap<_, _> = ranking.ratings.iter().map(|row| (&row.player, row)).collect();
    names.iter().map(|name| rows[name]).collect()
}
