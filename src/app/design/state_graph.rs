//! Every state that the start reaches, each with its cheapest way to a goal.
//!
//! A breadth-first search lists the states and the moves between them, and a search backward from the goal states
//! gives the distances.

use std::sync::Arc;

use super::oracle::{NoAnswer, Oracle};
use crate::engine::budget::Limit;
use crate::engine::search::{Arena, Arrows, Graph, Space, Walk, Way};
use crate::engine::solver::spaces::PackedSpace;
use crate::engine::solver::{EarlyExit, Request};
use crate::engine::successors::{Layout, PackedState, with_words};
use crate::language::model::{Cost, MoveId, State};

/// The limit on states also bounds the moves between them, which take more memory.
const ARROWS_FOR_EACH_STATE: u64 = 12;

/// The states are numbered by their distance from the start, which is 0.
pub struct StateGraph {
    states: Box<dyn StateIndex>,
    arrows: Arrows,
    ways: Vec<Option<Way>>,
    /// For each move of an arrow, the compiled one.
    origins: Vec<MoveId>,
}

/// The states, however many words each takes.
trait StateIndex: Send + Sync {
    fn state(&self, id: usize) -> State;

    fn id(&self, state: &State) -> Option<usize>;
}

impl<W: PackedState> StateIndex for (Arc<Layout>, Arena<W>) {
    fn state(&self, id: usize) -> State {
        self.0.unpack(&self.1.get(id))
    }

    fn id(&self, state: &State) -> Option<usize> {
        self.1.find(&self.0.pack(state))
    }
}

impl StateGraph {
    /// Lists every state. No reduction is used, since the callers ask about real states and moves.
    pub fn build(oracle: &Oracle) -> Result<Self, NoAnswer> {
        oracle.with_facts(
            |request| with_words!(request.facts.layout().words, W => Self::build_in::<W>(request)),
        )
    }

    /// The graph, or `None` if it has too many states to be worth listing for one question.
    pub fn if_small(oracle: &Oracle) -> Result<Option<Self>, NoAnswer> {
        match Self::build(&oracle.with_state_limit(oracle.options.effort.small_graph_states)) {
            Err(NoAnswer::Limit(Limit::States | Limit::Memory)) => Ok(None),
            built => built.map(Some),
        }
    }

    fn build_in<W: PackedState>(request: &Request) -> Result<Self, EarlyExit> {
        let facts = &request.facts;
        let space = PackedSpace::<W>::plain(facts);
        let successors = |state: &W, edges: &mut _| space.successors(state, edges);
        let max_arrows =
            facts.budget.limits.max_states.unwrap_or(u64::MAX).saturating_mul(ARROWS_FOR_EACH_STATE);
        let walk = Walk::new([space.start()], &successors, &facts.budget)?;
        let Graph { states, arrows } =
            Graph::new(walk, max_arrows.try_into().unwrap_or(usize::MAX), &facts.budget)?;
        if !arrows.are_complete() {
            return Err(Limit::States.into());
        }
        let mut goals = Vec::new();
        for (id, state) in states.iter().enumerate() {
            crate::language::checkpoint::spend(8);
            if space.is_goal(&state)? {
                goals.push(id);
            }
        }
        Ok(Self {
            ways: arrows.ways_to(&goals),
            origins: (0..facts.move_count()).map(|id| facts.origin(id)).collect(),
            states: Box::new((facts.layout().clone(), states)),
            arrows,
        })
    }

    pub fn len(&self) -> usize {
        self.ways.len()
    }

    pub fn state(&self, id: usize) -> State {
        self.states.state(id)
    }

    /// The number of a state, or `None` if the start does not reach it.
    pub fn id(&self, state: &State) -> Option<usize> {
        self.states.id(state)
    }

    /// The least cost from this state to a goal. `None` if it can reach none.
    pub fn distance(&self, id: usize) -> Option<Cost> {
        Some(self.ways[id]?.cost)
    }

    pub fn is_goal(&self, id: usize) -> bool {
        self.ways[id].is_some_and(|way| way.first.is_none())
    }

    /// Each move from a state, and where it leads.
    pub fn exits(&self, id: usize) -> impl Iterator<Item = (MoveId, usize)> {
        self.arrows.from(id).iter().map(|arrow| (self.origins[arrow.by as usize], arrow.to as usize))
    }

    /// The moves of one cheapest way to a goal. There are none if there is no way.
    pub fn way_from(&self, id: usize) -> Vec<MoveId> {
        let first = |id: usize| self.ways[id]?.first;
        let arrows = std::iter::successors(first(id), |arrow| first(arrow.to as usize));
        arrows.map(|arrow| self.origins[arrow.by as usize]).collect()
    }

    /// The states that can reach a goal and are at least so far from one, the farthest first.
    pub fn farthest_first(&self, least: Cost) -> Vec<usize> {
        let mut ids: Vec<_> = (0..self.len()).filter(|&id| self.distance(id) >= Some(least)).collect();
        ids.sort_by_cached_key(|&id| std::cmp::Reverse(self.distance(id)));
        ids
    }
}
