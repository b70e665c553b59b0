//! Writes a set-up into its rule file, so that the file alone is the puzzle that is being solved.
//!
//! The author's lines are never deleted: those that no longer hold become comments. The new text is compiled, and is given
//! out only if it is the same puzzle. `appendix` adds a level instead, and changes no line. `pack` makes a new
//! file of the rules and a pack.

mod appendix;
mod level;
mod pack;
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
use level::{level_body, other_goals, outline, own_declarations};
pub use pack::{MAX_LEVELS, PackedRules, with_pack};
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
    let file = syntax::parse(&puzzle.source().text)?;
    let goals = other_goals(puzzle, setup);
    let wanted = outline(&puzzle.model);
    let mut failure = Problem::new("the rule file would be another puzzle").into();
    // The text with the fewest extras is tried first.
    for (absent_symbols, board) in [false, true].into_iter().cartesian_product([false, true]) {
        let text = rewrite(puzzle, &file, setup, &goals, Extras { board, absent_symbols });
        match Puzzle::compile(&puzzle.source().name, &text, &Setup::default()) {
            Ok(saved) if outline(&saved.model) == wanted => return Ok(text),
            Ok(_) => {}
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn rewrite(puzzle: &Puzzle, file: &tree::File, setup: &Setup, goals: &[String], extras: Extras) -> String {
    let (text, model) = (&puzzle.source().text, &puzzle.model);
    let mut statements = Statements::new(text);
    write_params(&mut statements, text, file, setup);
    if extras.board {
        let spans = file.board.iter().map(|board| board.span.clone());
        statements.replace(spans, format!("board {}", model.board.shape.name()));
    }
    let mut levels_are_changed = statements.are_changed();

    let has_other_start = setup.start.is_some() || setup.level.is_some();
    let has_other_board = has_other_start || setup.goal.is_some();
    let declarations = own_declarations(puzzle);
    if let Some(first_level) = file.levels.first()
        && has_other_board
        && !(goals.is_empty() && declarations.is_empty())
    {
        // The file's goals and data must stay for its other levels, so the board becomes a level too.
        if let Some(start) = &file.start {
            statements.comment_out(&start.span());
        }
        let mut own = goals.to_vec();
        own.extend(declarations.into_iter().map(|(_, statement)| statement));
        statements.insert_above(
            &first_level.rows[0],
            format!("level \"As set up\"{}\n", level_body(model, file, &own)),
        );
        levels_are_changed = true;
    } else {
        if has_other_start {
            let mut start = format!("start{}", pictures::start(model));
            if extras.absent_symbols {
                start += &absent_symbols(model, file);
            }
            let node = file.graph.iter().flat_map(|graph| &graph.start).map(|node| node.span.clone());
            statements.replace(file.start.iter().map(tree::Position::span).chain(node), start);
        }
        if file.levels.is_empty() {
            // No other level needs the file's statements, so those of a pack's level can take their place.
            for (name, statement) in declarations {
                let declared = file.replaceable().map(|(_, name)| name);
                statements
                    .replace(declared.filter(|own| own.text == name).map(|own| own.span.clone()), statement);
            }
            if !goals.is_empty() {
                let nodes =
                    file.graph.iter().flat_map(|graph| &graph.goals).map(|goal| goal.target.span.clone());
                statements
                    .replace(file.goals.iter().map(tree::GoalLine::span).chain(nodes), goals.join("\n"));
            }
        }
    }

    if statements.are_changed() {
        for expectation in &file.expectations {
            if expectation.level.is_none() || levels_are_changed {
                statements.comment_out(&expectation.span);
            }
        }
    }
    statements.into_text()
}

/// Writes the set-up's params into the file's statements. They override a level's own too, so those are replaced as well.
fn write_params(statements: &mut Statements, text: &str, file: &tree::File, setup: &Setup) {
    let replacement = |param: &tree::Definition| {
        let (name, value) = setup.params.iter().rfind(|(name, _)| name == param.name.text)?;
        if text[param.value.span.clone()].trim() == value.to_string() {
            return None;
        }
        Some(format!("param {name} = {value}"))
    };
    for param in &file.params {
        if let Some(statement) = replacement(param) {
            statements.replace([param.name.span.clone()], statement);
        }
    }
    for level in &file.levels {
        // A level whose statements cannot be read is left as it is.
        for param in &level.data(text, 0).unwrap_or_default().params {
            if let Some(statement) = replacement(param) {
                statements.replace_in_level(&(param.name.span.start..param.value.span.end), &statement);
            }
        }
    }
}

/// The symbols of the file's start that the new one lacks, each written zero times.
fn absent_symbols(model: &Model, file: &tree::File) -> String {
    let held = &model.start.values[..model.cell_count()];
    let old = file.start.iter().flat_map(tree::Position::symbols);
    let absent =
        old.filter(|symbol| model.symbols.find(symbol.text).is_none_or(|value| !held.contains(&value)));
    absent.map(|symbol| format!(" '{}'{{0}}", symbol.text)).unique().collect()
}
