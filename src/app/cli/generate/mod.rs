//! `rulesolve generate`.

mod boards;
mod levels;
mod output;
mod saving;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::exit::Exit;
use super::limited;
use super::puzzle_args::{PuzzleArgs, read_rules};
use super::search_args::{LimitArgs, parse_count, parse_positive};
use super::terminal::Format;
use crate::app::design::Decided;
use crate::app::import::board::{BoardWriter, Form};
use crate::app::import::pack::PackWriter;
use crate::app::puzzle::Puzzle;
use crate::engine::solver::Options;
use crate::language::compile::Rulebook;
use crate::language::error::{Error, Problem};
use crate::language::model::{Cost, Model, State};
use output::{Output, Record};

const MAX_RANDOM: usize = 1_000_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("which").required(true).multiple(true).args(["random", "distance", "hardest", "design", "unique"]))]
pub struct Args {
    /// Make N different solvable boards
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_how_many, conflicts_with_all = ["distance", "hardest", "design", "count"])]
    random: Option<usize>,
    /// Make every board this many moves from the goal, such as 5 or 1..7
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = parse_range, conflicts_with_all = ["hardest", "design", "unique", "count", "seed"])]
    distance: Option<RangeInclusive<usize>>,
    /// Of the states that the start reaches, give those farthest from a goal
    #[arg(long, conflicts_with_all = ["design", "unique", "seed", "max_depth"])]
    hardest: bool,
    /// Search for harder layouts of the level's pieces, marks and inner walls
    #[arg(long, conflicts_with = "max_depth")]
    design: bool,
    /// With --design, keep only levels with one solution. Alone, make a start with one solution and no needless
    /// given, for a puzzle that only fills blanks
    #[arg(long, conflicts_with = "max_depth")]
    unique: bool,
    /// How many layouts --design tries [default: as many as fit in --time-limit, or in 10 seconds]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_positive, conflicts_with_all = ["random", "distance", "hardest"])]
    tries: Option<usize>,
    /// The most levels to give [default: 5 for --design, 1 for --unique, all for --hardest]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_how_many)]
    count: Option<usize>,
    /// The same seed gives the same boards
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    /// Write a file for each board into this folder, instead of printing them
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How the files are written [default: picture, or ron if they need counters, params or a goal]
    #[arg(long, value_enum, requires = "out")]
    form: Option<Form>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    /// Whether it makes levels to play, as against plain boards for experiments.
    fn makes_levels(&self) -> bool {
        self.hardest || self.design || self.unique
    }
}

struct Made {
    /// From 1, among the boards of the same distance, or among all the levels of a pack.
    number: usize,
    distance: Option<Cost>,
    state: State,
    /// For a level with marks of its own.
    own_model: Option<Box<Model>>,
}

/// The boards, and the exit code for how complete they are.
struct Batch {
    boards: Vec<Made>,
    exit: Exit,
}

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

fn parse_how_many(text: &str) -> Result<usize, &'static str> {
    let count = parse_positive(text)?;
    (count <= MAX_RANDOM).then_some(count).ok_or("the most is 1000000")
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (parse_count(low), parse_count(high.trim_start_matches('='))) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("write one distance, or the least and the greatest, as in 1..7"),
    }
}
