//! Reads a board of a game as results write it.
//!
//! A cell is a character of the legend, or the names of its objects in round brackets. Spaces between cells are optional,
//! and `/` or a line break ends a row. If the legend has `/`, that is a cell at the start of a row and after a space.

use itertools::Itertools;

use super::errors::Mistake;
use super::levels::check_size;
use crate::language::checkpoint;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::turn::{Extent, Grid, Legend, NOTHING, Object, Program};
use crate::language::model::{GameLevel, State};

/// A state of this level, in which it is not yet won.
pub fn read_state(level: &GameLevel, text: &str) -> Result<State, Problem> {
    let grid = read_grid(&level.program, &level.legend, text)?;
    let Extent { width, height } = level.drawn.extent;
    if grid.extent != level.drawn.extent {
        return Err(Mistake::PictureSize { width, height }.at(0..text.len()));
    }
    Ok(level.state(&grid, false))
}

pub fn read_grid(program: &Program, legend: &Legend, text: &str) -> Result<Grid, Problem> {
    let rows = read_rows(legend, text)?;
    let extent = Extent { width: rows.first().map_or(1, Vec::len), height: rows.len().max(1) };
    if rows.is_empty() || rows.iter().any(|row| row.len() != extent.width) {
        return Err(Mistake::PictureSize { width: extent.width, height: extent.height }.at(0..text.len()));
    }
    check_size(extent, program.layer_of.len().max(program.layer_count)).map_err(|it| it.at(0..0))?;
    let mut grid = Grid::empty(extent, program.layer_count);
    for (position, objects) in rows.iter().flatten().enumerate() {
        for &object in objects {
            let slot = grid.slot(extent.cell_read_at(position), program.layer(object));
            let other = std::mem::replace(&mut grid.objects[slot], object);
            if other != NOTHING && other != object {
                return Err(Mistake::SharedLayer(legend.name(other), legend.name(object)).at(0..text.len()));
            }
        }
    }
    Ok(grid)
}

fn read_rows(legend: &Legend, text: &str) -> Result<Vec<Vec<Vec<Object>>>, Problem> {
    let is_same = |one: &str, other: &str| one.to_lowercase() == other.to_lowercase();
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    let mut follows_cell = false;
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        checkpoint::spend(16 * legend.keys.len());
        let mut end = start + first.len_utf8();
        let key = legend.keys.iter().find(|key| is_same(&key.text, &text[start..end]));
        let cells = row.len();
        match (first, key) {
            ('\n' | '\r', _) | ('/', None) => rows.push(std::mem::take(&mut row)),
            ('/', _) if follows_cell => rows.push(std::mem::take(&mut row)),
            (_, Some(key)) => row.push(key.objects.clone()),
            ('(', _) if let Some((names, _)) = text[end..].split_once(')') => {
                end += names.len() + 1;
                let object = |name| {
                    let known = || legend.names.iter().map(String::as_str);
                    let object = known().position(|known| is_same(known, name)).map(|it| it as Object);
                    object
                        .ok_or_else(|| Mistake::UnknownName { name, known: known().collect() }.at(start..end))
                };
                row.push(names.split_whitespace().map(object).try_collect()?);
            }
            _ if first.is_whitespace() => {}
            _ => return Err(Mistake::UnknownKey(first).at(start..end)),
        }
        follows_cell = row.len() > cells;
        start = end;
    }
    rows.push(row);
    rows.retain(|row| !row.is_empty());
    Ok(rows)
}
