//! `rulesolve review`.

mod levels;

use std::path::PathBuf;

use super::exit::Exit;
use super::files::Files;
use super::output_kind::OutputKind;

use super::output_file;
use super::progress::attend;
use super::puzzle_args::{PuzzleArgs, read_rules};
use super::search_args::LimitArgs;
use super::terminal::{self, Format};
use crate::app::design;
use crate::app::design::{Review, Verdict};
use crate::app::record::review::ReviewRecord;
use crate::app::view::report;
use crate::app::view::report::board::Artist;
use crate::app::view::report::charts::difficulty;
use crate::app::view::report::charts::difficulty::Entry;
use crate::app::view::report::review::pack::Summary;
use crate::app::view::watch::scene::title;
use crate::language::error::{Error, Problem};

#[derive(clap::Args)]
#[command(mut_arg("max_depth", |flag| flag.hide(true)))]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// Write a page with the difficulty curve
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
    /// Leave the pictures out of JSON and RON
    #[arg(long, help_heading = "Output")]
    no_path: bool,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::of_puzzle(&self.puzzle).replacing(OutputKind::Page, "--html", &self.html)
    }

    fn write_page(&self, title: &str, entries: &[Entry]) -> Result<(), Error> {
        self.html
            .iter()
            .try_for_each(|path| output_file::write(path, |out| difficulty::write_page(out, title, entries)))
    }
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    if args.limits.limits().max_depth.is_some() {
        let problem = Problem::new("a review looks at solutions of any length, so it takes no `--max-depth`");
        return Err(problem.hint("limit it with `--time-limit` or `--max-states`").into());
    }
    if args.puzzle.setup.names_a_list() { levels::review(args, format) } else { review_one(args, format) }
}

fn review_one(args: &Args, format: Format) -> Result<Exit, Error> {
    let options = args.limits.options();
    let rules = read_rules(&args.puzzle.puzzle)?;
    let (puzzle, chosen) = match args.puzzle.setup.read_and_load(&rules, &options.limits)? {
        Ok(loaded) => loaded,
        Err(stop) => return stop.report(format, &ReviewRecord::stopped(stop.limit)),
    };
    let review = attend(&options.control, || design::review(&puzzle, &chosen.book, &options))?;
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
        &[Entry { number, title: name.unwrap_or_default(), summary: &Summary::new(&review) }],
    )?;
    Ok(exit_of(&review))
}

fn exit_of(review: &Review) -> Exit {
    match review.verdict {
        Verdict::Unsolvable => Exit::Refuted,
        _ => review.limit().map_or(Exit::Done, Exit::from),
    }
}
