//! Chooses the form of the files that `--out` writes, so that each is the same puzzle when it is read without flags.
//!
//! A picture holds only the start, and RON also holds params, counters and one goal. Whether a form is enough is found
//! by compiling what it would hold, and comparing the result with the puzzle.

use super::args::Args;
use crate::app::import::board::Form;
use crate::app::puzzle::Puzzle;
use crate::language::compile::{Rulebook, Setup};
use crate::language::error::Problem;
use crate::language::model::{Model, Move};

/// The params and the goal to write, and the form. Without a form, the writer's default will do.
pub fn choose_form(puzzle: &Puzzle, book: &Rulebook, args: &Args) -> Result<(Setup, Option<Form>), Problem> {
    let goals = puzzle.replacing_goals();
    let goal = match &goals[..] {
        [goal] => Some(goal.trim_start_matches("goal").trim().to_owned()),
        _ => None,
    };
    let saved = Setup { params: puzzle.replacing_params(), goal, ..Setup::default() };
    // Whoever names a bare form for plain boards gives the flags again when solving them.
    let is_bare_by_choice = !args.makes_levels() && matches!(args.form, Some(Form::Picture | Form::Header));
    if args.out.is_none() || is_bare_by_choice {
        return Ok((saved, args.form));
    }
    // Only a puzzle of counters alone has no picture to compile, and that is always written as RON.
    let Ok(wanted) = puzzle.redrawn(book, &puzzle.model) else { return Ok((saved, args.form)) };
    let is_enough = |setup: &Setup| {
        let read = puzzle.model.as_start();
        let read = Puzzle::lay_out(book, &Setup { start: Some(read), ..setup.clone() });
        read.is_ok_and(|read| play_alike(&read.model, &wanted.model))
    };
    if args.form != Some(Form::Ron) && is_enough(&Setup::default()) {
        return Ok((saved, args.form));
    }
    if matches!(args.form, None | Some(Form::Ron)) && is_enough(&saved) {
        return Ok((saved, Some(Form::Ron)));
    }
    let hint = if args.makes_levels() {
        "leave out `--out` for a pack; `--form ron` holds params and one goal"
    } else {
        "`--form picture` writes the boards alone; give the same flags when you solve them"
    };
    Err(Problem::new("these levels have goals or data of their own, which such files cannot hold").hint(hint))
}

/// Whether two models of the same rule file and start have the same moves, goals and `never`s.
fn play_alike(one: &Model, other: &Model) -> bool {
    fn meaning(rewrite: &Move) -> impl PartialEq {
        (&rewrite.tests, &rewrite.guard, &rewrite.writes, &rewrite.cost, &rewrite.stages)
    }
    fn goals(model: &Model) -> impl Iterator<Item = impl PartialEq> {
        model.goals.iter().map(|goal| (&goal.tests, &goal.condition))
    }
    let rounds =
        |model: &Model| Vec::from_iter(model.follow_ups.stages.iter().map(|stage| stage.most_rounds));
    one.counters == other.counters
        && one.rewrites().map(meaning).eq(other.rewrites().map(meaning))
        && rounds(one) == rounds(other)
        && goals(one).eq(goals(other))
        && one
            .nevers
            .iter()
            .map(|never| &never.condition)
            .eq(other.nevers.iter().map(|never| &never.condition))
}
