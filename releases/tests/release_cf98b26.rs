//! The Rust interface of release cf98b26, written by `releases/freeze.py`. Never edit it.

#![cfg_attr(rustfmt, rustfmt::skip)]
#![allow(warnings, clippy::all)]
#![deny(ambiguous_glob_imports)]

// A name that two glob imports bring is ambiguous, unless both mean one item.
macro_rules! same {
    ($copy:path, $original:path) => {
        const _: () = {
            mod copy { pub(crate) use $copy as It; }
            mod original { pub(crate) use $original as It; }
            use {copy::*, original::*};
            use It as _;
        };
    };
}

extern crate flankbench_analysis as analysis;
extern crate flankbench_arena as arena;
extern crate flankbench_arrays as arrays;
extern crate flankbench_board as board;
extern crate flankbench_charts as charts;
extern crate flankbench_counting as counting;
extern crate flankbench_datasets as datasets;
extern crate flankbench_expert as expert;
extern crate flankbench_formats as formats;
extern crate flankbench_games as games;
extern crate flankbench_job as job;
extern crate flankbench_neural as neural;
extern crate flankbench_pattern as pattern;
extern crate flankbench_perft as perft;
extern crate flankbench_players as players;
extern crate flankbench_protocols as protocols;
extern crate flankbench_ratings as ratings;
extern crate flankbench_regression as regression;
extern crate flankbench_report as report;
extern crate flankbench_solver as solver;
extern crate flankbench_speed as speed;
extern crate flankbench_stats as stats;
extern crate flankbench_text as text;
extern crate flankbench_training as training;

fn main_1(a: impl IntoIterator<Item = players::Kind>) -> std::process::ExitCode { flankbench::main(a) }

fn run_1(a: impl IntoIterator<Item = std::ffi::OsString>, b: impl IntoIterator<Item = players::Kind>) -> u8 { flankbench::run(a, b) }

same!(flankbench::Accuracy, analysis::Accuracy);

same!(flankbench::Analysis, analysis::Analysis);

same!(flankbench::AnalysisOptions, analysis::AnalysisOptions);

same!(flankbench::Attempt, analysis::Attempt);

same!(flankbench::Difference, analysis::Difference);

same!(flankbench::HeadToHead, analysis::HeadToHead);

same!(flankbench::Judgement, analysis::Judgement);

same!(flankbench::Mistake, analysis::Mistake);

same!(flankbench::OwnEvaluation, analysis::OwnEvaluation);

same!(flankbench::Phase, analysis::Phase);

same!(flankbench::PlayerAccuracy, analysis::PlayerAccuracy);

same!(flankbench::Posed, analysis::Posed);

same!(flankbench::Puzzles, analysis::Puzzles);

same!(flankbench::Question, analysis::Question);

same!(flankbench::ScoredMove, analysis::ScoredMove);

same!(flankbench::Solutions, analysis::Solutions);

same!(flankbench::SolveOptions, analysis::SolveOptions);

same!(flankbench::Solved, analysis::Solved);

same!(flankbench::Weakness, analysis::Weakness);

same!(flankbench::Experiment, arena::Experiment);

same!(flankbench::Forfeits, arena::Forfeits);

same!(flankbench::Member, arena::Member);

same!(flankbench::Misfit, arena::Misfit);

same!(flankbench::PairingSummary, arena::PairingSummary);

same!(flankbench::StopReason, arena::StopReason);

same!(flankbench::StoredRun, arena::StoredRun);

same!(flankbench::Summary, arena::Summary);

same!(flankbench::Sweep, arena::Sweep);

same!(flankbench::SweptPlayer, arena::SweptPlayer);

same!(flankbench::Target, arena::Target);

same!(flankbench::TestSummary, arena::TestSummary);

same!(flankbench::Ending, arrays::Ending);

same!(flankbench::EnvSettings, arrays::EnvSettings);

same!(flankbench::Evaluation, arrays::Evaluation);

same!(flankbench::ExactScores, arrays::ExactScores);

same!(flankbench::Positions, arrays::Positions);

same!(flankbench::SavedGames, arrays::SavedGames);

same!(flankbench::Searches, arrays::Searches);

same!(flankbench::Seat, arrays::Seat);

same!(flankbench::VectorEnv, arrays::VectorEnv);

same!(flankbench::board::Bits, board::Bits);
same!(flankbench::board::Board, board::Board);
same!(flankbench::board::Color, board::Color);
same!(flankbench::board::Environment, board::Environment);
same!(flankbench::board::IllegalAction, board::IllegalAction);
same!(flankbench::board::Game, board::Game);
same!(flankbench::board::IllegalMove, board::IllegalMove);
same!(flankbench::board::Step, board::Step);
same!(flankbench::board::Kernel, board::Kernel);
same!(flankbench::board::KernelTask, board::KernelTask);
same!(flankbench::board::Simd, board::Simd);
same!(flankbench::board::SimdError, board::SimdError);
same!(flankbench::board::NotationError, board::NotationError);
same!(flankbench::board::Convention, board::Convention);
same!(flankbench::board::Form, board::Form);
same!(flankbench::board::Perft, board::Perft);
same!(flankbench::board::Phase, board::Phase);
same!(flankbench::board::Playouts, board::Playouts);
same!(flankbench::board::Position, board::Position);
same!(flankbench::board::Turn, board::Turn);
same!(flankbench::board::Square, board::Square);
same!(flankbench::board::Squares, board::Squares);
same!(flankbench::board::Symmetry, board::Symmetry);
same!(flankbench::board::Rules, board::Rules);
same!(flankbench::board::Variant, board::Variant);

same!(flankbench::Chart, charts::Chart);

same!(flankbench::GameCount, counting::GameCount);

same!(flankbench::MoveCount, counting::MoveCount);

same!(flankbench::PositionCount, counting::PositionCount);

same!(flankbench::Array, datasets::Array);

same!(flankbench::Batches, datasets::Batches);

same!(flankbench::Cells, datasets::Cells);

same!(flankbench::Counts, datasets::Counts);

same!(flankbench::Dataset, datasets::Dataset);

same!(flankbench::DatasetFormat, datasets::Format);

same!(flankbench::Loader, datasets::Loader);

same!(flankbench::Loading, datasets::Loading);

same!(flankbench::Minibatch, datasets::Minibatch);

same!(flankbench::Plan, datasets::Plan);

same!(flankbench::Sample, datasets::Sample);

same!(flankbench::Shard, datasets::Shard);

same!(flankbench::ShardFile, datasets::ShardFile);

same!(flankbench::Split, datasets::Split);

same!(flankbench::StoredGame, datasets::StoredGame);

same!(flankbench::DatasetSummary, datasets::Summary);

same!(flankbench::Verification, datasets::Verification);

same!(flankbench::formats::ConvertOptions, formats::ConvertOptions);
same!(flankbench::formats::Summary, formats::Summary);
same!(flankbench::formats::convert, formats::convert);
same!(flankbench::formats::convert_until, formats::convert_until);
same!(flankbench::formats::Date, formats::Date);
same!(flankbench::formats::Detail, formats::Detail);
same!(flankbench::formats::Loss, formats::Loss);
same!(flankbench::formats::End, formats::End);
same!(flankbench::formats::MoveFigures, formats::MoveFigures);
same!(flankbench::formats::Error, formats::Error);
same!(flankbench::formats::ErrorKind, formats::ErrorKind);
same!(flankbench::formats::Input, formats::Input);
same!(flankbench::formats::Place, formats::Place);
same!(flankbench::formats::Result, formats::Result);
same!(flankbench::formats::Format, formats::Format);
same!(flankbench::formats::GameResult, formats::GameResult);
same!(flankbench::formats::CsvName, formats::CsvName);
same!(flankbench::formats::GameRow, formats::GameRow);
same!(flankbench::formats::read_ggf, formats::read_ggf);
same!(flankbench::formats::write_ggf, formats::write_ggf);
same!(flankbench::formats::canonical_name, formats::canonical_name);
same!(flankbench::formats::ReadOptions, formats::ReadOptions);
same!(flankbench::formats::Outcome, formats::Outcome);
same!(flankbench::formats::refuse_to_overwrite, formats::refuse_to_overwrite);
same!(flankbench::formats::ResultsPgn, formats::ResultsPgn);
same!(flankbench::formats::Reader, formats::Reader);
same!(flankbench::formats::MoveScore, formats::MoveScore);
same!(flankbench::formats::Record, formats::Record);
same!(flankbench::formats::Theoretical, formats::Theoretical);
same!(flankbench::formats::Results, formats::Results);
same!(flankbench::formats::ScoreIs, formats::ScoreIs);
same!(flankbench::formats::Writer, formats::Writer);
same!(flankbench::formats::MAX_RECORD_BYTES, formats::MAX_RECORD_BYTES);

same!(flankbench::Balance, games::Balance);

same!(flankbench::Clock, games::Clock);

same!(flankbench::ClockUse, games::ClockUse);

same!(flankbench::Conditioned, games::Conditioned);

same!(flankbench::Conditions, games::Conditions);

same!(flankbench::Cost, games::Cost);

same!(flankbench::OpeningRecipe, games::OpeningRecipe);

same!(flankbench::PhaseCost, games::PhaseCost);

same!(flankbench::Error, job::Error);

same!(flankbench::ErrorKind, job::ErrorKind);

same!(flankbench::Event, job::Event);

same!(flankbench::Result, job::Result);

same!(flankbench::Stage, job::Stage);

same!(flankbench::Workers, job::Workers);

same!(flankbench::PerftCount, perft::PerftCount);

same!(flankbench::PerftSpeed, perft::PerftSpeed);

same!(flankbench::players::TimeLeft, players::TimeLeft);
same!(flankbench::players::Entrant, players::Entrant);
same!(flankbench::players::Factory, players::Factory);
same!(flankbench::players::Evaluator, players::Evaluator);
same!(flankbench::players::Greedy, players::Greedy);
same!(flankbench::players::Mobility, players::Mobility);
same!(flankbench::players::Positional, players::Positional);
same!(flankbench::players::Probe, players::Probe);
same!(flankbench::players::Stability, players::Stability);
same!(flankbench::players::Value, players::Value);
same!(flankbench::players::endgame_solver, players::endgame_solver);
same!(flankbench::players::Kind, players::Kind);
same!(flankbench::players::OptionInfo, players::OptionInfo);
same!(flankbench::players::Luck, players::Luck);
same!(flankbench::players::LuckKey, players::LuckKey);
same!(flankbench::players::Variety, players::Variety);
same!(flankbench::players::Options, players::Options);
same!(flankbench::players::Setup, players::Setup);
same!(flankbench::players::Choice, players::Choice);
same!(flankbench::players::Fault, players::Fault);
same!(flankbench::players::Forfeit, players::Forfeit);
same!(flankbench::players::Outlook, players::Outlook);
same!(flankbench::players::Player, players::Player);
same!(flankbench::players::Request, players::Request);
same!(flankbench::players::Registry, players::Registry);
same!(flankbench::players::PlayerSpec, players::PlayerSpec);
same!(flankbench::players::SpecError, players::SpecError);
same!(flankbench::players::Unit, players::Unit);

same!(flankbench::Check, protocols::Check);

same!(flankbench::Checkup, protocols::Checkup);

same!(flankbench::Ranking, ratings::Ranking);

same!(flankbench::RateOptions, ratings::RateOptions);

same!(flankbench::Rated, ratings::Rated);

same!(flankbench::RatedPlayer, ratings::RatedPlayer);

same!(flankbench::Results, ratings::Results);

same!(flankbench::Baseline, regression::Baseline);

same!(flankbench::BaselineRecipe, regression::BaselineRecipe);

same!(flankbench::CheckedBaseline, regression::CheckedBaseline);

same!(flankbench::Comparison, regression::Comparison);

same!(flankbench::Finding, regression::Finding);

same!(flankbench::Ladder, regression::Ladder);

same!(flankbench::Parameter, regression::Parameter);

same!(flankbench::Placement, regression::Placement);

same!(flankbench::PlacementRecipe, regression::PlacementRecipe);

same!(flankbench::Rung, regression::Rung);

same!(flankbench::RungResult, regression::RungResult);

same!(flankbench::SavedBaseline, regression::SavedBaseline);

same!(flankbench::Tuned, regression::Tuned);

same!(flankbench::TunedValue, regression::TunedValue);

same!(flankbench::Tuning, regression::Tuning);

same!(flankbench::Build, report::Build);

same!(flankbench::Report, report::Report);

same!(flankbench::Tested, report::Tested);

same!(flankbench::answer, report::answer);

same!(flankbench::Figure, speed::Figure);

same!(flankbench::stats::expected_score, stats::expected_score);
same!(flankbench::stats::Estimate, stats::Estimate);
same!(flankbench::stats::Mean, stats::Mean);
same!(flankbench::stats::MeanEstimate, stats::MeanEstimate);
same!(flankbench::stats::PairCounts, stats::PairCounts);
same!(flankbench::stats::PairStatistics, stats::PairStatistics);
same!(flankbench::stats::EXACT_ERRORS_LIMIT, stats::EXACT_ERRORS_LIMIT);
same!(flankbench::stats::OpeningResult, stats::OpeningResult);
same!(flankbench::stats::Pairing, stats::Pairing);
same!(flankbench::stats::Rating, stats::Rating);
same!(flankbench::stats::RatingError, stats::RatingError);
same!(flankbench::stats::Ratings, stats::Ratings);
same!(flankbench::stats::Standing, stats::Standing);
same!(flankbench::stats::rate, stats::rate);
same!(flankbench::stats::rate_by_opening, stats::rate_by_opening);
same!(flankbench::stats::Cluster, stats::Cluster);
same!(flankbench::stats::Ratio, stats::Ratio);
same!(flankbench::stats::ExpectedPairs, stats::ExpectedPairs);
same!(flankbench::stats::Model, stats::Model);
same!(flankbench::stats::SequentialTest, stats::SequentialTest);
same!(flankbench::stats::Sprt, stats::Sprt);
same!(flankbench::stats::SprtError, stats::SprtError);
same!(flankbench::stats::Verdict, stats::Verdict);
same!(flankbench::stats::Trinomial, stats::Trinomial);

same!(flankbench::FitErrors, training::Errors);

same!(flankbench::Generation, training::Generation);

same!(flankbench::TrainingModel, training::Model);

same!(flankbench::TrainingRecipe, training::Recipe);

const _: () = { use flankbench::Reports::*; };
const _: () = assert!(flankbench::Reports::None as i128 == 0);
const _: () = assert!(flankbench::Reports::Svg as i128 == 1);
const _: () = assert!(flankbench::Reports::Png as i128 == 2);
fn Reports_1(it: flankbench::Reports) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it }

fn Runner_1(it: flankbench::Runner) -> (job::Workers, players::Registry, flankbench::Reports,) { let flankbench::Runner { workers, registry, reports, .. } = it; (workers, registry, reports,) }
const _: fn(job::Workers) -> flankbench::Runner = flankbench::Runner::new;
fn with_1(a: flankbench::Runner, b: impl IntoIterator<Item = players::Kind>) -> flankbench::Runner { flankbench::Runner::with(a, b) }
fn listening_1(a: flankbench::Runner, b: impl Fn(job::Event<'_>) + Send + Sync + 'static) -> flankbench::Runner { flankbench::Runner::listening(a, b) }
fn Runner_2(it: flankbench::Runner) -> impl Send + Sync + Unpin + Clone + Default { it }

const _: fn(&std::sync::Arc<std::sync::atomic::AtomicBool>) -> players::Registry = flankbench::registry;

fn analyze_1(a: &[impl AsRef<std::path::Path>], b: &analysis::AnalysisOptions, c: Option<&std::path::Path>, d: &flankbench::Runner) -> job::Result<analysis::Analysis> { flankbench::analyze(a, b, c, d) }

const _: fn(&players::PlayerSpec, &arrays::Positions, Option<players::Unit>, &games::Conditions, &flankbench::Runner) -> job::Result<arrays::Evaluation> = flankbench::evaluate;

const _: fn(&players::PlayerSpec, &arrays::Positions, &games::Conditions, &flankbench::Runner) -> job::Result<arrays::Searches> = flankbench::search;

const _: fn(&arrays::Positions, analysis::Question, bool, &flankbench::Runner) -> job::Result<arrays::ExactScores> = flankbench::solve_positions;

fn BaselineChecks_1(it: flankbench::BaselineChecks) -> (regression::Finding, Vec<regression::CheckedBaseline>,) { let flankbench::BaselineChecks { verdict, baselines, .. } = it; (verdict, baselines,) }
fn BaselineChecks_2(it: flankbench::BaselineChecks) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn check_baselines_1(a: &[impl AsRef<std::path::Path>], b: Option<&players::PlayerSpec>, c: Option<f64>, d: Option<&std::path::Path>, e: &flankbench::Runner) -> job::Result<flankbench::BaselineChecks> { flankbench::check_baselines(a, b, c, d, e) }

fn renew_baselines_1(a: &[impl AsRef<std::path::Path>], b: Option<&players::PlayerSpec>, c: Option<&std::path::Path>, d: &flankbench::Runner) -> job::Result<Vec<regression::SavedBaseline>> { flankbench::renew_baselines(a, b, c, d) }

const _: fn(&std::path::Path, &regression::BaselineRecipe, Option<&std::path::Path>, &flankbench::Runner) -> job::Result<regression::SavedBaseline> = flankbench::save_baseline;

fn BenchOptions_1(it: flankbench::BenchOptions) -> (board::Rules, Vec<String>, f64, Option<std::path::PathBuf>, String,) { let flankbench::BenchOptions { rules, only, seconds, history, label, .. } = it; (rules, only, seconds, history, label,) }
fn BenchOptions_2(it: flankbench::BenchOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }

fn Speeds_1(it: flankbench::Speeds) -> (Vec<speed::Figure>, &'static str, Option<charts::Chart>,) { let flankbench::Speeds { results, simd, chart, .. } = it; (results, simd, chart,) }
fn Speeds_2(it: flankbench::Speeds) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }

const _: fn(&flankbench::BenchOptions, &flankbench::Runner) -> job::Result<flankbench::Speeds> = flankbench::bench;

const _: fn(board::Variant, u64, u64, Option<&std::path::Path>, &flankbench::Runner) -> job::Result<counting::GameCount> = flankbench::count_games;

const _: fn(board::Variant, u32, u32, &flankbench::Runner) -> job::Result<counting::PositionCount> = flankbench::count_positions;

const _: fn(datasets::Plan, &std::path::Path, &flankbench::Runner) -> job::Result<datasets::Summary> = flankbench::dataset;

const _: fn(&std::path::Path, u64, Option<&std::path::Path>, &flankbench::Runner) -> job::Result<datasets::Verification> = flankbench::verify;

fn CheckedEngine_1(it: flankbench::CheckedEngine) -> (players::PlayerSpec, protocols::Checkup,) { let flankbench::CheckedEngine { player, checkup, .. } = it; (player, checkup,) }
fn CheckedEngine_2(it: flankbench::CheckedEngine) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }

const _: fn(&str, &games::Conditions, &flankbench::Runner) -> job::Result<flankbench::CheckedEngine> = flankbench::check_engine;

fn convert_1(a: &[impl AsRef<std::path::Path>], b: &std::path::Path, c: &formats::ConvertOptions, d: bool, e: &flankbench::Runner) -> job::Result<formats::Summary> { flankbench::convert(a, b, c, d, e) }

fn rate_1(a: &[impl AsRef<std::path::Path>], b: &ratings::RateOptions, c: Option<&std::path::Path>, d: &flankbench::Runner) -> job::Result<ratings::Rated> { flankbench::rate(a, b, c, d) }

const _: fn(regression::PlacementRecipe, Option<&std::path::Path>, &flankbench::Runner) -> job::Result<regression::Placement> = flankbench::ladder;

fn ChosenMove_1(it: flankbench::ChosenMove) -> (String, u64, u64, Option<u32>, f64, Option<f32>, Option<f32>,) { let flankbench::ChosenMove { square, nodes, iterations, depth, seconds, discs, result, .. } = it; (square, nodes, iterations, depth, seconds, discs, result,) }
fn ChosenMove_2(it: flankbench::ChosenMove) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

const _: fn(&players::PlayerSpec, &board::Game, &games::Conditions, &flankbench::Runner) -> job::Result<flankbench::ChosenMove> = flankbench::choose_move;

const _: fn(&board::Board, u32, board::Convention, board::Form, &flankbench::Runner) -> job::Result<perft::PerftCount> = flankbench::perft;

fn RatedList_1(it: flankbench::RatedList) -> (String, games::Balance,) { let flankbench::RatedList { list, balance, .. } = it; (list, balance,) }
fn RatedList_2(it: flankbench::RatedList) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn balance_1(a: &[impl AsRef<str>], b: &games::OpeningRecipe, c: usize, d: &flankbench::Runner) -> job::Result<Vec<flankbench::RatedList>> { flankbench::balance(a, b, c, d) }

const _: fn(&games::OpeningRecipe, usize, Option<&std::path::Path>, &flankbench::Runner) -> job::Result<Vec<board::Game>> = flankbench::openings;

const _: fn(&str, board::Rules) -> job::Result<(formats::Record, board::Board)> = flankbench::read_position;

const _: fn(&str, board::Rules, Option<std::ops::RangeInclusive<u64>>, &flankbench::Runner) -> job::Result<Vec<formats::Record>> = flankbench::read_positions;

fn PuzzleRecipe_1(it: flankbench::PuzzleRecipe) -> (board::Rules, u64, usize, u32, u32, Option<u32>,) { let flankbench::PuzzleRecipe { rules, seed, count, after, moves, empties, .. } = it; (rules, seed, count, after, moves, empties,) }
const _: fn(board::Rules) -> flankbench::PuzzleRecipe = flankbench::PuzzleRecipe::new;
fn PuzzleRecipe_2(it: flankbench::PuzzleRecipe) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

fn PuzzleSet_1(it: flankbench::PuzzleSet) -> (analysis::Puzzles, Option<String>,) { let flankbench::PuzzleSet { found, out, .. } = it; (found, out,) }
fn PuzzleSet_2(it: flankbench::PuzzleSet) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }

const _: fn(&flankbench::PuzzleRecipe, Option<&std::path::Path>, &flankbench::Runner) -> job::Result<flankbench::PuzzleSet> = flankbench::puzzles;

const _: () = { use flankbench::Outcome::*; };
fn Run_1(_0: Box<arena::Summary>) -> flankbench::Outcome { flankbench::Outcome::Run(_0) }
fn Run_2(it: flankbench::Outcome) -> (Box<arena::Summary>,) { let flankbench::Outcome::Run { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Dataset_1(_0: datasets::Summary) -> flankbench::Outcome { flankbench::Outcome::Dataset(_0) }
fn Dataset_2(it: flankbench::Outcome) -> (datasets::Summary,) { let flankbench::Outcome::Dataset { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Training_1(_0: flankbench::Trained) -> flankbench::Outcome { flankbench::Outcome::Training(_0) }
fn Training_2(it: flankbench::Outcome) -> (flankbench::Trained,) { let flankbench::Outcome::Training { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Tuning_1(_0: Box<regression::Tuned>) -> flankbench::Outcome { flankbench::Outcome::Tuning(_0) }
fn Tuning_2(it: flankbench::Outcome) -> (Box<regression::Tuned>,) { let flankbench::Outcome::Tuning { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Placement_1(_0: regression::Placement) -> flankbench::Outcome { flankbench::Outcome::Placement(_0) }
fn Placement_2(it: flankbench::Outcome) -> (regression::Placement,) { let flankbench::Outcome::Placement { 0: _0, .. } = it else { panic!() }; (_0,) }
fn SavedBaseline_1(_0: regression::SavedBaseline) -> flankbench::Outcome { flankbench::Outcome::SavedBaseline(_0) }
fn SavedBaseline_2(it: flankbench::Outcome) -> (regression::SavedBaseline,) { let flankbench::Outcome::SavedBaseline { 0: _0, .. } = it else { panic!() }; (_0,) }
fn CheckedBaseline_1(_0: flankbench::BaselineChecks) -> flankbench::Outcome { flankbench::Outcome::CheckedBaseline(_0) }
fn CheckedBaseline_2(it: flankbench::Outcome) -> (flankbench::BaselineChecks,) { let flankbench::Outcome::CheckedBaseline { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Analysis_1(_0: Box<analysis::Analysis>) -> flankbench::Outcome { flankbench::Outcome::Analysis(_0) }
fn Analysis_2(it: flankbench::Outcome) -> (Box<analysis::Analysis>,) { let flankbench::Outcome::Analysis { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Outcome_1(it: flankbench::Outcome) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

fn Revision_1(it: flankbench::Revision) -> (Option<u64>, Option<u64>, Option<u32>, Vec<players::PlayerSpec>, Vec<arena::Sweep>, Vec<String>, Option<f64>, bool, Option<u64>, Option<board::Variant>, bool,) { let flankbench::Revision { pairs, games, generations, add, sweep, retire, error, adaptive, seed, variant, half_disc, .. } = it; (pairs, games, generations, add, sweep, retire, error, adaptive, seed, variant, half_disc,) }
fn Revision_2(it: flankbench::Revision) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }

const _: fn(&std::path::Path, &flankbench::Revision, &flankbench::Runner) -> job::Result<flankbench::Outcome> = flankbench::resume;

fn Replayed_1(it: flankbench::Replayed) -> (u64, String, String, String, i32, &'static str, String, bool, Vec<String>, board::Board,) { let flankbench::Replayed { game, black, white, moves, score, end, recorded_moves, identical, warnings, board, .. } = it; (game, black, white, moves, score, end, recorded_moves, identical, warnings, board,) }
fn Replayed_2(it: flankbench::Replayed) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

const _: fn(&mut arena::Experiment, &std::path::Path, &flankbench::Runner) -> job::Result<()> = flankbench::add_entries;

const _: fn(arena::Experiment, Option<&std::path::Path>, &flankbench::Runner) -> job::Result<arena::Summary> = flankbench::play;

const _: fn(&std::path::Path, u64, &flankbench::Runner) -> job::Result<flankbench::Replayed> = flankbench::replay;

const _: fn(&std::path::Path, Option<&std::path::Path>, &flankbench::Runner) -> job::Result<arena::Summary> = flankbench::report;

fn ScoreStatistics_1(it: flankbench::ScoreStatistics) -> (Option<u64>, u64, stats::PairStatistics, Option<f64>, Option<f64>,) { let flankbench::ScoreStatistics { pairs, games, statistics, llr_logistic, llr_normalized, .. } = it; (pairs, games, statistics, llr_logistic, llr_normalized,) }
fn ScoreStatistics_2(it: flankbench::ScoreStatistics) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }

const _: () = { use flankbench::Scores::*; };
fn Pairs_1(_0: stats::PairCounts) -> flankbench::Scores { flankbench::Scores::Pairs(_0) }
fn Pairs_2(it: flankbench::Scores) -> (stats::PairCounts,) { let flankbench::Scores::Pairs { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Games_1(_0: stats::Trinomial) -> flankbench::Scores { flankbench::Scores::Games(_0) }
fn Games_2(it: flankbench::Scores) -> (stats::Trinomial,) { let flankbench::Scores::Games { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Scores_1(it: flankbench::Scores) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it }

const _: fn(flankbench::Scores, Option<(f64, f64)>) -> job::Result<flankbench::ScoreStatistics> = flankbench::stats;

fn Helpmates_1(it: flankbench::Helpmates) -> (u64, Vec<String>, bool, u64, Vec<String>,) { let flankbench::Helpmates { count, solutions, complete, nodes, warnings, .. } = it; (count, solutions, complete, nodes, warnings,) }
fn Helpmates_2(it: flankbench::Helpmates) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }

fn ShortestGames_1(it: flankbench::ShortestGames) -> (u32, usize, Vec<String>,) { let flankbench::ShortestGames { length, count, games, .. } = it; (length, count, games,) }
fn ShortestGames_2(it: flankbench::ShortestGames) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }

const _: fn(&board::Board, u32, &flankbench::Runner) -> job::Result<flankbench::Helpmates> = flankbench::helpmate;

const _: fn(board::Variant, &flankbench::Runner) -> job::Result<flankbench::ShortestGames> = flankbench::shortest;

const _: fn(&[formats::Record], &analysis::SolveOptions, Option<&std::path::Path>, &flankbench::Runner) -> job::Result<analysis::Solutions> = flankbench::solve;

fn Trained_1(it: flankbench::Trained) -> (Vec<training::Generation>, std::path::PathBuf, std::path::PathBuf, Vec<String>, report::Report,) { let flankbench::Trained { generations, weights, out, warnings, report, .. } = it; (generations, weights, out, warnings, report,) }
fn Trained_2(it: flankbench::Trained) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }

fn train_1(a: &std::path::Path, b: impl FnOnce(&mut training::Recipe), c: &flankbench::Runner) -> job::Result<flankbench::Trained> { flankbench::train(a, b, c) }

const _: fn(regression::Tuning, Option<&std::path::Path>, &flankbench::Runner) -> job::Result<regression::Tuned> = flankbench::tune;

fn Accuracy_1(it: analysis::Accuracy) -> (u64, u64, f64, Option<f64>, f64, Option<f64>, u64, u64, Option<f64>, Option<f64>,) { let analysis::Accuracy { moves, discs_lost, discs_lost_per_move, discs_lost_per_move_95, perfect_share, perfect_share_95, won_positions, wins_thrown_away, thrown_share, thrown_share_95, .. } = it; (moves, discs_lost, discs_lost_per_move, discs_lost_per_move_95, perfect_share, perfect_share_95, won_positions, wins_thrown_away, thrown_share, thrown_share_95,) }
const fn COLUMNS_1() -> [&'static str; 5] { analysis::Accuracy::COLUMNS }
const _: fn(&analysis::Accuracy) -> [String; 5] = analysis::Accuracy::cells;
fn Accuracy_2(it: analysis::Accuracy) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Analysis_3(it: analysis::Analysis) -> (Vec<analysis::PlayerAccuracy>, u64, u64, Vec<analysis::Attempt>, Option<bool>, Option<String>, Vec<analysis::Judgement>, Vec<analysis::Difference>, Option<analysis::HeadToHead>, Vec<analysis::Mistake>, Vec<analysis::Mistake>, Vec<analysis::Mistake>, Vec<analysis::OwnEvaluation>, u32, u64, bool, f64, Vec<games::ClockUse>, Vec<String>, Option<std::path::PathBuf>,) { let analysis::Analysis { players, games, positions, attempts, passed, judge, judged, difference, comparison, evidence, mistakes, partings, evaluations, empties, skipped, interrupted, seconds, clocks, warnings, out, .. } = it; (players, games, positions, attempts, passed, judge, judged, difference, comparison, evidence, mistakes, partings, evaluations, empties, skipped, interrupted, seconds, clocks, warnings, out,) }
const _: fn(&analysis::Analysis) -> String = analysis::Analysis::scope;
const _: fn(&analysis::Analysis) -> String = analysis::Analysis::to_csv;
const _: fn(&analysis::Analysis) -> report::Report = analysis::Analysis::report;
fn Analysis_4(it: analysis::Analysis) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + serde::ser::Serialize { it }

fn AnalysisOptions_1(it: analysis::AnalysisOptions) -> (u32, Option<players::PlayerSpec>, u64, Vec<players::PlayerSpec>, Option<f64>, Option<games::Clock>, u64, usize, formats::ReadOptions, bool,) { let analysis::AnalysisOptions { empties, judge, min_games, players, at_least, clock, seed, table_bytes, read, skip_bad, .. } = it; (empties, judge, min_games, players, at_least, clock, seed, table_bytes, read, skip_bad,) }
fn AnalysisOptions_2(it: analysis::AnalysisOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }

fn Phase_1(it: analysis::Phase) -> (u32, u32, analysis::Accuracy,) { let analysis::Phase { most_empties, fewest_empties, accuracy, .. } = it; (most_empties, fewest_empties, accuracy,) }
fn Phase_2(it: analysis::Phase) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn PlayerAccuracy_1(it: analysis::PlayerAccuracy) -> (String, u64, analysis::Accuracy, Vec<analysis::Phase>,) { let analysis::PlayerAccuracy { player, games, accuracy, phases, .. } = it; (player, games, accuracy, phases,) }
fn PlayerAccuracy_2(it: analysis::PlayerAccuracy) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Difference_1(it: analysis::Difference) -> (&'static str, u32, u32, bool, f64, Option<f64>, [f64; 2],) { let analysis::Difference { phase, most_empties, fewest_empties, exact, discs, discs_95, discs_lost, .. } = it; (phase, most_empties, fewest_empties, exact, discs, discs_95, discs_lost,) }
fn Difference_2(it: analysis::Difference) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn HeadToHead_1(it: analysis::HeadToHead) -> ([String; 2], u64, [u64; 2], f64, Option<f64>, f64, Option<f64>, Option<f64>, Option<analysis::Weakness>,) { let analysis::HeadToHead { players, games, forfeits, margin, margin_95, explained, explained_95, explained_share, weakness, .. } = it; (players, games, forfeits, margin, margin_95, explained, explained_95, explained_share, weakness,) }
fn HeadToHead_2(it: analysis::HeadToHead) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Weakness_1(it: analysis::Weakness) -> (String, &'static str, f64, f64,) { let analysis::Weakness { player, phase, discs, discs_95, .. } = it; (player, phase, discs, discs_95,) }
fn Weakness_2(it: analysis::Weakness) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

const _: fn(&str, f64) -> Option<String> = analysis::caution;

const _: fn(&job::Workers) -> solver::Solver = analysis::solver;

fn OwnEvaluation_1(it: analysis::OwnEvaluation) -> (String, &'static str, u64, u64, Option<f64>, Option<f64>, f64, f64, Option<&'static str>,) { let analysis::OwnEvaluation { player, phase, positions, exact_positions, correlation, scale, bias, rms_error, remark, .. } = it; (player, phase, positions, exact_positions, correlation, scale, bias, rms_error, remark,) }
fn OwnEvaluation_2(it: analysis::OwnEvaluation) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

same!(analysis::Event, job::Event);

fn Judgement_1(it: analysis::Judgement) -> (String, &'static str, u64, f64, Option<f64>, f64,) { let analysis::Judgement { player, phase, moves, discs_lost_per_move, discs_lost_per_move_95, agreement, .. } = it; (player, phase, moves, discs_lost_per_move, discs_lost_per_move_95, agreement,) }
fn Judgement_2(it: analysis::Judgement) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Mistake_1(it: analysis::Mistake) -> (u64, usize, String, &'static str, u32, String, String, Option<String>, f64, bool, f64, Option<f64>, board::Board,) { let analysis::Mistake { game, ply, player, phase, empties, position, played, better, loss, exact, value, own_value, board, .. } = it; (game, ply, player, phase, empties, position, played, better, loss, exact, value, own_value, board,) }
fn Mistake_2(it: analysis::Mistake) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Posed_1(it: analysis::Posed) -> (String, String, String, String, String, i32,) { let analysis::Posed { position, board, task, answer, line, score, .. } = it; (position, board, task, answer, line, score,) }
const _: fn(&analysis::Posed) -> String = analysis::Posed::drawing;
fn Posed_2(it: analysis::Posed) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }

const _: () = { use analysis::PuzzleKind::*; };
fn Helpmate_1(after: u32, moves: u32) -> analysis::PuzzleKind { analysis::PuzzleKind::Helpmate { after, moves } }
fn Helpmate_2(it: analysis::PuzzleKind) -> (u32, u32,) { let analysis::PuzzleKind::Helpmate { after, moves, .. } = it else { panic!() }; (after, moves,) }
fn Endgame_1(empties: u32) -> analysis::PuzzleKind { analysis::PuzzleKind::Endgame { empties } }
fn Endgame_2(it: analysis::PuzzleKind) -> (u32,) { let analysis::PuzzleKind::Endgame { empties, .. } = it else { panic!() }; (empties,) }
fn PuzzleKind_1(it: analysis::PuzzleKind) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }

fn Puzzles_1(it: analysis::Puzzles) -> (Vec<analysis::Posed>, bool, Vec<String>,) { let analysis::Puzzles { puzzles, interrupted, warnings, .. } = it; (puzzles, interrupted, warnings,) }
fn new_1(a: analysis::PuzzleKind, b: usize, c: board::Rules, d: u64, e: &job::Workers, f: impl FnMut(job::Event<'_>)) -> job::Result<analysis::Puzzles> { analysis::Puzzles::new(a, b, c, d, e, f) }
const _: fn(&analysis::Puzzles, &std::path::Path, bool) -> job::Result<()> = analysis::Puzzles::write;
fn Puzzles_2(it: analysis::Puzzles) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + serde::ser::Serialize { it }

fn ScoredMove_1(it: analysis::ScoredMove) -> (String, i32,) { let analysis::ScoredMove { square, score, .. } = it; (square, score,) }
fn ScoredMove_2(it: analysis::ScoredMove) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }

fn Solved_1(it: analysis::Solved) -> (String, Option<u64>, u32, Option<i32>, i32, i32, Option<&'static str>, Option<String>, Option<String>, Option<Vec<analysis::ScoredMove>>, u64, f64, Option<String>, Option<bool>, Option<String>,) { let analysis::Solved { board, file_line, empties, score, lower, upper, outcome, best_move, line, moves, nodes, seconds, stopped, correct, disagreement, .. } = it; (board, file_line, empties, score, lower, upper, outcome, best_move, line, moves, nodes, seconds, stopped, correct, disagreement,) }
const _: fn(&analysis::Solved) -> String = analysis::Solved::score_text;
fn Solved_2(it: analysis::Solved) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }

const _: () = { use analysis::Question::*; };
const _: () = assert!(analysis::Question::Score as i128 == 0);
const _: () = assert!(analysis::Question::Outcome as i128 == 1);
const _: () = assert!(analysis::Question::EveryMove as i128 == 2);
fn Question_1(it: analysis::Question) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it }

fn Solutions_1(it: analysis::Solutions) -> (Vec<analysis::Solved>, u64, f64, u64, u64, u64, bool,) { let analysis::Solutions { positions, nodes, seconds, checked, wrong, unsolved, interrupted, .. } = it; (positions, nodes, seconds, checked, wrong, unsolved, interrupted,) }
const _: fn(&analysis::Solutions, &std::path::Path) -> job::Result<()> = analysis::Solutions::write;
fn Solutions_2(it: analysis::Solutions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + serde::ser::Serialize { it }

fn SolveOptions_1(it: analysis::SolveOptions) -> (analysis::Question, usize, Option<std::time::Duration>, Option<u64>,) { let analysis::SolveOptions { question, table_bytes, max_time, max_nodes, .. } = it; (question, table_bytes, max_time, max_nodes,) }
fn SolveOptions_2(it: analysis::SolveOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }

fn solve_1(a: &[formats::Record], b: &analysis::SolveOptions, c: &job::Workers, d: impl FnMut(job::Event<'_>) + Send) -> job::Result<analysis::Solutions> { analysis::solve(a, b, c, d) }

fn Attempt_1(it: analysis::Attempt) -> (String, Option<u64>, u32, String, Option<String>, String, bool, Option<u32>, Option<i32>, Option<f64>, f64,) { let analysis::Attempt { file, file_line, empties, player, played, best, hit, loss, score, value, seconds, .. } = it; (file, file_line, empties, player, played, best, hit, loss, score, value, seconds,) }
fn Attempt_2(it: analysis::Attempt) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Experiment_1(it: arena::Experiment) -> (u64, board::Variant, bool, Vec<players::PlayerSpec>, Vec<arena::Sweep>, u64, Option<f64>, bool, String, bool, Option<String>, Option<f64>, Option<u64>, u32, Option<bool>, u32, Option<games::Clock>, Option<stats::Sprt>, Vec<String>, std::path::PathBuf,) { let arena::Experiment { seed, variant, half_disc, players, sweep, pairs, error, adaptive, openings, gauntlet, anchor, anchor_elo, max_forfeits, adjudicate, record_moves, perft_depth, clock, sprt, notes, folder, .. } = it; (seed, variant, half_disc, players, sweep, pairs, error, adaptive, openings, gauntlet, anchor, anchor_elo, max_forfeits, adjudicate, record_moves, perft_depth, clock, sprt, notes, folder,) }
fn new_2(a: impl IntoIterator<Item = players::PlayerSpec>, b: u64) -> arena::Experiment { arena::Experiment::new(a, b) }
const _: fn() -> arena::Experiment = arena::Experiment::built_in;
const _: fn(&mut arena::Experiment, Option<u64>, Option<f64>) = arena::Experiment::set_end;
const _: fn(&std::path::Path) -> job::Result<arena::Experiment> = arena::Experiment::read;
const _: fn(&arena::Experiment) -> board::Rules = arena::Experiment::rules;
const _: fn(&arena::Experiment) -> Vec<String> = arena::Experiment::names;
const _: fn(&arena::Experiment) -> Vec<[usize; 2]> = arena::Experiment::pairings;
const _: fn(&arena::Experiment) -> u64 = arena::Experiment::total_pairs;
fn Experiment_2(it: arena::Experiment) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize + games::Conditioned + Default { it }
fn Experiment_3<'de>(it: arena::Experiment) -> impl serde::de::Deserialize<'de> where arena::Experiment: Default { it }

fn Member_1(it: arena::Member) -> (String, usize, Option<String>, bool, stats::Estimate, u64,) { let arena::Member { player, joined, retired, sits_out, estimate, games, .. } = it; (player, joined, retired, sits_out, estimate, games,) }
fn Member_2(it: arena::Member) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Misfit_1(it: arena::Misfit) -> (String, String, u64, f64, f64,) { let arena::Misfit { first, second, pairs, score, expected_score, .. } = it; (first, second, pairs, score, expected_score,) }
fn Misfit_2(it: arena::Misfit) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Replay_1(it: arena::Replay) -> (formats::Record, games::Played, bool,) { let arena::Replay { recorded, played, identical, .. } = it; (recorded, played, identical,) }
fn Replay_2(it: arena::Replay) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: fn(arena::Experiment, &players::Registry, &job::Workers, Option<&std::path::Path>) -> job::Result<arena::Run> = arena::Run::start;
fn resume_1(a: &std::path::Path, b: impl FnOnce(&mut arena::Experiment), c: &players::Registry, d: &job::Workers) -> job::Result<arena::Run> { arena::Run::resume(a, b, c, d) }
const _: for<'s> fn(&'s arena::Run) -> &'s arena::Schedule = arena::Run::schedule;
const _: fn(&arena::Run) -> std::ops::Range<u64> = arena::Run::remaining;
const _: for<'s> fn(&'s arena::Run) -> &'s [games::Cost] = arena::Run::costs;
const _: fn(&mut arena::Run, &arena::Batch) -> job::Result<()> = arena::Run::commit;
const _: fn(&mut arena::Run, &job::Workers) -> job::Result<arena::Summary> = arena::Run::finish;
const _: fn(&arena::Run) -> job::Result<arena::Summary> = arena::Run::summary;
fn Run_3(it: arena::Run) -> impl Send + Sync + Unpin { it }

const _: fn(&std::path::Path) -> job::Result<arena::StoredRun> = arena::StoredRun::open;
const _: for<'s> fn(&'s arena::StoredRun) -> &'s std::path::Path = arena::StoredRun::path;
const _: for<'s> fn(&'s arena::StoredRun) -> &'s arena::Experiment = arena::StoredRun::experiment;
const _: fn(&arena::StoredRun) -> bool = arena::StoredRun::is_repeatable;
const _: fn(&arena::StoredRun) -> job::Result<arena::Summary> = arena::StoredRun::summary;
fn games_1(a: &arena::StoredRun) -> job::Result<impl Iterator<Item = job::Result<formats::Record>> + use<>> { arena::StoredRun::games(a) }
const _: fn(&arena::StoredRun) -> job::Result<Vec<games::Cost>> = arena::StoredRun::costs;
const _: fn(&arena::StoredRun) -> job::Result<Vec<perft::PerftSpeed>> = arena::StoredRun::perft;
const _: fn(&arena::StoredRun, u64, &players::Registry, &job::Workers) -> job::Result<arena::Replay> = arena::StoredRun::replay;
fn StoredRun_1(it: arena::StoredRun) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it }

const _: fn(arena::Experiment, &players::Registry, board::Simd) -> job::Result<arena::Schedule> = arena::Schedule::new;
const _: fn(arena::Experiment, games::Openings, &players::Registry, board::Simd) -> job::Result<arena::Schedule> = arena::Schedule::with_openings;
const _: for<'s> fn(&'s arena::Schedule) -> &'s arena::Experiment = arena::Schedule::experiment;
const _: for<'s> fn(&'s arena::Schedule) -> &'s games::Openings = arena::Schedule::openings;
const _: fn(&arena::Schedule) -> bool = arena::Schedule::is_repeatable;
const _: fn(&arena::Schedule) -> job::Result<(String, std::collections::BTreeMap<String, String>)> = arena::Schedule::hashes;
const _: fn(&arena::Schedule, &job::Workers) -> job::Workers = arena::Schedule::seating;
const _: for<'s> fn(&'s arena::Schedule) -> arena::Seats<'s> = arena::Schedule::seats;
fn Schedule_1(it: arena::Schedule) -> impl Send + Sync + Unpin + Clone { it }

fn Batch_1(it: arena::Batch) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + serde::ser::Serialize { it }
fn Batch_2<'de>(it: arena::Batch) -> impl serde::de::Deserialize<'de> { it }

fn play_pairs_1<'a>(a: &mut arena::Seats<'a>, b: std::ops::Range<u64>, c: &std::sync::atomic::AtomicBool) -> job::Result<arena::Batch> { <arena::Seats<'a>>::play_pairs(a, b, c) }
fn play_game_1<'a>(a: &mut arena::Seats<'a>, b: u64, c: &std::sync::atomic::AtomicBool) -> job::Result<games::Played> { <arena::Seats<'a>>::play_game(a, b, c) }
fn Seats_1<'a>(it: arena::Seats<'a>) -> impl Send + Unpin { it }

const _: () = { use arena::StopReason::*; };
const _: () = assert!(arena::StopReason::OpeningsRanOut as i128 == 0);
const _: () = assert!(arena::StopReason::BaselineForfeits as i128 == 1);
const _: () = assert!(arena::StopReason::TooManyForfeits as i128 == 2);
fn StopReason_1(it: arena::StopReason) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize + std::fmt::Display { it }

fn TestSummary_1(it: arena::TestSummary) -> (stats::Verdict, Option<arena::StopReason>, f64, (f64, f64), stats::Sprt, u64, Vec<(u64, f64)>,) { let arena::TestSummary { verdict, stop_reason, llr, llr_bounds, sprt, tested_pairs, path, .. } = it; (verdict, stop_reason, llr, llr_bounds, sprt, tested_pairs, path,) }
fn TestSummary_2(it: arena::TestSummary) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Target_1(it: arena::Target) -> (f64, Option<f64>, bool,) { let arena::Target { error, widest, reached, .. } = it; (error, widest, reached,) }
fn Target_2(it: arena::Target) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + serde::ser::Serialize + std::fmt::Display { it }

fn Forfeits_1(it: arena::Forfeits) -> (String, &'static str, u64,) { let arena::Forfeits { player, reason, games, .. } = it; (player, reason, games,) }
fn Forfeits_2(it: arena::Forfeits) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }

fn PairingSummary_1(it: arena::PairingSummary) -> (String, String, u64, u64, u64, u64, u64, u64, stats::PairCounts, stats::PairStatistics, Option<f64>, Option<f64>, ratings::Results, ratings::Results,) { let arena::PairingSummary { first, second, pairs, distinct_pairs, effective_pairs, wins, draws, losses, pair_counts, statistics, disc_margin, disc_margin_95, as_black, as_white, .. } = it; (first, second, pairs, distinct_pairs, effective_pairs, wins, draws, losses, pair_counts, statistics, disc_margin, disc_margin_95, as_black, as_white,) }
fn PairingSummary_2(it: arena::PairingSummary) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Summary_1(it: arena::Summary) -> (u64, u64, u64, u64, bool, bool, f64, ratings::Ranking, Option<arena::TestSummary>, Option<arena::Target>, Vec<arena::Member>, Vec<arena::SweptPlayer>, Vec<arena::Misfit>, ratings::Results, stats::MeanEstimate, u64, u64, Vec<arena::Forfeits>, bool, Vec<games::ClockUse>, Vec<games::PhaseCost>, Vec<arena::PairingSummary>, Vec<String>, Option<String>,) { let arena::Summary { games, pairs, distinct_pairs, distinct_openings, complete, repeatable, seconds, ranking, test, target, league, sweep, intransitive, black, black_margin, adjudicated, forfeits, forfeited, too_many_forfeits, clocks, phases, pairings, warnings, out, .. } = it; (games, pairs, distinct_pairs, distinct_openings, complete, repeatable, seconds, ranking, test, target, league, sweep, intransitive, black, black_margin, adjudicated, forfeits, forfeited, too_many_forfeits, clocks, phases, pairings, warnings, out,) }
const _: for<'s> fn(&'s arena::Summary) -> Option<&'s arena::PairingSummary> = arena::Summary::only_pairing;
const _: fn(&arena::Summary) -> Option<stats::Verdict> = arena::Summary::verdict;
const _: fn(&arena::Summary) -> serde_json::Value = arena::Summary::to_json;
fn json_1(a: &arena::Summary) -> impl serde::ser::Serialize { arena::Summary::json(a) }
fn Summary_2(it: arena::Summary) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Sweep_1(it: arena::Sweep) -> (String, Vec<String>,) { let arena::Sweep { name, values, .. } = it; (name, values,) }
fn new_3(a: &str, b: impl IntoIterator<Item = impl std::string::ToString>) -> arena::Sweep { arena::Sweep::new(a, b) }
fn Sweep_2(it: arena::Sweep) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize + std::str::FromStr<Err = job::Error> + std::fmt::Display + TryFrom<String, Error = job::Error> { it }
fn Sweep_3<'de>(it: arena::Sweep) -> impl serde::de::Deserialize<'de> { it }
fn Sweep_4(it: String) -> impl From<arena::Sweep> { it }

fn SweptPlayer_1(it: arena::SweptPlayer) -> (String, String, Vec<(String, String)>, stats::Estimate, Option<f64>, bool, stats::Estimate, bool,) { let arena::SweptPlayer { player, template, values, estimate, seconds_per_move, best, against_best, like_best, .. } = it; (player, template, values, estimate, seconds_per_move, best, against_best, like_best,) }
fn SweptPlayer_2(it: arena::SweptPlayer) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Ending_1(it: arrays::Ending) -> (board::Board, i32,) { let arrays::Ending { board, score, .. } = it; (board, score,) }
fn Ending_2(it: arrays::Ending) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + From<board::Board> { it }

fn EnvSettings_1(it: arrays::EnvSettings) -> (usize, games::Conditions, Option<arrays::Positions>, Option<players::PlayerSpec>, arrays::Seat, bool, bool,) { let arrays::EnvSettings { games, conditions, starts, opponent, seat, restart_next_step, illegal_loses, .. } = it; (games, conditions, starts, opponent, seat, restart_next_step, illegal_loses,) }
const _: fn(usize) -> arrays::EnvSettings = arrays::EnvSettings::new;
fn EnvSettings_2(it: arrays::EnvSettings) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

fn SavedGames_1(it: arrays::SavedGames) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
fn SavedGames_2<'de>(it: arrays::SavedGames) -> impl serde::de::Deserialize<'de> { it }

const _: () = { use arrays::Seat::*; };
const _: () = assert!(arrays::Seat::Mover as i128 == 0);
const _: () = assert!(arrays::Seat::Black as i128 == 1);
const _: () = assert!(arrays::Seat::White as i128 == 2);
const _: () = assert!(arrays::Seat::Random as i128 == 3);
fn Seat_1(it: arrays::Seat) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
fn Seat_2<'de>(it: arrays::Seat) -> impl serde::de::Deserialize<'de> { it }

const _: fn(&arrays::VectorEnv) -> arrays::SavedGames = arrays::VectorEnv::save;
const _: fn(&mut arrays::VectorEnv, &arrays::SavedGames) -> job::Result<()> = arrays::VectorEnv::restore;
const _: fn(arrays::EnvSettings, &players::Registry, &job::Workers) -> job::Result<arrays::VectorEnv> = arrays::VectorEnv::new;
const _: for<'s> fn(&'s arrays::VectorEnv) -> &'s board::Environment = arrays::VectorEnv::boards;
const _: for<'s> fn(&'s arrays::VectorEnv) -> &'s std::collections::BTreeMap<usize, arrays::Ending> = arrays::VectorEnv::endings;
const _: fn(&mut arrays::VectorEnv, u64) = arrays::VectorEnv::reseed;
const _: fn(&mut arrays::VectorEnv, Option<&[usize]>, Option<&arrays::Positions>, &job::Workers) -> job::Result<()> = arrays::VectorEnv::reset;
fn step_1<A: Copy + Into<i64>>(a: &mut arrays::VectorEnv, b: &[A], c: &mut [f32], d: &mut [bool], e: &job::Workers) -> job::Result<()> { arrays::VectorEnv::step::<A>(a, b, c, d, e) }
const _: fn(&mut arrays::VectorEnv) -> Vec<i32> = arrays::VectorEnv::random_actions;
fn VectorEnv_1(it: arrays::VectorEnv) -> impl Send + Sync + Unpin + Clone { it }

fn Evaluation_1(it: arrays::Evaluation) -> (Vec<f32>, players::Unit,) { let arrays::Evaluation { values, unit, .. } = it; (values, unit,) }
fn Evaluation_2(it: arrays::Evaluation) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }

const _: fn(&arrays::Positions, &mut [bool], &job::Workers) -> job::Result<()> = arrays::Positions::observation;
const _: fn(&arrays::Positions, &mut [bool], &job::Workers) -> job::Result<()> = arrays::Positions::legal_action_mask;
const _: fn(&arrays::Positions, &mut [bool], &job::Workers) -> job::Result<()> = arrays::Positions::finished;
const _: fn(&arrays::Positions, &mut [bool], &job::Workers) -> job::Result<()> = arrays::Positions::stable;
const _: fn(&arrays::Positions, &[i64], &mut [bool], &job::Workers) -> job::Result<()> = arrays::Positions::flips;
const _: fn(&arrays::Positions, &[i64], &job::Workers) -> job::Result<arrays::Positions> = arrays::Positions::play;
const _: fn(&arrays::Positions, &[board::Symmetry], &job::Workers) -> job::Result<arrays::Positions> = arrays::Positions::transformed;
fn from_boards_1(a: board::Variant, b: impl IntoIterator<Item = board::Board>) -> job::Result<arrays::Positions> { arrays::Positions::from_boards(a, b) }
const _: fn(board::Variant, Vec<u64>) -> job::Result<arrays::Positions> = arrays::Positions::from_bits;
fn from_observations_1<T: Copy + Into<u8>>(a: board::Variant, b: &[T]) -> job::Result<arrays::Positions> { arrays::Positions::from_observations::<T>(a, b) }
const _: fn(arrays::Positions, Vec<board::Color>) -> job::Result<arrays::Positions> = arrays::Positions::with_movers;
const _: fn(&arrays::Positions) -> board::Variant = arrays::Positions::variant;
const _: fn(&arrays::Positions) -> usize = arrays::Positions::len;
const _: fn(&arrays::Positions) -> bool = arrays::Positions::is_empty;
const _: fn(&arrays::Positions, usize) -> board::Board = arrays::Positions::board;
fn iter_1(a: &arrays::Positions) -> impl ExactSizeIterator<Item = board::Board> + Clone { arrays::Positions::iter(a) }
const _: for<'s> fn(&'s arrays::Positions) -> &'s [u64] = arrays::Positions::bits;
const _: for<'s> fn(&'s arrays::Positions) -> &'s [board::Color] = arrays::Positions::movers;
fn Positions_1(it: arrays::Positions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }

fn Searches_1(it: arrays::Searches) -> (Vec<f32>, Vec<u32>, Vec<f32>, Vec<f32>, Vec<i32>,) { let arrays::Searches { policy, visits, q, values, actions, .. } = it; (policy, visits, q, values, actions,) }
fn Searches_2(it: arrays::Searches) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }

fn ExactScores_1(it: arrays::ExactScores) -> (Vec<i32>, Vec<i32>, Vec<i8>,) { let arrays::ExactScores { scores, actions, action_scores, .. } = it; (scores, actions, action_scores,) }
const fn ILLEGAL_1() -> i8 { arrays::ExactScores::ILLEGAL }
fn ExactScores_2(it: arrays::ExactScores) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq { it }

const fn NONE_1<This: board::Bits>() -> This { <This as board::Bits>::NONE }
const fn STRIDE_1<This: board::Bits>() -> u32 { <This as board::Bits>::STRIDE }
fn narrow_1<This: board::Bits>(a: u128) -> This { <This as board::Bits>::narrow(a) }
fn len_1<This: board::Bits>(a: This) -> u32 { <This as board::Bits>::len(a) }
fn first_1<This: board::Bits>(a: This) -> u32 { <This as board::Bits>::first(a) }
fn last_1<This: board::Bits>(a: This) -> u32 { <This as board::Bits>::last(a) }
fn rest_1<This: board::Bits>(a: This) -> This { <This as board::Bits>::rest(a) }
fn bit_1<This: board::Bits>(a: u32) -> This { <This as board::Bits>::bit(a) }
fn count_1<This: board::Bits>(a: This) -> i32 { <This as board::Bits>::count(a) }
fn is_empty_1<This: board::Bits>(a: This) -> bool { <This as board::Bits>::is_empty(a) }
fn has_1<This: board::Bits>(a: This, b: u32) -> bool { <This as board::Bits>::has(a, b) }
fn indices_1<This: board::Bits>(a: This) -> impl Iterator<Item = u32> { <This as board::Bits>::indices(a) }
fn surroundings_1<This: board::Bits>(a: This) -> This { <This as board::Bits>::surroundings(a) }
fn Bits_1<This: board::Bits>() { fn needs<This: std::ops::BitAnd<Output = This> + std::ops::BitOr<Output = This> + std::ops::BitXor<Output = This> + std::ops::Not<Output = This> + std::ops::Shl<u32, Output = This> + std::ops::Shr<u32, Output = This> + std::ops::BitAndAssign + std::ops::BitOrAssign + std::ops::BitXorAssign + Into<u128> + Copy + Ord + std::hash::Hash + std::fmt::Debug + Send + Sync + 'static>() {} needs::<This>() }
fn Bits_2(it: u64) -> impl board::Bits { it }
fn Bits_3(it: u128) -> impl board::Bits { it }

const fn start_1(a: board::Variant) -> board::Board { board::Board::start(a) }
const _: fn(board::Variant, u128, u128, board::Color) -> Option<board::Board> = board::Board::from_bits;
const fn variant_1(a: &board::Board) -> board::Variant { board::Board::variant(a) }
const fn to_move_1(a: &board::Board) -> board::Color { board::Board::to_move(a) }
const _: fn(&board::Board, board::Color) -> board::Squares = board::Board::discs;
const _: fn(&board::Board, board::Square) -> Option<board::Color> = board::Board::disc;
const fn empties_1(a: &board::Board) -> board::Squares { board::Board::empties(a) }
const _: fn(&board::Board) -> board::Squares = board::Board::moves;
const _: fn(&board::Board) -> board::Turn<board::Squares> = board::Board::turn;
const _: fn(&board::Board, board::Square) -> Option<board::Board> = board::Board::play;
const _: fn(&board::Board) -> board::Board = board::Board::pass;
const _: fn(&board::Board) -> i32 = board::Board::score;
const _: fn(&board::Board, board::Symmetry) -> board::Board = board::Board::transformed;
const _: fn(&board::Board) -> board::Board = board::Board::canonical;
const _: fn(&board::Board) -> bool = board::Board::is_plausible;
const _: fn(&str, board::Variant) -> std::result::Result<board::Board, board::NotationError> = board::Board::parse;
const _: fn(&board::Board) -> String = board::Board::cells;
const _: fn(&board::Board) -> String = board::Board::drawing;
fn Board_1(it: board::Board) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::fmt::Display + std::fmt::Debug { it }

const _: () = { use board::Color::*; };
const _: () = assert!(board::Color::Black as i128 == 0);
const _: () = assert!(board::Color::White as i128 == 1);
fn Color_1(it: board::Color) { match it { board::Color::Black { .. } | board::Color::White { .. } => {} } }
const fn letter_1(a: board::Color) -> char { board::Color::letter(a) }
const fn sign_1(a: board::Color) -> i32 { board::Color::sign(a) }
fn Color_2(it: board::Color) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::ops::Not<Output = board::Color> + std::fmt::Display { it }

const _: fn(board::Rules, usize, board::Simd) -> board::Environment = board::Environment::new;
const _: fn(&board::Environment) -> board::Rules = board::Environment::rules;
const _: fn(&board::Environment) -> usize = board::Environment::games;
const _: fn(&board::Environment) -> usize = board::Environment::actions;
const _: fn(&board::Environment, usize) -> board::Board = board::Environment::board;
const _: fn(&mut board::Environment, usize, &board::Board) = board::Environment::set;
const _: for<'s> fn(&'s board::Environment) -> &'s [(usize, board::Board)] = board::Environment::ended;
const _: fn(&board::Environment, usize, i64) -> bool = board::Environment::is_legal;
const _: fn(&mut board::Environment) = board::Environment::reset;
fn step_2<A: Copy + Into<i64>>(a: &mut board::Environment, b: &[A], c: &mut [f32], d: &mut [bool]) -> std::result::Result<(), board::IllegalAction> { board::Environment::step::<A>(a, b, c, d) }
const _: fn(&board::Environment, &mut [bool], &mut [bool], &mut [i32]) = board::Environment::observe;
const _: fn(&board::Environment, &[u32], &mut [i32]) = board::Environment::random_actions;
fn Environment_1(it: board::Environment) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone { it }

fn IllegalAction_1(it: board::IllegalAction) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }

const _: fn(board::Variant) -> board::Game = board::Game::new;
const _: fn(board::Board) -> board::Game = board::Game::from_board;
const fn start_2<'s>(a: &'s board::Game) -> &'s board::Board { board::Game::start(a) }
const fn board_1<'s>(a: &'s board::Game) -> &'s board::Board { board::Game::board(a) }
const _: for<'s> fn(&'s board::Game) -> &'s [board::Square] = board::Game::moves;
const fn legal_moves_1(a: &board::Game) -> board::Squares { board::Game::legal_moves(a) }
const fn is_over_1(a: &board::Game) -> bool { board::Game::is_over(a) }
const _: fn(&mut board::Game, board::Square) -> std::result::Result<(), board::IllegalMove> = board::Game::play;
const _: fn(&board::Game, usize) -> board::Game = board::Game::first_moves;
fn steps_1<'s>(a: &'s board::Game) -> impl Iterator<Item = board::Step> + 's { board::Game::steps(a) }
const _: fn(&str, board::Variant) -> std::result::Result<board::Game, board::NotationError> = board::Game::parse;
const _: fn(&mut board::Game, &str) -> std::result::Result<(), board::NotationError> = board::Game::play_transcript;
fn Game_1(it: board::Game) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it }

fn IllegalMove_1(it: board::IllegalMove) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
fn IllegalMove_2(it: board::NotationError) -> impl From<board::IllegalMove> { it }

fn Step_1(it: board::Step) -> (board::Board, board::Square, bool,) { let board::Step { board, square, after_pass, .. } = it; (board, square, after_pass,) }
fn Step_2(it: board::Step) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }

fn Bits_4<This: board::Kernel>(it: <This as board::Kernel>::Bits) -> impl board::Bits { it }
fn moves_1<This: board::Kernel>(a: This, b: <This as board::Kernel>::Bits, c: <This as board::Kernel>::Bits) -> <This as board::Kernel>::Bits { <This as board::Kernel>::moves(a, b, c) }
fn flips_1<This: board::Kernel>(a: This, b: <This as board::Kernel>::Bits, c: <This as board::Kernel>::Bits, d: u32) -> <This as board::Kernel>::Bits { <This as board::Kernel>::flips(a, b, c, d) }
fn nth_1<This: board::Kernel>(a: This, b: <This as board::Kernel>::Bits, c: u32) -> u32 { <This as board::Kernel>::nth(a, b, c) }
fn enter_1<This: board::Kernel, R>(a: This, b: impl FnOnce() -> R) -> R { <This as board::Kernel>::enter::<R>(a, b) }
fn Kernel_1<This: board::Kernel>() { fn needs<This: Copy + Send + Sync + 'static>() {} needs::<This>() }

fn run_2<This: board::KernelTask, K: board::Kernel>(a: This, b: K) -> <This as board::KernelTask>::Output { <This as board::KernelTask>::run::<K>(a, b) }
struct KernelTask_1<Base, Output>(Base, Output);
impl<Base, Output> board::KernelTask for KernelTask_1<Base, Output> {
    type Output = Output;
    fn run<K: board::Kernel>(self: Self, _: K) -> <Self as board::KernelTask>::Output { panic!() }
}

const fn SCALAR_1() -> board::Simd { board::Simd::SCALAR }
fn available_1() -> impl Iterator<Item = board::Simd> { board::Simd::available() }
const _: fn() -> board::Simd = board::Simd::best;
const fn name_1(a: board::Simd) -> &'static str { board::Simd::name(a) }
fn run_3<T: board::KernelTask>(a: board::Simd, b: board::Variant, c: T) -> T::Output { board::Simd::run::<T>(a, b, c) }
fn Simd_1(it: board::Simd) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + Default + std::str::FromStr<Err = board::SimdError> + std::fmt::Display { it }

fn SimdError_1(it: board::SimdError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }

fn NotationError_1(it: board::NotationError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display + From<board::IllegalMove> { it }

const _: () = { use board::Convention::*; };
const _: () = assert!(board::Convention::Standard as i128 == 0);
const _: () = assert!(board::Convention::Edax as i128 == 1);
const _: () = assert!(board::Convention::FreePass as i128 == 2);
fn Convention_1(it: board::Convention) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::str::FromStr<Err = board::NotationError> + std::fmt::Display { it }

const _: () = { use board::Form::*; };
const _: () = assert!(board::Form::Lanes as i128 == 0);
const _: () = assert!(board::Form::Single as i128 == 1);
fn Form_1(it: board::Form) { match it { board::Form::Lanes { .. } | board::Form::Single { .. } => {} } }
fn Form_2(it: board::Form) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it }

fn Perft_1(it: board::Perft) -> (board::Convention, board::Simd, board::Form,) { let board::Perft { convention, simd, form, .. } = it; (convention, simd, form,) }
const fn new_4(a: board::Convention, b: board::Simd, c: board::Form) -> board::Perft { board::Perft::new(a, b, c) }
const _: fn(&board::Perft, &board::Board, u32) -> u64 = board::Perft::leaves;
const _: fn(&board::Perft, &board::Board) -> Vec<(Option<board::Square>, board::Board)> = board::Perft::branches;
fn Perft_2(it: board::Perft) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default { it }

const _: () = { use board::Phase::*; };
const _: () = assert!(board::Phase::Opening as i128 == 0);
const _: () = assert!(board::Phase::Middle as i128 == 1);
const _: () = assert!(board::Phase::Endgame as i128 == 2);
fn Phase_3(it: board::Phase) { match it { board::Phase::Opening { .. } | board::Phase::Middle { .. } | board::Phase::Endgame { .. } => {} } }
const fn ALL_1() -> [board::Phase; 3] { board::Phase::ALL }
const _: fn(&board::Board) -> board::Phase = board::Phase::of;
const _: fn(board::Variant, u32) -> board::Phase = board::Phase::at;
const _: fn(board::Phase, board::Variant) -> std::ops::RangeInclusive<u32> = board::Phase::empties;
const fn name_2(a: board::Phase) -> &'static str { board::Phase::name(a) }
fn Phase_4(it: board::Phase) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::fmt::Display { it }

const fn GAMES_1() -> usize { board::Playouts::GAMES }
const _: fn(board::Simd) -> board::Playouts = board::Playouts::new;
const _: for<'s> fn(&'s mut board::Playouts, usize) -> &'s mut [u32] = board::Playouts::draws;
const _: fn(&mut board::Playouts, &[board::Board]) = board::Playouts::play;
const _: for<'s> fn(&'s board::Playouts, usize) -> &'s board::Board = board::Playouts::board;
fn moves_2(a: &board::Playouts, b: usize) -> impl ExactSizeIterator<Item = board::Square> { board::Playouts::moves(a, b) }
fn Playouts_1(it: board::Playouts) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it }

fn new_5<K: board::Kernel>(a: K, b: &board::Board) -> board::Position<K> { <board::Position<K>>::new(a, b) }
fn board_2<K: board::Kernel>(a: &board::Position<K>) -> board::Board { <board::Position<K>>::board(a) }
fn kernel_1<K: board::Kernel>(a: &board::Position<K>) -> K { <board::Position<K>>::kernel(a) }
fn variant_2<K: board::Kernel>(a: &board::Position<K>) -> board::Variant { <board::Position<K>>::variant(a) }
fn to_move_2<K: board::Kernel>(a: &board::Position<K>) -> board::Color { <board::Position<K>>::to_move(a) }
fn mover_1<K: board::Kernel>(a: &board::Position<K>) -> K::Bits { <board::Position<K>>::mover(a) }
fn opponent_1<K: board::Kernel>(a: &board::Position<K>) -> K::Bits { <board::Position<K>>::opponent(a) }
fn squares_1<K: board::Kernel>(a: &board::Position<K>) -> K::Bits { <board::Position<K>>::squares(a) }
fn corners_1<K: board::Kernel>(a: &board::Position<K>) -> K::Bits { <board::Position<K>>::corners(a) }
fn empties_2<K: board::Kernel>(a: &board::Position<K>) -> K::Bits { <board::Position<K>>::empties(a) }
fn moves_3<K: board::Kernel>(a: &board::Position<K>) -> K::Bits { <board::Position<K>>::moves(a) }
fn opponent_moves_1<K: board::Kernel>(a: &board::Position<K>) -> K::Bits { <board::Position<K>>::opponent_moves(a) }
fn turn_1<K: board::Kernel>(a: &board::Position<K>) -> board::Turn<K::Bits> { <board::Position<K>>::turn(a) }
fn play_1<K: board::Kernel>(a: &board::Position<K>, b: u32) -> board::Position<K> { <board::Position<K>>::play(a, b) }
fn pass_1<K: board::Kernel>(a: &board::Position<K>) -> board::Position<K> { <board::Position<K>>::pass(a) }
fn score_1<K: board::Kernel>(a: &board::Position<K>) -> i32 { <board::Position<K>>::score(a) }
fn stable_1<K: board::Kernel>(a: &board::Position<K>) -> K::Bits { <board::Position<K>>::stable(a) }
fn Position_1<K: board::Kernel>(it: board::Position<K>) -> impl Send + Sync { it }
fn Position_2<K: board::Kernel>(it: board::Position<K>) -> impl Unpin where K::Bits: Unpin, K: Unpin { it }
fn Position_3<K: board::Kernel>(it: board::Position<K>) -> impl std::panic::UnwindSafe where K::Bits: std::panic::UnwindSafe, K: std::panic::UnwindSafe { it }
fn Position_4<K: board::Kernel>(it: board::Position<K>) -> impl std::panic::RefUnwindSafe where K::Bits: std::panic::RefUnwindSafe, K: std::panic::RefUnwindSafe { it }
fn Position_5<K: Clone + board::Kernel>(it: board::Position<K>) -> impl Clone where K::Bits: Clone { it }
fn Position_6<K: Copy + board::Kernel>(it: board::Position<K>) -> impl Copy where K::Bits: Copy { it }

const _: () = { use board::Turn::*; };
fn Play_1<Moves>(_0: Moves) -> board::Turn<Moves> { board::Turn::Play(_0) }
fn Play_2<Moves>(it: board::Turn<Moves>) -> (Moves,) { let board::Turn::Play { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Pass_1<Moves>() -> board::Turn<Moves> { board::Turn::Pass }
fn Over_1<Moves>() -> board::Turn<Moves> { board::Turn::Over }
fn Turn_1<Moves>(it: board::Turn<Moves>) { match it { board::Turn::Play { .. } | board::Turn::Pass { .. } | board::Turn::Over { .. } => {} } }
fn Turn_2<Moves>(it: board::Turn<Moves>) -> impl Send where Moves: Send { it }
fn Turn_3<Moves>(it: board::Turn<Moves>) -> impl Sync where Moves: Sync { it }
fn Turn_4<Moves>(it: board::Turn<Moves>) -> impl Unpin where Moves: Unpin { it }
fn Turn_5<Moves>(it: board::Turn<Moves>) -> impl std::panic::UnwindSafe where Moves: std::panic::UnwindSafe { it }
fn Turn_6<Moves>(it: board::Turn<Moves>) -> impl std::panic::RefUnwindSafe where Moves: std::panic::RefUnwindSafe { it }
fn Turn_7<Moves: Clone>(it: board::Turn<Moves>) -> impl Clone { it }
fn Turn_8<Moves: Copy>(it: board::Turn<Moves>) -> impl Copy { it }
fn Turn_9<Moves: std::fmt::Debug>(it: board::Turn<Moves>) -> impl std::fmt::Debug { it }
fn Turn_10<Moves: PartialEq>(it: board::Turn<Moves>) -> impl PartialEq { it }
fn Turn_11<Moves: Eq>(it: board::Turn<Moves>) -> impl Eq { it }

const fn new_6(a: u32, b: u32) -> Option<board::Square> { board::Square::new(a, b) }
const fn column_1(a: board::Square) -> u32 { board::Square::column(a) }
const fn row_1(a: board::Square) -> u32 { board::Square::row(a) }
const _: fn(board::Square, &mut Vec<u8>) = board::Square::write_to;
fn Square_1(it: board::Square) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::str::FromStr<Err = board::NotationError> + std::fmt::Display + std::fmt::Debug { it }

const fn bits_1(a: board::Squares) -> u128 { board::Squares::bits(a) }
const fn len_2(a: board::Squares) -> u32 { board::Squares::len(a) }
const fn is_empty_2(a: board::Squares) -> bool { board::Squares::is_empty(a) }
const _: fn(board::Squares, board::Square) -> bool = board::Squares::contains;
fn iter_2(a: board::Squares) -> impl Iterator<Item = board::Square> { board::Squares::iter(a) }
fn Squares_1(it: board::Squares) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + PartialEq + Eq + std::hash::Hash + std::fmt::Display + std::fmt::Debug { it }

const fn ALL_2() -> [board::Symmetry; 8] { board::Symmetry::ALL }
const _: fn(board::Symmetry, board::Square, board::Variant) -> board::Square = board::Symmetry::square;
const _: fn(board::Symmetry, board::Squares) -> board::Squares = board::Symmetry::squares;
fn Symmetry_1(it: board::Symmetry) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }

fn Rules_1(it: board::Rules) -> (board::Variant, bool,) { let board::Rules { variant, half_disc, .. } = it; (variant, half_disc,) }
const fn new_7(a: board::Variant, b: bool) -> board::Rules { board::Rules::new(a, b) }
const _: fn(board::Rules, i32) -> Option<board::Color> = board::Rules::winner;
fn Rules_2(it: board::Rules) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::hash::Hash { it }

const _: () = { use board::Variant::*; };
const _: () = assert!(board::Variant::Othello as i128 == 0);
const _: () = assert!(board::Variant::Reversi as i128 == 1);
const _: () = assert!(board::Variant::Four as i128 == 2);
const _: () = assert!(board::Variant::Six as i128 == 3);
const _: () = assert!(board::Variant::Ten as i128 == 4);
const _: () = assert!(board::Variant::Octagon as i128 == 5);
const fn ALL_3() -> &'static [board::Variant] { board::Variant::ALL }
const fn name_3(a: board::Variant) -> &'static str { board::Variant::name(a) }
const fn size_1(a: board::Variant) -> u32 { board::Variant::size(a) }
const fn squares_2(a: board::Variant) -> board::Squares { board::Variant::squares(a) }
const fn edges_1(a: board::Variant) -> board::Squares { board::Variant::edges(a) }
const fn corners_2(a: board::Variant) -> board::Squares { board::Variant::corners(a) }
const fn index_1(a: board::Variant, b: board::Square) -> Option<u32> { board::Variant::index(a, b) }
const fn square_1(a: board::Variant, b: u32) -> board::Square { board::Variant::square(a, b) }
fn Variant_1(it: board::Variant) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::str::FromStr<Err = board::NotationError> + std::fmt::Display { it }

fn linear_1(a: impl Into<String>) -> charts::Axis { charts::Axis::linear(a) }
fn log_1(a: impl Into<String>) -> charts::Axis { charts::Axis::log(a) }
const _: fn(charts::Axis, &str) -> charts::Axis = charts::Axis::unit;
const _: fn(charts::Axis, f64) -> charts::Axis = charts::Axis::including;
fn Axis_1(it: charts::Axis) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: () = { use charts::BoardError::*; };
fn Side_1(_0: usize) -> charts::BoardError { charts::BoardError::Side(_0) }
fn Side_2(it: charts::BoardError) -> (usize,) { let charts::BoardError::Side { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Length_1(expected: usize, found: usize) -> charts::BoardError { charts::BoardError::Length { expected, found } }
fn Length_2(it: charts::BoardError) -> (usize, usize,) { let charts::BoardError::Length { expected, found, .. } = it else { panic!() }; (expected, found,) }
fn Cell_1(_0: char) -> charts::BoardError { charts::BoardError::Cell(_0) }
fn Cell_2(it: charts::BoardError) -> (char,) { let charts::BoardError::Cell { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Square_2(_0: usize) -> charts::BoardError { charts::BoardError::Square(_0) }
fn Square_3(it: charts::BoardError) -> (usize,) { let charts::BoardError::Square { 0: _0, .. } = it else { panic!() }; (_0,) }
fn BoardError_1(it: charts::BoardError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }

fn intervals_1(a: impl Into<String>, b: charts::Axis, c: impl IntoIterator<Item = charts::Interval>) -> charts::Chart { charts::Chart::intervals(a, b, c) }
fn heat_map_1(a: impl Into<String>, b: impl IntoIterator<Item = impl Into<String>>, c: impl FnMut(usize, usize) -> Option<f64>) -> charts::Chart { charts::Chart::heat_map(a, b, c) }
fn lines_1(a: impl Into<String>, b: charts::Axis, c: charts::Axis, d: impl IntoIterator<Item = charts::Series>) -> charts::Chart { charts::Chart::lines(a, b, c, d) }
fn bars_1(a: impl Into<String>, b: impl Into<String>, c: impl IntoIterator<Item = impl Into<String>>, d: charts::Axis, e: impl IntoIterator<Item = charts::Bars>) -> charts::Chart { charts::Chart::bars(a, b, c, d, e) }
fn subtitle_1(a: charts::Chart, b: impl Into<String>) -> charts::Chart { charts::Chart::subtitle(a, b) }
fn rule_1(a: charts::Chart, b: f64, c: impl Into<String>) -> charts::Chart { charts::Chart::rule(a, b, c) }
const _: fn(&charts::Chart) -> String = charts::Chart::svg;
const _: fn(&charts::Chart) -> Vec<u8> = charts::Chart::png;
fn Chart_1(it: charts::Chart) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: fn(usize, &str) -> std::result::Result<charts::Diagram, charts::BoardError> = charts::Diagram::new;
fn marks_1(a: charts::Diagram, b: impl IntoIterator<Item = usize>) -> std::result::Result<charts::Diagram, charts::BoardError> { charts::Diagram::marks(a, b) }
fn caption_1(a: charts::Diagram, b: impl Into<String>) -> charts::Diagram { charts::Diagram::caption(a, b) }
const _: fn(&charts::Diagram) -> String = charts::Diagram::svg;
const _: fn(&charts::Diagram) -> Vec<u8> = charts::Diagram::png;
fn Diagram_1(it: charts::Diagram) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: () = { use charts::Colour::*; };
const _: () = assert!(charts::Colour::Black as i128 == 0);
const _: () = assert!(charts::Colour::White as i128 == 1);
fn Colour_1(it: charts::Colour) { match it { charts::Colour::Black { .. } | charts::Colour::White { .. } => {} } }
fn Colour_2(it: charts::Colour) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }

fn new_8(a: &str, b: usize, c: &str, d: impl IntoIterator<Item = charts::Move>) -> std::result::Result<charts::Game, charts::BoardError> { charts::Game::new(a, b, c, d) }
const _: fn(charts::Game, usize) -> charts::Game = charts::Game::opening;
fn id_1(a: charts::Game, b: impl std::fmt::Display) -> charts::Game { charts::Game::id(a, b) }
fn pair_1(a: charts::Game, b: impl std::fmt::Display) -> charts::Game { charts::Game::pair(a, b) }
const _: fn(charts::Game, &str) -> charts::Game = charts::Game::tag;
fn evaluations_1(a: charts::Game, b: &str, c: impl IntoIterator<Item = (usize, f64)>) -> charts::Game { charts::Game::evaluations(a, b, c) }
fn Game_2(it: charts::Game) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

fn position_1(a: impl std::fmt::Display, b: usize) -> charts::Link { charts::Link::position(a, b) }
const _: fn(&str) -> charts::Link = charts::Link::file;
fn Link_1(it: charts::Link) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

fn new_9(a: charts::Colour, b: usize, c: impl IntoIterator<Item = usize>) -> charts::Move { charts::Move::new(a, b, c) }
const _: fn(charts::Move, &str) -> charts::Move = charts::Move::note;
const _: fn(charts::Move, &str) -> charts::Move = charts::Move::mistake;
const _: fn(charts::Move, f64) -> charts::Move = charts::Move::exact_loss;
const _: fn(charts::Move, f64) -> charts::Move = charts::Move::judged_loss;
fn better_1(a: charts::Move, b: impl std::fmt::Display) -> charts::Move { charts::Move::better(a, b) }
const _: fn(charts::Move, &str) -> charts::Move = charts::Move::swing;
fn Move_1(it: charts::Move) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: fn(&str) -> charts::Page = charts::Page::new;
const _: for<'s> fn(&'s mut charts::Page, &str) -> &'s mut charts::Page = charts::Page::lead;
const _: for<'s> fn(&'s mut charts::Page, &str) -> &'s mut charts::Page = charts::Page::heading;
const _: for<'s> fn(&'s mut charts::Page, &str) -> &'s mut charts::Page = charts::Page::paragraph;
const _: for<'s> fn(&'s mut charts::Page, &str, &charts::Link) -> &'s mut charts::Page = charts::Page::link;
const _: for<'s> fn(&'s mut charts::Page, &str) -> &'s mut charts::Page = charts::Page::command;
const _: for<'s> fn(&'s mut charts::Page, &str) -> &'s mut charts::Page = charts::Page::warning;
fn facts_1<'s>(a: &'s mut charts::Page, b: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> &'s mut charts::Page { charts::Page::facts(a, b) }
const _: for<'s> fn(&'s mut charts::Page, &charts::Table) -> &'s mut charts::Page = charts::Page::table;
const _: for<'s> fn(&'s mut charts::Page, &charts::Chart) -> &'s mut charts::Page = charts::Page::chart;
const _: for<'s> fn(&'s mut charts::Page, &charts::Diagram) -> &'s mut charts::Page = charts::Page::diagram;
const _: for<'s> fn(&'s mut charts::Page, &[charts::Game]) -> &'s mut charts::Page = charts::Page::games;
const _: fn(&charts::Page) -> String = charts::Page::html;
fn Page_1(it: charts::Page) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

fn new_10(a: impl IntoIterator<Item = impl Into<String>>) -> charts::Table { charts::Table::new(a) }
fn row_2<'s>(a: &'s mut charts::Table, b: impl IntoIterator<Item = impl Into<String>>) -> &'s mut charts::Table { charts::Table::row(a, b) }
const _: for<'s> fn(&'s mut charts::Table, usize, charts::Link) -> &'s mut charts::Table = charts::Table::link;
fn Table_1(it: charts::Table) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: fn(f64) -> charts::Bar = charts::Bar::new;
const _: fn(charts::Bar, f64, f64) -> charts::Bar = charts::Bar::error;
fn Bar_1(it: charts::Bar) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it }

fn new_11(a: impl Into<String>, b: impl IntoIterator<Item = charts::Bar>) -> charts::Bars { charts::Bars::new(a, b) }
fn Bars_1(it: charts::Bars) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

fn new_12(a: impl Into<String>, b: f64) -> charts::Interval { charts::Interval::new(a, b) }
fn at_least_1(a: impl Into<String>, b: f64) -> charts::Interval { charts::Interval::at_least(a, b) }
fn at_most_1(a: impl Into<String>, b: f64) -> charts::Interval { charts::Interval::at_most(a, b) }
const _: fn(charts::Interval, f64, f64) -> charts::Interval = charts::Interval::error;
const _: fn(charts::Interval) -> charts::Interval = charts::Interval::hollow;
fn Interval_1(it: charts::Interval) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: fn(f64, f64) -> charts::Point = charts::Point::new;
const _: fn(charts::Point, f64, f64) -> charts::Point = charts::Point::error;
const _: fn(charts::Point) -> charts::Point = charts::Point::hollow;
fn label_1(a: charts::Point, b: impl Into<String>) -> charts::Point { charts::Point::label(a, b) }
fn Point_1(it: charts::Point) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + From<(f64, f64)> { it }

fn new_13(a: impl Into<String>, b: impl IntoIterator<Item = charts::Point>) -> charts::Series { charts::Series::new(a, b) }
const _: fn(charts::Series) -> charts::Series = charts::Series::dashed;
const _: fn(charts::Series) -> charts::Series = charts::Series::scattered;
const _: fn(charts::Series, usize) -> charts::Series = charts::Series::colour;
fn Series_1(it: charts::Series) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

fn GameCount_1(it: counting::GameCount) -> (f64, f64, &'static str, u64, f64, Vec<counting::MoveCount>,) { let counting::GameCount { games, games_95, variant, playouts, seconds, by_move, .. } = it; (games, games_95, variant, playouts, seconds, by_move,) }
const fn DEFAULT_PLAYOUTS_1() -> u64 { counting::GameCount::DEFAULT_PLAYOUTS }
fn GameCount_2(it: counting::GameCount) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize + std::fmt::Display { it }

fn MoveCount_1(it: counting::MoveCount) -> (u32, f64, f64, f64,) { let counting::MoveCount { number, branching, sequences, sequences_95, .. } = it; (number, branching, sequences, sequences_95,) }
fn MoveCount_2(it: counting::MoveCount) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn PositionCount_1(it: counting::PositionCount) -> (Vec<u64>, &'static str, f64, f64,) { let counting::PositionCount { positions, variant, megabytes, seconds, .. } = it; (positions, variant, megabytes, seconds,) }
const fn DEFAULT_MEGABYTES_1() -> u32 { counting::PositionCount::DEFAULT_MEGABYTES }
fn PositionCount_2(it: counting::PositionCount) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }

const _: fn(&std::path::Path) -> job::Result<datasets::Dataset> = datasets::Dataset::open;
const _: for<'s> fn(&'s datasets::Dataset) -> &'s datasets::Plan = datasets::Dataset::plan;
const _: fn(&datasets::Dataset) -> bool = datasets::Dataset::is_complete;
const _: for<'s> fn(&'s datasets::Dataset) -> &'s [datasets::Shard] = datasets::Dataset::shards;
fn read_1(a: &datasets::Dataset, b: usize, c: board::Simd, d: impl FnMut(&datasets::StoredGame<'_>)) -> job::Result<()> { datasets::Dataset::read(a, b, c, d) }
const _: fn(&datasets::Dataset) -> datasets::Summary = datasets::Dataset::summary;
fn position_columns_1(a: &datasets::Dataset) -> impl serde::ser::Serialize + use<> { datasets::Dataset::position_columns(a) }
const _: fn(&datasets::Dataset, usize, board::Simd) -> job::Result<Vec<u8>> = datasets::Dataset::position_rows;
const _: fn(&datasets::Dataset) -> Vec<board::Square> = datasets::Dataset::vocabulary;
fn verify_1(a: &datasets::Dataset, b: u64, c: &players::Registry, d: &job::Workers, e: impl FnMut(u64)) -> job::Result<datasets::Verification> { datasets::Dataset::verify(a, b, c, d, e) }
fn Dataset_3(it: datasets::Dataset) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it }

const _: () = { use datasets::Format::*; };
const _: () = assert!(datasets::Format::Games as i128 == 0);
const _: () = assert!(datasets::Format::Npy as i128 == 1);
const _: () = assert!(datasets::Format::Parquet as i128 == 2);
const _: () = assert!(datasets::Format::Csv as i128 == 3);
fn Format_1(it: datasets::Format) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize + std::fmt::Display + std::str::FromStr<Err = job::Error> { it }
fn Format_2<'de>(it: datasets::Format) -> impl serde::de::Deserialize<'de> { it }

fn Array_1(it: datasets::Array) -> (String, Vec<usize>, datasets::Cells,) { let datasets::Array { name, shape, cells, .. } = it; (name, shape, cells,) }
fn Array_2(it: datasets::Array) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }

fn Batches_1(it: datasets::Batches) -> impl Send + Unpin + Iterator<Item = std::result::Result<datasets::Minibatch, job::Error>> { it }

const _: () = { use datasets::Cells::*; };
fn Bool_1(_0: Vec<bool>) -> datasets::Cells { datasets::Cells::Bool(_0) }
fn Bool_2(it: datasets::Cells) -> (Vec<bool>,) { let datasets::Cells::Bool { 0: _0, .. } = it else { panic!() }; (_0,) }
fn U8_1(_0: Vec<u8>) -> datasets::Cells { datasets::Cells::U8(_0) }
fn U8_2(it: datasets::Cells) -> (Vec<u8>,) { let datasets::Cells::U8 { 0: _0, .. } = it else { panic!() }; (_0,) }
fn I8_1(_0: Vec<i8>) -> datasets::Cells { datasets::Cells::I8(_0) }
fn I8_2(it: datasets::Cells) -> (Vec<i8>,) { let datasets::Cells::I8 { 0: _0, .. } = it else { panic!() }; (_0,) }
fn U32_1(_0: Vec<u32>) -> datasets::Cells { datasets::Cells::U32(_0) }
fn U32_2(it: datasets::Cells) -> (Vec<u32>,) { let datasets::Cells::U32 { 0: _0, .. } = it else { panic!() }; (_0,) }
fn I64_1(_0: Vec<i64>) -> datasets::Cells { datasets::Cells::I64(_0) }
fn I64_2(it: datasets::Cells) -> (Vec<i64>,) { let datasets::Cells::I64 { 0: _0, .. } = it else { panic!() }; (_0,) }
fn F32_1(_0: Vec<f32>) -> datasets::Cells { datasets::Cells::F32(_0) }
fn F32_2(it: datasets::Cells) -> (Vec<f32>,) { let datasets::Cells::F32 { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Cells_1(it: datasets::Cells) { match it { datasets::Cells::Bool { .. } | datasets::Cells::U8 { .. } | datasets::Cells::I8 { .. } | datasets::Cells::U32 { .. } | datasets::Cells::I64 { .. } | datasets::Cells::F32 { .. } => {} } }
fn Cells_2(it: datasets::Cells) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }

fn new_14(a: impl IntoIterator<Item = impl Into<std::sync::Arc<datasets::Dataset>>>, b: datasets::Loading) -> job::Result<datasets::Loader> { datasets::Loader::new(a, b) }
const _: fn(&datasets::Loader, u32, u32) -> job::Result<datasets::Loader> = datasets::Loader::part;
const _: fn(&datasets::Loader) -> u64 = datasets::Loader::rows;
const _: fn(&datasets::Loader) -> u64 = datasets::Loader::len;
const _: fn(&datasets::Loader) -> bool = datasets::Loader::is_empty;
const _: fn(&datasets::Loader) -> datasets::Minibatch = datasets::Loader::empty_batch;
const _: fn(&datasets::Loader, u64, board::Simd) -> datasets::Batches = datasets::Loader::batches;
fn Loader_1(it: datasets::Loader) -> impl Send + Sync + Unpin + Clone { it }

fn Loading_1(it: datasets::Loading) -> (usize, Option<datasets::Split>, bool, Option<Vec<String>>, bool, bool, u64, u32, Option<u64>, bool, (u32, u32), bool,) { let datasets::Loading { size, split, sequences, columns, shuffle, augment, seed, buffer, window, drop_last, part, checksums, .. } = it; (size, split, sequences, columns, shuffle, augment, seed, buffer, window, drop_last, part, checksums,) }
fn Loading_2(it: datasets::Loading) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + Default { it }
fn Loading_3<'de>(it: datasets::Loading) -> impl serde::de::Deserialize<'de> where datasets::Loading: Default { it }

fn Minibatch_1(it: datasets::Minibatch) -> (Vec<datasets::Array>,) { let datasets::Minibatch { arrays, .. } = it; (arrays,) }
const _: for<'s> fn(&'s datasets::Minibatch, &str) -> Option<&'s datasets::Array> = datasets::Minibatch::array;
fn Minibatch_2(it: datasets::Minibatch) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }

fn Plan_1(it: datasets::Plan) -> (u64, board::Variant, bool, Vec<players::PlayerSpec>, Vec<std::path::PathBuf>, bool, bool, u64, String, Option<games::Clock>, u32, u32, Option<u32>, bool, bool, Option<players::PlayerSpec>, bool, u32, datasets::Format, bool, bool, bool, bool, [f64; 3], Option<u64>, std::path::PathBuf,) { let datasets::Plan { seed, variant, half_disc, players, files, positions, skip_bad, games, openings, clock, adjudicate, random_moves, fewest_random_moves, values, policy, teacher, teacher_policy, exact, format, planes, passes, augment, unique, split, shard_games, folder, .. } = it; (seed, variant, half_disc, players, files, positions, skip_bad, games, openings, clock, adjudicate, random_moves, fewest_random_moves, values, policy, teacher, teacher_policy, exact, format, planes, passes, augment, unique, split, shard_games, folder,) }
fn selfplay_1(a: impl IntoIterator<Item = players::PlayerSpec>, b: u64) -> datasets::Plan { datasets::Plan::selfplay(a, b) }
fn of_files_1(a: impl IntoIterator<Item = impl Into<std::path::PathBuf>>) -> datasets::Plan { datasets::Plan::of_files(a) }
const _: fn(&datasets::Plan) -> board::Rules = datasets::Plan::rules;
fn Plan_2(it: datasets::Plan) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize + games::Conditioned + Default { it }
fn Plan_3<'de>(it: datasets::Plan) -> impl serde::de::Deserialize<'de> where datasets::Plan: Default { it }

fn Sample_1(it: datasets::Sample) -> (board::Board, Option<board::Square>, u8, i8, i8, Option<f32>, Option<f32>, Option<i8>,) { let datasets::Sample { board, square, ply, margin, result, value, teacher, exact, .. } = it; (board, square, ply, margin, result, value, teacher, exact,) }
fn Sample_2(it: datasets::Sample) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it }

fn number_1<'a>(a: &datasets::StoredGame<'a>) -> u64 { <datasets::StoredGame<'a>>::number(a) }
fn score_2<'a>(a: &datasets::StoredGame<'a>) -> i32 { <datasets::StoredGame<'a>>::score(a) }
fn positions_1<'a>(a: &datasets::StoredGame<'a>) -> impl Iterator<Item = &'a datasets::Sample> + use<'a> { <datasets::StoredGame<'a>>::positions(a) }
fn all_positions_1<'a>(a: &datasets::StoredGame<'a>) -> &'a [datasets::Sample] { <datasets::StoredGame<'a>>::all_positions(a) }
fn game_1<'a>(a: &datasets::StoredGame<'a>) -> board::Game { <datasets::StoredGame<'a>>::game(a) }
fn StoredGame_1<'a>(it: datasets::StoredGame<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy { it }

const _: fn(&std::path::Path, &players::Registry, &job::Workers) -> job::Result<datasets::Run> = datasets::Run::resume;
const _: fn(datasets::Plan, &players::Registry, &job::Workers, &std::path::Path) -> job::Result<datasets::Run> = datasets::Run::start;
const _: for<'s> fn(&'s datasets::Run) -> &'s datasets::Schedule = datasets::Run::schedule;
const _: fn(&datasets::Run) -> std::ops::Range<u64> = datasets::Run::remaining;
const _: fn(&datasets::Run) -> Option<String> = datasets::Run::early_warning;
const _: fn(&mut datasets::Run, datasets::Batch) -> job::Result<()> = datasets::Run::commit;
const _: fn(&mut datasets::Run) -> job::Result<datasets::Summary> = datasets::Run::finish;
fn Run_4(it: datasets::Run) -> impl Send + Sync + Unpin { it }

const _: fn(datasets::Plan, &players::Registry, &job::Workers) -> job::Result<datasets::Schedule> = datasets::Schedule::new;
const _: fn(datasets::Plan, games::Openings, &players::Registry, &job::Workers) -> job::Result<datasets::Schedule> = datasets::Schedule::with_openings;
const _: for<'s> fn(&'s datasets::Schedule) -> &'s datasets::Plan = datasets::Schedule::plan;
const _: for<'s> fn(&'s datasets::Schedule) -> &'s games::Openings = datasets::Schedule::openings;
const _: fn(&datasets::Schedule, &job::Workers) -> job::Workers = datasets::Schedule::seating;
const _: for<'s> fn(&'s datasets::Schedule) -> datasets::Seats<'s> = datasets::Schedule::seats;
const _: fn(&datasets::Schedule) -> job::Result<(String, std::collections::BTreeMap<String, String>)> = datasets::Schedule::hashes;
fn Schedule_2(it: datasets::Schedule) -> impl Send + Sync + Unpin { it }

const _: fn(&datasets::Batch) -> std::ops::Range<u64> = datasets::Batch::games;
fn Batch_3(it: datasets::Batch) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + serde::ser::Serialize { it }
fn Batch_4<'de>(it: datasets::Batch) -> impl serde::de::Deserialize<'de> { it }

fn play_games_1<'a>(a: &mut datasets::Seats<'a>, b: std::ops::Range<u64>, c: &std::sync::atomic::AtomicBool) -> job::Result<datasets::Batch> { <datasets::Seats<'a>>::play_games(a, b, c) }
fn Seats_2<'a>(it: datasets::Seats<'a>) -> impl Send + Unpin { it }

fn Counts_1(it: datasets::Counts) -> (u64, u64, u64, u64, u64,) { let datasets::Counts { games, positions, forfeits, leaks_dropped, duplicates_dropped, .. } = it; (games, positions, forfeits, leaks_dropped, duplicates_dropped,) }
fn Counts_2(it: datasets::Counts) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + serde::ser::Serialize + std::ops::Add<Output = datasets::Counts> + std::iter::Sum { it }
fn Counts_3<'de>(it: datasets::Counts) -> impl serde::de::Deserialize<'de> { it }

fn Shard_1(it: datasets::Shard) -> (datasets::Split, datasets::Counts, Vec<datasets::ShardFile>,) { let datasets::Shard { split, counts, files, .. } = it; (split, counts, files,) }
fn Shard_2(it: datasets::Shard) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
fn Shard_3<'de>(it: datasets::Shard) -> impl serde::de::Deserialize<'de> { it }

fn ShardFile_1(it: datasets::ShardFile) -> (String, u64, u64, String,) { let datasets::ShardFile { path, rows, bytes, sha256, .. } = it; (path, rows, bytes, sha256,) }
fn ShardFile_2(it: datasets::ShardFile) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
fn ShardFile_3<'de>(it: datasets::ShardFile) -> impl serde::de::Deserialize<'de> { it }

const _: () = { use datasets::Split::*; };
const _: () = assert!(datasets::Split::Train as i128 == 0);
const _: () = assert!(datasets::Split::Validation as i128 == 1);
const _: () = assert!(datasets::Split::Test as i128 == 2);
fn Split_1(it: datasets::Split) { match it { datasets::Split::Train { .. } | datasets::Split::Validation { .. } | datasets::Split::Test { .. } => {} } }
const fn ALL_4() -> [datasets::Split; 3] { datasets::Split::ALL }
fn Split_2(it: datasets::Split) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + serde::ser::Serialize + std::fmt::Display { it }
fn Split_3<'de>(it: datasets::Split) -> impl serde::de::Deserialize<'de> { it }

fn Summary_3(it: datasets::Summary) -> (datasets::Counts, f64, bool, u64, u64, u64, u64, std::collections::BTreeMap<datasets::Split, datasets::Counts>, datasets::Format, usize, u64, String, Vec<games::ClockUse>, Vec<String>,) { let datasets::Summary { counts, seconds, complete, distinct_games, distinct_positions, surveyed_positions, skipped, splits, format, shards, bytes, out, clocks, warnings, .. } = it; (counts, seconds, complete, distinct_games, distinct_positions, surveyed_positions, skipped, splits, format, shards, bytes, out, clocks, warnings,) }
const _: fn(&datasets::Summary) -> Vec<(&'static str, String)> = datasets::Summary::facts;
fn Summary_4(it: datasets::Summary) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }

fn Verification_1(it: datasets::Verification) -> (bool, Vec<String>, datasets::Summary, u64, u64,) { let datasets::Verification { ok, problems, summary, solved, played_again, .. } = it; (ok, problems, summary, solved, played_again,) }
const _: fn(&datasets::Verification) -> Vec<(&'static str, String)> = datasets::Verification::facts;
const _: fn(&datasets::Verification) -> report::Report = datasets::Verification::report;
fn Verification_2(it: datasets::Verification) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }

const _: &str = datasets::FOLDER_FORMAT;

const _: fn() -> players::Kind = expert::kind;

fn ConvertOptions_1(it: formats::ConvertOptions) -> (formats::ReadOptions, Vec<String>, Option<std::ops::RangeInclusive<u16>>, Option<std::ops::RangeInclusive<usize>>, bool, bool,) { let formats::ConvertOptions { read, players, years, moves, unique, skip_bad, .. } = it; (read, players, years, moves, unique, skip_bad,) }
fn ConvertOptions_2(it: formats::ConvertOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq { it }

fn Summary_5(it: formats::Summary) -> (u64, u64, u64, u64, u64, u64, Vec<String>,) { let formats::Summary { games, finished, with_pass, skipped, filtered, duplicates, warnings, .. } = it; (games, finished, with_pass, skipped, filtered, duplicates, warnings,) }
fn Summary_6(it: formats::Summary) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq + serde::ser::Serialize { it }

fn convert_2(a: &[impl AsRef<std::path::Path>], b: impl AsRef<std::path::Path>, c: &formats::ConvertOptions) -> text::Result<formats::Summary> { formats::convert(a, b, c) }

fn convert_until_1(a: &[impl AsRef<std::path::Path>], b: impl AsRef<std::path::Path>, c: &formats::ConvertOptions, d: &std::sync::atomic::AtomicBool) -> text::Result<Option<formats::Summary>> { formats::convert_until(a, b, c, d) }

fn Date_1(year: u16, day: Option<(u8, u8)>) -> formats::Date { formats::Date { year, day } }
fn Date_2(it: formats::Date) -> (u16, Option<(u8, u8)>,) { let formats::Date { year, day, .. } = it; (year, day,) }
fn Date_3(it: formats::Date) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::fmt::Display { it }

const _: () = { use formats::Detail::*; };
const _: () = assert!(formats::Detail::Moves as i128 == 0);
const _: () = assert!(formats::Detail::Names as i128 == 1);
const _: () = assert!(formats::Detail::Spelling as i128 == 2);
const _: () = assert!(formats::Detail::Event as i128 == 3);
const _: () = assert!(formats::Detail::Date as i128 == 4);
const _: () = assert!(formats::Detail::Year as i128 == 5);
const _: () = assert!(formats::Detail::Day as i128 == 6);
const _: () = assert!(formats::Detail::Result as i128 == 7);
const _: () = assert!(formats::Detail::Margin as i128 == 8);
const _: () = assert!(formats::Detail::NoResult as i128 == 9);
const _: () = assert!(formats::Detail::End as i128 == 10);
const _: () = assert!(formats::Detail::Pair as i128 == 11);
const _: () = assert!(formats::Detail::Variant as i128 == 12);
const _: () = assert!(formats::Detail::HalfDisc as i128 == 13);
const _: () = assert!(formats::Detail::MoveScores as i128 == 14);
const _: () = assert!(formats::Detail::TheoreticalScore as i128 == 15);
const _: () = assert!(formats::Detail::Figures as i128 == 16);
const _: () = assert!(formats::Detail::BestMoves as i128 == 17);
fn Detail_1(it: formats::Detail) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash { it }

fn Loss_1(it: formats::Loss) -> (formats::Format, formats::Detail, u64,) { let formats::Loss { format, detail, games, .. } = it; (format, detail, games,) }
fn Loss_2(it: formats::Loss) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it }

const _: () = { use formats::End::*; };
const _: () = assert!(formats::End::Normal as i128 == 0);
const _: () = assert!(formats::End::Adjudicated as i128 == 1);
const _: () = assert!(formats::End::Unfinished as i128 == 2);
const _: () = assert!(formats::End::Crash as i128 == 3);
const _: () = assert!(formats::End::Timeout as i128 == 4);
const _: () = assert!(formats::End::Illegal as i128 == 5);
const _: () = assert!(formats::End::Resign as i128 == 6);
const _: () = assert!(formats::End::Protocol as i128 == 7);
const fn ALL_5() -> &'static [formats::End] { formats::End::ALL }
const fn name_4(a: formats::End) -> &'static str { formats::End::name(a) }
const fn is_forfeit_1(a: formats::End) -> bool { formats::End::is_forfeit(a) }
fn End_1(it: formats::End) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::str::FromStr<Err = String> + std::fmt::Display { it }

fn MoveFigures_1(it: formats::MoveFigures) -> (Option<f64>, Option<u32>, Option<u64>, Option<f64>, Option<f64>,) { let formats::MoveFigures { eval, depth, nodes, seconds, time_left, .. } = it; (eval, depth, nodes, seconds, time_left,) }
const _: fn(&formats::MoveFigures) -> bool = formats::MoveFigures::is_empty;
fn MoveFigures_2(it: formats::MoveFigures) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + serde::ser::Serialize + Eq { it }
fn MoveFigures_3<'de>(it: formats::MoveFigures) -> impl serde::de::Deserialize<'de> where formats::MoveFigures: Default { it }

same!(formats::Error, text::Error);

same!(formats::ErrorKind, text::ErrorKind);

same!(formats::Input, text::Input);

same!(formats::Place, text::Place);

same!(formats::Result, text::Result);

const _: () = { use formats::Format::*; };
const _: () = assert!(formats::Format::Transcripts as i128 == 0);
const _: () = assert!(formats::Format::Wthor as i128 == 1);
const _: () = assert!(formats::Format::Ggf as i128 == 2);
const _: () = assert!(formats::Format::Pgn as i128 == 3);
const _: () = assert!(formats::Format::Obf as i128 == 4);
const _: () = assert!(formats::Format::GamesCsv as i128 == 5);
const _: () = assert!(formats::Format::JsonLines as i128 == 6);
const _: () = assert!(formats::Format::Sgf as i128 == 7);
const _: () = assert!(formats::Format::OthelloQuest as i128 == 8);
const _: fn(&std::path::Path) -> text::Result<formats::Format> = formats::Format::from_extension;
fn Format_3(it: formats::Format) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display { it }

fn GameResult_1(it: formats::GameResult) -> (String, String, formats::Outcome, u64, Option<u64>, Option<formats::End>, Option<u64>, Option<u64>, text::Place,) { let formats::GameResult { black, white, outcome, count, pair, end, moves_hash, opening_hash, place, .. } = it; (black, white, outcome, count, pair, end, moves_hash, opening_hash, place,) }
fn GameResult_2(it: formats::GameResult) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }

const _: fn(&str) -> formats::CsvName = formats::CsvName::new;
fn CsvName_1(it: formats::CsvName) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }

fn GameRow_1<'a>(game: u64, pair: Option<u64>, black: &'a formats::CsvName, white: &'a formats::CsvName, start: &'a board::Board, moves: &'a [board::Square], opening: usize, discs: [u32; 2], score: Option<i32>, end: formats::End) -> formats::GameRow<'a> { formats::GameRow { game, pair, black, white, start, moves, opening, discs, score, end } }
fn GameRow_2<'a>(it: formats::GameRow<'a>) -> (u64, Option<u64>, &'a formats::CsvName, &'a formats::CsvName, &'a board::Board, &'a [board::Square], usize, [u32; 2], Option<i32>, formats::End,) { let formats::GameRow { game, pair, black, white, start, moves, opening, discs, score, end, .. } = it; (game, pair, black, white, start, moves, opening, discs, score, end,) }
const fn HEADER_1() -> &'static str { <formats::GameRow<'_>>::HEADER }
fn write_to_1(a: &formats::GameRow<'_>, b: &mut Vec<u8>) { <formats::GameRow<'_>>::write_to(a, b) }
fn GameRow_3<'a>(it: formats::GameRow<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it }

const _: fn(&str, board::Rules) -> text::Result<(formats::Record, Vec<(&str, &str)>)> = formats::read_ggf;

const _: fn(&formats::Record) -> String = formats::write_ggf;

const _: fn(&str) -> String = formats::canonical_name;

fn ReadOptions_1(it: formats::ReadOptions) -> (board::Rules, Option<board::Color>, Option<formats::ScoreIs>,) { let formats::ReadOptions { rules, first_is, score_is, .. } = it; (rules, first_is, score_is,) }
fn ReadOptions_2(it: formats::ReadOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + From<board::Rules> + From<board::Variant> { it }

fn Outcome_2(winner: Option<board::Color>, margin: Option<i32>) -> formats::Outcome { formats::Outcome { winner, margin } }
fn Outcome_3(it: formats::Outcome) -> (Option<board::Color>, Option<i32>,) { let formats::Outcome { winner, margin, .. } = it; (winner, margin,) }
const _: fn(i32, board::Rules) -> formats::Outcome = formats::Outcome::from_margin;
const _: fn(formats::Outcome) -> f64 = formats::Outcome::points;
fn Outcome_4(it: formats::Outcome) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }

fn refuse_to_overwrite_1(a: &[impl AsRef<std::path::Path>], b: &std::path::Path) -> text::Result<()> { formats::refuse_to_overwrite(a, b) }

fn create_1(a: impl AsRef<std::path::Path>) -> text::Result<formats::ResultsPgn> { formats::ResultsPgn::create(a) }
const _: fn(&mut formats::ResultsPgn, &formats::GameResult) -> text::Result<()> = formats::ResultsPgn::write;
const _: fn(formats::ResultsPgn) -> text::Result<()> = formats::ResultsPgn::finish;
fn ResultsPgn_1(it: formats::ResultsPgn) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it }

fn open_1(a: impl AsRef<std::path::Path>, b: impl Into<formats::ReadOptions>) -> text::Result<formats::Reader> { formats::Reader::open(a, b) }
fn new_15(a: text::Input, b: impl Into<formats::ReadOptions>) -> text::Result<formats::Reader> { formats::Reader::new(a, b) }
const _: fn(&formats::Reader) -> formats::Format = formats::Reader::format;
const _: for<'s> fn(&'s formats::Reader) -> &'s [String] = formats::Reader::warnings;
fn Reader_1(it: formats::Reader) -> impl Send + Unpin + Iterator<Item = std::result::Result<formats::Record, text::Error>> { it }

fn MoveScore_1(square: Option<board::Square>, score: i32) -> formats::MoveScore { formats::MoveScore { square, score } }
fn MoveScore_2(it: formats::MoveScore) -> (Option<board::Square>, i32,) { let formats::MoveScore { square, score, .. } = it; (square, score,) }
fn MoveScore_3(it: formats::MoveScore) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }

fn Record_1(it: formats::Record) -> (board::Game, text::Place, String, String, String, Option<formats::Date>, formats::End, Option<formats::Outcome>, bool, Option<u64>, Option<u64>, usize, Vec<formats::MoveScore>, Vec<board::Square>, Option<formats::Theoretical>, Vec<formats::MoveFigures>,) { let formats::Record { game, place, black, white, event, date, end, recorded, half_disc, number, pair, opening, move_scores, best_moves, theoretical, figures, .. } = it; (game, place, black, white, event, date, end, recorded, half_disc, number, pair, opening, move_scores, best_moves, theoretical, figures,) }
const _: fn(board::Game, text::Place) -> formats::Record = formats::Record::new;
const _: fn(&formats::Record) -> board::Rules = formats::Record::rules;
const _: fn(&formats::Record) -> board::Board = formats::Record::position;
const _: fn(&formats::Record) -> bool = formats::Record::is_finished;
const _: fn(&formats::Record) -> bool = formats::Record::has_pass;
const _: fn(&formats::Record) -> Option<formats::Outcome> = formats::Record::outcome;
const _: fn(&formats::Record, usize) -> formats::MoveFigures = formats::Record::figures_of;
fn Record_2(it: formats::Record) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }

fn Theoretical_1(empties: u8, margin: i32) -> formats::Theoretical { formats::Theoretical { empties, margin } }
fn Theoretical_2(it: formats::Theoretical) -> (u8, i32,) { let formats::Theoretical { empties, margin, .. } = it; (empties, margin,) }
fn Theoretical_3(it: formats::Theoretical) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }

fn open_2(a: impl AsRef<std::path::Path>, b: impl Into<formats::ReadOptions>) -> text::Result<formats::Results> { formats::Results::open(a, b) }
fn new_16(a: text::Input, b: impl Into<formats::ReadOptions>) -> text::Result<formats::Results> { formats::Results::new(a, b) }
const _: fn(&formats::Results) -> u64 = formats::Results::unrated;
const _: for<'s> fn(&'s formats::Results) -> &'s [String] = formats::Results::warnings;
fn Results_1(it: formats::Results) -> impl Send + Unpin + Iterator<Item = std::result::Result<formats::GameResult, text::Error>> { it }

const _: () = { use formats::ScoreIs::*; };
const _: () = assert!(formats::ScoreIs::Margin as i128 == 0);
const _: () = assert!(formats::ScoreIs::Points as i128 == 1);
const _: () = assert!(formats::ScoreIs::Discs as i128 == 2);
fn ScoreIs_1(it: formats::ScoreIs) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }

fn create_2(a: impl AsRef<std::path::Path>) -> text::Result<formats::Writer> { formats::Writer::create(a) }
const _: fn(&formats::Writer) -> formats::Format = formats::Writer::format;
const _: fn(&mut formats::Writer, &formats::Record) -> text::Result<()> = formats::Writer::write;
const _: fn(formats::Writer) -> text::Result<Vec<formats::Loss>> = formats::Writer::finish;
fn Writer_1(it: formats::Writer) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it }

const _: usize = formats::MAX_RECORD_BYTES;

fn Clock_1(it: games::Clock) -> (Option<f64>, Option<f64>, f64, f64,) { let games::Clock { move_time, game_time, increment, grace, .. } = it; (move_time, game_time, increment, grace,) }
const fn DEFAULT_GRACE_1() -> f64 { games::Clock::DEFAULT_GRACE }
const fn per_move_1(a: f64) -> games::Clock { games::Clock::per_move(a) }
const fn per_game_1(a: f64, b: f64) -> games::Clock { games::Clock::per_game(a, b) }
const _: fn(&games::Clock) -> job::Result<players::TimeLeft> = games::Clock::start;
fn Clock_2(it: games::Clock) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + serde::ser::Serialize + std::fmt::Display { it }
fn Clock_3<'de>(it: games::Clock) -> impl serde::de::Deserialize<'de> { it }

fn conditions_1<This: games::Conditioned>(a: &This) -> games::Conditions { <This as games::Conditioned>::conditions(a) }
fn set_conditions_1<This: games::Conditioned>(a: &mut This, b: games::Conditions) { <This as games::Conditioned>::set_conditions(a, b) }
fn revise_conditions_1<This: games::Conditioned>(a: &mut This, b: impl FnOnce(&mut games::Conditions)) { <This as games::Conditioned>::revise_conditions(a, b) }
struct Conditioned_1<Base>(Base);
impl<Base> games::Conditioned for Conditioned_1<Base> {
    fn conditions(self: &Self) -> games::Conditions { panic!() }
    fn set_conditions(self: &mut Self, _: games::Conditions) { panic!() }
}
struct Conditioned_2<Base>(Base);
impl<Base> games::Conditioned for Conditioned_2<Base> {
    fn conditions(self: &Self) -> games::Conditions { panic!() }
    fn set_conditions(self: &mut Self, _: games::Conditions) { panic!() }
    fn revise_conditions(self: &mut Self, _: impl FnOnce(&mut games::Conditions)) { panic!() }
}

fn Conditions_1(it: games::Conditions) -> (u64, board::Variant, bool, String, Option<games::Clock>, u32, std::path::PathBuf,) { let games::Conditions { seed, variant, half_disc, openings, clock, adjudicate, folder, .. } = it; (seed, variant, half_disc, openings, clock, adjudicate, folder,) }
const fn MOST_ADJUDICATED_1() -> u32 { games::Conditions::MOST_ADJUDICATED }
const _: fn(&games::Conditions) -> board::Rules = games::Conditions::rules;
fn Conditions_2(it: games::Conditions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize + Default { it }
fn Conditions_3<'de>(it: games::Conditions) -> impl serde::de::Deserialize<'de> where games::Conditions: Default { it }

const _: u64 = games::DEFAULT_SEED;

fn serialize_1<S: serde::ser::Serializer>(a: &board::Variant, b: S) -> std::result::Result<S::Ok, S::Error> { games::variant_name::serialize::<S>(a, b) }

fn deserialize_1<'de, D: serde::de::Deserializer<'de>>(a: D) -> std::result::Result<board::Variant, D::Error> { games::variant_name::deserialize::<D>(a) }

fn ClockUse_1(it: games::ClockUse) -> (String, f64, f64, u64,) { let games::ClockUse { player, share_used, closest_call, overruns, .. } = it; (player, share_used, closest_call, overruns,) }
fn ClockUse_2(it: games::ClockUse) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Cost_1(it: games::Cost) -> (u64, u64, u64, std::time::Duration,) { let games::Cost { moves, nodes, timed_moves, time, .. } = it; (moves, nodes, timed_moves, time,) }
const _: fn(&games::Cost) -> Option<f64> = games::Cost::seconds_per_move;
fn Cost_2(it: games::Cost) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + serde::ser::Serialize + std::ops::AddAssign { it }
fn Cost_3<'de>(it: games::Cost) -> impl serde::de::Deserialize<'de> { it }

fn Balance_1(it: games::Balance) -> (usize, f64, f64, f64, f64, f64,) { let games::Balance { openings, mean, mean_lead, largest_lead, within_2, within_4, .. } = it; (openings, mean, mean_lead, largest_lead, within_2, within_4,) }
fn Balance_2(it: games::Balance) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn OpeningRecipe_1(it: games::OpeningRecipe) -> (board::Variant, u64, u32, players::PlayerSpec, f32, Vec<(players::PlayerSpec, f32)>,) { let games::OpeningRecipe { variant, seed, moves, judge, balance, screens, .. } = it; (variant, seed, moves, judge, balance, screens,) }
const _: fn(board::Variant) -> games::OpeningRecipe = games::OpeningRecipe::new;
fn generate_1(a: &games::OpeningRecipe, b: usize, c: &players::Registry, d: &job::Workers, e: impl FnMut(usize)) -> job::Result<Vec<board::Game>> { games::OpeningRecipe::generate(a, b, c, d, e) }
const _: fn(&games::OpeningRecipe, usize) -> job::Result<Vec<board::Game>> = games::OpeningRecipe::unfiltered;
fn rate_2(a: &games::OpeningRecipe, b: &[board::Game], c: &players::Registry, d: &job::Workers, e: impl FnMut(usize)) -> job::Result<games::Balance> { games::OpeningRecipe::rate(a, b, c, d, e) }
fn OpeningRecipe_2(it: games::OpeningRecipe) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: fn(&str, board::Variant, &std::path::Path) -> job::Result<games::Openings> = games::Openings::load;
const _: fn(text::Input, board::Variant) -> job::Result<games::Openings> = games::Openings::read;
const _: fn(games::Openings, u64) -> games::Openings = games::Openings::shuffled;
const _: for<'s> fn(&'s games::Openings, u64) -> &'s board::Game = games::Openings::of_round;
const _: for<'s> fn(&'s games::Openings) -> &'s [board::Game] = games::Openings::games;
const _: fn(&games::Openings) -> String = games::Openings::to_text;
fn Openings_1(it: games::Openings) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }

fn PhaseCost_1(it: games::PhaseCost) -> (String, board::Phase, u32, u32, u64, Option<f64>, Option<f64>, Option<f64>, Option<f64>,) { let games::PhaseCost { player, phase, most_empties, fewest_empties, moves, depth, nodes, seconds, nodes_per_second, .. } = it; (player, phase, most_empties, fewest_empties, moves, depth, nodes, seconds, nodes_per_second,) }
fn PhaseCost_2(it: games::PhaseCost) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Played_1(it: games::Played) -> (board::Game, i32, formats::End, Option<String>, [games::Cost; 2], Vec<formats::MoveFigures>,) { let games::Played { game, score, end, log, costs, figures, .. } = it; (game, score, end, log, costs, figures,) }
fn Played_2(it: games::Played) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: fn(Option<players::TimeLeft>, u32, board::Simd) -> games::Referee = games::Referee::new;
const _: fn(&mut games::Referee, bool) = games::Referee::set_stopwatch;
const _: fn(&mut games::Referee, bool) = games::Referee::set_recording;
fn play_2(a: &mut games::Referee, b: &board::Game, c: &mut [&mut dyn players::Player], d: &mut [players::Luck], e: &std::sync::atomic::AtomicBool, f: impl FnMut(&board::Game, &players::Choice)) -> std::result::Result<games::Played, (board::Color, players::Fault)> { games::Referee::play(a, b, c, d, e, f) }
fn Referee_1(it: games::Referee) -> impl Send + Sync + Unpin { it }

fn difference_1<T: serde::ser::Serialize>(a: &T, b: &T) -> Option<String> { job::difference::<T>(a, b) }

fn bad_input_1(a: impl std::fmt::Display) -> job::Error { job::Error::bad_input(a) }
fn failed_1(a: impl std::fmt::Display) -> job::Error { job::Error::failed(a) }
const _: fn() -> job::Error = job::Error::interrupted;
const _: fn(&job::Error) -> job::ErrorKind = job::Error::kind;
const _: fn(&job::Error) -> bool = job::Error::is_interruption;
fn within_1(a: job::Error, b: impl std::fmt::Display) -> job::Error { job::Error::within(a, b) }
fn Error_1(it: job::Error) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display + From<text::Error> + From<players::Fault> + From<board::NotationError> + From<players::SpecError> + From<stats::SprtError> { it }

const _: () = { use job::ErrorKind::*; };
const _: () = assert!(job::ErrorKind::BadInput as i128 == 0);
const _: () = assert!(job::ErrorKind::Failed as i128 == 1);
const _: () = assert!(job::ErrorKind::Interrupted as i128 == 2);
fn ErrorKind_1(it: job::ErrorKind) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }

fn Result_1<T>(it: job::Result<T>) -> std::result::Result<T, job::Error> { it }

const _: () = { use job::Event::*; };
fn Done_1<'a>(_0: u64) -> job::Event<'a> { job::Event::Done(_0) }
fn Done_2<'a>(it: job::Event<'a>) -> (u64,) { let job::Event::Done { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Searching_1<'a>(_0: solver::Progress) -> job::Event<'a> { job::Event::Searching(_0) }
fn Searching_2<'a>(it: job::Event<'a>) -> (solver::Progress,) { let job::Event::Searching { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Warning_1<'a>(_0: &'a str) -> job::Event<'a> { job::Event::Warning(_0) }
fn Warning_2<'a>(it: job::Event<'a>) -> (&'a str,) { let job::Event::Warning { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Began_1<'a>(_0: job::Stage<'a>) -> job::Event<'a> { job::Event::Began(_0) }
fn Began_2<'a>(it: job::Event<'a>) -> (job::Stage<'a>,) { let job::Event::Began { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Standing_1<'a>(_0: &'a str) -> job::Event<'a> { job::Event::Standing(_0) }
fn Standing_2<'a>(it: job::Event<'a>) -> (&'a str,) { let job::Event::Standing { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Note_1<'a>(_0: &'a str) -> job::Event<'a> { job::Event::Note(_0) }
fn Note_2<'a>(it: job::Event<'a>) -> (&'a str,) { let job::Event::Note { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Expected_1<'a>(_0: u64) -> job::Event<'a> { job::Event::Expected(_0) }
fn Expected_2<'a>(it: job::Event<'a>) -> (u64,) { let job::Event::Expected { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Forecast_1<'a>(_0: &'a str) -> job::Event<'a> { job::Event::Forecast(_0) }
fn Forecast_2<'a>(it: job::Event<'a>) -> (&'a str,) { let job::Event::Forecast { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Event_1<'a>(it: job::Event<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it }

fn Stage_1<'a>(it: job::Stage<'a>) -> (&'a str, &'static str, u64, Option<u64>,) { let job::Stage { title, unit, done, total, .. } = it; (title, unit, done, total,) }
fn Stage_2<'a>(it: job::Stage<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it }

const _: fn(&std::path::Path) -> job::Result<job::Folder> = job::Folder::create;
const _: fn(&std::path::Path) -> job::Result<()> = job::Folder::check_unused;
const _: fn(&std::path::Path) -> job::Result<job::Folder> = job::Folder::open;
const _: for<'s> fn(&'s job::Folder) -> &'s std::path::Path = job::Folder::path;
fn write_1(a: &job::Folder, b: &str, c: impl AsRef<[u8]>) -> job::Result<()> { job::Folder::write(a, b, c) }
fn write_manifest_1(a: &job::Folder, b: &impl serde::ser::Serialize) -> job::Result<()> { job::Folder::write_manifest(a, b) }
fn Folder_1(it: job::Folder) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it }

fn Stamp_1(it: job::Stamp) -> (String, u32, String,) { let job::Stamp { format, format_version, program_version, .. } = it; (format, format_version, program_version,) }
const _: fn(&str, u32) -> job::Stamp = job::Stamp::new;
const _: fn(&std::path::Path) -> job::Result<job::Stamp> = job::Stamp::of;
fn read_manifest_1<T: serde::de::DeserializeOwned>(a: &job::Stamp, b: &std::path::Path) -> job::Result<T> { job::Stamp::read_manifest::<T>(a, b) }
fn Stamp_2(it: job::Stamp) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
fn Stamp_3<'de>(it: job::Stamp) -> impl serde::de::Deserialize<'de> { it }

const _: fn(&std::path::Path) -> job::Result<String> = job::file_hash;

fn hash_1(a: impl AsRef<[u8]>) -> String { job::hash(a) }

fn player_file_hashes_1<'a>(a: impl IntoIterator<Item = &'a players::Entrant>, b: &std::path::Path) -> job::Result<std::collections::BTreeMap<String, String>> { job::player_file_hashes(a, b) }

fn Workers_1(it: job::Workers) -> (usize, board::Simd, std::sync::Arc<std::sync::atomic::AtomicBool>,) { let job::Workers { threads, simd, stop, .. } = it; (threads, simd, stop,) }
const fn MOST_THREADS_1() -> usize { job::Workers::MOST_THREADS }
const _: fn(usize, board::Simd) -> job::Workers = job::Workers::new;
const _: fn(&job::Workers, &[players::Entrant], bool) -> job::Workers = job::Workers::seating;
const _: fn(&job::Workers) -> job::Result<()> = job::Workers::check;
const _: fn(&job::Workers) -> job::Result<rayon::ThreadPool> = job::Workers::pool;
fn in_order_1<S, T: Send>(a: &job::Workers, b: std::ops::Range<u64>, c: u64, d: impl Fn() -> S + Sync, e: impl Fn(&mut S, std::ops::Range<u64>, &std::sync::atomic::AtomicBool) -> job::Result<T> + Sync, f: impl FnMut(T) -> job::Result<std::ops::ControlFlow<()>>) -> job::Result<()> { job::Workers::in_order::<S, T>(a, b, c, d, e, f) }
fn Workers_2(it: job::Workers) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }

const _: fn((Vec<f32>, Vec<usize>), (Vec<f32>, Vec<usize>)) -> neural::Answers = neural::Answers::new;
fn Answers_1(it: neural::Answers) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: for<'s> fn(&'s neural::Leaves) -> &'s [board::Board] = neural::Leaves::boards;
const _: fn(&neural::Leaves) -> [usize; 4] = neural::Leaves::shape;
const _: fn(&neural::Leaves) -> Vec<f32> = neural::Leaves::planes;
fn Leaves_1(it: neural::Leaves) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

fn evaluate_1<This: neural::Network>(a: &This, b: &neural::Leaves) -> std::result::Result<neural::Answers, String> { <This as neural::Network>::evaluate(a, b) }
fn wants_full_batches_1<This: neural::Network>(a: &This) -> bool { <This as neural::Network>::wants_full_batches(a) }
fn Network_1<This: neural::Network>() { fn needs<This: Send + Sync + 'static>() {} needs::<This>() }
const _: Option<&dyn neural::Network> = None;
struct Network_2<Base>(Base);
impl<Base: Send + Sync + 'static> neural::Network for Network_2<Base> where Self: Send + Sync + 'static {
    fn evaluate(self: &Self, _: &neural::Leaves) -> std::result::Result<neural::Answers, String> { panic!() }
}
struct Network_3<Base>(Base);
impl<Base: Send + Sync + 'static> neural::Network for Network_3<Base> where Self: Send + Sync + 'static {
    fn evaluate(self: &Self, _: &neural::Leaves) -> std::result::Result<neural::Answers, String> { panic!() }
    fn wants_full_batches(self: &Self) -> bool { panic!() }
}

const _: fn() -> players::Kind = neural::onnx;

fn kind_1<N: neural::Network>(a: &str, b: &str, c: impl Fn(&players::Options<'_>) -> std::result::Result<N, players::SpecError> + Send + Sync + 'static) -> players::Kind { neural::kind::<N>(a, b, c) }

const _: fn() -> pattern::Pattern = pattern::Pattern::built_in;
const _: fn() -> pattern::Pattern = pattern::Pattern::strongest;
const _: fn(&std::path::Path) -> text::Result<pattern::Pattern> = pattern::Pattern::read;
const _: fn(&pattern::Pattern, u64, u64) -> f32 = pattern::Pattern::discs;
fn Pattern_1(it: pattern::Pattern) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + players::Evaluator + solver::Guide { it }

const _: fn() -> players::Kind = pattern::kind;

fn PerftSpeed_1(it: perft::PerftSpeed) -> (String, board::Form, usize, u32, u64, f64,) { let perft::PerftSpeed { simd, form, threads, depth, leaves, seconds, .. } = it; (simd, form, threads, depth, leaves, seconds,) }
fn PerftSpeed_2(it: perft::PerftSpeed) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }

fn PerftCount_1(it: perft::PerftCount) -> (u64, Vec<(Option<board::Square>, u64)>, f64,) { let perft::PerftCount { leaves, by_move, seconds, .. } = it; (leaves, by_move, seconds,) }
fn PerftCount_2(it: perft::PerftCount) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: fn(&board::Board, u32, board::Convention, board::Form, &job::Workers) -> job::Result<perft::PerftCount> = perft::perft;

fn TimeLeft_1(it: players::TimeLeft) -> (std::time::Duration, Option<std::time::Duration>, std::time::Duration,) { let players::TimeLeft { left, increment, grace, .. } = it; (left, increment, grace,) }
const fn for_move_1(a: std::time::Duration, b: std::time::Duration) -> players::TimeLeft { players::TimeLeft::for_move(a, b) }
const fn for_game_1(a: std::time::Duration, b: std::time::Duration, c: std::time::Duration) -> players::TimeLeft { players::TimeLeft::for_game(a, b, c) }
const fn after_1(a: players::TimeLeft, b: std::time::Duration) -> players::TimeLeft { players::TimeLeft::after(a, b) }
const _: fn(players::TimeLeft, std::time::Duration) -> std::result::Result<players::TimeLeft, players::Fault> = players::TimeLeft::charge;
const _: fn(&players::TimeLeft, u32) -> std::time::Duration = players::TimeLeft::allowance;
fn TimeLeft_2(it: players::TimeLeft) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }

const _: fn(&players::Entrant) -> std::result::Result<Box<dyn players::Player>, players::Fault> = players::Entrant::start;
const _: for<'s> fn(&'s players::Entrant) -> &'s players::PlayerSpec = players::Entrant::spec;
const _: fn(&players::Entrant) -> Option<players::TimeLeft> = players::Entrant::time;
const _: fn(&players::Entrant) -> bool = players::Entrant::is_outside;
const _: fn(&players::Entrant) -> usize = players::Entrant::games_at_once;
const _: for<'s> fn(&'s players::Entrant) -> &'s [std::path::PathBuf] = players::Entrant::files;
fn Entrant_1(it: players::Entrant) -> impl Send + Sync + Unpin + Clone + std::fmt::Debug { it }

fn new_17(a: impl Fn() -> std::result::Result<Box<dyn players::Player>, players::Fault> + Send + Sync + 'static) -> players::Factory { players::Factory::new(a) }
fn outside_1(a: impl Fn() -> std::result::Result<Box<dyn players::Player>, players::Fault> + Send + Sync + 'static) -> players::Factory { players::Factory::outside(a) }
const _: fn(players::Factory, usize) -> players::Factory = players::Factory::with_games_at_once;
fn Factory_1(it: players::Factory) -> impl Send + Sync + Unpin + Clone { it }

fn evaluate_2<This: players::Evaluator, K: board::Kernel>(a: &This, b: &board::Position<K>) -> players::Value { <This as players::Evaluator>::evaluate::<K>(a, b) }
fn disc_1<This: players::Evaluator>(a: &This) -> f32 { <This as players::Evaluator>::disc(a) }
fn probe_1<This: players::Evaluator>(a: &This, b: u32, c: u32) -> Option<players::Probe> { <This as players::Evaluator>::probe(a, b, c) }
fn Evaluator_1<This: players::Evaluator>() { fn needs<This: Send + Sync + 'static>() {} needs::<This>() }
struct Evaluator_2<Base>(Base);
impl<Base: Send + Sync + 'static> players::Evaluator for Evaluator_2<Base> where Self: Send + Sync + 'static {
    fn evaluate<K: board::Kernel>(self: &Self, _: &board::Position<K>) -> players::Value { panic!() }
}
struct Evaluator_3<Base>(Base);
impl<Base: Send + Sync + 'static> players::Evaluator for Evaluator_3<Base> where Self: Send + Sync + 'static {
    fn evaluate<K: board::Kernel>(self: &Self, _: &board::Position<K>) -> players::Value { panic!() }
    fn disc(self: &Self) -> f32 { panic!() }
    fn probe(self: &Self, _: u32, _: u32) -> Option<players::Probe> { panic!() }
}
fn Evaluator_4(it: players::Greedy) -> impl players::Evaluator { it }
fn Evaluator_5(it: players::Mobility) -> impl players::Evaluator { it }
fn Evaluator_6(it: players::Positional) -> impl players::Evaluator { it }
fn Evaluator_7(it: players::Stability) -> impl players::Evaluator { it }

fn Greedy_1() -> players::Greedy { players::Greedy }
fn Greedy_2(it: players::Greedy) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + players::Evaluator { it }

fn Mobility_1() -> players::Mobility { players::Mobility }
fn Mobility_2(it: players::Mobility) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + players::Evaluator { it }

const _: fn(board::Variant) -> players::Positional = players::Positional::new;
fn from_weights_1(a: board::Variant, b: impl Fn(board::Square) -> f64) -> players::Positional { players::Positional::from_weights(a, b) }
fn Positional_1(it: players::Positional) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + players::Evaluator { it }

fn Probe_1(it: players::Probe) -> (u32, players::Value,) { let players::Probe { depth, spread, .. } = it; (depth, spread,) }
const fn new_18(a: u32, b: players::Value) -> players::Probe { players::Probe::new(a, b) }
fn Probe_2(it: players::Probe) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }

fn Stability_1() -> players::Stability { players::Stability }
fn Stability_2(it: players::Stability) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + players::Evaluator { it }

fn Value_1(it: players::Value) -> i32 { it }

const _: fn(board::Simd) -> solver::Solver = players::endgame_solver;

fn new_19(a: &str, b: &str, c: impl Fn(&players::Options<'_>) -> std::result::Result<players::Factory, players::SpecError> + Send + Sync + 'static) -> players::Kind { players::Kind::new(a, b, c) }
fn evaluator_1<E: players::Evaluator>(a: &str, b: &str, c: impl Fn(&players::Options<'_>) -> std::result::Result<E, players::SpecError> + Clone + Send + Sync + 'static) -> players::Kind { players::Kind::evaluator::<E>(a, b, c) }
const _: fn(players::Kind, &'static str, Option<&'static str>, &'static str) -> players::Kind = players::Kind::option;
const _: fn(players::Kind, &'static str, &'static str) -> players::Kind = players::Kind::repeating_option;
const _: for<'s> fn(&'s players::Kind) -> &'s str = players::Kind::name;
const _: for<'s> fn(&'s players::Kind) -> &'s str = players::Kind::about;
const _: for<'s> fn(&'s players::Kind) -> &'s [players::OptionInfo] = players::Kind::options;
fn Kind_1(it: players::Kind) -> impl Send + Sync + Unpin + Clone + serde::ser::Serialize { it }

fn OptionInfo_1(it: players::OptionInfo) -> (&'static str, Option<&'static str>, &'static str, bool,) { let players::OptionInfo { name, default, about, repeats, .. } = it; (name, default, about, repeats,) }
fn OptionInfo_2(it: players::OptionInfo) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + serde::ser::Serialize { it }

const _: fn(u64, &str) -> players::Luck = players::Luck::new;
const _: fn(&mut players::Luck) -> u32 = players::Luck::draw;
const _: fn(&mut players::Luck, &mut [u32]) = players::Luck::fill;
const _: fn(&mut players::Luck, u32) -> u32 = players::Luck::below;
const _: fn(&mut players::Luck, &board::Game) -> Option<board::Square> = players::Luck::legal_move;
const _: fn(&mut players::Luck) -> f64 = players::Luck::fraction;
fn shuffle_1<T>(a: &mut players::Luck, b: &mut [T]) { players::Luck::shuffle::<T>(a, b) }
const _: fn(&mut players::Luck, &[f64]) -> usize = players::Luck::weighted;
fn Luck_1(it: players::Luck) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: fn(u64, &str, &[u64]) -> players::LuckKey = players::LuckKey::new;
const _: fn(&players::LuckKey, u64) -> players::Luck = players::LuckKey::stream;
fn LuckKey_1(it: players::LuckKey) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it }

const _: fn(players::Kind) -> players::Kind = players::Variety::declare_options;
const _: fn(&players::Options<'_>) -> std::result::Result<players::Variety, players::SpecError> = players::Variety::from_options;
const _: fn(&players::Variety, &mut [f32], &mut players::Luck) = players::Variety::add_noise;
const _: fn(&players::Variety, &board::Game, &[(board::Square, u32)], &mut players::Luck) -> board::Square = players::Variety::pick;
fn Variety_1(it: players::Variety) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy { it }

fn setup_1<'s>(a: &'s players::Options<'_>) -> &'s players::Setup { <players::Options<'_>>::setup(a) }
fn time_1(a: &players::Options<'_>) -> std::result::Result<Option<players::TimeLeft>, players::SpecError> { <players::Options<'_>>::time(a) }
fn spec_1<'s>(a: &'s players::Options<'_>) -> &'s players::PlayerSpec { <players::Options<'_>>::spec(a) }
fn text_1<'s>(a: &'s players::Options<'_>, b: &str) -> Option<&'s str> { <players::Options<'_>>::text(a, b) }
fn optional_1<T>(a: &players::Options<'_>, b: &str, c: std::ops::RangeInclusive<T>) -> std::result::Result<Option<T>, players::SpecError> where T: std::str::FromStr + PartialOrd + std::fmt::Display { <players::Options<'_>>::optional::<T>(a, b, c) }
fn number_2<T>(a: &players::Options<'_>, b: &str, c: std::ops::RangeInclusive<T>) -> std::result::Result<T, players::SpecError> where T: std::str::FromStr + PartialOrd + std::fmt::Display { <players::Options<'_>>::number::<T>(a, b, c) }
fn file_1(a: &players::Options<'_>, b: &str) -> Option<std::path::PathBuf> { <players::Options<'_>>::file(a, b) }
fn depend_on_1(a: &players::Options<'_>, b: std::path::PathBuf) { <players::Options<'_>>::depend_on(a, b) }
fn error_1(a: &players::Options<'_>, b: impl std::fmt::Display) -> players::SpecError { <players::Options<'_>>::error(a, b) }
fn Options_1<'a>(it: players::Options<'a>) -> impl Send + Unpin { it }

fn Setup_1(it: players::Setup) -> (board::Rules, board::Simd, std::path::PathBuf, Option<players::TimeLeft>,) { let players::Setup { rules, simd, folder, time, .. } = it; (rules, simd, folder, time,) }
const _: fn(board::Rules, board::Simd) -> players::Setup = players::Setup::new;
fn Setup_2(it: players::Setup) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }

fn Choice_1(it: players::Choice) -> (board::Square, u64, u64, Option<u32>, Option<players::Outlook>, bool, Vec<(board::Square, u32)>,) { let players::Choice { square, nodes, iterations, depth, outlook, proven, visits, .. } = it; (square, nodes, iterations, depth, outlook, proven, visits,) }
const fn new_20(a: board::Square) -> players::Choice { players::Choice::new(a) }
fn Choice_2(it: players::Choice) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }

const _: () = { use players::Fault::*; };
fn Forfeit_1(reason: players::Forfeit, detail: String, log: String) -> players::Fault { players::Fault::Forfeit { reason, detail, log } }
fn Forfeit_2(it: players::Fault) -> (players::Forfeit, String, String,) { let players::Fault::Forfeit { reason, detail, log, .. } = it else { panic!() }; (reason, detail, log,) }
fn Broken_1(_0: String) -> players::Fault { players::Fault::Broken(_0) }
fn Broken_2(it: players::Fault) -> (String,) { let players::Fault::Broken { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Stopped_1() -> players::Fault { players::Fault::Stopped }
const _: fn() -> players::Fault = players::Fault::game_over;
fn Fault_1(it: players::Fault) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }

const _: () = { use players::Forfeit::*; };
const _: () = assert!(players::Forfeit::Crash as i128 == 0);
const _: () = assert!(players::Forfeit::Timeout as i128 == 1);
const _: () = assert!(players::Forfeit::Illegal as i128 == 2);
const _: () = assert!(players::Forfeit::Resign as i128 == 3);
const _: () = assert!(players::Forfeit::Protocol as i128 == 4);
fn Forfeit_3(it: players::Forfeit) { match it { players::Forfeit::Crash { .. } | players::Forfeit::Timeout { .. } | players::Forfeit::Illegal { .. } | players::Forfeit::Resign { .. } | players::Forfeit::Protocol { .. } => {} } }
fn Forfeit_4(it: players::Forfeit) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it }

const _: () = { use players::Outlook::*; };
fn Discs_1(_0: f32) -> players::Outlook { players::Outlook::Discs(_0) }
fn Discs_2(it: players::Outlook) -> (f32,) { let players::Outlook::Discs { 0: _0, .. } = it else { panic!() }; (_0,) }
fn Result_2(_0: f32) -> players::Outlook { players::Outlook::Result(_0) }
fn Result_3(it: players::Outlook) -> (f32,) { let players::Outlook::Result { 0: _0, .. } = it else { panic!() }; (_0,) }
const _: fn(players::Outlook) -> f32 = players::Outlook::result;
const _: fn(players::Outlook) -> f32 = players::Outlook::discs;
fn Outlook_1(it: players::Outlook) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it }

fn new_game_1<This: players::Player>(a: &mut This) -> std::result::Result<(), players::Fault> { <This as players::Player>::new_game(a) }
fn get_ready_1<This: players::Player>(a: &mut This, b: &board::Game) -> std::result::Result<(), players::Fault> { <This as players::Player>::get_ready(a, b) }
fn choose_1<This: players::Player>(a: &mut This, b: players::Request<'_>) -> std::result::Result<players::Choice, players::Fault> { <This as players::Player>::choose(a, b) }
fn warnings_1<This: players::Player>(a: &This) -> Vec<String> { <This as players::Player>::warnings(a) }
fn Player_1<This: players::Player>() { fn needs<This: Send>() {} needs::<This>() }
const _: Option<&dyn players::Player> = None;
struct Player_2<Base>(Base);
impl<Base: Send> players::Player for Player_2<Base> where Self: Send {
    fn choose(self: &mut Self, _: players::Request<'_>) -> std::result::Result<players::Choice, players::Fault> { panic!() }
}
struct Player_3<Base>(Base);
impl<Base: Send> players::Player for Player_3<Base> where Self: Send {
    fn new_game(self: &mut Self) -> std::result::Result<(), players::Fault> { panic!() }
    fn get_ready(self: &mut Self, _: &board::Game) -> std::result::Result<(), players::Fault> { panic!() }
    fn choose(self: &mut Self, _: players::Request<'_>) -> std::result::Result<players::Choice, players::Fault> { panic!() }
    fn warnings(self: &Self) -> Vec<String> { panic!() }
}

fn Request_1<'a>(it: players::Request<'a>) -> (&'a board::Game, &'a mut players::Luck, Option<players::TimeLeft>, &'a std::sync::atomic::AtomicBool,) { let players::Request { game, luck, time, stop, .. } = it; (game, luck, time, stop,) }
fn new_21<'a>(a: &'a board::Game, b: &'a mut players::Luck) -> players::Request<'a> { <players::Request<'a>>::new(a, b) }
fn with_time_1<'a>(a: players::Request<'a>, b: Option<players::TimeLeft>) -> players::Request<'a> { <players::Request<'a>>::with_time(a, b) }
fn with_stop_1<'a>(a: players::Request<'a>, b: &'a std::sync::atomic::AtomicBool) -> players::Request<'a> { <players::Request<'a>>::with_stop(a, b) }
fn Request_2<'a>(it: players::Request<'a>) -> impl Send + Sync + Unpin + std::panic::RefUnwindSafe { it }

const _: fn() -> players::Registry = players::Registry::built_in;
const _: fn(players::Registry, players::Kind) -> players::Registry = players::Registry::with;
const _: for<'s> fn(&'s players::Registry) -> &'s [players::Kind] = players::Registry::kinds;
const _: fn(&players::Registry, &players::PlayerSpec, &players::Setup) -> std::result::Result<players::Entrant, players::SpecError> = players::Registry::prepare;
fn Registry_1(it: players::Registry) -> impl Send + Sync + Unpin + Clone { it }

const _: for<'s> fn(&'s players::PlayerSpec) -> &'s str = players::PlayerSpec::kind;
fn options_1<'s>(a: &'s players::PlayerSpec) -> impl Iterator<Item = (&'s str, &'s str)> { players::PlayerSpec::options(a) }
const _: for<'s> fn(&'s players::PlayerSpec, &str) -> Option<&'s str> = players::PlayerSpec::get;
const _: fn(&players::PlayerSpec) -> String = players::PlayerSpec::name;
fn with_2(a: players::PlayerSpec, b: &str, c: impl std::fmt::Display) -> players::PlayerSpec { players::PlayerSpec::with(a, b, c) }
fn PlayerSpec_1(it: players::PlayerSpec) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + serde::ser::Serialize + std::str::FromStr<Err = players::SpecError> + std::fmt::Display + TryFrom<String, Error = players::SpecError> { it }
fn PlayerSpec_2<'de>(it: players::PlayerSpec) -> impl serde::de::Deserialize<'de> { it }
fn PlayerSpec_3(it: String) -> impl From<players::PlayerSpec> { it }

fn new_22(a: impl std::fmt::Display) -> players::SpecError { players::SpecError::new(a) }
fn SpecError_1(it: players::SpecError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }

const _: () = { use players::Unit::*; };
const _: () = assert!(players::Unit::Discs as i128 == 0);
const _: () = assert!(players::Unit::Result as i128 == 1);
fn Unit_1(it: players::Unit) { match it { players::Unit::Discs { .. } | players::Unit::Result { .. } => {} } }
fn Unit_2(it: players::Unit) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + serde::ser::Serialize { it }
fn Unit_3<'de>(it: players::Unit) -> impl serde::de::Deserialize<'de> { it }

fn Check_1(it: protocols::Check) -> (&'static str, bool, bool, String, String, Vec<String>,) { let protocols::Check { name, ok, tried, detail, log, warnings, .. } = it; (name, ok, tried, detail, log, warnings,) }
fn Check_2(it: protocols::Check) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }

fn Checkup_1(it: protocols::Checkup) -> (Vec<protocols::Check>,) { let protocols::Checkup { checks, .. } = it; (checks,) }
const _: fn(&protocols::Checkup) -> bool = protocols::Checkup::started;
const _: fn(&protocols::Checkup) -> bool = protocols::Checkup::passed;
fn Checkup_2(it: protocols::Checkup) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }

const _: fn(&players::Entrant, board::Variant, &std::sync::atomic::AtomicBool) -> std::result::Result<protocols::Checkup, players::Fault> = protocols::check_engine;

fn check_engine_with_1(a: &players::Entrant, b: board::Variant, c: &std::sync::atomic::AtomicBool, d: impl FnMut(&protocols::Check)) -> std::result::Result<protocols::Checkup, players::Fault> { protocols::check_engine_with(a, b, c, d) }

fn Entries_1(it: protocols::Entries) -> (Vec<players::PlayerSpec>, Vec<protocols::Unusable>,) { let protocols::Entries { players, unusable, .. } = it; (players, unusable,) }
const _: fn(protocols::Entries, &players::Registry, &players::Setup) -> std::result::Result<protocols::Entries, players::Fault> = protocols::Entries::try_out;
fn Entries_2(it: protocols::Entries) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }

fn Unusable_1(it: protocols::Unusable) -> (String, String,) { let protocols::Unusable { name, reason, .. } = it; (name, reason,) }
fn Unusable_2(it: protocols::Unusable) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize + std::fmt::Display { it }

fn entries_1(a: impl AsRef<std::path::Path>) -> text::Result<protocols::Entries> { protocols::entries(a) }

const _: fn(&str, &std::sync::atomic::AtomicBool) -> std::result::Result<players::PlayerSpec, players::Fault> = protocols::find_spec;

const _: fn() -> [players::Kind; 2] = protocols::kinds;

fn kinds_stopped_by_1(a: impl Fn() -> bool + Send + Sync + 'static) -> [players::Kind; 2] { protocols::kinds_stopped_by(a) }

const _: () = { use protocols::Protocol::*; };
const _: () = assert!(protocols::Protocol::Gtp as i128 == 0);
const _: () = assert!(protocols::Protocol::NBoard as i128 == 1);
const fn name_5(a: protocols::Protocol) -> &'static str { protocols::Protocol::name(a) }
fn Protocol_1(it: protocols::Protocol) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::str::FromStr<Err = players::SpecError> + std::fmt::Display { it }

const _: fn(&players::PlayerSpec, &players::Registry, &players::Setup, u64) -> std::result::Result<protocols::Server, players::SpecError> = protocols::Server::new;
fn serve_1(a: protocols::Server, b: protocols::Protocol, c: impl std::io::Read + Send + 'static, d: impl std::io::Write) -> std::result::Result<(), players::Fault> { protocols::Server::serve(a, b, c, d) }
fn play_3(a: protocols::Server, b: board::Game, c: board::Color, d: impl std::io::Read + Send + 'static, e: impl std::io::Write) -> std::result::Result<board::Game, players::Fault> { protocols::Server::play(a, b, c, d, e) }
fn Server_1(it: protocols::Server) -> impl Send + Unpin { it }

fn Ranking_1(it: ratings::Ranking) -> (Vec<ratings::RatedPlayer>, Option<String>, f64, usize,) { let ratings::Ranking { ratings, anchor, anchor_elo, groups, .. } = it; (ratings, anchor, anchor_elo, groups,) }
const _: fn(&[String], &[stats::Pairing], Option<&str>) -> job::Result<ratings::Ranking> = ratings::Ranking::new;
fn by_opening_1(a: &[String], b: &[stats::Pairing], c: impl Fn(usize) -> Vec<stats::OpeningResult>, d: Option<&str>) -> job::Result<ratings::Ranking> { ratings::Ranking::by_opening(a, b, c, d) }
fn by_group_1<'s>(a: &'s ratings::Ranking) -> impl Iterator<Item = &'s [ratings::RatedPlayer]> { ratings::Ranking::by_group(a) }
const _: fn(&ratings::Ranking, usize) -> String = ratings::Ranking::scale;
const _: fn(&ratings::Ranking) -> String = ratings::Ranking::to_csv;
fn Ranking_2(it: ratings::Ranking) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + serde::ser::Serialize { it }

fn RatedPlayer_1(it: ratings::RatedPlayer) -> (String, stats::Estimate, u64, usize, stats::Standing,) { let ratings::RatedPlayer { player, estimate, games, group, standing, .. } = it; (player, estimate, games, group, standing,) }
const _: fn(&ratings::RatedPlayer) -> bool = ratings::RatedPlayer::is_ranked;
fn RatedPlayer_2(it: ratings::RatedPlayer) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn RateOptions_1(it: ratings::RateOptions) -> (formats::ReadOptions, Option<String>, Option<f64>, u64, bool, Option<std::path::PathBuf>, bool,) { let ratings::RateOptions { read, anchor, anchor_elo, min_games, skip_bad, pgn, merge_names, .. } = it; (read, anchor, anchor_elo, min_games, skip_bad, pgn, merge_names,) }
fn RateOptions_2(it: ratings::RateOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }

fn Rated_1(it: ratings::Rated) -> (u64, ratings::Ranking, ratings::Results, u64, u64, Vec<String>,) { let ratings::Rated { games, ranking, black, forfeits, skipped, warnings, .. } = it; (games, ranking, black, forfeits, skipped, warnings,) }
const _: fn(&ratings::Rated, &str, &str) -> Option<f64> = ratings::Rated::score;
fn Rated_2(it: ratings::Rated) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + serde::ser::Serialize { it }

fn rate_3(a: &[impl AsRef<std::path::Path>], b: &ratings::RateOptions, c: &job::Workers) -> job::Result<ratings::Rated> { ratings::rate(a, b, c) }

fn Results_2(it: ratings::Results) -> (u64, u64, u64,) { let ratings::Results { wins, draws, losses, .. } = it; (wins, draws, losses,) }
const _: fn(ratings::Results) -> ratings::Results = ratings::Results::reversed;
const _: fn(ratings::Results) -> Option<f64> = ratings::Results::score;
fn Results_3(it: ratings::Results) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + serde::ser::Serialize + std::ops::Add<Output = ratings::Results> + std::fmt::Display { it }

const _: fn(&std::path::Path) -> std::path::PathBuf = regression::Baseline::path;
const _: fn(&std::path::Path) -> job::Result<Vec<std::path::PathBuf>> = regression::Baseline::find;
const _: fn(&regression::Baseline, &std::path::Path) -> job::Result<()> = regression::Baseline::write;
const _: fn(&std::path::Path) -> job::Result<regression::Baseline> = regression::Baseline::read;
const _: for<'s> fn(&'s regression::Baseline) -> &'s players::PlayerSpec = regression::Baseline::player;
const _: for<'s> fn(&'s regression::Baseline) -> &'s players::PlayerSpec = regression::Baseline::opponent;
const _: fn(&regression::Baseline) -> u64 = regression::Baseline::pairs;
const _: fn(&regression::Baseline) -> f64 = regression::Baseline::score;
const _: fn(&regression::Baseline) -> String = regression::Baseline::signature;
const _: fn(&regression::Baseline) -> Vec<String> = regression::Baseline::warnings;
fn Baseline_1(it: regression::Baseline) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

fn BaselineRecipe_1(it: regression::BaselineRecipe) -> (players::PlayerSpec, Option<players::PlayerSpec>, u64, String, board::Rules, u64, Option<games::Clock>, u32, std::path::PathBuf,) { let regression::BaselineRecipe { player, opponent, pairs, openings, rules, seed, clock, adjudicate, folder, .. } = it; (player, opponent, pairs, openings, rules, seed, clock, adjudicate, folder,) }
const fn DEFAULT_PAIRS_1() -> u64 { regression::BaselineRecipe::DEFAULT_PAIRS }
const _: fn(players::PlayerSpec) -> regression::BaselineRecipe = regression::BaselineRecipe::new;
fn BaselineRecipe_2(it: regression::BaselineRecipe) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + games::Conditioned { it }

fn CheckedBaseline_3(it: regression::CheckedBaseline) -> (String, regression::Comparison,) { let regression::CheckedBaseline { file, comparison, .. } = it; (file, comparison,) }
fn CheckedBaseline_4(it: regression::CheckedBaseline) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Comparison_1(it: regression::Comparison) -> (regression::Finding, String, u64, u64, Option<String>, String, String, f64, f64, stats::MeanEstimate, Option<f64>, Option<f64>, u64, Vec<games::ClockUse>, Vec<String>,) { let regression::Comparison { verdict, player, games, games_changed, first_difference, signature, saved_signature, score, saved_score, score_change, node_ratio, time_ratio, forfeits, clocks, warnings, .. } = it; (verdict, player, games, games_changed, first_difference, signature, saved_signature, score, saved_score, score_change, node_ratio, time_ratio, forfeits, clocks, warnings,) }
fn Comparison_2(it: regression::Comparison) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

const _: () = { use regression::Finding::*; };
const _: () = assert!(regression::Finding::Unchanged as i128 == 0);
const _: () = assert!(regression::Finding::Changed as i128 == 1);
const _: () = assert!(regression::Finding::Slower as i128 == 2);
const _: () = assert!(regression::Finding::Weaker as i128 == 3);
fn Finding_1(it: regression::Finding) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + serde::ser::Serialize + std::fmt::Display { it }

fn SavedBaseline_3(it: regression::SavedBaseline) -> (String, players::PlayerSpec, players::PlayerSpec, u64, f64, String, Vec<games::ClockUse>, Vec<String>,) { let regression::SavedBaseline { file, player, opponent, pairs, score, signature, clocks, warnings, .. } = it; (file, player, opponent, pairs, score, signature, clocks, warnings,) }
fn SavedBaseline_4(it: regression::SavedBaseline) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn all_1() -> impl Iterator<Item = regression::Ladder> { regression::Ladder::all() }
const _: fn(&str) -> job::Result<regression::Ladder> = regression::Ladder::named;
const _: fn(board::Variant) -> job::Result<regression::Ladder> = regression::Ladder::default_for;
const _: for<'s> fn(&'s regression::Ladder) -> &'s str = regression::Ladder::name;
const _: fn(&regression::Ladder) -> board::Rules = regression::Ladder::rules;
const _: for<'s> fn(&'s regression::Ladder) -> &'s [regression::Rung] = regression::Ladder::rungs;
fn Ladder_1(it: regression::Ladder) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize + Default { it }

fn Placement_3(it: regression::Placement) -> (String, String, stats::Estimate, u64, bool, u64, u64, Option<games::Clock>, Vec<games::ClockUse>, Vec<regression::RungResult>, Vec<String>,) { let regression::Placement { ladder, player, estimate, pairs, complete, seed, forfeits, clock, clocks, rungs, warnings, .. } = it; (ladder, player, estimate, pairs, complete, seed, forfeits, clock, clocks, rungs, warnings,) }
const _: fn(&regression::Placement) -> report::Report = regression::Placement::report;
const _: fn(&regression::Placement) -> usize = regression::Placement::rungs_below;
const _: fn(&regression::Placement) -> charts::Chart = regression::Placement::chart;
fn Placement_4(it: regression::Placement) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn PlacementRecipe_1(it: regression::PlacementRecipe) -> (String, players::PlayerSpec, u64, games::Conditions,) { let regression::PlacementRecipe { ladder, player, pairs, conditions, .. } = it; (ladder, player, pairs, conditions,) }
const fn DEFAULT_PAIRS_2() -> u64 { regression::PlacementRecipe::DEFAULT_PAIRS }
const _: fn(players::PlayerSpec) -> regression::PlacementRecipe = regression::PlacementRecipe::new;
const _: fn(&regression::Ladder, players::PlayerSpec) -> regression::PlacementRecipe = regression::PlacementRecipe::on;
fn PlacementRecipe_2(it: regression::PlacementRecipe) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize + games::Conditioned { it }
fn PlacementRecipe_3<'de>(it: regression::PlacementRecipe) -> impl serde::de::Deserialize<'de> { it }

fn Rung_1(it: regression::Rung) -> (players::PlayerSpec, f64,) { let regression::Rung { player, elo, .. } = it; (player, elo,) }
fn Rung_2(it: regression::Rung) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn RungResult_1(it: regression::RungResult) -> (regression::Rung, u64, stats::PairCounts, Option<f64>,) { let regression::RungResult { rung, pairs, pair_counts, score, .. } = it; (rung, pairs, pair_counts, score,) }
fn RungResult_2(it: regression::RungResult) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn Parameter_1(it: regression::Parameter) -> (String, f64, f64, f64, f64, bool,) { let regression::Parameter { name, start, low, high, step, whole, .. } = it; (name, start, low, high, step, whole,) }
fn Parameter_2(it: regression::Parameter) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize + std::str::FromStr<Err = job::Error> { it }
fn Parameter_3<'de>(it: regression::Parameter) -> impl serde::de::Deserialize<'de> { it }

fn Tuned_1(it: regression::Tuned) -> (players::PlayerSpec, players::PlayerSpec, Vec<regression::TunedValue>, u64, bool, u64, Vec<games::ClockUse>, Vec<String>, Option<String>,) { let regression::Tuned { player, start_player, parameters, pairs, complete, forfeits, clocks, warnings, out, .. } = it; (player, start_player, parameters, pairs, complete, forfeits, clocks, warnings, out,) }
const _: fn(&regression::Tuned) -> report::Report = regression::Tuned::report;
fn Tuned_2(it: regression::Tuned) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

fn TunedValue_1(it: regression::TunedValue) -> (regression::Parameter, f64, f64,) { let regression::TunedValue { parameter, value, luck_95, .. } = it; (parameter, value, luck_95,) }
fn TunedValue_2(it: regression::TunedValue) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

const fn FORMAT_1() -> &'static str { regression::Tuner::FORMAT }
const _: for<'s> fn(&'s regression::Tuner) -> &'s regression::Tuning = regression::Tuner::tuning;
const _: fn(&regression::Tuner) -> u64 = regression::Tuner::pairs;
const _: fn(&regression::Tuner) -> job::Result<regression::Tuned> = regression::Tuner::tuned;
const _: fn(&regression::Tuner) -> charts::Chart = regression::Tuner::chart;
fn Tuner_1(it: regression::Tuner) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it }

fn Tuning_3(it: regression::Tuning) -> (players::PlayerSpec, Vec<regression::Parameter>, u64, u64, f64, u64, board::Variant, bool, String, Option<games::Clock>, u32, std::path::PathBuf,) { let regression::Tuning { player, parameters, pairs, batch, rate, seed, variant, half_disc, openings, clock, adjudicate, folder, .. } = it; (player, parameters, pairs, batch, rate, seed, variant, half_disc, openings, clock, adjudicate, folder,) }
const fn DEFAULT_PAIRS_3() -> u64 { regression::Tuning::DEFAULT_PAIRS }
const fn DEFAULT_BATCH_1() -> u64 { regression::Tuning::DEFAULT_BATCH }
const fn DEFAULT_RATE_1() -> f64 { regression::Tuning::DEFAULT_RATE }
fn new_23(a: players::PlayerSpec, b: impl IntoIterator<Item = regression::Parameter>) -> regression::Tuning { regression::Tuning::new(a, b) }
fn Tuning_4(it: regression::Tuning) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize + games::Conditioned { it }
fn Tuning_5<'de>(it: regression::Tuning) -> impl serde::de::Deserialize<'de> { it }

const _: fn(&arena::Summary) -> String = report::answer;

const _: fn(&arena::Summary) -> Vec<(&'static str, String)> = report::facts;

const _: fn(&arena::Experiment, &arena::Summary) -> String = report::markdown;

const _: fn(&ratings::Ranking, usize) -> charts::Chart = report::elo_chart;

const _: fn(&ratings::Rated) -> report::Report = report::Report::of_ratings;
const _: fn(&str) -> report::Report = report::Report::new;
const _: for<'s> fn(&'s mut report::Report) -> &'s mut charts::Page = report::Report::page;
const _: for<'s> fn(&'s mut report::Report, &str, charts::Chart) -> &'s mut report::Report = report::Report::chart;
const _: for<'s> fn(&'s mut report::Report, &[String]) -> &'s mut report::Report = report::Report::warnings;
const _: for<'s> fn(&'s report::Report) -> &'s [(String, charts::Chart)] = report::Report::charts;
const _: fn(&report::Report, &std::path::Path, bool) -> job::Result<()> = report::Report::write;
const _: fn(&arena::StoredRun, &arena::Summary) -> job::Result<report::Report> = report::Report::of_run;
fn Report_1(it: report::Report) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: fn(&std::path::Path, &std::path::Path, &arena::Summary, bool) -> job::Result<()> = report::write_run;

fn Build_1(it: report::Build) -> (String, String, String, u64, String, Vec<(String, String)>,) { let report::Build { player, spec, date, games_before, program_version, files, .. } = it; (player, spec, date, games_before, program_version, files,) }
fn Build_2(it: report::Build) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }
fn Build_3<'de>(it: report::Build) -> impl serde::de::Deserialize<'de> { it }

fn Tested_1(it: report::Tested) -> (Vec<report::Build>,) { let report::Tested { builds, .. } = it; (builds,) }
const _: fn(&std::path::Path) -> job::Result<report::Tested> = report::Tested::read;
fn Tested_2(it: report::Tested) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + serde::ser::Serialize { it }
fn Tested_3<'de>(it: report::Tested) -> impl serde::de::Deserialize<'de> { it }

fn viewer_game_1(a: &str, b: &board::Game, c: impl FnMut(usize, charts::Move) -> charts::Move) -> charts::Game { report::viewer_game(a, b, c) }

const _: fn(&board::Board, u32) -> f64 = solver::estimate_helpmate_nodes;

const _: fn(board::Variant, u32) -> f64 = solver::estimate_nodes;

fn margin_1<This: solver::Guide>(a: &This, b: u64, c: u64) -> i32 { <This as solver::Guide>::margin(a, b, c) }
fn Guide_1<This: solver::Guide>() { fn needs<This: Send + Sync>() {} needs::<This>() }
const _: Option<&dyn solver::Guide> = None;
struct Guide_2<Base>(Base);
impl<Base: Send + Sync> solver::Guide for Guide_2<Base> where Self: Send + Sync {
    fn margin(self: &Self, _: u64, _: u64) -> i32 { panic!() }
}

fn Helpmates_3(it: solver::Helpmates) -> (u64, Vec<Vec<board::Square>>, bool, u64,) { let solver::Helpmates { count, solutions, complete, nodes, .. } = it; (count, solutions, complete, nodes,) }
const fn KEPT_1() -> usize { solver::Helpmates::KEPT }
fn Helpmates_4(it: solver::Helpmates) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }

fn Shortest_1(it: solver::Shortest) -> (u32, Vec<Vec<board::Square>>,) { let solver::Shortest { length, games, .. } = it; (length, games,) }
fn Shortest_2(it: solver::Shortest) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }

const _: fn(&board::Board, u32, &std::sync::atomic::AtomicBool) -> solver::Helpmates = solver::helpmate;

const _: fn(board::Variant) -> solver::Shortest = solver::shortest;

const fn NONE_2<'a>() -> solver::Limits<'a> { <solver::Limits<'a>>::NONE }
const fn stop_1<'a>(a: solver::Limits<'a>, b: &'a std::sync::atomic::AtomicBool) -> solver::Limits<'a> { <solver::Limits<'a>>::stop(a, b) }
const fn deadline_1<'a>(a: solver::Limits<'a>, b: std::time::Instant) -> solver::Limits<'a> { <solver::Limits<'a>>::deadline(a, b) }
const fn nodes_1<'a>(a: solver::Limits<'a>, b: u64) -> solver::Limits<'a> { <solver::Limits<'a>>::nodes(a, b) }
const fn progress_1<'a>(a: solver::Limits<'a>, b: &'a (dyn Fn(solver::Progress) + Sync)) -> solver::Limits<'a> { <solver::Limits<'a>>::progress(a, b) }
fn Limits_1<'a>(it: solver::Limits<'a>) -> impl Send + Sync + Unpin + Clone + Copy + Default { it }

fn Progress_1(it: solver::Progress) -> (u64, i32, i32,) { let solver::Progress { nodes, lower, upper, .. } = it; (nodes, lower, upper,) }
fn Progress_2(it: solver::Progress) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }

const _: () = { use solver::StopReason::*; };
const _: () = assert!(solver::StopReason::Flag as i128 == 0);
const _: () = assert!(solver::StopReason::Deadline as i128 == 1);
const _: () = assert!(solver::StopReason::Nodes as i128 == 2);
fn StopReason_2(it: solver::StopReason) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it }

fn Stopped_2(it: solver::Stopped) -> (solver::StopReason, solver::Progress,) { let solver::Stopped { reason, progress, .. } = it; (reason, progress,) }
fn Stopped_3(it: solver::Stopped) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }

fn Puzzle_1(it: solver::Puzzle) -> (board::Game, Vec<board::Square>, i32,) { let solver::Puzzle { game, answer, score, .. } = it; (game, answer, score,) }
const _: fn(board::Variant, u32, u32, &mut dyn FnMut(u32) -> u32, &std::sync::atomic::AtomicBool) -> std::result::Result<solver::Puzzle, solver::PuzzleError> = solver::Puzzle::helpmate;
const _: fn(&mut solver::Solver, board::Rules, u32, &mut dyn FnMut(u32) -> u32, &std::sync::atomic::AtomicBool) -> std::result::Result<solver::Puzzle, solver::PuzzleError> = solver::Puzzle::endgame;
fn Puzzle_2(it: solver::Puzzle) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }

const _: () = { use solver::PuzzleError::*; };
fn Impossible_1(_0: String) -> solver::PuzzleError { solver::PuzzleError::Impossible(_0) }
fn Impossible_2(it: solver::PuzzleError) -> (String,) { let solver::PuzzleError::Impossible { 0: _0, .. } = it else { panic!() }; (_0,) }
fn NotFound_1(games: u32) -> solver::PuzzleError { solver::PuzzleError::NotFound { games } }
fn NotFound_2(it: solver::PuzzleError) -> (u32,) { let solver::PuzzleError::NotFound { games, .. } = it else { panic!() }; (games,) }
fn Stopped_4() -> solver::PuzzleError { solver::PuzzleError::Stopped }
fn PuzzleError_1(it: solver::PuzzleError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }

const _: () = { use solver::Outcome::*; };
const _: () = assert!(solver::Outcome::Loss as i128 == 0);
const _: () = assert!(solver::Outcome::Draw as i128 == 1);
const _: () = assert!(solver::Outcome::Win as i128 == 2);
fn Outcome_5(it: solver::Outcome) { match it { solver::Outcome::Loss { .. } | solver::Outcome::Draw { .. } | solver::Outcome::Win { .. } => {} } }
const fn of_1(a: i32) -> solver::Outcome { solver::Outcome::of(a) }
const fn name_6(a: solver::Outcome) -> &'static str { solver::Outcome::name(a) }
fn Outcome_6(it: solver::Outcome) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash { it }

fn Solution_1(it: solver::Solution) -> (i32, Option<board::Square>, Vec<board::Square>,) { let solver::Solution { score, best_move, line, .. } = it; (score, best_move, line,) }
fn Solution_2(it: solver::Solution) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }

const fn DEFAULT_TABLE_BYTES_1() -> usize { solver::Solver::DEFAULT_TABLE_BYTES }
const _: fn() -> solver::Solver = solver::Solver::new;
const _: fn(solver::Solver, usize) -> solver::Solver = solver::Solver::threads;
const _: fn(solver::Solver, usize) -> solver::Solver = solver::Solver::table_bytes;
const _: fn(solver::Solver, board::Simd) -> solver::Solver = solver::Solver::simd;
const _: fn(solver::Solver, std::sync::Arc<dyn solver::Guide>) -> solver::Solver = solver::Solver::guide;
const _: fn(&solver::Solver) -> u64 = solver::Solver::nodes;
const _: fn(&mut solver::Solver, &board::Board, &solver::Limits<'_>) -> std::result::Result<solver::Solution, solver::Stopped> = solver::Solver::solve;
const _: fn(&mut solver::Solver, &board::Board, &solver::Limits<'_>) -> std::result::Result<i32, solver::Stopped> = solver::Solver::score;
const _: fn(&mut solver::Solver, &board::Board, &solver::Limits<'_>) -> std::result::Result<(i32, Option<board::Square>), solver::Stopped> = solver::Solver::best_move;
const _: fn(&mut solver::Solver, &board::Board, &solver::Limits<'_>) -> std::result::Result<(i32, Vec<board::Square>), solver::Stopped> = solver::Solver::best_moves;
const _: fn(&mut solver::Solver, &board::Board, &solver::Limits<'_>) -> std::result::Result<Vec<(board::Square, i32)>, solver::Stopped> = solver::Solver::move_scores;
const _: fn(&mut solver::Solver, &board::Board, &solver::Limits<'_>) -> std::result::Result<solver::Outcome, solver::Stopped> = solver::Solver::outcome;
const _: fn(&mut solver::Solver, &board::Board, &solver::Limits<'_>) -> std::result::Result<(solver::Outcome, Option<board::Square>), solver::Stopped> = solver::Solver::outcome_move;
fn Solver_1(it: solver::Solver) -> impl Send + Sync + Unpin + Default { it }

fn Bench_1(it: speed::Bench) -> (board::Rules, Vec<String>, std::time::Duration,) { let speed::Bench { rules, only, time, .. } = it; (rules, only, time,) }
const _: fn(board::Rules) -> speed::Bench = speed::Bench::new;
fn measure_1(a: &speed::Bench, b: &players::Registry, c: &job::Workers, d: impl FnMut(&str)) -> job::Result<Vec<speed::Figure>> { speed::Bench::measure(a, b, c, d) }
fn Bench_2(it: speed::Bench) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

fn Figure_1(it: speed::Figure) -> (&'static str, f64, &'static str, usize,) { let speed::Figure { name, value, unit, threads, .. } = it; (name, value, unit, threads,) }
fn Figure_2(it: speed::Figure) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

const _: fn(&std::path::Path) -> job::Result<speed::History> = speed::History::open;
const _: fn(&mut speed::History, &str, &[speed::Figure]) -> job::Result<()> = speed::History::append;
const _: fn(&speed::History) -> charts::Chart = speed::History::chart;
fn History_1(it: speed::History) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const _: fn(f64) -> f64 = stats::expected_score;

fn Estimate_1(it: stats::Estimate) -> (Option<f64>, Option<f64>, Option<f64>, Option<f64>,) { let stats::Estimate { elo, elo_95, lower, upper, .. } = it; (elo, elo_95, lower, upper,) }
fn Estimate_2(it: stats::Estimate) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + serde::ser::Serialize + std::fmt::Display { it }

const _: fn(&mut stats::Mean, i32) = stats::Mean::push;
const _: fn(&stats::Mean) -> u64 = stats::Mean::count;
const _: fn(&stats::Mean, u64) -> stats::MeanEstimate = stats::Mean::estimate;
fn Mean_1(it: stats::Mean) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::ops::AddAssign { it }

fn MeanEstimate_1(it: stats::MeanEstimate) -> (Option<f64>, Option<f64>,) { let stats::MeanEstimate { mean, error_95, .. } = it; (mean, error_95,) }
const _: fn(stats::MeanEstimate, f64) -> stats::MeanEstimate = stats::MeanEstimate::scaled;
fn MeanEstimate_2(it: stats::MeanEstimate) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + serde::ser::Serialize + std::fmt::Display { it }

fn PairCounts_1(_0: [u64; 5]) -> stats::PairCounts { stats::PairCounts(_0) }
fn PairCounts_2(it: stats::PairCounts) -> ([u64; 5],) { let stats::PairCounts { 0: _0, .. } = it; (_0,) }
const _: fn(&mut stats::PairCounts, usize) = stats::PairCounts::push;
const _: fn(&stats::PairCounts) -> u64 = stats::PairCounts::pairs;
const _: fn(stats::PairCounts) -> stats::PairCounts = stats::PairCounts::reversed;
const _: fn(&stats::PairCounts) -> Option<f64> = stats::PairCounts::score;
const _: fn(&stats::PairCounts, &stats::Ratio, u64) -> u64 = stats::PairCounts::effective_pairs;
const _: fn(&stats::PairCounts, u64) -> stats::PairStatistics = stats::PairCounts::statistics;
fn PairCounts_3(it: stats::PairCounts) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + serde::ser::Serialize + std::ops::AddAssign { it }
fn PairCounts_4<'de>(it: stats::PairCounts) -> impl serde::de::Deserialize<'de> { it }

fn PairStatistics_1(it: stats::PairStatistics) -> (Option<f64>, stats::Estimate, Option<f64>, Option<f64>,) { let stats::PairStatistics { score, estimate, los, normalized_elo, .. } = it; (score, estimate, los, normalized_elo,) }
fn PairStatistics_2(it: stats::PairStatistics) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + serde::ser::Serialize { it }

const _: usize = stats::EXACT_ERRORS_LIMIT;

fn OpeningResult_1(opening: usize, games: u64, half_points: u64) -> stats::OpeningResult { stats::OpeningResult { opening, games, half_points } }
fn OpeningResult_2(it: stats::OpeningResult) -> (usize, u64, u64,) { let stats::OpeningResult { opening, games, half_points, .. } = it; (opening, games, half_points,) }
fn OpeningResult_3(it: stats::OpeningResult) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }

const _: fn(usize, usize, stats::PairCounts, u64) -> stats::Pairing = stats::Pairing::pairs;
const _: fn(usize, usize, u64, u64, u64) -> stats::Pairing = stats::Pairing::games;
const _: fn(stats::Pairing, u64) -> stats::Pairing = stats::Pairing::with_repeats;
fn Pairing_1(it: stats::Pairing) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it }

fn Rating_1(it: stats::Rating) -> (stats::Estimate, u64, usize, stats::Standing,) { let stats::Rating { estimate, games, group, standing, .. } = it; (estimate, games, group, standing,) }
fn Rating_2(it: stats::Rating) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

const _: () = { use stats::RatingError::*; };
fn UnknownPlayer_1(_0: usize) -> stats::RatingError { stats::RatingError::UnknownPlayer(_0) }
fn UnknownPlayer_2(it: stats::RatingError) -> (usize,) { let stats::RatingError::UnknownPlayer { 0: _0, .. } = it else { panic!() }; (_0,) }
fn SelfPairing_1(_0: usize) -> stats::RatingError { stats::RatingError::SelfPairing(_0) }
fn SelfPairing_2(it: stats::RatingError) -> (usize,) { let stats::RatingError::SelfPairing { 0: _0, .. } = it else { panic!() }; (_0,) }
fn AnchorNeverPlayed_1(_0: usize) -> stats::RatingError { stats::RatingError::AnchorNeverPlayed(_0) }
fn AnchorNeverPlayed_2(it: stats::RatingError) -> (usize,) { let stats::RatingError::AnchorNeverPlayed { 0: _0, .. } = it else { panic!() }; (_0,) }
fn RatingError_1(it: stats::RatingError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }

fn Ratings_1(it: stats::Ratings) -> (Vec<stats::Rating>, Vec<usize>, usize, bool,) { let stats::Ratings { players, ranking, groups, approximate_errors, .. } = it; (players, ranking, groups, approximate_errors,) }
fn Ratings_2(it: stats::Ratings) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }

const _: () = { use stats::Standing::*; };
const _: () = assert!(stats::Standing::Rated as i128 == 0);
const _: () = assert!(stats::Standing::Reference as i128 == 1);
const _: () = assert!(stats::Standing::Unbeaten as i128 == 2);
const _: () = assert!(stats::Standing::NeverScored as i128 == 3);
const _: () = assert!(stats::Standing::Above as i128 == 4);
const _: () = assert!(stats::Standing::Below as i128 == 5);
const _: () = assert!(stats::Standing::Unlinked as i128 == 6);
const _: () = assert!(stats::Standing::NoGames as i128 == 7);
fn Standing_3(it: stats::Standing) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize + std::fmt::Display { it }

const _: fn(usize, &[stats::Pairing], Option<usize>) -> std::result::Result<stats::Ratings, stats::RatingError> = stats::rate;

fn rate_by_opening_1(a: usize, b: &[stats::Pairing], c: impl Fn(usize) -> Vec<stats::OpeningResult>, d: Option<usize>) -> std::result::Result<stats::Ratings, stats::RatingError> { stats::rate_by_opening(a, b, c, d) }

fn Cluster_1(total: i64, size: u64) -> stats::Cluster { stats::Cluster { total, size } }
fn Cluster_2(it: stats::Cluster) -> (i64, u64,) { let stats::Cluster { total, size, .. } = it; (total, size,) }
const _: fn(&mut stats::Cluster, i32) = stats::Cluster::push;
fn Cluster_3(it: stats::Cluster) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it }
fn Cluster_4(it: stats::Ratio) -> impl std::iter::Extend<stats::Cluster> + std::iter::FromIterator<stats::Cluster> { it }

const _: fn(&mut stats::Ratio, u32, u32) = stats::Ratio::push;
const _: fn(&stats::Ratio) -> [u64; 2] = stats::Ratio::totals;
const _: fn(&stats::Ratio) -> u64 = stats::Ratio::samples;
const _: fn(&stats::Ratio, u64) -> stats::MeanEstimate = stats::Ratio::estimate;
const _: fn(&stats::Ratio, f64) -> stats::MeanEstimate = stats::Ratio::clustered;
fn Ratio_1(it: stats::Ratio) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::iter::Extend<stats::Cluster> + std::iter::FromIterator<stats::Cluster> { it }

fn ExpectedPairs_1(it: stats::ExpectedPairs) -> (u64, u64, u64,) { let stats::ExpectedPairs { at_h0, at_h1, at_worst, .. } = it; (at_h0, at_h1, at_worst,) }
fn ExpectedPairs_2(it: stats::ExpectedPairs) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }

const _: () = { use stats::Model::*; };
const _: () = assert!(stats::Model::Logistic as i128 == 0);
const _: () = assert!(stats::Model::Normalized as i128 == 1);
const _: () = assert!(stats::Model::Margin as i128 == 2);
const _: fn(stats::Model) -> &'static str = stats::Model::unit;
fn Model_1(it: stats::Model) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize + std::fmt::Display + std::str::FromStr<Err = stats::SprtError> { it }
fn Model_2<'de>(it: stats::Model) -> impl serde::de::Deserialize<'de> { it }

const fn MIN_PAIRS_1() -> u64 { stats::SequentialTest::MIN_PAIRS }
const fn MIN_OPENINGS_1() -> u64 { stats::SequentialTest::MIN_OPENINGS }
const fn ALIKE_PAIRS_1() -> u64 { stats::SequentialTest::ALIKE_PAIRS }
const _: fn(stats::Sprt) -> stats::SequentialTest = stats::SequentialTest::new;
const _: fn(&mut stats::SequentialTest, usize, i32) -> stats::Verdict = stats::SequentialTest::push;
const _: fn(&mut stats::SequentialTest, usize, bool, usize, i32) -> stats::Verdict = stats::SequentialTest::push_from;
const _: for<'s> fn(&'s stats::SequentialTest) -> &'s stats::Sprt = stats::SequentialTest::sprt;
const _: fn(&stats::SequentialTest) -> stats::Verdict = stats::SequentialTest::verdict;
const _: fn(&stats::SequentialTest) -> u64 = stats::SequentialTest::pairs;
const _: fn(&stats::SequentialTest) -> bool = stats::SequentialTest::alike;
const _: fn(&stats::SequentialTest) -> u64 = stats::SequentialTest::effective_pairs;
const _: fn(&stats::SequentialTest) -> bool = stats::SequentialTest::is_exhausted;
const _: fn(&stats::SequentialTest) -> f64 = stats::SequentialTest::llr;
fn SequentialTest_1(it: stats::SequentialTest) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }

const fn ERROR_RATE_1() -> f64 { stats::Sprt::ERROR_RATE }
const _: fn(stats::Model, f64, f64, f64, f64) -> std::result::Result<stats::Sprt, stats::SprtError> = stats::Sprt::new;
const _: fn(stats::Model) -> stats::Sprt = stats::Sprt::stronger;
const _: fn(stats::Model) -> stats::Sprt = stats::Sprt::no_worse;
const _: fn(&stats::Sprt) -> stats::Model = stats::Sprt::model;
const _: fn(&stats::Sprt) -> f64 = stats::Sprt::h0;
const _: fn(&stats::Sprt) -> f64 = stats::Sprt::h1;
const _: fn(&stats::Sprt) -> f64 = stats::Sprt::alpha;
const _: fn(&stats::Sprt) -> f64 = stats::Sprt::beta;
const _: fn(&stats::Sprt) -> (f64, f64) = stats::Sprt::bounds;
const _: fn(&stats::Sprt, &stats::PairCounts, u64) -> Option<f64> = stats::Sprt::llr_of_counts;
const _: fn(&stats::Sprt, stats::Trinomial) -> Option<f64> = stats::Sprt::llr_of_games;
const _: fn(&stats::Sprt) -> stats::ExpectedPairs = stats::Sprt::expected_pairs;
fn Sprt_1(it: stats::Sprt) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + serde::ser::Serialize + std::fmt::Display { it }
fn Sprt_2<'de>(it: stats::Sprt) -> impl serde::de::Deserialize<'de> { it }

const _: () = { use stats::SprtError::*; };
fn UnknownModel_1(_0: String) -> stats::SprtError { stats::SprtError::UnknownModel(_0) }
fn UnknownModel_2(it: stats::SprtError) -> (String,) { let stats::SprtError::UnknownModel { 0: _0, .. } = it else { panic!() }; (_0,) }
fn OutOfRange_1(_0: f64, _1: stats::Model) -> stats::SprtError { stats::SprtError::OutOfRange(_0, _1) }
fn OutOfRange_2(it: stats::SprtError) -> (f64, stats::Model,) { let stats::SprtError::OutOfRange { 0: _0, 1: _1, .. } = it else { panic!() }; (_0, _1,) }
fn Order_1(_0: f64, _1: f64) -> stats::SprtError { stats::SprtError::Order(_0, _1) }
fn Order_2(it: stats::SprtError) -> (f64, f64,) { let stats::SprtError::Order { 0: _0, 1: _1, .. } = it else { panic!() }; (_0, _1,) }
fn ErrorRate_1(_0: &'static str, _1: f64) -> stats::SprtError { stats::SprtError::ErrorRate(_0, _1) }
fn ErrorRate_2(it: stats::SprtError) -> (&'static str, f64,) { let stats::SprtError::ErrorRate { 0: _0, 1: _1, .. } = it else { panic!() }; (_0, _1,) }
fn SprtError_1(it: stats::SprtError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + std::error::Error + std::fmt::Display { it }

const _: () = { use stats::Verdict::*; };
const _: () = assert!(stats::Verdict::Pass as i128 == 0);
const _: () = assert!(stats::Verdict::Fail as i128 == 1);
const _: () = assert!(stats::Verdict::Undecided as i128 == 2);
fn Verdict_1(it: stats::Verdict) { match it { stats::Verdict::Pass { .. } | stats::Verdict::Fail { .. } | stats::Verdict::Undecided { .. } => {} } }
fn Verdict_2(it: stats::Verdict) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize + std::fmt::Display { it }
fn Verdict_3<'de>(it: stats::Verdict) -> impl serde::de::Deserialize<'de> { it }

fn Trinomial_1(wins: u64, draws: u64, losses: u64) -> stats::Trinomial { stats::Trinomial { wins, draws, losses } }
fn Trinomial_2(it: stats::Trinomial) -> (u64, u64, u64,) { let stats::Trinomial { wins, draws, losses, .. } = it; (wins, draws, losses,) }
const _: fn(&stats::Trinomial) -> u64 = stats::Trinomial::games;
const _: fn(&stats::Trinomial) -> stats::PairStatistics = stats::Trinomial::statistics;
fn Trinomial_3(it: stats::Trinomial) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it }

fn create_3(a: impl AsRef<std::path::Path>) -> text::Result<text::AtomicFile> { text::AtomicFile::create(a) }
const _: for<'s> fn(&'s text::AtomicFile) -> &'s text::Place = text::AtomicFile::place;
const _: fn(text::AtomicFile) -> text::Result<()> = text::AtomicFile::commit;
const _: fn(text::AtomicFile) -> text::Result<()> = text::AtomicFile::commit_without_waiting;
fn AtomicFile_1(it: text::AtomicFile) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::io::Write + std::io::Seek { it }

fn write_atomically_1(a: impl AsRef<std::path::Path>, b: impl AsRef<[u8]>) -> text::Result<()> { text::write_atomically(a, b) }

const _: fn(&str) -> std::borrow::Cow<'_, str> = text::csv_cell;

const _: fn(u8) -> char = text::from_windows_1252;

const _: fn(char) -> Option<u8> = text::to_windows_1252;

const _: fn(&text::Error) -> text::ErrorKind = text::Error::kind;
const _: for<'s> fn(&'s text::Error) -> &'s text::Place = text::Error::place;
const _: for<'s> fn(&'s text::Error) -> &'s str = text::Error::cause;
fn Error_2(it: text::Error) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::fmt::Display + std::error::Error { it }

const _: () = { use text::ErrorKind::*; };
const _: () = assert!(text::ErrorKind::Content as i128 == 0);
const _: () = assert!(text::ErrorKind::Unreadable as i128 == 1);
const _: () = assert!(text::ErrorKind::Unwritable as i128 == 2);
fn ErrorKind_2(it: text::ErrorKind) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }

fn new_24(a: impl std::fmt::Display) -> text::Place { text::Place::new(a) }
const _: fn(&text::Place, u64) -> text::Place = text::Place::at_line;
const _: fn(&text::Place, u64) -> text::Place = text::Place::at_record;
const _: for<'s> fn(&'s text::Place) -> &'s str = text::Place::file;
const _: fn(&text::Place) -> Option<u64> = text::Place::line;
fn error_2(a: &text::Place, b: impl std::fmt::Display) -> text::Error { text::Place::error(a, b) }
fn unreadable_1(a: &text::Place, b: impl std::fmt::Display) -> text::Error { text::Place::unreadable(a, b) }
fn unwritable_1(a: &text::Place, b: impl std::fmt::Display) -> text::Error { text::Place::unwritable(a, b) }
fn Place_1(it: text::Place) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it }

fn Result_4<T>(it: text::Result<T>) -> std::result::Result<T, text::Error> { it }

const _: fn(&str) -> String = text::excerpt;

const _: fn(&str) -> std::borrow::Cow<'_, str> = text::guard;

const _: fn(&str) -> std::borrow::Cow<'_, str> = text::printable;

const _: fn(&str) -> &str = text::unguard;

fn GridRow_1(it: text::GridRow) -> (text::Place, Vec<f64>,) { let text::GridRow { place, numbers, .. } = it; (place, numbers,) }
fn GridRow_2(it: text::GridRow) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }

const _: fn(text::Text, usize) -> text::Result<Vec<text::GridRow>> = text::read_grid;

fn open_3(a: impl AsRef<std::path::Path>) -> text::Result<text::Input> { text::Input::open(a) }
fn new_25(a: &str, b: impl std::io::Read + Send + 'static) -> text::Result<text::Input> { text::Input::new(a, b) }
fn from_bytes_1(a: &str, b: impl AsRef<[u8]>) -> text::Input { text::Input::from_bytes(a, b) }
const _: for<'s> fn(&'s text::Input) -> &'s [u8] = text::Input::preview;
const _: for<'s> fn(&'s text::Input) -> &'s text::Place = text::Input::place;
const _: for<'s> fn(&'s text::Input) -> Option<&'s std::path::Path> = text::Input::path;
fn Input_1(it: text::Input) -> impl Send + Unpin + std::io::Read { it }

const _: fn(&str) -> Option<f64> = text::parse_number;

fn did_you_mean_1<'a>(a: &str, b: impl IntoIterator<Item = &'a str>) -> Option<&'a str> { text::did_you_mean(a, b) }

fn Column_1(it: text::Column) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord { it }

fn text_2<'a>(a: &text::Row<'a>, b: text::Column) -> &'a str { <text::Row<'a>>::text(a, b) }
fn reaches_1<'a>(a: &text::Row<'a>, b: text::Column) -> text::Result<()> { <text::Row<'a>>::reaches(a, b) }
fn number_3<'a>(a: &text::Row<'a>, b: text::Column) -> text::Result<f64> { <text::Row<'a>>::number(a, b) }
fn count_2<'a>(a: &text::Row<'a>, b: text::Column) -> text::Result<u64> { <text::Row<'a>>::count(a, b) }
fn place_1<'a>(a: &text::Row<'a>) -> text::Place { <text::Row<'a>>::place(a) }
fn error_3<'a>(a: &text::Row<'a>, b: impl std::fmt::Display) -> text::Error { <text::Row<'a>>::error(a, b) }
fn not_a_1<'a>(a: &text::Row<'a>, b: text::Column, c: &str) -> text::Error { <text::Row<'a>>::not_a(a, b, c) }
fn Row_1<'a>(it: text::Row<'a>) -> impl Unpin + Clone + Copy { it }

const _: fn(&text::Text, &[&str]) -> bool = text::Table::has_header;
const _: fn(text::Text, &[&str]) -> text::Result<text::Table> = text::Table::new;
const _: for<'s> fn(&'s text::Table) -> &'s text::Place = text::Table::place;
const _: fn(&text::Table, &str) -> text::Result<Option<text::Column>> = text::Table::column;
const _: fn(&text::Table, &str) -> text::Result<text::Column> = text::Table::require;
const _: for<'s> fn(&'s mut text::Table) -> text::Result<Option<text::Row<'s>>> = text::Table::next_row;
fn Table_2(it: text::Table) -> impl Send + Unpin { it }

fn Line_1<'a>(it: text::Line<'a>) -> (u64, &'a str,) { let text::Line { number, text, .. } = it; (number, text,) }
fn place_2(a: &text::Line<'_>) -> text::Place { <text::Line<'_>>::place(a) }
fn error_4(a: &text::Line<'_>, b: impl std::fmt::Display) -> text::Error { <text::Line<'_>>::error(a, b) }
fn Line_2<'a>(it: text::Line<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it }

fn open_4(a: impl AsRef<std::path::Path>) -> text::Result<text::Text> { text::Text::open(a) }
fn from_bytes_2(a: &str, b: impl AsRef<[u8]>) -> text::Result<text::Text> { text::Text::from_bytes(a, b) }
const _: fn(text::Input) -> text::Result<text::Text> = text::Text::new;
const _: for<'s> fn(&'s text::Text) -> &'s text::Place = text::Text::place;
const _: for<'s> fn(&'s text::Text) -> &'s str = text::Text::preview;
const _: for<'s> fn(&'s mut text::Text) -> text::Result<Option<text::Line<'s>>> = text::Text::next_line;
const _: for<'s> fn(&'s mut text::Text) -> text::Result<Option<text::Line<'s>>> = text::Text::next_content_line;
const _: fn(text::Text, usize) -> text::Result<String> = text::Text::read_all;
fn Text_1(it: text::Text) -> impl Send + Unpin { it }

fn read_to_string_1(a: impl AsRef<std::path::Path>, b: usize) -> text::Result<String> { text::read_to_string(a, b) }

const _: usize = text::MAX_LINE_BYTES;

const _: usize = text::PREVIEW_BYTES;

fn Errors_1(it: training::Errors) -> (f64, Vec<(f64, f64)>,) { let training::Errors { overall, by_empties, .. } = it; (overall, by_empties,) }
fn Errors_2(it: training::Errors) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }
fn Errors_3<'de>(it: training::Errors) -> impl serde::de::Deserialize<'de> { it }

fn Generation_1(it: training::Generation) -> (u32, u64, u64, Vec<training::Errors>, Vec<training::Errors>, u32, String, u64, bool, f64, f64, Option<f64>, String,) { let training::Generation { generation, games, positions, training_errors, validation_errors, opponent, verdict, test_pairs, promoted, gain, elo, elo_95, sha256, .. } = it; (generation, games, positions, training_errors, validation_errors, opponent, verdict, test_pairs, promoted, gain, elo, elo_95, sha256,) }
fn Generation_2(it: training::Generation) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }
fn Generation_3<'de>(it: training::Generation) -> impl serde::de::Deserialize<'de> { it }

const _: () = { use training::Model::*; };
const _: () = assert!(training::Model::Tables as i128 == 0);
const _: () = assert!(training::Model::Network as i128 == 1);
fn Model_3(it: training::Model) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + serde::ser::Serialize + std::fmt::Display + std::str::FromStr<Err = String> { it }
fn Model_4<'de>(it: training::Model) -> impl serde::de::Deserialize<'de> { it }

fn Recipe_1(it: training::Recipe) -> (training::Model, u64, board::Variant, bool, String, Option<games::Clock>, u32, u32, u64, u32, u32, u32, u64, Vec<std::path::PathBuf>,) { let training::Recipe { model, seed, variant, half_disc, openings, clock, adjudicate, generations, games, depth, exact, epochs, pairs, data, .. } = it; (model, seed, variant, half_disc, openings, clock, adjudicate, generations, games, depth, exact, epochs, pairs, data,) }
const _: fn(training::Model) -> training::Recipe = training::Recipe::of;
fn Recipe_2(it: training::Recipe) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize + games::Conditioned + Default { it }
fn Recipe_3<'de>(it: training::Recipe) -> impl serde::de::Deserialize<'de> { it }

fn open_5(a: &std::path::Path, b: impl FnOnce(&mut training::Recipe)) -> job::Result<training::Training> { training::Training::open(a, b) }
const _: for<'s> fn(&'s training::Training) -> &'s training::Recipe = training::Training::recipe;
const _: for<'s> fn(&'s training::Training) -> &'s [training::Generation] = training::Training::generations;
const _: fn(&training::Training) -> std::path::PathBuf = training::Training::weights;
const _: fn(&training::Training) -> report::Report = training::Training::report;
fn Training_3(it: training::Training) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it }

const _: &str = training::FOLDER_FORMAT;
