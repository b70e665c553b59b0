//! Smaller puzzles whose exact costs are lower bounds for the real one: the patterns of pattern databases.

use itertools::Itertools;

use super::counts::placements;
use super::fold::{SMALL_DOMAIN, allowed};
use super::simplify::Simplified;
use crate::checkpoint;
use crate::model::{Condition, Expr, Goal, Model, Move, Source, State, Test, Value, ValueSet, Var, Write};

/// More tables than this, of which only the largest value counts, cost more to look up than they save.
const MOST_MAXIMISED: usize = 4;
const MOST_ADDED: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub patterns: Vec<Pattern>,
    /// No move disturbs two patterns, so their costs add up.
    pub additive: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    /// Other symbols look alike, and counters are forgotten. The `shared` ones, such as a hole that
    /// every move needs, are in every pattern.
    Symbols { own: Vec<Value>, shared: Vec<Value> },
    /// Other variables are forgotten.
    Vars(Vec<Var>),
}

/// Patterns with about `size` states each, or why there are none.
pub fn plan(simple: &Simplified, counts: &[Option<usize>], size: f64) -> Result<Plan, &'static str> {
    if simple.model.goals.is_empty() || simple.model.goals.iter().any(|goal| goal.tests.is_empty()) {
        return Err(
            "a goal says nothing about any single cell or counter, so every pattern would already be solved",
        );
    }
    let sources =
        || simple.model.moves.iter().flat_map(|the_move| &the_move.writes).map(|write| &write.source);
    let copies = sources().any(|source| matches!(source, Source::Copy(_)));
    let rearranges =
        counts.iter().all(Option::is_some) && counts.iter().flatten().filter(|&&count| count > 0).count() > 3;
    let mut plan = match (copies, rearranges) {
        (_, true) => by_symbols(simple, counts, size),
        (false, false) => by_vars(simple, size),
        (true, false) if sources().all(|source| !matches!(source, Source::Cycle(_))) => {
            by_symbols(simple, counts, size)
        }
        (true, false) => return Err("the moves both carry symbols and cycle them"),
    };
    plan.patterns.truncate(if plan.additive { MOST_ADDED } else { MOST_MAXIMISED });
    if plan.patterns.is_empty() { Err("no symbol or cell can be followed by itself") } else { Ok(plan) }
}

/// Cuts `items` into runs that are as long as `fits` allows, and at least one long.
fn runs<T: Copy>(items: impl Iterator<Item = T>, fits: impl Fn(&[T]) -> bool) -> Vec<Vec<T>> {
    let mut runs: Vec<Vec<T>> = Vec::new();
    for item in items {
        match runs.last_mut() {
            Some(run) if fits(&[run, &[item][..]].concat()) => run.push(item),
            _ => runs.push(vec![item]),
        }
    }
    runs
}

fn by_symbols(simple: &Simplified, counts: &[Option<usize>], size: f64) -> Plan {
    let model = &simple.model;
    let live = || (0..model.cell_count()).filter(|&cell| simple.domains[cell].size() > 1);
    let shared: Vec<Value> = super::distances::background(simple).into_iter().collect();
    // Symbols that end side by side get in each other's way, so they go into one pattern.
    let in_goal = model.goals[0]
        .tests
        .iter()
        .filter(|test| test.var < model.cell_count())
        .filter_map(|test| test.values.single());
    let tokens =
        in_goal.unique().filter(|symbol| !shared.contains(symbol) && counts[*symbol as usize].is_some());
    let cells = live().count();
    let fits = |own: &[Value]| {
        placements(cells, own.iter().chain(&shared).filter_map(|&symbol| counts[symbol as usize])) <= size
    };
    let patterns = runs(tokens, fits).into_iter().map(|own| Pattern::Symbols { own, shared: shared.clone() });
    let carries_one = |the_move: &Move| {
        let is_token = |write: &&Write| {
            write.var < model.cell_count()
                && the_move.needs(write.var).is_none_or(|symbol| !shared.contains(&symbol))
        };
        the_move.writes.iter().filter(is_token).count() <= 1
    };
    Plan { patterns: patterns.collect(), additive: model.moves.iter().all(carries_one) }
}

fn by_vars(simple: &Simplified, size: f64) -> Plan {
    let model = &simple.model;
    let mut followed: Vec<bool> =
        simple.domains.iter().map(|domain| (2..=SMALL_DOMAIN).contains(&domain.size())).collect();
    let writes = model.moves.iter().flat_map(|the_move| &the_move.writes);
    writes
        .filter(|write| matches!(write.source, Source::Compute(_)))
        .for_each(|write| followed[write.var] = false);
    let fits =
        |vars: &[Var]| vars.iter().map(|&var| simple.domains[var].size() as f64).product::<f64>() <= size;
    let runs = runs((0..model.var_count()).rev().filter(|&var| followed[var]), fits);
    let mut run_of = vec![None; model.var_count()];
    runs.iter().enumerate().for_each(|(index, run)| run.iter().for_each(|&var| run_of[var] = Some(index)));
    let additive = model
        .moves
        .iter()
        .all(|the_move| the_move.writes.iter().filter_map(|write| run_of[write.var]).all_equal());
    Plan { patterns: runs.into_iter().map(Pattern::Vars).collect(), additive }
}

impl Pattern {
    /// What stands for the value in the smaller puzzle, or `None` if the variable is forgotten.
    /// With `own_only`, the shared symbols look like the rest.
    pub fn image(&self, simple: &Simplified, var: Var, value: Value, own_only: bool) -> Option<Value> {
        checkpoint::spend(8);
        match self {
            Self::Vars(vars) => vars.contains(&var).then_some(value),
            Self::Symbols { .. } if var >= simple.model.cell_count() => None,
            Self::Symbols { own, shared } => {
                let is_kept = |symbol: &Value| own.contains(symbol) || (!own_only && shared.contains(symbol));
                if is_kept(&value) {
                    Some(value)
                } else {
                    simple.domains[var].values().find(|symbol| !is_kept(symbol))
                }
            }
        }
    }

    /// The smaller puzzle, within the same domains. It allows all that the real one does, at no more cost.
    pub fn model(&self, simple: &Simplified) -> Model {
        let image = |var, value| self.image(simple, var, value, false);
        let tests = |tests: &[Test]| -> Vec<Test> {
            let widen = |test: &Test| {
                let values: Option<Vec<Value>> =
                    allowed(&simple.domains, tests, test.var).map(|value| image(test.var, value)).collect();
                Some(Test { var: test.var, values: ValueSet::of(values?) })
            };
            tests.iter().filter_map(widen).collect()
        };
        let write = |write: &Write| {
            image(write.var, simple.domains[write.var].value(0))?;
            let source = match write.source {
                Source::Constant(value) => Source::Constant(image(write.var, value)?),
                _ => write.source.clone(),
            };
            Some(Write { var: write.var, source })
        };
        let moves = simple.model.moves.iter().map(|the_move| Move {
            label: the_move.label.clone(),
            tests: tests(&the_move.tests),
            guard: Condition::TRUE,
            writes: the_move.writes.iter().filter_map(write).collect(),
            cost: Expr::number(simple.least_cost(the_move) as i64),
        });
        let goal = |goal: &Goal| Goal {
            tests: tests(&goal.tests),
            condition: Condition::TRUE,
            span: goal.span.clone(),
        };
        let start = simple.model.start.values.iter().enumerate();
        Model {
            moves: moves.filter(|the_move| !the_move.writes.is_empty()).collect_vec().into(),
            goals: simple.model.goals.iter().map(goal).collect(),
            start: State {
                values: start
                    .map(|(var, &value)| image(var, value).unwrap_or(simple.domains[var].value(0)))
                    .collect(),
            },
            nevers: Vec::new(),
            heuristics: Vec::new(),
            ..simple.model.clone()
        }
    }
}
