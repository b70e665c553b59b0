//! The relaxed puzzle, in which each follow-up is a move that may be made or not.
//!
//! Every real move is some sequence of its moves, at no less cost. So what those can never do or change, the
//! real ones cannot either. The converse is false, so it says nothing about lengths, undoing or symmetry.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashSet;

use super::Label;
use super::{Condition, Expr, Model, Move, Source, Test, Value, Var, Write, test_on};
use crate::language::checkpoint;

impl Model {
    /// The first moves are the model's own. `symbols_in` lists at least all that a cell can hold, or in a game all
    /// that any variable can.
    pub fn relaxed(&self, symbols_in: &dyn Fn(Var) -> Vec<Value>) -> Cow<'_, Self> {
        if !self.has_follow_ups() {
            return Cow::Borrowed(self);
        }
        let alone = |the_move: &Move| Move { stages: Arc::default(), ..the_move.clone() };
        let mut moves: Vec<Move> = self.moves.iter().map(alone).collect();
        let mut known = HashSet::default();
        for step in self.follow_ups.stages.iter().flat_map(|stage| &stage.steps) {
            for rewrite in &step.rewrites {
                checkpoint::spend(8 + rewrite.tests.len());
                if step.is_all {
                    let singles = single_writes(rewrite, symbols_in);
                    moves.extend(singles.filter(|it| known.insert((it.tests.clone(), it.writes.clone()))));
                } else {
                    moves.push(rewrite.clone());
                }
            }
        }
        if self.game().is_some() {
            moves.extend(self.free_changes(symbols_in));
        }
        let rules = self.rules.iter().chain(&self.follow_ups.written).cloned().collect();
        // The states between the steps need not keep to a `never`.
        Cow::Owned(Self { rules, nevers: Default::default(), ..self.with_moves(moves) })
    }

    /// The turn of a game may give any variable any value that it can hold.
    fn free_changes(&self, values_of: &dyn Fn(Var) -> Vec<Value>) -> Vec<Move> {
        let Some(key) = self.moves.iter().next() else { return Vec::new() };
        let label = Arc::new(Label { rule: self.rules.len(), ..Label::clone(&key.label) });
        let stages: Arc<[_]> = Arc::default();
        let mut moves = Vec::new();
        for (var, values) in
            self.number_variables().map(|var| (var, values_of(var))).filter(|it| it.1.len() > 1)
        {
            moves.extend(values.into_iter().map(|value| Move {
                label: label.clone(),
                tests: Vec::new(),
                guard: Condition::TRUE,
                writes: vec![Write { var, source: Source::Constant(value) }],
                cost: Expr::number(0),
                stages: stages.clone(),
            }));
        }
        moves
    }
}

/// Matches that are made together may overlap, as three in a row vanish where no two pairs could.
/// So each of their cells may change by itself.
fn single_writes<'a>(
    rewrite: &'a Move,
    symbols_in: &'a dyn Fn(Var) -> Vec<Value>,
) -> impl Iterator<Item = Move> + 'a {
    rewrite.writes.iter().flat_map(move |&Write { var, ref source }| {
        let sources = match *source {
            Source::Copy(cell) => {
                let passes =
                    |symbol: &Value| test_on(&rewrite.tests, cell).is_none_or(|it| it.contains(*symbol));
                symbols_in(cell).into_iter().filter(passes).map(Source::Constant).collect()
            }
            _ => vec![source.clone()],
        };
        sources.into_iter().map(move |source| Move {
            label: rewrite.label.clone(),
            tests: Vec::from_iter(
                test_on(&rewrite.tests, var).map(|values| Test { var, values: values.clone() }),
            ),
            guard: Condition::TRUE,
            writes: vec![Write { var, source }],
            cost: Expr::number(0),
            stages: Arc::default(),
        })
    })
}
