//! Replays a saved solution on the plain model.

use super::check_result::CheckResult;
use crate::app::import::playback::{Meaning, Playback};
use crate::app::import::saved::SavedSolution;
use crate::language::compile::read_state;
use crate::language::error::plural;
use crate::language::model::{Cost, Decimal, EvaluationError, Model, State};

/// The cost of the moves if they are a solution and agree with all that was saved, and otherwise what is wrong.
pub(super) fn check(
    model: &Model,
    saved: &SavedSolution,
) -> Result<Result<Decimal, CheckResult>, EvaluationError> {
    if let Some(flaw) = mismatch(model, saved, 0, &model.start) {
        let advice = "give `verify` the same --set, --start, --board or --levels as `solve`";
        return Ok(Err(CheckResult::invalid(format!("at the start, {flaw}; {advice}"))));
    }
    let mut playback = Playback::new(model);
    let mut cost: Cost = 0;
    for (step, name) in (1..).zip(&saved.moves) {
        let bad = |flaw| {
            Ok(Err(CheckResult { step: Some(step), ..CheckResult::invalid(format!("step {step}: {flaw}")) }))
        };
        let forbidden = |what: String, state: &State| match model.game() {
            Some(_) => format!(
                "{what} is no move in {}: it changes nothing there, is cancelled or restarts the level",
                shown(model, state)
            ),
            None => format!("{what} is not allowed in {}", shown(model, state)),
        };
        let id = match playback.find(name)? {
            Meaning::One(id) => id,
            Meaning::Several(first, second) => {
                let [first, second] = [first, second].map(|id| model.describe_move(id));
                return bad(format!("{name} fits several moves, such as `{first}` and `{second}`"));
            }
            Meaning::Nothing if name.may_fit_some(model) => {
                return bad(forbidden(name.to_string(), playback.state()));
            }
            Meaning::Nothing => return bad(name.explain_misfit(model)),
        };
        let passed = name.between().map(|_| model.between(playback.state(), id)).transpose()?;
        let Some(price) = playback.make(id)? else {
            return bad(forbidden(format!("`{}`", model.describe_move(id)), playback.state()));
        };
        cost = cost.saturating_add(price);
        if let Some((pictures, states)) = name.between().zip(passed)
            && !(pictures.len() == states.len()
                && pictures.iter().zip(&states).all(|(picture, state)| shows(model, picture, state)))
        {
            return bad(format!(
                "`{}` passes through other boards than `between` shows",
                model.describe_move(id)
            ));
        }
        if let Some(flaw) = mismatch(model, saved, step, playback.state()) {
            return bad(format!("after `{}`, {flaw}", model.describe_move(id)));
        }
    }
    let (state, cost) = (playback.state(), model.decimal(cost));
    let moves = plural(saved.moves.len(), "move");
    Ok(if !model.is_goal(state)? {
        Err(CheckResult::invalid(format!(
            "{} is not a goal, and is reached after all {moves}",
            shown(model, state)
        )))
    } else if let Some(flaw) = wrong_total(saved, cost) {
        Err(CheckResult::invalid(flaw))
    } else if let Some(bound) = saved.lower_bound.filter(|&bound| bound > cost) {
        Err(CheckResult::invalid(format!("`lower_bound` is {bound}, but the moves cost only {cost}")))
    } else {
        Ok(cost)
    })
}

/// How the saved picture and counters for this step differ from the true state.
fn mismatch(model: &Model, saved: &SavedSolution, step: usize, state: &State) -> Option<String> {
    if let Some(picture) = saved.path.as_ref().and_then(|path| path.get(step))
        && !shows(model, picture, state)
    {
        return Some(format!("the board is {}, but `path` shows {}", shown(model, state), clipped(picture)));
    }
    let counters = saved.counters.as_ref()?.get(step)?;
    let agree = counters.len() == model.counters.len()
        && model.counter_values(state).all(|(name, value)| counters.get(name) == Some(&value));
    (!agree).then(|| format!("the state is {}, but `counters` says otherwise", shown(model, state)))
}

fn shows(model: &Model, picture: &str, state: &State) -> bool {
    // The cells of a game are all blank, and its objects are its marks.
    let shown = if model.game().is_some() { model.mark_variables() } else { model.cells() };
    picture == model.picture(state)
        || read_state(model, picture).is_ok_and(|read| read.values[shown.clone()] == state.values[shown])
}

fn wrong_total(saved: &SavedSolution, cost: Decimal) -> Option<String> {
    let length = saved.moves.len() as u64;
    let count =
        |what, claimed: Option<u64>, actual: u64| (what, claimed.map(Decimal::whole), Decimal::whole(actual));
    let totals = [
        count("`length` is", saved.length, length),
        ("`cost` is", saved.cost, cost),
        count(
            "the number of pictures in `path` is",
            saved.path.as_ref().map(|path| path.len() as u64),
            length + 1,
        ),
        count(
            "the number of entries in `counters` is",
            saved.counters.as_ref().map(|all| all.len() as u64),
            length + 1,
        ),
    ];
    totals.into_iter().find_map(|(what, claimed, actual)| {
        let claimed = claimed.filter(|&claimed| claimed != actual)?;
        Some(format!("{what} {claimed}, but the moves make it {actual}"))
    })
}

fn shown(model: &Model, state: &State) -> String {
    clipped(&model.describe_state(state))
}

fn clipped(picture: &str) -> String {
    const SHOWN: usize = 200;
    format!("`{picture:.SHOWN$}{}`", if picture.chars().nth(SHOWN).is_some() { " ..." } else { "" })
}
