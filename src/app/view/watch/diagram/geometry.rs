//! Points, boxes and curves. There is no trigonometry, whose last digits differ between machines.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl Point {
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// A point with no direction is taken to point right.
    pub fn unit(self) -> Self {
        if self.length() < 1e-9 { Self { x: 1.0, y: 0.0 } } else { self * (1.0 / self.length()) }
    }

    pub fn quarter_turned(self) -> Self {
        Self { x: -self.y, y: self.x }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rectangle {
    pub centre: Point,
    pub size: Point,
}

impl Rectangle {
    pub fn around(parts: impl Iterator<Item = Self> + Clone) -> Self {
        let corner = |side: f64, pick: fn(f64, f64) -> f64| {
            let corners = parts.clone().map(|part| part.centre + part.size * side);
            corners.reduce(|a, b| Point { x: pick(a.x, b.x), y: pick(a.y, b.y) }).unwrap_or_default()
        };
        let low = corner(-0.5, f64::min);
        let high = corner(0.5, f64::max);
        Self { centre: (low + high) * 0.5, size: high - low }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { size: self.size + Point { x: margin, y: margin } * 2.0, ..self }
    }

    pub fn contains(self, point: Point) -> bool {
        let offset = point - self.centre;
        2.0 * offset.x.abs() < self.size.x && 2.0 * offset.y.abs() < self.size.y
    }

    pub fn overlaps(self, other: Self) -> bool {
        Self { size: self.size + other.size, ..self }.contains(other.centre)
    }
}

/// A quadratic Bézier curve: its start, its control point and its end.
#[derive(Clone, Copy, Debug)]
pub struct Curve(pub [Point; 3]);

impl Curve {
    /// Its middle lies `bend` to the side of the straight line.
    pub fn between(from: Point, to: Point, bend: f64) -> Self {
        Self([from, (from + to) * 0.5 + (to - from).unit().quarter_turned() * (2.0 * bend), to])
    }

    pub fn at(self, t: f64) -> Point {
        self.blossom(t, t)
    }

    pub fn part(self, from: f64, to: f64) -> Self {
        Self([self.at(from), self.blossom(from, to), self.at(to)])
    }

    /// Points along it, closer together than a label is high.
    pub fn samples(self) -> impl Iterator<Item = Point> {
        let [from, control, to] = self.0;
        let count = 1 + (((control - from).length() + (to - control).length()) / 12.0) as u32;
        (0..=count).map(move |step| self.at(f64::from(step) / f64::from(count)))
    }

    fn blossom(self, s: f64, t: f64) -> Point {
        let [from, control, to] = self.0;
        from * ((1.0 - s) * (1.0 - t)) + control * (s * (1.0 - t) + t * (1.0 - s)) + to * (s * t)
    }
}

/// Whether each straight line has the other's ends on opposite sides.
pub fn cross(first: [Point; 2], second: [Point; 2]) -> bool {
    let divides = |[from, to]: [Point; 2], ends: [Point; 2]| {
        let [one, other] = ends.map(|end| (to - from).quarter_turned().dot(end - from));
        one * other < -1e-9
    };
    divides(first, second) && divides(second, first)
}
