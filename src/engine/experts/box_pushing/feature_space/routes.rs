//! Routes: which goals a lone box can still be pushed to, when some squares count as walls.
//!
//! The walls stand for boxes that are frozen, packed or in the way. They stop the player as well as the box. A set of
//! goals is a mask of bits, so one pass backward over the pushes serves all the goals at once.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::cuts::Cuts;
use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;
use crate::language::checkpoint;

/// What the routes of one floor have in common, whatever the walls.
pub struct Network<const N: usize> {
    /// For each square, those that one step or push takes the player to or from.
    links: Vec<Bits<N>>,
    /// For each square, the labels of the pushes that bring a box there.
    pub arriving: Vec<SmallVec<[u32; 4]>>,
}

impl<const N: usize> Network<N> {
    pub fn new(floor: &Floor<N>) -> Self {
        let mut links = floor.neighbours.clone();
        let mut arriving = vec![SmallVec::new(); links.len()];
        for push in &floor.pushes {
            links[push.player_from] = links[push.player_from].with(push.player_to);
            links[push.player_to] = links[push.player_to].with(push.player_from);
            arriving[push.to].push(push.label as u32);
        }
        Self { links, arriving }
    }
}

pub struct Routes {
    cuts: Cuts,
    /// For each push, the side of the box that the player must be on.
    sides: Vec<u16>,
    /// For each push, the goals that the box can reach after it.
    onward: Vec<u64>,
}

impl Routes {
    /// `goals_at` gives the goals that a box of some kind meets on some square.
    pub fn new<const N: usize>(
        floor: &Floor<N>,
        network: &Network<N>,
        walls: Bits<N>,
        goals_at: impl Fn(usize, Place) -> u64,
    ) -> Self {
        checkpoint::spend(4 * floor.pushes.len());
        let cuts = Cuts::new(&network.links, floor.all - walls);
        let pushes = &floor.pushes;
        let sides: Vec<u16> = pushes.iter().map(|push| cuts.side(push.from, push.player_from)).collect();
        let sides_after: Vec<Option<u16>> = pushes
            .iter()
            .map(|push| {
                let is_open = !push.clear.meets(walls) && !walls.has(push.from);
                is_open.then(|| cuts.side(push.to, push.player_to))
            })
            .collect();
        let mut onward: Vec<u64> = pushes
            .iter()
            .map(|push| sides_after[push.label].map_or(0, |_| goals_at(push.kind, push.to)))
            .collect();
        let mut is_waiting: Vec<bool> = onward.iter().map(|&goals| goals != 0).collect();
        let mut waiting: VecDeque<usize> = (0..pushes.len()).filter(|&label| is_waiting[label]).collect();
        while let Some(label) = waiting.pop_front() {
            is_waiting[label] = false;
            for earlier in network.arriving[pushes[label].from].iter().map(|&earlier| earlier as usize) {
                let leads_here =
                    sides_after[earlier] == Some(sides[label]) && pushes[earlier].kind == pushes[label].kind;
                if leads_here && onward[label] & !onward[earlier] != 0 {
                    onward[earlier] |= onward[label];
                    if !std::mem::replace(&mut is_waiting[earlier], true) {
                        waiting.push_back(earlier);
                    }
                }
            }
        }
        Self { cuts, sides, onward }
    }

    /// The goals that the box can reach after the push with this label.
    #[inline(always)]
    pub fn after(&self, label: usize) -> u64 {
        self.onward[label]
    }

    /// The goals that this box can reach in one push or more.
    #[inline(always)]
    pub fn of_box<const N: usize>(&self, floor: &Floor<N>, nth: usize, place: Place, player: Place) -> u64 {
        let side = self.cuts.side(place, player);
        let pushes = floor.pushes_of(nth, place).iter().filter(|push| self.sides[push.label] == side);
        pushes.fold(0, |goals, push| goals | self.onward[push.label])
    }

    /// For each square, the goals that some box can reach from it in one push or more, with the player on any side.
    pub fn by_square<const N: usize>(&self, floor: &Floor<N>) -> Vec<u64> {
        let mut goals = vec![0; floor.warehouse.places()];
        for push in &floor.pushes {
            goals[push.from] |= self.onward[push.label];
        }
        goals
    }

    /// Roughly the memory that the routes of this floor take.
    pub fn bytes<const N: usize>(floor: &Floor<N>) -> usize {
        256 + 28 * floor.warehouse.places() + 10 * floor.pushes.len()
    }
}
