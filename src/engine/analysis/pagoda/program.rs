//! The linear program whose solutions are pagoda functions.
//!
//! Its variables are the weights and a *floor*. Each move must change the total by at most 0, and each goal must
//! weigh at least the floor. The simplex method works in floating point, so its answer is scaled to integers and
//! checked again exactly, and a rounding error cannot make a false proof.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};

use crate::engine::analysis::sums::{
    Change, Columns, GoalRegion, Row, StepLimit, Unfinished, dot, negated, row,
};
use crate::language::model::State;

const FREE: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
const POSITIVE: (f64, f64) = (0.0, f64::INFINITY);

/// How far from an integer a scaled weight may be.
const TOLERANCE: f64 = 1e-5;
/// The largest factor by which weights are scaled to make them integers.
const MAX_SCALE: f64 = 1e5;

pub struct Program<'a> {
    columns: &'a Columns<'a>,
    changes: Vec<Change>,
}

/// A pagoda function: integer weights whose total no move raises, and the least total of any goal.
pub struct PagodaRow {
    pub weights: Row,
    pub floor: i64,
}

impl PagodaRow {
    /// How far the state's total is above the floor. It is negative for a dead end.
    pub fn margin(&self, state: &Row) -> i64 {
        dot(&self.weights, state) - self.floor
    }
}

/// A linear program under construction.
struct ProgramBuilder {
    problem: Problem,
    weights: Vec<Variable>,
    floor: Variable,
    constraints: usize,
}

impl ProgramBuilder {
    /// Adds the constraint that the row of weights, plus the other terms, is at most 0.
    fn at_most_zero(&mut self, row: &[(usize, i64)], others: impl IntoIterator<Item = (Variable, f64)>) {
        let terms = row.iter().map(|&(column, times)| (self.weights[column], times as f64));
        self.problem.add_constraint(terms.chain(others).collect_vec(), ComparisonOp::Le, 0.0);
        self.constraints += 1;
    }

    /// Adds a variable that is at least each of the expressions, and returns it as a term with coefficient 1.
    fn upper_bound(
        &mut self,
        rows: impl IntoIterator<Item = (Row, Vec<(Variable, f64)>)>,
    ) -> (Variable, f64) {
        let bound = self.problem.add_var(0.0, FREE);
        for (row, others) in rows {
            self.at_most_zero(&row, others.into_iter().chain([(bound, -1.0)]));
        }
        (bound, 1.0)
    }
}

impl<'a> Program<'a> {
    /// `None` if every move's change has an opposite, which leaves only invariants. That does not show
    /// that a move can be undone: the opposite may not be allowed after it.
    pub fn new(columns: &'a Columns<'a>, step_limit: &mut StepLimit) -> Result<Option<Self>, Unfinished> {
        let mut changes = Vec::new();
        for the_move in columns.relaxed.model.moves.iter() {
            let change = columns.change(the_move, step_limit)?;
            step_limit.spend(128 * (1 + change.choices.iter().map(Vec::len).sum::<usize>()))?;
            changes.push(change);
        }
        let shape = |change: &Change, sign: i64| {
            let signed =
                |row: &Row| row.iter().map(|&(column, times)| (column, sign * times)).collect::<Row>();
            (
                signed(&change.fixed),
                change.choices.iter().flatten().map(signed).sorted_unstable().collect_vec(),
            )
        };
        let shapes: HashSet<_> = changes.iter().map(|change| shape(change, 1)).collect();
        // The rows of a move that only cycles or permutes add up to nothing.
        let has_opposite = |change: &Change| {
            let adds_up_to_zero =
                change.fixed.is_empty() && row(change.choices.iter().flatten().flatten().copied()).is_empty();
            adds_up_to_zero || shapes.contains(&shape(change, -1))
        };
        if changes.iter().all(has_opposite) {
            return Ok(None);
        }
        Ok(Some(Self { columns, changes }))
    }

    /// The function under which the state is a dead end that has the least total size of weights, for a readable
    /// proof.
    pub fn simplest_against(
        &self,
        state: &State,
        goals: &[GoalRegion],
        step_limit: &mut StepLimit,
    ) -> Result<Option<PagodaRow>, Unfinished> {
        let state = self.columns.of_state(state);
        let Some(strongest) = self.strongest_against(&[&state], goals, step_limit)? else { return Ok(None) };
        let mut builder = self.builder(&vec![0.0; self.columns.count], FREE, 0.0, goals, step_limit)?;
        for column in 0..self.columns.count {
            let size = builder.problem.add_var(-1.0, POSITIVE);
            for sign in [1, -1] {
                builder.at_most_zero(&[(column, sign)], [(size, -1.0)]);
            }
        }
        let one = builder.problem.add_var(0.0, (1.0, 1.0));
        builder.at_most_zero(&state, [(builder.floor, -1.0), (one, 1.0)]);
        let simplest =
            step_limit.attempt(usize::MAX, |step_limit| self.solve(builder, goals, step_limit))?.flatten();
        Ok(simplest.into_iter().chain([strongest]).find(|function| function.margin(&state) < 0))
    }

    /// Of the functions with weights from -1 to 1, the one that puts the states furthest below the
    /// floor on average. `None` unless it rules out one of them.
    pub fn strongest_against(
        &self,
        states: &[&Row],
        goals: &[GoalRegion],
        step_limit: &mut StepLimit,
    ) -> Result<Option<PagodaRow>, Unfinished> {
        let mut gains = vec![0.0; self.columns.count];
        for &(column, times) in states.iter().copied().flatten() {
            gains[column] -= times as f64 / states.len() as f64;
        }
        let builder = self.builder(&gains, (-1.0, 1.0), 1.0, goals, step_limit)?;
        let function = self.solve(builder, goals, step_limit)?;
        Ok(function.filter(|function| states.iter().any(|state| function.margin(state) < 0)))
    }

    /// The constraints that every pagoda function meets. The objective has the coefficients `gains` for the weights,
    /// and `floor_gain` for the floor.
    fn builder(
        &self,
        gains: &[f64],
        range: (f64, f64),
        floor_gain: f64,
        goals: &[GoalRegion],
        step_limit: &mut StepLimit,
    ) -> Result<ProgramBuilder, Unfinished> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let weights = gains.iter().map(|&gain| problem.add_var(gain, range)).collect();
        let floor = problem.add_var(floor_gain, FREE);
        let mut builder = ProgramBuilder { problem, weights, floor, constraints: 0 };
        for change in &self.changes {
            step_limit.spend(16 * (1 + change.choices.iter().map(Vec::len).sum::<usize>()))?;
            let worst = change
                .choices
                .iter()
                .map(|rows| builder.upper_bound(rows.iter().map(|row| (row.clone(), Vec::new()))));
            let worst = worst.collect_vec();
            builder.at_most_zero(&change.fixed, worst);
        }
        for goal in goals {
            step_limit.spend(16 * goal.allowed.iter().map(|values| values.len()).sum::<usize>())?;
            self.bound_floor(&mut builder, goal);
        }
        Ok(builder)
    }

    /// Constrains the floor to be at most the goal's least total, which is the sum of each variable's lightest value.
    /// A bound on a count enters with a Lagrange multiplier.
    fn bound_floor(&self, builder: &mut ProgramBuilder, goal: &GoalRegion) {
        let bounds = goal.count_ranges.iter().flat_map(|count_range| {
            [(count_range, 1, *count_range.range.start()), (count_range, -1, *count_range.range.end())]
        });
        let bounds = bounds
            .map(|(count_range, sign, bound)| {
                (count_range, sign, bound, builder.problem.add_var(0.0, POSITIVE))
            })
            .collect_vec();
        let mut others = bounds
            .iter()
            .map(|&(_, sign, bound, multiplier)| (multiplier, (-sign * bound) as f64))
            .collect_vec();
        let mut fixed = Vec::new();
        for (var, values) in goal.allowed.iter().enumerate().filter(|(_, values)| !values.is_empty()) {
            let negated_weight = |&value| {
                let counted = bounds.iter().filter(|(count_range, ..)| count_range.adds(var, value) == 1);
                let counted = counted.map(|&(_, sign, _, multiplier)| (multiplier, sign as f64));
                (negated(self.columns.term(var, value)).collect::<Row>(), counted.collect_vec())
            };
            match &values[..] {
                [only] if !goal.is_counted(var) => fixed.extend(negated(self.columns.term(var, *only))),
                _ if self.columns.has_weight(var) || goal.is_counted(var) => {
                    others.push(builder.upper_bound(values.iter().map(negated_weight)));
                }
                _ => {}
            }
        }
        others.push((builder.floor, 1.0));
        builder.at_most_zero(&row(fixed), others);
    }

    /// Solves the program, scales its weights to integers, and works out their floor exactly.
    fn solve(
        &self,
        builder: ProgramBuilder,
        goals: &[GoalRegion],
        step_limit: &mut StepLimit,
    ) -> Result<Option<PagodaRow>, Unfinished> {
        // The simplex method cannot be interrupted, so it is paid for in advance.
        step_limit
            .spend(builder.constraints.saturating_mul(builder.constraints + 8 * builder.weights.len()))?;
        let solution = builder.problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
        let Some(solution) = solution else { return Ok(None) };
        let weights =
            to_integers(&builder.weights.iter().map(|&weight| solution.var_value(weight)).collect_vec());
        let Some(weights) = weights.filter(|weights| self.never_rises(weights)) else { return Ok(None) };
        let floors: Vec<_> =
            goals.iter().map(|goal| self.least_total(&weights, goal, step_limit)).try_collect()?;
        Ok(floors.into_iter().flatten().min().map(|floor| PagodaRow { weights, floor }))
    }

    fn never_rises(&self, weights: &Row) -> bool {
        let worst = |rows: &Vec<Row>| rows.iter().map(|row| dot(weights, row)).max();
        let rise = |change: &Change| {
            dot(weights, &change.fixed) + change.choices.iter().filter_map(worst).sum::<i64>()
        };
        self.changes.iter().all(|change| rise(change) <= 0)
    }

    /// The least total of a state in the region, by dynamic programming over its counts. `None` if they cannot be
    /// met.
    fn least_total(
        &self,
        weights: &Row,
        goal: &GoalRegion,
        step_limit: &mut StepLimit,
    ) -> Result<Option<i64>, Unfinished> {
        let mut by_counts = HashMap::from_iter([(vec![0; goal.count_ranges.len()], 0)]);
        for (var, values) in goal.allowed.iter().enumerate().filter(|(_, values)| !values.is_empty()) {
            step_limit.spend(16 * by_counts.len() * values.len())?;
            for ((mut counts, total), &value) in
                std::mem::take(&mut by_counts).into_iter().cartesian_product(values)
            {
                for (count, count_range) in counts.iter_mut().zip(&goal.count_ranges) {
                    *count += count_range.adds(var, value);
                }
                if counts
                    .iter()
                    .zip(&goal.count_ranges)
                    .all(|(count, count_range)| count <= count_range.range.end())
                {
                    let least = by_counts.entry(counts).or_insert(i64::MAX);
                    *least = (total + self.columns.weight(weights, var, value)).min(*least);
                }
            }
        }
        by_counts.retain(|counts, _| {
            counts
                .iter()
                .zip(&goal.count_ranges)
                .all(|(count, count_range)| count_range.range.contains(count))
        });
        Ok(by_counts.into_values().min())
    }
}

/// The smallest integers in these proportions, if there are small ones.
fn to_integers(fractions: &[f64]) -> Option<Row> {
    let is_whole = |number: f64| (number - number.round()).abs() < TOLERANCE;
    let mut scale = 1.0;
    for fraction in fractions {
        let mut multiples =
            (1..).map(|times| scale * f64::from(times)).take_while(|&scale| scale <= MAX_SCALE);
        scale = multiples.find(|scale| is_whole(scale * fraction))?;
    }
    let scaled = fractions.iter().map(|fraction| (fraction * scale).round());
    if !scaled.clone().all(|weight| weight.abs() < 1e7) {
        return None;
    }
    Some(row(scaled.map(|weight| weight as i64).enumerate()))
}
