//! What an expression can look a value up in: tables, lists, maps, and layers of the state.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::{Board, Point, Term, Var};

/// A function of one value.
#[derive(Debug)]
pub struct Table {
    pub name: String,
    pub contents: Contents,
}

#[derive(Debug)]
pub enum Contents {
    /// A table of two columns.
    Rows(BTreeMap<Term, Term>),
    /// A list, whose entries are counted from 0. Each has at least one number.
    Entries(Vec<Vec<i64>>),
}

impl Table {
    /// Empty unless it is a list.
    pub fn entries(&self) -> &[Vec<i64>] {
        match &self.contents {
            Contents::Entries(entries) => entries,
            Contents::Rows(_) => &[],
        }
    }

    pub fn entry(&self, index: i64) -> Option<&[i64]> {
        Some(self.entries().get(usize::try_from(index).ok()?)?)
    }
}

/// Fixed values under the board, one for each cell of `board`.
#[derive(Debug)]
pub struct Map {
    pub name: String,
    pub board: Arc<Board>,
    pub values: Vec<Term>,
    cells_by_value: OnceLock<HashMap<Term, Vec<Var>>>,
}

impl Map {
    pub fn new(name: &str, board: &Arc<Board>, values: Vec<Term>) -> Self {
        Self { name: name.to_owned(), board: board.clone(), values, cells_by_value: OnceLock::new() }
    }

    /// Ascending.
    pub fn cells_with(&self, value: Term) -> &[Var] {
        let index = self.cells_by_value.get_or_init(|| {
            let mut index: HashMap<Term, Vec<Var>> = HashMap::default();
            for (cell, &value) in self.values.iter().enumerate() {
                index.entry(value).or_default().push(cell);
            }
            index
        });
        index.get(&value).map_or(&[], Vec::as_slice)
    }
}

/// A variable for each cell of the board: the cells themselves, or one changing mark.
#[derive(Debug)]
pub struct Layer {
    /// What a rule file calls it.
    pub name: String,
    pub board: Arc<Board>,
    /// The variable of the first cell. The others follow it in order.
    pub first: Var,
}

impl Layer {
    pub fn holds_symbols(&self) -> bool {
        self.first == 0
    }

    pub fn variables(&self) -> Range<Var> {
        self.first..self.first + self.board.cell_count()
    }

    pub fn variable_at(&self, point: Point) -> Option<Var> {
        Some(self.first + self.board.cell_at(point)?)
    }
}

// Names are unique within a file, and comparing the contents would cost their size for each move.
macro_rules! known_by_name {
    ($($type:ty),*) => {$(
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.name == other.name
            }
        }

        impl Eq for $type {}

        impl Hash for $type {
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                self.name.hash(hasher);
            }
        }
    )*};
}
known_by_name!(Table, Map, Layer);
