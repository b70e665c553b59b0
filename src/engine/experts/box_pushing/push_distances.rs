//! Push distances: what it costs to push a box to each goal square, if no other box is on the board.
//!
//! A box in a corridor cuts the floor in two, and the player cannot get round it. So a distance depends on the box's
//! square and on the side of it that the player is on. Dijkstra's algorithm finds them all, backward from each goal square.

use itertools::Itertools;

use crate::engine::task::shortest_paths::{Digraph, Edge};
use crate::engine::task::tokens::operators::Displacement;
use crate::engine::task::tokens::token_model::Place;
use crate::language::checkpoint;
use crate::language::model::Cost;

/// Stands for no way at all. No sum of real distances, one for each box, reaches it.
pub const UNREACHABLE: i32 = 1 << 24;

/// A number for each square of a box, with each part of the floor that the player can then be in.
pub struct Sides {
    places: usize,
    /// By the box's square, and then by the player's.
    numbers: Vec<u16>,
    pub count: usize,
}

impl Sides {
    /// `walks` are all the ways in which the player moves.
    pub fn new<'a>(places: usize, walks: impl Iterator<Item = &'a Displacement>) -> Self {
        let mut neighbours = vec![Vec::new(); places];
        for (from, to) in walks.flat_map(|walk| [(walk.from, walk.to), (walk.to, walk.from)]).unique() {
            neighbours[from].push(to);
        }
        const UNSEEN: u16 = u16::MAX;
        let mut numbers = vec![UNSEEN; places * places];
        let mut count = 0;
        let mut waiting = Vec::new();
        for (blocked, sides) in numbers.chunks_mut(places).enumerate() {
            checkpoint::spend(4 * places);
            // A player who cannot walk up to the box can never push it, so all such squares can share one number.
            let cut_off = count;
            sides[blocked] = cut_off;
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
            for side in sides.iter_mut().filter(|side| **side == UNSEEN) {
                *side = cut_off;
            }
            count += 1;
        }
        Self { places, numbers, count: count.into() }
    }

    #[inline(always)]
    pub fn of(&self, box_place: Place, player: Place) -> usize {
        self.numbers[box_place * self.places + player].into()
    }
}

/// The distances for one kind of box.
pub struct PushDistances {
    /// By side, and then by column.
    table: Vec<i32>,
    columns: usize,
}

impl PushDistances {
    /// Each push is given as the sides before and after it, and its cost.
    ///
    /// The matching needs as many goals as there are boxes, and each goal is a column of the table. An entry of `goals`
    /// lists the squares that meet that goal. It is empty if the goal is for another kind of box.
    pub fn new(
        sides: &Sides,
        pushes: impl Iterator<Item = (usize, usize, Cost)>,
        goals: &[&[Place]],
    ) -> Self {
        let backward_edges = pushes.map(|(before, after, cost)| Edge::new(after, before, cost));
        let backward = Digraph::new(sides.count, backward_edges.collect());
        let columns = goals.len();
        let farthest = (UNREACHABLE as Cost - 1) / columns as Cost;
        let mut table = vec![UNREACHABLE; sides.count * columns];
        for (column, squares) in goals.iter().enumerate().filter(|(_, squares)| !squares.is_empty()) {
            let ends = squares
                .iter()
                .flat_map(|&square| (0..sides.places).map(move |player| sides.of(square, player)).dedup());
            for (side, cost) in backward.costs_from(ends).into_iter().enumerate() {
                table[side * columns + column] = cost.map_or(UNREACHABLE, |cost| cost.min(farthest) as i32);
            }
        }
        Self { table, columns }
    }

    /// The distance to each goal.
    #[inline(always)]
    pub fn from(&self, side: usize) -> &[i32] {
        &self.table[side * self.columns..][..self.columns]
    }

    /// Whether a box is on a dead square, from which it can reach no goal.
    pub fn is_dead(&self, side: usize) -> bool {
        self.from(side).iter().all(|&cost| cost >= UNREACHABLE)
    }
}
