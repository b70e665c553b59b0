//! States and costs as a page receives them.
//!
//! JavaScript's numbers have only 53 bits, so counters, large costs and decimals are sent as strings of digits.

use serde::Serialize;

use crate::language::model::Counter;
use crate::language::model::{Cost, Decimal, MarkSet, Model, State, Value};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "State"))]
pub struct StateView {
    /// Each cell's symbol. A page draws a goal's picture as a state too, and only that has nulls.
    #[cfg_attr(test, ts(as = "Vec<Option<Value>>"))]
    cells: Vec<Value>,
    counters: Vec<String>,
    /// Each cell's changing marks, if the puzzle has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    marks: Option<Vec<MarkSet>>,
}

impl StateView {
    pub fn new(model: &Model, state: &State) -> Self {
        let marks_at = |cell| model.changing_marks_at(state, cell).collect();
        Self {
            cells: state.values[model.cells()].to_vec(),
            counters: counter_texts(model, state),
            marks: (!model.marks.changing.is_empty()).then(|| model.cells().map(marks_at).collect()),
        }
    }
}

/// The counters that a page shows. That of a game says only that it is won.
pub(super) fn shown_counters(model: &Model) -> &[Counter] {
    if model.game().is_some() { &[] } else { &model.counters }
}

pub(super) fn counter_texts(model: &Model, state: &State) -> Vec<String> {
    model
        .counter_values(state)
        .take(shown_counters(model).len())
        .map(|(_, value)| value.to_string())
        .collect()
}

/// A cost as a number, or as its digits if it has a fraction or a double would round it.
#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Cost"))]
pub enum CostView {
    Number(Cost),
    Digits(String),
}

impl From<Decimal> for CostView {
    fn from(cost: Decimal) -> Self {
        match cost.to_whole::<Cost>() {
            Some(whole) if whole < 1 << f64::MANTISSA_DIGITS => Self::Number(whole),
            _ => Self::Digits(cost.to_string()),
        }
    }
}
