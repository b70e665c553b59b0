//! Light chasing as a person does it, with the table that they learn by heart.

use itertools::Itertools;

use super::echelon::Generator;
use super::{System, TOPIC, Turns, Vector};
use crate::engine::analysis::Finding;
use crate::engine::solver::answer::ChaseTable;
use crate::language::model::{Model, Point};

/// A table with more rows than this is given by a basis.
const MAX_ROWS: usize = 32;

/// The most combinations that are tried for the fewest presses in one row of the table.
const MAX_CHOICES: usize = 256;

/// Every combination of the generators, the empty one first, if they are at most `most`.
fn combinations(generators: &[Generator], zero: Vector, most: usize) -> Option<Vec<Vector>> {
    generators.iter().try_fold(vec![zero], |sums, generator| {
        let multiples = (0..i32::from(generator.period)).cartesian_product(&sums);
        (sums.len() * usize::from(generator.period) <= most)
            .then(|| multiples.map(|(times, sum)| sum.mix(1, &generator.vector, times)).collect())
    })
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
        if self.links.len() < self.seeds.len().max(1) {
            let text =
                "A press reaches too far for chasing: most presses are not settled by the cells before them.";
            return Err(Finding { topic: TOPIC, applies: false, text: text.into() });
        }
        let modulus = self.linear.modulus;
        let place = |&press: &usize| {
            model.moves[self.linear.presses[press].ways[0].cases[0]].label.places.first().copied()
        };
        let top = self.seeds.iter().map(place).collect_vec();
        let bottom =
            self.left_over.iter().map(|&var| model.counter(var).is_none().then(|| model.board.point(var)));
        let bottom = bottom.collect_vec();

        let basis = self.echelon.span();
        let all = combinations(&basis, Vector::zero(bottom.len(), modulus), MAX_ROWS);
        let is_basis = all.is_none();
        let patterns =
            all.map_or_else(|| basis.into_iter().map(|row| row.vector).collect(), |mut all| all.split_off(1));
        let idle_tops = self.idle_tops();
        let rows = patterns.iter().filter_map(|pattern| {
            Some((
                spell(pattern, &bottom, modulus),
                spell(&self.look_up(pattern, &idle_tops)?, &top, modulus),
            ))
        });
        let mut rows = rows.collect_vec();
        if !is_basis {
            rows.sort();
        }
        Ok(ChaseTable { rows, is_basis })
    }

    /// The presses of chasing once, looking up the table and chasing again, with repeats cancelled.
    pub fn solve_by_table(&self, goal: &Turns) -> Option<Vector> {
        let wanted = |var: usize| goal[var].unwrap_or(0);
        let (_, left) = self.chase(&Vector::zero(self.seeds.len(), self.linear.modulus), wanted);
        Some(self.chase(&self.look_up(&left, &self.idle_tops())?, wanted).0)
    }

    /// The top rows that leave the bottom row as it is, if they are few.
    fn idle_tops(&self) -> Vec<Vector> {
        let zero = Vector::zero(self.seeds.len(), self.linear.modulus);
        combinations(&self.echelon.relations(), zero.clone(), MAX_CHOICES).unwrap_or_else(|| vec![zero])
    }

    /// Of the top rows that clear a bottom row, one with the fewest presses.
    fn look_up(&self, bottom: &Vector, idle_tops: &[Vector]) -> Option<Vector> {
        let top = self.echelon.cancel(bottom)?;
        let presses = |top: &Vector| top.nonzeros().map(|(_, times)| usize::from(times)).sum::<usize>();
        idle_tops.iter().map(|idle| top.mix(1, idle, 1)).min_by_key(presses)
    }
}
