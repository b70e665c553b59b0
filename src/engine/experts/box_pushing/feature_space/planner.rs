//! The search for a packing plan. It begins with the goal squares filled, and takes the boxes away in reverse.
//!
//! A box's *supply* is the set of starting squares that it can be brought back to. If that is good enough, the box is taken
//! off the floor. Only when no box can be taken off is one moved aside, which in forward time parks it there. The plan for a
//! backward search is found in the same way, with the start and the goal changing places.

use foldhash::HashSet;
use itertools::Itertools;

use super::bipartite::has_matching;
use super::cells::{Cell, Cells, WORST};
use super::ends::End;
use super::stops::{Stop, list_stops, regions};
use super::survey::{FAR, Survey};
use super::tactics::{Parking, Planning, Supply};
use super::tree::scramble;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;

/// What has become of a box.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Token {
    On(u16),
    /// It was taken off, and had this supply.
    Off(u64),
}

struct Node<const N: usize> {
    parent: Option<usize>,
    tokens: Vec<Token>,
    boxes: Bits<N>,
}

/// A move that waits to be made. The least is made first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    /// How many boxes were parked on the way here other than by the best move that there was.
    weight: u32,
    /// The cell of the state that it leads to.
    cell: Cell,
    /// The tactic's preferences, and then a random number.
    rank: [u16; 3],
    parent: usize,
    nth: usize,
    token: Token,
    player: Place,
}

pub struct Planner<const N: usize> {
    planning: Planning,
    seed: u64,
    /// The squares that are filled when the plan is complete.
    filled: Bits<N>,
    /// Where the player may be before the plan begins.
    first_players: Vec<Place>,
    nodes: Vec<Node<N>>,
    seen: HashSet<(Bits<N>, Option<Place>)>,
    cells: Cells<Move>,
    /// The least cell so far, and its first node.
    best: (Cell, usize),
}

impl<const N: usize> Planner<N> {
    /// The plan leads to `far_end`, from an end at which the player is on one of the squares `first_players`.
    pub fn new(far_end: &End<N>, first_players: &[Place], planning: Planning, seed: u64) -> Self {
        let tokens =
            far_end.places.iter().map(|place| place.map_or(Token::Off(u64::MAX), Token::On)).collect_vec();
        let filled = far_end.places.iter().flatten().map(|&place| usize::from(place)).collect();
        // A move that leaves the first box as it is leads to the root itself.
        let stay = |&player| Move {
            weight: 0,
            cell: WORST,
            rank: [0; 3],
            parent: 0,
            nth: 0,
            token: tokens[0],
            player,
        };
        Self {
            planning,
            seed,
            filled,
            first_players: first_players.to_vec(),
            cells: Cells::new(far_end.players.iter().map(stay)),
            nodes: vec![Node { parent: None, tokens, boxes: filled }],
            seen: HashSet::default(),
            best: (WORST, 0),
        }
    }

    /// Expands a state on the far end's floor, and returns how many states that generated. Returns `None` once the floor
    /// is empty, or no move is left.
    #[inline(always)]
    pub fn step(&mut self, survey: &Survey<N>) -> Option<u64> {
        let floor = &survey.floor;
        let (queued_in, made) = self.cells.pop()?;
        let mut tokens = self.nodes[made.parent].tokens.clone();
        tokens[made.nth] = made.token;
        let boxes: Bits<N> = on_floor(&tokens).map(|(_, place)| place).collect();
        let reach = floor.reach(made.player, boxes);
        if !self.seen.insert((boxes, reach.first())) {
            return Some(1);
        }
        let regions = regions(floor, floor.all - boxes - reach).saturating_add(1);
        let cell = self.cell(boxes, regions);
        self.best = self.best.min((cell, self.nodes.len()));
        self.nodes.push(Node { parent: Some(made.parent), tokens, boxes });
        if boxes.is_empty() {
            return None;
        }
        let (mut moves, generated) = self.moves(survey, &made, reach, regions);
        if let Some(best) = moves.iter_mut().filter(|next| next.cell < cell).min() {
            best.weight = made.weight;
        }
        self.cells.extend(cell.min(queued_in), moves);
        Some(generated)
    }

    fn cell(&self, boxes: Bits<N>, regions: u8) -> Cell {
        [boxes.len() as u8, regions, (boxes & self.filled).len() as u8, 0]
    }

    /// The moves from the newest node, to which `made` has led, and the states that were generated to find them.
    #[inline(always)]
    fn moves(&self, survey: &Survey<N>, made: &Move, reach: Bits<N>, regions: u8) -> (Vec<Move>, u64) {
        let floor = &survey.floor;
        let parent = self.nodes.len() - 1;
        let Node { tokens, boxes, .. } = &self.nodes[parent];
        // A box that is still on the floor is given the supply that it would have there alone.
        let supply_of = |(nth, &token): (usize, &Token)| match token {
            Token::On(place) => survey.goals_of_box(&survey.routes, nth, place.into(), made.player),
            Token::Off(supply) => supply,
        };
        let mut supplies = tokens.iter().enumerate().map(supply_of).collect_vec();
        let (mut removals, mut parkings, mut stops) = (Vec::new(), Vec::new(), Vec::new());
        let mut generated = 8;
        for (nth, place) in on_floor(tokens) {
            list_stops(
                floor,
                (nth, place),
                *boxes,
                reach,
                |label| survey.routes.after(label) != 0,
                &mut stops,
            );
            generated += stops.len() as u64;
            let Some((first, stops)) = stops.split_first() else { continue };
            let others = boxes.without(place);
            let other_regions = regions.saturating_sub(first.regions);
            let noise = |to: Place| scramble(self.seed ^ (place << 16 | to) as u64) as u16;
            if let Some((supply, pushes)) = self.supply(survey, nth, stops, &mut supplies) {
                let lost = (supplies[nth] & !supply).count_ones() as u16;
                removals.push(Move {
                    weight: made.weight,
                    cell: self.cell(others, other_regions.saturating_add(1)),
                    rank: [lost, if self.planning.is_shuffled { 0 } else { pushes }, noise(place)],
                    parent,
                    nth,
                    token: Token::Off(supply),
                    player: made.player,
                });
            } else if removals.is_empty() {
                let preference = |stop: &Stop<N>| match self.planning.parking {
                    Parking::FarAway => u16::MAX - stop.pushes,
                    Parking::NearStart => survey.nearest[stop.place] + (FAR - survey.nearest[place]),
                };
                parkings.extend(stops.iter().map(|stop| Move {
                    weight: made.weight + 1,
                    cell: self.cell(others.with(stop.place), other_regions.saturating_add(stop.regions)),
                    rank: [0, preference(stop), noise(stop.place)],
                    parent,
                    nth,
                    token: Token::On(stop.place as u16),
                    player: stop.reach.first().unwrap_or(made.player),
                }));
            }
        }
        (if removals.is_empty() { parkings } else { removals }, generated)
    }

    /// The supply of a box with these stops, and the pushes to the nearest of it, if the box may be taken off.
    /// `supplies` has an entry for each box, and is left as it was.
    #[inline(always)]
    fn supply(
        &self,
        survey: &Survey<N>,
        nth: usize,
        stops: &[Stop<N>],
        supplies: &mut [u64],
    ) -> Option<(u64, u16)> {
        let warehouse = survey.floor.warehouse;
        let is_source = |stop: &&Stop<N>| {
            let side = |player: Place| warehouse.sides.of(stop.place, player);
            survey.floor.is_home(nth, stop.place)
                && self.first_players.iter().any(|&first| stop.reach.first().map(side) == Some(side(first)))
        };
        let sources = || stops.iter().filter(is_source);
        // A box that only goes from one goal square to another is still in the way.
        let nearest = sources().find(|stop| !self.filled.has(stop.place))?;
        let supply =
            sources().fold(0, |all, stop| all | survey.goals_at(warehouse.kind_of_box[nth], stop.place));
        let alone = std::mem::replace(&mut supplies[nth], supply);
        let is_enough = match self.planning.supply {
            Supply::Any => true,
            Supply::Half => 2 * supply.count_ones() >= alone.count_ones(),
            Supply::Distinct => has_matching(supplies),
        };
        supplies[nth] = alone;
        is_enough.then_some((supply, nearest.pushes))
    }

    /// The sets of filled squares, from the emptiest that was found up to the far end.
    pub fn stages(&self) -> Vec<Bits<N>> {
        let path = std::iter::successors(Some(self.best.1), |&id| self.nodes[id].parent);
        path.map(|id| self.nodes[id].boxes).dedup().collect()
    }

    pub fn bytes(&self) -> usize {
        let node = 4 * size_of::<Node<N>>() + size_of_val(self.nodes[0].tokens.as_slice());
        self.nodes.len() * node + self.cells.bytes()
    }
}

/// The number and the square of each box that has not been taken off.
fn on_floor(tokens: &[Token]) -> impl Iterator<Item = (usize, Place)> {
    tokens.iter().enumerate().filter_map(|(nth, &token)| match token {
        Token::On(place) => Some((nth, place.into())),
        Token::Off(_) => None,
    })
}
