//! Finds the maps and lists that a page must draw, from how the rules read them.
//!
//! A clue is a value that is compared with some cells. Those cells say where it belongs: an entry of a list stands at the
//! end of the row or the column that they lie in, and a number in a map points the way to them.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use crate::language::model::{
    Board, ClueMap, Clues, Condition, Direction, EdgeClue, Expr, Map, Point, Table, Term, Var,
};

/// A value that was read for a comparison which is still being grounded.
enum Read {
    Entry(Arc<Table>, i64),
    Cell(Arc<Map>, Point),
}

#[derive(Default)]
pub struct ClueFinder {
    is_in_goal: bool,
    open: Vec<Read>,
    regions: Vec<Arc<Map>>,
    /// Each map that a goal reads, with the ways in which its clues have pointed.
    maps: IndexMap<Arc<Map>, Vec<Option<Direction>>>,
    /// For each list, the entries that were compared with a line, by their index.
    lists: IndexMap<Arc<Table>, IndexMap<i64, Line>>,
}

/// The row or the column that an entry was compared with.
struct Line {
    is_row: bool,
    position: i64,
    /// Whether the comparison looks along it from the right or from below.
    is_from_far_end: bool,
}

impl ClueFinder {
    pub fn begin_goals(&mut self) {
        self.is_in_goal = true;
    }

    pub(super) fn note_region(&mut self, map: &Arc<Map>) {
        if !self.regions.contains(map) {
            self.regions.push(map.clone());
        }
    }

    pub(super) fn note_entry(&mut self, table: &Arc<Table>, index: &Expr) {
        if let Some(index) = index.as_number().filter(|&index| table.entry(index).is_some()) {
            self.open.push(Read::Entry(table.clone(), index));
        }
    }

    pub(super) fn note_map(&mut self, map: &Arc<Map>, [x, y]: &[Expr; 2]) {
        if self.is_in_goal {
            self.maps.entry(map.clone()).or_default();
            self.open.extend(x.as_number().zip(y.as_number()).map(|point| Read::Cell(map.clone(), point)));
        }
    }

    pub(super) fn open_reads(&self) -> usize {
        self.open.len()
    }

    /// The reads after the first `earlier` were made for this comparison.
    pub(super) fn close_reads(&mut self, earlier: usize, comparison: &Condition, board: &Board) {
        let is_new = |read: &Read| match read {
            Read::Entry(list, index) => self.lists.get(list).is_none_or(|lines| !lines.contains_key(index)),
            Read::Cell(map, _) => !self.maps[map].contains(&None),
        };
        let reads = self.open.split_off(earlier).into_iter().filter(is_new).collect_vec();
        let cells = if reads.is_empty() { Vec::new() } else { cells_read(comparison, board) };
        let points = cells.iter().map(|&cell| board.point(cell)).collect_vec();
        for read in reads.into_iter().filter(|_| !points.is_empty()) {
            match read {
                Read::Entry(list, index) => {
                    if let Some(line) = line_of(&points, comparison, board) {
                        self.lists.entry(list).or_default().insert(index, line);
                    }
                }
                Read::Cell(map, (x, y)) => {
                    let sides = points.iter().map(|(to_x, to_y)| ((to_x - x).signum(), (to_y - y).signum()));
                    let step = sides.filter(|&step| step != (0, 0)).all_equal_value().ok();
                    let toward = Direction::ALL
                        .into_iter()
                        .find(|&way| step.is_some() && board.shape.step(way) == step);
                    if !self.maps[&map].contains(&toward) {
                        self.maps[&map].push(toward);
                    }
                }
            }
        }
    }

    /// A note on each list that goes on past the last line of the board.
    pub fn notes(&self, board: &Board) -> Vec<String> {
        let note = |(list, lines): (&Arc<Table>, &IndexMap<i64, Line>)| {
            let read = *lines.keys().max()? as usize + 1;
            let has_more = list.entries()[read..].iter().flatten().any(|&number| number != 0);
            // A condition such as `rows(k) == 99 or …` can settle the last line without comparing anything with it.
            let fits_the_board = lines.values().next().is_some_and(|line| {
                list.entries().len() == if line.is_row { board.height } else { board.width }
            });
            (has_more && !fits_the_board).then(|| {
                format!(
                    "The list `{}` has {} entries, but the rules read only {read}.",
                    list.name,
                    list.entries().len()
                )
            })
        };
        self.lists.iter().filter_map(note).collect()
    }

    pub fn finish(&self) -> Clues {
        let is_of_numbers = |map: &Map| {
            let mut words = map.values.iter().filter(|value| matches!(value, Term::Symbol(_)));
            map.values.iter().any(|value| value.number().is_ok()) && words.all_equal()
        };
        let maps = self.maps.iter().filter(|(map, _)| is_of_numbers(map) && !self.regions.contains(map));
        let clue_map = |(map, ways): (&Arc<Map>, &Vec<_>)| ClueMap {
            map: map.clone(),
            toward: if let [way] = ways[..] { way } else { None },
        };

        let mut edges = Vec::new();
        let mut taken = Vec::new();
        for (list, lines) in &self.lists {
            for is_row in [true, false] {
                let lines = lines.iter().filter(|(_, line)| line.is_row == is_row).collect_vec();
                let near = if is_row { Direction::Left } else { Direction::Up };
                let is_far = lines.iter().any(|(_, line)| line.is_from_far_end);
                let wanted = if is_far { near.opposite() } else { near };
                let side = if taken.contains(&wanted) { wanted.opposite() } else { wanted };
                if !lines.is_empty() {
                    taken.push(side);
                }
                for (&index, line) in lines {
                    edges.push(EdgeClue {
                        side,
                        line: line.position,
                        numbers: list.entries()[index as usize].clone(),
                    });
                }
            }
        }
        Clues { regions: self.regions.clone(), maps: maps.map(clue_map).collect(), edges }
    }
}

/// Ascending.
fn cells_read(condition: &Condition, board: &Board) -> Vec<Var> {
    let mut cells = Vec::new();
    condition.reads(&mut |var| {
        if var < board.cell_count() {
            cells.push(var);
        }
    });
    cells.sort_unstable();
    cells.dedup();
    cells
}

fn line_of(points: &[Point], comparison: &Condition, board: &Board) -> Option<Line> {
    let (x, y) = points[0];
    let is_row = match (points.iter().all(|point| point.1 == y), points.iter().all(|point| point.0 == x)) {
        (true, false) => true,
        (false, true) => false,
        (true, true) if board.width == 1 || board.height == 1 => board.width == 1,
        _ => return None,
    };
    // Where cells hide each other, the term of the cell that is nearest to the viewer reads the fewest others.
    let Condition::Compare(_, sides) = comparison else { return None };
    let is_from_far_end = sides.iter().any(|side| match side {
        Expr::Total(_, terms) if let [(first, _), .., (last, _)] = &terms[..] => {
            cells_read(last, board).len() < cells_read(first, board).len()
        }
        _ => false,
    });
    Some(Line { is_row, position: if is_row { y } else { x }, is_from_far_end })
}
