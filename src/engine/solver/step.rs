//! A watched search, as plain states.

use std::ops::ControlFlow;

use super::Strategy;
use crate::engine::budget::Stats;
use crate::engine::search::Fate;
use crate::language::model::{Cost, MoveId, State};

/// The most frontier entries that a step lists.
pub const FRONTIER_SHOWN: usize = 24;

/// Receives each event as it happens. `Break` ends the watching; the search goes on unwatched.
pub type Watcher<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

/// A method that does not search (a proof, or elimination) sends no events.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every event is a step")]
pub enum Event {
    /// A search begins, with an empty tree. Iterative strategies begin again under each bound.
    Begin {
        strategy: Strategy,
        heuristic: Option<String>,
        bound: Option<u64>,
        keeps_closed_set: bool,
    },
    Step(Step),
}

/// A state is taken from the frontier and, unless it is a goal or at the bound, expanded.
#[derive(Clone, Debug)]
pub struct Step {
    /// A root if no earlier step listed its `id` among the successors.
    pub taken: Node,
    pub is_goal: bool,
    /// The step belongs to the half of a bidirectional search that works from the goal.
    pub backward: bool,
    pub successors: Vec<Successor>,
    /// The first [`FRONTIER_SHOWN`] entries after this step, the next to be taken first.
    pub frontier: Vec<Node>,
    pub frontier_size: usize,
    /// Set if the step joins the halves of a bidirectional search more cheaply than any before.
    pub meeting: Option<Meeting>,
    /// The counters after this step.
    pub stats: Stats,
}

/// A state that both halves of a bidirectional search have reached.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// The `id` of one of the step's successors.
    pub successor: u64,
    /// Its `id` in the other half, unless it is a goal that no step has listed.
    pub twin: Option<u64>,
    /// Of the whole way through it.
    pub cost: Cost,
}

impl Step {
    /// The state in which the move to a successor is made.
    #[cfg(feature = "fronts")]
    pub fn before<'a>(&'a self, successor: &'a Successor) -> &'a State {
        if self.backward { &successor.node.state } else { &self.taken.state }
    }

    /// Then it is the last, and lists no frontier.
    pub fn generates_goal(&self) -> bool {
        self.successors.iter().any(|next| next.fate == Fate::Goal)
    }
}

#[derive(Clone, Debug)]
pub struct Successor {
    pub by: MoveId,
    pub node: Node,
    pub fate: Fate,
}

#[derive(Clone, Debug)]
pub struct Node {
    /// Unique in a run: each generated state gets the next number, duplicates too.
    pub id: u64,
    pub state: State,
    pub depth: usize,
    pub g: Cost,
    /// `None` when the strategy has no heuristic, or did not work it out for a dropped state.
    pub h: Option<Cost>,
    /// `g + h`, unless `h` is weighted or more was backed up.
    pub f: Option<Cost>,
}
