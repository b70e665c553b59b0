//! Rearrangements of the board that the rules cannot tell apart.

use super::Finding;
use super::simplify::Simplified;
use crate::model::{Value, Var};

/// The symbol `s` in cell `c` goes to cell `cells[c]` as `symbols[s]`. Counters stay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub cells: Vec<Var>,
    pub symbols: Vec<Value>,
}

pub struct Symmetries {
    pub board: Vec<Symmetry>,
    pub relabelled: Vec<Symmetry>,
    pub finding: Finding,
}

pub fn find(simple: &Simplified) -> Symmetries {
    let finding = Finding { topic: "Symmetry", applies: false, text: String::new() };
    Symmetries { board: Vec::new(), relabelled: Vec::new(), finding }
}
