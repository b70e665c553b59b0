//! The packed puzzle as a space to search, with whatever speeds the search up.

use std::sync::Arc;

use super::heuristic::Guide;
use super::task::Task;
use crate::analysis::pagoda::{Pagoda, Pagodas};
use crate::analysis::reverse::reverse;
use crate::analysis::sequences::{Pair, Sequences};
use crate::error::Problem;
use crate::model::{Cost, MoveId, State};
use crate::packed::{Faulted, Machine, Mirror, Total, Words};
use crate::search::{Edge, Halt, Pruner, Reversible, Space};

#[derive(Clone)]
pub struct PackedSpace<'a, W> {
    pub machine: &'a Machine,
    pub start: W,
    pub guide: Guide<'a, W>,
    /// Lists successors by their estimate, and not by their move.
    pub best_first: bool,
    /// Each with the least total that a goal has.
    pub pagodas: Arc<[(Total, i64)]>,
    /// The only goals that the pagodas allow for, if not all.
    pub narrowed_goals: Option<Arc<[State]>>,
    /// With one, each state stands for all its images. [`Self::real_moves`] turns a path back.
    pub mirror: Option<Arc<Mirror>>,
    pub sequences: Option<&'a Sequences>,
    pub backward: Option<Arc<Backward>>,
}

pub struct Backward {
    machine: Machine,
    forward: Vec<MoveId>,
}

impl Task<'_> {
    /// The space with no heuristic and no pruning.
    pub fn space<W: Words>(&self) -> PackedSpace<'_, W> {
        PackedSpace {
            machine: self.machine(),
            start: self.layout.pack(&self.compiled.start),
            guide: Guide::zero(),
            best_first: false,
            pagodas: Arc::new([]),
            narrowed_goals: None,
            mirror: None,
            sequences: None,
            backward: None,
        }
    }

    /// A mirror image need not be reachable from the start, so what holds only for reachable states
    /// restricts the symmetries: they must keep the goals that pagodas were narrowed to, and the start
    /// itself under an author's heuristic.
    pub fn mirror<W: Words>(&self, space: &PackedSpace<W>) -> Option<Arc<Mirror>> {
        let kept = match space.guide.admissible {
            true => space.narrowed_goals.as_deref().unwrap_or_default(),
            false => std::slice::from_ref(&self.compiled.start),
        };
        let symmetries = self.prune.symmetry.then(|| self.symmetries())?.board.iter();
        Mirror::new(&self.layout, symmetries.filter(|symmetry| symmetry.keeps(kept))).map(Arc::new)
    }

    pub fn backward(&self) -> Result<Arc<Backward>, Problem> {
        let reversed = reverse(&self.simple).map_err(|id| {
            let rule = &self.simple.model.rule_of(id);
            let problem = Problem::new(format!("rule `{}` cannot be run backward", rule.name));
            problem.at(rule.span.clone(), "this overwrites too much to guess what was there before")
        })?;
        Ok(Arc::new(Backward {
            machine: Machine::new(&self.layout, &reversed.model),
            forward: reversed.forward,
        }))
    }

    pub fn add_pagodas<W>(&self, space: &mut PackedSpace<W>, pagodas: Pagodas) {
        let pack = |pagoda: &Pagoda| {
            let has_weights = |var: usize| pagoda.weights.get(var).is_some_and(|weights| !weights.is_empty());
            let weight = |var: usize, value| pagoda.weights[var][self.layout.code(var, value) as usize];
            (Total::new(&self.layout, has_weights, weight), pagoda.floor)
        };
        space.pagodas = pagodas.functions.iter().map(pack).collect();
        space.narrowed_goals = pagodas.narrowed_goals.map(Arc::from);
    }
}

impl<W: Words> PackedSpace<'_, W> {
    pub fn fault(&self, state: &W) -> Halt {
        Halt::Fault(Box::new(self.machine.layout.unpack(state)))
    }

    pub fn representative(&self, state: W) -> W {
        match &self.mirror {
            Some(mirror) => mirror.representative(state),
            None => state,
        }
    }

    /// The successors as they are, and not their representatives.
    pub fn real_successors(&self, state: &W, edges: &mut Vec<Edge<W>>) -> Result<(), Halt> {
        let emit = |by, cost, state| edges.push(Edge { by, cost, state });
        self.machine.successors(state, emit).map_err(|Faulted| self.fault(state))
    }

    /// The moves from the real start that follow a path of representatives.
    pub fn real_moves(&self, moves: Vec<MoveId>) -> Result<Vec<MoveId>, Halt> {
        if self.mirror.is_none() {
            return Ok(moves);
        }
        let (mut real, mut image, mut edges) = (self.start.clone(), self.start(), Vec::new());
        let mut real_moves = Vec::new();
        for id in moves {
            let Ok(Some((next, cost))) = self.machine.apply_matched(&image, id) else { break };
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

impl<W: Words> Space for PackedSpace<'_, W> {
    type State = W;

    fn start(&self) -> W {
        self.representative(self.start.clone())
    }

    #[inline]
    fn is_goal(&self, state: &W) -> Result<bool, Halt> {
        self.machine.is_goal(state).map_err(|Faulted| self.fault(state))
    }

    fn successors(&self, state: &W, edges: &mut Vec<Edge<W>>) -> Result<(), Halt> {
        self.real_successors(state, edges)?;
        if let Some(mirror) = &self.mirror {
            edges.iter_mut().for_each(|edge| edge.state = mirror.representative(edge.state.clone()));
        }
        if self.best_first {
            edges.sort_by_cached_key(|edge| {
                self.guide.estimate(&edge.state).ok().flatten().unwrap_or(Cost::MAX)
            });
        }
        Ok(())
    }

    #[inline]
    fn estimate(&self, state: &W) -> Result<Option<Cost>, Halt> {
        self.guide.estimate(state).map_err(|Faulted| self.fault(state))
    }

    #[inline]
    fn rules_out(&self, state: &W) -> Option<Pruner> {
        self.pagodas.iter().any(|(total, floor)| total.of(state) < *floor).then_some(Pruner::Pagoda)
    }

    #[inline]
    fn is_redundant(&self, first: MoveId, second: MoveId) -> bool {
        self.sequences.is_some_and(|sequences| sequences.pair(first, second) != Pair::Needed)
    }

    fn state_bytes(&self) -> usize {
        W::bytes(self.machine.layout.words)
    }
}

impl<W: Words> Reversible for PackedSpace<'_, W> {
    fn predecessors(&self, state: &W, edges: &mut Vec<Edge<W>>) {
        let Some(backward) = &self.backward else { return };
        // A candidate may be unreachable, so a fault in it is no error: it is just no predecessor.
        let confirm = |id: MoveId, _, before: W| {
            let by = backward.forward[id];
            if let Ok(Some((after, cost))) = self.machine.apply_matched(&before, by)
                && after == *state
                && matches!(self.machine.is_forbidden(&before), Ok(false))
            {
                edges.push(Edge { by, cost, state: before });
            }
        };
        backward.machine.successors(state, confirm).expect("backward moves compute nothing that can fault");
    }
}
