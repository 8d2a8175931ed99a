use std::sync::Arc;

use flankbench_players::{Factory, Kind, Options, SpecError};

use crate::{Network, batch::Batched, settings::Settings};

/// A kind of player that searches with the network that `load` gives. Declare any options of the
/// network's own on the result.
pub fn kind<N: Network>(
    name: &str,
    about: &str,
    load: impl Fn(&Options) -> Result<N, SpecError> + Send + Sync + 'static,
) -> Kind {
    let prepare = move |options: &Options| {
        let settings = Settings::from_options(options)?;
        let network: Arc<dyn Network> = Arc::new(load(options)?);
        Ok(Factory::batched(settings.batch, move || Box::new(Batched::new(network.clone(), settings))))
    };
    Settings::declare_options(Kind::new(name, about, prepare))
}
