//! Two bounds for sorting by moves that are fixed permutations: the inversions, and the cycles.
//!
//! A state is a permutation too, which takes each cell to the one where the goal has its symbol. Each bound is a norm of
//! that permutation, so no move lowers it by more than the norm of the move itself. The inversions are the exact number of
//! swaps of neighbours that it takes, and the cycles give the exact number of swaps of any two cells.

use itertools::Itertools;
use smallvec::SmallVec;

use super::lower_bound::{LowerBound, scaled};
use crate::engine::facts::Facts;
use crate::engine::successors::PackedState;
use crate::language::model::Var;

/// A set of cells fits in one number.
const MAX_CELLS: usize = u128::BITS as usize;

/// A norm of the permutation that takes each cell to the one that is listed for it.
type Norm = fn(&[Var]) -> u64;

/// The Kendall tau distance: the pairs of cells that are in the wrong order.
fn inversions(goes_to: &[Var]) -> u64 {
    let mut earlier = 0_u128;
    let inversions_with = |&cell: &Var| {
        let count = (earlier >> cell).count_ones();
        earlier |= 1 << cell;
        u64::from(count)
    };
    goes_to.iter().map(inversions_with).sum()
}

/// The Cayley distance: each cycle takes one swap less than it has cells.
fn swaps(goes_to: &[Var]) -> u64 {
    let (mut seen, mut swaps) = (0_u128, 0);
    for (first, mut next) in goes_to.iter().copied().enumerate() {
        seen |= 1 << first;
        while seen >> next & 1 == 0 {
            seen |= 1 << next;
            next = goes_to[next];
            swaps += 1;
        }
    }
    swaps
}

/// Equal symbols are taken to keep their order, since no other way to match them has fewer inversions.
pub fn by_inversions<'a, W: PackedState>(facts: &'a Facts) -> Option<LowerBound<'a, W>> {
    by_norm(facts, "inversions", inversions)
}

/// All the symbols must differ, since the best way to match equal ones is hard to find.
pub fn by_cycles<'a, W: PackedState>(facts: &'a Facts) -> Option<LowerBound<'a, W>> {
    let symbols = &facts.compiled.start.values[..facts.compiled.cell_count()];
    by_norm(facts, "cycles", swaps).filter(|_| symbols.iter().all_unique())
}

fn by_norm<'a, W: PackedState>(
    facts: &'a Facts,
    name: &'static str,
    norm: Norm,
) -> Option<LowerBound<'a, W>> {
    let model = facts.compiled;
    if model.cell_count() > MAX_CELLS {
        return None;
    }
    let rates = facts.generators()?.moves.iter().map(|it| (it.cost, norm(&it.goes_to))).filter(|it| it.1 > 0);
    let product = |cost, norm| u128::from(cost) * u128::from(norm);
    let cheapest_rate = rates.min_by(|one, other| product(one.0, other.1).cmp(&product(other.0, one.1)))?;
    let goal = facts.only_goal()?;
    let mut homes = vec![Vec::new(); model.symbols.count()];
    for cell in model.cells() {
        homes[goal.values[cell] as usize].push(cell);
    }
    let layout = facts.layout();
    Some(LowerBound::new(name, move |state: &W| {
        // By a symbol's first home, how many of its homes are taken.
        let mut taken = [0_u8; MAX_CELLS];
        let home_of = |cell| {
            let homes = &homes[layout.value(state, cell) as usize];
            let taken = &mut taken[*homes.first()?];
            *taken += 1;
            homes.get(usize::from(*taken) - 1).copied()
        };
        let goes_to: SmallVec<[Var; 32]> = model.cells().map(home_of).collect::<Option<_>>()?;
        Some(scaled(norm(&goes_to), cheapest_rate))
    }))
}
