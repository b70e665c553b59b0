//! PI-corral pruning, which the Sokoban solver YASS introduced.
//!
//! A *corral* is a region that the player cannot enter. It is a *PI-corral* if the boxes on its border can only be pushed
//! inward, and the player can make each of those pushes now. If work is left to do inside it, then one of these pushes
//! must be made sooner or later, and making it first costs no more pushes. So all other boxes can be left alone. If there
//! is no such push at all, the state is a dead end.

use super::floor::Floor;
use crate::engine::successors::Bits;

pub struct PiCorral<const N: usize> {
    /// The boxes that close it off.
    pub boxes: Bits<N>,
    /// How many pushes of those boxes are possible.
    pub pushes: usize,
}

/// Of the PI-corrals in which work is left to do, the one with the fewest pushes. `reach` is where the player can go.
#[inline(always)]
pub fn best_pi_corral<const N: usize>(
    floor: &Floor<N>,
    places: &[u16],
    boxes: Bits<N>,
    reach: Bits<N>,
) -> Option<PiCorral<N>> {
    if !floor.only_pushes {
        return None;
    }
    let unreached = floor.all - boxes - reach;
    let mut left = unreached;
    let mut best: Option<PiCorral<N>> = None;
    while let Some(first) = left.first() {
        let region = Bits::one(first).flood(&floor.neighbours, unreached);
        left = left - region;
        let Some((corral, pushes)) = grow(floor, region, places, boxes, reach) else { continue };
        let is_misplaced =
            |(nth, &place): (usize, &u16)| corral.has(place.into()) && !floor.is_home(nth, place.into());
        let has_work = (corral - boxes).meets(floor.required) || places.iter().enumerate().any(is_misplaced);
        if has_work && best.as_ref().is_none_or(|best| pushes < best.pushes) {
            best = Some(PiCorral { boxes: corral & boxes, pushes });
        }
    }
    best
}

/// Grows a region into a PI-corral, by adding its boxes and whatever stands between one of them and a push. Gives its
/// squares and the number of its pushes, or `None` if some box can be pushed along the outside.
#[inline(always)]
fn grow<const N: usize>(
    floor: &Floor<N>,
    region: Bits<N>,
    places: &[u16],
    boxes: Bits<N>,
    reach: Bits<N>,
) -> Option<(Bits<N>, usize)> {
    let mut corral = region | region.spread(&floor.neighbours);
    let mut examined = Bits::NONE;
    let mut pushes = 0;
    while let Some(place) = ((corral & boxes) - examined).first() {
        examined = examined.with(place);
        let nth = places.iter().position(|&taken| usize::from(taken) == place)?;
        for push in floor.pushes_of(nth, place) {
            if corral.has(push.player_from) || (corral & boxes).has(push.to) {
                continue;
            }
            let obstacle = [push.player_from, push.to].into_iter().find(|&place| !reach.has(place))?;
            pushes += usize::from(push.is_possible(reach, boxes));
            if boxes.has(obstacle) {
                corral = corral.with(obstacle);
            } else if !corral.has(obstacle) {
                let region = floor.reach(obstacle, boxes);
                corral = corral | region | region.spread(&floor.neighbours);
            }
        }
    }
    Some((corral, pushes))
}
