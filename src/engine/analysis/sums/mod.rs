//! Weighted sums over a state: the arithmetic that invariants, pagodas and potentials share.
//!
//! A *column* is one unknown weight. A *row* is a linear form in the columns, such as the change that
//! a move makes to a sum. A *target* is a goal in a form that sums can be judged against.

mod columns;
mod filling;
mod lattice;
mod step_limit;
mod target;

pub use columns::{Change, Columns, Grain};
pub use filling::Filling;
pub use lattice::Lattice;
pub use step_limit::{StepLimit, Unfinished, or_step_aside};
pub use target::{Target, allowed_values, targets};

/// `(column, coefficient)`, ascending by column, without zeros.
pub type Row = smallvec::SmallVec<[(usize, i64); 4]>;

/// Adds up terms that come in any order.
pub fn row(terms: impl IntoIterator<Item = (usize, i64)>) -> Row {
    let mut row: Row = terms.into_iter().collect();
    row.sort_unstable();
    row.dedup_by(|later, kept| {
        let is_same = later.0 == kept.0;
        kept.1 += if is_same { later.1 } else { 0 };
        is_same
    });
    row.retain(|term| term.1 != 0);
    row
}

pub fn negated(terms: impl IntoIterator<Item = (usize, i64)>) -> impl Iterator<Item = (usize, i64)> {
    terms.into_iter().map(|(column, coefficient)| (column, -coefficient))
}

pub fn coefficient(row: &Row, column: usize) -> i64 {
    row.binary_search_by_key(&column, |term| term.0).map_or(0, |position| row[position].1)
}

pub fn dot(weights: &Row, terms: &Row) -> i64 {
    terms.iter().map(|&(column, times)| times * coefficient(weights, column)).sum()
}

/// Modulus 0 stands for the whole numbers.
pub fn reduce(number: i64, modulus: i64) -> i64 {
    if modulus == 0 { number } else { number.rem_euclid(modulus) }
}
