//! Reasons why no goal can be reached, as they are saved, told and checked.

mod check;
mod reason;
mod tell;

use serde::Serialize;

pub use reason::{CellSymbols, CounterValues, CounterWeight, Reason, Sum, SymbolWeight};

use crate::model::Model;

/// Why no goal can be reached.
#[derive(Clone, Debug)]
pub struct Proof(pub(crate) Reason);

/// A proof in words that a student can check by hand.
#[derive(Clone, Debug, Serialize)]
pub struct Passage {
    pub text: String,
    /// A colouring or weights to draw under the text: a short label for each cell.
    pub cells: Option<Vec<String>>,
}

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

    /// The `kind` that a saved result gives it: `exhausted`, `out_of_reach`, `invariant`, `parity`
    /// or `pagoda`.
    pub fn kind(&self) -> &'static str {
        (&self.0).into()
    }

    pub(crate) fn needs_search(&self) -> bool {
        matches!(self.0, Reason::Exhausted {})
    }

    pub(crate) fn tell(&self, model: &Model) -> Vec<Passage> {
        tell::tell(&self.0, model)
    }

    /// Checks the proof on the plain model, without searching.
    pub(crate) fn check(&self, model: &Model) -> Verdict {
        match (&self.0, check::check(&self.0, model)) {
            (Reason::Exhausted {}, _) => Verdict::NeedsSearch,
            (_, Ok(_)) => Verdict::Sound,
            (_, Err(flaw)) => Verdict::Unsound(flaw.to_string()),
        }
    }
}
