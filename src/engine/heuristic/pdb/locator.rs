//! Finds the pose of each token in a packed state, so that the state can be looked up in a table.
//!
//! The symbols in a slot's cells are read as the digits of one number. A table then says which kind of token shows
//! those symbols there, and in which pose.

use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use crate::engine::analysis::symmetry::Symmetry;
use crate::engine::successors::{Field, Layout, PackedState};
use crate::engine::task::tokens::orbits::{Pose, Tokens};

/// The pose of each token.
pub type Poses = SmallVec<[Pose; 64]>;

const NOT_FOUND: Pose = Pose::MAX;

pub struct Locator {
    slots: Vec<Slot>,
    occupants: Vec<Occupant>,
    all_tokens: usize,
    sought: usize,
}

struct Slot {
    /// For each cell of the slot, its field in the packed state and its number of values.
    digits: SmallVec<[(Field, usize); 3]>,
    first_occupant: usize,
}

/// What the symbols in a slot show: one of `tokens` equal tokens, in this pose. `tokens` is 0 if none is sought.
#[derive(Clone, Copy, Default)]
struct Occupant {
    first_token: u16,
    tokens: u16,
    pose: Pose,
}

impl Locator {
    /// With a `mirror`, it finds the tokens of the state that the given one is the image of.
    pub fn new(layout: &Layout, tokens: &Tokens, kinds: &[usize], mirror: Option<&Symmetry>) -> Self {
        let mut locator =
            Self { slots: Vec::new(), occupants: Vec::new(), all_tokens: tokens.len(), sought: 0 };
        let mut first_occupants = HashMap::default();
        for &kind in kinds.iter().unique() {
            let own = &tokens.kinds[kind].tokens;
            locator.sought += own.len();
            for (pose, cells, shown) in tokens.poses(kind) {
                let seen = cells.iter().zip(shown).map(|(&cell, &symbol)| {
                    mirror.map_or((cell, symbol), |mirror| {
                        (mirror.cells[cell], mirror.symbols[symbol as usize])
                    })
                });
                let cells = seen.clone().map(|(cell, _)| cell).collect_vec();
                let first =
                    *first_occupants.entry(cells[0]).or_insert_with(|| locator.add_slot(layout, &cells));
                let add_digit = |shown: u64, (cell, symbol): (usize, _)| {
                    shown * layout.domains[cell].size() + layout.code(cell, symbol)
                };
                locator.occupants[first + seen.fold(0, add_digit) as usize] =
                    Occupant { first_token: own.start as u16, tokens: own.len() as u16, pose };
            }
        }
        locator
    }

    fn add_slot(&mut self, layout: &Layout, cells: &[usize]) -> usize {
        let first_occupant = self.occupants.len();
        let digits: SmallVec<_> =
            cells.iter().map(|&cell| (layout.fields[cell], layout.domains[cell].size() as usize)).collect();
        let combinations: usize = digits.iter().map(|(_, values)| values).product();
        self.occupants.resize(first_occupant + combinations, Occupant::default());
        self.slots.push(Slot { digits, first_occupant });
        first_occupant
    }

    /// Fills in `poses`. Returns false if the state has too many or too few tokens of some kind.
    #[inline]
    pub fn locate(&self, state: &impl PackedState, poses: &mut Poses) -> bool {
        poses.clear();
        poses.resize(self.all_tokens, NOT_FOUND);
        let poses = &mut poses[..];
        let mut found = 0;
        for slot in &self.slots {
            let shown = slot
                .digits
                .iter()
                .fold(0, |shown, (field, values)| shown * values + field.get(state) as usize);
            let Occupant { first_token, tokens, pose } = self.occupants[slot.first_occupant + shown];
            if tokens > 0 {
                let equals = &mut poses[first_token.into()..][..tokens.into()];
                let Some(token) = equals.iter_mut().find(|known| **known == NOT_FOUND) else { return false };
                *token = pose;
                found += 1;
            }
        }
        found == self.sought
    }
}
