//! Encoding conditions.
//!
//! The one operation is [`Encoder::require`]: unless a literal of the context is true, the condition has this truth. A
//! disjunction adds its simple parts to the context, so most conditions become clauses over the facts themselves, with no
//! variable of their own (Plaisted and Greenbaum, 1986).
//!
//! A part that would fault gets some fixed value. That loses no solution, since a state in which the part is evaluated is
//! no goal. If such a state is found, replaying it reports the fault.
//!
//! A comparison that is too large to encode is postponed. Each assignment that breaks it is then ruled out by itself.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{Cases, Context, Encoder};
use crate::engine::experts::sat::actions::Fact;
use crate::engine::experts::sat::formula::{FALSE, Literal, Literals, TRUE};
use crate::language::model::{
    Comparison, Condition, Expr, Reader, Region, State, Symbols, Value, ValueSet, Var,
};

/// A comparison of two variables is evaluated for each pair of their values, if there are no more pairs than this.
const MAX_TABLE: usize = 4096;

/// A comparison that waits until an assignment breaks it.
pub struct Postponed {
    context: Context,
    condition: Condition,
    truth: bool,
    is_too_large: bool,
}

/// A state in which the variables of `open` have those values, and each other has its only one.
pub(super) struct Supposed<'a> {
    pub encoder: &'a Encoder<'a>,
    pub open: &'a [Fact],
}

impl Reader for Supposed<'_> {
    fn value(&self, var: Var) -> Value {
        let supposed = self.open.iter().find(|fact| fact.0 == var).map(|fact| fact.1);
        supposed.or_else(|| self.encoder.known_value(var)).expect("no other open variable is read")
    }

    fn symbols(&self) -> &Symbols {
        &self.encoder.model.symbols
    }
}

/// Conditions of lower rank are encoded first.
pub(super) fn rank(condition: &Condition) -> u8 {
    match condition {
        Condition::Constant(_) | Condition::Holds(..) => 0,
        Condition::Compare(_, sides) => match &**sides {
            [Expr::Count(_), Expr::Constant(_)] => 0,
            [Expr::Measure(measure), _] if measure.places.varying.is_empty() => 1,
            _ => 2,
        },
        Condition::Any(parts) | Condition::All(parts) => parts.iter().map(rank).max().unwrap_or(0).max(1),
        Condition::Same(..) | Condition::Not(_) => 1,
    }
}

impl Encoder<'_> {
    /// Adds a clause, which need not hold if a literal of the context is true.
    pub(super) fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let mut clause = Literals::new();
        for literal in self.context.unless.iter().copied().chain(literals) {
            match self.formula.simplified(literal) {
                TRUE => return,
                FALSE => {}
                open => clause.push(open),
            }
        }
        if let [first, second] = clause[..]
            && !self.pairs.insert([first.min(second), first.max(second)])
        {
            return;
        }
        self.formula.add(clause);
    }

    /// Encodes something that need not hold if the literal is true.
    pub(super) fn unless<T>(&mut self, literal: Literal, encode: impl FnOnce(&mut Self) -> T) -> T {
        self.context.unless.push(literal);
        let result = encode(self);
        self.context.unless.pop();
        result
    }

    /// Whether what is encoded now holds in every solution.
    pub(super) fn is_unconditional(&self) -> bool {
        self.context.unless.iter().all(|&literal| self.formula.simplified(literal) == FALSE)
    }

    pub(super) fn require(&mut self, condition: &Condition, truth: bool) {
        if self.context.unless.iter().any(|&literal| self.formula.simplified(literal) == TRUE) {
            return;
        }
        match (condition, truth) {
            (Condition::Not(inner), _) => self.require(inner, !truth),
            (Condition::All(parts), true) | (Condition::Any(parts), false) => {
                for part in parts {
                    self.require(part, truth);
                }
            }
            (Condition::Any(parts) | Condition::All(parts), _) => self.require_any(parts, truth),
            (Condition::Constant(constant), _) => self.clause([TRUE.is(*constant == truth)]),
            (Condition::Holds(var, values), _) if !self.actions.is_additive[*var] => {
                self.require_cases(&self.values(*var), |value| values.contains(value) == truth);
            }
            _ => self.require_comparison(condition, truth, true),
        }
    }

    /// A literal that is true just when the condition holds, in any context.
    pub(super) fn literal(&mut self, condition: &Condition) -> Literal {
        let outer =
            std::mem::replace(&mut self.context, Context { is_definition: true, ..Context::default() });
        let literal = match condition {
            Condition::Constant(truth) => TRUE.is(*truth),
            Condition::Holds(var, values) if !self.actions.is_additive[*var] => self.holds(*var, values),
            Condition::Not(inner) => !self.literal(inner),
            Condition::All(parts) | Condition::Any(parts) => {
                let is_any = matches!(condition, Condition::Any(_));
                let mut inputs = Literals::new();
                for part in parts {
                    inputs.push(self.literal(part).is(is_any));
                    if inputs.last() == Some(&TRUE) {
                        break;
                    }
                }
                self.formula.or(inputs).is(is_any)
            }
            _ => self.define(condition),
        };
        self.context = outer;
        self.formula.simplified(literal)
    }

    fn define(&mut self, condition: &Condition) -> Literal {
        if let Some(&known) = self.definitions.get(condition) {
            return known;
        }
        let literal = self.formula.variable();
        for truth in [true, false] {
            self.unless(literal.is(!truth), |encoder| encoder.require(condition, truth));
        }
        self.definitions.insert(condition.clone(), literal);
        literal
    }

    /// Requires that one of the parts has this truth.
    fn require_any(&mut self, parts: &[Condition], truth: bool) {
        let (unless, given) = (self.context.unless.len(), self.context.given.len());
        let mut others = SmallVec::new();
        self.move_tests_to_context(parts, truth, &mut others);
        if !self.context.unless[unless..].contains(&TRUE) {
            let last = others.pop();
            let mut holding = Literals::new();
            for (part, truth) in others {
                holding.push(self.formula.variable());
                self.unless(!holding[holding.len() - 1], |encoder| encoder.require(part, truth));
            }
            self.context.unless.extend(holding);
            match last {
                Some((part, truth)) => self.require(part, truth),
                None => self.clause([]),
            }
        }
        self.context.unless.truncate(unless);
        self.context.given.truncate(given);
    }

    /// Adds each part of a disjunction that tests one variable to the context, and the rest to `others`.
    fn move_tests_to_context<'c>(
        &mut self,
        parts: &'c [Condition],
        truth: bool,
        others: &mut SmallVec<[(&'c Condition, bool); 2]>,
    ) {
        for part in parts {
            match (part, truth) {
                (Condition::Not(inner), _) => {
                    self.move_tests_to_context(std::slice::from_ref(inner), !truth, others)
                }
                (Condition::Any(inner), true) | (Condition::All(inner), false) => {
                    self.move_tests_to_context(inner, truth, others);
                }
                (Condition::Constant(constant), _) => self.context.unless.push(TRUE.is(*constant == truth)),
                (Condition::Holds(var, values), _) if !self.actions.is_additive[*var] => {
                    let literal = self.holds(*var, values).is(truth);
                    self.context.unless.push(self.formula.simplified(literal));
                    let failing =
                        self.last_values[*var].iter().filter(|case| values.contains(case.0) != truth);
                    if let Ok(&(value, _)) = failing.exactly_one() {
                        self.context.given.push((*var, value));
                    }
                }
                _ => others.push((part, truth)),
            }
        }
    }

    /// Requires one of the values that are accepted.
    pub(super) fn require_cases<T: Copy>(&mut self, cases: &Cases<T>, accepts: impl Fn(T) -> bool) {
        let (accepted, rejected): (Cases<T>, Cases<T>) =
            cases.iter().copied().partition(|case| accepts(case.0));
        if rejected.len() > 1 {
            self.clause(accepted.iter().map(|case| case.1));
        }
        for (_, literal) in rejected {
            self.clause([!literal]);
        }
    }

    /// Requires a pair of values that is accepted. This is the support encoding (Gent, 2002), in which propagation
    /// removes every value that has no partner left.
    pub(super) fn require_pair<A: Copy, B: Copy>(
        &mut self,
        left: &Cases<A>,
        right: &Cases<B>,
        accepts: impl Fn(A, B) -> bool,
    ) {
        match (&left[..], &right[..]) {
            (_, &[(only, _)]) => return self.require_cases(left, |value| accepts(value, only)),
            (&[(only, _)], _) => return self.require_cases(right, |value| accepts(only, value)),
            _ => {}
        }
        for &(value, literal) in left {
            self.require_support(literal, right, |other| accepts(value, other));
        }
        for &(value, literal) in right {
            self.require_support(literal, left, |other| accepts(other, value));
        }
    }

    fn require_support<T: Copy>(
        &mut self,
        literal: Literal,
        partners: &Cases<T>,
        accepts: impl Fn(T) -> bool,
    ) {
        let (accepted, rejected): (Cases<T>, Cases<T>) =
            partners.iter().copied().partition(|case| accepts(case.0));
        match rejected[..] {
            [] => {}
            [(_, only)] => self.clause([!literal, !only]),
            _ => self.clause(accepted.iter().map(|case| case.1).chain([!literal])),
        }
    }

    /// Requires a comparison, or a test that only the comparison of numbers can encode.
    fn require_comparison(&mut self, condition: &Condition, truth: bool, may_postpone: bool) {
        let sides = if let Condition::Compare(_, sides) = condition { &sides[..] } else { &[] };
        if let Some(cell) = sides.iter().find_map(|side| self.open_model_cell(side)) {
            for (value, literal) in self.values(cell) {
                self.context.given.push((cell, value));
                self.unless(!literal, |encoder| encoder.require(condition, truth));
                self.context.given.pop();
            }
            return;
        }
        // A group takes a variable for each cell of the board, and most of the groups that a rule speaks of never arise.
        let waits = may_postpone
            && sides.iter().any(counts_a_group)
            && !self.context.is_definition
            && !self.is_unconditional();
        if waits || self.encode_comparison(condition, truth).is_none() {
            let context = self.context.clone();
            self.postponed.push(Postponed {
                context,
                condition: condition.clone(),
                truth,
                is_too_large: !waits,
            });
        }
    }

    /// `None` if it is too large. Some clauses that follow from it may have been added even so.
    fn encode_comparison(&mut self, condition: &Condition, truth: bool) -> Option<()> {
        if self.require_by_table(condition, truth) {
            return Some(());
        }
        match condition {
            Condition::Compare(comparison, sides) => {
                self.require_compared(if truth { *comparison } else { comparison.negated() }, sides)
            }
            Condition::Same(first, second) => {
                let comparison = if truth { Comparison::Equal } else { Comparison::NotEqual };
                self.require_compared(comparison, &[Expr::Cell(*first), Expr::Cell(*second)])
            }
            Condition::Holds(counter, values) => self.require_counter_in(*counter, values, truth),
            _ => unreachable!("`require` takes the others apart"),
        }
    }

    fn require_counter_in(&mut self, counter: Var, values: &ValueSet, truth: bool) -> Option<()> {
        let cases = self.numbers(&Expr::Counter(counter))?;
        self.require_cases(&cases, |number| values.contains(number) == truth);
        Some(())
    }

    /// Encodes a condition that reads at most two open variables, however it is phrased, by trying all their values.
    fn require_by_table(&mut self, condition: &Condition, truth: bool) -> bool {
        if let Condition::Compare(_, sides) = condition
            && sides.iter().any(|side| matches!(side, Expr::Count(_) | Expr::Measure(_)))
        {
            return false;
        }
        let Some(open) = self.open_variables::<2>(|read| condition.reads(read)) else { return false };
        let indexed = |position: usize| -> Cases<(usize, Value)> {
            let values = open.get(position).map_or(smallvec::smallvec![(0, TRUE)], |&var| self.values(var));
            values
                .into_iter()
                .enumerate()
                .map(|(index, (value, literal))| ((index, value), literal))
                .collect()
        };
        let (left, right) = (indexed(0), indexed(1));
        if left.len() * right.len() > MAX_TABLE {
            return false;
        }
        let is_accepted = |first: Value, second: Value| {
            let open: SmallVec<[Fact; 2]> = open.iter().copied().zip([first, second]).collect();
            condition.holds(&Supposed { encoder: self, open: &open }).unwrap_or(false) == truth
        };
        let table = left
            .iter()
            .cartesian_product(&right)
            .map(|(((_, first), _), ((_, second), _))| is_accepted(*first, *second))
            .collect_vec();
        self.require_pair(&left, &right, |(row, _), (column, _)| table[row * right.len() + column]);
        true
    }

    /// The variables that something reads and whose values are not known, unless there are more than `N`, or an
    /// additive counter is among them.
    pub(super) fn open_variables<const N: usize>(
        &self,
        reads: impl FnOnce(&mut dyn FnMut(Var)),
    ) -> Option<SmallVec<[Var; N]>> {
        let (mut open, mut are_few) = (SmallVec::<[Var; N]>::new(), true);
        reads(&mut |var| {
            if are_few && self.known_value(var).is_none() && !open.contains(&var) {
                are_few = open.len() < N && !self.actions.is_additive[var];
                if are_few {
                    open.push(var);
                }
            }
        });
        are_few.then_some(open)
    }

    /// A cell whose symbol is not known, and is the one that a count looks for, as in `?d if count(?d at row) > 0`.
    fn open_model_cell(&self, expr: &Expr) -> Option<Var> {
        let is_open = |cell: &Var| self.known_value(*cell).is_none();
        match expr {
            Expr::Count(count) => count.filter.like.iter().copied().find(is_open),
            Expr::Measure(measure) => {
                let of_regions = measure.places.varying.iter().flat_map(|region| match region {
                    Region::Ray { until: filter, .. } | Region::Group { members: filter, .. } => {
                        &filter.like[..]
                    }
                    Region::Marked { .. } => &[],
                });
                measure.filter.like.iter().chain(of_regions).copied().find(is_open)
            }
            Expr::Binary(_, sides) => sides.iter().find_map(|side| self.open_model_cell(side)),
            _ => None,
        }
    }

    /// Whether some comparison was too large to encode.
    pub fn is_partial(&self) -> bool {
        self.postponed.iter().any(|postponed| postponed.is_too_large)
    }

    /// Deals with the postponed conditions that the last assignment breaks, and says whether there were any.
    pub(super) fn encode_broken_conditions(&mut self, state: &State) -> bool {
        let reader = self.model.reader(state);
        let is_broken = |postponed: &mut Postponed| {
            postponed.context.unless.iter().all(|&literal| self.formula.is_true(!literal))
                && postponed.condition.holds(&reader) == Ok(!postponed.truth)
        };
        let broken = self.postponed.extract_if(.., is_broken).collect_vec();
        let has_broken = !broken.is_empty();
        for postponed in broken {
            self.context = postponed.context.clone();
            if postponed.is_too_large {
                let mut differences = Vec::new();
                postponed.condition.reads(&mut |var| differences.extend(self.differences(var)));
                self.clause(differences);
                self.postponed.push(postponed);
            } else {
                self.require_comparison(&postponed.condition, postponed.truth, false);
            }
        }
        self.context = Context::default();
        has_broken
    }
}

fn counts_a_group(expr: &Expr) -> bool {
    let Expr::Measure(measure) = expr else { return false };
    measure.places.varying.iter().any(|region| matches!(region, Region::Group { .. }))
}
