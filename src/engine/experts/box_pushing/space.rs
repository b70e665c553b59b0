//! The state space of pushes. A move is the shortest walk to a box, and one push of it.
//!
//! Where walking is free, all the squares that the player can reach are as good as each other, so the first of them stands
//! for them all. A last move walks to wherever the goal wants the player.

use std::sync::Arc;

use super::floor::{Floor, Push};
use super::recognise::Warehouse;
use super::{bound, corrals, freeze};
use crate::engine::search::{Halt, Work};
use crate::engine::solver::spaces::{ExpertSpace, PartialExpansion};
use crate::engine::successors::{Bits, Packing, accelerated, with_bits};
use crate::engine::task::tokens::token_model::MAX_TOKENS;
use crate::language::model::{Cost, MoveId};

/// A state is the boxes' places, ascending within each kind, and then the player's.
struct PushSpace<'a, const N: usize> {
    floor: Floor<'a, N>,
    packing: Packing,
    walks_freely: bool,
}

pub fn over_pushes(warehouse: &Warehouse) -> Arc<dyn ExpertSpace + Send + '_> {
    let packing = Packing::new(warehouse.box_count() + 1, warehouse.places());
    let walks_freely = warehouse.step_cost == 0 && warehouse.is_two_way;
    with_bits!(warehouse.places(), N => Arc::new(PushSpace::<N> { floor: Floor::new(warehouse), packing, walks_freely }))
}

impl<const N: usize> PushSpace<'_, N> {
    /// The state after the last walk. In no other are all tokens in one place.
    fn finished(&self) -> Vec<u64> {
        vec![0; self.packing.words]
    }

    #[inline(always)]
    fn list_children(&self, state: &[u64], expansion: &mut PartialExpansion) {
        let floor = &self.floor;
        let count = floor.warehouse.box_count();
        let tokens = &mut [0; MAX_TOKENS][..=count];
        self.packing.unpack(state, tokens);
        let (places, player) = (&tokens[..count], usize::from(tokens[count]));
        let Some(matching) = bound::matching(floor.warehouse, places, player) else { return };
        if !expansion.is_in_turn(matching.cost as Cost) {
            return;
        }
        let step_cost = floor.warehouse.step_cost;
        if matching.cost == 0
            && let Some((_, steps)) = floor.finish(places, player)
        {
            expansion.push(&self.finished(), floor.pushes.len(), steps * step_cost, 0);
        }

        let boxes: Bits<N> = places.iter().map(|&place| usize::from(place)).collect();
        let mut steps = [[0_u16; 64]; N];
        let reach = if step_cost == 0 {
            floor.reach(player, boxes)
        } else {
            self.measure(player, boxes, steps.as_flattened_mut())
        };
        // A PI-corral saves pushes but may cost steps, so unless walking is free it only serves to find dead ends.
        let movable = match corrals::best_pi_corral(floor, places, boxes, reach) {
            Some(corral) if self.walks_freely || corral.pushes == 0 => corral.boxes,
            _ => boxes,
        };
        let child = &mut [0; MAX_TOKENS][..=count];
        for (nth, &place) in places.iter().enumerate().filter(|(_, place)| movable.has(usize::from(**place)))
        {
            for push in
                floor.pushes_of(nth, place.into()).iter().filter(|push| push.is_possible(reach, boxes))
            {
                let Some(h) = bound::after_push(floor.warehouse, &matching, nth, push.to, push.player_to)
                else {
                    continue;
                };
                let after = boxes.without(push.from).with(push.to);
                if freeze::is_deadlock_after_push(floor, places, nth, push.to, after) {
                    continue;
                }
                child.copy_from_slice(tokens);
                let same_kind = floor.warehouse.boxes[floor.warehouse.kind_of_box[nth]].members.clone();
                Packing::replace(&mut child[same_kind.clone()], nth - same_kind.start, push.to as u16);
                child[count] = self.player_after(push, reach, after) as u16;
                let walk = Cost::from(steps.as_flattened()[push.player_from]) * step_cost;
                expansion.push(&self.packing.pack(child), push.label, walk + push.cost, h);
            }
        }
    }

    /// The square that stands for the player after a push. `reach` is from before the push, and `boxes` from after it.
    #[inline(always)]
    fn player_after(&self, push: &Push<N>, reach: Bits<N>, boxes: Bits<N>) -> usize {
        if !self.walks_freely {
            return push.player_to;
        }
        let region = if self.floor.only_pushes && !reach.has(push.to) {
            // What the player could reach, it still can, since the box has not gone there.
            reach | self.floor.reach(push.player_to, boxes | reach)
        } else {
            self.floor.reach(push.player_to, boxes)
        };
        region.first().unwrap_or(push.player_to)
    }

    /// The player's reach, with the steps to each place in it.
    #[inline(always)]
    fn measure(&self, player: usize, boxes: Bits<N>, steps: &mut [u16]) -> Bits<N> {
        let open = self.floor.all - boxes;
        let mut left = open;
        let mut layer = Bits::one(player);
        let mut distance = 0;
        while !layer.is_empty() {
            left = left - layer;
            let mut next = Bits::NONE;
            layer.for_each(|place| {
                steps[place] = distance;
                next = next | self.floor.neighbours[place];
            });
            layer = next & left;
            distance += 1;
        }
        open - left
    }
}

impl<const N: usize> ExpertSpace for PushSpace<'_, N> {
    fn start(&self) -> Vec<u64> {
        self.packing.pack(&self.floor.start()).to_vec()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        state == self.finished()
    }

    fn expand(&self, state: &[u64], expansion: &mut PartialExpansion) -> Result<(), Halt> {
        accelerated(
            #[inline(always)]
            || self.list_children(state, expansion),
        );
        Ok(())
    }

    fn real_moves(&self, labels: &[usize]) -> Vec<MoveId> {
        self.floor.real_moves(labels.iter().copied().filter(|&label| label < self.floor.pushes.len()))
    }

    fn work_per_state(&self) -> Work {
        (100 + 10 * self.floor.warehouse.box_count() + self.floor.warehouse.places()) as Work
    }
}
