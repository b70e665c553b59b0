//! `rulesolve generate`: makes boards or levels in the way that the flags choose, and prints them or writes a file
//! for each. The form of the files is settled first, so that no search is wasted on levels that cannot be saved.

mod args;
mod batch;
mod boards;
mod levels;
mod output;
mod saving;

use super::exit::Exit;
use super::limited;
use super::puzzle_args::read_rules;
use super::terminal::Format;
use crate::app::design::Decided;
use crate::app::import::board::BoardWriter;
use crate::app::import::pack::PackWriter;
use crate::app::puzzle::Puzzle;
use crate::engine::solver::Options;
use crate::language::compile::Rulebook;
use crate::language::error::{Error, Problem};
pub use args::Args;
use batch::Batch;
use output::{Output, Record};

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let options = args.limits.options();
    let no_boards = |limit| {
        format.print(&Vec::<Record>::new(), |_| Ok(()))?;
        Ok(limited::cut_short("No boards were made", limit, &options))
    };
    let rules = read_rules(&args.puzzle.puzzle)?;
    let (puzzle, chosen) = match args.puzzle.setup.read_and_load(&rules, &options.limits)? {
        Ok(compiled) => compiled,
        Err(stop) => return no_boards(stop.limit),
    };
    puzzle.require_rule_file()?;
    let makes_levels = args.makes_levels();
    let (setup, form) = saving::choose_form(&puzzle, &chosen.book, args)?;
    // A search for levels may well use all its time, and what it found must not be lost for that.
    let for_output = if makes_levels { &Options::default() } else { &options };
    let output = Output {
        args,
        model: &puzzle.model,
        files: BoardWriter::new(&puzzle.model, &setup, form)?,
        goals: puzzle.replacing_goals(),
        params: &setup.params,
        pack: makes_levels.then(|| PackWriter::new(&puzzle, &chosen.book)),
        options: for_output,
    };
    match make(args, &puzzle, &chosen.book, &options)? {
        Ok(batch) => output.deliver(batch, format)?.or_else(no_boards),
        Err(limit) => no_boards(limit),
    }
}

fn make(args: &Args, puzzle: &Puzzle, book: &Rulebook, options: &Options) -> Result<Decided<Batch>, Error> {
    match args {
        Args { hardest: true, .. } => levels::hardest(puzzle, book, args.count, options),
        Args { design: true, .. } => levels::designed(puzzle, book, args, options),
        Args { tries: Some(_), .. } => Err(Problem::new("`--tries` is for `--design`").into()),
        Args { unique: true, .. } => levels::with_fewest_clues(puzzle, book, args, options),
        Args { distance: Some(range), .. } => boards::by_distance(puzzle, book, range, options),
        Args { random, .. } => boards::at_random(puzzle, random.unwrap_or(1), args.seed, options),
    }
}
