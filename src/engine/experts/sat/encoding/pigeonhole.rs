//! Implied clauses, found by the pigeonhole principle. A SAT solver needs exponential time to find them itself.
//!
//! If some cells must all differ, and have only as many symbols between them as they are cells, then each symbol stands
//! in one of them. That is how a sudoku's row is found to need every digit, however the rule was phrased.
//!
//! If a count must reach some total, and its rows can hold no more than that between them, then each row is full. That is
//! how each row is found to need a queen. The same goes for columns, and for the regions of a map.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use itertools::Itertools;

use super::numbers::Sum;
use super::{Encoder, KnownCount};
use crate::engine::experts::sat::formula::{FALSE, Literal, Literals, TRUE};
use crate::language::checkpoint;
use crate::language::model::{Term, Value, ValueSet, Var};

/// The table of the cells that differ has a bit for each pair.
const MAX_CELLS: usize = 10_000;

impl Encoder<'_> {
    pub(super) fn add_pigeonhole_clauses(&mut self) {
        if self.model.cell_count() <= MAX_CELLS {
            for clique in cliques(&self.cells_that_differ()) {
                self.require_every_symbol(&clique);
            }
        }
        for index in 0..self.known_counts.len() {
            let KnownCount { cells, symbols, least, most } = &self.known_counts[index];
            let (cells, symbols, least, most) = (cells.clone(), symbols.clone(), *least, *most);
            if cells.len() > self.model.board.width.max(self.model.board.height)
                && most > 0
                && least < cells.len()
            {
                self.require_full_parts(&cells, &symbols, least);
                self.require_full_parts(&cells, &symbols.complement(), cells.len() - most);
            }
        }
    }

    pub(super) fn are_exclusive(&self, first: Literal, second: Literal) -> bool {
        self.pairs.contains(&[(!first).min(!second), (!first).max(!second)])
    }

    /// For each open cell, those that a clause keeps from holding the same symbol, whichever that is.
    fn cells_that_differ(&self) -> Vec<FixedBitSet> {
        let cells = self.model.cells();
        checkpoint::spend(self.pairs.len());
        let is_open = |(cell, symbol): (Var, Value)| {
            self.last_values[cell].len() > 1 && self.last_values[cell].iter().any(|case| case.0 == symbol)
        };
        let mut excluded_symbols: HashMap<[Var; 2], usize> = HashMap::default();
        for pair in &self.pairs {
            if let [Some(first), Some(second)] = pair.map(|literal| self.cell_fact(!literal))
                && first.1 == second.1
                && is_open(first)
                && is_open(second)
            {
                *excluded_symbols.entry([first.0.min(second.0), first.0.max(second.0)]).or_default() += 1;
            }
        }
        let mut differ = vec![FixedBitSet::new(); cells.len()];
        for ([first, second], excluded) in excluded_symbols {
            let is_shared = |value: Value| self.last_values[second].iter().any(|case| case.0 == value);
            if self.last_values[first].iter().filter(|case| is_shared(case.0)).count() == excluded {
                differ[first].grow_and_insert(second);
                differ[second].grow_and_insert(first);
            }
        }
        differ
    }

    /// The cells all differ.
    fn require_every_symbol(&mut self, cells: &[Var]) {
        let mut holders: BTreeMap<Value, Literals> = BTreeMap::new();
        for &(value, literal) in cells.iter().flat_map(|&cell| &self.last_values[cell]) {
            holders.entry(value).or_default().push(literal);
        }
        if holders.len() < cells.len() {
            self.formula.add([]);
        } else if holders.len() == cells.len() {
            for literals in holders.into_values() {
                self.formula.add(literals);
            }
        }
    }

    /// At least so many of the cells hold one of the symbols.
    fn require_full_parts(&mut self, cells: &[Var], symbols: &ValueSet, least: usize) {
        if least < 2 {
            return;
        }
        let model = self.model;
        let part_of = |division: usize, cell: Var| match (division, model.board.point(cell)) {
            (0, (x, _)) => Some(Term::Number(x)),
            (1, (_, y)) => Some(Term::Number(y)),
            (_, point) => {
                let map = &model.maps[division - 2];
                map.board.cell_at(point).map(|cell| map.values[cell])
            }
        };
        for division in 0..2 + model.maps.len() {
            let mut parts: BTreeMap<Option<Term>, Vec<Var>> = BTreeMap::new();
            for &cell in cells {
                parts.entry(part_of(division, cell)).or_default().push(cell);
            }
            let parts = parts.into_values().map(|part| self.with_capacity(&part, symbols)).collect_vec();
            let spare = parts.iter().map(|(_, capacity)| capacity).sum::<i64>() - least as i64;
            if spare < 0 {
                return self.formula.add([]);
            }
            for (count, capacity) in
                parts.iter().filter(|(count, capacity)| capacity - spare > count.constant)
            {
                // If this is too large, it is only an implied clause that is lost.
                let _ = self.require_at_most(&count.negated(), spare - capacity);
            }
        }
    }

    /// How many of the cells hold one of the symbols, and the most that this is known to be.
    fn with_capacity(&mut self, cells: &[Var], symbols: &ValueSet) -> (Sum, i64) {
        let literals = cells.iter().map(|&cell| self.holds(cell, symbols)).collect_vec();
        let mut count = Sum::default();
        for &literal in &literals {
            count.add_literal(literal, 1);
        }
        let open = literals.iter().filter(|literal| ![TRUE, FALSE].contains(literal));
        let is_clique = open.array_combinations().all(|[&first, &second]| self.are_exclusive(first, second));
        checkpoint::spend(self.known_counts.len());
        let known =
            self.known_counts.iter().filter(|known| *known.cells == *cells && known.symbols == *symbols);
        let by_pairs = if is_clique { count.most().min(count.constant + 1) } else { count.most() };
        let capacity = known.map(|known| known.most as i64).fold(by_pairs, i64::min);
        (count, capacity)
    }
}

/// Maximal cliques of a graph that cover all its edges, found greedily.
fn cliques(neighbours: &[FixedBitSet]) -> Vec<Vec<usize>> {
    let mut uncovered = neighbours.to_vec();
    let mut cliques = Vec::new();
    for first in 0..neighbours.len() {
        while let Some(second) = uncovered[first].minimum() {
            let mut clique = vec![first, second];
            let mut candidates = &neighbours[first] & &neighbours[second];
            // An edge that is in no clique yet points to a new one, such as a column where the box is known.
            let promise = |node: usize, candidates: &FixedBitSet| {
                (neighbours[node].intersection_count(candidates), uncovered[first].contains(node))
            };
            while let Some(next) = candidates.ones().max_by_key(|&node| promise(node, &candidates)) {
                checkpoint::spend(candidates.len());
                clique.push(next);
                candidates = &candidates & &neighbours[next];
            }
            for [&one, &other] in clique.iter().array_combinations() {
                uncovered[one].remove(other);
                uncovered[other].remove(one);
            }
            cliques.push(clique);
        }
    }
    cliques
}
