//! The options of runs that decide as they go, and the tables of leagues and sweeps.

use flankbench_text::printable;

use crate::{Experiment, Member, Misfit, Summary, SweptPlayer, grid::grid};

/// The JSON has them all.
const MOST_MISFITS: usize = 5;

#[derive(clap::Args)]
pub struct Certainty {
    /// Play until every 95% interval reaches no more than this to either side; exit code 3 if that cannot be done
    #[arg(long, value_name = "ELO", allow_negative_numbers = true)]
    pub error: Option<f64>,
    /// Give the games to the pairings that narrow the widest intervals most
    #[arg(long)]
    pub adaptive: bool,
}

impl Certainty {
    pub fn apply(&self, pairs: Option<u64>, experiment: &mut Experiment) {
        experiment.set_end(pairs, self.error);
        experiment.adaptive |= self.adaptive;
    }
}

/// Those that follow the ratings.
pub fn tables(summary: &Summary) -> Vec<String> {
    let sweeps = summary.sweep.chunk_by(|a, b| a.template == b.template).map(sweep);
    let league = (!summary.league.is_empty()).then(|| league(&summary.league));
    let misfits = (!summary.intransitive.is_empty()).then(|| misfits(&summary.intransitive));
    league.into_iter().chain(sweeps).chain(misfits).collect()
}

fn league(members: &[Member]) -> String {
    let row = |member: &Member| {
        let joined = if member.joined == 0 { "start".into() } else { member.joined.to_string() };
        [joined, member.player.clone(), member.estimate.to_string()]
    };
    let retired = members.iter().filter_map(|member| Some((member, member.retired.as_ref()?)));
    let retired = retired.map(|(Member { player, sits_out, .. }, reason)| {
        let state = if *sits_out { "sits out until it is back unchanged" } else { "has retired" };
        printable(&format!("`{player}` {state}: {reason}")).into_owned() + "\n"
    });
    format!(
        "In the order of joining\n{}{}",
        grid(["Joined", "Player", "Elo"], 2, members.iter().map(row)),
        retired.collect::<String>()
    )
}

fn sweep(players: &[SweptPlayer]) -> String {
    let joined = |player: &SweptPlayer, part: fn(&(String, String)) -> &str| {
        player.values.iter().map(part).collect::<Vec<_>>().join(", ")
    };
    let row = |player: &SweptPlayer| {
        let verdict = match player {
            _ if players.len() == 1 => "only value",
            SweptPlayer { best: true, .. } => "best",
            SweptPlayer { like_best: true, .. } => "cannot tell",
            _ => "worse",
        };
        [
            joined(player, |(_, value)| value),
            player.estimate.to_string(),
            player.seconds_per_move.map(|seconds| format!("{:.1}", 1e6 * seconds)).unwrap_or_default(),
            if player.best { String::new() } else { player.against_best.to_string() },
            verdict.into(),
        ]
    };
    let names = joined(&players[0], |(name, _)| name);
    let table = grid([&names, "Elo", "µs a move", "Against the best", "Verdict"], 1, players.iter().map(row));
    let allowance = SweptPlayer::allowance(players).map(|note| note + "\n").unwrap_or_default();
    format!("Sweep of {}\n{table}{allowance}", printable(&players[0].template))
}

fn misfits(misfits: &[Misfit]) -> String {
    let row = |misfit: &Misfit| {
        let [score, expected] =
            [misfit.score, misfit.expected_score].map(|score| format!("{:.1}%", 100.0 * score));
        [misfit.first.clone(), misfit.second.clone(), misfit.pairs.to_string(), score, expected]
    };
    let cut = if misfits.len() > MOST_MISFITS {
        format!(" ({MOST_MISFITS} of {})", misfits.len())
    } else {
        String::new()
    };
    let table = grid(
        ["Player", "Against", "Pairs", "Score", "Expected"],
        2,
        misfits.iter().take(MOST_MISFITS).map(row),
    );
    format!("Not transitive: scores that the ratings do not explain{cut}\n{table}")
}
