//! Ratings from any files of games or results.

mod meetings;

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, Hash},
    path::{Path, PathBuf},
};

use flankbench_board::Color;
use flankbench_formats::{
    BadRecords, End, GameResult, Place, ReadOptions, Results as ResultReader, ResultsPgn, canonical_name,
    refuse_to_overwrite,
};
use flankbench_job::{Result, Workers};
use flankbench_text::excerpt;
use serde::Serialize;

use crate::{ONE_POSITION, Ranking, Results, namesakes::Namesakes, ranking::check_anchor_elo};
use meetings::{Meetings, Scores, Unit};

/// How many doubtful names are named one by one.
const MOST_NAMED: u64 = 10;

/// How [`rate`] reads and ranks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RateOptions {
    /// What the files leave open.
    pub read: ReadOptions,
    /// The player who is rated 0. Without one, the mean is.
    pub anchor: Option<String>,
    /// The anchor's rating, if it is not 0.
    pub anchor_elo: Option<f64>,
    /// Players with fewer games are not listed. Their games still count for their opponents.
    pub min_games: u64,
    /// Whether to count bad records and go on.
    pub skip_bad: bool,
    /// Where to write the results as PGN for Ordo and BayesElo.
    pub pgn: Option<PathBuf>,
    /// Whether one name is one player even where the manifests of runs show different engines.
    pub merge_names: bool,
}

/// What [`rate`] found. It serializes as the command's JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Rated {
    /// The games that count.
    pub games: u64,
    /// The ratings.
    #[serde(flatten)]
    pub ranking: Ranking,
    /// Black's results.
    pub black: Results,
    /// The games lost off the board. They count as losses.
    pub forfeits: u64,
    /// Bad records that were left out.
    pub skipped: u64,
    /// What the user should know before trusting the figures.
    pub warnings: Vec<String>,
    /// Sorted. A player's number is its place here.
    #[serde(skip)]
    names: Vec<String>,
    #[serde(skip)]
    scores: Scores,
}

/// A game by its players' numbers, Black first.
#[derive(Clone, Copy)]
struct Played {
    players: [usize; 2],
    black_half_points: usize,
    moves: Option<u64>,
    opening: Option<u64>,
    /// More than one only from a table of counts, whose games have no pair or moves.
    count: u64,
}

/// Ranks the players of game files, run folders and result tables together. The order of the files
/// and of their games changes nothing. Each game with moves takes up to 100 bytes, to find repeats.
pub fn rate(files: &[impl AsRef<Path>], options: &RateOptions, workers: &Workers) -> Result<Rated> {
    // Without a type parameter, the loop over the games is compiled once, and with this crate's optimization.
    rate_paths(&Vec::from_iter(files.iter().map(AsRef::as_ref)), options, workers)
}

fn rate_paths(files: &[&Path], options: &RateOptions, workers: &Workers) -> Result<Rated> {
    check_anchor_elo(options.anchor.as_deref(), options.anchor_elo)?;
    options.pgn.as_deref().map(|pgn| refuse_to_overwrite(files, pgn)).transpose()?;
    let mut pgn = options.pgn.as_ref().map(ResultsPgn::create).transpose()?;
    let namesakes = if options.merge_names { Namesakes::default() } else { Namesakes::among(files)? };
    let mut bad = BadRecords::new(options.skip_bad);
    let mut count = Count::default();
    for (index, file) in files.iter().enumerate() {
        let mut results = ResultReader::open(file, options.read)?;
        for result in &mut results {
            workers.check()?;
            let Some(mut result) = bad.check(result)? else { continue };
            if result.black == result.white {
                count.unrated += result.count;
                continue;
            }
            namesakes.rename(index, &mut result.black);
            namesakes.rename(index, &mut result.white);
            pgn.as_mut().map(|pgn| pgn.write(&result)).transpose()?;
            count.add(result);
        }
        count.end_file(&results);
    }
    count.rated.skipped = bad.count();
    count.rated.warnings.extend_from_slice(bad.warnings());
    count.rated.warnings.extend(namesakes.warnings);
    if count.rated.games == 0 {
        let files: Vec<_> = files.iter().map(|file| file.display().to_string()).collect();
        let cause = match bad.warnings().first() {
            Some(first) => format!("no game is left to rate; {first}"),
            None => "no game has a result and two different named players".into(),
        };
        return Err(Place::new(files.join(", ")).error(cause).into());
    }
    let rated = count.rank(options)?;
    pgn.map(ResultsPgn::finish).transpose()?;
    Ok(rated)
}

impl Rated {
    /// The share of the points that `player` took from `opponent`, if they met.
    pub fn score(&self, player: &str, opponent: &str) -> Option<f64> {
        let number = |name: &str| self.names.binary_search_by(|known| known.as_str().cmp(name)).ok();
        self.scores.of(number(player)?, number(opponent)?)
    }
}

#[derive(Default)]
struct Count {
    rated: Rated,
    players: HashMap<String, usize>,
    meetings: Meetings,
    /// The games of this file that wait for the other game of their pair.
    unpaired: HashMap<u64, Played>,
    /// Games outside pairs that have moves. They wait for all pairs, any of which they may repeat.
    loose: Vec<Played>,
    /// The fingerprint of each game of a pair.
    in_pairs: HashSet<u64>,
    seen: HashSet<u64>,
    repeats: u64,
    unrated: u64,
}

impl Count {
    fn add(&mut self, result: GameResult) {
        let GameResult { black, white, outcome, count, pair, end, moves_hash, opening_hash, .. } = result;
        let numbers = &mut self.players;
        let players = [black, white].map(|name| {
            let next = numbers.len();
            *numbers.entry(name).or_insert(next)
        });
        let black_half_points = outcome.winner.map_or(1, |winner| if winner == Color::Black { 2 } else { 0 });
        let game = Played { players, black_half_points, moves: moves_hash, opening: opening_hash, count };
        self.rated.games += count;
        self.rated.forfeits += u64::from(end.is_some_and(End::is_forfeit));
        self.rated.black.add_games(black_half_points, count);
        match pair.map(|pair| (pair, self.unpaired.remove(&pair))) {
            Some((_, Some(other))) if other.players == [players[1], players[0]] => {
                self.add_pair([other, game])
            }
            Some((pair, other)) => {
                other.inspect(|other| self.add_loose(other));
                self.unpaired.insert(pair, game);
            }
            None => self.add_loose(&game),
        }
    }

    fn add_pair(&mut self, mut games: [Played; 2]) {
        games.sort_by_key(|game| game.players);
        let is_repeat =
            self.is_repeat(games[0].moves.zip(games[1].moves).map(|moves| (games[0].players, moves)));
        self.repeats += 2 * u64::from(is_repeat);
        let fingerprints = games.map(|game| self.fingerprint(&game));
        self.in_pairs.extend(fingerprints);
        let half_points = games[0].black_half_points + 2 - games[1].black_half_points;
        self.meetings.add(games[0].players, games[0].opening, Unit::Pair, half_points, 1, is_repeat);
    }

    fn add_loose(&mut self, game: &Played) {
        if game.moves.is_some() { self.loose.push(*game) } else { self.count_loose(game) }
    }

    fn count_loose(&mut self, game: &Played) {
        let is_repeat = self.is_repeat(game.moves.map(|moves| (game.players, moves)));
        self.repeats += u64::from(is_repeat);
        self.meetings.add(
            game.players,
            game.opening,
            Unit::Game,
            game.black_half_points,
            game.count,
            is_repeat,
        );
    }

    /// The same for a game of a pair and for its loose copy.
    fn fingerprint(&self, game: &Played) -> u64 {
        self.seen.hasher().hash_one((game.players, game.moves))
    }

    /// Without moves, there is no telling.
    fn is_repeat(&mut self, moves: Option<impl Hash>) -> bool {
        moves.is_some_and(|moves| !self.seen.insert(self.seen.hasher().hash_one(moves)))
    }

    fn end_file(&mut self, results: &ResultReader) {
        std::mem::take(&mut self.unpaired).values().for_each(|game| self.add_loose(game));
        self.unrated += results.unrated();
        self.rated.warnings.extend_from_slice(results.warnings());
    }

    fn rank(mut self, options: &RateOptions) -> Result<Rated> {
        let in_pairs = std::mem::take(&mut self.in_pairs);
        for game in std::mem::take(&mut self.loose) {
            // The pair already counts for this game, as when a run is rated beside its export.
            if in_pairs.contains(&self.fingerprint(&game)) {
                self.repeats += 1;
            } else {
                self.count_loose(&game);
            }
        }
        let Self { mut rated, players, meetings, seen, repeats, unrated, .. } = self;
        drop(seen);
        // Numbered by name, the ratings have the same bits whatever the order of the games.
        let mut players: Vec<_> = players.into_iter().collect();
        players.sort_unstable();
        let (names, numbers): (Vec<_>, Vec<_>) = players.into_iter().unzip();
        let table = meetings.into_table(&numbers);
        let anchor = options.anchor.as_deref().map(canonical_name);
        let ranking = Ranking::by_opening(
            &names,
            &table.pairings,
            |pairing| table.by_opening(pairing),
            anchor.as_deref(),
        )?;
        rated.ranking = ranking.with_anchor_elo(options.anchor_elo);
        rated
            .ranking
            .ratings
            .retain(|row| row.games >= options.min_games || anchor.as_ref() == Some(&row.player));
        rated.ranking.groups = rated.ranking.by_group().count();
        rated.warnings.extend(table.is_from_one_position.then(|| ONE_POSITION.to_owned()));
        rated.scores = table.scores;

        let unlisted = (names.len() - rated.ranking.ratings.len()) as u64;
        let remarks = [
            (rated.skipped, "Bad records that were skipped"),
            (unrated, "Games left out for want of a result or of two named players"),
            (repeats, "Games that repeat others move for move, and so do not narrow the errors"),
            (unlisted, "Players with too few games to be listed"),
        ];
        let remarks =
            remarks.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{what}: {count}."));
        rated.warnings.extend(remarks.chain(lookalikes(&names)).chain(rated.ranking.remarks()));
        rated.names = names;
        Ok(rated)
    }
}

/// Remarks on names that may be one player's, typed in two ways.
fn lookalikes(names: &[String]) -> impl Iterator<Item = String> {
    let mut spellings = HashMap::new();
    let remarks = names.iter().filter_map(move |name| {
        let other = spellings.insert(name.to_lowercase().replace([' ', ',', '.'], ""), name)?;
        Some(format!("`{}` and `{}` are rated as two players.", excerpt(other), excerpt(name)))
    });
    remarks.take(MOST_NAMED as usize)
}
