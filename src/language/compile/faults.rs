//! Messages for computations that have no answer, such as a division by zero.
//!
//! During a search, the message also names the statement and the state in which it happened.

use crate::language::error::{Problem, ProblemKind};
use crate::language::model::{Culprit, EvaluationError, Fault, Model, Symbols};

pub fn describe_fault(symbols: &Symbols, fault: &Fault) -> Problem {
    let (message, hint) = match fault {
        Fault::NotANumber(symbol) => {
            let name = symbols.name(*symbol);
            (
                format!("the symbol `{name}` is used as a number"),
                format!("rule it out first: `if ?a != '{name}' and ...`"),
            )
        }
        Fault::DivisionByZero => ("division by zero".into(), "rule it out first: `if n != 0 and ...`".into()),
        Fault::Overflow => ("a result does not fit in 64 bits".into(), "use smaller numbers".into()),
        Fault::NegativeCost(cost) => (
            format!("a move costs {cost}"),
            "a cost cannot be negative: try `abs(...)` or `max(0, ...)`".into(),
        ),
        Fault::OffTheMap { map, x, y } => (
            format!("the map `{map}` is read at ({x}, {y}), which is off the board"),
            "check the coordinates first with `if`, or put that cell in the pattern".into(),
        ),
        Fault::OffTheBoard { layer, x, y } => (
            format!("`{layer}({x}, {y})` is off the board"),
            "check the coordinates first with `if`, or put that cell in the pattern".into(),
        ),
        Fault::OffTheList { list, index, length } => (
            format!("the list `{list}` has no entry {index}"),
            match length {
                1 => "it has only entry 0; a comma or a line break ends each entry, as in `2, 1`".into(),
                _ => format!(
                    "its entries are numbered from 0 to {}; write `0` for one that has no run",
                    length - 1
                ),
            },
        ),
        Fault::LongEntry { list, index } => (
            format!("entry {index} of the list `{list}` has several numbers, but is used as one"),
            "put commas between the entries; only `runs(...)` is compared with several numbers".into(),
        ),
        Fault::EmptyTotal => (
            "a `min` or a `max` is taken over nothing".into(),
            "rule that out first: `if count(o) > 0 and ...`".into(),
        ),
        Fault::Endless(_) => (
            "a `repeat` never settles: it comes back to a state".into(),
            "make sure that no step undoes another, or bound it: `repeat 5 times`".into(),
        ),
        Fault::EndlessAgain => (
            "the `again` turns never end: they come back to a board".into(),
            "the game takes no key until they do, so let some rule stop them, or `cancel` the move".into(),
        ),
        Fault::MissingKey { table, key } => (
            format!("the table `{table}` has no row for `{}`", symbols.show(*key)),
            "add the row, or rule that key out first with `if`".into(),
        ),
    };
    Problem { kind: ProblemKind::Evaluation, ..Problem::new(message).hint(hint) }
}

/// A fault in a reachable state, with the statement and the state.
pub fn describe_evaluation_error(model: &Model, error: &EvaluationError) -> Problem {
    let (span, label) = match error.culprit {
        Culprit::Move(id) => (&model.rule_of(id).span, format!("in the move `{}`", model.describe_move(id))),
        Culprit::Step { after, step } => (
            &model.follow_ups.written[step - model.rules.len()].span,
            format!("after the move `{}`", model.describe_move(after)),
        ),
        Culprit::Goal(index) => (&model.goals[index].span, "in this goal".into()),
        Culprit::Never(index) => (&model.nevers[index].span, "in this `never`".into()),
        Culprit::Heuristic(index) => (&model.heuristics[index].span, "in this heuristic".into()),
    };
    let mut problem = describe_fault(&model.symbols, &error.fault);
    problem.message += &format!("\nin the state {}", model.describe_state(&error.state));
    if let Fault::Endless(states) = &error.fault {
        for state in states {
            problem.message += &format!("\nwhich becomes {}", model.describe_state(state));
        }
        if states.last() != Some(&error.state) {
            problem.message += "\nand so on";
        }
    }
    if span.is_empty() { problem } else { problem.at(span.clone(), label) }
}
