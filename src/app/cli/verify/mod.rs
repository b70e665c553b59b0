//! `rulesolve verify`.

mod least_cost;
mod levels;
mod replay;
mod ruling;

use std::path::PathBuf;
use std::sync::Arc;

use super::exit::Exit;
use super::progress::attend;
use super::puzzle_args::{PuzzleArgs, read_rules};
use super::search_args::LimitArgs;
use super::terminal::{self, Format};
use super::which_levels::Which;
use crate::app::import::saved;
use crate::app::import::saved::{Claim, Saved, SavedSolution};
use crate::app::puzzle::Puzzle;
use crate::engine::budget::{Budget, Control};
use crate::engine::proof::{Proof, Verdict};
use crate::engine::solver::{Options, Outcome, Prune, Strategy};
use crate::language::error::{Error, SourceText, plural};
use crate::language::model::Model;
use least_cost::Bound;
use ruling::Ruling;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// What `solve` wrote with --format json, ron or moves, a coursework solution, or - for standard input
    #[arg(help_heading = None)]
    result: PathBuf,
    /// Replay a solution, but do not search for a cheaper one to check `optimal` or `lower_bound`
    #[arg(long, help_heading = None)]
    replay_only: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let budget = Budget::new(&args.limits.limits(), &Control::default());
    let read = || Ok::<_, Error>((read_rules(&args.puzzle.puzzle)?, saved::open(&args.result)?));
    let (rules, saved) = match budget.enforce(read) {
        Ok(read) => read?,
        Err(limit) => return report(&Ruling::stopped(limit), format),
    };
    let judged = match saved {
        Saved::List(results) => return levels::check_results(args, &rules, results, format),
        Saved::Text(file)
            if args.puzzle.setup.names_a_list() || levels::levels_with_solutions(&rules, &file).is_some() =>
        {
            return levels::check_lines(args, &rules, &file, format);
        }
        Saved::Text(file) => budget.enforce(|| {
            judge_one(args, &rules, None, |model| Ok(saved::read_moves(model, &file.text, &file.name)?))
        }),
        Saved::One(result) => {
            budget.enforce(|| judge_one(args, &rules, result.level, |_| Ok(result.claim()?)))
        }
    };
    report(&judged.unwrap_or_else(|limit| Ok(Ruling::stopped(limit)))?, format)
}

fn report(ruling: &Ruling, format: Format) -> Result<Exit, Error> {
    format.print(&ruling.record(None), |out| writeln!(out, "{ruling}"))?;
    Ok(ruling.exit)
}

/// The level that was saved counts unless a flag chooses one.
fn judge_one(
    args: &Args,
    rules: &Arc<SourceText>,
    saved_level: Option<usize>,
    read_claim: impl FnOnce(&Model) -> Result<Claim, Error>,
) -> Result<Ruling, Error> {
    let mut setup = args.puzzle.setup.clone();
    if saved_level.is_some() && setup.level.as_ref().is_none_or(Which::is_list) {
        setup.level = saved_level.map(Which::Number);
    }
    let chosen = setup.read(rules)?;
    let puzzle = chosen.load()?;
    let claim = read_claim(&puzzle.model)?;
    judge(args, &puzzle, &claim, args.limits.options())
}

fn judge(args: &Args, puzzle: &Puzzle, claim: &Claim, options: Options) -> Result<Ruling, Error> {
    match claim {
        Claim::Solution(solution) => check_solution(args, puzzle, solution, &options),
        Claim::Proof(proof) => check_proof(puzzle, proof, options),
        Claim::Denial => check_by_searching(puzzle, &Options { any: true, ..options }, "solving it"),
    }
}

fn check_solution(
    args: &Args,
    puzzle: &Puzzle,
    saved: &SavedSolution,
    options: &Options,
) -> Result<Ruling, Error> {
    let cost = match replay::check(&puzzle.model, saved).map_err(|mishap| puzzle.blame(&mishap))? {
        Ok(cost) => cost,
        Err(flaw) => return Ok(flaw),
    };
    let replayed =
        format!("the goal is reached in {}, at a cost of {cost}", plural(saved.moves.len(), "move"));
    let bound = match saved.optimal {
        true => Bound { cost, field: "optimal" },
        false => Bound { cost: saved.lower_bound.unwrap_or(0), field: "lower_bound" },
    };
    if bound.cost == 0 {
        Ok(Ruling::valid(replayed))
    } else if args.replay_only {
        Ok(Ruling::valid(format!("{replayed}. The claim `{}` was not checked", bound.field)))
    } else {
        least_cost::check(puzzle, &bound, &replayed, options)
    }
}

fn check_proof(puzzle: &Puzzle, proof: &Proof, options: Options) -> Result<Ruling, Error> {
    Ok(match proof.check(&puzzle.model) {
        Verdict::Sound => Ruling::valid(format!("the {} proof holds, so there is no solution", proof.kind())),
        Verdict::Unsound(flaw) => Ruling::invalid(format!("the {} proof fails: {flaw}", proof.kind())),
        Verdict::NeedsSearch => {
            terminal::note("This proof is a finished search, so the check must search again.");
            // A reduction or a heuristic that misled the first search would mislead this one too.
            let options = Options { strategy: Strategy::Bfs, prune: Some(Prune::NONE), ..options };
            check_by_searching(puzzle, &options, "searching again, with nothing pruned,")?
        }
    })
}

/// Checks that there is no solution.
fn check_by_searching(puzzle: &Puzzle, options: &Options, method: &str) -> Result<Ruling, Error> {
    Ok(match attend(&options.control, || puzzle.solve(options))?.outcome {
        Outcome::Unsolvable(_) => Ruling::valid(format!("{method} shows that there is no solution")),
        Outcome::Solved(solution) => {
            Ruling::invalid(format!("{method} found a solution of {}", plural(solution.moves.len(), "move")))
        }
        Outcome::Stopped(limit) => Ruling::stopped(limit),
    })
}
