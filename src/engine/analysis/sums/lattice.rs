//! Sparse Gaussian elimination over the integers, or modulo any number.
//!
//! There is no division, so rows are combined by the extended Euclidean algorithm, as for the Hermite normal form.
//! The triangular basis that results gives the kernel by back substitution.

use itertools::{EitherOrBoth, Itertools};
use num_integer::Integer;

use super::{Row, StepLimit, Unfinished, reduce};

/// The largest size of an entry, so that products and totals fit 64 bits.
const MAX_ENTRY: i64 = 1 << 24;

/// All integer combinations of some rows, held as a triangular basis.
pub struct Lattice {
    /// 0 for the integers.
    pub modulus: i64,
    /// For each column, the basis row that begins there. An empty one stands for the modulus alone.
    pivots: Vec<Row>,
}

impl Lattice {
    pub fn new(
        columns: usize,
        modulus: i64,
        mut rows: Vec<Row>,
        step_limit: &mut StepLimit,
    ) -> Result<Self, Unfinished> {
        step_limit.spend(columns + rows.len())?;
        let mut lattice = Self { modulus, pivots: vec![Row::new(); columns] };
        // Rows are inserted from the last column backward, so that each reduces to the few columns that are still free.
        rows.sort_by_cached_key(|row| row.first().map(|&(column, _)| column));
        for row in rows.into_iter().rev() {
            let row = lattice.combine((1, &row), (0, &Row::new()), step_limit)?;
            lattice.insert(row, step_limit)?;
        }
        Ok(lattice)
    }

    pub fn basis(&self) -> impl DoubleEndedIterator<Item = &Row> {
        self.pivots.iter().filter(|row| !row.is_empty())
    }

    /// The first entry of the basis row that begins in this column.
    fn leading(&self, column: usize) -> i64 {
        self.pivots[column].first().map_or(self.modulus, |&(_, entry)| entry)
    }

    /// `a` times the first row plus `b` times the second, reduced by the modulus.
    fn combine(
        &self,
        (a, first): (i64, &Row),
        (b, second): (i64, &Row),
        step_limit: &mut StepLimit,
    ) -> Result<Row, Unfinished> {
        step_limit.spend(4 + first.len() + second.len())?;
        let mut sum = Row::new();
        for terms in first.iter().merge_join_by(second, |(left, _), (right, _)| left.cmp(right)) {
            let (column, total) = match terms {
                EitherOrBoth::Left(&(column, x)) => (column, a * x),
                EitherOrBoth::Right(&(column, y)) => (column, b * y),
                EitherOrBoth::Both(&(column, x), &(_, y)) => (column, a * x + b * y),
            };
            match reduce(total, self.modulus) {
                0 => {}
                total if total.abs() > MAX_ENTRY => return Err(Unfinished::TooLarge),
                total => sum.push((column, total)),
            }
        }
        Ok(sum)
    }

    fn insert(&mut self, mut row: Row, step_limit: &mut StepLimit) -> Result<(), Unfinished> {
        while let Some(&(column, entry)) = row.first() {
            let pivot = &self.pivots[column];
            let leading = self.leading(column);
            if leading != 0 && entry % leading == 0 {
                row = self.combine((1, &row), (-entry / leading, pivot), step_limit)?;
            } else {
                // Euclid's algorithm on the two rows, which span the same afterwards.
                let euclid = leading.extended_gcd(&entry);
                let new_pivot = self.combine((euclid.x, pivot), (euclid.y, &row), step_limit)?;
                row = self.combine((leading / euclid.gcd, &row), (-entry / euclid.gcd, pivot), step_limit)?;
                self.pivots[column] = self.shorten(new_pivot, step_limit)?;
            }
        }
        Ok(())
    }

    /// Reduces all but the first term, which keeps rows short and their numbers small.
    fn shorten(&self, mut row: Row, step_limit: &mut StepLimit) -> Result<Row, Unfinished> {
        let mut position = 1;
        while let Some(&(column, entry)) = row.get(position) {
            match entry.checked_div(self.leading(column)) {
                None | Some(0) => position += 1,
                Some(times) => row = self.combine((1, &row), (-times, &self.pivots[column]), step_limit)?,
            }
        }
        Ok(row)
    }

    /// A basis of the kernel: the weights under which every row comes to 0.
    pub fn kernel(&self, step_limit: &mut StepLimit) -> Result<Vec<Row>, Unfinished> {
        let basis = self.basis().collect_vec();
        let mut weights = vec![0; self.pivots.len()];
        let mut kernel = Vec::new();
        for column in 0..self.pivots.len() {
            if let Some(solution) = self.solve_back(column, &basis, &mut weights, step_limit)? {
                kernel.push(solution);
            }
        }
        Ok(kernel)
    }

    /// The member of the kernel that ends at this column, if there is one.
    pub fn kernel_ending_at(
        &self,
        column: usize,
        step_limit: &mut StepLimit,
    ) -> Result<Option<Row>, Unfinished> {
        self.solve_back(column, &self.basis().collect_vec(), &mut vec![0; self.pivots.len()], step_limit)
    }

    /// The member of the kernel whose last weight is in column `last`, by back substitution. `weights` is scratch
    /// space, which is all zeros before and after.
    fn solve_back(
        &self,
        last: usize,
        basis: &[&Row],
        weights: &mut [i64],
        step_limit: &mut StepLimit,
    ) -> Result<Option<Row>, Unfinished> {
        weights[last] = match self.leading(last) {
            leading if leading == self.modulus => 1,
            leading => reduce(self.modulus / leading, self.modulus),
        };
        if weights[last] == 0 {
            return Ok(None);
        }
        let mut used = vec![last];
        for row in basis[..basis.partition_point(|row| row[0].0 < last)].iter().rev() {
            step_limit.spend(row.len())?;
            let (column, leading) = row[0];
            let rest =
                row[1..].iter().try_fold(0i64, |total, &(at, entry)| total.checked_sub(entry * weights[at]));
            let rest = reduce(rest.ok_or(Unfinished::TooLarge)?, self.modulus);
            if rest == 0 {
                continue;
            }
            // Modulo a number the division is always exact; otherwise the others are scaled up.
            let common = rest.gcd(&leading);
            if common != leading {
                for &at in used.iter() {
                    weights[at] *= leading / common;
                }
            }
            weights[column] = rest / common;
            used.push(column);
            let changed = if common == leading { &used[used.len() - 1..] } else { &used[..] };
            if changed.iter().any(|&at| weights[at].abs() > MAX_ENTRY) {
                return Err(Unfinished::TooLarge);
            }
        }
        let mut solution = Row::new();
        for &column in used.iter().rev() {
            solution.push((column, weights[column]));
            weights[column] = 0;
        }
        Ok(Some(solution))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::analysis::sums::row;

    #[test]
    fn the_kernel_spans_exactly_the_weights_that_trying_them_all_finds() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for modulus in [2, 3, 4, 6, 8, 9].repeat(20) {
            let rows = (0..random.random_range(1..4))
                .map(|_| row((0..3).map(|column| (column, random.random_range(-4..5)))))
                .collect_vec();
            let every = || std::iter::repeat_n(0..modulus, 3).multi_cartesian_product();
            let is_zero =
                |w: &Vec<i64>, row: &Row| row.iter().map(|&(at, k)| k * w[at]).sum::<i64>() % modulus == 0;
            let expected = every().filter(|w| rows.iter().all(|row| is_zero(w, row))).collect_vec();

            let step_limit = &mut StepLimit::new(usize::MAX, None);
            let kernel = Lattice::new(3, modulus, rows, step_limit).unwrap().kernel(step_limit).unwrap();
            let combine = |times: Vec<i64>| {
                let mut w = vec![0; 3];
                for (member, times) in kernel.iter().zip(times) {
                    for &(at, k) in member.iter() {
                        w[at] = (w[at] + times * k) % modulus;
                    }
                }
                w
            };
            assert_eq!(every().map(combine).sorted_unstable().dedup().collect_vec(), expected);
        }
    }
}
