//! The images of moves, goals and conditions under a symmetry, in a canonical form.
//!
//! Two moves that do the same should have equal images, so the parts of a conjunction or a sum are put in a fixed
//! order wherever that cannot change the meaning.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use itertools::Itertools;

use super::map::Symmetry;
use crate::language::checkpoint;
use crate::language::model::{
    Condition, Count, Expr, Filter, Goal, Measure, Move, Operator, Places, Quantity, Region, Source, Test,
    Value, ValueSet, Var, Write,
};

/// A move's tests, guard, writes and cost.
pub type MoveImage = (Vec<Test>, Condition, Vec<Write>, Expr);

/// Applies a symmetry. Its methods return `None` if the symmetry renames symbols and an expression reads a symbol's
/// own value, since the renaming would change the result. They do so too for what no image can be written of.
pub struct Image<'a> {
    symmetry: &'a Symmetry,
    renames: bool,
    /// The cells that a move needs to be equal to others, each with the least image in its class.
    equals: Vec<(Var, Var)>,
}

/// Sorts by a hash. Any fixed order serves, since the same parts then always make the same list.
fn in_fixed_order<T: Hash>(mut parts: Vec<T>) -> Vec<T> {
    parts.sort_by_cached_key(|part| foldhash::fast::FixedState::default().hash_one(part));
    parts
}

/// Whether evaluating the condition can never fail, so that its order among others does not matter.
fn is_safe(condition: &Condition) -> bool {
    fn is_safe_number(expr: &Expr) -> bool {
        match expr {
            Expr::Count(_) | Expr::Counter(_) | Expr::Measure(_) => true,
            Expr::Binary(Operator::Min | Operator::Max, sides) => sides.iter().all(is_safe_number),
            other => other.as_number().is_some(),
        }
    }
    match condition {
        Condition::Constant(_) | Condition::Holds(..) | Condition::Same(..) => true,
        Condition::Compare(_, sides) => sides.iter().all(is_safe_number),
        Condition::Not(inner) => is_safe(inner),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().all(is_safe),
    }
}

impl<'a> Image<'a> {
    pub fn new(symmetry: &'a Symmetry) -> Self {
        Self {
            symmetry,
            renames: symmetry.symbols.iter().zip(0..).any(|(&new, old)| new != old),
            equals: Vec::new(),
        }
    }

    fn var(&self, var: Var) -> Var {
        checkpoint::spend(1);
        self.symmetry.cells.get(var).copied().unwrap_or(var)
    }

    /// The image of a cell that is read. All cells of one class of equals are read from the same place.
    fn read(&self, cell: Var) -> Var {
        self.equals.iter().find(|(equal, _)| *equal == cell).map_or(self.var(cell), |(_, least)| *least)
    }

    fn is_cell(&self, var: Var) -> bool {
        var < self.symmetry.cells.len()
    }

    fn symbol(&self, symbol: Value) -> Value {
        self.symmetry.symbols[symbol as usize]
    }

    fn symbols(&self, set: &ValueSet) -> ValueSet {
        match set.members() {
            _ if !self.renames => set.clone(),
            Some(members) => ValueSet::of(members.iter().map(|&symbol| self.symbol(symbol))),
            None => self.symbols(&set.complement()).complement(),
        }
    }

    fn test(&self, var: Var, values: &ValueSet) -> Test {
        Test {
            var: self.var(var),
            values: if self.is_cell(var) { self.symbols(values) } else { values.clone() },
        }
    }

    fn tests(&self, tests: &[Test]) -> Vec<Test> {
        tests
            .iter()
            .map(|test| self.test(test.var, &test.values))
            .sorted_by_cached_key(|test| test.var)
            .collect()
    }

    pub fn goal(&self, goal: &Goal) -> Option<(Vec<Test>, Condition)> {
        Some((self.tests(&goal.tests), self.condition(&goal.condition)?))
    }

    /// A pattern such as `?a ?a` becomes guards that two cells are equal, and which of them the move reads depends on
    /// its direction. So the cells are put in classes, and the one with the least image stands for each class.
    pub fn the_move(&self, the_move: &Move) -> Option<MoveImage> {
        let parts = if let Condition::All(parts) = &the_move.guard {
            &parts[..]
        } else {
            std::slice::from_ref(&the_move.guard)
        };
        let mut equals: Vec<(Var, Var)> = Vec::new();
        let mut rest = parts;
        while let [Condition::Same(first, second), later @ ..] = rest {
            checkpoint::spend(equals.len());
            let [first, second] = [*first, *second].map(|cell| {
                if let Some(&(_, least)) = equals.iter().find(|(equal, _)| *equal == cell) {
                    return least;
                }
                equals.push((cell, self.var(cell)));
                self.var(cell)
            });
            for (_, least) in equals.iter_mut().filter(|(_, least)| *least == first.max(second)) {
                *least = first.min(second);
            }
            rest = later;
        }
        let sames = equals.iter().map(|&(cell, least)| (least, self.var(cell))).sorted_unstable();
        let mut guard = sames.map(|(least, cell)| Condition::Same(least, cell)).collect_vec();
        let image = Image { equals, ..*self };
        guard.push(image.connective(rest, Condition::All)?);
        let mut writes: Vec<Write> =
            the_move.writes.iter().map(|write| image.write(write)).collect::<Option<_>>()?;
        writes.sort_by_cached_key(|write| write.var);
        Some((self.tests(&the_move.tests), Condition::All(guard), writes, image.expr(&the_move.cost)?))
    }

    /// The image of a conjunction or a disjunction, as `join` makes it.
    fn connective(&self, parts: &[Condition], join: fn(Vec<Condition>) -> Condition) -> Option<Condition> {
        let images = parts.iter().map(|part| self.condition(part)).collect::<Option<_>>()?;
        Some(join(if parts.iter().all(is_safe) { in_fixed_order(images) } else { images }))
    }

    fn write(&self, write: &Write) -> Option<Write> {
        let source = match &write.source {
            Source::Constant(symbol) if self.is_cell(write.var) => Source::Constant(self.symbol(*symbol)),
            Source::Constant(number) => Source::Constant(*number),
            Source::Copy(cell) => Source::Copy(self.read(*cell)),
            Source::Cycle(cycle) => {
                let mut cycle = cycle.iter().map(|&symbol| self.symbol(symbol)).collect_vec();
                let lowest = cycle.iter().position_min()?;
                cycle.rotate_left(lowest);
                Source::Cycle(cycle.into())
            }
            Source::Compute(expr) => Source::Compute(self.expr(expr)?),
        };
        Some(Write { var: self.var(write.var), source })
    }

    pub fn condition(&self, condition: &Condition) -> Option<Condition> {
        Some(match condition {
            Condition::Constant(truth) => Condition::Constant(*truth),
            Condition::Holds(var, values) => {
                Condition::Holds(self.read(*var), self.test(*var, values).values)
            }
            Condition::Same(a, b) => {
                Condition::Same(self.var(*a).min(self.var(*b)), self.var(*a).max(self.var(*b)))
            }
            Condition::Compare(comparison, sides) => Condition::Compare(*comparison, self.pair(sides)?),
            Condition::Not(inner) => Condition::Not(Box::new(self.condition(inner)?)),
            Condition::All(parts) => self.connective(parts, Condition::All)?,
            Condition::Any(parts) => self.connective(parts, Condition::Any)?,
        })
    }

    fn pair(&self, [first, second]: &[Expr; 2]) -> Option<Box<[Expr; 2]>> {
        Some(Box::new([self.expr(first)?, self.expr(second)?]))
    }

    fn cells(&self, cells: &[Var]) -> Arc<[Var]> {
        cells.iter().map(|&cell| self.var(cell)).sorted_unstable().collect()
    }

    fn filter(&self, filter: &Filter) -> Filter {
        let like = filter.like.iter().map(|&cell| self.read(cell)).sorted_unstable().collect();
        Filter { symbols: self.symbols(&filter.symbols), like, inverted: filter.inverted }
    }

    /// A symmetry is a rigid motion, so it keeps which cells are neighbours. It need not keep the reading order, on which
    /// runs depend.
    fn measure(&self, Measure { quantity, filter, places }: &Measure) -> Option<Measure> {
        let quantity = match quantity {
            Quantity::Includes(cell) => Quantity::Includes(self.var(*cell)),
            Quantity::Count | Quantity::Distinct | Quantity::Connected(_) => quantity.clone(),
            Quantity::Runs(_) if !places.varying.is_empty() => return None,
            Quantity::Runs(_) if places.fixed.iter().is_sorted_by_key(|&cell| self.var(cell)) => {
                quantity.clone()
            }
            Quantity::Runs(lengths) if places.fixed.iter().rev().is_sorted_by_key(|&cell| self.var(cell)) => {
                Quantity::Runs(lengths.iter().rev().copied().collect())
            }
            Quantity::Runs(_) => return None,
        };
        let region = |region: &Region| match region {
            Region::Ray { cells, until } => Some(Region::Ray {
                cells: cells.iter().map(|&cell| self.var(cell)).collect(),
                until: self.filter(until),
            }),
            Region::Group { origin, members, adjacency } => Some(Region::Group {
                origin: self.var(*origin),
                members: self.filter(members),
                adjacency: adjacency.clone(),
            }),
            Region::Marked { .. } => None,
        };
        let varying = in_fixed_order(places.varying.iter().map(region).collect::<Option<_>>()?).into();
        Some(Measure {
            quantity,
            filter: self.filter(filter),
            places: Places { fixed: self.cells(&places.fixed), varying },
        })
    }

    fn expr(&self, expr: &Expr) -> Option<Expr> {
        Some(match expr {
            Expr::Constant(_) | Expr::Counter(_) => expr.clone(),
            Expr::Cell(_) if self.renames => return None,
            Expr::Cell(cell) => Expr::Cell(self.read(*cell)),
            Expr::Count(count) => {
                Expr::Count(Count { cells: self.cells(&count.cells), filter: self.filter(&count.filter) })
            }
            Expr::Measure(measure) => Expr::Measure(Arc::new(self.measure(measure)?)),
            Expr::Element(..) => return None,
            Expr::Binary(operator, sides) => Expr::Binary(*operator, self.pair(sides)?),
            Expr::Abs(inner) => Expr::Abs(Box::new(self.expr(inner)?)),
            Expr::Total(operator, terms) => {
                let terms = terms
                    .iter()
                    .map(|(condition, term)| Some((self.condition(condition)?, self.expr(term)?)));
                Expr::Total(*operator, in_fixed_order(terms.collect::<Option<_>>()?).into())
            }
            Expr::Lookup(table, key) => Expr::Lookup(table.clone(), Box::new(self.expr(key)?)),
            Expr::Read(map, point) => Expr::Read(map.clone(), self.pair(point)?),
        })
    }
}
