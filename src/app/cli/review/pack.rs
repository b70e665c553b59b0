//! What `review` does with each level of a pack, and how it writes the reviews.
//!
//! Each level gets a row as soon as it is reviewed. Levels that repeat an earlier one are named at the end, since that
//! takes the fingerprints of them all.

use std::time::Instant;

use itertools::{Itertools, izip};

use super::args::Args;
use crate::app::cli::exit::Exit;
use crate::app::cli::limited;
use crate::app::cli::pack_run::{PackRun, Unfinished};
use crate::app::cli::puzzle_args::{ChosenLevels, read_rules};
use crate::app::cli::terminal::Format;
use crate::app::design;
use crate::app::design::{Duplicate, Fingerprint, Verdict};
use crate::app::puzzle::Puzzle;
use crate::app::record::review::ReviewRecord;
use crate::app::view::report::charts::difficulty::Entry;
use crate::app::view::report::levels::LevelTable;
use crate::app::view::report::review::pack;
use crate::app::view::report::review::pack::{KEY, Summary};
use crate::app::view::report::words::write_paragraph;
use crate::engine::budget::{Budget, Limit};
use crate::engine::solver::Options;
use crate::language::compile::{Level, Rulebook};
use crate::language::error::Error;

/// All that is kept of a level once it has been reviewed.
struct Report {
    summary: Summary,
    /// A full review has a record only if the format is JSON or RON.
    record: Option<ReviewRecord>,
    fingerprint: Option<Fingerprint>,
    exit: Exit,
}

pub fn review(args: &Args, format: Format) -> Result<Exit, Error> {
    let began = Instant::now();
    let rules = read_rules(&args.puzzle.puzzle)?;
    let shared = args.limits.options();
    let chosen = match limited::compile(&shared.limits, || args.puzzle.setup.read_levels(&rules))? {
        Ok(chosen) => chosen,
        Err(stop) => return stop.report(format, &Vec::<()>::new()),
    };
    let levels = &chosen.levels;
    let run = PackRun::in_parallel(&chosen, shared, began);
    let table = LevelTable::new(levels);
    let shows_rows = format == Format::Text;
    if shows_rows {
        run.print(&pack::heading(&table));
    }
    let mut reports = run.map(levels, |_, level| {
        let work = |puzzle: &Puzzle, options| report_on(args, format, puzzle, &chosen.book, &options);
        let report = match run.on_level(level, work) {
            Ok(report) => report,
            // A level that was never begun gets no row.
            Err(Unfinished::NotBegun(_)) => return Report::stopped(Limit::Interrupted),
            Err(Unfinished::Stopped(limit, _)) => Report::stopped(limit),
            Err(Unfinished::Faulty(error)) => {
                run.show_error(level, &error);
                Report::without_review(Summary::faulty(&error), ReviewRecord::faulty(&error), Exit::BadInput)
            }
        };
        if shows_rows {
            run.print(&report.summary.row(&table, level));
        }
        report
    });
    run.check_output()?;

    let fingerprints = reports.iter_mut().map(|report| report.fingerprint.take()).collect_vec();
    let duplicates = design::find_duplicates(&fingerprints, |position| {
        Some(chosen.load_quietly(&levels[position]).ok()?.model)
    });
    print_ending(format, levels, &mut reports, &duplicates, &run)?;
    write_page(args, &chosen, &mut reports, &duplicates)?;
    Ok(Exit::most_severe(Exit::SEARCH_SEVERITY, reports.iter().map(|report| report.exit)))
}

fn report_on(
    args: &Args,
    format: Format,
    puzzle: &Puzzle,
    book: &Rulebook,
    options: &Options,
) -> Result<Report, Error> {
    if let Err(limit) = Budget::new(&options.limits, &options.control).check_time() {
        return Ok(Report::stopped(limit));
    }
    let review = design::review(puzzle, book, options)?;
    let solution = review.findings().map(|findings| (&findings.solution.moves[..], findings.solution.cost));
    let is_settled = !matches!(review.verdict, Verdict::Open(_));
    Ok(Report {
        summary: Summary::new(&puzzle.model, &review),
        record: format.is_data().then(|| ReviewRecord::new(&puzzle.model, &review, !args.no_path)),
        fingerprint: is_settled.then(|| Fingerprint::new(&puzzle.model, solution)),
        exit: Exit::from(&review),
    })
}

impl Report {
    fn stopped(limit: Limit) -> Self {
        Self::without_review(Summary::stopped(limit), ReviewRecord::stopped(limit), limit.into())
    }

    fn without_review(summary: Summary, record: ReviewRecord, exit: Exit) -> Self {
        Self { summary, record: Some(record), fingerprint: None, exit }
    }
}

/// The whole list as data, or the text that follows the rows.
fn print_ending(
    format: Format,
    levels: &[Level],
    reports: &mut [Report],
    duplicates: &[Option<Duplicate>],
    run: &PackRun,
) -> Result<(), Error> {
    let mut records = Vec::new();
    for (report, level, duplicate) in izip!(reports.iter_mut(), levels, duplicates) {
        if let Some(record) = report.record.take() {
            let mut record = record.of_level(Some(level));
            record.same_as = duplicate.map(|duplicate| levels[duplicate.of].number());
            records.push(record);
        }
    }
    format.print(&records, |out| {
        writeln!(out)?;
        write_paragraph(out, 0, KEY)?;
        writeln!(out)?;
        for (level, duplicate) in levels.iter().zip(duplicates) {
            if let Some(duplicate) = duplicate {
                writeln!(out, "{}", pack::twin_sentence(level, duplicate, levels))?;
            }
        }
        let outcomes = reports.iter().map(|report| report.summary.outcome.clone()).collect();
        writeln!(out, "{}", run.total(outcomes))
    })
}

fn write_page(
    args: &Args,
    chosen: &ChosenLevels,
    reports: &mut [Report],
    duplicates: &[Option<Duplicate>],
) -> Result<(), Error> {
    let levels = &chosen.levels;
    for (report, duplicate) in reports.iter_mut().zip(duplicates) {
        if let Some(duplicate) = duplicate {
            let remark = &mut report.summary.remark;
            *remark = format!("{remark} the same as {}", pack::likeness(duplicate, levels));
        }
    }
    let entries = reports.iter().zip(levels).map(|(report, level)| Entry {
        number: level.number(),
        title: level.title().unwrap_or_default(),
        summary: &report.summary,
    });
    args.write_page(chosen.book.title(), &entries.collect_vec())
}
