//! A rule with its names resolved, and everything checked that does not depend on where it applies.

use foldhash::HashSet;
use itertools::Itertools;

use super::formula::{Fixed, Formula, Held, Question, Region, Selector};
use crate::model::{Direction, Span, Value};

pub struct Template {
    pub loops: Vec<Values>,
    /// As written: `k` or `?p`.
    pub loop_names: Vec<String>,
    pub turns: Vec<Turn>,
    /// Whether every one-row part must be a single cell, because the rule names no direction.
    pub is_aimless: bool,
    pub parts: Vec<Part>,
    pub slot_count: usize,
    pub guard: Option<Question>,
    pub effects: Vec<(Effect, Span)>,
    pub cost: Option<Formula>,
}

/// What one loop runs through.
pub enum Values {
    /// Without an end, up to the number of cells.
    Range(Fixed, Option<Fixed>),
    /// A number or a symbol for each of the loop's names.
    Rows(Vec<Vec<i64>>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    pub direction: Direction,
    pub mirrored: bool,
}

pub enum Effect {
    /// By position among the counters.
    Assign(usize, Formula),
    Cycle(Vec<Held>, Vec<Region>),
    Reverse,
    Rotate(Fixed),
    Permute(Vec<Vec<Fixed>>, Option<Fixed>),
}

/// One `&` part of a rule.
pub struct Part {
    pub left: Side,
    pub right: Option<Side>,
}

pub struct Side {
    pub rows: Vec<Vec<Run>>,
    pub span: Span,
}

/// A cell of a pattern, with its repeat.
pub struct Run {
    pub content: Content,
    pub repeat: Option<Fixed>,
    pub span: Span,
}

pub enum Content {
    Gap,
    Edge,
    Any,
    Held(Held),
    Set(Selector),
}

impl Template {
    /// The symbols that the rule writes without needing them.
    pub fn created(&self) -> Vec<Value> {
        let left = || self.parts.iter().flat_map(|part| part.left.named());
        let read: HashSet<_> = left().map(|(name, _)| name).collect();
        let needed: HashSet<_> =
            left().filter_map(|(name, is_repeated)| (!is_repeated).then_some(name)).collect();
        let written = self.parts.iter().flat_map(|part| &part.right).flat_map(Side::named);
        let cycled = self.effects.iter().flat_map(|(effect, _)| match effect {
            Effect::Cycle(members, _) => &members[..],
            _ => &[],
        });
        // A repeat can be zero, so `_{k} o -> _{k} _` creates a blank. `_{k} o -> o _{k}` does not.
        let is_new = |(name, is_repeated): &(&Held, bool)| {
            !(needed.contains(name) || *is_repeated && read.contains(name))
        };
        let new = written.chain(cycled.map(|held| (held, false))).filter(is_new).map(|(held, _)| held);
        let symbols = |held: &Held| match *held {
            Held::Symbol(symbol) => vec![symbol],
            Held::Loop(position) => self.symbols_of_loop(position),
            Held::Cell(..) => Vec::new(),
        };
        new.unique().flat_map(symbols).collect()
    }

    fn symbols_of_loop(&self, position: usize) -> Vec<Value> {
        let mut columns = self.loops.iter().flat_map(|values| match values {
            Values::Range(..) => vec![(&[][..], 0)],
            Values::Rows(rows) => (0..rows[0].len()).map(|column| (&rows[..], column)).collect(),
        });
        let (rows, column) = columns.nth(position).unwrap_or_default();
        rows.iter().map(|row| row[column]).collect()
    }
}

impl Side {
    /// The cells that name one symbol, and whether each has a repeat.
    fn named(&self) -> impl Iterator<Item = (&Held, bool)> {
        self.rows.iter().flatten().filter_map(|run| match &run.content {
            Content::Held(held) => Some((held, run.repeat.is_some())),
            _ => None,
        })
    }
}
