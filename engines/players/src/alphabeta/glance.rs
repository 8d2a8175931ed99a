//! A search of one ply by an evaluator that only counts. Its games are so quick that setting up a [`Search`] for
//! each move would double their time.
//!
//! [`Search`]: super::Search

use std::{hint::select_unpredictable, marker::PhantomData};

use flankbench_board::{Bits, Kernel, KernelTask, Position};

use super::{Settings, root::precedence};
use crate::{Choice, Evaluator, Outlook, Request};

/// The choice that a search would make, where there is a shorter way to it. Otherwise no luck is drawn.
#[inline(always)]
pub(super) fn choose<E: Evaluator>(
    evaluator: &E,
    settings: &Settings,
    request: &mut Request,
) -> Option<Choice> {
    E::LEAD?;
    let options = &settings.search;
    let is_one_ply = options.depth.unwrap_or(1) == 1 && options.nodes.is_none() && request.time.is_none();
    if !is_one_ply || options.temperature.at(request.game).is_some() {
        return None;
    }
    let variant = request.game.board().variant();
    let glance = Glance::<E> { evaluator: PhantomData, random_ties: options.random_ties, request };
    let Found { index, lead, moves } = settings.simd.run(variant, glance)?;
    Some(Choice {
        nodes: u64::from(moves) + 1,
        depth: Some(1),
        outlook: Some(Outlook::Discs(f32::from(lead) / evaluator.disc())),
        ..Choice::new(variant.square(index.into()))
    })
}

struct Glance<'a, 'r, E> {
    evaluator: PhantomData<E>,
    random_ties: bool,
    request: &'a mut Request<'r>,
}

/// Small enough to come back in a register.
struct Found {
    index: u8,
    lead: i8,
    moves: u8,
}

impl<E: Evaluator> KernelTask for Glance<'_, '_, E> {
    type Output = Option<Found>;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Option<Found> {
        let Self { random_ties, request, .. } = self;
        kernel.enter(
            #[inline(always)]
            move || {
                let moves = K::Bits::narrow(request.game.legal_moves().bits());
                let (best, lead) =
                    Position::new(kernel, request.game.board()).greatest_lead(moves, E::LEAD?)?;
                let ties = random_ties.then(|| request.luck.draw());
                let index = foremost(best, ties);
                Some(Found { index: index as u8, lead: lead as i8, moves: moves.len() as u8 })
            },
        )
    }
}

/// The move that wins a tie among some. No processor can guess how many they are, so it takes a few at a time.
#[inline(always)]
fn foremost<B: Bits>(mut moves: B, ties: Option<u32>) -> u32 {
    const AT_A_TIME: usize = 3;
    let mut best = (moves.first(), precedence(ties, moves.first()));
    loop {
        for _ in 0..AT_A_TIME {
            moves = select_unpredictable(moves.rest().is_empty(), moves, moves.rest());
            let next = (moves.first(), precedence(ties, moves.first()));
            best = select_unpredictable(next.1 > best.1, next, best);
        }
        if moves.rest().is_empty() {
            return best.0;
        }
    }
}
