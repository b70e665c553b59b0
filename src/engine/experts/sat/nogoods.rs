//! Short reasons why a set of actions has no order. Each rules out many sets with one clause.
//!
//! Some actions may each need what only the others make, as on a path that closes into a loop. Then none of them can be
//! the first. That is an *unfounded set* of answer set programming, and its clause is the loop formula (Lin and Zhao, 2004).
//!
//! Or some actions may each be forbidden once all the others are made, as three in a row may be. Then none of them can be
//! the last, whatever else is made.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::actions::{ActionId, Fact};
use super::encoding::Encoder;
use super::formula::Literal;
use crate::engine::task::linear_constraint::LinearConstraint;
use crate::language::checkpoint;
use crate::language::model::{Condition, Model, Reader, Symbols, Value, Var};

/// Adds the loop formula of each unfounded set among the chosen actions, and says whether there were any.
pub fn cut_loops(encoder: &mut Encoder, chosen: &[ActionId]) -> bool {
    let actions = encoder.actions;
    let made_by = |id: ActionId| actions.all[id].changes.iter().map(|change| (change.var, change.to));
    let mut reached = HashSet::default();
    let mut unfounded = chosen.to_vec();
    loop {
        checkpoint::spend(unfounded.len());
        let before = unfounded.len();
        unfounded.retain(|&id| {
            let is_founded =
                encoder.needs[id].iter().all(|need| need.iter().any(|fact| reached.contains(fact)));
            if is_founded {
                reached.extend(made_by(id));
            }
            !is_founded
        });
        if unfounded.len() == before {
            break;
        }
    }
    let maker: HashMap<Fact, ActionId> =
        unfounded.iter().flat_map(|&id| made_by(id).map(move |fact| (fact, id))).collect();
    // For each unfounded action, the facts that are made, and that it would need one of.
    let lacking = |id: ActionId| {
        let unmet = encoder.needs[id].iter().find(|need| !need.iter().any(|fact| reached.contains(fact)));
        unmet.into_iter().flatten().copied().filter(|fact| maker.contains_key(fact))
    };
    let mut loops = Vec::new();
    let mut is_covered = HashSet::default();
    for &first in &unfounded {
        let mut facts = lacking(first).unique().collect_vec();
        let mut next = 0;
        while let Some(fact) = facts.get(next).filter(|fact| !is_covered.contains(*fact)) {
            let more = lacking(maker[fact]).filter(|fact| !facts.contains(fact)).collect_vec();
            facts.extend(more);
            next += 1;
        }
        // An action that only hangs on a loop which is already cut needs no clause of its own.
        if next == facts.len() && !facts.is_empty() {
            is_covered.extend(facts.iter().copied());
            loops.push(facts);
        }
    }
    for facts in &loops {
        add_loop_formula(encoder, facts);
        // The same cells with any other symbols in the same part, such as a loop of another colour.
        let siblings = facts.iter().flat_map(|&fact| siblings(encoder, fact)).unique().collect_vec();
        if siblings.len() > facts.len() {
            add_loop_formula(encoder, &siblings);
        }
    }
    !loops.is_empty()
}

/// The facts that can be reached from the same value as this one.
fn siblings(encoder: &Encoder, fact: Fact) -> Vec<Fact> {
    let change_by = |id: ActionId| encoder.actions.all[id].changes.iter().find(|change| change.var == fact.0);
    let producer = encoder.fact(fact).and_then(|fact| change_by(*fact.producers.first()?));
    let parent = producer.and_then(|change| encoder.fact((change.var, change.from)));
    let changes = parent.into_iter().flat_map(|parent| &parent.consumers).filter_map(|&id| change_by(id));
    changes.map(|change| (change.var, change.to)).chain([fact]).unique().collect()
}

/// If any of the facts is reached, then the first of them is made by an action that does without the others.
fn add_loop_formula(encoder: &mut Encoder, facts: &[Fact]) {
    let inside: HashSet<Fact> = facts.iter().copied().collect();
    let producers = facts.iter().filter_map(|&fact| encoder.fact(fact)).flat_map(|fact| &fact.producers);
    let mut entries = Vec::new();
    for id in producers.copied().unique().collect_vec() {
        let mut conditions = vec![encoder.made[id]];
        for need in encoder.needs[id].iter().filter(|need| need.iter().any(|fact| inside.contains(fact))) {
            let outside =
                need.iter().filter(|fact| !inside.contains(fact)).map(|&fact| encoder.reached(fact));
            let outside: Vec<Literal> = outside.collect();
            conditions.push(encoder.formula.or(outside));
        }
        entries.push(encoder.formula.and(conditions));
    }
    let is_entered = encoder.formula.variable();
    encoder.formula.add(entries.into_iter().chain([!is_entered]));
    for &fact in facts {
        encoder.formula.add([!encoder.reached(fact), is_entered]);
    }
}

/// Adds a clause against each small set of the chosen actions of which none can be the last. If there is no such set,
/// it gives an order in which each action may be allowed after those before it.
pub fn cut_deadlocks(encoder: &mut Encoder, chosen: &[ActionId]) -> Option<Vec<ActionId>> {
    let (mut core, peeled) = peel(encoder, chosen);
    if core.is_empty() {
        return Some(peeled.into_iter().rev().collect());
    }
    let mut deadlocks = Vec::new();
    for &id in &core {
        if deadlocks.iter().any(|deadlock: &Vec<ActionId>| deadlock.contains(&id)) {
            continue;
        }
        // The actions that one condition reads are few, and are usually enough.
        for condition in &encoder.actions.all[id].conditions {
            let mut read = HashSet::default();
            condition.reads(&mut |var| read.extend([var]));
            let is_read =
                |other: ActionId| encoder.actions.all[other].changes.iter().any(|it| read.contains(&it.var));
            let near = core.iter().copied().filter(|&other| other == id || is_read(other)).collect_vec();
            let (deadlock, _) = peel(encoder, &near);
            if !deadlock.is_empty() {
                deadlocks.push(minimised(encoder, deadlock));
            }
        }
    }
    if deadlocks.is_empty() {
        deadlocks.push(minimised(encoder, std::mem::take(&mut core)));
    }
    for deadlock in deadlocks {
        encoder.formula.add(deadlock.iter().map(|&id| !encoder.made[id]));
    }
    None
}

fn minimised(encoder: &Encoder, mut deadlock: Vec<ActionId>) -> Vec<ActionId> {
    for id in deadlock.clone() {
        if deadlock.contains(&id) {
            let (smaller, _) =
                peel(encoder, &deadlock.iter().copied().filter(|&other| other != id).collect_vec());
            if !smaller.is_empty() {
                deadlock = smaller;
            }
        }
    }
    deadlock
}

/// Takes away actions that could be the last, for as long as there are any. It gives those that are left, and those that
/// were taken, in that order.
fn peel(encoder: &Encoder, actions: &[ActionId]) -> (Vec<ActionId>, Vec<ActionId>) {
    let (model, all) = (encoder.model, encoder.actions);
    let lasting = |id: ActionId| all.all[id].changes.iter().filter(|change| all.changes_once[change.var]);
    let mut state = PartialState {
        encoder,
        model,
        values: actions.iter().flat_map(|&id| lasting(id)).map(|change| (change.var, change.to)).collect(),
    };
    let (mut left, mut peeled) = (actions.to_vec(), Vec::new());
    loop {
        let before = left.len();
        left.retain(|&id| {
            state.values.extend(lasting(id).map(|change| (change.var, change.from)));
            let may_be_last =
                all.all[id].conditions.iter().all(|condition| state.truth(condition) != Some(false));
            for change in lasting(id) {
                if may_be_last {
                    state.values.remove(&change.var)
                } else {
                    state.values.insert(change.var, change.to)
                };
            }
            if may_be_last {
                peeled.push(id);
            }
            !may_be_last
        });
        if left.len() == before {
            return (left, peeled);
        }
    }
}

/// A state of which some variables are known, besides those that never change.
struct PartialState<'a> {
    encoder: &'a Encoder<'a>,
    model: &'a Model,
    values: HashMap<Var, Value>,
}

impl PartialState<'_> {
    fn known(&self, var: Var) -> Option<Value> {
        let actions = self.encoder.actions;
        match actions.values[var][..] {
            [only] if !actions.is_additive[var] => Some(only),
            _ => self.values.get(&var).copied(),
        }
    }

    /// The truth of a condition in three-valued logic. `None` if it depends on what is not known.
    fn truth(&self, condition: &Condition) -> Option<bool> {
        checkpoint::spend(1);
        match condition {
            Condition::Not(inner) => return self.truth(inner).map(|truth| !truth),
            Condition::All(parts) | Condition::Any(parts) => {
                let decisive = matches!(condition, Condition::Any(_));
                let mut truth = Some(!decisive);
                for part in parts {
                    match self.truth(part) {
                        Some(part) if part == decisive => return Some(decisive),
                        Some(_) => {}
                        None => truth = None,
                    }
                }
                return truth;
            }
            _ => {}
        }
        let mut is_known = true;
        condition.reads(&mut |var| is_known &= self.known(var).is_some());
        if is_known {
            return condition.holds(self).ok();
        }
        let linear = LinearConstraint::of(condition, true, &|var| self.known(var))?;
        let (mut least, mut most) = (linear.constant, linear.constant);
        for (term, weight) in &linear.terms {
            let (low, high) = match self.truth(term) {
                Some(true) => (*weight, *weight),
                Some(false) => (0, 0),
                None => (0.min(*weight), 0.max(*weight)),
            };
            (least, most) = (least + low, most + high);
        }
        [least, 0.clamp(least, most), most]
            .into_iter()
            .map(|total| linear.accepts(total))
            .all_equal_value()
            .ok()
    }
}

impl Reader for PartialState<'_> {
    fn value(&self, var: Var) -> Value {
        self.known(var).expect("only known variables are read")
    }

    fn symbols(&self) -> &Symbols {
        &self.model.symbols
    }
}
