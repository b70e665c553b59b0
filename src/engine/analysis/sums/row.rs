//! Sparse rows of integers: the linear forms in which sums and equations are written.

/// Terms, each a column and its coefficient. They are in order of column, and no coefficient is 0.
pub type Row = smallvec::SmallVec<[(usize, i64); 4]>;

/// Adds up terms that come in any order.
pub fn row(terms: impl IntoIterator<Item = (usize, i64)>) -> Row {
    let mut row: Row = terms.into_iter().collect();
    row.sort_unstable();
    // `dedup_by` drops the later of two terms in one column, so its coefficient is first added to the one that stays.
    row.dedup_by(|(later_column, later), (kept_column, kept)| {
        let is_same = later_column == kept_column;
        if is_same {
            *kept += *later;
        }
        is_same
    });
    row.retain(|&mut (_, coefficient)| coefficient != 0);
    row
}

pub fn negated(terms: impl IntoIterator<Item = (usize, i64)>) -> impl Iterator<Item = (usize, i64)> {
    terms.into_iter().map(|(column, coefficient)| (column, -coefficient))
}

pub fn coefficient(row: &Row, column: usize) -> i64 {
    let Ok(position) = row.binary_search_by_key(&column, |&(column, _)| column) else { return 0 };
    let (_, coefficient) = row[position];
    coefficient
}

pub fn dot(weights: &Row, terms: &Row) -> i64 {
    terms.iter().map(|&(column, times)| times * coefficient(weights, column)).sum()
}

/// Modulus 0 stands for the integers.
pub fn reduce(number: i64, modulus: i64) -> i64 {
    if modulus == 0 { number } else { number.rem_euclid(modulus) }
}
