//! The pieces of work that are timed. Each takes a few tenths of a second at most.

use std::{hint::black_box, path::Path, time::Instant};

use flankbench_arena::{Experiment, Run};
use flankbench_board::{Board, Convention, Form, Game, Playouts, Rules};
use flankbench_datasets::{Format, Plan};
use flankbench_job::{Error, Executor, Result, Workers};
use flankbench_perft::perft;
use flankbench_players::{Luck, LuckKey, Registry, Request, Setup};

pub(crate) struct Work<'a> {
    pub rules: Rules,
    pub registry: &'a Registry,
    pub workers: Workers,
}

/// How much was done, and in how long.
pub(crate) struct Lap {
    count: u64,
    seconds: f64,
}

impl Lap {
    fn of(work: impl FnOnce() -> Result<u64>) -> Result<Self> {
        let began = Instant::now();
        Ok(Self { count: work()?, seconds: began.elapsed().as_secs_f64() })
    }

    /// The same in a scratch folder, whose removal is not timed.
    fn on_disk(work: impl FnOnce(&Path) -> Result<u64>) -> Result<Self> {
        let folder = tempfile::tempdir()
            .map_err(|error| Error::failed(format!("cannot make a temporary folder: {error}")))?;
        Self::of(|| work(folder.path()))
    }

    pub fn rate(&self) -> f64 {
        self.count as f64 / self.seconds
    }
}

impl Work<'_> {
    pub fn perft(&self, form: Form) -> Result<Lap> {
        let count = perft(&Board::start(self.rules.variant), 11, Convention::Standard, form, &self.workers)?;
        Ok(Lap { count: count.leaves, seconds: count.seconds })
    }

    /// Each game draws from a stream of its own, as in self-play, and that is timed too.
    pub fn random_games(&self) -> Result<Lap> {
        const BATCHES: u64 = 10_000;
        let start = Board::start(self.rules.variant);
        let key = LuckKey::new(0, "bench", &[]);
        let mut playouts = Playouts::new(self.workers.simd);
        let moves = start.empties().len() as usize;
        Lap::of(|| {
            for batch in 0..BATCHES {
                for game in 0..Playouts::GAMES {
                    key.stream(batch * Playouts::GAMES as u64 + game as u64)
                        .fill(&mut playouts.draws(game)[..moves]);
                }
                playouts.play(&[start; Playouts::GAMES]);
                black_box(&playouts);
            }
            Ok(BATCHES * Playouts::GAMES as u64)
        })
    }

    /// Searches in the middle game, with three fifths of the squares still to be played.
    pub fn search(&self, spec: &str) -> Result<Lap> {
        self.choose_moves(spec, Board::start(self.rules.variant).empties().len() * 3 / 5)
    }

    pub fn endgames(&self) -> Result<Lap> {
        self.choose_moves("random:exact=18", Board::start(self.rules.variant).empties().len().min(18))
    }

    fn choose_moves(&self, spec: &str, empties: u32) -> Result<Lap> {
        let mut player =
            self.registry.prepare(&spec.parse()?, &Setup::new(self.rules, self.workers.simd))?.start()?;
        let mut luck = Luck::new(0, "bench");
        let games: Vec<_> = (0..100).filter_map(|_| self.random_game(empties, &mut luck)).take(12).collect();
        Lap::of(|| {
            let nodes = |game| {
                player.new_game()?;
                Ok(player.choose(Request::new(game, &mut luck).with_stop(&self.workers.stop))?.nodes)
            };
            games.iter().map(nodes).sum()
        })
    }

    fn random_game(&self, empties: u32, luck: &mut Luck) -> Option<Game> {
        let mut game = Game::new(self.rules.variant);
        while game.board().empties().len() > empties {
            game.play(luck.legal_move(&game)?).ok()?;
        }
        (!game.is_over()).then_some(game)
    }

    pub fn recorded_match(&self) -> Result<Lap> {
        let mut experiment =
            Experiment::new(["greedy".parse()?, "mobility".parse()?], 25_000 * self.workers.threads as u64);
        experiment.variant = self.rules.variant;
        experiment.half_disc = self.rules.half_disc;
        Lap::on_disk(|folder| {
            let mut run = Run::start(experiment, self.registry, &self.workers, Some(folder))?;
            Ok(run.play_on(&Executor::new(self.registry, &self.workers), &mut |_| {})?.games)
        })
    }

    pub fn selfplay(&self, format: Format) -> Result<Lap> {
        let games = if format == Format::Games { 300_000 } else { 20_000 };
        let mut plan = Plan::selfplay(["random".parse()?], games * self.workers.threads.min(8) as u64);
        plan.variant = self.rules.variant;
        plan.half_disc = self.rules.half_disc;
        plan.format = format;
        Lap::on_disk(|folder| {
            let mut run = flankbench_datasets::Run::start(plan, self.registry, &self.workers, folder)?;
            run.play_on(&Executor::new(self.registry, &self.workers), &mut |_| {})?;
            let summary = run.finish()?;
            Ok(if format == Format::Games { summary.counts.games } else { summary.counts.positions })
        })
    }
}
