//! Quantities that no move changes.

mod conserved;
mod parity;
mod reach;
mod separate;

use super::Finding;
use super::goal_states::target_states;
use super::linear_system;
use super::sums::{Columns, Grain, StepLimit, Unfinished, or_step_aside, targets};
use crate::engine::budget::{Budget, Limit};
use crate::engine::proof::{Proof, Reason};
use crate::engine::task::views::Relaxed;
use crate::language::model::{Model, State, Value};
use conserved::Conserved;

/// The steps allowed for each kind of invariant: a few milliseconds' worth.
const STEPS: usize = 1 << 20;

const MAX_GOAL_STATES: usize = 1024;

type Refuter<'a> = &'a dyn Fn(&mut StepLimit) -> Result<Option<Reason>, Unfinished>;

/// Kinds that need only one pass over the moves may always make it.
fn step_limit<'a>(relaxed: &Relaxed, budget: &'a Budget) -> StepLimit<'a> {
    StepLimit::new(STEPS + 32 * (relaxed.model.moves.len() + relaxed.model.var_count()), Some(budget))
}

/// A proof that the start differs from every goal in some invariant, if there is one.
/// The plainest kinds of proof are tried first.
pub fn refute(compiled: &Model, relaxed: &Relaxed, budget: &Budget) -> Result<Option<Proof>, Limit> {
    let Some(goals) =
        or_step_aside(targets(&relaxed.model, &relaxed.domains, &mut step_limit(relaxed, budget)))?
    else {
        return Ok(None);
    };
    let by_sums = |grain, step_limit: &mut StepLimit| {
        let conserved = Conserved::find(Columns::new(relaxed, grain), step_limit)?;
        Ok(separate::from_goals(&conserved, &goals, step_limit)?.map(|sums| Reason::Invariant { sums }))
    };
    let kinds: [Refuter; 4] = [
        &|step_limit| reach::refute(compiled, relaxed, step_limit),
        &|step_limit| by_sums(Grain::Symbol, step_limit),
        &|step_limit| {
            Ok(parity::find(relaxed, step_limit)?
                .iter()
                .find_map(|parity| parity.refute(&relaxed.model, &goals)))
        },
        &|step_limit| match linear_system::detect(relaxed) {
            // Elimination finds every invariant of a linear puzzle, on far larger boards.
            Ok(linear) => linear_system::refute(&linear, relaxed, budget, step_limit),
            Err(_) => by_sums(Grain::Cell, step_limit),
        },
    ];
    for kind in kinds {
        if let Some(Some(reason)) = or_step_aside(kind(&mut step_limit(relaxed, budget)))? {
            return Ok(Some(Proof(reason)));
        }
    }
    Ok(None)
}

pub fn explain(relaxed: &Relaxed, budget: &Budget) -> Result<Vec<Finding>, Limit> {
    let find = |grain| {
        or_step_aside(Conserved::find(Columns::new(relaxed, grain), &mut step_limit(relaxed, budget)))
    };
    let parities = or_step_aside(parity::find(relaxed, &mut step_limit(relaxed, budget)))?;
    let by_symbol = find(Grain::Symbol)?;
    let by_cell = find(Grain::Cell)?;
    let finding = |topic, found: Option<Option<String>>, otherwise: &str| Finding {
        topic,
        applies: matches!(found, Some(Some(_))),
        text: found
            .map_or(Some("The puzzle is too large to look.".into()), |text| text)
            .unwrap_or(otherwise.into()),
    };
    Ok(vec![
        finding(
            "Conserved counts",
            by_symbol.as_ref().map(Conserved::describe_counts),
            "No count of symbols, or weighted sum of counts, was shown to be conserved.",
        ),
        finding(
            "Colourings",
            by_cell.zip(by_symbol).map(|(by_cell, by_symbol)| by_cell.describe_colourings(&by_symbol)),
            "No weighting of the cells was shown to be conserved, beyond the counts.",
        ),
        finding(
            "Permutation parity",
            parities.map(|parities| parities.first().map(|parity| parity.describe(&relaxed.model))),
            "The moves were not shown to rearrange different symbols with a parity that can be foretold.",
        ),
    ])
}

/// Two symbols whose exchange never turns one reachable state into another.
pub fn twins(relaxed: &Relaxed, budget: &Budget) -> Option<[Value; 2]> {
    parity::find(relaxed, &mut step_limit(relaxed, budget)).ok()?.first()?.twins()
}

/// When the goal states are few, those that the invariants leave possible.
pub fn possible_goals(relaxed: &Relaxed, budget: &Budget) -> Option<Vec<State>> {
    let model = &relaxed.model;
    let mut states = target_states(relaxed, MAX_GOAL_STATES, &mut step_limit(relaxed, budget)).ok()?;
    states.retain(|state| model.is_goal(state) != Ok(false));
    let conserved = |grain| Conserved::find(Columns::new(relaxed, grain), &mut step_limit(relaxed, budget));
    if let Ok(conserved) = conserved(Grain::Cell).or_else(|_| conserved(Grain::Symbol)) {
        states.retain(|state| conserved.allows(state));
    }
    for parity in parity::find(relaxed, &mut step_limit(relaxed, budget)).unwrap_or_default() {
        states.retain(|state| parity.allows(model, &state.values));
    }
    Some(states)
}
