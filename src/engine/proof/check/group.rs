//! Checking that no element of the group that the moves generate takes the start to a goal.
//!
//! The proof only lists the cells that move, in an order that keeps the check short. Every move must permute those
//! cells. Its conditions are ignored, which can only make the group larger. The checker builds a stabiliser chain for
//! that order, by Knuth's deterministic form of Schreier-Sims (1991), and tries every element that a goal has not yet
//! ruled out.

use super::cases::{Bounds, Case};
use super::names::find_cell;
use super::outcome::{GoalFacts, ProofError};
use crate::language::checkpoint;
use crate::language::model::{Model, Move, Point, Source, Var};

const MAX_CELLS: usize = 256;

/// The elements that are tried for one case of a goal.
const MAX_TRIES: usize = 1 << 20;

/// Cells are numbered by their position in the proof. This gives, for each, the one that its symbol came from.
type Origins = Vec<usize>;

/// The elements that leave all earlier cells alone.
struct Level {
    generators: Vec<Origins>,
    /// For each cell, an element that brings its symbol to this level's cell, if there is one.
    from: Vec<Option<Origins>>,
}

pub fn check(bounds: &Bounds, points: &[Point]) -> Result<GoalFacts, ProofError> {
    let model = bounds.model;
    let cells = points.iter().map(|&point| find_cell(model, point)).collect::<Result<Vec<_>, _>>()?;
    if cells.len() > MAX_CELLS || (0..cells.len()).any(|at| cells[..at].contains(&cells[at])) {
        return Err(ProofError::NotABase);
    }
    let mut levels: Vec<_> = (0..cells.len()).map(|own| Level::new(own, cells.len())).collect();
    for (id, the_move) in model.moves.iter().enumerate() {
        let origins = origins(model, &cells, the_move);
        add_generator(
            &mut levels,
            origins.ok_or_else(|| ProofError::NotAPermutation(model.describe_move(id)))?,
        );
    }
    // A cell's symbol is settled by the last level that can change it.
    let mut settled_by = vec![Vec::new(); cells.len()];
    for cell in 0..cells.len() {
        let changes = |level: &Level| level.from.iter().flatten().any(|element| element[cell] != cell);
        settled_by[levels.iter().rposition(changes).unwrap_or(0)].push(cell);
    }
    for case in bounds.goal_cases() {
        let mut search =
            Search { bounds, case: &case, cells: &cells, levels: &levels, settled_by: &settled_by, tries: 0 };
        let fits_others = model.cells().all(|cell| cells.contains(&cell) || search.allows(cell, cell));
        if fits_others && search.may_reach_goal(0, &(0..cells.len()).collect()) {
            return Err(ProofError::GoalRemains);
        }
    }
    let orbit_sizes = levels.iter().map(|level| level.from.iter().flatten().count()).collect();
    Ok(GoalFacts { orbit_sizes, ..GoalFacts::default() })
}

/// `None` unless the move permutes these cells, and changes no other.
fn origins(model: &Model, cells: &[Var], the_move: &Move) -> Option<Origins> {
    let number = |cell: Var| cells.iter().position(|&listed| listed == cell);
    let mut origins: Origins = (0..cells.len()).collect();
    for write in the_move.writes.iter().filter(|write| model.is_cell(write.var)) {
        let Source::Copy(from) = write.source else { return None };
        // Other cells keep their symbols for ever if they only copy equal ones from each other.
        let is_unlisted = number(from).is_none() && number(write.var).is_none();
        if !is_unlisted || model.start.values[from] != model.start.values[write.var] {
            origins[number(write.var)?] = number(from)?;
        }
    }
    checkpoint::spend(cells.len() * cells.len());
    (0..cells.len()).all(|cell| origins.contains(&cell)).then_some(origins)
}

/// What the two do when they are made in this order.
fn compose(first: &Origins, second: &Origins) -> Origins {
    checkpoint::spend(first.len());
    second.iter().map(|&cell| first[cell]).collect()
}

/// What is left of an element when a first part of it is taken away.
fn without(element: &Origins, first: &Origins) -> Origins {
    let mut inverse = first.clone();
    for (cell, &origin) in first.iter().enumerate() {
        inverse[origin] = cell;
    }
    compose(&inverse, element)
}

impl Level {
    fn new(own: usize, count: usize) -> Self {
        let mut from = vec![None; count];
        from[own] = Some((0..count).collect());
        Self { generators: Vec::new(), from }
    }
}

/// Whether the element is a product of one from each level, from this one on.
fn is_known(levels: &[Level], depth: usize, element: &Origins) -> bool {
    let mut rest = element.clone();
    for (own, level) in levels.iter().enumerate().skip(depth) {
        if rest[own] != own {
            let Some(first) = &level.from[rest[own]] else { return false };
            rest = without(&rest, first);
        }
    }
    true
}

/// Extends the chain until the product of each level's every generator with its every element is known.
fn add_generator(levels: &mut [Level], generator: Origins) {
    // Each product that is yet to be looked at, as its level, its generator and its element.
    let mut products = Vec::new();
    let mut new = Some((0, generator));
    loop {
        if let Some((depth, generator)) = new.take()
            && !is_known(levels, depth, &generator)
        {
            let Level { generators, from } = &mut levels[depth];
            let known = (0..from.len()).filter(|&cell| from[cell].is_some());
            products.extend(known.map(|cell| (depth, generators.len(), cell)));
            generators.push(generator);
        }
        let Some((depth, generator, cell)) = products.pop() else { return };
        let Level { generators, from } = &mut levels[depth];
        let product = compose(&generators[generator], from[cell].as_ref().expect("it was known"));
        let origin = product[depth];
        match &from[origin] {
            Some(first) => new = Some((depth + 1, without(&product, first))),
            None => {
                from[origin] = Some(product);
                products.extend((0..generators.len()).map(|generator| (depth, generator, origin)));
            }
        }
    }
}

struct Search<'a> {
    bounds: &'a Bounds<'a>,
    case: &'a Case,
    cells: &'a [Var],
    levels: &'a [Level],
    settled_by: &'a [Vec<usize>],
    tries: usize,
}

impl Search<'_> {
    /// Whether the goal lets a cell hold the symbol that starts in another.
    fn allows(&self, cell: Var, origin: Var) -> bool {
        let symbol = self.bounds.model.start.values[origin];
        self.bounds.values(self.case, cell).is_none_or(|values| values.binary_search(&symbol).is_ok())
    }

    /// It is also true if the tries run out.
    fn may_reach_goal(&mut self, depth: usize, so_far: &Origins) -> bool {
        let Some(level) = self.levels.get(depth) else { return true };
        for element in level.from.iter().flatten() {
            self.tries += 1;
            let fits = |&cell: &usize| self.allows(self.cells[cell], self.cells[so_far[element[cell]]]);
            if self.tries > MAX_TRIES
                || (self.settled_by[depth].iter().all(fits)
                    && self.may_reach_goal(depth + 1, &compose(so_far, element)))
            {
                return true;
            }
        }
        false
    }
}
