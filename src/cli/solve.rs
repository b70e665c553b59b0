//! `rulesolve solve`.

use std::io::Write;

use super::exit::Exit;
use super::files::Files;
use super::limited;
use super::puzzle_args::PuzzleArgs;
use super::search_args::SearchArgs;
use super::terminal::{self, Format};
use super::watching::WatchArgs;
use crate::error::Error;
use crate::formats::result::{ResultRecord, StoppedRecord};
use crate::report::answer;
use crate::report::board::Artist;
use crate::report::steps::Detail;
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
    let puzzle = match args.puzzle.load_within(&args.search.limits())? {
        Ok(puzzle) => puzzle,
        Err(stop) => {
            let strategy = args.search.strategy.unwrap_or_default();
            return stop.report(format, &StoppedRecord::new(stop.limit, strategy, stop.stats));
        }
    };
    let options = args.search.options(&puzzle.model)?;
    let (answer, recordings) = args.watch.solve(&puzzle, &options, format)?;
    let is_solved = matches!(answer.outcome, Outcome::Solved(_));
    if !is_solved {
        // A slip in the rules is the likeliest reason for finding nothing.
        terminal::warn(&puzzle);
    }
    let artist = Artist::new(&puzzle.model, terminal::colour());
    let record = |detail: Detail| ResultRecord::new(&puzzle.model, &answer, detail.boards);
    let text = |out: &mut dyn Write, detail| answer::write(out, &puzzle, &artist, &answer, detail);
    let mut detail = Detail { full: args.full, boards: !args.no_path };
    let mut exit = Exit::from(&answer.outcome);
    if !args.watch.takes_stdout() {
        if answer.solution().is_some()
            && (detail.full || (detail.boards && format != Format::Text))
            && let Err(limit) =
                limited::rehearse(&options, |out| format.write(out, &record(detail), |out| text(out, detail)))
        {
            detail = Detail { full: false, boards: false };
            exit = limited::cut_short("The solution is given without its boards", limit, &options);
        }
        let traced = recordings.beside(&puzzle.model, record(detail), limited::output_budget(&options));
        format.print(&traced, |out| text(out, detail))?;
    }
    Ok(args.watch.write_files(&puzzle, &answer, &recordings, &options)?.unwrap_or(exit))
}
