//! Flood fills over the characters of a level, whose rows may differ in length.

use foldhash::HashSet;
use itertools::Itertools;

/// The characters that a flood from outside the picture reaches, if it cannot pass `barriers`.
pub fn outside(rows: &[Vec<char>], barriers: &HashSet<char>) -> HashSet<char> {
    let reached = flood(rows, barriers, |point| is_on_border(rows, point));
    reached.into_iter().map(|(x, y)| rows[y][x]).collect()
}

type Point = (usize, usize);

/// Those of the four points beside one that have a cell.
fn neighbours(rows: &[Vec<char>], (x, y): Point) -> impl Iterator<Item = Point> {
    let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
    around.into_iter().filter(|&(x, y)| rows.get(y).is_some_and(|row| x < row.len()))
}

pub fn is_on_border(rows: &[Vec<char>], point: Point) -> bool {
    neighbours(rows, point).count() < 4
}

/// The points that a flood from the sources reaches, if it cannot pass `barriers`.
pub fn flood(rows: &[Vec<char>], barriers: &HashSet<char>, is_source: impl Fn(Point) -> bool) -> Vec<Point> {
    let points = rows.iter().enumerate().flat_map(|(y, row)| (0..row.len()).map(move |x| (x, y)));
    let mut waiting = points.filter(|&point| is_source(point)).collect_vec();
    let mut is_seen = rows.iter().map(|row| vec![false; row.len()]).collect_vec();
    let mut reached = Vec::new();
    while let Some((x, y)) = waiting.pop() {
        if !is_seen[y][x] && !barriers.contains(&rows[y][x]) {
            is_seen[y][x] = true;
            reached.push((x, y));
            waiting.extend(neighbours(rows, (x, y)));
        }
    }
    reached
}
