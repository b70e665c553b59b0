//! A comparison of runs, as a table of means.

use std::io::{self, Write};

use itertools::Itertools;

use super::table::Table;
use super::words::{outcome_word, tally};
use crate::budget::Limit;
use crate::error::{Error, grouped, plural, printable};
use crate::formats::comparison::{Comparison, solution};
use crate::formats::result::gist;
use crate::solve::{Answer, MANHATTAN_STANDS_IN, Outcome};

/// Something that is measured of every run.
pub struct Measure {
    pub name: &'static str,
    pub of: fn(&Answer) -> Option<f64>,
}

pub const LENGTH: Measure =
    Measure { name: "Solution length", of: |answer| Some(solution(answer)?.moves.len() as f64) };
const GENERATED: Measure =
    Measure { name: "States generated", of: |answer| Some(answer.stats.generated as f64) };
pub const VISITED: Measure =
    Measure { name: "States visited", of: |answer| Some(answer.stats.visited as f64) };
pub const EXPANDED: Measure =
    Measure { name: "States expanded", of: |answer| Some(answer.stats.expanded as f64) };
pub const DEPTH: Measure =
    Measure { name: "Greatest depth", of: |answer| Some(answer.stats.max_depth as f64) };
pub const TIME: Measure =
    Measure { name: "Time in milliseconds", of: |answer| Some(answer.stats.seconds * 1000.0) };

impl Measure {
    pub fn mean<'a>(&self, answers: impl IntoIterator<Item = &'a Answer>) -> Option<f64> {
        let values = answers.into_iter().filter(|answer| has_begun(answer)).filter_map(self.of).collect_vec();
        (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
    }
}

/// In whole numbers, because a cost may have more digits than a float holds.
fn mean_cost<'a>(answers: impl Iterator<Item = &'a Answer>) -> Option<String> {
    let costs = answers.filter_map(solution).map(|solution| u128::from(solution.cost)).collect_vec();
    let total = costs.iter().sum::<u128>();
    let count = costs.len() as u128;
    let whole = (total + count / 2).checked_div(count)?;
    Some(if whole > 100 { grouped(whole) } else { rounded(total as f64 / count as f64) })
}

/// Runs that Ctrl-C kept from starting would drag every mean down.
fn has_begun(answer: &Answer) -> bool {
    answer.stats.generated > 0 || !matches!(answer.outcome, Outcome::Stopped(Limit::Interrupted))
}

/// A mean, with as many decimals as matter at its size.
pub fn rounded(value: f64) -> String {
    match value {
        _ if value >= 100.0 || value.fract() == 0.0 => grouped(value.round()),
        1.0.. => format!("{value:.1}"),
        _ => format!("{value:.3}"),
    }
}

pub fn write(out: &mut dyn Write, title: &str, comparison: &Comparison) -> io::Result<()> {
    write!(out, "{}: {}\n\n{}", printable(title), scope(comparison), table(comparison))?;
    // A run is named for the heuristic that was asked for, which is not always the one that it had.
    let answers = comparison.entries.iter().flat_map(|entry| &entry.answers).flatten();
    if answers.flat_map(|answer| &answer.notes).any(|note| note == MANHATTAN_STANDS_IN) {
        writeln!(out, "\n{MANHATTAN_STANDS_IN}")?;
    }
    Ok(())
}

/// How many runs there were, and what the figures are.
pub fn scope(comparison: &Comparison) -> String {
    let boards = comparison.entries.len();
    let ways = comparison.runs.len();
    let answers = comparison.entries.iter().flat_map(|entry| &entry.answers).flatten();
    let runs = plural(boards * ways, "run");
    let solved = grouped(answers.filter_map(solution).count());
    let means = if boards > 1 { " The figures are means." } else { "" };
    format!("{runs} on {}, {solved} solved.{means}", plural(boards, "board"))
}

pub fn table(comparison: &Comparison) -> Table<9> {
    let mut table = Table::new([
        "run",
        "length",
        "cost",
        "generated",
        "visited",
        "expanded",
        "max depth",
        "ms",
        "outcome",
    ]);
    for (index, run) in comparison.runs.iter().enumerate() {
        let results = comparison.entries.iter().map(|entry| &entry.answers[index]).collect_vec();
        let [length, generated, visited, expanded, depth, time] =
            [LENGTH, GENERATED, VISITED, EXPANDED, DEPTH, TIME].map(|measure| {
                measure.mean(results.iter().copied().flatten()).map(rounded).unwrap_or_default()
            });
        table.push([
            run.name.clone(),
            length,
            mean_cost(results.iter().copied().flatten()).unwrap_or_default(),
            generated,
            visited,
            expanded,
            depth,
            time,
            outcomes(&results),
        ]);
    }
    table
}

fn outcomes(results: &[&Result<Answer, Error>]) -> String {
    match results {
        [Err(error)] => format!("error: {}", gist(error)),
        [only] => outcome_word(only.as_ref()),
        _ => tally(results.iter().map(|result| outcome_word(result.as_ref()))),
    }
}
