//! Corral deadlocks: a region that the player can never enter, because of boxes that are not all on goal squares.
//!
//! The boxes round the region are kept and all others are taken away. A small search then tries to open the region. Many states
//! have the same corral, so its verdict is remembered.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::experts::box_pushing::freeze;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;

/// A corral that is not settled within so many states is taken to be open.
const MAX_STATES: usize = 200;

/// The verdicts are forgotten when there are more than this.
const MAX_VERDICTS: usize = 1 << 17;

#[derive(Default)]
pub struct SealedCorrals<const N: usize> {
    /// By the corral's boxes, its first square, and the first square of the player's reach.
    verdicts: HashMap<(Bits<N>, Place, Place), bool>,
    /// The states that the small searches have visited.
    pub work: u64,
}

impl<const N: usize> SealedCorrals<N> {
    pub fn is_deadlock(&mut self, floor: &Floor<N>, boxes: Bits<N>, reach: Bits<N>) -> bool {
        let Some(player) = reach.first().filter(|_| floor.warehouse.boxes.len() == 1) else { return false };
        if self.verdicts.len() > MAX_VERDICTS {
            self.verdicts.clear();
        }
        let mut left = floor.all - boxes - reach;
        while let Some(first) = left.first() {
            let region = floor.reach(first, boxes);
            left = left - region;
            let border = region.spread(&floor.neighbours) & boxes;
            let kept = border | (border.spread(&floor.neighbours) & boxes);
            let key = (kept, first, floor.reach(player, kept).first().unwrap_or(player));
            let is_sealed = match self.verdicts.get(&key) {
                Some(&known) => known,
                None => self.search(floor, kept, region, player),
            };
            self.verdicts.insert(key, is_sealed);
            if is_sealed {
                return true;
            }
        }
        false
    }

    fn search(&mut self, floor: &Floor<N>, boxes: Bits<N>, region: Bits<N>, player: Place) -> bool {
        let mut seen = HashSet::default();
        let mut waiting = std::collections::VecDeque::from([(boxes, player)]);
        while let Some((boxes, player)) = waiting.pop_front() {
            let reach = floor.reach(player, boxes);
            if !seen.insert((boxes, reach.first())) {
                continue;
            }
            self.work += 1;
            if reach.meets(region)
                || seen.len() > MAX_STATES
                || boxes.iter().all(|place| floor.is_home(0, place))
            {
                return false;
            }
            let places: SmallVec<[u16; 16]> = boxes.iter().map(|place| place as u16).collect();
            for (nth, &place) in places.iter().enumerate() {
                for push in
                    floor.pushes_of(nth, place.into()).iter().filter(|push| push.is_possible(reach, boxes))
                {
                    let after = boxes.without(push.from).with(push.to);
                    if !freeze::is_deadlock_after_push(floor, &places, nth, push.to, after) {
                        waiting.push_back((after, push.player_to));
                    }
                }
            }
        }
        true
    }
}
