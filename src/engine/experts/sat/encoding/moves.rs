//! The clauses that tie the actions to the last state.
//!
//! The values of one variable form a graph without cycles, whose edges are the actions. The clauses make the chosen
//! edges a path from the start: a fact is left at most once, and only if it was reached. The path ends at the fact that is
//! reached and not left. This is the state equation of a planning task, with every count 0 or 1.

use itertools::Itertools;
use smallvec::SmallVec;

use super::numbers::Sum;
use super::{Cases, Encoder, FactActions};
use crate::engine::experts::sat::actions::{Action, ActionId, Fact};
use crate::engine::experts::sat::formula::{FALSE, Literal, Literals, TRUE};
use crate::language::model::{Value, ValueSet, Var};

impl Encoder<'_> {
    pub(super) fn encode_moves(&mut self) {
        let actions = self.actions;
        self.made = actions.all.iter().map(|_| self.formula.variable()).collect();
        let unused =
            |_| FactActions { producers: SmallVec::new(), consumers: SmallVec::new(), reached: TRUE };
        self.facts = actions.values.iter().map(|values| values.iter().map(unused).collect()).collect();
        for (id, action) in actions.all.iter().enumerate() {
            for change in &action.changes {
                let position = |value| actions.values[change.var].iter().position(|&it| it == value);
                let [from, to] = [change.from, change.to].map(|value| position(value).expect("it is listed"));
                self.facts[change.var][from].consumers.push(id);
                self.facts[change.var][to].producers.push(id);
            }
        }
        self.last_values = (0..actions.values.len()).map(|var| self.encode_variable(var)).collect();
        for cell in self.model.cells().filter(|&cell| actions.values[cell].len() > 1) {
            for &(symbol, literal) in &self.last_values[cell] {
                self.cell_facts.resize(self.cell_facts.len().max(literal.index() + 1), None);
                self.cell_facts[literal.index()] = Some((cell, symbol));
            }
        }
    }

    fn encode_variable(&mut self, var: Var) -> Cases<Value> {
        let changes_once = self.actions.changes_once[var];
        let mut last_values = Cases::new();
        for (position, &value) in self.actions.values[var].iter().enumerate() {
            let FactActions { producers, consumers, .. } = &self.facts[var][position];
            let [producers, consumers] =
                [producers, consumers].map(|ids| ids.iter().map(|&id| self.made[id]).collect::<Literals>());
            let reached = if position == 0 { TRUE } else { self.formula.or(producers.iter().copied()) };
            let left = self.formula.or(consumers.iter().copied());
            self.formula.at_most_one(&consumers);
            self.formula.add([!left, reached]);
            self.facts[var][position].reached = reached;
            last_values.push((value, self.formula.and([reached, !left])));
            if !changes_once {
                // This follows from the rest, but not by propagation.
                self.formula.at_most_one(&producers);
            }
        }
        last_values
    }

    /// A cell and a symbol, such that the literal says that the cell ends with the symbol.
    pub(super) fn cell_fact(&self, literal: Literal) -> Option<Fact> {
        *self.cell_facts.get(literal.index())?
    }

    /// `None` for a value that the variable never holds.
    pub fn fact(&self, (var, value): Fact) -> Option<&FactActions> {
        Some(&self.facts[var][self.actions.values[var].iter().position(|&it| it == value)?])
    }

    /// The literal that says that the fact holds at some time.
    pub fn reached(&self, fact: Fact) -> Literal {
        self.fact(fact).map_or(FALSE, |fact| fact.reached)
    }

    /// The value that a variable surely ends with, in the present context.
    pub(super) fn known_value(&self, var: Var) -> Option<Value> {
        match self.last_values[var][..] {
            _ if self.actions.is_additive[var] => None,
            [(value, _)] => Some(value),
            _ => self.context.given.iter().find(|fact| fact.0 == var).map(|fact| fact.1),
        }
    }

    /// The values that a variable may end with, in the present context. It must not be an additive counter.
    pub(super) fn values(&self, var: Var) -> Cases<Value> {
        match self.known_value(var) {
            Some(value) => smallvec::smallvec![(value, TRUE)],
            None => self.last_values[var].clone(),
        }
    }

    /// The literal that says that a variable ends with one of these values. It must not be an additive counter.
    pub fn holds(&mut self, var: Var, values: &ValueSet) -> Literal {
        if let Some(value) = self.known_value(var) {
            return TRUE.is(values.contains(value));
        }
        let cases = &self.last_values[var];
        if let Some(only) = values.single() {
            return cases.iter().find(|case| case.0 == only).map_or(FALSE, |case| case.1);
        }
        let (inside, outside): (Literals, Literals) = cases.iter().partition_map(|&(value, literal)| {
            if values.contains(value) {
                itertools::Either::Left(literal)
            } else {
                itertools::Either::Right(literal)
            }
        });
        self.formula.among(&inside, &outside)
    }

    /// A sum over the actions that are made. `share` gives the part of an action's amount that goes with its change at
    /// some position. At most one action leaves each fact, so the sum has a term for each fact, and not for each action.
    pub fn sum_over_actions(&mut self, share: &dyn Fn(&Action, usize) -> i64) -> Sum {
        let mut sum = Sum::default();
        for var in 0..self.facts.len() {
            for position in 0..self.facts[var].len() {
                let case = |&id: &ActionId| {
                    let action = &self.actions.all[id];
                    let change = action.changes.iter().position(|change| change.var == var);
                    (share(action, change.expect("it changes the variable")), self.made[id])
                };
                let mut cases: Cases<i64> = self.facts[var][position].consumers.iter().map(case).collect();
                if cases.iter().any(|&(amount, _)| amount != 0) {
                    let is_left = self.formula.or(cases.iter().map(|case| case.1).collect_vec());
                    cases.push((0, !is_left));
                    cases.retain(|case| self.formula.simplified(case.1) != FALSE);
                    sum.add_term(self.merged(cases));
                }
            }
        }
        sum
    }
}
