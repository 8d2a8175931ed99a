use std::{cell::RefCell, sync::Arc};

use flankbench_text::did_you_mean;

use crate::{
    Entrant, Greedy, Kind, Mobility, Options, PlayerSpec, Positional, Setup, SpecError, Stability, alphabeta,
    clock, exact, mcts, random,
};

const LONGEST_NAME: usize = 200;

/// The kinds of player that specs may name.
#[derive(Clone)]
pub struct Registry {
    kinds: Vec<Kind>,
    pub(crate) warn: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Registry {
    /// The kinds that this crate provides.
    pub fn built_in() -> Self {
        let kinds = vec![
            random::kind(),
            Kind::evaluator("greedy", "Takes the most discs", |_| Ok(Greedy)),
            Kind::evaluator("mobility", "Keeps more moves than the opponent", |_| Ok(Mobility)),
            Kind::evaluator("positional", "Adds up square weights", Positional::from_options).option(
                "weights",
                None,
                "A file with a number for each square",
            ),
            Kind::evaluator(
                "stability",
                "Weighs stable discs, mobility, frontier and discs by phase",
                |_| Ok(Stability),
            ),
            mcts::kind(),
        ];
        Self { kinds, warn: Arc::new(|_| {}) }
    }

    /// Adds a kind, in place of any other of its name.
    #[must_use]
    pub fn with(mut self, kind: Kind) -> Self {
        self.kinds.retain(|known| known.name() != kind.name());
        self.kinds.push(kind);
        self
    }

    /// The same with a function that hears what kinds have to say as they prepare a player.
    #[doc(hidden)]
    #[must_use]
    pub fn warning_to(self, warn: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { warn: Arc::new(warn), ..self }
    }

    /// Every kind.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// Checks a spec and loads what it needs. No process is started yet.
    pub fn prepare(&self, spec: &PlayerSpec, setup: &Setup) -> Result<Entrant, SpecError> {
        let kind = self.kind(spec.kind())?;
        // A tree search also takes the options of the evaluator at its leaves.
        let leaf = spec.get("leaf").and_then(|leaf| self.kind(leaf).ok());
        let kinds = [Some(kind), leaf].into_iter().flatten().collect();
        let options = Options { spec, kinds, registry: self, setup, files: RefCell::default() };
        check_keys(&options)?;
        let own_time = clock::own(&options)?;
        let factory = exact::wrap((kind.prepare)(&options)?, &options)?;
        Ok(Entrant {
            spec: spec.clone(),
            factory: clock::wrap(factory, own_time),
            files: options.files.into_inner(),
            time: own_time.or(setup.time),
        })
    }

    pub(crate) fn kind(&self, name: &str) -> Result<&Kind, SpecError> {
        self.kinds.iter().find(|kind| kind.name() == name).ok_or_else(|| {
            let hint = suggestion(name, self.kinds.iter().map(Kind::name));
            SpecError::new(format!("unknown player `{name}`; {hint}`flankbench players` lists them all"))
        })
    }
}

fn check_keys(options: &Options) -> Result<(), SpecError> {
    let spec = options.spec;
    let own = options.kinds[0].options();
    let of_leaf = options.kinds[1..].iter().flat_map(|leaf| alphabeta::evaluator_options(leaf));
    let declared: Vec<_> = own.iter().chain(of_leaf).collect();
    for (at, (key, _)) in spec.options().enumerate() {
        let Some(option) = declared.iter().find(|option| option.name == key) else {
            let names: Vec<_> = declared.iter().map(|option| option.name).collect();
            let hint = suggestion(key, names.iter().copied());
            return Err(options.error(format!("unknown option `{key}`; {hint}it takes {}", names.join(", "))));
        };
        if !option.repeats && spec.options().take(at).any(|(earlier, _)| earlier == key) {
            return Err(options.error(format!("{key}= is given twice")));
        }
    }
    match spec.get("name") {
        Some(name) if name.trim() != name || !(1..=LONGEST_NAME).contains(&name.chars().count()) => {
            Err(options
                .error(format!("a name has 1 to {LONGEST_NAME} characters, and no blank at either end")))
        }
        _ if spec.name().contains(char::is_control) => {
            Err(options.error("a name cannot hold control characters"))
        }
        _ => Ok(()),
    }
}

fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    did_you_mean(typed, known).map(|near| format!("did you mean `{near}`? ")).unwrap_or_default()
}
