//! Reads another start or state for a model that is already compiled, without grounding the rules again.

use super::bounds::apply_sign_aliases;
use super::drawing::{Drawing, SAME_SHAPE, needs_symbol, no_cell_under};
use super::errors::BoardError;
use super::folding::folding_note;
use super::game_file;
use super::goal_checks::{check_goals, check_outside_board};
use super::graph::read_node;
use super::marks::laid_marks;
use super::nevers::check_nevers;
use super::outside::{ExternalText, not_a_picture, unknown_symbol, without_brackets};
use super::pieces::{broken_piece, check_whole_pieces};
use super::start_checks::missing_tile_note;
use crate::language::error::{Error, ErrorKind, Input, Problem};
use crate::language::model::{Graph, Model, State};
use crate::language::syntax::tree::{Cell, Form, Glyph, Picture, Position};

/// The model from another start, if that is allowed and suits a goal. `notes` say how it was read, and `text` is the
/// rule file.
pub fn restart(old: &Model, start: State, notes: Vec<String>, text: &str) -> Result<Model, Problem> {
    let mut model = Model { start, notes, ..old.clone() };
    // A node that no arrow leads to is a fair goal, and no mistake. The checks say nothing of a game either.
    if model.graph.is_some() || model.game().is_some() {
        return Ok(model);
    }
    check_nevers(&model, text)?;
    check_goals(&model)?;
    if model.start != old.start {
        check_whole_pieces(&model, || broken_piece(old).is_none())?;
        check_outside_board(&model, text)?;
    }
    for note in missing_tile_note(&model).into_iter().chain(broken_piece(&model)) {
        if !model.notes.contains(&note) {
            model.notes.push(note);
        }
    }
    Ok(model)
}

/// A start as a person types it for the model's own board, with notes on how it was read.
pub fn read_start(model: &Model, text: &str) -> Result<(State, Vec<String>), Error> {
    if let Some(level) = model.game() {
        return Ok((game_file::read_state(level, text)?, Vec::new()));
    }
    if model.cell_count() == 0 && text.trim().is_empty() {
        return Ok((model.start.clone(), Vec::new()));
    }
    if let Some(graph) = &model.graph {
        return Ok((at_node(graph, text)?, Vec::new()));
    }
    let text = without_brackets(text);
    let outside = ExternalText::new(Input::Picture, &text);
    let position = read_position(model, outside)?;
    let blame = |problem| outside.blame(problem);
    let mut notes = Vec::from_iter(outside.check_fields(&position, &model.symbols, model.board.shape)?);
    let (picture, drawing) = draw(model, &position).map_err(blame)?;
    let folded = drawing.folded_onto(&model.board).filter(|_| !picture.is_closed);
    if folded.is_some() {
        notes.push(folding_note("start", &model.board));
    }
    Ok((state(model, &folded.unwrap_or(drawing)).map_err(blame)?, notes))
}

/// Whether the model can serve for this start: its moves suit any start, and the picture lays no fixed marks.
pub fn can_restart(model: &Model, text: &str) -> bool {
    let is_fixed = |mark| !model.marks.changing.contains(&mark);
    let lays_fixed_mark =
        |cell: &Cell| laid_marks(&model.marks, cell).is_ok_and(|laid| laid.into_iter().any(is_fixed));
    let lays_marks = |start: Position| start.cells().into_iter().any(lays_fixed_mark);
    model.game().is_none()
        && !model.is_tailored
        && !ExternalText::new(Input::Picture, text).position().is_ok_and(lays_marks)
}

/// A picture in the shape of the model's own board and of its own symbols, with the start's counters.
#[cfg(any(feature = "fronts", test))]
pub fn read_state(model: &Model, picture: &str) -> Result<State, Error> {
    if let Some(level) = model.game() {
        return game_file::read_state(level, picture);
    }
    if model.cell_count() == 0 && picture.trim().is_empty() {
        return Ok(model.start.clone());
    }
    if let Some(graph) = &model.graph {
        return at_node(graph, picture);
    }
    let outside = ExternalText::new(Input::Picture, picture);
    let position = read_position(model, outside)?;
    draw(model, &position)
        .and_then(|(_, drawing)| state(model, &drawing))
        .map_err(|problem| outside.blame(problem))
}

fn read_position<'t>(model: &Model, outside: ExternalText<'t>) -> Result<Position<'t>, Error> {
    let mut position = outside.position()?;
    if let Position::Drawn(picture) = &mut position {
        apply_sign_aliases(picture, &model.symbols, model.board.rows().flatten().any(Option::is_none));
    }
    Ok(position)
}

fn at_node(graph: &Graph, text: &str) -> Result<State, Error> {
    Ok(State { values: vec![read_node(graph.nodes.iter().map(String::as_str), Input::Picture, text)?] })
}

fn draw<'p>(model: &Model, position: &'p Position<'p>) -> Result<(&'p Picture<'p>, Drawing<'p>), Problem> {
    let Position::Drawn(picture) = position else { return Err(not_a_picture(position.span())) };
    Ok((picture, Drawing::new(picture, |cell| plain_repeat(model, cell))?))
}

/// The symbols and the changing marks that a drawing gives, with the start's counters.
pub fn state(model: &Model, drawing: &Drawing) -> Result<State, Problem> {
    let mut state = model.start.clone();
    state.values[model.mark_variables()].fill(0);
    for (under, cell) in drawing.over(&model.board, "picture", SAME_SHAPE)? {
        match (under, &cell.glyph) {
            (Some(var), Glyph::Symbol(symbol)) => {
                let known = (0..model.symbols.count() as i64).map(|known| model.symbols.name(known));
                state.values[var] =
                    model.symbols.find(symbol.text).ok_or_else(|| unknown_symbol(symbol, known))?;
                if model.marks.names.is_empty() && cell.marks.is_none() {
                    continue;
                }
                for mark in laid_marks(&model.marks, cell)? {
                    if let Some(laid) = model.mark_variable(mark, var) {
                        state.values[laid] = 1;
                    }
                }
            }
            (None, Glyph::Symbol(_)) => return Err(no_cell_under(cell)),
            (_, Glyph::Gap) => {}
            _ => return Err(needs_symbol(cell, "state")),
        }
    }
    Ok(state)
}

/// Only the params of a file outlive its compilation.
pub fn plain_repeat(model: &Model, cell: &Cell) -> Result<usize, Problem> {
    let Some(repeat) = &cell.repeat else { return Ok(1) };
    let count = match repeat.form {
        Form::Number(number) => Some(number),
        Form::Name(name) => model.params.iter().find(|(param, _)| param == name).map(|(_, value)| *value),
        _ => None,
    };
    count
        .and_then(|count| u32::try_from(count).ok())
        .map(|count| count as usize)
        .ok_or_else(|| BoardError::RepeatNotACount.at(repeat.span.clone()))
}
