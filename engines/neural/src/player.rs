use std::{sync::Arc, time::Instant};

use flankbench_players::{Choice, Factory, Fault, Kind, Options, Player, Request, SpecError, Variety};

use crate::{
    Network,
    batcher::Batcher,
    search::{Search, Settings},
};

const DEFAULT_PLAYOUTS: u32 = 100;
/// A tree of this size takes about 200 MB, and its sums in `f32` still hold.
const MOST_PLAYOUTS: u32 = 1_000_000;

/// A kind of player that runs PUCT over the network that `load` gives. Declare any options of the
/// network's own on the result.
pub fn kind<N: Network>(
    name: &str,
    about: &str,
    load: impl Fn(&Options) -> Result<N, SpecError> + Send + Sync + 'static,
) -> Kind {
    let prepare = move |options: &Options| {
        let playouts = options.optional("playouts", 1..=MOST_PLAYOUTS)?;
        let settings = Settings {
            playouts: playouts.unwrap_or(DEFAULT_PLAYOUTS),
            exploration: options.number("exploration", 0.0..=100.0)?,
            variety: Variety::from_options(options)?,
            rules: options.setup().rules,
        };
        let batch = options.number("batch", 1..=1024)?;
        let puct = Puct {
            settings,
            playouts_on_clock: playouts.unwrap_or(MOST_PLAYOUTS),
            batcher: Arc::new(Batcher::new(load(options)?, batch)),
        };
        Ok(Factory::new(move || Ok(Box::new(puct.clone()))).with_games_at_once(batch))
    };
    let kind = Kind::new(name, about, prepare)
        .option("playouts", None, "Visits to the tree for each move; 100 unless a clock limits the search")
        .option("batch", Some("32"), "The games whose leaves go to the network in one call")
        .option(
            "exploration",
            Some("1.5"),
            "The constant c in mean + c prior √N / (1 + n), for results from -1 to 1",
        );
    Variety::declare_options(kind)
}

#[derive(Clone)]
struct Puct {
    settings: Settings,
    playouts_on_clock: u32,
    batcher: Arc<Batcher>,
}

impl Player for Puct {
    fn choose(&mut self, request: Request) -> Result<Choice, Fault> {
        let Request { game, luck, time, stop, .. } = request;
        if game.is_over() {
            return Err(Fault::game_over());
        }
        let deadline = time.map(|time| Instant::now() + time.allowance(game.board().empties().len()));
        let playouts = if time.is_some() { self.playouts_on_clock } else { self.settings.playouts };
        let search =
            Search::new(*game.board(), Settings { playouts, ..self.settings }, deadline, luck.clone());
        let search = self.batcher.finish(search, stop)?;
        let mut choice = search.choice();
        *luck = search.luck;
        choice.square = self.settings.variety.pick(game, &choice.visits, luck);
        Ok(choice)
    }
}
