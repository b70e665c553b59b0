//! Leaving out the counters that only keep a tally or set a limit, such as a number of pushes or a tank of fuel.
//!
//! Such a counter multiplies the states, and if walking changes it there are no macro moves. Without it the puzzle is a
//! relaxation, since the counter can only forbid moves. So the cheapest solution of the relaxation is the cheapest of all if it
//! can be played on the real rules, and if the relaxation has none, there is none.

use itertools::Itertools;

use crate::language::checkpoint;
use crate::language::model::{Condition, Goal, Model, Move, Source, Test, Var};

/// The counters that forbid nothing at the start, and have no other effect than to forbid.
pub fn limiting_counters(model: &Model) -> Vec<Var> {
    let counters = model.number_variables().take(model.counters.len());
    counters
        .filter(|&var| model.moves.iter().any(|it| it.write_to(var).is_some()) && only_limits(model, var))
        .collect()
}

/// The variables that something reads, given its own `reads`.
fn variables(reads: impl FnOnce(&mut dyn FnMut(Var))) -> Vec<Var> {
    let mut all = Vec::new();
    reads(&mut |var| all.push(var));
    checkpoint::spend(all.len());
    all
}

fn only_limits(model: &Model, counter: Var) -> bool {
    let start = model.reader(&model.start);
    let is_alone = |read: &[Var]| read.iter().all(|&var| var == counter);
    let allows = |condition: &Condition, truth: bool| {
        let read = variables(|note| condition.reads(note));
        !read.contains(&counter) || (is_alone(&read) && condition.holds(&start) == Ok(truth))
    };
    let allows_all = |tests: &[Test], condition: &Condition| {
        !tests.iter().any(|test| test.var == counter)
            && condition.conjuncts().into_iter().all(|part| allows(part, true))
    };
    let has_no_effect = |the_move: &Move| {
        let others = the_move.writes.iter().filter(|write| write.var != counter);
        let computed = others
            .filter_map(|write| if let Source::Compute(expr) = &write.source { Some(expr) } else { None });
        computed.chain([&the_move.cost]).all(|expr| !variables(|note| expr.reads(note)).contains(&counter))
    };
    let stays_in_range = |the_move: &Move| match the_move.write_to(counter) {
        Some(Source::Compute(expr)) if is_alone(&variables(|note| expr.reads(note))) => expr
            .evaluate_number(&start)
            .is_ok_and(|value| model.range_of(counter).is_some_and(|it| it.contains(&value))),
        source => source.is_none(),
    };
    let is_ignored_by = |rewrite: &Move| {
        has_no_effect(rewrite)
            && rewrite.write_to(counter).is_none()
            && !rewrite.tests.iter().any(|test| test.var == counter)
            && !variables(|note| rewrite.guard.reads(note)).contains(&counter)
    };
    model.moves.iter().all(|it| allows_all(&it.tests, &it.guard) && has_no_effect(it) && stays_in_range(it))
        && model.rewrites().skip(model.moves.len()).all(is_ignored_by)
        && model.goals.iter().all(|goal: &Goal| allows_all(&goal.tests, &goal.condition))
        && model.nevers.iter().all(|never| allows(&never.condition, false))
}

/// The same moves, in which these counters keep their first values. All that is asked of them then holds.
pub fn without_counters(model: &Model, counters: &[Var]) -> Model {
    let without = |the_move: &Move| Move {
        writes: the_move.writes.iter().filter(|write| !counters.contains(&write.var)).cloned().collect(),
        ..the_move.clone()
    };
    Model { moves: model.moves.iter().map(without).collect_vec().into(), ..model.clone() }
}
