//! The linear program whose solutions are pagoda functions, and their check in whole numbers.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};

use crate::engine::analysis::sums::{Change, Columns, Row, StepLimit, Target, Unfinished, dot, negated, row};
use crate::language::model::State;

const FREE: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
const POSITIVE: (f64, f64) = (0.0, f64::INFINITY);

/// How far from a whole number a scaled weight may be, and the most that weights are scaled by.
const TOLERANCE: f64 = 1e-5;
const MAX_SCALE: f64 = 1e5;

pub struct Program<'a> {
    columns: &'a Columns<'a>,
    changes: Vec<Change>,
}

/// Whole weights that no move raises, and the least total of a goal.
pub struct Weighing {
    pub weights: Row,
    pub floor: i64,
}

impl Weighing {
    /// Below 0 for a dead state.
    pub fn margin(&self, state: &Row) -> i64 {
        dot(&self.weights, state) - self.floor
    }
}

/// A program being written. The weights are its first variables.
struct Draft {
    problem: Problem,
    weights: Vec<Variable>,
    floor: Variable,
    constraints: usize,
}

impl Draft {
    /// Says that the row and the other terms together are at most 0.
    fn at_most_zero(&mut self, row: &[(usize, i64)], others: impl IntoIterator<Item = (Variable, f64)>) {
        let terms = row.iter().map(|&(column, times)| (self.weights[column], times as f64));
        self.problem.add_constraint(terms.chain(others).collect_vec(), ComparisonOp::Le, 0.0);
        self.constraints += 1;
    }

    /// A new variable that is at least each of the rows.
    fn above(&mut self, rows: impl IntoIterator<Item = (Row, Vec<(Variable, f64)>)>) -> (Variable, f64) {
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
            (signed(&change.fixed), change.choices.iter().flatten().map(signed).sorted().collect_vec())
        };
        let shapes: HashSet<_> = changes.iter().map(|change| shape(change, 1)).collect();
        // The rows of a move that only cycles or permutes add up to nothing.
        let has_opposite = |change: &Change| {
            let comes_round =
                change.fixed.is_empty() && row(change.choices.iter().flatten().flatten().copied()).is_empty();
            comes_round || shapes.contains(&shape(change, -1))
        };
        Ok((!changes.iter().all(has_opposite)).then_some(Self { columns, changes }))
    }

    /// The function with the smallest weights under which the state is dead.
    pub fn plainest_against(
        &self,
        state: &State,
        goals: &[Target],
        step_limit: &mut StepLimit,
    ) -> Result<Option<Weighing>, Unfinished> {
        let state = self.columns.of_state(state);
        let Some(sharpest) = self.sharpest_against(&[&state], goals, step_limit)? else { return Ok(None) };
        let mut draft = self.draft(&vec![0.0; self.columns.count], FREE, 0.0, goals, step_limit)?;
        for column in 0..self.columns.count {
            let size = draft.problem.add_var(-1.0, POSITIVE);
            for sign in [1, -1] {
                draft.at_most_zero(&[(column, sign)], [(size, -1.0)]);
            }
        }
        let one = draft.problem.add_var(0.0, (1.0, 1.0));
        draft.at_most_zero(&state, [(draft.floor, -1.0), (one, 1.0)]);
        let plainest =
            step_limit.attempt(usize::MAX, |step_limit| self.solve(draft, goals, step_limit))?.flatten();
        Ok(plainest.into_iter().chain([sharpest]).find(|weighing| weighing.margin(&state) < 0))
    }

    /// Of the functions with weights from -1 to 1, the one that puts the states furthest below the
    /// floor on average. `None` unless it rules out one of them.
    pub fn sharpest_against(
        &self,
        states: &[&Row],
        goals: &[Target],
        step_limit: &mut StepLimit,
    ) -> Result<Option<Weighing>, Unfinished> {
        let mut gains = vec![0.0; self.columns.count];
        for &(column, times) in states.iter().copied().flatten() {
            gains[column] -= times as f64 / states.len() as f64;
        }
        let draft = self.draft(&gains, (-1.0, 1.0), 1.0, goals, step_limit)?;
        let weighing = self.solve(draft, goals, step_limit)?;
        Ok(weighing.filter(|weighing| states.iter().any(|state| weighing.margin(state) < 0)))
    }

    fn draft(
        &self,
        gains: &[f64],
        range: (f64, f64),
        floor_gain: f64,
        goals: &[Target],
        step_limit: &mut StepLimit,
    ) -> Result<Draft, Unfinished> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let weights = gains.iter().map(|&gain| problem.add_var(gain, range)).collect();
        let floor = problem.add_var(floor_gain, FREE);
        let mut draft = Draft { problem, weights, floor, constraints: 0 };
        for change in &self.changes {
            step_limit.spend(16 * (1 + change.choices.iter().map(Vec::len).sum::<usize>()))?;
            let worst = change
                .choices
                .iter()
                .map(|rows| draft.above(rows.iter().map(|row| (row.clone(), Vec::new()))));
            let worst = worst.collect_vec();
            draft.at_most_zero(&change.fixed, worst);
        }
        for goal in goals {
            step_limit.spend(16 * goal.allowed.iter().map(|values| values.len()).sum::<usize>())?;
            self.bound_floor(&mut draft, goal);
        }
        Ok(draft)
    }

    /// The floor is at most the sum of each variable's lightest value. A bound on a count enters with
    /// a Lagrange multiplier.
    fn bound_floor(&self, draft: &mut Draft, goal: &Target) {
        let bounds = goal
            .tallies
            .iter()
            .flat_map(|tally| [(tally, 1, *tally.range.start()), (tally, -1, *tally.range.end())]);
        let bounds = bounds
            .map(|(tally, sign, bound)| (tally, sign, bound, draft.problem.add_var(0.0, POSITIVE)))
            .collect_vec();
        let mut others = bounds
            .iter()
            .map(|&(_, sign, bound, multiplier)| (multiplier, (-sign * bound) as f64))
            .collect_vec();
        let mut fixed = Vec::new();
        for (var, values) in goal.allowed.iter().enumerate().filter(|(_, values)| !values.is_empty()) {
            let lightness = |&value| {
                let counted = bounds.iter().filter(|(tally, ..)| tally.adds(var, value) == 1);
                let counted = counted.map(|&(_, sign, _, multiplier)| (multiplier, sign as f64));
                (negated(self.columns.term(var, value)).collect::<Row>(), counted.collect_vec())
            };
            match &values[..] {
                [only] if !goal.is_counted(var) => fixed.extend(lightness(only).0),
                _ if self.columns.has_weight(var) || goal.is_counted(var) => {
                    others.push(draft.above(values.iter().map(lightness)));
                }
                _ => {}
            }
        }
        others.push((draft.floor, 1.0));
        draft.at_most_zero(&row(fixed), others);
    }

    fn solve(
        &self,
        draft: Draft,
        goals: &[Target],
        step_limit: &mut StepLimit,
    ) -> Result<Option<Weighing>, Unfinished> {
        // The simplex method cannot be interrupted, so it is paid for in advance.
        step_limit.spend(draft.constraints.saturating_mul(draft.constraints + 8 * draft.weights.len()))?;
        let solution = draft.problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
        let Some(solution) = solution else { return Ok(None) };
        let weights = whole(&draft.weights.iter().map(|&weight| solution.var_value(weight)).collect_vec());
        let Some(weights) = weights.filter(|weights| self.never_rises(weights)) else { return Ok(None) };
        let floors: Vec<_> =
            goals.iter().map(|goal| self.least_total(&weights, goal, step_limit)).try_collect()?;
        Ok(floors.into_iter().flatten().min().map(|floor| Weighing { weights, floor }))
    }

    fn never_rises(&self, weights: &Row) -> bool {
        let worst = |rows: &Vec<Row>| rows.iter().map(|row| dot(weights, row)).max();
        let rise = |change: &Change| {
            dot(weights, &change.fixed) + change.choices.iter().filter_map(worst).sum::<i64>()
        };
        self.changes.iter().all(|change| rise(change) <= 0)
    }

    /// `None` if the goal's tallies cannot be met.
    fn least_total(
        &self,
        weights: &Row,
        goal: &Target,
        step_limit: &mut StepLimit,
    ) -> Result<Option<i64>, Unfinished> {
        let mut by_counts = HashMap::from_iter([(vec![0; goal.tallies.len()], 0)]);
        for (var, values) in goal.allowed.iter().enumerate().filter(|(_, values)| !values.is_empty()) {
            step_limit.spend(16 * by_counts.len() * values.len())?;
            for ((mut counts, total), &value) in
                std::mem::take(&mut by_counts).into_iter().cartesian_product(values)
            {
                for (count, tally) in counts.iter_mut().zip(&goal.tallies) {
                    *count += tally.adds(var, value);
                }
                if counts.iter().zip(&goal.tallies).all(|(count, tally)| count <= tally.range.end()) {
                    let least = by_counts.entry(counts).or_insert(i64::MAX);
                    *least = (total + self.columns.weight(weights, var, value)).min(*least);
                }
            }
        }
        by_counts.retain(|counts, _| {
            counts.iter().zip(&goal.tallies).all(|(count, tally)| tally.range.contains(count))
        });
        Ok(by_counts.into_values().min())
    }
}

/// The smallest whole numbers in these proportions, if there are small ones.
fn whole(fractions: &[f64]) -> Option<Row> {
    let is_whole = |number: f64| (number - number.round()).abs() < TOLERANCE;
    let mut scale = 1.0;
    for fraction in fractions {
        let mut multiples =
            (1..).map(|times| scale * f64::from(times)).take_while(|&scale| scale <= MAX_SCALE);
        scale = multiples.find(|scale| is_whole(scale * fraction))?;
    }
    let scaled = fractions.iter().map(|fraction| (fraction * scale).round());
    scaled
        .clone()
        .all(|weight| weight.abs() < 1e7)
        .then(|| row(scaled.map(|weight| weight as i64).enumerate()))
}
