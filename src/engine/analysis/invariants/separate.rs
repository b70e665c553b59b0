//! Choosing, from all conserved sums, a few plain ones that tell the start from every goal.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use smallvec::SmallVec;

use super::conserved::{Conserved, Space};
use crate::engine::analysis::sums::{
    Columns, Grain, Lattice, Row, StepLimit, Target, Unfinished, coefficient, reduce, row,
};
use crate::engine::proof::Sum;

/// A space with no more members than this is searched in full for the plainest proof.
const SMALL_SPACE: i64 = 32;

/// The steps allowed for following one set of sums through one goal.
const STEPS_FOR_A_GOAL: usize = 1 << 16;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Invariant {
    modulus: i64,
    weights: Row,
}

pub fn from_goals(
    conserved: &Conserved,
    goals: &[Target],
    step_limit: &mut StepLimit,
) -> Result<Option<Vec<Sum>>, Unfinished> {
    let mut chosen = Vec::new();
    for target in goals {
        let judge = Judge { columns: &conserved.columns, target };
        if chosen.is_empty() || !judge.rules_out(&chosen, step_limit)? {
            let Some(more) = judge.choose(&conserved.spaces, step_limit)? else { return Ok(None) };
            chosen.extend(more);
        }
    }
    let state = |sum: &Invariant| conserved.columns.state_sum(&sum.weights, sum.modulus);
    Ok((!chosen.is_empty()).then(|| chosen.iter().unique().map(state).collect()))
}

impl Space {
    fn member(&self, weights: Row) -> Invariant {
        let sign = if self.modulus == 0 && weights.iter().all(|term| term.1 < 0) { -1 } else { 1 };
        let weights =
            weights.into_iter().map(|(column, weight)| (column, reduce(sign * weight, self.modulus)));
        Invariant { modulus: self.modulus, weights: row(weights) }
    }

    fn generators(&self) -> impl Iterator<Item = Invariant> {
        self.basis.iter().map(|weights| self.member(weights.clone()))
    }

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

    fn members(&self) -> impl Iterator<Item = Invariant> {
        let every = std::iter::repeat_n(0..self.modulus, self.basis.len()).multi_cartesian_product();
        every.skip(1).map(|times| self.combination(times.into_iter().enumerate()))
    }
}

impl Invariant {
    fn intricacy(&self) -> (usize, usize, i64) {
        let sizes = || self.weights.iter().map(|term| term.1);
        (sizes().unique().count(), self.weights.len(), sizes().map(i64::abs).sum())
    }

    fn fits(&self) -> bool {
        self.weights.iter().all(|term| term.1.abs() < 1 << 24)
    }
}

/// For each column, the sums that weigh it, and by how much.
struct Scales(HashMap<usize, SmallVec<[(usize, i64); 2]>>);

impl Scales {
    fn new<'a>(sums: impl Iterator<Item = &'a Row>, step_limit: &mut StepLimit) -> Result<Self, Unfinished> {
        let mut scales = Self(HashMap::default());
        for (index, weights) in sums.enumerate() {
            step_limit.spend(2 * weights.len())?;
            for &(column, weight) in weights.iter() {
                scales.0.entry(column).or_default().push((index, weight));
            }
        }
        Ok(scales)
    }

    /// What a row is worth in each sum.
    fn weigh(&self, terms: Row) -> Row {
        let worth =
            |(column, times)| self.0.get(&column).into_iter().flatten().map(move |&(at, w)| (at, w * times));
        row(terms.into_iter().flat_map(worth))
    }
}

struct Judge<'a> {
    columns: &'a Columns<'a>,
    target: &'a Target,
}

impl Judge<'_> {
    fn choose(
        &self,
        spaces: &[Space],
        step_limit: &mut StepLimit,
    ) -> Result<Option<Vec<Invariant>>, Unfinished> {
        let mut all = spaces.iter().flat_map(Space::generators).collect_vec();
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
            match (space.is_small(), constant.is_empty()) {
                (true, _) => singles.extend(space.members()),
                (false, true) => singles.extend(space.generators()),
                (false, false) => singles.extend(constant),
            }
            for pair in space.is_small().then(|| space.members().array_combinations()).into_iter().flatten() {
                step_limit.spend(self.columns.count)?;
                if self.is_three_colouring(&pair) { &mut colourings } else { &mut pairs }.push(pair.to_vec());
            }
        }
        let singles =
            singles.into_iter().sorted_by_cached_key(Invariant::intricacy).map(|single| vec![single]);
        for sums in colourings.into_iter().chain(singles).chain(pairs) {
            if self.rules_out(&sums, step_limit)? {
                return Ok(Some(sums));
            }
        }
        if can_agree.is_none() {
            return Ok(None);
        }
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
            && self.columns.grain == Grain::Cell
            && (0..self.columns.count).map(class).sorted().dedup().eq([(0, 1), (1, 0), (1, 1)])
    }

    /// Sums that have one total throughout the target, which is not the start's.
    fn constant_and_different(
        &self,
        space: &Space,
        step_limit: &mut StepLimit,
    ) -> Result<Vec<Invariant>, Unfinished> {
        let scales = Scales::new(space.basis.iter(), step_limit)?;
        let mut exchanges = Vec::new();
        for (var, values) in self.target.allowed.iter().enumerate() {
            step_limit.spend(8 * values.len())?;
            exchanges.extend(
                values.iter().skip(1).map(|&to| scales.weigh(self.columns.exchange(var, values[0], to))),
            );
        }
        let gap: HashMap<usize, i64> =
            scales.weigh(self.columns.to_corner(self.target)).into_iter().collect();
        let differs = |times: &Row| {
            let parts = times.iter().map(|(index, times)| times.wrapping_mul(*gap.get(index).unwrap_or(&0)));
            reduce(parts.fold(0, i64::wrapping_add), space.modulus) != 0
        };
        if exchanges.iter().flatten().any(|term| term.1.abs() >= 1 << 24) {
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

    fn rules_out(&self, sums: &[Invariant], step_limit: &mut StepLimit) -> Result<bool, Unfinished> {
        let steps = STEPS_FOR_A_GOAL + 8 * self.target.allowed.len();
        step_limit.spend(self.target.allowed.len())?;
        Ok(step_limit.attempt(steps, |step_limit| self.can_agree(sums, step_limit))? == Some(false))
    }

    /// Whether some state of the target agrees with the start in all the sums.
    fn can_agree(&self, sums: &[Invariant], step_limit: &mut StepLimit) -> Result<bool, Unfinished> {
        let scales = Scales::new(sums.iter().map(|sum| &sum.weights), step_limit)?;
        let tallies = &self.target.tallies;
        // A position holds each sum less its total at the start, and then each tally.
        type Position = SmallVec<[i64; 6]>;
        let shifted = |mut position: Position, shift: &Row| {
            for &(at, amount) in shift {
                position[at] = reduce(position[at] + amount, sums.get(at).map_or(0, |sum| sum.modulus));
            }
            position
        };
        let mut corner = Position::from_elem(0, sums.len() + tallies.len());
        corner = shifted(corner, &scales.weigh(self.columns.to_corner(self.target)));
        let mut open = Vec::new();
        for (var, values) in self.target.allowed.iter().enumerate().filter(|(_, values)| !values.is_empty()) {
            step_limit.spend(4 * values.len())?;
            let counts =
                |value| tallies.iter().zip(sums.len()..).map(move |(tally, at)| (at, tally.adds(var, value)));
            let shift = |&to| {
                row(scales.weigh(self.columns.exchange(var, values[0], to)).into_iter().chain(counts(to)))
            };
            match &values.iter().map(shift).sorted_unstable().dedup().collect::<SmallVec<[Row; 2]>>()[..] {
                [only] => corner = shifted(corner, only),
                several => open.push(several.to_vec()),
            }
        }
        let counts = |position: &Position| tallies.iter().zip(Position::from(&position[sums.len()..]));
        let mut reached = HashSet::from_iter([corner]);
        for shifts in open {
            step_limit.spend(reached.len().saturating_mul(shifts.len()).saturating_mul(8 + sums.len()))?;
            let next =
                reached.iter().cartesian_product(&shifts).map(|(from, shift)| shifted(from.clone(), shift));
            reached =
                next.filter(|to| counts(to).all(|(tally, count)| count <= *tally.range.end())).collect();
        }
        Ok(reached.iter().any(|position| {
            position[..sums.len()].iter().all(|&difference| difference == 0)
                && counts(position).all(|(tally, count)| tally.range.contains(&count))
        }))
    }
}
