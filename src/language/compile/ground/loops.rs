//! The values of a loop at one site, whether it is a rule's or a total's.

use std::ops::RangeInclusive;

use super::Site;
use super::site::GroundSymbol;
use crate::language::compile::formula::Values;
use crate::language::error::Problem;
use crate::language::model::Value;

pub enum LoopValues<'v> {
    Numbers(RangeInclusive<i64>),
    Rows(&'v [Vec<i64>]),
    Symbols(Vec<Value>),
}

impl LoopValues<'_> {
    /// It saturates.
    pub fn count(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.size_hint().0,
            Self::Rows(rows) => rows.len(),
            Self::Symbols(symbols) => symbols.len(),
        }
    }

    /// Gives the loop's names their values for one turn.
    pub fn push(&self, turn: usize, loops: &mut Vec<i64>) {
        match self {
            Self::Numbers(numbers) => loops.push(numbers.start() + turn as i64),
            Self::Rows(rows) => loops.extend(&rows[turn]),
            Self::Symbols(symbols) => loops.push(symbols[turn]),
        }
    }
}

impl Site<'_> {
    pub(super) fn loop_values<'v>(&mut self, values: &'v Values) -> Result<LoopValues<'v>, Problem> {
        Ok(match values {
            Values::Range(first, None) => {
                LoopValues::Numbers(self.number(first)?..=self.board.cell_count() as i64)
            }
            Values::Range(first, Some(last)) => LoopValues::Numbers(self.number(first)?..=self.number(last)?),
            Values::Rows(rows) => LoopValues::Rows(rows),
            Values::Symbols { members, among } => {
                let known = |member| match member {
                    GroundSymbol::Symbol(symbol) => symbol,
                    GroundSymbol::Cell(_) => unreachable!("a loop's set holds no `?` name"),
                };
                let listed: Vec<Value> = self.members(members)?.into_iter().map(known).collect();
                self.quota.work(among.as_ref().map_or(0, |among| among.len() * (1 + listed.len() / 8)))?;
                LoopValues::Symbols(match among {
                    Some(among) => among.iter().copied().filter(|symbol| !listed.contains(symbol)).collect(),
                    None => listed,
                })
            }
        })
    }
}
