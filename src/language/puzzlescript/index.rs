//! Where a game's names and levels stand in its text, for an editor.
//!
//! Nothing is judged here, so a game that is half written has an index too.

use super::levels::{self, Rows};
use super::objects;
use super::parser::{self, Kind, Word, span_of};
use crate::language::model::Span;

#[derive(Default)]
pub struct Index {
    /// Each object, synonym and name of the legend, with the line that defines it.
    pub definitions: Vec<(Span, Span)>,
    /// The words that stand where a name can be used.
    pub uses: Vec<Span>,
    pub levels: Vec<Rows>,
}

impl Index {
    pub fn new(text: &str) -> Self {
        let Ok(sections) = parser::parse(text) else { return Self::default() };
        let mut definitions = Vec::new();
        for object in objects::read(&sections.objects, &mut Vec::new()) {
            let line = object.name.span.start..object.synonyms.last().unwrap_or(object.name).span.end;
            let names = [object.name].into_iter().chain(object.synonyms);
            definitions.extend(names.map(|name| (name.span.clone(), line.clone())));
        }
        definitions.extend(
            sections.legend.iter().filter_map(|line| Some((line.first()?.span.clone(), span_of(line)))),
        );
        let after_first =
            sections.legend.iter().chain(&sections.win_conditions).flat_map(|line| line.iter().skip(1));
        let mut uses: Vec<&Word> = after_first.chain(sections.layers.iter().flatten()).collect();
        for rule in &sections.rules {
            // Directions and commands stand outside the brackets.
            let cells = rule.split(|word| word.kind == Kind::open).skip(1);
            uses.extend(cells.flat_map(|words| words.iter().take_while(|word| word.kind != Kind::close)));
        }
        uses.retain(|word| ![Kind::equals, Kind::bar, Kind::arrow, Kind::message].contains(&word.kind));
        let uses = uses.into_iter().map(|word| word.span.clone()).collect();
        Self { definitions, uses, levels: levels::find(&sections.levels) }
    }
}
