//! Random numbers that are the same on every machine and in every version.

use flankbench_board::{Game, Square};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};
use sha2::{Digest, Sha256};

/// The key of a family of random streams: a hash of the seed and of what they are for.
///
/// Nothing is ever added to a seed, so runs with neighbouring seeds share no numbers.
#[derive(Clone, Copy, Debug)]
pub struct LuckKey([u8; 32]);

impl LuckKey {
    /// The key for a `purpose`, narrowed by numbers such as a pairing and a colour.
    pub fn new(seed: u64, purpose: &str, parts: &[u64]) -> Self {
        let mut hash = Sha256::new();
        for number in [seed, parts.len() as u64].iter().chain(parts) {
            hash.update(number.to_le_bytes());
        }
        Self(hash.chain_update(purpose).finalize().into())
    }

    /// The stream of one pair, game or other item.
    #[inline]
    pub fn stream(&self, index: u64) -> Luck {
        let mut numbers = ChaCha8Rng::from_seed(self.0);
        numbers.set_stream(index);
        Luck(numbers)
    }
}

/// One stream of random numbers.
///
/// ```
/// use flankbench_players::Luck;
///
/// let roll = || Luck::new(7, "dice").below(6);
/// assert_eq!(roll(), roll());
/// ```
#[derive(Clone, Debug)]
pub struct Luck(ChaCha8Rng);

impl Luck {
    /// The first stream for a seed and a purpose.
    pub fn new(seed: u64, purpose: &str) -> Self {
        LuckKey::new(seed, purpose, &[]).stream(0)
    }

    /// Which of its key's streams it is: the number of its round, game or position.
    #[doc(hidden)]
    pub fn index(&self) -> u64 {
        self.0.get_stream()
    }

    /// The next 32 bits.
    #[inline]
    pub fn draw(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// How many draws have been taken.
    #[doc(hidden)]
    pub fn drawn(&self) -> u64 {
        self.0.get_word_pos() as u64
    }

    /// The same stream as it stands after so many draws.
    #[doc(hidden)]
    #[must_use]
    pub fn after(mut self, drawn: u64) -> Self {
        self.0.set_word_pos(drawn.into());
        self
    }

    /// As many draws as `numbers` holds.
    #[inline]
    pub fn fill(&mut self, numbers: &mut [u32]) {
        let mut bytes = [0; 256];
        for numbers in numbers.chunks_mut(bytes.len() / 4) {
            self.0.fill_bytes(&mut bytes[..4 * numbers.len()]);
            for (number, bytes) in numbers.iter_mut().zip(bytes.as_chunks().0) {
                *number = u32::from_le_bytes(*bytes);
            }
        }
    }

    /// A number below `count`, from exactly one draw, as the vector lanes take it. The price is a
    /// bias of at most `count / 2³²`.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.draw()) * u64::from(count)) >> 32) as u32
    }

    /// One of the legal moves, from exactly one draw. A game that is over has none.
    #[inline]
    pub fn legal_move(&mut self, game: &Game) -> Option<Square> {
        let moves = game.legal_moves();
        moves.iter().nth(self.below(moves.len()) as usize)
    }

    /// A number between 0 and 1, and never either.
    pub fn fraction(&mut self) -> f64 {
        (f64::from(self.draw()) + 0.5) / (1_u64 << 32) as f64
    }

    /// Puts `items` in a random order.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// An index into `weights`, with a chance in proportion to its weight.
    pub fn weighted(&mut self, weights: &[f64]) -> usize {
        let mut left = self.fraction() * weights.iter().sum::<f64>();
        let passed = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        passed.unwrap_or(0)
    }
}
