//! What is allowed but probably not meant, found in one pass over the moves.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::error::Problem;
use crate::model::{Model, Move, Source, Test, Value};

pub fn warnings(model: &Model) -> impl Iterator<Item = Problem> {
    let available = Available::new(model);
    let (mut has_moves, mut can_fire) = (vec![false; model.rules.len()], vec![false; model.rules.len()]);
    for the_move in model.moves.iter() {
        let rule = the_move.label.rule;
        has_moves[rule] = true;
        can_fire[rule] = can_fire[rule] || available.allows(model, the_move);
    }
    let idle = model.rules.iter().enumerate().filter(move |(index, _)| !can_fire[*index]).map(move |(index, rule)| {
        let (label, hint) = if has_moves[index] {
            ("it needs a symbol that never appears, or puts a counter out of range", "compare it with the start and the counters")
        } else {
            ("it makes no move on this board", "check that its pattern fits, its loops have values, its `if` can hold and it changes something")
        };
        Problem::warning(format!("the rule `{}` can never fire", rule.name)).at(rule.span.clone(), label).hint(hint)
    });
    let hopeless = model.goals.iter().filter_map(move |goal| {
        let missing = goal.tests.iter().find(|test| !available.meets(test))?.values.single()?;
        let name = model.symbols.name(missing);
        let problem = Problem::warning(format!(
            "the goal holds `{name}`, which is not in the start and which no rule creates"
        ));
        let known = available.0.ones().map(|symbol| model.symbols.name(symbol as Value));
        let problem = problem.suggest(name, known, "check its spelling; `?` accepts any symbol");
        Some(if goal.span.is_empty() {
            problem
        } else {
            problem.at(goal.span.clone(), "it can never be reached")
        })
    });
    idle.chain(hopeless)
}

/// The symbols that the start holds, or that a move writes without needing them.
struct Available(FixedBitSet);

impl Available {
    fn new(model: &Model) -> Self {
        let mut symbols = FixedBitSet::with_capacity(model.symbols.count());
        symbols.extend(model.start.values[..model.cell_count()].iter().map(|&symbol| symbol as usize));
        for the_move in model.moves.iter() {
            let written = the_move.writes.iter().flat_map(|write| match &write.source {
                Source::Constant(symbol) => std::slice::from_ref(symbol),
                Source::Cycle(cycle) => cycle,
                Source::Copy(_) | Source::Compute(_) => &[],
            });
            let new = written.filter(|&&symbol| !symbols[symbol as usize]).collect_vec();
            if !new.is_empty() {
                let needed =
                    the_move.tests.iter().filter_map(|test| test.values.single()).sorted().collect_vec();
                let created = new.into_iter().filter(|symbol| needed.binary_search(symbol).is_err());
                symbols.extend(created.map(|&symbol| symbol as usize));
            }
        }
        Self(symbols)
    }

    fn meets(&self, test: &Test) -> bool {
        test.values.members().is_none_or(|members| members.iter().any(|&symbol| self.0[symbol as usize]))
    }

    fn allows(&self, model: &Model, the_move: &Move) -> bool {
        let stays_in_range =
            the_move.writes.iter().all(|write| match (&write.source, model.counter(write.var)) {
                (Source::Compute(value), Some(counter)) => {
                    value.as_number().is_none_or(|it| counter.range.contains(&it))
                }
                _ => true,
            });
        stays_in_range && the_move.tests.iter().all(|test| self.meets(test))
    }
}
