//! Where the rules, the levels and the start lie in a rule file or a PuzzleScript game.

use crate::app::assist::statement_at;
use crate::language::model::Span;
use crate::language::puzzlescript::{self, Index};
use crate::language::syntax::{self, first_word};

#[derive(Default)]
pub struct Outline {
    /// The place of each rule's name, and of its whole statement. A follow-up of its own goes by its keyword.
    pub rules: Vec<(Span, Span)>,
    /// In the order of the rulebook's levels.
    pub levels: Vec<Span>,
    /// The `start` statement, or the first `goal` of a file that has only counters.
    pub start: Option<Span>,
}

impl Outline {
    pub fn new(text: &str) -> Self {
        if puzzlescript::is_game(text) {
            let levels = Index::new(text).levels;
            let levels = levels.iter().map(|rows| rows[0].start..rows[rows.len() - 1].end).collect();
            return Self { levels, ..Self::default() };
        }
        let file = syntax::parse(text).unwrap_or_default();
        let beginning_with = |keyword: &'static str| {
            file.statements.iter().filter(move |&span| first_word(&text[span.clone()]) == keyword).cloned()
        };
        let named =
            file.rules.iter().map(|rule| (rule.name.span.clone(), statement_at(&file, rule.span.start)));
        let follow_ups = beginning_with("then").map(|span| (span.start..span.start + "then".len(), span));
        Self {
            rules: named.chain(follow_ups).collect(),
            levels: file.levels.iter().map(|level| statement_at(&file, level.rows[0].start)).collect(),
            start: beginning_with("start").chain(beginning_with("goal")).next(),
        }
    }
}
