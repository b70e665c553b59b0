//! Keeps the first events of a search, up to a cap on steps and on bytes, so that they can be shown afterwards.

use itertools::Itertools;

use crate::engine::budget::Budget;
use crate::engine::solver::{Event, Node};
use crate::language::model::Model;

/// What a page gets: enough to outlast an audience, and few enough to draw at every frame.
pub const PAGE_ALLOWANCE: Allowance = Allowance::new(2_000, 16 << 20);

/// How many more steps may be kept, and how many bytes they may fill.
#[derive(Clone, Copy)]
pub struct Allowance {
    steps: usize,
    bytes: usize,
    is_spent: bool,
}

impl Allowance {
    pub const fn new(steps: usize, bytes: usize) -> Self {
        Self { steps, bytes, is_spent: false }
    }

    /// Counts an event in. After one has been refused, so is every other.
    pub fn admits(&mut self, model: &Model, event: &Event) -> bool {
        let node_bytes = size_of::<Node>() + size_of_val(model.start.values.as_slice());
        let room = self.bytes / node_bytes;
        self.is_spent |= self.steps == 0;
        match event {
            // The engine builds a step whole before it can be refused, so a huge one must be foreseen.
            Event::Begin { .. } => {
                self.is_spent |=
                    model.moves.len() > room && model.legal_moves(&model.start).nth(room).is_some();
            }
            Event::Step(step) => {
                let nodes = 1 + step.successors.len() + step.frontier.len();
                self.is_spent |= nodes > room;
                self.steps = self.steps.saturating_sub(1);
                self.bytes = self.bytes.saturating_sub(nodes * node_bytes);
            }
        }
        !self.is_spent
    }
}

pub struct Recording {
    pub events: Vec<Event>,
    /// The search went on after the last of them.
    pub is_cut: bool,
    allowance: Allowance,
}

impl Recording {
    pub fn new(allowance: Allowance) -> Self {
        Self { events: Vec::new(), is_cut: false, allowance }
    }

    /// The events, for as long as the budget lasts. If the search went on after the last of them, one `None` follows.
    pub fn events_within<'a>(&'a self, budget: &'a Budget) -> impl Iterator<Item = Option<&'a Event>> {
        let events = self.events.iter().map(|event| if budget.check().is_ok() { Some(event) } else { None });
        let cut = if self.is_cut { Some(None) } else { None };
        events.chain(cut).take_while_inclusive(Option::is_some)
    }

    /// Keeps an event if the allowance has room for it.
    pub fn keep(&mut self, model: &Model, event: &Event) {
        self.is_cut = !self.allowance.admits(model, event);
        if !self.is_cut {
            self.events.push(event.clone());
        }
    }
}
