//! `rulesolve check`.

use serde::Serialize;

use super::exit::Exit;
use super::puzzle_args::PuzzleArgs;
use super::terminal::{self, Format};
use crate::error::Error;
use crate::formats::data::VERSION;
use crate::report::board::Artist;
use crate::report::rules;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Draw each rule in each of its directions
    #[arg(long, help_heading = "Output")]
    moves: bool,
}

#[derive(Serialize)]
struct Record<'a> {
    version: u64,
    title: Option<&'a str>,
    cells: usize,
    counters: Vec<&'a str>,
    rules: Vec<RuleRecord<'a>>,
    /// The number of the file's own.
    levels: usize,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct RuleRecord<'a> {
    name: &'a str,
    moves: usize,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let puzzle = args.puzzle.load()?;
    let model = &puzzle.model;
    terminal::warn(&puzzle);
    let mut rules: Vec<_> =
        model.rules.iter().map(|rule| RuleRecord { name: &rule.name, moves: 0 }).collect();
    model.moves.iter().for_each(|the_move| rules[the_move.label.rule].moves += 1);
    let record = Record {
        version: VERSION,
        title: model.title.as_deref(),
        cells: model.cell_count(),
        counters: model.counters.iter().map(|counter| counter.name.as_str()).collect(),
        rules,
        levels: puzzle.levels().len(),
        warnings: puzzle.notes_and_warnings().into_iter().map(|warning| warning.message).collect(),
    };
    format.print(&record, |out| {
        rules::write_summary(out, &puzzle)?;
        if args.moves {
            rules::write_moves(out, &puzzle, &Artist::new(model, terminal::colour()))?;
        }
        Ok(())
    })?;
    Ok(Exit::Done)
}
