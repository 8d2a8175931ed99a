//! The one driver of games, for every job and every thread.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

use flankbench_board::Game;
use flankbench_job::{Error, Result};
use flankbench_players::{Choice, Fault, Forfeit, Luck, Player, Request};
use serde::{Deserialize, Serialize};

use crate::{Cost, Lineup, Played, Referee, crowd::Crowd};

/// One thread's copies of the players of a lineup, and its referee. Each player is started when it is first
/// needed, and then serves for many games.
pub struct Driver {
    pub(crate) lineup: Arc<Lineup>,
    players: Vec<Option<Box<dyn Player>>>,
    /// The players again, for many games or positions at once.
    pub(crate) crowd: Crowd,
    pub(crate) referee: Referee,
    account: Account,
}

/// What some games cost their players, on its way to a [`Ledger`](crate::Ledger).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Account {
    /// By the index of the player.
    pub costs: BTreeMap<usize, Cost>,
    /// The number and the log of each forfeited game.
    pub forfeits: Vec<(u64, String)>,
    /// What outside engines have given cause to say.
    pub warnings: BTreeSet<String>,
}

impl Driver {
    /// A driver that has started no player yet.
    pub fn new(lineup: Arc<Lineup>) -> Self {
        Self {
            players: lineup.entrants().iter().map(|_| None).collect(),
            crowd: Crowd::new(lineup.clone()),
            referee: Referee::new(None, lineup.conditions.adjudicate, lineup.simd),
            account: Account::default(),
            lineup,
        }
    }

    /// Its lineup.
    pub fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// See [`Referee::set_stopwatch`].
    pub fn set_stopwatch(&mut self, running: bool) {
        self.referee.set_stopwatch(running);
    }

    /// See [`Referee::set_recording`].
    pub fn set_recording(&mut self, recording: bool) {
        self.referee.set_recording(recording);
    }

    /// The player of this index, started.
    pub fn player(&mut self, index: usize) -> std::result::Result<&mut dyn Player, Fault> {
        let player = match &mut self.players[index] {
            Some(player) => player,
            none => none.insert(self.lineup.entrants()[index].start()?),
        };
        Ok(&mut **player)
    }

    /// Plays the game of this number between two players, Black first, who may be one and the same. `luck`
    /// and `watch` are those of [`Referee::play`]. The game depends on nothing that was played before.
    pub fn play(
        &mut self,
        number: u64,
        sides: [usize; 2],
        opening: &Game,
        luck: &mut [Luck],
        stop: &AtomicBool,
        watch: impl FnMut(&Game, &Choice),
    ) -> Result<Played> {
        if stop.load(Ordering::Relaxed) {
            return Err(Error::interrupted());
        }
        let played = self.referee_game(sides, opening, luck, stop, watch);
        let played = played.map_err(|(player, fault)| self.lineup.blame_in("game", number, player, fault))?;
        self.charge(number, sides, &played);
        Ok(played)
    }

    /// Puts a game on the account.
    pub(crate) fn charge(&mut self, number: u64, sides: [usize; 2], played: &Played) {
        for (player, cost) in sides.into_iter().zip(played.costs) {
            *self.account.costs.entry(player).or_default() += cost;
        }
        if let Some(log) = &played.log {
            let [black, white] = sides.map(|player| &self.lineup.names()[player]);
            let loser = if played.score < 0 { black } else { white };
            let log = format!("game {number}, `{black}` against `{white}`, by `{loser}`: {log}");
            self.account.forfeits.push((number, log));
        }
    }

    /// The error has the index of the player at fault.
    fn referee_game(
        &mut self,
        sides: [usize; 2],
        opening: &Game,
        luck: &mut [Luck],
        stop: &AtomicBool,
        watch: impl FnMut(&Game, &Choice),
    ) -> std::result::Result<Played, (usize, Fault)> {
        for player in sides {
            self.player(player).map_err(|fault| (player, fault))?;
        }
        self.referee.clocks = sides.map(|player| self.lineup.entrants()[player].time());
        let seated: &mut [&mut dyn Player] = match self.players.get_disjoint_mut(sides) {
            Ok([Some(black), Some(white)]) => &mut [&mut **black, &mut **white],
            _ => &mut [&mut **self.players[sides[0]].as_mut().expect("it was started above")],
        };
        let played = self.referee.play(opening, seated, luck, stop, watch);
        played.map_err(|(color, fault)| (sides[color as usize], fault))
    }

    /// Asks a player for its move in the position of this number, as if it had played the game so far and spent
    /// its time evenly. `None` means that it ran out of time.
    pub fn ask(
        &mut self,
        number: u64,
        index: usize,
        game: &Game,
        luck: &mut Luck,
        stop: &AtomicBool,
    ) -> Result<Option<Choice>> {
        let time = self.lineup.entrants()[index].time().map(|time| time.pro_rata(game.board()));
        let mut cost = Cost::default();
        let choice = self.player(index).and_then(|player| {
            player.new_game()?;
            player.get_ready(game)?;
            let began = Instant::now();
            let choice = player.choose(Request::new(game, luck).with_time(time).with_stop(stop));
            cost.time = began.elapsed();
            let Some(time) = time else { return choice };
            let empties = game.board().empties().len();
            let given = if time.increment.is_some() { time.allowance(empties) } else { time.left };
            cost.add_clocked(given, time.left, cost.time);
            choice.and_then(|choice| time.charge(cost.time).map(|_| choice))
        });
        *self.account.costs.entry(index).or_default() += cost;
        match choice {
            Err(Fault::Forfeit { reason: Forfeit::Timeout, detail, log }) if time.is_some() => {
                let name = &self.lineup.names()[index];
                self.account
                    .forfeits
                    .push((number, format!("position {number}, by `{name}`: {detail}\n{log}")));
                Ok(None)
            }
            choice => choice.map(Some).map_err(|fault| self.lineup.blame(index, fault)),
        }
    }

    /// What the games since it was last taken cost.
    #[doc(hidden)]
    pub fn account(&self) -> &Account {
        &self.account
    }

    /// What the games since the last call cost.
    pub fn take_account(&mut self) -> Account {
        let mut account = std::mem::take(&mut self.account);
        for &player in account.costs.keys() {
            account.warnings.extend(self.players[player].iter().flat_map(|player| player.warnings()));
            account.warnings.extend(self.crowd.warnings(player));
        }
        account
    }
}
