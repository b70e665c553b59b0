//! Bends each link round the nodes in its way, and finds a free spot on it for its cost.
//!
//! Both choices are greedy: a few candidates are tried in order of preference, and the first with the fewest clashes wins.

use itertools::Itertools;

use super::geometry::{Curve, Rectangle};
use super::{Diagram, Link};

/// Each list is in order of preference.
const DETOURS: [f64; 9] = [0.0, 16.0, -16.0, 32.0, -32.0, 52.0, -52.0, 80.0, -80.0];
const SPOTS: [f64; 9] = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82];

/// The length of an arrow's head, which its cost keeps off.
const HEAD: f64 = 10.0;

pub struct Route {
    /// From the edge of one box to the edge of the other.
    pub curve: Curve,
    pub label: Rectangle,
}

impl Diagram {
    /// One for each link.
    pub(super) fn routes(&self, boxes: &[Rectangle]) -> Vec<Route> {
        let curves = (0..self.links.len()).map(|index| self.curve(index, boxes)).collect_vec();
        let samples = curves.iter().map(|curve| curve.samples().collect_vec()).collect_vec();
        let mut taken = boxes.to_vec();
        for (index, (link, curve)) in self.links.iter().zip(&curves).enumerate() {
            let [from, _, to] = curve.0;
            let head = if link.moves.len() == 1 { HEAD / (to - from).length().max(2.0 * HEAD) } else { 0.0 };
            let spots =
                SPOTS.map(|t| Rectangle { centre: curve.at(t * (1.0 - head)), size: link.label_size() });
            let clashes = |spot: Rectangle| {
                let others = samples.iter().enumerate().filter(|(other, _)| *other != index);
                let lines = others.filter(|(_, points)| points.iter().any(|&point| spot.contains(point)));
                8 * taken.iter().filter(|it| it.overlaps(spot)).count() + lines.count()
            };
            taken.push(first_best(&spots, clashes));
        }
        curves.into_iter().zip(&taken[boxes.len()..]).map(|(curve, &label)| Route { curve, label }).collect()
    }

    fn curve(&self, index: usize, boxes: &[Rectangle]) -> Curve {
        let link = &self.links[index];
        let [from, to] = [boxes[link.from], boxes[link.to]];
        let parallel = self.links.iter().positions(|other| other.ends() == link.ends()).collect_vec();
        let rank =
            parallel.partition_point(|&other| other < index) as f64 - (parallel.len() - 1) as f64 / 2.0;
        // Parallel links are told apart by their side as seen from one node, whichever way they point.
        let side = if link.from < link.to { 1.0 } else { -1.0 };
        let across = (to.centre - from.centre).unit().quarter_turned();
        let widest = parallel.iter().map(|&other| self.links[other].label_size().x).fold(0.0, f64::max);
        let pitch = 6.0 + across.x.abs() * widest + across.y.abs() * link.label_size().y;
        let bent = |bend: f64| Curve::between(from.centre, to.centre, side * bend);
        let detour = first_best(&DETOURS, |detour| nodes_in_the_way(link, bent(detour), boxes));
        let curve = bent(detour + rank * pitch);
        curve.part(exit(curve, from, 0.0, 1.0), exit(curve, to, 1.0, 0.0))
    }
}

/// The first choice with the fewest clashes.
fn first_best<T: Copy>(choices: &[T], clashes: impl Fn(T) -> usize) -> T {
    let tried = choices.iter().map(|&choice| (clashes(choice), choice));
    let best = tried.take_while_inclusive(|(count, _)| *count > 0).min_by_key(|(count, _)| *count);
    best.map_or(choices[0], |(_, choice)| choice)
}

fn nodes_in_the_way(link: &Link, curve: Curve, boxes: &[Rectangle]) -> usize {
    let points = curve.samples().collect_vec();
    let others = boxes.iter().enumerate().filter(|(node, _)| ![link.from, link.to].contains(node));
    others
        .map(|(_, other)| other.grown(5.0))
        .filter(|other| points.iter().any(|&it| other.contains(it)))
        .count()
}

/// Where a curve leaves a box, between a point of it inside and one outside.
fn exit(curve: Curve, node: Rectangle, mut inside: f64, mut outside: f64) -> f64 {
    for _ in 0..12 {
        let middle = inside.midpoint(outside);
        if node.contains(curve.at(middle)) { inside = middle } else { outside = middle }
    }
    inside
}
