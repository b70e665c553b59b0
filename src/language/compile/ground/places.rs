//! The cells that places stand for.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Site;
use crate::language::compile::formula::{Area, Region};
use crate::language::error::Problem;
use crate::language::model::{Direction, Point, Term, Var};
use crate::language::syntax::tree::NamedPlace;

impl Site<'_> {
    /// Ascending, without repeats. Places off the board are dropped.
    pub fn cells(&mut self, regions: &[Region]) -> Result<Vec<Var>, Problem> {
        let mut cells = Vec::new();
        for region in regions {
            let before = cells.len();
            match region {
                Region::Named(named_place) => self.add_named_place(*named_place, &mut cells)?,
                Region::Area(area) => self.add_area(area, &mut cells)?,
                Region::Mark(map) => {
                    self.quota.work(map.values.len() / 8)?;
                    cells.extend(map.values.iter().positions(|&value| value != Term::Number(0)));
                }
            }
            self.quota.make::<Var>(cells.len() - before + 1)?;
        }
        cells.sort();
        cells.dedup();
        Ok(cells)
    }

    fn add_named_place(&self, named_place: NamedPlace, cells: &mut Vec<Var>) -> Result<(), Problem> {
        use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
        let board = self.board;
        let here = self.board.cell_at(self.here);
        let lines: &[Direction] = match named_place {
            NamedPlace::Row => &[Left, Right],
            NamedPlace::Column => &[Up, Down],
            NamedPlace::Diagonals => &[UpLeft, DownRight, UpRight, DownLeft],
            _ => &[],
        };
        match named_place {
            NamedPlace::Here => cells.extend(here),
            NamedPlace::Matched => cells.extend(&self.matched),
            NamedPlace::Neighbours => cells.extend(here.into_iter().flat_map(|here| board.neighbours(here))),
            NamedPlace::Step(direction) => {
                let (dx, dy) = board.shape.step(direction).unwrap_or_default();
                cells.extend(board.cell_at((self.here.0 + dx, self.here.1 + dy)));
            }
            NamedPlace::Ray(direction) => {
                cells.extend(self.walk(direction).map_while(|point| board.cell_at(point)))
            }
            NamedPlace::Row | NamedPlace::Column | NamedPlace::Diagonals => {
                for point in lines.iter().flat_map(|&direction| self.walk(direction)) {
                    // Gaps add no cells, but take time to cross.
                    match board.cell_at(point) {
                        Some(cell) => cells.push(cell),
                        None => self.quota.work(1)?,
                    }
                }
            }
        }
        Ok(())
    }

    /// The points in one direction, up to the edge or round to `here`.
    fn walk(&self, direction: Direction) -> impl Iterator<Item = Point> {
        let (board, here) = (self.board, self.here);
        let (dx, dy) = board.shape.step(direction).unwrap_or_default();
        let is_inside =
            |&(x, y): &Point| (0..board.width as i64).contains(&x) && (0..board.height as i64).contains(&y);
        let points = std::iter::successors(Some(here), move |&(x, y)| Some(board.wrap((x + dx, y + dy))));
        points.skip(1).take_while(move |point| *point != here && is_inside(point))
    }

    /// The values of `x` and of `y`, as written.
    pub fn extents(&mut self, area: &Area) -> Result<[RangeInclusive<i64>; 2], Problem> {
        let [across, down] = area.extents.each_ref().map(|(first, last)| {
            let first = self.number(first)?;
            Ok::<_, Problem>(first..=last.as_ref().map_or(Ok(first), |last| self.number(last))?)
        });
        Ok([across?, down?])
    }

    fn add_area(&mut self, area: &Area, cells: &mut Vec<Var>) -> Result<(), Problem> {
        let (board, [across, down]) = (self.board, self.extents(area)?);
        let across = clip(across, board.width, board.shape.wraps_x());
        for y in clip(down, board.height, board.shape.wraps_y()) {
            self.quota.work(across.size_hint().0 + 1)?;
            cells.extend(across.clone().filter_map(|x| board.cell_at((x, y))));
        }
        Ok(())
    }
}

/// As much of a range as can name different cells along a side of the board.
fn clip(range: RangeInclusive<i64>, side: usize, wraps: bool) -> RangeInclusive<i64> {
    let ((first, last), side) = (range.into_inner(), side as i64);
    if wraps { first..=last.min(first.saturating_add(side - 1)) } else { first.max(0)..=last.min(side - 1) }
}
