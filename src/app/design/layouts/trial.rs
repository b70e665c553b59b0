//! Trying one layout out.

use super::site::{Layout, Site, is_at_rest};
use crate::app::design::Route;
use crate::app::design::bench::{Bench, Stop};
use crate::app::design::printed::{Reading, read_back, reading};
use crate::app::design::rival::rival;
use crate::app::design::state_graph::StateGraph;
use crate::language::compile::Rulebook;

/// So many of the states that a layout reaches are looked at for a harder start.
const STARTS_CONSIDERED: usize = 500;

/// A layout that may be offered, and can be solved.
#[derive(Clone)]
pub struct Candidate {
    pub layout: Layout,
    pub solution: Route,
    /// The states that it reaches, or that solving it took. Of two equal levels, the one with more is the harder.
    pub states: u64,
    /// Known only if that was asked for.
    pub is_unique: Option<bool>,
}

pub struct Tester<'a> {
    pub bench: Bench,
    pub book: &'a Rulebook<'a>,
    pub site: &'a Site<'a>,
    /// Layouts have so few states that listing them all is the best way to solve them.
    pub lists_states: bool,
    pub asks_uniqueness: bool,
}

impl Tester<'_> {
    /// `None` if the rules do not take it as a start.
    pub fn lay_out(&self, layout: &Layout) -> Option<Bench> {
        let bench = read_back(&self.bench, self.book, &layout.state, &layout.marks)?;
        is_at_rest(bench.model(), &bench.model().start).then_some(bench)
    }

    /// The layout, or a harder start that it reaches. `None` if it cannot be solved, or is solved already.
    pub fn try_out(&self, bench: &Bench, layout: Layout) -> Result<Option<Candidate>, Stop> {
        let graph = if self.lists_states { StateGraph::if_small(bench)? } else { None };
        let (bench, layout, solution, states) = match &graph {
            Some(graph) => {
                let Some((id, layout)) = self.hardest_start(bench, graph, layout) else { return Ok(None) };
                let bench = bench.starting_from(graph.state(id));
                let solution = bench.route(graph.way_from(id))?;
                (bench, layout, solution, graph.len() as u64)
            }
            None => {
                let answer = bench.solve()?;
                let Some(solution) = bench.cheapest_in(&answer)? else { return Ok(None) };
                (bench.clone(), layout, solution, answer.stats.visited)
            }
        };
        if solution.moves.is_empty() {
            return Ok(None);
        }
        let rival = self.asks_uniqueness.then(|| rival(&bench, &solution, graph.as_ref())).transpose()?;
        Ok(Some(Candidate { layout, solution, states, is_unique: rival.map(|rival| rival.is_none()) }))
    }

    fn hardest_start(&self, bench: &Bench, graph: &StateGraph, layout: Layout) -> Option<(usize, Layout)> {
        let farther = graph.farthest_first(graph.distance(0)?.saturating_add(1));
        let as_start = |id: usize| {
            let state = graph.state(id);
            let start = Layout {
                state: self.site.in_own_symbols(bench.model(), &state)?,
                marks: layout.marks.clone(),
            };
            let is_start = self.site.admits(&start)
                && is_at_rest(bench.model(), &state)
                && matches!(reading(bench, self.book, &state), Reading::SameRules);
            is_start.then_some((id, start))
        };
        let harder = farther.into_iter().take(STARTS_CONSIDERED).find_map(as_start);
        Some(harder.unwrap_or((0, layout)))
    }
}
