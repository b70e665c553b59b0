//! The expressions in a rule's or a goal's words.

use super::Scope;
use crate::language::compile::errors::NameError;
use crate::language::compile::formula::DescriptionTemplate;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Phrase;
use crate::language::syntax::tree;
use crate::language::syntax::tree::Form;

impl Scope<'_, '_> {
    pub fn description(&mut self, words: &tree::Description) -> Result<DescriptionTemplate, Problem> {
        let mut phrases = Vec::new();
        let mut values = Vec::new();
        for phrase in words {
            let value = match phrase {
                tree::Phrase::Text(text) => {
                    phrases.push(Phrase::Text(text.replace(char::is_whitespace, " ")));
                    continue;
                }
                tree::Phrase::Value(value) => value,
            };
            // A file may have given these two words meanings of its own.
            let is_free = |name| self.names.peek(name).is_none() && !self.has_loop(name);
            match &value.form {
                Form::Name(name @ "direction") if is_free(name) => {
                    self.need_direction(name, &value.span)?;
                    phrases.push(Phrase::Direction);
                }
                Form::Call(name, arguments) if name.text == "label" && is_free("label") => {
                    let [symbol] = &arguments[..] else {
                        return Err(NameError::LabelArity.at(value.span.clone()));
                    };
                    phrases.push(Phrase::Label(values.len()));
                    values.push(self.formula(symbol)?);
                }
                _ => {
                    phrases.push(Phrase::Value(values.len()));
                    values.push(self.formula(value)?);
                }
            }
        }
        Ok(DescriptionTemplate { phrases: phrases.into(), values })
    }
}
