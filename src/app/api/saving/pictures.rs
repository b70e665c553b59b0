//! Starts and goals, as a rule file writes them.

use std::borrow::Cow;
use std::collections::HashSet;

use itertools::Itertools;

use crate::app::view::watch::goal_view::{is_picture, wanted_marks};
use crate::language::model::{Goal, Model, Var, quote, test_on};

/// The start with its marks, as it is written after a keyword.
pub fn start(model: &Model) -> String {
    picture(model, |cell| Some(model.marked_cell(&model.start, cell)))
}

/// The same for a level in which each character is a cell.
pub fn start_by_character(model: &Model) -> String {
    let spell = |cell: &Option<Var>| cell.map_or("-", |cell| model.spelling(&model.start, cell));
    model.board.rows().map(|row| "\n  ".to_owned() + &row.iter().map(spell).join("")).collect()
}

/// The goal as a picture, or `None` if no picture means the same.
pub fn goal(model: &Model, goal: &Goal) -> Option<String> {
    is_picture(model, goal).then(|| picture(model, |cell| goal_cell(model, goal, cell)))
}

/// What a goal asks of one cell, such as `o` or `(? on hole off snow)`, unless it asks nothing.
fn goal_cell<'m>(model: &'m Model, goal: &Goal, cell: Var) -> Option<Cow<'m, str>> {
    let symbol = test_on(&goal.tests, cell).and_then(|values| values.single());
    let mut marks = String::new();
    for (word, is_on) in [("on", true), ("off", false)] {
        let names =
            wanted_marks(model, goal, cell, is_on).iter().map(|&mark| &model.marks.names[mark]).join(" ");
        if !names.is_empty() {
            marks += &format!(" {word} {names}");
        }
    }
    if marks.is_empty() {
        return Some(model.write_cell(symbol?, Vec::new()));
    }
    let symbol = symbol.map_or("?".into(), |symbol| quote(model.symbols.name(symbol), true));
    Some(format!("({symbol}{marks})").into())
}

/// A picture goes on its keyword's line if it has one row, and otherwise below. A cell with no text is written `?`.
fn picture<'m>(model: &'m Model, text_in: impl Fn(Var) -> Option<Cow<'m, str>>) -> String {
    let params = model.params.iter().map(|(name, _)| &name[..]);
    let counters = model.counters.iter().map(|counter| &counter.name[..]);
    let loops = model.rewrites().flat_map(|made| made.label.loops.iter()).map(|(name, _)| &name[..]);
    let declared: HashSet<&str> = params.chain(counters).chain(loops).collect();
    let spell = |cell: &Option<Var>| match cell.map(&text_in) {
        None => "-".into(),
        Some(None) => "?".into(),
        Some(Some(text)) if declared.contains(&*text) => format!("'{text}'").into(),
        Some(Some(text)) => text,
    };
    let before_row = if model.board.height == 1 { " " } else { "\n  " };
    model.board.rows().map(|row| before_row.to_owned() + &row.iter().map(spell).join(" ")).collect()
}
