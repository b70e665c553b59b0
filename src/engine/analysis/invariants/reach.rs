//! Goals that need a symbol in a cell where it can never be, or a value that a counter never has.
//!
//! The domains of the task already say which symbols each cell can hold. For counters, this file works out tighter
//! sets of values by a fixed point over the moves.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::engine::analysis::sums::{StepLimit, Unfinished, goal_regions};
use crate::engine::proof::{CellSymbols, CounterValues, Reason};
use crate::engine::task::domains::Domain;
use crate::engine::task::views::Relaxed;
use crate::language::model::{Model, Move, Source, State, Value, Var, test_on};

/// Working out the counters' values is worth no more steps than this, since a search would cost about the same.
const STEPS_FOR_COUNTERS: usize = 1 << 18;

/// A proof lists a counter's values, so it cannot speak of one with a wider range.
const MAX_COUNTER_RANGE: u64 = 4096;

/// If no goal can be met within the values that are reachable, the proof lists those of the variables that are to
/// blame.
pub fn refute(
    compiled: &Model,
    relaxed: &Relaxed,
    step_limit: &mut StepLimit,
) -> Result<Option<Reason>, Unfinished> {
    let cells = compiled.cell_count();
    let mut domains = relaxed.domains.clone();
    let mut reads_counters = false;
    for goal in compiled.goals.iter() {
        goal.condition.reads(&mut |var| reads_counters |= !compiled.is_cell(var));
    }
    if reads_counters
        && let Some(reached) =
            step_limit.attempt(STEPS_FOR_COUNTERS, |step_limit| counter_values(relaxed, step_limit))?
    {
        domains
            .splice(cells.., reached.into_iter().map(|values| Domain::Symbols(values.into_iter().collect())));
    }
    if !goal_regions(compiled, &domains, step_limit)?.is_empty() {
        return Ok(None);
    }
    let mut blamed = BTreeSet::new();
    for goal in compiled.goals.iter() {
        match goal.tests.iter().find(|test| !domains[test.var].meets(&test.values)) {
            Some(test) => blamed.extend([test.var]),
            None => goal.condition.reads(&mut |var| blamed.extend([var])),
        }
    }
    // Cells that can hold the same symbols share one entry of the proof.
    let mut cells_by_symbols = BTreeMap::<Vec<Value>, Vec<_>>::new();
    let mut counters = Vec::new();
    for var in blamed {
        let values = || domains[var].values().collect();
        match compiled.range_of(var) {
            Some(range) if domains[var].size() < Domain::Range(*range.start(), *range.end()).size() => {
                counters.push(CounterValues { counter: compiled.number_name(var), values: values() });
            }
            None if domains[var].size() < compiled.symbols.count() as u64 => {
                cells_by_symbols.entry(values()).or_default().push(compiled.board.point(var));
            }
            _ => {}
        }
    }
    let names = |symbols: Vec<Value>| {
        symbols.iter().map(|&symbol| compiled.symbols.name(symbol).to_owned()).collect()
    };
    let cells = cells_by_symbols
        .into_iter()
        .map(|(symbols, at)| CellSymbols { symbols: names(symbols), at })
        .collect();
    Ok(Some(Reason::OutOfReach { cells, counters }))
}

/// For each counter, a superset of its reachable values. Each move is tried on every combination of the values found
/// so far, until no new value turns up.
fn counter_values(relaxed: &Relaxed, step_limit: &mut StepLimit) -> Result<Vec<BTreeSet<Value>>, Unfinished> {
    let model = &relaxed.model;
    let cells = relaxed.model.cell_count();
    if model
        .counters
        .iter()
        .any(|counter| counter.range.end().abs_diff(*counter.range.start()) >= MAX_COUNTER_RANGE)
    {
        return Err(Unfinished::TooLarge);
    }
    let mut reached = model.start.values[cells..].iter().map(|&value| BTreeSet::from([value])).collect_vec();
    let mut state = model.start.clone();
    loop {
        let mut has_grown = false;
        for the_move in model
            .moves
            .iter()
            .filter(|the_move| the_move.writes.iter().any(|write| !model.is_cell(write.var)))
        {
            let read = read_by(model, the_move);
            let choices = read.iter().map(|&var| {
                let mut values = match var.checked_sub(cells) {
                    Some(counter) => reached[counter].iter().copied().collect_vec(),
                    None => relaxed.domains[var].values().collect(),
                };
                values.retain(|&value| test_on(&the_move.tests, var).is_none_or(|test| test.contains(value)));
                values
            });
            for values in choices.collect_vec().into_iter().multi_cartesian_product() {
                step_limit.spend(16 * (1 + values.len()))?;
                for (&var, value) in read.iter().zip(values) {
                    state.values[var] = value;
                }
                for (var, value) in counter_writes(model, the_move, &state).unwrap_or_default() {
                    has_grown |= reached[var - cells].insert(value);
                }
            }
            step_limit.spend(64)?;
        }
        let is_full = |(values, domain): (&BTreeSet<Value>, &Domain)| values.len() as u64 == domain.size();
        if !has_grown || reached.iter().zip(&relaxed.domains[cells..]).all(is_full) {
            return Ok(reached);
        }
    }
}

/// The variables that decide what a move does to the counters.
fn read_by(model: &Model, the_move: &Move) -> Vec<Var> {
    let mut read =
        the_move.tests.iter().map(|test| test.var).filter(|&var| !model.is_cell(var)).collect_vec();
    the_move.guard.reads(&mut |var| read.push(var));
    for write in &the_move.writes {
        if let Source::Compute(expr) = &write.source {
            expr.reads(&mut |var| read.push(var));
        }
    }
    read.into_iter().sorted_unstable().dedup().collect()
}

/// The values that the move writes to counters in this state. Returns `None` if it cannot be made there.
fn counter_writes(model: &Model, the_move: &Move, state: &State) -> Option<Vec<(Var, Value)>> {
    let reader = model.reader(state);
    if the_move.guard.holds(&reader) == Ok(false) {
        return None;
    }
    let mut written = Vec::new();
    for write in &the_move.writes {
        let Some(range) = model.range_of(write.var) else { continue };
        let value = match &write.source {
            Source::Compute(expr) => expr.evaluate_number(&reader).ok()?,
            Source::Constant(value) => *value,
            Source::Copy(_) | Source::Cycle(_) => return None,
        };
        if !range.contains(&value) {
            return None;
        }
        written.push((write.var, value));
    }
    Some(written)
}
