//! Expansions of one rule that are alike in every test, write, cost and stage are one move.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::discriminant;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::expansion::Expansion;
use crate::language::compile::quota::Quota;
use crate::language::error::Problem;
use crate::language::model::{Condition, Expr, Move, MoveId, Source, Var, Write};

/// Comparing two moves in full is rare unless they are duplicates, but can be slow.
const STEPS_PER_COMPARISON: usize = 8;

/// Appends one rule's moves to the list of all.
#[derive(Default)]
pub struct UniqueMoves {
    fingerprints: HashTable<(u64, MoveId)>,
}

impl UniqueMoves {
    pub fn fingerprint_if_new(
        &self,
        moves: &[Move],
        new: &Expansion,
        quota: &Quota,
    ) -> Result<Option<u64>, Problem> {
        let mut hasher = Sampler { state: FixedState::default().build_hasher(), steps: 0 };
        (&new.tests, &new.stages).hash(&mut hasher.state);
        hasher.condition(&new.guard);
        hasher.expr(&new.cost);
        for write in &new.writes {
            write.var.hash(&mut hasher.state);
            match &write.source {
                Source::Compute(expr) => hasher.expr(expr),
                other => other.hash(&mut hasher.state),
            }
        }
        quota.work(hasher.steps / 2)?;
        let fingerprint = hasher.state.finish();
        for (_, id) in self.fingerprints.iter_hash(fingerprint).filter(|(known, _)| *known == fingerprint) {
            quota.work(STEPS_PER_COMPARISON + hasher.steps + new.writes.len())?;
            let old = &moves[*id];
            if old.tests == new.tests
                && old.stages == new.stages
                && alike(&old.cost, &new.cost)
                && alike_conditions(&old.guard, &new.guard)
                && pairwise(&old.writes, &new.writes, alike_writes)
            {
                return Ok(None);
            }
        }
        Ok(Some(fingerprint))
    }

    pub fn push(&mut self, moves: &mut Vec<Move>, fingerprint: u64, new: Move) {
        self.fingerprints.insert_unique(fingerprint, (fingerprint, moves.len()), |(known, _)| *known);
        moves.push(new);
    }
}

/// Equality that knows a shared list when it sees one, as `==` on slices does not.
fn pairwise<T>(first: &[T], second: &[T], alike: impl Fn(&T, &T) -> bool) -> bool {
    std::ptr::eq(first, second)
        || first.len() == second.len() && first.iter().zip(second).all(|(a, b)| alike(a, b))
}

fn alike(first: &Expr, second: &Expr) -> bool {
    match (first, second) {
        (Expr::Count(a), Expr::Count(b)) => a.filter == b.filter && pairwise(&a.cells, &b.cells, Var::eq),
        (Expr::Total(one, a), Expr::Total(other, b)) => one == other && pairwise(a, b, PartialEq::eq),
        (Expr::Binary(one, a), Expr::Binary(other, b)) => one == other && pairwise(&a[..], &b[..], alike),
        (Expr::Read(one, a), Expr::Read(other, b)) => one == other && pairwise(&a[..], &b[..], alike),
        (Expr::Lookup(one, a), Expr::Lookup(other, b)) => one == other && alike(a, b),
        (Expr::Abs(a), Expr::Abs(b)) => alike(a, b),
        _ => first == second,
    }
}

fn alike_conditions(first: &Condition, second: &Condition) -> bool {
    use Condition::{All, Any, Compare, Not};
    match (first, second) {
        (Compare(one, a), Compare(other, b)) => one == other && pairwise(&a[..], &b[..], alike),
        (All(a), All(b)) | (Any(a), Any(b)) => pairwise(a, b, alike_conditions),
        (Not(a), Not(b)) => alike_conditions(a, b),
        _ => first == second,
    }
}

fn alike_writes(first: &Write, second: &Write) -> bool {
    match (&first.source, &second.source) {
        (Source::Compute(a), Source::Compute(b)) => first.var == second.var && alike(a, b),
        _ => first == second,
    }
}

/// Hashes only samples of counts and totals. Every move may share one over the whole board, and hashing
/// all of it each time would take the square of the board's size.
struct Sampler<H> {
    state: H,
    steps: usize,
}

fn samples<T>(items: &[T]) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len() / 8 + 1).chain(items.last())
}

impl<H: Hasher> Sampler<H> {
    fn expr(&mut self, expr: &Expr) {
        self.steps += 1;
        discriminant(expr).hash(&mut self.state);
        match expr {
            Expr::Constant(_) | Expr::Cell(_) | Expr::Counter(_) => expr.hash(&mut self.state),
            Expr::Count(count) => {
                (count.cells.len(), &count.filter).hash(&mut self.state);
                samples(&count.cells).for_each(|cell| cell.hash(&mut self.state));
            }
            Expr::Measure(measure) => {
                (&measure.quantity, &measure.filter, &measure.places.varying).hash(&mut self.state);
                samples(&measure.places.fixed).for_each(|cell| cell.hash(&mut self.state));
            }
            Expr::Binary(_, operands) | Expr::Read(_, operands) | Expr::Element(_, operands) => {
                operands.iter().for_each(|it| self.expr(it))
            }
            Expr::Abs(operand) | Expr::Lookup(_, operand) => self.expr(operand),
            Expr::Total(_, terms) => samples(terms).for_each(|(condition, term)| {
                self.condition(condition);
                self.expr(term);
            }),
        }
    }

    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Constant(_) | Condition::Holds(..) | Condition::Same(..) => {
                condition.hash(&mut self.state)
            }
            Condition::Compare(_, sides) => sides.iter().for_each(|side| self.expr(side)),
            Condition::Not(inner) => self.condition(inner),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|part| self.condition(part))
            }
        }
    }
}
