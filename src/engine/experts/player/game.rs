//! The tables of one puzzle: its bounds, its dead-end test and its moves, each of which can be switched off by itself.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::abstraction::{Abstraction, abstractions};
use super::analysis::Analysis;
use super::atoms::{Atom, Atoms};
use super::flows::{Classes, TokenFlow, flows};
use super::freeze::Freeze;
use super::landmarks::{Landmarks, necessary_atoms, necessary_removals};
use super::positions::Positions;
use super::projection::Projection;
use super::returns::potentials;
use super::scene::{Scene, SceneReader};
use super::sensitivity::SensitiveCells;
use super::steps::Moves;
use super::tour::Tour;
use crate::engine::solver::Prune;
use crate::engine::successors::{Bits, SuccessorGenerator};
use crate::engine::task::tokens::token_model::MAX_TOKENS;
use crate::engine::task::views::views;
use crate::engine::task::{Obstacle, Task};
use crate::language::model::{Cost, Var};

const MAX_ATOMS: u64 = 1 << 14;

pub struct Game {
    pub task: Arc<Task>,
    /// The counters that the task lacks, which make it a relaxation of the puzzle.
    pub left_out: Vec<Var>,
    pub atoms: Atoms,
    pub scenes: SceneReader,
    pub projection: Projection,
    /// Empty if the projection has targets.
    pub abstractions: Vec<Abstraction>,
    pub freeze: Freeze,
    pub landmarks: Landmarks,
    pub tour: Option<Tour>,
    /// Or why the search cannot go by the player's moves.
    pub walking: Result<Walking, Obstacle>,
    /// Why there is no player, if there is none.
    pub player: Result<(), Obstacle>,
    /// Whether the tokens that matter are only ever moved along with another, as a box is by a porter.
    pub are_tokens_pushed: bool,
    /// The atoms that every solution consumes, although the goal does not say so.
    pub necessary: Vec<Atom>,
    /// The rules that create tokens which the goal asks for, so that those cannot be matched.
    pub creators: Vec<usize>,
    generator: OnceLock<SuccessorGenerator>,
}

pub struct Walking {
    pub positions: Positions,
    pub moves: Moves,
    /// The positions in which the player makes a difference to the goal.
    pub goal_positions: Vec<usize>,
}

impl Game {
    pub fn new(task: Task, left_out: Vec<Var>, prune: Prune) -> Result<Self, Obstacle> {
        let on_the_board = || task.changing_variables().filter(|&var| task.model.counter(var).is_none());
        if on_the_board().filter(|&var| task.model.is_cell(var)).count() > Bits::MAX_CELLS
            || on_the_board().map(|var| task.domains[var].size()).sum::<u64>() > MAX_ATOMS
        {
            return Err("the board is too large".into());
        }
        let task = Arc::new(task);
        let atoms = Atoms::new(&task);
        let mut analysis = Analysis::new(&task, &views(&task).0, &atoms)?;
        let necessary =
            if prune.landmarks && analysis.player.is_ok() { necessary_atoms(&analysis) } else { Vec::new() };
        for &atom in &necessary {
            analysis.allowed.remove(atom);
        }
        let mut classes = Classes::new(&analysis);
        if classes.matched_count().max(classes.targets.len()) >= MAX_TOKENS {
            classes.forget_targets();
        }
        let projection = if prune.projection {
            let removals =
                if prune.landmarks { necessary_removals(&analysis, &classes, &necessary) } else { 0 };
            Projection::new(&analysis, &classes, potentials(&analysis, &classes).as_deref(), removals)
        } else {
            Projection::empty(&analysis)
        };
        let landmarks =
            if prune.landmarks { Landmarks::new(&analysis, &classes) } else { Landmarks::none(&atoms) };
        let scenes = SceneReader::new(&analysis);
        let is_thing = |atom| {
            atoms.is_symbol(atom) && !analysis.is_player(atom) && !scenes.is_usual_ground(&atoms, atom)
        };
        let wants_abstractions = prune.projection && projection.targets == 0 && analysis.player.is_ok();
        Ok(Self {
            abstractions: if wants_abstractions { abstractions(&analysis, &is_thing) } else { Vec::new() },
            scenes,
            freeze: Freeze::new(&analysis, &classes, &projection),
            tour: prune.landmarks.then(|| Tour::new(&analysis, &landmarks)).flatten(),
            walking: Walking::new(&analysis, &projection, prune.macros),
            player: analysis.player,
            are_tokens_pushed: are_tokens_pushed(&analysis, &projection),
            creators: creators(&analysis, &classes),
            necessary,
            left_out,
            projection,
            landmarks,
            generator: OnceLock::new(),
            task: task.clone(),
            atoms,
        })
    }

    pub fn generator(&self) -> &SuccessorGenerator {
        self.generator.get_or_init(|| SuccessorGenerator::new(&self.atoms.layout, &self.task.model))
    }

    #[inline(always)]
    pub fn scene(&self, state: &[u64]) -> Scene {
        self.scenes.read(&self.atoms, state)
    }

    /// The bound from the landmarks, and how many of them are open. `None` in a dead end.
    #[inline(always)]
    pub fn tour(&self, state: &[u64], scene: &Scene) -> Option<(Cost, usize)> {
        let open = self.landmarks.open(&self.atoms, state, &scene.things);
        let cost = match (&self.tour, scene.player) {
            (Some(tour), Some(player)) => tour.bound(player, &open)?,
            _ => 0,
        };
        Some((cost, open.len()))
    }

    /// The bound from the abstractions. `None` in a dead end.
    #[inline]
    pub fn abstract_bound(&self, scene: &Scene) -> Option<Cost> {
        self.abstractions
            .iter()
            .try_fold(0, |most: Cost, abstraction| Some(most.max(abstraction.bound(&scene.things)?)))
    }

    /// The greatest of the bounds. A push counts in each, so they cannot be added. `None` in a dead end.
    pub fn bound(&self, state: &[u64]) -> Option<Cost> {
        let scene = self.scene(state);
        Some(
            self.projection
                .assign(&scene)?
                .cost()
                .max(self.tour(state, &scene)?.0)
                .max(self.abstract_bound(&scene)?),
        )
    }
}

impl Walking {
    fn new(analysis: &Analysis, projection: &Projection, folds: bool) -> Result<Self, Obstacle> {
        let positions = Positions::new(analysis)?;
        if positions.list.len() > Bits::MAX_CELLS {
            return Err("the player has too many positions".into());
        }
        let moves = Moves::new(analysis, &positions, projection, folds)?;
        let mut sensitive = SensitiveCells::new(analysis, &positions);
        for goal in analysis.task.model.goals.iter() {
            sensitive.add_tests(&goal.tests);
            sensitive.add_condition(&goal.condition);
        }
        let goal_positions = (0..positions.list.len()).filter(|&position| sensitive.has(position)).collect();
        Ok(Self { positions, moves, goal_positions })
    }
}

fn are_tokens_pushed(analysis: &Analysis, projection: &Projection) -> bool {
    let mut moves = analysis.transitions.iter().filter(|transition| transition.is_move());
    projection.targets > 0
        && moves.all(|transition| {
            let flows = flows(analysis, transition);
            let is_matched = |flow: &TokenFlow| projection.is_matched(flow.either_atom());
            flows.is_empty() || analysis.player_in(transition).is_some() || !flows.iter().all(is_matched)
        })
}

fn creators(analysis: &Analysis, classes: &Classes) -> Vec<usize> {
    let is_asked_for = |&atom: &Atom| {
        analysis.ground_of(analysis.atoms.variable(atom)).is_some_and(|it| !analysis.allowed[it])
    };
    let wanted = analysis.allowed.ones().filter(is_asked_for);
    wanted.filter_map(|atom| classes.of(analysis, atom)?.created_by).unique().collect()
}
