//! The matrix of a Flip game ID, held against the rules.

use foldhash::HashSet;
use itertools::Itertools;

use crate::language::model::{Model, Move, Source, Var};

/// Which cells each press toggles.
pub struct Toggles {
    pub cells: usize,
    /// Entry `i * cells + j` says that pressing cell `i` toggles cell `j`.
    pub matrix: Vec<bool>,
}

impl Toggles {
    /// The first press that does something else under the model's rules, in words.
    pub fn difference(&self, model: &Model) -> Option<String> {
        if model.cell_count() != self.cells {
            return Some(format!("the game has {} cells, and the puzzle {}", self.cells, model.cell_count()));
        }
        if model.has_follow_ups() {
            return Some("a press in the game has no follow-ups".to_owned());
        }
        let by_place = model.moves.iter().into_group_map_by(|each| each.label.places.first().copied());
        let mut earlier_rows = HashSet::default();
        for (cell, row) in self.matrix.chunks(self.cells).enumerate() {
            let point = model.board.point(cell);
            let toggled = row.iter().positions(|&toggles| toggles).collect_vec();
            let is_repeat = !earlier_rows.insert(row);
            let agrees = match by_place.get(&Some(point)) {
                Some(presses) => presses.iter().all(|press| changed_cells(press).eq(toggled.iter().copied())),
                // Of several presses that do the same, the compiler keeps only the first.
                None => is_repeat,
            };
            if agrees {
                continue;
            }
            let mut points = toggled.iter().take(12).map(|&cell| format!("{:?}", model.board.point(cell)));
            let points = if toggled.is_empty() { "nothing".into() } else { points.join(" ") };
            return Some(format!("in the game, pressing {point:?} toggles {points}"));
        }
        None
    }
}

fn changed_cells(press: &Move) -> impl Iterator<Item = Var> {
    press.writes.iter().filter(|write| !matches!(write.source, Source::Copy(_))).map(|write| write.var)
}
