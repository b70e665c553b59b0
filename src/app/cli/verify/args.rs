//! The arguments of `rulesolve verify`.

use std::path::PathBuf;

use crate::app::cli::puzzle_args::PuzzleArgs;
use crate::app::cli::search_args::LimitArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    /// What `solve` wrote with --format json, ron or moves, a coursework solution, or - for standard input
    #[arg(help_heading = None)]
    pub result: PathBuf,
    /// Replay a solution, but do not search for a cheaper one to check `optimal` or `lower_bound`
    #[arg(long, help_heading = None)]
    pub replay_only: bool,
    #[command(flatten)]
    pub limits: LimitArgs,
}
