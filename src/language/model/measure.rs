//! Questions about a set of cells as a whole, and places that depend on the state.
//!
//! `distinct`, `connected` and `runs` are what constraint programming calls global constraints. Each is a [`Measure`]: a
//! number that is worked out from the cells of some [`Places`] that pass a [`Filter`]. The condition is then a comparison
//! of that number, so code that handles conditions needs no new case for it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::{Board, Value, ValueSet, Var};
use crate::language::checkpoint;

/// Takes one of `symbols`, or the same symbol as one of the cells `like`. With `inverted`, it takes all the others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Filter {
    pub symbols: ValueSet,
    /// Ascending.
    pub like: Vec<Var>,
    pub inverted: bool,
}

impl Filter {
    pub fn of(symbols: ValueSet) -> Self {
        Self { symbols, like: Vec::new(), inverted: false }
    }

    pub fn every_symbol() -> Self {
        Self::of(ValueSet::of([]).complement())
    }

    #[inline]
    pub fn takes(&self, cell: Var, value_of: &impl Fn(Var) -> Value) -> bool {
        let symbol = value_of(cell);
        (self.symbols.contains(symbol) || self.like.iter().any(|&other| value_of(other) == symbol))
            != self.inverted
    }

    /// The symbols that it takes, if `known` gives the symbol of each cell that it compares with.
    pub fn symbols_given(&self, known: &dyn Fn(Var) -> Option<Value>) -> Option<ValueSet> {
        let mut others = self.symbols.complement();
        if !self.like.is_empty() {
            let like: Vec<Value> = self.like.iter().map(|&cell| known(cell)).collect::<Option<_>>()?;
            others = others.intersection(&ValueSet::of(like).complement());
        }
        Some(if self.inverted { others } else { others.complement() })
    }

    /// The symbols that it takes, unless they depend on the state.
    pub fn fixed_symbols(&self) -> Option<ValueSet> {
        self.symbols_given(&|_| None)
    }
}

/// The neighbours of each cell. A model has only one board, so all its adjacencies count as equal.
#[derive(Clone, Debug)]
pub struct Adjacency(Arc<[SmallVec<[Var; 6]>]>);

impl Adjacency {
    pub fn of(board: &Board) -> Self {
        Self((0..board.cell_count()).map(|cell| board.neighbours(cell).collect()).collect())
    }

    pub fn cell_count(&self) -> usize {
        self.0.len()
    }

    pub fn neighbours(&self, cell: Var) -> &[Var] {
        &self.0[cell]
    }

    /// A flood fill. `enter` says whether a cell belongs, and must say so only once for each.
    pub fn flood(&self, origin: Var, mut enter: impl FnMut(Var) -> bool) -> Vec<Var> {
        let mut reached = Vec::new();
        if enter(origin) {
            reached.push(origin);
        }
        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            reached.extend(self.neighbours(cell).iter().copied().filter(|&other| enter(other)));
            next += 1;
        }
        checkpoint::spend(4 * reached.len());
        reached
    }

    /// The connected components of these cells.
    pub fn components(&self, cells: &[Var]) -> Vec<Vec<Var>> {
        let mut unseen = FixedBitSet::with_capacity(self.cell_count());
        unseen.extend(cells.iter().copied());
        let mut enter = |cell: Var| {
            let is_new = unseen[cell];
            unseen.remove(cell);
            is_new
        };
        let floods = cells.iter().map(|&origin| self.flood(origin, &mut enter));
        floods.filter(|component| !component.is_empty()).collect()
    }
}

impl PartialEq for Adjacency {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Adjacency {}

impl Hash for Adjacency {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// The union of some cells and some regions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Places {
    /// Ascending, without repeats.
    pub fixed: Arc<[Var]>,
    pub varying: Arc<[Region]>,
}

/// Cells that depend on the state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Region {
    /// These cells, up to but without the first that passes the filter.
    Ray { cells: Vec<Var>, until: Filter },
    /// The connected component of the origin among the cells that pass the filter.
    Group { origin: Var, members: Filter, adjacency: Adjacency },
    /// The cells where a changing mark lies or, with `like`, where it is as in that cell. The mark's variable for a
    /// cell is `first + cell`.
    Marked { first: Var, cell_count: usize, like: Option<Var> },
}

impl Region {
    /// All that can be among its cells.
    pub fn candidates(&self) -> Vec<Var> {
        match self {
            Self::Ray { cells, .. } => cells.clone(),
            Self::Group { adjacency, .. } => (0..adjacency.cell_count()).collect(),
            Self::Marked { cell_count, .. } => (0..*cell_count).collect(),
        }
    }

    fn add_cells(&self, value_of: &impl Fn(Var) -> Value, found: &mut Cells) {
        match self {
            Self::Ray { cells, until } => {
                found.extend(cells.iter().copied().take_while(|&cell| !until.takes(cell, value_of)));
            }
            Self::Group { origin, members, adjacency } => {
                let mut seen = FixedBitSet::with_capacity(adjacency.cell_count());
                found.extend(
                    adjacency.flood(*origin, |cell| !seen.put(cell) && members.takes(cell, value_of)),
                );
            }
            &Self::Marked { first, cell_count, like } => {
                checkpoint::spend(cell_count);
                let wanted = like.map_or(1, |like| value_of(first + like));
                found.extend((0..cell_count).filter(|cell| value_of(first + cell) == wanted));
            }
        }
    }

    fn reads(&self, read: &mut dyn FnMut(Var)) {
        let cells = self.candidates();
        checkpoint::spend(cells.len());
        cells.iter().for_each(|&cell| read(cell));
        match self {
            Self::Ray { until: filter, .. } | Self::Group { members: filter, .. } => {
                filter.like.iter().for_each(|&cell| read(cell));
            }
            Self::Marked { first, .. } => cells.iter().for_each(|cell| read(first + cell)),
        }
    }
}

type Cells = SmallVec<[Var; 32]>;

impl Places {
    /// All that can be among its cells, ascending.
    pub fn candidates(&self) -> Vec<Var> {
        let mut cells = self.fixed.to_vec();
        cells.extend(self.varying.iter().flat_map(Region::candidates));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Its cells in a state, ascending.
    fn cells(&self, value_of: &impl Fn(Var) -> Value) -> Cells {
        let mut cells = Cells::from_slice(&self.fixed);
        for region in self.varying.iter() {
            region.add_cells(value_of, &mut cells);
        }
        if !self.varying.is_empty() {
            cells.sort_unstable();
            cells.dedup();
        }
        checkpoint::spend(cells.len());
        cells
    }
}

/// A number about the cells of `places` that pass `filter`. Working it out never faults.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Measure {
    pub quantity: Quantity,
    pub filter: Filter,
    pub places: Places,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    /// How many they are. Over fixed places, that is an `Expr::Count` instead.
    Count,
    /// 1 if this cell is among the places, and otherwise 0. The filter plays no part.
    Includes(Var),
    /// 1 if they all hold different symbols, and otherwise 0.
    Distinct,
    /// 1 if they form at most one group, and otherwise 0.
    Connected(Adjacency),
    /// 1 if their runs among the places have these lengths, and otherwise 0.
    Runs(Arc<[i64]>),
}

impl Measure {
    #[inline(never)]
    pub fn value(&self, value_of: &impl Fn(Var) -> Value) -> i64 {
        let places = self.places.cells(value_of);
        let is_taken = |cell: &Var| self.filter.takes(*cell, value_of);
        let taken = || places.iter().copied().filter(is_taken);
        match &self.quantity {
            Quantity::Count => taken().count() as i64,
            Quantity::Includes(cell) => i64::from(places.binary_search(cell).is_ok()),
            Quantity::Distinct => {
                let mut symbols: SmallVec<[Value; 32]> = taken().map(value_of).collect();
                symbols.sort_unstable();
                i64::from(symbols.windows(2).all(|pair| pair[0] != pair[1]))
            }
            Quantity::Connected(adjacency) => {
                i64::from(adjacency.components(&taken().collect::<Vec<_>>()).len() <= 1)
            }
            Quantity::Runs(lengths) => {
                let runs = places.split(|cell| !is_taken(cell)).filter(|run| !run.is_empty());
                i64::from(runs.map(|run| run.len() as i64).eq(lengths.iter().copied()))
            }
        }
    }

    /// A number that its value is never above. It is never below 0.
    pub fn most(&self) -> i64 {
        let size = |region: &Region| match region {
            Region::Ray { cells, .. } => cells.len(),
            Region::Group { adjacency, .. } => adjacency.cell_count(),
            Region::Marked { cell_count, .. } => *cell_count,
        };
        match self.quantity {
            Quantity::Count => {
                (self.places.fixed.len() + self.places.varying.iter().map(size).sum::<usize>()) as i64
            }
            _ => 1,
        }
    }

    pub(super) fn reads(&self, read: &mut dyn FnMut(Var)) {
        checkpoint::spend(self.places.fixed.len());
        self.places.fixed.iter().chain(&self.filter.like).for_each(|&cell| read(cell));
        self.places.varying.iter().for_each(|region| region.reads(read));
    }
}
