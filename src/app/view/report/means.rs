//! Means of a run's figures over boards.
//!
//! Two means can be compared only if they cover the same boards and finished searches. One that does not carries a caveat.

use itertools::Itertools;

use super::table::MARKS;
use crate::app::record::comparison::{Entry, solution};
use crate::engine::budget::Limit;
use crate::engine::solver::{Answer, Outcome};
use crate::language::error::grouped;
use crate::language::model::Scale;

/// Something that is measured of every run.
pub struct Measure {
    pub name: &'static str,
    /// In whole numbers, because a cost may have more digits than a float holds.
    of: fn(&Answer) -> Option<u64>,
    /// How many of those make one of what is shown.
    unit: u64,
    /// Whether it is in the units of the puzzle's costs.
    is_cost: bool,
}

pub const LENGTH: Measure =
    Measure::count("Solution length", |answer| Some(solution(answer)?.moves.len() as u64));
pub const COST: Measure =
    Measure { is_cost: true, ..Measure::count("Solution cost", |answer| Some(solution(answer)?.cost)) };
pub const GENERATED: Measure = Measure::count("States generated", |answer| Some(answer.stats.generated));
pub const VISITED: Measure = Measure::count("States visited", |answer| Some(answer.stats.visited));
pub const EXPANDED: Measure = Measure::count("States expanded", |answer| Some(answer.stats.expanded));
pub const DEPTH: Measure = Measure::count("Greatest depth", |answer| Some(answer.stats.max_depth as u64));
pub const TIME: Measure = Measure {
    name: "Time in milliseconds",
    of: |answer| Some((answer.stats.seconds * 1e9) as u64),
    unit: 1_000_000,
    is_cost: false,
};

/// Why a mean cannot be compared with the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caveat {
    /// It leaves out a board for which another run has a figure.
    FewerBoards,
    /// It includes a search that did not finish.
    Stopped,
}

pub struct Mean {
    pub value: f64,
    /// With as many decimals as matter at its size.
    pub figure: String,
    pub caveats: Vec<Caveat>,
}

impl Measure {
    const fn count(name: &'static str, of: fn(&Answer) -> Option<u64>) -> Self {
        Self { name, of, unit: 1, is_cost: false }
    }

    /// `runs` are positions among each entry's answers. Means of the same entries that have no caveat are over the
    /// same boards.
    pub fn mean(&self, entries: &[&Entry], runs: &[usize]) -> Option<Mean> {
        let answers = entries.iter().flat_map(|entry| runs.iter().flat_map(|&run| &entry.answers[run]));
        let counted = answers.filter_map(|answer| Some((answer, self.value(answer)?))).collect_vec();
        let total = counted.iter().map(|&(_, value)| u128::from(value)).sum::<u128>();
        let divisor = counted.len() as u128 * u128::from(self.unit);
        let whole = (total + divisor / 2).checked_div(divisor)?;
        let value = total as f64 / divisor as f64;

        let is_measured = |entry: &Entry| entry.answers.iter().flatten().any(|any| self.value(any).is_some());
        let mut caveats = Vec::new();
        if counted.len() < runs.len() * entries.iter().filter(|entry| is_measured(entry)).count() {
            caveats.push(Caveat::FewerBoards);
        }
        if counted.iter().any(|(answer, _)| matches!(answer.outcome, Outcome::Stopped(_))) {
            caveats.push(Caveat::Stopped);
        }
        // The boards of a comparison share their rule file, and so the scale of their costs.
        let mut scales = entries.iter().map(|entry| entry.scale());
        if self.is_cost
            && let Some(scale) = scales.find(|&scale| scale != Scale::WHOLE)
        {
            let mean = scale.decimal(total.cast_signed()).divided_by(counted.len());
            return Some(Mean { value: mean.to_f64(), figure: mean.grouped(), caveats });
        }
        let figure = match value {
            _ if value >= 100.0 || total % divisor == 0 => grouped(whole),
            1.0.. => format!("{value:.1}"),
            _ => format!("{value:.3}"),
        };
        Some(Mean { value, figure, caveats })
    }

    fn value(&self, answer: &Answer) -> Option<u64> {
        // Runs that Ctrl-C kept from starting would drag every mean down.
        let has_begun =
            answer.stats.generated > 0 || !matches!(answer.outcome, Outcome::Stopped(Limit::Interrupted));
        if has_begun { (self.of)(answer) } else { None }
    }
}

impl Mean {
    pub fn marks(&self) -> String {
        self.caveats.iter().map(|caveat| caveat.mark()).collect()
    }

    pub fn marked(&self) -> String {
        self.figure.clone() + &self.marks()
    }
}

impl Caveat {
    /// Those of any of the means, once each.
    pub fn among<'a>(means: impl IntoIterator<Item = &'a Mean>) -> Vec<Self> {
        means.into_iter().flat_map(|mean| mean.caveats.iter().copied()).sorted_unstable().dedup().collect()
    }

    pub const fn mark(self) -> char {
        match self {
            Self::FewerBoards => MARKS[0],
            Self::Stopped => MARKS[1],
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::FewerBoards => {
                "A mean over fewer boards, as the run missed some. Do not compare it with the others."
            }
            Self::Stopped => {
                "Counts stopped searches only as far as they got. A stop does not mean unsolvable."
            }
        }
    }

    pub fn footnote(self) -> String {
        format!("{} {}", self.mark(), self.meaning())
    }
}
