//! Finds goals that were written for another board, because they name a cell or need a symbol that this one lacks.
//!
//! To answer "unsolvable" would be true, but would hide the mistake. The goal is evaluated in three-valued logic, with
//! an interval for each count, from the board's size and the available symbols alone.

use std::ops::RangeInclusive;

use super::available::Available;
use super::errors::BoardError;
use super::faults::describe_fault;
use super::pieces::track_of;
use super::stickers::check_stickers;
use crate::language::error::{ErrorKind, Problem, printable};
use crate::language::model::{
    Comparison, Condition, Expr, Fault, Goal, Missing, MissingCell, Model, Operator, Size, Span, Value,
    ValueSet, Var,
};

/// Why a goal cannot hold, if it is for want of a symbol.
pub fn missing_symbol(model: &Model, available: &Available, goal: &Goal) -> Option<Problem> {
    let mut evaluator = GoalEvaluator { available: Some(available), missed: None };
    let is_to_blame = !evaluator.could_reach(goal) && GoalEvaluator::with_every_symbol().could_reach(goal);
    let name = model.symbols.name(evaluator.missed.filter(|_| is_to_blame)?);
    let known = available.symbols().map(|symbol| model.symbols.name(symbol)).collect();
    let error = BoardError::GoalSymbolMissing { name, is_drawn: !goal.tests.is_empty(), known };
    Some(at_goal(error, &goal.span))
}

/// A goal from outside the file has an empty span, and nothing to point at.
fn at_goal(error: BoardError, span: &Span) -> Problem {
    if span.is_empty() { error.without_span() } else { error.at(span.clone()) }
}

/// The first cell that a goal names in vain. A rectangle may overhang the board, if the goal can still hold.
pub fn missing_cell(model: &Model) -> Option<Problem> {
    let matters = |cell: &&MissingCell| {
        cell.is_whole_place || !GoalEvaluator::with_every_symbol().could_reach(&model.goals[cell.goal])
    };
    let MissingCell { lack, span, .. } = model.missing_cells.iter().find(matters)?;
    let size = Size::of(&model.board).describe(model.board.shape);
    let error = match lack {
        &Missing::Cell((x, y)) => BoardError::GoalCellMissing { x, y, size },
        Missing::Mark(name) => BoardError::GoalMarkMissing { name },
        Missing::Room => BoardError::GoalFitsNowhere { size },
    };
    Some(at_goal(error, span))
}

/// What is wrong, if no goal can hold and the board is the cause.
pub fn check_goals(model: &Model) -> Result<(), Problem> {
    let available = Available::new(model);
    let mut evaluator = GoalEvaluator { available: Some(&available), missed: None };
    if model.goals.iter().any(|goal| evaluator.could_reach(goal)) {
        return Ok(());
    }
    let symbol = model.goals.iter().find_map(|goal| missing_symbol(model, &available, goal));
    symbol.or_else(|| missing_cell(model)).map_or(Ok(()), Err)
}

/// Refuses a goal that can never hold, because one of the things that it asks reads past the end of a list. A search
/// might stop short of that part in every state, and report that there is no solution.
pub fn check_lists(model: &Model) -> Result<(), Problem> {
    for goal in model.goals.iter() {
        for part in goal.condition.conjuncts() {
            let first = part.disjuncts().first();
            let Some(Condition::Compare(_, sides)) = first else { continue };
            for side in sides.iter().filter(|side| side.has_constant_operands()) {
                if let Err(fault @ Fault::OffTheList { .. }) = side.evaluate(&model.reader(&model.start)) {
                    let problem = describe_fault(&model.symbols, &fault);
                    return Err(if goal.span.is_empty() {
                        problem
                    } else {
                        problem.at(goal.span.clone(), "in this goal")
                    });
                }
            }
        }
    }
    Ok(())
}

/// Refuses a start from outside that is plainly not one for the file's goal. `text` is the rule file.
pub fn check_outside_board(model: &Model, text: &str) -> Result<(), Problem> {
    check_stickers(model)?;
    let [goal] = &model.goals[..] else { return Ok(()) };
    // A goal from outside has no span, and was chosen for this board.
    if goal.span.is_empty() {
        return Ok(());
    }
    let cause = comment_on(text, &goal.span);
    if goal.condition == Condition::FALSE && model.cell_count() > 0 {
        let size = Size::of(&model.board).describe(model.board.shape);
        return Err(BoardError::GoalForOtherSize { size, cause }.at(goal.span.clone()));
    }
    if let Some((symbol, cell)) = off_track(model, goal) {
        let name = model.symbols.name(symbol);
        let (x, y) = model.board.point(cell);
        return Err(BoardError::GoalOffTrack { name, x, y, cause }.at(goal.span.clone()));
    }
    Ok(())
}

/// A symbol that the goal wants in a cell which it could not reach even on an empty board.
fn off_track(model: &Model, goal: &Goal) -> Option<(Value, Var)> {
    let of_cells = goal.tests.iter().filter(|test| model.is_cell(test.var));
    let tested = of_cells.filter_map(|test| Some((test.values.single()?, vec![test.var])));
    let counted = goal.condition.conjuncts().into_iter().filter_map(|part| {
        let Condition::Compare(Comparison::Equal, sides) = part else { return None };
        let [Expr::Count(count), total] = &**sides else { return None };
        if total.as_number() != Some(count.cells.len() as i64) {
            return None;
        }
        Some((count.filter.fixed_symbols()?.single()?, count.cells.to_vec()))
    });
    tested.chain(counted).find_map(|(symbol, cells)| {
        let track = track_of(model, symbol)?;
        cells.into_iter().rfind(|&cell| !track[cell]).map(|cell| (symbol, cell))
    })
}

/// The comment at the end of a statement's last line, to follow a message. It is empty if there is none.
pub fn comment_on(text: &str, statement: &Span) -> String {
    // A statement's span may take in the comment after it.
    let last_line = text[..statement.end].trim_end().rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let line = text[last_line..].split(['\n', '\r']).next().unwrap_or_default();
    match line.split_once("//") {
        Some((_, comment)) => printable(&format!(": {:.200}", comment.trim())),
        None => String::new(),
    }
}

/// Works out what is certain of a goal from the board's size and symbols alone. `None` is "it depends".
struct GoalEvaluator<'a> {
    /// `None` takes every symbol to be available.
    available: Option<&'a Available>,
    /// The first symbol that was wanted in vain.
    missed: Option<Value>,
}

impl GoalEvaluator<'_> {
    fn with_every_symbol() -> Self {
        Self { available: None, missed: None }
    }

    fn could_reach(&mut self, goal: &Goal) -> bool {
        goal.tests.iter().all(|test| self.could_find(test.var, &test.values))
            && self.truth(&goal.condition) != Some(false)
    }

    fn could_find(&mut self, var: Var, wanted: &ValueSet) -> bool {
        let is_found = self.available.is_none_or(|available| available.could_pass(var, wanted));
        if !is_found && self.missed.is_none() {
            self.missed = wanted.members().and_then(<[_]>::first).copied();
        }
        is_found
    }

    fn truth(&mut self, condition: &Condition) -> Option<bool> {
        match condition {
            Condition::Constant(truth) => Some(*truth),
            Condition::Holds(var, wanted) => (!self.could_find(*var, wanted)).then_some(false),
            Condition::Same(..) => None,
            Condition::Compare(comparison, sides) => {
                compare(*comparison, self.range(&sides[0])?, self.range(&sides[1])?)
            }
            Condition::Not(inner) => self.truth(inner).map(|truth| !truth),
            Condition::All(parts) => self.junction(parts, false),
            Condition::Any(parts) => self.junction(parts, true),
        }
    }

    fn junction(&mut self, parts: &[Condition], decisive: bool) -> Option<bool> {
        let mut whole = Some(!decisive);
        for part in parts {
            match self.truth(part) {
                Some(truth) if truth == decisive => return Some(decisive),
                Some(_) => {}
                None => whole = None,
            }
        }
        whole
    }

    fn range(&mut self, expr: &Expr) -> Option<RangeInclusive<i64>> {
        match expr {
            Expr::Count(count) => {
                let could_count =
                    count.filter.fixed_symbols().is_none_or(|symbols| self.could_find(0, &symbols));
                Some(0..=if could_count { count.cells.len() as i64 } else { 0 })
            }
            Expr::Total(Operator::Add, terms) => {
                terms.iter().all(|(when, _)| self.truth(when) == Some(false)).then_some(0..=0)
            }
            Expr::Binary(Operator::Add, sides) => {
                let left = self.range(&sides[0])?;
                let right = self.range(&sides[1])?;
                Some(left.start().checked_add(*right.start())?..=left.end().checked_add(*right.end())?)
            }
            _ => expr.as_number().map(|number| number..=number),
        }
    }
}

fn compare(comparison: Comparison, left: RangeInclusive<i64>, right: RangeInclusive<i64>) -> Option<bool> {
    let could_be_less = left.start() < right.end();
    let could_be_equal = left.start() <= right.end() && right.start() <= left.end();
    let could_be_greater = left.end() > right.start();
    let (could_hold, could_fail) = match comparison {
        Comparison::Less => (could_be_less, could_be_equal || could_be_greater),
        Comparison::LessOrEqual => (could_be_less || could_be_equal, could_be_greater),
        Comparison::Equal => (could_be_equal, could_be_less || could_be_greater),
        Comparison::NotEqual => (could_be_less || could_be_greater, could_be_equal),
        Comparison::GreaterOrEqual => (could_be_greater || could_be_equal, could_be_less),
        Comparison::Greater => (could_be_greater, could_be_equal || could_be_less),
    };
    (could_hold != could_fail).then_some(could_hold)
}
