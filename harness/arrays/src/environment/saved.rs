//! The state of an environment on its way to another process.

use flankbench_board::{Board, Color, Game};
use flankbench_job::{Error, Result};
use serde::{Deserialize, Serialize};

use super::{Ending, Seat, VectorEnv, random_actions};

/// All that a [`VectorEnv`] has beyond its opponent and its rules. It serializes, but that is no stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGames {
    boards: Vec<String>,
    starts: Vec<[String; 2]>,
    /// Against an opponent: each game, and whether the caller is White.
    games: Vec<([String; 2], bool)>,
    seat: Option<Seat>,
    endings: Vec<(usize, String, i32)>,
    seed: u64,
    calls: u64,
    drawn: u64,
}

impl VectorEnv {
    /// Its state, with its openings.
    pub fn save(&self) -> SavedGames {
        let text = |game: &Game| [game.start().to_string(), game.to_string()];
        let games = self.opponent.iter().flat_map(|opponent| &opponent.games);
        SavedGames {
            boards: (0..self.boards.games()).map(|game| self.boards.board(game).to_string()).collect(),
            starts: self.starts.iter().map(text).collect(),
            games: games.map(|(game, color)| (text(game), *color == Color::White)).collect(),
            seat: self.opponent.as_ref().map(|opponent| opponent.seat),
            endings: self
                .endings
                .iter()
                .map(|(&game, end)| (game, end.board.to_string(), end.score))
                .collect(),
            seed: self.seed,
            calls: self.calls,
            drawn: self.luck.drawn(),
        }
    }

    /// Goes on from the state of an environment that had the same settings, whatever its seed, openings and seat.
    pub fn restore(&mut self, saved: &SavedGames) -> Result<()> {
        let count = self.boards.games();
        let fits = saved.boards.len() == count
            && saved.games.len() == self.opponent.as_ref().map_or(0, |_| count)
            && saved.endings.iter().all(|&(game, ..)| game < count)
            && !saved.starts.is_empty();
        if !fits {
            return Err(Error::bad_input("the saved games are those of another environment"));
        }
        let variant = self.boards.rules().variant;
        let board = |text: &str| Board::parse(text, variant).map_err(Error::from);
        let game = |[start, moves]: &[String; 2]| -> Result<Game> {
            let mut game = Game::from_board(board(start)?);
            game.play_transcript(moves)?;
            Ok(game)
        };
        let mut restored = self.clone();
        for (game, text) in saved.boards.iter().enumerate() {
            restored.boards.set(game, &board(text)?);
        }
        restored.starts = saved.starts.iter().map(game).collect::<Result<_>>()?;
        if let Some(opponent) = &mut restored.opponent {
            let color = |is_white| if is_white { Color::White } else { Color::Black };
            let games = saved.games.iter().map(|(text, is_white)| Ok((game(text)?, color(*is_white))));
            opponent.seat = saved.seat.unwrap_or(opponent.seat);
            opponent.games = games.collect::<Result<_>>()?;
        }
        let endings = saved
            .endings
            .iter()
            .map(|(game, text, score)| Ok((*game, Ending { board: board(text)?, score: *score })));
        restored.endings = endings.collect::<Result<_>>()?;
        *self = Self {
            seed: saved.seed,
            calls: saved.calls,
            luck: random_actions(saved.seed).after(saved.drawn),
            ..restored
        };
        Ok(())
    }
}
