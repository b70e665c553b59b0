//! Levels that are blocks of rows, each with the statements, the title and the solutions around it.

use std::ops::Range;

use super::errors::{PackError, no_level};
use super::lines::{LineRole, Lines, is_like_a_row, is_sentence};
use super::{rows, runs, solutions, walled};
use crate::language::error::{ErrorKind, Problem};
use crate::language::syntax::LevelText;

pub fn levels(lines: &Lines) -> Result<Vec<LevelText>, Problem> {
    let blocks = match &lines.alphabet.walls {
        Some(walls) => walled::blocks(lines, walls),
        None => runs::blocks(lines),
    };
    let mut levels = Vec::with_capacity(blocks.len());
    // A `Title:` between two levels could name either. One above the first level or below the last tells which.
    let has_title = |range: Range<usize>| lines.stated_title(range).is_some();
    let first_has_title_above = blocks.first().is_some_and(|first| has_title(0..first.lines.start));
    let last_has_title_below = blocks.last().is_some_and(|last| has_title(last.lines.end..lines.all.len()));
    let titles_are_above = first_has_title_above && !last_has_title_below;
    let titles_are_below = last_has_title_below && !first_has_title_above;
    // Statements after an empty line belong to the level above, unless the pack shows that they could lead a level.
    let statements_are_below =
        blocks.first().is_some_and(|first| !lines.roles[..first.lines.start].contains(&LineRole::Statement));
    let mut text_start = 0;
    let mut title_start = 0;
    for (number, block) in blocks.iter().enumerate() {
        let next = blocks.get(number + 1).map_or(lines.all.len(), |next| next.lines.start);
        let run_from = |start: usize, is_meant: fn(LineRole) -> bool| {
            start..start + lines.roles[start..next].iter().take_while(|&&role| is_meant(role)).count()
        };
        let mut statements = run_from(block.lines.end, |role| role == LineRole::Statement);
        while statements_are_below && statements.end < next {
            let resumed = run_from(statements.end, |role| role == LineRole::Empty).end;
            if resumed == next || lines.roles[resumed] != LineRole::Statement || !lines.all[resumed].is_data()
            {
                break;
            }
            statements.end = run_from(resumed, |role| role == LineRole::Statement).end;
        }
        let below = run_from(statements.end, LineRole::is_text);

        let mut level = rows::level(&lines.all[block.lines.clone()], lines.alphabet);
        level.fault = block.fault.clone().or(level.fault);
        for index in statements.clone().filter(|&index| lines.roles[index] == LineRole::Statement) {
            level.add(lines.all[index]);
        }
        let paragraph_below =
            run_from(run_from(statements.end, |role| role == LineRole::Empty).end, LineRole::is_text);
        let title_lines = if titles_are_below { paragraph_below } else { below.clone() };
        let touches_next = below.end == next && next < lines.all.len();
        let stated =
            if titles_are_above && touches_next { None } else { lines.stated_title(title_lines.clone()) };
        level.title = stated.clone().or_else(|| lines.title_among(title_start..block.lines.start));
        title_start = if stated.is_some() { title_lines.end } else { below.start };
        if lines.alphabet.walls.is_some() {
            let found = solutions::among(lines, below.start..next);
            title_start = title_start.max(found.end);
            level.solutions = found.solutions;
        }

        // A doubtful line goes with the level that it touches, or else with the next.
        let text_end = if next == lines.all.len() { next } else { below.end };
        let text = (text_start..block.lines.start).chain(below.start..text_end);
        level.notes = text.filter_map(|index| note_if_row_like(lines, index)).collect();
        text_start = text_end;
        let last_row = block.lines.end - 1;
        let is_wrapped = next == block.lines.end
            && next < lines.all.len()
            && lines.all[last_row].content().text.ends_with('|');
        if is_wrapped && lines.alphabet.walls.is_none() {
            let verdict = "is taken as a whole level. If the next line is more of it, join the two";
            level.notes.push(lines.note_on(last_row, verdict));
        }
        let mut outside = (0..block.lines.start).filter(|_| number == 0).chain(below.start..next);
        if let Some(stray) = outside.find(|&index| lines.roles[index] == LineRole::Statement) {
            level.fault.get_or_insert(PackError::StrayStatement.at(lines.all[stray].span()));
        }
        levels.push(level);
    }
    match (0..lines.all.len()).filter(|_| levels.is_empty()).find_map(|index| note_if_row_like(lines, index))
    {
        Some(note) => Err(no_level().hint(note)),
        None => Ok(levels),
    }
}

/// A note on a line outside every level that may have been meant as a row.
fn note_if_row_like(lines: &Lines, index: usize) -> Option<String> {
    let line = lines.all[index];
    let why = match lines.roles[index] {
        LineRole::Damaged => format!("the rule file has no `{}`", lines.alphabet.foreign(line)?.text),
        LineRole::Prose if line.is_goal() && !is_sentence(line, lines.alphabet) => {
            "it is not directly below a level".to_owned()
        }
        LineRole::Commented if lines.alphabet.spaces_are_cells && is_like_a_row(line, lines.alphabet) => {
            "it is inside a `Comment:` block".to_owned()
        }
        _ => return None,
    };
    Some(lines.note_on(index, &format!("is taken as text: {why}")))
}
