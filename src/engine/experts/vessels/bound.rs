//! The lower bound for vessels, from measures of disorder that add up over them.
//!
//! One such measure is the number of runs of one symbol. The table of moves shows how far a move can lower it, and dynamic
//! programming over the vessels shows how high it can be in a goal. The difference over that rate is admissible.
//!
//! A symbol that must finish at the bottom of a vessel, and is at the bottom of none, is a landmark. Each counts as one
//! more unit of disorder, if that makes no move lower the measure faster.

use std::ops::BitOr;

use foldhash::HashMap;
use itertools::Itertools;

use super::recognise::{Content, Outcome, Vessels};
use crate::language::checkpoint;
use crate::language::model::{Cost, Value};

/// The ways to share out what the goal tallies, past which no bound is sought.
const MAX_SHARINGS: usize = 1 << 16;

pub const MEASURES: usize = 3;

/// The largest of the bounds that the measures give.
pub struct RunBound {
    pub potentials: Vec<Potential>,
}

impl RunBound {
    pub fn new(vessels: &Vessels) -> Self {
        let mut potentials = find(vessels);
        // One that is far weaker than another at the start would seldom repay the time that it takes.
        let at_start = |potential: &Potential| potential.of(&vessels.start);
        let best = potentials.iter().map(at_start).max().unwrap_or(0);
        potentials.retain(|potential| at_start(potential) >= best / 2);
        Self { potentials }
    }

    pub fn of(&self, contents: &[Content]) -> Cost {
        self.potentials.iter().map(|potential| potential.of(contents)).max().unwrap_or(0)
    }
}

/// One measure of disorder.
pub struct Potential {
    /// For each content.
    disorder: Vec<i64>,
    /// How far each outcome lowers it.
    pub drops: Vec<i64>,
    landmarks: Landmarks,
    /// No goal state has more in all.
    most_at_goal: i64,
    /// No move lowers it by more than `drop` for each `cost` that it costs.
    drop: i64,
    cost: Cost,
}

/// Sets of symbols have a bit for each of the first 64.
#[derive(Default)]
struct Landmarks {
    /// The symbols that every goal has at one end of some vessel.
    wanted: u64,
    /// For each content, the one of those that it has at that end, if any.
    at_end: Vec<u64>,
}

impl Landmarks {
    fn new(vessels: &Vessels, end: fn(&[Value]) -> Option<&Value>) -> Self {
        let bit = |&symbol: &Value| 1_u64.checked_shl(symbol as u32).unwrap_or(0);
        let held = vessels.contents.iter().map(|it| it.iter().map(bit).fold(0, u64::bitor)).collect_vec();
        let at_end = vessels.contents.iter().map(|content| end(content).map_or(0, bit)).collect_vec();
        // A goal has each symbol that no move can remove, and some of those may stand in no vessel without being at its end.
        let mut wanted =
            union(&held, &vessels.start) & !vessels.model.symbols.blank().map_or(0, |it| bit(&it));
        for outcome in &vessels.outcomes {
            wanted &= !union(&held, &outcome.before) | union(&held, &outcome.contents);
        }
        for content in vessels.goal.is_allowed.iter().positions(|&is_allowed| is_allowed) {
            wanted &= !held[content] | at_end[content];
        }
        Self { wanted, at_end: at_end.into_iter().map(|symbol| symbol & wanted).collect() }
    }

    /// The most that an outcome can meet.
    fn met_by(&self, outcome: &Outcome) -> i64 {
        (union(&self.at_end, &outcome.contents) & !union(&self.at_end, &outcome.before)).count_ones().into()
    }
}

#[inline]
fn union(sets: &[u64], contents: &[Content]) -> u64 {
    contents.iter().fold(0, |all, &content| all | sets[usize::from(content)])
}

impl Potential {
    #[inline]
    pub fn total(&self, contents: &[Content]) -> i64 {
        contents.iter().map(|&content| self.disorder[usize::from(content)]).sum()
    }

    fn of(&self, contents: &[Content]) -> Cost {
        self.bound(contents, self.total(contents))
    }

    /// A cost that no way to a goal is below, from contents with this total of disorder.
    #[inline]
    pub fn bound(&self, contents: &[Content], disorder: i64) -> Cost {
        let Landmarks { wanted, at_end } = &self.landmarks;
        let unmet = if *wanted == 0 { 0 } else { (wanted & !union(at_end, contents)).count_ones() };
        let excess =
            ((disorder + i64::from(unmet) - self.most_at_goal).max(0) as Cost).saturating_mul(self.cost);
        if self.drop == 1 { excess } else { excess.div_ceil(self.drop as Cost) }
    }
}

/// The runs of one symbol in a vessel, and the tokens outside the run at either end.
fn find(vessels: &Vessels) -> Vec<Potential> {
    let blank = vessels.model.symbols.blank();
    let runs = |content: &Vec<Value>| {
        let runs = content.iter().dedup_with_count().filter(|(_, symbol)| Some(**symbol) != blank);
        runs.map(|(length, _)| length as i64).collect_vec()
    };
    let runs = vessels.contents.iter().map(runs).collect_vec();
    let tokens = runs.iter().map(|runs| runs.iter().sum()).collect_vec();
    let is_conserved = drops(vessels, &tokens).all(|(drop, _)| drop == 0);
    let tokens = if is_conserved { tokens } else { vec![0; runs.len()] };
    let measures: [fn(&Vec<i64>) -> i64; MEASURES] =
        [|runs| runs.len() as i64, |runs| runs.iter().skip(1).sum(), |runs| runs.iter().rev().skip(1).sum()];
    let potential = |measure: fn(&Vec<i64>) -> i64| {
        let disorder = runs.iter().map(measure).collect_vec();
        let steepness = |&(drop, cost): &(i64, Cost), &(_, other_cost): &(i64, Cost)| {
            drop as u128 * u128::from(other_cost) + u128::from(cost == 0)
        };
        let falls = drops(vessels, &disorder).filter(|(drop, _)| *drop > 0);
        let (drop, cost) =
            falls.max_by(|first, second| steepness(first, second).cmp(&steepness(second, first)))?;
        let most_at_goal = most_at_goal(vessels, &disorder, &tokens)?;
        let drops = drops(vessels, &disorder).map(|(drop, _)| drop).collect_vec();
        let keeps_rate = |landmarks: &Landmarks| {
            vessels.outcomes.iter().zip(&drops).all(|(outcome, own)| {
                i128::from(own + landmarks.met_by(outcome)) * i128::from(cost)
                    <= i128::from(drop) * i128::from(outcome.cost)
            })
        };
        let at_ends = [<[Value]>::first, <[Value]>::last].into_iter().map(|end| Landmarks::new(vessels, end));
        let landmarks =
            at_ends.filter(keeps_rate).max_by_key(|it| it.wanted.count_ones()).unwrap_or_default();
        Some(Potential { disorder, drops, landmarks, most_at_goal, drop, cost })
    };
    measures.into_iter().filter_map(potential).collect()
}

/// How far each outcome lowers a measure, and what it costs.
fn drops<'a>(vessels: &'a Vessels, measure: &'a [i64]) -> impl Iterator<Item = (i64, Cost)> + 'a {
    let total = |contents: [Content; 2]| {
        contents.into_iter().map(|content| measure[usize::from(content)]).sum::<i64>()
    };
    vessels
        .outcomes
        .iter()
        .map(move |outcome| (total(outcome.before) - total(outcome.contents), outcome.cost))
}

/// The most disorder in any filling of the vessels that meets the goal with as many tokens as the start has.
fn most_at_goal(vessels: &Vessels, disorder: &[i64], tokens: &[i64]) -> Option<i64> {
    let goal = &vessels.goal;
    let shares = |content: usize| {
        [tokens[content]]
            .into_iter()
            .chain(goal.totals.iter().map(|(_, scores)| scores[content]))
            .collect_vec()
    };
    let allowed = goal.is_allowed.iter().positions(|&is_allowed| is_allowed);
    let choices = allowed.map(|content| (shares(content), disorder[content])).into_grouping_map().max();
    let mut most = HashMap::from_iter([(vec![0; 1 + goal.totals.len()], 0)]);
    for _ in &vessels.start {
        checkpoint::spend(most.len() * choices.len());
        let sums = most.iter().cartesian_product(&choices);
        let sums = sums.map(|((totals, so_far), (shares, more))| {
            (totals.iter().zip(shares).map(|(total, share)| total + share).collect_vec(), so_far + more)
        });
        most = sums.into_grouping_map().max().into_iter().collect();
        if most.len() > MAX_SHARINGS {
            return None;
        }
    }
    let all_tokens: i64 = vessels.start.iter().map(|&content| tokens[usize::from(content)]).sum();
    let meets_goal = |totals: &[i64]| {
        totals[0] == all_tokens
            && goal
                .totals
                .iter()
                .zip(&totals[1..])
                .all(|((constraint, _), total)| constraint.accepts(constraint.constant + total))
    };
    most.into_iter().filter(|(totals, _)| meets_goal(totals)).map(|(_, disorder)| disorder).max()
}
