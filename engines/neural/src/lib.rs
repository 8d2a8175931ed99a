//! Players that search with a policy-and-value network.
//!
//! A [`Network`] answers a batch of positions. [`kind`] puts one under PUCT, the tree search of
//! AlphaZero, or under Gumbel search, and gathers each batch from the games of one thread.
//! [`onnx`] is the kind whose
//! network is a file. This crate may depend on the other `engines` crates.
//!
//! ```
//! use flankbench_board::{Game, Variant};
//! use flankbench_neural::{Answers, Leaves, Network};
//! use flankbench_players::{Luck, Registry, Request, Setup};
//!
//! struct LikesF5;
//!
//! impl Network for LikesF5 {
//!     fn evaluate(&self, leaves: &Leaves) -> Result<Answers, String> {
//!         let (count, mut logits) = (leaves.boards().len(), [0.0; 65]);
//!         logits[37] = 5.0;
//!         Ok(Answers::new((logits.repeat(count), vec![count, 65]), (vec![0.0; count], vec![count])))
//!     }
//! }
//!
//! let registry = Registry::built_in().with(flankbench_neural::kind("fan", "Likes f5", |_| Ok(LikesF5)));
//! let mut player = registry.prepare(&"fan:playouts=20".parse()?, &Setup::default())?.start()?;
//! let choice = player.choose(Request::new(&Game::new(Variant::Othello), &mut Luck::new(1, "example")))?;
//! assert_eq!(choice.square.to_string(), "f5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod gumbel;
#[doc(hidden)]
pub mod model;
mod network;
mod onnx;
mod player;
mod plot;
mod prefetch;
mod priors;
mod puct;
mod search;
mod settings;
mod tree;

pub use network::{Answers, Leaves, Network};
pub use onnx::onnx;
pub use player::kind;
