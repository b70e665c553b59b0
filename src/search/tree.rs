//! The visited states, each stored once and passed by number, with the best known way to each.

use std::hash::Hash;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::Node;
use crate::model::{Cost, MoveId};

/// States are numbered in the order in which they were first stored.
pub type StateId = usize;

pub struct Tree<State> {
    links: IndexMap<State, Link, FixedState>,
}

struct Link {
    parent: StateId,
    by: u32,
    depth: u32,
    g: Cost,
}

impl<State: Clone + Eq + Hash> Tree<State> {
    pub fn new() -> Self {
        Self { links: IndexMap::default() }
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn find(&self, state: &State) -> Option<StateId> {
        self.links.get_index_of(state)
    }

    /// Stores a node, in place of any earlier way to its state. A root's `parent` is ignored.
    pub fn store(&mut self, node: Node<State>, parent: StateId) -> StateId {
        let link = Link { parent, by: node.by.unwrap_or(0) as u32, depth: node.depth as u32, g: node.g };
        self.links.insert_full(node.state, link).0
    }

    pub fn g(&self, id: StateId) -> Cost {
        self.links[id].g
    }

    pub fn node(&self, id: StateId) -> Node<State> {
        let (state, link) = self.links.get_index(id).expect("ids come from this tree");
        let by = (link.depth > 0).then_some(link.by as MoveId);
        Node { state: state.clone(), by, depth: link.depth as usize, g: link.g, h: None }
    }

    /// The moves from a root to this state.
    pub fn path_to(&self, mut id: StateId) -> Vec<MoveId> {
        let mut moves = Vec::new();
        while self.links[id].depth > 0 {
            moves.push(self.links[id].by as MoveId);
            id = self.links[id].parent;
        }
        moves.reverse();
        moves
    }
}
