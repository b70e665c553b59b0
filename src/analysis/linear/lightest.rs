//! The lowest price among all solutions, which differ from one another by the null space.

use itertools::Itertools;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::echelon::Generator;
use super::exhaust::{by_branching, by_transform, can_transform};
use super::vector::inverse;
use super::{Prices, Vector};
use crate::analysis::sums::{Effort, Halt};

/// The steps allowed for a first try at a proof, for the random walk, and for the last try.
const STEPS: [usize; 3] = [1 << 20, 1 << 25, 1 << 28];

/// The walk ends after so many rounds without a gain.
const PATIENCE: usize = 400;

/// Lowers the price of a solution, and says whether no solution has a lower one.
/// If a limit is met, `presses` is still a solution.
pub fn lighten(
    presses: &mut Vector,
    null_space: &[Generator],
    prices: &Prices,
    effort: &mut Effort,
) -> Result<bool, Halt> {
    let mut is_lowest = true;
    for generators in independent_parts(null_space) {
        let branch = |presses: &mut Vector, steps, effort: &mut Effort| {
            Ok(effort.attempt(steps, |effort| by_branching(presses, &generators, prices, effort))?.is_some())
        };
        if can_transform(&generators, prices) {
            is_lowest &= effort
                .attempt(usize::MAX, |effort| by_transform(presses, &generators, prices, effort))?
                .is_some();
        } else if !branch(presses, STEPS[0], effort)? {
            effort.attempt(STEPS[1], |effort| walk(presses, generators.clone(), prices, effort))?;
            is_lowest &= branch(presses, STEPS[2], effort)?;
        }
    }
    Ok(is_lowest)
}

/// Generators that share no press, even through others, can be searched apart.
fn independent_parts(generators: &[Generator]) -> Vec<Vec<Generator>> {
    let mut leaders = (0..generators.len()).collect_vec();
    let find = |leaders: &mut [usize], mut member: usize| {
        while leaders[member] != member {
            leaders[member] = leaders[leaders[member]];
            member = leaders[member];
        }
        member
    };
    let mut first_with = foldhash::HashMap::default();
    for (index, generator) in generators.iter().enumerate() {
        for (press, _) in generator.vector.nonzeros() {
            let leader = find(&mut leaders, *first_with.entry(press).or_insert(index));
            leaders[leader] = index;
        }
    }
    let parts =
        (0..generators.len()).into_group_map_by(|&index| find(&mut leaders, index)).into_values().sorted();
    parts.map(|part| part.into_iter().map(|index| generators[index].clone()).collect()).collect()
}

/// A seeded random walk over the bases of the null space. Each round makes one more press belong to a
/// single generator and leaves that press out, then tries every combination of a few generators.
fn walk(
    best: &mut Vector,
    mut generators: Vec<Generator>,
    prices: &Prices,
    effort: &mut Effort,
) -> Result<(), Halt> {
    let (modulus, mut random) = (prices.modulus, ChaCha8Rng::seed_from_u64(0));
    let few = generators.len().min(if modulus == 2 { 14 } else { 81u8.ilog(modulus).max(1) as usize });
    generators.iter_mut().for_each(|generator| generator.period = modulus);
    let (mut current, mut lowest, mut rounds_left) = (best.clone(), prices.total(best), PATIENCE);
    while rounds_left > 0 {
        rounds_left -= 1;
        let chosen = generators.swap_remove(random.random_range(..generators.len()));
        let units =
            chosen.vector.nonzeros().filter_map(|(press, entry)| Some((press, inverse(entry, modulus)?)));
        if let Some((press, inverse)) = units.choose(&mut random) {
            for vector in generators.iter_mut().map(|other| &mut other.vector).chain([&mut current]) {
                vector.add(&chosen.vector, -i32::from(inverse) * i32::from(vector.get(press)));
            }
        }
        generators.push(chosen);
        effort.spend(16 * generators.len())?;
        let (some, _) = generators.partial_shuffle(&mut random, few);
        match can_transform(some, prices) {
            true => by_transform(&mut current, some, prices, effort)?,
            false => by_branching(&mut current, some, prices, effort)?,
        }
        if prices.total(&current) < lowest {
            (*best, lowest, rounds_left) = (current.clone(), prices.total(&current), PATIENCE);
        }
    }
    Ok(())
}
