//! The equations of one goal, cut down by chasing and then solved by elimination.
//!
//! In reading order, each equation settles the last press that it is the first to mention; the others
//! that it mentions first are *seeds*. Equations that settle nothing are *left over*, and only they
//! and the seeds go to dense elimination. On a grid, those are the bottom row and the top row.

use itertools::Itertools;

use super::echelon::{Echelon, Generator};
use super::vector::inverse;
use super::{Linear, Turns, Vector};
use crate::engine::analysis::sums::{StepLimit, Unfinished};
use crate::engine::budget::{Budget, Lease};
use crate::language::model::Var;

pub struct System<'a> {
    pub(super) linear: &'a Linear,
    budget: &'a Budget,
    /// For each variable, the presses that turn it and how far. Empty if the goal does not care.
    equations: Vec<Vec<(usize, u8)>>,
    pub(super) seeds: Vec<usize>,
    pub(super) links: Vec<Link>,
    pub(super) left_over: Vec<Var>,
    /// For each left-over equation, what each seed adds to it once the chase is done.
    rows: Vec<Vector>,
    /// Of the same by seed.
    pub(super) echelon: Echelon,
    _memory: Lease,
}

/// An equation that settles a press.
pub(super) struct Link {
    var: Var,
    press: usize,
    /// Of the press's coefficient in the equation.
    inverse: i32,
}

fn lease(words: usize, budget: &Budget, step_limit: &mut StepLimit) -> Result<Lease, Unfinished> {
    step_limit.spend(words)?;
    budget.lease(words.saturating_mul(8)).map_err(Unfinished::Limit)
}

impl<'a> System<'a> {
    /// It serves every goal that cares about the same variables as this one.
    pub fn new(
        linear: &'a Linear,
        goal: &Turns,
        budget: &'a Budget,
        step_limit: &mut StepLimit,
    ) -> Result<Self, Unfinished> {
        let modulus = linear.modulus;
        let mut equations = vec![Vec::new(); goal.len()];
        for (index, press) in linear.presses.iter().enumerate() {
            step_limit.spend(press.effect.len())?;
            let cared_for = press.effect.iter().filter(|&&(var, _)| goal[var].is_some());
            for &(var, turn) in cared_for {
                equations[var].push((index, turn));
            }
        }
        let mut seeds = Vec::new();
        let mut links = Vec::new();
        let mut left_over = Vec::new();
        let mut is_mentioned = vec![false; linear.presses.len()];
        for var in (0..goal.len()).filter(|&var| goal[var].is_some()) {
            let new =
                equations[var].iter().filter(|term| !std::mem::replace(&mut is_mentioned[term.0], true));
            let new = new.collect_vec();
            let link = new.iter().rev().find_map(|&&(press, turn)| {
                Some(Link { var, press, inverse: inverse(turn, modulus)?.into() })
            });
            seeds.extend(
                new.iter()
                    .map(|term| term.0)
                    .filter(|&press| link.as_ref().is_none_or(|link| link.press != press)),
            );
            match link {
                Some(link) => links.push(link),
                None => left_over.push(var),
            }
        }
        seeds.sort_unstable();

        let (width, height) = (seeds.len(), left_over.len());
        let dense = Echelon::words_for(width, height, modulus)
            .saturating_add(Echelon::words_for(height, width, modulus));
        let _memory = lease(dense.saturating_mul(2), budget, step_limit)?;
        let words = Vector::words_for(width, modulus);
        let _forms = lease(linear.presses.len().saturating_mul(4 + words), budget, step_limit)?;
        // Each press as a combination of the seeds, so that all seeds are chased at once.
        let mut forms = vec![Vector::zero(width, modulus); linear.presses.len()];
        for (index, &seed) in seeds.iter().enumerate() {
            forms[seed].set(index, 1);
        }
        let mut total = |forms: &[Vector], var: Var, times: i32| {
            step_limit.spend(equations[var].len() * (1 + words))?;
            let mut total = Vector::zero(width, modulus);
            for &(press, turn) in equations[var].iter() {
                total.add(&forms[press], times * i32::from(turn));
            }
            Ok(total)
        };
        for link in &links {
            forms[link.press] = total(&forms, link.var, -link.inverse)?;
        }
        let rows: Vec<Vector> = left_over.iter().map(|&var| total(&forms, var, 1)).try_collect()?;
        let mut by_seed = vec![Vector::zero(height, modulus); width];
        for (index, row) in rows.iter().enumerate() {
            step_limit.spend(width)?;
            for (seed, entry) in row.nonzeros() {
                by_seed[seed].set(index, entry);
            }
        }
        let echelon = Echelon::new(&by_seed, height, modulus, step_limit)?;
        Ok(Self { linear, budget, equations, seeds, links, left_over, rows, echelon, _memory })
    }

    /// The presses that follow from the seeds, and how far past the goal they turn the left-over wheels.
    pub(super) fn chase(&self, seeds: &Vector, goal: impl Fn(Var) -> u8) -> (Vector, Vector) {
        let modulus = self.linear.modulus;
        let seeds = seeds.nonzeros().map(|(index, times)| (self.seeds[index], times));
        let mut presses = Vector::of(self.linear.presses.len(), modulus, seeds);
        let excess = |presses: &Vector, var: Var, times: i32| {
            let turned = self.equations[var]
                .iter()
                .map(|&(press, turn)| i64::from(turn) * i64::from(presses.get(press)));
            ((turned.sum::<i64>() - i64::from(goal(var))) * i64::from(times)).rem_euclid(modulus.into()) as u8
        };
        for link in &self.links {
            presses.set(link.press, excess(&presses, link.var, -link.inverse));
        }
        let left = self.left_over.iter().map(|&var| excess(&presses, var, 1));
        let left = Vector::of(self.left_over.len(), modulus, left.enumerate());
        (presses, left)
    }

    /// How often to make each press to reach the goal, if it can be reached.
    pub fn solve(&self, goal: &Turns) -> Option<Vector> {
        let wanted = |var: Var| goal[var].unwrap_or(0);
        let (_, left) = self.chase(&Vector::zero(self.seeds.len(), self.linear.modulus), wanted);
        Some(self.chase(&self.echelon.cancel(&left)?, wanted).0)
    }

    /// How many independent sets of presses change nothing that the goal cares about.
    pub fn nullity(&self) -> usize {
        self.echelon.relations().len()
    }

    /// Those sets, and the memory that they take.
    pub fn null_space(&self, step_limit: &mut StepLimit) -> Result<(Vec<Generator>, Lease), Unfinished> {
        let relations = self.echelon.relations();
        let length = self.linear.presses.len();
        let memory = lease(
            2 * relations.len() * Vector::words_for(length, self.linear.modulus),
            self.budget,
            step_limit,
        )?;
        let extend = |relation: Generator| {
            step_limit.spend(8 * length)?;
            Ok(Generator { vector: self.chase(&relation.vector, |_| 0).0, ..relation })
        };
        Ok((relations.into_iter().map(extend).try_collect()?, memory))
    }

    /// Weights on the wheels under which every press turns them by 0 in all: a basis of such weights.
    pub(super) fn invariants(&self, step_limit: &mut StepLimit) -> Result<Vec<Vec<(Var, u8)>>, Unfinished> {
        let modulus = self.linear.modulus;
        let relations = Echelon::new(&self.rows, self.seeds.len(), modulus, step_limit)?.relations();
        let extend = |relation: Generator| {
            step_limit.spend(4 * self.equations.len())?;
            let left_over = relation.vector.nonzeros().map(|(index, weight)| (self.left_over[index], weight));
            let mut weights = Vector::of(self.equations.len(), modulus, left_over);
            // Every other equation that mentions a settled press comes later, so it has its weight by now.
            for link in self.links.iter().rev() {
                let effect = self.linear.presses[link.press].effect.iter();
                let others: i64 =
                    effect.map(|&(var, turn)| i64::from(turn) * i64::from(weights.get(var))).sum();
                weights.set(link.var, (-others * i64::from(link.inverse)).rem_euclid(modulus.into()) as u8);
            }
            Ok(weights.nonzeros().collect())
        };
        relations.into_iter().map(extend).collect()
    }
}
