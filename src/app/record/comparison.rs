//! The results of many runs on many boards, and their CSV, JSON and RON.
//!
//! There is one row for each board and run. In JSON and RON a row is an ordinary result with the two names in front.

use std::io::{self, Write};

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::data::Lazy;
use super::result::{Cause, ResultRecord, UnansweredRecord, gist, limit_name, open_record, outcome_name};
use crate::app::puzzle::Puzzle;
use crate::engine::solver::{Answer, Options, Outcome, Solution};
use crate::language::compile::Level;
use crate::language::error::{Error, printable};
use crate::language::model::Scale;

/// One way to search.
pub struct Run {
    /// Such as `astar:hamming`.
    pub name: String,
    pub options: Options,
}

/// A board, with what each run made of it.
pub struct Entry {
    pub name: String,
    /// Set if a flag chose it.
    pub level: Option<Level>,
    pub puzzle: Result<Puzzle, Error>,
    /// One for each run.
    pub answers: Vec<Result<Answer, Error>>,
}

pub struct Comparison {
    pub runs: Vec<Run>,
    pub entries: Vec<Entry>,
}

struct RowRecord<'a> {
    entry: &'a Entry,
    run: &'a Run,
    answer: &'a Result<Answer, Error>,
    with_path: bool,
}

pub fn solution(answer: &Answer) -> Option<&Solution> {
    if let Outcome::Solved(solution) = &answer.outcome { Some(solution) } else { None }
}

impl Entry {
    /// The unit of its answers' costs.
    pub fn scale(&self) -> Scale {
        self.puzzle.as_ref().map_or(Scale::WHOLE, |puzzle| puzzle.model.scale())
    }

    /// The length of the shortest solution that any run found.
    pub fn depth(&self) -> Option<usize> {
        self.answers.iter().flatten().filter_map(solution).map(|solution| solution.moves.len()).min()
    }
}

impl Comparison {
    fn rows(&self) -> impl Iterator<Item = (&Entry, &Run, &Result<Answer, Error>)> {
        self.entries.iter().flat_map(|entry| {
            self.runs.iter().zip(&entry.answers).map(move |(run, answer)| (entry, run, answer))
        })
    }

    /// A result for each board and run.
    pub fn record(&self, with_path: bool) -> impl Serialize {
        Lazy(move || self.rows().map(move |(entry, run, answer)| RowRecord { entry, run, answer, with_path }))
    }

    pub fn write_csv(&self, out: &mut dyn Write, separator: u8) -> io::Result<()> {
        const HEADING: [&str; 16] = [
            "board",
            "depth",
            "run",
            "strategy",
            "heuristic",
            "order",
            "outcome",
            "optimal",
            "length",
            "cost",
            "generated",
            "visited",
            "expanded",
            "max_depth",
            "milliseconds",
            "detail",
        ];
        // Readers of space-separated columns split on any run of spaces, so no field may be empty.
        let nothing = if separator == b' ' { "NA" } else { "" };
        let mut csv = csv::WriterBuilder::new().delimiter(separator).from_writer(out);
        csv.write_record(HEADING).map_err(into_io)?;
        for (entry, run, answer) in self.rows() {
            let fields = csv_fields(entry, run, answer);
            csv.write_record(fields.iter().map(|field| field.as_deref().unwrap_or(nothing)))
                .map_err(into_io)?;
        }
        csv.flush()
    }
}

fn csv_fields(entry: &Entry, run: &Run, result: &Result<Answer, Error>) -> [Option<String>; 16] {
    let answer = result.as_ref().ok();
    let solution = answer.and_then(solution);
    let stats = answer.map(|answer| answer.stats);
    let detail = match result.as_ref().map(|answer| &answer.outcome) {
        Ok(Outcome::Solved(_)) => None,
        Ok(Outcome::Unsolvable(proof)) => Some(proof.kind()),
        Ok(Outcome::Stopped(limit)) => Some(limit_name(*limit)),
        Err(error) => Some(gist(error)),
    };
    [
        Some(spreadsheet_safe(&entry.name)),
        entry.depth().map(|depth| depth.to_string()),
        Some(spreadsheet_safe(&run.name)),
        Some(answer.map_or(run.options.strategy, |answer| answer.strategy).name().to_owned()),
        answer.and_then(|answer| answer.heuristic.as_deref()).map(spreadsheet_safe),
        (!run.options.order.is_empty()).then(|| spreadsheet_safe(&spell_order(&run.options.order))),
        Some(answer.map_or("error", |answer| outcome_name(&answer.outcome)).to_owned()),
        solution.map(|solution| solution.optimal.to_string()),
        solution.map(|solution| solution.moves.len().to_string()),
        solution.map(|solution| entry.scale().decimal(solution.cost).to_string()),
        stats.map(|stats| stats.generated.to_string()),
        stats.map(|stats| stats.visited.to_string()),
        stats.map(|stats| stats.expanded.to_string()),
        stats.map(|stats| stats.max_depth.to_string()),
        stats.map(|stats| format!("{:.3}", stats.seconds * 1000.0)),
        detail.map(spreadsheet_safe),
    ]
}

fn spell_order(rules: &[String]) -> String {
    rules.join(if rules.iter().all(|name| name.chars().count() == 1) { "" } else { "," })
}

/// Text that a spreadsheet will not take for a formula.
pub fn spreadsheet_safe(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    guard.to_owned() + &printable(text)
}

/// Keeps the kind of a write's fault, which `csv`'s own conversion loses.
fn into_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(fault) => fault,
        other => io::Error::other(format!("{other:?}")),
    }
}

impl Serialize for RowRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = open_record(serializer)?;
        record.serialize_field("board", &self.entry.name)?;
        record.serialize_field("run", &self.run.name)?;
        let level = self.entry.level.as_ref();
        match (&self.entry.puzzle, self.answer) {
            (Ok(puzzle), Ok(answer)) => ResultRecord::new(&puzzle.model, answer, self.with_path)
                .of_level(level)
                .write_fields(&mut record)?,
            (Err(error), _) | (_, Err(error)) => {
                UnansweredRecord { level, cause: Cause::Faulty(error) }.write_fields(&mut record)?
            }
        }
        record.end()
    }
}
