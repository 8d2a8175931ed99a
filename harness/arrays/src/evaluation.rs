//! A player's values of many positions.

use flankbench_board::{Board, Game};
use flankbench_games::Conditions;
use flankbench_job::{Error, Event, Listener, Result, Workers};
use flankbench_players::{LuckKey, Outlook, PlayerSpec, Registry, Unit};

use crate::{Positions, asking::Asked};

/// What a player thinks of some positions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The value of each row for its mover, or NaN where the player gave none. A finished game has its result.
    pub values: Vec<f32>,
    /// What they measure.
    pub unit: Unit,
}

/// Has a player search every row. Without a `unit`, the values are in the player's own.
pub fn evaluate(
    player: &PlayerSpec,
    positions: &Positions,
    unit: Option<Unit>,
    conditions: &Conditions,
    registry: &Registry,
    workers: &Workers,
    listen: Listener,
) -> Result<Evaluation> {
    let mut conditions = conditions.clone();
    conditions.variant = positions.variant();
    let asked = Asked::new(player, &conditions, registry, workers)?;
    let luck = LuckKey::new(conditions.seed, "evaluate", &[]);
    let game = |row| (row, Game::from_board(positions.board(row)));
    let mut outlooks = Vec::with_capacity(positions.len());
    let mut estimated_in = None;
    asked.ask(positions.len(), game, luck, workers, |choice| {
        let board = positions.board(outlooks.len());
        let outlook = match choice {
            Some(choice) => choice.outlook.map(|outlook| (outlook, choice.proven)),
            None => Some((Outlook::Discs((board.to_move().sign() * board.score()) as f32), true)),
        };
        let estimate = outlook.filter(|&(_, proven)| !proven);
        estimated_in = estimated_in.max(estimate.map(|(outlook, _)| Unit::of(outlook)));
        outlooks.push(outlook);
        listen(Event::Done(outlooks.len() as u64));
        Ok(())
    })?;
    if estimated_in.is_none() && outlooks.contains(&None) && player.get("exact").is_none() {
        return Err(Error::bad_input(format!("`{player}` gives moves but no values")));
    }
    let unit = match unit.or(estimated_in) {
        Some(unit) => unit,
        None => own_unit(&asked, Board::start(conditions.variant), luck, workers)?,
    };
    let value = |(board, outlook): (Board, Option<(Outlook, bool)>)| {
        // Where the mover must pass, the player was asked for the other side.
        let asked_for = Game::from_board(board).board().to_move();
        let side = (asked_for.sign() * board.to_move().sign()) as f32;
        let value =
            outlook.map(|(outlook, proven)| unit.measure(outlook, proven, asked_for, conditions.rules()));
        // Adding zero turns -0 into 0.
        value.map_or(f32::NAN, |value| side * value + 0.0)
    };
    Ok(Evaluation { values: positions.iter().zip(outlooks).map(value).collect(), unit })
}

/// Proven values are always margins, so only an estimate shows a player's unit.
fn own_unit(asked: &Asked, start: Board, luck: LuckKey, workers: &Workers) -> Result<Unit> {
    let mut unit = Unit::Discs;
    asked.ask(
        1,
        |row| (row, Game::from_board(start)),
        luck,
        workers,
        |choice| {
            unit = choice.and_then(|choice| choice.outlook).map_or(unit, Unit::of);
            Ok(())
        },
    )?;
    Ok(unit)
}
