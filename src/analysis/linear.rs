//! Puzzles whose moves commute and add constants modulo m.

/// Light chasing's table: what is left in the bottom row, and what to press in the top row.
#[derive(Clone, Debug, serde::Serialize)]
pub struct ChaseTable {
    /// `(bottom, top)`, each as it is printed.
    pub rows: Vec<(String, String)>,
    /// The rows are only a basis, whose sums give the rest.
    pub is_basis: bool,
}
