//! One rule in each of its directions, as `check --moves` draws it.

use itertools::Itertools;

use crate::app::puzzle::Puzzle;
use crate::app::view::report::board::Artist;
use crate::app::view::report::rules::write_rule;

/// Draws the rule or the step that holds this byte of the puzzle's source.
pub fn draw_rule(puzzle: &Puzzle, at: usize) -> Option<String> {
    let model = &puzzle.model;
    model.require_ground_moves().ok()?;
    // A step lies within its rule, and steps come after all the rules.
    let all = model.rules.iter().chain(&model.follow_ups.written).enumerate();
    let (index, rule) = all.filter(|(_, rule)| rule.span.contains(&at)).last()?;
    let rewrites = model.rewrites().filter(|it| it.label.rule == index).collect_vec();
    let mut drawing = Vec::new();
    write_rule(&mut drawing, puzzle, &Artist::new(model, false), (index, rule), &rewrites).ok()?;
    Some(String::from_utf8(drawing).ok()?.trim().to_owned())
}
