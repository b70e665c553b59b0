//! The weighted sums that no move changes, over the integers or modulo some number.
//!
//! Each move gives linear equations in the weights, which say that it changes the sum by 0. The conserved sums are
//! the kernel of those equations. The colouring arguments of peg solitaire and of tiling puzzles are of this kind.
//!
//! The kernel is found by elimination over the integers, whose leading entries show which moduli allow further sums.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::engine::analysis::sums::{
    Columns, Lattice, Row, StepLimit, Unfinished, dot, negated, reduce, row,
};
use crate::engine::task::tokens::counts::fixed_counts;
use crate::language::model::{State, Value};

const MAX_MODULUS: i64 = 1000;
const MAX_MODULI: usize = 8;

/// The most symbols that a finding names.
const MAX_NAMED: usize = 8;

pub struct Conserved<'a> {
    pub columns: Columns<'a>,
    /// The sums over the integers come first, and then those for each modulus, in ascending order.
    pub spaces: Vec<InvariantSpace>,
}

/// Every sum that is conserved under one modulus is a combination of `basis`.
pub struct InvariantSpace {
    /// 0 for the integers.
    pub modulus: i64,
    pub basis: Vec<Row>,
}

impl<'a> Conserved<'a> {
    pub fn find(columns: Columns<'a>, step_limit: &mut StepLimit) -> Result<Self, Unfinished> {
        let mut rows = Vec::new();
        for the_move in columns.relaxed.model.moves.iter() {
            let change = columns.change(the_move, step_limit)?.into_equations(&mut rows);
            rows.push(change);
            // The moves of one rule often give the same equation, and one copy is enough.
            if let [.., before, last] = &rows[..]
                && before == last
            {
                rows.pop();
            }
        }
        let lattice = Lattice::new(columns.count, 0, rows, step_limit)?;
        let mut spaces = vec![InvariantSpace { modulus: 0, basis: lattice.kernel(step_limit)? }];
        for modulus in moduli(&lattice).into_iter().take(MAX_MODULI) {
            let rows = lattice.basis().cloned().collect();
            spaces.push(InvariantSpace {
                modulus,
                basis: Lattice::new(columns.count, modulus, rows, step_limit)?.kernel(step_limit)?,
            });
        }
        Ok(Self { columns, spaces })
    }

    /// Whether the state agrees with the start in every sum.
    pub fn allows(&self, state: &State) -> bool {
        let start = self.columns.of_state(&self.columns.relaxed.model.start);
        let difference = row(negated(start).chain(self.columns.of_state(state)));
        self.spaces.iter().all(|space| {
            space.basis.iter().all(|weights| reduce(dot(&difference, weights), space.modulus) == 0)
        })
    }

    /// Each modulus with its number of independent sums. Over the integers, `known` sums are not counted. Under
    /// another modulus, those that only repeat a sum over the integers are not counted.
    fn dimensions(&self, known: usize) -> impl Iterator<Item = (i64, usize)> {
        let whole = self.spaces[0].basis.len();
        let repeated = move |space: &InvariantSpace| if space.modulus == 0 { known } else { whole };
        self.spaces
            .iter()
            .map(move |space| (space.modulus, space.basis.len().saturating_sub(repeated(space))))
    }

    /// For each symbol, whether it stands only in cells that never change. Its count is then trivially conserved.
    fn static_symbols(&self) -> Vec<bool> {
        let relaxed = self.columns.relaxed;
        let mut is_static = vec![true; relaxed.model.symbols.count()];
        for domain in relaxed.domains[relaxed.model.cells()].iter().filter(|domain| domain.size() > 1).dedup()
        {
            for symbol in domain.values() {
                is_static[symbol as usize] = false;
            }
        }
        is_static
    }

    /// How many sums by symbol are trivially conserved: the count of each static symbol, and the number of cells.
    fn trivial_count(&self) -> usize {
        let is_static = self.static_symbols();
        is_static.iter().filter(|&&is_static| is_static).count() + usize::from(is_static.contains(&false))
    }

    pub fn describe_counts(&self) -> Option<String> {
        let relaxed = self.columns.relaxed;
        let is_static = self.static_symbols();
        let fixed = fixed_counts(relaxed).into_iter().positions(|count| count.is_some());
        let name = |symbol| format!("`{}`", relaxed.model.symbols.name(symbol as Value));
        let kept = fixed.filter(|&symbol| !is_static[symbol]).map(name).collect_vec();
        let counts = match kept.len() {
            0 => None,
            1..=MAX_NAMED => Some(format!("the number of {}", kept.join(", "))),
            many => Some(format!("the number of each of {many} symbols")),
        };
        let others = self.dimensions(self.trivial_count() + kept.len());
        describe(counts.into_iter().chain(others.filter_map(|found| describe_sums(found, "counts"))))
    }

    /// Describes the sums by cell that do not follow from the sums `by_symbol`.
    pub fn describe_colourings(&self, by_symbol: &Self) -> Option<String> {
        let counts = by_symbol.dimensions(by_symbol.trivial_count()).collect_vec();
        let beyond_counts = self.dimensions(0).map(|(modulus, dimension)| {
            let known = counts.iter().find(|&&(other, _)| other == modulus).map_or(0, |&(_, known)| known);
            (modulus, dimension.saturating_sub(known))
        });
        describe(beyond_counts.filter_map(|found| describe_sums(found, "cells")))
    }
}

fn describe_sums((modulus, dimension): (i64, usize), of: &str) -> Option<String> {
    let sums = if dimension == 1 {
        "one weighted sum".into()
    } else {
        format!("{dimension} independent weighted sums")
    };
    let modulo = if modulus == 0 { String::new() } else { format!(" modulo {modulus}") };
    (dimension > 0).then(|| format!("{sums} of the {of}{modulo}"))
}

fn describe(mut parts: impl Iterator<Item = String>) -> Option<String> {
    let parts = parts.join(", and ");
    (!parts.is_empty()).then(|| format!("Every move conserves {parts}."))
}

/// The prime powers that are worth trying. A modulus gives a sum that the integers do not only if it shares a factor
/// with a leading entry of the basis.
fn moduli(lattice: &Lattice) -> BTreeSet<i64> {
    let mut moduli = BTreeSet::new();
    for mut leading in lattice.basis().map(|row| row[0].1).filter(|&leading| leading > 1).unique() {
        for prime in 2..=MAX_MODULUS.min(leading) {
            let mut power = 1;
            while leading % prime == 0 {
                leading /= prime;
                power *= prime;
                if power <= MAX_MODULUS {
                    moduli.insert(power);
                }
            }
        }
    }
    moduli
}
