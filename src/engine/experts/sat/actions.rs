//! Recognising a puzzle whose moves only decide cells, and listing its actions.
//!
//! An *action* is a move with a known value before and after in each variable that it changes. The puzzle qualifies if
//! no variable can ever come back to an earlier value. Then no action is made twice, and the set of actions that were made
//! determines the state, whatever their order. A blank that is filled changes once. A cell of a path changes twice, as
//! the head enters and leaves it.
//!
//! A counter to which moves only add constants is the exception. It is not followed value by value, since it is just a
//! sum over the actions.

use std::cell::Cell;

use foldhash::HashSet;
use itertools::Itertools;
use smallvec::SmallVec;

use crate::engine::facts::Facts;
use crate::engine::task::Obstacle;
use crate::engine::task::domains::Domain;
use crate::engine::task::normal_form::conjuncts;
use crate::engine::task::partial_evaluation::{PartialEvaluator, SMALL_DOMAIN, allowed};
use crate::language::checkpoint;
use crate::language::model::{
    Comparison, Condition, Cost, Model, Move, MoveId, Source, State, Test, Value, ValueSet, Var, Write,
    next_in_cycle,
};

const MAX_ACTIONS: usize = 500_000;
/// The most actions that one move may stand for.
const MAX_CASES: usize = 1024;
/// With no higher costs or increments than this, no sum over the actions overflows.
const MAX_AMOUNT: i64 = 1 << 32;

/// A position in [`Actions::all`].
pub type ActionId = usize;
/// A variable with one of its values.
pub type Fact = (Var, Value);
/// A value for each variable that a move writes or copies.
type Case = SmallVec<[Fact; 2]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub var: Var,
    pub from: Value,
    pub to: Value,
}

pub struct Action {
    /// The compiled move that it is a case of.
    pub origin: MoveId,
    /// Ascending by variable, and never empty.
    pub changes: SmallVec<[Change; 2]>,
    /// What it adds to additive counters.
    pub increments: Vec<(Var, i64)>,
    /// What it asks of the variables that it does not change.
    pub conditions: Vec<Condition>,
    pub cost: Cost,
}

impl Action {
    /// Whether it cannot be made at the start, but perhaps after other moves.
    pub fn waits(&self, model: &Model) -> bool {
        let start = model.reader(&model.start);
        let is_limit = |condition: &Condition| match condition {
            // A given may rule the action out for good, as a digit does in the same row.
            Condition::Compare(comparison, _) => {
                matches!(comparison, Comparison::Less | Comparison::LessOrEqual)
            }
            other => *other == Condition::FALSE,
        };
        self.conditions.iter().any(|condition| condition.holds(&start) != Ok(true) && !is_limit(condition))
    }
}

pub struct Actions {
    /// In the order of their moves.
    pub all: Vec<Action>,
    /// For each variable, the values that it can hold, beginning with that of the start.
    pub values: Vec<SmallVec<[Value; 4]>>,
    pub is_additive: Vec<bool>,
    /// For each variable, whether it changes at most once.
    pub changes_once: Vec<bool>,
}

impl Actions {
    /// The puzzle's actions, or why it does more than decide cells.
    pub fn of<'a>(facts: &'a Facts) -> Result<&'a Self, Obstacle> {
        let find = || Self::find(facts.compiled, &facts.exact()?.domains);
        facts.once(find).as_ref().map_err(|why| *why)
    }

    /// The actions of a puzzle that has some, and decides each cell once.
    pub fn of_filling<'a>(facts: &'a Facts) -> Option<&'a Self> {
        Self::of(facts).ok().filter(|actions| actions.is_filling() && !actions.all.is_empty())
    }

    /// Fails unless the puzzle decides each cell once, and no action waits for another.
    pub fn require_no_order(&self, model: &Model) -> Result<(), Obstacle> {
        if let Some(action) = self.all.iter().find(|action| action.waits(model)) {
            let reason = "must wait for other moves, so SAT cannot be the only method";
            return Err(Obstacle::of_rule(&model.moves[action.origin], reason));
        }
        if !self.is_filling() {
            return Err("a cell or a counter can change twice, so SAT cannot be the only method".into());
        }
        Ok(())
    }

    pub fn find(model: &Model, domains: &[Domain]) -> Result<Self, Obstacle> {
        if model.game().is_some() {
            return Err("the turns of a game cannot be written as clauses".into());
        }
        let mut is_additive = (0..model.var_count()).map(|var| model.counter(var).is_some()).collect_vec();
        if !model.counters.is_empty() {
            for write in model.moves.iter().flat_map(|the_move| &the_move.writes) {
                is_additive[write.var] &= increment(write).is_some();
            }
        }
        let mut actions = Self {
            all: Vec::new(),
            values: model.start.values.iter().map(|&value| smallvec::smallvec![value]).collect(),
            is_additive,
            changes_once: vec![true; model.var_count()],
        };
        let mut changes = HashSet::default();
        // The domains may hold more than can be reached, so a move waits until the values for its other cases turn up.
        let mut waiting = (0..model.moves.len()).collect_vec();
        let mut tried = HashSet::default();
        loop {
            let known_before = changes.len();
            let is_first_pass = known_before == 0;
            for origin in std::mem::take(&mut waiting) {
                let blame = |reason| Obstacle::of_rule(&model.moves[origin], reason);
                let (cases, may_have_more) = actions.cases(model, domains, origin).map_err(blame)?;
                let is_seen_once = is_first_pass && !may_have_more;
                for before in
                    cases.into_iter().filter(|before| is_seen_once || tried.insert((origin, before.clone())))
                {
                    if let Some(action) = actions.case(model, domains, origin, &before).map_err(blame)? {
                        actions.add(action, &mut changes).map_err(blame)?;
                    }
                }
                if may_have_more {
                    waiting.push(origin);
                }
            }
            if changes.len() == known_before {
                break;
            }
        }
        if !actions.all.is_sorted_by_key(|action| action.origin) {
            actions.all.sort_by_cached_key(|action| action.origin);
        }
        if !actions.is_filling() && has_cycle(changes.into_iter().collect()) {
            return Err("a cell or a counter can come back to what it held before".into());
        }
        Ok(actions)
    }

    /// Whether every cell is decided once, as in a pencil puzzle.
    pub fn is_filling(&self) -> bool {
        self.changes_once.iter().all(|&once| once)
    }

    /// The state after these actions, if they can be made in this order.
    pub fn state_after(&self, start: &State, actions: &[ActionId]) -> State {
        let mut state = start.clone();
        for action in actions.iter().map(|&id| &self.all[id]) {
            for change in &action.changes {
                state.values[change.var] = change.to;
            }
            for &(counter, amount) in &action.increments {
                state.values[counter] += amount;
            }
        }
        state
    }

    fn add(&mut self, action: Action, changes: &mut HashSet<Change>) -> Result<(), &'static str> {
        for &change in &action.changes {
            let values = &mut self.values[change.var];
            // Most other puzzles are told apart here, after a few of their moves.
            if change.to == values[0]
                || changes.contains(&Change { from: change.to, to: change.from, ..change })
            {
                return Err("can bring a cell or a counter back to what it held before");
            }
            self.changes_once[change.var] &= change.from == values[0];
            if changes.insert(change) && !values.contains(&change.to) {
                values.push(change.to);
            }
        }
        self.all.push(action);
        if self.all.len() > MAX_ACTIONS { Err("has too many moves") } else { Ok(()) }
    }

    /// The ways in which the variables that a move writes or copies can stand before it, going by the values that are
    /// known so far. It also says whether the domains allow more.
    fn cases(
        &self,
        model: &Model,
        domains: &[Domain],
        origin: MoveId,
    ) -> Result<(SmallVec<[Case; 1]>, bool), &'static str> {
        let the_move = &model.moves[origin];
        checkpoint::spend(8 + the_move.tests.len());
        if !the_move.tests.iter().all(|test| domains[test.var].meets(&test.values)) {
            return Ok((SmallVec::new(), false));
        }
        let mut read: SmallVec<[Var; 4]> = SmallVec::new();
        for write in the_move.writes.iter().filter(|write| !self.is_additive[write.var]) {
            read.push(write.var);
            if let Source::Copy(cell) = write.source {
                read.push(cell);
            }
        }
        read.sort_unstable();
        read.dedup();
        let mut cases: SmallVec<[Case; 1]> = smallvec::smallvec![Case::new()];
        let mut may_have_more = false;
        for var in read {
            if domains[var].size() > SMALL_DOMAIN {
                return Err("writes a counter or a cell that has too many values");
            }
            let is_known = |value: &Value| self.values[var].contains(value);
            let values = allowed(domains, &the_move.tests, var);
            may_have_more |= !values.clone().all(|value| is_known(&value));
            let values = values.filter(is_known);
            let extended =
                |(case, value): (&Case, Value)| case.iter().copied().chain([(var, value)]).collect();
            cases = cases.iter().cartesian_product(values).take(MAX_CASES + 1).map(extended).collect();
            if cases.len() > MAX_CASES {
                return Err("rewrites cells that may hold many things");
            }
        }
        Ok((cases, may_have_more))
    }

    /// The move where these facts hold, unless it cannot be made there.
    fn case(
        &self,
        model: &Model,
        domains: &[Domain],
        origin: MoveId,
        before: &[Fact],
    ) -> Result<Option<Action>, &'static str> {
        let the_move = &model.moves[origin];
        let value_of = |var: Var| before.iter().find(|fact| fact.0 == var).map(|fact| fact.1);
        let is_plain = the_move.guard == Condition::TRUE
            && the_move.cost.as_number().is_some()
            && the_move.writes.iter().all(|write| model.counter(write.var).is_none());
        let as_test = |&(var, value): &Fact| Test { var, values: ValueSet::one(value) };
        let tests = if is_plain { Vec::new() } else { before.iter().map(as_test).collect_vec() };
        let fuel = Cell::new(usize::MAX);
        let known = PartialEvaluator { symbols: &model.symbols, domains, tests: &tests, fuel: &fuel };

        let mut conditions = conjuncts(&known.condition(&the_move.guard));
        if conditions.first() == Some(&Condition::FALSE) {
            return Ok(None);
        }
        if has_follow_ups(model, the_move) {
            return Err("has follow-ups");
        }
        let (mut changes, mut increments) = (SmallVec::new(), Vec::new());
        for write in &the_move.writes {
            let Some(from) = value_of(write.var) else {
                increments
                    .extend(increment(write).filter(|&amount| amount != 0).map(|amount| (write.var, amount)));
                continue;
            };
            let to = match &write.source {
                Source::Constant(value) => *value,
                Source::Copy(cell) => value_of(*cell).expect("it is among the facts"),
                Source::Cycle(cycle) => next_in_cycle(cycle, from),
                Source::Compute(expr) => {
                    known.expr(expr).as_number().ok_or("works a counter out from other variables")?
                }
            };
            if model.counter(write.var).is_some_and(|counter| !counter.range.contains(&to)) {
                return Ok(None);
            }
            if to != from {
                changes.push(Change { var: write.var, from, to });
            }
        }
        if changes.is_empty() {
            return if increments.is_empty() { Ok(None) } else { Err("changes only counters") };
        }

        let is_changed = |var: Var| changes.iter().any(|change: &Change| change.var == var);
        let unchanged = before.iter().filter(|fact| !is_changed(fact.0)).map(as_test);
        let others = the_move.tests.iter().filter(|test| value_of(test.var).is_none()).cloned();
        let anywhere = PartialEvaluator { tests: &[], ..known };
        let tested = unchanged.chain(others).map(|test| anywhere.holds(test.var, &test.values));
        conditions.extend(tested.filter(|condition| *condition != Condition::TRUE));

        let cost = known.expr(&the_move.cost).as_number().filter(|cost| (0..MAX_AMOUNT).contains(cost));
        let cost = cost.ok_or("has a cost that depends on the other moves")? as Cost;
        Ok(Some(Action { origin, changes, increments, conditions, cost }))
    }
}

fn has_follow_ups(model: &Model, the_move: &Move) -> bool {
    the_move.stages.iter().any(|&stage| model.follow_ups.stages[stage].rewrites().next().is_some())
}

/// What a write adds to its counter, if that is a constant.
fn increment(write: &Write) -> Option<i64> {
    let Source::Compute(expr) = &write.source else { return None };
    expr.offset_from(write.var).filter(|amount| (-MAX_AMOUNT..MAX_AMOUNT).contains(amount))
}

/// Takes away the changes from values that nothing leads to. Any that are left lie on a cycle, or after one.
fn has_cycle(mut changes: Vec<Change>) -> bool {
    loop {
        checkpoint::spend(changes.len());
        let produced: HashSet<Fact> = changes.iter().map(|change| (change.var, change.to)).collect();
        let before = changes.len();
        changes.retain(|change| produced.contains(&(change.var, change.from)));
        if changes.len() == before {
            return before > 0;
        }
    }
}
