//! `review` on many levels.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use itertools::Itertools;

use super::{Args, exit_of};
use crate::app::cli::exit::Exit;
use crate::app::cli::puzzle_args::{ChosenLevels, read_rules};
use crate::app::cli::terminal::{Complaints, Feed, Format};
use crate::app::cli::{interrupt, limited};
use crate::app::design;
use crate::app::design::{Fingerprint, Twin, Verdict};
use crate::app::record::review::ReviewRecord;
use crate::app::view::report::charts::difficulty::Entry;
use crate::app::view::report::levels::{LevelTable, total};
use crate::app::view::report::review::pack;
use crate::app::view::report::review::pack::{KEY, Summary};
use crate::app::view::report::words::write_paragraph;
use crate::engine::budget::{Budget, Limit};
use crate::engine::portfolio::SideBySide;
use crate::engine::solver::Options;
use crate::language::compile::Level;
use crate::language::error::Error;

/// All that is kept of a level.
struct Report {
    summary: Summary,
    /// Only if it is to be printed.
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
    let workers = SideBySide::new(levels.len(), &shared);
    let options = workers.share(shared.clone());
    let table = LevelTable::new(levels);
    let feed = Feed::new(&shared.control);
    let shows_rows = format == Format::Text;
    if shows_rows {
        feed.print(&pack::heading(&table));
    }
    let complaints = Mutex::new(Complaints::default());
    let review_level = |_, level: &Level| {
        let is_begun = !shared.control.is_stopped();
        let report = report_on(args, format, &chosen, level, options.clone()).unwrap_or_else(|error| {
            complaints.lock().unwrap_or_else(PoisonError::into_inner).make(level, &error);
            Report::without_review(Summary::faulty(&error), ReviewRecord::faulty(&error), Exit::BadInput)
        });
        if shows_rows && is_begun {
            feed.print(&report.summary.row(&table, level));
        }
        report
    };
    let mut reports = interrupt::stoppable(&shared.control, || workers.map(levels, review_level));
    feed.finish()?;

    let fingerprints = reports.iter_mut().map(|report| report.fingerprint.take()).collect_vec();
    let twins =
        design::twins(&fingerprints, |position| Some(chosen.load_quietly(&levels[position]).ok()?.model));
    print_ending(format, levels, &mut reports, &twins, began)?;
    write_page(args, &chosen, &mut reports, &twins)?;
    Ok(Exit::gravest(Exit::OF_SEARCHES, reports.iter().map(|report| report.exit)))
}

fn report_on(
    args: &Args,
    format: Format,
    chosen: &ChosenLevels,
    level: &Level,
    mut options: Options,
) -> Result<Report, Error> {
    options.limits.since = Some(Instant::now());
    let budget = Budget::new(&options.limits, &options.control);
    let puzzle = match budget.check_time().and_then(|()| budget.enforce(|| chosen.load(level))) {
        Ok(puzzle) => puzzle?,
        Err(limit) => return Ok(Report::stopped(limit)),
    };
    let review = design::review(&puzzle, &chosen.book, &options)?;
    let solution = review.findings().map(|findings| (&findings.solution.moves[..], findings.solution.cost));
    let is_settled = !matches!(review.verdict, Verdict::Open(_));
    Ok(Report {
        summary: Summary::new(&review),
        record: format.is_data().then(|| ReviewRecord::new(&puzzle.model, &review, !args.no_path)),
        fingerprint: is_settled.then(|| Fingerprint::new(&puzzle.model, solution)),
        exit: exit_of(&review),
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
    twins: &[Option<Twin>],
    began: Instant,
) -> Result<(), Error> {
    let record = |((report, level), twin): ((&mut Report, &Level), &Option<Twin>)| {
        let mut record = report.record.take()?.of_level(Some(level));
        record.same_as = twin.map(|twin| levels[twin.of].number());
        Some(record)
    };
    let records = reports.iter_mut().zip(levels).zip(twins).filter_map(record).collect_vec();
    format.print(&records, |out| {
        writeln!(out)?;
        write_paragraph(out, 0, KEY)?;
        writeln!(out)?;
        for (level, twin) in levels.iter().zip(twins) {
            twin.iter().try_for_each(|twin| writeln!(out, "{}", pack::twin_sentence(level, twin, levels)))?;
        }
        let outcomes = reports.iter().map(|report| report.summary.outcome.clone()).collect();
        writeln!(out, "{}", total(outcomes, began.elapsed().as_secs_f64()))
    })
}

fn write_page(
    args: &Args,
    chosen: &ChosenLevels,
    reports: &mut [Report],
    twins: &[Option<Twin>],
) -> Result<(), Error> {
    let levels = &chosen.levels;
    for (report, twin) in reports.iter_mut().zip(twins) {
        if let Some(twin) = twin {
            let remark = &mut report.summary.remark;
            *remark = format!("{remark} the same as {}", pack::likeness(twin, levels));
        }
    }
    let entries = reports.iter().zip(levels).map(|(report, level)| Entry {
        number: level.number(),
        title: level.title().unwrap_or_default(),
        summary: &report.summary,
    });
    args.write_page(chosen.book.title(), &entries.collect_vec())
}
