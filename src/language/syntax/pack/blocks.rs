//! Levels that are blocks of rows, each with the statements, the title and the solutions around it.

use std::ops::Range;

use foldhash::HashSet;
use itertools::Itertools;

use super::alphabet::is_capitalised;
use super::errors::{PackError, no_level};
use super::lines::{Block, Lines, Role, first_fault, is_like_a_row};
use super::{rows, solutions, walled};
use crate::language::error::{ErrorKind, Problem};
use crate::language::syntax::LevelText;

pub fn levels(lines: &Lines) -> Result<Vec<LevelText>, Problem> {
    let blocks = match &lines.alphabet.walls {
        Some(walls) => walled::blocks(lines, walls),
        None => unwalled_blocks(lines),
    };
    let mut levels = Vec::with_capacity(blocks.len());
    let mut text_start = 0;
    let mut title_start = 0;
    for (number, block) in blocks.iter().enumerate() {
        let next = blocks.get(number + 1).map_or(lines.all.len(), |next| next.lines.start);
        let run_from = |start: usize, is_meant: fn(Role) -> bool| {
            start..start + lines.roles[start..next].iter().take_while(|&&role| is_meant(role)).count()
        };
        let statements = run_from(block.lines.end, |role| role == Role::Statement);
        let below = run_from(statements.end, Role::is_text);

        let mut level = rows::level(&lines.all[block.lines.clone()], lines.alphabet);
        level.fault = block.fault.clone().or(level.fault);
        statements.clone().for_each(|index| level.add(lines.all[index]));
        let stated = lines.stated_title(below.clone());
        level.title = stated.clone().or_else(|| lines.title_among(title_start..block.lines.start));
        title_start = if stated.is_some() { below.end } else { below.start };
        if lines.alphabet.walls.is_some() {
            let found = solutions::among(lines, below.start..next);
            title_start = title_start.max(found.end);
            level.solutions = found.solutions;
        }

        // A doubtful line goes with the level that it touches, or else with the next.
        let text_end = if next == lines.all.len() { next } else { below.end };
        let text = (text_start..block.lines.start).chain(below.start..text_end);
        level.notes = text.filter_map(|index| doubt_about(lines, index)).collect();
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
        if let Some(stray) = outside.find(|&index| lines.roles[index] == Role::Statement) {
            level.fault.get_or_insert(PackError::StrayGoal.at(lines.all[stray].span()));
        }
        levels.push(level);
    }
    match (0..lines.all.len()).filter(|_| levels.is_empty()).find_map(|index| doubt_about(lines, index)) {
        Some(note) => Err(no_level().hint(note)),
        None => Ok(levels),
    }
}

/// Without walls to go by, a level is a run of lines that are like rows.
fn unwalled_blocks(lines: &Lines) -> Vec<Block> {
    let is_whole_level = |index: usize| lines.alphabet.has_run_lengths && lines.all[index].text.contains('|');
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in (0..lines.all.len()).filter(|&index| lines.roles[index].is_like_a_row()) {
        let continues = |run: &Range<usize>| {
            matches!(lines.roles[run.end..index], [] | [Role::Prose])
                && !is_whole_level(run.start)
                && !is_whole_level(index)
        };
        match runs.last_mut() {
            Some(run) if continues(run) => run.end = index + 1,
            _ => runs.push(index..index + 1),
        }
    }
    let mut blocks = Vec::new();
    for (number, mut run) in runs.iter().cloned().enumerate() {
        let mut fault = first_fault(lines, run.clone());
        let below = if run.len() > 1 { Some(run.start + 1..run.end) } else { runs.get(number + 1).cloned() };
        if below.is_some_and(|below| looks_like_a_title(lines, run.start, below)) {
            let shape = |index: usize| lines.all[index].text.split_whitespace().map(str::len).collect_vec();
            if run.len() == 1 || shape(run.start).len() != shape(run.start + 1).len() {
                run.start += 1;
            } else if shape(run.start).len() == 1 && shape(run.start) == shape(run.start + 1) {
                fault = Some(PackError::TitleOrRow.at(lines.all[run.start].span()));
            } else if shape(run.start).len() == 1 {
                run.start += 1;
            }
        }
        let is_lone_doubt = run.len() == 1 && fault.is_some() && !is_whole_level(run.start);
        if !run.is_empty() && !is_lone_doubt {
            blocks.push(Block { lines: run, fault });
        }
    }
    blocks
}

/// Where any symbol may stand in a level, a title is a capitalised word whose letters the rows mostly lack.
fn looks_like_a_title(lines: &Lines, index: usize, rows: Range<usize>) -> bool {
    let text = lines.all[index].text.trim_start();
    let word = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let length = word.chars().count();
    if lines.alphabet.spaces_are_cells {
        return false;
    }
    if !is_capitalised(word) || length < 4 || rows.len() < 2 || text.contains('/') {
        return false;
    }
    let letters: HashSet<char> = lines.all[rows].iter().flat_map(|row| row.text.chars()).collect();
    2 * word.chars().filter(|letter| letters.contains(letter)).count() < length
}

/// A note on a line outside every level that may have been meant as a row.
fn doubt_about(lines: &Lines, index: usize) -> Option<String> {
    let line = lines.all[index];
    let why = match lines.roles[index] {
        Role::Damaged => format!("the rule file has no `{}`", lines.alphabet.foreign(line)?.text),
        Role::Prose if line.is_goal() => "it is not directly below a level".to_owned(),
        Role::Commented if lines.alphabet.spaces_are_cells && is_like_a_row(line, lines.alphabet) => {
            "it is inside a `Comment:` block".to_owned()
        }
        _ => return None,
    };
    Some(lines.note_on(index, &format!("is taken as text: {why}")))
}
