//! The search tree: the visited states, each with the best known path to it.
//!
//! States are kept in an [`Arena`]. Under the same number, each has a [`Link`] to its parent, packed in
//! [`Records`].

use super::arena::{Arena, Lookup, StateId, Storable};
use super::records::Records;
use super::{Node, Repeats};
use crate::engine::budget::{Budget, Lease, Limit};
use crate::language::model::{Cost, MoveId};

pub struct Tree<State> {
    pub states: Arena<State>,
    links: Records<6>,
    memory: Lease,
}

/// The last step of a path to a state, with the path's length and cost.
#[derive(Clone, Copy)]
pub struct Link {
    /// Ignored in a root.
    pub parent: StateId,
    pub by: MoveId,
    pub depth: usize,
    pub g: Cost,
    /// The state's `h`, for as long as it waits in the frontier of a best-first search.
    pub open_h: Option<Cost>,
    /// Another path to the same state. Under a depth limit, one can be cheaper and the other shorter.
    pub alternative: Option<StateId>,
}

impl Link {
    pub fn to<State>(node: &Node<State>, parent: StateId) -> Self {
        Self {
            parent,
            by: node.by.unwrap_or(0),
            depth: node.depth,
            g: node.g,
            open_h: None,
            alternative: None,
        }
    }

    /// The same way, as it enters a frontier.
    pub fn queued(self, h: Option<Cost>) -> Self {
        Self { open_h: Some(h.unwrap_or(0).min(Cost::MAX - 1)), ..self }
    }
}

impl<State: Storable> Tree<State> {
    pub fn new(budget: &Budget) -> Result<Self, Limit> {
        Ok(Self { states: Arena::new(budget)?, links: Records::new(), memory: budget.empty_lease() })
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    #[inline]
    pub fn find(&self, state: &State) -> Option<StateId> {
        self.states.find(state)
    }

    #[inline]
    pub fn prefetch_stored(&self, id: StateId) {
        self.states.prefetch_stored(id);
        self.links.prefetch(id);
    }

    #[inline]
    pub fn look_up(&self, state: &State) -> Lookup {
        self.states.look_up(state)
    }

    /// As [`Self::look_up`], but to a tree search every state is new.
    #[inline]
    pub fn look_up_under(&self, state: &State, repeats: Repeats) -> Lookup {
        let lookup = self.look_up(state);
        if repeats == Repeats::Tree { lookup.for_duplicate() } else { lookup }
    }

    /// Stores a way under a new number.
    #[inline]
    pub fn add(&mut self, state: &State, link: Link) -> Result<StateId, Limit> {
        self.store(self.look_up(state).for_duplicate(), state, link)
    }

    /// Stores a way in place of the known one, or else under a new number.
    #[inline]
    pub fn store(&mut self, lookup: Lookup, state: &State, link: Link) -> Result<StateId, Limit> {
        let id = match lookup.known {
            Some(id) => {
                self.states.replace(id, state);
                id
            }
            None => self.states.push(lookup, state)?,
        };
        self.set_link(id, link);
        self.memory.cover(self.links.bytes())?;
        Ok(id)
    }

    #[inline]
    pub fn link(&self, id: StateId) -> Link {
        let [parent, by, depth, g_xor_depth, open_h, alternative] = self.links.get(id);
        Link {
            parent: parent as StateId,
            by: by as MoveId,
            depth: depth as usize,
            g: g_xor_depth ^ depth,
            open_h: open_h.checked_sub(1),
            alternative: (alternative as StateId).checked_sub(1),
        }
    }

    #[inline]
    pub fn set_link(&mut self, id: StateId, link: Link) {
        let depth = link.depth as u64;
        let open_h = link.open_h.map_or(0, |h| h + 1);
        let alternative = link.alternative.map_or(0, |alternative| alternative as u64 + 1);
        // Where every move costs 1, `g` is the depth, and so takes no room.
        self.links.set(id, [link.parent as u64, link.by as u64, depth, link.g ^ depth, open_h, alternative]);
    }

    #[inline]
    pub fn node(&self, id: StateId) -> Node<State> {
        let Link { by, depth, g, .. } = self.link(id);
        Node { state: self.states.get(id), by: (depth > 0).then_some(by), depth, g, h: None }
    }

    /// The moves from a root to this state.
    pub fn path_to(&self, id: StateId) -> Vec<MoveId> {
        path_to(id, |id| self.link(id))
    }
}

pub fn path_to(id: StateId, link: impl Fn(StateId) -> Link) -> Vec<MoveId> {
    let mut moves = Vec::new();
    let mut last = link(id);
    while last.depth > 0 {
        moves.push(last.by);
        last = link(last.parent);
    }
    moves.reverse();
    moves
}
