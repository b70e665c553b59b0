//! The goals as a page shows them: in their author's words, and as a picture or else as a condition.

use itertools::Itertools;
use serde::Serialize;

use crate::app::puzzle::Puzzle;
use crate::app::view::report::opening::goal_code;
use crate::language::model::{Condition, Goal, MarkSet, Model, Value, Var, test_on};

/// One `goal` statement. It has either a picture or a condition.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Goal"))]
pub struct GoalView {
    /// Its author's words.
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    condition: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    picture: Option<GoalPicture>,
    /// The number of places in which a pattern can lie, if there are several. The picture shows the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    ways: Option<usize>,
}

/// It has the fields of a state, so that a page can draw it as one.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GoalPicture {
    /// The symbol that each cell must hold, or none where anything will do.
    cells: Vec<Option<Value>>,
    counters: Vec<String>,
    /// The changing marks that must lie in each cell, if the puzzle has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    marks: Option<Vec<MarkSet>>,
    /// Those that must not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    lifted: Option<Vec<MarkSet>>,
}

impl GoalView {
    /// A pattern is compiled to a goal for each of its placements, but is shown once.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        puzzle.model.goal_statements().map(|placements| Self::new(puzzle, placements)).collect()
    }

    fn new(puzzle: &Puzzle, placements: &[Goal]) -> Self {
        let (model, first) = (&puzzle.model, &placements[0]);
        let mut view = Self { text: model.tell_goal(first), condition: None, picture: None, ways: None };
        if placements.iter().all(|goal| is_picture(model, goal)) {
            let cells = (0..model.cell_count()).map(|cell| test_on(&first.tests, cell)?.single()).collect();
            let marks = |is_on| {
                let in_cell = |cell| wanted_marks(model, first, cell, is_on);
                (!model.marks.changing.is_empty()).then(|| model.cells().map(in_cell).collect())
            };
            view.picture =
                Some(GoalPicture { cells, counters: Vec::new(), marks: marks(true), lifted: marks(false) });
            if placements.len() > 1 {
                view.ways = Some(placements.len());
            }
        } else {
            let code = goal_code(puzzle, first);
            view.condition =
                Some(code.iter().map(|text| text.strip_prefix("when ").unwrap_or(text)).join(", or "));
        }
        view
    }
}

/// The changing marks that a goal wants to lie in a cell, or wants not to.
pub fn wanted_marks(model: &Model, goal: &Goal, cell: Var, is_on: bool) -> MarkSet {
    let wanted = |mark| test_on(&goal.tests, model.mark_variable(mark, cell)?)?.single();
    model.marks.changing.iter().copied().filter(|&mark| wanted(mark) == Some(Value::from(is_on))).collect()
}

/// Whether the goal says no more than that some cells each hold one given symbol, and lie on or off given marks.
pub fn is_picture(model: &Model, goal: &Goal) -> bool {
    goal.condition == Condition::TRUE
        && model.cell_count() > 0
        && goal.tests.iter().all(|test| model.cell_of(test.var).is_some() && test.values.single().is_some())
}
