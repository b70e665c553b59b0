//! The lowest price among all solutions, which differ from one another by the null space.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::echelon::Generator;
use super::exhaust::{by_branching, by_transform, can_transform};
use super::vector::inverse;
use super::{Prices, Vector};
use crate::engine::analysis::sums::{StepLimit, Unfinished};

/// The steps allowed for a first try at a proof, and for the walk or the second try.
const FIRST_STEPS: usize = 1 << 22;
const LATER_STEPS: usize = 1 << 27;

/// With no more combinations than this, a proof is likely, and the first try may take much longer.
const FEW_COMBINATIONS: u64 = 1 << 22;
const STEPS_FOR_FEW: usize = 1 << 29;

/// The walk ends after so many rounds without a gain.
const PATIENCE: usize = 100;

/// Lowers the price of a solution, and says whether no solution has a lower one.
/// If a limit is met, `presses` is still a solution.
pub fn lighten(
    presses: &mut Vector,
    null_space: &[Generator],
    prices: &Prices,
    step_limit: &mut StepLimit,
) -> Result<bool, Unfinished> {
    let mut is_lowest = true;
    for generators in independent_parts(null_space) {
        let branch = |presses: &mut Vector, steps, step_limit: &mut StepLimit| {
            Ok(step_limit
                .attempt(steps, |step_limit| by_branching(presses, &generators, prices, step_limit))?
                .is_some())
        };
        let combinations =
            generators.iter().fold(1, |all: u64, generator| all.saturating_mul(generator.period.into()));
        let first_steps = if combinations <= FEW_COMBINATIONS { STEPS_FOR_FEW } else { FIRST_STEPS };
        if can_transform(&generators, prices) {
            is_lowest &= step_limit
                .attempt(usize::MAX, |step_limit| by_transform(presses, &generators, prices, step_limit))?
                .is_some();
        } else if !branch(presses, first_steps, step_limit)? {
            step_limit
                .attempt(LATER_STEPS, |step_limit| walk(presses, generators.clone(), prices, step_limit))?;
            is_lowest &= branch(presses, LATER_STEPS, step_limit)?;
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

/// A seeded random walk over the bases of the null space, in which each generator owns a press that no
/// other has. The solution without any owned press is light whenever a light one happens to avoid them.
/// Each round tries every combination of a few generators, on that solution and on the best so far.
fn walk(
    best: &mut Vector,
    mut generators: Vec<Generator>,
    prices: &Prices,
    step_limit: &mut StepLimit,
) -> Result<(), Unfinished> {
    let modulus = prices.modulus;
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let few = if modulus == 2 { 17 } else { 1024u16.ilog(modulus.into()) as usize };
    for generator in generators.iter_mut() {
        generator.period = modulus;
    }
    let mut avoiding = best.clone();
    let mut rounds_left = PATIENCE;
    while rounds_left > 0 {
        for _ in 0..generators.len() {
            let owner = generators.remove(0);
            let units =
                owner.vector.nonzeros().filter_map(|(press, entry)| Some((press, inverse(entry, modulus)?)));
            let units = units.collect_vec();
            step_limit.spend(4 * units.len() + generators.len() * (4 + units.len() / 32))?;
            if let Some(&(press, inverse)) = units.choose(&mut random) {
                for vector in generators.iter_mut().map(|other| &mut other.vector).chain([&mut avoiding]) {
                    vector.add(&owner.vector, -i32::from(inverse) * i32::from(vector.get(press)));
                }
            }
            generators.push(owner);
        }
        rounds_left -= 1;
        for mut trial in [avoiding.clone(), best.clone()] {
            let (some, _) = generators.partial_shuffle(&mut random, few);
            if can_transform(some, prices) {
                by_transform(&mut trial, some, prices, step_limit)?
            } else {
                by_branching(&mut trial, some, prices, step_limit)?
            }
            if prices.total(&trial) < prices.total(best) {
                (*best, rounds_left) = (trial, PATIENCE);
            }
        }
    }
    Ok(())
}
