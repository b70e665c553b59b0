//! What the guards say about the last state.
//!
//! A guard is evaluated when its move is made, and the clauses know no order. So the guards are relaxed to four things
//! that hold in any order:
//!
//! - A condition that fails at the start *needs* one of the facts that could make it true.
//! - Two actions exclude each other if each rules the other out.
//! - A limit on a count holds in the end, if every action that raises the count checks that limit.
//! - An additive counter ends within the values at which some action can leave it.
//!
//! For the usual ways to write a pencil puzzle with `if`, nothing is lost.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use itertools::Itertools;

use super::Encoder;
use crate::engine::experts::sat::actions::{ActionId, Change, Fact};
use crate::engine::task::linear_constraint::LinearConstraint;
use crate::language::checkpoint;
use crate::language::model::{Comparison, Condition, Count, Expr, Filter, ValueSet, Var};

/// The cells and the symbols of a count, and the most that it may be.
type CountLimit = (Vec<Var>, ValueSet, i64);

impl Encoder<'_> {
    pub(super) fn encode_guards(&mut self) {
        let actions = self.actions;
        self.needs = (0..actions.all.len()).map(|id| self.needs_of(id)).collect();
        self.encode_needs();
        let mut forbidden = vec![HashSet::default(); actions.all.len()];
        let mut limits: IndexMap<CountLimit, Vec<ActionId>, foldhash::fast::FixedState> = IndexMap::default();
        for (id, action) in actions.all.iter().enumerate() {
            for condition in &action.conditions {
                match condition {
                    Condition::Holds(var, _) if actions.is_additive[*var] => {}
                    Condition::Holds(var, values) if actions.changes_once[*var] => {
                        let written =
                            actions.values[*var][1..].iter().filter(|&&value| !values.contains(value));
                        forbidden[id].extend(written.map(|&value| (*var, value)));
                    }
                    _ => match self.limit_after(condition, &action.changes) {
                        Some(limit) => limits.entry(limit).or_default().push(id),
                        None => self.order_matters = true,
                    },
                }
            }
        }
        self.encode_exclusions(&forbidden);
        for (limit, checkers) in limits {
            self.encode_limit(limit, &checkers);
        }
        for counter in (0..actions.values.len()).filter(|&var| actions.is_additive[var]) {
            self.encode_counter_range(counter);
        }
    }

    fn needs_of(&self, id: ActionId) -> Vec<Vec<Fact>> {
        let action = &self.actions.all[id];
        let later = action.changes.iter().filter(|change| change.from != self.model.start.values[change.var]);
        let of_conditions = action.conditions.iter().filter_map(|condition| self.enablers(condition));
        later.map(|change| vec![(change.var, change.from)]).chain(of_conditions).collect()
    }

    /// For a condition that fails at the start, facts of which one must be reached before it holds.
    fn enablers(&self, condition: &Condition) -> Option<Vec<Fact>> {
        let start = self.model.reader(&self.model.start);
        if condition.holds(&start) != Ok(false) {
            return None;
        }
        let mut reads_counter = false;
        let mut facts = Vec::new();
        let mut add = |var: Var, is_enabling: &dyn Fn(i64) -> bool| {
            reads_counter |= self.actions.is_additive[var];
            let values = self.actions.values[var][1..].iter().filter(|&&value| is_enabling(value));
            facts.extend(values.map(|&value| (var, value)));
        };
        let linear = LinearConstraint::of(condition, true, &|_| None).filter(|linear| {
            linear.least().is_some() && linear.most().is_none() && linear.terms.iter().all(|term| term.1 > 0)
        });
        match (condition, linear) {
            (Condition::All(parts), _) => return parts.iter().find_map(|part| self.enablers(part)),
            (Condition::Any(parts), _) => {
                return Some(
                    parts.iter().map(|part| self.enablers(part)).collect::<Option<Vec<_>>>()?.concat(),
                );
            }
            (Condition::Holds(var, values), _) => add(*var, &|value| values.contains(value)),
            (_, Some(linear)) => {
                for (term, _) in &linear.terms {
                    match term {
                        Condition::Holds(var, values) => add(*var, &|value| values.contains(value)),
                        _ => term.reads(&mut |var| add(var, &|_| true)),
                    }
                }
            }
            _ => condition.reads(&mut |var| add(var, &|_| true)),
        }
        (!reads_counter).then_some(facts)
    }

    fn encode_needs(&mut self) {
        // For an action that needs just one fact: that fact, and each that the action makes.
        let mut steps: HashMap<(Fact, Fact), Vec<ActionId>> = HashMap::default();
        for id in 0..self.needs.len() {
            for need in &self.needs[id] {
                self.order_matters = true;
                let reached = need.iter().map(|&fact| self.reached(fact)).collect_vec();
                self.formula.add(reached.into_iter().chain([!self.made[id]]));
                let [needed] = need[..] else { continue };
                for change in &self.actions.all[id].changes {
                    // Two actions cannot each need what the other makes. Longer cycles are cut when they turn up.
                    for &other in steps.get(&((change.var, change.to), needed)).into_iter().flatten() {
                        self.formula.add([!self.made[id], !self.made[other]]);
                    }
                    steps.entry((needed, (change.var, change.to))).or_default().push(id);
                }
            }
        }
    }

    /// `forbidden` has the facts that keep each action from being made, from then on.
    fn encode_exclusions(&mut self, forbidden: &[HashSet<Fact>]) {
        let actions = self.actions;
        for (id, action) in actions.all.iter().enumerate() {
            let is_ruled_out = |&other: &ActionId| {
                checkpoint::spend(action.changes.len());
                let rivals = &actions.all[other].changes;
                action.changes.iter().any(|change| {
                    forbidden[other].contains(&(change.var, change.to))
                        || rivals.iter().any(|rival| (rival.var, rival.from) == (change.var, change.from))
                })
            };
            let (mut excluded, mut is_one_sided) = (Vec::new(), false);
            for &fact in forbidden[id].iter().sorted_unstable() {
                let producers = &self.fact(fact).expect("it can be reached").producers;
                if producers.iter().all(is_ruled_out) {
                    excluded.push(self.reached(fact));
                } else {
                    is_one_sided = true;
                    excluded.extend(
                        producers.iter().filter(|other| is_ruled_out(other)).map(|&other| self.made[other]),
                    );
                }
            }
            self.order_matters |= is_one_sided;
            for literal in excluded {
                self.clause([!self.made[id], !literal]);
            }
        }
    }

    /// If the condition limits a count, the limit that holds after these changes, with their own cells counted too.
    fn limit_after(&self, condition: &Condition, changes: &[Change]) -> Option<CountLimit> {
        let Condition::Compare(comparison, sides) = condition else { return None };
        let (count, comparison, number) = match &**sides {
            [Expr::Count(count), number] => (count, *comparison, number.as_number()?),
            [number, Expr::Count(count)] => (count, comparison.mirrored(), number.as_number()?),
            _ => return None,
        };
        let mut most = match comparison {
            Comparison::Less => number.checked_sub(1)?,
            Comparison::LessOrEqual => number,
            _ => return None,
        };
        let symbols = count.filter.fixed_symbols()?;
        let mut cells = count.cells.to_vec();
        for change in changes.iter().filter(|change| self.model.is_cell(change.var)) {
            let is_counted = count.cells.binary_search(&change.var).is_ok();
            let was_counted = is_counted && symbols.contains(change.from);
            most = most.checked_add(i64::from(symbols.contains(change.to)) - i64::from(was_counted))?;
            if !is_counted && symbols.contains(change.to) {
                cells.push(change.var);
            }
        }
        cells.sort_unstable();
        Some((cells, symbols, most))
    }

    /// The limit holds after each of the `checkers`. It still does in the end if no other action raises the count.
    fn encode_limit(&mut self, (cells, symbols, most): CountLimit, checkers: &[ActionId]) {
        let counted =
            cells.iter().flat_map(|&cell| self.actions.values[cell].iter().map(move |&value| (cell, value)));
        let mut raisers = counted.filter(|fact| symbols.contains(fact.1)).filter_map(|fact| self.fact(fact));
        if !raisers.all(|fact| fact.producers.iter().all(|id| checkers.binary_search(id).is_ok())) {
            self.order_matters = true;
            return;
        }
        let count = Expr::Count(Count { cells: cells.into(), filter: Filter::of(symbols) });
        let limit = Condition::compare(Comparison::LessOrEqual, count, Expr::number(most));
        if limit.holds(&self.model.reader(&self.model.start)) == Ok(true) {
            self.require(&limit, true);
        } else {
            let is_checked = self.formula.or(checkers.iter().map(|&id| self.made[id]));
            self.unless(!is_checked, |encoder| encoder.require(&limit, true));
        }
    }

    fn encode_counter_range(&mut self, counter: Var) {
        let range = self.model.range_of(counter).expect("it is a counter");
        let start = self.model.start.values[counter];
        let (mut least, mut most) = (start, start);
        for action in &self.actions.all {
            let (mut low, mut high) = (*range.start(), *range.end());
            let tests = action.conditions.iter().filter_map(|condition| match condition {
                Condition::Holds(var, values) if *var == counter => Some(values),
                _ => None,
            });
            for values in tests.clone() {
                // A set lists either the values that pass or those that fail, so these loops end soon.
                (low, high) = match values.members() {
                    Some(members) => (low.max(members[0]), high.min(members[members.len() - 1])),
                    None => (
                        (low..=high).find(|&value| values.contains(value)).unwrap_or(high),
                        (low..=high).rfind(|&value| values.contains(value)).unwrap_or(low),
                    ),
                };
            }
            match action.increments.iter().find(|increment| increment.0 == counter) {
                Some(&(_, amount)) if amount > 0 => most = most.max(high.saturating_add(amount)),
                Some(&(_, amount)) => least = least.min(low.saturating_add(amount)),
                None => self.order_matters |= tests.count() > 0,
            }
        }
        self.order_matters |= least < start && start < most;
        for (comparison, bound) in [
            (Comparison::GreaterOrEqual, least.max(*range.start())),
            (Comparison::LessOrEqual, most.min(*range.end())),
        ] {
            self.require(&Condition::compare(comparison, Expr::Counter(counter), Expr::number(bound)), true);
        }
    }
}
