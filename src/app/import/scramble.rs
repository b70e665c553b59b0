//! A start that is given as moves from the goal, as cubers give one.

use super::move_line;
use super::playback::{Meaning, Playback};
use crate::language::error::{Problem, printable};
use crate::language::model::{Condition, Model, State};

/// The picture that the moves make of the goal, as `--start` reads it.
pub fn scrambled_start(model: &Model, text: &str) -> Result<String, Problem> {
    let goal = goal_state(model).ok_or_else(|| {
        Problem::new("`--scramble` needs a goal that is one whole picture")
            .hint("give one with `--goal`, or give the start with `--start`")
    })?;
    let solved = Model { start: goal, ..model.clone() };
    let names = move_line::read(&solved, text).ok_or_else(|| {
        let first = text.split_whitespace().next().unwrap_or_default();
        Problem::new(printable(&format!(
            "`--scramble` cannot be read as moves of this puzzle, from `{first}` on"
        )))
        .hint("write the moves as `--format moves` does, with any repeated group written out")
    })?;
    let mut playback = Playback::new(&solved);
    for (step, name) in (1..).zip(&names) {
        let bad = |flaw: String| Problem::new(printable(&format!("move {step} of `--scramble`: {flaw}")));
        let fails = |_| bad(format!("the rules fail to compute {name}"));
        let id = match playback.find(name).map_err(fails)? {
            Meaning::One(id) => Some(id),
            Meaning::Several(..) => return Err(bad(format!("{name} fits several moves"))),
            Meaning::Nothing if name.may_fit_some(&solved) => None,
            Meaning::Nothing => return Err(bad(name.explain_misfit(&solved))),
        };
        if id.map(|id| playback.make(id)).transpose().map_err(fails)?.flatten().is_none() {
            return Err(bad(format!("{name} is not allowed there")));
        }
    }
    Ok(Model { start: playback.state().clone(), ..model.clone() }.as_start())
}

/// The start with the goal's symbols in its cells, if there is one goal and it gives every cell a symbol.
fn goal_state(model: &Model) -> Option<State> {
    let [goal] = &model.goals[..] else { return None };
    let on_cells = goal.tests.iter().filter(|test| model.is_cell(test.var));
    if goal.condition != Condition::TRUE || on_cells.clone().count() < model.cell_count() {
        return None;
    }
    let mut state = model.start.clone();
    for test in on_cells {
        state.values[test.var] = test.values.single()?;
    }
    Some(state)
}
