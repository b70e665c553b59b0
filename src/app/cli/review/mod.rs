//! `rulesolve review`: judges one level, or hands a list of levels to `pack`. The judging itself is in `design`.

mod args;
mod pack;

use super::exit::Exit;
use super::progress::with_progress;
use super::puzzle_args::read_rules;
use super::terminal::{self, Format};
use crate::app::design;
use crate::app::record::review::ReviewRecord;
use crate::app::view::report;
use crate::app::view::report::board::Artist;
use crate::app::view::report::charts::difficulty::Entry;
use crate::app::view::report::review::pack::Summary;
use crate::app::view::watch::scene::title;
use crate::language::error::{Error, Problem};
pub use args::Args;

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    if args.limits.limits().max_depth.is_some() {
        let problem = Problem::new("a review looks at solutions of any length, so it takes no `--max-depth`");
        return Err(problem.hint("limit it with `--time-limit` or `--max-states`").into());
    }
    if args.puzzle.setup.names_a_list() { pack::review(args, format) } else { review_one(args, format) }
}

fn review_one(args: &Args, format: Format) -> Result<Exit, Error> {
    let options = args.limits.options();
    let rules = read_rules(&args.puzzle.puzzle)?;
    let (puzzle, chosen) = match args.puzzle.setup.read_and_load(&rules, &options.limits)? {
        Ok(loaded) => loaded,
        Err(stop) => return stop.report(format, &ReviewRecord::stopped(stop.limit)),
    };
    let review = with_progress(&options.control, || design::review(&puzzle, &chosen.book, &options))?;
    if review.findings().is_none() {
        terminal::warn(&puzzle);
    }
    let level = puzzle.chosen_level().filter(|_| args.puzzle.setup.names_levels());
    let record = ReviewRecord::new(&puzzle.model, &review, format.is_data() && !args.no_path).of_level(level);
    let artist = Artist::new(&puzzle.model, terminal::colour());
    format.print(&record, |out| report::review::write(out, &puzzle, &artist, &review))?;
    let (number, name) = puzzle.level().map_or((1, None), |level| (level.number(), level.title()));
    args.write_page(
        title(&puzzle),
        &[Entry { number, title: name.unwrap_or_default(), summary: &Summary::new(&puzzle.model, &review) }],
    )?;
    Ok(Exit::from(&review))
}
