//! A level as a user's next command will read it. Every figure that is printed about a changed start is confirmed here.
//!
//! The compiler takes more from a start than its cells: the goal of `goal sorted`, the pieces of `slide`, the symbols
//! of a loop with `not`, and the marks. A cost that was found under the moves and goals of one start therefore need not
//! hold for another. Wherever that can happen, the level is written as a picture and compiled afresh.

use std::sync::Arc;

use itertools::Itertools;

use super::oracle::{NoAnswer, Oracle};
use super::pieces::Outlines;
use crate::language::compile::Rulebook;
use crate::language::model::{Cost, MarkSet, Marks, Model, Move, State};

/// The level with this start and these marks. `None` if it cannot be written, or if the rules refuse it.
///
/// `given` must still have the start that it was read with, and `start` is in its symbols.
pub fn read_back(given: &Oracle, book: &Rulebook, start: &State, marks: &[MarkSet]) -> Option<Oracle> {
    let puzzle = &given.puzzle;
    if marks == puzzle.model.marks.under && puzzle.has_rules_for(start) {
        let restarted = puzzle.with_own_tables().restarted(start.clone(), Vec::new());
        return restarted.ok().map(|puzzle| given.with(puzzle));
    }
    let marks = Arc::new(Marks { under: marks.to_vec(), ..Marks::clone(&puzzle.model.marks) });
    let level = Model { start: start.clone(), marks, ..puzzle.model.clone() };
    if !level.can_spell(start) {
        return None;
    }
    let mut fresh = puzzle.redrawn(book, &level).ok()?;
    let cells = level.cell_count();
    if fresh.model.cell_count() != cells || fresh.model.marks.under != level.marks.under {
        return None;
    }
    // A picture does not hold the counters. They are printed beside it.
    if fresh.model.start.values[cells..] != start.values[cells..] {
        let values = [&fresh.model.start.values[..cells], &start.values[cells..]].concat();
        fresh = fresh.restarted(State { values }, Vec::new()).ok()?;
    }
    Some(given.with(fresh))
}

/// As [`read_back`], with the given level's marks.
pub fn read_back_start(given: &Oracle, book: &Rulebook, start: &State) -> Option<Oracle> {
    read_back(given, book, start, &given.model().marks.under)
}

/// Drops the boards that the rules refuse as a start. Moves that are run backward can lead to such boards.
pub fn keep_starts(given: &Oracle, boards: &mut Vec<State>) {
    let model = given.model();
    // The whole check of a start is too slow for millions of boards, and without rigid pieces only a `never` can fail.
    if !boards.is_empty() && Outlines::of(model).has_rigid_pieces() {
        boards.retain(|board| {
            !given.puzzle.has_rules_for(board) || given.puzzle.restarted(board.clone(), Vec::new()).is_ok()
        });
        return;
    }
    boards.retain(|board| {
        let mut nevers = model.nevers.iter().chain(model.start_nevers.iter());
        nevers.all(|never| never.condition.holds(&model.reader(board)) == Ok(false))
    });
}

/// What becomes of one of a level's states when it is printed as a start.
pub enum Reading {
    /// It has the same moves and goals, so all that is known of the state holds for the start.
    SameRules,
    OtherRules(Box<Oracle>),
    Refused,
}

/// For a state that the rules accept as a start, if it has the given level's moves and goals: one that was reached
/// from the start, or that [`keep_starts`] has kept.
pub fn reading(given: &Oracle, book: &Rulebook, state: &State) -> Reading {
    // This is asked of millions of boards, and is nearly always settled here.
    if given.puzzle.has_rules_for(state) {
        return Reading::SameRules;
    }
    match read_back_start(given, book, state) {
        Some(fresh) if have_same_rules(given.model(), fresh.model()) => Reading::SameRules,
        Some(fresh) => Reading::OtherRules(Box::new(fresh)),
        None => Reading::Refused,
    }
}

/// The least cost of a state once it is printed, where it was `cost` under the given level's rules. `None` if it is
/// then refused or has no solution. If the options seek the fewest moves, each move counts 1.
pub fn cost_as_printed(
    given: &Oracle,
    book: &Rulebook,
    state: &State,
    cost: Cost,
) -> Result<Option<Cost>, NoAnswer> {
    Ok(match reading(given, book, state) {
        Reading::SameRules => Some(cost),
        Reading::OtherRules(fresh) => match fresh.cheapest() {
            Ok(cheapest) if given.options.fewest_moves => cheapest.map(|route| route.moves.len() as Cost),
            Ok(cheapest) => cheapest.map(|route| route.cost),
            // A fault in a level that the user never wrote only rules that level out.
            Err(NoAnswer::Error(_)) => None,
            Err(limit) => return Err(limit),
        },
        Reading::Refused => None,
    })
}

/// Whether two models of one rule file, board and set of params have the same moves and goals. They may number their
/// symbols differently.
fn have_same_rules(one: &Model, other: &Model) -> bool {
    fn symbols(model: &Model) -> Vec<&str> {
        let cells = &model.start.values[..model.cell_count()];
        let mut names =
            cells.iter().map(|&symbol| model.symbols.name(symbol)).sorted_unstable().collect_vec();
        // A sorted goal depends on how many there are of each symbol, and a loop only on which there are.
        if !model.has_sorted_goal {
            names.dedup();
        }
        names
    }
    // With the same symbols to loop over, only the shapes of sliding pieces can differ.
    fn slides(model: &Model) -> impl Iterator<Item = (usize, Vec<(usize, Option<&str>)>)> {
        let pattern = |slide: &Move| {
            let name = |symbol| model.symbols.name(symbol);
            let cells = slide.tests.iter().map(|test| (test.var, test.values.single().map(name)));
            (slide.label.rule, cells.collect())
        };
        model.rewrites().filter(|rewrite| rewrite.label.is_slide).map(pattern)
    }
    symbols(one) == symbols(other) && slides(one).eq(slides(other))
}
