//! A comparison of runs, as tables of means.

use std::io::{self, Write};

use itertools::Itertools;

use super::means::{COST, Caveat, DEPTH, EXPANDED, GENERATED, LENGTH, Mean, Measure, TIME, VISITED};
use super::table::Table;
use super::words::{outcome_word, tally};
use crate::app::record::comparison::{Comparison, Entry, solution};
use crate::app::record::result::gist;
use crate::engine::solver::Answer;
use crate::language::error::{Error, grouped, plural, printable};

const HEADING: [&str; 9] =
    ["run", "length", "cost", "generated", "visited", "expanded", "max depth", "ms", "outcome"];
const COLUMNS: [Measure; 7] = [LENGTH, COST, GENERATED, VISITED, EXPANDED, DEPTH, TIME];

/// Some runs on some boards.
pub struct Sample<'a> {
    pub comparison: &'a Comparison,
    pub entries: Vec<&'a Entry>,
    /// Positions among the comparison's runs.
    pub runs: Vec<usize>,
}

pub fn write(out: &mut dyn Write, title: &str, comparison: &Comparison) -> io::Result<()> {
    let whole = Sample::whole(comparison);
    let (table, caveats) = whole.table();
    write!(out, "{}: {}\n\n{table}", printable(title), scope(comparison))?;
    if !caveats.is_empty() {
        writeln!(out, "\n{}", caveats.into_iter().map(Caveat::footnote).join("\n"))?;
    }
    if let Some(common) = whole.solved_by_all().filter(|common| !common.entries.is_empty()) {
        write!(out, "\n{}:\n\n{}", common.solved_by_all_heading(), common.table().0)?;
    }
    for remark in remarks(comparison) {
        writeln!(out, "\n{remark}")?;
    }
    Ok(())
}

/// How many runs there were, and what the figures are.
pub fn scope(comparison: &Comparison) -> String {
    let boards = comparison.entries.len();
    let runs = plural(boards * comparison.runs.len(), "run");
    let solved = grouped(answers(comparison).filter_map(solution).count());
    let means = if boards > 1 { " The figures are means." } else { "" };
    format!("{runs} on {}, {solved} solved.{means}", plural(boards, "board"))
}

/// What a reader must know, and no single figure shows.
pub fn remarks(comparison: &Comparison) -> Vec<String> {
    let mut remarks = Vec::new();
    let unsolved = comparison.entries.iter().filter(|entry| entry.depth().is_none()).count();
    if (1..comparison.entries.len()).contains(&unsolved) {
        remarks.push(format!("Length and cost leave out {} that no run solved.", plural(unsolved, "board")));
    }
    if Sample::whole(comparison).solved_by_all().is_some_and(|common| common.entries.is_empty()) {
        remarks.push("No one board was solved by all the runs that solved any.".to_owned());
    }
    remarks
}

fn answers(comparison: &Comparison) -> impl Iterator<Item = &Answer> {
    comparison.entries.iter().flat_map(|entry| &entry.answers).flatten()
}

impl<'a> Sample<'a> {
    pub fn whole(comparison: &'a Comparison) -> Self {
        let runs = (0..comparison.runs.len()).collect();
        Self { comparison, entries: comparison.entries.iter().collect(), runs }
    }

    /// The runs that solved any board, on the boards that all of them solved. None if they solved the same ones.
    pub fn solved_by_all(&self) -> Option<Self> {
        let solves =
            |entry: &Entry, run: usize| entry.answers[run].as_ref().ok().and_then(solution).is_some();
        let mut runs = self.runs.clone();
        runs.retain(|&run| self.entries.iter().any(|entry| solves(entry, run)));
        let solved = self.entries.iter().filter(|entry| runs.iter().any(|&run| solves(entry, run)));
        let (entries, others): (Vec<_>, Vec<_>) =
            solved.partition(|entry| runs.iter().all(|&run| solves(entry, run)));
        if others.is_empty() {
            return None;
        }
        Some(Self { comparison: self.comparison, entries, runs })
    }

    /// A heading for what [`Self::solved_by_all`] gives.
    pub fn solved_by_all_heading(&self) -> String {
        format!("On the {} that all of these runs solved", plural(self.entries.len(), "board"))
    }

    pub fn name(&self, run: usize) -> &'a str {
        &self.comparison.runs[run].name
    }

    pub fn results(&self, run: usize) -> impl Iterator<Item = &'a Result<Answer, Error>> {
        self.entries.iter().map(move |entry| &entry.answers[run])
    }

    /// How a run ended, such as `2 optimal, 1 stopped (time)`.
    pub fn outcomes(&self, run: usize) -> String {
        match self.results(run).exactly_one() {
            Ok(Err(error)) => format!("error: {}", gist(error)),
            Ok(only) => outcome_word(only.as_ref()),
            Err(results) => tally(results.map(|result| outcome_word(result.as_ref()))),
        }
    }

    /// One for each run.
    pub fn means(&self, measure: &Measure) -> Vec<Option<Mean>> {
        self.runs.iter().map(|&run| measure.mean(&self.entries, &[run])).collect()
    }

    /// The table of means, and the caveats that are marked in it.
    pub fn table(&self) -> (Table<9>, Vec<Caveat>) {
        let means = COLUMNS.map(|measure| self.means(&measure));
        let columns = means.each_ref().map(|means| aligned(means));
        let mut table = Table::new(HEADING);
        for (row, &run) in self.runs.iter().enumerate() {
            let [length, cost, generated, visited, expanded, depth, time] =
                columns.each_ref().map(|column| column[row].clone());
            let name = self.name(run).to_owned();
            table.push([name, length, cost, generated, visited, expanded, depth, time, self.outcomes(run)]);
        }
        (table, Caveat::among(means.iter().flatten().flatten()))
    }
}

/// Leaves the same room for marks after each figure, so that the digits stay under one another.
fn aligned(means: &[Option<Mean>]) -> Vec<String> {
    let room = means.iter().flatten().map(|mean| mean.caveats.len()).max().unwrap_or(0);
    let cell = |mean: &Mean| format!("{}{:room$}", mean.figure, mean.marks());
    means.iter().map(|mean| mean.as_ref().map(cell).unwrap_or_default()).collect()
}
