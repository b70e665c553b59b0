//! `rulesolve check`: compiles a rule file with all its levels, and reports its size, its rules and its warnings without searching.

use std::io::Write;

use serde::Serialize;

use super::exit::Exit;
use super::limited;
use super::puzzle_args::PuzzleArgs;
use super::search_args::ResourceArgs;
use super::terminal::{self, Format};
use crate::app::puzzle::Puzzle;
use crate::app::record::data::VERSION;
use crate::app::view::report::board::Artist;
use crate::app::view::report::rules;
use crate::engine::budget::Limit;
use crate::engine::solver::Options;
use crate::language::error::{Error, Problem};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Draw each rule in each of its directions
    #[arg(long, help_heading = "Output")]
    moves: bool,
    #[command(flatten)]
    limits: ResourceArgs,
}

#[derive(Serialize)]
struct Record<'a> {
    version: u64,
    title: Option<&'a str>,
    cells: usize,
    counters: Vec<&'a str>,
    rules: Vec<RuleRecord<'a>>,
    /// How many levels the rule file has.
    levels: usize,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct RuleRecord<'a> {
    name: &'a str,
    moves: usize,
}

#[derive(Serialize)]
struct StoppedRecord {
    version: u64,
    limit: Limit,
}

/// The warnings about the rows of the file's other levels, or else the mistakes in those levels.
fn check_other_levels(puzzle: &Puzzle) -> Result<Vec<Problem>, Error> {
    let (mut warnings, mut mistakes) = (Vec::new(), Vec::new());
    for level in puzzle.levels().iter().skip(usize::from(puzzle.level().is_some())) {
        let named = |problem: Problem| Problem {
            message: format!("level {}: {}", level.number(), problem.message),
            ..problem
        };
        match puzzle.with_level(level) {
            Ok(other) => {
                // A rule that this level has no use for may serve another, so a warning about a rule is left out.
                let is_in_rows = |warning: &&Problem| {
                    let start = warning.label.as_ref().map(|(span, _)| span.start);
                    start.is_some_and(|start| level.rows().iter().any(|row| row.contains(&start)))
                };
                let notes = other.notes().iter().filter(|note| !puzzle.notes().contains(note));
                let of_rows = other.warnings.iter().filter(is_in_rows).cloned();
                warnings.extend(notes.map(Problem::warning).chain(of_rows).map(named));
            }
            Err(error) => mistakes.extend(error.problems.into_iter().map(named)),
        }
    }
    if mistakes.is_empty() { Ok(warnings) } else { Err(Error::in_source(puzzle.source(), mistakes)) }
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let options = Options { limits: args.limits.limits(), ..Options::default() };
    let compile = || {
        let mut puzzle = args.puzzle.load()?;
        if !args.puzzle.setup.chooses_a_board() {
            puzzle.warnings = [&puzzle.warnings[..], &check_other_levels(&puzzle)?].concat().into();
        }
        terminal::warn(&puzzle);
        let warnings = puzzle.notes_and_warnings().into_iter().map(|warning| warning.message).collect();
        Ok((puzzle, warnings))
    };
    let (puzzle, warnings) = match limited::compile(&options.limits, compile)? {
        Ok(compiled) => compiled,
        Err(stop) => return stop.report(format, &StoppedRecord { version: VERSION, limit: stop.limit }),
    };
    let model = &puzzle.model;
    let mut rules: Vec<_> =
        model.rules.iter().map(|rule| RuleRecord { name: &rule.name, moves: 0 }).collect();
    for (the_move, count) in model.moves.prototypes() {
        rules[the_move.label.rule].moves += count;
    }
    let record = Record {
        version: VERSION,
        title: model.title.as_deref(),
        cells: model.cell_count(),
        counters: model.counters.iter().map(|counter| counter.name.as_str()).collect(),
        rules,
        levels: puzzle.levels().len(),
        warnings,
    };
    let artist = Artist::new(model, terminal::colour());
    let draw_moves = |out: &mut dyn Write| rules::write_moves(out, &puzzle, &artist);
    let wants_moves = args.moves && format == Format::Text;
    if wants_moves {
        model.require_ground_moves()?;
    }
    let stopped = if wants_moves { limited::dry_run(&options, draw_moves).err() } else { None };
    format.print(&record, |out| {
        rules::write_summary(out, &puzzle)?;
        if wants_moves && stopped.is_none() { draw_moves(out) } else { Ok(()) }
    })?;
    Ok(stopped.map_or(Exit::Done, |limit| limited::cut_short("The moves are not drawn", limit, &options)))
}
