//! What an analysis found, in sentences.

use std::collections::{BTreeMap, BTreeSet};

use super::{listings::source, with_error};
use crate::{Analysis, Attempt, HeadToHead, Mistake, PlayerAccuracy, mistakes::position};

/// A sentence names no more positions than this.
const MOST_NAMED: usize = 20;

pub(super) fn discs(discs: f64, is_exact: bool) -> String {
    if is_exact { format!("{discs:.0}") } else { format!("{discs:.1}") }
}

impl Analysis {
    /// What it found, with the main sentence first.
    #[doc(hidden)]
    pub fn answer(&self) -> Vec<String> {
        match &self.comparison {
            Some(comparison) => self.duel_answer(comparison),
            None if self.positions > 0 => self.suite_answer(),
            None => self.solved_sentence().into_iter().chain(self.judged_sentence()).collect(),
        }
    }

    /// Which figures are exact, and how the others come about.
    #[doc(hidden)]
    pub fn method(&self) -> String {
        let judge = self.judge.as_deref().unwrap_or_default();
        let solved = match self.empties {
            0 => "No move is solved. Moves".into(),
            empties => format!(
                "Moves from {empties} empty squares on are solved, so their figures are exact. Earlier moves"
            ),
        };
        format!(
            "{solved} are judged by {judge}: a move loses the discs by which the judge's own move looks better."
        )
    }

    fn duel_answer(&self, comparison: &HeadToHead) -> Vec<String> {
        let HeadToHead { players, margin, explained, .. } = comparison;
        let figure = |discs: f64, error| with_error(format!("{discs:.1}"), error, 1);
        let mut sentences = Vec::new();
        if comparison.games > 0 {
            let part = if self.judge.is_some() {
                "any phase".into()
            } else {
                format!("the last {} squares", self.empties)
            };
            sentences.push(match &comparison.weakness {
                Some(weak) => format!(
                    "{} loses {} discs a game more than {} in {}.",
                    weak.player,
                    figure(weak.discs, Some(weak.discs_95)),
                    players[usize::from(weak.player == players[0])],
                    if self.judge.is_some() { format!("the {}", weak.phase) } else { part },
                ),
                None => {
                    format!("Neither {} nor {} clearly loses more discs in {part}.", players[0], players[1])
                }
            });
            let sign = if *margin < 0.0 { -1.0 } else { 1.0 };
            let real = format!(
                "In {} games {} was behind by {} discs a game",
                comparison.games,
                players[usize::from(*margin < 0.0)],
                figure(sign * margin, comparison.margin_95)
            );
            sentences.push(match comparison.explained_share {
                Some(share) => format!(
                    "{real}. The costs of the moves explain {} of those, or {:.0}%.",
                    figure(sign * explained, comparison.explained_95),
                    100.0 * share
                ),
                None => format!("{real}, which may be chance."),
            });
        }
        let total: u64 = comparison.forfeits.iter().sum();
        if let Some(first) = self.forfeited.first() {
            let by_each = players.iter().zip(comparison.forfeits).filter(|&(_, games)| games > 0);
            let by_each =
                Vec::from_iter(by_each.map(|(player, games)| format!("{player} forfeited {games}")));
            let sentence = format!(
                "{} of the games, whose pairs are left out of the comparison. The first is {} ({}), after {}. A run \
                 keeps the exchange in its folder logs.",
                by_each.join(" and "),
                first.place(),
                first.record.end.name(),
                position(&first.record.game)
            );
            // Where so many games are lost off the board, that is the answer.
            sentences.insert(if 10 * total > comparison.games { 0 } else { sentences.len() }, sentence);
        }
        if self.judge.is_none() && comparison.explained_share.is_some_and(|share| share < 0.8) {
            sentences.push("The rest went earlier in the game, where only a --judge can find it.".into());
        }
        sentences
    }

    /// Who is nearest to perfect play in the moves that were solved.
    fn solved_sentence(&self) -> Option<String> {
        let lost =
            |of: &PlayerAccuracy| (of.accuracy.discs_lost_per_move, of.accuracy.discs_lost_per_move_95);
        let figure = |of| with_error(format!("{:.2}", lost(of).0), lost(of).1, 2);
        let reach = |of, side: f64| lost(of).0 + side * lost(of).1.unwrap_or(f64::INFINITY);
        let players = Vec::from_iter(self.players.iter().filter(|of| lost(of).0.is_finite()));
        let (&best, others) = players.split_first()?;
        let start = format!("In the last {} squares, {} loses", self.empties, best.player);
        let (beside, other) = match others.iter().find(|other| reach(other, -1.0) <= reach(best, 1.0)) {
            Some(rival) => ("but is not clear of", rival),
            None if others.is_empty() => return Some(format!("{start} {} discs a move.", figure(best))),
            None => ("ahead of", &others[0]),
        };
        Some(format!(
            "{start} the fewest discs of {} players ({} a move), {beside} {} ({}).",
            players.len(),
            figure(best),
            other.player,
            figure(other)
        ))
    }

    /// Who loses least and most in the moves that were judged, over all phases.
    fn judged_sentence(&self) -> Option<String> {
        let mut totals = BTreeMap::<&str, (f64, f64)>::new();
        for phase in self.judged.iter().filter(|phase| phase.moves > 0) {
            let (discs, moves) = totals.entry(&phase.player).or_default();
            *discs += phase.discs_lost_per_move * phase.moves as f64;
            *moves += phase.moves as f64;
        }
        let mut means =
            Vec::from_iter(totals.into_iter().map(|(name, (discs, moves))| (name, discs / moves)));
        means.sort_by(|a, b| a.1.total_cmp(&b.1));
        let [(best, least), .., (worst, most)] = means[..] else { return None };
        Some(format!(
            "In the judged moves, the losses run from {least:.2} discs a move for {best} to {most:.2} for {worst}."
        ))
    }

    fn suite_answer(&self) -> Vec<String> {
        let mut names = BTreeSet::new();
        let first =
            self.attempts.iter().map(|attempt| &attempt.player).take_while(|&name| names.insert(name));
        let players = Vec::from_iter(first);
        let hits = |name: &String| self.attempts.iter().filter(|of| of.player == *name && of.hit).count();
        let share = |name: &String| {
            format!(
                "{} of {} positions ({:.1}%)",
                hits(name),
                self.positions,
                100.0 * hits(name) as f64 / self.positions as f64
            )
        };
        let mut sentences = Vec::new();
        if let Some(least) = self.at_least {
            let failed = Vec::from_iter(self.failures().map(|player| player.player.as_str()));
            sentences.push(match failed.is_empty() {
                true => format!("Passed: the share of best moves is at least {:.1}%.", 100.0 * least),
                false => format!(
                    "Failed: the share of best moves is below {:.1}% for {}.",
                    100.0 * least,
                    failed.join(" and ")
                ),
            });
        }
        sentences.extend(players.iter().map(|name| format!("{name} finds a best move in {}.", share(name))));
        if players.len() == 2 {
            for (one, other) in [(0, 1), (1, 0)] {
                let only = self.attempts.chunks(2).filter(|both| both[one].hit && !both[other].hit);
                let places = Vec::from_iter(only.map(|both| self.place(&both[one])));
                let more = if places.len() > MOST_NAMED { " and more" } else { "" };
                sentences.push(match places.len() {
                    0 => format!("{} solves none that {} does not.", players[one], players[other]),
                    count => format!(
                        "{} solves {count} that {} does not: {}{more}.",
                        players[one],
                        players[other],
                        places[..count.min(MOST_NAMED)].join(", ")
                    ),
                });
            }
        }
        sentences
    }

    /// Where a position of a suite stands. Its file is named if there are several.
    pub(super) fn place(&self, attempt: &Attempt) -> String {
        let is_one_file = self.attempts[0].file == self.attempts[self.attempts.len() - 1].file;
        match attempt.file_line {
            Some(line) if is_one_file => format!("line {line}"),
            Some(line) => format!("{} line {line}", attempt.file),
            None => attempt.file.clone(),
        }
    }
}

impl Mistake {
    /// Where it is and what happened, in a line.
    #[doc(hidden)]
    pub fn description(&self) -> String {
        let Self { game, ply, player, played, .. } = self;
        let better = self.better.as_deref().unwrap_or("the best move");
        format!(
            "game {game}, move {}: {player} plays {played}, but {better} is {}{} discs better ({}).",
            ply + 1,
            if self.exact { "" } else { "about " },
            discs(self.loss, self.exact),
            source(self.exact)
        )
    }
}
