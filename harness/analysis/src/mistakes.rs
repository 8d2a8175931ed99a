//! The positions to look at: the moves that cost most, and those at which the games of a pair part.

use std::collections::BTreeMap;

use flankbench_board::{Board, Game};
use serde::Serialize;

use crate::{
    Weakness,
    judged::{Judged, Sample, Verdict, to_hundredths},
};

/// The length of each list.
const LISTED: usize = 20;
/// Of each player, so many games are kept for the page.
const GAMES_OF_PLAYER: usize = 5;

/// A move that lost discs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The number of its game in the analysis. For one run, that is the run's number.
    pub game: u64,
    /// The moves of that game before it, passes not counted.
    pub ply: usize,
    /// Who made it.
    pub player: String,
    /// `opening`, `middle game` or `endgame`.
    pub phase: &'static str,
    /// The empty squares before it.
    pub empties: u32,
    /// The position before it: a transcript, after a board string if the game did not start as usual.
    pub position: String,
    /// The move.
    #[serde(rename = "move")]
    pub played: String,
    /// A better one. Where a pair parts, it is the other player's.
    pub better: Option<String>,
    /// The discs by which that is better.
    pub loss: f64,
    /// Whether the figures are solved, and not judged.
    pub exact: bool,
    /// The margin that the player can expect after its move.
    pub value: f64,
    /// The margin that it expected itself, if it said so.
    pub own_value: Option<f64>,
    /// The board before it.
    #[serde(skip)]
    pub board: Board,
    /// The moves that solve it as a position of a suite.
    #[serde(skip)]
    pub(crate) best_moves: Vec<String>,
}

/// A move in one game of a sample.
#[derive(Clone)]
pub(crate) struct Spot {
    pub sample: Sample,
    game: usize,
    at: usize,
    cost: f64,
    /// Whether the cost is against the move of the other game.
    is_parting: bool,
}

/// The costliest spots so far, most first. Each position and move stands once.
#[derive(Default)]
struct Costliest(Vec<Spot>);

/// The spots that an analysis may come to list.
#[derive(Default)]
pub(crate) struct Spots {
    mistakes: Costliest,
    partings: Costliest,
    /// The same two lists for each of two players and each phase, since any of them may prove the weak one.
    of_duel: BTreeMap<(String, &'static str), [Costliest; 2]>,
    /// For each player, the last mistake of the games in which it lost most.
    games: BTreeMap<String, Costliest>,
}

/// The spots that it does list.
#[derive(Clone, Default)]
pub(crate) struct Listed {
    pub mistakes: Vec<Spot>,
    pub partings: Vec<Spot>,
    pub evidence: Vec<Spot>,
}

impl Spots {
    pub fn add(&mut self, sample: &Sample, is_duel: bool) {
        let mut spots = Vec::from_iter(Spot::parting(sample));
        for (game, judged) in sample.iter().enumerate() {
            let mut of_players = BTreeMap::<&str, Spot>::new();
            for verdict in judged.verdicts.iter().filter(|verdict| verdict.loss() > 0.0) {
                let spot = Spot {
                    sample: sample.clone(),
                    game,
                    at: verdict.at,
                    cost: verdict.loss(),
                    is_parting: false,
                };
                let earlier = of_players.get(judged.player(verdict)).map_or(0.0, |earlier| earlier.cost);
                of_players.insert(judged.player(verdict), Spot { cost: earlier + spot.cost, ..spot.clone() });
                spots.push(spot);
            }
            for (player, spot) in of_players {
                self.games.entry(player.into()).or_default().offer(&spot, GAMES_OF_PLAYER);
            }
        }
        for spot in spots {
            (if spot.is_parting { &mut self.partings } else { &mut self.mistakes }).offer(&spot, LISTED);
            if is_duel {
                let (game, verdict) = spot.judged();
                let lists = self.of_duel.entry((game.player(verdict).into(), verdict.phase().name()));
                lists.or_default()[usize::from(spot.is_parting)].offer(&spot, LISTED / 2);
            }
        }
    }

    /// The evidence of a weakness begins with the pairs that part there, since the other player shows that the
    /// better move can be found.
    pub fn listed(&self, weakness: Option<&Weakness>) -> Listed {
        let mut evidence = Vec::new();
        if let Some([mistakes, partings]) =
            weakness.and_then(|of| self.of_duel.get(&(of.player.clone(), of.phase)))
        {
            // A parting that costs little shows only a matter of taste.
            let least = mistakes.0.first().map_or(0.0, |worst| worst.cost / 4.0);
            evidence
                .extend(partings.0.iter().filter(|parting| parting.cost >= least).take(LISTED / 4).cloned());
            let others = mistakes.0.iter().filter(|spot| !evidence.iter().any(|other| other.is_like(spot)));
            evidence.extend(others.take(LISTED / 2 - evidence.len()).cloned().collect::<Vec<_>>());
        }
        Listed { mistakes: self.mistakes.0.clone(), partings: self.partings.0.clone(), evidence }
    }

    /// The games in which a player lost most.
    pub fn games_of(&self, player: &str) -> impl Iterator<Item = &Judged> {
        self.games.get(player).into_iter().flat_map(|games| &games.0).map(|spot| spot.judged().0)
    }
}

impl Costliest {
    fn offer(&mut self, spot: &Spot, most: usize) {
        let rank = self.0.partition_point(|other| other.cost >= spot.cost);
        if rank < most && !self.0.iter().any(|other| other.is_like(spot)) {
            self.0.insert(rank, spot.clone());
            self.0.truncate(most);
        }
    }
}

impl Spot {
    /// The worse of the two moves at which the games of a pair first differ.
    fn parting(sample: &Sample) -> Option<Self> {
        let [one, other] = &sample[..] else { return None };
        let at = one.record.game.moves().iter().zip(other.record.game.moves()).position(|(a, b)| a != b)?;
        let verdicts = [one.verdict(at)?, other.verdict(at)?];
        let lead = to_hundredths(verdicts[0].after - verdicts[1].after);
        let spot = Self {
            sample: sample.clone(),
            game: usize::from(lead > 0.0),
            at,
            cost: lead.abs(),
            is_parting: true,
        };
        (lead != 0.0 && verdicts[0].board == verdicts[1].board).then_some(spot)
    }

    pub fn judged(&self) -> (&Judged, &Verdict) {
        let game = &self.sample[self.game];
        (game, game.verdict(self.at).expect("a spot is a move with a verdict"))
    }

    fn is_like(&self, other: &Self) -> bool {
        let key = |spot: &Self| {
            let (game, verdict) = spot.judged();
            (verdict.board, game.played(verdict))
        };
        key(self) == key(other)
    }

    /// Describes it. The best moves are taken from the copy of its game that is `shown`.
    pub fn mistake(&self, shown: &[Judged]) -> Mistake {
        let (game, verdict) = self.judged();
        let copy = shown.iter().find(|copy| copy.id == game.id).and_then(|copy| copy.verdict(self.at));
        let mut best_moves = copy.unwrap_or(verdict).best.clone();
        let played = game.played(verdict);
        let rivals = self.is_parting.then(|| self.sample[1 - self.game].record.game.moves()[self.at]);
        best_moves.retain(|&best| best != played);
        // The judge's first choice need not be the only good move.
        best_moves.extend(rivals.filter(|rivals| !verdict.is_exact && !best_moves.contains(rivals)));
        Mistake {
            game: game.id,
            ply: self.at,
            player: game.player(verdict).into(),
            phase: verdict.phase().name(),
            empties: verdict.empties(),
            position: position(&game.record.game.first_moves(self.at)),
            played: played.to_string(),
            better: rivals.or(best_moves.first().copied()).map(|square| square.to_string()),
            loss: self.cost,
            exact: verdict.is_exact,
            value: verdict.after,
            own_value: game.own_value(verdict),
            board: verdict.board,
            best_moves: best_moves.iter().map(ToString::to_string).collect(),
        }
    }
}

/// A transcript, since not every engine can set a board up.
pub(crate) fn position(game: &Game) -> String {
    match (*game.start() == Board::start(game.start().variant()), game.moves()) {
        (true, []) => "start".into(),
        (true, _) => game.to_string(),
        (false, _) => format!("{} {game}", game.start()).trim_end().into(),
    }
}
