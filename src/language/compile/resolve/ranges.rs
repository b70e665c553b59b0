//! Ranges of numbers in sets.
//!
//! Every symbol must be numbered before moves are made. Where a bound depends on a loop or on the place, interval
//! arithmetic therefore finds all the numbers that the range can ever hold.

use itertools::Itertools;

use super::Scope;
use crate::language::compile::errors::NameError;
use crate::language::compile::formula::{Formula, Member, SymbolRef, VaryingRange};
use crate::language::compile::quota::{ExpansionLimit, MAX_SYMBOLS};
use crate::language::compile::vocabulary::SymbolRole;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Contents, Term};
use crate::language::syntax::tree::{Expression, Form, Symbol};

/// Numbering a symbol takes about as long as this many steps.
const STEPS_PER_NUMBER: usize = 40;

/// The least and the greatest of the terms that are numbers.
pub fn hull(terms: impl IntoIterator<Item = Term>) -> Option<(i64, i64)> {
    terms.into_iter().filter_map(|term| term.number().ok()).minmax().into_option()
}

impl Scope<'_, '_> {
    pub fn range(
        &mut self,
        [first, last]: &[Expression; 2],
        role: SymbolRole,
    ) -> Result<Vec<Member>, Problem> {
        let span = first.span.start..last.span.end;
        let literal =
            |bound: &Expression| if let Form::Number(number) = bound.form { Some(number) } else { None };
        if let ends @ ((None, _) | (_, None)) = (literal(first), literal(last)) {
            self.vocabulary.open_ranges.insert(ends.0.unwrap_or(i64::MIN)..=ends.1.unwrap_or(i64::MAX));
        }
        let bounds = [self.fixed(first, "a range's bound")?, self.fixed(last, "a range's bound")?];
        let [Some(first), Some(last)] = bounds.each_ref().map(|bound| self.interval(&bound.formula)) else {
            return Err(NameError::UnboundedRange.at(span));
        };
        let numbers = first.0..=last.1;
        if numbers.size_hint().0 > MAX_SYMBOLS {
            return Err(ExpansionLimit::Symbols.at(span));
        }
        self.quota.work(STEPS_PER_NUMBER * numbers.size_hint().0)?;
        let symbol = |number: i64| {
            self.symbol(&Symbol { text: &number.to_string(), quoted: true, span: span.clone() }, role)
        };
        let symbols: Vec<_> = numbers.map(symbol).try_collect()?;
        if first.0 == first.1 && last.0 == last.1 {
            return Ok(symbols.into_iter().map(|symbol| Member::One(SymbolRef::Symbol(symbol))).collect());
        }
        Ok(vec![Member::Range(Box::new(VaryingRange { bounds, least: first.0, symbols }))])
    }

    /// The least and the greatest number that a formula which does not read the state can come to.
    pub fn interval(&self, formula: &Formula) -> Option<(i64, i64)> {
        match formula {
            Formula::Constant(term) => hull([*term]),
            Formula::SymbolRef(SymbolRef::Symbol(symbol)) => hull([self.vocabulary.symbols.term(*symbol)]),
            Formula::LoopNumber(position) | Formula::SymbolRef(SymbolRef::Loop(position)) => {
                self.loops[*position].bounds
            }
            Formula::Coordinate(axis @ (0 | 1)) => {
                let side = self.board?.map_or(1, |board| [board.width, board.height][*axis]);
                Some((0, side as i64 - 1))
            }
            Formula::Coordinate(_) => Some((-1, 1)),
            Formula::Chain(first, rest) => {
                rest.iter().try_fold(self.interval(first)?, |left, (operator, right)| {
                    operator.bounds(left, self.interval(right)?)
                })
            }
            Formula::Abs(inner) => {
                let (low, high) = self.interval(inner)?;
                let most = low.checked_abs()?.max(high.checked_abs()?);
                Some((if low == high { most } else { 0 }, most))
            }
            Formula::Lookup(table, _) => match &table.contents {
                Contents::Rows(rows) => hull(rows.values().copied()),
                Contents::Entries(entries) => hull(entries.iter().map(|entry| Term::Number(entry[0]))),
            },
            Formula::Read(map, _) => hull(map.values.iter().copied()),
            _ => None,
        }
    }
}
