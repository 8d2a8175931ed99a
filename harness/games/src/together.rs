//! The driver's ways to play many games and to ask about many positions, which fill a network's batches.

use std::{
    borrow::Cow,
    sync::atomic::AtomicBool,
    task::{Poll, ready},
};

use flankbench_board::{Color, Game, Square};
use flankbench_job::Result;
use flankbench_players::{Choice, Fault, Luck, Request};

use crate::{Driver, Fixture, Played, Referee, crowd::Crowd};

/// A game that is to be played, with `STREAMS` streams of luck. The fields are the arguments of [`Driver::play`].
pub struct Seating<'a, const STREAMS: usize> {
    /// Its number.
    pub number: u64,
    /// Black and White.
    pub sides: [usize; 2],
    /// Where it begins.
    pub opening: Cow<'a, Game>,
    /// Black's and White's, or one for both.
    pub luck: [Luck; STREAMS],
    /// See [`Referee::set_stopwatch`].
    pub is_timed: bool,
}

/// Some positions of one game, for one player to choose a move in each.
pub struct Question {
    /// The game up to the first position.
    pub game: Game,
    /// The moves that lead on, each to the next position. The game must not be over in any.
    pub then: Vec<Square>,
    /// One stream for all of them.
    pub luck: Luck,
}

/// A game among others.
struct Sitting<'a, const STREAMS: usize> {
    unit: usize,
    seating: Seating<'a, STREAMS>,
    played: Played,
    is_begun: bool,
}

impl Driver {
    /// Plays one game by itself.
    #[inline]
    pub fn play_seated<const STREAMS: usize>(
        &mut self,
        Seating { number, sides, opening, luck, is_timed }: &mut Seating<STREAMS>,
        stop: &AtomicBool,
        watch: impl FnMut(&Game, &Choice),
    ) -> Result<Played> {
        self.set_stopwatch(*is_timed);
        self.play(*number, *sides, opening, luck, stop, watch)
    }

    /// Plays `units` of `GAMES` games each, and gives each to `done` in order. A unit comes with a `T` of the
    /// caller's, which `watch` and `done` get back. The games are those that [`play`](Self::play) would give.
    #[inline]
    pub fn play_all<'a, T, const GAMES: usize, const STREAMS: usize>(
        &mut self,
        units: impl Iterator<Item = (T, [Seating<'a, STREAMS>; GAMES])>,
        stop: &AtomicBool,
        mut watch: impl FnMut(&mut T, &Game, &Choice),
        mut done: impl FnMut(&mut Self, T, &[Played; GAMES]) -> Result<()>,
    ) -> Result<()> {
        let mut games = Vec::with_capacity(GAMES);
        let mut hand_over = |driver: &mut Self, state, games: &mut Vec<Played>| {
            done(driver, state, games.first_chunk().expect("a unit has this many games"))
                .map(|()| games.clear())
        };
        let Some(batch) = self.lineup.batch() else {
            for (mut state, ref mut seatings) in units {
                for seating in seatings {
                    games.push(
                        self.play_seated(seating, stop, |game, choice| watch(&mut state, game, choice))?,
                    );
                }
                hand_over(self, state, &mut games)?;
            }
            return Ok(());
        };

        let mut states = Vec::new();
        let mut sittings = Vec::new();
        for (unit, (state, seatings)) in units.enumerate() {
            states.push(state);
            sittings.extend(seatings.map(|seating| Sitting {
                unit,
                played: self.referee.begin(&seating.opening),
                seating,
                is_begun: false,
            }));
        }
        // Games with the same sides wait for the same network at the same time, each in a row of its own.
        let mut in_turn: Vec<_> = sittings.iter_mut().collect();
        in_turn.sort_by_key(|sitting| sitting.seating.sides);
        let Self { crowd, referee, lineup, .. } = self;
        crowd.run(in_turn, batch, stop, |crowd, slot, sitting| {
            let state = &mut states[sitting.unit];
            let outcome =
                ready!(sitting.go_on(crowd, slot, referee, stop, |game, choice| watch(state, game, choice)));
            let Seating { number, sides, .. } = sitting.seating;
            let concluded = referee.conclude(&mut sitting.played, outcome, stop);
            Poll::Ready(
                concluded
                    .map_err(|(color, fault)| lineup.blame_in("game", number, sides[color as usize], fault)),
            )
        })?;

        let mut sittings = sittings.into_iter();
        for state in states {
            for Sitting { seating, played, .. } in sittings.by_ref().take(GAMES) {
                self.charge(seating.number, seating.sides, &played);
                games.push(played);
            }
            hand_over(self, state, &mut games)?;
        }
        Ok(())
    }

    /// Asks one player about each position of each question. `hear` gets the index of the question, the game
    /// and the choice: in order within a question, but in no order among them. An error names a question by
    /// `noun` and the number of its random stream.
    pub fn ask_all(
        &mut self,
        player: usize,
        noun: &str,
        questions: impl Iterator<Item = Question>,
        stop: &AtomicBool,
        mut hear: impl FnMut(usize, &Game, Choice),
    ) -> Result<()> {
        let Self { crowd, lineup, .. } = self;
        let entrant = &lineup.entrants()[player];
        let at_once = entrant.batch().filter(|_| entrant.time().is_none()).unwrap_or(1);
        let tasks = questions
            .enumerate()
            .map(|(index, Question { game, then, luck })| (index, game, then.into_iter(), luck, false));
        crowd.run(tasks, at_once, stop, |crowd, slot, (index, game, then, luck, is_begun)| {
            let number = luck.index();
            let blame = |fault| lineup.blame_in(noun, number, player, fault);
            if !std::mem::replace(is_begun, true) {
                crowd.new_game(slot, player).map_err(blame)?;
            }
            loop {
                let time = entrant.time().map(|time| time.pro_rata(game.board()));
                let request = Request::new(game, luck).with_time(time).with_stop(stop);
                let (choice, _) = ready!(crowd.choose(slot, player, request)).map_err(blame)?;
                hear(*index, game, choice);
                let Some(square) = then.next() else { return Poll::Ready(Ok(())) };
                game.play(square).expect("a question's moves are legal");
            }
        })
    }
}

impl<'a> Fixture<'a> {
    /// Its two games, which draw the same `luck`.
    #[inline]
    pub fn seatings(&self, luck: impl Fn() -> [Luck; 2], is_timed: bool) -> [Seating<'a, 2>; 2] {
        let seating = |(number, sides)| Seating {
            number,
            sides,
            opening: Cow::Borrowed(self.opening),
            luck: luck(),
            is_timed,
        };
        // An array's `map` would copy the streams several times.
        let [first, second] = self.games();
        [seating(first), seating(second)]
    }
}

impl<const STREAMS: usize> Sitting<'_, STREAMS> {
    /// Plays on until a player has to think, or the players have done their part.
    fn go_on(
        &mut self,
        crowd: &mut Crowd,
        slot: usize,
        referee: &Referee,
        stop: &AtomicBool,
        mut watch: impl FnMut(&Game, &Choice),
    ) -> Poll<std::result::Result<(), (Color, Fault)>> {
        let Self { seating: Seating { sides, luck, .. }, played, is_begun, .. } = self;
        if !std::mem::replace(is_begun, true) {
            let seated = if sides[0] == sides[1] { 1 } else { 2 };
            for color in [Color::Black, Color::White].into_iter().take(seated) {
                crowd.new_game(slot, sides[color as usize]).map_err(|fault| (color, fault))?;
            }
        }
        while referee.goes_on(&played.game) {
            let color = played.game.board().to_move();
            let side = color as usize;
            let request = Request::new(&played.game, &mut luck[side.min(STREAMS - 1)]).with_stop(stop);
            let (choice, used) =
                ready!(crowd.choose(slot, sides[side], request)).map_err(|fault| (color, fault))?;
            referee.note_time(played, Some(&choice), used, None);
            played.accept(&choice, &mut watch).map_err(|fault| (color, fault))?;
        }
        Poll::Ready(Ok(()))
    }
}
