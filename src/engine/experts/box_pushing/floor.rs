//! The warehouse as sets of bits, with a bit for each square: where the player can go, and what it can push.
//!
//! The searches work in pushes. This file also turns a list of pushes back into the puzzle's own moves.

use std::collections::VecDeque;

use itertools::Itertools;

use super::recognise::Warehouse;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::operators::{Displacement, TokenOperator};
use crate::engine::task::tokens::token_model::Place;
use crate::language::model::{Cost, MoveId};

pub struct Floor<'a, const N: usize> {
    pub warehouse: &'a Warehouse,
    pub all: Bits<N>,
    pub neighbours: Vec<Bits<N>>,
    pub pushes: Vec<Push<N>>,
    /// By kind, then place: where its pushes start. One more ends the last.
    first_pushes: Vec<u32>,
    /// For each kind, where its boxes may end.
    permitted: Vec<Bits<N>>,
    /// The squares that the goal wants filled.
    pub required: Bits<N>,
    /// Whether the player only ever pushes a box to a place next to it, and takes the box's place.
    pub only_pushes: bool,
    /// Whether the player and the box each move one step, as they do in plain pushes and in their reverses.
    pub only_steps: bool,
}

pub struct Push<const N: usize> {
    pub label: usize,
    /// The kind of box that it moves.
    pub kind: usize,
    pub cost: Cost,
    pub from: Place,
    pub to: Place,
    pub player_from: Place,
    pub player_to: Place,
    /// No box may be in these, the player's place among them.
    pub clear: Bits<N>,
    stoppers: Bits<N>,
}

impl<const N: usize> Push<N> {
    #[inline(always)]
    pub fn is_possible(&self, reach: Bits<N>, boxes: Bits<N>) -> bool {
        reach.has(self.player_from) && !self.clear.meets(boxes) && (self.stoppers - boxes).is_empty()
    }

    /// Whether another box must be there to stop this one.
    pub fn needs_stopper(&self) -> bool {
        !self.stoppers.is_empty()
    }
}

impl<'a, const N: usize> Floor<'a, N> {
    pub fn new(warehouse: &'a Warehouse) -> Self {
        let set = |places: &[Place]| places.iter().copied().collect::<Bits<N>>();
        let neighbours: Vec<Bits<N>> =
            warehouse.steps.iter().map(|steps| steps.iter().map(|&(to, _)| to).collect()).collect();
        let mut pushes = Vec::new();
        let mut first_pushes = vec![0];
        for (entry, listed) in warehouse.boxes.iter().flat_map(|boxes| &boxes.pushes).enumerate() {
            let (kind, from) = (entry / warehouse.places(), entry % warehouse.places());
            for push in listed {
                pushes.push(Push {
                    label: pushes.len(),
                    kind,
                    cost: push.cost,
                    from,
                    to: push.to,
                    player_from: push.player.from,
                    player_to: push.player.to,
                    clear: set(&push.blanks).with(push.player.from),
                    stoppers: set(&push.stoppers),
                });
            }
            first_pushes.push(pushes.len() as u32);
        }
        let is_push = |push: &Push<N>| {
            let is_next_to_both =
                neighbours[push.from].has(push.to) && neighbours[push.from].has(push.player_from);
            push.player_to == push.from
                && push.to != push.player_from
                && push.clear.len() == 2
                && push.stoppers.is_empty()
                && is_next_to_both
        };
        let only_pushes = warehouse.is_two_way && pushes.iter().all(is_push);
        Self {
            warehouse,
            all: (0..warehouse.places()).collect(),
            only_pushes,
            only_steps: only_pushes,
            neighbours,
            pushes,
            first_pushes,
            permitted: warehouse.boxes.iter().map(|boxes| set(&boxes.homes.permitted)).collect(),
            required: warehouse.boxes.iter().flat_map(|boxes| boxes.homes.required.iter().copied()).collect(),
        }
    }

    /// The floor with time reversed: its pushes undo those with these labels, and its goal is the start.
    ///
    /// The labels must be in order of the kind of box, and then of the square that it is pushed to.
    pub fn reversed(&self, labels: &[usize]) -> Self {
        let warehouse = self.warehouse;
        let reverse = |(label, push): (usize, &Push<N>)| Push {
            label,
            from: push.to,
            to: push.from,
            player_from: push.player_to,
            player_to: push.player_from,
            clear: push.clear.with(push.from).with(push.player_to).without(push.to),
            ..*push
        };
        let pushes = labels.iter().map(|&label| &self.pushes[label]).enumerate().map(reverse).collect_vec();
        let first_push =
            |entry| pushes.partition_point(|push| push.kind * warehouse.places() + push.from < entry) as u32;
        let start = self.start();
        let set = |places: &[u16]| places.iter().map(|&place| usize::from(place)).collect();
        Self {
            warehouse,
            all: self.all,
            neighbours: self.neighbours.clone(),
            first_pushes: (0..self.first_pushes.len()).map(first_push).collect(),
            pushes,
            permitted: warehouse.boxes.iter().map(|boxes| set(&start[boxes.members.clone()])).collect(),
            required: set(&start[..warehouse.box_count()]),
            only_pushes: false,
            only_steps: self.only_steps,
        }
    }

    /// The places of the boxes, and then the player's.
    pub fn start(&self) -> Vec<u16> {
        let mut places =
            self.warehouse.token_model.start.iter().map(|&(place, _)| place as u16).collect_vec();
        places[self.warehouse.player..].rotate_left(1);
        places
    }

    #[inline(always)]
    pub fn pushes_of(&self, nth_box: usize, place: Place) -> &[Push<N>] {
        let entry = self.warehouse.kind_of_box[nth_box] * self.warehouse.places() + place;
        &self.pushes[self.first_pushes[entry] as usize..self.first_pushes[entry + 1] as usize]
    }

    /// The squares that the player can walk to.
    #[inline(always)]
    pub fn reach(&self, player: Place, boxes: Bits<N>) -> Bits<N> {
        Bits::one(player).flood(&self.neighbours, self.all - boxes)
    }

    /// Whether the goal accepts this box in this place.
    #[inline(always)]
    pub fn is_home(&self, nth_box: usize, place: Place) -> bool {
        self.permitted[self.warehouse.kind_of_box[nth_box]].has(place)
    }

    /// The nearest place within the player's reach where it meets the goal, and the steps to it.
    pub fn finish(&self, boxes: &[u16], player: Place) -> Option<(Place, Cost)> {
        let mut tokens = boxes.to_vec();
        tokens.insert(self.warehouse.player, 0);
        let mut left = (self.all - boxes.iter().map(|&place| usize::from(place)).collect()).without(player);
        let mut layer = Bits::one(player);
        for steps in 0.. {
            for place in layer.iter() {
                tokens[self.warehouse.player] = place as u16;
                if self.warehouse.token_model.is_goal(&tokens) {
                    return Some((place, steps));
                }
            }
            layer = Some(layer.spread(&self.neighbours) & left).filter(|layer| !layer.is_empty())?;
            left = left - layer;
        }
        None
    }

    /// The moves that make these pushes from the start, with the shortest walks between them and to the goal.
    pub fn real_moves(&self, labels: impl Iterator<Item = usize>) -> Vec<MoveId> {
        let token_model = &self.warehouse.token_model;
        let mut tokens = token_model.start.clone();
        let (mut player, player_symbol) = tokens.remove(self.warehouse.player);
        let mut moves = Vec::new();
        let taken = |tokens: &[(Place, _)]| tokens.iter().map(|(place, _)| *place).collect();
        for push in labels.map(|label| &self.pushes[label]) {
            moves.extend(self.walk(player, push.player_from, taken(&tokens)));
            let boxes = taken(&tokens);
            let Some(pushed) = tokens.iter_mut().find(|(place, _)| *place == push.from) else { break };
            let box_goes = Displacement { symbol: pushed.1, from: push.from, to: push.to };
            let player_goes =
                Displacement { symbol: player_symbol, from: push.player_from, to: push.player_to };
            let fits = |operator: &&TokenOperator| {
                operator.cost == push.cost
                    && operator.displacements.contains(&box_goes)
                    && operator.displacements.contains(&player_goes)
                    && operator.is_possible(|place| boxes.has(place))
            };
            moves.extend(token_model.operators.iter().find(fits).map(|operator| operator.id));
            pushed.0 = push.to;
            player = push.player_to;
        }
        let finish = self.finish(&tokens.iter().map(|(place, _)| *place as u16).collect_vec(), player);
        moves.extend(self.walk(player, finish.map_or(player, |(place, _)| place), taken(&tokens)));
        moves
    }

    /// The moves of a shortest walk, by breadth-first search.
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
