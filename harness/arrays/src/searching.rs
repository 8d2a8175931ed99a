//! A player's search of each of many positions.

use flankbench_board::{Actions, Board, Game, Rules, Square};
use flankbench_games::Conditions;
use flankbench_job::{Error, Event, Listener, Result, Workers};
use flankbench_players::{Choice, LuckKey, Outlook, PlayerSpec, Registry, Unit};

use crate::{Positions, asking::Asked};

/// What a player's searches found, with a row for each position, from the side of its mover.
///
/// A row of `policy`, `visits` or `q` has a number for each action: `size × row + column`, and then the pass.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Searches {
    /// The shares of the visits, or the improved policy of a Gumbel search. Without a tree, 1 for the move.
    pub policy: Vec<f32>,
    /// How often a tree search went through each move.
    pub visits: Vec<u32>,
    /// The expected result after each move, from -1 to 1, or NaN where the search has none.
    pub q: Vec<f32>,
    /// The expected result of each position, or NaN if the player gives none. A finished game has its result.
    pub values: Vec<f32>,
    /// The action that the player would take, or -1 if the game is over.
    pub actions: Vec<i32>,
}

/// Has a player search every row.
pub fn search(
    player: &PlayerSpec,
    positions: &Positions,
    conditions: &Conditions,
    registry: &Registry,
    workers: &Workers,
    listen: Listener,
) -> Result<Searches> {
    let mut conditions = conditions.clone();
    conditions.variant = positions.variant();
    let asked = Asked::new(player, &conditions, registry, workers)?;
    let actions = Actions::new(conditions.variant);
    let numbers = positions.len() * (actions.cells() + 1);
    let mut found = Searches {
        policy: vec![0.0; numbers],
        visits: vec![0; numbers],
        q: vec![f32::NAN; numbers],
        values: Vec::with_capacity(positions.len()),
        actions: Vec::with_capacity(positions.len()),
    };
    let game = |row| (row, Game::from_board(positions.board(row)));
    asked.ask(positions.len(), game, LuckKey::new(conditions.seed, "search", &[]), workers, |choice| {
        let row = found.values.len();
        let pushed = found.push(positions.board(row), choice.as_ref(), &actions, conditions.rules());
        listen(Event::Done(row as u64 + 1));
        pushed.map_err(|square| Error::failed(format!("row {row}, player `{player}`: {square} is not legal")))
    })?;
    Ok(found)
}

impl Searches {
    /// Fills the next row. The error is a move that is not legal.
    fn push(
        &mut self,
        board: Board,
        choice: Option<&Choice>,
        actions: &Actions,
        rules: Rules,
    ) -> std::result::Result<(), Square> {
        let mover = board.to_move();
        let Some(choice) = choice else {
            let margin = Outlook::Discs((mover.sign() * board.score()) as f32);
            self.values.push(Unit::Result.measure(margin, true, mover, rules));
            self.actions.push(-1);
            return Ok(());
        };
        let value = |side| {
            choice
                .outlook
                .map_or(f32::NAN, |outlook| Unit::Result.measure(outlook, choice.proven, side, rules))
        };
        let first = self.values.len() * (actions.cells() + 1);
        let legal = board.moves();
        if legal.is_empty() {
            // The player was asked for the other side. Taking from zero never gives -0.
            let (pass, value) = (actions.cells(), 0.0 - value(!mover));
            self.policy[first + pass] = 1.0;
            self.q[first + pass] = value;
            self.values.push(value);
            self.actions.push(pass as i32);
            return Ok(());
        }
        let at =
            |square| legal.contains(square).then(|| first + usize::from(actions.of(square))).ok_or(square);
        self.q[at(choice.square)?] = value(mover);
        for (square, share) in choice.policy() {
            self.policy[at(square)?] = share;
        }
        for &(square, visits) in &choice.visits {
            self.visits[at(square)?] = visits;
        }
        for known in choice.root.iter().flat_map(|root| &root.moves) {
            self.q[at(known.square)?] = known.q.unwrap_or(f32::NAN);
        }
        self.values.push(value(mover));
        self.actions.push(actions.of(choice.square).into());
        Ok(())
    }
}
