//! What a setter and a player ask of a puzzle that fills cells in: whether there is a second filling, and which move is
//! forced.
//!
//! Both are asked of one formula under different assumptions, so the solver keeps what it has learnt from one question
//! to the next.

use foldhash::HashMap;
use itertools::Itertools;

use super::actions::{Action, ActionId, Actions};
use super::formula::Literal;
use super::search::SatSearch;
use crate::engine::budget::Limit;
use crate::engine::facts::Facts;
use crate::engine::search::Meter;
use crate::engine::solver::EarlyExit;
use crate::engine::solver::request::disagreement;
use crate::language::model::{Cost, MoveId, Playthrough};

/// Whether `--strategy sat` takes the puzzle.
#[cfg(feature = "cli")]
pub fn only_decides_cells(facts: &Facts) -> bool {
    Actions::of(facts).is_ok()
}

/// Whether there are moves, and they decide each cell once.
pub fn only_fills_cells(facts: &Facts) -> bool {
    Actions::of_filling(facts).is_some()
}

/// For each action, the literal that says that it is made, or another with the same effect and cost.
fn effects(search: &mut SatSearch) -> Vec<Literal> {
    let encoder = &mut search.encoder;
    let actions = &encoder.actions.all;
    let mut alike: HashMap<_, Vec<Literal>> = HashMap::default();
    for (action, &made) in actions.iter().zip(&encoder.made) {
        alike.entry((&action.changes, &action.increments, action.cost)).or_default().push(made);
    }
    let effect = |action| {
        let action: &Action = action;
        encoder.formula.or(alike[&(&action.changes, &action.increments, action.cost)].iter().copied())
    };
    actions.iter().map(effect).collect()
}

/// Looks for fillings whose moves, those without a cost aside, are not those of a cheapest solution.
pub struct OtherFillings<'a> {
    search: SatSearch<'a>,
    meter: Meter,
    /// For each move of the solution, the literal that says that its effect is made.
    made: HashMap<MoveId, Literal>,
    cost: Cost,
    /// Where the rules give no costs, a filling with more moves is a second solution as much as any.
    takes_costlier: bool,
}

impl<'a> OtherFillings<'a> {
    /// `None` unless the puzzle fills cells in.
    pub fn new(facts: &'a Facts, solution: &[MoveId]) -> Result<Option<Self>, EarlyExit> {
        let Some(actions) = Actions::of_filling(facts) else { return Ok(None) };
        let model = facts.compiled;
        let mut search = SatSearch::new(model, actions, &facts.budget);
        search.encoder.formula.take_record();
        let effects = effects(&mut search);
        let cases = (0..actions.all.len()).into_group_map_by(|&id| actions.all[id].origin);
        let mut play = Playthrough::new(model, model.start.clone());
        let (mut made, mut cost) = (HashMap::default(), 0);
        for &id in solution {
            let before = play.state().clone();
            cost += play.advance(id).ok().flatten().unwrap_or(0);
            let is_this_case = |case: &&ActionId| actions.state_after(&before, &[**case]) == *play.state();
            let case = cases.get(&id).and_then(|cases| cases.iter().find(is_this_case));
            let case = case.ok_or_else(|| EarlyExit::Error(disagreement("a move that is no action")))?;
            made.insert(id, effects[*case]);
        }
        let of_solution: foldhash::HashSet<Literal> = made.values().copied().collect();
        let paid = actions.all.iter().zip(effects).filter(|(action, _)| action.cost > 0);
        search.encoder.formula.add(paid.map(|(_, effect)| effect.is(!of_solution.contains(&effect))));
        let takes_costlier = actions.all.iter().all(|action| action.cost == 1);
        Ok(Some(Self { search, meter: Meter::new(facts.budget.clone()), made, cost, takes_costlier }))
    }

    /// Whether a move of the solution may be taken for a given, by assuming that it is made. A guard that depends on the
    /// order would hold for the move and not for the given.
    pub fn can_assume_givens(&self) -> bool {
        !self.search.encoder.order_matters
    }

    /// Whether there is one that makes these moves of the solution too. It is only asked where the order does not matter.
    pub fn exists_with(&mut self, givens: &[MoveId]) -> Result<bool, EarlyExit> {
        let givens = givens.iter().map(|id| self.made[id]).collect_vec();
        if self.takes_costlier {
            return Ok(self.search.choose(&givens, &mut self.meter)?.is_some());
        }
        Ok(self.find_with(givens)?.is_some())
    }

    /// The moves of one. It is as cheap as the solution if any is.
    pub fn find(&mut self) -> Result<Option<Vec<MoveId>>, EarlyExit> {
        self.find_with(Vec::new())
    }

    fn find_with(&mut self, mut assumptions: Vec<Literal>) -> Result<Option<Vec<MoveId>>, EarlyExit> {
        let Some(first) = self.search.next(&assumptions, &mut self.meter)? else { return Ok(None) };
        let mut found = Some(first.clone());
        if first.cost > self.cost {
            assumptions.push(self.search.cost_at_most(self.cost).ok_or(Limit::Incomplete)?);
            found =
                self.search.next(&assumptions, &mut self.meter)?.or(found.filter(|_| self.takes_costlier));
        }
        Ok(found.map(|filling| self.search.moves(&filling)))
    }
}

/// A move that can be made now, and whose effect every filling has. The first that propagation finds is preferred, since
/// a person could find it too. `None` if there is none, or if the puzzle does not fill cells in.
#[cfg(any(feature = "play", feature = "api"))]
pub fn forced_move(facts: &Facts) -> Result<Option<MoveId>, EarlyExit> {
    let Some(actions) = Actions::of_filling(facts) else { return Ok(None) };
    let model = facts.compiled;
    let mut search = SatSearch::new(model, actions, &facts.budget);
    search.encoder.formula.take_record();
    let effects = effects(&mut search);
    search.encoder.formula.propagate();
    let evident: HashMap<Literal, usize> = search.encoder.formula.known().zip(0..).collect();
    let mut meter = Meter::new(facts.budget.clone());
    let Some(filling) = search.next(&[], &mut meter)? else { return Ok(None) };
    let mut candidates = filling.actions;
    // Where the order matters, another move of the filling could spoil it if it were made first.
    if search.encoder.order_matters {
        candidates.truncate(1);
    }
    candidates.sort_by_cached_key(|&id| std::cmp::Reverse(evident.get(&effects[id]).unwrap_or(&usize::MAX)));
    while let Some(id) = candidates.pop() {
        let origin = actions.all[id].origin;
        if !matches!(model.apply(&model.start, origin), Ok(Some(_))) {
            continue;
        }
        if search.next(&[!effects[id]], &mut meter)?.is_none() {
            return Ok(Some(origin));
        }
        candidates.retain(|&other| search.encoder.formula.is_true(effects[other]));
    }
    Ok(None)
}
