//! A warehouse as sets of places: where the walker can go, what it can haul, and how that is done in real moves.

use std::collections::VecDeque;

use itertools::Itertools;
use smallvec::SmallVec;

use super::hungarian::Matching;
use super::recognise::{FAR, Warehouse};
use crate::engine::successors::Bits;
use crate::engine::task::tokens::operators::Hop;
use crate::engine::task::tokens::token_model::{MOST_TOKENS, Place};
use crate::language::model::{Cost, MoveId};

pub struct Floor<'a, const N: usize> {
    pub warehouse: &'a Warehouse,
    pub all: Bits<N>,
    pub neighbours: Vec<Bits<N>>,
    pub hauls: Vec<Haul<N>>,
    /// By kind, then place: where its hauls start. One more ends the last.
    first_hauls: Vec<u32>,
    /// For each box.
    pub kinds: Vec<usize>,
    /// For each kind.
    pub permitted: Vec<Bits<N>>,
    pub required: Bits<N>,
    /// Whether the walker only ever pushes a box to a place next to it, and takes the box's place.
    pub only_pushes: bool,
}

pub struct Haul<const N: usize> {
    pub label: usize,
    pub cost: Cost,
    pub from: Place,
    pub to: Place,
    pub walker_from: Place,
    pub walker_to: Place,
    /// No box may be in these, the walker's place among them.
    pub clear: Bits<N>,
    stoppers: Bits<N>,
}

impl<const N: usize> Haul<N> {
    #[inline(always)]
    pub fn is_possible(&self, reach: Bits<N>, boxes: Bits<N>) -> bool {
        reach.has(self.walker_from) && !self.clear.meets(boxes) && (self.stoppers - boxes).is_empty()
    }
}

impl<'a, const N: usize> Floor<'a, N> {
    pub fn new(warehouse: &'a Warehouse) -> Self {
        let set = |places: &[Place]| places.iter().copied().collect::<Bits<N>>();
        let neighbours: Vec<Bits<N>> =
            warehouse.steps.iter().map(|steps| steps.iter().map(|&(to, _)| to).collect()).collect();
        let mut hauls = Vec::new();
        let mut first_hauls = vec![0];
        for (from, listed) in warehouse.boxes.iter().flat_map(|boxes| boxes.hauls.iter().enumerate()) {
            for haul in listed {
                hauls.push(Haul {
                    label: hauls.len(),
                    cost: haul.cost,
                    from,
                    to: haul.to,
                    walker_from: haul.walker.from,
                    walker_to: haul.walker.to,
                    clear: set(&haul.blanks).with(haul.walker.from),
                    stoppers: set(&haul.stoppers),
                });
            }
            first_hauls.push(hauls.len() as u32);
        }
        let is_push = |haul: &Haul<N>| {
            let is_next_to_both =
                neighbours[haul.from].has(haul.to) && neighbours[haul.from].has(haul.walker_from);
            haul.walker_to == haul.from
                && haul.to != haul.walker_from
                && haul.clear.len() == 2
                && haul.stoppers.is_empty()
                && is_next_to_both
        };
        Self {
            warehouse,
            all: (0..warehouse.places()).collect(),
            only_pushes: warehouse.is_two_way && hauls.iter().all(is_push),
            neighbours,
            hauls,
            first_hauls,
            kinds: warehouse
                .boxes
                .iter()
                .enumerate()
                .flat_map(|(kind, boxes)| boxes.members.clone().map(move |_| kind))
                .collect(),
            permitted: warehouse.boxes.iter().map(|boxes| set(&boxes.homes.permitted)).collect(),
            required: warehouse.boxes.iter().flat_map(|boxes| boxes.homes.required.iter().copied()).collect(),
        }
    }

    /// The places of the boxes, and then the walker's.
    pub fn start(&self) -> Vec<u16> {
        let mut places = self.warehouse.carriage.start.iter().map(|&(place, _)| place as u16).collect_vec();
        places[self.warehouse.walker..].rotate_left(1);
        places
    }

    #[inline(always)]
    pub fn hauls_of(&self, nth_box: usize, place: Place) -> &[Haul<N>] {
        let entry = self.kinds[nth_box] * self.warehouse.places() + place;
        &self.hauls[self.first_hauls[entry] as usize..self.first_hauls[entry + 1] as usize]
    }

    #[inline(always)]
    pub fn reach(&self, walker: Place, boxes: Bits<N>) -> Bits<N> {
        Bits::one(walker).flood(&self.neighbours, self.all - boxes)
    }

    #[inline(always)]
    pub fn distances(&self, nth_box: usize, place: Place, walker: Place) -> &'a [i32] {
        self.warehouse.distances(&self.warehouse.boxes[self.kinds[nth_box]], place, walker)
    }

    /// `None` if the boxes cannot all have homes.
    #[inline(always)]
    pub fn matching(&self, boxes: &[u16], walker: Place) -> Option<Matching> {
        let rows: SmallVec<[&[i32]; MOST_TOKENS]> =
            boxes.iter().enumerate().map(|(nth, &place)| self.distances(nth, place.into(), walker)).collect();
        Matching::new(&rows, FAR)
    }

    /// The nearest place within the walker's reach where it meets the goal, and the steps to it.
    pub fn finish(&self, boxes: &[u16], walker: Place) -> Option<(Place, Cost)> {
        let mut tokens = boxes.to_vec();
        tokens.insert(self.warehouse.walker, 0);
        let mut left = (self.all - boxes.iter().map(|&place| usize::from(place)).collect()).without(walker);
        let mut layer = Bits::one(walker);
        for steps in 0.. {
            for place in layer.iter() {
                tokens[self.warehouse.walker] = place as u16;
                if self.warehouse.carriage.is_goal(&tokens) {
                    return Some((place, steps));
                }
            }
            layer = Some(layer.spread(&self.neighbours) & left).filter(|layer| !layer.is_empty())?;
            left = left - layer;
        }
        None
    }

    /// The moves that make these hauls from the start, with the shortest walks between them and to the goal.
    pub fn real_moves(&self, labels: impl Iterator<Item = usize>) -> Vec<MoveId> {
        let carriage = &self.warehouse.carriage;
        let mut tokens = carriage.start.clone();
        let (mut walker, walker_symbol) = tokens.remove(self.warehouse.walker);
        let mut moves = Vec::new();
        let taken = |tokens: &[(Place, _)]| tokens.iter().map(|(place, _)| *place).collect();
        for haul in labels.map(|label| &self.hauls[label]) {
            moves.extend(self.walk(walker, haul.walker_from, taken(&tokens)));
            let boxes = taken(&tokens);
            let Some(hauled) = tokens.iter_mut().find(|(place, _)| *place == haul.from) else { break };
            let legs = [(hauled.1, haul.from, haul.to), (walker_symbol, haul.walker_from, haul.walker_to)];
            let fits = |hop: &&Hop| {
                hop.cost == haul.cost
                    && legs
                        .iter()
                        .all(|&wanted| hop.legs.iter().any(|leg| (leg.symbol, leg.from, leg.to) == wanted))
                    && hop.is_possible(|place| boxes.has(place))
            };
            moves.extend(carriage.hops.iter().find(fits).map(|hop| hop.id));
            hauled.0 = haul.to;
            walker = haul.walker_to;
        }
        let finish = self.finish(&tokens.iter().map(|(place, _)| *place as u16).collect_vec(), walker);
        moves.extend(self.walk(walker, finish.map_or(walker, |(place, _)| place), taken(&tokens)));
        moves
    }

    fn walk(&self, from: Place, to: Place, boxes: Bits<N>) -> Vec<MoveId> {
        let mut arrivals = vec![None; self.warehouse.places()];
        let mut waiting = VecDeque::from([from]);
        while let Some(place) = waiting.pop_front().filter(|&place| place != to) {
            for &(next, id) in &self.warehouse.steps[place] {
                if next != from && !boxes.has(next) && arrivals[next].is_none() {
                    arrivals[next] = Some((place, id));
                    waiting.push_back(next);
                }
            }
        }
        let backward = std::iter::successors(arrivals[to], |&(place, _)| arrivals[place]);
        backward.map(|(_, id)| id).collect_vec().into_iter().rev().collect()
    }
}
