//! `rulesolve verify`.

mod replay;

use std::path::PathBuf;

use serde::Serialize;

use super::exit::Exit;
use super::progress::attend;
use super::puzzle_args::PuzzleArgs;
use super::search_args::LimitArgs;
use super::terminal::{self, Format};
use crate::budget::{Budget, Control};
use crate::checkpoint;
use crate::error::{Error, plural, printable};
use crate::formats::data::VERSION;
use crate::formats::saved::{self, Claim};
use crate::proof::{Proof, Verdict};
use crate::puzzle::Puzzle;
use crate::report::words::stopped_by;
use crate::solve::{Options, Outcome, Prune, Strategy};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// What `rulesolve solve --format json` or `--format ron` wrote, or - for standard input
    #[arg(help_heading = None)]
    result: PathBuf,
    #[command(flatten)]
    limits: LimitArgs,
}

/// What the check came to.
struct Ruling {
    exit: Exit,
    /// The first bad move, counted from 1.
    step: Option<usize>,
    message: String,
}

#[derive(Serialize)]
struct Record<'a> {
    version: u64,
    /// `None` when a limit cut the check short.
    valid: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
    message: &'a str,
}

impl Ruling {
    fn valid(message: String) -> Self {
        Self { exit: Exit::Done, step: None, message }
    }

    fn invalid(message: String) -> Self {
        Self { exit: Exit::Refuted, step: None, message }
    }
}

fn judge(args: &Args) -> Result<Ruling, Error> {
    let puzzle = args.puzzle.load()?;
    match saved::open(&args.result)? {
        Claim::Solution(solution) => {
            let first_picture = solution.path.as_ref().and_then(|path| path.first());
            let is_one_row = first_picture.is_some_and(|picture| !picture.contains('/'));
            let puzzle = if is_one_row { args.puzzle.setup.unfold(puzzle)? } else { puzzle };
            replay::check(&puzzle.model, &solution).map_err(|mishap| puzzle.blame(&mishap))
        }
        Claim::Proof(proof) => check_proof(&puzzle, &proof, args.limits.options()),
    }
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let budget = Budget::new(&args.limits.limits(), &Control::default());
    let Ruling { exit, step, message } = match checkpoint::within(&budget, || judge(args)) {
        Ok(ruling) => ruling?,
        Err(limit) => Ruling { exit: limit.into(), step: None, message: stopped_by(limit).into() },
    };
    let (valid, word) = match exit {
        Exit::Done => (Some(true), "Valid"),
        Exit::Refuted => (Some(false), "Invalid"),
        _ => (None, "Undecided"),
    };
    let record = Record { version: VERSION, valid, step, message: &message };
    format.print(&record, |out| writeln!(out, "{word}: {}.", printable(message.trim_end_matches('.'))))?;
    Ok(exit)
}

fn check_proof(puzzle: &Puzzle, proof: &Proof, options: Options) -> Result<Ruling, Error> {
    Ok(match proof.check(&puzzle.model) {
        Verdict::Sound => Ruling::valid(format!("the {} proof holds, so there is no solution", proof.kind())),
        Verdict::Unsound(flaw) => Ruling::invalid(format!("the {} proof fails: {flaw}", proof.kind())),
        Verdict::NeedsSearch => {
            terminal::note("This proof is a finished search, so the check must search again.");
            // A reduction or a heuristic that misled the first search would mislead this one too.
            let options = Options { strategy: Strategy::Bfs, prune: Some(Prune::NONE), ..options };
            match attend(&options.control, || puzzle.solve(&options))?.outcome {
                Outcome::Unsolvable(_) => Ruling::valid(
                    "searching again, with nothing pruned, shows that there is no solution".into(),
                ),
                Outcome::Solved(solution) => {
                    let length = plural(solution.moves.len(), "move");
                    Ruling::invalid(format!("searching again found a solution of {length}"))
                }
                Outcome::Stopped(limit) => {
                    Ruling { exit: limit.into(), step: None, message: stopped_by(limit).into() }
                }
            }
        }
    })
}
