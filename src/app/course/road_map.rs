//! A random map to search: towns in the plane, roads that never cross, and a consistent estimate for each town.
//!
//! Towns stand in jittered columns, and roads join near neighbours, the shortest first. Each estimate begins as a
//! random fraction of the true cost, and is then lowered by Bellman-Ford relaxation until the heuristic is
//! consistent.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// The names of the towns, besides `S` for the start and `G` for the goal.
const LETTERS: &str = "ABCDEFHIJKLMNOPQRTUVWXYZ";

/// A road is no longer than this, and passes no nearer to a town. Neighbouring towns are about 1 apart.
const MAX_ROAD_LENGTH: f64 = 1.6;
const CLEARANCE: f64 = 0.4;

pub type Position = (f64, f64);

pub struct Town {
    pub name: char,
    pub position: Position,
    pub estimate: u64,
}

/// A road, which can be taken in both directions.
pub struct Road {
    pub ends: [usize; 2],
    pub cost: u64,
}

pub struct RoadMap {
    pub towns: Vec<Town>,
    pub roads: Vec<Road>,
}

impl RoadMap {
    /// `None` if chance leaves a town without a way to the goal.
    pub fn random(size: usize, random: &mut ChaCha8Rng) -> Option<Self> {
        let mut letters = LETTERS.chars().take(size - 2).collect_vec();
        letters.shuffle(random);
        let names = ['S'].into_iter().chain(letters).chain(['G']);
        let positions = positions(size, random);
        let mut roads = Vec::new();
        for ends in planar_pairs(&positions) {
            if random.random_ratio(4, 5) {
                roads.push(Road { ends, cost: random.random_range(1..=9) });
            }
        }
        let towns = names
            .zip(positions)
            .map(|(name, position)| Town { name, position, estimate: u64::MAX })
            .collect();
        let mut road_map = Self { towns, roads };
        road_map.towns[size - 1].estimate = 0;
        road_map.make_consistent();
        // The estimates are now the true costs.
        for town in &mut road_map.towns[..size - 1] {
            let cost = town.estimate;
            if cost == u64::MAX {
                return None;
            }
            town.estimate = random.random_range(cost.div_ceil(3)..=cost);
        }
        road_map.make_consistent();
        Some(road_map)
    }

    /// Lowers each estimate that is more than a road's cost above its neighbour's.
    fn make_consistent(&mut self) {
        for (_, Road { ends, cost }) in (0..self.towns.len()).cartesian_product(&self.roads) {
            let ceiling =
                ends.map(|end| self.towns[end].estimate).into_iter().min().unwrap_or(0).saturating_add(*cost);
            for &end in ends.iter() {
                self.towns[end].estimate = self.towns[end].estimate.min(ceiling);
            }
        }
    }

    pub fn rule_file(&self, title: &str) -> String {
        let road = |Road { ends, cost }: &Road| {
            let [one, other] = ends.map(|end| self.towns[end].name);
            format!("  {} <-> {} {cost}\n", one.min(other), one.max(other))
        };
        let roads = self.roads.iter().map(road).sorted_unstable().join("");
        let estimates = self
            .towns
            .iter()
            .map(|town| format!("  {} {}\n", town.name, town.estimate))
            .sorted_unstable()
            .join("");
        format!(
            "// Find a way from S to G. Each road goes both ways.\npuzzle \"{title}\"\n\n\
             graph\n{roads}start S\ngoal G\n\nheuristic guess\n{estimates}"
        )
    }
}

/// The start and the goal stand alone, at the ends of some columns of towns.
fn positions(size: usize, random: &mut ChaCha8Rng) -> Vec<Position> {
    let between = size - 2;
    let columns = (between * 13 / 10).isqrt();
    let heights = (0..columns).map(|column| (between + column) / columns);
    let mut positions = Vec::new();
    for (x, height) in [1].into_iter().chain(heights).chain([1]).enumerate() {
        for y in 0..height {
            let mut jitter = || f64::from(random.random_range(-12..=12)) / 100.0;
            positions.push((x as f64 + jitter(), y as f64 - (height - 1) as f64 / 2.0 + jitter()));
        }
    }
    positions
}

/// The pairs of towns that a road could join. They are tried shortest first, and a pair is dropped if its road would
/// cross an earlier one or pass too near a town.
fn planar_pairs(positions: &[Position]) -> Vec<[usize; 2]> {
    // Twice the area of a triangle, which is positive if its corners go anticlockwise.
    let turn = |a: usize, b: usize, c: usize| {
        let [a, b, c] = [a, b, c].map(|town| positions[town]);
        (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)
    };
    let length = |[a, b]: [usize; 2]| {
        ((positions[a].0 - positions[b].0).powi(2) + (positions[a].1 - positions[b].1).powi(2)).sqrt()
    };
    let grazes = |[a, b]: [usize; 2], town: usize| {
        length([a, town]).max(length([b, town])) < length([a, b])
            && turn(a, b, town).abs() < CLEARANCE * length([a, b])
    };
    let cross = |[a, b]: [usize; 2], [c, d]: [usize; 2]| {
        turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
    };
    let pairs = (0..positions.len()).array_combinations().filter(|&pair| length(pair) <= MAX_ROAD_LENGTH);
    let mut kept: Vec<[usize; 2]> = Vec::new();
    for pair in pairs.sorted_by(|&one, &other| length(one).total_cmp(&length(other))) {
        if !(0..positions.len()).any(|town| grazes(pair, town))
            && !kept.iter().any(|&other| cross(pair, other))
        {
            kept.push(pair);
        }
    }
    kept
}
