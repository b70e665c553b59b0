//! A player and its boxes. Each walk is folded into the push that ends it, and where walking is free, the first
//! place of the player's region stands for them all.

use std::sync::Arc;

pub use super::floor::Floor;
use super::recognise::{FAR, Warehouse};
use crate::engine::search::{Halt, Work};
use crate::engine::solver::spaces::{ExpertSpace, PartialExpansion};
use crate::engine::successors::{Bits, Packing, accelerated, with_bits};
use crate::engine::task::tokens::token_model::MOST_TOKENS;
use crate::language::model::{Cost, MoveId};

/// A state is the boxes' places, ascending within each kind, and then the player's.
struct Walks<'a, const N: usize> {
    floor: Floor<'a, N>,
    packing: Packing,
    walks_freely: bool,
}

pub fn space(warehouse: &Warehouse) -> Arc<dyn ExpertSpace + Send + '_> {
    let packing = Packing::new(warehouse.box_count() + 1, warehouse.places());
    let walks_freely = warehouse.step_cost == 0 && warehouse.is_two_way;
    with_bits!(warehouse.places(), N => Arc::new(Walks::<N> { floor: Floor::new(warehouse), packing, walks_freely }))
}

impl<const N: usize> Walks<'_, N> {
    /// The state after the last walk. In no other are all tokens in one place.
    fn finished(&self) -> Vec<u64> {
        vec![0; self.packing.words]
    }

    #[inline(always)]
    fn list_children(&self, state: &[u64], expansion: &mut PartialExpansion) {
        let floor = &self.floor;
        let count = floor.kinds.len();
        let tokens = &mut [0; MOST_TOKENS][..=count];
        self.packing.unpack(state, tokens);
        let (places, player) = (&tokens[..count], usize::from(tokens[count]));
        let Some(matching) = floor.matching(places, player) else { return };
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
        let movable = match floor.fence(places, boxes, reach) {
            Some((fence, pushes)) if self.walks_freely || pushes == 0 => fence,
            _ => boxes,
        };
        let child = &mut [0; MOST_TOKENS][..=count];
        for (nth, &place) in places.iter().enumerate().filter(|(_, place)| movable.has(usize::from(**place)))
        {
            for push in
                floor.pushes_of(nth, place.into()).iter().filter(|push| push.is_possible(reach, boxes))
            {
                let h = matching.at_least_with(nth, floor.distances(nth, push.to, push.player_to));
                let after = boxes.without(push.from).with(push.to);
                if h >= i64::from(FAR) || floor.is_frozen(places, nth, push.to, after) {
                    continue;
                }
                child.copy_from_slice(tokens);
                let kin = floor.warehouse.boxes[floor.kinds[nth]].members.clone();
                Packing::replace(&mut child[kin.clone()], nth - kin.start, push.to as u16);
                child[count] = match self.walks_freely {
                    // What it could reach, it still can, unless the box has gone there.
                    true if floor.only_pushes && !reach.has(push.to) => {
                        (reach | floor.reach(push.player_to, after | reach)).first()
                    }
                    true => floor.reach(push.player_to, after).first(),
                    false => None,
                }
                .unwrap_or(push.player_to) as u16;
                let walk = Cost::from(steps.as_flattened()[push.player_from]) * step_cost;
                expansion.push(&self.packing.pack(child), push.label, walk + push.cost, h as Cost);
            }
        }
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

impl<const N: usize> ExpertSpace for Walks<'_, N> {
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

    fn price(&self) -> Work {
        (100 + 10 * self.floor.kinds.len() + self.floor.warehouse.places()) as Work
    }
}
