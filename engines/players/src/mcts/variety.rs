use flankbench_board::{Game, Square};

use super::dirichlet;
use crate::{Kind, Luck, Options, SpecError, temperature::Temperature};

/// What makes a tree search vary its games for self-play: noise at the root, and a temperature.
#[derive(Clone, Copy)]
pub struct Variety {
    noise: f32,
    alpha: f64,
    temperature: Temperature,
}

impl Variety {
    /// Adds the options `noise`, `noise_alpha`, `temperature` and `temperature_moves`.
    pub fn declare_options(kind: Kind) -> Kind {
        let about = "The share, up to 1, of Dirichlet noise in the exploration of first moves";
        let kind = kind.option("noise", Some("0"), about);
        let about = "The α of that noise; the smaller it is, the fewer moves get most of it";
        let kind = kind.option("noise_alpha", Some("1"), about);
        Temperature::declare_options(kind, "Moves are played in proportion to visits^(1/temperature)")
    }

    /// Reads those options.
    pub fn from_options(options: &Options) -> Result<Self, SpecError> {
        Ok(Self {
            noise: options.number("noise", 0.0..=1.0)?,
            alpha: options.number("noise_alpha", 0.001..=1000.0)?,
            temperature: Temperature::from_options(options)?,
        })
    }

    /// Mixes noise into the weights of the first moves, and keeps their sum. It comes from a
    /// Dirichlet distribution: by default the flat one, the usual choice for about ten moves.
    pub fn add_noise(&self, weights: &mut [f32], luck: &mut Luck) {
        if self.noise > 0.0 {
            let draws = dirichlet::weights(self.alpha, weights.len(), luck);
            let scale = self.noise * weights.iter().sum::<f32>() / draws.iter().sum::<f32>();
            for (weight, draw) in weights.iter_mut().zip(draws) {
                *weight = (1.0 - self.noise) * *weight + scale * draw;
            }
        }
    }

    /// The move to play, from moves and their visits, best first.
    pub fn pick(&self, game: &Game, visits: &[(Square, u32)], luck: &mut Luck) -> Square {
        let weights = visits.iter().map(|&(_, visits)| f64::from(visits));
        visits[self.sample(game, weights, luck).unwrap_or(0)].0
    }

    /// Whether a temperature holds at this point of the game.
    #[doc(hidden)]
    pub fn has_temperature(&self, game: &Game) -> bool {
        self.temperature.at(game).is_some()
    }

    /// An index into `weights`, with a chance in proportion to `weight^(1/temperature)`. `None` without a temperature.
    #[doc(hidden)]
    pub fn sample(&self, game: &Game, weights: impl Iterator<Item = f64>, luck: &mut Luck) -> Option<usize> {
        let degrees = self.temperature.at(game)?;
        let mut weights: Vec<_> = weights.collect();
        let most = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        weights.iter_mut().for_each(|weight| *weight = libm::pow(*weight / most, 1.0 / degrees));
        Some(luck.weighted(&weights))
    }
}
