//! The lower bound: the least cost of bringing each token to a goal cell of its own, if no other token is in its way.
//!
//! The goal may be met in many places, as a molecule can be built anywhere, and the least over all of them counts. Those
//! alternatives lie side by side in the lanes of a SIMD vector. Tokens of one kind form a group, whose cheapest matching is
//! found by dynamic programming over the sets of goal cells. The bound is admissible, since a move carries one token.

use std::array::from_fn;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;
use num_integer::Integer;

use crate::engine::task::shortest_paths::{Digraph, Edge};
use crate::engine::task::tokens::token_model::{Homes, Place, TokenModel};
use crate::language::checkpoint;
use crate::language::model::Cost;

const LANES: usize = 16;

/// Sums saturate at it, and finite distances are cut short so that theirs never reach it.
const UNREACHABLE: u16 = u16::MAX;

/// Matching takes time exponential in this. Of more tokens of a kind, each just goes to its nearest home.
const MAX_MATCHED: usize = 5;

/// Homes times places times pictures.
const MAX_ENTRIES: usize = 1 << 25;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Lanes([u16; LANES]);

impl Lanes {
    const ZERO: Self = Self([0; LANES]);
    const WORST: Self = Self([UNREACHABLE; LANES]);

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].saturating_add(other.0[lane])))
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].min(other.0[lane])))
    }
}

pub struct Bound {
    groups: Vec<Group>,
    /// How many vectors the pictures fill.
    blocks: usize,
    /// What a distance of 1 costs.
    unit: Cost,
    /// For each token, its group, unless it may end anywhere.
    group_of: Vec<Option<usize>>,
}

/// Tokens that share as many homes.
struct Group {
    tokens: Range<usize>,
    /// By place, then home, then block.
    distances: Arc<[Lanes]>,
}

/// What is worked out once for a state, so that each child's bound takes a few steps.
#[derive(Default)]
pub struct PartialSums {
    /// By group, then block: the cost of all the other groups.
    others: Vec<Lanes>,
    /// By group, then block: its own cost.
    own: Vec<Lanes>,
    /// By token, then home, then block: the cost of the rest of its group, if it takes that home.
    rest_of_group: Vec<Lanes>,
}

/// The bound as a function of one token's place.
pub struct TokenBound<'a> {
    bound: &'a Bound,
    distances: &'a [Lanes],
    /// By home, then block: the cost of all the other tokens, if this one takes that home.
    rests: &'a [Lanes],
}

impl TokenBound<'_> {
    #[inline(always)]
    pub fn at(&self, place: u16) -> Option<Cost> {
        let least = match self.rests {
            [rest] => self.distances[usize::from(place)].plus(*rest),
            rests => {
                let distances = &self.distances[usize::from(place) * rests.len()..][..rests.len()];
                distances
                    .iter()
                    .zip(rests)
                    .fold(Lanes::WORST, |least, (distance, rest)| least.least(distance.plus(*rest)))
            }
        };
        self.bound.cost(least)
    }
}

impl Bound {
    /// The bound for a token model, or why there is none.
    pub fn new(token_model: &TokenModel) -> Result<Self, &'static str> {
        if token_model.operators.iter().any(|operator| operator.displacements.len() > 1) {
            return Err("some move carries more than one token");
        }
        if token_model.goals.iter().any(|goal| goal.iter().all(|homes| token_model.is_vague(homes))) {
            return Err("the goal does not say where any token must go");
        }
        let blocks = token_model.goals.len().div_ceil(LANES).max(1);
        let placements = token_model.start.len().saturating_mul(token_model.cells.len());
        if placements.saturating_mul(blocks * LANES) > MAX_ENTRIES {
            return Err("there are too many ways to meet the goal");
        }
        let unit =
            token_model.operators.iter().fold(0, |unit: Cost, operator| unit.gcd(&operator.cost)).max(1);
        let mut bound =
            Self { groups: Vec::new(), blocks, unit, group_of: vec![None; token_model.start.len()] };
        for (index, kind) in token_model.kinds.iter().enumerate() {
            let size = if kind.tokens.len() <= MAX_MATCHED { kind.tokens.len() } else { 1 };
            let distances: Arc<[Lanes]> = bound.tabulate(token_model, index, size).into();
            let is_used = |(block, lanes): (usize, &Lanes)| {
                lanes
                    .0
                    .iter()
                    .take(token_model.goals.len() - block % blocks * LANES)
                    .any(|&distance| distance > 0)
            };
            if bound.groups.is_empty() && index + 1 == token_model.kinds.len()
                || distances.iter().enumerate().any(is_used)
            {
                for first in kind.tokens.clone().step_by(size) {
                    bound.group_of[first..first + size].fill(Some(bound.groups.len()));
                    bound.groups.push(Group { tokens: first..first + size, distances: distances.clone() });
                }
            }
        }
        Ok(bound)
    }

    fn tabulate(&self, token_model: &TokenModel, kind: usize, homes: usize) -> Vec<Lanes> {
        let places = token_model.cells.len();
        let mut backward_edges = Vec::new();
        let mut is_visited = vec![false; places];
        for operator in token_model
            .operators
            .iter()
            .filter(|operator| operator.displacements[0].symbol == token_model.kinds[kind].symbols[0])
        {
            let displacement = &operator.displacements[0];
            backward_edges.push(Edge::new(displacement.to, displacement.from, operator.cost / self.unit));
            is_visited[operator.displacements[0].to] = true;
        }
        token_model.start[token_model.kinds[kind].tokens.clone()]
            .iter()
            .for_each(|&(place, _)| is_visited[place] = true);
        let farthest = Cost::from(UNREACHABLE - 1) / token_model.start.len() as Cost;
        let backward = Digraph::new(places, backward_edges);
        let mut known = HashMap::<&[Place], Vec<Option<Cost>>>::default();
        let mut table = vec![Lanes::WORST; places * homes * self.blocks];
        for ((picture, goal), home) in token_model.goals.iter().enumerate().cartesian_product(0..homes) {
            checkpoint::spend(places);
            let Homes { required, permitted } = &goal[kind];
            let is_matched = homes == token_model.kinds[kind].tokens.len();
            let ends = required.get(home..=home).filter(|_| is_matched).unwrap_or(permitted);
            let costs = known.entry(ends).or_insert_with(|| backward.costs_from(ends.iter().copied()));
            for (place, cost) in costs.iter().enumerate() {
                let distance = cost.map_or(UNREACHABLE, |cost| cost.min(farthest) as u16);
                let lanes = &mut table[(place * homes + home) * self.blocks + picture / LANES];
                lanes.0[picture % LANES] = if is_visited[place] { distance } else { 0 };
            }
        }
        table
    }

    /// The state's bound, or `None` if no picture can be made.
    #[inline(always)]
    pub fn prepare(&self, places: &[u16], sums: &mut PartialSums) -> Option<Cost> {
        let PartialSums { others, own, rest_of_group } = sums;
        let blocks = self.blocks;
        others.resize(self.groups.len() * blocks, Lanes::ZERO);
        own.resize(self.groups.len() * blocks, Lanes::ZERO);
        rest_of_group.resize(places.len() * MAX_MATCHED * blocks, Lanes::ZERO);
        let mut least = Lanes::WORST;
        for block in 0..blocks {
            // Sums that saturate cannot be taken apart, so the groups before and after each are added up separately.
            let mut before = Lanes::ZERO;
            for (index, group) in self.groups.iter().enumerate() {
                let cost = match group.tokens.len() {
                    1 => group.distances[usize::from(places[group.tokens.start]) * blocks + block],
                    2 => self.match_group::<2>(group, places, block, rest_of_group),
                    3 => self.match_group::<3>(group, places, block, rest_of_group),
                    4 => self.match_group::<4>(group, places, block, rest_of_group),
                    _ => self.match_group::<MAX_MATCHED>(group, places, block, rest_of_group),
                };
                others[index * blocks + block] = before;
                own[index * blocks + block] = cost;
                before = before.plus(cost);
            }
            least = least.least(before);
            let mut after = Lanes::ZERO;
            for slot in (0..self.groups.len()).rev().map(|index| index * blocks + block) {
                others[slot] = others[slot].plus(after);
                after = after.plus(own[slot]);
            }
        }
        self.cost(least)
    }

    /// The group's cost, by trying every set of homes.
    #[inline(always)]
    fn match_group<const SIZE: usize>(
        &self,
        group: &Group,
        places: &[u16],
        block: usize,
        rest_of_group: &mut [Lanes],
    ) -> Lanes {
        let first = group.tokens.start;
        let distances: [[Lanes; SIZE]; SIZE] = from_fn(|nth| {
            from_fn(|home| {
                group.distances[(usize::from(places[first + nth]) * SIZE + home) * self.blocks + block]
            })
        });
        let all = (1_usize << SIZE) - 1;
        // For each set of homes, the least cost of filling it with the first of the other tokens.
        let mut filling = [Lanes::ZERO; 1 << MAX_MATCHED];
        let mut whole = Lanes::WORST;
        for left_out in 0..SIZE {
            for homes in 1..all {
                let last = homes.count_ones() as usize - 1;
                let last = last + usize::from(last >= left_out);
                let mut best = Lanes::WORST;
                for home in (0..SIZE).filter(|home| homes >> home & 1 == 1) {
                    best = best.least(filling[homes ^ 1 << home].plus(distances[last][home]));
                }
                filling[homes] = best;
            }
            for home in 0..SIZE {
                rest_of_group[((first + left_out) * MAX_MATCHED + home) * self.blocks + block] =
                    filling[all ^ 1 << home];
                whole = whole.least(filling[all ^ 1 << home].plus(distances[left_out][home]));
            }
        }
        whole
    }

    /// What is needed for the bounds of the states in which one token of the prepared state has gone elsewhere. `None`
    /// if that token may end anywhere, so that the bound stays as it is. It may be asked once for each token.
    #[inline(always)]
    pub fn of_token<'a>(&'a self, sums: &'a mut PartialSums, token: usize) -> Option<TokenBound<'a>> {
        let (index, blocks) = (self.group_of[token]?, self.blocks);
        let group = &self.groups[index];
        let mut rests = &sums.others[index * blocks..][..blocks];
        if group.tokens.len() > 1 {
            let with_group =
                &mut sums.rest_of_group[token * MAX_MATCHED * blocks..][..group.tokens.len() * blocks];
            for (rest, others) in with_group.iter_mut().zip(rests.iter().cycle()) {
                *rest = rest.plus(*others);
            }
            rests = with_group;
        }
        Some(TokenBound { bound: self, distances: &group.distances, rests })
    }

    #[inline(always)]
    fn cost(&self, lanes: Lanes) -> Option<Cost> {
        let least = lanes.0.into_iter().fold(UNREACHABLE, u16::min);
        (least < UNREACHABLE).then(|| Cost::from(least) * self.unit)
    }
}
