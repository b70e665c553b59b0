//! The admissible heuristics that need no table: distances of symbols, and the gap heuristic.
//!
//! The analyses work out their weights and say why they are admissible. This file evaluates them on packed states.

use super::lower_bound::{LowerBound, scaled};
use super::sorting;
use crate::engine::analysis::adjacency;
use crate::engine::analysis::distances::{Metric, STRANDED, distances};
use crate::engine::facts::Facts;
use crate::engine::successors::{PackedState, WeightedSum};
use crate::language::model::Cost;

/// The maximum of the bounds that need no search. To keep it fast, a bound is included only if it raises the value of
/// the start. A maximum of admissible bounds is admissible.
pub fn quick<'a, W: PackedState>(facts: &'a Facts) -> LowerBound<'a, W> {
    // Each of them follows symbols, and the cells of a game have none.
    if facts.compiled.game().is_some() {
        return LowerBound::zero();
    }
    let start = facts.start();
    let value = |bound: &LowerBound<W>| bound.of(&start).unwrap_or(Cost::MAX);
    let candidates = [
        metric(facts, Metric::Distance),
        metric(facts, Metric::Hamming),
        adjacency(facts),
        sorting::by_inversions(facts),
        sorting::by_cycles(facts),
    ];
    // The pairing bound is always included, because it also detects dead ends.
    let mut bound = super::pairing::bound(facts).unwrap_or_else(LowerBound::zero);
    for candidate in candidates.into_iter().flatten() {
        if value(&candidate) > value(&bound) {
            bound = bound.or_larger(candidate);
        }
    }
    bound
}

/// The total distance of the symbols from the nearest goal, or `None` if the puzzle is too large for it.
///
/// It is consistent, and so admissible: it is 0 in a goal, and is scaled so that no move lowers it by more than its
/// cost.
pub fn metric<'a, W: PackedState>(facts: &Facts, metric: Metric) -> Option<LowerBound<'a, W>> {
    let layout = facts.layout();

    let mut to_goals = Vec::new();
    for to_goal in distances(facts.relaxed(), facts.counts(), metric)? {
        let weight = |cell: usize, symbol| to_goal.weights[cell][layout.code(cell, symbol) as usize];
        to_goals.push((WeightedSum::new(layout, |var| facts.compiled.is_cell(var), weight), to_goal.scale));
    }
    Some(LowerBound::new(name_of(facts, metric), move |state: &W| {
        let totals = to_goals.iter().map(|(total, scale)| (total.of(state), scale));
        totals.filter(|(total, _)| *total < STRANDED).map(|(total, &scale)| scaled(total as u64, scale)).min()
    }))
}

/// The name that results give for a metric. If the rule file has a heuristic called `distance`, the derived one takes
/// another name.
pub fn name_of(facts: &Facts, metric: Metric) -> &'static str {
    let name_is_taken =
        metric == Metric::Distance && facts.compiled.heuristics.iter().any(|own| own.name == metric.name());
    if !name_is_taken {
        metric.name()
    } else if is_manhattan_the_distance(facts) {
        Metric::Manhattan.name()
    } else {
        "derived distance"
    }
}

/// Whether the Manhattan distance equals the true distance of every symbol, as it does where nothing is in the way.
pub fn is_manhattan_the_distance(facts: &Facts) -> bool {
    if !facts.steps_on_a_grid() {
        return false;
    }
    let [straight, walked] = [Metric::Manhattan, Metric::Distance]
        .map(|metric| distances(facts.relaxed(), facts.counts(), metric));
    straight == walked
}

/// The gap heuristic: the number of neighbouring pairs that are not neighbours in the goal.
///
/// It is admissible, because the count is divided by the most pairs that one move can mend.
pub fn adjacency<'a, W: PackedState>(facts: &'a Facts) -> Option<LowerBound<'a, W>> {
    // The table of pairs grows with the square of this.
    const MAX_SYMBOLS: usize = 1024;
    let symbols = facts.compiled.symbols.count();
    if symbols > MAX_SYMBOLS || facts.counts().contains(&None) {
        return None;
    }
    let adjacency = adjacency::adjacency(facts.exact().ok()?, facts.only_goal()?)?;
    let mut is_wrong = vec![true; symbols * symbols];
    for &(first, second) in &adjacency.goal_pairs {
        is_wrong[first as usize * symbols + second as usize] = false;
    }
    let layout = facts.layout();
    Some(LowerBound::new("adjacency", move |state: &W| {
        let symbol = |cell| layout.value(state, cell);
        let pairs = adjacency
            .neighbour_pairs
            .iter()
            .map(|&(first, second)| symbol(first) as usize * symbols + symbol(second) as usize);
        let wrong_pairs = pairs.filter(|&pair| is_wrong[pair]).count();
        let wrong_anchors =
            adjacency.anchors.iter().filter(|&&(cell, wanted)| symbol(cell) != wanted).count();
        let moves = (wrong_pairs + wrong_anchors).div_ceil(adjacency.max_gaps_per_move);
        Some((moves as Cost).saturating_mul(adjacency.least_cost))
    }))
}
