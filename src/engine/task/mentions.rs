//! Which symbols a condition is about.

use std::collections::BTreeSet;

use crate::language::model::{Condition, Expr, Value, ValueSet};

/// The symbols that the condition tells from all others, or `None` if it depends on more than where they are.
pub fn symbols_mentioned(condition: &Condition, cells: usize) -> Option<BTreeSet<Value>> {
    let mut mentions = Mentions { symbols: BTreeSet::new(), cells };
    mentions.condition(condition)?;
    Some(mentions.symbols)
}

struct Mentions {
    symbols: BTreeSet<Value>,
    cells: usize,
}

impl Mentions {
    fn set(&mut self, set: &ValueSet) -> Option<()> {
        self.symbols.extend(set.members().or(set.complement().members())?);
        Some(())
    }

    fn condition(&mut self, condition: &Condition) -> Option<()> {
        match condition {
            Condition::Constant(_) => Some(()),
            Condition::Holds(var, set) if *var < self.cells => self.set(set),
            Condition::Holds(..) | Condition::Same(..) => None,
            Condition::Compare(_, sides) => sides.iter().try_for_each(|side| self.expr(side)),
            Condition::Not(inner) => self.condition(inner),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().try_for_each(|part| self.condition(part))
            }
        }
    }

    fn expr(&mut self, expr: &Expr) -> Option<()> {
        match expr {
            Expr::Constant(_) => Some(()),
            Expr::Count(count) => self.set(&count.filter.fixed_symbols()?),
            Expr::Cell(_) | Expr::Counter(_) | Expr::Element(..) | Expr::Measure(_) => None,
            Expr::Binary(_, parts) | Expr::Read(_, parts) => {
                parts.iter().try_for_each(|part| self.expr(part))
            }
            Expr::Abs(inner) | Expr::Lookup(_, inner) => self.expr(inner),
            Expr::Total(_, terms) => {
                terms.iter().try_for_each(|(when, term)| self.condition(when).and(self.expr(term)))
            }
        }
    }
}
