//! How easily a player gets lost: the share of states that are dead ends, and the earliest move into one.
//!
//! Both are read from the state graph if there is one. Otherwise the earliest fatal move is found by a breadth-first
//! search that asks the solver about each state.

use std::collections::VecDeque;

use foldhash::HashSet;

use crate::app::design::oracle::{NoAnswer, Oracle};
use crate::app::design::state_graph::StateGraph;
use crate::engine::budget::Limit;
use crate::language::model::{Cost, MoveId};

/// Without a state graph, at most this many states near the start are solved in search of one that cannot be.
const MAX_PROBES: usize = 300;
const MAX_STATES_PER_PROBE: u64 = 500_000;

/// The reachable states from which no goal can be reached.
#[derive(Clone, Copy)]
pub enum Lost {
    /// Every move can be taken back.
    Never,
    Counted {
        lost: usize,
        of: usize,
    },
}

impl Lost {
    pub(super) fn in_graph(graph: &StateGraph) -> Self {
        let lost = (0..graph.len()).filter(|&id| graph.distance(id).is_none()).count();
        Self::Counted { lost, of: graph.len() }
    }

    pub fn share(self) -> f64 {
        match self {
            Self::Never => 0.0,
            Self::Counted { lost, of } => lost as f64 / of as f64,
        }
    }
}

/// The fewest moves after which no goal can be reached. None of them passes a goal.
pub struct FatalMove {
    pub moves: Vec<MoveId>,
}

impl FatalMove {
    pub fn in_graph(graph: &StateGraph) -> Option<Self> {
        let mut arrivals: Vec<Option<(usize, MoveId)>> = vec![None; graph.len()];
        let mut waiting = VecDeque::from([0]);
        while let Some(id) = waiting.pop_front() {
            if graph.distance(id).is_none() {
                let steps = std::iter::successors(arrivals[id], |&(from, _)| arrivals[from]);
                let mut moves: Vec<_> = steps.map(|(_, by)| by).collect();
                moves.reverse();
                return Some(Self { moves });
            }
            for (by, to) in graph.exits(id).filter(|_| !graph.is_goal(id)) {
                if to != 0 && arrivals[to].is_none() {
                    arrivals[to] = Some((id, by));
                    waiting.push_back(to);
                }
            }
        }
        None
    }

    /// Searches layer by layer. A fatal move is known to be the earliest only if every state of the layers before it
    /// was solved.
    pub fn by_search(oracle: &Oracle) -> Result<Option<Self>, NoAnswer> {
        let probe = oracle.with_default_state_limit(MAX_STATES_PER_PROBE);
        let start = oracle.model().start.clone();
        let mut seen = HashSet::from_iter([start.clone()]);
        let mut layer = vec![(start, Vec::new())];
        oracle.within_time(|| {
            while !layer.is_empty() {
                let mut doubt = None;
                for (state, way) in std::mem::take(&mut layer) {
                    if oracle.with_source(oracle.model().is_goal(&state))? {
                        continue;
                    }
                    for (id, next, _) in oracle.successors(&state)? {
                        let is_new = seen.insert(next.clone());
                        if !is_new {
                            continue;
                        }
                        if seen.len() > MAX_PROBES {
                            return Err(Limit::States.into());
                        }
                        let moves = [&way[..], &[id]].concat();
                        match probe.starting_from(next.clone()).solution_within(Cost::MAX) {
                            Ok(Some(_)) => layer.push((next, moves)),
                            Ok(None) => return Ok(Some(Self { moves })),
                            Err(NoAnswer::Limit(Limit::States)) => doubt = Some(Limit::States),
                            Err(stop) => return Err(stop),
                        }
                    }
                }
                if let Some(limit) = doubt {
                    return Err(limit.into());
                }
            }
            Ok(None)
        })
    }
}
