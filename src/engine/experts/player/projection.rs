//! The bound from the projection: the cheapest way to bring every token to where the goal wants it.
//!
//! Each target needs a token of its own, so the tokens of those classes are matched to the targets. A token that is left
//! over, or that has no targets, goes to the nearest place where the goal lets it rest, or is removed as a coin is. A
//! transition that moves several of these tokens shares its cost out among them, so the parts add up and the bound is
//! admissible. A token with nowhere to go is on a dead square.

use itertools::Itertools;
use smallvec::SmallVec;

use super::analysis::Analysis;
use super::atoms::Atom;
use super::flows::{Classes, TokenFlow, flows};
use super::scene::Scene;
use crate::engine::heuristic::hungarian::Matching;
use crate::engine::task::shortest_paths::{Digraph, Edge};
use crate::language::model::Cost;

/// Distances are in these fractions of a cost, so that up to four tokens can share one exactly.
const UNITS: Cost = 12;
const UNREACHABLE: i32 = 1 << 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    /// The atom is no token, or the goal does not care about it.
    None,
    Matched,
    /// It adds this to the bound: a token's cost of coming to rest, or the negative of the player's potential.
    Alone(i32),
}

pub struct Projection {
    parts: Vec<Part>,
    /// By atom and then by column. The first columns are the targets, then come those for tokens that only come to rest,
    /// and last those for tokens that must be removed. A state uses a column for each token, so each removal takes the last away.
    distances: Vec<i32>,
    columns: usize,
    pub targets: usize,
    /// For each node, whether a token there can still reach a target.
    pub is_useful: Vec<bool>,
}

/// The bound in one state, with what is needed to update it.
pub struct Assignment {
    pub tokens: SmallVec<[Atom; 16]>,
    matching: Matching,
    alone: i64,
}

/// The tokens that differ between a state and its child.
#[derive(Default)]
pub struct Difference {
    pub lost: SmallVec<[Atom; 2]>,
    pub gained: SmallVec<[Atom; 2]>,
    alone: i64,
    is_dead: bool,
}

impl Assignment {
    pub fn cost(&self) -> Cost {
        ((self.matching.cost + self.alone).max(0) as Cost).div_ceil(UNITS)
    }
}

impl Projection {
    /// With `potentials` for the nodes, it also charges for the [way back](super::returns). Every solution removes at least
    /// `removals` of the matched tokens.
    pub fn new(analysis: &Analysis, classes: &Classes, potentials: Option<&[Cost]>, removals: usize) -> Self {
        let (atoms, removed) = (analysis.atoms, analysis.node_count());
        let mut backward = Vec::new();
        for instance in analysis.instances() {
            let mut flows = flows(analysis, instance.transition);
            flows.retain(|flow| {
                flow.from.is_some_and(|from| classes.of(analysis, from).is_some_and(|it| it.matters()))
            });
            let cost = match potentials.zip(analysis.player_edge(instance)) {
                _ if instance.transition.overlaps => 0,
                Some((potentials, (from, to))) => {
                    instance.transition.cost + potentials[from] - potentials[to]
                }
                None => instance.transition.cost,
            };
            for flow @ &TokenFlow { to, .. } in &flows {
                let to = to.map_or(removed, |atom| analysis.node(atom, instance));
                let share = cost * UNITS / flows.len() as Cost;
                backward.push(Edge::new(to, analysis.node(flow.either_atom(), instance), share));
            }
        }
        let backward = Digraph::new(removed + 1, backward);
        let columns = classes.matched_count();
        let farthest = (UNREACHABLE as Cost - 1) / columns.max(1) as Cost;
        let costs_to = |ends: &mut dyn Iterator<Item = usize>| {
            let capped = |cost: Option<Cost>| cost.map_or(UNREACHABLE, |cost| cost.min(farthest) as i32);
            backward.costs_from(ends).into_iter().map(capped).collect_vec()
        };
        let to_rest = costs_to(&mut analysis.allowed.ones().chain([removed]));
        let to_target = |&var| costs_to(&mut atoms.of_variable(var).filter(|&atom| analysis.allowed[atom]));
        let to_targets = classes.targets.iter().map(to_target).collect_vec();
        let part = |atom: Atom| match classes.of(analysis, atom) {
            Some(class) if class.is_matched => Part::Matched,
            Some(class) if class.matters() => Part::Alone(to_rest[atom]),
            None if analysis.is_player(atom)
                && let Some(potentials) = potentials =>
            {
                Part::Alone(-((potentials[atom] * UNITS) as i32))
            }
            _ => Part::None,
        };
        let to_removal = costs_to(&mut [removed].into_iter());
        let to_spare = |column: usize| if column + removals >= columns { &to_removal } else { &to_rest };
        let distance =
            |(atom, column): (Atom, usize)| to_targets.get(column).unwrap_or(to_spare(column))[atom];
        Self {
            parts: atoms.all().map(part).collect(),
            distances: atoms.all().cartesian_product(0..columns).map(distance).collect(),
            columns,
            targets: to_targets.len(),
            is_useful: (0..=removed)
                .map(|node| to_targets.iter().any(|costs| costs[node] < UNREACHABLE))
                .collect(),
        }
    }

    /// A projection onto no tokens, whose bound is always 0.
    pub fn empty(analysis: &Analysis) -> Self {
        let parts = vec![Part::None; analysis.atoms.all().len()];
        Self { parts, distances: Vec::new(), columns: 0, targets: 0, is_useful: Vec::new() }
    }

    pub fn is_matched(&self, atom: Atom) -> bool {
        self.parts[atom] == Part::Matched
    }

    pub fn counts(&self, atom: Atom) -> bool {
        self.parts[atom] != Part::None
    }

    /// Whether no goal can be reached once this atom holds.
    pub fn is_dead_square(&self, atom: Atom) -> bool {
        match self.parts[atom] {
            Part::None => false,
            Part::Matched => self.row(atom, self.columns).iter().all(|&cost| cost == UNREACHABLE),
            Part::Alone(cost) => cost == UNREACHABLE,
        }
    }

    #[inline(always)]
    fn row(&self, atom: Atom, tokens: usize) -> &[i32] {
        &self.distances[atom * self.columns..][..tokens]
    }

    /// `None` if the tokens cannot all get to where they must.
    #[inline(always)]
    pub fn assign(&self, scene: &Scene) -> Option<Assignment> {
        let (mut tokens, mut alone) = (SmallVec::new(), 0);
        for &atom in scene.things.iter().chain(&scene.player) {
            match self.parts[atom] {
                Part::None => {}
                Part::Matched => tokens.push(atom),
                Part::Alone(UNREACHABLE) => return None,
                Part::Alone(cost) => alone += i64::from(cost),
            }
        }
        Some(Assignment { matching: self.matching(&tokens)?, tokens, alone })
    }

    #[inline(always)]
    fn matching(&self, tokens: &[Atom]) -> Option<Matching> {
        if tokens.len() < self.targets {
            return None;
        }
        let rows: SmallVec<[&[i32]; 16]> = tokens.iter().map(|&atom| self.row(atom, tokens.len())).collect();
        Matching::new(&rows, UNREACHABLE)
    }

    /// What these changes of single variables do to the tokens.
    #[inline(always)]
    pub fn difference(&self, changes: &[(Atom, Atom)]) -> Difference {
        let mut difference = Difference::default();
        for &(old, new) in changes {
            self.note(&mut difference, old, new);
        }
        difference
    }

    #[inline(always)]
    fn note(&self, difference: &mut Difference, old: Atom, new: Atom) {
        match self.parts[old] {
            Part::None => {}
            Part::Matched => difference.lost.push(old),
            Part::Alone(cost) => difference.alone -= i64::from(cost),
        }
        match self.parts[new] {
            Part::None => {}
            Part::Matched => difference.gained.push(new),
            Part::Alone(UNREACHABLE) => difference.is_dead = true,
            Part::Alone(cost) => difference.alone += i64::from(cost),
        }
    }

    /// A bound for a child. If one token has moved, it is a quick and weaker one, from the dual prices of the parent's matching.
    #[inline(always)]
    pub fn after(&self, parent: &Assignment, difference: &Difference) -> Option<Cost> {
        let matched = match (&difference.lost[..], &difference.gained[..]) {
            _ if difference.is_dead => return None,
            ([], []) => parent.matching.cost,
            ([old], &[new]) => {
                let row = parent.tokens.iter().position(|token| token == old)?;
                let cost = parent.matching.at_least_with(row, self.row(new, parent.tokens.len()));
                Some(cost).filter(|&cost| cost < i64::from(UNREACHABLE))?
            }
            _ => self.matching_after(parent, difference)?,
        };
        Some(((matched + parent.alone + difference.alone).max(0) as Cost).div_ceil(UNITS))
    }

    #[inline(never)]
    fn matching_after(&self, parent: &Assignment, difference: &Difference) -> Option<i64> {
        Some(self.matching(&difference.applied_to(&parent.tokens))?.cost)
    }
}

impl Difference {
    #[inline(always)]
    pub fn applied_to(&self, tokens: &[Atom]) -> SmallVec<[Atom; 16]> {
        tokens.iter().filter(|token| !self.lost.contains(token)).chain(&self.gained).copied().collect()
    }
}
