//! A game on its way to a shard or back: its moves, and the labels that they do not imply.

use flankbench_board::{Actions, Board, Color, Game, Square, Variant};
use serde::{Deserialize, Serialize};

/// The exact score of a position that was not solved.
pub(crate) const UNSOLVED: i8 = i8::MIN;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub number: u32,
    pub moves: Moves,
    /// How many of the moves no player chose.
    pub opening: u8,
    /// Black's final margin.
    pub score: i8,
    /// Boxed, since millions of random games a second have none.
    pub details: Option<Box<Details>>,
}

/// Lists by ply are empty where a set has no such label.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Details {
    /// `None` for the usual start.
    pub start: Option<Start>,
    pub values: Vec<Value>,
    pub teacher: Vec<Value>,
    pub exact: Vec<i8>,
    /// A ply, an action and its count, in the order of the plies.
    pub visits: Vec<(u8, u8, u32)>,
    /// The policy of a search, where that is not the shares of its visits.
    #[serde(default)]
    pub improved_policy: Shares,
    #[serde(default)]
    pub teacher_policy: Shares,
    /// Whether the position of the move was left out, and whether that of a pass before it was.
    pub dropped: Vec<[bool; 2]>,
}

/// A board without its variant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Start {
    /// The mover's discs and the opponent's, each with its low word first.
    sides: [[u64; 2]; 2],
    is_white: bool,
}

impl Start {
    pub fn board(self, variant: Variant) -> Board {
        let sides = self.sides.map(|[low, high]| u128::from(low) | u128::from(high) << 64);
        Board::from_sides(variant, sides, if self.is_white { Color::White } else { Color::Black })
    }
}

impl Entry {
    /// A game without labels.
    pub fn new(number: u32, game: &Game, opening: usize, score: i32, actions: &Actions) -> Self {
        let moves = game.moves().iter().map(|&square| actions.of(square)).collect();
        let mut entry = Self { number, moves, opening: opening as u8, score: score as i8, details: None };
        entry.set_start(game.start());
        entry
    }

    #[inline]
    pub fn details(&self) -> &Details {
        static NONE: Details = Details {
            start: None,
            values: Vec::new(),
            teacher: Vec::new(),
            exact: Vec::new(),
            visits: Vec::new(),
            improved_policy: Shares(Vec::new()),
            teacher_policy: Shares(Vec::new()),
            dropped: Vec::new(),
        };
        self.details.as_deref().unwrap_or(&NONE)
    }

    pub fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    #[inline]
    pub fn set_start(&mut self, start: &Board) {
        if *start != Board::start(start.variant()) {
            let sides = start.sides().map(|bits| [bits as u64, (bits >> 64) as u64]);
            self.details_mut().start = Some(Start { sides, is_white: start.to_move() == Color::White });
        }
    }

    #[inline]
    pub fn start(&self, variant: Variant) -> Board {
        self.details().start.map_or(Board::start(variant), |start| start.board(variant))
    }

    /// The game, with every move checked.
    pub fn game(&self, variant: Variant, actions: &Actions) -> Result<Game, String> {
        let mut game = Game::from_board(self.start(variant));
        for &action in self.moves.as_slice() {
            let square = actions.square(action).ok_or_else(|| format!("{action} is no square"))?;
            game.play(square).map_err(|illegal| illegal.to_string())?;
        }
        Ok(game)
    }

    /// The final margin from one side.
    #[inline]
    pub fn margin(&self, color: Color) -> i8 {
        if color == Color::Black { self.score } else { self.score.wrapping_neg() }
    }

    /// The actions that a tree search visited at a ply, with their counts.
    pub fn visits(&self, ply: u8) -> impl Iterator<Item = (u8, u32)> + Clone {
        let visits = &self.details().visits;
        let from = visits.partition_point(|visit| visit.0 < ply);
        visits[from..]
            .iter()
            .take_while(move |visit| visit.0 == ply)
            .map(|&(_, action, count)| (action, count))
    }
}

/// The policies of a game: a ply, an action and its share, in the order of the plies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shares(Vec<(u8, u8, Value)>);

impl Shares {
    /// Adds the policy of the position in which `game` stands.
    pub fn push(&mut self, game: &Game, policy: impl IntoIterator<Item = (Square, f32)>, actions: &Actions) {
        let legal = policy.into_iter().filter(|&(square, _)| game.legal_moves().contains(square));
        let ply = game.moves().len() as u8;
        self.0.extend(legal.map(|(square, share)| (ply, actions.of(square), Value::new(Some(share)))));
    }

    pub fn at(&self, ply: u8) -> impl Iterator<Item = (u8, f32)> {
        let later = self.0[self.0.partition_point(|share| share.0 < ply)..].iter();
        later
            .take_while(move |share| share.0 == ply)
            .filter_map(|&(_, action, share)| Some((action, share.get()?)))
    }
}

/// The bits of an `f32`, so that "none" has one form on every machine and survives JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Value(pub u32);

impl Value {
    /// A quiet NaN.
    pub const NONE: Self = Self(0x7fc0_0000);

    #[inline]
    pub fn new(value: Option<f32>) -> Self {
        // Adding zero turns -0 into 0.
        value.filter(|value| value.is_finite()).map_or(Self::NONE, |value| Self((value + 0.0).to_bits()))
    }

    #[inline]
    pub fn get(self) -> Option<f32> {
        Some(f32::from_bits(self.0)).filter(|value| !value.is_nan())
    }
}

/// The actions of a game, without passes and without an allocation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<u8>", into = "Vec<u8>")]
pub(crate) struct Moves {
    length: u8,
    actions: [u8; Actions::MOST_SQUARES],
}

impl Moves {
    #[inline]
    pub fn as_slice(&self) -> &[u8] {
        &self.actions[..self.length.into()]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.length.into()
    }

    /// Adds as many actions as there is room for.
    #[inline]
    pub fn extend(&mut self, actions: impl Iterator<Item = u8>) {
        let room = self.actions[self.length.into()..].iter_mut();
        self.length += room.zip(actions).map(|(slot, action)| *slot = action).fold(0, |count, ()| count + 1);
    }
}

impl FromIterator<u8> for Moves {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u8>>(actions: I) -> Self {
        let mut moves = Self { length: 0, actions: [0; Actions::MOST_SQUARES] };
        moves.extend(actions.into_iter());
        moves
    }
}

impl From<Vec<u8>> for Moves {
    fn from(actions: Vec<u8>) -> Self {
        actions.into_iter().collect()
    }
}

impl From<Moves> for Vec<u8> {
    fn from(moves: Moves) -> Self {
        moves.as_slice().to_vec()
    }
}
