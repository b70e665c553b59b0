//! `rulesolve test`.

mod trial;

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::exit::Exit;
use super::progress::attend;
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
use trial::{Status, Trial};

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
    expectations: Vec<Trial>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let mut files = Vec::new();
    for name in args.puzzles.iter().take_while(|_| !interrupt::was_pressed()) {
        let (expectations, error) = match try_file(args, name) {
            Ok(trials) => (trials, None),
            Err(error) => {
                terminal::complain(&error);
                (Vec::new(), Some(error.to_string()))
            }
        };
        let file = FileRecord { file: name, expectations, error };
        if format == Format::Text {
            terminal::print(|out| write_file(out, &file))?;
        }
        files.push(file);
    }
    let tally = files.iter().flat_map(|file| &file.expectations).counts_by(|trial| trial.status);
    let count = |status| tally.get(&status).copied().unwrap_or(0);
    let broken = files.iter().filter(|file| file.error.is_some()).count();
    format.print(&Record { version: VERSION, files }, |out| {
        let mut parts = vec![format!("{} passed, {} failed", count(Status::Passed), count(Status::Failed))];
        parts.extend(
            (count(Status::Undecided) > 0).then(|| format!("{} undecided", count(Status::Undecided))),
        );
        if broken > 0 {
            parts.push(format!("{} with errors", plural(broken, "file")));
        }
        writeln!(out, "\n{}.", parts.join(", "))
    })?;
    Ok(match (broken, count(Status::Failed), count(Status::Undecided)) {
        (1.., _, _) => Exit::BadInput,
        (_, 1.., _) => Exit::Refuted,
        (_, _, 1..) => Exit::Stopped,
        _ => Exit::Done,
    })
}

fn try_file(args: &Args, name: &str) -> Result<Vec<Trial>, Error> {
    let rules = read_rules(name)?;
    let limits = args.search.limits_for_each_run();
    let compile = || {
        let chosen = args.setup.read(&rules)?;
        let puzzle = chosen.load()?;
        Ok((lines_to_try(&args.setup, &chosen, &puzzle)?, puzzle, chosen))
    };
    let (lines, puzzle, chosen) = match limited::compile(&limits, compile)? {
        Ok(compiled) => compiled,
        // Which lines the file has is not known, so one trial stands for them all.
        Err(stop) => {
            let expect = "every `expect` line".to_owned();
            return Ok(vec![Trial { line: 1, expect, status: Status::Undecided, found: stop.reason() }]);
        }
    };
    let options = Options { limits, ..args.search.options(&puzzle.model)? };
    attend(&options.control, || trial::try_all(&lines, &puzzle, &chosen, &options))
}

/// Choosing one of the file's own levels leaves out the lines about the others.
fn lines_to_try(args: &SetupArgs, chosen: &Chosen, puzzle: &Puzzle) -> Result<Vec<Expectation>, Error> {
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
    for Trial { line, expect, status, found } in &file.expectations {
        let place = format!("{name}:{line}  {}", printable(expect));
        match status {
            Status::Passed => writeln!(out, "ok         {place}")?,
            Status::Failed => writeln!(out, "FAILED     {place}, but {found}")?,
            Status::Undecided => writeln!(out, "UNDECIDED  {place}: {found}")?,
        }
    }
    Ok(())
}
