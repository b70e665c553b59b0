//! Proofs that no goal can be reached.
//!
//! The analyses find a proof, and this module does the rest. `reason` is the certificate as it is saved,
//! `check` verifies it on the plain model without trusting whatever found it, and `describe` puts it in
//! words.

mod check;
#[cfg(any(feature = "fronts", test))]
mod describe;
mod reason;
pub mod refutation;

#[cfg(feature = "fronts")]
pub use describe::Passage;
pub use reason::{CellSymbols, CounterValues, CounterWeight, Reason, Sum, SymbolWeight};

use crate::language::model::{Model, Point};

/// Why no goal can be reached.
#[derive(Clone, Debug)]
pub struct Proof(pub(crate) Reason);

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Sound,
    /// Says what is wrong with the proof.
    Unsound(String),
    /// Only searching again can check it.
    NeedsSearch,
}

impl Proof {
    pub(crate) fn exhausted() -> Self {
        Self(Reason::Exhausted {})
    }

    /// A refutation of the puzzle's clauses that has been checked.
    pub(crate) fn by_clauses(clash: Vec<Point>) -> Self {
        Self(Reason::Clauses { clash })
    }

    /// For a proof of the kind `clauses`: cells, as `(x, y)`, whose givens or clues cannot all hold. There may be none.
    pub fn clash(&self) -> Option<&[(i64, i64)]> {
        if let Reason::Clauses { clash } = &self.0 { Some(clash) } else { None }
    }

    /// The `kind` that a saved result gives it: `exhausted`, `out_of_reach`, `invariant`, `parity`, `pagoda`,
    /// `group` or `clauses`.
    pub fn kind(&self) -> &'static str {
        (&self.0).into()
    }

    pub(crate) fn needs_search(&self) -> bool {
        matches!(self.0, Reason::Exhausted {})
    }

    #[cfg(any(feature = "fronts", test))]
    pub(crate) fn describe(&self, model: &Model) -> Vec<describe::Passage> {
        describe::describe(&self.0, model)
    }

    /// Checks the proof on the plain model, without searching.
    pub(crate) fn check(&self, model: &Model) -> Verdict {
        if matches!(self.0, Reason::Exhausted {} | Reason::Clauses { .. }) {
            return Verdict::NeedsSearch;
        }
        match check::check(&self.0, model) {
            Ok(_) => Verdict::Sound,
            Err(error) => Verdict::Unsound(error.to_string()),
        }
    }
}
