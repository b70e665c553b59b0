//! The cells in which it matters to a condition whether the player or the ground is there.
//!
//! While the player walks between other cells, the condition keeps its value, so it need not be evaluated at each step.

use fixedbitset::FixedBitSet;

use super::analysis::Analysis;
use super::positions::Positions;
use super::transitions::Transition;
use crate::language::checkpoint;
use crate::language::model::{Condition, Count, Expr, Source, Test, ValueSet, Var};

pub struct SensitiveCells<'a> {
    analysis: &'a Analysis<'a>,
    positions: &'a Positions,
    variables: FixedBitSet,
}

impl<'a> SensitiveCells<'a> {
    pub fn new(analysis: &'a Analysis, positions: &'a Positions) -> Self {
        Self { analysis, positions, variables: FixedBitSet::with_capacity(analysis.task.model.var_count()) }
    }

    pub fn has(&self, position: usize) -> bool {
        self.variables[self.analysis.atoms.variable(self.positions.list[position].player)]
    }

    pub fn add_nevers(&mut self) {
        for never in self.analysis.task.model.nevers.iter() {
            self.add_condition(&never.condition);
        }
    }

    pub fn add_tests(&mut self, tests: &[Test]) {
        for test in tests {
            self.add_test(test.var, &test.values);
        }
    }

    fn add_test(&mut self, var: Var, values: &ValueSet) {
        checkpoint::spend(4);
        let atoms = self.analysis.atoms;
        let mut here = atoms
            .of_variable(var)
            .filter_map(|atom| self.positions.of(atom))
            .map(|it| &self.positions.list[it]);
        if here.any(|it| values.contains(atoms.value(it.player)) != values.contains(atoms.value(it.ground))) {
            self.variables.insert(var);
        }
    }

    /// All that a transition reads or writes.
    pub fn add_transition(&mut self, transition: &Transition) {
        self.add_tests(&transition.tests);
        self.variables.extend(transition.the_move.writes.iter().map(|write| write.var));
        self.add_condition(&transition.the_move.guard);
        self.add_expr(&transition.the_move.cost);
        for write in &transition.the_move.writes {
            if let Source::Compute(expr) = &write.source {
                self.add_expr(expr);
            }
        }
    }

    pub fn add_condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Holds(var, values) => self.add_test(*var, values),
            Condition::Compare(_, sides) => sides.iter().for_each(|side| self.add_expr(side)),
            Condition::Not(inner) => self.add_condition(inner),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|part| self.add_condition(part))
            }
            Condition::Constant(_) | Condition::Same(..) => {
                condition.reads(&mut |var| self.variables.insert(var))
            }
        }
    }

    pub fn add_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Count(count) if let Some(symbols) = count.filter.fixed_symbols() => {
                if !self.is_same_everywhere(count, &symbols) {
                    count.cells.iter().for_each(|&cell| self.add_test(cell, &symbols));
                }
            }
            Expr::Binary(_, sides) => sides.iter().for_each(|side| self.add_expr(side)),
            Expr::Total(_, terms) => {
                for (condition, term) in terms.iter() {
                    self.add_condition(condition);
                    self.add_expr(term);
                }
            }
            _ => expr.reads(&mut |var| self.variables.insert(var)),
        }
    }

    /// Whether the player adds the same to the count wherever it stands, as it does to a count of the whole board.
    fn is_same_everywhere(&self, count: &Count, symbols: &ValueSet) -> bool {
        checkpoint::spend(self.positions.list.len());
        let atoms = self.analysis.atoms;
        let counted = |atom| {
            i8::from(
                symbols.contains(atoms.value(atom))
                    && count.cells.binary_search(&atoms.variable(atom)).is_ok(),
            )
        };
        itertools::Itertools::all_equal(
            &mut self.positions.list.iter().map(|it| counted(it.player) - counted(it.ground)),
        )
    }
}
