//! Light chasing as a person does it, with the table that they learn by heart.
//!
//! Pressing below each wrong cell chases all errors into the bottom row. The table says which cells of the top row to
//! press for each bottom row that can be left, after which a second chase solves the board.

use itertools::Itertools;

use crate::engine::analysis::Finding;
use crate::engine::analysis::linear_system::{BasisVector, Shifts, System, TOPIC, Vector};
use crate::engine::solver::answer::ChaseTable;
use crate::language::model::{Model, Point};

/// A table with more rows than this is given by a basis.
const MAX_ROWS: usize = 32;

/// The most combinations that are tried for the fewest presses in one row of the table.
const MAX_CHOICES: usize = 256;

/// Every combination of the basis vectors, with zero first. Returns `None` if there are more than `max_count`.
fn combinations(basis: &[BasisVector], zero: Vector, max_count: usize) -> Option<Vec<Vector>> {
    let mut sums = vec![zero];
    for basis_vector in basis {
        if sums.len() * usize::from(basis_vector.period) > max_count {
            return None;
        }
        let multiples = (0..i32::from(basis_vector.period)).cartesian_product(&sums);
        sums = multiples.map(|(times, sum)| sum.combined(1, &basis_vector.vector, times)).collect();
    }
    Some(sums)
}

/// One digit for each place, with `/` between the board's rows.
fn spell(vector: &Vector, places: &[Option<Point>], modulus: u8) -> String {
    let rows = places.iter().enumerate().chunk_by(|(_, place)| place.map(|(_, y)| y));
    let separator = if modulus > 10 { " " } else { "" };
    rows.into_iter().map(|(_, row)| row.map(|(index, _)| vector.get(index)).join(separator)).join("/")
}

impl System<'_> {
    /// The bottom row shows how many steps past its goal each cell is left, and the top row how often to
    /// press each cell before chasing again.
    pub fn chase_table(&self, model: &Model) -> Result<ChaseTable, Finding> {
        if self.substitutions.len() < self.free_presses.len().max(1) {
            let text =
                "A press reaches too far for chasing: most presses are not settled by the cells before them.";
            return Err(Finding { topic: TOPIC, applies: false, text: text.into() });
        }
        let modulus = self.linear.modulus;
        let place = |&press: &usize| {
            model.moves[self.linear.presses[press].moves[0].cases[0]].label.places.first().copied()
        };
        let top = self.free_presses.iter().map(place).collect_vec();
        let bottom = self.residual.iter().map(|&var| model.is_cell(var).then(|| model.board.point(var)));
        let bottom = bottom.collect_vec();

        let basis = self.echelon.span();
        let all = combinations(&basis, Vector::zero(bottom.len(), modulus), MAX_ROWS);
        let is_basis = all.is_none();
        let patterns = match all {
            // The first combination is the solved row, which needs no entry.
            Some(mut all) => all.split_off(1),
            None => basis.into_iter().map(|row| row.vector).collect(),
        };
        let quiet_patterns = self.quiet_patterns();
        let mut rows = Vec::new();
        for pattern in &patterns {
            if let Some(presses) = self.look_up(pattern, &quiet_patterns) {
                rows.push((spell(pattern, &bottom, modulus), spell(&presses, &top, modulus)));
            }
        }
        if !is_basis {
            rows.sort_unstable();
        }
        Ok(ChaseTable { rows, is_basis })
    }

    /// The presses of chasing once, looking up the table and chasing again, with repeats cancelled.
    pub fn solve_by_table(&self, goal: &Shifts) -> Option<Vector> {
        let wanted = |var: usize| goal[var].unwrap_or(0);
        let (_, bottom) = self.chase(&Vector::zero(self.free_presses.len(), self.linear.modulus), wanted);
        let top = self.look_up(&bottom, &self.quiet_patterns())?;
        let (presses, _) = self.chase(&top, wanted);
        Some(presses)
    }

    /// The top rows that leave the bottom row as it is, if they are few.
    fn quiet_patterns(&self) -> Vec<Vector> {
        let zero = Vector::zero(self.free_presses.len(), self.linear.modulus);
        combinations(&self.echelon.relations(), zero.clone(), MAX_CHOICES).unwrap_or_else(|| vec![zero])
    }

    /// Of the top rows that clear a bottom row, one with the fewest presses.
    fn look_up(&self, bottom: &Vector, quiet_patterns: &[Vector]) -> Option<Vector> {
        let top = self.echelon.cancel(bottom)?;
        let presses = |top: &Vector| top.nonzeros().map(|(_, times)| usize::from(times)).sum::<usize>();
        quiet_patterns.iter().map(|idle| top.combined(1, idle, 1)).min_by_key(presses)
    }
}
