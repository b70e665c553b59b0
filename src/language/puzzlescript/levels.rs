//! Reads the LEVELS section, and lays a level's objects on a grid.

use foldhash::{HashMap, HashSet};

use super::errors::{Mistake, Slip};
use super::names::{Meaning, Names};
use super::parser::{Kind, Line};
use crate::language::checkpoint;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Span;
use crate::language::model::turn::{Extent, Grid, NOTHING, Object};

/// The objects of a game times the cells of a level, since the model may have a variable for each.
const MAX_SIZE: usize = 1 << 22;

/// The bytes of each row of a level.
pub type Rows = Vec<Span>;

/// The levels, without the messages between them.
pub fn find(lines: &[Line]) -> Vec<Rows> {
    let is_row = |line: &Line| line.first().is_some_and(|word| word.kind == Kind::row);
    let levels = lines.split(|line| !is_row(line)).filter(|rows| !rows.is_empty());
    levels.map(|rows| rows.iter().map(|row| row[0].span.clone()).collect()).collect()
}

/// `depth` is the number of the game's objects or of its layers, whichever is larger.
pub fn check_size(extent: Extent, depth: usize) -> Result<(), Mistake<'static>> {
    let most = MAX_SIZE / depth;
    if extent.cell_count() > most {
        return Err(Mistake::TooMany { things: "cells in a level, with so many objects", most });
    }
    Ok(())
}

/// The objects that a character of a level stands for.
fn objects_of(key: char, names: &Names) -> Result<&[Object], Mistake<'_>> {
    match names.meanings.get(&key.to_lowercase().to_string()) {
        None => Err(Mistake::UnknownKey(key)),
        Some(Meaning::Property(_)) => Err(Mistake::AmbiguousKey(key)),
        Some(meaning) => Ok(meaning.objects()),
    }
}

/// The first of these objects whose layer an earlier one has taken.
fn lost_object<'a>(objects: &[Object], names: &'a Names) -> Option<Slip<'a>> {
    let mut holders = HashMap::default();
    objects.iter().find_map(|&object| {
        let kept = holders.insert(names.layer(object), object)?;
        Some(Slip::LostObject { lost: names.spelling(object), kept: names.spelling(kept) })
    })
}

/// The objects of each cell of each row. A row that is too short goes on with its last cell.
pub fn read<'a>(
    text: &str,
    rows: &[Span],
    names: &'a Names,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Vec<&'a [Object]>>, Problem> {
    let width = text[rows[0].clone()].chars().count();
    let depth = names.spellings.len().max(names.layer_count);
    check_size(Extent { width, height: rows.len() }, depth).map_err(|mistake| mistake.at(rows[0].clone()))?;
    let mut cells = Vec::new();
    let mut checked_keys = HashSet::default();
    for span in rows {
        checkpoint::spend(16 * width.max(span.len()));
        let mut row = Vec::new();
        for (offset, key) in text[span.clone()].char_indices() {
            let place = span.start + offset..span.start + offset + key.len_utf8();
            let objects = objects_of(key, names).map_err(|mistake| mistake.at(place.clone()))?;
            if checked_keys.insert(key) {
                warnings.extend(lost_object(objects, names).map(|slip| slip.at(place)));
            }
            row.push(objects);
        }
        if row.len() != width {
            warnings.push(Slip::RaggedLevel.at(span.clone()));
            row.resize(width, row.last().copied().unwrap_or_default());
        }
        cells.push(row);
    }
    Ok(cells)
}

/// A cell without a background gets the first that the level has, or else `background` itself. That is the second
/// result. The rows must be of one length.
pub fn lay_out(rows: &[Vec<&[Object]>], names: &Names, background: Object) -> (Grid, Object) {
    let extent = Extent { width: rows[0].len(), height: rows.len() };
    let mut grid = Grid::empty(extent, names.layer_count);
    for (position, objects) in rows.iter().flatten().enumerate() {
        // Of two objects in one layer, the first stays.
        for &object in objects.iter().rev() {
            let slot = grid.slot(extent.cell_read_at(position), names.layer(object));
            grid.objects[slot] = object;
        }
    }
    let layer = names.layer(background);
    let mut grounds = grid.objects.iter().copied().skip(layer).step_by(names.layer_count);
    let ground = grounds.find(|&object| object != NOTHING).unwrap_or(background);
    for object in grid.objects.iter_mut().skip(layer).step_by(names.layer_count).filter(|it| **it == NOTHING)
    {
        *object = ground;
    }
    (grid, ground)
}
