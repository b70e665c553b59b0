//! Permutations of at most 256 points, and the orbits of a set of them.
//!
//! Products are read from left to right, as moves are made: `a.then(b)` is `a` followed by `b`.

use crate::language::checkpoint;

/// A cell that some move changes. Such cells are numbered from 0.
pub type Point = u8;

pub const MAX_POINTS: usize = Point::MAX as usize + 1;

/// The image of each point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Permutation(pub Vec<Point>);

impl Permutation {
    pub fn identity(degree: usize) -> Self {
        Self((0..degree).map(|point| point as Point).collect())
    }

    pub fn degree(&self) -> usize {
        self.0.len()
    }

    pub fn image(&self, point: usize) -> usize {
        self.0[point].into()
    }

    pub fn moves(&self, point: usize) -> bool {
        self.image(point) != point
    }

    /// The points that it moves.
    pub fn support(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.degree()).filter(|&point| self.moves(point))
    }

    pub fn is_identity(&self) -> bool {
        self.support().next().is_none()
    }

    pub fn append(&mut self, next: &Self) {
        checkpoint::spend(self.degree());
        for image in &mut self.0 {
            *image = next.0[usize::from(*image)];
        }
    }

    pub fn then(&self, next: &Self) -> Self {
        let mut product = self.clone();
        product.append(next);
        product
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        for (point, &image) in self.0.iter().enumerate() {
            inverse.0[usize::from(image)] = point as Point;
        }
        inverse
    }

    /// Whether it takes every point to one of the same colour.
    pub fn preserves(&self, colours: &[Point]) -> bool {
        (0..self.degree()).all(|point| colours[self.image(point)] == colours[point])
    }
}

/// For each point, the least point of its orbit.
pub fn orbits(degree: usize, generators: &[&Permutation]) -> Vec<Point> {
    let mut least = Permutation::identity(degree).0;
    for generator in generators {
        join_orbits(&mut least, generator);
    }
    least
}

/// Joins the orbits between which one more generator carries a point. This is union-find.
pub fn join_orbits(least: &mut [Point], generator: &Permutation) {
    checkpoint::spend(least.len());
    let root = |least: &[Point], mut point: usize| {
        while usize::from(least[point]) != point {
            point = least[point].into();
        }
        point
    };
    for point in generator.support() {
        let (first, second) = (root(least, point), root(least, generator.image(point)));
        least[first.max(second)] = first.min(second) as Point;
    }
    for point in 0..least.len() {
        least[point] = least[usize::from(least[point])];
    }
}
