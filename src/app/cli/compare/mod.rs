//! `rulesolve compare`: runs every strategy on every board, side by side, and writes the results as a table, data,
//! CSV or charts.

mod boards;
mod runs;

use std::path::PathBuf;
use std::sync::OnceLock;

use itertools::Itertools;

use super::exit::Exit;
use super::files::Files;
use super::output_kind::OutputKind;
use super::progress::with_status;
use super::puzzle_args::PuzzleArgs;
use super::search_args::SearchArgs;

use super::terminal::{self, Format, LevelErrors, LiveOutput};
use super::{interrupt, limited, output_file};
use crate::app::import::folder::files_in;
use crate::app::record::comparison::{Comparison, Entry, Run};
use crate::app::record::result::gist;
use crate::app::view::report::levels::LevelTable;
use crate::app::view::report::{charts, comparison};
use crate::engine::budget::{Limit, Stats};
use crate::engine::portfolio::SideBySide;
use crate::engine::solver::{Answer, Options};
use crate::language::error::Error;

#[derive(clap::Args)]
pub struct Args {
    /// STRATEGY[:HEURISTIC][:ORDER], such as astar:hamming or bfs:R,D,U,L; may be repeated, and + joins
    /// alternatives, as in bfs+dfs:RDUL+LURD [default: the textbook set, for 10 seconds each]
    #[arg(long = "run", value_name = "RUN")]
    runs: Vec<String>,
    /// Write a row for each board and run; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// What stands between the fields of --csv: one character, `space` or `tab`
    #[arg(long, value_name = "CHAR", default_value = ",", value_parser = parse_separator, requires = "csv")]
    separator: u8,
    /// Write a page of charts; - is standard output
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Leave the pictures out of JSON and RON
    #[arg(long)]
    no_path: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Board files, or folders of them [default: the puzzle's own start]
    #[arg(id = "boards", value_name = "BOARD", help_heading = None, conflicts_with = "start")]
    boards: Vec<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        // A folder that cannot be listed is reported when the boards are loaded.
        let named = self.puzzle.setup.board.iter().chain(&self.boards);
        Files::of_puzzle(&self.puzzle)
            .reading("the board file", named.flat_map(|path| files_in(path, "boards")).flatten())
            .replacing(OutputKind::Comparison, "--csv", &self.csv)
            .replacing(OutputKind::Page, "--html", &self.html)
    }
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let limits = args.search.limits_for_each_run();
    let (own, mut entries) = match boards::load(&args.puzzle, &args.boards, &limits)? {
        Ok(loaded) => loaded,
        Err(stop) => return stop.report(format, &Vec::<()>::new()),
    };
    let options = Options { limits, ..args.search.shared_options(&own.model)? };
    let asked = args
        .runs
        .iter()
        .map(String::as_str)
        .chain(args.search.strategy.map(|strategy| strategy.name()))
        .collect_vec();
    let runs = runs::parse_all(&asked, &own, &options, args.search.conventions())?;
    let mut level_errors = LevelErrors::default();
    for entry in &entries {
        match (&entry.puzzle, &entry.level) {
            (Err(error), Some(level)) => level_errors.show(level, error),
            (Err(error), None) => terminal::show_error(error),
            (Ok(_), _) => {}
        }
    }
    let is_pack = args.boards.is_empty() && args.puzzle.setup.names_a_list();
    let table = (is_pack && format == Format::Text)
        .then(|| LevelTable::new(entries.iter().flat_map(|entry| &entry.level)));
    let rows_written = solve_all(&mut entries, &runs, &options, table);

    let failures = entries.iter().filter(|entry| entry.puzzle.is_ok()).flat_map(|entry| &entry.answers);
    let failures = failures.filter_map(|answer| answer.as_ref().err()).filter(|_| !asked.is_empty());
    let failures = failures.unique_by(|error| gist(error)).collect_vec();
    for error in failures.iter().take(5).copied() {
        terminal::show_error(error);
    }
    let is_whole = failures.is_empty() && entries.iter().all(|entry| entry.puzzle.is_ok());

    let results = Comparison { runs, entries };
    let title = own.model.title.as_ref().unwrap_or(&own.source().name);
    let mut with_path = !args.no_path && format.is_data();
    let answers = results.entries.iter().filter(|_| is_pack).flat_map(|entry| &entry.answers).flatten();
    let mut exit =
        Exit::most_severe(Exit::SEARCH_SEVERITY, answers.map(|answer| Exit::from(&answer.outcome)));
    if with_path
        && let Err(limit) =
            limited::dry_run(&options, |out| format.write(out, &results.record(true), |_| Ok(())))
    {
        with_path = false;
        exit = limited::cut_short("The solutions are given without their boards", limit, &options);
    }
    // Each output is tried, so that one full disk does not lose the others.
    let written = [
        rows_written,
        format.print(&results.record(with_path), |out| comparison::write(out, title, &results)),
        args.csv
            .iter()
            .try_for_each(|path| output_file::write(path, |out| results.write_csv(out, args.separator))),
        args.html.iter().try_for_each(|path| {
            output_file::write(path, |out| charts::comparison::write_page(out, title, &results))
        }),
    ];
    written.into_iter().collect::<Result<(), _>>()?;
    Ok(if is_whole { exit } else { Exit::BadInput })
}

/// Fills in every entry's answers. With a table, each run is printed as it ends.
fn solve_all(
    entries: &mut [Entry],
    runs: &[Run],
    shared: &Options,
    table: Option<LevelTable>,
) -> Result<(), Error> {
    let jobs = entries.iter().cartesian_product(runs).collect_vec();
    let workers = SideBySide::new(jobs.len(), shared);
    let answers = jobs.iter().map(|_| OnceLock::new()).collect_vec();
    let output = LiveOutput::new(&shared.control);
    let work = || {
        workers.run(&jobs, |position, &(entry, run)| {
            let is_begun = !shared.control.is_stopped();
            let answer = answers[position].get_or_init(|| solve(entry, &workers.share(run.options.clone())));
            if let Some((table, level)) = table.as_ref().zip(entry.level.as_ref()).filter(|_| is_begun) {
                output.print(&table.row(level, Some(&run.name), answer.as_ref()));
            }
        });
    };
    if let Some(table) = &table {
        output.print(&table.heading());
        interrupt::stoppable(&shared.control, work);
        output.print("\n");
    } else {
        let finished = || answers.iter().filter_map(OnceLock::get).count();
        with_status(&shared.control, || format!("{} of {} runs", finished(), jobs.len()), work);
    }
    let mut answers = answers.into_iter().filter_map(OnceLock::into_inner);
    for entry in entries.iter_mut() {
        entry.answers.extend(answers.by_ref().take(runs.len()));
    }
    output.check()
}

fn solve(entry: &Entry, options: &Options) -> Result<Answer, Error> {
    match &entry.puzzle {
        Err(error) => Err(error.clone()),
        Ok(_) if options.control.is_stopped() => {
            Ok(Answer::stopped(Limit::Interrupted, options.strategy, Stats::default()))
        }
        // No other level could use its tables, and those of a whole pack would fill the memory.
        Ok(puzzle) if entry.level.is_some() => puzzle.with_own_tables().solve(options),
        Ok(puzzle) => puzzle.solve(options),
    }
}

fn parse_separator(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"space" | b" " => Ok(b' '),
        b"tab" | b"\\t" | b"\t" => Ok(b'\t'),
        &[byte] if byte.is_ascii_punctuation() && byte != b'"' => Ok(byte),
        _ => Err("write one punctuation mark, `space` or `tab`"),
    }
}
