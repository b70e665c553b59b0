//! Implied clauses for puzzles that draw paths, in which a cell changes more than once.
//!
//! The moves of such a puzzle say which way a path is drawn and in which colour, and the solver would have to learn each
//! dead end once for every colour and direction. So the actions that change the same cells get a literal in common, which is
//! an edge of the drawing. These clauses then give the usual encoding of Numberlink: a cell has as many edges as it has
//! changes, and an edge joins cells of one colour.

use std::collections::BTreeMap;

use itertools::Itertools;
use smallvec::SmallVec;

use super::Encoder;
use super::numbers::Sum;
use crate::engine::experts::sat::actions::{Action, ActionId, Change, Fact};
use crate::engine::experts::sat::formula::{FALSE, Literals};
use crate::language::checkpoint;
use crate::language::model::{Comparison, Value, Var};

/// With more actions on one edge, comparing each pair would take too long.
const MAX_ACTIONS_OF_EDGE: usize = 400;

/// For each value of a variable, how many changes lead to it.
type Depths = BTreeMap<Value, usize>;

impl Encoder<'_> {
    pub(super) fn add_path_clauses(&mut self) {
        let actions = self.actions;
        let Some(depths) = (0..actions.values.len()).map(|var| self.depths(var)).collect::<Option<Vec<_>>>()
        else {
            return;
        };
        let mut edges: BTreeMap<SmallVec<[Var; 2]>, Vec<ActionId>> = BTreeMap::new();
        for (id, action) in actions.all.iter().enumerate() {
            edges.entry(action.changes.iter().map(|change| change.var).collect()).or_default().push(id);
        }
        // For each variable, its number of edges, unless one of them could be drawn twice.
        let mut degrees = vec![Some(Sum::default()); depths.len()];
        for (vars, ids) in edges {
            let is_drawn = self.formula.or(ids.iter().map(|&id| self.made[id]));
            checkpoint::spend(ids.len().min(MAX_ACTIONS_OF_EDGE).pow(2));
            let are_exclusive =
                |[&one, &other]: [&ActionId; 2]| exclude(&actions.all[one], &actions.all[other], &depths);
            let is_single =
                ids.len() <= MAX_ACTIONS_OF_EDGE && ids.iter().array_combinations().all(are_exclusive);
            for &var in &vars {
                match &mut degrees[var] {
                    Some(degree) if is_single => degree.add_literal(is_drawn, 1),
                    degree => *degree = None,
                }
                for &value in &actions.values[var][1..] {
                    let given = [!is_drawn, !self.reached((var, value))];
                    match self.facts_on_edge(&ids, (var, value), &depths[var]) {
                        None => self.formula.add(given),
                        Some(facts) => {
                            for fact in facts {
                                self.formula.add(given.into_iter().chain([self.reached(fact)]));
                            }
                        }
                    }
                }
            }
        }
        for (var, degree) in degrees.into_iter().enumerate().filter(|&(var, _)| actions.values[var].len() > 1)
        {
            self.link_depths(var, &depths[var], degree);
        }
    }

    /// `None` if ways of different lengths lead to one value.
    fn depths(&self, var: Var) -> Option<Depths> {
        let mut depths = Depths::from([(self.model.start.values[var], 0)]);
        let mut unexpanded = vec![self.model.start.values[var]];
        while let Some(value) = unexpanded.pop() {
            let depth = depths[&value] + 1;
            for &id in &self.fact((var, value))?.consumers {
                let next = change_of(&self.actions.all[id], var).to;
                match depths.insert(next, depth) {
                    None => unexpanded.push(next),
                    Some(known) if known != depth => return None,
                    Some(_) => {}
                }
            }
        }
        (depths.len() == self.actions.values[var].len()).then_some(depths)
    }

    /// The facts of other variables that are reached if one of these actions is made and this fact is reached. `None` if
    /// that cannot be.
    fn facts_on_edge(&self, ids: &[ActionId], (var, value): Fact, depths: &Depths) -> Option<Vec<Fact>> {
        checkpoint::spend(ids.len());
        let agrees = |action: &&Action| {
            let Change { from, to, .. } = change_of(action, var);
            [from, to].into_iter().all(|other| other == value || depths[&other] != depths[&value])
        };
        let touched = |action: &Action| {
            let others = action.changes.iter().filter(|change| change.var != var);
            others.flat_map(|change| [(change.var, change.from), (change.var, change.to)]).collect_vec()
        };
        ids.iter().map(|&id| &self.actions.all[id]).filter(agrees).map(touched).reduce(|mut common, facts| {
            common.retain(|fact| facts.contains(fact));
            common
        })
    }

    /// A variable passes through one value at each depth, up to that of its last value. That depth is also its degree.
    fn link_depths(&mut self, var: Var, depths: &Depths, degree: Option<Sum>) {
        let last_depth =
            self.last_values[var].iter().map(|&(value, literal)| (-(depths[&value] as i64), literal));
        let last_depth = self.merged(last_depth.collect());
        for depth in 1..=depths.values().copied().max().unwrap_or(0) {
            let values = depths.iter().filter(|entry| *entry.1 == depth).map(|entry| *entry.0);
            let reached: Literals =
                values.map(|value| self.reached((var, value))).filter(|&it| it != FALSE).collect();
            self.formula.at_most_one(&reached);
            let ends_sooner = last_depth.iter().filter(|case| -case.0 < depth as i64).map(|case| case.1);
            self.formula.add(ends_sooner.chain(reached));
        }
        if let Some(mut difference) = degree {
            difference.add_term(last_depth);
            // If this is too large, it is only an implied clause that is lost.
            let _ = self.require_sum(&difference, Comparison::Equal);
        }
    }
}

fn change_of(action: &Action, var: Var) -> Change {
    *action.changes.iter().find(|change| change.var == var).expect("the action changes the variable")
}

/// Whether two actions that change the same variables can never both be made.
fn exclude(one: &Action, other: &Action, depths: &[Depths]) -> bool {
    // For each variable, whether the first action must come first. `None` if neither can.
    let order = |(first, second): (&Change, &Change)| {
        let [early, late] = [first, second].map(|change| depths[change.var][&change.from]);
        match early.abs_diff(late) {
            0 => None,
            1 if first.to != second.from && second.to != first.from => None,
            _ => Some(early < late),
        }
    };
    !matches!(one.changes.iter().zip(&other.changes).map(order).all_equal_value(), Ok(Some(_)))
}
