//! `rulesolve verify`: reads a saved result and checks its claims against the puzzle. A single claim goes to `claim`,
//! and those about many levels to `pack`.

mod args;
mod check_result;
mod claim;
mod least_cost;
mod pack;
mod replay;

use std::sync::Arc;

use super::exit::Exit;
use super::puzzle_args::read_rules;
use super::terminal::Format;
use super::which_levels::LevelChoice;
use crate::app::import::saved::{self, Claim, Saved};
use crate::engine::budget::{Budget, Control};
use crate::language::error::{Error, SourceText};
use crate::language::model::Model;
pub use args::Args;
use check_result::CheckResult;
use claim::judge;

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let budget = Budget::new(&args.limits.limits(), &Control::default());
    let read = || Ok::<_, Error>((read_rules(&args.puzzle.puzzle)?, saved::open(&args.result)?));
    let (rules, saved) = match budget.enforce(read) {
        Ok(read) => read?,
        Err(limit) => return report(&CheckResult::stopped(limit), format),
    };
    let judged = match saved {
        Saved::List(results) => return pack::check_results(args, &rules, results, format),
        Saved::Text(file)
            if args.puzzle.setup.names_a_list() || pack::levels_with_solutions(&rules, &file).is_some() =>
        {
            return pack::check_lines(args, &rules, &file, format);
        }
        Saved::Text(file) => budget.enforce(|| {
            judge_one(args, &rules, None, |model| Ok(saved::read_moves(model, &file.text, &file.name)?))
        }),
        Saved::One(result) => {
            budget.enforce(|| judge_one(args, &rules, result.level, |_| Ok(result.claim()?)))
        }
    };
    report(&judged.unwrap_or_else(|limit| Ok(CheckResult::stopped(limit)))?, format)
}

fn report(checked: &CheckResult, format: Format) -> Result<Exit, Error> {
    format.print(&checked.record(None), |out| writeln!(out, "{checked}"))?;
    Ok(checked.exit)
}

/// The level that was saved counts unless a flag chooses one.
fn judge_one(
    args: &Args,
    rules: &Arc<SourceText>,
    saved_level: Option<usize>,
    read_claim: impl FnOnce(&Model) -> Result<Claim, Error>,
) -> Result<CheckResult, Error> {
    let mut setup = args.puzzle.setup.clone();
    if saved_level.is_some() && setup.level.as_ref().is_none_or(LevelChoice::is_list) {
        setup.level = saved_level.map(LevelChoice::Number);
    }
    let chosen = setup.read(rules)?;
    let puzzle = chosen.load()?;
    let claim = read_claim(&puzzle.model)?;
    judge(args, &puzzle, &claim, args.limits.options())
}
