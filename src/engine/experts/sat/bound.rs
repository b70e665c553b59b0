//! A lower bound on the cost, by counting.
//!
//! Where every solution costs the same, a SAT solver can take very long to see that none is cheaper. A small linear
//! program sees it at once. It is an operator-counting heuristic (Pommerening and others, 2014) that forgets where the cells
//! are: the actions must together take the number of each symbol from that of the start to one that the last state can have.

use std::collections::BTreeMap;

use itertools::Itertools;
use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::encoding::{Encoder, KnownCount};
use super::formula::{FALSE, TRUE};
use crate::language::model::{Cost, Value};

/// With more kinds of action than this, the program would take longer than it is worth.
const MAX_KINDS: usize = 400;
/// More than the rounding error of the program's solution, as a part of it.
const TOLERANCE: f64 = 1e-6;

/// All that the program knows of an action.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    /// What it does to the number of each symbol.
    gains: BTreeMap<Value, i64>,
    /// How many cells it changes for the first time.
    fresh_cells: usize,
}

pub fn least_cost(encoder: &Encoder, cost_of: &dyn Fn(usize) -> Cost) -> Cost {
    let model = encoder.model;
    let mut kinds: BTreeMap<Kind, Cost> = BTreeMap::new();
    for (id, action) in encoder.actions.all.iter().enumerate() {
        if encoder.formula.simplified(encoder.made[id]) == FALSE {
            continue;
        }
        let mut kind = Kind { gains: BTreeMap::new(), fresh_cells: 0 };
        for change in action.changes.iter().filter(|change| model.is_cell(change.var)) {
            *kind.gains.entry(change.from).or_default() -= 1;
            *kind.gains.entry(change.to).or_default() += 1;
            kind.fresh_cells += usize::from(change.from == model.start.values[change.var]);
        }
        kinds.entry(kind).and_modify(|cost| *cost = cost_of(id).min(*cost)).or_insert(cost_of(id));
    }
    if kinds.is_empty() || kinds.len() > MAX_KINDS {
        return 0;
    }
    let mut program = Problem::new(OptimizationDirection::Minimize);
    let counts = kinds.iter().map(|(kind, &cost)| (program.add_var(cost as f64, (0.0, f64::INFINITY)), kind));
    let counts = counts.collect_vec();
    for (symbol, [least, most]) in gains_needed(encoder) {
        let gains =
            counts.iter().filter_map(|&(count, kind)| Some((count, *kind.gains.get(&symbol)? as f64)));
        let gains = gains.collect_vec();
        if !gains.is_empty() {
            program.add_constraint(&gains, ComparisonOp::Ge, least as f64);
            program.add_constraint(&gains, ComparisonOp::Le, most as f64);
        }
    }
    let changed = counts.iter().map(|&(count, kind)| (count, kind.fresh_cells as f64)).collect_vec();
    program.add_constraint(&changed, ComparisonOp::Ge, cells_to_change(encoder) as f64);
    let solution = program.solve().ok().and_then(|outcome| outcome.into_solution().ok());
    solution
        .map_or(0, |solution| (solution.objective() * (1.0 - TOLERANCE) - TOLERANCE).ceil().max(0.0) as Cost)
}

/// For each symbol, the least and the most by which its number can differ between the start and the last state.
fn gains_needed(encoder: &Encoder) -> BTreeMap<Value, [i64; 2]> {
    let mut gains: BTreeMap<Value, [i64; 2]> = BTreeMap::new();
    for cell in encoder.model.cells() {
        for (position, &value) in encoder.actions.values[cell].iter().enumerate() {
            let last = encoder.last_values[cell].iter().find(|case| case.0 == value);
            let ends_so = last.map_or(FALSE, |case| encoder.formula.simplified(case.1));
            let [least, most] = gains.entry(value).or_default();
            *least += i64::from(ends_so == TRUE) - i64::from(position == 0);
            *most += i64::from(ends_so != FALSE) - i64::from(position == 0);
        }
    }
    gains
}

/// How many cells must change, going by counts that no one change can serve two of. They are picked greedily, in a few
/// orders.
fn cells_to_change(encoder: &Encoder) -> usize {
    let start = &encoder.model.start.values;
    let demand = |KnownCount { cells, symbols, least, most }: &KnownCount| {
        let at_first = cells.iter().filter(|&&cell| symbols.contains(start[cell])).count();
        let (changes, wanted) = if at_first < *least {
            (least - at_first, true)
        } else {
            (at_first.saturating_sub(*most), false)
        };
        let facts = cells.iter().filter(|&&cell| symbols.contains(start[cell]) != wanted).flat_map(|&cell| {
            let values =
                encoder.actions.values[cell].iter().filter(|&&value| symbols.contains(value) == wanted);
            values.map(move |&value| (cell, value))
        });
        (changes > 0).then(|| (changes, facts.collect_vec()))
    };
    let demands = encoder.known_counts.iter().filter_map(demand).collect_vec();
    let packed = |order: Vec<&(usize, Vec<(usize, Value)>)>| {
        let mut used = foldhash::HashSet::default();
        let mut total = 0;
        for (changes, facts) in order {
            if !facts.iter().any(|fact| used.contains(fact)) {
                used.extend(facts.iter().copied());
                total += changes;
            }
        }
        total
    };
    // The cells of a row have numbers close together, so this order takes all the rows before it takes anything else.
    let rows_first =
        demands.iter().sorted_by_cached_key(|(_, facts)| Some(facts.last()?.0 - facts.first()?.0));
    let largest_first = demands.iter().sorted_by_cached_key(|(changes, _)| std::cmp::Reverse(*changes));
    packed(rows_first.collect()).max(packed(largest_first.collect())).max(packed(demands.iter().collect()))
}
