//! Writes a set-up into its rule file, so that the file alone is the puzzle that is being solved.

mod statements;

use std::collections::HashSet;

use itertools::Itertools;

use crate::compile::Setup;
use crate::error::{Error, Problem};
use crate::model::{Condition, Goal, Model, Value, Var, quote, test_on};
use crate::puzzle::Puzzle;
use crate::syntax::{self, tree};
use statements::Statements;

/// What a file may need beside a new start, to mean what it did with that start from outside.
#[derive(Clone, Copy)]
struct Extras {
    /// A `board` with no size, for a start of another size or shape.
    board: bool,
    /// The old start's other symbols, zero times each, for rules that need them.
    absent_symbols: bool,
}

/// The text of `puzzle`, which was compiled with `setup`. What no longer holds stays as comments.
pub fn with_setup(puzzle: &Puzzle, setup: &Setup) -> Result<String, Error> {
    let file = syntax::parse(&puzzle.source.text)?;
    let wanted = outline(&puzzle.model);
    let mut failure = Problem::new("the rule file would be another puzzle").into();
    for (absent_symbols, board) in [false, true].into_iter().cartesian_product([false, true]) {
        let text = rewrite(puzzle, &file, setup, Extras { board, absent_symbols });
        match Puzzle::compile(&puzzle.source.name, &text, &Setup::default()) {
            Ok(saved) if outline(&saved.model) == wanted => return Ok(text),
            Ok(_) => {}
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// All that a set-up can change, in words, since two compilations may number the symbols differently.
fn outline(model: &Model) -> impl PartialEq + use<> {
    let goals = model.goals.iter().map(|goal| goal_picture(model, goal)).collect_vec();
    let moves = (0..model.moves.len()).map(|id| model.describe_move(id)).collect_vec();
    (model.params.clone(), model.board.shape, model.describe_state(&model.start), goals, moves)
}

fn rewrite(puzzle: &Puzzle, file: &tree::File, setup: &Setup, extras: Extras) -> String {
    let (text, model) = (&puzzle.source.text, &puzzle.model);
    let mut statements = Statements::new(text);
    for param in &file.params {
        let Some((name, value)) = setup.params.iter().rfind(|(name, _)| name == param.name.text) else {
            continue;
        };
        if text[param.value.span.clone()].trim() != value.to_string() {
            statements.replace([param.name.span.clone()], format!("param {name} = {value}"));
        }
    }
    if extras.board {
        let spans = file.board.iter().map(|board| board.span.clone());
        statements.replace(spans, format!("board {}", model.board.shape.name()));
    }
    if setup.start.is_some() {
        let mut start = format!("start{}", picture(model, |cell| Some(model.start.values[cell])));
        if extras.absent_symbols {
            start += &absent_symbols(model, file);
        }
        statements.replace(file.start.iter().map(tree::Position::span), start);
    }
    if let Some((written, goal)) = setup.goal.as_ref().zip(model.goals.first()) {
        let goal = goal_picture(model, goal).unwrap_or_else(|| format!(" {}", written.lines().join("\n  ")));
        statements.replace(file.goals.iter().map(tree::Goal::span), format!("goal{goal}"));
    }
    if statements.are_changed() {
        file.expectations.iter().for_each(|expectation| statements.comment_out(&expectation.span));
    }
    statements.into_text()
}

fn absent_symbols(model: &Model, file: &tree::File) -> String {
    let held = &model.start.values[..model.cell_count()];
    let old = file.start.iter().flat_map(tree::Position::symbols);
    let absent = old.filter(|symbol| model.symbols.find(symbol.text).is_none_or(|it| !held.contains(&it)));
    absent.map(|symbol| format!(" '{}'{{0}}", symbol.text)).unique().collect()
}

fn goal_picture(model: &Model, goal: &Goal) -> Option<String> {
    let is_picture = goal.condition == Condition::TRUE && model.cell_count() > 0;
    is_picture.then(|| picture(model, |cell| test_on(&goal.tests, cell)?.single()))
}

/// As it follows a keyword: on the same line if it has one row, and otherwise below.
fn picture(model: &Model, symbol_in: impl Fn(Var) -> Option<Value>) -> String {
    let params = model.params.iter().map(|(name, _)| &name[..]);
    let counters = model.counters.iter().map(|counter| &counter.name[..]);
    let loops = model.moves.iter().flat_map(|made| made.label.loops.iter()).map(|(name, _)| &name[..]);
    let declared: HashSet<&str> = params.chain(counters).chain(loops).collect();
    let spell = |cell: &Option<Var>| match cell.map(|cell| symbol_in(cell).map(|it| model.symbols.name(it))) {
        None => "-".into(),
        Some(None) => "?".into(),
        Some(Some(name)) if declared.contains(name) => format!("'{name}'").into(),
        Some(Some(name)) => quote(name, model.board.width > 1),
    };
    let before_row = if model.board.height == 1 { " " } else { "\n  " };
    model.board.rows().map(|row| before_row.to_owned() + &row.iter().map(spell).join(" ")).collect()
}
