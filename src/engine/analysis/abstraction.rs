//! Smaller puzzles that allow all that the real one does, at no more cost.

use std::sync::Arc;

use itertools::Itertools;

use crate::engine::task::mentions::symbols_mentioned;
use crate::engine::task::partial_evaluation::allowed;
use crate::engine::task::views::Exact;
use crate::language::checkpoint;
use crate::language::model::{
    Condition, Expr, Goal, Model, Move, MoveId, Source, Test, Value, ValueSet, Var, Write,
};

/// What the smaller puzzle still tells apart.
pub enum Kept {
    /// Other symbols look alike, and counters are forgotten.
    Symbols(Vec<Value>),
    /// Other variables are forgotten.
    Vars(Vec<Var>),
}

impl Kept {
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

    /// Whether the condition means the same in the smaller puzzle.
    fn can_say(&self, condition: &Condition, model: &Model) -> bool {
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

    /// The smaller puzzle, within the same domains. Its origins are the simplified model's moves.
    pub fn puzzle(&self, exact: &Exact) -> Exact {
        let model = &exact.model;
        let image = |var, value| self.image(exact, var, value);
        let tests = |tests: &[Test]| -> Vec<Test> {
            let widen = |test: &Test| {
                let values = allowed(&exact.domains, tests, test.var).map(|value| image(test.var, value));
                Some(Test { var: test.var, values: ValueSet::of(values.collect::<Option<Vec<_>>>()?) })
            };
            tests.iter().filter_map(widen).collect()
        };
        let write = |write: &Write| {
            image(write.var, exact.domains[write.var].value(0))?;
            let source = match write.source {
                Source::Constant(value) => Source::Constant(image(write.var, value)?),
                _ => write.source.clone(),
            };
            Some(Write { var: write.var, source })
        };
        let relax = |the_move: &Move| Move {
            label: the_move.label.clone(),
            tests: tests(&the_move.tests),
            guard: Condition::TRUE,
            writes: the_move.writes.iter().filter_map(write).collect(),
            cost: Expr::number(exact.least_cost(the_move) as i64),
            stages: Arc::default(),
        };
        let changes_something = |(_, the_move): &(MoveId, Move)| {
            the_move
                .writes
                .iter()
                .any(|write| Some(&write.source) != the_move.needs(write.var).map(Source::Constant).as_ref())
        };
        let (origins, moves): (Vec<_>, Vec<_>) =
            model.moves.iter().map(relax).enumerate().filter(changes_something).unzip();
        let goal = |goal: &Goal| Goal {
            tests: tests(&goal.tests),
            condition: Some(goal.condition.clone())
                .filter(|said| self.can_say(said, model))
                .unwrap_or(Condition::TRUE),
            words: None,
            span: goal.span.clone(),
        };
        let nevers = model.nevers.iter().filter(|never| self.can_say(&never.condition, model));
        let model = Model {
            moves: moves.into(),
            goals: model.goals.iter().map(goal).collect(),
            nevers: nevers.cloned().collect_vec(),
            heuristics: Vec::new(),
            ..model.clone()
        };
        exact.derived(model, origins)
    }
}
