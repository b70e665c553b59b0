//! `rulesolve mark`: reads each answer into a section for each strategy, and marks each section against a real
//! search. A file gets the mark of its worst section. One that cannot be read never stops the marking of the others.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Serialize;

use super::exit::Exit;
use super::puzzle_args::PuzzleArgs;
use super::search_args::SearchArgs;
use super::terminal::Format;
use crate::app::course;
use crate::app::course::Verdict;
use crate::app::import::answer_sheet::{Reader, Section, strategy_in};
use crate::app::import::folder::files_under;
use crate::app::import::input_file;
use crate::app::import::input_file::ANSWER;
use crate::app::puzzle::Puzzle;
use crate::app::record::result::gist;
use crate::app::view::report::words::stopped_by;
use crate::engine::budget::{Budget, Control};
use crate::engine::solver::{Options, Strategy};
use crate::language::error::{Error, Problem, grouped, plural, printable};

#[derive(clap::Args)]
#[command(
    mut_arg("strategy", |arg| arg.help("Mark only this strategy [default: those that each answer or its file's name gives]")),
    mut_arg("ties", |arg| arg.help("Accept only this way of breaking ties [default: any way is accepted]"))
)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Text files, or folders of them, that list the states in the order taken
    #[arg(value_name = "ANSWER", help_heading = None, required = true)]
    answers: Vec<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

struct MarkedFile {
    file: String,
    /// The mark of its worst part.
    mark: Mark,
    /// A part for each strategy, if the answer names its strategies.
    parts: Vec<Part>,
}

struct Part {
    /// `None` for states that stand under no strategy.
    strategy: Option<Strategy>,
    mark: Mark,
}

#[derive(Clone)]
struct Mark {
    /// `None` for what could not be read, or met a limit.
    valid: Option<bool>,
    /// The step of the first slip.
    step: Option<usize>,
    message: String,
    exit: Exit,
    /// Whether the message tells of something that was left unmarked.
    has_note: bool,
    /// Whether the only obstacle to marking was that no strategy is named.
    lacks_strategy: bool,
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
    if args.search.strategy.is_some_and(|strategy| !strategy.is_textbook()) {
        return Err(Problem::new("only a textbook search can be traced by hand")
            .hint("name one, as in `--strategy bfs`")
            .into());
    }
    let options = args.search.options(&puzzle.model)?;
    let marker =
        Marker { puzzle: &puzzle, reader: Reader::new(&puzzle.model), options, search: &args.search };
    let files: Vec<_> =
        args.answers.iter().map(|path| files_under(path, "answers")).flatten_ok().try_collect()?;
    let marked_files: Vec<_> = files.iter().map(|path| marker.mark_file(path)).try_collect()?;
    if marked_files.iter().all(|marked| marked.mark.lacks_strategy && marked.parts.is_empty()) {
        return Err(Problem::new("no answer says which strategy it traces")
            .hint("give `--strategy`, or begin each answer with its name, as in `bfs: S A B`")
            .into());
    }
    let data = marked_files.iter().map(FileRecord::new).collect_vec();
    format.print(&data, |out| write_report(out, &marked_files))?;
    Ok(Exit::most_severe(Exit::SEARCH_SEVERITY, marked_files.iter().map(|marked| marked.mark.exit)))
}

fn write_report(out: &mut dyn Write, marked_files: &[MarkedFile]) -> io::Result<()> {
    for MarkedFile { file, mark, parts } in marked_files {
        let heading = format!("{}  {}", verdict_word(mark.exit), printable(file));
        let is_plainly_right = mark.exit == Exit::Done && !mark.has_note;
        match &parts[..] {
            [] if is_plainly_right => writeln!(out, "{heading}")?,
            [] => writeln!(out, "{heading}: {}", mark.message)?,
            // The strategies are listed so that an answer which leaves a question out can be seen.
            parts if is_plainly_right => {
                writeln!(out, "{heading} ({})", parts.iter().map(Part::name).join(", "))?
            }
            parts => {
                writeln!(out, "{heading}")?;
                for part in parts {
                    writeln!(out, "         {}: {}", part.name(), part.mark.message)?;
                }
            }
        }
    }
    let count = |exit| marked_files.iter().filter(|marked| marked.mark.exit == exit).count();
    write!(out, "\n{} of {} right", grouped(count(Exit::Done)), plural(marked_files.len(), "answer"))?;
    for exit in [Exit::BadInput, Exit::Stopped].into_iter().filter(|&exit| count(exit) > 0) {
        write!(out, ", {} {}", grouped(count(exit)), verdict_word(exit))?;
    }
    writeln!(out, ".")
}

fn verdict_word(exit: Exit) -> &'static str {
    match exit {
        Exit::Done => "right",
        Exit::Refuted => "wrong",
        Exit::BadInput => "unread",
        Exit::Stopped | Exit::Interrupted => "unmarked",
    }
}

impl Part {
    fn name(&self) -> &'static str {
        self.strategy.map_or("no strategy", Strategy::name)
    }
}

/// A marked file as JSON and RON give it.
#[derive(Serialize)]
struct FileRecord<'a> {
    file: &'a str,
    valid: Option<bool>,
    step: Option<usize>,
    message: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<PartRecord<'a>>,
}

#[derive(Serialize)]
struct PartRecord<'a> {
    strategy: Option<Strategy>,
    valid: Option<bool>,
    step: Option<usize>,
    message: &'a str,
}

impl<'a> FileRecord<'a> {
    fn new(MarkedFile { file, mark, parts }: &'a MarkedFile) -> Self {
        let parts = parts.iter().map(PartRecord::new).collect();
        Self { file, valid: mark.valid, step: mark.step, message: &mark.message, parts }
    }
}

impl<'a> PartRecord<'a> {
    fn new(Part { strategy, mark }: &'a Part) -> Self {
        Self { strategy: *strategy, valid: mark.valid, step: mark.step, message: &mark.message }
    }
}

impl From<Verdict> for Mark {
    fn from(verdict: Verdict) -> Self {
        let (valid, step, message, exit) = match verdict {
            Verdict::Right => (Some(true), None, "Every step is right.".to_owned(), Exit::Done),
            Verdict::Wrong { step, message } => (Some(false), step, message, Exit::Refuted),
            Verdict::Unread(reason) => (None, None, format!("Not marked: {reason}."), Exit::BadInput),
            Verdict::Stopped(limit) => {
                (None, None, format!("Not marked: {}.", stopped_by(limit)), Exit::Stopped)
            }
        };
        Self { valid, step, message, exit, has_note: false, lacks_strategy: false }
    }
}

impl Marker<'_> {
    /// One student's unreadable file does not stop the marking of the others.
    fn mark_file(&self, path: &Path) -> Result<MarkedFile, Error> {
        let file = path.display().to_string();
        let whole =
            |verdict: Verdict| Ok(MarkedFile { file: file.clone(), mark: verdict.into(), parts: Vec::new() });
        let source = match input_file::read(path, &ANSWER) {
            Ok(source) => source,
            Err(error) if path.is_file() => return whole(Verdict::Unread(gist(&error).to_owned())),
            Err(error) => return Err(error),
        };
        let budget = Budget::new(&self.options.limits, &Control::default());
        let read = budget.check().and_then(|()| budget.enforce(|| self.reader.sections(&source.text)));
        let sections = match read {
            Ok(sections) => sections,
            Err(limit) => return whole(Verdict::Stopped(limit)),
        };
        let is_labelled = sections.iter().any(|section| section.strategy.is_some());
        // What stands under no strategy is for the one that was asked for, unless that has a section of its own.
        let implied = self.search.strategy.or_else(|| strategy_in(path.file_stem()?.to_str()?));
        let implied = implied.filter(|_| sections.iter().all(|section| section.strategy != implied));
        let mut parts = Vec::new();
        for section in &sections {
            let strategy = section.strategy.or(implied);
            if strategy.zip(self.search.strategy).is_none_or(|(own, asked)| own == asked) {
                parts.push(Part { strategy, mark: self.mark_section(section, strategy)? });
            }
        }
        let exit = Exit::most_severe(Exit::SEARCH_SEVERITY, parts.iter().map(|part| part.mark.exit));
        let Some(worst) = parts.iter().find(|part| part.mark.exit == exit) else {
            let asked = self.search.strategy.unwrap_or_default().name();
            if let Some(reason) = sections.iter().find_map(|section| section.unread.clone()) {
                return whole(Verdict::Unread(reason));
            }
            return whole(Verdict::Wrong { step: None, message: format!("It has no answer for {asked}.") });
        };
        let mut mark = Mark { has_note: parts.iter().any(|part| part.mark.has_note), ..worst.mark.clone() };
        if parts.len() > 1 && exit != Exit::Done {
            mark.message = format!("{}: {}", worst.name(), mark.message);
        }
        Ok(MarkedFile { file, mark, parts: if is_labelled { parts } else { Vec::new() } })
    }

    fn mark_section(&self, section: &Section, strategy: Option<Strategy>) -> Result<Mark, Error> {
        let Some(strategy) = strategy else {
            let reason = section.unread.as_deref().unwrap_or("it does not say which strategy it traces");
            let mark = Mark::from(Verdict::Unread(reason.to_owned()));
            return Ok(Mark { lacks_strategy: section.unread.is_none(), ..mark });
        };
        if section.strategy.is_none() && section.states.is_empty() && section.unread.is_none() {
            return Ok(Verdict::Unread("it names no state".to_owned()).into());
        }
        let options = Options { strategy, ..self.options.clone() };
        let mut mark =
            Mark::from(match course::mark(self.puzzle, &options, self.search.ties.is_some(), section) {
                // One student's choice of strategy does not stop the marking of the others.
                Err(error) if self.search.strategy.is_none() => Verdict::Unread(gist(&error).to_owned()),
                marked => marked?,
            });
        if let [first, others @ ..] = &section.working[..] {
            let lines =
                others.last().map_or(format!("line {first}"), |last| format!("lines {first} to {last}"));
            mark.message += &format!(" The working in {lines} is not marked.");
            mark.has_note = true;
        }
        Ok(mark)
    }
}
