//! The parts of a puzzle that a set-up can change: how to write them as statements, and how to compare them.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::pictures;
use crate::app::import::pack::PackWriter;
use crate::app::puzzle::Puzzle;
use crate::language::compile::{Level, Rulebook, Setup};
use crate::language::model::{Counter, Map, Model};
use crate::language::syntax::tree;

/// All that a set-up can change. It is in words, since two compilations may number the symbols differently.
pub fn outline(model: &Model) -> impl PartialEq + use<> {
    let goals = model.goals.iter().map(|goal| pictures::goal(model, goal)).collect_vec();
    let moves = (0..model.moves.len()).map(|id| model.describe_move(id)).collect_vec();
    let mark_at =
        |cell| model.marks.at(cell).iter().map(|&mark| model.marks.names[mark].clone()).collect_vec();
    let marks = (0..model.cell_count()).map(mark_at).collect_vec();
    let ranges = model.counters.iter().map(|counter| counter.range.clone()).collect_vec();
    let shown =
        |map: &Map| map.values.iter().map(|&value| model.symbols.show(value).into_owned()).collect_vec();
    let maps: BTreeMap<_, _> = model.maps.iter().map(|map| (map.name.clone(), shown(map))).collect();
    let edges =
        model.looks.clues.edges.iter().map(|edge| (edge.side, edge.line, edge.numbers.clone())).collect_vec();
    let start = model.describe_state(&model.start);
    (model.params.clone(), ranges, model.board.shape, start, marks, maps, edges, goals, moves)
}

/// The statements of the goals in use. There are none if those are the file's own.
pub fn other_goals(puzzle: &Puzzle, setup: &Setup) -> Vec<String> {
    // A typed picture may have commas, or be folded, so it is written afresh.
    if setup.goal.is_some()
        && let [goal] = &puzzle.model.goals[..]
        && let Some(picture) = pictures::goal(&puzzle.model, goal)
    {
        return vec![format!("goal{picture}")];
    }
    puzzle.replacing_goals()
}

/// A statement for each param, counter, map, list and table that the puzzle's level has of its own, with the name that it declares.
pub fn own_declarations(puzzle: &Puzzle) -> Vec<(&str, String)> {
    let model = &puzzle.model;
    let own_names = puzzle.level().map(Level::own_names).unwrap_or_default();
    let mut declarations = Vec::new();
    for (name, value) in &model.params {
        declarations.push((name.as_str(), format!("param {name} = {value}")));
    }
    for (Counter { name, range }, value) in
        model.counters.iter().zip(&model.start.values[model.cell_count()..])
    {
        declarations.push((name, format!("counter {name} in {}..{} = {value}", range.start(), range.end())));
    }
    declarations.retain(|(name, _)| own_names.contains(name));
    declarations.extend(puzzle.level().into_iter().flat_map(Level::data_statements));
    declarations
}

/// What follows a level's title: the start's rows, and then these statements.
pub fn level_body(model: &Model, file: &tree::File, statements: &[String]) -> String {
    let rows =
        if file.spaces_are_cells() { pictures::start_by_character(model) } else { pictures::start(model) };
    let statements = statements.iter().flat_map(|statement| statement.lines()).join("\n  ");
    format!("{rows}\n  {statements}")
}

/// Two ways to write what follows the title of a level that is this puzzle. The first is as a pack has it. The second is
/// longer, but also suits a goal that was typed, and symbols that are spelled like names.
pub fn level_bodies(puzzle: &Puzzle, setup: &Setup, book: &Rulebook, file: &tree::File) -> [String; 2] {
    let (writer, model) = (PackWriter::new(puzzle, book), &puzzle.model);
    let lines = writer.whole_level(model, &model.start);
    let mut statements = other_goals(puzzle, setup);
    statements.extend_from_slice(&lines[writer.lines(model, &model.start).len()..]);
    [lines.iter().map(|line| format!("\n  {line}")).join(""), level_body(model, file, &statements)]
}
