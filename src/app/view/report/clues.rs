//! Adds to a board in text what a player needs to solve it: lists along its edges, sums in its walls, and maps beside it.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::block::Block;
use super::words::PAGE_WIDTH;
use crate::language::model::{ClueMap, Direction, Model, Var};

/// A row of texts, as a board is drawn from them. None is marked.
type Row<'a> = Vec<Option<(&'a str, bool)>>;

/// The numbers at the ends of rows and columns, by their side and their line.
#[derive(Default)]
pub struct Edges(HashMap<(Direction, usize), Vec<String>>);

impl Edges {
    pub fn of(model: &Model) -> Self {
        let edges = model.looks.clues.edges.iter();
        Self(
            edges
                .map(|edge| {
                    ((edge.side, edge.line as usize), edge.numbers.iter().map(i64::to_string).collect())
                })
                .collect(),
        )
    }

    fn at(&self, side: Direction, line: usize) -> &[String] {
        self.0.get(&(side, line)).map_or(&[], Vec::as_slice)
    }

    /// The rows that go above these columns, and those that go below. An empty row parts each from the board.
    pub fn above_and_below(&self, columns: &Range<usize>) -> [Vec<Row<'_>>; 2] {
        [Direction::Up, Direction::Down].map(|side| {
            let depth = columns.clone().map(|x| self.at(side, x).len()).max().unwrap_or(0);
            if depth == 0 {
                return Vec::new();
            }
            let number = |x, row: usize| {
                let numbers = self.at(side, x);
                let skipped = if side == Direction::Up { depth - numbers.len() } else { 1 };
                Some((numbers.get(row.checked_sub(skipped)?)?.as_str(), false))
            };
            (0..=depth).map(|row| columns.clone().map(|x| number(x, row)).collect()).collect()
        })
    }

    /// The board between the lists of these rows, which begin at line `first` of it.
    pub fn round(&self, board: Block, first: usize, rows: &Range<usize>) -> Block {
        let [left, right] = [Direction::Left, Direction::Right].map(|side| {
            let texts = rows.clone().map(|y| self.at(side, y).join(" ")).collect_vec();
            let width = texts.iter().map(String::len).max().unwrap_or(0);
            let align = |text| if side == Direction::Left { format!(" {text:>width$}") } else { text };
            let lines = std::iter::repeat_n(String::new(), first).chain(texts.into_iter().map(align));
            (width > 0).then(|| lines.map(Block::line).fold(Block::default(), Block::above))
        });
        [left, Some(board), right]
            .into_iter()
            .flatten()
            .reduce(|all, part| all.beside(2, &part))
            .unwrap_or_default()
    }
}

pub fn are_any(model: &Model) -> bool {
    let clues = &model.looks.clues;
    !(clues.regions.is_empty() && clues.maps.is_empty() && clues.edges.is_empty())
}

/// The map whose clues all point this way from cells that no move can change, if there is one.
fn sums_toward(model: &Model, way: Direction) -> Option<&ClueMap> {
    let clue = model.looks.clues.maps.iter().find(|clue| clue.toward == Some(way))?;
    let has_clue = |cell| model.is_cell(cell) && clue.at(cell, model.symbols.blank()).is_some();
    let is_covered = model.typical_rewrites().any(|made| {
        made.writes.iter().any(|write| {
            has_clue(write.var)
                && made.needs(write.var).is_none_or(|held| held == model.start.values[write.var])
        })
    });
    if is_covered { None } else { Some(clue) }
}

/// The texts that stand in for a cell's symbol, such as `3\4` for a sum of 3 below it and of 4 to its right.
pub fn sums_in_cells(model: &Model) -> HashMap<Var, String> {
    let maps = [Direction::Down, Direction::Right].map(|way| sums_toward(model, way));
    let text = |cell| {
        let sums = maps.map(|clue| clue?.at(cell, model.symbols.blank()));
        let [below, across] = sums.map(|sum| sum.map(|sum| sum.to_string()).unwrap_or_default());
        (sums != [None, None]).then(|| (cell, format!("{below}\\{across}")))
    };
    model.cells().filter_map(text).collect()
}

/// The board with each of its other maps under its name: beside it while the page has room, and then below.
pub fn beside_maps(model: &Model, board: Block, draw: impl Fn(&[String]) -> Block) -> Block {
    let clues = &model.looks.clues;
    let regions = clues.regions.iter().map(|map| {
        (&map.name, map.values.iter().map(|&value| model.symbols.show(value).into_owned()).collect_vec())
    });
    let in_cells = [Direction::Down, Direction::Right].map(|way| Some(&sums_toward(model, way)?.map));
    let numbers = clues.maps.iter().filter(|clue| !in_cells.contains(&Some(&clue.map))).map(|clue| {
        let text =
            |cell| clue.at(cell, model.symbols.blank()).map_or(".".to_owned(), |number| number.to_string());
        (&clue.map.name, model.cells().map(text).collect_vec())
    });
    // The rows of a map stay level with the board's, which may have lists above them.
    let above = Block {
        lines: vec![String::new(); Edges::of(model).above_and_below(&(0..model.board.width))[0].len()],
        width: 0,
    };
    regions.chain(numbers).fold(board, |all, (name, labels)| {
        let named = Block::line(format!(" {name}:")).beside(1, &draw(&labels));
        if all.width + 2 + named.width < PAGE_WIDTH {
            all.beside(2, &above.clone().above(named))
        } else {
            all.above(Block::line("")).above(named)
        }
    })
}
