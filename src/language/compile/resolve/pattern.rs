//! The two sides of a rule.

use itertools::Itertools;

use super::Scope;
use crate::language::compile::errors::RuleError;
use crate::language::compile::formula::SymbolRef;
use crate::language::compile::names::Mark;
use crate::language::compile::template::{Content, Part, Run, Side};
use crate::language::compile::vocabulary::SymbolRole;
use crate::language::error::{ErrorKind, Problem};
use crate::language::syntax::tree::{Cell, Glyph, Picture, Rewrite};

impl Scope<'_, '_> {
    pub fn parts(&mut self, rewrite: &Rewrite) -> Result<Vec<Part>, Problem> {
        let (left, right) = (&rewrite.left, rewrite.right.as_ref());
        if let Some(right) = right.filter(|right| right.parts.len() != left.parts.len()) {
            return Err(RuleError::PartCount { left: left.parts.len(), right: right.parts.len() }
                .at(right.span.clone()));
        }
        let variables = left.cells().chain(right.iter().flat_map(|right| right.cells()));
        for cell in variables.filter(|_| !rewrite.spaced) {
            if let Glyph::Variable(variable) = &cell.glyph {
                self.vocabulary.unspaced_variables.push(variable.clone());
            }
        }
        for cell in left.cells() {
            if let Glyph::Variable(variable) = &cell.glyph {
                self.check_not_the_rules(variable)?;
                self.vocabulary.moves_unnamed_symbols |= self.bind(variable.letter).is_some();
            }
        }
        let part = |(index, left)| {
            let left = self.side(left, SymbolRole::Needed)?;
            Ok(Part {
                left,
                right: right.map(|right| self.side(&right.parts[index], SymbolRole::Written)).transpose()?,
            })
        };
        left.parts.iter().enumerate().map(part).collect()
    }

    fn side(&mut self, part: &Picture, role: SymbolRole) -> Result<Side, Problem> {
        if role == SymbolRole::Needed
            && part.cells().all(|cell| matches!(cell.glyph, Glyph::Gap | Glyph::Edge))
        {
            return Err(RuleError::EmptyPattern.at(part.span.clone()));
        }
        let rows = part.rows.iter().map(|row| row.cells.iter().map(|cell| self.run(cell, role)).collect());
        Ok(Side { rows: rows.try_collect()?, span: part.span.clone() })
    }

    fn run(&mut self, cell: &Cell, role: SymbolRole) -> Result<Run, Problem> {
        let content = match &cell.glyph {
            Glyph::Gap => Content::Gap,
            Glyph::Edge => Content::Edge,
            Glyph::Any => Content::Any,
            Glyph::Symbol(symbol) => Content::SymbolRef(SymbolRef::Symbol(self.symbol(symbol, role)?)),
            Glyph::Variable(variable) => Content::SymbolRef(self.variable(variable)?),
            Glyph::Set(set) if role == SymbolRole::Needed => Content::Set(self.set(set)?),
            Glyph::Set(set) => {
                return Err(RuleError::SetOnRightSide.at(set.span.clone()));
            }
        };
        let repeat = cell.repeat.as_ref().map(|repeat| self.fixed(repeat, "a repeat")).transpose()?;
        Ok(Run { content, repeat, marks: self.marks(cell)?, span: cell.span.clone() })
    }

    /// Each mark that a cell names, and whether that is after `on`.
    pub fn marks(&self, cell: &Cell) -> Result<Vec<(Mark, bool)>, Problem> {
        cell.named_marks().map(|(name, is_on)| Ok((self.mark(name)?, is_on))).collect()
    }
}
