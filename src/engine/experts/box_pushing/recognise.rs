//! One token, the walker, is in every move. It either just steps, or hauls one other token, a box.

use std::ops::Range;

use itertools::Itertools;

use crate::engine::successors::Bits;
use crate::engine::task::shortest_paths::costs_to;
use crate::engine::task::tokens::operators::{Hop, Leg};
use crate::engine::task::tokens::token_model::{Carriage, Homes, Place};
use crate::language::checkpoint;
use crate::language::model::{Cost, MoveId};

/// Stands for no way at all. No sum of real distances, one for each box, reaches it.
pub const FAR: i32 = 1 << 24;

/// So few that the sides can be numbered in 16 bits.
const MOST_HOPS: usize = 30_000;

pub struct Warehouse {
    pub carriage: Carriage,
    /// Its position among the tokens.
    pub walker: usize,
    /// For each place, where one step leads.
    pub steps: Vec<Vec<(Place, MoveId)>>,
    pub step_cost: Cost,
    /// Whether every step can be taken back.
    pub is_two_way: bool,
    pub boxes: Vec<Boxes>,
    /// For a box's place and then the walker's, a number for the two that tells only on which side the walker is.
    sides: Vec<u16>,
}

/// Those of one kind.
pub struct Boxes {
    /// Positions in a list of the boxes alone.
    pub members: Range<usize>,
    pub homes: Homes,
    /// For each place, the hauls from it after which the box could still get home.
    pub hauls: Vec<Vec<Haul>>,
    /// By side, then home: what hauling a lone box there costs. Homes of other kinds are far.
    distances: Vec<i32>,
}

#[derive(Clone)]
pub struct Haul {
    pub cost: Cost,
    pub walker: Leg,
    pub to: Place,
    pub blanks: Vec<Place>,
    pub stoppers: Vec<Place>,
}

impl Warehouse {
    pub fn find(carriage: &Carriage) -> Result<Self, &'static str> {
        let is_step = |hop: &&Hop| hop.legs.len() == 1;
        let symbol = carriage.hops.iter().filter(is_step).map(|hop| hop.legs[0].symbol).all_equal_value();
        let symbol = symbol.map_err(|_| "there is not just one token that moves by itself")?;
        let walker = carriage.kinds[carriage.kind_of(symbol)].tokens.clone().exactly_one();
        let walker = walker.map_err(|_| "there is not just one token that moves by itself")?;
        let is_hauled = |hop: &Hop| hop.legs.len() == 2 && hop.legs.iter().any(|leg| leg.symbol == symbol);
        let is_plain_step = |hop: &Hop| hop.blanks.len() == 1 && hop.stoppers.is_empty();
        if !carriage.hops.iter().all(|hop| if is_step(&hop) { is_plain_step(hop) } else { is_hauled(hop) })
            || carriage.start.len() < 2
        {
            return Err("the moves are not just steps, and hauls of one token at a time");
        }
        let step_cost = carriage.hops.iter().filter(is_step).map(|hop| hop.cost).all_equal_value();
        let step_cost = step_cost.map_err(|_| "steps differ in cost")?;
        let goal = carriage.goals.iter().exactly_one().map_err(|_| "the goal is not one picture")?;
        let places = carriage.cells.len();
        if places > Bits::MOST || carriage.hops.len() > MOST_HOPS {
            return Err("the board is too large");
        }
        let kinds =
            carriage.kinds.iter().zip(goal).filter(|(kind, _)| kind.symbols[0] != symbol).collect_vec();
        if goal.iter().all(|homes| carriage.is_vague(homes)) {
            return Err("the goal does not say where any token must go");
        }

        let mut steps = vec![Vec::new(); places];
        carriage
            .hops
            .iter()
            .filter(is_step)
            .for_each(|hop| steps[hop.legs[0].from].push((hop.legs[0].to, hop.id)));
        let leads_back = |from: Place, to: Place| steps[to].iter().any(|&(back, _)| back == from);
        let is_two_way = (0..places).all(|from| steps[from].iter().all(|&(to, _)| leads_back(from, to)));
        let walks = carriage.hops.iter().flat_map(|hop| &hop.legs).filter(|leg| leg.symbol == symbol);
        let (sides, side_count) = sides(places, walks);
        let mut warehouse = Self {
            carriage: carriage.clone(),
            walker,
            steps,
            step_cost,
            is_two_way,
            boxes: Vec::new(),
            sides,
        };
        for (kind, homes) in kinds {
            let mut hauls = vec![Vec::new(); places];
            for hop in &carriage.hops {
                let Some(own) = hop.legs.iter().position(|leg| leg.symbol == kind.symbols[0]) else {
                    continue;
                };
                let Hop { cost, blanks, stoppers, legs, .. } = hop.clone();
                hauls[legs[own].from].push(Haul {
                    cost,
                    walker: legs[1 - own],
                    to: legs[own].to,
                    blanks,
                    stoppers,
                });
            }
            let first = kind.tokens.start - usize::from(kind.tokens.start > walker);
            let boxes = Boxes {
                members: first..first + kind.tokens.len(),
                homes: homes.clone(),
                hauls,
                distances: Vec::new(),
            };
            warehouse.boxes.push(warehouse.with_distances(boxes, side_count));
        }
        Ok(warehouse)
    }

    pub fn places(&self) -> usize {
        self.steps.len()
    }

    pub fn box_count(&self) -> usize {
        self.carriage.start.len() - 1
    }

    #[inline(always)]
    pub fn side(&self, place: Place, walker: Place) -> usize {
        self.sides[place * self.places() + walker].into()
    }

    /// What it costs to haul a box to each home, if no other is in the way.
    #[inline(always)]
    pub fn distances<'a>(&self, boxes: &'a Boxes, place: Place, walker: Place) -> &'a [i32] {
        &boxes.distances[self.side(place, walker) * self.box_count()..][..self.box_count()]
    }

    fn with_distances(&self, mut boxes: Boxes, side_count: usize) -> Boxes {
        let mut into = vec![Vec::new(); side_count];
        for (from, hauls) in boxes.hauls.iter().enumerate() {
            for haul in hauls {
                into[self.side(haul.to, haul.walker.to)].push((self.side(from, haul.walker.from), haul.cost));
            }
        }
        let count = self.box_count();
        let farthest = (FAR as Cost - 1) / count as Cost;
        boxes.distances = vec![FAR; side_count * count];
        for (nth, home) in boxes.members.clone().enumerate() {
            let ends = boxes.homes.required.get(nth..=nth).unwrap_or(&boxes.homes.permitted);
            let sides = ends
                .iter()
                .flat_map(|&end| (0..self.places()).map(move |walker| self.side(end, walker)).dedup());
            for (side, cost) in costs_to(sides, &into).into_iter().enumerate() {
                boxes.distances[side * count + home] = cost.map_or(FAR, |cost| cost.min(farthest) as i32);
            }
        }
        let mut hauls = std::mem::take(&mut boxes.hauls);
        let is_live =
            |haul: &Haul| self.distances(&boxes, haul.to, haul.walker.to).iter().any(|&cost| cost < FAR);
        hauls.iter_mut().for_each(|hauls| hauls.retain(is_live));
        Boxes { hauls, ..boxes }
    }
}

/// For each place, the parts into which a box there cuts the walker's floor, all numbered apart.
fn sides<'a>(places: usize, walks: impl Iterator<Item = &'a Leg>) -> (Vec<u16>, usize) {
    const UNSEEN: u16 = u16::MAX;
    let mut neighbours = vec![Vec::new(); places];
    for (from, to) in walks.flat_map(|leg| [(leg.from, leg.to), (leg.to, leg.from)]).unique() {
        neighbours[from].push(to);
    }
    let mut sides = vec![UNSEEN; places * places];
    let mut count = 0;
    let mut waiting = Vec::new();
    for (blocked, sides) in sides.chunks_mut(places).enumerate() {
        checkpoint::spend(4 * places);
        // The places that have no way to the box count as one side.
        sides[blocked] = count;
        for &first in &neighbours[blocked] {
            if sides[first] == UNSEEN {
                count += 1;
                sides[first] = count;
                waiting.push(first);
            }
            while let Some(place) = waiting.pop() {
                for &next in &neighbours[place] {
                    if sides[next] == UNSEEN {
                        sides[next] = count;
                        waiting.push(next);
                    }
                }
            }
        }
        let apart = sides[blocked];
        sides.iter_mut().filter(|side| **side == UNSEEN).for_each(|side| *side = apart);
        count += 1;
    }
    (sides, count.into())
}
