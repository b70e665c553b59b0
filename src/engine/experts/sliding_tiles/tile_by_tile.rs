//! Any solution for sliding tiles, found as a person would: one tile at a time, from the far corner inward.
//!
//! Each stage is a small search that follows only the hole and the next tile, and leaves placed tiles
//! alone. Where that fails, as at the end of a row, the nearest placed tiles join in and are put back.

use std::cmp::Reverse;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::engine::analysis::goal_states::goal_states;
use crate::engine::budget::Limit;
use crate::engine::search::{Edge, Ending, Guarantee, Halt, Meter, Pruner, Run, Space, Unobserved, astar};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn, require};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::{PackedState, TwoWordState};
use crate::engine::task::tokens::sliding_tiles::{SlidingTiles, Slot};
use crate::language::model::{Cost, MoveId, State, Value};

/// The most goal states that are tried in turn. One is not enough, since parity rules out half of them.
const MAX_GOALS: usize = 24;

/// What stands for every hole but the one that does the carrying.
const SPARE_HOLE: Value = -1;

/// The most placed tiles that a stage may disturb, and the states that it may generate with each number.
const MAX_DISTURBED: usize = 8;
const MAX_STATES_PER_TRY: u64 = 50_000;

/// The moves that it takes to bring a tile one step along, when the hole must walk round it.
const MOVES_PER_STEP: Cost = 5;

pub struct TileByTile;

impl Method for TileByTile {
    fn name(&self) -> &'static str {
        "Placing one tile at a time"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let facts = &request.facts;
        let sliding =
            facts.sliding_tiles().ok_or("the moves are not all a hole trading places with a tile")?;
        let is_free =
            !sliding.has_loose_never && sliding.edges.iter().all(|edge| !edge.costs.contains(&None));
        require(is_free && sliding.is_two_way(), "not every tile can go everywhere")?;
        require(request.options.limits.max_depth.is_none(), "it would not keep within the depth limit")?;
        let goals = goal_states(facts.relaxed(), facts.counts(), MAX_GOALS)
            .ok_or("the goal allows too many states to list")?;
        let reason = "placing the tiles one at a time gives a long solution, but on a board of any size";
        Ok(Offer::new(Role::LastResort, reason, TileByTileSolver { request, sliding, goals }))
    }
}

struct TileByTileSolver<'a> {
    request: &'a Request<'a>,
    sliding: &'a SlidingTiles,
    /// The goal states that have not been tried yet.
    goals: Vec<State>,
}

impl TileByTileSolver<'_> {
    /// The symbol on each slot, with all holes but the first marked as spare.
    fn board(&self, state: &State) -> Vec<Value> {
        let mut board = self.sliding.cells.iter().map(|&cell| state.values[cell]).collect_vec();
        for hole in board.iter_mut().filter(|symbol| **symbol == self.sliding.hole).skip(1) {
            *hole = SPARE_HOLE;
        }
        board
    }
}

impl Solver for TileByTileSolver<'_> {
    fn label(&self) -> Label {
        Label { strategy: Strategy::AStar, heuristic: None }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        let facts = &self.request.facts;
        let goal = self.goals.pop().ok_or(Limit::Incomplete)?;
        let steps =
            in_stages(self.sliding, self.board(&facts.relaxed().model.start), &self.board(&goal), meter)?
                .ok_or(Halt::Yielded)?;
        self.goals.clear();
        let moves = self.sliding.moves_along(&facts.relaxed().model, steps.into_iter());
        let notes = vec!["The tiles were placed one at a time, each by a search of its own.".to_owned()];
        Ok(Turn::Provisional(Answer { notes, ..Answer::of(facts, Ending::Found(moves, Guarantee::None)) }))
    }
}

/// Places the tiles one by one. Returns the hole's steps, or `None` if a stage fails.
fn in_stages(
    sliding: &SlidingTiles,
    mut board: Vec<Value>,
    goal: &[Value],
    meter: &mut Meter,
) -> Result<Option<Vec<(Slot, Slot)>>, Halt> {
    let slots = || (0..goal.len()).map(|slot| slot as Slot);
    let distances = sliding.distances();
    let all_exits = slots().map(|slot| sliding.exits(slot).collect_vec()).collect_vec();
    let distance = |first: Slot, second: Slot| distances[first as usize][second as usize];
    let find_hole = |board: &[Value]| slots().find(|&slot| board[slot as usize] == sliding.hole).unwrap_or(0);
    let hole_goal = find_hole(goal);
    let mut placed: Vec<Slot> = Vec::new();
    let mut hole_steps = Vec::new();

    // A dead end is filled at once, since no tile could be fetched out of it later.
    let next_target = |placed: &[Slot]| {
        let exits = |slot: Slot| all_exits[slot as usize].iter().filter(|to| !placed.contains(to)).count();
        let open = slots().filter(|slot| *slot != hole_goal && !placed.contains(slot));
        open.min_by_key(|&slot| (exits(slot) > 1, Reverse(distance(hole_goal, slot))))
    };
    while let Some(target) = next_target(&placed) {
        let candidates =
            slots().filter(|slot| board[*slot as usize] == goal[target as usize] && !placed.contains(slot));
        let Some(tile) = candidates.min_by_key(|&slot| distance(slot, target)) else { return Ok(None) };
        placed.sort_by_cached_key(|&slot| distance(slot, target).min(distance(slot, tile)));
        let mut splits = (0..=MAX_DISTURBED.min(placed.len())).map(|disturbed| placed.split_at(disturbed));
        // Each try lets the stage disturb one more of the nearest placed tiles.
        let steps = loop {
            let Some((disturbed, fixed)) = splits.next() else { return Ok(None) };
            let stage = Stage {
                exits: &all_exits,
                distances: &distances,
                start: [find_hole(&board), tile].iter().chain(disturbed).copied().collect(),
                targets: [target].iter().chain(disturbed).copied().collect(),
                is_fixed: slots().map(|slot| fixed.contains(&slot)).collect(),
            };
            meter.restart(MAX_STATES_PER_TRY);
            match astar(&mut Run::new(&stage, meter, &mut Unobserved)) {
                Ok(Ending::Found(steps, _)) => break steps,
                Ok(Ending::Exhausted) | Err(Halt::Yielded) => {}
                Err(halt) => return Err(halt),
            }
        };
        for to in steps {
            let from = find_hole(&board);
            if board[to] != SPARE_HOLE {
                hole_steps.push((from, to as Slot));
            }
            board.swap(from.into(), to);
        }
        placed.push(target);
    }
    Ok(Some(hole_steps))
}

/// A state is the hole's slot, then the slot of each tile that is followed. A move is the slot stepped to.
struct Stage<'a> {
    exits: &'a [Vec<Slot>],
    distances: &'a [Vec<u8>],
    start: SmallVec<[Slot; 16]>,
    targets: Vec<Slot>,
    is_fixed: Vec<bool>,
}

impl Stage<'_> {
    fn slots<'s>(&self, state: &'s TwoWordState) -> &'s [Slot] {
        &bytemuck::cast_slice(state.as_slice())[..self.start.len()]
    }
}

fn state_of(slots: impl Iterator<Item = Slot>) -> TwoWordState {
    let mut words = [0; 2];
    for (byte, slot) in bytemuck::cast_slice_mut(&mut words).iter_mut().zip(slots) {
        *byte = slot;
    }
    TwoWordState::from_slice(&words)
}

impl Space for Stage<'_> {
    type State = TwoWordState;

    fn start(&self) -> Self::State {
        state_of(self.start.iter().copied())
    }

    fn is_goal(&self, state: &Self::State) -> Result<bool, Halt> {
        Ok(self.slots(state)[1..] == self.targets)
    }

    fn successors(&self, state: &Self::State, edges: &mut Vec<Edge<Self::State>>) -> Result<(), Halt> {
        let state = self.slots(state);
        let from = state[0];
        for &to in self.exits[from as usize].iter().filter(|&&to| !self.is_fixed[to as usize]) {
            let swapped = state.iter().map(|&slot| {
                if slot == from {
                    to
                } else if slot == to {
                    from
                } else {
                    slot
                }
            });
            edges.push(Edge { by: to.into(), cost: 1, state: state_of(swapped) });
        }
        Ok(())
    }

    /// This is not admissible: it guesses at the hole's detours, to keep the search small.
    fn estimate(&self, state: &Self::State) -> Result<Option<Cost>, Halt> {
        let state = self.slots(state);
        let distance =
            |first: Slot, second: Slot| Cost::from(self.distances[first as usize][second as usize]);
        let misplaced = || state[1..].iter().zip(&self.targets).filter(|(slot, target)| slot != target);
        let fetching = misplaced().map(|(&slot, _)| distance(state[0], slot)).min().unwrap_or(0);
        Ok(Some(
            fetching
                + MOVES_PER_STEP * misplaced().map(|(&slot, &target)| distance(slot, target)).sum::<Cost>(),
        ))
    }

    fn rules_out(&self, _: &Self::State) -> Option<Pruner> {
        None
    }

    fn is_redundant(&self, _: MoveId, _: MoveId) -> bool {
        false
    }

    fn state_bytes(&self) -> usize {
        size_of::<Self::State>()
    }
}
