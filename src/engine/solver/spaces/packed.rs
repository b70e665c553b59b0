//! The puzzle as a state space of packed states, with a heuristic and one reduction.
//!
//! Under a reduction by symmetry the search sees only one representative of each set of images. The path that it finds is
//! then turned back into moves from the real start.

use super::Reduction;
use crate::engine::facts::{Backward, Facts};
use crate::engine::heuristic::{Heuristic, LowerBound};
use crate::engine::search::{Edge, Ending, Halt, Pruner, Reversible, Space, Weight, Work};
use crate::engine::solver::Answer;
use crate::engine::successors::{Faulted, PackedState, SuccessorGenerator};
use crate::language::error::Problem;
use crate::language::model::{Cost, MoveId};

#[derive(Clone)]
pub struct PackedSpace<'a, W> {
    facts: &'a Facts<'a>,
    pub generator: &'a SuccessorGenerator,
    pub real_start: W,
    pub heuristic: Heuristic<'a, W>,
    pub weight: Weight,
    /// Lists successors by their estimate, and not by their move.
    pub best_first: bool,
    pub reduction: Reduction<'a, W>,
    backward: Option<&'a Backward>,
}

impl<'a, W: PackedState> PackedSpace<'a, W> {
    /// With no heuristic, and nothing left out.
    pub fn plain(facts: &'a Facts<'a>) -> Self {
        Self::new(facts, Heuristic::Bound(LowerBound::zero()), Reduction::none())
    }

    pub fn new(facts: &'a Facts<'a>, heuristic: Heuristic<'a, W>, reduction: Reduction<'a, W>) -> Self {
        Self {
            facts,
            generator: facts.generator(),
            real_start: facts.start(),
            heuristic,
            weight: Weight::ONE,
            best_first: false,
            reduction,
            backward: None,
        }
    }

    /// The same space with its backward moves, or why it has none.
    pub fn reversible(self) -> Result<Self, Problem> {
        Ok(Self { backward: Some(self.facts.backward()?), ..self })
    }

    /// The work of generating a state and looking it up, short of any tables.
    pub fn work_per_state(&self) -> Work {
        let images = self.reduction.mirror().map_or(0, |mirror| mirror.others());
        (40 + (20 + 8 * images) * self.generator.layout.words) as Work
    }

    pub fn fault(&self, state: &W) -> Halt {
        Halt::Fault(Box::new(self.generator.layout.unpack(state)))
    }

    pub fn representative(&self, state: W) -> W {
        self.reduction.representative(state)
    }

    /// The successors as they are, and not their representatives.
    pub fn real_successors(&self, state: &W, edges: &mut Vec<Edge<W>>) -> Result<(), Halt> {
        let emit = |by, cost, state| edges.push(Edge { by, cost, state });
        self.generator.successors(state, emit).map_err(|Faulted| self.fault(state))
    }

    /// A cost that no solution is below, given the least `f` that a search of this space has not ruled out.
    pub fn proves(&self, bound: Cost) -> Cost {
        match &self.heuristic {
            Heuristic::Bound(lower) => self.weight.undo(bound).max(lower.of(&self.real_start).unwrap_or(0)),
            Heuristic::Inadmissible(_) => 0,
        }
    }

    /// What the end of a search of this space comes to.
    pub fn answer(&self, ending: Ending) -> Result<Answer, Halt> {
        Ok(self.answer_in_real_moves(match ending {
            Ending::Found(moves, guarantee) => Ending::Found(self.real_moves(moves)?, guarantee),
            Ending::Exhausted => Ending::Exhausted,
        }))
    }

    /// A search's guarantee holds only as far as its heuristic is a lower bound.
    pub fn answer_in_real_moves(&self, ending: Ending) -> Answer {
        let caveat = match &self.heuristic {
            Heuristic::Inadmissible(heuristic) => Answer::caveat(self.weight, Some(heuristic.name)),
            Heuristic::Bound(bound) if bound.is_zero() => None,
            Heuristic::Bound(_) => Answer::caveat(self.weight, None),
        };
        Answer::with_caveat(self.facts, ending, caveat)
    }

    /// The moves from the real start that follow a path of representatives.
    fn real_moves(&self, moves: Vec<MoveId>) -> Result<Vec<MoveId>, Halt> {
        if !self.reduction.merges_images() {
            return Ok(moves);
        }
        let mut real = self.real_start.clone();
        let mut image = self.start();
        let mut edges = Vec::new();
        let mut real_moves = Vec::new();
        for id in moves {
            let Ok(Some((next, cost))) = self.generator.apply_matched(&image, id) else { break };
            image = self.representative(next);
            self.real_successors(&real, &mut edges)?;
            let twin = |edge: &Edge<W>| edge.cost == cost && self.representative(edge.state.clone()) == image;
            // Should there be no twin, the replay rejects the path that ends here.
            let Some(edge) = edges.drain(..).find(twin) else { break };
            real = edge.state;
            real_moves.push(edge.by);
        }
        Ok(real_moves)
    }
}

impl<W: PackedState> Space for PackedSpace<'_, W> {
    type State = W;

    fn start(&self) -> W {
        self.representative(self.real_start.clone())
    }

    #[inline]
    fn is_goal(&self, state: &W) -> Result<bool, Halt> {
        self.generator.is_goal(state).map_err(|Faulted| self.fault(state))
    }

    fn successors(&self, state: &W, edges: &mut Vec<Edge<W>>) -> Result<(), Halt> {
        self.real_successors(state, edges)?;
        if self.reduction.merges_images() {
            for edge in edges.iter_mut() {
                edge.state = self.representative(edge.state.clone());
            }
        }
        if self.best_first {
            edges.sort_by_cached_key(|edge| {
                self.heuristic.estimate(&edge.state).ok().flatten().unwrap_or(Cost::MAX)
            });
        }
        Ok(())
    }

    #[inline]
    fn estimate(&self, state: &W) -> Result<Option<Cost>, Halt> {
        let h = self.heuristic.estimate(state).map_err(|Faulted| self.fault(state))?;
        Ok(h.map(|h| self.weight.times(h)))
    }

    #[inline]
    fn rules_out(&self, state: &W) -> Option<Pruner> {
        self.reduction.is_dead(state).then_some(Pruner::Pagoda)
    }

    #[inline]
    fn is_redundant(&self, first: MoveId, second: MoveId) -> bool {
        self.reduction.is_redundant(first, second)
    }

    fn state_bytes(&self) -> usize {
        W::bytes(self.generator.layout.words)
    }
}

impl<W: PackedState> Reversible for PackedSpace<'_, W> {
    fn predecessors(&self, state: &W, edges: &mut Vec<Edge<W>>) {
        let Some(backward) = self.backward else { return };
        // A candidate may be unreachable, so a fault in it is no error: it is just no predecessor.
        let confirm = |id: MoveId, _, before: W| {
            let by = backward.forward[id];
            if let Ok(Some((after, cost))) = self.generator.apply_matched(&before, by)
                && after == *state
                && matches!(self.generator.is_forbidden(&before), Ok(false))
            {
                edges.push(Edge { by, cost, state: before });
            }
        };
        backward.generator.successors(state, confirm).expect("backward moves compute nothing that can fault");
    }
}
