//! `--trace`, `--table`, `--dot` and `--html`: the ways of watching a search.
//!
//! A text trace is printed as the search goes. For every other output the events are recorded, up to a limit on
//! memory, and written once the search has ended.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::exit::Exit;
use super::files::Files;
use super::output_kind::OutputKind;
use super::progress::with_progress;
use super::search_args::parse_positive;
use super::terminal::{self, Format};
use super::{interrupt, limited, output_file};
use crate::app::puzzle::Puzzle;
use crate::app::record::data::Lazy;
use crate::app::record::result::{ResultRecord, open_record};
use crate::app::view::report::board::Artist;
use crate::app::view::watch::diagram::dot::Picture;
use crate::app::view::watch::graph::Graph;
use crate::app::view::watch::recording::{Allowance, PAGE_ALLOWANCE, Recording};
use crate::app::view::watch::trace::Trace;
use crate::app::view::watch::{dot, page, saved_events, table};
use crate::engine::budget::Budget;
use crate::engine::solver::{Answer, Event, Options, Outcome};
use crate::language::error::{Error, printable};
use crate::language::model::Model;

/// The most memory for events that are held until the search ends.
const RECORDING_BYTES: usize = 128 << 20;

/// Nobody reads a longer table, and each row may list a frontier.
const TABLE_STEPS: usize = 1000;

#[derive(clap::Args)]
#[command(next_help_heading = "Watching", group = clap::ArgGroup::new("steps").multiple(true))]
pub struct WatchArgs {
    /// Show each step of the search: the state taken, its successors and the frontier
    #[arg(long, group = "steps")]
    trace: bool,
    /// Show the search as a table: the state taken, its g, h and f, the frontier and the closed set
    #[arg(long, group = "steps")]
    table: bool,
    /// Cut the trace or the table after N steps [default: 1000 for the table]
    #[arg(long, value_name = "N", requires = "steps", value_parser = parse_positive)]
    trace_steps: Option<usize>,
    #[command(flatten)]
    graph: GraphArgs,
    /// Write a page that replays the answer and the search, and needs no server
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Watching")]
pub struct GraphArgs {
    /// Write the states and moves for Graphviz; - is standard output
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Cut the graph at N states
    #[arg(long, value_name = "N", requires = "dot", default_value = "300", value_parser = parse_positive)]
    dot_size: usize,
}

/// What is kept of a search for each output that is written after it.
pub struct Recordings {
    trace: Option<Recording>,
    table: Option<Recording>,
    graph: Option<Recording>,
    page: Option<Recording>,
}

impl WatchArgs {
    /// Solves the puzzle, and prints a text trace as it goes.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        format: Format,
    ) -> Result<(Answer, Recordings), Error> {
        let bytes = options.limits.memory.map_or(RECORDING_BYTES, |limit| RECORDING_BYTES.min(limit / 2));
        let steps = self.trace_steps.unwrap_or(usize::MAX);
        let as_text = self.trace && format == Format::Text;
        let mut kept = Recordings {
            trace: (self.trace && format.is_data()).then(|| Recording::new(Allowance::new(steps, bytes))),
            table: self
                .table
                .then(|| Recording::new(Allowance::new(self.trace_steps.unwrap_or(TABLE_STEPS), bytes))),
            graph: self.graph.dot.is_some().then(|| Recording::new(Allowance::new(usize::MAX, bytes))),
            page: self.html.is_some().then(|| Recording::new(PAGE_ALLOWANCE)),
        };
        let answer = if as_text {
            trace_to_stdout(puzzle, options, steps, &mut kept)?
        } else if kept.all().next().is_some() {
            with_progress(&options.control, || {
                puzzle.watch(options, &mut |event| kept.keep(&puzzle.model, &event))
            })?
        } else {
            with_progress(&options.control, || puzzle.solve(options))?
        };
        Ok((answer, kept))
    }

    pub fn add_to(&self, files: Files) -> Files {
        self.graph.add_to(files).replacing(OutputKind::Page, "--html", &self.html)
    }

    /// Gives an exit code if a limit cut a file short.
    pub fn write_files(
        &self,
        puzzle: &Puzzle,
        answer: &Answer,
        kept: &Recordings,
        options: &Options,
    ) -> Result<Option<Exit>, Error> {
        let mut cut = None;
        if let Some(recording) = &kept.graph
            && !self.graph.write_whole(puzzle, Some(recording), Some(answer), options)?
        {
            let budget = limited::output_budget(options).halved();
            let graph = Graph::searched(&puzzle.model, recording, self.graph.dot_size, &budget);
            cut = self.graph.write(puzzle, graph, Some(answer), options)?;
        }
        if let Some((path, recording)) = self.html.as_ref().zip(kept.page.as_ref()) {
            let budget = limited::output_budget(options);
            let fill = |out: &mut dyn Write| page::write(out, puzzle, recording, answer, &budget);
            match budget.enforce(|| output_file::write(path, fill)) {
                Ok(written) => written?,
                Err(limit) => {
                    let what = printable(&format!("{} was not written", path.display()));
                    cut = Some(limited::cut_short(&what, limit, options));
                }
            }
        }
        Ok(cut)
    }

    pub fn traces(&self) -> bool {
        self.trace || self.table
    }

    pub fn is_wanted(&self) -> bool {
        self.traces() || self.graph.is_wanted() || self.html.is_some()
    }
}

fn trace_to_stdout(
    puzzle: &Puzzle,
    options: &Options,
    steps: usize,
    kept: &mut Recordings,
) -> Result<Answer, Error> {
    let mut trace = Trace::new(Artist::new(&puzzle.model, terminal::colour()));
    let mut allowance = Allowance::new(steps, usize::MAX);
    let mut is_cut = false;
    let mut written = Ok(());
    let mut out = io::BufWriter::new(io::stdout());
    let mut watcher = |event: Event| {
        is_cut = written.is_err() || !allowance.admits(&puzzle.model, &event);
        if !is_cut {
            written = trace.write(&mut out, &event).and_then(|()| out.flush());
        }
        // With nobody reading and no file to write, the rest of the search would be wasted.
        if written.is_err() && kept.all().next().is_none() {
            options.control.stop();
        }
        let flow = kept.keep(&puzzle.model, &event);
        if is_cut { flow } else { ControlFlow::Continue(()) }
    };
    let answer = interrupt::stoppable(&options.control, || puzzle.watch(options, &mut watcher))?;
    terminal::print(|out| written.and_then(|()| trace.write_end(out, is_cut)))?;
    Ok(answer)
}

impl GraphArgs {
    /// Writes the graph of the reachable states, if it was asked for. Gives an exit code if a limit cut it.
    pub fn write_reachable(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        has_goal: bool,
    ) -> Result<Option<Exit>, Error> {
        if self.dot.is_none() {
            return Ok(None);
        }
        let answer =
            has_goal.then(|| with_progress(&options.control, || puzzle.solve(options))).transpose()?;
        if self.write_whole(puzzle, None, answer.as_ref(), options)? {
            return Ok(None);
        }
        let graph = Graph::reachable(&puzzle.model, self.dot_size, &limited::output_budget(options).halved());
        self.write(puzzle, graph.map_err(|fault| puzzle.blame(&fault))?, answer.as_ref(), options)
    }

    pub fn is_wanted(&self) -> bool {
        self.dot.is_some()
    }

    pub fn add_to(&self, files: Files) -> Files {
        files.replacing(OutputKind::Graph, "--dot", &self.dot)
    }

    /// Writes the file's own `graph`, if it has one that fits.
    fn write_whole(
        &self,
        puzzle: &Puzzle,
        search: Option<&Recording>,
        answer: Option<&Answer>,
        options: &Options,
    ) -> Result<bool, Error> {
        let Some((path, picture)) = self.dot.as_ref().zip(Picture::new(puzzle, self.dot_size)) else {
            return Ok(false);
        };
        output_file::write(path, |out| picture.write(out, search, answer, options.heuristic.as_deref()))?;
        Ok(true)
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        mut graph: Graph,
        answer: Option<&Answer>,
        options: &Options,
    ) -> Result<Option<Exit>, Error> {
        let Some(path) = &self.dot else { return Ok(None) };
        let budget = limited::output_budget(options);
        if let Some(Outcome::Solved(solution)) = answer.map(|answer| &answer.outcome) {
            graph.mark(&puzzle.model, &solution.moves, self.dot_size, &budget.halved());
        }
        graph.show_start(&puzzle.model);
        let mut stopped = None;
        output_file::write(path, |out| {
            dot::write(out, puzzle, &graph, &budget).map(|limit| stopped = limit)
        })?;
        let cut = printable(&format!("The graph in {} is cut", path.display()));
        if let Some(limit) = graph.stopped.or(stopped) {
            return Ok(Some(limited::cut_short(&cut, limit, options)));
        }
        if graph.is_cut {
            terminal::note(&format!("{cut}; --dot-size is {}.", self.dot_size));
        }
        Ok(None)
    }
}

impl Recordings {
    /// A result that also holds the trace, if there is one, as far as the budget lasts.
    pub fn beside<'a>(
        &'a self,
        model: &'a Model,
        result: ResultRecord<'a>,
        budget: Budget,
    ) -> impl Serialize + 'a {
        TracedResult { model, result, trace: self.trace.as_ref(), table: self.table.as_ref(), budget }
    }

    pub fn write_table(&self, out: &mut dyn Write, model: &Model) -> io::Result<()> {
        self.table.iter().try_for_each(|recording| table::write(out, model, recording))
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Recording> {
        [&mut self.trace, &mut self.table, &mut self.graph, &mut self.page].into_iter().flatten()
    }

    fn keep(&mut self, model: &Model, event: &Event) -> ControlFlow<()> {
        for recording in self.all() {
            recording.keep(model, event);
        }
        if self.all().all(|recording| recording.is_cut) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

struct TracedResult<'a> {
    model: &'a Model,
    result: ResultRecord<'a>,
    trace: Option<&'a Recording>,
    table: Option<&'a Recording>,
    budget: Budget,
}

impl Serialize for TracedResult<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = open_record(serializer)?;
        self.result.write_fields(&mut record)?;
        if let Some(trace) = self.trace {
            let events = || saved_events::records(self.model, trace, &self.budget);
            record.serialize_field("trace", &Lazy(events))?;
        }
        if let Some(recording) = self.table {
            record.serialize_field("steps", &Lazy(|| table::records(self.model, recording)))?;
            record.serialize_field("steps_cut", &recording.is_cut)?;
        }
        record.end()
    }
}
