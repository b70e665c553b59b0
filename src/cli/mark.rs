//! `rulesolve mark`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Serialize;

use super::exit::Exit;
use super::puzzle_args::PuzzleArgs;
use super::search_args::SearchArgs;
use super::terminal::Format;
use crate::course::{self, Slip};
use crate::error::{Error, Problem, grouped, plural, printable};
use crate::formats::answer_sheet::{Reader, Section, strategy_in};
use crate::formats::folder::files_under;
use crate::formats::input_file::{self, ANSWER};
use crate::formats::result::gist;
use crate::puzzle::Puzzle;
use crate::solve::{Options, Strategy};

const UNLABELLED: &str = "It does not say which strategy it traces.";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Text files, or folders of them, that list the states in the order taken
    #[arg(value_name = "ANSWER", help_heading = None, required = true)]
    answers: Vec<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Record {
    file: String,
    valid: bool,
    /// The first slip's.
    step: Option<usize>,
    message: String,
    /// For an answer that names its strategies.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Part>,
}

#[derive(Serialize)]
struct Part {
    strategy: Strategy,
    valid: bool,
    step: Option<usize>,
    message: String,
}

struct Marker<'a> {
    puzzle: &'a Puzzle,
    reader: Reader<'a>,
    options: Options,
    search: &'a SearchArgs,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let puzzle = match args.puzzle.load_within(&args.search.limits())? {
        Ok(puzzle) => puzzle,
        Err(stop) => return stop.report(format, &Vec::<()>::new()),
    };
    if args
        .search
        .strategy
        .is_some_and(|strategy| matches!(strategy, Strategy::Auto | Strategy::Linear | Strategy::Chase))
    {
        return Err(Problem::new("only a textbook search can be traced by hand")
            .hint("name one, as in `--strategy bfs`")
            .into());
    }
    let options =
        Options { limits: args.search.limits_for_each_run(), ..args.search.options(&puzzle.model)? };
    let marker =
        Marker { puzzle: &puzzle, reader: Reader::new(&puzzle.model), options, search: &args.search };
    let files: Vec<_> =
        args.answers.iter().map(|path| files_under(path, "answers")).flatten_ok().try_collect()?;
    let records: Vec<_> = files.iter().map(|path| marker.mark_file(path)).try_collect()?;
    if records.iter().all(|record| record.message == UNLABELLED) {
        return Err(Problem::new("no answer says which strategy it traces")
            .hint("give `--strategy`, or begin each answer with its name, as in `bfs: S A B`")
            .into());
    }
    let right = records.iter().filter(|record| record.valid).count();
    format.print(&records, |out| {
        for Record { file, valid, message, parts, .. } in &records {
            let verdict = if *valid { "right" } else { "wrong" };
            match &parts[..] {
                _ if *valid => writeln!(out, "{verdict}  {}{}", printable(file), strategies_in(parts))?,
                [] => writeln!(out, "{verdict}  {}: {message}", printable(file))?,
                parts => {
                    writeln!(out, "{verdict}  {}", printable(file))?;
                    parts.iter().try_for_each(|part| {
                        writeln!(out, "         {}: {}", part.strategy.name(), part.message)
                    })?;
                }
            }
        }
        writeln!(out, "\n{} of {} right.", grouped(right), plural(records.len(), "answer"))
    })?;
    Ok(if right == records.len() { Exit::Done } else { Exit::Refuted })
}

/// So that an answer which leaves a question out can be seen.
fn strategies_in(parts: &[Part]) -> String {
    let names = parts.iter().map(|part| part.strategy.name()).join(", ");
    if parts.is_empty() { names } else { format!(" ({names})") }
}

impl Marker<'_> {
    /// One student's unreadable file does not stop the marking of the others.
    fn mark_file(&self, path: &Path) -> Result<Record, Error> {
        let file = path.display().to_string();
        let wrong = |message: String| Record {
            file: file.clone(),
            valid: false,
            step: None,
            message,
            parts: Vec::new(),
        };
        let mut sections = match input_file::read(path, &ANSWER) {
            Ok(source) => self.reader.sections(&source.text),
            Err(error) if path.is_file() => {
                return Ok(wrong(format!("It cannot be read: {}.", gist(&error))));
            }
            Err(error) => return Err(error),
        };
        let is_labelled = sections[0].strategy.is_some();
        if let Some(asked) = self.search.strategy {
            sections.retain(|section| section.strategy.is_none_or(|own| own == asked));
            if sections.is_empty() {
                return Ok(wrong(format!("It has no answer for {}.", asked.name())));
            }
        }
        let by_name = || strategy_in(path.file_stem()?.to_str()?);
        let mut parts = Vec::new();
        for section in &sections {
            let Some(strategy) = section.strategy.or(self.search.strategy).or_else(by_name) else {
                return Ok(wrong(UNLABELLED.to_owned()));
            };
            parts.push(self.mark_section(section, strategy)?);
        }
        let Part { strategy, valid, step, message } =
            parts.iter().find(|part| !part.valid).unwrap_or(&parts[0]);
        let message = if parts.len() > 1 && !valid {
            format!("{}: {message}", strategy.name())
        } else {
            message.clone()
        };
        Ok(Record {
            file,
            valid: *valid,
            step: *step,
            message,
            parts: if is_labelled { parts } else { Vec::new() },
        })
    }

    fn mark_section(&self, section: &Section, strategy: Strategy) -> Result<Part, Error> {
        let options = Options { strategy, ..self.options.clone() };
        Ok(match course::mark(self.puzzle, &options, self.search.ties.is_some(), section)? {
            None => Part { strategy, valid: true, step: None, message: "Every step is right.".to_owned() },
            Some(Slip { step, message }) => {
                Part { strategy, valid: false, step: Some(step), message: format!("Step {step}: {message}") }
            }
        })
    }
}
