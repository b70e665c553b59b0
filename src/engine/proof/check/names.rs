//! Looking up the cells, symbols and counters that a saved proof names.

use super::outcome::ProofError;
use crate::language::model::{Model, Point, Value, Var};

pub fn find_cell(model: &Model, point: Point) -> Result<Var, ProofError> {
    let cell = model.board.cell_at(point).filter(|&cell| model.board.point(cell) == point);
    cell.ok_or(ProofError::NoSuchCell(point))
}

pub fn find_symbol(model: &Model, name: &str) -> Result<Value, ProofError> {
    model.symbols.find(name).ok_or_else(|| ProofError::NoSuchSymbol(name.to_owned()))
}

pub fn find_counter(model: &Model, name: &str) -> Result<Var, ProofError> {
    let position = model.counters.iter().position(|counter| counter.name == name);
    Ok(model.cell_count() + position.ok_or_else(|| ProofError::NoSuchCounter(name.to_owned()))?)
}
