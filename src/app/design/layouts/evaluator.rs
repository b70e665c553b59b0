//! Evaluates one layout: compiles it, solves it, and checks its uniqueness if that is wanted.
//!
//! Where the states are few, all are listed. The hardest of them that is a legal start then takes the layout's place.

use super::constraints::{Constraints, Layout, is_at_rest};
use crate::app::design::Route;
use crate::app::design::oracle::{NoAnswer, Oracle};
use crate::app::design::printed::{Reading, read_back, reading};
use crate::app::design::state_graph::StateGraph;
use crate::app::design::uniqueness::find_alternative;
use crate::language::compile::Rulebook;

/// The most states of a layout that are looked at for a harder start.
const STARTS_CONSIDERED: usize = 500;

/// A layout that may be offered, and can be solved.
#[derive(Clone)]
pub struct Candidate {
    pub layout: Layout,
    pub solution: Route,
    /// The states that it reaches, or that solving it took. Of two equal levels, the one with more is the harder.
    pub states: u64,
    /// Whether it has one solution. `None` unless that was asked for.
    pub is_unique: Option<bool>,
}

pub struct Evaluator<'a> {
    pub oracle: Oracle,
    pub book: &'a Rulebook,
    pub constraints: &'a Constraints<'a>,
    /// Whether layouts have so few states that listing them all is the best way to solve them.
    pub lists_states: bool,
    pub asks_uniqueness: bool,
}

impl Evaluator<'_> {
    /// `None` if the rules do not take it as a start.
    pub fn lay_out(&self, layout: &Layout) -> Option<Oracle> {
        let oracle = read_back(&self.oracle, self.book, &layout.state, &layout.marks)?;
        if !is_at_rest(oracle.model(), &oracle.model().start) {
            return None;
        }
        Some(oracle)
    }

    /// The layout, or a harder start that it reaches. `None` if it cannot be solved, or is solved already.
    pub fn evaluate(&self, oracle: &Oracle, layout: Layout) -> Result<Option<Candidate>, NoAnswer> {
        let graph = if self.lists_states { StateGraph::if_small(oracle)? } else { None };
        let (oracle, layout, solution, states) = match &graph {
            Some(graph) => {
                let Some((id, layout)) = self.hardest_start(oracle, graph, layout) else { return Ok(None) };
                let oracle = oracle.starting_from(graph.state(id));
                let solution = oracle.route(graph.way_from(id))?;
                (oracle, layout, solution, graph.len() as u64)
            }
            None => {
                let answer = oracle.solve()?;
                let Some(solution) = oracle.cheapest_in(&answer)? else { return Ok(None) };
                (oracle.clone(), layout, solution, answer.stats.visited)
            }
        };
        if solution.moves.is_empty() {
            return Ok(None);
        }
        let mut is_unique = None;
        if self.asks_uniqueness {
            is_unique = Some(find_alternative(&oracle, &solution, graph.as_ref())?.is_none());
        }
        Ok(Some(Candidate { layout, solution, states, is_unique }))
    }

    fn hardest_start(&self, oracle: &Oracle, graph: &StateGraph, layout: Layout) -> Option<(usize, Layout)> {
        let farther = graph.farthest_first(graph.distance(0)?.saturating_add(1));
        for id in farther.into_iter().take(STARTS_CONSIDERED) {
            let state = graph.state(id);
            let Some(own_state) = self.constraints.in_own_symbols(oracle.model(), &state) else { continue };
            let start = Layout { state: own_state, marks: layout.marks.clone() };
            if self.constraints.admits(&start)
                && is_at_rest(oracle.model(), &state)
                && matches!(reading(oracle, self.book, &state), Reading::SameRules)
            {
                return Some((id, start));
            }
        }
        Some((0, layout))
    }
}
