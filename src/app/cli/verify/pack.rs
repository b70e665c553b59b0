//! What `verify` does with a pack: it pairs each saved claim with its level, and then checks them in turn.
//!
//! The claims come as a list of results that name their levels, as a line of moves for each level, or as the solutions
//! within a pack.

use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;

use super::args::Args;
use super::check_result::CheckResult;
use super::claim::judge;
use crate::app::cli::exit::Exit;
use crate::app::cli::pack_run::{PackRun, Unfinished};
use crate::app::cli::puzzle_args::ChosenLevels;
use crate::app::cli::terminal::Format;
use crate::app::import::saved;
use crate::app::import::saved::{Claim, SavedResult};
use crate::app::record::result::gist;
use crate::app::view::report::words::level_name;
use crate::engine::budget::{Budget, Limit};
use crate::language::compile::{Level, Rulebook};
use crate::language::error::{Error, Problem, SourceText, plural};
use crate::language::model::Model;

/// What the file holds for a level.
enum Evidence {
    /// Nothing that can be checked, for this reason.
    Missing(&'static str),
    Result(Box<SavedResult>),
    /// Moves as text, and what a message calls that text.
    Moves {
        text: String,
        called: &'static str,
    },
}

/// Each result names its level. `--level` picks which are checked, and each of those needs one.
pub fn check_results(
    args: &Args,
    rules: &Arc<SourceText>,
    results: Vec<SavedResult>,
    format: Format,
) -> Result<Exit, Error> {
    let began = Instant::now();
    if results.is_empty() || results.iter().any(|result| result.level.is_none()) {
        let problem =
            Problem::new("this list is not one saved result, nor results that each name their `level`");
        return Err(problem.hint("save one with `rulesolve PUZZLE --level all --format json`").into());
    }
    let chosen = args.puzzle.setup.read_levels(rules)?;
    let is_picked = args.puzzle.setup.level.is_some();
    let mut by_level = results.into_iter().into_group_map_by(|result| result.level.unwrap_or_default());
    let checks = chosen.levels.iter().map(|level| (level, by_level.remove(&level.number()))).collect_vec();
    if let Some(stray) = by_level.keys().min().filter(|_| !is_picked) {
        let message =
            format!("there is a result for level {stray}, among {}", plural(chosen.levels.len(), "level"));
        return Err(Problem::new(message).hint("give `verify` the same --levels as `solve`").into());
    }
    let mut jobs = Vec::new();
    for (level, results) in checks {
        if results.is_none() && is_picked {
            jobs.push((level, Evidence::Missing("the list has no result for it")));
        }
        for result in results.into_iter().flatten() {
            if result.is_empty() {
                jobs.push((level, Evidence::Missing("its result holds no solution or proof")));
            } else {
                jobs.push((level, Evidence::Result(Box::new(result))));
            }
        }
    }
    check_all(args, &chosen, &jobs, began, format)
}

/// The file has a line of moves for each level, in order, unless it is a pack with solutions.
pub fn check_lines(
    args: &Args,
    rules: &Arc<SourceText>,
    file: &Arc<SourceText>,
    format: Format,
) -> Result<Exit, Error> {
    let began = Instant::now();
    if let Some(solved) = levels_with_solutions(rules, file) {
        return check_pack(args, rules, &solved, &file.name, format);
    }
    // Lines of moves may be spelled in a puzzle's symbols, but they have no walls.
    let is_drawn = |board: String| board.contains(|c: char| c.is_ascii_punctuation());
    if levels_in(rules, file).iter().filter_map(board_of).any(is_drawn) {
        let problem = Problem::new(format!("{} holds levels, but no solution", file.name));
        return Err(problem
            .hint("write the moves below each level, under a line that says `Solution`")
            .into());
    }
    let chosen = args.puzzle.setup.read_levels(rules)?;
    let count = chosen.levels.len();
    let mut lines = if count == 1 { vec![&*file.text] } else { file.text.lines().collect_vec() };
    while lines.len() > count && lines[lines.len() - 1].trim().is_empty() {
        lines.pop();
    }
    if lines.len() != count {
        let message =
            format!("{} has {} for {}", file.name, plural(lines.len(), "line"), plural(count, "level"));
        return Err(Problem::new(message)
            .hint("each level needs a line; choose those that have one with `--level`")
            .into());
    }
    let mut jobs = Vec::new();
    for (level, line) in chosen.levels.iter().zip(lines) {
        jobs.push((level, Evidence::Moves { text: format!("{line}\n"), called: "its line" }));
    }
    check_all(args, &chosen, &jobs, began, format)
}

/// None unless the file is a pack, of a kind that can hold solutions.
fn levels_in(rules: &Arc<SourceText>, file: &Arc<SourceText>) -> Vec<Level> {
    let book = Rulebook::parse(rules).ok().filter(Rulebook::spaces_are_cells);
    book.and_then(|book| book.read_pack(file, &[]).ok()).unwrap_or_default()
}

/// The levels that have solutions, if the file is a pack with any.
pub fn levels_with_solutions(rules: &Arc<SourceText>, file: &Arc<SourceText>) -> Option<Vec<Level>> {
    let mut levels = levels_in(rules, file);
    levels.retain(|level| Rulebook::solutions_of(level).next().is_some());
    if levels.is_empty() { None } else { Some(levels) }
}

/// Checks each solution against the chosen level that has the same board, wherever that stands in its file.
/// If no level is chosen, the pack's own are.
fn check_pack(
    args: &Args,
    rules: &Arc<SourceText>,
    solved: &[Level],
    name: &str,
    format: Format,
) -> Result<Exit, Error> {
    let began = Instant::now();
    let mut setup = args.puzzle.setup.clone();
    let of_board = if setup.board.is_some() { setup.read(rules)?.setup().level } else { None };
    let is_picked = setup.level.is_some() || of_board.is_some();
    if of_board.is_some() {
        setup.board = None;
    }
    let mut chosen = setup.read_levels(rules)?;
    if let Some(level) = of_board {
        chosen.replace_levels(vec![level]);
    } else if !setup.names_levels() {
        chosen.replace_levels(solved.to_vec());
    }
    let mut by_board = solved.iter().into_group_map_by(|level| board_of(level));
    let mut jobs = Vec::new();
    let boards = chosen.levels.iter().map(board_of).collect_vec();
    let mut uses = boards.iter().cloned().counts();
    for (level, board) in chosen.levels.iter().zip(boards) {
        // Levels with the same board take its solutions in turn, and the last takes all that are left.
        let waiting = by_board.entry(board.clone()).or_default();
        let later = uses.entry(board).and_modify(|count| *count -= 1).or_default();
        let share = if *later == 0 { waiting.len() } else { waiting.len().min(1) };
        let own = waiting.drain(..share).collect_vec();
        if own.is_empty() && is_picked {
            jobs.push((level, Evidence::Missing("the file has no solution for it")));
        }
        for moves in own.into_iter().flat_map(Rulebook::solutions_of) {
            jobs.push((level, Evidence::Moves { text: moves.to_owned(), called: "its solution" }));
        }
    }
    let stray = by_board.values().flatten().map(|level| level.number()).min();
    if let Some(stray) = stray.filter(|_| !is_picked) {
        let problem = Problem::new(format!("level {stray} of {name} is not among the levels to check"));
        return Err(problem.hint("give the same file as `--levels`, or choose with `--level`").into());
    }
    check_all(args, &chosen, &jobs, began, format)
}

/// A level's cells, whichever way its floor is written. `None` if it is faulty.
fn board_of(level: &Level) -> Option<String> {
    let rows = level.characters()?;
    Some(rows.iter().map(|row| row.concat().replace(['-', '_'], " ").trim_end().to_owned()).join("\n"))
}

fn check_all(
    args: &Args,
    chosen: &ChosenLevels,
    jobs: &[(&Level, Evidence)],
    began: Instant,
    format: Format,
) -> Result<Exit, Error> {
    let run = PackRun::in_turn(chosen, args.limits.options(), began);
    let all_checked = run.map(jobs, |_, (level, evidence)| check_level(args, &run, level, evidence));
    let results = || jobs.iter().map(|(level, _)| *level).zip(&all_checked);
    let records = results().map(|(level, checked)| checked.record(Some(level))).collect_vec();
    format.print(&records, |out| {
        for (level, checked) in results() {
            writeln!(out, "{}  {checked}", level_name(level))?;
        }
        let outcomes = all_checked.iter().map(|checked| checked.word().to_lowercase()).collect();
        writeln!(out, "\n{}", run.total(outcomes))
    })?;
    Ok(Exit::most_severe(Exit::CHECK_SEVERITY, all_checked.iter().map(|checked| checked.exit)))
}

fn check_level(args: &Args, run: &PackRun, level: &Level, evidence: &Evidence) -> CheckResult {
    let check = |read_claim: &dyn Fn(&Model) -> Result<Claim, Problem>| {
        run.on_level(level, |puzzle, options| {
            let budget = Budget::new(&options.limits, &options.control);
            let judged = budget.enforce(|| judge(args, puzzle, &read_claim(&puzzle.model)?, options));
            judged.unwrap_or_else(|limit| Ok(CheckResult::stopped(limit)))
        })
    };
    let checked = match evidence {
        Evidence::Missing(reason) => return CheckResult::new(Exit::Stopped, reason),
        Evidence::Result(result) => check(&|_| SavedResult::clone(result).claim()),
        Evidence::Moves { text, called } => check(&|model| saved::read_moves(model, text, called)),
    };
    match checked {
        Ok(checked) => checked,
        Err(Unfinished::NotBegun(_)) => CheckResult::stopped(Limit::Interrupted),
        Err(Unfinished::Stopped(limit, _)) => CheckResult::stopped(limit),
        Err(Unfinished::Faulty(error)) => CheckResult::new(Exit::BadInput, gist(&error)),
    }
}
