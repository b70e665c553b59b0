//! The cells in which the `never`s do not let a symbol stand.
//!
//! A constraint that reads one cell is tried on each symbol of that cell. One that depends only on where a unique token
//! is, such as a sum of its coordinates, is tried with the token in each cell.

use foldhash::HashSet;
use itertools::Itertools;

use super::Task;
use super::mentions::symbols_mentioned;
use super::normal_form::state_constraints;
use super::partial_evaluation::Only;
use crate::language::model::{Condition, Value, Var};

pub struct ForbiddenFacts {
    facts: HashSet<(Var, Value)>,
    /// Whether the `never`s say no more than this.
    pub is_complete: bool,
}

impl ForbiddenFacts {
    /// `counts` has the number of cells that hold each symbol, where no move changes it.
    pub fn find(task: &Task, counts: &[Option<usize>]) -> Self {
        let mut forbidden = Self { facts: HashSet::default(), is_complete: true };
        for constraint in state_constraints(&task.model) {
            if let Some(facts) =
                of_one_cell(task, &constraint).or_else(|| of_one_token(task, counts, &constraint))
            {
                forbidden.facts.extend(facts);
                continue;
            }
            forbidden.is_complete = false;
            // A fault in this constraint would be reported before any later one could forbid the state.
            if task.can_fault(&constraint) {
                break;
            }
        }
        forbidden
    }

    pub fn contains(&self, cell: Var, symbol: Value) -> bool {
        self.facts.contains(&(cell, symbol))
    }

    /// Whether there is any cell in which the symbol may not stand.
    pub fn restricts(&self, symbol: Value) -> bool {
        self.facts.iter().any(|&(_, forbidden)| forbidden == symbol)
    }
}

/// What the constraint forbids, if it reads just one cell.
fn of_one_cell(task: &Task, constraint: &Condition) -> Option<Vec<(Var, Value)>> {
    let mut read = HashSet::default();
    constraint.reads(&mut |var| read.extend([var]));
    let cell = read.into_iter().exactly_one().ok().filter(|&var| task.model.is_cell(var))?;
    let mut facts = Vec::new();
    for symbol in task.domains[cell].values() {
        if !constraint.holds(&Only(&task.model.symbols, symbol)).ok()? {
            facts.push((cell, symbol));
        }
    }
    Some(facts)
}

/// What the constraint forbids, if it depends only on the place of a symbol that always stands in just one cell.
fn of_one_token(task: &Task, counts: &[Option<usize>], constraint: &Condition) -> Option<Vec<(Var, Value)>> {
    let model = &task.model;
    let symbol = symbols_mentioned(constraint, model.cell_count())?.into_iter().exactly_one().ok()?;
    if counts[symbol as usize] != Some(1) {
        return None;
    }
    let origin = model.cells().find(|&cell| model.start.values[cell] == symbol)?;
    let mut state = model.start.clone();
    let mut facts = Vec::new();
    for cell in task.changing_variables().filter(|&var| model.is_cell(var)) {
        state.values.swap(origin, cell);
        if !constraint.holds(&model.reader(&state)).ok()? {
            facts.push((cell, symbol));
        }
        state.values.swap(origin, cell);
    }
    Some(facts)
}
