//! Relaxed reachability, and checking a proof that the goal needs a value which never appears.
//!
//! Each variable has a set of values, which begins as its value at the start. A worklist of moves adds
//! whatever they can write, until a fixed point is reached. The sets are kept for each variable separately,
//! so they may hold too much, but never too little.

use std::collections::VecDeque;

use itertools::Itertools;

use super::cases::{Bounds, Case, Values};
use super::names::{find_cell, find_counter, find_symbol};
use super::outcome::{GoalFacts, ProofError};
use super::sums;
use crate::engine::proof::reason::{CellSymbols, CounterValues};
use crate::language::model::{Model, Source, Value, Var, Write, next_in_cycle};

/// This many cases are shared out among the moves, so that one pass over them takes a bounded time.
const MAX_CASES_PER_PASS: usize = 1 << 18;

pub fn reachable(model: &Model) -> Bounds<'_> {
    let unrestricted = Bounds::unrestricted(model);
    let values = model.start.values.iter().map(|&value| Some([value].into())).collect();
    let mut bounds =
        Bounds { model, values, max_cases: (MAX_CASES_PER_PASS / (model.moves.len() + 4)).max(256) };

    let readers = readers(model);
    let mut queue: VecDeque<usize> = (0..model.moves.len()).collect();
    let mut is_queued = vec![true; model.moves.len()];
    while let Some(id) = queue.pop_front() {
        is_queued[id] = false;
        let cases = bounds.move_cases(&model.moves[id]);
        let outputs = |write| {
            let each = cases.iter().map(|case| written(&bounds, case, write));
            (write, each.collect::<Option<Vec<_>>>().map(|each| each.concat()))
        };
        for (write, new) in model.moves[id].writes.iter().map(outputs).collect_vec() {
            let (Some(old), all) = (&bounds.values[write.var], &unrestricted.values[write.var]) else {
                continue;
            };
            let grown = match new.filter(|_| all.is_some()) {
                Some(new) => Some(old.iter().copied().chain(new).sorted_unstable().dedup().collect()),
                None => all.clone(),
            };
            if grown.as_ref() != Some(old) {
                bounds.values[write.var] = grown;
                for &reader in &readers[write.var] {
                    if !is_queued[reader] {
                        is_queued[reader] = true;
                        queue.push_back(reader);
                    }
                }
            }
        }
    }
    bounds
}

/// For each variable, the moves that look at it.
fn readers(model: &Model) -> Vec<Vec<usize>> {
    let mut readers = vec![Vec::new(); model.var_count()];
    for (id, the_move) in model.moves.iter().enumerate() {
        let mut read = |var: Var| readers[var].push(id);
        for test in &the_move.tests {
            read(test.var);
        }
        the_move.guard.reads(&mut read);
        for write in &the_move.writes {
            match &write.source {
                Source::Constant(_) => {}
                Source::Copy(cell) => read(*cell),
                Source::Cycle(_) => read(write.var),
                Source::Compute(expr) => expr.reads(&mut read),
            }
        }
    }
    readers
}

/// The values that a write can give in a case, or `None` if it could be anything.
fn written(bounds: &Bounds, case: &Case, write: &Write) -> Option<Vec<Value>> {
    Some(match &write.source {
        Source::Copy(cell) => bounds.values(case, *cell)?.to_vec(),
        Source::Cycle(cycle) => {
            bounds.values(case, write.var)?.iter().map(|&old| next_in_cycle(cycle, old)).collect()
        }
        other => vec![bounds.counter_value(case, other)?],
    })
}

/// Checks that the listed values include all within the bounds, and that no goal can be met with them alone.
pub fn check(
    bounds: &Bounds,
    cells: &[CellSymbols],
    counters: &[CounterValues],
) -> Result<GoalFacts, ProofError> {
    let model = bounds.model;
    let mut claimed = Bounds { max_cases: bounds.max_cases, ..Bounds::unrestricted(model) };
    let mut claim = |var: Var, listed: &Values, name: String| {
        let values = bounds.values[var].as_ref();
        claimed.values[var] = Some(listed.clone());
        let is_true =
            values.is_some_and(|values| values.iter().all(|value| listed.binary_search(value).is_ok()));
        if is_true { Ok(()) } else { Err(ProofError::Unlisted(name)) }
    };
    for CellSymbols { symbols, at } in cells {
        let symbols: Vec<Value> = symbols.iter().map(|name| find_symbol(model, name)).try_collect()?;
        let listed = symbols.into_iter().sorted_unstable().dedup().collect();
        for &(x, y) in at {
            claim(find_cell(model, (x, y))?, &listed, format!("the cell ({x}, {y})"))?;
        }
    }
    for CounterValues { counter, values } in counters {
        let listed = values.iter().copied().sorted_unstable().dedup().collect();
        claim(find_counter(model, counter)?, &listed, format!("the counter {counter}"))?;
    }
    // With no sums to tell a goal from the start, this passes only if no goal lies within the claim.
    sums::check_invariants(&claimed, &[])
}
