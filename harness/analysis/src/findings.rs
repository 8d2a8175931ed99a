//! All that is gathered from judged games, and the analysis that it makes.

use std::collections::HashSet;

use flankbench_job::{Error, Result, Workers};
use flankbench_solver::{Limits, Solver};

use crate::{
    Analysis, Request,
    comparison::Duel,
    effort::side_by_side,
    evaluations::Evaluations,
    figure::Origin,
    judged::{Judged, Sample},
    judgement::Judgements,
    mistakes::{Listed, Spot, Spots},
    tally::Tally,
};

/// The most games on the board of a report, apart from those of the listed mistakes.
const MOST_SHOWN: usize = 60;
const MOST_FORFEITS_SHOWN: usize = 5;

#[derive(Default)]
pub(crate) struct Findings {
    pub tally: Tally,
    /// There is one for as long as all games are between the same two players.
    pub duel: Option<Duel>,
    evaluations: Evaluations,
    judgements: Judgements,
    spots: Spots,
    /// The first games that were lost off the board.
    forfeited: Vec<Judged>,
}

impl Findings {
    pub fn add(&mut self, sample: &Sample, origin: Origin) {
        self.duel.take_if(|duel| !sample.iter().all(|game| duel.has(game)));
        self.duel.iter_mut().for_each(|duel| duel.add(sample, origin));
        self.tally.add(sample, origin);
        self.judgements.add(sample, origin);
        sample.iter().for_each(|game| self.evaluations.add(game));
        let forfeited = sample.iter().filter(|game| game.record.end.is_forfeit());
        self.forfeited.extend(forfeited.take(MOST_FORFEITS_SHOWN - self.forfeited.len()).cloned());
        self.spots.add(sample, self.duel.is_some());
    }

    /// Puts the figures in an analysis. It is an error if no player has the games that `request` asks for.
    pub fn count(&self, analysis: &mut Analysis, request: &Request) -> Result<()> {
        let mut players = self.tally.finish(analysis.empties);
        let all = players.len();
        players.retain(|player| player.games >= request.min_games);
        if players.is_empty() {
            return Err(Error::bad_input(format!(
                "no player has {} games; lower --min-games",
                request.min_games
            )));
        }
        analysis.remark((all - players.len()) as u64, "Players with too few games to be listed");
        let names: HashSet<_> = players.iter().map(|player| &player.player).collect();
        analysis.judged = self.judgements.finish();
        analysis.judged.retain(|row| names.contains(&row.player));
        analysis.evaluations = self.evaluations.finish();
        analysis.evaluations.retain(|row| names.contains(&row.player));
        analysis.players = players;
        if let Some(duel) = &self.duel {
            analysis.difference = duel.differences();
            analysis.comparison = Some(duel.comparison());
        }
        let explained = analysis.comparison.as_ref().and_then(|comparison| comparison.explained_share);
        let doubt = analysis.judge.as_deref().and_then(|judge| self.judgements.doubt(judge, explained));
        analysis.warnings.extend(doubt);
        analysis.forfeited.clone_from(&self.forfeited);
        Ok(())
    }

    /// Adds the positions to look at, and the games that show them. That takes some solving.
    pub fn illustrate(&self, analysis: &mut Analysis, request: &Request, workers: &Workers) {
        let Listed { mistakes, partings, evidence } = self.spots.listed(analysis.weakness());
        let each = (MOST_SHOWN / analysis.players.len()).max(1);
        let of_players = analysis.players.iter().flat_map(|of| self.spots.games_of(&of.player).take(each));
        let of_lists = [&evidence, &partings, &mistakes].into_iter().flatten().flat_map(|spot| &*spot.sample);
        let mut seen = HashSet::new();
        let games = self
            .forfeited
            .iter()
            .chain(of_lists)
            .chain(of_players.take(MOST_SHOWN))
            .filter(|game| seen.insert(game.id));
        let shown = with_best_moves(games.cloned().collect(), request, workers);
        let describe = |spots: Vec<Spot>| spots.iter().map(|spot| spot.mistake(&shown)).collect();
        analysis.mistakes = describe(mistakes);
        analysis.evidence = describe(evidence);
        // The moves in a position of a suite are not the games of a pair.
        analysis.partings = describe(if analysis.positions == 0 { partings } else { Vec::new() });
        analysis.shown = shown;
    }
}

/// If this is interrupted, the mistakes are still shown, without the better moves.
fn with_best_moves(games: Vec<Judged>, request: &Request, workers: &Workers) -> Vec<Judged> {
    let mut found = Vec::new();
    let work = |solver: &mut Solver, game: &Judged, stop: &_| {
        game.clone().with_best_moves(solver, &Limits::NONE.stop(stop))
    };
    let ended = side_by_side(&games, request.table_bytes, workers, work, |game| {
        found.push(game);
        Ok(())
    });
    if ended.is_ok() { found } else { games }
}
