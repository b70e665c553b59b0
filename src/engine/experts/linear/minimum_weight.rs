//! The solution of least weight, among all those that differ from a given one by a member of the null space.
//!
//! This is minimum-weight decoding of a linear code, which is NP-hard. The null space is first cut into independent
//! parts. A small part is searched exhaustively. A large one is first improved by information-set decoding (Prange,
//! 1962), and branch and bound then tries again to prove the result.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::exhaustive::{by_branching, by_transform, can_transform};
use super::weights::Weights;
use crate::engine::analysis::linear_system::{BasisVector, Vector, inverse};
use crate::engine::analysis::sums::{StepLimit, Unfinished};

/// The steps allowed for the first try at branch and bound, and then for decoding and for the second try.
const FIRST_STEPS: usize = 1 << 22;
const LATER_STEPS: usize = 1 << 27;

/// With no more combinations than this, a proof is likely, and the first try may take much longer.
const FEW_COMBINATIONS: u64 = 1 << 22;
const STEPS_FOR_FEW: usize = 1 << 29;

/// Decoding ends after this many rounds without a gain.
const PATIENCE: usize = 100;

/// Lowers the weight of a solution, and returns whether it is proved to be the least. If a limit is met, `presses` is
/// still a solution.
pub fn minimise_weight(
    presses: &mut Vector,
    null_space: &[BasisVector],
    weights: &Weights,
    step_limit: &mut StepLimit,
) -> Result<bool, Unfinished> {
    let mut is_lowest = true;
    for basis in independent_parts(null_space) {
        let branch = |presses: &mut Vector, steps, step_limit: &mut StepLimit| {
            Ok(step_limit
                .attempt(steps, |step_limit| by_branching(presses, &basis, weights, step_limit))?
                .is_some())
        };
        let combinations =
            basis.iter().fold(1, |all: u64, basis_vector| all.saturating_mul(basis_vector.period.into()));
        let first_steps = if combinations <= FEW_COMBINATIONS { STEPS_FOR_FEW } else { FIRST_STEPS };
        if can_transform(&basis, weights) {
            is_lowest &= step_limit
                .attempt(usize::MAX, |step_limit| by_transform(presses, &basis, weights, step_limit))?
                .is_some();
        } else if !branch(presses, first_steps, step_limit)? {
            step_limit
                .attempt(LATER_STEPS, |step_limit| decode(presses, basis.clone(), weights, step_limit))?;
            is_lowest &= branch(presses, LATER_STEPS, step_limit)?;
        }
    }
    Ok(is_lowest)
}

/// Groups the basis vectors that share a press, directly or through others, by union-find. Each group can be searched
/// by itself.
fn independent_parts(basis: &[BasisVector]) -> Vec<Vec<BasisVector>> {
    let mut parents = (0..basis.len()).collect_vec();
    let find = |parents: &mut [usize], mut member: usize| {
        while parents[member] != member {
            parents[member] = parents[parents[member]];
            member = parents[member];
        }
        member
    };
    let mut first_with = foldhash::HashMap::default();
    for (index, basis_vector) in basis.iter().enumerate() {
        for (press, _) in basis_vector.vector.nonzeros() {
            let root = find(&mut parents, *first_with.entry(press).or_insert(index));
            parents[root] = index;
        }
    }
    let parts = (0..basis.len())
        .into_group_map_by(|&index| find(&mut parents, index))
        .into_values()
        .sorted_unstable();
    parts.map(|part| part.into_iter().map(|index| basis[index].clone()).collect()).collect()
}

/// Information-set decoding, by a seeded random walk over the bases of the null space.
///
/// Each round gives every basis vector a random pivot press that no other has. The solution that makes none of the
/// pivot presses is light if some light solution happens to avoid them. The round then tries every combination of a
/// few vectors, both on that solution and on the best so far.
fn decode(
    best: &mut Vector,
    mut basis: Vec<BasisVector>,
    weights: &Weights,
    step_limit: &mut StepLimit,
) -> Result<(), Unfinished> {
    let modulus = weights.modulus;
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let sample_size = if modulus == 2 { 17 } else { 1024u16.ilog(modulus.into()) as usize };
    for basis_vector in basis.iter_mut() {
        basis_vector.period = modulus;
    }
    let mut without_pivots = best.clone();
    let mut rounds_left = PATIENCE;
    while rounds_left > 0 {
        for _ in 0..basis.len() {
            let pivot_vector = basis.remove(0);
            let invertible = pivot_vector
                .vector
                .nonzeros()
                .filter_map(|(press, entry)| Some((press, inverse(entry, modulus)?)));
            let invertible = invertible.collect_vec();
            step_limit.spend(4 * invertible.len() + basis.len() * (4 + invertible.len() / 32))?;
            if let Some(&(press, inverse)) = invertible.choose(&mut random) {
                for vector in basis.iter_mut().map(|other| &mut other.vector).chain([&mut without_pivots]) {
                    vector.add(&pivot_vector.vector, -i32::from(inverse) * i32::from(vector.get(press)));
                }
            }
            basis.push(pivot_vector);
        }
        rounds_left -= 1;
        for mut trial in [without_pivots.clone(), best.clone()] {
            let (sample, _) = basis.partial_shuffle(&mut random, sample_size);
            if can_transform(sample, weights) {
                by_transform(&mut trial, sample, weights, step_limit)?
            } else {
                by_branching(&mut trial, sample, weights, step_limit)?
            }
            if weights.total(&trial) < weights.total(best) {
                *best = trial;
                rounds_left = PATIENCE;
            }
        }
    }
    Ok(())
}
