//! How the author wants symbols and marks to be drawn.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{MarkId, Value};

#[derive(Clone, Debug, Default)]
pub struct Appearances {
    pub symbols: BTreeMap<Value, Appearance>,
    pub marks: BTreeMap<MarkId, Appearance>,
}

/// What it leaves out is up to whoever draws.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Appearance {
    pub form: Option<Figure>,
    pub colour: Option<Colour>,
    pub label: Option<String>,
}

/// What the language calls a look's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Figure {
    Peg,
    Tile,
    Block,
    Bar,
    Wall,
    Crate,
    Hole,
    Sign,
    Floor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Purple,
    Pink,
    Brown,
    Grey,
    Black,
    White,
}

impl Appearance {
    /// A label that is too long to be written on a piece, and so belongs in a key.
    #[cfg(feature = "fronts")]
    pub fn caption(&self) -> Option<&str> {
        self.label.as_deref().filter(|label| label.chars().count() > 2)
    }

    /// Takes on whatever a later `look` says.
    pub fn amend(&mut self, later: &Self) {
        self.form = later.form.or(self.form);
        self.colour = later.colour.or(self.colour);
        self.label = later.label.clone().or(self.label.take());
    }
}
