//! The engines whose habits we know. `docs/engines.md` has the habits.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Dialect {
    /// The protocol as it is written.
    #[default]
    Standard,
    Edax,
    Egaroucid,
    GRhino,
    NeuralReversi,
    NTest,
    ReversiAlphaZero,
}

impl Dialect {
    /// The values of `dialect=`.
    pub const CHOICES: [(&str, Option<Self>); 8] = [
        ("auto", None),
        ("standard", Some(Self::Standard)),
        ("edax", Some(Self::Edax)),
        ("egaroucid", Some(Self::Egaroucid)),
        ("grhino", Some(Self::GRhino)),
        ("neural-reversi", Some(Self::NeuralReversi)),
        ("ntest", Some(Self::NTest)),
        ("reversi-alpha-zero", Some(Self::ReversiAlphaZero)),
    ];

    /// The dialect of an engine that calls itself `name`, which may go on with a version or a level.
    pub fn of(name: &str) -> Option<Self> {
        let starts = [
            ("edax", Self::Edax),
            ("egaroucid", Self::Egaroucid),
            ("gtp grhino", Self::GRhino),
            ("neural reversi", Self::NeuralReversi),
            ("ntest", Self::NTest),
            ("raz", Self::ReversiAlphaZero),
        ];
        let name = name.trim().to_ascii_lowercase();
        let fits =
            |start| name.strip_prefix(start).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
        starts.into_iter().find(|&(start, _)| fits(start)).map(|(_, dialect)| dialect)
    }
}
