//! A rule with its names resolved, and everything checked that does not depend on where it applies.

use foldhash::HashSet;
use itertools::Itertools;

use super::errors::RuleError;
use super::formula::{
    DescriptionTemplate, Fixed, Formula, Member, Place, Predicate, Selector, SymbolRef, Values,
};
use super::names::Mark;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Direction, Rule, Shape, Span, Value};

pub struct Template {
    /// Its own. A step's come after those of its rule.
    pub loops: Vec<Values>,
    /// As written: `k` or `?p`. They include those of a step's rule.
    pub loop_names: Vec<String>,
    /// `None` if it lists none, and so points right.
    pub directions: Option<RuleDirections>,
    /// Whether every one-row part must be a single cell, because the rule names no direction.
    pub lacks_direction: bool,
    pub parts: Vec<Part>,
    pub slot_count: usize,
    pub guard: Option<Predicate>,
    pub effects: Vec<(Effect, Span)>,
    pub cost: Formula,
    pub words: Option<DescriptionTemplate>,
    /// In place of a pattern.
    pub slide: Option<Slide>,
    pub stages: Vec<StageTemplate>,
}

pub struct RuleDirections {
    pub ways: Vec<RuleDirection>,
    pub mirrored: bool,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RuleDirection {
    Fixed(Direction),
    Ahead,
    Back,
}

pub struct Slide {
    /// The symbols of the piece.
    pub members: Vec<Member>,
    pub times: Option<Fixed>,
    pub blank: Value,
    pub span: Span,
}

pub struct StageTemplate {
    /// `None` repeats it until no step matches.
    pub most_rounds: Option<Fixed>,
    pub steps: Vec<StepTemplate>,
    /// The positions of the rule's loop names that it uses.
    pub loops_used: Vec<usize>,
}

pub struct StepTemplate {
    pub is_all: bool,
    pub template: Template,
    /// The number that its labels give as the rule.
    pub number: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Orientation {
    pub direction: Direction,
    pub mirrored: bool,
}

pub enum Effect {
    /// By position among the counters.
    Assign(usize, Formula),
    Cycle(Vec<SymbolRef>, Vec<Place>),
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
    /// Each mark that it names, and whether that is after `on`.
    pub marks: Vec<(Mark, bool)>,
    pub span: Span,
}

pub enum Content {
    Gap,
    Edge,
    Any,
    SymbolRef(SymbolRef),
    Set(Selector),
}

impl Template {
    /// The ways in which it points, in order, after a move that points `ahead`.
    pub fn orientations(&self, shape: Shape, ahead: Direction) -> Result<Vec<Orientation>, Problem> {
        let Some(RuleDirections { ways, mirrored, span }) = &self.directions else {
            return Ok(vec![Orientation::UPRIGHT]);
        };
        let direction = |listed: &RuleDirection| match *listed {
            RuleDirection::Fixed(way) => way,
            RuleDirection::Ahead => ahead,
            RuleDirection::Back => ahead.opposite(),
        };
        let directions = ways.iter().map(direction).unique().collect_vec();
        if self.parts.iter().any(|part| part.left.rows.len() > 1) {
            if !shape.turns_tall_patterns() && (*mirrored || directions != [Direction::Right]) {
                return Err(RuleError::TallPatternTurned { shape }.at(span.clone()));
            }
            if directions.iter().any(|way| !shape.directions().contains(way)) {
                return Err(RuleError::TallPatternDiagonal.at(span.clone()));
            }
        }
        let flips: &[bool] = if *mirrored { &[false, true] } else { &[false] };
        let orientations = directions.into_iter().cartesian_product(flips);
        Ok(orientations.map(|(direction, &mirrored)| Orientation { direction, mirrored }).collect())
    }

    /// The symbols that the rule writes without needing them, given those that each loop name runs through.
    pub fn created(&self, symbols_of_loop: impl Fn(usize) -> Vec<Value>) -> Vec<Value> {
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
        let is_new = |(name, is_repeated): &(&SymbolRef, bool)| {
            !(needed.contains(name) || *is_repeated && read.contains(name))
        };
        let new = written.chain(cycled.map(|held| (held, false))).filter(is_new).map(|(held, _)| held);
        let symbols = |held: &SymbolRef| match *held {
            SymbolRef::Symbol(symbol) => vec![symbol],
            SymbolRef::Loop(position) => symbols_of_loop(position),
            SymbolRef::Cell(..) => Vec::new(),
        };
        new.unique().flat_map(symbols).collect()
    }

    /// Whether its right side is just its left side again.
    pub fn writes_what_it_reads(&self) -> bool {
        let is_same = |(read, written): (&Run, &Run)| match (&read.content, &written.content) {
            _ if read.repeat.is_some() || written.repeat.is_some() || !written.marks.is_empty() => false,
            (Content::SymbolRef(SymbolRef::Cell(slot, _)), Content::SymbolRef(SymbolRef::Cell(other, _))) => {
                slot == other
            }
            (Content::SymbolRef(read), Content::SymbolRef(written)) => read == written,
            (_, written) => !matches!(written, Content::SymbolRef(_)),
        };
        let is_kept = |Part { left, right }: &Part| {
            right.as_ref().is_none_or(|right| {
                left.runs().count() == right.runs().count() && left.runs().zip(right.runs()).all(is_same)
            })
        };
        self.parts.iter().all(is_kept)
    }
}

impl StageTemplate {
    pub fn depends_on_direction(&self) -> bool {
        let mut directions = self
            .steps
            .iter()
            .flat_map(|step| &step.template.directions)
            .flat_map(|directions| &directions.ways);
        directions.any(|listed| !matches!(listed, RuleDirection::Fixed(_)))
    }
}

impl Orientation {
    pub const UPRIGHT: Self = Self { direction: Direction::Right, mirrored: false };
}

impl Side {
    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.rows.iter().flatten()
    }

    /// The cells that name one symbol, and whether each has a repeat.
    fn named(&self) -> impl Iterator<Item = (&SymbolRef, bool)> {
        self.runs().filter_map(|run| match &run.content {
            Content::SymbolRef(held) => Some((held, run.repeat.is_some())),
            _ => None,
        })
    }
}

/// The steps of a file so far, numbered on from its rules.
pub struct WrittenSteps {
    pub rule_count: usize,
    pub steps: Vec<Rule>,
}
