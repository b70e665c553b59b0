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
use crate::engine::successors::{Pair, Words};
use crate::engine::task::tokens::sliding_tiles::{SlidingTiles, Slot};
use crate::language::model::{Cost, MoveId, State, Value};

/// Parity rules out half of the goal states, so it tries each, if there are no more than this.
const MOST_GOALS: usize = 24;

/// What stands for every hole but the one that does the carrying.
const SPARE_HOLE: Value = -1;

/// The most placed tiles that a stage may disturb, and the states that it may generate with each number.
const MOST_DISTURBED: usize = 8;
const EFFORT: u64 = 50_000;

/// The moves that it takes to bring a tile one step along, when the hole must walk round it.
const MOVES_PER_STEP: Cost = 5;

pub struct TileByTile;

impl Method for TileByTile {
    fn name(&self) -> &'static str {
        "Placing one tile at a time"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let facts = &request.facts;
        let trades =
            facts.sliding_tiles().ok_or("the moves are not all a hole trading places with a tile")?;
        let is_free = !trades.has_loose_never && trades.edges.iter().all(|edge| !edge.costs.contains(&None));
        require(is_free && trades.is_two_way(), "not every tile can go everywhere")?;
        require(request.options.limits.max_depth.is_none(), "it would not keep within the depth limit")?;
        let goals = goal_states(&facts.relaxed, facts.counts(), MOST_GOALS)
            .ok_or("the goal allows too many states to list")?;
        let reason = "placing the tiles one at a time gives a long solution, but on a board of any size";
        Ok(Offer::new(Role::LastResort, reason, Placer { request, trades, goals }))
    }
}

struct Placer<'a> {
    request: &'a Request<'a>,
    trades: &'a SlidingTiles,
    /// Those that have not been tried.
    goals: Vec<State>,
}

impl Placer<'_> {
    fn board(&self, state: &State) -> Vec<Value> {
        let mut board = self.trades.cells.iter().map(|&cell| state.values[cell]).collect_vec();
        board
            .iter_mut()
            .filter(|symbol| **symbol == self.trades.hole)
            .skip(1)
            .for_each(|hole| *hole = SPARE_HOLE);
        board
    }
}

impl Solver for Placer<'_> {
    fn label(&self) -> Label {
        Label { strategy: Strategy::AStar, heuristic: None }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        let facts = &self.request.facts;
        let goal = self.goals.pop().ok_or(Limit::Incomplete)?;
        let steps =
            in_stages(self.trades, self.board(&facts.relaxed.model.start), &self.board(&goal), meter)?
                .ok_or(Halt::Yielded)?;
        self.goals.clear();
        let moves = self.trades.moves_along(&facts.relaxed.model, steps.into_iter());
        let notes = vec!["The tiles were placed one at a time, each by a search of its own.".to_owned()];
        Ok(Turn::Provisional(Answer { notes, ..Answer::of(facts, Ending::Found(moves, Guarantee::None)) }))
    }
}

/// The hole's steps, or `None` if a stage fails.
fn in_stages(
    trades: &SlidingTiles,
    mut board: Vec<Value>,
    goal: &[Value],
    meter: &mut Meter,
) -> Result<Option<Vec<(Slot, Slot)>>, Halt> {
    let slots = || (0..goal.len()).map(|slot| slot as Slot);
    let distances = trades.distances();
    let all_exits = slots().map(|slot| trades.exits(slot).collect_vec()).collect_vec();
    let apart = |first: Slot, second: Slot| distances[first as usize][second as usize];
    let find_hole = |board: &[Value]| slots().find(|&slot| board[slot as usize] == trades.hole).unwrap_or(0);
    let home = find_hole(goal);
    let mut placed: Vec<Slot> = Vec::new();
    let mut way = Vec::new();

    // A dead end is filled at once, since no tile could be fetched out of it later.
    let next_target = |placed: &[Slot]| {
        let exits = |slot: Slot| all_exits[slot as usize].iter().filter(|to| !placed.contains(to)).count();
        let open = slots().filter(|slot| *slot != home && !placed.contains(slot));
        open.min_by_key(|&slot| (exits(slot) > 1, Reverse(apart(home, slot))))
    };
    while let Some(target) = next_target(&placed) {
        let candidates =
            slots().filter(|slot| board[*slot as usize] == goal[target as usize] && !placed.contains(slot));
        let Some(tile) = candidates.min_by_key(|&slot| apart(slot, target)) else { return Ok(None) };
        placed.sort_by_key(|&slot| apart(slot, target).min(apart(slot, tile)));
        let mut tries = (0..=MOST_DISTURBED.min(placed.len())).map(|disturbed| placed.split_at(disturbed));
        let steps = loop {
            let Some((disturbed, fixed)) = tries.next() else { return Ok(None) };
            let stage = Stage {
                exits: &all_exits,
                distances: &distances,
                start: [find_hole(&board), tile].iter().chain(disturbed).copied().collect(),
                targets: [target].iter().chain(disturbed).copied().collect(),
                is_fixed: slots().map(|slot| fixed.contains(&slot)).collect(),
            };
            meter.restart(EFFORT);
            match astar(&mut Run::new(&stage, meter, &mut Unobserved)) {
                Ok(Ending::Found(steps, _)) => break steps,
                Ok(Ending::Exhausted) | Err(Halt::Yielded) => {}
                Err(halt) => return Err(halt),
            }
        };
        for to in steps {
            let from = find_hole(&board);
            if board[to] != SPARE_HOLE {
                way.push((from, to as Slot));
            }
            board.swap(from.into(), to);
        }
        placed.push(target);
    }
    Ok(Some(way))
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
    fn slots<'s>(&self, state: &'s Pair) -> &'s [Slot] {
        &bytemuck::cast_slice(state.as_slice())[..self.start.len()]
    }
}

fn state_of(slots: impl Iterator<Item = Slot>) -> Pair {
    let mut words = [0; 2];
    bytemuck::cast_slice_mut(&mut words).iter_mut().zip(slots).for_each(|(byte, slot)| *byte = slot);
    Pair::from_slice(&words)
}

impl Space for Stage<'_> {
    type State = Pair;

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
            let traded = state.iter().map(|&slot| {
                if slot == from {
                    to
                } else if slot == to {
                    from
                } else {
                    slot
                }
            });
            edges.push(Edge { by: to.into(), cost: 1, state: state_of(traded) });
        }
        Ok(())
    }

    fn estimate(&self, state: &Self::State) -> Result<Option<Cost>, Halt> {
        let state = self.slots(state);
        let apart = |first: Slot, second: Slot| Cost::from(self.distances[first as usize][second as usize]);
        let astray = || state[1..].iter().zip(&self.targets).filter(|(slot, target)| slot != target);
        let fetching = astray().map(|(&slot, _)| apart(state[0], slot)).min().unwrap_or(0);
        Ok(Some(
            fetching + MOVES_PER_STEP * astray().map(|(&slot, &target)| apart(slot, target)).sum::<Cost>(),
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
