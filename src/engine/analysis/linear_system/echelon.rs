//! Dense Gaussian elimination modulo any number.
//!
//! The modulus need not be prime. Where a pivot has no inverse, Euclid's algorithm on two rows takes the place of
//! division, as in the Howell form. Each row carries a record of how it was made from the given vectors, which yields
//! solutions and the null space.

use num_integer::Integer;

use super::vector::Vector;
use crate::engine::analysis::sums::{StepLimit, Unfinished};

/// Some vectors in reduced echelon form, each row followed by the combination of them that it is.
pub struct Echelon {
    modulus: u8,
    /// The length of the vectors.
    width: usize,
    /// For each column, the row that begins there. Its first entry divides the modulus.
    pivots: Vec<Option<Vector>>,
}

/// A member of a basis in which each vector of the span is written in just one way.
#[derive(Clone)]
pub struct BasisVector {
    pub vector: Vector,
    /// Its coefficient is less than this.
    pub period: u8,
}

impl Echelon {
    /// About how many words of memory the echelon form of so many vectors takes.
    pub fn words_for(vectors: usize, width: usize, modulus: u8) -> usize {
        vectors.saturating_mul(Vector::words_for(width + vectors, modulus))
    }

    pub fn new(
        vectors: &[Vector],
        width: usize,
        modulus: u8,
        step_limit: &mut StepLimit,
    ) -> Result<Self, Unfinished> {
        let length = width + vectors.len();
        let mut echelon = Self { modulus, width, pivots: vec![None; length] };
        let steps = 4 + Vector::words_for(length, modulus);
        for (index, vector) in vectors.iter().enumerate() {
            let mut row = Vector::of(length, modulus, vector.nonzeros().chain([(width + index, 1)]));
            step_limit.spend(length / 4)?;
            for column in 0..length {
                if row.get(column) != 0 {
                    step_limit.spend(steps)?;
                    echelon.clear(&mut row, column);
                }
            }
        }
        // Back substitution: reduce the entries above each pivot.
        for column in 0..length {
            let (above, [Some(pivot), ..]) = echelon.pivots.split_at_mut(column) else { continue };
            let mut work = column / 4;
            for row in above.iter_mut().flatten().filter(|row| row.get(column) != 0) {
                row.add(pivot, -i32::from(row.get(column) / pivot.get(column)));
                work += steps;
            }
            step_limit.spend(work)?;
        }
        Ok(echelon)
    }

    /// Makes the row's entry in a column 0, without changing what it spans with the pivots.
    fn clear(&mut self, row: &mut Vector, column: usize) {
        let entry = i32::from(row.get(column));
        let leading = i32::from(self.pivots[column].as_ref().map_or(self.modulus, |pivot| pivot.get(column)));
        match &self.pivots[column] {
            Some(pivot) if entry % leading == 0 => row.add(pivot, -entry / leading),
            pivot => {
                let pivot = pivot.clone().unwrap_or_else(|| Vector::zero(self.pivots.len(), self.modulus));
                let euclid = leading.extended_gcd(&entry);
                self.pivots[column] = Some(pivot.combined(euclid.x, row, euclid.y));
                *row = pivot.combined(-entry / euclid.gcd, row, leading / euclid.gcd);
            }
        }
    }

    /// The coefficients of a combination of the given vectors that adds up to zero with this one, if there is one.
    pub fn cancel(&self, vector: &Vector) -> Option<Vector> {
        let mut row = Vector::of(self.pivots.len(), self.modulus, vector.nonzeros());
        for (column, pivot) in self.pivots[..self.width].iter().enumerate() {
            if let Some(pivot) = pivot {
                row.add(pivot, -i32::from(row.get(column) / pivot.get(column)));
            }
            if row.get(column) != 0 {
                return None;
            }
        }
        Some(row.part(self.width..self.pivots.len()))
    }

    /// The pivot rows that begin in these columns, cut down to these columns.
    fn basis_in(&self, columns: std::ops::Range<usize>) -> Vec<BasisVector> {
        let basis_vector = |column| {
            let pivot: &Vector = self.pivots.get(column).and_then(Option::as_ref)?;
            Some(BasisVector {
                vector: pivot.part(columns.clone()),
                period: self.modulus / pivot.get(column),
            })
        };
        columns.clone().filter_map(basis_vector).collect()
    }

    /// A basis of all that the vectors span.
    pub fn span(&self) -> Vec<BasisVector> {
        self.basis_in(0..self.width)
    }

    /// A basis of the combinations of the vectors that are zero.
    pub fn relations(&self) -> Vec<BasisVector> {
        self.basis_in(self.width..self.pivots.len())
    }
}
