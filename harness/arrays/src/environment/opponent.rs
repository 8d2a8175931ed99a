//! The player on the other side of an environment's games.

use flankbench_board::{Board, Color, Game};
use flankbench_job::{Error, Result, Workers};
use flankbench_players::LuckKey;

use super::Seat;
use crate::asking::Asked;

#[derive(Clone)]
pub(super) struct Opponent {
    pub player: Asked,
    pub seat: Seat,
    /// Each with the caller's colour. Players are asked about games, and not about boards.
    pub games: Vec<(Game, Color)>,
}

impl Opponent {
    /// Moves in these games until each is over or has the caller to move. Each round of moves has its own `luck`.
    pub fn play(&mut self, games: &[usize], luck: impl Fn(u64) -> LuckKey, workers: &Workers) -> Result<()> {
        let mut games = games.to_vec();
        games.sort_unstable();
        games.dedup();
        for round in 0.. {
            games.retain(|&game| self.is_to_move(game));
            if games.is_empty() {
                break;
            }
            let mut squares = Vec::new();
            let question = |at: usize| (games[at], self.games[games[at]].0.clone());
            self.player.ask(games.len(), question, luck(round), workers, |choice| {
                squares.extend(choice.map(|choice| choice.square));
                Ok(())
            })?;
            for (&game, square) in games.iter().zip(squares) {
                let illegal = |error| Error::failed(error).within(format!("the opponent in game {game}"));
                self.games[game].0.play(square).map_err(illegal)?;
            }
        }
        Ok(())
    }

    fn is_to_move(&self, game: usize) -> bool {
        let (game, callers) = &self.games[game];
        !game.is_over() && game.board().to_move() != *callers
    }

    /// A game's board from the caller's side.
    pub fn board(&self, game: usize) -> Board {
        let (game, callers) = &self.games[game];
        if game.board().to_move() == *callers { *game.board() } else { game.board().pass() }
    }
}
