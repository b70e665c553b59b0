//! Goals that need a symbol where it can never be, or a number that a counter never has.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::engine::analysis::sums::{StepLimit, Unfinished, targets};
use crate::engine::proof::{CellSymbols, CounterValues, Reason};
use crate::engine::task::domains::Domain;
use crate::engine::task::views::Relaxed;
use crate::language::model::{Model, Move, Source, State, Value, Var, test_on};

/// Following counters is worth no more than this, since searching them costs about the same.
const STEPS_FOR_COUNTERS: usize = 1 << 18;

/// A proof lists a counter's values, so it cannot speak of one with a wider range.
const WIDEST_COUNTER: u64 = 4096;

pub fn refute(
    compiled: &Model,
    relaxed: &Relaxed,
    step_limit: &mut StepLimit,
) -> Result<Option<Reason>, Unfinished> {
    let cells = compiled.cell_count();
    let mut domains = relaxed.domains.clone();
    let mut reads_counters = false;
    for goal in &compiled.goals {
        goal.condition.reads(&mut |var| reads_counters |= var >= cells);
    }
    if reads_counters
        && let Some(reached) =
            step_limit.attempt(STEPS_FOR_COUNTERS, |step_limit| counter_values(relaxed, step_limit))?
    {
        domains
            .splice(cells.., reached.into_iter().map(|values| Domain::Symbols(values.into_iter().collect())));
    }
    if !targets(compiled, &domains, step_limit)?.is_empty() {
        return Ok(None);
    }
    let mut blamed = BTreeSet::new();
    for goal in &compiled.goals {
        match goal.tests.iter().find(|test| !domains[test.var].meets(&test.values)) {
            Some(test) => blamed.extend([test.var]),
            None => goal.condition.reads(&mut |var| blamed.extend([var])),
        }
    }
    let mut alike = BTreeMap::<Vec<Value>, Vec<_>>::new();
    let mut counters = Vec::new();
    for var in blamed {
        let values = || domains[var].values().collect();
        match compiled.counter(var) {
            Some(counter)
                if domains[var].size()
                    < Domain::Range(*counter.range.start(), *counter.range.end()).size() =>
            {
                counters.push(CounterValues { counter: counter.name.clone(), values: values() });
            }
            None if domains[var].size() < compiled.symbols.count() as u64 => {
                alike.entry(values()).or_default().push(compiled.board.point(var));
            }
            _ => {}
        }
    }
    let names = |symbols: Vec<Value>| {
        symbols.iter().map(|&symbol| compiled.symbols.name(symbol).to_owned()).collect()
    };
    let cells = alike.into_iter().map(|(symbols, at)| CellSymbols { symbols: names(symbols), at }).collect();
    Ok(Some(Reason::OutOfReach { cells, counters }))
}

/// For each counter, the values that moves can give it from the values that all have had so far.
fn counter_values(relaxed: &Relaxed, step_limit: &mut StepLimit) -> Result<Vec<BTreeSet<Value>>, Unfinished> {
    let model = &relaxed.model;
    let cells = relaxed.model.cell_count();
    if model
        .counters
        .iter()
        .any(|counter| counter.range.end().abs_diff(*counter.range.start()) >= WIDEST_COUNTER)
    {
        return Err(Unfinished::TooLarge);
    }
    let mut reached = model.start.values[cells..].iter().map(|&value| BTreeSet::from([value])).collect_vec();
    let mut state = model.start.clone();
    loop {
        let mut has_grown = false;
        for the_move in
            model.moves.iter().filter(|the_move| the_move.writes.iter().any(|write| write.var >= cells))
        {
            let read = read_by(the_move, cells);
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
                for (var, value) in new_counts(model, the_move, &state).unwrap_or_default() {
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
fn read_by(the_move: &Move, cells: usize) -> Vec<Var> {
    let mut read = the_move.tests.iter().map(|test| test.var).filter(|&var| var >= cells).collect_vec();
    the_move.guard.reads(&mut |var| read.push(var));
    for write in &the_move.writes {
        if let Source::Compute(expr) = &write.source {
            expr.reads(&mut |var| read.push(var));
        }
    }
    read.into_iter().sorted().dedup().collect()
}

fn new_counts(model: &Model, the_move: &Move, state: &State) -> Option<Vec<(Var, Value)>> {
    let reader = model.reader(state);
    if the_move.guard.holds(&reader) == Ok(false) {
        return None;
    }
    let counts = the_move.writes.iter().filter_map(|write| Some((write, model.counter(write.var)?)));
    let counts = counts.map(|(write, counter)| {
        let value = match &write.source {
            Source::Compute(expr) => expr.evaluate_number(&reader).ok(),
            Source::Constant(value) => Some(*value),
            Source::Copy(_) | Source::Cycle(_) => None,
        };
        Some((write.var, value.filter(|value| counter.range.contains(value))?))
    });
    counts.collect()
}
