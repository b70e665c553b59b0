//! `rulesolve test`: checks the `expect` lines of each file, and reports each as passed, failed or undecided.

mod expectations;

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::exit::Exit;
use super::progress::with_progress;
use super::puzzle_args::{Chosen, SetupArgs, read_rules};
use super::search_args::SearchArgs;
use super::terminal::{self, Format};
use super::{interrupt, limited};
use crate::app::puzzle::Puzzle;
use crate::app::record::data::VERSION;
use crate::engine::solver::Options;
use crate::language::compile::Level;
use crate::language::error::{Error, plural, printable};
use crate::language::model::Expectation;
use expectations::{Status, TestResult};

#[derive(clap::Args)]
pub struct Args {
    /// Rule files or bundled puzzles
    #[arg(required = true, value_name = "PUZZLE", value_hint = clap::ValueHint::FilePath)]
    puzzles: Vec<String>,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Record<'a> {
    version: u64,
    files: Vec<FileRecord<'a>>,
}

#[derive(Serialize)]
struct FileRecord<'a> {
    file: &'a str,
    expectations: Vec<TestResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let mut files = Vec::new();
    for name in args.puzzles.iter().take_while(|_| !interrupt::was_pressed()) {
        let (expectations, error) = match test_file(args, name) {
            Ok(results) => (results, None),
            Err(error) => {
                terminal::show_error(&error);
                (Vec::new(), Some(error.to_string()))
            }
        };
        let file = FileRecord { file: name, expectations, error };
        if format == Format::Text {
            terminal::print(|out| write_file(out, &file))?;
        }
        files.push(file);
    }
    let by_status = files.iter().flat_map(|file| &file.expectations).counts_by(|result| result.status);
    let count = |status| by_status.get(&status).copied().unwrap_or(0);
    let broken = files.iter().filter(|file| file.error.is_some()).count();
    format.print(&Record { version: VERSION, files }, |out| {
        let mut parts = vec![format!("{} passed, {} failed", count(Status::Passed), count(Status::Failed))];
        if count(Status::Undecided) > 0 {
            parts.push(format!("{} undecided", count(Status::Undecided)));
        }
        if broken > 0 {
            parts.push(format!("{} with errors", plural(broken, "file")));
        }
        writeln!(out, "\n{}.", parts.join(", "))
    })?;
    Ok(if broken > 0 {
        Exit::BadInput
    } else if count(Status::Failed) > 0 {
        Exit::Refuted
    } else if count(Status::Undecided) > 0 {
        Exit::Stopped
    } else {
        Exit::Done
    })
}

fn test_file(args: &Args, name: &str) -> Result<Vec<TestResult>, Error> {
    let rules = read_rules(name)?;
    let limits = args.search.limits_for_each_run();
    let compile = || {
        let chosen = args.setup.read(&rules)?;
        let puzzle = chosen.load()?;
        Ok((lines_to_check(&args.setup, &chosen, &puzzle)?, puzzle, chosen))
    };
    let (lines, puzzle, chosen) = match limited::compile(&limits, compile)? {
        Ok(compiled) => compiled,
        // Which lines the file has is not known, so one result stands for them all.
        Err(stop) => {
            let expect = "every `expect` line".to_owned();
            return Ok(vec![TestResult { line: 1, expect, status: Status::Undecided, found: stop.reason() }]);
        }
    };
    let options = Options { limits, ..args.search.options(&puzzle.model)? };
    with_progress(&options.control, || expectations::check_all(&lines, &puzzle, &chosen, &options))
}

/// Choosing one of the file's own levels leaves out the lines about the others.
fn lines_to_check(args: &SetupArgs, chosen: &Chosen, puzzle: &Puzzle) -> Result<Vec<Expectation>, Error> {
    let Some(level) = puzzle.chosen_level() else { return Ok(puzzle.model.expectations.clone()) };
    let mut lines = args.load_unchanged(&chosen.book)?.model.expectations;
    if args.level.is_some() && args.levels.is_none() {
        let default = chosen.book.default_level().map(Level::number);
        lines.retain(|line| line.level.or(default) == Some(level.number()));
    }
    Ok(lines)
}

fn write_file(out: &mut dyn Write, file: &FileRecord) -> io::Result<()> {
    let name = printable(file.file);
    if file.error.is_some() {
        return writeln!(out, "ERROR      {name}");
    } else if file.expectations.is_empty() {
        return writeln!(out, "empty      {name} has no `expect` lines");
    }
    for TestResult { line, expect, status, found } in &file.expectations {
        let place = format!("{name}:{line}  {}", printable(expect));
        match status {
            Status::Passed => writeln!(out, "ok         {place}")?,
            Status::Failed => writeln!(out, "FAILED     {place}, but {found}")?,
            Status::Undecided => writeln!(out, "UNDECIDED  {place}: {found}")?,
        }
    }
    Ok(())
}
