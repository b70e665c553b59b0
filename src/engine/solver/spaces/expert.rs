//! A puzzle in an expert's own terms: its own states, its own moves, and a bound that it updates move by move.
//!
//! Such a space is searched by partial-expansion A* (Yoshizumi, Miura and Ishida, 2000). A child whose `f` is above its
//! parent's need not be stored yet: the parent is queued again under that `f`, and most children are never stored at
//! all. A state may also be queued under a quick bound, and is queued again if its exact bound turns out higher.
//!
//! A space may also prune by commutativity (Haslum and Geffner, 2000): it ranks its moves, and leaves out one that
//! commutes with the last move and ranks below it. Nothing is lost, although the search keeps only one path to each state.
//! The child is also one move from another state that is as cheap to reach, and that move ranks higher, so the argument
//! cannot go round in a circle.
//!
//! States are plain slices of words here, so that an expert is compiled once and not once for each size of state.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::engine::search::{Edge, Expansion, Halt, Space, Weight, Work};
use crate::engine::successors::{Layout, PackedState};
use crate::language::model::{Cost, MoveId};

pub trait ExpertSpace: Sync {
    fn start(&self) -> Vec<u64>;

    /// Best-first search asks it only of states whose bound is 0.
    fn is_goal(&self, state: &[u64]) -> bool;

    /// It may leave out any child, so long as one cheapest solution remains.
    fn expand(&self, state: &[u64], expansion: &mut PartialExpansion) -> Result<(), Halt>;

    /// The task's moves from the real start, for a path of the labels that children were given.
    fn real_moves(&self, labels: &[usize]) -> Vec<MoveId>;

    /// Whether the rules allow a path to a goal. A space that is a relaxation of the puzzle may have others.
    fn is_real(&self, _labels: &[usize]) -> bool {
        true
    }

    /// The work that goes into one child.
    fn work_per_state(&self) -> Work;
}

/// How far a state seems to be from a goal. Less is better, and neither number need be a bound.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    /// The goals and the landmarks that are not met.
    pub unmet: Cost,
    pub distance: Cost,
}

/// A space whose states are packed states of the puzzle, so that their facts can be read.
pub trait WidthSpace: ExpertSpace {
    fn layout(&self) -> &Layout;

    /// `None` in a dead end.
    fn progress(&self, state: &[u64]) -> Option<Progress>;
}

const NEVER: Cost = Cost::MAX;

/// Takes the children of one state.
pub struct PartialExpansion<'a> {
    weight: Weight,
    /// The weighted bound under which the state was queued.
    waited: Cost,
    /// The weighted bound under which it is to be queued again, or [`NEVER`].
    again: Cost,
    is_first_visit: bool,
    last_label: Option<usize>,
    prunes_from: Cost,
    emit: Emit<'a>,
}

/// Takes a child, its label, its cost and its weighted bound.
type Emit<'a> = &'a mut dyn FnMut(&[u64], usize, Cost, Cost);

impl<'a> PartialExpansion<'a> {
    /// For a state that was queued under the bound `waited`. It has no weight, and prunes no move.
    fn plain(waited: Cost, emit: Emit<'a>) -> Self {
        let (weight, last_label) = (Weight::ONE, None);
        Self { weight, waited, again: NEVER, is_first_visit: true, last_label, prunes_from: NEVER, emit }
    }

    /// The label of the move that led here, if moves that commute with it may be pruned. It is asked after
    /// [`Self::is_in_turn`].
    #[inline(always)]
    pub fn last_label(&self) -> Option<usize> {
        self.last_label
    }

    /// Takes the state's exact bound, and says whether the state is to be expanded now. If not, it is queued again.
    #[inline(always)]
    pub fn is_in_turn(&mut self, h: Cost) -> bool {
        let weighted = self.weight.times(h);
        self.is_first_visit = weighted == self.waited;
        self.last_label = self.last_label.filter(|_| h >= self.prunes_from);
        self.again = if weighted > self.waited { weighted.min(NEVER - 1) } else { NEVER };
        self.again == NEVER
    }

    /// Whether a child would be taken as soon as the state was. If it would be later, the state is queued
    /// again in its place.
    #[inline(always)]
    pub fn is_due(&mut self, cost: Cost, h: Cost) -> bool {
        let due = cost.saturating_add(self.weight.times(h));
        self.again = self.again.min(if due > self.waited { due.min(NEVER - 1) } else { NEVER });
        (due == self.waited) | (due < self.waited) & self.is_first_visit
    }

    /// `h` is a cost that no way from the child to a goal is below.
    #[inline(always)]
    pub fn push(&mut self, child: &[u64], label: usize, cost: Cost, h: Cost) {
        (self.emit)(child, label, cost, self.weight.times(h).min(Cost::MAX - 1));
    }
}

/// A child with its label, and what its move and its bound add up to.
pub struct Child {
    pub state: Vec<u64>,
    pub label: usize,
    pub f: Cost,
}

/// Every child that the space offers, in its own order. It must hold none back.
pub fn children(space: &dyn ExpertSpace, state: &[u64]) -> Result<Vec<Child>, Halt> {
    let mut children = Vec::new();
    let emit = &mut |child: &[u64], label, cost: Cost, h| {
        children.push(Child { state: child.to_vec(), label, f: cost.saturating_add(h) })
    };
    space.expand(state, &mut PartialExpansion::plain(Cost::MAX, emit))?;
    Ok(children)
}

/// A state that was queued under too low a bound asks to be queued again under its own.
fn bound_of_start(space: &dyn ExpertSpace) -> Result<Cost, Halt> {
    let ignore = &mut |_: &[u64], _, _, _| {};
    let mut expansion = PartialExpansion::plain(0, ignore);
    space.expand(&space.start(), &mut expansion)?;
    Ok(expansion.again)
}

/// An expert's space as a [`Space`] of packed states, with its bound multiplied by a weight.
///
/// Each child comes with its bound, so only the start is ever estimated. It is queued under 0, and gets its own
/// bound when it is taken.
pub struct Weighted<'a, W> {
    space: Arc<dyn ExpertSpace + Send + 'a>,
    weight: Weight,
    /// No move is pruned in a state whose bound is below this. Near a goal the moves may then come in any order, so the
    /// last `f` ends among its deepest states. A weighted search prunes none, since it must be free to put off a move
    /// that looks bad.
    prunes_from: Cost,
    states: PhantomData<W>,
}

impl<'a, W> Weighted<'a, W> {
    pub fn new(space: Arc<dyn ExpertSpace + Send + 'a>, weight: Weight) -> Result<Self, Halt> {
        let prunes_from = if weight == Weight::ONE { bound_of_start(&*space)? / 3 } else { NEVER };
        Ok(Self { space, weight, prunes_from, states: PhantomData })
    }
}

impl<W: PackedState> Space for Weighted<'_, W> {
    type State = W;

    fn start(&self) -> W {
        W::from_slice(&self.space.start())
    }

    fn is_goal(&self, state: &W) -> Result<bool, Halt> {
        Ok(self.space.is_goal(state.as_slice()))
    }

    /// The children of all the state's partial expansions.
    fn successors(&self, state: &W, edges: &mut Vec<Edge<W>>) -> Result<(), Halt> {
        let mut expansion = Expansion { again: Some(0), ..Expansion::default() };
        while let Some(h) = expansion.again.take() {
            expansion.h = h;
            self.expand(state, &mut expansion)?;
        }
        edges.append(&mut expansion.edges);
        Ok(())
    }

    fn is_goal_given(&self, state: &W, h: Cost) -> Result<bool, Halt> {
        Ok(h == 0 && self.space.is_goal(state.as_slice()))
    }

    fn expand(&self, state: &W, expansion: &mut Expansion<W>) -> Result<(), Halt> {
        let emit = &mut |child: &[u64], by, cost, h| {
            expansion.edges.push(Edge { by, cost, state: W::from_slice(child) });
            expansion.estimates.push(h);
        };
        let mut partial = PartialExpansion {
            weight: self.weight,
            last_label: expansion.by,
            prunes_from: self.prunes_from,
            ..PartialExpansion::plain(expansion.h, emit)
        };
        self.space.expand(state.as_slice(), &mut partial)?;
        expansion.again = Some(partial.again).filter(|&again| again != NEVER);
        Ok(())
    }
}
