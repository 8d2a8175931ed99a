//! Games to try an engine on.

use flankbench_board::{Game, Variant};
use flankbench_players::{Fault, Luck};

/// The first of a fixed series of random games in which `feature` finds something. Searching serves
/// every variant, as a list of games would not.
pub(crate) fn find<T>(variant: Variant, feature: impl Fn(&Game) -> Option<T>) -> Result<(Game, T), Fault> {
    let mut luck = Luck::new(0, "check-engine games");
    let found = (0..100_000).find_map(|_| {
        let mut game = Game::new(variant);
        while play_at_random(&mut game, &mut luck) {}
        feature(&game).map(|feature| (game, feature))
    });
    found.ok_or_else(|| Fault::Broken(format!("no {variant} game was found to try this on")))
}

/// A game that fills the board with no pass.
pub(crate) fn plain_game(variant: Variant) -> Result<Game, Fault> {
    let is_plain =
        |game: &Game| game.board().empties().is_empty() && game.steps().all(|step| !step.after_pass);
    Ok(find(variant, |game| is_plain(game).then_some(()))?.0)
}

/// A position that is in no book and too early to solve, so that an engine has to search it.
pub(crate) fn midgame(variant: Variant) -> Result<Game, Fault> {
    plain_game(variant).map(|game| game.first_moves(game.moves().len() / 3))
}

/// Returns whether there was a move to play.
pub(crate) fn play_at_random(game: &mut Game, luck: &mut Luck) -> bool {
    luck.legal_move(game).is_some_and(|square| game.play(square).is_ok())
}
