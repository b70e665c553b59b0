//! Writes a set-up into its rule file, so that the file alone is the puzzle that is being solved.

mod appendix;
mod pictures;
mod statements;

use itertools::Itertools;

use crate::app::puzzle::Puzzle;
use crate::language::compile::Setup;
use crate::language::error::{Error, Problem};
use crate::language::model::Model;
use crate::language::syntax;
use crate::language::syntax::tree;
pub use appendix::{Appendix, appendix};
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
    let goals = other_goals(puzzle, setup);
    let wanted = outline(&puzzle.model);
    let mut failure = Problem::new("the rule file would be another puzzle").into();
    for (absent_symbols, board) in [false, true].into_iter().cartesian_product([false, true]) {
        let text = rewrite(puzzle, &file, setup, &goals, Extras { board, absent_symbols });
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
    let goals = model.goals.iter().map(|goal| pictures::goal(model, goal)).collect_vec();
    let moves = (0..model.moves.len()).map(|id| model.describe_move(id)).collect_vec();
    let mark_at = |cell| model.marks.at(cell).map(|mark| model.marks.names[mark].clone());
    let marks = (0..model.cell_count()).map(mark_at).collect_vec();
    (model.params.clone(), model.board.shape, model.describe_state(&model.start), marks, goals, moves)
}

/// The statements of the goals in use, unless those are the file's own.
fn other_goals(puzzle: &Puzzle, setup: &Setup) -> Vec<String> {
    let model = &puzzle.model;
    // A typed picture may have commas, or be folded.
    let typed = model.goals.iter().exactly_one().ok().filter(|_| setup.goal.is_some());
    match typed.and_then(|goal| pictures::goal(model, goal)) {
        Some(picture) => vec![format!("goal{picture}")],
        None => puzzle.replacing_goals(),
    }
}

fn rewrite(puzzle: &Puzzle, file: &tree::File, setup: &Setup, goals: &[String], extras: Extras) -> String {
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
    let levels_are_changed = statements.are_changed();
    let has_other_start = setup.start.is_some() || setup.level.is_some();
    // The file's goals must stay, for the levels that have none of their own.
    let first_level =
        file.levels.first().filter(|_| !goals.is_empty() && (has_other_start || setup.goal.is_some()));
    if let Some(first_level) = first_level {
        file.start.iter().for_each(|start| statements.comment_out(&start.span()));
        statements.insert_above(
            &first_level.rows[0],
            format!("level \"As set up\"{}\n", level_body(model, file, goals)),
        );
    } else {
        if has_other_start {
            let mut start = format!("start{}", pictures::start(model));
            if extras.absent_symbols {
                start += &absent_symbols(model, file);
            }
            let node = file.graph.iter().flat_map(|graph| &graph.start).map(|node| node.span.clone());
            statements.replace(file.start.iter().map(tree::Position::span).chain(node), start);
        }
        if !goals.is_empty() && file.levels.is_empty() {
            let nodes = file.graph.iter().flat_map(|graph| &graph.goals).map(|goal| goal.target.span.clone());
            statements.replace(file.goals.iter().map(tree::GoalLine::span).chain(nodes), goals.join("\n"));
        }
    }
    if statements.are_changed() {
        let holds =
            |it: &tree::Expectation| it.level.is_some() && !levels_are_changed && first_level.is_none();
        file.expectations.iter().filter(|it| !holds(it)).for_each(|it| statements.comment_out(&it.span));
    }
    statements.into_text()
}

/// What follows a level's title.
fn level_body(model: &Model, file: &tree::File, goals: &[String]) -> String {
    let rows =
        if file.spaces_are_cells() { pictures::start_by_character(model) } else { pictures::start(model) };
    let goals = goals.iter().flat_map(|goal| goal.lines()).join("\n  ");
    format!("{rows}\n  {goals}")
}

fn absent_symbols(model: &Model, file: &tree::File) -> String {
    let held = &model.start.values[..model.cell_count()];
    let old = file.start.iter().flat_map(tree::Position::symbols);
    let absent = old.filter(|symbol| model.symbols.find(symbol.text).is_none_or(|it| !held.contains(&it)));
    absent.map(|symbol| format!(" '{}'{{0}}", symbol.text)).unique().collect()
}
