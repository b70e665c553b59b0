//! A move as a result names it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::language::model::{Decimal, Model, MoveId, Point, State, Term};

/// As it is written, enough to tell the move from every other of its puzzle. A person may leave fields out.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SavedMove {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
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
    /// What a person reads. It is no part of its name, since an author may reword a rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// The pictures that its follow-ups pass through.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub between: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "a loop's value is a number or a symbol in quotes")]
enum LoopValue {
    Number(i64),
    Symbol(String),
    /// The cost of an arrow of a graph.
    Decimal(Decimal),
}

impl SavedMove {
    pub fn new(model: &Model, id: MoveId) -> Self {
        let label = &model.moves[id].label;
        let value = |name: &str, term: Term| match (term, &model.graph) {
            (Term::Number(number), _) => LoopValue::Number(number),
            (_, Some(graph)) if name == "cost" => LoopValue::Decimal(model.decimal(graph.arrows[id].cost)),
            (Term::Symbol(symbol), _) => LoopValue::Symbol(model.symbols.name(symbol).to_owned()),
        };
        Self {
            rule: Some(model.rule_of(id).name.clone()),
            direction: label.direction.map(|direction| direction.name().to_owned()),
            mirrored: label.mirrored,
            at: label.places.first().copied(),
            also_at: label.places.iter().skip(1).copied().collect(),
            loops: label.loops.iter().map(|(name, term)| (name.clone(), value(name, *term))).collect(),
            text: None,
            between: None,
        }
    }

    /// The move with its words, as it is made in `state`.
    pub fn told(model: &Model, id: MoveId, state: &State) -> Self {
        Self { text: Some(model.tell_move(id, state)), ..Self::new(model, id) }
    }

    /// The moves of a solution, with their words.
    pub fn along<'a>(model: &'a Model, moves: &'a [MoveId]) -> impl Iterator<Item = Self> + 'a {
        let told = moves.iter().zip(model.tell_moves(&model.start, moves));
        told.map(|(&id, text)| Self { text: Some(text), ..Self::new(model, id) })
    }

    /// The move with its words, and with the boards that its follow-ups pass through if it has any.
    pub fn made_in(model: &Model, id: MoveId, state: &State) -> Self {
        let between = (!model.moves[id].stages.is_empty()).then(|| model.between(state, id).ok()).flatten();
        let between = between.map(|states| states.iter().map(|state| model.picture(state)).collect());
        Self { between, ..Self::told(model, id, state) }
    }

    /// The move without the fields that are no part of its name.
    pub fn name(&self) -> Self {
        Self { text: None, between: None, ..self.clone() }
    }

    /// Whether `whole` has each field that this one gives.
    pub fn is_part_of(&self, whole: &Self) -> bool {
        (self.rule.is_none() || self.rule == whole.rule)
            && (self.direction.is_none() || self.direction == whole.direction)
            && (!self.mirrored || whole.mirrored)
            && (self.at.is_none() || self.at == whole.at)
            && whole.also_at.starts_with(&self.also_at)
            && self.loops.iter().all(|(name, value)| whole.loops.get(name) == Some(value))
    }
}
