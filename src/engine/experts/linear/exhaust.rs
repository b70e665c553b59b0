//! Trying every combination of some generators of the null space, for the lowest price.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::echelon::Generator;
use super::vector::inverse;
use super::{Prices, Vector};
use crate::engine::analysis::sums::{StepLimit, Unfinished};

/// The most generators that the transform takes: under a second's work.
const MAX_TRANSFORMED: usize = 28;

/// So many generators vary across the lanes of a vector register, and so many down a table in cache.
const LANE_BITS: usize = 3;
const TABLE_BITS: usize = 10;

type Lanes = [i32; 1 << LANE_BITS];

/// Whether [`by_transform`] can take these generators.
pub fn can_transform(generators: &[Generator], prices: &Prices) -> bool {
    let prices_at_stake =
        generators.iter().flat_map(|generator| generator.vector.nonzeros()).map(|(press, _)| press);
    prices.modulus == 2
        && generators.len() <= MAX_TRANSFORMED
        && prices_at_stake.unique().map(|press| prices.of(press, 1)).sum::<u64>() < i32::MAX as u64
}

/// Modulo 2, the prices of all combinations are a Walsh-Hadamard transform, so each takes a few
/// additions however large the board is.
pub fn by_transform(
    presses: &mut Vector,
    generators: &[Generator],
    prices: &Prices,
    step_limit: &mut StepLimit,
) -> Result<(), Unfinished> {
    // Presses that the same generators flip rise and fall together.
    let mut flipped_by: foldhash::HashMap<usize, u32> = foldhash::HashMap::default();
    for (bit, generator) in generators.iter().enumerate() {
        for (press, _) in generator.vector.nonzeros() {
            *flipped_by.entry(press).or_default() |= 1 << bit;
        }
    }
    step_limit.spend(2 * flipped_by.len() * generators.len())?;
    let sign = |bits: u32| if bits.count_ones().is_multiple_of(2) { 1 } else { -1 };
    let mut groups: BTreeMap<u32, Lanes> = BTreeMap::new();
    for (press, bits) in flipped_by {
        let saving = prices.of(press, 1) as i32 * sign(presses.get(press).into());
        let lanes = groups.entry(bits >> LANE_BITS).or_default();
        for (total, lane) in lanes.iter_mut().zip(0..) {
            *total += saving * sign(bits & lane);
        }
    }
    let table_bits = generators.len().saturating_sub(LANE_BITS).min(TABLE_BITS);
    let outer_bits = generators.len().saturating_sub(LANE_BITS + table_bits);
    let mut groups = groups.into_iter().collect_vec();
    let mut table = vec![Lanes::default(); 1 << table_bits];
    // The price is a constant less half of the score.
    let mut best = (i32::MIN, 0);
    for step in 0..1u32 << outer_bits {
        step_limit.spend(groups.len() + table.len() * table_bits)?;
        table.fill(Lanes::default());
        // The outer generators go in Gray code order, so one of them changes at a time.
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
        if highest > best.0 {
            let position = scores.iter().position(|&score| score == highest).unwrap_or(0);
            best = (highest, position | ((step ^ (step >> 1)) as usize) << (LANE_BITS + table_bits));
        }
    }
    for (bit, generator) in generators.iter().enumerate() {
        presses.add(&generator.vector, (best.1 >> bit & 1) as i32);
    }
    Ok(())
}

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

/// Presses that the generators move in step, so that one number of turns settles them all.
struct Bundle {
    /// `(generator, entry)`, ascending.
    moved_by: Vec<(usize, u8)>,
    /// By the number of turns.
    prices: Vec<u64>,
}

fn bundles(
    presses: &Vector,
    generators: &[Generator],
    prices: &Prices,
    step_limit: &mut StepLimit,
) -> Result<Vec<Bundle>, Unfinished> {
    let modulus = prices.modulus;
    let product = |a: u8, b: u8| (u16::from(a) * u16::from(b) % u16::from(modulus)) as u8;
    let mut columns: BTreeMap<usize, Vec<(usize, u8)>> = BTreeMap::new();
    for (index, generator) in generators.iter().enumerate() {
        for (press, entry) in generator.vector.nonzeros() {
            step_limit.spend(16)?;
            columns.entry(press).or_default().push((index, entry));
        }
    }
    let mut bundles: BTreeMap<_, Vec<u64>> = BTreeMap::new();
    for (press, mut column) in columns {
        let (scale, unscale) = inverse(column[0].1, modulus).map_or((1, 1), |inverse| (column[0].1, inverse));
        for (_, entry) in column.iter_mut() {
            *entry = product(*entry, unscale);
        }
        for (total, turns) in
            bundles.entry(column).or_insert_with(|| vec![0; modulus.into()]).iter_mut().zip(0..)
        {
            *total += prices.of(press, (presses.get(press) + product(scale, turns)) % modulus);
        }
    }
    Ok(bundles.into_iter().map(|(moved_by, prices)| Bundle { moved_by, prices }).collect())
}

/// Depth-first over the generators. A bundle is settled by the last generator that moves it, and a
/// branch ends when it cannot beat the best so far even if every other bundle takes its lowest price.
/// If the step_limit runs out, `presses` is the best that was found.
pub fn by_branching(
    presses: &mut Vector,
    generators: &[Generator],
    prices: &Prices,
    step_limit: &mut StepLimit,
) -> Result<(), Unfinished> {
    let (modulus, first) = (prices.modulus, presses.clone());
    let mut bundles = bundles(presses, generators, prices, step_limit)?;
    let mut moves = vec![Vec::new(); generators.len()];
    let mut settles = vec![Vec::new(); generators.len()];
    for (index, Bundle { moved_by, prices }) in bundles.iter_mut().enumerate() {
        for &(generator, entry) in moved_by.iter() {
            moves[generator].push((index, entry));
        }
        settles[moved_by[moved_by.len() - 1].0].push(index);
        let lowest = prices.iter().copied().fold(u64::MAX, u64::min);
        for price in prices.iter_mut() {
            *price -= lowest;
        }
    }
    let mut turns = vec![0u8; bundles.len()];
    let mut best: u64 = bundles.iter().map(|bundle| bundle.prices[0]).sum();
    // For each generator on the path: how many multiples of it were tried, and the price settled before it.
    let mut path = vec![(0, 0)];
    while let Some((tried, before)) = path.pop() {
        let depth = path.len();
        step_limit.spend(4 + moves[depth].len() + settles[depth].len())?;
        let is_done = tried == generators[depth].period || before >= best;
        let steps = match tried {
            0 => 0,
            _ if is_done => (modulus - (tried - 1)) % modulus,
            _ => 1,
        };
        for _ in 0..steps {
            for &(bundle, entry) in &moves[depth] {
                let sum = turns[bundle] + entry;
                turns[bundle] = sum.min(sum.wrapping_sub(modulus));
            }
        }
        if is_done {
            continue;
        }
        path.push((tried + 1, before));
        let settled = settles[depth].iter().map(|&bundle| bundles[bundle].prices[usize::from(turns[bundle])]);
        match before + settled.sum::<u64>() {
            total if total >= best => {}
            total if path.len() < generators.len() => path.push((0, total)),
            total => {
                (best, *presses) = (total, first.clone());
                for (generator, &(tried, _)) in generators.iter().zip(&path) {
                    presses.add(&generator.vector, i32::from(tried) - 1);
                }
            }
        }
    }
    Ok(())
}
