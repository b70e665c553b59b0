//! Heuristics on packed states.

use std::sync::Arc;

use super::BUILT_IN_HEURISTICS;
use super::task::Task;
use crate::analysis::adjacency::adjacency;
use crate::analysis::distances::{Metric, STRANDED, distances};
use crate::error::{Problem, nearest};
use crate::model::Cost;
use crate::packed::{Faulted, Total, Words};

/// A cost to the goal, or `None` if no goal can be reached.
pub type Estimate<'a, W> = Arc<dyn Fn(&W) -> Result<Option<Cost>, Faulted> + Send + Sync + 'a>;

/// The largest of some estimates.
#[derive(Clone)]
pub struct Guide<'a, W> {
    pub name: String,
    /// It is known never to overestimate.
    pub admissible: bool,
    parts: Vec<Estimate<'a, W>>,
}

/// What `--heuristic` asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Auto,
    Zero,
    Metric(Metric),
    Databases,
    /// The position of one of the file's own.
    Authors(usize),
}

impl<'a, W: Words> Guide<'a, W> {
    pub fn zero() -> Self {
        Self { name: "zero".to_owned(), admissible: true, parts: Vec::new() }
    }

    pub fn new(name: &str, admissible: bool, estimate: Estimate<'a, W>) -> Self {
        Self { name: name.to_owned(), admissible, parts: vec![estimate] }
    }

    /// The larger of the two, under the name of `other`.
    pub fn or_larger(mut self, other: Self) -> Self {
        if other.is_zero() {
            return self;
        }
        self.parts.extend(other.parts);
        Self { name: other.name, admissible: self.admissible && other.admissible, parts: self.parts }
    }

    pub fn is_zero(&self) -> bool {
        self.parts.is_empty()
    }

    #[inline]
    pub fn estimate(&self, state: &W) -> Result<Option<Cost>, Faulted> {
        let mut largest = 0;
        for part in &self.parts {
            let Some(estimate) = part(state)? else { return Ok(None) };
            largest = largest.max(estimate);
        }
        Ok(Some(largest))
    }
}

impl Task<'_> {
    pub fn wanted_heuristic(&self) -> Result<Wanted, Problem> {
        let Some(name) = self.options.heuristic.as_deref() else { return Ok(Wanted::Auto) };
        let own = || self.compiled.heuristics.iter().map(|heuristic| heuristic.name.as_str());
        if let Some(index) = own().position(|known| known == name) {
            return Ok(Wanted::Authors(index));
        }
        Ok(match name {
            "auto" => Wanted::Auto,
            "zero" => Wanted::Zero,
            "hamming" => Wanted::Metric(Metric::Hamming),
            "manhattan" => Wanted::Metric(Metric::Manhattan),
            "pdb" => Wanted::Databases,
            _ => {
                let known = || own().chain(BUILT_IN_HEURISTICS);
                let hint = match nearest(name, known()) {
                    Some(known) => format!("did you mean `{known}`?"),
                    None => format!("this puzzle has {}", known().take(20).collect::<Vec<_>>().join(", ")),
                };
                return Err(Problem::new(format!("there is no heuristic named `{name}`")).hint(hint));
            }
        })
    }

    /// The wanted heuristic, short of any tables.
    pub fn guide<W: Words>(&self, wanted: Wanted) -> Result<Guide<'_, W>, Problem> {
        match wanted {
            Wanted::Zero => Ok(Guide::zero()),
            Wanted::Auto | Wanted::Databases => Ok(self.quick_guide()),
            Wanted::Metric(metric) => self.metric(metric).ok_or_else(|| {
                Problem::new("this puzzle has too many cells and symbols to tabulate their distances")
                    .hint("write a `heuristic` in the file, or use `--heuristic zero`")
            }),
            Wanted::Authors(index) => {
                let machine = self.machine();
                let estimate = move |state: &W| Ok(Some(machine.estimate(index, state)?.max(0) as Cost));
                Ok(Guide::new(&self.compiled.heuristics[index].name, false, Arc::new(estimate)))
            }
        }
    }

    /// Those of the derived heuristics that need no search and say something about the start.
    pub fn quick_guide<W: Words>(&self) -> Guide<'_, W> {
        let start: W = self.layout.pack(&self.compiled.start);
        let value = |guide: &Guide<W>| guide.estimate(&start).ok().flatten().unwrap_or(Cost::MAX);
        let mut guide = Guide::zero();
        for candidate in
            [self.metric(Metric::Manhattan), self.metric(Metric::Hamming), self.wrong_neighbours()]
                .into_iter()
                .flatten()
        {
            if value(&candidate) > value(&guide) {
                guide = guide.or_larger(candidate);
            }
        }
        guide
    }

    pub fn metric<W: Words>(&self, metric: Metric) -> Option<Guide<'_, W>> {
        let cells = self.compiled.cell_count();
        let to_goals: Vec<(Total, (Cost, Cost))> = (distances(&self.simple, self.counts(), metric)?
            .into_iter())
        .map(|to_goal| {
            let weight = |cell: usize, symbol| to_goal.weights[cell][self.layout.code(cell, symbol) as usize];
            (Total::new(&self.layout, |var| var < cells, weight), to_goal.scale)
        })
        .collect();
        let estimate = move |state: &W| {
            let to_goal = |(total, scale): &(Total, _)| {
                Some(total.of(state))
                    .filter(|&total| total < STRANDED)
                    .map(|total| scaled(total as u64, *scale))
            };
            Ok(to_goals.iter().filter_map(to_goal).min())
        };
        Some(Guide::new(
            if metric == Metric::Hamming { "hamming" } else { "manhattan" },
            true,
            Arc::new(estimate),
        ))
    }

    pub fn wrong_neighbours<W: Words>(&self) -> Option<Guide<'_, W>> {
        // The table of pairs grows with the square of this.
        const MOST_SYMBOLS: usize = 1024;
        let (layout, symbols) = (&*self.layout, self.compiled.symbols.count());
        let rearranges = symbols <= MOST_SYMBOLS && self.counts().iter().all(Option::is_some);
        let adjacency = rearranges.then(|| adjacency(&self.simple, self.only_goal()?))??;
        let mut is_wrong = vec![true; symbols * symbols];
        adjacency
            .good_pairs
            .iter()
            .for_each(|&(first, second)| is_wrong[first as usize * symbols + second as usize] = false);
        let estimate = move |state: &W| {
            let symbol = |cell| layout.value(state, cell);
            let pairs = adjacency.bonds.iter().filter(|&&(first, second)| {
                is_wrong[symbol(first) as usize * symbols + symbol(second) as usize]
            });
            let wrong = pairs.count()
                + adjacency.anchors.iter().filter(|&&(cell, wanted)| symbol(cell) != wanted).count();
            Ok(Some((wrong.div_ceil(adjacency.most_mended) as Cost).saturating_mul(adjacency.least_cost)))
        };
        Some(Guide::new("adjacency", true, Arc::new(estimate)))
    }
}

/// Rounded up, since costs are whole numbers.
#[inline]
fn scaled(total: u64, (numerator, denominator): (Cost, Cost)) -> Cost {
    let product = total.saturating_mul(numerator);
    if denominator == 1 { product } else { product.div_ceil(denominator) }
}
