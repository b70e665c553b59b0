//! `rulesolve solve`.

use super::exit::Exit;
use super::files::Files;
use super::puzzle_args::PuzzleArgs;
use super::search_args::SearchArgs;
use super::terminal::{self, Format};
use super::watching::WatchArgs;
use crate::error::Error;
use crate::formats::result::ResultRecord;
use crate::report::answer::{self, Detail};
use crate::report::board::Artist;
use crate::solve::Outcome;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Show every move and every board whole, however many and large
    #[arg(long, help_heading = "Output")]
    full: bool,
    /// Give the moves without the boards
    #[arg(long, help_heading = "Output")]
    no_path: bool,
    #[command(flatten)]
    watch: WatchArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        self.watch.add_to(Files::of_puzzle(&self.puzzle))
    }
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let puzzle = args.puzzle.load()?;
    let options = args.search.options(&puzzle.model)?;
    let (answer, recordings) = args.watch.solve(&puzzle, &options, format)?;
    if !matches!(answer.outcome, Outcome::Solved(_)) {
        // A slip in the rules is the likeliest reason for finding nothing.
        terminal::warn(&puzzle);
    }
    let detail = Detail { full: args.full, boards: !args.no_path };
    let record = recordings.beside(&puzzle.model, ResultRecord::new(&puzzle.model, &answer, detail.boards));
    if !args.watch.takes_stdout() {
        format.print(&record, |out| {
            answer::write(out, &puzzle, &Artist::new(&puzzle.model, terminal::colour()), &answer, detail)
        })?;
    }
    args.watch.write_files(&puzzle, &answer, &recordings)?;
    Ok(Exit::from(&answer.outcome))
}
