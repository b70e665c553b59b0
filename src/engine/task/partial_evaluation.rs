//! Partial evaluation: what is left of an expression once something is known about the state.
//!
//! What is known is the domains, and the tests of one move or goal. Constants are folded, a condition on one variable
//! becomes a test, and interval arithmetic shows which parts cannot fault. A part that could fault is never dropped,
//! unless it would not have been evaluated.

use std::cell::Cell;
use std::sync::Arc;

use itertools::Itertools;

use super::domains::Domain;
use crate::language::checkpoint;
use crate::language::model::{
    Comparison, Condition, Count, Expr, Filter, Measure, Operator, Places, Quantity, Reader, Region, Symbols,
    Term, Test, Value, ValueSet, Var, test_on,
};

/// Domains up to this size are tried value by value.
pub const SMALL_DOMAIN: u64 = 1024;

/// The state lies within `domains`, and passes `tests`.
#[derive(Clone, Copy)]
pub struct PartialEvaluator<'a> {
    pub symbols: &'a Symbols,
    pub domains: &'a [Domain],
    pub tests: &'a [Test],
    /// Work left. Once it is spent, expressions are left as they are.
    pub fuel: &'a Cell<usize>,
}

/// A state of which one variable is read.
pub struct Only<'a>(pub &'a Symbols, pub Value);

impl Reader for Only<'_> {
    fn value(&self, _: Var) -> Value {
        self.1
    }

    fn symbols(&self) -> &Symbols {
        self.0
    }
}

/// The values that `var` can hold when it passes `tests`. Its domain or its test must be small.
pub fn allowed<'a>(
    domains: &'a [Domain],
    tests: &'a [Test],
    var: Var,
) -> impl Iterator<Item = Value> + Clone + 'a {
    passing(&domains[var], test_on(tests, var))
}

/// The values of a domain that pass a test, if there is one.
pub fn passing<'a>(
    domain: &'a Domain,
    test: Option<&'a ValueSet>,
) -> impl Iterator<Item = Value> + Clone + 'a {
    match test.and_then(ValueSet::members) {
        Some(members) => {
            itertools::Either::Left(members.iter().copied().filter(|&value| domain.code(value).is_some()))
        }
        None => itertools::Either::Right(
            domain.values().filter(move |&value| test.is_none_or(|test| test.contains(value))),
        ),
    }
}

impl PartialEvaluator<'_> {
    pub fn spend(&self, work: usize) -> bool {
        checkpoint::spend(work);
        let left = self.fuel.get().checked_sub(work);
        self.fuel.set(left.unwrap_or(0));
        left.is_some()
    }

    pub fn allowed(&self, var: Var) -> impl Iterator<Item = Value> + Clone + '_ {
        allowed(self.domains, self.tests, var)
    }

    /// The one value that `var` can hold, if there is just one.
    pub fn known(&self, var: Var) -> Option<Value> {
        let (domain, test) = (&self.domains[var], test_on(self.tests, var));
        match test.map(ValueSet::listed) {
            None if domain.size() > 1 => None,
            Some((excluded, false)) if domain.size() > excluded.len() as u64 + 1 => None,
            _ => {
                let mut values = passing(domain, test);
                values.next().filter(|_| values.next().is_none())
            }
        }
    }

    pub fn expr(&self, expr: &Expr) -> Expr {
        if !self.spend(1) {
            return expr.clone();
        }
        let folded = match expr {
            Expr::Constant(_) => return expr.clone(),
            Expr::Cell(var) => {
                return self
                    .known(*var)
                    .map_or(expr.clone(), |symbol| Expr::Constant(self.symbols.term(symbol)));
            }
            Expr::Counter(var) => return self.known(*var).map_or(expr.clone(), Expr::number),
            Expr::Count(count) => return self.count(count),
            Expr::Measure(measure) => return self.measure(measure),
            Expr::Element(layer, point) => {
                return match Expr::element(layer, point.each_ref().map(|part| self.expr(part))) {
                    unknown @ Expr::Element(..) => unknown,
                    variable => self.expr(&variable),
                };
            }
            Expr::Total(operator, terms) => {
                let conditions = terms.iter().map(|(condition, term)| (self.condition(condition), term));
                let live = conditions.filter(|(condition, _)| *condition != Condition::FALSE);
                Expr::Total(*operator, live.map(|(condition, term)| (condition, self.expr(term))).collect())
            }
            _ => expr.map_parts(&mut |part| self.expr(part)),
        };
        let value =
            folded.has_constant_operands().then(|| folded.evaluate(&Only(self.symbols, 0)).ok()).flatten();
        value.map_or(folded, Expr::Constant)
    }

    fn count(&self, count: &Count) -> Expr {
        let Some(symbols) = self.symbols_of(&count.filter) else { return Expr::Count(count.clone()) };
        if count.cells.is_empty() || symbols.is_empty() {
            return Expr::number(0);
        }
        Expr::Count(Count { cells: count.cells.clone(), filter: Filter::of(symbols) })
    }

    fn symbols_of(&self, filter: &Filter) -> Option<ValueSet> {
        filter.symbols_given(&|cell| self.known(cell))
    }

    /// Where what ends a ray never moves, as the walls of most puzzles do not, the ray is a fixed list of cells.
    fn measure(&self, measure: &Measure) -> Expr {
        let mut certain = Vec::new();
        let mut varying = Vec::new();
        for region in measure.places.varying.iter() {
            varying.extend(self.region(region, &mut certain));
        }
        let mut fixed = measure.places.fixed.clone();
        if !certain.is_empty() {
            fixed = certain.into_iter().chain(fixed.iter().copied()).sorted_unstable().dedup().collect();
        }
        let filter = self.symbols_of(&measure.filter).map_or_else(|| measure.filter.clone(), Filter::of);
        match measure.quantity {
            Quantity::Count if varying.is_empty() => self.count(&Count { cells: fixed, filter }),
            Quantity::Includes(cell) if varying.is_empty() || fixed.binary_search(&cell).is_ok() => {
                Expr::number(fixed.binary_search(&cell).is_ok().into())
            }
            _ => {
                let places = Places { fixed, varying: varying.into() };
                Expr::Measure(Arc::new(Measure { quantity: measure.quantity.clone(), filter, places }))
            }
        }
    }

    /// Adds the cells that surely belong to a region to `certain`, and gives what is left of the region.
    fn region(&self, region: &Region, certain: &mut Vec<Var>) -> Option<Region> {
        let Region::Ray { cells, until } = region else { return Some(region.clone()) };
        let Some(ends) = self.symbols_of(until) else { return Some(region.clone()) };
        let ending = |&cell: &Var| {
            self.spend(1);
            self.holds(cell, &ends)
        };
        let open = cells.iter().take_while(|cell| ending(cell) == Condition::FALSE).count();
        certain.extend(&cells[..open]);
        let rest =
            cells[open..].iter().take_while(|cell| ending(cell) != Condition::TRUE).copied().collect_vec();
        if rest.is_empty() { None } else { Some(Region::Ray { cells: rest, until: Filter::of(ends) }) }
    }

    pub fn condition(&self, condition: &Condition) -> Condition {
        if !self.spend(1) {
            return condition.clone();
        }
        match condition {
            Condition::Constant(_) => condition.clone(),
            Condition::Holds(var, values) => self.holds(*var, values),
            Condition::Same(first, second) => match (self.known(*first), self.known(*second)) {
                (Some(symbol), _) => self.holds(*second, &ValueSet::one(symbol)),
                (_, Some(symbol)) => self.holds(*first, &ValueSet::one(symbol)),
                _ => condition.clone(),
            },
            Condition::Compare(comparison, sides) => {
                self.compare(*comparison, sides.each_ref().map(|side| self.expr(side)))
            }
            Condition::Not(inner) => match self.condition(inner) {
                Condition::Constant(truth) => Condition::Constant(!truth),
                Condition::Holds(var, values) => Condition::Holds(var, values.complement()),
                inner => Condition::Not(Box::new(inner)),
            },
            Condition::All(parts) => self.chain(parts, true),
            Condition::Any(parts) => self.chain(parts, false),
        }
    }

    /// The test, or a constant where the domain decides it.
    pub fn holds(&self, var: Var, values: &ValueSet) -> Condition {
        let (domain, test) = (&self.domains[var], test_on(self.tests, var));

        let is_allowed =
            |&value: &Value| domain.code(value).is_some() && test.is_none_or(|test| test.contains(value));
        // The list is tried where that will do, since a domain may be huge.
        let can_be = |truth: bool| match values.listed() {
            (listed, are_members) if are_members == truth => listed.iter().any(is_allowed),
            (listed, _) if test.is_none() && domain.size() > listed.len() as u64 => true,
            _ => passing(domain, test).any(|value| values.contains(value) == truth),
        };
        match can_be(true) {
            true if can_be(false) => Condition::Holds(var, values.clone()),
            truth => Condition::Constant(truth),
        }
    }

    /// `and` if `neutral` is true, and `or` if it is false.
    fn chain(&self, parts: &[Condition], neutral: bool) -> Condition {
        let mut kept = Vec::new();
        for part in parts {
            match self.condition(part) {
                Condition::Constant(truth) if truth == neutral => {}
                decisive @ Condition::Constant(_) => {
                    if !kept.iter().any(|earlier| self.can_fault(earlier)) {
                        return decisive;
                    }
                    kept.push(decisive);
                    break;
                }
                Condition::All(inner) if neutral => kept.extend(inner),
                part => kept.push(part),
            }
        }
        match kept.len() {
            0 => Condition::Constant(neutral),
            1 => kept.remove(0),
            _ if neutral => Condition::All(kept),
            _ => Condition::Any(kept),
        }
    }

    fn compare(&self, comparison: Comparison, sides: [Expr; 2]) -> Condition {
        let uniform = match &sides {
            [Expr::Count(count), Expr::Constant(other)] => {
                self.all_or_none(count, |n| comparison.apply(n, *other).ok())
            }
            [Expr::Constant(other), Expr::Count(count)] => {
                self.all_or_none(count, |n| comparison.apply(*other, n).ok())
            }
            _ => None,
        };
        // Walking a long count only to find that it reads several cells would use up the fuel.
        let reads_several = sides.iter().any(|side| match side {
            Expr::Count(count) => count.cells.len() > 1,
            Expr::Measure(measure) => measure.places.fixed.len() > 1 || !measure.places.varying.is_empty(),
            _ => false,
        });
        let condition = Condition::Compare(comparison, Box::new(sides));
        if reads_several {
            return uniform.unwrap_or(condition);
        }
        uniform.or_else(|| self.tabulate(&condition)).unwrap_or(condition)
    }

    /// Tests for a count that is right only when no cell matches, or only when every cell does.
    fn all_or_none(&self, count: &Count, accepts: impl Fn(Term) -> Option<bool>) -> Option<Condition> {
        let all = count.cells.len() as i64;
        let accepts = |n: i64| accepts(Term::Number(n));
        // A comparison that rejects a count's neighbour and the far end rejects all between, or is `!=`.
        let counted = count.filter.fixed_symbols()?;
        let wanted = match (accepts(0)?, accepts(1)?, accepts(all - 1)?, accepts(all)?) {
            (true, false, _, false) => counted.complement(),
            (false, _, false, true) => counted,
            _ => return None,
        };
        self.spend(count.cells.len()).then(|| {
            let tests: Vec<_> =
                count.cells.iter().map(|&cell| Condition::Holds(cell, wanted.clone())).collect();
            self.chain(&tests, true)
        })
    }

    /// A condition on at most one variable, tried on each of its values.
    fn tabulate(&self, condition: &Condition) -> Option<Condition> {
        let mut read = None;
        let mut several = false;
        let mut size = 1;
        condition.reads(&mut |var| {
            several |= read.replace(var).is_some_and(|other| other != var);
            size += 1;
        });
        let Some(var) = read else {
            return condition.holds(&Only(self.symbols, 0)).ok().map(Condition::Constant);
        };
        let values = self.domains[var].size();
        if !self.spend(size) || several || values > SMALL_DOMAIN || !self.spend(size * values as usize) {
            return None;
        }
        let mut accepted = Vec::with_capacity(values as usize);
        for value in self.allowed(var) {
            if condition.holds(&Only(self.symbols, value)).ok()? {
                accepted.push(value);
            }
        }
        Some(self.holds(var, &ValueSet::of(accepted)))
    }

    pub fn can_fault(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Constant(_) | Condition::Holds(..) | Condition::Same(..) => false,
            Condition::Compare(comparison, sides) => sides.iter().any(|side| {
                let any_term_will_do = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
                let is_term = matches!(side, Expr::Constant(_) | Expr::Cell(_));
                !(any_term_will_do && is_term) && self.range(side).is_none()
            }),
            Condition::Not(inner) => self.can_fault(inner),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().any(|part| self.can_fault(part)),
        }
    }

    /// Bounds on the value, if it is surely a number.
    pub fn range(&self, expr: &Expr) -> Option<(i64, i64)> {
        checkpoint::spend(1);
        let hull = |numbers: &mut dyn Iterator<Item = Option<i64>>| {
            let mut bounds = (i64::MAX, i64::MIN);
            for number in numbers {
                bounds = (bounds.0.min(number?), bounds.1.max(number?));
            }
            Some(bounds)
        };
        match expr {
            Expr::Constant(term) => term.number().ok().map(|number| (number, number)),
            Expr::Cell(var) => {
                hull(&mut self.allowed(*var).map(|symbol| self.symbols.term(symbol).number().ok()))
            }
            Expr::Counter(var) => Some((self.domains[*var].value(0), self.domains[*var].last())),
            Expr::Count(count) => Some((0, count.cells.len() as i64)),
            Expr::Binary(operator, sides) => operator.bounds(self.range(&sides[0])?, self.range(&sides[1])?),
            Expr::Abs(inner) => {
                let (low, high) = self.range(inner)?;
                Some((0, low.checked_abs()?.max(high.checked_abs()?)))
            }
            Expr::Total(Operator::Add, terms) => {
                terms.iter().try_fold((0_i64, 0_i64), |total, (condition, term)| {
                    let (low, high) = self.range(term).filter(|_| !self.can_fault(condition))?;
                    Some((total.0.checked_add(low.min(0))?, total.1.checked_add(high.max(0))?))
                })
            }
            Expr::Total(operator, terms) => {
                let mut bounds = operator.identity().map(|identity| (identity, identity));
                let mut is_ever_empty = bounds.is_none();
                for (condition, term) in terms.iter() {
                    let term = self.range(term).filter(|_| !self.can_fault(condition))?;
                    let (before, after) = match bounds {
                        Some(before) => (before, operator.bounds(before, term)?),
                        None => (term, term),
                    };
                    // The term may be left out, and for `min` and `max` so may all those before it.
                    let alone = if operator.identity().is_none() { term } else { after };
                    bounds = Some((before.0.min(after.0).min(alone.0), before.1.max(after.1).max(alone.1)));
                    is_ever_empty &= *condition != Condition::TRUE;
                }
                bounds.filter(|_| !is_ever_empty)
            }
            Expr::Measure(measure) => Some((0, measure.most())),
            Expr::Lookup(..) | Expr::Read(..) | Expr::Element(..) => None,
        }
    }
}
