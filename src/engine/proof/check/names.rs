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

/// A proof speaks of a changing mark in one cell as it does of a counter, under a name such as `snow(2, 1)`.
pub fn find_counter(model: &Model, name: &str) -> Result<Var, ProofError> {
    let of_mark = || {
        let (mark, point) = name.strip_suffix(')')?.split_once('(')?;
        let (x, y) = point.split_once(", ")?;
        model.mark_variable(
            model.marks.find(mark)?,
            find_cell(model, (x.parse().ok()?, y.parse().ok()?)).ok()?,
        )
    };
    let position = model.counters.iter().position(|counter| counter.name == name);
    position
        .map(|position| model.cell_count() + position)
        .or_else(of_mark)
        .ok_or_else(|| ProofError::NoSuchCounter(name.to_owned()))
}
