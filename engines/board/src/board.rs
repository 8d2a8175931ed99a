use crate::{
    Bits, Color, Position, Square, Squares, Symmetry, Turn, Variant, kernel::Scalar, position::final_score,
};

/// The discs on a board of any variant, and the side to move.
///
/// ```
/// use flankbench_board::{Board, Color, Variant};
///
/// let start = Board::start(Variant::Othello);
/// assert_eq!(start.moves().to_string(), "d3, c4, f5, e6");
/// let next = start.play("f5".parse()?).expect("f5 is legal");
/// assert_eq!(next.discs(Color::Black).len(), 4);
/// # Ok::<(), flankbench_board::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub(crate) mover: u128,
    pub(crate) opponent: u128,
    pub(crate) variant: Variant,
    pub(crate) to_move: Color,
}

/// Evaluates an expression on the scalar position that fits the board.
macro_rules! on_position {
    ($board:expr, |$position:ident| $body:expr) => {
        if $board.variant.is_wide() {
            let $position = Position::new(Scalar::<u128>::NEW, $board);
            $body
        } else {
            let $position = Position::new(Scalar::<u64>::NEW, $board);
            $body
        }
    };
}

impl Board {
    /// The board before the first move.
    pub const fn start(variant: Variant) -> Self {
        let (mover, opponent) = match variant {
            Variant::Reversi => (0, 0),
            _ => variant.centre_diagonals(),
        };
        Self { mover, opponent, variant, to_move: Color::Black }
    }

    /// A board from bits numbered as by [`Variant::index`]. `None` if discs overlap or lie off the
    /// board, or if a Reversi board has discs outside a centre that is not full yet.
    #[inline]
    pub fn from_bits(variant: Variant, black: u128, white: u128, to_move: Color) -> Option<Self> {
        let discs = black | white;
        let filling = variant == Variant::Reversi && discs & variant.centre() != variant.centre();
        let allowed = if filling { variant.centre() } else { variant.squares().bits() };
        let board = Self { mover: black, opponent: white, variant, to_move: Color::Black };
        (black & white == 0 && discs & !allowed == 0)
            .then(|| if to_move == Color::Black { board } else { board.pass() })
    }

    /// The inverse of [`sides`](Self::sides). Unlike [`from_bits`](Self::from_bits), it checks nothing.
    #[doc(hidden)]
    #[inline]
    pub const fn from_sides(variant: Variant, [mover, opponent]: [u128; 2], to_move: Color) -> Self {
        Self { mover, opponent, variant, to_move }
    }

    /// The bits of the mover's discs and of the opponent's.
    #[doc(hidden)]
    #[inline]
    pub const fn sides(&self) -> [u128; 2] {
        [self.mover, self.opponent]
    }

    /// The variant.
    #[inline]
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// The side to move, which may have to pass.
    #[inline]
    pub const fn to_move(&self) -> Color {
        self.to_move
    }

    /// The discs of one side.
    #[inline]
    pub fn discs(&self, color: Color) -> Squares {
        self.variant.set(if color == self.to_move { self.mover } else { self.opponent })
    }

    /// The colour of the disc on `square`, if there is one.
    pub fn disc(&self, square: Square) -> Option<Color> {
        [Color::Black, Color::White].into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The empty squares.
    #[inline]
    pub const fn empties(&self) -> Squares {
        self.variant.set(self.variant.squares().bits() & !(self.mover | self.opponent))
    }

    /// The legal moves of the side to move.
    #[allow(clippy::useless_conversion, reason = "one of the two widths needs it")]
    pub fn moves(&self) -> Squares {
        self.variant.set(on_position!(self, |position| position.moves().into()))
    }

    /// What the side to move has to do.
    #[inline]
    pub fn turn(&self) -> Turn<Squares> {
        match self.moves() {
            moves if !moves.is_empty() => Turn::Play(moves),
            _ if self.pass().moves().is_empty() => Turn::Over,
            _ => Turn::Pass,
        }
    }

    /// The board after a move, if that is legal. The other side is then to move, even if it must pass.
    pub fn play(&self, square: Square) -> Option<Self> {
        let index = self.variant.index(square)?;
        on_position!(self, |position| position.moves().has(index).then(|| position.play(index).board()))
    }

    /// The same discs with the other side to move.
    #[inline]
    #[must_use]
    pub fn pass(&self) -> Self {
        Self { mover: self.opponent, opponent: self.mover, to_move: !self.to_move, ..*self }
    }

    /// The score if the game ended now: Black's discs less White's, with empty squares to the winner.
    #[inline]
    pub fn score(&self) -> i32 {
        self.to_move.sign() * final_score(self.mover.len(), self.opponent.len(), self.variant.squares().len())
    }

    /// The board turned or mirrored.
    #[inline]
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let image = |bits| symmetry.squares(self.variant.set(bits)).bits;
        Self { mover: image(self.mover), opponent: image(self.opponent), ..*self }
    }

    /// The one board that stands for all eight orientations of this one.
    #[must_use]
    pub fn canonical(&self) -> Self {
        Symmetry::ALL.iter().map(|&symmetry| self.transformed(symmetry)).fold(*self, Self::min)
    }

    /// Whether the discs cover the centre and hang together, as they do in every real game.
    pub fn is_plausible(&self) -> bool {
        fn connected<B: Bits>(discs: B, mut reached: B) -> bool {
            while reached.surroundings() & discs != reached {
                reached = reached.surroundings() & discs;
            }
            reached == discs
        }
        let (discs, centre) = (self.mover | self.opponent, self.variant.centre());
        if discs & centre != centre {
            return self.variant == Variant::Reversi;
        }
        on_position!(self, |position| connected(position.mover() | position.opponent(), Bits::narrow(centre)))
    }
}
