//! The census of a large board, by breadth-first search on bit planes.
//!
//! The sparse space numbers its states in the order in which they are first generated. So each layer is a range of
//! numbers, and the search needs no queue and no set of its own.

use super::census::{Census, MAX_FARTHEST};
use crate::engine::budget::{Limit, Stats};
use crate::engine::search::{Halt, Meter, Space};
use crate::engine::solver::spaces::SparseSpace;
use crate::engine::solver::{EarlyExit, Request};

/// Fills in the census as far as it gets.
pub fn explore(request: &Request, census: &mut Census) -> Result<(), EarlyExit> {
    let mut meter = Meter::new(request.facts.budget.clone());
    let result = request.within_budget(|| Ok(visit_layers(&SparseSpace::new(request), &mut meter, census)?));
    census.stats = meter.stats;
    result
}

fn visit_layers(space: &SparseSpace, meter: &mut Meter, census: &mut Census) -> Result<(), Halt> {
    meter.add(Stats { generated: 1, visited: 1, ..Stats::default() })?;
    let (mut layer, mut edges) = (0..1, Vec::new());
    loop {
        let depth = census.layers.len();
        let (mut goals, mut dead_ends, mut end) = (0, 0, layer.end);
        for state in layer.clone() {
            space.successors(&state, &mut edges)?;
            let is_goal = space.is_goal(&state)?;
            goals += u64::from(is_goal);
            dead_ends += u64::from(!is_goal && edges.is_empty());
            let generated = edges.len() as u64;
            let visited = edges.drain(..).fold(end, |end, edge| end.max(edge.state + 1)) - end;
            end += visited;
            meter.add(Stats { generated, visited, expanded: 1, max_depth: depth, ..Stats::default() })?;
            meter.check_now_and_then()?;
        }
        census.layers.push(layer.end - layer.start);
        census.goal_states += goals;
        census.dead_ends += dead_ends;
        if goals > 0 {
            census.fewest_moves.get_or_insert(depth);
        }
        let is_last = end == layer.end;
        if is_last || meter.budget.limits.max_depth == Some(depth) {
            census.farthest = layer.take(MAX_FARTHEST).map(|state| space.unpack(state)).collect();
            return if is_last { Ok(()) } else { Err(Limit::Depth.into()) };
        }
        layer = layer.end..end;
    }
}
