//! A run that has grown, and results that one scale of ratings does not explain.

use std::collections::{HashMap, HashSet};

use flankbench_arena::{Member, Misfit, Summary};
use flankbench_charts::{Axis, Chart, Table};

use crate::{Report, answer::side, plots::interval};

const MOST_MISFITS: usize = 20;

impl Report {
    pub(crate) fn league(&mut self, summary: &Summary) {
        let members = &summary.league;
        if members.is_empty() {
            return;
        }
        self.page().heading("In the order of joining");
        self.chart("league", chart(summary));
        let any_retired = members.iter().any(|member| member.retired.is_some());
        let mut table = Table::new(
            ["Order", "Player", "Elo, 95%", "Games", "Joined"]
                .into_iter()
                .chain(any_retired.then_some("Not playing")),
        );
        for (place, Member { player, estimate, games, retired, sits_out, joined, .. }) in
            (1_u32..).zip(members)
        {
            let joined = if *joined == 0 { "at the start".into() } else { format!("in addition {joined}") };
            let cells = [place.to_string(), player.clone(), estimate.to_string(), games.to_string(), joined];
            let state = if *sits_out { "sits out" } else { "retired" };
            table.row(cells.into_iter().chain(retired.as_ref().map(|reason| format!("{state}: {reason}"))));
        }
        self.page().table(&table);
    }

    pub(crate) fn misfits(&mut self, summary: &Summary) {
        let misfits = &summary.intransitive;
        if misfits.is_empty() {
            return;
        }
        let cut = match misfits.len() {
            ..=MOST_MISFITS => String::new(),
            all => format!(" These are the {MOST_MISFITS} most surprising of {all}."),
        };
        self.page().heading("Results that are not transitive").paragraph(&format!(
            "In each of these pairings the player scored more than the ratings expect, by more than chance explains. \
             No one scale fits such results, so the ratings depend on who met whom.{cut}"
        ));
        let beaten = clear_wins(summary);
        let mut table = Table::new(["Player", "Against", "Pairs", "Score", "Expected"]);
        let mut circles: Vec<[&str; 3]> = Vec::new();
        for Misfit { first, second, pairs, score, expected_score, .. } in misfits.iter().take(MOST_MISFITS) {
            let [score, expected] = [score, expected_score].map(|score| format!("{:.1}%", 100.0 * score));
            table.row([first.clone(), second.clone(), pairs.to_string(), score, expected]);
            let mut thirds = summary.ranking.ratings.iter().map(|row| [&**first, &**second, &*row.player]);
            let circle =
                thirds.find(|&[a, b, c]| [(a, b), (b, c), (c, a)].iter().all(|win| beaten.contains(win)));
            let is_new =
                |new: &[&str; 3]| !circles.iter().any(|old| new.iter().all(|player| old.contains(player)));
            circles.extend(circle.filter(is_new));
        }
        self.page().table(&table);
        for [a, b, c] in circles {
            self.page().paragraph(&format!("A circle: {a} beats {b}, which beats {c}, which beats {a}."));
        }
    }
}

/// The winner and the loser of each pairing whose interval leaves out zero.
fn clear_wins(summary: &Summary) -> HashSet<(&str, &str)> {
    let wins = summary.pairings.iter().filter_map(|pairing| match side(pairing.statistics.estimate) {
        1 => Some((&*pairing.first, &*pairing.second)),
        -1 => Some((&*pairing.second, &*pairing.first)),
        _ => None,
    });
    wins.collect()
}

/// A row for each player, which has room for a long name. Ratings compare only within a group, so it shows the first.
fn chart(summary: &Summary) -> Chart {
    let groups: HashMap<_, _> = summary.ranking.ratings.iter().map(|row| (&row.player, row.group)).collect();
    let rows = summary.league.iter().filter(|member| groups[&member.player] == 0).filter_map(|member| {
        let row = interval(&member.player, member.estimate)?;
        Some(if member.retired.is_some() { row.hollow() } else { row })
    });
    let retired = summary.league.iter().any(|member| member.retired.is_some());
    Chart::intervals("Elo in the order of joining", Axis::linear(summary.ranking.scale(0)), rows).subtitle(
        format!(
            "Ratings from all games, with 95% intervals. The latest to join is last{}",
            if retired { ". A hollow point has retired or sits out" } else { "" }
        ),
    )
}
