//! A searched tree or a whole state space, cut to a size that can be drawn.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::recording::Recording;
use super::trace::{fate_words, scores};
use crate::error::plural;
use crate::formats::result::path;
use crate::model::{Mishap, Model, MoveId, State};
use crate::search::Fate;
use crate::solve::{Event, Node, Step};

/// Arrows allowed for each state that is allowed. It is they that make Graphviz slow.
const ARROWS_PER_STATE: usize = 4;

#[derive(Default)]
pub struct Graph {
    pub vertices: Vec<Vertex>,
    pub arrows: Vec<Arrow>,
    /// What a reader must know: which part of the search this is, and where it is cut.
    pub remarks: Vec<String>,
    pub is_cut: bool,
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
    pub fn searched(recording: &Recording, size: usize) -> Self {
        let mut graph = Self::default();
        let begin = recording.events.iter().rposition(|event| matches!(event, Event::Begin { .. }));
        let mut by_id = HashMap::new();
        let mut steps = 0;
        for event in &recording.events[begin.unwrap_or(0)..] {
            match event {
                Event::Begin { strategy, bound } => {
                    let bound = bound.map(|bound| format!(" under the bound {bound}")).unwrap_or_default();
                    graph.remarks.push(format!("The tree of {}{bound}.", strategy.name()));
                }
                Event::Step(step) => {
                    let added = step.successors.len() + usize::from(!by_id.contains_key(&step.taken.id));
                    if graph.vertices.len() + added > size {
                        graph.is_cut = true;
                        break;
                    }
                    steps += 1;
                    graph.add_step(step, steps, &mut by_id);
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

    fn add_step(&mut self, step: &Step, number: usize, by_id: &mut HashMap<u64, usize>) {
        let mut place = |node: &Node, role| {
            *by_id.entry(node.id).or_insert_with(|| self.add(node.state.clone(), vec![scores(node)], role))
        };
        let taken = place(&step.taken, Role::Waiting);
        let mut children = Vec::new();
        for next in &step.successors {
            let is_kept = matches!(next.fate, Fate::Kept | Fate::Reopened);
            children.push(place(&next.node, if is_kept { Role::Waiting } else { Role::Dropped }));
        }
        for (next, child) in step.successors.iter().zip(children) {
            let (from, to) = if step.backward { (child, taken) } else { (taken, child) };
            self.arrows.push(Arrow { from, to, by: next.by, on_solution: false });
            self.vertices[child]
                .captions
                .extend((next.fate != Fate::Kept).then(|| fate_words(next.fate).to_owned()));
        }
        let taken = &mut self.vertices[taken];
        taken.captions.insert(0, format!("step {number}"));
        (taken.role, taken.is_goal) = (Role::Expanded, step.is_goal);
    }

    /// The states nearest to the start, at most `size` of them, and every move between them.
    pub fn reachable(model: &Model, size: usize, max_depth: Option<usize>) -> Result<Self, Mishap> {
        let mut graph = Self::default();
        let mut states = IndexSet::from([model.start.clone()]);
        let mut depths = vec![0];
        let mut from = 0;
        while let Some(state) = states.get_index(from).cloned() {
            let mut role = if graph.is_cut { Role::Waiting } else { Role::Expanded };
            for successor in model.legal_moves(&state).take(if graph.is_cut { 0 } else { usize::MAX }) {
                let (by, next, _) = successor?;
                let has_room =
                    states.contains(&next) || (states.len() < size && Some(depths[from]) != max_depth);
                if !has_room || graph.arrows.len() >= size.saturating_mul(ARROWS_PER_STATE) {
                    (graph.is_cut, role) = (true, Role::Waiting);
                    break;
                }
                let (to, is_new) = states.insert_full(next);
                depths.extend(is_new.then_some(depths[from] + 1));
                graph.arrows.push(Arrow { from, to, by, on_solution: false });
            }
            let is_goal = model.is_goal(&state)?;
            let vertex = graph.add(state, Vec::new(), role);
            graph.vertices[vertex].is_goal = is_goal;
            from += 1;
        }
        let whole = format!("{} and {}", plural(states.len(), "state"), plural(graph.arrows.len(), "move"));
        graph.remarks.push(match graph.is_cut {
            true => format!("The graph is cut to the {whole} nearest to the start."),
            false => format!("All {whole}."),
        });
        Ok(graph)
    }

    /// Marks a solution. Those of its states that the graph lacks are added, up to `size` of them.
    pub fn mark(&mut self, model: &Model, moves: &[MoveId], size: usize) {
        let mut added = 0;
        let mut previous = None;
        for (index, state) in path(model, moves).enumerate() {
            let step = previous.map(|from| (from, moves[index - 1]));
            let holds = |vertex: &Vertex| vertex.state == state && vertex.role != Role::Dropped;
            let onward = self.arrows.iter().find(|arrow| Some((arrow.from, arrow.by)) == step);
            let known = onward.map(|arrow| arrow.to).filter(|&to| holds(&self.vertices[to]));
            let known = known.or_else(|| self.vertices.iter().position(holds));
            added += usize::from(known.is_none());
            if added > size {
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
