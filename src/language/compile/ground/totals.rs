//! Grounds counts, totals, quantifiers and global conditions.
//!
//! A total has a term for each cell or loop value that may belong to it, with the condition on which it does. `every` and
//! `some` become a conjunction and a disjunction, so that analyses read them as they read `and` and `or`.

use std::cell::OnceCell;
use std::sync::Arc;

use indexmap::IndexSet;

use super::Site;
use super::fold::{self, NoState};
use crate::language::compile::formula::{Formula, Over, Predicate, Selection, Total, Values};
use crate::language::error::Problem;
use crate::language::model::{
    Comparison, Condition, Count, Expr, Filter, Measure, Operator, Places, Quantity, Region, Table, ValueSet,
    Var,
};

/// Called at each term's site, with the condition on which the term counts.
type Visit<'v, 'c> = &'v mut dyn FnMut(&mut Site<'c>, Condition) -> Result<(), Problem>;

/// The condition that a measure whose value is 0 or 1 is 1.
fn is_met(quantity: Quantity, filter: Filter, places: Places) -> Condition {
    let measure = Expr::Measure(Arc::new(Measure { quantity, filter, places }));
    Condition::compare(Comparison::Equal, measure, Expr::number(1))
}

/// The condition on which one of the candidates of some places belongs to them.
fn membership(places: &Places, cell: Var) -> Condition {
    match places.varying[..] {
        _ if places.varying.is_empty() || places.fixed.binary_search(&cell).is_ok() => Condition::TRUE,
        [Region::Marked { first, like: None, .. }] => Condition::Holds(first + cell, ValueSet::one(1)),
        _ => is_met(Quantity::Includes(cell), Filter::every_symbol(), places.clone()),
    }
}

impl<'c> Site<'c> {
    pub(super) fn count(&mut self, selection: &Selection) -> Result<Expr, Problem> {
        let (places, filter) = (self.places(selection)?, self.filter(&selection.selector)?);
        match places.varying[..] {
            // `count(?)` takes all but none of the symbols, so it is the number of cells.
            [] if filter.inverted && filter.symbols.is_empty() && filter.like.is_empty() => {
                Ok(Expr::number(places.fixed.len() as i64))
            }
            [] => Ok(Expr::Count(Count { cells: places.fixed, filter })),
            // As a sum of tests, the analyses can read it.
            [Region::Marked { cell_count, like: None, .. }] if !self.shares => {
                self.quota.make::<(Condition, Expr)>(cell_count)?;
                let term = |cell| {
                    let parts = [Ok(membership(&places, cell)), self.takes(&filter, cell)];
                    Ok((fold::all(parts)?, Expr::number(1)))
                };
                Ok(Expr::Total(Operator::Add, (0..cell_count).map(term).collect::<Result<_, Problem>>()?))
            }
            _ => Ok(Expr::Measure(Arc::new(Measure { quantity: Quantity::Count, filter, places }))),
        }
    }

    pub(super) fn global(&mut self, quantity: Quantity, selection: &Selection) -> Result<Condition, Problem> {
        self.require_place()?;
        self.quota.make::<Measure>(1)?;
        Ok(is_met(quantity, self.filter(&selection.selector)?, self.places(selection)?))
    }

    pub(super) fn runs(
        &mut self,
        selection: &Selection,
        list: &Arc<Table>,
        index: &Formula,
    ) -> Result<Condition, Problem> {
        let index = self.expr(index)?;
        self.common.clues.borrow_mut().note_entry(list, &index);
        let mut has_runs = |entry: &[i64]| {
            let lengths = entry.iter().copied().filter(|&length| length != 0).collect();
            self.global(Quantity::Runs(lengths), selection)
        };
        // Looking up an entry that is not there gives the fault.
        let lookup = Expr::Lookup(list.clone(), Box::new(index.clone()));
        let fault = Condition::compare(Comparison::Equal, lookup, Expr::number(0));
        if let Some(known) = index.as_number() {
            return list.entry(known).map_or(Ok(fault), has_runs);
        }
        let index_is = |comparison, number: usize| {
            Condition::compare(comparison, index.clone(), Expr::number(number as i64))
        };
        let is_outside = Condition::Any(vec![
            index_is(Comparison::Less, 0),
            index_is(Comparison::GreaterOrEqual, list.entries().len()),
        ]);
        let mut cases = vec![Condition::All(vec![is_outside, fault])];
        for (number, entry) in list.entries().iter().enumerate() {
            cases.push(Condition::All(vec![index_is(Comparison::Equal, number), has_runs(entry)?]));
        }
        Ok(Condition::Any(cases))
    }

    pub(super) fn total(
        &mut self,
        operator: Operator,
        total: &Total<Formula, Expr>,
    ) -> Result<Expr, Problem> {
        self.once(&total.shared, &mut |site| {
            let mut terms = Vec::new();
            site.for_each_term(&total.over, total.guard.as_ref(), &mut |site, counts| {
                terms.push((counts, site.expr(&total.body)?));
                Ok(())
            })?;
            Ok(NoState(site.symbols).fold(Expr::Total(operator, terms.into())))
        })
    }

    /// `every` if `is_universal`, and otherwise `some`.
    pub(super) fn quantifier(
        &mut self,
        total: &Total<Predicate, Condition>,
        is_universal: bool,
    ) -> Result<Condition, Problem> {
        let is_shared = self.shares && total.shared.is_some();
        self.once(&total.shared, &mut |site| {
            // Every cell of a row may ask the same of that row, and asking once is enough.
            let mut parts = IndexSet::<_, foldhash::fast::FixedState>::default();
            site.for_each_term(&total.over, total.guard.as_ref(), &mut |site, counts| {
                let body = site.condition(&total.body);
                match if is_universal {
                    fold::any([Ok(negated(counts)), body])?
                } else {
                    fold::all([Ok(counts), body])?
                } {
                    Condition::All(inner) if is_universal => parts.extend(inner),
                    Condition::Any(inner) if !is_universal => parts.extend(inner),
                    part => parts.extend([part]),
                }
                Ok(())
            })?;
            let parts = parts.into_iter().map(Ok::<_, Problem>);
            let whole = if is_universal { fold::all(parts)? } else { fold::any(parts)? };
            if !is_shared || matches!(whole, Condition::Constant(_)) {
                return Ok(whole);
            }
            // Inside a sum, which is behind a pointer, all the moves hold one copy of it.
            let failures = Expr::Total(Operator::Add, Arc::new([(fold::not(whole), Expr::number(1))]));
            Ok(Condition::compare(Comparison::Equal, failures, Expr::number(0)))
        })
    }

    /// Grounds a total, or takes the one that all the moves of the rule share.
    fn once<T: Clone>(
        &mut self,
        shared: &Option<OnceCell<T>>,
        ground: &mut dyn FnMut(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let Some(shared) = shared.as_ref().filter(|_| self.shares) else {
            self.require_place()?;
            return ground(self);
        };
        if let Some(known) = shared.get() {
            return Ok(known.clone());
        }
        let was_lifting = std::mem::take(&mut self.is_lifting);
        let made = ground(self)?;
        self.is_lifting = was_lifting;
        self.quota.keep();
        Ok(shared.get_or_init(|| made).clone())
    }

    /// Leaves out the terms that can never count.
    fn for_each_term(
        &mut self,
        over: &Over,
        guard: Option<&Predicate>,
        visit: Visit<'_, 'c>,
    ) -> Result<(), Problem> {
        let shares = std::mem::take(&mut self.shares);
        let mut guarded = |site: &mut Self, belongs: Condition| {
            let counts =
                fold::all([Ok(belongs)].into_iter().chain(guard.iter().map(|it| site.condition(it))))?;
            if counts == Condition::FALSE { Ok(()) } else { visit(site, counts) }
        };
        match over {
            Over::Cells { selection, binds } => self.for_each_cell(selection, *binds, &mut guarded)?,
            Over::Loops(loops) => self.for_each_value(loops, &mut guarded)?,
        }
        self.shares = shares;
        Ok(())
    }

    fn for_each_cell(
        &mut self,
        selection: &Selection,
        binds: bool,
        visit: Visit<'_, 'c>,
    ) -> Result<(), Problem> {
        let (outer_here, outer_slots) = (self.here, self.slots.len());
        let (places, filter) = (self.places(selection)?, self.filter(&selection.selector)?);
        let cells = places.candidates();
        self.quota.make::<(Condition, Expr)>(cells.len() * if places.varying.is_empty() { 1 } else { 3 })?;
        for cell in cells {
            self.here = self.board.point(cell);
            if binds {
                self.slots.push(Some(cell));
            }
            let belongs = fold::all([self.takes(&filter, cell), Ok(membership(&places, cell))])?;
            visit(self, belongs)?;
            self.slots.truncate(outer_slots);
        }
        self.here = outer_here;
        Ok(())
    }

    fn for_each_value(&mut self, loops: &[Values], visit: Visit<'_, 'c>) -> Result<(), Problem> {
        let [first, inner @ ..] = loops else { return visit(self, Condition::TRUE) };
        let (values, outer_loops) = (self.loop_values(first)?, self.loops.len());
        self.quota.check_steps(values.count())?;
        self.quota.make::<(Condition, Expr)>(values.count())?;
        for turn in 0..values.count() {
            values.push(turn, &mut self.loops);
            self.for_each_value(inner, visit)?;
            self.loops.truncate(outer_loops);
        }
        Ok(())
    }
}

/// A test stays a test, so that it can be hoisted.
fn negated(condition: Condition) -> Condition {
    match condition {
        Condition::Holds(var, values) => Condition::Holds(var, values.complement()),
        other => fold::not(other),
    }
}
