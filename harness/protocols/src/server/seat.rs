//! The served player and its game, whatever the protocol.

use std::sync::atomic::AtomicBool;

use flankbench_board::{Color, Game, Rules};
use flankbench_players::{
    Choice, Entrant, Fault, LuckKey, Player, PlayerSpec, Registry, Request, Setup, SpecError, TimeLeft,
};

use crate::protocol::{Action, OWN_NAME, ends_in_pass};

pub(super) struct Seat {
    registry: Registry,
    /// The spec as the user gave it. The entrant's may have a controller's depth too.
    spec: PlayerSpec,
    setup: Setup,
    seed: u64,
    entrant: Entrant,
    player: Option<Box<dyn Player>>,
    pub game: Game,
    /// Whether the rules have made a pass that the controller has yet to send or ask for.
    pub pass_due: bool,
}

impl Seat {
    pub fn new(spec: &PlayerSpec, registry: &Registry, setup: &Setup, seed: u64) -> Result<Self, SpecError> {
        Ok(Self {
            entrant: registry.prepare(spec, setup)?,
            registry: registry.clone(),
            spec: spec.clone(),
            setup: setup.clone(),
            seed,
            player: None,
            game: Game::new(setup.rules.variant),
            pass_due: false,
        })
    }

    pub fn name(&self) -> String {
        format!("{OWN_NAME} {}", self.spec.name())
    }

    pub fn rules(&self) -> Rules {
        self.setup.rules
    }

    pub fn player(&mut self) -> Result<&mut dyn Player, Fault> {
        let player = self.player.take().map_or_else(|| self.entrant.start(), Ok)?;
        Ok(&mut **self.player.insert(player))
    }

    /// Takes up another game, unless the player cannot play on its board.
    pub fn set_game(&mut self, game: Game, half_disc: bool) -> Result<(), String> {
        let mut setup = self.setup.clone();
        setup.rules = Rules::new(game.board().variant(), half_disc);
        if setup.rules != self.rules() {
            self.replace_player(&self.entrant.spec().clone(), setup)?;
        }
        self.pass_due = ends_in_pass(&game);
        self.game = game;
        Ok(())
    }

    /// Sets the depth of a player that has one, unless the user's spec limits the search.
    pub fn set_depth(&mut self, depth: u32) -> Result<(), String> {
        let kinds = self.registry.kinds().iter().filter(|kind| kind.name() == self.spec.kind());
        let has_depth = kinds.flat_map(|kind| kind.options()).any(|option| option.name == "depth");
        let is_limited = ["depth", "nodes"].iter().any(|key| self.spec.get(key).is_some());
        if !has_depth || is_limited || self.number("depth") == Some(depth) {
            return Ok(());
        }
        self.replace_player(&self.spec.clone().with("depth", depth), self.setup.clone())
    }

    /// A numeric option of the player.
    pub fn number(&self, key: &str) -> Option<u32> {
        self.entrant.spec().get(key)?.parse().ok()
    }

    fn replace_player(&mut self, spec: &PlayerSpec, setup: Setup) -> Result<(), String> {
        let entrant = self.registry.prepare(spec, &setup).map_err(|cause| cause.to_string())?;
        self.player = Some(entrant.start().map_err(|cause| cause.to_string())?);
        self.entrant = entrant;
        self.setup = setup;
        Ok(())
    }

    /// Whose turn it is for the controller, to which a pass is a turn.
    pub fn to_move(&self) -> Color {
        let mover = self.game.board().to_move();
        if self.pass_due { !mover } else { mover }
    }

    pub fn must_pass(&self, color: Color) -> bool {
        self.game.is_over() || self.pass_due && color == self.to_move()
    }

    /// A forced pass may be sent or left out.
    pub fn play(&mut self, color: Color, action: Action) -> Result<(), String> {
        let mover = self.game.board().to_move();
        match action {
            Action::Pass if self.must_pass(color) => self.pass_due = false,
            _ if color != mover && !self.game.is_over() => return Err(format!("it is {mover}'s turn")),
            Action::Play(square) => {
                self.game.play(square).map_err(|cause| cause.to_string())?;
                self.pass_due = self.game.board().to_move() == mover;
            }
            Action::Pass => return Err(format!("{mover} can play {}", self.game.legal_moves())),
            Action::Resign => return Err("resigning is not a move".into()),
        }
        Ok(())
    }

    /// The player's move in any game. It starts afresh each time, with luck drawn from the game, so
    /// that earlier games, hints and moves taken back leave no trace.
    pub fn choose(
        &mut self,
        game: &Game,
        time: Option<TimeLeft>,
        stop: &AtomicBool,
    ) -> Result<Choice, Fault> {
        let mut luck = LuckKey::new(self.seed, &format!("serve {} {game}", game.start()), &[]).stream(0);
        // A clock in the spec holds too, whatever the controller allows.
        let own = self.entrant.time().map(|time| time.pro_rata(game.board()));
        let time =
            time.into_iter().chain(own).min_by_key(|time| time.allowance(game.board().empties().len()));
        let player = self.player()?;
        player.new_game()?;
        player.get_ready(game)?;
        player.choose(Request::new(game, &mut luck).with_time(time).with_stop(stop))
    }
}
