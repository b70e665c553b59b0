//! A lifted puzzle as a state space. A state is its differences from the start, and a search knows it by a number.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use itertools::Itertools;

use crate::engine::budget::{Lease, Limit};
use crate::engine::heuristic::lifted_distance::LiftedDistance;
use crate::engine::search::{Edge, Halt, Reversible, Space, Weight};
use crate::engine::solver::Request;
use crate::engine::successors::{Differences, Faulted, PlaneBoard, Watchlist};
use crate::language::model::{Cost, Model, MoveId, PlacedMove, Schema, State};

pub enum SparseHeuristic<'a> {
    Zero,
    Distance(LiftedDistance<'a>),
    /// The position of one of the file's own.
    Authors(usize),
}

pub struct SparseSpace<'a> {
    model: &'a Model,
    /// In the order in which their moves are tried.
    schemas: Vec<&'a (Schema, Range<MoveId>)>,
    goals: Watchlist<'a>,
    nevers: Watchlist<'a>,
    counts_moves: bool,
    pub heuristic: SparseHeuristic<'a>,
    pub weight: Weight,
    pub board: RefCell<PlaneBoard<'a>>,
    store: RefCell<Store>,
}

/// All the states that have been generated, each under its position.
struct Store {
    states: IndexSet<Differences, FixedState>,
    /// What the longer lists of differences take.
    heap_bytes: usize,
    memory: Lease,
}

impl Store {
    fn number(&mut self, differences: Differences) -> Result<u64, Limit> {
        let bytes = if differences.spilled() { size_of_val(&differences[..]) + 16 } else { 0 };
        let (number, is_new) = self.states.insert_full(differences);
        if is_new {
            self.heap_bytes += bytes;
            self.memory.cover(self.heap_bytes + self.states.capacity() * (size_of::<Differences>() + 24))?;
        }
        Ok(number as u64)
    }
}

impl<'a> SparseSpace<'a> {
    pub fn new(request: &'a Request<'a>) -> Self {
        let model = request.facts.compiled;
        let ranks = request.facts.rule_ranks();
        let rank = |(schema, _): &&(Schema, _)| ranks.get(schema.prototype.label.rule).copied();
        let mut states = IndexSet::default();
        states.insert(Differences::new());
        Self {
            model,
            schemas: model.moves.schemas().iter().sorted_by_cached_key(rank).collect(),
            goals: Watchlist::of_goals(model),
            nevers: Watchlist::of_nevers(model),
            counts_moves: request.options.fewest_moves,
            heuristic: SparseHeuristic::Zero,
            weight: Weight::ONE,
            board: RefCell::new(PlaneBoard::new(model)),
            store: RefCell::new(Store { states, heap_bytes: 0, memory: request.facts.budget.empty_lease() }),
        }
    }

    pub fn unpack(&self, state: u64) -> State {
        self.on_board(state, |board| board.state().clone())
    }

    fn on_board<T>(&self, state: u64, read: impl FnOnce(&mut PlaneBoard<'a>) -> T) -> T {
        let mut board = self.board.borrow_mut();
        board.load(&self.store.borrow().states[state as usize]);
        read(&mut board)
    }

    fn fault(&self, state: u64) -> Halt {
        Halt::Fault(Box::new(self.unpack(state)))
    }

    /// Whether one of the conditions holds. The board is loaded only if there is one to check.
    fn any_holds(
        list: &Watchlist,
        differences: &Differences,
        board: &mut PlaneBoard,
    ) -> Result<bool, Faulted> {
        for condition in list.candidates(differences) {
            board.load(differences);
            if condition.holds(board)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Where a move whose tests pass leads, and its cost. `None` if it is not allowed.
    fn attempt(
        &self,
        board: &mut PlaneBoard,
        parent: &Differences,
        PlacedMove { prototype, placement, .. }: PlacedMove,
    ) -> Result<Option<(Differences, Cost)>, Faulted> {
        board.load(parent);
        let Some((changes, mut cost)) = self.model.changes_at(board, prototype, placement)? else {
            return Ok(None);
        };
        let mut child = board.differences_after(&changes);
        if !prototype.stages.is_empty() {
            board.load(&child);
            cost = cost.checked_add(board.follow_up(&prototype.stages)?).ok_or(Faulted)?;
            child = board.differences().clone();
        }
        if child == *parent || Self::any_holds(&self.nevers, &child, board)? {
            return Ok(None);
        }
        Ok(Some((child, if self.counts_moves { 1 } else { cost })))
    }
}

impl Space for SparseSpace<'_> {
    type State = u64;

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&self, &state: &u64) -> Result<bool, Halt> {
        let is_goal = Self::any_holds(
            &self.goals,
            &self.store.borrow().states[state as usize],
            &mut self.board.borrow_mut(),
        );
        is_goal.map_err(|Faulted| self.fault(state))
    }

    fn successors(&self, &state: &u64, edges: &mut Vec<Edge<u64>>) -> Result<(), Halt> {
        let mut matches = smallvec::SmallVec::<[PlacedMove; 8]>::new();
        let parent = self.on_board(state, |board| {
            for schema in &self.schemas {
                let _ = board.for_each_place(schema, &mut |placed| {
                    matches.push(placed);
                    ControlFlow::Continue(())
                });
            }
            board.differences().clone()
        });
        for placed in matches {
            let attempt = self.attempt(&mut self.board.borrow_mut(), &parent, placed);
            if let Some((child, cost)) = attempt.map_err(|Faulted| self.fault(state))? {
                edges.push(Edge { by: placed.id, cost, state: self.store.borrow_mut().number(child)? });
            }
        }
        Ok(())
    }

    fn estimate(&self, &state: &u64) -> Result<Option<Cost>, Halt> {
        let h = match &self.heuristic {
            SparseHeuristic::Zero => Some(0),
            SparseHeuristic::Distance(distance) => self.on_board(state, |board| distance.estimate(board)),
            SparseHeuristic::Authors(index) => {
                let value =
                    self.on_board(state, |board| self.model.heuristics[*index].value.evaluate_number(board));
                Some(value.map_err(|_| self.fault(state))?.max(0) as Cost)
            }
        };
        Ok(h.map(|h| self.weight.times(h)))
    }
}

/// Schemas are not run backward, so the method that uses this space declines a search from both ends.
impl Reversible for SparseSpace<'_> {
    fn predecessors(&self, _: &u64, _: &mut Vec<Edge<u64>>) {}
}
