//! Sums whose terms each read one variable, as a table for each term.
//!
//! A table is indexed by the variable's code, so the sum is a loop of lookups and not a walk through a tree.

use super::{Field, Layout};
use crate::engine::task::partial_evaluation::Only;
use crate::language::model::{Condition, Expr, Symbols};

/// A shorter sum is as quick to evaluate as it is written.
const MIN_TERMS: usize = 3;
/// All the tables of one puzzle together have no more entries than this.
const MAX_ENTRIES: usize = 1 << 18;
/// With no entry above this, no sum of them can overflow.
const MAX_VALUE: u64 = 1 << 40;

/// What a field adds to a sum, by its code.
pub type FieldTable = (Field, Box<[i64]>);

pub struct TermTables {
    pub values: Vec<FieldTable>,
    /// For the terms that can fault: 1 where they do.
    pub faults: Vec<FieldTable>,
}

impl TermTables {
    /// `entries` counts the entries that have been worked out for the puzzle so far.
    pub fn of(
        layout: &Layout,
        symbols: &Symbols,
        terms: &[(Condition, Expr)],
        entries: &mut usize,
    ) -> Option<Self> {
        if terms.len() < MIN_TERMS {
            return None;
        }
        let mut tables = Self { values: Vec::new(), faults: Vec::new() };
        for (condition, term) in terms {
            let mut read = Vec::new();
            condition.reads(&mut |var| read.push(var));
            term.reads(&mut |var| read.push(var));
            read.dedup();
            if read.len() > 1 {
                return None;
            }
            // A constant term is given a table for the first variable.
            let var = read.first().copied().unwrap_or(0);
            let domain = &layout.domains[var];
            *entries = entries.saturating_add(usize::try_from(domain.size()).ok()?);
            if *entries > MAX_ENTRIES {
                return None;
            }
            let added = |value| {
                let state = Only(symbols, value);
                if condition.holds(&state).ok()? { term.evaluate_number(&state).ok() } else { Some(0) }
            };
            let added: Vec<Option<i64>> = domain.values().map(added).collect();
            if added.iter().flatten().any(|number| number.unsigned_abs() > MAX_VALUE) {
                return None;
            }
            let field = layout.fields[var];
            if added.contains(&None) {
                tables.faults.push((field, added.iter().map(|number| i64::from(number.is_none())).collect()));
            }
            tables.values.push((field, added.iter().map(|number| number.unwrap_or(0)).collect()));
        }
        Some(tables)
    }
}
