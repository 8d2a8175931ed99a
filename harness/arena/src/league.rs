//! What has become of a run's players since it began, and so what is left to play.

use flankbench_job::Hashes;
use flankbench_stats::Estimate;
use serde::{Deserialize, Serialize};

use crate::{Experiment, RatedPlayer, plan::Leg};

/// It is empty for a run of a fixed size that has never grown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct League {
    /// The index of the first player of each addition.
    pub(crate) additions: Vec<usize>,
    /// Only the players from this index on are to play more, against anyone.
    pub(crate) first_newcomer: usize,
    pub(crate) retired: Vec<Retired>,
    /// The pairs that are decided on. A run of a fixed size goes on from them until all pairings are full.
    pub(crate) legs: Vec<Leg>,
}

/// A player who keeps its results and does not play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Retired {
    pub player: usize,
    pub reason: String,
    /// Whether the user asked. Otherwise it comes back if it is there again when the league is next changed.
    pub for_good: bool,
    /// What the run's files were when it left. Newcomers may have other files of the same names.
    pub file_hashes: Hashes,
}

/// A player of a run that has grown.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// Its name.
    pub player: String,
    /// 0 if it was there from the start, and otherwise the number of the addition that brought it.
    pub joined: usize,
    /// Why it does not play, if it has retired or sits out.
    pub retired: Option<String>,
    /// Whether it only sits out, and plays again once it is back unchanged.
    pub sits_out: bool,
    /// Its rating.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The games that it played.
    pub games: u64,
}

impl League {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn retirement(&self, player: usize) -> Option<&Retired> {
        self.retired.iter().find(|retired| retired.player == player)
    }

    /// Whether each of so many players still plays.
    pub(crate) fn active(&self, players: usize) -> Vec<bool> {
        let mut active = vec![true; players];
        self.retired.iter().for_each(|retired| active[retired.player] = false);
        active
    }

    /// Whether it names only players and pairings that the experiment has.
    pub(crate) fn fits(&self, experiment: &Experiment) -> bool {
        let players = experiment.players.len();
        let mut named = self.retired.iter().map(|retired| retired.player).chain([self.first_newcomer]);
        let mut met = self.legs.iter().flat_map(|leg| &leg.0);
        named.all(|player| player < players)
            && met.all(|&([first, second], _)| {
                first < second && second < players && (first == 0 || !experiment.gauntlet)
            })
    }

    /// The players in the order of joining, if any has joined or retired. `rows` are in that order.
    pub(crate) fn members(&self, rows: &[&RatedPlayer]) -> Vec<Member> {
        if self.additions.is_empty() && self.retired.is_empty() {
            return Vec::new();
        }
        let member = |(player, row): (usize, &&RatedPlayer)| Member {
            player: row.player.clone(),
            joined: self.additions.partition_point(|&first| first <= player),
            retired: self.retirement(player).map(|retired| retired.reason.clone()),
            sits_out: self.retirement(player).is_some_and(|retired| !retired.for_good),
            estimate: row.estimate,
            games: row.games,
        };
        rows.iter().enumerate().map(member).collect()
    }
}
