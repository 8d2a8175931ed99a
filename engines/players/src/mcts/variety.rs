use flankbench_board::{Game, Square};

use crate::{Kind, Luck, Options, SpecError, temperature::Temperature};

/// What makes a tree search vary its games for self-play: noise at the root, and a temperature.
#[derive(Clone, Copy)]
pub struct Variety {
    noise: f32,
    temperature: Temperature,
}

impl Variety {
    /// Adds the options `noise`, `temperature` and `temperature_moves`.
    pub fn declare_options(kind: Kind) -> Kind {
        let about = "The share, up to 1, of Dirichlet noise in the exploration of first moves";
        let kind = kind.option("noise", Some("0"), about);
        Temperature::declare_options(kind, "Moves are played in proportion to visits^(1/temperature)")
    }

    /// Reads those options.
    pub fn from_options(options: &Options) -> Result<Self, SpecError> {
        Ok(Self {
            noise: options.number("noise", 0.0..=1.0)?,
            temperature: Temperature::from_options(options)?,
        })
    }

    /// Mixes noise into the weights of the first moves, and keeps their sum. It comes from the flat
    /// Dirichlet distribution, the usual choice for about ten moves.
    pub fn add_noise(&self, weights: &mut [f32], luck: &mut Luck) {
        if self.noise > 0.0 {
            let draws: Vec<f32> = weights.iter().map(|_| -libm::log(luck.fraction()) as f32).collect();
            let scale = self.noise * weights.iter().sum::<f32>() / draws.iter().sum::<f32>();
            for (weight, draw) in weights.iter_mut().zip(draws) {
                *weight = (1.0 - self.noise) * *weight + scale * draw;
            }
        }
    }

    /// The move to play, from moves and their visits, best first.
    pub fn pick(&self, game: &Game, visits: &[(Square, u32)], luck: &mut Luck) -> Square {
        let Some(degrees) = self.temperature.at(game) else { return visits[0].0 };
        let most = f64::from(visits[0].1.max(1));
        let weight = |&(_, visits): &(_, u32)| libm::pow(f64::from(visits) / most, 1.0 / degrees);
        visits[luck.weighted(&visits.iter().map(weight).collect::<Vec<_>>())].0
    }
}
