//! The top of a report: which puzzle, from where, to where.

use std::io::{self, Write};

use itertools::Itertools;

use super::block::{Block, write_across};
use super::board::Artist;
use super::words::level_name;
use crate::error::printable;
use crate::model::{Condition, Goal, Model, Span, ValueSet, test_on};
use crate::puzzle::Puzzle;

const GOALS_SHOWN: usize = 4;

pub fn write_title(out: &mut dyn Write, puzzle: &Puzzle, artist: &Artist) -> io::Result<()> {
    let title = puzzle.model.title.as_ref().unwrap_or(&puzzle.source.name);
    let level = puzzle.chosen_level().map(|level| format!(", {}", level_name(level)));
    writeln!(out, "{}", artist.heading(&format!("{title}{}", level.unwrap_or_default())))
}

pub fn write(out: &mut dyn Write, puzzle: &Puzzle, artist: &Artist) -> io::Result<()> {
    write_title(out, puzzle, artist)?;
    let model = &puzzle.model;
    let mut parts = vec![("Start", artist.state(&model.start, None))];
    // A pattern is a goal for each of its places.
    let statements = model.goals.chunk_by(|goal, next| goal.span == next.span).collect_vec();
    for (index, goals) in statements.iter().take(GOALS_SHOWN).enumerate() {
        parts.push((if index == 0 { "Goal" } else { "or" }, draw_goals(puzzle, artist, goals)));
    }
    if statements.len() > GOALS_SHOWN {
        parts.push(("or", Block::line(format!(" {} more", statements.len() - GOALS_SHOWN))));
    }
    if parts.iter().all(|(_, block)| block.lines.len() == 1) {
        writeln!(out)?;
        parts
            .iter()
            .try_for_each(|(name, block)| write!(out, "{}", Block::line(*name).widened(5).beside(1, block)))
    } else {
        write_across(out, parts.into_iter().map(|(name, block)| Block::line(name).above(block.indented(1))))
    }
}

/// The goals of one statement, as a board if that says it better than the statement does.
fn draw_goals(puzzle: &Puzzle, artist: &Artist, goals: &[Goal]) -> Block {
    let model = &puzzle.model;
    let texts = match &goals[0].span {
        span if span.is_empty() => puzzle.replacing_goals().iter().map(|text| on_one_line(text)).collect(),
        span => vec![statement(puzzle, span)],
    };
    let is_about_marks = |goal: &Goal| {
        !model.marks.names.is_empty() && goal.tests.iter().any(|test| test.values.single().is_none())
    };
    match goals {
        [goal] if goal.condition == Condition::TRUE && model.cell_count() > 0 && !is_about_marks(goal) => {
            let label =
                |cell| test_on(&goal.tests, cell).map_or("?".to_owned(), |values| spell_set(model, values));
            artist.labels(&(0..model.cell_count()).map(label).collect_vec())
        }
        _ => Block::line(format!(
            " {}",
            texts.iter().map(|text| text.strip_prefix("goal ").unwrap_or(text)).join(", or ")
        )),
    }
}

/// A statement of the rule file on one line, without its comments, and cut if it is long.
pub fn statement(puzzle: &Puzzle, span: &Span) -> String {
    on_one_line(puzzle.source.text.get(span.clone()).unwrap_or_default())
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
