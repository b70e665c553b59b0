//! Checks one claim about one puzzle: a solution, a proof that there is none, or a bare statement that there is none.

use super::args::Args;
use super::check_result::CheckResult;
use super::least_cost::{self, Bound};
use super::replay;
use crate::app::cli::progress::with_progress;
use crate::app::cli::terminal;
use crate::app::import::saved::{Claim, SavedSolution};
use crate::app::puzzle::Puzzle;
use crate::engine::experts::sat;
use crate::engine::proof::{Proof, Verdict};
use crate::engine::solver::Request;
use crate::engine::solver::{Options, Outcome, Prune, Strategy};
use crate::language::error::{Error, Problem, plural};
use crate::language::model::Decimal;
use crate::language::model::Point;

pub fn judge(args: &Args, puzzle: &Puzzle, claim: &Claim, options: Options) -> Result<CheckResult, Error> {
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
) -> Result<CheckResult, Error> {
    for (field, claimed) in [("cost", saved.cost), ("lower_bound", saved.lower_bound)] {
        if let Some(claimed) = claimed.filter(|claimed| claimed.places() > 0 && puzzle.model.graph.is_none())
        {
            let problem =
                Problem::new(format!("`{field}` is {claimed}, but on a board a cost is a whole number"));
            return Err(problem.hint("only a `graph` has decimals").into());
        }
    }
    let cost = match replay::check(&puzzle.model, saved).map_err(|fault| puzzle.blame(&fault))? {
        Ok(cost) => cost,
        Err(flaw) => return Ok(flaw),
    };
    let replayed =
        format!("the goal is reached in {}, at a cost of {cost}", plural(saved.moves.len(), "move"));
    let bound = if saved.optimal {
        Bound { cost, field: "optimal" }
    } else {
        Bound { cost: saved.lower_bound.unwrap_or_default(), field: "lower_bound" }
    };
    if bound.cost == Decimal::default() {
        Ok(CheckResult::valid(replayed))
    } else if args.replay_only {
        Ok(CheckResult::valid(format!("{replayed}. The claim `{}` was not checked", bound.field)))
    } else {
        least_cost::check(puzzle, &bound, &replayed, options)
    }
}

fn check_proof(puzzle: &Puzzle, proof: &Proof, options: Options) -> Result<CheckResult, Error> {
    Ok(match proof.check(&puzzle.model) {
        Verdict::Sound => {
            CheckResult::valid(format!("the {} proof holds, so there is no solution", proof.kind()))
        }
        Verdict::Unsound(flaw) => CheckResult::invalid(format!("the {} proof fails: {flaw}", proof.kind())),
        Verdict::NeedsSearch if let Some(clash) = proof.clash() => check_clauses(puzzle, clash, options)?,
        Verdict::NeedsSearch => {
            terminal::note("This proof is a finished search, so the check must search again.");
            // A reduction or a heuristic that misled the first search would mislead this one too.
            let options = Options { strategy: Strategy::Bfs, prune: Some(Prune::NONE), ..options };
            check_by_searching(puzzle, &options, "searching again, with nothing pruned,")?
        }
    })
}

/// A refutation is not saved, so a new one is made and checked.
fn check_clauses(puzzle: &Puzzle, clash: &[Point], options: Options) -> Result<CheckResult, Error> {
    let fails = |flaw: &str| Ok(CheckResult::invalid(format!("the clauses proof fails: {flaw}")));
    let Some(cells) =
        clash.iter().map(|&point| puzzle.model.board.cell_at(point)).collect::<Option<Vec<_>>>()
    else {
        return fails("its clash names a cell that this board does not have");
    };
    let clashes = |request: &Request| {
        let facts = &request.facts;
        let check = || Ok(cells.is_empty() || sat::is_clash(facts.compiled, &cells, &facts.budget)?);
        sat::only_decides_cells(facts).then(check).transpose()
    };
    match puzzle.within_limits(&options, clashes)? {
        Ok(Some(true)) => {}
        Ok(Some(false)) => return fails("the clues of its clash can all hold"),
        Ok(None) => return fails("the moves of this puzzle do more than decide cells"),
        Err(limit) => return Ok(CheckResult::stopped(limit)),
    }
    let options = Options { strategy: Strategy::Sat, any: true, ..options };
    check_by_searching(puzzle, &options, "the SAT solver, run again,")
}

/// Checks that there is no solution.
fn check_by_searching(puzzle: &Puzzle, options: &Options, method: &str) -> Result<CheckResult, Error> {
    Ok(match with_progress(&options.control, || puzzle.solve(options))?.outcome {
        Outcome::Unsolvable(_) => CheckResult::valid(format!("{method} shows that there is no solution")),
        Outcome::Solved(solution) => CheckResult::invalid(format!(
            "{method} found a solution of {}",
            plural(solution.moves.len(), "move")
        )),
        Outcome::Stopped(limit) => CheckResult::stopped(limit),
    })
}
