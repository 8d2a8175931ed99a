//! The jobs that are given folders, files of games, or results.

use std::path::PathBuf;

use flankbench::{
    AnalysisOptions, Error, Outcome, RateOptions, Report, Result, Revision, Runner, Scores, StoredRun,
    formats::ConvertOptions,
    stats::{PairCounts, Trinomial},
};

use super::Answer;
use crate::keywords::{Keywords, set};

pub fn resume(given: &Keywords, runner: &Runner) -> Result<Answer> {
    let mut revision = Revision::default();
    set!(given, revision: pairs, games, generations, add, retire, error, adaptive);
    revision.sweep = given.sweep()?.unwrap_or_default();
    match flankbench::resume(given.folder()?, &revision, runner)? {
        Outcome::Run(summary) => Answer::run(&summary),
        Outcome::Dataset(summary) => Answer::dataset(&summary),
        Outcome::Training(trained) => Answer::training(&trained),
        Outcome::Tuning(tuned) => Answer::tuning(&tuned),
        Outcome::Placement(placement) => Answer::placement(&placement),
        Outcome::SavedBaseline(saved) => Answer::of(&saved),
        Outcome::CheckedBaseline(checks) => Answer::of(&checks),
        Outcome::Analysis(analysis) => Answer::analysis(&analysis),
        _ => Err(Error::failed("the work is done, but Python has no result for its kind")),
    }
}

pub fn load_run(given: &Keywords) -> Result<Answer> {
    Answer::run(&StoredRun::open(given.folder()?)?.summary()?)
}

pub fn replay(given: &Keywords, runner: &Runner) -> Result<Answer> {
    Answer::of(&flankbench::replay(given.folder()?, given.need("game")?, runner)?)
}

pub fn report(given: &Keywords, runner: &Runner) -> Result<Answer> {
    Answer::run(&flankbench::report(given.folder()?, given.out(), runner)?)
}

pub fn verify(given: &Keywords, runner: &Runner) -> Result<Answer> {
    let found = flankbench::verify(given.folder()?, given.need("play_again")?, given.out(), runner)?;
    Ok(Answer::of(&found)?.facts(found.facts()).report(&found.report()))
}

pub fn analyze(given: &Keywords, runner: &Runner) -> Result<Answer> {
    let mut options = AnalysisOptions::default();
    options.read = given.reading()?;
    options.table_bytes = given.table_bytes()?.unwrap_or(options.table_bytes);
    set!(given, options: empties, min_games, seed, skip_bad, players, clock, judge, at_least);
    Answer::analysis(&flankbench::analyze(&given.files, &options, given.out(), runner)?)
}

pub fn rate(given: &Keywords, runner: &Runner) -> Result<Answer> {
    let mut options = RateOptions::default();
    options.read = given.reading()?;
    set!(given, options: anchor, anchor_elo, min_games, skip_bad, pgn, merge_names);
    let rated = flankbench::rate(&given.files, &options, given.out(), runner)?;
    let facts = vec![("Games", rated.games.to_string()), ("Forfeits", rated.forfeits.to_string())];
    Ok(Answer::of(&rated)?.kind("Ratings").facts(facts).report(&Report::of_ratings(&rated)))
}

pub fn convert(given: &Keywords, runner: &Runner) -> Result<Answer> {
    let mut options = ConvertOptions::default();
    options.read = given.reading()?;
    options.years = given.range("year")?;
    options.moves = given.range("moves")?;
    set!(given, options: players, unique, skip_bad);
    let output: PathBuf = given.need("output")?;
    Answer::of(&flankbench::convert(&given.files, &output, &options, given.flag("force")?, runner)?)
}

pub fn stats(given: &Keywords, _: &Runner) -> Result<Answer> {
    let scores = match (given.get("pair_counts")?, given.get("game_counts")?) {
        (Some(counts), None) => Scores::Pairs(PairCounts(counts)),
        (None, Some((wins, draws, losses))) => Scores::Games(Trinomial { wins, draws, losses }),
        _ => return Err(Error::bad_input("give either pairs or games")),
    };
    Answer::of(&flankbench::stats(scores, given.get("elo0")?.zip(given.get("elo1")?))?)
}
