//! The top of every report: the puzzle's title, its start and goals, and a key to its symbols.

use std::io::{self, Write};

use itertools::Itertools;

use super::block::{Block, write_across};
use super::board::Artist;
use super::words::level_name;
use crate::app::puzzle::Puzzle;
use crate::language::error::printable;
use crate::language::model::{Appearance, Condition, Goal, Model, Span, ValueSet, test_on};

const GOALS_SHOWN: usize = 4;
const KEY_ENTRIES: usize = 12;

pub fn write_title(out: &mut dyn Write, puzzle: &Puzzle, artist: &Artist) -> io::Result<()> {
    let title = puzzle.model.title.as_ref().unwrap_or(&puzzle.source().name);
    let level = puzzle.chosen_level().map(|level| format!(", {}", level_name(level)));
    writeln!(out, "{}", artist.heading(&format!("{title}{}", level.unwrap_or_default())))
}

pub fn write(out: &mut dyn Write, puzzle: &Puzzle, artist: &Artist) -> io::Result<()> {
    write_title(out, puzzle, artist)?;
    let model = &puzzle.model;
    let mut parts = vec![("Start", artist.with_clues().state(&model.start, None))];
    let statements = model.goal_statements().collect_vec();
    for (index, goals) in statements.iter().take(GOALS_SHOWN).enumerate() {
        parts.push((if index == 0 { "Goal" } else { "or" }, draw_goals(puzzle, artist, goals)));
    }
    if statements.len() > GOALS_SHOWN {
        parts.push(("or", Block::line(format!(" {} more", statements.len() - GOALS_SHOWN))));
    }
    write_parts(out, parts)?;
    write_key(out, artist)
}

fn write_parts(out: &mut dyn Write, parts: Vec<(&str, Block)>) -> io::Result<()> {
    if parts.iter().all(|(_, block)| block.lines.len() == 1) {
        writeln!(out)?;
        for (name, block) in &parts {
            write!(out, "{}", Block::line(*name).widened(5).beside(1, block))?;
        }
        Ok(())
    } else {
        write_across(out, parts.into_iter().map(|(name, block)| Block::line(name).above(block.indented(1))))
    }
}

/// What the file calls the symbols and marks that the start shows.
fn write_key(out: &mut dyn Write, artist: &Artist) -> io::Result<()> {
    let model = artist.model;
    let entry = |cell| {
        let symbol = model.start.values[cell];
        let piece = model.looks.symbols.get(&symbol).and_then(Appearance::caption);
        let spelling = model.spelling(&model.start, cell);
        let mark = model.marks.laid_by(spelling).and_then(|mark| model.looks.marks.get(&mark)?.caption());
        let meaning = piece.into_iter().chain(mark).join(" on ");
        if meaning.is_empty() {
            return None;
        }
        Some(format!("{} {}", artist.coloured(spelling), printable(&meaning)))
    };
    let firsts = (0..model.cell_count()).unique_by(|&cell| model.spelling(&model.start, cell));
    let key = firsts.filter_map(entry).take(KEY_ENTRIES).join(", ");
    if !key.is_empty() {
        writeln!(out, "\nKey    {key}")?;
    }
    Ok(())
}

/// The goals of one statement: in its words, and as a board if that says it better than its code does.
fn draw_goals(puzzle: &Puzzle, artist: &Artist, goals: &[Goal]) -> Block {
    let model = &puzzle.model;
    let words = model.tell_goal(&goals[0]).map(|words| Block::line(format!(" {}", printable(&words))));
    let is_about_marks = |goal: &Goal| {
        !model.marks.names.is_empty()
            && goal.tests.iter().any(|test| !model.is_cell(test.var) || test.values.single().is_none())
    };
    match goals {
        [goal] if goal.condition == Condition::TRUE && model.cell_count() > 0 && !is_about_marks(goal) => {
            let label =
                |cell| test_on(&goal.tests, cell).map_or("?".to_owned(), |values| spell_set(model, values));
            let board = artist.labels(&(0..model.cell_count()).map(label).collect_vec());
            match words {
                Some(words) if model.graph.is_some() => words,
                Some(words) if board.lines.len() == 1 => board.beside(1, &words),
                Some(words) => board.above(words),
                None => board,
            }
        }
        _ => words.unwrap_or_else(|| Block::line(format!(" {}", goal_code(puzzle, &goals[0]).join(", or ")))),
    }
}

/// The statement that a goal comes from, without its keyword or its author's words. A goal from a level or a flag has
/// no place in the rule file, so all the statements from there are given.
pub fn goal_code(puzzle: &Puzzle, goal: &Goal) -> Vec<String> {
    if !goal.span.is_empty() {
        return vec![statement(puzzle, &goal.span)];
    }
    let code = |text: &String| {
        let text = text.trim_start_matches("goal").trim_start();
        on_one_line(
            text.strip_prefix('"').and_then(|rest| rest.split_once('"')).map_or(text, |(_, code)| code),
        )
    };
    puzzle.replacing_goals().iter().map(code).collect()
}

/// A statement of the rule file on one line, without its comments, and cut if it is long.
pub fn statement(puzzle: &Puzzle, span: &Span) -> String {
    on_one_line(puzzle.source().text.get(span.clone()).unwrap_or_default())
}

fn on_one_line(statement: &str) -> String {
    const SHOWN: usize = 160;
    let text =
        statement.lines().flat_map(|line| line.split("//").next()).flat_map(str::split_whitespace).join(" ");
    printable(&format!("{text:.SHOWN$}{}", if text.chars().nth(SHOWN).is_some() { " ..." } else { "" }))
}

/// A set of symbols as a pattern writes it.
pub fn spell_set(model: &Model, values: &ValueSet) -> String {
    let names = |members: &[i64]| members.iter().map(|&symbol| model.symbols.name(symbol)).join(" ");
    match (values.members(), values.complement().members()) {
        (Some(one @ [_]), _) => names(one),
        (Some(several), _) => format!("[{}]", names(several)),
        (_, Some(excluded @ [_, ..])) => format!("[not {}]", names(excluded)),
        _ => "?".to_owned(),
    }
}
