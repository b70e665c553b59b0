//! Names that `let` gives. Each stands for its text, which is read anew wherever it is used.

use super::Scope;
use crate::language::compile::errors::{LetType, NameError};
use crate::language::compile::formula::{self, SymbolRef};
use crate::language::compile::names::Meaning;
use crate::language::compile::quota::ExpansionLimit;
use crate::language::compile::vocabulary::SymbolRole;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Span;
use crate::language::syntax::tree::{Expression, Form, Let, Member, Set, Symbol};
use crate::language::syntax::{MAX_NESTING, MAX_TERMS, named_places};

impl<'t> Scope<'_, 't> {
    pub fn find_let(&self, name: &str) -> Option<&'t Let<'t>> {
        if let Meaning::Let(naming) = self.names.peek(name)? { Some(naming) } else { None }
    }

    /// Reads the text of a `let` that is used at `span`, where a thing of this sort is needed.
    pub fn within_let<T>(
        &mut self,
        naming: &Let,
        (wanted, span): (LetType, &Span),
        read: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let name = naming.name.text;
        self.names.find(name);
        if self.open_lets.last().is_some_and(|user| user.start <= naming.name.span.start) {
            return Err(NameError::UsedTooEarly { name, hint: "a `let` can use only the `let`s above it" }
                .at(span.clone()));
        } else if self.open_lets.len() == MAX_NESTING {
            return Err(ExpansionLimit::LetNesting.at(span.clone()));
        }
        let sort = self.type_of(naming, wanted);
        if sort != wanted {
            return Err(wrong_type(name, span, sort, wanted.noun()));
        }
        if self.open_lets.is_empty() {
            self.let_terms = 0;
        }
        self.open_lets.push(naming.name.span.clone());
        let result = read(self);
        self.open_lets.pop();
        result
    }

    /// Names that use each other twice over can stand for more text than there is room for.
    pub fn count_term(&mut self) -> Result<(), Problem> {
        let Some(outermost) = self.open_lets.first() else { return Ok(()) };
        self.let_terms += 1;
        if self.let_terms > 2 * MAX_TERMS {
            return Err(ExpansionLimit::LetTerms.at(outermost.clone()));
        }
        self.quota.work(4)
    }

    /// A text that can be read two ways is of the sort that is `wanted`, if that is one of them.
    fn type_of(&self, naming: &Let, wanted: LetType) -> LetType {
        let mut naming = naming;
        for _ in 0..MAX_NESTING {
            let Some(Expression { form, .. }) = &naming.expression else {
                return if naming.set.is_some() { LetType::Set } else { LetType::Places };
            };
            return match form {
                _ if self.is_condition(form) => LetType::Condition,
                Form::Name(name) => match self.names.peek(name) {
                    Some(Meaning::Let(other)) => {
                        naming = other;
                        continue;
                    }
                    Some(Meaning::Mark(_)) => LetType::Places,
                    None if named_places().any(|(known, _)| known == *name) => LetType::Places,
                    None if wanted == LetType::Places && naming.places.is_some() => LetType::Places,
                    _ => LetType::Number,
                },
                _ if wanted == LetType::Places && naming.places.is_some() => LetType::Places,
                _ => LetType::Number,
            };
        }
        wanted
    }

    pub fn check_not_a_set(&self, symbol: &Symbol) -> Result<(), Problem> {
        if self.names.set(symbol.text).is_none() {
            return Ok(());
        }
        Err(NameError::SetAsSymbol { text: symbol.text }.at(symbol.span.clone()))
    }

    /// A set's members, with those of the sets that it names, and whether it is all but them.
    /// `roles` are for members that it takes, and for those that it leaves out.
    pub fn members(
        &mut self,
        set: &Set,
        roles: [SymbolRole; 2],
    ) -> Result<(Vec<formula::Member>, bool), Problem> {
        let roles = if set.negated { [roles[1], roles[0]] } else { roles };
        let mut members = Vec::new();
        for member in &set.members {
            self.count_term()?;
            let named = match member {
                Member::Symbol(word) if !word.quoted => self.find_let(word.text).map(|naming| (naming, word)),
                _ => None,
            };
            let Some((naming, word)) = named else {
                members.extend(self.member(member, roles[0])?);
                continue;
            };
            let (inner, is_negated) = self.named_set(naming, &word.span, roles)?;
            match (is_negated, set.members.len()) {
                (false, _) => members.extend(inner),
                (true, 1) => return Ok((inner, !set.negated)),
                (true, _) => {
                    return Err(NameError::NegatedSetAmongOthers { name: word.text }.at(set.span.clone()));
                }
            }
        }
        Ok((members, set.negated))
    }

    /// A range may be any number of members.
    pub fn member(&mut self, member: &Member, role: SymbolRole) -> Result<Vec<formula::Member>, Problem> {
        let one = match member {
            Member::Symbol(symbol) => SymbolRef::Symbol(self.symbol(symbol, role)?),
            Member::Variable(variable) => self.variable(variable)?,
            Member::Range(bounds) => return self.range(bounds, role),
        };
        Ok(vec![formula::Member::One(one)])
    }

    fn named_set(
        &mut self,
        naming: &Let,
        span: &Span,
        roles: [SymbolRole; 2],
    ) -> Result<(Vec<formula::Member>, bool), Problem> {
        self.within_let(naming, (LetType::Set, span), |scope| match (&naming.set, &naming.expression) {
            (Some(set), _) => scope.members(set, roles),
            (_, Some(Expression { form: Form::Name(name), span }))
                if let Some(other) = scope.find_let(name) =>
            {
                scope.named_set(other, span, roles)
            }
            _ => Err(wrong_type(naming.name.text, span, LetType::Number, LetType::Set.noun())),
        })
    }

    /// Reads a `let` as a number or a condition.
    pub fn named_expression<T>(
        &mut self,
        naming: &Let,
        (wanted, span): (LetType, &Span),
        read: fn(&mut Self, &Expression) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.within_let(naming, (wanted, span), |scope| match &naming.expression {
            Some(expression) => read(scope, expression),
            None => Err(wrong_type(naming.name.text, span, LetType::Places, wanted.noun())),
        })
    }
}

fn wrong_type(name: &str, span: &Span, sort: LetType, wanted: &str) -> Problem {
    NameError::WrongType { name, sort, wanted }.at(span.clone())
}
