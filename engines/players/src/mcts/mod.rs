//! Monte Carlo tree search: UCT with proven results and tree reuse.

mod dirichlet;
mod leaf;
mod round;
mod tree;
mod variety;

use std::sync::Arc;

use flankbench_board::{Board, Kernel, KernelTask, Playouts, Position, Rules, Simd};
use leaf::{Evaluated, Leaf, PlayedOut};
use round::Round;
use tree::{Exploration, Tree};
pub use variety::Variety;

use crate::{
    Choice, Evaluator, Factory, Fault, Kind, Luck, Options, Outlook, Player, Request, Root, SpecError,
    budget::{Budget, Halt},
};

const DEFAULT_PLAYOUTS: u64 = 1000;
/// Some microseconds of search between looks at the clock.
const PLAYOUTS_PER_CHECK: u64 = 32;

pub(crate) fn kind() -> Kind {
    let kind = Kind::new("mcts", "Monte Carlo tree search", prepare)
        .option(
            "playouts",
            None,
            "Playouts, or evaluated leaves, for each move; 1000 unless a clock limits the search",
        )
        .option("batch", Some("1"), "Playouts from each leaf, up to 32")
        .option(
            "leaf",
            Some("random"),
            "`random` for playouts, or an evaluator, whose own options may follow",
        )
        .option("exploration", Some("0.5"), "The constant c in mean + c √(ln N / n), for results from 0 to 1")
        .option("memory", Some("64"), "Megabytes after which the tree stops growing");
    Variety::declare_options(kind)
}

fn prepare(options: &Options) -> Result<Factory, SpecError> {
    let (name, simd) = (options.text("leaf").unwrap_or_default(), options.setup().simd);
    match options.number("batch", 1..=Playouts::GAMES)? {
        games if name == "random" => factory(options, move || PlayedOut::new(simd, games)),
        1 => match &options.registry.kind(name)?.prepare_as_leaf {
            Some(prepare) => prepare(options),
            None => Err(options.error(format!("`{name}` is no evaluator, so it cannot be a leaf"))),
        },
        _ => Err(options.error("batch= is for random playouts, not for an evaluator")),
    }
}

pub(crate) fn prepare_with<E: Evaluator>(evaluator: E, options: &Options) -> Result<Factory, SpecError> {
    let evaluator = Arc::new(evaluator);
    factory(options, move || Evaluated(evaluator.clone()))
}

fn factory<L: Leaf>(
    options: &Options,
    leaf: impl Fn() -> L + Send + Sync + 'static,
) -> Result<Factory, SpecError> {
    let settings = Settings {
        playouts: options.optional("playouts", 1..=u64::from(Tree::MOST_VISITS))?,
        exploration: options.number("exploration", 0.0..=100.0)?,
        variety: Variety::from_options(options)?,
        rules: options.setup().rules,
        simd: options.setup().simd,
    };
    let bytes = options.number::<usize>("memory", 1..=16_384)? << 20;
    Ok(Factory::new(move || {
        Ok(Box::new(Mcts { leaf: leaf(), settings, tree: Tree::new(bytes, settings.rules) }))
    }))
}

#[derive(Clone, Copy)]
struct Settings {
    playouts: Option<u64>,
    exploration: f32,
    variety: Variety,
    rules: Rules,
    simd: Simd,
}

struct Mcts<L> {
    leaf: L,
    settings: Settings,
    tree: Tree,
}

impl<L: Leaf> Player for Mcts<L> {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.tree.forget();
        Ok(())
    }

    fn choose(&mut self, request: Request) -> Result<Choice, Fault> {
        let (game, budget) = (request.game, Budget::of(&request));
        if game.is_over() {
            return Err(Fault::game_over());
        }
        self.tree.follow(game);
        let Settings { playouts, exploration, variety, simd, .. } = self.settings;
        let mut at_root = vec![1.0; game.legal_moves().len() as usize];
        variety.add_noise(&mut at_root, request.luck);
        let exploration = Exploration { constant: exploration, at_root };
        let most = playouts.unwrap_or(if request.time.is_some() { u64::MAX } else { DEFAULT_PLAYOUTS });
        let grow = Grow { player: self, board: game.board(), exploration, most, budget, luck: request.luck };
        let iterations = simd.run(game.board().variant(), grow)?;

        let best = Choice::of_root(Root { moves: self.tree.candidates(), is_fast: false });
        let square = variety.pick(game, &best.visits, request.luck);
        let (nodes, outlook) = (iterations * self.leaf.playouts(), Some(Outlook::Result(self.tree.result())));
        Ok(Choice { square, nodes, iterations, outlook, ..best })
    }
}

/// Grows the tree, and counts the visits.
struct Grow<'a, L> {
    player: &'a mut Mcts<L>,
    board: &'a Board,
    exploration: Exploration,
    most: u64,
    budget: Budget<'a>,
    luck: &'a mut Luck,
}

impl<L: Leaf> KernelTask for Grow<'_, L> {
    type Output = Result<u64, Fault>;

    fn run<K: Kernel>(self, kernel: K) -> Self::Output {
        let Self { player: Mcts { tree, leaf, .. }, board, exploration, most, budget, luck } = self;
        kernel.enter(
            #[inline(always)]
            || {
                let (root, mut round) = (Position::new(kernel, board), Round::new());
                let (most, mut done, mut unchecked) = (most.div_ceil(leaf.playouts()), 0, 0);
                while done < most && !tree.is_settled() {
                    let visits = u64::from(leaf.together(tree.nodes[0].visits)).min(most - done);
                    round.run(tree, root, visits as u32, leaf, &exploration, luck);
                    (done, unchecked) = (done + visits, unchecked + visits * leaf.playouts());
                    if unchecked >= PLAYOUTS_PER_CHECK {
                        unchecked = 0;
                        match budget.check() {
                            Ok(()) => {}
                            Err(Halt::Spent) => break,
                            Err(Halt::Stopped) => return Err(Fault::Stopped),
                        }
                    }
                }
                Ok(done)
            },
        )
    }
}
