//! Corral deadlocks: a region that the player can never open up, because of boxes that are not all on goal squares.
//!
//! The boxes round the region are kept and all others are taken away, as is any box that is pushed out of the corral. A
//! small search then tries to bring every empty square of the corral within the player's reach, or every box home. Many
//! states have the same corral, so its verdict is remembered.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::engine::experts::box_pushing::corrals::best_pi_corral;
use crate::engine::experts::box_pushing::floor::{Floor, Push};
use crate::engine::experts::box_pushing::freeze;
use crate::engine::successors::{Bits, accelerated};
use crate::engine::task::tokens::token_model::Place;

/// A corral that is not settled within so many states is taken to be open.
const MAX_STATES: usize = 200;

/// The verdicts are forgotten when there are more than this.
const MAX_VERDICTS: usize = 1 << 17;

/// A corral's boxes, its first square, and the first square of the player's reach.
type Corral<const N: usize> = (Bits<N>, Place, Place);

pub struct SealedCorrals<const N: usize> {
    /// The small search does not tell boxes apart, and taking a box away must never rule out a push.
    applies: bool,
    verdicts: HashMap<Corral<N>, bool>,
    /// The states that the small searches have visited.
    pub visited: u64,
}

impl<const N: usize> SealedCorrals<N> {
    pub fn new(floor: &Floor<N>) -> Self {
        let applies = floor.warehouse.boxes.len() == 1 && !floor.pushes.iter().any(Push::needs_stopper);
        Self { applies, verdicts: HashMap::default(), visited: 0 }
    }

    #[inline(always)]
    pub fn is_deadlock(&mut self, floor: &Floor<N>, boxes: Bits<N>, reach: Bits<N>) -> bool {
        let Some(player) = reach.first().filter(|_| self.applies) else { return false };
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
            let is_sealed = *self.verdicts.entry(key).or_insert_with(|| {
                accelerated(
                    #[inline(always)]
                    || is_sealed(floor, kept, region | kept, player, &mut self.visited),
                )
            });
            if is_sealed {
                return true;
            }
        }
        false
    }

    pub fn bytes(&self) -> usize {
        self.verdicts.capacity() * size_of::<(Corral<N>, bool)>()
    }
}

/// Whether breadth-first search shows that these boxes can neither open the corral nor all come home.
#[inline(always)]
fn is_sealed<const N: usize>(
    floor: &Floor<N>,
    boxes: Bits<N>,
    corral: Bits<N>,
    player: Place,
    visited: &mut u64,
) -> bool {
    let mut seen = HashSet::default();
    // A state waits as its boxes, the player's square, and the squares that the player is already known to reach.
    let mut waiting = VecDeque::from([(boxes, player, Bits::NONE)]);
    while let Some((boxes, player, known)) = waiting.pop_front() {
        let reach = known | floor.reach(player, boxes | known);
        if !seen.insert((boxes, reach.first())) {
            continue;
        }
        *visited += 1;
        let are_home = |boxes: Bits<N>| boxes.iter().all(|place| floor.is_home(0, place));
        if (corral - boxes - reach).is_empty() || seen.len() > MAX_STATES || are_home(boxes) {
            return false;
        }
        let places: SmallVec<[u16; 16]> = boxes.iter().map(|place| place as u16).collect();
        // An empty goal square is no work here, since the box for it may have been taken away.
        let pi_corral = best_pi_corral(floor, &places, boxes, reach).filter(|it| !are_home(it.boxes));
        let movable = pi_corral.map_or(boxes, |it| it.boxes);
        let earlier = waiting.len();
        'boxes: for (nth, &place) in
            places.iter().enumerate().filter(|(_, it)| movable.has(usize::from(**it)))
        {
            for push in floor.pushes_of(nth, place.into()).iter().filter(|it| it.is_possible(reach, boxes)) {
                let after = boxes.without(push.from).with(push.to);
                if freeze::is_deadlock_after_push(floor, &places, nth, push.to, after) {
                    continue;
                }
                let kept = after & corral;
                let known = if floor.only_pushes && !reach.meets(kept) { reach } else { Bits::NONE };
                if floor.only_steps && kept != after {
                    // To be rid of a box can only help, so no other push needs to be tried.
                    waiting.truncate(earlier);
                    waiting.push_front((kept, push.player_to, known));
                    break 'boxes;
                }
                waiting.push_back((kept, push.player_to, known));
            }
        }
    }
    true
}
