//! How the author wants symbols and marks to be drawn, and which clues the rules read.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::{Direction, Map, MarkId, Value};

#[derive(Clone, Debug, Default)]
pub struct Appearances {
    pub symbols: BTreeMap<Value, Appearance>,
    pub marks: BTreeMap<MarkId, Appearance>,
    pub clues: Clues,
}

/// The maps and lists that a player must see to solve the puzzle.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts draw clues"))]
pub struct Clues {
    /// The maps that `region` reads.
    pub regions: Vec<Arc<Map>>,
    pub maps: Vec<ClueMap>,
    pub edges: Vec<EdgeClue>,
}

/// A map of numbers that a goal reads.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts draw clues"))]
pub struct ClueMap {
    pub map: Arc<Map>,
    /// The way from each clue to the cells that it is compared with, if that is always the same.
    pub toward: Option<Direction>,
}

impl ClueMap {
    /// The clue in a cell. The blank is none, and so is 0 in a map that has no blank.
    pub fn at(&self, cell: usize, blank: Option<Value>) -> Option<i64> {
        let has_blank =
            blank.is_some_and(|blank| !self.map.cells_with(super::Term::Symbol(blank)).is_empty());
        self.map.values[cell].number().ok().filter(|&number| has_blank || number != 0)
    }
}

/// An entry of a list that is compared with one row or one column.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts draw clues"))]
pub struct EdgeClue {
    /// The edge of the board at which it stands: `Left`, `Right`, `Up` or `Down`.
    pub side: Direction,
    /// The `y` of its row, or the `x` of its column.
    pub line: i64,
    pub numbers: Vec<i64>,
}

/// What it leaves out is up to whoever draws.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Appearance {
    pub form: Option<Figure>,
    pub colour: Option<Colour>,
    pub label: Option<String>,
}

/// What the language calls a look's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Figure {
    Peg,
    Tile,
    Block,
    Bar,
    Wall,
    Crate,
    Hole,
    Sign,
    Floor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Purple,
    Pink,
    Brown,
    Grey,
    Black,
    White,
}

impl Appearance {
    /// A label that is too long to be written on a piece, and so belongs in a key.
    #[cfg(feature = "fronts")]
    pub fn caption(&self) -> Option<&str> {
        self.label.as_deref().filter(|label| label.chars().count() > 2)
    }

    /// Takes on whatever a later `look` says.
    pub fn amend(&mut self, later: &Self) {
        self.form = later.form.or(self.form);
        self.colour = later.colour.or(self.colour);
        self.label = later.label.clone().or(self.label.take());
    }
}
