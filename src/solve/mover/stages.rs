//! Any solution for a mover, found as a person would: one tile at a time, from the far corner inward.
//!
//! Each stage is a small search that follows only the mover and the next tile, and leaves placed tiles
//! alone. Where that fails, as at the end of a row, the nearest placed tiles join in and are put back.

use std::cmp::Reverse;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::analysis::mover::{Mover, Slot};
use crate::model::{Cost, MoveId, Value};
use crate::packed::{Pair, Words};
use crate::search::{Edge, Ending, Halt, Meter, Pruner, Run, Space, Ties, Unobserved, astar};

/// The most placed tiles that a stage may disturb, and the states that it may generate with each number.
const MOST_DISTURBED: usize = 8;
const EFFORT: u64 = 50_000;

/// The moves that it takes to bring a tile one step along, when the mover must walk round it.
const MOVES_PER_STEP: Cost = 5;

/// The slots that the mover steps to, or `None` if a stage fails. The mover must be two-way.
pub fn in_stages(
    mover: &Mover,
    mut board: Vec<Value>,
    goal: &[Value],
    meter: &mut Meter,
) -> Result<Option<Vec<Slot>>, Halt> {
    let slots = || (0..goal.len()).map(|slot| slot as Slot);
    let distances = slots().map(|slot| mover.distances_from(slot)).collect_vec();
    let apart = |first: Slot, second: Slot| distances[first as usize][second as usize];
    let find_mover =
        |board: &[Value]| slots().find(|&slot| board[slot as usize] == mover.symbol).unwrap_or(0);
    let home = find_mover(goal);
    let (mut placed, mut way) = (Vec::<Slot>::new(), Vec::new());

    // A dead end is filled at once, since no tile could be fetched out of it later.
    let next_target = |placed: &[Slot]| {
        let exits = |slot: Slot| mover.steps[slot as usize].iter().filter(|to| !placed.contains(to)).count();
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
                mover,
                distances: &distances,
                start: [find_mover(&board), tile].iter().chain(disturbed).copied().collect(),
                targets: [target].iter().chain(disturbed).copied().collect(),
                is_fixed: slots().map(|slot| fixed.contains(&slot)).collect(),
            };
            meter.allow(EFFORT);
            match astar(&mut Run::new(&stage, meter, &mut Unobserved), Ties::Deepest) {
                Ok(Ending::Found(steps, _)) => break steps,
                Ok(Ending::Exhausted) | Err(Halt::Yielded) => {}
                Err(halt) => return Err(halt),
            }
        };
        for to in steps {
            let from = find_mover(&board);
            board.swap(from.into(), to);
            way.push(to as Slot);
        }
        placed.push(target);
    }
    Ok(Some(way))
}

/// A state is the mover's slot, then the slot of each tile that is followed. A move is the slot stepped to.
struct Stage<'a> {
    mover: &'a Mover,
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
        for &to in self.mover.steps[from as usize].iter().filter(|&&to| !self.is_fixed[to as usize]) {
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
