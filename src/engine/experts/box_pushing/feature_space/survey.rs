//! What is known of a floor before it is searched, forward or backward: its goals, its passages and its hotspots.

use super::routes::{Network, Routes};
use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::successors::Bits;
use crate::engine::task::shortest_paths::steps_from;
use crate::engine::task::tokens::token_model::Place;

/// No distance counts for more, so that those of all the boxes add up within 16 bits.
pub const FAR: u16 = 255;

pub struct Survey<'a, const N: usize> {
    pub floor: Floor<'a, N>,
    pub network: Network<N>,
    /// By kind, then square: the goals that a box meets there. There is a goal, and a bit, for each box.
    goals: Vec<u64>,
    /// The routes to those goals on the empty floor.
    pub routes: Routes,
    /// For each square, the fewest pushes from it to a goal square.
    pub nearest: Vec<u16>,
    /// The squares between rooms.
    pub passages: Bits<N>,
    /// For each square, those from which a box loses some goal while another stands on it.
    pub blocks: Vec<Bits<N>>,
    /// For each square, those that block it.
    pub blocked_by: Vec<Bits<N>>,
}

impl<'a, const N: usize> Survey<'a, N> {
    /// `goal_squares` has an entry for each box: the squares on which a box of its kind meets that goal.
    pub fn new(floor: Floor<'a, N>, goal_squares: &[&[Place]]) -> Self {
        let warehouse = floor.warehouse;
        let places = warehouse.places();
        let mut goals = vec![0; warehouse.boxes.len() * places];
        for (nth, squares) in goal_squares.iter().enumerate() {
            for square in *squares {
                goals[warehouse.kind_of_box[nth] * places + square] |= 1 << nth;
            }
        }
        let network = Network::new(&floor);
        let routes_past =
            |walls| Routes::new(&floor, &network, walls, |kind, place| goals[kind * places + place]);
        let routes = routes_past(Bits::NONE);
        let unblocked = routes.by_square(&floor);
        let live: Bits<N> =
            (floor.all - floor.required).iter().filter(|&place| unblocked[place] != 0).collect();
        let mut blocks = vec![Bits::NONE; places];
        let mut blocked_by = vec![Bits::NONE; places];
        for blocker in live.iter() {
            let left = routes_past(Bits::one(blocker)).by_square(&floor);
            for place in live.without(blocker).iter().filter(|&place| left[place] != unblocked[place]) {
                blocks[blocker] = blocks[blocker].with(place);
                blocked_by[place] = blocked_by[place].with(blocker);
            }
        }
        Self {
            nearest: nearest(&floor, &network, goal_squares.iter().copied().flatten().copied().collect()),
            passages: floor.all - rooms(&floor) - floor.required,
            floor,
            network,
            goals,
            routes,
            blocks,
            blocked_by,
        }
    }

    /// The goals that a box of this kind meets on this square.
    #[inline(always)]
    pub fn goals_at(&self, kind: usize, place: Place) -> u64 {
        self.goals[kind * self.floor.warehouse.places() + place]
    }

    /// The goals that this box meets where it stands, or can reach by these routes.
    #[inline(always)]
    pub fn goals_of_box(&self, routes: &Routes, nth: usize, place: Place, player: Place) -> u64 {
        self.goals_at(self.floor.warehouse.kind_of_box[nth], place)
            | routes.of_box(&self.floor, nth, place, player)
    }
}

/// For each square, the fewest pushes from it to one of the `targets`, wherever the player is.
fn nearest<const N: usize>(floor: &Floor<N>, network: &Network<N>, targets: Bits<N>) -> Vec<u16> {
    let earlier =
        |place: Place| network.arriving[place].iter().map(|&label| floor.pushes[label as usize].from);
    let pushes = steps_from(targets.iter(), floor.warehouse.places(), earlier);
    pushes.into_iter().map(|pushes| pushes.map_or(FAR, |pushes| FAR.min(pushes as u16))).collect()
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
