//! Encoding comparisons of a sum with a bound.
//!
//! Each comparison comes down to "at most". A small one becomes clauses over its own literals. Any other becomes a
//! decision diagram (Abío and Stuckey, 2014), which for a count is the sequential counter. With either, propagation removes
//! every value that would take the sum past its bound.

use foldhash::HashMap;
use itertools::Itertools;

use super::numbers::Sum;
use super::{Cases, Encoder, KnownCount};
use crate::engine::experts::sat::formula::{FALSE, Formula, Literal, Literals, MAX_PAIRWISE, TRUE};
use crate::language::model::{Comparison, Expr, Term};

/// Of no more literals than this, each set that would be too large gets a clause of its own.
const MAX_DIRECT: usize = 6;
/// The most edges that one bound may add to a diagram.
const MAX_EDGES: usize = 2_000_000;

/// Has a node for each position in a sum and each bound on the terms from there on. A true node enforces its bound.
pub struct DecisionDiagram {
    constant: i64,
    /// For each term, its values, each with the literal that says that the term is at least that.
    terms: Vec<Vec<(i64, Literal)>>,
    /// For each position, the most that the terms from there on can add up to.
    most_from: Vec<i64>,
    nodes: HashMap<(usize, i64), Literal>,
}

/// Each value of a term, with a literal that says that the term is at least that.
fn order_encoding(term: &Cases<i64>, formula: &mut Formula) -> Vec<(i64, Literal)> {
    let literals: Literals = term.iter().map(|case| case.1).collect();
    if term.len() <= MAX_PAIRWISE {
        let at_least = |at: usize| (term[at].0, formula.among(&literals[at..], &literals[..at]));
        return (0..term.len()).map(at_least).collect();
    }
    // A gate over all the values propagates better, but a chain of gates takes only linear space.
    let mut encoded = term.to_vec();
    for at in (1..term.len() - 1).rev() {
        encoded[at].1 = formula.or([literals[at], encoded[at + 1].1]);
    }
    encoded[0].1 = TRUE;
    encoded
}

impl DecisionDiagram {
    pub fn new(sum: &Sum, formula: &mut Formula) -> Self {
        // With the large terms first, few bounds on the rest are neither sure nor impossible.
        let by_size = sum.terms.iter().sorted_by_cached_key(|term| -term[term.len() - 1].0);
        let terms = by_size.map(|term| order_encoding(term, formula)).collect_vec();
        let mut most_from = vec![0; terms.len() + 1];
        for (position, term) in terms.iter().enumerate().rev() {
            most_from[position] = most_from[position + 1] + term[term.len() - 1].0;
        }
        Self { constant: sum.constant, terms, most_from, nodes: HashMap::default() }
    }

    /// A literal that, if it is true, keeps the sum within the bound. `None` if that takes too many nodes.
    pub fn at_most(&mut self, bound: i64, formula: &mut Formula) -> Option<Literal> {
        let mut unexpanded = Vec::new();
        let root = self.node(0, bound - self.constant, formula, &mut unexpanded);
        let mut edges = 0;
        while let Some((position, left, node)) = unexpanded.pop() {
            for case in 0..self.terms[position].len() {
                let (value, at_least) = self.terms[position][case];
                let child = self.node(position + 1, left - value, formula, &mut unexpanded);
                formula.add([!node, !at_least, child]);
                edges += 1;
                if child == FALSE {
                    break;
                }
            }
            if edges > MAX_EDGES || formula.is_full() {
                // Some nodes have no clauses, so none may be used again.
                self.nodes.clear();
                return None;
            }
        }
        Some(root)
    }

    fn node(
        &mut self,
        position: usize,
        left: i64,
        formula: &mut Formula,
        unexpanded: &mut Vec<(usize, i64, Literal)>,
    ) -> Literal {
        if left < 0 || left >= self.most_from[position] {
            return TRUE.is(left >= 0);
        }
        *self.nodes.entry((position, left)).or_insert_with(|| {
            let node = formula.variable();
            unexpanded.push((position, left, node));
            node
        })
    }
}

impl Encoder<'_> {
    /// Requires that the sum compares so with 0. `None` if it is too large.
    pub(super) fn require_sum(&mut self, sum: &Sum, comparison: Comparison) -> Option<()> {
        let accepts =
            |total: i64| comparison.apply(Term::Number(sum.constant + total), Term::Number(0)) == Ok(true);
        match (&sum.terms[..], comparison) {
            ([only], _) => self.require_cases(only, accepts),
            ([first, second], _) if first.len() * second.len() <= 1024 => {
                self.require_pair(first, second, |first, second| accepts(first + second));
            }
            (_, Comparison::Less) => self.require_at_most(sum, -1)?,
            (_, Comparison::LessOrEqual) => self.require_at_most(sum, 0)?,
            (_, Comparison::Greater) => self.require_at_most(&sum.negated(), -1)?,
            (_, Comparison::GreaterOrEqual) => self.require_at_most(&sum.negated(), 0)?,
            (_, Comparison::Equal) if self.require_combination(sum) => {}
            (_, Comparison::Equal) => {
                self.require_at_most(sum, 0)?;
                self.require_at_most(&sum.negated(), 0)?;
            }
            (_, Comparison::NotEqual) => {
                let is_less = match (sum.constant < 0, sum.most() > 0) {
                    (true, true) => self.formula.variable(),
                    (can_be_less, _) => TRUE.is(can_be_less),
                };
                self.unless(!is_less, |encoder| encoder.require_at_most(sum, -1))?;
                self.unless(is_less, |encoder| encoder.require_at_most(&sum.negated(), -1))?;
            }
        }
        Some(())
    }

    pub(super) fn require_at_most(&mut self, sum: &Sum, bound: i64) -> Option<()> {
        let left = bound - sum.constant;
        if sum.most() <= bound || self.context.unless.contains(&TRUE) {
            return Some(());
        }
        if left < 0 {
            self.clause([]);
            return Some(());
        }
        if left == 0 {
            for term in &sum.terms {
                self.clause([term[0].1]);
            }
            return Some(());
        }
        let weight = sum.terms[0][1].0;
        if sum.terms.iter().all(|term| term.len() == 2 && term[1].0 == weight) {
            let (count, allowed) = (sum.terms.len(), (left / weight) as usize);
            if count <= MAX_DIRECT || allowed + 1 == count || (allowed <= 1 && count <= MAX_PAIRWISE) {
                for too_many in sum.terms.iter().map(|term| term[0].1).combinations(allowed + 1) {
                    self.clause(too_many);
                }
                return Some(());
            }
        }
        if self.formula.is_full() {
            return None;
        }
        let is_within = DecisionDiagram::new(sum, &mut self.formula).at_most(bound, &mut self.formula)?;
        self.clause([is_within]);
        Some(())
    }

    /// Notes what the comparison of a count with a number says, and gives the counts of groups their own encoding. It
    /// returns whether the comparison has been encoded, or `None` if it is too large.
    pub(super) fn require_count(&mut self, comparison: Comparison, sides: &[Expr; 2]) -> Option<bool> {
        let (counted, other) = match sides {
            [counted @ (Expr::Count(_) | Expr::Measure(_)), other] => (counted, other),
            [other, counted @ (Expr::Count(_) | Expr::Measure(_))] => (counted, other),
            _ => return Some(false),
        };
        let Some(Term::Number(number)) = self.known_term(other) else { return Some(false) };
        let comparison = if std::ptr::eq(counted, &sides[0]) { comparison } else { comparison.mirrored() };
        let Ok(bound) = u32::try_from(number).map(|bound| bound as usize) else { return Some(false) };
        let (least, most) = match comparison {
            Comparison::Equal => (bound, bound),
            Comparison::Less => (0, bound.saturating_sub(1)),
            Comparison::LessOrEqual => (0, bound),
            Comparison::Greater => (bound + 1, usize::MAX),
            Comparison::GreaterOrEqual => (bound, usize::MAX),
            Comparison::NotEqual => (0, usize::MAX),
        };
        match counted {
            Expr::Count(count) if self.is_unconditional() => {
                if let Some(symbols) = self.resolved(&count.filter).fixed_symbols() {
                    let most = most.min(count.cells.len());
                    self.known_counts.push(KnownCount { cells: count.cells.clone(), symbols, least, most });
                }
            }
            Expr::Measure(measure) => {
                if let Some(members) = self.group_as_far_as(measure, bound, most <= bound) {
                    let mut sum = Sum { constant: -number, terms: Vec::new() };
                    for member in members {
                        sum.add_literal(member, 1);
                    }
                    self.require_sum(&sum, comparison)?;
                    return Some(true);
                }
            }
            _ => {}
        }
        Some(false)
    }
}
