//! A move with its effect on the board, so that a page needs to know nothing about rules.
//!
//! The effect is sent as the cells that change. A move with follow-ups also has a frame for each round, to be animated.

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use super::slides::{self, Slide};
use super::state_view::{CostView, counter_texts};
use crate::engine::budget::{Budget, Control, Limits};
use crate::language::checkpoint;
use crate::language::model::{Cost, MarkSet, Model, MoveId, Playthrough, State, Value, Var};

/// A move with more rounds than this is shown by an even sample of them.
const FRAMES_IN_A_MOVE: usize = 60;
/// Later moves are shown without their rounds.
const FRAMES_IN_A_SOLUTION: usize = 20_000;
/// The rounds are all held before they are sampled, so a very long follow-up is given up.
const TIME_FOR_ROUNDS: Duration = Duration::from_millis(500);

/// How a state differs from the one before.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    /// Each cell that changes, with its new symbol.
    changes: Vec<(Var, Value)>,
    counters: Vec<String>,
    /// Each cell where a mark is laid or lifted, with all the changing marks that then lie there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<(Var, MarkSet)>,
    /// In a round where pieces slide together, the cell that each leaves and the one that it reaches.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    slides: Vec<Slide>,
    /// Set in a round that ends its move. That round is sent only for its slides.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    ends: Option<bool>,
}

impl Frame {
    fn new(model: &Model, before: &State, after: &State) -> Self {
        checkpoint::spend(model.var_count());
        Self::within(model, model.cells(), before, after)
    }

    /// The states must differ in no other cells.
    fn within(
        model: &Model,
        cells: impl Iterator<Item = Var> + Clone,
        before: &State,
        after: &State,
    ) -> Self {
        let changed = cells.clone().filter(|&cell| before.values[cell] != after.values[cell]);
        let marks_at = |state, cell| model.changing_marks_at(state, cell);
        let marked = cells.filter(|&cell| marks_at(before, cell).ne(marks_at(after, cell)));
        Self {
            changes: changed.map(|cell| (cell, after.values[cell])).collect(),
            counters: counter_texts(model, after),
            marks: marked.map(|cell| (cell, marks_at(after, cell).collect())).collect(),
            slides: Vec::new(),
            ends: None,
        }
    }
}

/// What a legal move passes through on its way, or `None` if that takes too long to find.
pub fn frames_between(model: &Model, before: &State, id: MoveId) -> Option<Vec<Frame>> {
    if model.moves[id].stages.is_empty() {
        return Some(Vec::new());
    }
    let limits = Limits { time: Some(TIME_FOR_ROUNDS), ..Limits::default() };
    let budget = Budget::new(&limits, &Control::default());
    let states = budget.enforce(|| model.between(before, id)).ok()?.ok()?;
    if let Ok(Some(frames)) = budget.enforce(|| frames_of_slides(model, before, id, &states)) {
        return Some(frames);
    }
    let sample = states.iter().step_by(states.len().div_ceil(FRAMES_IN_A_MOVE).max(1));
    let steps = std::iter::once(before).chain(sample).dedup().tuple_windows();
    Some(steps.map(|(from, to)| Frame::new(model, from, to)).collect())
}

/// The frames of a move in which pieces can slide together. A game's rounds are its own frames already.
fn frames_of_slides(model: &Model, before: &State, id: MoveId, between: &[State]) -> Option<Vec<Frame>> {
    if model.game().is_some() {
        return None;
    }
    let (after, _) = model.apply(before, id).ok()??;
    let states = between.iter().chain([&after]).cloned().collect_vec();
    let mut shown = slides::together(model, &states);
    if shown.len() > FRAMES_IN_A_MOVE || shown.len() + 1 == states.len() {
        return None;
    }
    // What follows a move answers it, and so waits for the move's own change.
    if states[0] != *before {
        shown.insert(0, (states[0].clone(), Vec::new()));
    }
    let earlier = [before].into_iter().chain(shown.iter().map(|(state, _)| state));
    let frames = earlier
        .zip(&shown)
        .map(|(from, (to, slides))| Frame { slides: slides.clone(), ..Frame::new(model, from, to) });
    let mut frames = frames.collect_vec();
    frames.last_mut()?.ends = Some(true);
    Some(frames)
}

/// The cells that a move writes, if it changes nothing else. A long solution on a large board then needs no look at
/// every cell for each move.
fn only_cells_written(model: &Model, id: MoveId) -> Option<impl Iterator<Item = Var> + Clone> {
    let the_move = &model.moves[id];
    let written = the_move.writes.iter().map(|write| write.var);
    (the_move.stages.is_empty() && written.clone().all(|var| model.is_cell(var))).then_some(written)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Move"))]
pub struct MoveView {
    id: MoveId,
    label: String,
    cost: CostView,
    /// The cells under the rule's pattern, as it is written.
    matched: Vec<Var>,
    #[serde(flatten)]
    effect: Frame,
    /// What its follow-ups pass through. Only a solution's moves have these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    between: Vec<Frame>,
}

impl MoveView {
    pub fn new(model: &Model, id: MoveId, cost: Cost, before: &State, after: &State) -> Self {
        let effect = match only_cells_written(model, id) {
            Some(cells) => Frame::within(model, cells, before, after),
            None => Frame::new(model, before, after),
        };
        Self {
            id,
            label: model.tell_move(id, before),
            cost: model.decimal(cost).into(),
            matched: model.moves[id].label.matched.clone(),
            effect,
            between: Vec::new(),
        }
    }

    /// The moves of a solution, each with what it passes through.
    pub fn along(model: &Model, moves: &[MoveId]) -> Vec<Self> {
        let mut views = Vec::new();
        let mut state = model.start.clone();
        let mut play = Playthrough::new(model, state.clone());
        let mut frames_left = FRAMES_IN_A_SOLUTION;
        for &id in moves {
            let Ok(Some(cost)) = play.advance(id) else { break };
            let next = play.state();
            let mut view = Self::new(model, id, cost, &state, next);
            if frames_left > 0 {
                match frames_between(model, &state, id) {
                    Some(frames) => view.between = frames,
                    // After one move has taken too long, the later ones are not tried.
                    None => frames_left = 0,
                }
                frames_left = frames_left.saturating_sub(view.between.len());
            }
            views.push(view);
            match only_cells_written(model, id) {
                Some(cells) => cells.for_each(|cell| state.values[cell] = next.values[cell]),
                None => state.clone_from(next),
            }
        }
        views
    }
}
