//! Two exact methods for the solution of least weight, over every combination of some basis vectors of the null
//! space.
//!
//! Modulo 2, the weights of all combinations are a Walsh-Hadamard transform. For any other modulus, or for too many
//! vectors, there is depth-first branch and bound.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::weights::Weights;
use crate::engine::analysis::linear_system::{BasisVector, Vector, inverse};
use crate::engine::analysis::sums::{StepLimit, Unfinished};

/// The most basis vectors that the transform takes. That is under a second's work.
const MAX_TRANSFORMED: usize = 28;

/// The bits of a combination are in three parts. The lowest choose a lane of a vector register, the next a row of a
/// table that fits the cache, and the rest are counted by an outer loop.
const LANE_BITS: usize = 3;
const TABLE_BITS: usize = 10;

type Lanes = [i32; 1 << LANE_BITS];

/// Whether [`by_transform`] can take these vectors: the modulus is 2, they are few, and all totals fit 32 bits.
pub fn can_transform(basis: &[BasisVector], weights: &Weights) -> bool {
    let affected_presses =
        basis.iter().flat_map(|basis_vector| basis_vector.vector.nonzeros()).map(|(press, _)| press);
    weights.modulus == 2
        && basis.len() <= MAX_TRANSFORMED
        && affected_presses.unique().map(|press| weights.of(press, 1)).sum::<u64>() < i32::MAX as u64
}

/// Replaces `presses` with the solution of least weight. Each combination takes a few additions, however large the
/// board is.
pub fn by_transform(
    presses: &mut Vector,
    basis: &[BasisVector],
    weights: &Weights,
    step_limit: &mut StepLimit,
) -> Result<(), Unfinished> {
    // Presses that the same basis vectors flip always change together, so they make one term of the transform.
    let mut flipped_by: foldhash::HashMap<usize, u32> = foldhash::HashMap::default();
    for (bit, basis_vector) in basis.iter().enumerate() {
        for (press, _) in basis_vector.vector.nonzeros() {
            *flipped_by.entry(press).or_default() |= 1 << bit;
        }
    }
    step_limit.spend(2 * flipped_by.len() * basis.len())?;
    let sign = |bits: u32| if bits.count_ones().is_multiple_of(2) { 1 } else { -1 };
    let mut groups: BTreeMap<u32, Lanes> = BTreeMap::new();
    for (press, bits) in flipped_by {
        let saving = weights.of(press, 1) as i32 * sign(presses.get(press).into());
        let lanes = groups.entry(bits >> LANE_BITS).or_default();
        for (total, lane) in lanes.iter_mut().zip(0..) {
            *total += saving * sign(bits & lane);
        }
    }
    let table_bits = basis.len().saturating_sub(LANE_BITS).min(TABLE_BITS);
    let outer_bits = basis.len().saturating_sub(LANE_BITS + table_bits);
    let mut groups = groups.into_iter().collect_vec();
    let mut table = vec![Lanes::default(); 1 << table_bits];
    // A solution's weight is a constant minus half of its score, so the highest score wins.
    let mut best_score = i32::MIN;
    let mut best_combination = 0;
    for step in 0..1u32 << outer_bits {
        step_limit.spend(groups.len() + table.len() * table_bits)?;
        table.fill(Lanes::default());
        // The outer bits go in Gray code order, so one changes at a time. The terms that have it change sign.
        let changed = (step & step.wrapping_neg()) << table_bits;
        for (bits, lanes) in &mut groups {
            let flip = -i32::from(*bits & changed != 0);
            *lanes = lanes.map(|score| (score ^ flip) - flip);
            let slot = &mut table[*bits as usize & ((1 << table_bits) - 1)];
            *slot = std::array::from_fn(|lane| slot[lane] + lanes[lane]);
        }
        transform(&mut table);
        let scores = table.as_flattened();
        let highest = scores.iter().copied().fold(i32::MIN, i32::max);
        if highest > best_score {
            let position = scores.iter().position(|&score| score == highest).unwrap_or(0);
            let gray_code = (step ^ (step >> 1)) as usize;
            best_score = highest;
            best_combination = position | gray_code << (LANE_BITS + table_bits);
        }
    }
    for (bit, basis_vector) in basis.iter().enumerate() {
        presses.add(&basis_vector.vector, (best_combination >> bit & 1) as i32);
    }
    Ok(())
}

/// The fast Walsh-Hadamard transform of each lane, in place.
fn transform(table: &mut [Lanes]) {
    for half in (0..table.len().ilog2()).map(|bit| 1 << bit) {
        for block in table.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for (low, high) in low.iter_mut().zip(high) {
                let (a, b) = (*low, *high);
                *low = std::array::from_fn(|lane| a[lane] + b[lane]);
                *high = std::array::from_fn(|lane| a[lane] - b[lane]);
            }
        }
    }
}

/// Presses whose columns in the basis are multiples of each other, so that one shift determines them all.
struct PressClass {
    /// The basis vectors that change the presses, in order, each with its entry.
    changed_by: Vec<(usize, u8)>,
    /// The total weight of the presses, for each shift.
    weights: Vec<u64>,
}

/// Groups the presses by their columns, each scaled so that its first entry is 1 where that is possible.
fn classes(
    presses: &Vector,
    basis: &[BasisVector],
    weights: &Weights,
    step_limit: &mut StepLimit,
) -> Result<Vec<PressClass>, Unfinished> {
    let modulus = weights.modulus;
    let product = |a: u8, b: u8| (u16::from(a) * u16::from(b) % u16::from(modulus)) as u8;
    let mut columns: BTreeMap<usize, Vec<(usize, u8)>> = BTreeMap::new();
    for (index, basis_vector) in basis.iter().enumerate() {
        for (press, entry) in basis_vector.vector.nonzeros() {
            step_limit.spend(16)?;
            columns.entry(press).or_default().push((index, entry));
        }
    }
    let mut classes: BTreeMap<_, Vec<u64>> = BTreeMap::new();
    for (press, mut column) in columns {
        let (_, first_entry) = column[0];
        let (scale, unscale) = inverse(first_entry, modulus).map_or((1, 1), |inverse| (first_entry, inverse));
        for (_, entry) in column.iter_mut() {
            *entry = product(*entry, unscale);
        }
        for (total, shifts) in
            classes.entry(column).or_insert_with(|| vec![0; modulus.into()]).iter_mut().zip(0..)
        {
            *total += weights.of(press, (presses.get(press) + product(scale, shifts)) % modulus);
        }
    }
    Ok(classes.into_iter().map(|(changed_by, weights)| PressClass { changed_by, weights }).collect())
}

/// Depth-first branch and bound over the coefficients of the basis vectors.
///
/// A class of presses is settled by the last vector that changes it. A branch is cut when the settled classes alone
/// weigh as much as the best solution so far. If the step limit is reached, `presses` is the best that was found.
pub fn by_branching(
    presses: &mut Vector,
    basis: &[BasisVector],
    weights: &Weights,
    step_limit: &mut StepLimit,
) -> Result<(), Unfinished> {
    let (modulus, first) = (weights.modulus, presses.clone());
    let mut classes = classes(presses, basis, weights, step_limit)?;
    let mut changes = vec![Vec::new(); basis.len()];
    let mut settles = vec![Vec::new(); basis.len()];
    for (index, PressClass { changed_by, weights }) in classes.iter_mut().enumerate() {
        for &(basis_vector, entry) in changed_by.iter() {
            changes[basis_vector].push((index, entry));
        }
        let (last_vector, _) = changed_by[changed_by.len() - 1];
        settles[last_vector].push(index);
        // Weights are counted from each class's lowest, so that 0 is a lower bound for one that is not settled.
        let lowest = weights.iter().copied().fold(u64::MAX, u64::min);
        for weight in weights.iter_mut() {
            *weight -= lowest;
        }
    }
    let mut shifts = vec![0u8; classes.len()];
    let mut best: u64 = classes.iter().map(|class| class.weights[0]).sum();
    // For each basis vector on the path: how many multiples of it were tried, and the weight settled before it.
    let mut path = vec![(0, 0)];
    while let Some((tried, before)) = path.pop() {
        let depth = path.len();
        step_limit.spend(4 + changes[depth].len() + settles[depth].len())?;
        let is_done = tried == basis[depth].period || before >= best;
        // Add the vector once for its next multiple, or often enough to come back to 0 when it is finished.
        let steps = match tried {
            0 => 0,
            _ if is_done => (modulus - (tried - 1)) % modulus,
            _ => 1,
        };
        for _ in 0..steps {
            for &(class, entry) in &changes[depth] {
                let sum = shifts[class] + entry;
                shifts[class] = sum.min(sum.wrapping_sub(modulus));
            }
        }
        if is_done {
            continue;
        }
        path.push((tried + 1, before));
        let settled = settles[depth].iter().map(|&class| classes[class].weights[usize::from(shifts[class])]);
        match before + settled.sum::<u64>() {
            total if total >= best => {}
            total if path.len() < basis.len() => path.push((0, total)),
            total => {
                best = total;
                *presses = first.clone();
                for (basis_vector, &(tried, _)) in basis.iter().zip(&path) {
                    presses.add(&basis_vector.vector, i32::from(tried) - 1);
                }
            }
        }
    }
    Ok(())
}
