//! Lists of openings: ours, users', and new ones.

mod balance;
mod judge;
mod recipe;

use std::{collections::HashSet, path::Path};

pub use balance::Balance;
use flankbench_board::{Board, Game, Variant};
use flankbench_formats::{Input, Reader};
use flankbench_job::{Error, Folder, Result};
use flankbench_players::Luck;
use flankbench_text::did_you_mean;
pub use recipe::OpeningRecipe;

const FILE: &str = "openings.txt";
const BUILT_IN: [&str; 3] = ["none", "xot-2", "xot"];
/// Each takes about 200 bytes.
const MOST_OPENINGS: usize = 1_000_000;

/// Unfinished games from which matches start. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Openings(Vec<Game>);

impl Openings {
    /// `xot` for the built-in list of the variant, `xot-2` for a longer and more level list for Othello, `none`
    /// for the start position, or a file of games in any format, found from `folder`.
    pub fn load(name: &str, variant: Variant, folder: &Path) -> Result<Self> {
        match name {
            _ if name.eq_ignore_ascii_case("none") => Ok(Self(vec![Game::new(variant)])),
            _ if name.eq_ignore_ascii_case("xot") => Ok(Self::built_in(xot(variant), variant)),
            _ if name.eq_ignore_ascii_case("xot-2") => match variant {
                Variant::Othello => Ok(Self::built_in(flankbench_data::openings::OTHELLO_2, variant)),
                _ => Err(Error::bad_input(format!(
                    "the openings `xot-2` are for othello; {variant} has `xot`"
                ))),
            },
            "-" => Self::read(Input::open(name)?, variant),
            _ => match did_you_mean(name, BUILT_IN).filter(|_| !folder.join(name).exists()) {
                Some(near) => Err(Error::bad_input(format!("{name}: no such file; did you mean `{near}`?"))),
                None => Self::read(Input::open(folder.join(name))?, variant),
            },
        }
    }

    /// Whether [`load`](Self::load) needs no file for this name.
    #[doc(hidden)]
    pub fn is_built_in(name: &str) -> bool {
        BUILT_IN.iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    /// One of our own lists. Every match begins with this, so it skips the work that users' files need.
    fn built_in(transcripts: &str, variant: Variant) -> Self {
        let game = |line| Game::parse(line, variant).expect("the built-in openings are legal");
        Self(transcripts.lines().map(game).collect())
    }

    /// Reads a list of games in any format, such as that of [`to_text`](Self::to_text).
    pub fn read(input: Input, variant: Variant) -> Result<Self> {
        let file = input.place().clone();
        let mut games = Vec::new();
        for record in Reader::new(input, variant)? {
            let record = record?;
            let found = record.game.board().variant();
            let cause = if record.game.is_over() {
                "this game is already over, so it cannot be an opening".into()
            } else if found != variant {
                format!("this opening is for {found}, but the run is of {variant}")
            } else if games.len() == MOST_OPENINGS {
                format!("a list holds at most {MOST_OPENINGS} openings")
            } else {
                games.push(record.game);
                continue;
            };
            return Err(record.place.error(cause).into());
        }
        if games.is_empty() { Err(file.error("it holds no openings").into()) } else { Ok(Self(games)) }
    }

    /// The list in the order in which a run with this seed draws from it.
    #[must_use]
    pub fn shuffled(self, seed: u64) -> Self {
        self.shuffled_by(Luck::new(seed, "opening order"))
    }

    /// The list in the order that this luck gives.
    #[doc(hidden)]
    #[must_use]
    pub fn shuffled_by(mut self, mut luck: Luck) -> Self {
        luck.shuffle(&mut self.0);
        self
    }

    /// The first `most` openings, at least one, that lead to a board which none before them leads to.
    #[doc(hidden)]
    #[must_use]
    pub fn distinct(&self, most: usize) -> Self {
        let mut seen = HashSet::new();
        Self(self.0.iter().filter(|game| seen.insert(*game.board())).take(most.max(1)).cloned().collect())
    }

    /// Puts the list in the folder of a job, which then needs its source no more.
    #[doc(hidden)]
    pub fn keep_in(&self, folder: &Folder) -> Result<()> {
        folder.write(FILE, self.to_text())
    }

    /// The list that was put in a folder, if there is one.
    #[doc(hidden)]
    pub fn kept_in(folder: Option<&Path>, variant: Variant) -> Option<Result<Self>> {
        let folder = folder.filter(|folder| folder.join(FILE).exists())?;
        Some(Self::load(FILE, variant, folder))
    }

    /// The opening of a round. After the last, the list starts again.
    pub fn of_round(&self, round: u64) -> &Game {
        &self.0[(round % self.0.len() as u64) as usize]
    }

    /// All of them.
    pub fn games(&self) -> &[Game] {
        &self.0
    }

    /// The list as a file of transcripts, which reads back as the same list.
    pub fn to_text(&self) -> String {
        let line = |game: &Game| match *game.start() {
            start if start != Board::start(start.variant()) => {
                format!("{} {game}\n", start.to_string().replace('#', "-"))
            }
            _ if game.moves().is_empty() => "start\n".into(),
            _ => format!("{game}\n"),
        };
        self.0.iter().map(line).collect()
    }
}

fn xot(variant: Variant) -> &'static str {
    match variant {
        Variant::Reversi => flankbench_data::openings::REVERSI,
        Variant::Four => flankbench_data::openings::FOUR,
        Variant::Six => flankbench_data::openings::SIX,
        Variant::Ten => flankbench_data::openings::TEN,
        Variant::Octagon => flankbench_data::openings::OCTAGON,
        _ => flankbench_data::openings::OTHELLO,
    }
}
