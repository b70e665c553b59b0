//! Lower bounds on the cost to a goal.

use std::sync::Arc;

use super::scaled;
use crate::engine::analysis::adjacency;
use crate::engine::analysis::distances::{Metric, STRANDED, distances};
use crate::engine::facts::Facts;
use crate::engine::successors::{Layout, Total, Words};
use crate::language::model::{Cost, State};

/// A cost to the goal, or `None` if no goal can be reached.
type Part<'a, W> = Arc<dyn Fn(&W) -> Option<Cost> + Send + Sync + 'a>;

/// The largest of some bounds. Only derived bounds are of this type, so an author's heuristic never passes for one.
#[derive(Clone)]
pub struct LowerBound<'a, W> {
    pub name: &'static str,
    parts: Vec<Part<'a, W>>,
}

impl<'a, W: Words> LowerBound<'a, W> {
    pub fn zero() -> Self {
        Self { name: "zero", parts: Vec::new() }
    }

    pub(super) fn new(name: &'static str, bound: impl Fn(&W) -> Option<Cost> + Send + Sync + 'a) -> Self {
        Self { name, parts: vec![Arc::new(bound)] }
    }

    /// An expert's bound, which reads a state that is not packed.
    pub fn on_plain_states(
        name: &'static str,
        layout: &'a Layout,
        bound: Arc<dyn Fn(&State) -> Option<Cost> + Send + Sync + 'a>,
    ) -> Self {
        Self::new(name, move |state: &W| bound(&layout.unpack(state)))
    }

    /// The larger of the two, under the name of `other`.
    pub fn or_larger(mut self, other: Self) -> Self {
        if !other.is_zero() {
            self.name = other.name;
            self.parts.extend(other.parts);
        }
        self
    }

    pub fn is_zero(&self) -> bool {
        self.parts.is_empty()
    }

    /// `None` if no goal can be reached.
    #[inline]
    pub fn of(&self, state: &W) -> Option<Cost> {
        self.parts.iter().try_fold(0, |largest, part| Some(part(state)?.max(largest)))
    }
}

/// Those of the bounds that need no search, as far as each says more about the start than the ones before.
pub fn quick<'a, W: Words>(facts: &'a Facts) -> LowerBound<'a, W> {
    let start = facts.start();
    let value = |bound: &LowerBound<W>| bound.of(&start).unwrap_or(Cost::MAX);
    let candidates = [metric(facts, Metric::Distance), metric(facts, Metric::Hamming), adjacency(facts)];
    // Pairing knows dead ends, whatever it says about the start.
    let pairing = super::pairing::bound(facts).unwrap_or_else(LowerBound::zero);
    candidates.into_iter().flatten().fold(pairing, |bound, candidate| {
        if value(&candidate) > value(&bound) { bound.or_larger(candidate) } else { bound }
    })
}

/// `None` if the puzzle is too large for it.
pub fn metric<'a, W: Words>(facts: &Facts, metric: Metric) -> Option<LowerBound<'a, W>> {
    let layout = &facts.layout;
    let cells = facts.compiled.cell_count();
    let mut to_goals = Vec::new();
    for to_goal in distances(&facts.relaxed, facts.counts(), metric)? {
        let weight = |cell: usize, symbol| to_goal.weights[cell][layout.code(cell, symbol) as usize];
        to_goals.push((Total::new(layout, |var| var < cells, weight), to_goal.scale));
    }
    Some(LowerBound::new(name_of(facts, metric), move |state: &W| {
        let totals = to_goals.iter().map(|(total, scale)| (total.of(state), scale));
        totals.filter(|(total, _)| *total < STRANDED).map(|(total, &scale)| scaled(total as u64, scale)).min()
    }))
}

/// A file's own `distance` takes that name, which leaves the derived one to be called by what it is equal to.
pub fn name_of(facts: &Facts, metric: Metric) -> &'static str {
    match metric == Metric::Distance && facts.compiled.heuristics.iter().any(|own| own.name == metric.name())
    {
        true if is_manhattan_the_distance(facts) => Metric::Manhattan.name(),
        true => "derived distance",
        false => metric.name(),
    }
}

pub fn is_manhattan_the_distance(facts: &Facts) -> bool {
    if !facts.steps_on_a_grid() {
        return false;
    }
    let [straight, walked] =
        [Metric::Manhattan, Metric::Distance].map(|metric| distances(&facts.relaxed, facts.counts(), metric));
    straight == walked
}

/// Counts the neighbours that the goal keeps apart.
pub fn adjacency<'a, W: Words>(facts: &'a Facts) -> Option<LowerBound<'a, W>> {
    // The table of pairs grows with the square of this.
    const MOST_SYMBOLS: usize = 1024;
    let symbols = facts.compiled.symbols.count();
    if symbols > MOST_SYMBOLS || facts.counts().contains(&None) {
        return None;
    }
    let adjacency = adjacency::adjacency(facts.exact.as_ref()?, facts.only_goal()?)?;
    let mut is_wrong = vec![true; symbols * symbols];
    for &(first, second) in &adjacency.good_pairs {
        is_wrong[first as usize * symbols + second as usize] = false;
    }
    let layout = &*facts.layout;
    Some(LowerBound::new("adjacency", move |state: &W| {
        let symbol = |cell| layout.value(state, cell);
        let pairs = adjacency
            .bonds
            .iter()
            .map(|&(first, second)| symbol(first) as usize * symbols + symbol(second) as usize);
        let wrong_pairs = pairs.filter(|&pair| is_wrong[pair]).count();
        let wrong_anchors =
            adjacency.anchors.iter().filter(|&&(cell, wanted)| symbol(cell) != wanted).count();
        let moves = (wrong_pairs + wrong_anchors).div_ceil(adjacency.most_mended);
        Some((moves as Cost).saturating_mul(adjacency.least_cost))
    }))
}
