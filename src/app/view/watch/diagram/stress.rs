//! Places nodes so that their distances on the page are near those in the graph.
//!
//! The method is stress majorization (Gansner, Koren and North, 2004), moving one node at a time. It is run from several
//! seeded random starts, and the layout with the least stress and the fewest crossings is kept.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::geometry::{Point, cross};

const MAX_TRIES: usize = 24;
const SWEEPS: usize = 120;

/// Large graphs get fewer tries, so that they keep up with an author who is typing.
const PAIRS_IN_ALL_TRIES: usize = 6_000;

/// The best of several tries, lying with its longer side across and its first node towards the left.
pub fn arrange(count: usize, links: &[(usize, usize)]) -> Vec<Point> {
    let distances = distances(count, links);
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let tries = (0..(PAIRS_IN_ALL_TRIES / (count * count)).clamp(2, MAX_TRIES)).map(|_| {
        let mut points = (0..count).map(|_| Point { x: random.random(), y: random.random() }).collect_vec();
        for sweep in 0..SWEEPS {
            relax(&mut points, &distances, sweep < SWEEPS / 4);
        }
        (badness(&points, &distances, links), points)
    });
    let best = tries.min_by(|(one, _), (other, _)| one.total_cmp(other));
    levelled(&best.map(|(_, points)| points).unwrap_or_default())
}

/// The distance between each pair of nodes, in links, whichever way those point.
fn distances(count: usize, links: &[(usize, usize)]) -> Vec<Vec<f64>> {
    let mut distances = vec![vec![f64::INFINITY; count]; count];
    for (node, row) in distances.iter_mut().enumerate() {
        let mut queue = std::collections::VecDeque::from([node]);
        row[node] = 0.0;
        while let Some(near) = queue.pop_front() {
            for &(one, other) in links.iter().filter(|(one, other)| *one == near || *other == near) {
                let far = one + other - near;
                if row[far].is_infinite() {
                    row[far] = row[near] + 1.0;
                    queue.push_back(far);
                }
            }
        }
    }
    // Parts that nothing joins stay apart, but within sight.
    let widest = distances.iter().flatten().copied().filter(|it| it.is_finite()).fold(0.0, f64::max);
    for distance in distances.iter_mut().flatten() {
        if distance.is_infinite() {
            *distance = 1.0 + 0.6 * widest;
        }
    }
    distances
}

/// Moves each node to where the others, on average, want it. At first far ones count as much as near ones,
/// which unfolds the whole.
fn relax(points: &mut [Point], distances: &[Vec<f64>], is_unfolding: bool) {
    for (node, row) in distances.iter().enumerate() {
        let mut total = Point::default();
        let mut weights = 0.0;
        for (&other, &distance) in points.iter().zip(row).filter(|(_, distance)| **distance > 0.0) {
            let weight = if is_unfolding { 1.0 } else { 1.0 / (distance * distance) };
            total = total + (other + (points[node] - other).unit() * distance) * weight;
            weights += weight;
        }
        if weights > 0.0 {
            points[node] = total * (1.0 / weights);
        }
    }
}

/// The stress, and as much again for each crossing as for a link of twice the length.
fn badness(points: &[Point], distances: &[Vec<f64>], links: &[(usize, usize)]) -> f64 {
    let strain =
        |[one, other]: [usize; 2]| (points[one] - points[other]).length() / distances[one][other] - 1.0;
    let stress: f64 = (0..points.len()).array_combinations().map(strain).map(|it| it * it).sum();
    let lines = links.iter().map(|&(one, other)| [points[one], points[other]]);
    stress + lines.array_combinations().filter(|&[one, other]| cross(one, other)).count() as f64
}

/// Centres the points, and turns them so that their principal axis lies across.
fn levelled(points: &[Point]) -> Vec<Point> {
    let middle =
        points.iter().fold(Point::default(), |sum, &point| sum + point) * (1.0 / points.len() as f64);
    let offsets = points.iter().map(|&point| point - middle).collect_vec();
    // Power iteration finds the longer side. A round graph has none, and keeps its first node at the left.
    let mut across = (offsets[0] * -1.0).unit();
    for _ in 0..12 {
        across = offsets.iter().fold(Point::default(), |sum, &it| sum + it * it.dot(across)).unit();
    }
    let down = across.quarter_turned();
    // What is written first goes on top.
    let first_aside = offsets.iter().skip(1).map(|it| it.dot(down)).find(|y| y.abs() > 0.2);
    let down = down * -first_aside.unwrap_or(1.0).signum();
    offsets.iter().map(|it| Point { x: it.dot(across), y: it.dot(down) }).collect()
}
