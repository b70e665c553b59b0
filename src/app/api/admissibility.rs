//! Checks an author's heuristic after a search that used it, so that a page can say whether the answer is the cheapest.
//!
//! A* and its relatives find the cheapest solution if their heuristic never overestimates. The engine does not assume
//! that of an author's, and leaves a caveat. Here the heuristic is held against the true cost of every reachable state.

use std::time::Duration;

use super::job::Job;
use crate::app::puzzle::Puzzle;
use crate::engine::enumerate::Audit;
use crate::engine::search::Weight;
use crate::engine::solver::{Answer, Options, Outcome};
use crate::language::model::Model;

/// The answer waits for the check, so that gets little time.
const CHECK_TIME: Duration = Duration::from_secs(2);

/// The answer with the result of the check in place of its caveat, if it has that caveat.
pub fn check_heuristic(job: &Job, puzzle: &Puzzle, mut answer: Answer) -> Answer {
    let Some(name) = answer.heuristic.clone() else { return answer };
    let caveat = Answer::caveat(Weight::ONE, Some(&name));
    let Some(position) = answer.notes.iter().position(|note| Some(note) == caveat.as_ref()) else {
        return answer;
    };
    let options = Options { heuristic: Some(name.clone()), ..job.options_within(CHECK_TIME) };
    let unchecked = |why: &str| format!("It is the cheapest if {name} never overestimates. {why}");
    answer.notes[position] = match puzzle.audit(&options) {
        Ok(Ok(audit)) => {
            if let Outcome::Solved(solution) = &mut answer.outcome {
                solution.optimal = audit.overestimate.is_none();
            }
            findings(&puzzle.model, &audit)
        }
        Ok(Err(_)) => {
            unchecked("There are too many states to check that, but Automatic needs no such check.")
        }
        // The solution stands, even if the rules fail in a state that the search never met.
        Err(_) => unchecked("That cannot be checked, because the rules fail in some state."),
    };
    answer
}

fn findings(model: &Model, audit: &Audit) -> String {
    let name = &audit.heuristic;
    if let Some(fault) = &audit.overestimate {
        return format!(
            "{name} is not admissible: at {:.200} it says {}, but the true cost is {}.",
            model.describe_state(&fault.state),
            model.decimal(fault.estimate),
            model.decimal(fault.true_cost)
        );
    }
    let Some(fault) = &audit.inconsistency else {
        return format!("Checked in every state: {name} is admissible and consistent.");
    };
    format!(
        "Checked in every state: {name} is admissible, but not consistent. It falls from {} to {} across the move {}, \
         which costs {}.",
        model.decimal(fault.estimate),
        model.decimal(fault.next_estimate),
        model.tell_move(fault.by, &fault.state),
        model.decimal(fault.cost)
    )
}
