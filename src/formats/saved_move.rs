//! A move as a result names it.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::Problem;
use crate::model::{Direction, Model, MoveId, Point, Term};

/// Enough to tell the move from every other move of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SavedMove {
    rule: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    direction: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    mirrored: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at: Option<Point>,
    /// The places of the `&` parts after the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    also_at: Vec<Point>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    loops: BTreeMap<String, LoopValue>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "a loop's value is a whole number or a symbol in quotes")]
enum LoopValue {
    Number(i64),
    Symbol(String),
}

impl SavedMove {
    pub fn new(model: &Model, id: MoveId) -> Self {
        let label = &model.moves[id].label;
        let value = |term: Term| match term {
            Term::Number(number) => LoopValue::Number(number),
            Term::Symbol(symbol) => LoopValue::Symbol(model.symbols.name(symbol).to_owned()),
        };
        Self {
            rule: model.rule_of(id).name.clone(),
            direction: label.direction.map(|direction| direction.name().to_owned()),
            mirrored: label.mirrored,
            at: label.places.first().copied(),
            also_at: label.places.iter().skip(1).copied().collect(),
            loops: label.loops.iter().map(|(name, term)| (name.clone(), value(*term))).collect(),
        }
    }
}

/// Finds the moves that a result names.
pub struct MoveIndex<'a> {
    model: &'a Model,
    by_name: HashMap<SavedMove, MoveId>,
}

impl<'a> MoveIndex<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, by_name: (0..model.moves.len()).map(|id| (SavedMove::new(model, id), id)).collect() }
    }

    /// The one move that is meant. The direction may be left out where only one fits.
    pub fn find(&self, saved: &SavedMove) -> Result<MoveId, Problem> {
        if let Some(&id) = self.by_name.get(saved) {
            return Ok(id);
        }
        let pointing =
            |way: &Direction| SavedMove { direction: Some(way.name().to_owned()), ..saved.clone() };
        let ways = Direction::ALL.iter().filter(|_| saved.direction.is_none());
        let spelled = || format!("{:.200}", serde_json::to_string(saved).unwrap_or_default());
        match ways.filter_map(|way| self.by_name.get(&pointing(way))).at_most_one() {
            Ok(Some(&id)) => Ok(id),
            Err(_) => Err(Problem::new(format!("{} fits several moves; give its direction", spelled()))),
            Ok(None) if self.model.rules.iter().any(|rule| rule.name == saved.rule) => {
                Err(Problem::new(format!("the rule has no move {}", spelled())))
            }
            Ok(None) => Err(Problem::new(format!("there is no rule called `{:.60}`", saved.rule))),
        }
    }
}
