//! Invariants: quantities that no move changes. If the start and every goal differ in one, no goal can be reached.
//!
//! | File | Finds |
//! |---|---|
//! | `reach` | A value that a goal needs and that its variable can never have |
//! | `conserved` | All conserved weighted sums, which a Petri net calls place invariants |
//! | `separate` | A few simple ones among those that tell the start from the goals |
//! | `parity` | The parity of a permutation, as in the 15-puzzle |

mod conserved;
mod parity;
mod reach;
mod separate;

use super::Finding;
use super::goal_states::region_states;
use super::linear_system;
use super::sums::{Columns, Granularity, StepLimit, Unfinished, goal_regions, unless_too_large};
use crate::engine::budget::{Budget, Limit};
use crate::engine::proof::{Proof, Reason};
use crate::engine::task::views::Relaxed;
use crate::language::model::{Model, State, Value};
use conserved::Conserved;

/// The steps allowed for each kind of invariant: a few milliseconds' worth.
const STEPS: usize = 1 << 20;

const MAX_GOAL_STATES: usize = 1024;

/// One kind of invariant, which may give a reason why no goal can be reached.
type Refuter<'a> = &'a dyn Fn(&mut StepLimit) -> Result<Option<Reason>, Unfinished>;

/// The limit grows with the task, so that one pass over the moves is always allowed.
fn step_limit<'a>(relaxed: &Relaxed, budget: &'a Budget) -> StepLimit<'a> {
    StepLimit::new(STEPS + 32 * (relaxed.model.moves.len() + relaxed.model.var_count()), Some(budget))
}

/// A proof that the start differs from every goal in some invariant, if one is found. The simplest kinds are tried
/// first.
pub fn refute(compiled: &Model, relaxed: &Relaxed, budget: &Budget) -> Result<Option<Proof>, Limit> {
    let Some(goals) =
        unless_too_large(goal_regions(&relaxed.model, &relaxed.domains, &mut step_limit(relaxed, budget)))?
    else {
        return Ok(None);
    };
    let by_sums = |granularity, step_limit: &mut StepLimit| {
        let conserved = Conserved::find(Columns::new(relaxed, granularity), step_limit)?;
        Ok(separate::from_goals(&conserved, &goals, step_limit)?.map(|sums| Reason::Invariant { sums }))
    };
    let kinds: [Refuter; 4] = [
        &|step_limit| reach::refute(compiled, relaxed, step_limit),
        &|step_limit| by_sums(Granularity::Symbol, step_limit),
        &|step_limit| {
            Ok(parity::find(relaxed, step_limit)?
                .iter()
                .find_map(|parity| parity.refute(&relaxed.model, &goals)))
        },
        &|step_limit| match linear_system::detect(relaxed) {
            // Elimination finds every invariant of a linear puzzle, on far larger boards.
            Ok(linear) => linear_system::refute(&linear, relaxed, budget, step_limit),
            Err(_) => by_sums(Granularity::Cell, step_limit),
        },
    ];
    for kind in kinds {
        if let Some(Some(reason)) = unless_too_large(kind(&mut step_limit(relaxed, budget)))? {
            return Ok(Some(Proof(reason)));
        }
    }
    Ok(None)
}

/// Describes the invariants that were found, whether or not they rule out a goal.
pub fn explain(relaxed: &Relaxed, budget: &Budget) -> Result<Vec<Finding>, Limit> {
    let find = |granularity| {
        unless_too_large(Conserved::find(
            Columns::new(relaxed, granularity),
            &mut step_limit(relaxed, budget),
        ))
    };
    let parities = unless_too_large(parity::find(relaxed, &mut step_limit(relaxed, budget)))?;
    let by_symbol = find(Granularity::Symbol)?;
    let by_cell = find(Granularity::Cell)?;
    // `found` is `None` if the analysis gave up, and `Some(None)` if it finished and found nothing.
    let finding = |topic, found: Option<Option<String>>, otherwise: &str| match found {
        Some(Some(text)) => Finding { topic, applies: true, text },
        Some(None) => Finding { topic, applies: false, text: otherwise.into() },
        None => Finding { topic, applies: false, text: "The puzzle is too large to look.".into() },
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

/// Two symbols whose exchange breaks a parity invariant, and so never turns one reachable state into another.
pub fn parity_pair(relaxed: &Relaxed, budget: &Budget) -> Option<[Value; 2]> {
    parity::find(relaxed, &mut step_limit(relaxed, budget)).ok()?.first()?.parity_pair()
}

/// The goal states that no invariant rules out. Returns `None` if there are too many to list.
pub fn possible_goals(relaxed: &Relaxed, budget: &Budget) -> Option<Vec<State>> {
    let model = &relaxed.model;
    let mut states = region_states(relaxed, MAX_GOAL_STATES, &mut step_limit(relaxed, budget)).ok()?;
    states.retain(|state| model.is_goal(state) != Ok(false));
    let conserved =
        |granularity| Conserved::find(Columns::new(relaxed, granularity), &mut step_limit(relaxed, budget));
    if let Ok(conserved) = conserved(Granularity::Cell).or_else(|_| conserved(Granularity::Symbol)) {
        states.retain(|state| conserved.allows(state));
    }
    for parity in parity::find(relaxed, &mut step_limit(relaxed, budget)).unwrap_or_default() {
        states.retain(|state| parity.allows(model, &state.values));
    }
    Some(states)
}
