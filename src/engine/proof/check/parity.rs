//! Checking a proof by the parity of a permutation, as for the 15 puzzle (Johnson and Story, 1879).
//!
//! The proof names some cells whose symbols all differ, and perhaps a marker and a two-colouring of the
//! cells. Each move must permute those symbols, and be an odd permutation just when it takes the marker to
//! the other colour. Then the same holds for any series of moves, so a goal for which it fails is out of
//! reach.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::cases::{Bounds, Case};
use super::names::{find_cell, find_symbol};
use super::outcome::{GoalFacts, GoalPermutation, ProofError};
use crate::language::model::{Move, Point, Source, Value, Var, next_in_cycle};

/// With more cells left open, a goal has arrangements of both parities.
const MAX_OPEN_CELLS: usize = 2;

/// For each cell, the cell that its symbol came from.
type Origins = BTreeMap<Var, Var>;

struct Claim<'a> {
    bounds: &'a Bounds<'a>,
    cells: BTreeSet<Var>,
    dark: BTreeSet<Var>,
    marker: Option<Value>,
    /// Where each symbol starts.
    homes: BTreeMap<Value, Var>,
}

pub fn check(
    bounds: &Bounds,
    cells: &[Point],
    marker: Option<&str>,
    dark: &[Point],
) -> Result<GoalFacts, ProofError> {
    let model = bounds.model;
    let find_all = |points: &[Point]| points.iter().map(|&point| find_cell(model, point)).try_collect();
    let (cells, dark): (BTreeSet<Var>, _) = (find_all(cells)?, find_all(dark)?);
    let marker = marker.map(|name| find_symbol(model, name)).transpose()?;
    let homes: BTreeMap<Value, Var> = cells.iter().map(|&cell| (model.start.values[cell], cell)).collect();
    if homes.len() < cells.len() || marker.is_some_and(|marker| !homes.contains_key(&marker)) {
        return Err(ProofError::NotDistinct);
    }
    let claim = Claim { bounds, cells, dark, marker, homes };
    for (id, the_move) in model.moves.iter().enumerate() {
        for case in bounds.move_cases(the_move) {
            let Some(known) = claim.known_places(&case) else { continue };
            let origins = claim.origins(&case, &known, the_move);
            let origins = origins.ok_or_else(|| ProofError::NotARearrangement(model.describe_move(id)))?;
            if !claim.keeps_parity(&case, &known, &origins) {
                return Err(ProofError::ChangesParity(model.describe_move(id)));
            }
        }
    }
    let mut goal_facts = GoalFacts::default();
    for case in bounds.goal_cases() {
        for origins in claim.arrangements(&case).ok_or(ProofError::GoalRemains)? {
            let home = marker.map(|marker| claim.homes[&marker]);
            let crosses = origins.iter().any(|(&to, &from)| Some(from) == home && claim.crosses(from, to));
            goal_facts.permutations.push(GoalPermutation { swaps: swaps(&origins), crosses });
        }
    }
    let is_refuted = goal_facts.permutations.iter().all(|goal| (goal.swaps % 2 == 1) != goal.crosses);
    if is_refuted { Ok(goal_facts) } else { Err(ProofError::GoalRemains) }
}

/// The fewest swaps that make a permutation: one less than its length for each cycle.
fn swaps(origins: &Origins) -> usize {
    let mut left = origins.clone();
    let mut swaps = 0;
    while let Some((_, mut cell)) = left.pop_first() {
        while let Some(next) = left.remove(&cell) {
            cell = next;
            swaps += 1;
        }
    }
    swaps
}

impl Claim<'_> {
    fn crosses(&self, from: Var, to: Var) -> bool {
        self.dark.contains(&from) != self.dark.contains(&to)
    }

    fn allows(&self, case: &Case, cell: Var, symbol: Value) -> bool {
        self.bounds.values(case, cell).is_none_or(|values| values.binary_search(&symbol).is_ok())
    }

    /// The symbols whose cell the case settles. `None` if the case cannot arise, as it needs a
    /// symbol twice or one that is not there.
    fn known_places(&self, case: &Case) -> Option<BTreeMap<Value, Var>> {
        let mut known = BTreeMap::new();
        for &cell in case.narrowed.keys().filter(|cell| self.cells.contains(cell)) {
            let Some(symbol) = self.bounds.only_value(case, cell) else { continue };
            if known.contains_key(&symbol) || !self.homes.contains_key(&symbol) {
                return None;
            }
            known.insert(symbol, cell);
        }
        Some(known)
    }

    /// `None` unless the move permutes the cells that it writes.
    fn origins(&self, case: &Case, known: &BTreeMap<Value, Var>, the_move: &Move) -> Option<Origins> {
        let mut origins = Origins::new();
        for write in the_move.writes.iter().filter(|write| self.cells.contains(&write.var)) {
            let old = |cell| self.bounds.only_value(case, cell);
            let origin = match &write.source {
                Source::Copy(cell) if self.cells.contains(cell) => *cell,
                Source::Copy(cell) => *known.get(&old(*cell)?)?,
                Source::Constant(symbol) => *known.get(symbol)?,
                Source::Cycle(cycle) => *known.get(&next_in_cycle(cycle, old(write.var)?))?,
                Source::Compute(_) => return None,
            };
            origins.insert(write.var, origin);
        }
        let is_permutation = origins.values().sorted_unstable().eq(origins.keys());
        is_permutation.then_some(origins)
    }

    fn keeps_parity(&self, case: &Case, known: &BTreeMap<Value, Var>, origins: &Origins) -> bool {
        let is_odd = swaps(origins) % 2 == 1;
        let Some(marker) = self.marker else { return !is_odd };
        match known.get(&marker) {
            Some(&place) => {
                is_odd == origins.iter().any(|(&to, &from)| from == place && self.crosses(from, to))
            }
            None => {
                // The marker may be anywhere: outside the move, or in any cell of it that allows it.
                let may_stay = self.cells.iter().any(|cell| !origins.contains_key(cell));
                let mut trips = origins.iter().filter(|&(_, &from)| self.allows(case, from, marker));
                !(is_odd && may_stay) && trips.all(|(&to, &from)| self.crosses(from, to) == is_odd)
            }
        }
    }

    /// The rearrangements of the start that lie in a goal's case. `None` if they are too many.
    fn arrangements(&self, case: &Case) -> Option<Vec<Origins>> {
        let Some(known) = self.known_places(case) else { return Some(Vec::new()) };
        let placed: Origins = known.iter().map(|(symbol, &cell)| (cell, self.homes[symbol])).collect();
        let open = self.cells.iter().copied().filter(|cell| !placed.contains_key(cell)).collect_vec();
        if open.len() > MAX_OPEN_CELLS {
            return None;
        }
        let spare = self.homes.keys().copied().filter(|symbol| !known.contains_key(symbol));
        let mut arrangements = Vec::new();
        for symbols in spare.permutations(open.len()) {
            if open.iter().zip(&symbols).all(|(&cell, &symbol)| self.allows(case, cell, symbol)) {
                let mut origins = placed.clone();
                origins.extend(open.iter().zip(&symbols).map(|(&cell, symbol)| (cell, self.homes[symbol])));
                arrangements.push(origins);
            }
        }
        Some(arrangements)
    }
}
