//! What every rearrangement of a level must keep, as its rules and its own layout show.
//!
//! A layout keeps the outer wall and the number of each symbol and mark. Its pieces stay whole and stay in their zone,
//! and nothing hangs in the air that the rules would have stacked or let fall.

use itertools::Itertools;
use num_integer::Integer;

use crate::app::design::Piece;
use crate::app::design::pieces::Outlines;
use crate::app::design::walls::{beside, frame};
use crate::engine::task::domains::Domain;
use crate::language::model::{Direction, MarkSet, Model, Move, StageId, State, Value, Var};

/// This many states near the start are looked at to learn which way pieces are stacked.
const STATES_SAMPLED: usize = 300;

/// Gravity settles a layout in about a round for each cell that a piece falls.
const ROUNDS_FOR_EACH_CELL: usize = 4;

/// A start, with the fixed marks under it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Layout {
    pub state: State,
    pub marks: Vec<MarkSet>,
}

pub struct Constraints<'a> {
    pub model: &'a Model,
    outlines: Outlines,
    /// A piece moves only between cells of one zone. The outer wall, and what lies outside it, are in none.
    pub zones: Vec<Option<u8>>,
    /// For each symbol, whether any move changes a cell that holds it.
    is_mobile: Vec<bool>,
    /// The ways in which no such symbol ever has a blank beside it, as balls in a tube have none below.
    supports: Vec<Direction>,
    /// The follow-ups that must leave a start as it is.
    stages: Vec<StageId>,
    /// The symbols of all the cells, sorted.
    material: Vec<Value>,
}

impl<'a> Constraints<'a> {
    pub fn new(model: &'a Model, domains: &[Domain]) -> Self {
        let cells = &model.start.values[..model.cell_count()];
        let mut is_mobile = vec![false; model.symbols.count()];
        for (&held, domain) in cells.iter().zip(domains) {
            is_mobile[held as usize] |= domain.size() > 1;
        }
        for blank in model.symbols.blank().into_iter() {
            is_mobile[blank as usize] = false;
        }
        let mut constraints = Self {
            model,
            outlines: Outlines::of(model),
            zones: zones(model, &frame(model, domains), &is_mobile),
            is_mobile,
            supports: Vec::new(),
            stages: shared_stages(model),
            material: cells.iter().copied().sorted_unstable().collect(),
        };
        constraints.supports = constraints.find_supports();
        constraints
    }

    pub fn given(&self) -> Layout {
        Layout { state: self.model.start.clone(), marks: self.model.marks.under.clone() }
    }

    /// The pieces that may be moved.
    pub fn pieces(&self, state: &State) -> Vec<Piece> {
        let mut pieces = self.outlines.pieces(self.model, state);
        pieces.retain(|piece| piece.cells.iter().all(|&cell| self.zones[cell].is_some()));
        pieces
    }

    /// Whether two cells of one zone differ, so that there is another layout at all.
    pub fn has_pieces_to_move(&self) -> bool {
        let content = |cell: Var| {
            Some((
                self.zones[cell]?,
                self.model.start.values[cell],
                self.model.marks_at(&self.model.start, cell),
            ))
        };
        let contents = (0..self.model.cell_count()).filter_map(content).unique();
        !contents.map(|(zone, ..)| zone).all_unique()
    }

    /// Lets the follow-ups run, so that what would fall has fallen.
    pub fn settle(&self, state: &mut State) {
        'rounds: for _ in 0..ROUNDS_FOR_EACH_CELL * self.model.cell_count() {
            for &stage in &self.stages {
                let has_changed = self.model.run_round(state, stage, 0) == Ok(true);
                if has_changed {
                    continue 'rounds;
                }
            }
            return;
        }
    }

    /// Whether it may be offered as a start, if it can be solved.
    pub fn admits(&self, Layout { state, marks }: &Layout) -> bool {
        let model = self.model;
        let cells = &state.values[..model.cell_count()];
        let keeps_frame = |cell: Var| self.zones[cell].is_some() || cells[cell] == model.start.values[cell];
        let is_spelled = |(cell, fixed): (Var, &MarkSet)| {
            let all = model.changing_marks_at(state, cell).chain(fixed.iter().copied()).collect_vec();
            model.marks.can_spell(cells[cell], &all)
        };
        // Moves may lay and lift marks, and a state that they reach would then be a game in progress.
        let changing_marks =
            |state: &State| (0..cells.len()).flat_map(|cell| model.changing_marks_at(state, cell)).counts();
        model.counter_values(state).eq(model.counter_values(&model.start))
            && cells.iter().sorted_unstable().eq(&self.material)
            && changing_marks(state) == changing_marks(&model.start)
            && (0..cells.len()).all(keeps_frame)
            && marks.iter().enumerate().all(is_spelled)
            && self.outlines.keeps_sliding_pieces_whole(model, state)
            && self.supports.iter().all(|&way| !self.has_blank_beside(state, way))
    }

    /// A state of a model that was compiled for another layout, and so may number its symbols otherwise.
    pub fn in_own_symbols(&self, other: &Model, state: &State) -> Option<State> {
        let mut own = state.clone();
        for held in &mut own.values[..other.cell_count()] {
            *held = self.model.symbols.find(other.symbols.name(*held))?;
        }
        Some(own)
    }

    fn has_blank_beside(&self, state: &State, way: Direction) -> bool {
        let is_blank = |cell: Var| Some(state.values[cell]) == self.model.symbols.blank();
        let mut mobile =
            (0..self.model.cell_count()).filter(|&cell| self.is_mobile[state.values[cell] as usize]);
        mobile.any(|cell| beside(&self.model.board, cell, way).is_some_and(is_blank))
    }

    fn find_supports(&self) -> Vec<Direction> {
        let mut states = indexmap::IndexSet::from([self.model.start.clone()]);
        let mut expanded = 0;
        while expanded < states.len() && states.len() < STATES_SAMPLED {
            let successors = self.model.successors(&states[expanded]).unwrap_or_default();
            states.extend(successors.into_iter().map(|(_, next, _)| next));
            expanded += 1;
        }
        let is_seen = |way: Direction| states.iter().any(|state| self.has_blank_beside(state, way));
        // One piece, or a few states, would show only that this level is cramped.
        let is_enough_evidence = states.len() >= 20
            && self.material.iter().filter(|&&held| self.is_mobile[held as usize]).count() >= 4;
        let ways = self.model.board.shape.directions().iter().copied();
        ways.filter(|&way| is_enough_evidence && !is_seen(way) && is_seen(way.opposite())).collect()
    }
}

/// Whether no follow-up would change the state.
pub fn is_at_rest(model: &Model, state: &State) -> bool {
    shared_stages(model).iter().all(|&stage| model.run_round(&mut state.clone(), stage, 0) == Ok(false))
}

/// Where pieces go two cells at a time, the board is rooms with walls or doors between them. Those are a zone each,
/// and the posts at their corners stay.
fn zones(model: &Model, is_frame: &[bool], is_mobile: &[bool]) -> Vec<Option<u8>> {
    let board = &model.board;
    let spread = |rewrite: &Move| {
        let changes = rewrite.changes().filter(|write| write.var < model.cell_count());
        let pairs = changes.map(|write| board.point(write.var)).tuple_windows();
        pairs.fold(0, |stride: i64, ((x, y), (next_x, next_y))| stride.gcd(&(next_x - x)).gcd(&(next_y - y)))
    };
    let stride = model.rewrites().map(spread).fold(0, |stride, spread| stride.gcd(&spread));
    let mobile = (0..model.cell_count()).filter(|&cell| is_mobile[model.start.values[cell] as usize]);
    let phase = |cell: Var| {
        let (x, y) = board.point(cell);
        (x % stride.max(1), y % stride.max(1))
    };
    let room = mobile.map(phase).all_equal_value().ok();
    let zone = |cell: Var| match (room, phase(cell)) {
        _ if is_frame[cell] => None,
        (Some((room_x, room_y)), (x, y)) if x != room_x && y != room_y => None,
        (Some(room), place) if place != room => Some(1),
        _ => Some(0),
    };
    (0..model.cell_count()).map(zone).collect()
}

/// The stages that follow every move alike, such as gravity. Those that are a rule's whole effect are the player's.
fn shared_stages(model: &Model) -> Vec<StageId> {
    let Some(first) = model.moves.first() else { return Vec::new() };
    let is_a_rules_own = |stage: StageId| {
        let step = model.follow_ups.stages[stage]
            .rewrites()
            .next()
            .map(|rewrite| rewrite.label.rule - model.rules.len());
        step.is_some_and(|step| {
            model.rules.iter().any(|rule| rule.span.contains(&model.follow_ups.written[step].span.start))
        })
    };
    let is_shared = |&stage: &StageId| {
        let is_own = is_a_rules_own(stage);
        model.moves.iter().all(|each| each.stages.contains(&stage) && !(is_own && each.writes.is_empty()))
    };
    first.stages.iter().copied().filter(is_shared).collect()
}
