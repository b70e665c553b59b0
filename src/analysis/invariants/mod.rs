//! Quantities that no move changes.

mod conserved;
mod parity;
mod reach;
mod separate;

use super::Finding;
use super::goal_states::target_states;
use super::linear;
use super::simplify::Simplified;
use super::sums::{Allowance, Columns, Grain, Unfinished, or_step_aside, targets};
use crate::budget::{Budget, Limit};
use crate::model::{Model, State, Value};
use crate::proof::{Proof, Reason};
use conserved::Conserved;

/// The steps allowed for each kind of invariant: a few milliseconds' worth.
const STEPS: usize = 1 << 20;

const MOST_GOAL_STATES: usize = 1024;

type Refuter<'a> = &'a dyn Fn(&mut Allowance) -> Result<Option<Reason>, Unfinished>;

/// Kinds that need only one pass over the moves may always make it.
fn allowance<'a>(simple: &Simplified, budget: &'a Budget) -> Allowance<'a> {
    Allowance::new(STEPS + 32 * (simple.model.moves.len() + simple.model.var_count()), Some(budget))
}

/// A proof that the start differs from every goal in some invariant, if there is one.
/// The plainest kinds of proof are tried first.
pub fn refute(compiled: &Model, simple: &Simplified, budget: &Budget) -> Result<Option<Proof>, Limit> {
    let Some(goals) = or_step_aside(targets(&simple.model, &simple.domains, &mut allowance(simple, budget)))?
    else {
        return Ok(None);
    };
    let by_sums = |grain, allowance: &mut Allowance| {
        let conserved = Conserved::find(Columns::new(simple, grain), allowance)?;
        Ok(separate::from_goals(&conserved, &goals, allowance)?.map(|sums| Reason::Invariant { sums }))
    };
    let kinds: [Refuter; 4] = [
        &|allowance| reach::refute(compiled, simple, allowance),
        &|allowance| by_sums(Grain::Symbol, allowance),
        &|allowance| {
            Ok(parity::find(simple, allowance)?
                .iter()
                .find_map(|parity| parity.refute(&simple.model, &goals)))
        },
        &|allowance| match linear::detect(simple) {
            // Elimination finds every invariant of a linear puzzle, on far larger boards.
            Ok(linear) => linear.refute(simple, budget, allowance),
            Err(_) => by_sums(Grain::Cell, allowance),
        },
    ];
    for kind in kinds {
        if let Some(Some(reason)) = or_step_aside(kind(&mut allowance(simple, budget)))? {
            return Ok(Some(Proof(reason)));
        }
    }
    Ok(None)
}

pub fn explain(simple: &Simplified, budget: &Budget) -> Result<Vec<Finding>, Limit> {
    let find =
        |grain| or_step_aside(Conserved::find(Columns::new(simple, grain), &mut allowance(simple, budget)));
    let parities = or_step_aside(parity::find(simple, &mut allowance(simple, budget)))?;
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
            parities.map(|parities| parities.first().map(|parity| parity.describe(&simple.model))),
            "The moves were not shown to rearrange different symbols with a parity that can be foretold.",
        ),
    ])
}

/// Two symbols whose exchange never turns one reachable state into another.
pub fn twins(simple: &Simplified, budget: &Budget) -> Option<[Value; 2]> {
    parity::find(simple, &mut allowance(simple, budget)).ok()?.first()?.twins()
}

/// When the goal states are few, those that the invariants leave possible.
pub fn possible_goals(simple: &Simplified, budget: &Budget) -> Option<Vec<State>> {
    let model = &simple.model;
    let mut states = target_states(simple, MOST_GOAL_STATES, &mut allowance(simple, budget)).ok()?;
    states.retain(|state| model.is_goal(state) != Ok(false));
    let conserved = |grain| Conserved::find(Columns::new(simple, grain), &mut allowance(simple, budget));
    if let Ok(conserved) = conserved(Grain::Cell).or_else(|_| conserved(Grain::Symbol)) {
        states.retain(|state| conserved.allows(state));
    }
    for parity in parity::find(simple, &mut allowance(simple, budget)).unwrap_or_default() {
        states.retain(|state| parity.allows(model, &state.values));
    }
    Some(states)
}
