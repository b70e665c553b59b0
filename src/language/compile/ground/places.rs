//! The cells that places stand for.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Site;
use crate::language::compile::formula::{Area, Place, Selection};
use crate::language::error::Problem;
use crate::language::model::{Direction, Places, Point, Region, Term, Var};
use crate::language::syntax::tree::NamedPlace;

const DIAGONALS: [Direction; 4] =
    [Direction::UpLeft, Direction::DownRight, Direction::UpRight, Direction::DownLeft];

impl Site<'_> {
    pub(super) fn places(&mut self, selection: &Selection) -> Result<Places, Problem> {
        let Some(grounded) = selection.grounded.as_ref().filter(|_| !self.loops.is_empty()) else {
            return self.ground_places(&selection.places);
        };
        if let Some(known) = grounded.borrow().get(&self.here) {
            // The quota also bounds the time to evaluate the model, which is the same for a list that is shared.
            self.quota.make::<Var>(known.fixed.len() + 1)?;
            return Ok(known.clone());
        }
        let places = self.ground_places(&selection.places)?;
        grounded.borrow_mut().insert(self.here, places.clone());
        Ok(places)
    }

    /// No places means the whole board.
    fn ground_places(&mut self, places: &[Place]) -> Result<Places, Problem> {
        let (board, here) = (self.board, self.board.cell_at(self.here));
        if places.is_empty() {
            if !self.shares {
                self.quota.work(board.cell_count() / 4)?;
            }
            return Ok(Places { fixed: self.common.every_cell(board), varying: Default::default() });
        }
        if !places.iter().all(|place| matches!(place, Place::Area(_) | Place::Mark(_))) {
            self.require_place()?;
        }
        let mut varying = Vec::new();
        for place in places {
            match place {
                Place::Until(rays, end) => {
                    let until = self.filter(end)?;
                    for direction in self.directions_of(*rays) {
                        let cells = self.ray(direction).collect_vec();
                        self.quota.make::<Var>(cells.len() + 8)?;
                        if !cells.is_empty() {
                            varying.push(Region::Ray { cells, until: until.clone() });
                        }
                    }
                }
                Place::Group(members) => {
                    let (members, adjacency) = (self.filter(members)?, self.common.adjacency(board));
                    varying.extend(here.map(|origin| Region::Group { origin, members, adjacency }));
                }
                Place::ChangingMark { layer, is_region } => {
                    let like = here.filter(|_| *is_region);
                    varying.push(Region::Marked { first: layer.first, cell_count: board.cell_count(), like });
                }
                _ => {}
            }
        }
        let fixed = self.cells(places)?;
        let varying = if varying.is_empty() { Default::default() } else { varying.into() };
        Ok(Places { fixed: self.common.shared_list(fixed), varying })
    }

    /// The cells of those places that do not read the state: ascending, without repeats, and without any off the board.
    pub fn cells(&mut self, places: &[Place]) -> Result<Vec<Var>, Problem> {
        let mut cells = Vec::new();
        for place in places {
            let before = cells.len();
            match place {
                Place::Named(named_place) => self.add_named_place(*named_place, &mut cells)?,
                Place::Area(area) => self.add_area(area, &mut cells)?,
                Place::Mark(map) => cells.extend(map.cells_with(Term::Number(1))),
                Place::Region(map) => {
                    self.common.clues.borrow_mut().note_region(map);
                    let here = self.board.cell_at(self.here);
                    cells.extend(here.into_iter().flat_map(|here| map.cells_with(map.values[here])));
                }
                Place::ChangingMark { .. } | Place::Until(..) | Place::Group(_) => {}
            }
            self.quota.make::<Var>(cells.len() - before + 1)?;
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    /// Empty for a place that is not made of rays.
    fn directions_of(&self, rays: NamedPlace) -> Vec<Direction> {
        match rays {
            NamedPlace::Ray(direction) => vec![direction],
            NamedPlace::NeighbourRays => self.board.shape.directions().to_vec(),
            NamedPlace::DiagonalRays => DIAGONALS.to_vec(),
            _ => Vec::new(),
        }
    }

    /// The cells in one direction, up to the first gap.
    fn ray(&self, direction: Direction) -> impl Iterator<Item = Var> {
        self.walk(direction).map_while(|point| self.board.cell_at(point))
    }

    fn add_named_place(&self, named_place: NamedPlace, cells: &mut Vec<Var>) -> Result<(), Problem> {
        use Direction::{Down, Left, Right, Up};
        let board = self.board;
        let here = self.board.cell_at(self.here);
        let lines: &[Direction] = match named_place {
            NamedPlace::Row => &[Left, Right],
            NamedPlace::Column => &[Up, Down],
            NamedPlace::Diagonals => &DIAGONALS,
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
            NamedPlace::Ray(_) | NamedPlace::NeighbourRays | NamedPlace::DiagonalRays => {
                cells.extend(
                    self.directions_of(named_place).into_iter().flat_map(|direction| self.ray(direction)),
                );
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
