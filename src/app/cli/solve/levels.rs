//! `solve` on many levels. Each is written out as soon as it can be, and then forgotten.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use serde::Serialize;

use super::{Args, moves_line, note_no_moves};
use crate::app::cli::exit::Exit;
use crate::app::cli::puzzle_args::{CHOOSE_ONE, ChosenLevels, read_rules};
use crate::engine::budget::{Budget, Limit, Limits};

use crate::app::cli::terminal::{Complaints, Feed, Format};
use crate::app::cli::{interrupt, limited};
use crate::app::puzzle::Puzzle;
use crate::app::record::data::list_item;
use crate::app::record::result::{Cause, ResultRecord, UnansweredRecord};
use crate::app::view::report::levels::{LevelTable, total};
use crate::app::view::report::words::outcome_word;
use crate::engine::portfolio::SideBySide;
use crate::engine::solver::{Answer, Options};
use crate::language::compile::Level;
use crate::language::error::{Error, Problem};

pub fn solve(args: &Args, format: Format) -> Result<Exit, Error> {
    if args.watch.is_wanted() {
        let problem = Problem::new("`--trace`, `--table`, `--dot` and `--html` show the search of one level");
        return Err(problem.hint(CHOOSE_ONE).into());
    }
    let began = Instant::now();
    let rules = read_rules(&args.puzzle.puzzle)?;
    let shared = args.search.resources();
    let chosen = match limited::compile(&shared.limits, || args.puzzle.setup.read_levels(&rules))? {
        Ok(chosen) => chosen,
        Err(stop) => return stop.report(format, &Vec::<()>::new()),
    };
    let levels = &chosen.levels;
    let workers = SideBySide::new(levels.len(), &shared);
    let table = LevelTable::new(levels);
    let feed = Feed::new(&shared.control);
    if format == Format::Text {
        feed.print(&table.heading());
    }
    let batch = Batch { args, format, chosen: &chosen, table, shared: workers.share(shared.clone()) };
    let progress = Mutex::new(Progress::default());
    interrupt::stoppable(&shared.control, || {
        workers.run(levels, |position, level| {
            let report = batch.report_on(level);
            let mut progress = progress.lock().unwrap_or_else(PoisonError::into_inner);
            let output = progress.tally(level, report);
            match format {
                Format::Text => feed.print(&output),
                Format::Moves => progress.print_in_order(&feed, position, output),
                _ => progress.print_in_order(&feed, position, list_item(&output, position, levels.len())),
            }
        });
    });
    let Progress { outcomes, exits, .. } = progress.into_inner().unwrap_or_else(PoisonError::into_inner);
    if format == Format::Text {
        feed.print(&format!("\n{}\n", total(outcomes, began.elapsed().as_secs_f64())));
    }
    feed.finish()?;
    Ok(Exit::gravest(Exit::OF_SEARCHES, exits))
}

/// What all the levels have in common.
struct Batch<'a> {
    args: &'a Args,
    format: Format,
    chosen: &'a ChosenLevels<'a>,
    table: LevelTable,
    /// One level's threads and limits.
    shared: Options,
}

/// All that is kept of a level.
struct Report {
    output: String,
    outcome: String,
    exit: Exit,
    error: Option<Error>,
}

impl Batch<'_> {
    fn report_on(&self, level: &Level) -> Report {
        let limits = Limits { since: Some(Instant::now()), ..self.shared.limits.clone() };
        let budget = Budget::new(&limits, &self.shared.control);
        if self.shared.control.is_stopped() {
            let report = self.uncompiled(level, Limit::Interrupted, &budget);
            let output = if self.format.is_data() { report.output } else { String::new() };
            return Report { output, outcome: "not begun".to_owned(), ..report };
        }
        match budget.enforce(|| self.chosen.load(level)) {
            Ok(puzzle) => puzzle
                .and_then(|puzzle| self.search(level, &puzzle, limits))
                .unwrap_or_else(|error| self.faulty(level, error)),
            Err(limit) => self.uncompiled(level, limit, &budget),
        }
    }

    fn search(&self, level: &Level, puzzle: &Puzzle, limits: Limits) -> Result<Report, Error> {
        let Options { threads, thread_share, control, .. } = self.shared.clone();
        let options =
            Options { limits, threads, thread_share, control, ..self.args.search.options(&puzzle.model)? };
        let answer = puzzle.solve(&options)?;
        let subject = format!("level {}", level.number());
        let data = |with_path| {
            self.data(&ResultRecord::new(&puzzle.model, &answer, with_path).of_level(Some(level)))
        };
        let mut exit = Exit::from(&answer.outcome);
        let output = match self.format {
            Format::Text => self.table.row(level, None, Ok(&answer)),
            Format::Moves => moves_line(&puzzle.model, &answer, &options, &subject),
            _ if self.args.no_path => data(false),
            _ => limited::output_budget(&options).enforce(|| data(true)).unwrap_or_else(|limit| {
                exit = limited::cut_short(
                    &format!("The solution of {subject} is given without its boards"),
                    limit,
                    &options,
                );
                data(false)
            }),
        };
        Ok(Report { output, outcome: outcome_word(Ok(&answer)), exit, error: None })
    }

    fn uncompiled(&self, level: &Level, limit: Limit, budget: &Budget) -> Report {
        let answer =
            Answer::stopped(limit, self.args.search.strategy.unwrap_or_default(), budget.idle_stats());
        self.unanswered(level, Ok(&answer), Cause::Stopped(limit, answer.strategy, answer.stats))
    }

    fn faulty(&self, level: &Level, error: Error) -> Report {
        self.unanswered(level, Err(&error), Cause::Faulty(&error))
    }

    fn unanswered(&self, level: &Level, result: Result<&Answer, &Error>, cause: Cause) -> Report {
        let output = match self.format {
            Format::Text => self.table.row(level, None, result),
            Format::Moves => String::new(),
            _ => self.data(&UnansweredRecord { level: Some(level), cause }),
        };
        if self.format == Format::Moves && !self.shared.control.is_stopped() {
            note_no_moves(&format!("level {}", level.number()), result);
        }
        let exit = result.map_or(Exit::BadInput, |answer| Exit::from(&answer.outcome));
        Report { output, outcome: outcome_word(result), exit, error: result.err().cloned() }
    }

    fn data(&self, record: &impl Serialize) -> String {
        let mut bytes = Vec::new();
        self.format.write(&mut bytes, record, |_| Ok(())).expect("memory takes any record");
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// The levels that have ended.
#[derive(Default)]
struct Progress {
    outcomes: Vec<String>,
    exits: Vec<Exit>,
    complaints: Complaints,
    /// By position, those that wait for an earlier level.
    held_back: BTreeMap<usize, String>,
    printed: usize,
}

impl Progress {
    /// Shows any new error, and gives the output.
    fn tally(&mut self, level: &Level, Report { output, outcome, exit, error }: Report) -> String {
        if let Some(error) = error {
            self.complaints.make(level, &error);
        }
        self.outcomes.push(outcome);
        self.exits.push(exit);
        output
    }

    fn print_in_order(&mut self, feed: &Feed, position: usize, output: String) {
        self.held_back.insert(position, output);
        while let Some(output) = self.held_back.remove(&self.printed) {
            feed.print(&output);
            self.printed += 1;
        }
    }
}
