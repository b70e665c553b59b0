//! Iterative deepening: backtracking to depth 0, 1, 2 and so on.
//!
//! It finds the fewest moves, as breadth-first search does, in the memory of one path.

use super::backtrack::{Bound, backtrack_within};
use super::{Ending, Guarantee, Halt, Observer, Run, Space};
use crate::language::model::Cost;

pub fn iddfs<S: Space>(run: &mut Run<S, impl Observer<S::State>>) -> Result<Ending, Halt> {
    let mut depth = 0;
    loop {
        run.meter.bound = depth as Cost;
        let pass = backtrack_within(run, Bound::Depth(depth))?;
        if let Some(moves) = pass.solution {
            return Ok(Ending::Found(moves, Guarantee::FewestMoves));
        }
        let cut_off = pass.cheapest_cut_off.is_some();
        if !cut_off || run.at_depth_limit(depth) {
            return Ending::without_solution(cut_off);
        }
        depth += 1;
    }
}
