//! Abstractions: smaller puzzles that allow all that the real one does, at no more cost.
//!
//! A projection forgets some variables, or stops telling some symbols apart. Tests are widened to match, guards are
//! dropped, and a goal's condition or a `never` stays only if it reads nothing that was forgotten. So every real
//! solution maps to an abstract one, and abstract distances are admissible.

use std::sync::Arc;

use crate::engine::task::mentions::symbols_mentioned;
use crate::engine::task::partial_evaluation::allowed;
use crate::engine::task::views::Exact;
use crate::language::checkpoint;
use crate::language::model::{Condition, Expr, Goal, Model, Move, Source, Test, Value, ValueSet, Var, Write};

/// What the abstraction still tells apart.
pub enum Projection {
    /// Other symbols look alike, and counters are forgotten.
    Symbols(Vec<Value>),
    /// Other variables are forgotten.
    Vars(Vec<Var>),
}

impl Projection {
    /// What stands for the value in the smaller puzzle, or `None` if the variable is forgotten.
    pub fn image(&self, exact: &Exact, var: Var, value: Value) -> Option<Value> {
        checkpoint::spend(8);
        match self {
            Self::Vars(vars) => vars.contains(&var).then_some(value),
            Self::Symbols(_) if !exact.model.is_cell(var) => None,
            Self::Symbols(kept) if kept.contains(&value) => Some(value),
            Self::Symbols(kept) => exact.domains[var].values().find(|symbol| !kept.contains(symbol)),
        }
    }

    /// Whether the condition means the same in the abstraction.
    fn preserves(&self, condition: &Condition, model: &Model) -> bool {
        match self {
            Self::Symbols(kept) => symbols_mentioned(condition, model.cell_count())
                .is_some_and(|symbols| symbols.iter().all(|symbol| kept.contains(symbol))),
            Self::Vars(vars) => {
                let mut reads_only_those = true;
                condition.reads(&mut |var| reads_only_those &= vars.contains(&var));
                reads_only_those
            }
        }
    }

    /// The abstract puzzle, within the same domains. Its origins are the moves of `exact`.
    pub fn puzzle(&self, exact: &Exact) -> Exact {
        let model = &exact.model;
        let mut origins = Vec::new();
        let mut moves = Vec::new();
        for (id, the_move) in model.moves.iter().enumerate() {
            let abstract_move = self.abstract_move(exact, the_move);
            if may_change_state(&abstract_move) {
                origins.push(id);
                moves.push(abstract_move);
            }
        }
        let abstract_goal = |goal: &Goal| Goal {
            tests: self.abstract_tests(exact, &goal.tests),
            condition: if self.preserves(&goal.condition, model) {
                goal.condition.clone()
            } else {
                Condition::TRUE
            },
            words: None,
            span: goal.span.clone(),
        };
        let nevers = model.nevers.iter().filter(|never| self.preserves(&never.condition, model));
        let model = Model {
            moves: moves.into(),
            goals: model.goals.iter().map(abstract_goal).collect(),
            nevers: nevers.cloned().collect(),
            heuristics: Vec::new(),
            ..model.clone()
        };
        exact.derived(model, origins)
    }

    fn abstract_move(&self, exact: &Exact, the_move: &Move) -> Move {
        Move {
            label: the_move.label.clone(),
            tests: self.abstract_tests(exact, &the_move.tests),
            guard: Condition::TRUE,
            writes: the_move.writes.iter().filter_map(|write| self.abstract_write(exact, write)).collect(),
            cost: Expr::number(exact.least_cost(the_move) as i64),
            stages: Arc::default(),
        }
    }

    /// Each test passes the images of the values that it passed. Those on forgotten variables are dropped.
    fn abstract_tests(&self, exact: &Exact, tests: &[Test]) -> Vec<Test> {
        let mut abstract_tests = Vec::new();
        for &Test { var, .. } in tests {
            let images: Option<Vec<Value>> =
                allowed(&exact.domains, tests, var).map(|value| self.image(exact, var, value)).collect();
            if let Some(images) = images {
                abstract_tests.push(Test { var, values: ValueSet::of(images) });
            }
        }
        abstract_tests
    }

    /// Returns `None` if the written variable is forgotten.
    fn abstract_write(&self, exact: &Exact, write: &Write) -> Option<Write> {
        let var = write.var;
        let source = match write.source {
            Source::Constant(value) => Source::Constant(self.image(exact, var, value)?),
            _ if self.image(exact, var, exact.domains[var].value(0)).is_none() => return None,
            _ => write.source.clone(),
        };
        Some(Write { var, source })
    }
}

/// False if the move only writes the very values that it tests for.
fn may_change_state(the_move: &Move) -> bool {
    the_move.writes.iter().any(|write| match write.source {
        Source::Constant(value) => the_move.needs(write.var) != Some(value),
        _ => true,
    })
}
