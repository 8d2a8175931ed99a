use std::path::PathBuf;

use flankbench_board::{Rules, Variant};
use flankbench_games::{Clock, Conditioned, DEFAULT_SEED, conditions_in_fields, is_zero, variant_name};
use flankbench_job::{Error, Result};
use flankbench_players::PlayerSpec;
use serde::{Deserialize, Serialize};

use crate::Format;

const MOST_GAMES: u64 = 1_000_000_000;
const MOST_CSV_GAMES: u64 = 100_000;
/// The games of a shard wait in memory until it is written.
const MOST_SHARD_GAMES: u64 = 1_000_000;
/// So many bare positions count as one game, for the size of shards and of CSV.
const POSITIONS_TO_A_GAME: u64 = 20;
/// The manifest lists them all.
const MOST_SHARDS: u64 = 50_000;
/// Solving more than this would take minutes for every game.
const MOST_EXACT: u32 = 30;

/// Everything that decides the bytes of a data set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Plan {
    /// The source of all luck.
    pub seed: u64,
    /// The board.
    #[serde(with = "variant_name")]
    pub variant: Variant,
    /// Whether a level game goes to Black.
    pub half_disc: bool,
    /// One player for both sides, or two who take Black in turn.
    pub players: Vec<PlayerSpec>,
    /// In place of players: files of games, run folders or other data sets.
    pub files: Vec<PathBuf>,
    /// The indices of the files that will not last. The set keeps copies, and its manifest names those.
    #[doc(hidden)]
    #[serde(skip)]
    pub temporary_files: Vec<usize>,
    /// Whether the last position of each record of the files is labelled by itself, in place of the games. The
    /// [`Schedule`](crate::Schedule) sets this if the files hold bare positions and no game.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub positions: bool,
    /// Whether bad records in the files are left out. Otherwise the first is an error.
    pub skip_bad: bool,
    /// How many games to play. For files, the [`Schedule`](crate::Schedule) counts them.
    pub games: u64,
    /// `none` for the start position, `xot` for the built-in list, or a file.
    pub openings: String,
    /// The players' time control. A teacher has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// The number of empty squares from which the solver plays a game out for the players, or 0.
    #[serde(skip_serializing_if = "is_zero")]
    pub adjudicate: u32,
    /// How many random moves follow the opening. Like its moves, they give no positions.
    pub random_moves: u32,
    /// With this, each game draws its number of random moves, from here up to `random_moves`.
    pub fewest_random_moves: Option<u32>,
    /// Whether the players' search values are stored, if they give any.
    pub values: bool,
    /// Whether a policy is stored even though no player counts visits. It is then the move played.
    pub policy: bool,
    /// A player whose value of every position is stored.
    pub teacher: Option<PlayerSpec>,
    /// Whether its policy is stored too: that of its tree search, or else 1 for the move that it would play.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub teacher_policy: bool,
    /// The number of empty squares from which the exact score is stored, or 0.
    pub exact: u32,
    /// The form of the shards.
    pub format: Format,
    /// Whether boards and legal moves take a byte for each square, and not a bit.
    pub planes: bool,
    /// Whether a forced pass is a position too.
    pub passes: bool,
    /// Whether every position is stored in all eight orientations.
    pub augment: bool,
    /// Whether a position that was stored before, in any orientation, is left out.
    pub unique: bool,
    /// The percentages of the games for training, validation and test.
    pub split: [f64; 3],
    /// The games in a shard. By default that suits the format.
    pub shard_games: Option<u64>,
    /// The folder from which relative paths start.
    pub folder: PathBuf,
}

conditions_in_fields!(Plan);

/// No games, and neither players nor files.
impl Default for Plan {
    fn default() -> Self {
        Self::selfplay([], 0)
    }
}

impl Plan {
    /// Games of Othello from the start position, in the `games` format.
    pub fn selfplay(players: impl IntoIterator<Item = PlayerSpec>, games: u64) -> Self {
        Self {
            seed: DEFAULT_SEED,
            variant: Variant::Othello,
            half_disc: false,
            players: players.into_iter().collect(),
            files: Vec::new(),
            temporary_files: Vec::new(),
            positions: false,
            skip_bad: false,
            games,
            openings: "none".into(),
            clock: None,
            adjudicate: 0,
            random_moves: 0,
            fewest_random_moves: None,
            values: true,
            policy: false,
            teacher: None,
            teacher_policy: false,
            exact: 0,
            format: Format::Games,
            planes: false,
            passes: false,
            augment: false,
            unique: false,
            split: [100.0, 0.0, 0.0],
            shard_games: None,
            folder: PathBuf::new(),
        }
    }

    /// The finished games of some files, in the `games` format.
    pub fn of_files(files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { files: files.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// The variant and the half-disc rule.
    pub fn rules(&self) -> Rules {
        Rules::new(self.variant, self.half_disc)
    }

    pub(crate) fn games_in_a_shard(&self) -> u64 {
        let suited = match self.format {
            Format::Games => 25_000,
            _ if self.augment => 1_000,
            _ => 10_000,
        };
        self.shard_games.unwrap_or(self.games.div_ceil(MOST_SHARDS).max(suited * self.records_to_a_game()))
    }

    fn records_to_a_game(&self) -> u64 {
        if self.positions { POSITIONS_TO_A_GAME } else { 1 }
    }

    /// What [`games`](Self::games) counts.
    pub(crate) fn unit(&self) -> &'static str {
        if self.positions { "positions" } else { "games" }
    }

    /// Whether a position's place in the set depends on the positions before it.
    pub(crate) fn needs_sieve(&self) -> bool {
        self.unique || self.is_split()
    }

    pub(crate) fn is_split(&self) -> bool {
        self.split[1..].iter().any(|&share| share > 0.0)
    }

    pub(crate) fn reads_standard_input(&self) -> bool {
        self.openings == "-" || self.files.iter().any(|file| file.as_os_str() == "-")
    }

    /// Whether every move is uniformly random, so that games can be played in vector lanes.
    pub(crate) fn is_random(&self) -> bool {
        let is_plain =
            |spec: &PlayerSpec| spec.kind() == "random" && spec.options().all(|(key, _)| key == "name");
        !self.players.is_empty() && self.players.iter().all(is_plain) && !self.is_refereed()
    }

    /// Whether the conditions ask for more than legal moves.
    fn is_refereed(&self) -> bool {
        self.clock.is_some() || self.adjudicate > 0
    }

    /// Checks everything but the number of games, which files have yet to give.
    pub(crate) fn check_settings(&self) -> Result<()> {
        self.conditions().check()?;
        let squares = self.variant.squares().len();
        let of_positions = [
            ("planes", self.planes),
            ("passes", self.passes),
            ("augment", self.augment),
            ("policy", self.policy),
            ("teacher_policy", self.teacher_policy),
        ];
        let cause = if self.files.is_empty() && !(1..=2).contains(&self.players.len()) {
            format!("self-play takes one player or two, not {}", self.players.len())
        } else if !self.files.is_empty()
            && (!self.players.is_empty()
                || self.random_moves > 0
                || self.openings != "none"
                || self.is_refereed())
        {
            "games from files take no players, openings, random moves, clock or adjudication".into()
        } else if self.positions && self.files.is_empty() {
            "`positions` is for files, and not for self-play".into()
        } else if self.positions && self.policy {
            "`policy` stores the move that was played, and bare positions have none".into()
        } else if self.random_moves >= squares - 4 {
            format!(
                "{} random moves leave nothing to play on {}; take fewer than {}",
                self.random_moves,
                self.variant,
                squares - 4
            )
        } else if self.fewest_random_moves > Some(self.random_moves) {
            "a range of random moves names the smaller number first".into()
        } else if self.teacher_policy && self.teacher.is_none() {
            "a teacher's policy needs a teacher".into()
        } else if self.exact > MOST_EXACT {
            format!("exact labels reach {MOST_EXACT} empty squares at most, not {}", self.exact)
        } else if self.shard_games.is_some_and(|games| !(1..=MOST_SHARD_GAMES).contains(&games)) {
            format!("a shard holds from 1 to {MOST_SHARD_GAMES} games")
        } else if !(self.split[0] > 0.0
            && self.split.iter().all(|&share| share >= 0.0)
            && (self.split.iter().sum::<f64>() - 100.0).abs() < 1e-6)
        {
            "a split is three percentages that add up to 100, the first above 0, such as 90,5,5".into()
        } else if let Some((option, _)) =
            of_positions.iter().find(|(_, on)| *on && self.format == Format::Games)
        {
            format!(
                "`{option}` is for rows of positions, and the format `games` has move lists; choose npy, parquet or csv"
            )
        } else {
            return Ok(());
        };
        Err(Error::bad_input(cause))
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.check_settings()?;
        let games = self.games;
        let most_csv = MOST_CSV_GAMES * self.records_to_a_game();
        let cause = if !(1..=MOST_GAMES).contains(&games) {
            format!("a data set has from 1 to {MOST_GAMES} games, not {games}")
        } else if self.format == Format::Csv && games > most_csv {
            format!("csv is for up to {most_csv} {}, not {games}; choose parquet or npy", self.unit())
        } else if games.div_ceil(self.games_in_a_shard()) > MOST_SHARDS {
            format!(
                "a data set has at most {MOST_SHARDS} shards; put {} games or more in each",
                games.div_ceil(MOST_SHARDS)
            )
        } else if self.games_by_split()[0] == 0 {
            format!("this split of {games} {} leaves none for training", self.unit())
        } else {
            return Ok(());
        };
        Err(Error::bad_input(cause))
    }
}
