//! The arguments of `rulesolve generate`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::app::cli::puzzle_args::PuzzleArgs;
use crate::app::cli::search_args::{LimitArgs, parse_count, parse_positive};
use crate::app::import::board::Form;

const MAX_RANDOM: usize = 1_000_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("which").required(true).multiple(true).args(["random", "distance", "hardest", "design", "unique"]))]
pub struct Args {
    /// Make N different solvable boards
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_how_many, conflicts_with_all = ["distance", "hardest", "design", "count"])]
    pub random: Option<usize>,
    /// Make every board this many moves from the goal, such as 5 or 1..7
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = parse_range, conflicts_with_all = ["hardest", "design", "unique", "count", "seed"])]
    pub distance: Option<RangeInclusive<usize>>,
    /// Of the states that the start reaches, give those farthest from a goal
    #[arg(long, conflicts_with_all = ["design", "unique", "seed", "max_depth"])]
    pub hardest: bool,
    /// Search for harder layouts of the level's pieces, marks and inner walls
    #[arg(long, conflicts_with = "max_depth")]
    pub design: bool,
    /// With --design, keep only levels with one solution. Alone, make a start with one solution and no needless
    /// given, for a puzzle that only fills blanks
    #[arg(long, conflicts_with = "max_depth")]
    pub unique: bool,
    /// How many layouts --design tries [default: as many as fit in --time-limit, or in 10 seconds]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_positive, conflicts_with_all = ["random", "distance", "hardest"])]
    pub tries: Option<usize>,
    /// The most levels to give [default: 5 for --design, 1 for --unique, all for --hardest]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_how_many)]
    pub count: Option<usize>,
    /// The same seed gives the same boards
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    pub seed: u64,
    /// Write a file for each board into this folder, instead of printing them
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// How the files are written [default: picture, or ron if they need counters, params or a goal]
    #[arg(long, value_enum, requires = "out")]
    pub form: Option<Form>,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl Args {
    /// Whether it makes levels to play, as against plain boards for experiments.
    pub fn makes_levels(&self) -> bool {
        self.hardest || self.design || self.unique
    }
}

fn parse_how_many(text: &str) -> Result<usize, &'static str> {
    let count = parse_positive(text)?;
    if count > MAX_RANDOM {
        return Err("the most is 1000000");
    }
    Ok(count)
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (parse_count(low), parse_count(high.trim_start_matches('='))) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("write one distance, or the least and the greatest, as in 1..7"),
    }
}
