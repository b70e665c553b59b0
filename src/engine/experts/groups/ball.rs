//! The states of one phase that lie near some roots, listed by breadth-first search up to a fixed number.
//!
//! A state gives each point a random number for its colour, and its key is a weighted sum of those. So a child's key
//! follows from the points that the move changes, and the child itself is never built. A node keeps only its key and
//! its last move, and its state is rebuilt from its parent's when it is expanded.

use super::permutation::Permutation;
use super::words::{Alphabet, Letter};

/// A node and its two slots in the index.
pub const BYTES_PER_NODE: usize = size_of::<Node>() + 2 * size_of::<u64>();

/// What a root has for its last move.
const NO_MOVE: u16 = u16::MAX;

/// The moves of a phase, as they act on states and keys.
pub struct Steps {
    weights: Vec<u64>,
    steps: Vec<Step>,
    /// The positions of all the steps, any of which may follow a root.
    all: Vec<u16>,
}

struct Step {
    letter: Letter,
    permutation: Permutation,
    /// Each point that it moves, with the change in that point's weight.
    changes: Vec<(usize, u64)>,
    /// The steps that are not redundant after this one.
    followers: Vec<u16>,
}

impl Steps {
    /// With `is_backward`, each step undoes its move.
    pub fn new(alphabet: &Alphabet, moves: &[usize], weights: &[u64], is_backward: bool) -> Self {
        let all: Vec<u16> = (0..moves.len() as u16).collect();
        let step = |&own: &usize| {
            let forward = alphabet.permutation(own as Letter);
            let permutation = if is_backward { forward.inverse() } else { forward.clone() };
            let change = |point| (point, weights[permutation.image(point)].wrapping_sub(weights[point]));
            let may_follow = |&next: &u16| {
                let next = moves[usize::from(next)];
                let (first, second) = if is_backward { (next, own) } else { (own, next) };
                !alphabet.is_redundant(first as Letter, second as Letter, moves)
            };
            Step {
                letter: own as Letter,
                changes: permutation.support().map(change).collect(),
                followers: all.iter().copied().filter(may_follow).collect(),
                permutation,
            }
        };
        Self { weights: weights.to_vec(), steps: moves.iter().map(step).collect(), all }
    }

    pub fn key(&self, state: &[u64]) -> u64 {
        state
            .iter()
            .zip(&self.weights)
            .fold(0, |key, (value, weight)| value.wrapping_mul(*weight).wrapping_add(key))
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub key: u64,
    /// For a root, the number that it was given.
    parent: u32,
    step: u16,
    pub depth: u16,
}

impl Node {
    pub fn root(key: u64, number: usize, depth: usize) -> Self {
        Self { key, parent: number as u32, step: NO_MOVE, depth: depth as u16 }
    }
}

pub struct Ball {
    pub steps: Steps,
    nodes: Vec<Node>,
    capacity: usize,
    /// An open-addressed index. A slot has the low half of a key, and one more than its node's position.
    slots: Vec<u64>,
    expanded: usize,
    /// For each depth, the node whose state was last built there. Neighbours in the queue share most of their ancestors.
    states: Vec<(usize, Vec<u64>)>,
}

impl Ball {
    pub fn new(steps: Steps, capacity: usize) -> Self {
        let (nodes, slots) = (Vec::with_capacity(capacity), vec![0; 2 * capacity]);
        Self { steps, nodes, capacity, slots, expanded: 0, states: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() == self.capacity
    }

    /// The depth of the node that is to be expanded next.
    pub fn next_depth(&self) -> Option<usize> {
        self.nodes.get(self.expanded).map(|node| node.depth.into())
    }

    fn home(&self, key: u64) -> usize {
        (((key >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// Reads the slots of these nodes all at once, so that their cache misses overlap.
    pub fn prefetch(&self, nodes: &[Node]) {
        std::hint::black_box(nodes.iter().fold(0, |sum, node| sum ^ self.slots[self.home(node.key)]));
    }

    /// The node with this key, or else the free slot for it.
    pub fn find(&self, key: u64) -> Result<Node, usize> {
        let mut at = self.home(key);
        while self.slots[at] != 0 {
            let (tag, position) = ((self.slots[at] >> 32) as u32, self.slots[at] as u32 as usize - 1);
            if tag == key as u32 && self.nodes[position].key == key {
                return Ok(self.nodes[position]);
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        Err(at)
    }

    /// Keeps the node if there is room. It returns `false` if there is room, but the node's state is known.
    pub fn insert(&mut self, node: Node) -> bool {
        if self.is_full() {
            return true;
        }
        let Err(free) = self.find(node.key) else { return false };
        self.nodes.push(node);
        self.slots[free] = node.key << 32 | self.nodes.len() as u64;
        true
    }

    /// Adds the children of the next node to the list, and not yet to the ball.
    pub fn expand(&mut self, root_state: &dyn Fn(usize) -> Vec<u64>, children: &mut Vec<Node>) {
        let position = self.expanded;
        self.expanded += 1;
        let node = self.nodes[position];
        self.build_state(position, root_state);
        let state = &self.states[usize::from(node.depth)].1;
        let Steps { steps, all, .. } = &self.steps;
        for &step in steps.get(usize::from(node.step)).map_or(all, |last| &last.followers) {
            let changes = steps[usize::from(step)].changes.iter();
            let key =
                changes.fold(node.key, |key, &(point, by)| state[point].wrapping_mul(by).wrapping_add(key));
            children.push(Node { key, parent: position as u32, step, depth: node.depth + 1 });
        }
    }

    fn build_state(&mut self, position: usize, root_state: &dyn Fn(usize) -> Vec<u64>) {
        let node = self.nodes[position];
        let depth = usize::from(node.depth);
        if self.states.len() <= depth {
            self.states.resize(depth + 1, (usize::MAX, vec![0; self.steps.weights.len()]));
        }
        if self.states[depth].0 == position {
            return;
        }
        if node.step == NO_MOVE {
            self.states[depth] = (position, root_state(node.parent as usize));
            return;
        }
        self.build_state(node.parent as usize, root_state);
        let (earlier, own) = self.states.split_at_mut(depth);
        let images = &self.steps.steps[usize::from(node.step)].permutation.0;
        for (&value, &image) in earlier[depth - 1].1.iter().zip(images) {
            own[0].1[usize::from(image)] = value;
        }
        own[0].0 = position;
    }

    /// The number of a node's root, and the moves between them, from the node's end.
    pub fn trace(&self, mut node: Node) -> (usize, Vec<Letter>) {
        let mut letters = Vec::new();
        while node.step != NO_MOVE {
            letters.push(self.steps.steps[usize::from(node.step)].letter);
            node = self.nodes[node.parent as usize];
        }
        (node.parent as usize, letters)
    }
}
