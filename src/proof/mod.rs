//! Reasons why no goal can be reached, as they are saved, told and checked.

use serde::{Deserialize, Serialize};

use crate::model::Model;

/// Why no goal can be reached.
#[derive(Clone, Debug)]
pub struct Proof(pub(crate) Reason);

/// Saved as `{"kind": ..., ...}` in JSON and RON. It names cells and symbols as the author does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Reason {
    /// A complete search met no goal.
    Exhausted {},
}

/// A proof in words that a student can check by hand.
#[derive(Clone, Debug, Serialize)]
pub struct Passage {
    pub text: String,
    /// A colouring or weights to draw under the text: a short label for each cell.
    pub cells: Option<Vec<String>>,
}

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

    /// The `kind` that a saved result gives it.
    pub fn kind(&self) -> &'static str {
        "exhausted"
    }

    pub(crate) fn tell(&self, model: &Model) -> Vec<Passage> {
        vec![Passage { text: "No reachable state is a goal.".into(), cells: None }]
    }

    /// Checks the proof on the plain model, without searching.
    pub(crate) fn check(&self, model: &Model) -> Verdict {
        Verdict::NeedsSearch
    }
}
