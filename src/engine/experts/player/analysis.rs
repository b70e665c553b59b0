//! What all the parts of this expert are derived from: the transitions, the roles of the atoms, and what the goal allows.
//!
//! It also numbers the nodes of the graphs along which the player and the tokens travel. An atom is a node. A passing atom
//! has a node for each list of stages, because only the follow-ups of the move that made it can carry it on.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::atoms::{Atom, Atoms};
use super::passing::passing_atoms;
use super::reachability::Reachability;
use super::roles::{Role, find_player, roles};
use super::transitions::{Origin, Transition, transitions};
use crate::engine::task::partial_states::{PartialState, goal_partial_states};
use crate::engine::task::tokens::counts::fixed_counts;
use crate::engine::task::views::Relaxed;
use crate::engine::task::{Obstacle, Task};
use crate::language::checkpoint;
use crate::language::model::{StageId, ValueSet, Var};

const MAX_INSTANCES: usize = 200_000;

pub struct Analysis<'a> {
    pub task: &'a Task,
    pub atoms: &'a Atoms,
    /// Those that can fire, without the tests that cannot fail.
    pub transitions: Vec<Transition<'a>>,
    pub roles: Vec<Role>,
    /// Why no atom has the player's role, if none has.
    pub player: Result<(), Obstacle>,
    /// The atoms that may hold between two moves.
    pub resting: FixedBitSet,
    pub passing: FixedBitSet,
    pub goals: Vec<PartialState>,
    /// The resting atoms that may hold in a goal state.
    pub allowed: FixedBitSet,
    /// Each transition with each list of stages that it belongs to, both by their numbers.
    instances: Vec<(usize, usize)>,
    stage_lists: usize,
    /// For each atom, the number of passing atoms before it, and then the number of them all.
    passing_ranks: Vec<usize>,
}

/// A transition as a part of a move with certain follow-ups.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub transition: &'a Transition<'a>,
    stage_list: usize,
}

impl<'a> Analysis<'a> {
    pub fn new(task: &'a Task, relaxed: &Relaxed, atoms: &'a Atoms) -> Result<Self, Obstacle> {
        let all = transitions(task, atoms)?;
        let reached = Reachability::new(task, atoms, &all, &|_| true);
        let fired = all.into_iter().enumerate().filter(|(id, _)| reached.fired[*id]);
        let mut transitions = fired.map(|(_, transition)| transition).collect_vec();
        for transition in &mut transitions {
            transition.tests.retain(|test| !reached.always_passes(test.var, &test.values));
        }
        let player = find_player(task, atoms, &transitions);
        let roles = roles(task, atoms, &transitions, player.as_deref().unwrap_or(&[]));
        transitions.retain(|it| it.needed(atoms).filter(|&atom| roles[atom] == Role::Player).count() <= 1);

        let passing = passing_atoms(task, atoms, &transitions, &reached.held);
        transitions.retain(|it| !it.is_move() || !it.needed(atoms).any(|atom| passing[atom]));
        let mut resting = reached.held;
        resting.difference_with(&passing);
        let passing_ranks = (0..=atoms.all().len()).map(|atom| passing.count_ones(..atom)).collect();
        let mut analysis = Self {
            task,
            atoms,
            transitions,
            roles,
            player: player.map(drop),
            allowed: resting.clone(),
            resting,
            passing,
            goals: goal_partial_states(relaxed, &fixed_counts(relaxed)),
            instances: Vec::new(),
            stage_lists: 0,
            passing_ranks,
        };
        analysis.restrict_to_goals();
        analysis.list_instances()?;
        Ok(analysis)
    }

    fn restrict_to_goals(&mut self) {
        for atom in self.resting.ones() {
            checkpoint::spend(self.goals.len());
            let (var, value) = (self.atoms.variable(atom), self.atoms.value(atom));
            let admits = |goal: &PartialState| goal.get(&var).is_none_or(|values| values.contains(value));
            self.allowed.set(atom, self.goals.iter().any(admits));
        }
    }

    fn list_instances(&mut self) -> Result<(), Obstacle> {
        let mut lists = indexmap::IndexSet::new();
        let mut of_stage = vec![Vec::new(); self.task.model.follow_ups.stages.len()];
        // Without passing symbols it makes no difference which move a follow-up comes after.
        let has_passing = !self.passing.is_clear();
        for (id, transition) in self.transitions.iter().enumerate() {
            match transition.origin {
                _ if !has_passing => self.instances.push((id, 0)),
                Origin::Move(_) => {
                    self.instances.push((id, lists.insert_full(&transition.the_move.stages).0))
                }
                Origin::FollowUp(stage) => of_stage[stage].push(id),
            }
        }
        for (number, list) in lists.iter().enumerate() {
            self.instances.extend(list.iter().flat_map(|&stage| &of_stage[stage]).map(|&id| (id, number)));
            if self.instances.len().max(lists.len() * self.passing.count_ones(..)) > MAX_INSTANCES {
                return Err("there are too many follow-ups".into());
            }
        }
        self.stage_lists = lists.len();
        Ok(())
    }

    pub fn instances(&self) -> impl Iterator<Item = Instance<'_>> {
        self.instances
            .iter()
            .map(|&(id, stage_list)| Instance { transition: &self.transitions[id], stage_list })
    }

    /// The transitions of these stages.
    pub fn follow_ups<'s>(&'s self, stages: &'s [StageId]) -> impl Iterator<Item = &'s Transition<'a>> {
        self.transitions
            .iter()
            .filter(|it| matches!(it.origin, Origin::FollowUp(stage) if stages.contains(&stage)))
    }

    pub fn node_count(&self) -> usize {
        self.atoms.all().len() + self.stage_lists * self.passing_ranks[self.atoms.all().len()]
    }

    /// The node of an atom that this instance consumes or produces. That of a resting atom is its own number.
    pub fn node(&self, atom: Atom, instance: Instance) -> usize {
        if !self.passing[atom] {
            return atom;
        }
        self.atoms.all().len() + self.passing_ranks[atom] * self.stage_lists + instance.stage_list
    }

    pub fn is_player(&self, atom: Atom) -> bool {
        self.roles[atom] == Role::Player
    }

    /// Where the transition needs the player, if it does.
    pub fn player_in(&self, transition: &Transition) -> Option<Atom> {
        transition.needed(self.atoms).find(|&atom| self.is_player(atom))
    }

    /// The player's nodes before and after an instance, if that needs the player.
    pub fn player_edge(&self, instance: Instance) -> Option<(usize, usize)> {
        let from = self.player_in(instance.transition)?;
        let to = instance.transition.produced().find(|&atom| self.is_player(atom)).unwrap_or(from);
        Some((self.node(from, instance), self.node(to, instance)))
    }

    pub fn start_atoms(&self) -> impl Iterator<Item = Atom> + '_ {
        self.atoms.variables().map(|var| self.atoms.of(var, self.task.model.start.values[var]))
    }

    /// The resting atoms of a variable that pass a test.
    pub fn passing_test<'t>(
        &'t self,
        var: Var,
        test: &'t ValueSet,
    ) -> impl Iterator<Item = Atom> + Clone + 't {
        self.atoms
            .of_variable(var)
            .filter(|&atom| self.resting[atom] && test.contains(self.atoms.value(atom)))
    }

    /// The atom that a variable holds when nothing is there. A cell that always has a token has none.
    pub fn ground_of(&self, var: Var) -> Option<Atom> {
        let grounds = self
            .atoms
            .of_variable(var)
            .filter(|&atom| self.roles[atom] == Role::Ground && self.resting[atom]);
        grounds.min_by_key(|&atom| self.atoms.value(atom) != self.task.model.start.values[var])
    }
}
