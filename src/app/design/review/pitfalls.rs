//! How easily a player gets lost.

use std::collections::VecDeque;

use foldhash::HashSet;

use crate::app::design::bench::{Bench, Stop};
use crate::app::design::state_graph::StateGraph;
use crate::engine::budget::Limit;
use crate::language::model::{Cost, MoveId};

/// Without a state graph, so many states near the start are solved in search of one that cannot be.
const MOST_PROBES: usize = 300;
const STATES_FOR_A_PROBE: u64 = 500_000;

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

    /// Layer by layer. A fatal move is the earliest only if every state of the layers before it was solved.
    pub fn by_search(bench: &Bench) -> Result<Option<Self>, Stop> {
        let probe = bench.with_default_states(STATES_FOR_A_PROBE);
        let start = bench.model().start.clone();
        let mut seen = HashSet::from_iter([start.clone()]);
        let mut layer = vec![(start, Vec::new())];
        bench.in_time(|| {
            while !layer.is_empty() {
                let mut doubt = None;
                for (state, way) in std::mem::take(&mut layer) {
                    if bench.blaming(bench.model().is_goal(&state))? {
                        continue;
                    }
                    for (id, next, _) in bench.successors(&state)? {
                        if !seen.insert(next.clone()) {
                            continue;
                        } else if seen.len() > MOST_PROBES {
                            return Err(Limit::States.into());
                        }
                        let moves = [&way[..], &[id]].concat();
                        match probe.starting_from(next.clone()).solution_within(Cost::MAX) {
                            Ok(Some(_)) => layer.push((next, moves)),
                            Ok(None) => return Ok(Some(Self { moves })),
                            Err(Stop::Limit(Limit::States)) => doubt = Some(Limit::States),
                            Err(stop) => return Err(stop),
                        }
                    }
                }
                doubt.map_or(Ok(()), Err)?;
            }
            Ok(None)
        })
    }
}
