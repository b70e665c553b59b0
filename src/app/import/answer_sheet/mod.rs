//! Hand traces as students type them: the states in the order taken, perhaps under the names of strategies, and
//! perhaps with a path and a cost.
//!
//! A sheet is read in passes. [`html`] takes the text out of a web page. [`tables`] turns each cell of a table into a
//! line that begins with its column's heading. [`tokens`] splits a line into states, strategies, labels, numbers and
//! other words, and drops the markup. [`sections`] files each run of states under the label that stands before it.
//!
//! The reader does not guess. States that it cannot file make their section unread. Where it passes over words, it
//! records a [`Doubt`](answer::Doubt), so that a slip at that very place is reported as unread and not as wrong.
//!
//! Two rules keep the typing from deciding a mark. An order is called wrong only if it is one plain sequence of states.
//! It is called right only if nothing was passed over that could be a step or a claim.

mod answer;
mod html;
mod sections;
mod states;
mod strategies;
mod tables;
mod tokens;
mod vocabulary;

pub use answer::{Fact, Section};
pub use strategies::{strategy_in, without_strategies};

use crate::language::model::Model;
use answer::Doubt;
use sections::Sheet;
use states::StateReader;
use tokens::Tokenizer;

pub struct Reader<'a> {
    states: StateReader<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { states: StateReader::new(model) }
    }

    /// The sections of a sheet, of which there is at least one.
    pub fn sections(&self, text: &str) -> Vec<Section> {
        let mut tokenizer = Tokenizer::new(&self.states);
        let mut sheet = Sheet::new(&self.states);
        let text = html::plain_text(text);
        for (number, line) in tables::lines(&text, &self.states) {
            sheet.read_line(number, tokenizer.tokens(&line));
        }
        let mut sections = sheet.finish(tokenizer.has_unfinished_state());
        if text.split_once("![").is_some_and(|(_, picture)| picture.contains("](")) {
            allow_for_picture(&mut sections);
        }
        sections
    }
}

/// Whatever seems wrong or missing may be in a picture, so only what is right can be marked.
fn allow_for_picture(sections: &mut Vec<Section>) {
    let reason = "it has a picture, which may hold a part of the answer".to_owned();
    sections.retain(|section| section.strategy.is_some() || !section.states.is_empty());
    for section in sections.iter_mut() {
        section.doubts.push(Doubt { steps: 0..=usize::MAX, reason: reason.clone() });
    }
    sections.push(Section { unread: Some(reason), ..Section::default() });
}
