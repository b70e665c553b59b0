//! Checks the claims `optimal` and `lower_bound`, by searching for a solution that costs less.
//!
//! A bound or a reduction that misled `solve` would mislead the same search again. So a uniform-cost search with no
//! heuristic and nothing pruned comes first. It cannot finish on a large puzzle, and then the automatic solver is
//! asked, which stops as soon as it has a cheaper solution or a high enough bound. The message says which one decided.

use web_time::Instant;

use super::check_result::CheckResult;
use crate::app::cli::progress::with_progress;
use crate::app::puzzle::Puzzle;
use crate::app::view::report::words::stopped_by;
use crate::engine::budget::{Budget, Limit, Limits};
use crate::engine::solver::{Options, Outcome, Prune, Strategy};
use crate::language::error::Error;
use crate::language::model::{Cost, Decimal};

/// The most states that the plain search visits. They are enough for any eight puzzle, and take a small part of a
/// second.
const PLAIN_STATES: u64 = 200_000;

/// A state takes longer with each cell, move and `never`. The states times the number of those stay below this.
const PLAIN_WORK: u64 = 10_000_000;

/// Under a time limit, the plain search takes at most this part of the time that is left.
const PLAIN_SHARE_OF_TIME: f64 = 0.25;

/// A result's claim that no solution costs less than `cost`.
pub struct Bound {
    pub cost: Decimal,
    /// The field that makes the claim.
    pub field: &'static str,
}

enum Finding {
    NoneCheaper,
    /// A solution at this cost.
    Cheaper(Decimal),
    Stopped(Limit),
}

/// `replayed` says what the moves were found to do.
pub fn check(
    puzzle: &Puzzle,
    bound: &Bound,
    replayed: &str,
    options: &Options,
) -> Result<CheckResult, Error> {
    let Bound { cost, field } = bound;
    let plain = plain_search(puzzle, options);
    let (finding, method) = match search(puzzle, *cost, plain)? {
        Finding::Stopped(limit) if limit != Limit::Interrupted => {
            (search(puzzle, *cost, options.clone())?, "The solver, with its bounds and reductions,")
        }
        finding => (finding, "A search with nothing pruned"),
    };
    Ok(match finding {
        Finding::NoneCheaper => {
            CheckResult::valid(format!("{replayed}. {method} shows that none costs less than {cost}"))
        }
        Finding::Cheaper(less) => CheckResult::invalid(format!(
            "`{field}` says that no solution costs less than {cost}, but one costs {less}"
        )),
        Finding::Stopped(limit) => {
            let reason = stopped_by(limit);
            let advice = "`--replay-only` leaves that check out";
            CheckResult::new(
                limit.into(),
                &format!("{replayed}, but `{field}` is unsettled: {reason}; {advice}"),
            )
        }
    })
}

fn plain_search(puzzle: &Puzzle, options: &Options) -> Options {
    let model = &puzzle.model;
    let size = model.var_count() + model.rewrite_count() + model.nevers.len();
    let states = PLAIN_STATES.min(PLAIN_WORK / size.max(1) as u64);
    let time_left = Budget::new(&options.limits, &options.control).time_left();
    let limits = Limits {
        max_states: Some(options.limits.max_states.map_or(states, |most| most.min(states))),
        time: time_left.map(|left| left.mul_f64(PLAIN_SHARE_OF_TIME)),
        since: Some(Instant::now()),
        ..options.limits.clone()
    };
    Options { strategy: Strategy::Ucs, prune: Some(Prune::NONE), threads: Some(1), limits, ..options.clone() }
}

/// Looks for a solution that costs less than `bound`, which is above 0.
fn search(puzzle: &Puzzle, bound: Decimal, options: Options) -> Result<Finding, Error> {
    // Every cost is a whole number of units, so a bound between two of them says as much as the higher.
    let bound = Cost::try_from(puzzle.model.scale().units(bound)).unwrap_or(Cost::MAX);
    let options = Options { threshold: Some(bound - 1), ..options };
    let answer = with_progress(&options.control, || puzzle.solve(&options))?;
    if let Some(solution) = answer.solution().filter(|solution| solution.cost < bound) {
        return Ok(Finding::Cheaper(puzzle.model.decimal(solution.cost)));
    }
    Ok(match answer.outcome {
        // The result's own moves were replayed, so there is a solution.
        Outcome::Unsolvable(_) => {
            return Err(crate::engine::solver::bug("a proof against a solution that was replayed").into());
        }
        _ if answer.lower_bound >= bound => Finding::NoneCheaper,
        Outcome::Stopped(limit) => Finding::Stopped(limit),
        Outcome::Solved(_) => Finding::Stopped(Limit::Incomplete),
    })
}
