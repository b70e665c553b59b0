//! A search tree or a whole state graph, cut to a size that can be drawn.
//!
//! The tree is rebuilt from a recording of the search. The state graph is found by its own breadth-first search on the
//! plain model. A solution can then be marked in either.

use std::collections::HashMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::recording::Recording;
use super::trace::{fate_words, scores};
use crate::app::record::result::{path, shown_bound};
use crate::engine::budget::{Budget, Limit};
use crate::engine::search::Fate;
use crate::engine::solver::{Event, Node, Step, Strategy};
use crate::language::error::plural;
use crate::language::model::{EvaluationError, Model, MoveId, State};

/// Arrows allowed for each state that is allowed. It is they that make Graphviz slow.
pub(super) const ARROWS_PER_STATE: usize = 4;

#[derive(Default)]
pub struct Graph {
    pub vertices: Vec<Vertex>,
    pub arrows: Vec<Arrow>,
    /// What a reader must know: which part of the search this is, and where it is cut.
    pub remarks: Vec<String>,
    pub is_cut: bool,
    /// The limit that cut it, unless its size did.
    pub stopped: Option<Limit>,
}

pub struct Vertex {
    pub state: State,
    pub captions: Vec<String>,
    pub role: Role,
    pub is_goal: bool,
    pub on_solution: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Expanded,
    /// Its moves are not shown.
    Waiting,
    Dropped,
}

pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub by: MoveId,
    pub on_solution: bool,
}

impl Graph {
    /// The tree of a search, or of its last recorded round, with at most `size` states.
    pub fn searched(model: &Model, recording: &Recording, size: usize, budget: &Budget) -> Self {
        let mut graph = Self::default();
        let begin = recording.events.iter().rposition(|event| matches!(event, Event::Begin { .. }));
        let mut by_id = HashMap::new();
        let mut steps = 0;
        let mut searching_by = None;
        for event in &recording.events[begin.unwrap_or(0)..] {
            match event {
                Event::Begin { strategy, bound, .. } => {
                    searching_by = Some(*strategy);
                    let bound = bound.map(|bound| shown_bound(model, *strategy, bound));
                    let bound = bound.map(|bound| format!(" under the bound {bound}")).unwrap_or_default();
                    graph.remarks.push(format!("The tree of {}{bound}.", strategy.name()));
                }
                Event::Step(step) => {
                    let added = step.successors.len() + usize::from(!by_id.contains_key(&step.taken.id));
                    graph.stopped = budget.check().err();
                    if graph.vertices.len() + added > size || graph.stopped.is_some() {
                        graph.is_cut = true;
                        break;
                    }
                    steps += 1;
                    graph.add_step(model, step, steps, searching_by, &mut by_id);
                }
            }
        }
        graph.is_cut |= recording.is_cut;
        if graph.is_cut {
            graph.remarks.push(format!("It is cut after {}; the search went on.", plural(steps, "step")));
        } else if begin.is_none() {
            graph.remarks.push("No search was made.".to_owned());
        }
        graph
    }

    fn add_step(
        &mut self,
        model: &Model,
        step: &Step,
        number: usize,
        strategy: Option<Strategy>,
        by_id: &mut HashMap<u64, usize>,
    ) {
        let mut place = |node: &Node, role| {
            *by_id
                .entry(node.id)
                .or_insert_with(|| self.add(node.state.clone(), vec![scores(model, strategy, node)], role))
        };
        let taken = place(&step.taken, Role::Waiting);
        let mut children = Vec::new();
        for next in &step.successors {
            let is_kept = next.fate.joins_frontier() || next.fate == Fate::Goal;
            children.push(place(&next.node, if is_kept { Role::Waiting } else { Role::Dropped }));
        }
        for (next, child) in step.successors.iter().zip(children) {
            let (from, to) = if step.backward { (child, taken) } else { (taken, child) };
            self.arrows.push(Arrow { from, to, by: next.by, on_solution: false });
            if next.fate != Fate::Kept {
                self.vertices[child].captions.push(fate_words(next.fate).to_owned());
            }
        }
        let taken = &mut self.vertices[taken];
        taken.captions.insert(0, format!("step {number}"));
        (taken.role, taken.is_goal) = (Role::Expanded, step.is_goal);
    }

    /// The states nearest to the start, at most `size` of them, and every move between them.
    pub fn reachable(model: &Model, size: usize, budget: &Budget) -> Result<Self, EvaluationError> {
        let mut graph = Self::default();
        match budget.enforce(|| graph.add_breadth_first(model, size, budget)) {
            Ok(result) => result?,
            Err(limit) => graph.stopped = Some(limit),
        }
        graph.is_cut |= graph.stopped.is_some();
        let whole =
            format!("{} and {}", plural(graph.vertices.len(), "state"), plural(graph.arrows.len(), "move"));
        if graph.is_cut {
            graph.remarks.push(format!("The graph is cut to the {whole} nearest to the start."));
        } else {
            graph.remarks.push(format!("All {whole}."));
        }
        Ok(graph)
    }

    /// Adds states breadth-first, until there are no more or the graph is cut.
    fn add_breadth_first(
        &mut self,
        model: &Model,
        size: usize,
        budget: &Budget,
    ) -> Result<(), EvaluationError> {
        let hash = |state: &State| FixedState::default().hash_one(state);
        // Each entry is a hash and a vertex, so that no state is stored twice.
        let mut known = HashTable::new();
        let start = self.add_reached(model, model.start.clone())?;
        known.insert_unique(hash(&model.start), (hash(&model.start), start), |&(hash, _)| hash);
        let mut depths = vec![0];
        let mut from = 0;
        while let Some(state) = self.vertices.get(from).map(|vertex| vertex.state.clone()) {
            for successor in model.legal_moves(&state) {
                let (by, next, _) = successor?;
                let key = hash(&next);
                let to = known
                    .find(key, |&(_, vertex)| self.vertices[vertex].state == next)
                    .map(|&(_, vertex)| vertex);
                let has_room = to.is_some()
                    || (self.vertices.len() < size && Some(depths[from]) != budget.limits.max_depth);
                self.is_cut = !has_room || self.arrows.len() >= size.saturating_mul(ARROWS_PER_STATE);
                self.stopped = budget.check().err();
                if self.is_cut || self.stopped.is_some() {
                    return Ok(());
                }
                let to = match to {
                    Some(to) => to,
                    None => {
                        let to = self.add_reached(model, next)?;
                        known.insert_unique(key, (key, to), |&(hash, _)| hash);
                        depths.push(depths[from] + 1);
                        to
                    }
                };
                self.arrows.push(Arrow { from, to, by, on_solution: false });
            }
            self.vertices[from].role = Role::Expanded;
            from += 1;
        }
        Ok(())
    }

    fn add_reached(&mut self, model: &Model, state: State) -> Result<usize, EvaluationError> {
        let is_goal = model.is_goal(&state)?;
        let vertex = self.add(state, Vec::new(), Role::Waiting);
        self.vertices[vertex].is_goal = is_goal;
        Ok(vertex)
    }

    /// Marks a solution. Those of its states that the graph lacks are added, up to `size` of them.
    pub fn mark(&mut self, model: &Model, moves: &[MoveId], size: usize, budget: &Budget) {
        let mut added = 0;
        let mut previous = None;
        for (index, state) in path(model, moves).enumerate() {
            let step = previous.map(|from| (from, moves[index - 1]));
            let holds = |vertex: &Vertex| vertex.state == state && vertex.role != Role::Dropped;
            let onward = self.arrows.iter().find(|arrow| Some((arrow.from, arrow.by)) == step);
            let known = onward.map(|arrow| arrow.to).filter(|&to| holds(&self.vertices[to]));
            let known = known.or_else(|| self.vertices.iter().position(holds));
            added += usize::from(known.is_none());
            // The start is marked whatever the budget.
            let stopped = if index > 0 { budget.check().err() } else { None };
            if added > size || stopped.is_some() {
                self.stopped = self.stopped.or(stopped);
                self.is_cut = true;
                self.remarks.push(format!("The solution is cut after {}.", plural(index - 1, "move")));
                return;
            }
            let to = known.unwrap_or_else(|| self.add(state, Vec::new(), Role::Waiting));
            self.vertices[to].on_solution = true;
            self.vertices[to].is_goal |= index == moves.len();
            if let Some((from, by)) = step {
                match self.arrows.iter_mut().find(|arrow| (arrow.from, arrow.to, arrow.by) == (from, to, by))
                {
                    Some(arrow) => arrow.on_solution = true,
                    None => self.arrows.push(Arrow { from, to, by, on_solution: true }),
                }
            }
            previous = Some(to);
        }
        self.remarks.push(format!("The solution, of {}, is bold.", plural(moves.len(), "move")));
    }

    /// Makes sure that there is something to draw.
    pub fn show_start(&mut self, model: &Model) {
        if self.vertices.is_empty() {
            self.add(model.start.clone(), Vec::new(), Role::Waiting);
        }
    }

    fn add(&mut self, state: State, captions: Vec<String>, role: Role) -> usize {
        self.vertices.push(Vertex { state, captions, role, is_goal: false, on_solution: false });
        self.vertices.len() - 1
    }
}
