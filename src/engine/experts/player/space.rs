//! The state space of macro moves, with the bounds and the dead-end test of a [`Game`].
//!
//! Where walking is free, or any solution will do, all the positions that plain steps join are as good as each other, so the
//! first stands for them all. A last macro move walks to wherever the goal wants the player.

use std::sync::Arc;

use super::atoms::Atom;
use super::game::{Game, Walking};
use super::projection::Assignment;
use super::walks::{Reach, Walks};
use crate::engine::heuristic::inadmissible::goal_count;
use crate::engine::search::{Halt, Work};
use crate::engine::solver::spaces::{ExpertSpace, PartialExpansion, Progress, WidthSpace};
use crate::engine::successors::{Bits, Layout, PackedState, WideState, accelerated, with_bits};
use crate::language::model::{Cost, MoveId};

struct MacroSpace<'a, const N: usize> {
    game: &'a Game,
    walking: &'a Walking,
    walks: Walks<'a, N>,
    goal_positions: Bits<N>,
    merges_regions: bool,
}

pub fn over_macro_moves<'a>(
    game: &'a Game,
    walking: &'a Walking,
    folds: bool,
    is_for_any: bool,
) -> Arc<dyn WidthSpace + Send + 'a> {
    let Walking { positions, moves, goal_positions } = walking;
    let merges_regions =
        (is_for_any || moves.step_cost == Some(0)) && moves.step_count() > 0 && moves.are_steps_two_way();
    let is_usual_ground = |atom| game.scenes.is_usual_ground(&game.atoms, atom);
    with_bits!(positions.list.len(), N => {
        let walks = Walks::new(&game.atoms, game.generator(), (positions, moves), is_usual_ground, folds);
        let goal_positions = goal_positions.iter().copied().collect();
        Arc::new(MacroSpace::<N> { game, walking, walks, goal_positions, merges_regions })
    })
}

impl<const N: usize> MacroSpace<'_, N> {
    /// The label of the last walk. Any other is the number of an action.
    fn last_walk(&self) -> usize {
        self.walking.moves.actions.len()
    }

    #[inline(always)]
    fn position_in(&self, state: &[u64]) -> Option<usize> {
        self.walking.positions.of(self.game.scene(state).player?)
    }

    #[inline(always)]
    fn list_children(&self, state: &[u64], expansion: &mut PartialExpansion) -> Result<(), Halt> {
        let scene = self.game.scene(state);
        let Some(origin) = scene.player.and_then(|atom| self.walking.positions.of(atom)) else {
            return Ok(());
        };
        // A child is queued without its tour, so that is the likelier of the two bounds to put it off.
        let Some((tour, _)) = self.game.tour(state, &scene).filter(|tour| expansion.is_in_turn(tour.0))
        else {
            return Ok(());
        };
        let Some(abstracted) = self.game.abstract_bound(&scene) else { return Ok(()) };
        let Some(assignment) = self.game.projection.assign(&scene) else { return Ok(()) };
        let bound = tour.max(abstracted).max(assignment.cost());
        if !expansion.is_in_turn(bound) {
            return Ok(());
        }
        let rest = self.walks.lifted(state, origin);
        let emit = &mut |action, cost: Cost, child: WideState, changes: &[(Atom, Atom)]| {
            if let Some(h) = self.bound_after(&assignment, changes) {
                let child = if self.merges_regions { self.in_first_position(child) } else { child };
                // What the parent needs at least, less the cost of this move, the child still needs.
                expansion.push(child.as_slice(), action, cost, h.max(bound.saturating_sub(cost)));
            }
        };
        let mut reach = Reach::NOWHERE;
        self.walks.walk(&rest, &scene.things, origin, &mut reach, emit)?;
        self.walks.act(&rest, &scene.things, origin, &reach, emit)?;
        if assignment.cost().max(abstracted) == 0
            && let Some(position) = self.nearest_goal(&rest, &reach)
        {
            expansion.push(
                self.walks.placed(&rest, position).as_slice(),
                self.last_walk(),
                reach.cost(position),
                0,
            );
        }
        Ok(())
    }

    /// A quick bound for a child, from the old and the new atoms of the variables that differ. `None` if it is a dead end.
    #[inline(always)]
    fn bound_after(&self, parent: &Assignment, changes: &[(Atom, Atom)]) -> Option<Cost> {
        let Game { projection, freeze, .. } = self.game;
        let difference = projection.difference(changes);
        let h = projection.after(parent, &difference)?;
        let tokens = &parent.tokens;
        for &moved in &difference.gained {
            if freeze.may_be_frozen(moved, tokens)
                && freeze.is_deadlock(&difference.applied_to(tokens), moved)
            {
                return None;
            }
        }
        Some(h)
    }

    #[inline(never)]
    fn in_first_position(&self, state: WideState) -> WideState {
        let scene = self.game.scene(state.as_slice());
        let Some(position) = scene.player.and_then(|atom| self.walking.positions.of(atom)) else {
            return state;
        };
        let rest = self.walks.lifted(state.as_slice(), position);
        self.walks.placed(&rest, self.walks.first_in_region(&scene.things, position))
    }

    /// The cheapest position within reach that makes a goal. Of those that the goal cannot tell apart, one is tried.
    #[inline(never)]
    fn nearest_goal(&self, rest: &WideState, reach: &Reach<N>) -> Option<usize> {
        let elsewhere =
            (reach.positions - self.goal_positions).iter().min_by_key(|&position| reach.cost(position));
        let candidates = (reach.positions & self.goal_positions).iter().chain(elsewhere);
        let goals = candidates.filter(|&position| self.is_goal(self.walks.placed(rest, position).as_slice()));
        goals.min_by_key(|&position| reach.cost(position))
    }
}

impl<const N: usize> ExpertSpace for MacroSpace<'_, N> {
    fn start(&self) -> Vec<u64> {
        self.game.atoms.layout.pack::<WideState>(&self.game.task.model.start).as_slice().to_vec()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.game.generator().is_goal(&WideState::from_slice(state)).is_ok_and(|is_goal| is_goal)
    }

    fn expand(&self, state: &[u64], expansion: &mut PartialExpansion) -> Result<(), Halt> {
        accelerated(
            #[inline(always)]
            || self.list_children(state, expansion),
        )
    }

    /// The moves of the game's own task, with each walk written out.
    fn real_moves(&self, labels: &[usize]) -> Vec<MoveId> {
        let mut state = WideState::from_slice(&self.start());
        let mut moves = Vec::new();
        let mut walk =
            |state: WideState, wanted: &dyn Fn(&WideState, usize) -> bool, then: Option<MoveId>| {
                let Some(origin) = self.position_in(state.as_slice()) else { return state };
                let (steps, state) = self.walks.path(state, origin, wanted);
                moves.extend(steps.into_iter().chain(then));
                let after = then.and_then(|id| self.game.generator().apply_matched(&state, id).ok()?);
                after.map_or(state, |(next, _)| next)
            };
        for action in labels.iter().filter_map(|&label| self.walking.moves.actions.get(label)) {
            state = walk(state, &|_, position| position == action.from, Some(action.id));
        }
        walk(state, &|state, _| self.is_goal(state.as_slice()), None);
        moves
    }

    fn work_per_state(&self) -> Work {
        (200 + 2 * self.walking.positions.list.len()) as Work
    }
}

impl<const N: usize> WidthSpace for MacroSpace<'_, N> {
    fn layout(&self) -> &Layout {
        &self.game.atoms.layout
    }

    fn progress(&self, state: &[u64]) -> Option<Progress> {
        let scene = self.game.scene(state);
        let (tour, open) = self.game.tour(state, &scene)?;
        // A goal that gives no landmarks, such as a score, is counted by what it still lacks.
        let unmet = match self.game.landmarks.count {
            0 => goal_count(&self.game.task.model, &self.layout().unpack(&WideState::from_slice(state))),
            _ => open as Cost,
        };
        let distance =
            self.game.projection.assign(&scene)?.cost() + tour + self.game.abstract_bound(&scene)?;
        Some(Progress { unmet, distance })
    }
}
