//! Boxes that hold each other fast, and boxes that fence the player out.

use super::floor::Floor;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;

impl<const N: usize> Floor<'_, N> {
    /// Whether, once this box has gone to `to`, some box can never move again and is not at home. `boxes` is
    /// the set after the push, and `places` the list before it.
    #[inline(always)]
    pub fn is_frozen(&self, places: &[u16], moved: usize, to: Place, boxes: Bits<N>) -> bool {
        let is_held = |nth: usize, place: Place, by: Bits<N>| {
            self.pushes_of(nth, place).iter().all(|push| push.clear.meets(by))
        };
        let place_of = |nth: usize| if nth == moved { to } else { places[nth].into() };
        // All are taken to be frozen, until those that some push could free are struck off.
        let mut frozen = boxes;
        while is_held(moved, to, frozen) {
            let before = frozen;
            for nth in 0..places.len() {
                if frozen.has(place_of(nth)) && !is_held(nth, place_of(nth), frozen) {
                    frozen = frozen.without(place_of(nth));
                }
            }
            if frozen == before {
                let is_stray = |nth: usize| {
                    frozen.has(place_of(nth)) && !self.permitted[self.kinds[nth]].has(place_of(nth))
                };
                return (0..places.len()).any(is_stray);
            }
        }
        false
    }

    /// The boxes around a corral: a region that the player cannot enter, and in which work is left to do.
    ///
    /// If those boxes can only be pushed into it, and each such push can be made now, then one of them is made
    /// sooner or later, and nothing is lost by making it first. Of such fences, this has the fewest pushes.
    #[inline(always)]
    pub fn fence(&self, places: &[u16], boxes: Bits<N>, reach: Bits<N>) -> Option<(Bits<N>, usize)> {
        let closed = self.all - boxes - reach;
        let mut left = if self.only_pushes { closed } else { Bits::NONE };
        let mut best: Option<(Bits<N>, usize)> = None;
        while let Some(first) = left.first() {
            let region = Bits::one(first).flood(&self.neighbours, closed);
            left = left - region;
            let Some((corral, pushes)) = self.corral(region, places, boxes, reach) else { continue };
            let is_stray = |(nth, &place): (usize, &u16)| {
                corral.has(place.into()) && !self.permitted[self.kinds[nth]].has(place.into())
            };
            let has_work = (corral - boxes).meets(self.required) || places.iter().enumerate().any(is_stray);
            if has_work && best.is_none_or(|(_, fewest)| pushes < fewest) {
                best = Some((corral & boxes, pushes));
            }
        }
        best
    }

    /// The region with its boxes, and with all else that stands between one of them and a push.
    #[inline(always)]
    fn corral(
        &self,
        region: Bits<N>,
        places: &[u16],
        boxes: Bits<N>,
        reach: Bits<N>,
    ) -> Option<(Bits<N>, usize)> {
        let mut corral = region | region.spread(&self.neighbours);
        let mut examined = Bits::NONE;
        let mut pushes = 0;
        while let Some(place) = ((corral & boxes) - examined).first() {
            examined = examined.with(place);
            let nth = places.iter().position(|&taken| usize::from(taken) == place)?;
            for push in self.pushes_of(nth, place) {
                if corral.has(push.player_from) || (corral & boxes).has(push.to) {
                    continue;
                }
                let hindrance = [push.player_from, push.to].into_iter().find(|&place| !reach.has(place))?;
                pushes += usize::from(push.is_possible(reach, boxes));
                if boxes.has(hindrance) {
                    corral = corral.with(hindrance);
                } else if !corral.has(hindrance) {
                    let region = self.reach(hindrance, boxes);
                    corral = corral | region | region.spread(&self.neighbours);
                }
            }
        }
        Some((corral, pushes))
    }
}
