//! Perft with a position in each lane.
//!
//! Each depth has a small queue of parents. Every round, each lane plays the lowest untried move of
//! its parent, and a lane that has run out takes the next parent, so no lane idles. A parent with no
//! move plays none, which is a pass; a finished game passes down to the last ply, as one leaf.

use super::Convention;
use crate::{
    Board,
    flank::Plane,
    lanes::{Boards, LaneTask, MOST_LANES, Sets, Words},
};

/// The two deepest queues, where nearly all the work is, fit in the first-level cache together.
const CAPACITY: usize = 512;
/// Room to overfill by one vector, and for a vector of empty boards that marks the end.
const PADDED: usize = CAPACITY + 2 * MOST_LANES;

pub(super) struct Count<'a> {
    /// A board whose centre is full.
    pub board: &'a Board,
    /// At least 2.
    pub depth: u32,
    pub convention: Convention,
}

#[derive(Clone)]
struct Queue<const W: usize> {
    mover: [[u64; PADDED]; W],
    opponent: [[u64; PADDED]; W],
    moves: [[u64; PADDED]; W],
    len: usize,
}

/// The parents in the lanes, and the place in their queue.
struct Parents<'a, V, const W: usize> {
    queue: &'a Queue<W>,
    next: usize,
    boards: Boards<V, W>,
    untried: Sets<V, W>,
}

impl LaneTask for Count<'_> {
    type Output = u64;

    fn run<V: Words, const W: usize>(self) -> u64 {
        let words = [[0; PADDED]; W];
        let mut queues =
            vec![Queue { mover: words, opponent: words, moves: words, len: 0 }; self.depth as usize - 1];
        V::enter(
            #[inline(always)]
            || {
                let root = Boards::<V, W> {
                    mover: Sets::everywhere(self.board.mover),
                    opponent: Sets::everywhere(self.board.opponent),
                };
                self.enqueue(root, 1, &mut queues[0]);
            },
        );
        self.drain::<V, W>(&mut queues)
    }
}

impl Count<'_> {
    #[inline(always)]
    fn squares<V: Words, const W: usize>(&self) -> Sets<V, W> {
        Sets::everywhere(self.board.variant.squares().bits())
    }

    /// Empties the first queue, and returns the leaves below its positions.
    fn drain<V: Words, const W: usize>(&self, queues: &mut [Queue<W>]) -> u64 {
        let [queue, deeper @ ..] = queues else { return 0 };
        let leaves = V::enter(
            #[inline(always)]
            || {
                let parents = Parents::<V, W>::new(queue);
                if deeper.is_empty() { self.count_replies(parents) } else { self.descend(parents, deeper) }
            },
        );
        queue.len = 0;
        leaves
    }

    #[inline(always)]
    fn descend<V: Words, const W: usize>(&self, mut parents: Parents<V, W>, deeper: &mut [Queue<W>]) -> u64 {
        let mut leaves = 0;
        loop {
            let children = parents.next_children();
            let live = live_lanes(children);
            self.enqueue(children, live, &mut deeper[0]);
            if live == 0 || deeper[0].len >= CAPACITY {
                leaves += self.drain::<V, W>(deeper);
            }
            if live == 0 {
                return leaves;
            }
        }
    }

    #[inline(always)]
    fn enqueue<V: Words, const W: usize>(&self, mut boards: Boards<V, W>, lanes: u32, queue: &mut Queue<W>) {
        let mut moves = boards.moves(self.squares());
        if self.convention == Convention::FreePass {
            boards = boards.pass_where_forced(moves);
            moves = boards.moves(self.squares());
        }
        boards.mover.compress(lanes, &mut queue.mover, queue.len);
        boards.opponent.compress(lanes, &mut queue.opponent, queue.len);
        moves.compress(lanes, &mut queue.moves, queue.len);
        queue.len += lanes.count_ones() as usize;
    }

    /// The last two plies: play each move, and count the replies without playing them.
    #[inline(always)]
    fn count_replies<V: Words, const W: usize>(&self, mut parents: Parents<V, W>) -> u64 {
        let (mut replies, mut others) = (V::splat(0), 0);
        loop {
            let children = parents.next_children();
            let moves = children.moves(self.squares());
            replies = replies.add(moves.len());
            if moves.any().zeros() != 0 {
                let live = live_lanes(children);
                if live == 0 {
                    break;
                }
                others += self.without_a_move(children, moves.any().zeros() & live);
            }
        }
        others + sum(replies, V::ALL_LANES)
    }

    /// The leaves one ply below the boards in `lanes`, whose movers have no move.
    #[inline(always)]
    fn without_a_move<V: Words, const W: usize>(&self, boards: Boards<V, W>, lanes: u32) -> u64 {
        if self.convention == Convention::Standard {
            return lanes.count_ones().into();
        }
        let replies = boards.pass().moves(self.squares()).len();
        let finished = lanes & replies.zeros();
        match self.convention {
            Convention::FreePass => u64::from(finished.count_ones()) + sum(replies, lanes),
            _ => (lanes & !finished).count_ones().into(),
        }
    }
}

impl<'a, V: Words, const W: usize> Parents<'a, V, W> {
    #[inline(always)]
    fn new(queue: &'a mut Queue<W>) -> Self {
        let none = Sets::everywhere(0);
        for words in [&mut queue.mover, &mut queue.opponent, &mut queue.moves] {
            none.store(words, queue.len);
        }
        Self { queue, next: 0, boards: Boards { mover: none, opponent: none }, untried: none }
    }

    /// One child in each lane. Once the queue has run dry, lanes give empty boards.
    #[inline(always)]
    fn next_children(&mut self) -> Boards<V, W> {
        let (queue, spent) = (self.queue, self.untried.any().zeros());
        self.boards.mover = self.boards.mover.refill(spent, &queue.mover, self.next);
        self.boards.opponent = self.boards.opponent.refill(spent, &queue.opponent, self.next);
        self.untried = self.untried.refill(spent, &queue.moves, self.next);
        self.next = queue.len.min(self.next + spent.count_ones() as usize);

        let placed = self.untried.first();
        self.untried = self.untried ^ placed;
        self.boards.play(placed)
    }
}

#[inline(always)]
fn live_lanes<V: Words, const W: usize>(boards: Boards<V, W>) -> u32 {
    V::ALL_LANES & !(boards.mover | boards.opponent).any().zeros()
}

#[inline(always)]
fn sum<V: Words>(counts: V, lanes: u32) -> u64 {
    let mut words = [0; MOST_LANES];
    counts.compress(lanes, &mut words);
    words[..lanes.count_ones() as usize].iter().sum()
}
