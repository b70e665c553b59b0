//! `rulesolve solve`: solves one puzzle and writes the answer with any traces, or hands a list of levels to `pack`.

mod args;
mod moves;
mod pack;

use std::io::Write;

use super::exit::Exit;
use super::limited;
use super::terminal::{self, Format};
use crate::app::record::result::{Cause, ResultRecord, UnansweredRecord};
use crate::app::view::report::answer;
use crate::app::view::report::board::Artist;
use crate::app::view::report::steps::Detail;
use crate::engine::solver::{Outcome, Strategy};
use crate::language::error::{Error, Problem};
pub use args::Args;
use moves::moves_line;

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    if format == Format::Moves && args.watch.traces() {
        let problem = Problem::new("`--format moves` has no room for a trace");
        return Err(problem.hint("write text, json or ron").into());
    }
    if format == Format::Silent && args.watch.traces() {
        terminal::note("The steps are not shown, because a file goes to standard output.");
    }
    if args.puzzle.setup.names_a_list() { pack::solve(args, format) } else { solve_one(args, format) }
}

fn solve_one(args: &Args, format: Format) -> Result<Exit, Error> {
    let puzzle = match args.puzzle.load_within(&args.search.limits())? {
        Ok(puzzle) => puzzle,
        Err(stop) => {
            let cause = Cause::Stopped(stop.limit, args.search.strategy.unwrap_or_default(), stop.stats);
            return stop.report(format, &UnansweredRecord { level: None, cause });
        }
    };
    let options = args.search.options(&puzzle.model)?;
    let (answer, recordings) = args.watch.solve(&puzzle, &options, format)?;
    let is_solved = matches!(answer.outcome, Outcome::Solved(_));
    // A slip in the rules is the likeliest reason for finding nothing, and one in a game changes what is played.
    if !is_solved || puzzle.model.game().is_some() {
        terminal::warn(&puzzle);
    }
    let artist = Artist::new(&puzzle.model, terminal::colour());
    let level = puzzle.chosen_level().filter(|_| args.puzzle.setup.names_levels());
    let record = |detail: Detail| ResultRecord::new(&puzzle.model, &answer, detail.boards).of_level(level);
    let text = |out: &mut dyn Write, detail| {
        recordings.write_table(out, &puzzle.model)?;
        answer::write(out, &puzzle, &artist, &answer, detail)
    };
    let mut detail =
        Detail { full: args.full, boards: !args.no_path, shows_frontier: options.strategy != Strategy::Auto };
    let mut exit = Exit::from(&answer.outcome);
    if format == Format::Moves {
        let line = moves_line(&puzzle.model, &answer, &options, "the puzzle");
        terminal::print(|out| write!(out, "{line}"))?;
    } else {
        if answer.solution().is_some()
            && (detail.full || (detail.boards && format.is_data()))
            && let Err(limit) =
                limited::dry_run(&options, |out| format.write(out, &record(detail), |out| text(out, detail)))
        {
            detail = Detail { full: false, boards: false, ..detail };
            exit = limited::cut_short("The solution is given without its boards", limit, &options);
        }
        let traced = recordings.beside(&puzzle.model, record(detail), limited::output_budget(&options));
        format.print(&traced, |out| text(out, detail))?;
    }
    Ok(args.watch.write_files(&puzzle, &answer, &recordings, &options)?.unwrap_or(exit))
}
