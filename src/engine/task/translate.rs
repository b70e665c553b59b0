//! Translating a compiled model into a [`Task`].
//!
//! Each guard is partially evaluated against the domains, and the parts of it that concern one variable become
//! tests. A move that still reads a few variables is then split into one move for each of their values. All this is
//! done twice, since simpler moves can show that the domains are smaller.

use std::borrow::Cow;
use std::cell::Cell;

use super::Task;
use super::domains::{Domain, domains};
use super::normal_form::negation_normal_form;
use super::partial_evaluation::{PartialEvaluator, SMALL_DOMAIN, allowed};
use crate::language::checkpoint;
use crate::language::model::{
    Condition, Expr, FollowUps, Goal, Model, Move, Never, Source, Stage, Step, Test, Value, ValueSet, Var,
    Write, next_in_cycle,
};

/// Splitting stops short of this many moves in all, and of this many cases of one move.
const MAX_MOVES: usize = 16_384;
const MAX_CASES: usize = 256;
const FEW_CASES: usize = 8;

/// Expression nodes and values looked at. What is not reached is left for the search to evaluate.
const FUEL: usize = 8_000_000;

pub fn translate(model: &Model) -> Task {
    // The keys of a game have nothing to simplify.
    if model.game().is_some() {
        return Task {
            model: model.clone(),
            origins: (0..model.moves.len()).collect(),
            domains: domains(model),
        };
    }
    let first =
        translate_within(model, domains(model), (MAX_MOVES / model.rewrites().count().max(1)).min(MAX_CASES));
    // Simpler moves can show that a cell holds fewer symbols, such as a wall that only a guard protects.
    let narrower = domains(&first.model);
    if narrower == first.domains {
        return first;
    }
    let mut second = translate_within(&first.model, narrower, 1);
    for origin in second.origins.iter_mut() {
        *origin = first.origins[*origin];
    }
    second
}

fn translate_within(model: &Model, domains: Vec<Domain>, most_cases: usize) -> Task {
    let fuel = Cell::new(FUEL);
    let known = PartialEvaluator { symbols: &model.symbols, domains: &domains, tests: &[], fuel: &fuel };
    let goal = |goal: &Goal| {
        let (tests, condition) = hoist(known, &goal.tests, &negation_normal_form(&goal.condition, true))?;
        Some(Goal { tests, condition, words: None, span: goal.span.clone() })
    };
    let goals = model.goals.iter().filter_map(goal).collect();
    let never =
        |never: &Never| Never { condition: known.condition(&never.condition), span: never.span.clone() };
    let nevers = model.nevers.iter().map(never).filter(|never| never.condition != Condition::FALSE).collect();

    let cases = |the_move: &Move| {
        let Some(whole) = fold_move(model, known, the_move) else { return Vec::new() };
        split(model, known, &whole, most_cases).unwrap_or_else(|| vec![whole])
    };
    let step =
        |step: &Step| Step { is_all: step.is_all, rewrites: step.rewrites.iter().flat_map(cases).collect() };
    let stage = |stage: &Stage| Stage {
        most_rounds: stage.most_rounds,
        steps: stage.steps.iter().map(step).collect(),
        key: None,
    };
    let mut stages: Vec<Stage> = model.follow_ups.stages.iter().map(stage).collect();
    let is_idle = |stage: &Stage| stage.most_rounds == Some(0) || stage.rewrites().next().is_none();
    let are_idle: Vec<bool> = stages.iter().map(is_idle).collect();

    let mut moves = Vec::new();
    let mut origins = Vec::new();
    for (origin, the_move) in model.moves.iter().enumerate() {
        if the_move.stages.iter().any(|&stage| are_idle[stage]) {
            let stages = the_move.stages.iter().copied().filter(|&stage| !are_idle[stage]).collect();
            moves.extend(cases(&Move { stages, ..the_move.clone() }));
        } else {
            moves.extend(cases(the_move));
        }
        origins.resize(moves.len(), origin);
    }
    if moves.iter().all(|the_move| the_move.stages.is_empty()) {
        stages.clear();
    }
    let follow_ups = FollowUps { stages, written: model.follow_ups.written.clone(), game: None }.into();
    Task {
        model: Model { moves: moves.into(), follow_ups, goals, nevers, ..model.clone() },
        origins,
        domains,
    }
}

/// Moves what it can of the condition into the tests. `None` if they can never hold together.
fn hoist(known: PartialEvaluator, tests: &[Test], condition: &Condition) -> Option<(Vec<Test>, Condition)> {
    let (mut tests, mut condition) = (tests.to_vec(), Cow::Borrowed(condition));
    loop {
        tests = merge(known, tests)?;
        let known = PartialEvaluator { tests: &tests, ..known };
        let parts = match known.condition(&condition) {
            Condition::Constant(false) => return None,
            Condition::Constant(true) => return Some((tests, Condition::TRUE)),
            Condition::All(parts) => parts,
            part => vec![part],
        };
        // A test that jumped ahead of a part that can fault would hide the fault.
        let (mut hoisted, mut rest, mut safe) = (Vec::new(), Vec::new(), true);
        for part in parts {
            match part {
                Condition::Holds(var, values) if safe => hoisted.push(Test { var, values }),
                part => {
                    safe = safe && known.fuel.get() > 0 && !known.can_fault(&part);
                    rest.push(part);
                }
            }
        }
        let rest = match rest.len() {
            0 => Condition::TRUE,
            1 => rest.remove(0),
            _ => Condition::All(rest),
        };
        if hoisted.is_empty() {
            return Some((tests, rest));
        }
        condition = Cow::Owned(rest);
        tests.extend(hoisted);
    }
}

/// One test for each variable, ascending, without those that always pass. `None` if one never does.
fn merge(known: PartialEvaluator, mut tests: Vec<Test>) -> Option<Vec<Test>> {
    tests.sort_by_cached_key(|test| test.var);
    tests.dedup_by(|later, earlier| {
        let same = later.var == earlier.var;
        if same {
            earlier.values = earlier.values.intersection(&later.values);
        }
        same
    });
    let mut merged = Vec::with_capacity(tests.len());
    for mut test in tests {
        match known.holds(test.var, &test.values) {
            Condition::Constant(true) => continue,
            Condition::Constant(false) => return None,
            _ => {}
        }
        if test.values.single().is_none()
            && let Some(value) =
                (PartialEvaluator { tests: std::slice::from_ref(&test), ..known }).known(test.var)
        {
            test.values = ValueSet::one(value);
        }
        merged.push(test);
    }
    Some(merged)
}

/// `None` if the move can never be made, and trying it can never fault.
fn fold_move(model: &Model, known: PartialEvaluator, the_move: &Move) -> Option<Move> {
    checkpoint::spend(8 + the_move.tests.len() + the_move.writes.len());
    let (tests, guard) = hoist(known, &the_move.tests, &the_move.guard)?;
    let known = PartialEvaluator { tests: &tests, ..known };
    let in_range =
        |var: Var, count: &Value| model.counter(var).is_none_or(|counter| counter.range.contains(count));
    let fold_write = |write: &Write| {
        let source = match &write.source {
            Source::Copy(cell) if *cell == write.var => return None,
            Source::Copy(cell) => known.known(*cell).map_or(Source::Copy(*cell), Source::Constant),
            Source::Cycle(cycle) => match known.known(write.var) {
                Some(symbol) => Source::Constant(next_in_cycle(cycle, symbol)),
                None if known.allowed(write.var).all(|symbol| !cycle.contains(&symbol)) => return None,
                None => write.source.clone(),
            },
            Source::Compute(expr) => {
                let expr = known.expr(expr);
                let count = expr.as_number().filter(|count| in_range(write.var, count));
                count.map_or(Source::Compute(expr), Source::Constant)
            }
            Source::Constant(count) if !in_range(write.var, count) => Source::Compute(Expr::number(*count)),
            Source::Constant(_) => write.source.clone(),
        };
        let idle = matches!(source, Source::Constant(value) if known.known(write.var) == Some(value));
        (!idle).then_some(Write { var: write.var, source })
    };
    let writes: Vec<Write> = the_move.writes.iter().filter_map(fold_write).collect();
    let cost = known.expr(&the_move.cost);

    let computed = || {
        writes.iter().filter_map(|write| match &write.source {
            Source::Compute(expr) => Some(expr),
            _ => None,
        })
    };
    let leaves_range = computed().any(|expr| expr.as_number().is_some());
    let changes_nothing = writes.is_empty()
        && the_move.stages.is_empty()
        && known.range(&cost).is_some_and(|(least, _)| least >= 0);
    if (leaves_range || changes_nothing)
        && !known.can_fault(&guard)
        && computed().all(|expr| known.range(expr).is_some())
    {
        return None;
    }
    Some(Move { label: the_move.label.clone(), tests, guard, writes, cost, stages: the_move.stages.clone() })
}

/// The move's cases, in none of which a single variable is left to read. `None` if there are too many.
fn split(model: &Model, known: PartialEvaluator, whole: &Move, most_cases: usize) -> Option<Vec<Move>> {
    let first = first_read(whole).filter(|_| most_cases > 1)?;
    // Where there are this many moves, it would take long to find that the cases are too many.
    if most_cases < FEW_CASES && allowed(known.domains, &whole.tests, first).nth(most_cases).is_some() {
        return None;
    }
    let (mut cases, mut open, mut tried) = (Vec::new(), vec![whole.clone()], 0);
    while let Some(case) = open.pop() {
        let Some(var) = first_read(&case) else {
            cases.push(case);
            continue;
        };
        if known.domains[var].size() > SMALL_DOMAIN {
            return None;
        }
        for value in allowed(known.domains, &case.tests, var).collect::<Vec<_>>().into_iter().rev() {
            let mut narrower = case.clone();
            narrower.tests.push(Test { var, values: ValueSet::one(value) });
            open.extend(fold_move(model, known, &narrower));
            tried += 1;
            if cases.len() + open.len() > most_cases
                || tried > 4 * most_cases
                || !known.spend(case.tests.len() + case.writes.len())
            {
                return None;
            }
        }
    }
    Some(cases)
}

/// A variable that the guard, a counter or the cost reads by itself, and not as one of many counted.
fn first_read(the_move: &Move) -> Option<Var> {
    fn in_expr(expr: &Expr) -> Option<Var> {
        match expr {
            Expr::Constant(_) | Expr::Total(..) => None,
            Expr::Measure(measure) => measure.filter.like.first().copied(),
            Expr::Cell(var) | Expr::Counter(var) => Some(*var),
            Expr::Count(count) => count.filter.like.first().copied(),
            Expr::Binary(_, parts) | Expr::Read(_, parts) | Expr::Element(_, parts) => {
                parts.iter().find_map(in_expr)
            }
            Expr::Abs(part) | Expr::Lookup(_, part) => in_expr(part),
        }
    }
    fn in_condition(condition: &Condition) -> Option<Var> {
        match condition {
            Condition::Constant(_) => None,
            Condition::Holds(var, _) | Condition::Same(var, _) => Some(*var),
            Condition::Compare(_, sides) => sides.iter().find_map(in_expr),
            Condition::Not(inner) => in_condition(inner),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().find_map(in_condition),
        }
    }
    let in_write = |write: &Write| match &write.source {
        Source::Compute(expr) => in_expr(expr),
        _ => None,
    };
    in_condition(&the_move.guard)
        .or_else(|| the_move.writes.iter().find_map(in_write))
        .or_else(|| in_expr(&the_move.cost))
}
