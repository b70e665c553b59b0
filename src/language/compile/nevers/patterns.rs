//! Forbidden patterns that no move can complete.
//!
//! The proof is by induction. If a move could leave the pattern behind, then what it needs and what it leaves
//! unchanged must already have held a forbidden pattern.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::language::checkpoint;
use crate::language::model::{
    Comparison, Condition, Expr, Model, Move, Never, Source, Term, Test, ValueSet, Var, test_on,
};

/// A `never` with a larger pattern, or whose proof would compare more patterns, is left to the search.
const MAX_CELLS: usize = 4;
const MAX_COMPARISONS: usize = 20_000_000;

struct Pattern {
    /// The position of its `never`.
    never: usize,
    tests: Vec<Test>,
}

/// The `never`s that do nothing but test a few cells.
pub struct Patterns {
    patterns: Vec<Pattern>,
    /// The patterns that test each cell.
    by_cell: HashMap<Var, Vec<usize>>,
    /// Pairs of cells that some pattern tests together, each cell with itself too.
    linked: HashSet<(Var, Var)>,
    nevers: HashSet<usize>,
}

/// What a move needs in a cell, and what it may put there.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Effect {
    cell: Var,
    before: ValueSet,
    after: Option<ValueSet>,
}

type Effects = SmallVec<[Effect; 4]>;

impl Patterns {
    pub fn new(nevers: &[Never]) -> Self {
        let mut all = Self {
            patterns: Vec::new(),
            by_cell: HashMap::default(),
            linked: HashSet::default(),
            nevers: HashSet::default(),
        };
        for (never, Never { condition, .. }) in nevers.iter().enumerate() {
            let Some(patterns) = condition.disjuncts().iter().map(as_tests).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            all.nevers.insert(never);
            for tests in patterns {
                for test in &tests {
                    all.by_cell.entry(test.var).or_default().push(all.patterns.len());
                    all.linked.extend(tests.iter().map(|other| (test.var, other.var)));
                }
                all.patterns.push(Pattern { never, tests });
            }
        }
        all
    }

    /// Of these `never`s, those that hold in no state that a move leads to from an allowed one.
    pub fn staying_false(&self, model: &Model, nevers: impl Iterator<Item = usize>) -> HashSet<usize> {
        let mut steps = model.follow_ups.stages.iter().flat_map(|stage| &stage.steps);
        if model.moves.is_lifted() || steps.any(|step| step.is_all) {
            return HashSet::default();
        }
        let open = nevers.filter(|never| self.nevers.contains(never)).map(|never| (never, 0)).collect();
        // The other `never`s may hold between the steps of a move.
        let mut proof = Proof { all: self, open, assumes_others: !model.has_follow_ups() };
        // Many moves do the same around one cell.
        let mut completed = HashMap::<(Var, Effects), Vec<usize>>::default();
        let anything = ValueSet::of([]).complement();
        for rewrite in model.rewrites() {
            if proof.open.is_empty() {
                break;
            }
            let effects = effects(rewrite, &anything);
            for written in effects.iter().filter(|effect| effect.after.is_some()) {
                let is_near = |other: &&Effect| self.linked.contains(&(written.cell, other.cell));
                let near = effects.iter().filter(is_near).cloned().collect();
                let entry = completed.entry((written.cell, near));
                for &never in entry.or_insert_with_key(|(cell, near)| proof.completed(*cell, near)).iter() {
                    let needs = effects.iter().map(|it| Test { var: it.cell, values: it.before.clone() });
                    if !proof.is_forbidden(never, &needs.collect::<Vec<_>>()) {
                        proof.open.remove(&never);
                    }
                }
            }
        }
        proof.open.into_keys().collect()
    }

    fn at(&self, cell: Var) -> impl Iterator<Item = &Pattern> {
        self.by_cell.get(&cell).into_iter().flatten().map(|&index| &self.patterns[index])
    }
}

struct Proof<'a> {
    all: &'a Patterns,
    /// The `never`s whose proofs have not failed yet, each with how many patterns it has compared.
    open: HashMap<usize, usize>,
    assumes_others: bool,
}

impl Proof<'_> {
    /// Counts a comparison, and says whether the proof of this `never` may go on.
    fn may_compare(&mut self, never: usize) -> bool {
        checkpoint::spend(1);
        let Some(comparisons) = self.open.get_mut(&never) else { return false };
        *comparisons += 1;
        let is_within_limit = *comparisons <= MAX_COMPARISONS;
        if !is_within_limit {
            self.open.remove(&never);
        }
        is_within_limit
    }

    /// The `never`s with a pattern that tests the cell, and that these effects may complete in an allowed state.
    fn completed(&mut self, cell: Var, effects: &[Effect]) -> Vec<usize> {
        let mut nevers = Vec::new();
        for pattern @ &Pattern { never, .. } in self.all.at(cell) {
            if nevers.last() != Some(&never)
                && self.may_compare(never)
                && needed_before(pattern, effects).is_some_and(|before| !self.is_forbidden(never, &before))
            {
                nevers.push(never);
            }
        }
        nevers
    }

    /// Whether every state that passes these tests holds a pattern that the proof of this `never` may take as forbidden.
    fn is_forbidden(&mut self, never: usize, known: &[Test]) -> bool {
        let follows =
            |test: &Test| known.iter().any(|it| it.var == test.var && it.values.is_within(&test.values));
        let (all, assumes_others) = (self.all, self.assumes_others);
        let mut patterns =
            known.iter().flat_map(|test| all.at(test.var)).take_while(|_| self.may_compare(never));
        patterns
            .any(|pattern| (assumes_others || pattern.never == never) && pattern.tests.iter().all(follows))
    }
}

/// What the pattern's cells held before the effects, if it matches after them. `None` if it cannot.
fn needed_before(pattern: &Pattern, effects: &[Effect]) -> Option<Vec<Test>> {
    let mut tests = Vec::new();
    for test in &pattern.tests {
        let Some(effect) = effects.iter().find(|effect| effect.cell == test.var) else {
            tests.push(test.clone());
            continue;
        };
        let matching = effect.after.as_ref().unwrap_or(&effect.before).intersection(&test.values);
        if matching.is_empty() {
            return None;
        }
        let values = if effect.after.is_some() { effect.before.clone() } else { matching };
        tests.push(Test { var: test.var, values });
    }
    Some(tests)
}

fn as_tests(condition: &Condition) -> Option<Vec<Test>> {
    let test = |part: &Condition| match part {
        Condition::Holds(var, values) => Some(Test { var: *var, values: values.clone() }),
        _ => None,
    };
    let tests: Vec<Test> = condition.conjuncts().into_iter().map(test).collect::<Option<_>>()?;
    (1..=MAX_CELLS).contains(&tests.len()).then_some(tests)
}

fn effects(rewrite: &Move, anything: &ValueSet) -> Vec<Effect> {
    let mut cells: SmallVec<[Var; 32]> = rewrite.tests.iter().map(|test| test.var).collect();
    cells.extend(rewrite.writes.iter().map(|write| write.var));
    cells.extend(rewrite.label.matched.iter().copied());
    cells.sort_unstable();
    cells.dedup();
    let guarded = guarded_cells(rewrite);
    // What the cell can hold where the move is made.
    let allowed = |cell| {
        let by_guard = guarded.iter().filter(|(var, _)| *var == cell).map(|(_, values)| values.clone());
        let by_guard = || by_guard.reduce(|all, values| all.intersection(&values));
        test_on(&rewrite.tests, cell).cloned().or_else(by_guard).unwrap_or_else(|| anything.clone())
    };
    let effect = |cell| {
        let after = rewrite.write_to(cell).map(|source| match source {
            Source::Constant(symbol) => ValueSet::one(*symbol),
            Source::Copy(from) => allowed(*from),
            Source::Cycle(_) | Source::Compute(_) => anything.clone(),
        });
        Effect { cell, before: allowed(cell), after }
    };
    cells.into_iter().map(effect).collect()
}

/// What the guard allows in each cell that it asks about, as `?c != '_'` does. A repeated name passes that on to its other cells.
fn guarded_cells(rewrite: &Move) -> Vec<(Var, ValueSet)> {
    let of_part = |part: &Condition| match part {
        Condition::Holds(var, values) => Some((*var, values.clone())),
        Condition::Compare(Comparison::NotEqual, sides) => match **sides {
            [Expr::Cell(var), Expr::Constant(Term::Symbol(symbol))] => {
                Some((var, ValueSet::one(symbol).complement()))
            }
            _ => None,
        },
        _ => None,
    };
    let for_all_alike = |(var, values): (Var, ValueSet)| {
        rewrite.cells_like(var).into_iter().map(move |cell| (cell, values.clone()))
    };
    rewrite.guard.conjuncts().into_iter().filter_map(of_part).flat_map(for_all_alike).collect()
}
