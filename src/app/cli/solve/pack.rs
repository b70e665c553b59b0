//! What `solve` does with each level of a pack, and how it writes the answers.
//!
//! An answer is printed as soon as it can be and then dropped, so memory does not grow with the pack. Rows of text
//! come as the levels end. Data and lines of moves wait for the earlier levels, since their order has a meaning.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use serde::Serialize;

use super::args::Args;
use super::moves::{moves_line, note_no_moves};
use crate::app::cli::exit::Exit;
use crate::app::cli::limited;
use crate::app::cli::pack_run::{PackRun, Unfinished};
use crate::app::cli::puzzle_args::{CHOOSE_ONE, read_rules};
use crate::app::cli::terminal::{self, Format};
use crate::app::puzzle::Puzzle;
use crate::app::record::data::list_item;
use crate::app::record::result::{Cause, ResultRecord, UnansweredRecord};
use crate::app::view::report::levels::LevelTable;
use crate::app::view::report::words::outcome_word;
use crate::engine::budget::{Limit, Stats};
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
    let options = args.search.resources();
    let chosen = match limited::compile(&options.limits, || args.puzzle.setup.read_levels(&rules))? {
        Ok(chosen) => chosen,
        Err(stop) => return stop.report(format, &Vec::<()>::new()),
    };
    let levels = &chosen.levels;
    let run = PackRun::in_parallel(&chosen, options, began);
    let solver =
        LevelSolver { args, format, run: &run, table: LevelTable::new(levels), warned: Mutex::default() };
    if format == Format::Text {
        run.print(&solver.table.heading());
    }
    let queue = Mutex::new(OrderedOutput::default());
    let endings = run.map(levels, |position, level| {
        let LevelReport { output, outcome, exit } = solver.report_on(level);
        let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
        match format {
            Format::Text => run.print(&output),
            Format::Moves => queue.print(&run, position, output),
            _ => queue.print(&run, position, list_item(&output, position, levels.len())),
        }
        (outcome, exit)
    });
    let (outcomes, exits): (Vec<String>, Vec<Exit>) = endings.into_iter().unzip();
    if format == Format::Text {
        run.print(&format!("\n{}\n", run.total(outcomes)));
    }
    run.check_output()?;
    Ok(Exit::most_severe(Exit::SEARCH_SEVERITY, exits))
}

/// Solves one level at a time, and puts its answer in the format that was asked for.
struct LevelSolver<'a> {
    args: &'a Args,
    format: Format,
    run: &'a PackRun<'a>,
    table: LevelTable,
    /// The warnings that have been shown. Those about a whole game come with each of its levels.
    warned: Mutex<Vec<Problem>>,
}

struct LevelReport {
    /// The level's row, line of moves or record.
    output: String,
    /// The word under which the closing sentence counts the level.
    outcome: String,
    exit: Exit,
}

impl LevelSolver<'_> {
    fn report_on(&self, level: &Level) -> LevelReport {
        match self.run.on_level(level, |puzzle, options| self.search(level, puzzle, options)) {
            Ok(report) => report,
            Err(Unfinished::NotBegun(stats)) => {
                let report = self.uncompiled(level, Limit::Interrupted, stats);
                let output = if self.format.is_data() { report.output } else { String::new() };
                LevelReport { output, outcome: "not begun".to_owned(), ..report }
            }
            Err(Unfinished::Stopped(limit, stats)) => self.uncompiled(level, limit, stats),
            Err(Unfinished::Faulty(error)) => {
                let report = self.unanswered(level, Err(&error), Cause::Faulty(&error));
                self.run.show_error(level, &error);
                report
            }
        }
    }

    /// A slip in a game changes what is played, so it is shown whatever the outcome.
    fn warn_of_game(&self, puzzle: &Puzzle) {
        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        let new: Vec<_> =
            puzzle.warnings.iter().filter(|warning| !warned.contains(warning)).cloned().collect();
        if !new.is_empty() {
            warned.extend_from_slice(&new);
            terminal::show_error(&Error::in_source(puzzle.source(), new));
        }
    }

    fn search(&self, level: &Level, puzzle: &Puzzle, resources: Options) -> Result<LevelReport, Error> {
        if puzzle.model.game().is_some() {
            self.warn_of_game(puzzle);
        }
        let Options { limits, threads, thread_share, control, .. } = resources;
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
            _ => match limited::output_budget(&options).enforce(|| data(true)) {
                Ok(output) => output,
                Err(limit) => {
                    let what = format!("The solution of {subject} is given without its boards");
                    exit = limited::cut_short(&what, limit, &options);
                    data(false)
                }
            },
        };
        Ok(LevelReport { output, outcome: outcome_word(Ok(&answer)), exit })
    }

    fn uncompiled(&self, level: &Level, limit: Limit, stats: Stats) -> LevelReport {
        let answer = Answer::stopped(limit, self.args.search.strategy.unwrap_or_default(), stats);
        self.unanswered(level, Ok(&answer), Cause::Stopped(limit, answer.strategy, answer.stats))
    }

    fn unanswered(&self, level: &Level, result: Result<&Answer, &Error>, cause: Cause) -> LevelReport {
        let output = match self.format {
            Format::Text => self.table.row(level, None, result),
            Format::Moves => String::new(),
            _ => self.data(&UnansweredRecord { level: Some(level), cause }),
        };
        if self.format == Format::Moves && !self.run.is_interrupted() {
            note_no_moves(&format!("level {}", level.number()), result);
        }
        let exit = result.map_or(Exit::BadInput, |answer| Exit::from(&answer.outcome));
        LevelReport { output, outcome: outcome_word(result), exit }
    }

    fn data(&self, record: &impl Serialize) -> String {
        let mut bytes = Vec::new();
        self.format.write(&mut bytes, record, |_| Ok(())).expect("memory takes any record");
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// Prints the levels' outputs in the order of the levels, in whatever order they arrive.
#[derive(Default)]
struct OrderedOutput {
    /// The outputs that wait for an earlier level, by position.
    waiting: BTreeMap<usize, String>,
    printed: usize,
}

impl OrderedOutput {
    fn print(&mut self, run: &PackRun, position: usize, output: String) {
        self.waiting.insert(position, output);
        while let Some(output) = self.waiting.remove(&self.printed) {
            run.print(&output);
            self.printed += 1;
        }
    }
}
