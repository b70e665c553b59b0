//! A search's events as data.

use itertools::Itertools;
use serde_json::{Value, json};

use super::recording::Recording;
use super::scene::{CostView, StateView};
use crate::app::import::saved_move::SavedMove;
use crate::app::record::result::numbers;
use crate::engine::budget::Budget;
use crate::engine::search::{Fate, Pruner};
use crate::engine::solver::{Event, FRONTIER_SHOWN, Node, Step, Successor};
use crate::language::checkpoint;
use crate::language::model::{Cost, Model};

/// How states and moves are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// As a saved result writes them.
    Saved,
    /// As src/app/web/draw/types.js describes them.
    Page,
}

/// Stands in for the events that were not kept.
pub fn cut() -> Value {
    json!({"event": "cut"})
}

/// A queue may still hold entries that a better way has replaced. A frontier that is listed whole has none.
pub fn frontier_size(step: &Step) -> usize {
    if step.frontier.len() < FRONTIER_SHOWN { step.frontier.len() } else { step.frontier_size }
}

impl Notation {
    /// The events, for as long as the budget lasts.
    pub fn recording<'a>(
        self,
        model: &'a Model,
        recording: &'a Recording,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Value> + 'a {
        let write = move |event| budget.check().is_ok().then(|| self.event(model, event));
        let events = recording.events.iter().map(write).chain(recording.is_cut.then_some(None));
        events.take_while_inclusive(Option::is_some).map(|event| event.unwrap_or_else(cut))
    }

    pub fn event(self, model: &Model, event: &Event) -> Value {
        match event {
            Event::Begin { strategy, heuristic, bound, keeps_closed_set } => {
                let bound = bound.map(|bound| self.cost(bound));
                let mut data = json!({"event": "begin", "strategy": strategy, "bound": bound});
                if self == Self::Page {
                    data["closes"] = (*keeps_closed_set).into();
                    data["heuristic"] = heuristic.as_deref().into();
                }
                data
            }
            Event::Step(step) => self.step(model, step),
        }
    }

    fn cost(self, cost: Cost) -> Value {
        match self {
            Self::Saved => cost.into(),
            Self::Page => json!(CostView::from(cost)),
        }
    }

    fn step(self, model: &Model, step: &Step) -> Value {
        // A page has met the frontier's states already, as successors.
        let waiting = |node: &Node| if self == Self::Page { node.id.into() } else { self.node(model, node) };
        let mut data = json!({
            "event": "step",
            "taken": self.node(model, &step.taken),
            "goal": step.is_goal,
            "backward": step.backward,
            "successors": Value::from_iter(step.successors.iter().map(|next| self.successor(model, step, next))),
            "frontier": Value::from_iter(step.frontier.iter().map(waiting)),
            "frontier_size": frontier_size(step),
            "stats": step.stats,
        });
        if self == Self::Page {
            // What is backed up to a waiting state changes the `f` that the page met it with.
            let raised = |node: &Node| {
                let (h, f) = node.h.zip(node.f)?;
                (f > node.g.saturating_add(h)).then(|| json!([node.id, self.cost(f)]))
            };
            data["raised"] = step.frontier.iter().filter_map(raised).collect();
            // The goals that a backward search starts from were nobody's successors.
            let roots = step.frontier.iter().filter(|node| node.depth == 0);
            data["roots"] = roots.map(|node| self.node(model, node)).collect();
            if let Some(meeting) = step.meeting {
                let cost = self.cost(meeting.cost);
                data["meeting"] = json!({"successor": meeting.successor, "twin": meeting.twin, "cost": cost});
            }
        }
        data
    }

    fn successor(self, model: &Model, step: &Step, successor: &Successor) -> Value {
        let mut data = self.node(model, &successor.node);
        data["move"] = match self {
            Self::Saved => json!(SavedMove::told(model, successor.by, step.before(successor))),
            Self::Page => model.tell_move(successor.by, step.before(successor)).into(),
        };
        data["fate"] = fate_name(successor.fate).into();
        if self == Self::Saved && matches!(successor.fate, Fate::Improved | Fate::Reopened) {
            // Saved traces have one name for both.
            data["fate"] = fate_name(Fate::Reopened).into();
            data["was_closed"] = (successor.fate == Fate::Reopened).into();
        }
        data
    }

    fn node(self, model: &Model, node: &Node) -> Value {
        checkpoint::spend(64 + node.state.values.len());
        let state = match self {
            Self::Saved => model.picture(&node.state).into(),
            Self::Page => json!(StateView::new(model, &node.state)),
        };
        let Node { id, depth, g, h, f, .. } = node;
        let [g, h, f] = [Some(*g), *h, *f].map(|cost| cost.map(|cost| self.cost(cost)));
        let mut data = json!({"id": id, "state": state, "depth": depth, "g": g, "h": h, "f": f});
        if self == Self::Saved && !model.counters.is_empty() {
            data["counters"] = numbers(model.counter_values(&node.state)).into();
        }
        data
    }
}

fn fate_name(fate: Fate) -> &'static str {
    match fate {
        Fate::Kept => "kept",
        Fate::Reopened => "reopened",
        Fate::Improved => "improved",
        Fate::StaysClosed => "stays_closed",
        Fate::NotChosen => "not_chosen",
        Fate::Goal => "goal",
        Fate::Seen => "seen",
        Fate::OnPath => "on_path",
        Fate::OverBound => "over_bound",
        Fate::Pruned(Pruner::Pagoda) => "pruned_by_pagoda",
        Fate::Pruned(Pruner::Symmetry) => "pruned_by_symmetry",
        Fate::Pruned(Pruner::Moves) => "pruned_by_moves",
        Fate::Pruned(Pruner::Heuristic) => "pruned_by_heuristic",
    }
}
