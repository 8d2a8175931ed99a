use flankbench_datasets::{Format, Plan};
use flankbench_players::PlayerSpec;

/// How games become a data set.
#[derive(clap::Args)]
pub struct Shape {
    /// games for move lists; npy, parquet or csv for a row for each position
    #[arg(long, value_name = "games|npy|parquet|csv", default_value = "games")]
    format: Format,
    /// Label every position with this player's value of it
    #[arg(long, value_name = "PLAYER")]
    teacher: Option<PlayerSpec>,
    /// Store the teacher's policy too: that of its tree search, or 1 for its move
    #[arg(long, requires = "teacher")]
    teacher_policy: bool,
    /// Label positions with their exact score, from this many empty squares
    #[arg(long, value_name = "EMPTIES", default_value_t = 0)]
    exact: u32,
    /// Percentages of the games, such as 90,5,5; no position is in two splits, in any orientation
    #[arg(long, value_name = "TRAIN,VALIDATION,TEST", default_value = "100", value_parser = percentages)]
    split: [f64; 3],
    /// Store each position once, in whichever orientation comes first
    #[arg(long, visible_alias = "dedup")]
    unique: bool,
    /// Store each position in all eight orientations
    #[arg(long)]
    augment: bool,
    /// Store boards and legal moves as arrays of booleans, and not as packed bits
    #[arg(long)]
    planes: bool,
    /// Store the positions in which the mover must pass too
    #[arg(long)]
    passes: bool,
    /// Store a policy even without a tree search: 1 for the move played
    #[arg(long)]
    policy: bool,
    /// The games in each shard [default: 25000 for games, else 10000, or 1000 with --augment]
    #[arg(long, value_name = "N")]
    shard_games: Option<u64>,
}

/// Takes fractions that add up to 1 as well. The plan checks the sum.
fn percentages(text: &str) -> Result<[f64; 3], &'static str> {
    let shares: Option<Vec<f64>> =
        text.split([',', '/', ':']).map(|share| share.trim().trim_end_matches('%').parse().ok()).collect();
    let shares =
        shares.filter(|shares| shares.len() <= 3).ok_or("give up to three percentages, such as 90,5,5")?;
    let scale = if (shares.iter().sum::<f64>() - 1.0).abs() < 1e-9 { 100.0 } else { 1.0 };
    Ok(std::array::from_fn(|at| shares.get(at).map_or(0.0, |share| scale * share)))
}

impl Shape {
    pub fn apply(self, mut plan: Plan) -> Plan {
        plan.format = self.format;
        plan.teacher = self.teacher;
        plan.teacher_policy = self.teacher_policy;
        plan.exact = self.exact;
        plan.split = self.split;
        plan.unique = self.unique;
        plan.augment = self.augment;
        plan.planes = self.planes;
        plan.passes = self.passes;
        plan.policy = self.policy;
        plan.shard_games = self.shard_games;
        plan
    }
}
