//! The saved form of a proof: a certificate that can be checked without a search.
//!
//! Cells are given as `(x, y)`, and symbols and counters by the author's names, so that a saved proof does
//! not depend on how the engine numbers them.

use serde::{Deserialize, Serialize};

use crate::language::model::Point;

/// Saved as `{"kind": ..., ...}` in JSON and RON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    /// A complete search met no goal.
    Exhausted {},
    /// These cells and counters only ever hold what is listed, and every goal needs something else.
    OutOfReach {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cells: Vec<CellSymbols>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        counters: Vec<CounterValues>,
    },
    /// No move changes any of the sums, and no goal agrees with the start in all of them.
    Invariant { sums: Vec<Sum> },
    /// Moves only rearrange the symbols in `cells`, which all differ. A move is an odd permutation
    /// just when it takes `marker` onto or off the `dark` cells, and the way to a goal is not so.
    Parity {
        cells: Vec<Point>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        marker: Option<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        dark: Vec<Point>,
    },
    /// No move raises the sum, and it is less at the start than in any goal.
    Pagoda { sum: Sum },
    /// Every move permutes `cells`, and no element of the group that they generate takes the start to a goal. The
    /// check decides the cells in this order.
    Group { cells: Vec<Point> },
    /// The puzzle's clauses were refuted. The refutation is not saved, since it would tie a result to one encoding.
    Clauses {
        /// A result has this beside the proof.
        #[serde(skip)]
        clash: Vec<Point>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellSymbols {
    pub symbols: Vec<String>,
    pub at: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CounterValues {
    pub counter: String,
    pub values: Vec<i64>,
}

/// The total of some weights over a state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sum {
    /// If given, only the remainder of the total counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub modulus: Option<i64>,
    /// The total, or its remainder, at the start.
    pub start: i64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub symbols: Vec<SymbolWeight>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<CounterWeight>,
}

/// Each of these cells that holds the symbol adds the weight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SymbolWeight {
    pub symbol: String,
    pub weight: i64,
    /// Every cell, if not given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Vec<Point>>,
}

/// The counter adds its value times the weight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CounterWeight {
    pub counter: String,
    pub weight: i64,
}
