//! The visited states, with the best known way to each.

use super::arena::{Arena, Place, StateId, Storable};
use super::records::Records;
use super::{Node, Repeats};
use crate::engine::budget::{Budget, Lease, Limit};
use crate::language::model::{Cost, MoveId};

pub struct Tree<State> {
    pub states: Arena<State>,
    links: Records<6>,
    memory: Lease,
}

/// A way to a state.
#[derive(Clone, Copy)]
pub struct Link {
    /// Ignored in a root.
    pub parent: StateId,
    pub by: MoveId,
    pub depth: usize,
    pub g: Cost,
    /// The state's `h`, for as long as it waits in the frontier of a best-first search.
    pub waiting: Option<Cost>,
    /// Another way to the same state. Under a depth limit, one can be cheaper and the other shorter.
    pub rival: Option<StateId>,
}

impl Link {
    pub fn to<State>(node: &Node<State>, parent: StateId) -> Self {
        Self { parent, by: node.by.unwrap_or(0), depth: node.depth, g: node.g, waiting: None, rival: None }
    }

    /// The same way, as it enters a frontier.
    pub fn queued(self, h: Option<Cost>) -> Self {
        Self { waiting: Some(h.unwrap_or(0).min(Cost::MAX - 1)), ..self }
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
    pub fn place_of(&self, state: &State) -> Place {
        self.states.place_of(state)
    }

    /// As [`Self::place_of`], but to a tree search every state is new.
    #[inline]
    pub fn place_for(&self, state: &State, repeats: Repeats) -> Place {
        let place = self.place_of(state);
        if repeats == Repeats::Tree { place.for_rival() } else { place }
    }

    /// Stores a way under a new number.
    #[inline]
    pub fn add(&mut self, state: &State, link: Link) -> Result<StateId, Limit> {
        self.store(self.place_of(state).for_rival(), state, link)
    }

    /// Stores a way in place of the known one, or else under a new number.
    #[inline]
    pub fn store(&mut self, place: Place, state: &State, link: Link) -> Result<StateId, Limit> {
        let id = match place.known {
            Some(id) => {
                self.states.replace(id, state);
                id
            }
            None => self.states.push(place, state)?,
        };
        self.relink(id, link);
        self.memory.cover(self.links.bytes())?;
        Ok(id)
    }

    #[inline]
    pub fn link(&self, id: StateId) -> Link {
        let [parent, by, depth, surcharge, waiting, rival] = self.links.get(id);
        Link {
            parent: parent as StateId,
            by: by as MoveId,
            depth: depth as usize,
            g: surcharge ^ depth,
            waiting: waiting.checked_sub(1),
            rival: (rival as StateId).checked_sub(1),
        }
    }

    #[inline]
    pub fn relink(&mut self, id: StateId, link: Link) {
        let depth = link.depth as u64;
        let waiting = link.waiting.map_or(0, |h| h + 1);
        let rival = link.rival.map_or(0, |rival| rival as u64 + 1);
        // Where every move costs 1, `g` is the depth, and so takes no room.
        self.links.set(id, [link.parent as u64, link.by as u64, depth, link.g ^ depth, waiting, rival]);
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
    let links = std::iter::successors(Some(link(id)), |last| (last.depth > 0).then(|| link(last.parent)));
    let mut moves: Vec<MoveId> = links.filter(|link| link.depth > 0).map(|link| link.by).collect();
    moves.reverse();
    moves
}
