//! Encoding expressions, and comparisons of them.
//!
//! An expression has one of two forms. Counts and sums stay a [`Sum`] of terms, which `linear` compares with a bound. Any
//! other expression has a literal for each of its values, which is called the direct encoding. An operator is then a
//! table over the values of its operands.

use itertools::Itertools;

use super::conditions::Supposed;
use super::{Cases, Encoder, KnownCount};
use crate::engine::experts::sat::actions::Action;
use crate::engine::experts::sat::formula::{FALSE, Literal, Literals, TRUE};
use crate::engine::task::partial_evaluation::Only;
use crate::language::model::{Comparison, Condition, Count, Expr, Layer, Operator, Quantity, Term, Var};

/// The most pairs of values for which one operator is worked out.
const MAX_PAIRS: usize = 100_000;
/// With no larger numbers than this in its terms, no sum overflows.
const MAX_MAGNITUDE: i64 = 1 << 40;
/// What a part comes to if it would fault.
const ON_FAULT: Term = Term::Number(0);
/// What a `min` or a `max` is before its first term. No symbol has this number.
const NOTHING: Term = Term::Symbol(-1);

#[derive(Clone, Default)]
pub struct Sum {
    pub constant: i64,
    /// Each has at least two values, which ascend from 0.
    pub terms: Vec<Cases<i64>>,
}

impl Sum {
    /// The cases must have different values.
    pub fn add_term(&mut self, mut cases: Cases<i64>) {
        cases.sort_unstable();
        let least = cases.first().map_or(0, |case| case.0);
        self.constant += least;
        if cases.len() > 1 {
            for case in &mut cases {
                case.0 -= least;
            }
            self.terms.push(cases);
        }
    }

    /// Adds the weight where the literal is true.
    pub fn add_literal(&mut self, literal: Literal, weight: i64) {
        match literal {
            _ if weight == 0 => {}
            TRUE => self.constant += weight,
            FALSE => {}
            _ => self.add_term(smallvec::smallvec![(0, !literal), (weight, literal)]),
        }
    }

    pub fn most(&self) -> i64 {
        self.constant + self.terms.iter().map(|term| term[term.len() - 1].0).sum::<i64>()
    }

    /// Adds a multiple of another sum. `None` if the numbers grow too large.
    fn add(&mut self, other: &Self, weight: i64) -> Option<()> {
        self.constant += times(other.constant, weight)?;
        for term in &other.terms {
            self.add_multiple(term, weight)?;
        }
        Some(())
    }

    fn add_multiple(&mut self, cases: &Cases<i64>, weight: i64) -> Option<()> {
        if weight != 0 {
            let scaled = cases.iter().map(|&(number, literal)| Some((times(number, weight)?, literal)));
            self.add_term(scaled.collect::<Option<_>>()?);
        }
        Some(())
    }

    pub fn negated(&self) -> Self {
        let mut negated = Self { constant: -self.constant, terms: Vec::with_capacity(self.terms.len()) };
        for term in &self.terms {
            negated.add_term(term.iter().map(|&(number, literal)| (-number, literal)).collect());
        }
        negated
    }
}

fn times(number: i64, weight: i64) -> Option<i64> {
    number.checked_mul(weight).filter(|product| (-MAX_MAGNITUDE..MAX_MAGNITUDE).contains(product))
}

fn constant<T>(value: T) -> Cases<T> {
    smallvec::smallvec![(value, TRUE)]
}

fn may_be_a_symbol(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Constant(Term::Symbol(_))
            | Expr::Cell(_)
            | Expr::Lookup(..)
            | Expr::Read(..)
            | Expr::Element(..)
    )
}

impl Encoder<'_> {
    /// `None` if it is too large.
    pub(super) fn require_compared(&mut self, comparison: Comparison, sides: &[Expr; 2]) -> Option<()> {
        if let [Expr::Measure(measure), other] = sides
            && measure.quantity != Quantity::Count
            && let Some(number) = other.as_number()
        {
            let accepts =
                |value: i64| comparison.apply(Term::Number(value), Term::Number(number)) == Ok(true);
            for truth in [false, true].into_iter().filter(|&truth| !accepts(i64::from(!truth))) {
                self.require_measure(measure, truth)?;
            }
            return Some(());
        }
        if self.require_count(comparison, sides)? {
            return Some(());
        }
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let mut difference = Sum::default();
        match sides.each_ref().map(|side| is_equality && may_be_a_symbol(side)) {
            [false, false] => {
                self.add_to_sum(&sides[0], 1, &mut difference)?;
                self.add_to_sum(&sides[1], -1, &mut difference)?;
            }
            [true, true] => {
                let (left, right) = (self.terms(&sides[0])?, self.terms(&sides[1])?);
                self.require_pair(&left, &right, |left, right| {
                    (left == right) == (comparison == Comparison::Equal)
                });
                return Some(());
            }
            [is_left, _] => {
                self.add_to_sum(&sides[usize::from(is_left)], 1, &mut difference)?;
                // A symbol equals no number, so it stands for one that the sum never is.
                let impossible = difference.constant - 1;
                let terms = self.terms(&sides[usize::from(!is_left)])?;
                difference
                    .add_multiple(&self.mapped(&terms, |term| term.number().unwrap_or(impossible)), -1)?;
            }
        }
        self.require_sum(&difference, comparison)
    }

    /// Adds a multiple of the expression to a sum.
    pub(super) fn add_to_sum(&mut self, expr: &Expr, weight: i64, sum: &mut Sum) -> Option<()> {
        times(1, weight)?;
        match expr {
            Expr::Constant(term) => sum.constant += times(term.number().unwrap_or(0), weight)?,
            Expr::Count(count) => {
                let filter = self.resolved(&count.filter);
                sum.terms.reserve(count.cells.len());
                for &cell in count.cells.iter() {
                    sum.add_literal(self.takes(&filter, cell), weight);
                }
            }
            Expr::Measure(measure) if measure.quantity == Quantity::Count => {
                for (_, literal) in self.taken_cells(measure) {
                    sum.add_literal(literal, weight);
                }
            }
            Expr::Counter(counter) if self.actions.is_additive[*counter] => {
                sum.add(&self.counter_sum(*counter), weight)?;
            }
            Expr::Binary(operator @ (Operator::Add | Operator::Subtract), sides) => {
                self.add_to_sum(&sides[0], weight, sum)?;
                self.add_to_sum(&sides[1], if *operator == Operator::Add { weight } else { -weight }, sum)?;
            }
            Expr::Binary(Operator::Multiply, sides) if let Some(factor) = sides[0].as_number() => {
                self.add_to_sum(&sides[1], times(factor, weight)?, sum)?;
            }
            Expr::Binary(Operator::Multiply, sides) if let Some(factor) = sides[1].as_number() => {
                self.add_to_sum(&sides[0], times(factor, weight)?, sum)?;
            }
            Expr::Total(Operator::Add, terms) => {
                for (when, term) in terms.iter() {
                    if *when == Condition::TRUE {
                        self.add_to_sum(term, weight, sum)?;
                    } else {
                        let terms = self.term_of_total(when, term, Term::Number(0))?;
                        sum.add_multiple(&self.as_numbers(&terms), weight)?;
                    }
                }
            }
            _ => sum.add_multiple(&self.numbers(expr)?, weight)?,
        }
        Some(())
    }

    /// The last value of an additive counter.
    pub(super) fn counter_sum(&mut self, counter: Var) -> Sum {
        let share = |action: &Action, position: usize| {
            let amount = action.increments.iter().find(|increment| position == 0 && increment.0 == counter);
            amount.map_or(0, |increment| increment.1)
        };
        let mut sum = self.sum_over_actions(&share);
        sum.constant = sum.constant.saturating_add(self.model.start.values[counter]);
        sum
    }

    /// The value of an expression that reads no open variable.
    pub(super) fn known_term(&self, expr: &Expr) -> Option<Term> {
        self.open_variables::<0>(|read| expr.reads(read))?;
        expr.evaluate(&Supposed { encoder: self, open: &[] }).ok()
    }

    pub(super) fn numbers(&mut self, expr: &Expr) -> Option<Cases<i64>> {
        let terms = self.terms(expr)?;
        Some(self.as_numbers(&terms))
    }

    fn as_numbers(&mut self, terms: &Cases<Term>) -> Cases<i64> {
        self.mapped(terms, |term| term.number().unwrap_or(0))
    }

    /// The values of an expression. `None` if there are too many.
    fn terms(&mut self, expr: &Expr) -> Option<Cases<Term>> {
        if let Some(open) = self.open_variables::<1>(|read| expr.reads(read)) {
            return Some(
                self.by_value(open.first().copied(), |state| expr.evaluate(state).unwrap_or(ON_FAULT)),
            );
        }
        let symbols = &*self.model.symbols;
        // The expression with these constants in the place of its operands.
        let evaluated = |operands: &[Term]| {
            let mut operands = operands.iter();
            let on_constants =
                expr.map_parts(&mut |_| Expr::Constant(*operands.next().expect("one for each")));
            on_constants.evaluate(&Only(symbols, 0)).unwrap_or(ON_FAULT)
        };
        match expr {
            Expr::Binary(_, operands) | Expr::Read(_, operands) => {
                let (left, right) = (self.terms(&operands[0])?, self.terms(&operands[1])?);
                self.combined(&left, &right, |left, right| evaluated(&[left, right]))
            }
            Expr::Abs(operand) | Expr::Lookup(_, operand) => {
                let operand = self.terms(operand)?;
                Some(self.mapped(&operand, |operand| evaluated(&[operand])))
            }
            Expr::Element(layer, point) => self.element(layer, point),
            Expr::Total(operator, terms) if *operator != Operator::Add => self.total(*operator, terms),
            Expr::Measure(measure) if measure.quantity != Quantity::Count => {
                let is_met =
                    self.literal(&Condition::compare(Comparison::Equal, expr.clone(), Expr::number(1)));
                Some(smallvec::smallvec![(Term::Number(0), !is_met), (Term::Number(1), is_met)])
            }
            Expr::Count(count) if let Some(number) = self.exact_count(count) => {
                Some(constant(Term::Number(number as i64)))
            }
            _ => {
                let mut sum = Sum::default();
                self.add_to_sum(expr, 1, &mut sum)?;
                let mut total = constant(sum.constant);
                for term in &sum.terms {
                    total = self.combined(term, &total, |term, total| term + total)?;
                }
                Some(total.into_iter().map(|(number, literal)| (Term::Number(number), literal)).collect())
            }
        }
    }

    /// What a count comes to in every solution, if a condition that has been encoded says so.
    fn exact_count(&self, count: &Count) -> Option<usize> {
        let symbols = self.resolved(&count.filter).fixed_symbols()?;
        let is_exact = |known: &&KnownCount| {
            known.least == known.most && known.symbols == symbols && known.cells == count.cells
        };
        self.known_counts.iter().find(is_exact).map(|known| known.least)
    }

    /// The values of something that reads at most this one open variable.
    fn by_value(&mut self, var: Option<Var>, evaluate: impl Fn(&Supposed) -> Term) -> Cases<Term> {
        let Some(var) = var else { return constant(evaluate(&Supposed { encoder: self, open: &[] })) };
        let case =
            |&(value, literal)| (evaluate(&Supposed { encoder: self, open: &[(var, value)] }), literal);
        let cases = self.last_values[var].iter().map(case).collect();
        self.merged(cases)
    }

    /// The values of a total's term, which is `otherwise` where its condition fails.
    fn term_of_total(&mut self, when: &Condition, term: &Expr, otherwise: Term) -> Option<Cases<Term>> {
        let reads = |read: &mut dyn FnMut(Var)| {
            when.reads(read);
            term.reads(read);
        };
        let as_number = |term: Term| Term::Number(term.number().unwrap_or(0));
        if let Some(open) = self.open_variables::<1>(reads) {
            return Some(self.by_value(open.first().copied(), |state| match when.holds(state) {
                Ok(true) => as_number(term.evaluate(state).unwrap_or(ON_FAULT)),
                _ => otherwise,
            }));
        }
        let counts = self.literal(when);
        if counts == FALSE {
            return Some(constant(otherwise));
        }
        let terms = self.terms(term)?;
        let terms = self.mapped(&terms, as_number);
        Some(self.select(&[(counts, terms), (!counts, constant(otherwise))]))
    }

    fn total(&mut self, operator: Operator, terms: &[(Condition, Expr)]) -> Option<Cases<Term>> {
        let empty = operator.identity().map_or(NOTHING, Term::Number);
        let mut total = constant(empty);
        for (when, term) in terms {
            let term = self.term_of_total(when, term, empty)?;
            total = self.combined(&term, &total, |term, total| match (term, total) {
                (Term::Number(term), Term::Number(total)) => {
                    operator.apply(total, term).map_or(ON_FAULT, Term::Number)
                }
                (NOTHING, other) | (other, _) => other,
            })?;
        }
        Some(self.mapped(&total, |total| if total == NOTHING { ON_FAULT } else { total }))
    }

    /// What stands at a point that depends on the state.
    fn element(&mut self, layer: &Layer, [x, y]: &[Expr; 2]) -> Option<Cases<Term>> {
        let (x, y) = (self.numbers(x)?, self.numbers(y)?);
        let variables = self.combined(&x, &y, |x, y| layer.variable_at((x, y)))?;
        let mut branches = Vec::new();
        for (var, literal) in variables {
            let terms = match var {
                Some(cell) if layer.holds_symbols() => self.terms(&Expr::Cell(cell))?,
                Some(var) => self.terms(&Expr::Counter(var))?,
                None => constant(ON_FAULT),
            };
            branches.push((literal, terms));
        }
        Some(self.select(&branches))
    }

    /// The same cases, with one literal for all that have the same value.
    pub(super) fn merged<T: Copy + Ord>(&mut self, mut cases: Cases<T>) -> Cases<T> {
        cases.sort_unstable();
        let literals: Literals = cases.iter().map(|case| case.1).collect();
        let (mut merged, mut begin) = (Cases::new(), 0);
        for alike in cases.chunk_by(|a, b| a.0 == b.0) {
            let end = begin + alike.len();
            let literal = match alike {
                &[(_, only)] => only,
                _ => self
                    .formula
                    .among(&literals[begin..end], &[&literals[..begin], &literals[end..]].concat()),
            };
            merged.push((alike[0].0, literal));
            begin = end;
        }
        merged
    }

    fn mapped<A: Copy, T: Copy + Ord>(&mut self, cases: &Cases<A>, function: impl Fn(A) -> T) -> Cases<T> {
        self.merged(cases.iter().map(|&(value, literal)| (function(value), literal)).collect())
    }

    fn combined<A: Copy, B: Copy, T: Copy + Ord>(
        &mut self,
        left: &Cases<A>,
        right: &Cases<B>,
        function: impl Fn(A, B) -> T,
    ) -> Option<Cases<T>> {
        if left.len() * right.len() > MAX_PAIRS || self.formula.is_full() {
            return None;
        }
        if let [(only, _)] = right[..] {
            return Some(self.mapped(left, |value| function(value, only)));
        }
        let branch =
            |&(value, literal): &(A, Literal)| (literal, self.mapped(right, |other| function(value, other)));
        let branches = left.iter().map(branch).collect_vec();
        Some(self.select(&branches))
    }

    /// The values of whichever branch has a true literal. Exactly one has.
    fn select<T: Copy + Ord>(&mut self, branches: &[(Literal, Cases<T>)]) -> Cases<T> {
        let possible = branches.iter().filter(|branch| branch.0 != FALSE);
        if let Ok((_, only)) = possible.clone().exactly_one() {
            return only.clone();
        }
        let ways = possible
            .flat_map(|(chosen, cases)| cases.iter().map(|&(value, literal)| (value, *chosen, literal)));
        let ways = ways.sorted_unstable().collect_vec();
        let mut selected = Cases::new();
        for alike in ways.chunk_by(|a, b| a.0 == b.0) {
            if let &[(value, chosen, literal)] = alike {
                selected.push((value, self.formula.and([chosen, literal])));
                continue;
            }
            let result = self.formula.variable();
            self.formula.add(alike.iter().map(|way| way.1).chain([!result]));
            self.formula.add(alike.iter().map(|way| way.2).chain([!result]));
            for &(_, chosen, literal) in alike {
                self.formula.add([!chosen, !literal, result]);
                self.formula.add([!chosen, literal, !result]);
            }
            selected.push((alike[0].0, result));
        }
        self.formula.add(selected.iter().map(|case| case.1));
        selected
    }
}
