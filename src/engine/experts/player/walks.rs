//! Macro moves: the cheapest walk of the player, and the action that ends it.
//!
//! A walk is any run of moves after which only the player's position differs. The walks from a state are found by Dijkstra's
//! algorithm over the positions. Plain steps advance a whole layer at a time, as a set of bits. Any other move is made on the
//! packed state, with its guard and its follow-ups, and its result shows whether it was part of a walk.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::atoms::{Atom, Atoms};
use super::positions::Positions;
use super::steps::{Action, Moves};
use crate::engine::search::Halt;
use crate::engine::successors::{Bits, PackedState, SuccessorGenerator, WideState};
use crate::language::model::{Cost, MoveId};

pub struct Walks<'a, const N: usize> {
    atoms: &'a Atoms,
    generator: &'a SuccessorGenerator,
    positions: &'a Positions,
    moves: &'a Moves,
    folds: bool,
    /// By position: where the plain steps lead.
    neighbours: Vec<Bits<N>>,
    /// The positions that can be stepped onto if nothing is on the board.
    open: Bits<N>,
    /// By atom: the positions in its cell, and those of them whose ground it is.
    covers: Vec<(Bits<N>, Bits<N>)>,
    has_untriggered: Bits<N>,
}

/// Where the player can walk, and at what cost.
pub struct Reach<const N: usize> {
    pub positions: Bits<N>,
    /// Those that some move leads to which is not a plain step.
    by_other_moves: Bits<N>,
    costs: [[Cost; 64]; N],
}

impl<const N: usize> Reach<N> {
    pub const NOWHERE: Self = Self { positions: Bits::NONE, by_other_moves: Bits::NONE, costs: [[0; 64]; N] };

    #[inline(always)]
    pub fn cost(&self, position: usize) -> Cost {
        self.costs.as_flattened()[position]
    }
}

/// Takes the number of an action, the cost of the whole macro move, the state after it, and the atoms that it changes.
pub trait Emit: FnMut(usize, Cost, WideState, &[(Atom, Atom)]) {}

impl<F: FnMut(usize, Cost, WideState, &[(Atom, Atom)])> Emit for F {}

impl<'a, const N: usize> Walks<'a, N> {
    /// `is_usual_ground` says which atoms a list of the things on the board leaves out.
    pub fn new(
        atoms: &'a Atoms,
        generator: &'a SuccessorGenerator,
        (positions, moves): (&'a Positions, &'a Moves),
        is_usual_ground: impl Fn(Atom) -> bool,
        folds: bool,
    ) -> Self {
        let all = || 0..positions.list.len();
        let cover = |atom: Atom| {
            let here = atoms.of_variable(atoms.variable(atom)).filter_map(|other| positions.of(other));
            (
                here.clone().collect(),
                here.filter(|&position| positions.list[position].ground == atom).collect(),
            )
        };
        Self {
            atoms,
            generator,
            positions,
            moves,
            folds,
            neighbours: moves.steps.iter().map(|steps| steps.iter().map(|&(to, _)| to).collect()).collect(),
            open: all().filter(|&position| is_usual_ground(positions.list[position].ground)).collect(),
            covers: atoms.all().map(cover).collect(),
            has_untriggered: all().filter(|&position| !moves.untriggered[position].is_empty()).collect(),
        }
    }

    /// The state with the player lifted from its position.
    #[inline(always)]
    pub fn lifted(&self, state: &[u64], position: usize) -> WideState {
        let mut rest = WideState::from_slice(state);
        self.atoms.write(rest.as_mut_slice(), self.positions.list[position].ground);
        rest
    }

    #[inline(always)]
    pub fn placed(&self, rest: &WideState, position: usize) -> WideState {
        let mut state = WideState::from_slice(rest.as_slice());
        self.atoms.write(state.as_mut_slice(), self.positions.list[position].player);
        state
    }

    /// The positions that can be stepped onto, with these things on the board and the player at `origin`.
    #[inline(always)]
    fn free(&self, things: &[Atom], origin: usize) -> Bits<N> {
        let cover = |free: Bits<N>, &atom: &Atom| (free - self.covers[atom].0) | self.covers[atom].1;
        cover(things.iter().fold(self.open, cover), &self.positions.list[origin].ground)
    }

    /// The first position that plain steps lead to. If they are two-way, it can stand for all the others.
    #[inline(always)]
    pub fn first_in_region(&self, things: &[Atom], origin: usize) -> usize {
        Bits::one(origin).flood(&self.neighbours, self.free(things, origin)).first().unwrap_or(origin)
    }

    /// Emits the macro moves that `walk` has not, given what it found.
    #[inline(always)]
    pub fn act(
        &self,
        rest: &WideState,
        things: &[Atom],
        origin: usize,
        reach: &Reach<N>,
        emit: &mut impl Emit,
    ) -> Result<(), Halt> {
        for &thing in things.iter().chain([&self.positions.list[origin].ground]) {
            for &number in &self.moves.triggered[thing] {
                let action = &self.moves.actions[number];
                if reach.positions.has(action.from)
                    && let Some((next, cost)) = self.attempt(rest, number)?
                {
                    let changes = self.changes(rest, origin, action, &next);
                    emit(number, reach.cost(action.from).saturating_add(cost), next, &changes);
                }
            }
        }
        if !self.moves.remote.is_empty() {
            self.try_remote_moves(rest, origin, reach, emit)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn try_remote_moves(
        &self,
        rest: &WideState,
        origin: usize,
        reach: &Reach<N>,
        emit: &mut impl Emit,
    ) -> Result<(), Halt> {
        for (first, ends) in &self.moves.remote {
            let ends = ends.iter().copied().collect::<Bits<N>>() | reach.by_other_moves.with(origin);
            for position in (ends & reach.positions).iter() {
                if let Some((next, cost)) = self.attempt(rest, first + position)? {
                    let changes = self.changes(rest, origin, &self.moves.actions[first + position], &next);
                    emit(first + position, reach.cost(position).saturating_add(cost), next, &changes);
                }
            }
        }
        Ok(())
    }

    /// The old and the new atoms of a macro move, in any pairing. The player's walk counts as one change.
    #[inline(always)]
    fn changes(
        &self,
        rest: &WideState,
        origin: usize,
        action: &Action,
        next: &WideState,
    ) -> SmallVec<[(Atom, Atom); 6]> {
        let mut changes = SmallVec::new();
        match &action.fixed {
            Some(fixed)
                if self.positions.list[origin].is_on_ground
                    && self.positions.list[action.from].is_on_ground =>
            {
                changes.push((self.positions.list[origin].player, self.positions.list[action.from].player));
                for &change in &fixed.changes {
                    changes.push(change);
                }
            }
            _ => self.atoms.for_each_change(
                self.placed(rest, origin).as_slice(),
                next.as_slice(),
                |old, new| changes.push((old, new)),
            ),
        }
        changes
    }

    #[inline(always)]
    fn attempt(&self, rest: &WideState, action: usize) -> Result<Option<(WideState, Cost)>, Halt> {
        let action = &self.moves.actions[action];
        let mut state = self.placed(rest, action.from);
        if !action.pattern.matches(&self.atoms.layout, &state) {
            return Ok(None);
        }
        if let Some(fixed) = &action.fixed {
            for &(word, bits) in &fixed.flips {
                *state.word_mut(word) ^= bits;
            }
            return Ok(Some((state, fixed.cost)));
        }
        self.generator.apply_in_allowed(&state, action.id).map_err(|_| self.fault(&state))
    }

    #[cold]
    pub fn fault(&self, state: &WideState) -> Halt {
        Halt::Fault(Box::new(self.atoms.layout.unpack(state)))
    }

    /// The player's position in a state, if all else is as in `rest`.
    #[inline(always)]
    fn position_if_walked(&self, rest: &WideState, state: &WideState) -> Option<usize> {
        let mut position = None;
        self.atoms.for_each_change(rest.as_slice(), state.as_slice(), |_, new| {
            position = position.or(self.positions.of(new))
        });
        position.filter(|&position| self.lifted(state.as_slice(), position) == *rest)
    }

    /// What a plain step costs in this state, by trying one. `None` if it is refused, or sets something off.
    fn try_a_step(&self, rest: &WideState, free: Bits<N>) -> Option<Cost> {
        let steps = free.iter().flat_map(|from| &self.moves.steps[from]);
        let &(to, action) = steps.into_iter().find(|step| free.has(step.0))?;
        let (next, cost) = self.attempt(rest, action).ok()??;
        (next == self.placed(rest, to)).then_some(cost)
    }

    /// Finds the walks from the state that has this `rest`, these things and the player at `origin`. It emits the untriggered actions that turn out to be more than a part of one.
    #[inline(always)]
    pub fn walk(
        &self,
        rest: &WideState,
        things: &[Atom],
        origin: usize,
        reach: &mut Reach<N>,
        emit: &mut impl Emit,
    ) -> Result<(), Halt> {
        let free = self.free(things, origin);
        let step_cost = self.moves.step_cost.or_else(|| self.try_a_step(rest, free));
        let (steppable, slow) = if step_cost.is_some() {
            (free, self.has_untriggered)
        } else {
            (Bits::NONE, free.with(origin) | self.has_untriggered)
        };

        // The positions that other moves than plain steps lead to, each with its cost.
        let mut waiting = SmallVec::<[(Cost, usize); 16]>::new();
        let (mut layer, mut cost) = (Bits::one(origin), 0);
        while !layer.is_empty() {
            reach.positions = reach.positions | layer;
            let mut next = Bits::NONE;
            layer.for_each(
                #[inline(always)]
                |position| {
                    reach.costs.as_flattened_mut()[position] = cost;
                    next = next | self.neighbours[position];
                },
            );
            if layer.meets(slow) {
                for position in (layer & slow).iter() {
                    self.try_actions(
                        rest,
                        [origin, position],
                        step_cost.is_none(),
                        cost,
                        &mut waiting,
                        emit,
                    )?;
                }
            }
            layer = (next & steppable) - reach.positions;
            cost = cost.saturating_add(step_cost.unwrap_or(0));
            if !waiting.is_empty() {
                reach.by_other_moves = reach.by_other_moves | waiting.iter().map(|entry| entry.1).collect();
                (layer, cost) = cheapest_layer(layer, cost, reach.positions, &mut waiting);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn try_actions(
        &self,
        rest: &WideState,
        [origin, position]: [usize; 2],
        with_steps: bool,
        so_far: Cost,
        waiting: &mut SmallVec<[(Cost, usize); 16]>,
        emit: &mut impl Emit,
    ) -> Result<(), Halt> {
        let steps = self.moves.steps[position].iter().filter(|_| with_steps).map(|step| &step.1);
        for &action in self.moves.untriggered[position].iter().chain(steps) {
            let Some((next, cost)) = self.attempt(rest, action)? else { continue };
            match self.position_if_walked(rest, &next).filter(|_| self.folds) {
                Some(to) => waiting.push((so_far.saturating_add(cost), to)),
                None => {
                    let changes = self.changes(rest, origin, &self.moves.actions[action], &next);
                    emit(action, so_far.saturating_add(cost), next, &changes);
                }
            }
        }
        Ok(())
    }

    /// The moves of the cheapest walk to a state that is `wanted`, and that state. It uses none of the shortcuts above.
    pub fn path(
        &self,
        state: WideState,
        origin: usize,
        wanted: &dyn Fn(&WideState, usize) -> bool,
    ) -> (Vec<MoveId>, WideState) {
        let rest = self.lifted(state.as_slice(), origin);
        let mut arrivals: Vec<Option<Option<(usize, MoveId)>>> = vec![None; self.positions.list.len()];
        let mut queue = BinaryHeap::from([Reverse((0, 0, origin, None))]);
        while let Some(Reverse((cost, length, position, arrival))) = queue.pop() {
            if arrivals[position].is_some() {
                continue;
            }
            arrivals[position] = Some(arrival);
            let here = self.placed(&rest, position);
            if wanted(&here, position) {
                let backward = std::iter::successors(arrival, |&(earlier, _)| arrivals[earlier].flatten());
                let mut moves: Vec<MoveId> = backward.map(|(_, id)| id).collect();
                moves.reverse();
                return (moves, here);
            }
            // A move that faults here is not on the walk that the search found.
            let _ = self.generator.successors(&here, |id, step: Cost, next| {
                if let Some(to) = self.position_if_walked(&rest, &next) {
                    queue.push(Reverse((step.saturating_add(cost), length + 1, to, Some((position, id)))));
                }
            });
        }
        (Vec::new(), state)
    }
}

/// The unreached positions of least cost, among a layer of plain steps and those that wait. The others are left waiting.
fn cheapest_layer<const N: usize>(
    layer: Bits<N>,
    cost: Cost,
    reached: Bits<N>,
    waiting: &mut SmallVec<[(Cost, usize); 16]>,
) -> (Bits<N>, Cost) {
    waiting.retain(|entry| !reached.has(entry.1));
    let least = waiting.iter().map(|entry| entry.0).min().unwrap_or(cost);
    if !layer.is_empty() && cost < least {
        return (layer, cost);
    }
    let mut cheapest = layer;
    if cost > least {
        layer.for_each(|position| waiting.push((cost, position)));
        cheapest = Bits::NONE;
    }
    (cheapest | waiting.iter().filter(|entry| entry.0 == least).map(|entry| entry.1).collect(), least)
}
