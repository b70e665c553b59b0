//! All the states of a small puzzle, by breadth-first search on the plain model.

use std::fmt;
use std::sync::{Arc, LazyLock};

use indexmap::IndexSet;
use itertools::Itertools;

use super::random_puzzle::{random_puzzle, random_variant};
use crate::engine::task::translate::translate;
use crate::engine::task::views::{Exact, Relaxed, views};
use crate::language::compile::{Setup, compile};
use crate::language::error::SourceText;
use crate::language::model::{Cost, Model, MoveId, State};

const VARIANTS: u64 = 240;
const PUZZLES: u64 = 1200;

pub struct Graph {
    text: String,
    pub model: Model,
    pub relaxed: Relaxed,
    pub exact: Option<Exact>,
    /// In breadth-first order.
    pub states: Vec<State>,
    pub depths: Vec<usize>,
    pub goals: Vec<usize>,
    successors: Vec<Vec<(usize, Cost)>>,
}

pub fn graphs() -> &'static [Graph] {
    static GRAPHS: LazyLock<Vec<Graph>> = LazyLock::new(|| {
        let texts = (0..VARIANTS).map(random_variant).chain((0..PUZZLES).map(random_puzzle));
        texts.filter_map(Graph::of).collect()
    });
    &GRAPHS
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.text)
    }
}

impl Graph {
    pub fn of(text: String) -> Option<Self> {
        let (model, _) = compile(&Arc::new(SourceText::new("random", &text)), &Setup::default()).ok()?;
        let mut states = IndexSet::from([model.start.clone()]);
        let mut depths = vec![0];
        let mut successors = Vec::new();
        while let Some(state) = states.get_index(successors.len()) {
            let found = model.successors(state).unwrap();
            let depth = depths[successors.len()] + 1;
            successors
                .push(found.into_iter().map(|(_, next, cost)| (states.insert_full(next).0, cost)).collect());
            depths.resize(states.len(), depth);
        }
        let goals = states.iter().positions(|state| model.is_goal(state).unwrap()).collect();
        let (relaxed, exact) = views(&Arc::new(translate(&model)));
        Some(Self {
            text,
            relaxed,
            exact,
            model,
            states: states.into_iter().collect(),
            depths,
            goals,
            successors,
        })
    }

    pub fn edges(&self) -> impl Iterator<Item = (usize, usize, Cost)> {
        let from_each = self.successors.iter().enumerate();
        from_each.flat_map(|(from, successors)| successors.iter().map(move |&(to, cost)| (from, to, cost)))
    }

    pub fn is_layered(&self) -> bool {
        self.edges().all(|(from, to, _)| self.depths[to] == self.depths[from] + 1)
    }

    pub fn least_cost(&self) -> Option<Cost> {
        let successors = |&state: &usize| self.successors[state].clone();
        pathfinding::prelude::dijkstra(&0, successors, |state| self.goals.contains(state))
            .map(|(_, cost)| cost)
    }

    /// For a layered graph only.
    pub fn greatest_cost(&self) -> Option<Cost> {
        let mut costs = vec![0; self.states.len()];
        for (from, to, cost) in self.edges() {
            costs[to] = costs[to].max(costs[from] + cost);
        }
        self.goals.iter().map(|&goal| costs[goal]).max()
    }

    /// The cost of moves that must end at their first goal.
    pub fn replay(&self, moves: &[MoveId]) -> Cost {
        let (state, cost) = moves.iter().fold((self.model.start.clone(), 0), |(state, total), &id| {
            assert!(!self.model.is_goal(&state).unwrap(), "{self}");
            let (next, cost) = self.model.apply(&state, id).unwrap().unwrap_or_else(|| panic!("{self}"));
            (next, total + cost)
        });
        assert!(self.model.is_goal(&state).unwrap(), "{self}");
        cost
    }
}
