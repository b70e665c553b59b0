//! The equations of one goal, reduced by forward substitution and then solved by dense elimination.
//!
//! Substitution is what players call light chasing. In reading order, each equation determines the last press that no
//! earlier equation mentions. Its other new presses are *free*, and an equation that determines no press is
//! *residual*. Only the free presses and the residual equations go to dense elimination. On a grid they are the top
//! row and the bottom row, so an n by n board needs only an n by n matrix.

use itertools::Itertools;

use super::echelon::{BasisVector, Echelon};
use super::puzzle::{LinearPuzzle, Shifts};
use super::vector::{Vector, inverse};
use crate::engine::analysis::sums::{StepLimit, Unfinished};
use crate::engine::budget::{Budget, Lease};
use crate::language::model::Var;

pub struct System<'a> {
    pub linear: &'a LinearPuzzle,
    budget: &'a Budget,
    /// For each variable, the presses that shift it and how far. It is empty if the goal leaves the variable open.
    equations: Vec<Vec<(usize, u8)>>,
    pub free_presses: Vec<usize>,
    pub substitutions: Vec<Substitution>,
    pub residual: Vec<Var>,
    /// For each residual equation, the coefficient of each free press after substitution.
    rows: Vec<Vector>,
    /// The echelon form of the transpose of `rows`.
    pub echelon: Echelon,
    _memory: Lease,
}

/// The equation of `var`, solved for `press`.
pub struct Substitution {
    var: Var,
    press: usize,
    /// The inverse of the press's coefficient in the equation.
    inverse: i32,
}

fn lease(words: usize, budget: &Budget, step_limit: &mut StepLimit) -> Result<Lease, Unfinished> {
    step_limit.spend(words)?;
    budget.lease(words.saturating_mul(8)).map_err(Unfinished::Limit)
}

impl<'a> System<'a> {
    /// The system serves every goal that constrains the same variables as this one.
    pub fn new(
        linear: &'a LinearPuzzle,
        goal: &Shifts,
        budget: &'a Budget,
        step_limit: &mut StepLimit,
    ) -> Result<Self, Unfinished> {
        let modulus = linear.modulus;
        let mut equations = vec![Vec::new(); goal.len()];
        for (index, press) in linear.presses.iter().enumerate() {
            step_limit.spend(press.effect.len())?;
            let constrained = press.effect.iter().filter(|&&(var, _)| goal[var].is_some());
            for &(var, shift) in constrained {
                equations[var].push((index, shift));
            }
        }
        let mut free_presses = Vec::new();
        let mut substitutions = Vec::new();
        let mut residual = Vec::new();
        let mut is_mentioned = vec![false; linear.presses.len()];
        for var in (0..goal.len()).filter(|&var| goal[var].is_some()) {
            let mut new_terms = Vec::new();
            for &(press, shift) in &equations[var] {
                if !is_mentioned[press] {
                    is_mentioned[press] = true;
                    new_terms.push((press, shift));
                }
            }
            // An equation can be solved only for a press whose coefficient has an inverse.
            let substitution = new_terms.iter().rev().find_map(|&(press, shift)| {
                Some(Substitution { var, press, inverse: inverse(shift, modulus)?.into() })
            });
            for &(press, _) in &new_terms {
                if substitution.as_ref().is_none_or(|substitution| substitution.press != press) {
                    free_presses.push(press);
                }
            }
            match substitution {
                Some(substitution) => substitutions.push(substitution),
                None => residual.push(var),
            }
        }
        free_presses.sort_unstable();

        let (width, height) = (free_presses.len(), residual.len());
        let dense = Echelon::words_for(width, height, modulus)
            .saturating_add(Echelon::words_for(height, width, modulus));
        let _memory = lease(dense.saturating_mul(2), budget, step_limit)?;
        let words = Vector::words_for(width, modulus);
        let _forms = lease(linear.presses.len().saturating_mul(4 + words), budget, step_limit)?;
        // Each press is written as a combination of the free ones, so that one pass substitutes them all.
        let mut forms = vec![Vector::zero(width, modulus); linear.presses.len()];
        for (index, &free) in free_presses.iter().enumerate() {
            forms[free].set(index, 1);
        }
        let mut total = |forms: &[Vector], var: Var, times: i32| {
            step_limit.spend(equations[var].len() * (1 + words))?;
            let mut total = Vector::zero(width, modulus);
            for &(press, shift) in equations[var].iter() {
                total.add(&forms[press], times * i32::from(shift));
            }
            Ok(total)
        };
        for substitution in &substitutions {
            forms[substitution.press] = total(&forms, substitution.var, -substitution.inverse)?;
        }
        let rows: Vec<Vector> = residual.iter().map(|&var| total(&forms, var, 1)).try_collect()?;
        let mut by_free_press = vec![Vector::zero(height, modulus); width];
        for (index, row) in rows.iter().enumerate() {
            step_limit.spend(width)?;
            for (free, entry) in row.nonzeros() {
                by_free_press[free].set(index, entry);
            }
        }
        let echelon = Echelon::new(&by_free_press, height, modulus, step_limit)?;
        Ok(Self { linear, budget, equations, free_presses, substitutions, residual, rows, echelon, _memory })
    }

    /// Returns all the presses that follow from the free ones, and by how much they miss each residual equation.
    pub fn chase(&self, free_presses: &Vector, goal: impl Fn(Var) -> u8) -> (Vector, Vector) {
        let modulus = self.linear.modulus;
        let free_presses = free_presses.nonzeros().map(|(index, times)| (self.free_presses[index], times));
        let mut presses = Vector::of(self.linear.presses.len(), modulus, free_presses);
        let excess = |presses: &Vector, var: Var, times: i32| {
            let shifted = self.equations[var]
                .iter()
                .map(|&(press, shift)| i64::from(shift) * i64::from(presses.get(press)));
            ((shifted.sum::<i64>() - i64::from(goal(var))) * i64::from(times)).rem_euclid(modulus.into())
                as u8
        };
        for substitution in &self.substitutions {
            presses.set(substitution.press, excess(&presses, substitution.var, -substitution.inverse));
        }
        let residue = self.residual.iter().map(|&var| excess(&presses, var, 1));
        let residue = Vector::of(self.residual.len(), modulus, residue.enumerate());
        (presses, residue)
    }

    /// How often to make each press to reach the goal, if it can be reached.
    pub fn solve(&self, goal: &Shifts) -> Option<Vector> {
        let wanted = |var: Var| goal[var].unwrap_or(0);
        let (_, residue) = self.chase(&Vector::zero(self.free_presses.len(), self.linear.modulus), wanted);
        Some(self.chase(&self.echelon.cancel(&residue)?, wanted).0)
    }

    /// How many independent sets of presses change nothing that the goal cares about.
    pub fn nullity(&self) -> usize {
        self.echelon.relations().len()
    }

    /// A basis of the sets of presses that change nothing that the goal constrains, and the lease on its memory.
    pub fn null_space(&self, step_limit: &mut StepLimit) -> Result<(Vec<BasisVector>, Lease), Unfinished> {
        let relations = self.echelon.relations();
        let length = self.linear.presses.len();
        let memory = lease(
            2 * relations.len() * Vector::words_for(length, self.linear.modulus),
            self.budget,
            step_limit,
        )?;
        let extend = |relation: BasisVector| {
            step_limit.spend(8 * length)?;
            Ok(BasisVector { vector: self.chase(&relation.vector, |_| 0).0, ..relation })
        };
        Ok((relations.into_iter().map(extend).try_collect()?, memory))
    }

    /// A basis of the left null space: the weights on the variables under which every press adds up to 0.
    pub fn invariants(&self, step_limit: &mut StepLimit) -> Result<Vec<Vec<(Var, u8)>>, Unfinished> {
        let modulus = self.linear.modulus;
        let relations = Echelon::new(&self.rows, self.free_presses.len(), modulus, step_limit)?.relations();
        let extend = |relation: BasisVector| {
            step_limit.spend(4 * self.equations.len())?;
            let residual = relation.vector.nonzeros().map(|(index, weight)| (self.residual[index], weight));
            let mut weights = Vector::of(self.equations.len(), modulus, residual);
            // Every other equation that mentions a determined press comes later, so it has its weight by now.
            for substitution in self.substitutions.iter().rev() {
                let effect = self.linear.presses[substitution.press].effect.iter();
                let others: i64 =
                    effect.map(|&(var, shift)| i64::from(shift) * i64::from(weights.get(var))).sum();
                weights.set(
                    substitution.var,
                    (-others * i64::from(substitution.inverse)).rem_euclid(modulus.into()) as u8,
                );
            }
            Ok(weights.nonzeros().collect())
        };
        relations.into_iter().map(extend).collect()
    }
}
