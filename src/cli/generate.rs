//! `rulesolve generate`.

use std::fs;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::exit::Exit;
use super::files::Files;
use super::limited;
use super::progress::attend;
use super::puzzle_args::{PuzzleArgs, read_rules};
use super::search_args::{LimitArgs, parse_count, parse_positive};
use super::terminal::{self, Format};
use crate::budget::Limit;
use crate::design::Layers;
use crate::error::{Error, Problem, grouped, plural, printable};
use crate::formats::board::{BoardWriter, Form};
use crate::formats::data::Lazy;
use crate::formats::output_file;
use crate::formats::result::{Numbers, numbers};
use crate::model::{Model, State};
use crate::puzzle::Puzzle;
use crate::solve::Options;

const MAX_RANDOM: usize = 1_000_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("which").required(true).args(["random", "distance"]))]
pub struct Args {
    /// Make N different solvable boards
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_how_many)]
    random: Option<usize>,
    /// The same seed gives the same boards
    #[arg(
        long,
        value_name = "S",
        default_value_t = 0,
        allow_negative_numbers = true,
        conflicts_with = "distance"
    )]
    seed: u64,
    /// Make every board this many moves from the goal, such as 5 or 1..7
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = parse_range)]
    distance: Option<RangeInclusive<usize>>,
    /// Write a file for each board into this folder, instead of printing a line for each
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How the files are written [default: picture, or ron for a puzzle with counters]
    #[arg(long, value_enum, requires = "out")]
    form: Option<Form>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

struct Made {
    /// From 1, among the boards of the same distance.
    number: usize,
    distance: Option<usize>,
    state: State,
}

#[derive(Serialize)]
struct Record {
    start: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    counters: Option<Numbers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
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
    let compile = || {
        let chosen = args.puzzle.setup.read(&rules)?;
        Ok((chosen.load()?, chosen.setup()))
    };
    let (puzzle, setup) = match limited::compile(&options.limits, compile)? {
        Ok(compiled) => compiled,
        Err(stop) => return no_boards(stop.limit),
    };
    let model = &puzzle.model;
    let writer = BoardWriter::new(model, &setup, args.form)?;
    let Batch { mut boards, mut exit } = match make(args, &puzzle, &options)? {
        Ok(batch) => batch,
        Err(limit) => return no_boards(limit),
    };
    let path =
        |folder: &Path, board: &Made| folder.join(file_name(model, board)).with_extension(writer.extension());
    if let Some(folder) = &args.out {
        fs::create_dir_all(folder).map_err(|fault| output_file::failure(folder, &fault))?;
        let budget = limited::output_budget(&options);
        let paths =
            boards.iter().take_while(|_| budget.check_time().is_ok()).map(|board| path(folder, board));
        Files::of_puzzle(&args.puzzle)
            .writing("the new board", paths.filter(|path| path.exists()))
            .check()?;
        for (written, board) in boards.iter().enumerate() {
            if let Err(limit) = budget.check_time() {
                let what =
                    format!("Only {} of {} were written", grouped(written), plural(boards.len(), "board"));
                exit = limited::cut_short(&what, limit, &options);
                boards.truncate(written);
                break;
            }
            output_file::write(&path(folder, board), |out| writer.write(out, &board.state))?;
        }
    }
    let records = Lazy(|| {
        boards.iter().map(|board| Record {
            start: model.marked_picture(&board.state),
            counters: (!model.counters.is_empty()).then(|| numbers(model.counter_values(&board.state))),
            distance: board.distance,
            file: args.out.as_ref().map(|folder| path(folder, board).display().to_string()),
        })
    });
    let text = |out: &mut dyn Write| match &args.out {
        Some(folder) => {
            writeln!(
                out,
                "Wrote {} to {}.",
                plural(boards.len(), "board"),
                printable(&folder.to_string_lossy())
            )
        }
        None => boards.iter().try_for_each(|board| {
            writeln!(
                out,
                "{}",
                printable(&model.with_counters(model.marked_picture(&board.state), &board.state))
            )
        }),
    };
    if args.out.is_none()
        && let Err(limit) = limited::rehearse(&options, |out| format.write(out, &records, text))
    {
        return no_boards(limit);
    }
    format.print(&records, text)?;
    Ok(exit)
}

fn make(args: &Args, puzzle: &Puzzle, options: &Options) -> Result<Result<Batch, Limit>, Error> {
    Ok(match (&args.distance, args.random) {
        (Some(range), _) => attend(&options.control, || puzzle.boards_by_distance(*range.end(), options))?
            .map(|layers| at_distances(&puzzle.model, layers, range)),
        (None, Some(count)) => attend(&options.control, || puzzle.random_boards(count, args.seed, options))?
            .map(|states| at_random(states, count)),
        (None, None) => return Err(Problem::new("give --random or --distance").into()),
    })
}

fn at_random(states: Vec<State>, asked: usize) -> Batch {
    if states.len() < asked {
        terminal::note(&format!("Only {} could be found.", plural(states.len(), "different board")));
    }
    Batch { boards: numbered(None, states).collect(), exit: Exit::Done }
}

fn at_distances(model: &Model, layers: Layers, range: &RangeInclusive<usize>) -> Batch {
    let Layers { boards: layers, from_every_goal } = layers;
    if !from_every_goal {
        let made = match layers.is_empty() {
            true => "no boards were made",
            false => "these boards come only from those that the start can reach",
        };
        terminal::note(&if model.has_follow_ups() {
            format!("Follow-ups cannot be run backward, so {made}.")
        } else if model.is_tailored {
            format!("The rules take their pieces or symbols from the start, so {made}.")
        } else {
            format!(
                "The states that may be goals are too many to list, so {made}. For every board, give one goal with --goal."
            )
        });
    } else if layers.len() <= *range.end() {
        terminal::note(&format!("No board is more than {} from the goal.", plural(layers.len() - 1, "move")));
    }
    let wanted = layers.into_iter().enumerate().filter(|(distance, _)| range.contains(distance));
    Batch {
        boards: wanted.flat_map(|(distance, layer)| numbered(Some(distance), layer)).collect(),
        exit: if from_every_goal { Exit::Done } else { Exit::Stopped },
    }
}

fn numbered(distance: Option<usize>, states: Vec<State>) -> impl Iterator<Item = Made> {
    (1..).zip(states).map(move |(number, state)| Made { number, distance, state })
}

/// Rows, columns, distance and number: `4x4_07_00001`.
fn file_name(model: &Model, board: &Made) -> String {
    let distance = board.distance.map_or("random".to_owned(), |distance| format!("{distance:02}"));
    format!("{}x{}_{distance}_{:05}", model.board.height, model.board.width, board.number)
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
