//! Making solvable boards, by running the moves backward from the goal.

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::graph::Graph;
use super::space::PackedSpace;
use super::task::{Setback, Task};
use crate::analysis::goal_states::goal_states;
use crate::error::Problem;
use crate::model::State;
use crate::packed::Words;
use crate::search::{Halt, Limit, Reversible, Space};

/// A goal that allows more states than this mostly allows nonsense, such as pieces in bits.
const MOST_LISTED_GOALS: usize = 1000;

/// The most states that are visited to find the goals that the start can reach.
const MOST_SEARCHED: u64 = 2_000_000;

/// So many walks in a row that end on known boards mean that there are few others.
const MOST_REPEATS: usize = 200;

impl Task<'_> {
    fn backward_from_goals<W: Words>(&self) -> Result<(PackedSpace<'_, W>, Vec<W>), Setback> {
        let space = PackedSpace { backward: Some(self.backward()?), ..self.space() };
        let goals: Vec<W> = match goal_states(&self.simple, self.counts(), MOST_LISTED_GOALS) {
            Some(goals) => goals.iter().map(|goal| self.layout.pack(goal)).collect(),
            None => {
                let successors = |state: &W, edges: &mut _| space.successors(state, edges);
                let graph = match Graph::new(
                    space.start(),
                    successors,
                    (MOST_SEARCHED, space.state_bytes()),
                    &self.budget,
                ) {
                    Err(Halt::Limit(Limit::States)) if self.budget.limits.max_states.is_none() => {
                        let problem = Problem::new("this goal allows too many states to work backward from");
                        return Err(problem.hint("give one goal board with `--goal`").into());
                    }
                    graph => graph?,
                };
                graph.states.into_iter().filter(|state| space.is_goal(state) == Ok(true)).collect()
            }
        };
        if goals.is_empty() {
            let problem = Problem::new("no goal can be made of the start's symbols, so no board is solvable");
            return Err(problem.hint("`rulesolve explain` says what the moves keep unchanged").into());
        }
        Ok((space, goals))
    }

    /// Each board is the end of a long random walk, and is no goal itself.
    pub fn random_boards<W: Words>(&self, count: usize, seed: u64) -> Result<Vec<State>, Setback> {
        let (space, goals) = self.backward_from_goals::<W>()?;
        let (mut random, mut boards) =
            (ChaCha8Rng::seed_from_u64(seed), IndexSet::<W, FixedState>::default());
        let steps = self.walk_length(&space, &goals[0]);
        let (mut edges, mut repeats, mut memory) = (Vec::new(), 0, self.budget.empty_lease());
        while boards.len() < count && repeats < MOST_REPEATS + 10 * boards.len() {
            let mut state = goals.choose(&mut random).expect("there is a goal").clone();
            let mut path_end = None;
            // An uneven length reaches boards of both parities. Long walks along one-way moves all end in
            // the same few places, so repeats call for shorter ones.
            let longest = if repeats < 8 { 2 * steps } else { ((2 * steps) >> (repeats % 16)).max(1) };
            for _ in 0..random.random_range(longest.div_ceil(2)..=longest) {
                space.predecessors(&state, &mut edges);
                let Some(edge) = edges.choose(&mut random) else { break };
                state = edge.state.clone();
                edges.clear();
                if space.is_goal(&state) == Ok(false) {
                    path_end = Some(state.clone());
                }
                self.budget.check()?;
            }
            repeats = if path_end.is_some_and(|board| boards.insert(board)) { 0 } else { repeats + 1 };
            memory.cover(boards.len() * self.board_bytes(&space))?;
        }
        Ok(boards.iter().map(|board| self.layout.unpack(board)).collect())
    }

    /// A hole that wanders needs far more than a step for each cell to shuffle a board.
    /// Where many moves apply at once, a few steps for each cell are enough, and each costs more.
    fn walk_length<W: Words>(&self, space: &PackedSpace<W>, goal: &W) -> usize {
        const MOST_WORK: usize = 100_000_000;
        let mut edges = Vec::new();
        space.predecessors(goal, &mut edges);
        let (cells, breadth) = (self.layout.live_vars().count(), edges.len().div_ceil(4).max(1));
        let step_work = self.simple.model.moves.len() + 4 * breadth * self.layout.words;
        (8 * cells * cells / (breadth * breadth)).max(2 * cells).min(MOST_WORK / step_work).max(64)
    }

    /// Layers past the farthest state are left out.
    pub fn boards_by_distance<W: Words>(&self, distance: usize) -> Result<Vec<Vec<State>>, Setback> {
        let (space, goals) = self.backward_from_goals::<W>()?;
        let mut seen: IndexSet<W, FixedState> = goals.into_iter().collect();
        let (mut layers, mut edges, mut memory) = (Vec::new(), Vec::new(), self.budget.empty_lease());
        let mut layer = 0..seen.len();
        while !layer.is_empty() {
            layers.push(layer.clone().map(|id| self.layout.unpack(&seen[id])).collect());
            if layers.len() > distance {
                break;
            }
            for id in layer.clone() {
                space.predecessors(&seen[id], &mut edges);
                seen.extend(edges.drain(..).map(|edge| edge.state));
                memory.cover(seen.len() * self.board_bytes(&space))?;
                self.budget.check()?;
                if self.budget.limits.max_states.is_some_and(|most| seen.len() as u64 > most) {
                    return Err(Limit::States.into());
                }
            }
            layer = layer.end..seen.len();
        }
        Ok(layers)
    }

    /// A board is held both packed and plain.
    fn board_bytes(&self, space: &impl Space) -> usize {
        2 * space.state_bytes() + size_of_val(&self.compiled.start.values[..]) + 96
    }
}
