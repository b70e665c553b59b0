//! Puzzles whose moves commute and add constants modulo m.

use super::Finding;
use super::simplify::Simplified;

pub struct Linear {}

pub fn detect(simple: &Simplified) -> Result<Linear, Finding> {
    Err(Finding { topic: "Linear algebra", applies: false, text: String::new() })
}

impl Linear {
    pub fn finding(&self) -> Finding {
        todo!()
    }
}

/// Light chasing's table: what is left in the bottom row, and what to press in the top row.
#[derive(Clone, Debug, serde::Serialize)]
pub struct ChaseTable {
    /// `(bottom, top)`, each as it is printed.
    pub rows: Vec<(String, String)>,
    /// The rows are only a basis, whose sums give the rest.
    pub is_basis: bool,
}
impl Linear {
    pub fn refute(
        &self,
        simple: &Simplified,
        budget: &crate::search::Budget,
        effort: &mut super::sums::Effort,
    ) -> Result<Option<crate::proof::Reason>, super::sums::Halt> {
        Ok(None)
    }
}
