//! Predicts the steps of a walk, so that most of them need not be played.
//!
//! In most games, what a key does to a lone player depends only on what is near it. So the outcome is remembered under the
//! player's pose, the key, and the objects round the player's cell and round the cell ahead. Every key that is really played
//! tests that assumption. Predictions begin once many have come true, and end for good when one does not.

use foldhash::HashMap;

use crate::engine::search::mix;
use crate::language::model::turn::{Extent, Movement};

/// A number for where a lone player is, and which objects it consists of there.
pub type Pose = u32;

/// How many predictions must come true before any is relied on.
const PROBATION: u64 = 2000;

/// No more outcomes are remembered, so that they stay in the processor's cache.
const MAX_OUTCOMES: usize = 1 << 17;

pub struct Predictor {
    extent: Extent,
    cell_of_bit: Vec<u32>,
    /// The board that the two lists below describe.
    board: Vec<u64>,
    /// By cell, a Zobrist hash of its changing objects, and one of those in it and in its four neighbours.
    within: Vec<u64>,
    around: Vec<u64>,
    /// By context, the pose that the key led to, or `None` if it did more than that.
    outcomes: HashMap<u64, Option<Pose>>,
    confirmed: u64,
    is_refuted: bool,
}

/// All that the outcome of a key is taken to depend on.
#[derive(Clone, Copy)]
pub struct Context {
    hash: u64,
    pose: Pose,
    faces_object: bool,
}

impl Predictor {
    pub fn new(extent: Extent, cell_of_bit: Vec<u32>) -> Self {
        Self {
            extent,
            board: vec![0; cell_of_bit.len() / 64],
            cell_of_bit,
            within: vec![0; extent.cell_count()],
            around: vec![0; extent.cell_count()],
            outcomes: HashMap::default(),
            confirmed: 0,
            is_refuted: false,
        }
    }

    pub fn is_refuted(&self) -> bool {
        self.is_refuted
    }

    /// For each key, the cell that it leads towards from the cell of this bit. The last key stays in that cell.
    pub fn cells_ahead(&self, bit: u32) -> [usize; Movement::KEYS.len()] {
        let cell = self.cell_of_bit[bit as usize] as usize;
        Movement::KEYS
            .map(|key| self.extent.neighbour(cell, key).filter(|_| key != Movement::Action).unwrap_or(cell))
    }

    /// Takes the words of the board on which the next keys are pressed, without the player.
    pub fn look_at(&mut self, board: impl Iterator<Item = u64>) {
        for (index, word) in board.enumerate() {
            let mut differing = std::mem::replace(&mut self.board[index], word) ^ word;
            while differing != 0 {
                let bit = 64 * index as u32 + differing.trailing_zeros();
                differing &= differing - 1;
                let hash = mix(bit.into());
                let cell = self.cell_of_bit[bit as usize] as usize;
                self.within[cell] ^= hash;
                self.around[cell] ^= hash;
                for neighbour in self.cells_ahead(bit).into_iter().filter(|&it| it != cell) {
                    self.around[neighbour] ^= hash;
                }
            }
        }
    }

    /// `cells` are the pose's [cells ahead](Self::cells_ahead).
    #[inline]
    pub fn context(&self, pose: Pose, cells: &[usize; Movement::KEYS.len()], key: Movement) -> Context {
        let (own, ahead) = (cells[Movement::Action as usize], cells[key as usize]);
        let surroundings = self.around[own] ^ self.around[ahead].rotate_left(1);
        let hash = surroundings ^ (u64::from(pose) << 3 | key as u64);
        Context { hash, pose, faces_object: self.within[ahead] != 0 }
    }

    /// The pose after the key, if it can be relied on that the key does no more.
    #[inline]
    pub fn predict(&self, context: Context) -> Option<Pose> {
        if self.confirmed < PROBATION { None } else { *self.outcomes.get(&context.hash)? }
    }

    /// Takes what a key really did.
    pub fn learn(&mut self, context: Context, outcome: Option<Pose>) {
        match self.outcomes.get(&context.hash) {
            Some(None) => {}
            Some(&predicted) if predicted == outcome => self.confirmed += 1,
            Some(_) => (self.confirmed, self.is_refuted) = (0, true),
            None if self.outcomes.len() < MAX_OUTCOMES => {
                // Whether an object gives way may depend on a whole row behind it.
                let is_local = |&pose: &Pose| pose != context.pose || !context.faces_object;
                self.outcomes.insert(context.hash, outcome.filter(is_local));
            }
            None => {}
        }
    }
}
