//! The arguments of `rulesolve solve`.

use crate::app::cli::files::Files;
use crate::app::cli::puzzle_args::PuzzleArgs;
use crate::app::cli::search_args::SearchArgs;
use crate::app::cli::watching::WatchArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub search: SearchArgs,
    /// Show every move and every board whole, however many and large
    #[arg(long, help_heading = "Output")]
    pub full: bool,
    /// Give the moves without the boards
    #[arg(long, help_heading = "Output")]
    pub no_path: bool,
    #[command(flatten)]
    pub watch: WatchArgs,
}

impl Args {
    pub fn files(&self) -> Files {
        self.watch.add_to(Files::of_puzzle(&self.puzzle))
    }
}
