//! Finding the tokens in a packed state.

use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use crate::engine::analysis::symmetry::Symmetry;
use crate::engine::successors::{Field, Layout, Words};
use crate::engine::task::tokens::orbits::{Pose, Tokens};

/// By token.
pub type Poses = SmallVec<[Pose; 64]>;

const NOT_FOUND: Pose = Pose::MAX;

pub struct Locator {
    slots: Vec<Slot>,
    sightings: Vec<Sighting>,
    all_tokens: usize,
    sought: usize,
}

struct Slot {
    /// Each cell is a digit of the slot's look: its bits, and how many values it has.
    digits: SmallVec<[(Field, usize); 3]>,
    first_sighting: usize,
}

/// What a look in a slot means: one of so many equal tokens, in this pose.
#[derive(Clone, Copy, Default)]
struct Sighting {
    first_token: u16,
    tokens: u16,
    pose: Pose,
}

impl Locator {
    /// With a `mirror`, it finds the tokens of the state that the given one is the image of.
    pub fn new(layout: &Layout, tokens: &Tokens, kinds: &[usize], mirror: Option<&Symmetry>) -> Self {
        let mut locator =
            Self { slots: Vec::new(), sightings: Vec::new(), all_tokens: tokens.len(), sought: 0 };
        let mut first_sightings = HashMap::default();
        for &kind in kinds.iter().unique() {
            let own = &tokens.kinds[kind].tokens;
            locator.sought += own.len();
            for (pose, cells, look) in tokens.poses(kind) {
                let seen = cells.iter().zip(look).map(|(&cell, &symbol)| {
                    mirror.map_or((cell, symbol), |mirror| {
                        (mirror.cells[cell], mirror.symbols[symbol as usize])
                    })
                });
                let cells = seen.clone().map(|(cell, _)| cell).collect_vec();
                let first =
                    *first_sightings.entry(cells[0]).or_insert_with(|| locator.add_slot(layout, &cells));
                let add_digit = |look: u64, (cell, symbol): (usize, _)| {
                    look * layout.domains[cell].size() + layout.code(cell, symbol)
                };
                locator.sightings[first + seen.fold(0, add_digit) as usize] =
                    Sighting { first_token: own.start as u16, tokens: own.len() as u16, pose };
            }
        }
        locator
    }

    fn add_slot(&mut self, layout: &Layout, cells: &[usize]) -> usize {
        let first_sighting = self.sightings.len();
        let digits: SmallVec<_> =
            cells.iter().map(|&cell| (layout.fields[cell], layout.domains[cell].size() as usize)).collect();
        let looks: usize = digits.iter().map(|(_, values)| values).product();
        self.sightings.resize(first_sighting + looks, Sighting::default());
        self.slots.push(Slot { digits, first_sighting });
        first_sighting
    }

    /// False if the state has too many or too few of some kind.
    #[inline]
    pub fn locate(&self, state: &impl Words, poses: &mut Poses) -> bool {
        poses.clear();
        poses.resize(self.all_tokens, NOT_FOUND);
        let poses = &mut poses[..];
        let mut found = 0;
        for slot in &self.slots {
            let look =
                slot.digits.iter().fold(0, |look, (field, values)| look * values + field.get(state) as usize);
            let Sighting { first_token, tokens, pose } = self.sightings[slot.first_sighting + look];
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
