//! Stretches a shape until the nodes are clear of each other, and every link has room for its cost.

use foldhash::HashMap;
use itertools::Itertools;

use super::Diagram;
use super::geometry::{Point, Rectangle};

/// Between the boxes of nodes that are not linked.
const GAP: Point = Point { x: 14.0, y: 18.0 };

/// What shows of a link beside its cost, for an arrow's head.
const BARE_LINK: f64 = 24.0;

/// How much more the shape may be stretched down than across.
const PROPORTIONS: [f64; 7] = [1.0, 0.85, 1.2, 0.7, 0.6, 0.5, 0.42];

impl Diagram {
    /// The nodes' boxes, as large as they can be shown in a frame of this size.
    pub(super) fn spaced(&self, frame: Point) -> Vec<Rectangle> {
        let is_upright = frame.y > frame.x;
        let shape = self.shape.iter().map(|&it| if is_upright { Point { x: it.y, y: it.x } } else { it });
        let gaps = self.gaps();
        let stretched = |proportion: f64| {
            let points = shape.clone().map(|it| Point { y: it.y * proportion, ..it }).collect_vec();
            let scale = self.least_scale(&points, &gaps);
            points
                .iter()
                .zip(&self.sizes)
                .map(|(&it, &size)| Rectangle { centre: it * scale, size })
                .collect_vec()
        };
        // Any picture that fits will do, so a small one keeps its proportions.
        let excess = |boxes: &Vec<Rectangle>| {
            let size = Rectangle::around(boxes.iter().copied()).size;
            (size.x / frame.x).max(size.y / frame.y).max(1.0)
        };
        let choices = PROPORTIONS.into_iter().map(stretched);
        choices.min_by(|one, other| excess(one).total_cmp(&excess(other))).unwrap_or_default()
    }

    /// For each pair of linked nodes.
    fn gaps(&self) -> HashMap<(usize, usize), Point> {
        let mut gaps = HashMap::default();
        for link in &self.links {
            let needed = link.label_size() + Point { x: BARE_LINK, y: BARE_LINK };
            // Links that run side by side need the length to part.
            let part = |gap: &mut Point| *gap = Point { x: gap.x.max(needed.x) + 16.0, y: gap.y + 16.0 };
            gaps.entry(link.ends()).and_modify(part).or_insert(needed);
        }
        gaps
    }

    fn least_scale(&self, points: &[Point], gaps: &HashMap<(usize, usize), Point>) -> f64 {
        let to_clear = |[one, other]: [usize; 2]| {
            let needed =
                (self.sizes[one] + self.sizes[other]) * 0.5 + *gaps.get(&(one, other)).unwrap_or(&GAP);
            let apart = points[one] - points[other];
            (needed.x / apart.x.abs().max(0.01)).min(needed.y / apart.y.abs().max(0.01))
        };
        (0..points.len()).array_combinations().map(to_clear).fold(0.0, f64::max)
    }
}
