//! A search's events as `--trace` saves them in JSON or RON. States and moves are written as in a saved result.

use serde::Serialize;

use super::events::fate_name;
use super::recording::Recording;
use super::trace::frontier_size;
use crate::app::import::saved_move::SavedMove;
use crate::app::record::result::{Numbers, numbers, shown_bound};
use crate::engine::budget::{Budget, Stats};
use crate::engine::search::Fate;
use crate::engine::solver::{Event, Node, Step, Strategy, Successor};
use crate::language::checkpoint;
use crate::language::model::{Decimal, Model};

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum EventRecord {
    Begin {
        strategy: Strategy,
        bound: Option<Decimal>,
    },
    Step(Box<StepRecord>),
    /// The search went on, but its later events were not kept.
    Cut,
}

#[derive(Serialize)]
struct StepRecord {
    taken: NodeRecord,
    goal: bool,
    backward: bool,
    successors: Vec<SuccessorRecord>,
    frontier: Vec<NodeRecord>,
    frontier_size: usize,
    stats: Stats,
}

#[derive(Serialize)]
struct NodeRecord {
    id: u64,
    state: String,
    depth: usize,
    g: Decimal,
    h: Option<Decimal>,
    f: Option<Decimal>,
    #[serde(skip_serializing_if = "Numbers::is_empty")]
    counters: Numbers,
}

#[derive(Serialize)]
struct SuccessorRecord {
    #[serde(flatten)]
    node: NodeRecord,
    #[serde(rename = "move")]
    by: SavedMove,
    fate: &'static str,
    /// A better path to a state has the fate `reopened` whether or not that state was closed. This tells which.
    #[serde(skip_serializing_if = "Option::is_none")]
    was_closed: Option<bool>,
}

/// The recorded events, for as long as the budget lasts.
pub fn records<'a>(
    model: &'a Model,
    recording: &'a Recording,
    budget: &'a Budget,
) -> impl Iterator<Item = impl Serialize> + 'a {
    recording.events_within(budget).map(|event| {
        let record = match event {
            Some(&Event::Begin { strategy, bound, .. }) => {
                EventRecord::Begin { strategy, bound: bound.map(|bound| shown_bound(model, strategy, bound)) }
            }
            Some(Event::Step(step)) => EventRecord::Step(Box::new(StepRecord::new(model, step))),
            None => EventRecord::Cut,
        };
        // In RON the format of a trace is maps, as in JSON, and a record would be written as a struct.
        serde_json::to_value(record).expect("it has only strings for keys")
    })
}

impl StepRecord {
    fn new(model: &Model, step: &Step) -> Self {
        Self {
            taken: NodeRecord::new(model, &step.taken),
            goal: step.is_goal,
            backward: step.backward,
            successors: step.successors.iter().map(|next| SuccessorRecord::new(model, step, next)).collect(),
            frontier: step.frontier.iter().map(|node| NodeRecord::new(model, node)).collect(),
            frontier_size: frontier_size(step),
            stats: step.stats,
        }
    }
}

impl NodeRecord {
    fn new(model: &Model, node: &Node) -> Self {
        checkpoint::spend(64 + node.state.values.len());
        Self {
            id: node.id,
            state: model.picture(&node.state),
            depth: node.depth,
            g: model.decimal(node.g),
            h: node.h.map(|h| model.decimal(h)),
            f: node.f.map(|f| model.decimal(f)),
            counters: numbers(model.counter_values(&node.state)),
        }
    }
}

impl SuccessorRecord {
    fn new(model: &Model, step: &Step, successor: &Successor) -> Self {
        let (fate, was_closed) = match successor.fate {
            Fate::Improved => (Fate::Reopened, Some(false)),
            Fate::Reopened => (Fate::Reopened, Some(true)),
            other => (other, None),
        };
        Self {
            node: NodeRecord::new(model, &successor.node),
            by: SavedMove::told(model, successor.by, step.before(successor)),
            fate: fate_name(fate),
            was_closed,
        }
    }
}
