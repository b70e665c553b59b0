//! A search's events as a page receives them, one message for each.
//!
//! A page keeps every node that it has been sent, so the frontier is only a list of ids. `saved_events` has the
//! self-contained form that `--trace` saves.

use serde::Serialize;

use super::answer_view::StatsView;
use super::state_view::{CostView, StateView};
use super::table::RowMaker;
use super::trace::{frontier_size, state_namer};
use crate::app::record::result::shown_bound;
use crate::engine::search::{Fate, Pruner};
use crate::engine::solver::{Event, Node, Step, Strategy};
use crate::language::checkpoint;
use crate::language::model::Model;

/// A list in the table of steps names the boards that fit in about so many characters, since it has a narrow column.
/// The nodes of a graph are all named.
const LIST_ROOM: usize = 60;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SearchEvent"))]
pub enum EventView {
    Begin(BeginView),
    Step(Box<StepView>),
    /// The search went on, but its later events were not kept.
    Cut,
    #[cfg(feature = "api")]
    Progress {
        stats: StatsView,
    },
}

/// The beginning of a search, or of one of its iterations.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Begin"))]
pub struct BeginView {
    #[cfg_attr(test, ts(as = "String"))]
    strategy: Strategy,
    bound: Option<CostView>,
    /// Whether the search keeps a closed set.
    closes: bool,
    heuristic: Option<String>,
}

/// The taking of one node from the frontier.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Step"))]
pub struct StepView {
    taken: NodeView,
    goal: bool,
    backward: bool,
    successors: Vec<SuccessorView>,
    /// The ids of the frontier's first entries, in the order in which they will be taken.
    frontier: Vec<u64>,
    frontier_size: usize,
    stats: StatsView,
    /// The id and `f` of each of those entries whose `f` has been backed up above `g + h`.
    raised: Vec<(u64, CostView)>,
    /// Its cells in the table of steps: the state taken, `g`, `h`, `f`, the frontier and the closed set.
    row: [String; 6],
    /// The entries at depth 0. A backward search starts from goals, which were never sent as successors.
    roots: Vec<NodeView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    meeting: Option<MeetingView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SearchNode"))]
struct NodeView {
    id: u64,
    state: StateView,
    depth: usize,
    g: CostView,
    h: Option<CostView>,
    f: Option<CostView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Successor"))]
struct SuccessorView {
    #[serde(flatten)]
    node: NodeView,
    #[serde(rename = "move")]
    by: String,
    fate: &'static str,
}

/// A better place to join the two halves of a bidirectional search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Meeting"))]
struct MeetingView {
    /// The id of the state among the successors.
    successor: u64,
    /// Its id in the other half, where a goal may not have one yet.
    twin: Option<u64>,
    cost: CostView,
}

/// Makes the views of one search's events, which it must be given in order.
pub fn event_viewer(model: &Model) -> impl FnMut(&Event) -> EventView {
    let (mut rows, name) = (RowMaker::default(), state_namer(model));
    let room = if model.graph.is_some() { usize::MAX } else { LIST_ROOM };
    move |event| {
        let cells = rows.row(event).map(|row| row.cells_within(model, &name, room)).unwrap_or_default();
        match event {
            Event::Begin { strategy, heuristic, bound, keeps_closed_set } => EventView::Begin(BeginView {
                strategy: *strategy,
                bound: bound.map(|bound| shown_bound(model, *strategy, bound).into()),
                closes: *keeps_closed_set,
                heuristic: heuristic.as_deref().map(str::to_owned),
            }),
            Event::Step(step) => {
                EventView::Step(Box::new(StepView::new(model, step, cells.map(|words| words.join(" ")))))
            }
        }
    }
}

impl StepView {
    fn new(model: &Model, step: &Step, row: [String; 6]) -> Self {
        let successors = step.successors.iter().map(|successor| SuccessorView {
            node: NodeView::new(model, &successor.node),
            by: model.tell_move(successor.by, step.before(successor)),
            fate: fate_name(successor.fate),
        });
        let mut raised = Vec::new();
        for node in &step.frontier {
            if let (Some(h), Some(f)) = (node.h, node.f)
                && f > node.g.saturating_add(h)
            {
                raised.push((node.id, model.decimal(f).into()));
            }
        }
        let roots = step.frontier.iter().filter(|node| node.depth == 0);
        Self {
            taken: NodeView::new(model, &step.taken),
            goal: step.is_goal,
            backward: step.backward,
            successors: successors.collect(),
            frontier: step.frontier.iter().map(|node| node.id).collect(),
            frontier_size: frontier_size(step),
            stats: step.stats.into(),
            raised,
            row,
            roots: roots.map(|node| NodeView::new(model, node)).collect(),
            meeting: step.meeting.map(|meeting| MeetingView {
                successor: meeting.successor,
                twin: meeting.twin,
                cost: model.decimal(meeting.cost).into(),
            }),
        }
    }
}

impl NodeView {
    fn new(model: &Model, node: &Node) -> Self {
        checkpoint::spend(64 + node.state.values.len());
        Self {
            id: node.id,
            state: StateView::new(model, &node.state),
            depth: node.depth,
            g: model.decimal(node.g).into(),
            h: node.h.map(|h| model.decimal(h).into()),
            f: node.f.map(|f| model.decimal(f).into()),
        }
    }
}

pub(super) fn fate_name(fate: Fate) -> &'static str {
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
