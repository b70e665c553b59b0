//! What a rule file compiled to: its size, and a drawing of each rule in each direction.

use std::collections::BTreeMap;
use std::io::{self, Write};

use indexmap::IndexMap;
use itertools::Itertools;

use super::block::{Block, write_across};
use super::board::{Artist, Window};
use super::opening::{spell_set, statement};
use super::words::level_name;
use crate::app::puzzle::Puzzle;
use crate::language::error::{plural, printable};
use crate::language::model::{GameLevel, Model, Move, Rule, Shape, Source, Var, next_in_cycle, test_on};

/// The most drawings of one rule: eight directions, mirrored or not.
const MAX_DRAWINGS: usize = 16;
/// The most columns and rows of one drawing.
const MAX_EXTENT: usize = 24;

pub fn write_summary(out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
    let warnings = match puzzle.notes_and_warnings().len() {
        0 => "no warnings".to_owned(),
        count => plural(count, "warning"),
    };
    writeln!(
        out,
        "{} compiles, with {warnings}.\n{}.",
        printable(&puzzle.source().name),
        size(&puzzle.model)
    )?;
    if let Some(level) = puzzle.level() {
        writeln!(out, "The board is that of {}.", level_name(level))?;
    }
    Ok(())
}

/// Such as `A line of 6 cells, 3 symbols, 4 rules, 18 moves`.
pub fn size(model: &Model) -> String {
    if let Some(graph) = &model.graph {
        return format!(
            "A graph of {}, {}",
            plural(graph.nodes.len(), "node"),
            plural(graph.arrows.len(), "move")
        );
    }
    let board = &model.board;
    let cells = plural(model.cell_count(), "cell");
    if let Some(GameLevel { program, .. }) = model.game() {
        let counts = [
            (program.objects().len(), "object"),
            (program.layer_count, "layer"),
            (program.rules.len(), "rule"),
        ];
        let counts = counts.iter().map(|(count, noun)| plural(count, noun)).join(", ");
        return format!(
            "A PuzzleScript level of {cells} ({} x {}), {counts} once written out",
            board.width, board.height
        );
    }
    let mut parts = vec![match board.shape {
        _ if model.cell_count() == 0 => "No board".to_owned(),
        Shape::Grid | Shape::Torus => {
            format!("A {} of {cells} ({} x {})", board.shape.name(), board.width, board.height)
        }
        shape => format!("A {} of {cells}", shape.name()),
    }];
    let counts = [
        (model.symbols.count() * usize::from(model.cell_count() > 0), "symbol"),
        (model.counters.len(), "counter"),
    ];
    parts.extend(counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| plural(count, noun)));
    parts.extend([plural(model.rules.len(), "rule"), plural(model.moves.len(), "move")]);
    let extras = [(model.follow_ups.written.len(), "follow-up step"), (model.marks.names.len(), "mark")];
    parts.extend(extras.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| plural(count, noun)));
    parts.join(", ")
}

/// Each rule and each step of a follow-up, in file order.
pub fn write_moves(out: &mut dyn Write, puzzle: &Puzzle, artist: &Artist) -> io::Result<()> {
    let model = &puzzle.model;
    if let Some(graph) = &model.graph {
        writeln!(out)?;
        for arrow in &graph.arrows {
            let [from, to] = [arrow.from, arrow.to].map(|node| printable(model.symbols.name(node)));
            writeln!(out, "  {from} to {to}, cost {}", model.decimal(arrow.cost))?;
        }
        return Ok(());
    }
    if model.game().is_some() {
        return writeln!(
            out,
            "\nThe moves are the keys {}.",
            model.rules.iter().map(|key| &key.name).join(", ")
        );
    }
    let by_rule = model.rewrites().into_group_map_by(|rewrite| rewrite.label.rule);
    let rules = model.rules.iter().chain(&model.follow_ups.written).enumerate();
    for (index, rule) in rules.sorted_by_cached_key(|(_, rule)| rule.span.start) {
        write_rule(out, puzzle, artist, (index, rule), by_rule.get(&index).map_or(&[][..], Vec::as_slice))?;
    }
    Ok(())
}

/// A rule or a step, after its position among them all, with its moves or its rewrites.
pub fn write_rule(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    artist: &Artist,
    (index, rule): (usize, &Rule),
    rewrites: &[&Move],
) -> io::Result<()> {
    let model = &puzzle.model;
    let text = artist.heading(&statement(puzzle, &rule.span));
    if index < model.rules.len() {
        writeln!(out, "\n{text}  ({})", plural(rewrites.len(), "move"))?;
    } else {
        writeln!(out, "\nFollow-up: {text}  ({})", plural(rewrites.len(), "rewrite"))?;
    }
    let examples = examples(model, rewrites);
    write_across(
        out,
        examples.iter().take(MAX_DRAWINGS).map(|example| draw(artist, &rule.name, example).indented(2)),
    )?;
    if examples.len() > MAX_DRAWINGS {
        writeln!(out, "\n  ... and {} more", examples.len() - MAX_DRAWINGS)?;
    }
    Ok(())
}

/// For each direction and loop value, the first move that no edge of the board cuts short.
/// If those are too many to draw, one for each direction.
fn examples<'a>(model: &Model, moves: &[&'a Move]) -> Vec<&'a Move> {
    let pick = |with_loops: bool| {
        let mut best = IndexMap::new();
        for &the_move in moves.iter().filter(|the_move| touched(model, the_move).next().is_some()) {
            let label = &the_move.label;
            let kept = best
                .entry((label.direction, label.mirrored, with_loops.then_some(&label.loops)))
                .or_insert(the_move);
            if the_move.writes.len() > kept.writes.len() && label.loops == kept.label.loops {
                *kept = the_move;
            }
        }
        best.into_values().collect_vec()
    };
    let with_loops = pick(true);
    if with_loops.len() <= MAX_DRAWINGS { with_loops } else { pick(false) }
}

/// The cells that a move matches or writes.
fn touched<'a>(model: &'a Model, the_move: &'a Move) -> impl Iterator<Item = Var> + 'a {
    let written = model.cell_writes(the_move).map(|write| write.var);
    the_move.label.matched.iter().copied().chain(written)
}

/// The touched cells before and after. A symbol that is carried along gets a name, such as `?a`.
fn draw(artist: &Artist, name: &str, the_move: &Move) -> Block {
    let model = artist.model;
    let carried = the_move.writes.iter().filter_map(|write| match write.source {
        Source::Copy(cell) if the_move.needs(cell).is_none() => Some(cell),
        _ => None,
    });
    let names: BTreeMap<Var, String> =
        carried.sorted_unstable().dedup().zip(0..).map(|(cell, index)| (cell, variable(index))).collect();
    let before = |cell: Var| {
        let tested = || test_on(&the_move.tests, cell).map(|values| spell_set(model, values));
        names.get(&cell).cloned().or_else(tested).unwrap_or("?".to_owned())
    };
    let after = |cell: Var| match (the_move.write_to(cell), the_move.needs(cell)) {
        (Some(Source::Constant(symbol)), _) => model.symbols.name(*symbol).to_owned(),
        (Some(Source::Copy(from)), _) => before(*from),
        (Some(Source::Cycle(cycle)), Some(symbol)) => {
            model.symbols.name(next_in_cycle(cycle, symbol)).to_owned()
        }
        (Some(_), _) => "next".to_owned(),
        (None, _) => before(cell),
    };
    // A changing mark is shown wherever the move asks for it or writes it.
    let with_marks = |cell: Var, symbol: String, is_after: bool| {
        let mut named = [Vec::new(), Vec::new()];
        for &mark in &model.marks.changing {
            let var = model.mark_variable(mark, cell).expect("a changing mark has variables");
            let value = match the_move.write_to(var) {
                Some(&Source::Constant(value)) if is_after => Some(value),
                _ => the_move.needs(var),
            };
            if let Some(value) = value {
                named[usize::from(value == 0)].push(&model.marks.names[mark]);
            }
        }
        let lists = ["on", "off"].into_iter().zip(named).filter(|(_, names)| !names.is_empty());
        let marks: String =
            lists.map(|(word, names)| format!(" {word} {}", names.iter().join(" "))).collect();
        if marks.is_empty() { symbol } else { format!("({symbol}{marks})") }
    };
    let span = |axis: fn((i64, i64)) -> i64| {
        let ends = touched(model, the_move).map(|cell| axis(model.board.point(cell)) as usize).minmax();
        ends.into_option().map_or(0..0, |(low, high)| low..(high + 1).min(low + MAX_EXTENT))
    };
    let window = Window { columns: span(|(x, _)| x), rows: span(|(_, y)| y) };
    let picture = |label: &dyn Fn(Var) -> String| {
        let labels: BTreeMap<Var, String> =
            touched(model, the_move).map(|cell| (cell, label(cell))).collect();
        artist.draw(&window, |cell| Some(labels.get(&cell).map_or(".", String::as_str)), |_| false)
    };
    Block::line(printable(&model.describe_label(name, &the_move.label))).above(
        picture(&|cell| with_marks(cell, before(cell), false))
            .before_arrow(&picture(&|cell| with_marks(cell, after(cell), true))),
    )
}

fn variable(index: usize) -> String {
    ('a'..='z').nth(index).map_or_else(|| format!("?{index}"), |letter| format!("?{letter}"))
}
