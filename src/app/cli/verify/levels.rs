//! `verify` on many levels.

use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;

use super::ruling::Ruling;
use super::{Args, judge};
use crate::app::cli::exit::Exit;
use crate::app::cli::interrupt;
use crate::app::cli::puzzle_args::ChosenLevels;
use crate::app::cli::terminal::Format;
use crate::app::import::saved;
use crate::app::import::saved::{Claim, SavedResult};
use crate::app::record::result::gist;
use crate::app::view::report::levels::total;
use crate::app::view::report::words::level_name;
use crate::engine::budget::{Budget, Limit, Limits};
use crate::engine::solver::Options;
use crate::language::compile::{Level, Rulebook};
use crate::language::error::{Error, Problem, SourceText, plural};
use crate::language::model::Model;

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
    let mut rulings = Vec::new();
    for (level, results) in checks {
        if results.is_none() && is_picked {
            rulings.push((level, Ruling::new(Exit::Stopped, "the list has no result for it")));
        }
        for result in results.into_iter().flatten() {
            let ruling = match result.is_empty() {
                true => Ruling::new(Exit::Stopped, "its result holds no solution or proof"),
                false => judge_level(args, &chosen, level, |_| result.claim()),
            };
            rulings.push((level, ruling));
        }
    }
    report(&rulings, began, format)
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
    let chosen = args.puzzle.setup.read_levels(rules)?;
    let count = chosen.levels.len();
    let mut lines = if count == 1 { vec![&*file.text] } else { file.text.lines().collect_vec() };
    while lines.len() > count && lines.pop_if(|line| line.trim().is_empty()).is_some() {}
    if lines.len() != count {
        let message =
            format!("{} has {} for {}", file.name, plural(lines.len(), "line"), plural(count, "level"));
        return Err(Problem::new(message)
            .hint("each level needs a line; choose those that have one with `--level`")
            .into());
    }
    let rulings = chosen.levels.iter().zip(lines).map(|(level, line)| {
        (
            level,
            judge_level(args, &chosen, level, |model| {
                saved::read_moves(model, &format!("{line}\n"), "its line")
            }),
        )
    });
    report(&rulings.collect_vec(), began, format)
}

/// The levels that have solutions, if the file is a pack with any.
pub fn levels_with_solutions(rules: &Arc<SourceText>, file: &Arc<SourceText>) -> Option<Vec<Level>> {
    let book = Rulebook::parse(rules).ok().filter(Rulebook::spaces_are_cells)?;
    let mut levels = book.read_pack(file, &[]).ok()?;
    levels.retain(|level| Rulebook::solutions_of(level).next().is_some());
    (!levels.is_empty()).then_some(levels)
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
        chosen.levels = vec![level];
    } else if !setup.names_levels() {
        chosen.levels = solved.to_vec();
    }
    let mut by_board = solved.iter().into_group_map_by(|level| board_of(level));
    let mut rulings = Vec::new();
    let boards = chosen.levels.iter().map(board_of).collect_vec();
    let mut uses = boards.iter().cloned().counts();
    for (level, board) in chosen.levels.iter().zip(boards) {
        // Levels with the same board take its solutions in turn, and the last takes all that are left.
        let waiting = by_board.entry(board.clone()).or_default();
        let later = uses.entry(board).and_modify(|count| *count -= 1).or_default();
        let own =
            waiting.drain(..if *later == 0 { waiting.len() } else { waiting.len().min(1) }).collect_vec();
        if own.is_empty() && is_picked {
            rulings.push((level, Ruling::new(Exit::Stopped, "the file has no solution for it")));
        }
        for moves in own.into_iter().flat_map(Rulebook::solutions_of) {
            let claim = |model: &Model| saved::read_moves(model, moves, "its solution");
            rulings.push((level, judge_level(args, &chosen, level, claim)));
        }
    }
    let stray = by_board.values().flatten().map(|level| level.number()).min();
    if let Some(stray) = stray.filter(|_| !is_picked) {
        let problem = Problem::new(format!("level {stray} of {name} is not among the levels to check"));
        return Err(problem.hint("give the same file as `--levels`, or choose with `--level`").into());
    }
    report(&rulings, began, format)
}

/// A level's cells, whichever way its floor is written. `None` if it is faulty.
fn board_of(level: &Level) -> Option<String> {
    let rows = level.characters()?;
    Some(rows.iter().map(|row| row.concat().replace(['-', '_'], " ").trim_end().to_owned()).join("\n"))
}

/// The limits hold for each level.
fn judge_level(
    args: &Args,
    chosen: &ChosenLevels,
    level: &Level,
    read_claim: impl FnOnce(&Model) -> Result<Claim, Problem>,
) -> Ruling {
    if interrupt::was_pressed() {
        return Ruling::stopped(Limit::Interrupted);
    }
    let limits = Limits { since: Some(Instant::now()), ..args.limits.limits() };
    let options = Options { limits, ..args.limits.options() };
    let judged = Budget::new(&options.limits, &options.control).enforce(|| {
        let puzzle = chosen.load(level)?;
        judge(args, &puzzle, &read_claim(&puzzle.model)?, options)
    });
    match judged {
        Ok(ruling) => ruling.unwrap_or_else(|error| Ruling::new(Exit::BadInput, gist(&error))),
        Err(limit) => Ruling::stopped(limit),
    }
}

fn report(rulings: &[(&Level, Ruling)], began: Instant, format: Format) -> Result<Exit, Error> {
    let records = rulings.iter().map(|(level, ruling)| ruling.record(Some(level))).collect_vec();
    format.print(&records, |out| {
        rulings.iter().try_for_each(|(level, ruling)| writeln!(out, "{}  {ruling}", level_name(level)))?;
        let words = rulings.iter().map(|(_, ruling)| ruling.word().to_lowercase()).collect();
        writeln!(out, "\n{}", total(words, began.elapsed().as_secs_f64()))
    })?;
    Ok(Exit::gravest(Exit::OF_CHECKS, rulings.iter().map(|(_, ruling)| ruling.exit)))
}
