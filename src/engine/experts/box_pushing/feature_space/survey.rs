//! What is known of the squares before the search: which are passages, which block others, and which the packing will cut off.

use itertools::Itertools;

use super::order::PackingOrder;
use crate::engine::experts::box_pushing::floor::{Floor, Push};
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;
use crate::language::checkpoint;

pub struct Survey<const N: usize> {
    /// For each square, those within two steps of it.
    pub around: Vec<Bits<N>>,
    /// For each square, the least push distance from it to a goal square.
    pub nearest: Vec<u32>,
    /// The squares between rooms.
    pub passages: Bits<N>,
    /// For each square, those from which no box can reach a goal square while a box stands on it.
    pub blocked_by: Vec<Bits<N>>,
    /// For each number of full layers, the squares from which a box can still be packed, now and after every later layer.
    pub basins: Vec<Bits<N>>,
}

impl<const N: usize> Survey<N> {
    pub fn new(floor: &Floor<N>, order: &PackingOrder<N>) -> Self {
        let sides = &floor.warehouse.sides;
        let mut arriving = vec![Vec::new(); sides.count];
        for push in &floor.pushes {
            arriving[sides.of(push.to, push.player_to)].push(push);
        }
        let sources = |walls: Bits<N>, goals: Bits<N>| sources(floor, &arriving, walls, goals);
        let live = sources(Bits::NONE, floor.required);
        let blocked =
            |place: Place| (live - sources(Bits::one(place), floor.required.without(place))).without(place);
        let nearest = |place: Place| {
            let ways = floor.neighbours[place]
                .iter()
                .cartesian_product(floor.warehouse.boxes.iter().map(|kind| kind.members.start));
            let costs = ways.flat_map(|(player, nth)| floor.warehouse.distances(nth, place, player));
            costs.min().map_or(0, |&cost| cost as u32)
        };
        let mut basins = Vec::new();
        let (mut filled, mut basin) = (floor.required, floor.all);
        for &layer in order.layers.iter().rev() {
            filled = filled - layer;
            basin = basin & sources(filled, layer) | layer;
            basins.push(basin | (floor.required - filled));
        }
        basins.reverse();
        basins.push(floor.all);
        Self {
            around: floor
                .all
                .iter()
                .map(|place| (0..2).fold(Bits::one(place), |near, _| near | near.spread(&floor.neighbours)))
                .collect(),
            nearest: floor.all.iter().map(nearest).collect(),
            passages: floor.all - rooms(floor) - floor.required,
            blocked_by: (0..floor.warehouse.places()).map(blocked).collect(),
            basins,
        }
    }
}

/// The squares from which a lone box can be pushed to one of the `goals`, with no push that touches the `walls`.
fn sources<const N: usize>(
    floor: &Floor<N>,
    arriving: &[Vec<&Push<N>>],
    walls: Bits<N>,
    goals: Bits<N>,
) -> Bits<N> {
    checkpoint::spend(floor.pushes.len());
    let sides = &floor.warehouse.sides;
    let beside = |goal: Place| floor.neighbours[goal].iter().map(move |player| sides.of(goal, player));
    let mut waiting = goals.iter().flat_map(beside).collect_vec();
    let (mut is_seen, mut found) = (vec![false; sides.count], goals);
    while let Some(side) = waiting.pop() {
        if !std::mem::replace(&mut is_seen[side], true) {
            for push in arriving[side].iter().filter(|push| !push.clear.with(push.from).meets(walls)) {
                found = found.with(push.from);
                waiting.push(sides.of(push.from, push.player_from));
            }
        }
    }
    found
}

/// The squares of every open block of two by three, which is a step that lies on two cycles of four.
fn rooms<const N: usize>(floor: &Floor<N>) -> Bits<N> {
    let mut rooms = Bits::NONE;
    for first in floor.all.iter() {
        for second in floor.neighbours[first].iter() {
            let [own, other] =
                [floor.neighbours[first].without(second), floor.neighbours[second].without(first)];
            let corners = own & other.spread(&floor.neighbours) | other & own.spread(&floor.neighbours);
            if corners.len() >= 4 {
                rooms = rooms | corners.with(first).with(second);
            }
        }
    }
    rooms
}
