//! The regions, clues and edge lists that a page draws. The compiler has found which maps and lists they are.

use itertools::Itertools;
use serde::Serialize;

use crate::language::model::{ClueMap, Direction, EdgeClue, Map, Model, Var};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Clues"))]
pub struct CluesView {
    /// For each map of regions, each cell's region, as its first cell.
    regions: Vec<Vec<Var>>,
    maps: Vec<ClueMapView>,
    edges: Vec<EdgeClueView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ClueMap"))]
struct ClueMapView {
    name: String,
    /// Each cell's clue, if it has one.
    values: Vec<Option<String>>,
    /// The way from a clue to the cells that it speaks of, if that is always the same.
    #[cfg_attr(test, ts(as = "Option<String>"))]
    toward: Option<Direction>,
}

/// The numbers that stand at one end of a row or a column.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EdgeClue"))]
struct EdgeClueView {
    #[cfg_attr(test, ts(type = r#""left" | "right" | "up" | "down""#))]
    side: Direction,
    /// The `y` of its row, or the `x` of its column.
    line: i64,
    numbers: Vec<String>,
}

impl CluesView {
    pub fn new(model: &Model) -> Self {
        let clues = &model.looks.clues;
        let map = |clue: &ClueMap| ClueMapView {
            name: clue.map.name.clone(),
            values: model
                .cells()
                .map(|cell| Some(clue.at(cell, model.symbols.blank())?.to_string()))
                .collect(),
            toward: clue.toward,
        };
        let edge = |edge: &EdgeClue| EdgeClueView {
            side: edge.side,
            line: edge.line,
            numbers: edge.numbers.iter().map(i64::to_string).collect(),
        };
        Self {
            regions: clues.regions.iter().map(|map| regions_of(map)).unique().collect(),
            maps: clues.maps.iter().map(map).collect(),
            edges: clues.edges.iter().map(edge).collect(),
        }
    }
}

/// Each cell's region, as its first cell.
pub(super) fn regions_of(map: &Map) -> Vec<Var> {
    map.values.iter().map(|&value| map.cells_with(value)[0]).collect()
}
