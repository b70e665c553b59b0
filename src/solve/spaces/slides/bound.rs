//! The least cost of bringing each token to a home of its own, for whichever picture of the goal makes that least.
//! Pictures lie side by side in the lanes of a vector.

use std::array::from_fn;
use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;
use num_integer::Integer;

use crate::analysis::carriage::{Carriage, Homes, Place, costs_to};
use crate::checkpoint;
use crate::model::Cost;

const LANES: usize = 16;

/// Sums saturate at it, and finite distances are cut short so that theirs never reach it.
const UNREACHABLE: u16 = u16::MAX;

/// Matching takes time exponential in this. Of more tokens of a kind, each just goes to its nearest home.
const MOST_MATCHED: usize = 5;

/// Homes times places times pictures.
const MOST_ENTRIES: usize = 1 << 25;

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
    teams: Vec<Team>,
    /// How many vectors the pictures fill.
    blocks: usize,
    /// What a distance of 1 costs.
    unit: Cost,
    /// For each token, its team, unless it may end anywhere.
    team_of: Vec<Option<usize>>,
}

/// Tokens that share as many homes.
struct Team {
    tokens: Range<usize>,
    /// By place, then home, then block.
    distances: std::sync::Arc<[Lanes]>,
}

/// What is worked out once for a state, so that each child's bound takes a few steps.
#[derive(Default)]
pub struct Workings {
    /// By team, then block: its own cost.
    costs: Vec<Lanes>,
    /// By token, then home, then block: the cost of all the other tokens, if this one takes that home.
    others: Vec<Lanes>,
}

impl Bound {
    pub fn new(carriage: &Carriage) -> Option<Self> {
        let blocks = carriage.goals.len().div_ceil(LANES).max(1);
        (carriage.start.len() * carriage.cells.len() * blocks * LANES <= MOST_ENTRIES).then_some(())?;
        let unit = carriage.hops.iter().fold(0, |unit: Cost, hop| unit.gcd(&hop.cost)).max(1);
        let mut bound = Self { teams: Vec::new(), blocks, unit, team_of: vec![None; carriage.start.len()] };
        for (index, kind) in carriage.kinds.iter().enumerate() {
            let size = if kind.tokens.len() <= MOST_MATCHED { kind.tokens.len() } else { 1 };
            let distances: std::sync::Arc<[Lanes]> = bound.tabulate(carriage, index, size).into();
            let is_used = |(block, lanes): (usize, &Lanes)| {
                lanes
                    .0
                    .iter()
                    .take(carriage.goals.len() - block % blocks * LANES)
                    .any(|&distance| distance > 0)
            };
            if bound.teams.is_empty() && index + 1 == carriage.kinds.len()
                || distances.iter().enumerate().any(is_used)
            {
                for first in kind.tokens.clone().step_by(size) {
                    bound.team_of[first..first + size].fill(Some(bound.teams.len()));
                    bound.teams.push(Team { tokens: first..first + size, distances: distances.clone() });
                }
            }
        }
        Some(bound)
    }

    fn tabulate(&self, carriage: &Carriage, kind: usize, homes: usize) -> Vec<Lanes> {
        let places = carriage.cells.len();
        let mut into = vec![Vec::new(); places];
        let mut is_visited = vec![false; places];
        for hop in carriage.hops.iter().filter(|hop| hop.legs[0].symbol == carriage.kinds[kind].symbols[0]) {
            into[hop.legs[0].to].push((hop.legs[0].from, hop.cost / self.unit));
            is_visited[hop.legs[0].to] = true;
        }
        carriage.start[carriage.kinds[kind].tokens.clone()]
            .iter()
            .for_each(|&(place, _)| is_visited[place] = true);
        let farthest = Cost::from(UNREACHABLE - 1) / carriage.start.len() as Cost;
        let mut known = HashMap::<&[Place], Vec<Option<Cost>>>::default();
        let mut table = vec![Lanes::WORST; places * homes * self.blocks];
        for ((picture, goal), home) in carriage.goals.iter().enumerate().cartesian_product(0..homes) {
            checkpoint::spend(places);
            let Homes { required, permitted } = &goal[kind];
            let is_matched = homes == carriage.kinds[kind].tokens.len();
            let ends = required.get(home..=home).filter(|_| is_matched).unwrap_or(permitted);
            let costs = known.entry(ends).or_insert_with(|| costs_to(ends.iter().copied(), &into));
            for (place, cost) in costs.iter().enumerate() {
                let distance = cost.map_or(UNREACHABLE, |cost| cost.min(farthest) as u16);
                let lanes = &mut table[(place * homes + home) * self.blocks + picture / LANES];
                lanes.0[picture % LANES] = if is_visited[place] { distance } else { 0 };
            }
        }
        table
    }

    /// Whether the token's place matters.
    pub fn counts(&self, token: usize) -> bool {
        self.team_of[token].is_some()
    }

    /// The state's bound, or `None` if no picture can be made.
    #[inline(always)]
    pub fn prepare(&self, places: &[u16], workings: &mut Workings) -> Option<Cost> {
        let Workings { costs, others } = workings;
        costs.resize(self.teams.len(), Lanes::ZERO);
        others.resize(places.len() * MOST_MATCHED * self.blocks, Lanes::ZERO);
        let slot =
            |token: usize, home: usize, block: usize| (token * MOST_MATCHED + home) * self.blocks + block;
        let mut least = Lanes::WORST;
        for block in 0..self.blocks {
            for (team, cost) in self.teams.iter().zip(costs.iter_mut()) {
                *cost = self.match_team(team, places, block, |token, home, rest| {
                    others[slot(token, home, block)] = rest
                });
            }
            // Sums that saturate cannot be taken apart, so those before and after each team are added separately.
            let mut add_from_one_end = |teams: &mut dyn Iterator<Item = usize>| {
                teams.fold(
                    Lanes::ZERO,
                    #[inline(always)]
                    |so_far, index| {
                        let tokens = self.teams[index].tokens.clone();
                        for token in tokens.clone() {
                            for home in 0..tokens.len() {
                                others[slot(token, home, block)] =
                                    others[slot(token, home, block)].plus(so_far);
                            }
                        }
                        so_far.plus(costs[index])
                    },
                )
            };
            add_from_one_end(&mut (0..self.teams.len()));
            least = least.least(add_from_one_end(&mut (0..self.teams.len()).rev()));
        }
        self.cost(least)
    }

    /// The team's cost. `rest` is told, for each token and home, the cost of its other tokens in the other homes.
    #[inline(always)]
    fn match_team(
        &self,
        team: &Team,
        places: &[u16],
        block: usize,
        mut rest: impl FnMut(usize, usize, Lanes),
    ) -> Lanes {
        let size = team.tokens.len();
        let distance = |token: usize, home: usize| {
            team.distances[(usize::from(places[token]) * size + home) * self.blocks + block]
        };
        if size == 1 {
            rest(team.tokens.start, 0, Lanes::ZERO);
            return distance(team.tokens.start, 0);
        }
        let all = (1_usize << size) - 1;
        // For each set of homes, the least cost of filling it with the first of the other tokens.
        let mut filling = [Lanes::ZERO; 1 << MOST_MATCHED];
        let mut whole = Lanes::WORST;
        for left_out in team.tokens.clone() {
            for homes in 1..all {
                let last = team.tokens.start + homes.count_ones() as usize - 1;
                let last = last + usize::from(last >= left_out);
                let mut best = Lanes::WORST;
                for home in (0..size).filter(|home| homes >> home & 1 == 1) {
                    best = best.least(filling[homes ^ 1 << home].plus(distance(last, home)));
                }
                filling[homes] = best;
            }
            for home in 0..size {
                rest(left_out, home, filling[all ^ 1 << home]);
                whole = whole.least(filling[all ^ 1 << home].plus(distance(left_out, home)));
            }
        }
        whole
    }

    /// The bound once one token of the prepared state, whose own bound is `h`, has gone to another place.
    #[inline(always)]
    pub fn after(&self, workings: &Workings, h: Cost, token: usize, to: u16) -> Option<Cost> {
        let Some(team) = self.team_of[token].map(|team| &self.teams[team]) else { return Some(h) };
        let length = team.tokens.len() * self.blocks;
        let distances = &team.distances[usize::from(to) * length..][..length];
        let others = &workings.others[token * MOST_MATCHED * self.blocks..][..length];
        let mut least = Lanes::WORST;
        for (distance, others) in distances.iter().zip(others) {
            least = least.least(distance.plus(*others));
        }
        self.cost(least)
    }

    #[inline(always)]
    fn cost(&self, lanes: Lanes) -> Option<Cost> {
        let least = lanes.0.into_iter().fold(UNREACHABLE, u16::min);
        (least < UNREACHABLE).then(|| Cost::from(least) * self.unit)
    }
}
