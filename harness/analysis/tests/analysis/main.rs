//! The job behind an analysis, on games whose mistakes are known.

use std::{fs, path::Path};

use flankbench_analysis::{Analysis, AnalysisOptions, Analyzing, Request};
use flankbench_board::{Board, Game, Turn, Variant};
use flankbench_job::{Executor, Journaled, Resumable, Workers};
use flankbench_players::{Luck, Registry};

const EMPTIES: u32 = 7;

fn random_game(seed: u64) -> Game {
    let mut game = Game::new(Variant::Othello);
    let mut luck = Luck::new(seed, "test");
    while let Some(square) = luck.legal_move(&game) {
        game.play(square).unwrap();
    }
    game
}

/// The mover's margin under perfect play, by trying everything.
fn minimax(board: &Board) -> i32 {
    match board.turn() {
        Turn::Play(moves) => moves.iter().map(|square| -minimax(&board.play(square).unwrap())).max().unwrap(),
        Turn::Pass => -minimax(&board.pass()),
        Turn::Over => board.to_move().sign() * board.score(),
    }
}

fn discs_lost(games: &[Game]) -> u64 {
    let steps = games.iter().flat_map(Game::steps).filter(|step| step.board.empties().len() <= EMPTIES);
    steps.map(|step| (minimax(&step.board) + minimax(&step.board.play(step.square).unwrap())) as u64).sum()
}

fn write(file: &Path, games: &[Game]) {
    fs::write(file, games.iter().map(|game| format!("{game}\n")).collect::<String>()).unwrap();
}

fn executor() -> Executor {
    Executor::new(&Registry::built_in(), &Workers::default())
}

fn start(file: &Path, out: &Path) -> Analysis {
    let mut options = AnalysisOptions::default();
    options.empties = EMPTIES;
    finish(Journaled::start(Request::new(&[file], &options), Some(out), &executor()).unwrap())
}

fn resume(out: &Path) -> Analysis {
    finish(Journaled::resume(out, |_| {}, &executor()).unwrap())
}

fn finish(job: Journaled<Analyzing>) -> Analysis {
    Analyzing::run(job, &executor(), &mut |_| {}).unwrap().0
}

fn total(analysis: &Analysis) -> u64 {
    analysis.players.iter().map(|player| player.accuracy.discs_lost).sum()
}

#[test]
fn a_resumed_analysis_follows_its_file_as_games_are_added_and_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let [file, out] = ["games.txt", "out"].map(|name| folder.path().join(name));
    let mut games = Vec::from_iter((0..12).map(random_game));
    write(&file, &games[..8]);
    assert_eq!(total(&start(&file, &out)), discs_lost(&games[..8]));

    write(&file, &games);
    assert_eq!(total(&resume(&out)), discs_lost(&games));

    let before = discs_lost(&games);
    games[3] = random_game(99);
    assert_ne!(discs_lost(&games), before);
    write(&file, &games);
    assert_eq!(total(&resume(&out)), discs_lost(&games));
}

#[test]
fn a_damaged_result_in_the_journal_is_solved_again() {
    let folder = tempfile::tempdir().unwrap();
    let [file, out] = ["games.txt", "out"].map(|name| folder.path().join(name));
    let games = Vec::from_iter((0..5).map(random_game));
    write(&file, &games);
    start(&file, &out);
    let journal = out.join("results.journal");
    let sound = fs::read_to_string(&journal).unwrap();
    fs::write(&journal, sound.replace("\"before\":", "\"before\":1")).unwrap();
    assert_eq!(total(&resume(&out)), discs_lost(&games));
    assert_eq!(fs::read_to_string(journal).unwrap(), sound);
}
