//! The states that have been expanded, forward from the start or backward from the goal, each with its parent.
//!
//! All attempts share them. So a forward attempt ends as soon as it comes to a state that any backward attempt has
//! expanded, and the other way round. A state is found by its Zobrist hash. If two states share one, the second is lost,
//! which a search that claims nothing can afford.

use foldhash::HashMap;
use itertools::Itertools;

use super::stops::{list_stops, set_of};
use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::experts::box_pushing::recognise::Warehouse;
use crate::engine::task::tokens::token_model::Place;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

#[derive(Clone, Copy)]
pub enum Attempt {
    Long,
    /// They run one after another, and are numbered from 0.
    Short(u32),
}

impl Attempt {
    /// A number from which it breaks ties in its own way.
    #[inline(always)]
    pub fn seed(self) -> u64 {
        match self {
            Self::Long => 0,
            Self::Short(number) => scramble(number.into()),
        }
    }
}

pub struct Node {
    parent: Option<u32>,
    /// The first square of the player's region, so that states which differ by a walk are equal.
    pub player: u16,
    pub direction: Direction,
    pub is_dead_end: bool,
    is_closed_to_long: bool,
    /// The number of the first short attempt that may expand it again.
    open_from: u32,
}

impl Node {
    pub fn new(parent: Option<u32>, player: u16, direction: Direction) -> Self {
        Self { parent, player, direction, is_dead_end: false, is_closed_to_long: false, open_from: 0 }
    }

    /// Whether this attempt has expanded it, or would gain nothing by that.
    #[inline(always)]
    pub fn is_closed(&self, attempt: Attempt) -> bool {
        match attempt {
            Attempt::Long => self.is_dead_end || self.is_closed_to_long,
            Attempt::Short(number) => self.is_dead_end || number < self.open_from,
        }
    }

    pub fn close(&mut self, attempt: Attempt) {
        match attempt {
            Attempt::Long => self.is_closed_to_long = true,
            Attempt::Short(number) => self.open_from = number + 1,
        }
    }
}

pub struct Tree<'a> {
    warehouse: &'a Warehouse,
    pub nodes: Vec<Node>,
    /// The places of the boxes, for one node after another.
    places: Vec<u16>,
    by_hash: HashMap<u64, u32>,
}

/// A pseudo-random number for each number, by the finaliser of SplitMix64.
#[inline(always)]
pub fn scramble(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

impl<'a> Tree<'a> {
    pub fn new(warehouse: &'a Warehouse) -> Self {
        Self { warehouse, nodes: Vec::new(), places: Vec::new(), by_hash: HashMap::default() }
    }

    #[inline(always)]
    pub fn hash_of_box(&self, nth: usize, place: Place) -> u64 {
        scramble(((self.warehouse.kind_of_box[nth] + 1) << 16 | place) as u64)
    }

    #[inline(always)]
    pub fn hash_of_boxes(&self, places: &[u16]) -> u64 {
        places.iter().enumerate().fold(0, |hash, (nth, &place)| hash ^ self.hash_of_box(nth, place.into()))
    }

    #[inline(always)]
    pub fn find(&self, hash_of_boxes: u64, player: u16) -> Option<usize> {
        self.by_hash.get(&(hash_of_boxes ^ scramble(player.into()))).map(|&id| id as usize)
    }

    pub fn add(&mut self, places: &[u16], node: Node) -> usize {
        let id = self.nodes.len();
        self.by_hash.insert(self.hash_of_boxes(places) ^ scramble(node.player.into()), id as u32);
        self.places.extend_from_slice(places);
        self.nodes.push(node);
        id
    }

    #[inline(always)]
    pub fn places(&self, id: usize) -> &[u16] {
        let count = self.warehouse.box_count();
        &self.places[id * count..][..count]
    }

    /// Whether two nodes are the same state, in whatever order they list the boxes of each kind.
    pub fn are_equal(&self, first: usize, second: usize) -> bool {
        let sorted = |id: usize| self.warehouse.kind_of_box.iter().zip(self.places(id)).sorted();
        self.nodes[first].player == self.nodes[second].player && sorted(first).eq(sorted(second))
    }

    /// The labels of the pushes that lead to a node on the floor of its direction, the last first. They are not stored,
    /// so each move is searched for again.
    pub fn pushes_back_from<const N: usize>(&self, floor: &Floor<N>, mut id: usize) -> Option<Vec<usize>> {
        let (mut labels, mut stops) = (Vec::new(), Vec::new());
        while let Some(parent) = self.nodes[id].parent.map(|parent| parent as usize) {
            let (before, after) = (self.places(parent), self.places(id));
            let boxes = set_of::<N>(before);
            let reach = floor.reach(self.nodes[parent].player.into(), boxes);
            let player = self.nodes[id].player.into();
            id = parent;
            if before == after && reach.has(player) {
                continue;
            }
            // A box may come back to its own square, with the player on another side of it.
            let mut movers = (0..before.len()).filter(|&nth| before == after || before[nth] != after[nth]);
            let mut by = movers.find_map(|nth| {
                list_stops(floor, (nth, before[nth].into()), boxes, reach, |_| true, &mut stops);
                stops
                    .iter()
                    .find(|stop| stop.place == usize::from(after[nth]) && stop.reach.has(player))
                    .map(|stop| stop.by)
            })?;
            while let Some(arrival) = by {
                labels.push(arrival.push);
                by = stops[arrival.from_stop].by;
            }
        }
        Some(labels)
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>() + 2 * self.places.capacity() + 20 * self.by_hash.capacity()
    }
}
