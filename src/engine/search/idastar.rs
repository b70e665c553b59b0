//! IDA*: backtracking under a bound on `f`, which rises to the least `f` that went over it.
//!
//! With a heuristic that never overestimates it finds the least cost, in the memory of one path.

use super::backtrack::{Bound, backtrack_within};
use super::{Ending, GoalTest, Guarantee, Halt, Observer, Run, Space};

pub fn idastar<S: Space>(run: &mut Run<S, impl Observer<S::State>>) -> Result<Ending, Halt> {
    let mut bound = run.space.estimate(&run.space.start())?.unwrap_or(0);
    let mut cut_off_earlier = false;
    loop {
        if !cut_off_earlier {
            run.meter.bound = bound;
        }
        let pass = backtrack_within(run, Bound::Cost(bound))?;
        if let Some(moves) = pass.solution {
            // A cheaper solution may lie beyond the depth limit, if that cut off an earlier pass. A goal that
            // was only generated may be over the bound.
            let is_cheapest = !cut_off_earlier && run.conventions.goal_test == GoalTest::Expand;
            return Ok(Ending::Found(
                moves,
                if is_cheapest { Guarantee::LeastCost } else { Guarantee::None },
            ));
        }
        cut_off_earlier = pass.cheapest_cut_off.is_some();
        match pass.cheapest_over_bound {
            Some(next) => bound = next,
            None => return Ending::without_solution(cut_off_earlier),
        }
    }
}
