//! One rule in each of its directions, as `check --moves` draws it.

use std::sync::Arc;

use itertools::Itertools;

use crate::app::puzzle::Puzzle;
use crate::app::view::report::board::Artist;
use crate::app::view::report::rules::write_moves;
use crate::language::model::Move;

/// Draws the rule or the step that holds this byte of the puzzle's source.
pub fn draw_rule(puzzle: &Puzzle, at: usize) -> Option<String> {
    let model = &puzzle.model;
    model.require_ground_moves().ok()?;
    // A step lies within its rule, and steps come after all the rules.
    let all = model.rules.iter().chain(&model.follow_ups.written).enumerate();
    let (index, rule) = all.filter(|(_, rule)| rule.span.contains(&at)).last()?;
    let as_first = |the_move: &Move| {
        let mut the_move = the_move.clone();
        Arc::make_mut(&mut the_move.label).rule = 0;
        the_move
    };
    // The report covers a whole puzzle, so it is given one that has no other rule.
    let mut alone = puzzle.clone();
    alone.model.moves =
        model.rewrites().filter(|it| it.label.rule == index).map(as_first).collect_vec().into();
    alone.model.rules = [rule.clone()].into();
    alone.model.follow_ups = Default::default();
    let mut drawing = Vec::new();
    write_moves(&mut drawing, &alone, &Artist::new(model, false)).ok()?;
    Some(String::from_utf8(drawing).ok()?.trim().to_owned())
}
