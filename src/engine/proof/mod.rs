//! Reasons why no goal can be reached, as they are saved, told and checked.

mod check;
mod reason;
#[cfg(any(feature = "fronts", test))]
mod tell;

pub use reason::{CellSymbols, CounterValues, CounterWeight, Reason, Sum, SymbolWeight};
#[cfg(feature = "fronts")]
pub use tell::Passage;

use crate::language::model::Model;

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

    /// The `kind` that a saved result gives it: `exhausted`, `out_of_reach`, `invariant`, `parity`
    /// or `pagoda`.
    pub fn kind(&self) -> &'static str {
        (&self.0).into()
    }

    pub(crate) fn needs_search(&self) -> bool {
        matches!(self.0, Reason::Exhausted {})
    }

    #[cfg(any(feature = "fronts", test))]
    pub(crate) fn tell(&self, model: &Model) -> Vec<tell::Passage> {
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
