//! The search for one filling after another.
//!
//! The solver proposes a set of actions. If the set breaks a condition that is not fully encoded, or has no order, clauses
//! against it are added and the solver goes on. This is counterexample-guided refinement. Whatever comes through has been
//! played on the plain model.

use itertools::Itertools;

use super::actions::{Action, ActionId, Actions};
use super::encoding::{Constraint, DecisionDiagram, Encoder};
use super::formula::{FALSE, Literal, Literals, MAX_SIZE};
use super::order::{self, Ordering};
use super::{bound, nogoods};
use crate::engine::budget::{Budget, Limit};
use crate::engine::facts::Facts;
use crate::engine::search::{Arena, Halt, Meter};
use crate::engine::solver::request::{EarlyExit, disagreement};
use crate::engine::successors::WideState;
use crate::engine::task::normal_form::{goal_conjuncts, state_constraints};
use crate::language::model::{Cost, Model, MoveId, State};

/// The dead ends after which the search for an order gives up on a set of actions.
const MAX_DEAD_ENDS: usize = 20_000;
/// An action's cost is divided between its cells. In these units the parts are equal for up to six cells.
const COST_UNITS: i64 = 60;

/// A solution.
#[derive(Clone)]
pub struct Filling {
    /// In an order in which they can be made.
    pub actions: Vec<ActionId>,

    pub cost: Cost,
}

pub struct SatSearch<'a> {
    pub(super) encoder: Encoder<'a>,
    /// Every move costs 1, whatever the rules say.
    pub counts_moves: bool,
    /// The sets of actions that were ruled out one by one, for having no order.
    pub unordered_sets: usize,
    /// Whether a set was ruled out that may have had an order after all.
    has_gaps: bool,
    cost: Option<DecisionDiagram>,
}

impl<'a> SatSearch<'a> {
    pub fn new(model: &'a Model, actions: &'a Actions, budget: &Budget) -> Self {
        Self::with_room_for(MAX_SIZE, model, actions, budget)
    }

    /// Comparisons that would take the formula past so many literals are left out of it at first.
    pub fn with_room_for(size: usize, model: &'a Model, actions: &'a Actions, budget: &Budget) -> Self {
        let mut encoder = Encoder::new(model, actions, budget);
        encoder.formula.max_size = size;
        let constraints = constraints(&mut encoder);
        let mut search = Self::with_constraints(encoder, constraints);
        search.encoder.formula.max_size = MAX_SIZE;
        search
    }

    pub(super) fn with_constraints(mut encoder: Encoder<'a>, constraints: Vec<Constraint>) -> Self {
        encoder.encode(constraints);
        Self { encoder, counts_moves: false, unordered_sets: 0, has_gaps: false, cost: None }
    }

    /// The compiled moves of a filling.
    pub fn moves(&self, filling: &Filling) -> Vec<MoveId> {
        filling.actions.iter().map(|&id| self.encoder.actions.all[id].origin).collect()
    }

    fn cost_of(&self, action: &Action) -> Cost {
        if self.counts_moves { 1 } else { action.cost }
    }

    /// A filling that has not been ruled out, in which the assumptions hold. `None` if there is proved to be none.
    pub fn next(&mut self, assumptions: &[Literal], meter: &mut Meter) -> Result<Option<Filling>, EarlyExit> {
        let Some((actions, state)) = self.satisfy(assumptions, meter)? else { return Ok(None) };
        match self.encoder.model.is_goal(&state) {
            Ok(true) => {
                let cost = actions.iter().map(|&id| self.cost_of(&self.encoder.actions.all[id])).sum();
                Ok(Some(Filling { actions, cost }))
            }
            Ok(false) => Err(EarlyExit::Error(disagreement("clauses that allow a state which is no goal"))),
            Err(_) => Err(Halt::Fault(Box::new(state)).into()),
        }
    }

    /// Actions that can be made in this order and meet the constraints, with the state that they lead to. That state need
    /// not be a goal, if some constraints are switched off.
    pub(super) fn satisfy(
        &mut self,
        assumptions: &[Literal],
        meter: &mut Meter,
    ) -> Result<Option<(Vec<ActionId>, State)>, EarlyExit> {
        while let Some((chosen, state)) = self.choose(assumptions, meter)? {
            if let Some(actions) = self.order(chosen, meter)? {
                return Ok(Some((actions, state)));
            }
        }
        if self.has_gaps { Err(Limit::Incomplete.into()) } else { Ok(None) }
    }

    /// The same, but the actions are not tried on the rules, so they may have no order.
    pub(super) fn choose(
        &mut self,
        assumptions: &[Literal],
        meter: &mut Meter,
    ) -> Result<Option<(Vec<ActionId>, State)>, Halt> {
        while self.encoder.formula.solve(assumptions, meter)? {
            let chosen = self.encoder.chosen();
            let state = self.encoder.last_state(&chosen);
            let has_loops = self.encoder.order_matters && nogoods::cut_loops(&mut self.encoder, &chosen);
            if self.encoder.refine(&state) || has_loops {
                // The solver finds the next assignment in few decisions, but reading it and adding the cuts takes long.
                meter.stats.generated += state.values.len() as u64;
                continue;
            }
            return Ok(Some((chosen, state)));
        }
        Ok(None)
    }

    /// Puts the actions in an order in which they can be made, or else rules them out.
    fn order(&mut self, mut chosen: Vec<ActionId>, meter: &mut Meter) -> Result<Option<Vec<ActionId>>, Halt> {
        let (model, actions) = (self.encoder.model, self.encoder.actions);
        chosen.sort_by_cached_key(|&id| actions.all[id].changes[0].var);
        if let Some(order) = order::greedily(model, actions, &chosen)? {
            return Ok(Some(order));
        }
        let Some(likely) = nogoods::cut_deadlocks(&mut self.encoder, &chosen) else { return Ok(None) };
        match order::by_search(model, actions, &likely, MAX_DEAD_ENDS)? {
            Ordering::Found(order) => return Ok(Some(order)),
            Ordering::Impossible => {}
            Ordering::Unknown => self.has_gaps = true,
        }
        self.unordered_sets += 1;
        // Trying orders is slow, so each such set uses up a part of the turn.
        meter.stats.generated += (chosen.len() as u64).pow(2);
        let formula = &mut self.encoder.formula;
        formula.add(self.encoder.made.iter().map(|&made| made.is(!formula.is_true(made))).collect_vec());
        Ok(None)
    }

    /// Rules out every filling that makes all the moves of this one that have a cost. None of those is cheaper.
    pub fn exclude_supersets(&mut self, filling: &Filling) {
        let paid = filling.actions.iter().filter(|&&id| self.cost_of(&self.encoder.actions.all[id]) > 0);
        let omissions = paid.map(|&id| !self.encoder.made[id]).collect_vec();
        self.encoder.formula.add(omissions);
    }

    /// A literal that, if it is true, keeps the cost within the bound. `None` if that is too large to encode.
    pub fn cost_at_most(&mut self, bound: Cost) -> Option<Literal> {
        if self.cost.is_none() {
            let counts_moves = self.counts_moves;
            let share = |action: &Action, position: usize| {
                let units = COST_UNITS * if counts_moves { 1 } else { action.cost as i64 };
                let parts = action.changes.len() as i64;
                units / parts + if position == 0 { units % parts } else { 0 }
            };
            let sum = self.encoder.sum_over_actions(&share);
            self.cost = Some(DecisionDiagram::new(&sum, &mut self.encoder.formula));
        }
        self.cost.as_mut()?.at_most(COST_UNITS * bound as i64, &mut self.encoder.formula)
    }

    /// No filling costs less. It must be asked before any is ruled out.
    pub fn least_cost(&self) -> Cost {
        bound::least_cost(&self.encoder, &|id| self.cost_of(&self.encoder.actions.all[id]))
    }
}

/// What the goals and the `never`s ask of the last state.
pub(super) fn constraints(encoder: &mut Encoder) -> Vec<Constraint> {
    let model = encoder.model;
    let always = |condition| Constraint { condition, unless: Literals::new() };
    let mut constraints = state_constraints(model).into_iter().map(always).collect_vec();
    let mut is_met = Vec::new();
    for goal in model.goals.iter() {
        let is_another = if model.goals.len() == 1 { FALSE } else { !encoder.formula.variable() };
        let of_goal = |condition| Constraint { condition, unless: smallvec::smallvec![is_another] };
        constraints.extend(goal_conjuncts(goal).into_iter().map(of_goal));
        is_met.push(!is_another);
    }
    encoder.formula.add(is_met);
    constraints
}

/// The number of goal states that can be reached. `None` unless the puzzle fills cells in.
pub fn count_fillings(facts: &Facts) -> Result<Option<u64>, EarlyExit> {
    let Some(actions) = Actions::of_filling(facts) else { return Ok(None) };
    let mut search = SatSearch::new(facts.compiled, actions, &facts.budget);
    search.encoder.formula.take_record();
    let mut meter = Meter::new(facts.budget.clone());
    // Two sets of moves can leave the same board, and add the same to a counter, so the states are kept.
    let mut goals = Arena::<WideState>::new(&facts.budget)?;
    loop {
        match search.next(&[], &mut meter) {
            Ok(Some(filling)) => {
                goals.insert(
                    &facts.layout().pack(&actions.state_after(&facts.compiled.start, &filling.actions)),
                )?;
            }
            Ok(None) => return Ok(Some(goals.len() as u64)),
            Err(EarlyExit::Halt(Halt::Limit(Limit::Incomplete))) => return Ok(None),
            Err(exit) => return Err(exit),
        }
        let encoder = &mut search.encoder;
        let differences =
            (0..encoder.model.var_count()).flat_map(|var| encoder.differences(var)).collect_vec();
        encoder.formula.add(differences);
    }
}
