//! Chooses, from all the conserved sums, a few simple ones that tell the start from every goal.
//!
//! People read the proof, so simple sums are tried first: a three-colouring, then single sums, then pairs. If those
//! fail, it takes the whole basis and drops every sum that is not needed. A set of sums is tested by dynamic
//! programming over the totals that the states of a goal region can have.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use smallvec::SmallVec;

use super::conserved::{Conserved, InvariantSpace};
use crate::engine::analysis::sums::{
    Columns, GoalRegion, Granularity, Lattice, Row, StepLimit, Unfinished, coefficient, reduce, row,
};
use crate::engine::proof::Sum;

/// A space with no more members than this is searched in full for the plainest proof.
const SMALL_SPACE: i64 = 32;

/// The steps allowed for testing one set of sums against one goal region.
const STEPS_FOR_A_GOAL: usize = 1 << 16;

/// Weights stay below this, so that totals cannot overflow.
const MAX_WEIGHT: i64 = 1 << 24;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Invariant {
    modulus: i64,
    weights: Row,
}

/// Sums such that each goal state differs from the start in at least one. Returns `None` if none were found.
pub fn from_goals(
    conserved: &Conserved,
    goals: &[GoalRegion],
    step_limit: &mut StepLimit,
) -> Result<Option<Vec<Sum>>, Unfinished> {
    let mut chosen = Vec::new();
    for region in goals {
        let separator = Separator { columns: &conserved.columns, region };
        if chosen.is_empty() || !separator.rules_out(&chosen, step_limit)? {
            let Some(more) = separator.choose(&conserved.spaces, step_limit)? else { return Ok(None) };
            chosen.extend(more);
        }
    }
    let state = |sum: &Invariant| conserved.columns.state_sum(&sum.weights, sum.modulus);
    Ok((!chosen.is_empty()).then(|| chosen.iter().unique().map(state).collect()))
}

impl InvariantSpace {
    /// The invariant with these weights, reduced by the modulus, and negated if all its weights are negative.
    fn member(&self, weights: Row) -> Invariant {
        let sign = if self.modulus == 0 && weights.iter().all(|&(_, weight)| weight < 0) { -1 } else { 1 };
        let weights =
            weights.into_iter().map(|(column, weight)| (column, reduce(sign * weight, self.modulus)));
        Invariant { modulus: self.modulus, weights: row(weights) }
    }

    fn generators(&self) -> impl Iterator<Item = Invariant> {
        self.basis.iter().map(|weights| self.member(weights.clone()))
    }

    /// A combination of the basis, given the index and the coefficient of each of its terms.
    fn combination(&self, times: impl IntoIterator<Item = (usize, i64)>) -> Invariant {
        let scaled = |(index, times): (usize, i64)| {
            self.basis[index].iter().map(move |&(at, weight)| (at, weight * times))
        };
        self.member(row(times.into_iter().flat_map(scaled)))
    }

    fn is_small(&self) -> bool {
        self.modulus > 0
            && self.modulus.checked_pow(self.basis.len() as u32).is_some_and(|size| size <= SMALL_SPACE)
    }

    /// Every member but zero.
    fn members(&self) -> impl Iterator<Item = Invariant> {
        let every = std::iter::repeat_n(0..self.modulus, self.basis.len()).multi_cartesian_product();
        every.skip(1).map(|times| self.combination(times.into_iter().enumerate()))
    }
}

impl Invariant {
    /// How hard the sum is to read: its distinct weights, then its terms, then the total size of its weights.
    fn complexity(&self) -> (usize, usize, i64) {
        let sizes = || self.weights.iter().map(|&(_, weight)| weight);
        (sizes().unique().count(), self.weights.len(), sizes().map(i64::abs).sum())
    }

    /// Whether its weights are small enough for totals not to overflow.
    fn fits(&self) -> bool {
        self.weights.iter().all(|(_, weight)| weight.abs() < MAX_WEIGHT)
    }
}

/// Some sums, transposed: for each column, the index of each sum that weighs it, with the weight.
struct WeightsByColumn(HashMap<usize, SmallVec<[(usize, i64); 2]>>);

impl WeightsByColumn {
    fn new<'a>(sums: impl Iterator<Item = &'a Row>, step_limit: &mut StepLimit) -> Result<Self, Unfinished> {
        let mut by_column = Self(HashMap::default());
        for (index, weights) in sums.enumerate() {
            step_limit.spend(2 * weights.len())?;
            for &(column, weight) in weights.iter() {
                by_column.0.entry(column).or_default().push((index, weight));
            }
        }
        Ok(by_column)
    }

    /// The value of a row in each of the sums, as a row whose columns are the sums.
    fn weigh(&self, terms: Row) -> Row {
        let worth =
            |(column, times)| self.0.get(&column).into_iter().flatten().map(move |&(at, w)| (at, w * times));
        row(terms.into_iter().flat_map(worth))
    }
}

/// Looks for sums that separate the start from one goal region.
struct Separator<'a> {
    columns: &'a Columns<'a>,
    region: &'a GoalRegion,
}

impl Separator<'_> {
    /// The simplest set of sums that rules out the region, if one is found.
    fn choose(
        &self,
        spaces: &[InvariantSpace],
        step_limit: &mut StepLimit,
    ) -> Result<Option<Vec<Invariant>>, Unfinished> {
        let mut all = spaces.iter().flat_map(InvariantSpace::generators).collect_vec();
        let can_agree =
            step_limit.attempt(STEPS_FOR_A_GOAL, |step_limit| self.can_agree(&all, step_limit))?;
        if can_agree == Some(true) {
            return Ok(None);
        }
        let mut singles = Vec::new();
        let mut colourings = Vec::new();
        let mut pairs = Vec::new();
        for space in spaces {
            let constant = self.constant_and_different(space, step_limit)?;
            if !space.is_small() {
                if constant.is_empty() {
                    singles.extend(space.generators());
                } else {
                    singles.extend(constant);
                }
                continue;
            }
            singles.extend(space.members());
            for pair in space.members().array_combinations() {
                step_limit.spend(self.columns.count)?;
                if self.is_three_colouring(&pair) {
                    colourings.push(pair.to_vec());
                } else {
                    pairs.push(pair.to_vec());
                }
            }
        }
        let singles =
            singles.into_iter().sorted_by_cached_key(Invariant::complexity).map(|single| vec![single]);
        for sums in colourings.into_iter().chain(singles).chain(pairs) {
            if self.rules_out(&sums, step_limit)? {
                return Ok(Some(sums));
            }
        }
        if can_agree.is_none() {
            return Ok(None);
        }
        // The whole basis rules the region out, so keep only the sums that are needed for that.
        for position in (0..all.len()).rev() {
            let spare = all.remove(position);
            if !self.rules_out(&all, step_limit)? {
                all.insert(position, spare);
            }
        }
        Ok(Some(all))
    }

    /// Whether two parities split all the cells into three classes, like the colours of peg solitaire.
    fn is_three_colouring(&self, [first, second]: &[Invariant; 2]) -> bool {
        let class = |column| (coefficient(&first.weights, column), coefficient(&second.weights, column));
        first.modulus == 2
            && self.columns.granularity == Granularity::Cell
            && (0..self.columns.count).map(class).sorted_unstable().dedup().eq([(0, 1), (1, 0), (1, 1)])
    }

    /// The sums that have the same total throughout the region, where that total is not the start's.
    fn constant_and_different(
        &self,
        space: &InvariantSpace,
        step_limit: &mut StepLimit,
    ) -> Result<Vec<Invariant>, Unfinished> {
        let by_column = WeightsByColumn::new(space.basis.iter(), step_limit)?;
        let mut exchanges = Vec::new();
        for (var, values) in self.region.allowed.iter().enumerate() {
            step_limit.spend(8 * values.len())?;
            exchanges.extend(
                values.iter().skip(1).map(|&to| by_column.weigh(self.columns.exchange(var, values[0], to))),
            );
        }
        let gap: HashMap<usize, i64> =
            by_column.weigh(self.columns.to_first_state(self.region)).into_iter().collect();
        let differs = |times: &Row| {
            let parts = times.iter().map(|(index, times)| times.wrapping_mul(*gap.get(index).unwrap_or(&0)));
            reduce(parts.fold(0, i64::wrapping_add), space.modulus) != 0
        };
        if exchanges.iter().flatten().any(|(_, weight)| weight.abs() >= MAX_WEIGHT) {
            return Ok(Vec::new());
        }
        let constant =
            Lattice::new(space.basis.len(), space.modulus, exchanges, step_limit)?.kernel(step_limit)?;
        Ok(constant
            .into_iter()
            .filter(differs)
            .map(|times| space.combination(times))
            .filter(Invariant::fits)
            .collect())
    }

    /// Whether it can be shown, within the steps allowed, that every state of the region differs from the start in
    /// some sum.
    fn rules_out(&self, sums: &[Invariant], step_limit: &mut StepLimit) -> Result<bool, Unfinished> {
        let steps = STEPS_FOR_A_GOAL + 8 * self.region.allowed.len();
        step_limit.spend(self.region.allowed.len())?;
        Ok(step_limit.attempt(steps, |step_limit| self.can_agree(sums, step_limit))? == Some(false))
    }

    /// Whether some state of the region agrees with the start in all the sums. It goes through the variables one by
    /// one, and keeps the set of totals that their values can give.
    fn can_agree(&self, sums: &[Invariant], step_limit: &mut StepLimit) -> Result<bool, Unfinished> {
        let by_column = WeightsByColumn::new(sums.iter().map(|sum| &sum.weights), step_limit)?;
        let count_ranges = &self.region.count_ranges;
        // The totals are each sum minus its value at the start, and then each count of the region.
        type Totals = SmallVec<[i64; 6]>;
        let shifted = |mut position: Totals, shift: &Row| {
            for &(at, amount) in shift {
                position[at] = reduce(position[at] + amount, sums.get(at).map_or(0, |sum| sum.modulus));
            }
            position
        };
        let mut first_totals = Totals::from_elem(0, sums.len() + count_ranges.len());
        first_totals = shifted(first_totals, &by_column.weigh(self.columns.to_first_state(self.region)));
        let mut open = Vec::new();
        for (var, values) in self.region.allowed.iter().enumerate().filter(|(_, values)| !values.is_empty()) {
            step_limit.spend(4 * values.len())?;
            let counts = |value| {
                count_ranges
                    .iter()
                    .zip(sums.len()..)
                    .map(move |(count_range, at)| (at, count_range.adds(var, value)))
            };
            let shift = |&to| {
                row(by_column.weigh(self.columns.exchange(var, values[0], to)).into_iter().chain(counts(to)))
            };
            match &values.iter().map(shift).sorted_unstable().dedup().collect::<SmallVec<[Row; 2]>>()[..] {
                [only] => first_totals = shifted(first_totals, only),
                several => open.push(several.to_vec()),
            }
        }
        let counts = |position: &Totals| count_ranges.iter().zip(Totals::from(&position[sums.len()..]));
        let mut reached = HashSet::from_iter([first_totals]);
        for shifts in open {
            step_limit.spend(reached.len().saturating_mul(shifts.len()).saturating_mul(8 + sums.len()))?;
            let next =
                reached.iter().cartesian_product(&shifts).map(|(from, shift)| shifted(from.clone(), shift));
            reached = next
                .filter(|to| counts(to).all(|(count_range, count)| count <= *count_range.range.end()))
                .collect();
        }
        Ok(reached.iter().any(|position| {
            position[..sums.len()].iter().all(|&difference| difference == 0)
                && counts(position).all(|(count_range, count)| count_range.range.contains(&count))
        }))
    }
}
