//! How large a formula may grow.
//!
//! Encoding cannot be paused, and one comparison can take millions of clauses, although most assignments may satisfy it.
//! So a formula has limited room, and the comparisons that do not fit are only tested on each assignment. Once the search
//! has taken as long as a larger formula would, that formula is made.

use super::formula::MAX_SIZE;
use crate::engine::budget::Budget;
use crate::engine::search::Work;

/// The work of adding one literal to a formula, and the memory that it takes with its share of all else.
const WORK_PER_LITERAL: Work = 100;
const BYTES_PER_LITERAL: usize = 64;

/// Each formula has so many times the room of the one before.
const GROWTH: usize = 4;

/// A limit on memory takes the room no lower than this.
const MIN_LITERALS: usize = 100_000;

pub struct Room {
    pub literals: usize,
    /// What the search has done with the present formula.
    work: Work,
}

impl Room {
    /// For a formula that takes about so much work to make, or less if the memory is short.
    pub fn new(work: Work, budget: &Budget) -> Self {
        let mut literals = (work / WORK_PER_LITERAL).min(MAX_SIZE as Work) as usize;
        while literals > MIN_LITERALS && budget.lease(BYTES_PER_LITERAL * literals).is_err() {
            literals /= 2;
        }
        Self { literals, work: 0 }
    }

    /// Counts some work of the search, and says whether the room has grown.
    pub fn grows_after(&mut self, work: Work, budget: &Budget) -> bool {
        self.work = self.work.saturating_add(work);
        let price = GROWTH as Work * self.literals as Work * WORK_PER_LITERAL;
        if self.work < price {
            return false;
        }
        let larger = Self::new(price, budget);
        let grows = larger.literals > self.literals;
        if grows {
            *self = larger;
        }
        grows
    }
}
