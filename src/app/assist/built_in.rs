//! The language's own words, each with its sort and the section of the manual that explains it.

use super::kind::Kind;
use super::manual;
use crate::language::model::{Direction, Shape};
use crate::language::syntax::{
    ACTIONS, COLOURS, COORDINATES, FACTS, FIGURES, FUNCTIONS, GLOBALS, STATEMENTS, TOTALS, headings,
    named_places,
};

pub struct BuiltIn {
    pub text: &'static str,
    pub kind: Kind,
    section: &'static str,
}

impl BuiltIn {
    pub fn meaning(&self) -> Option<String> {
        manual::line(self.section, self.text)
    }

    /// What it means with a `*` after it. The manual has one row for the rays of all single directions.
    pub fn meaning_as_ray(&self) -> Option<String> {
        let is_single = Direction::ALL.iter().any(|way| way.name() == self.text);
        manual::line(self.section, if is_single { "left*" } else { "neighbours*" })
    }
}

/// A word with several meanings comes once for each sort, and some keywords mean what the words before them decide.
/// `follows` says whether the statement so far has a word.
pub fn built_ins(follows: &dyn Fn(&str) -> bool) -> Vec<BuiltIn> {
    let mut all = Vec::new();
    let mut add = |kind, section, words: &mut dyn Iterator<Item = &'static str>| {
        all.extend(words.map(|text| BuiltIn { text, kind, section }));
    };
    let keywords = [
        ("else repeat all times", "Follow-ups", follows("then")),
        ("at", "Starts and goals", follows("except")),
        ("in", "Statements", follows("counter")),
        ("on", "Statements", follows("alias")),
        ("in level with", "Expectations", follows("expect")),
        ("if do cost", "Rules", true),
        ("then else repeat", "Follow-ups", true),
        ("for in", "Loops", true),
        ("all except sorted when", "Starts and goals", true),
        ("and or at", "Expressions", true),
        ("not", "Patterns", true),
        ("on off", "Marks that change", true),
        ("times", "Actions", true),
        ("until", "Places", true),
    ];
    add(Kind::Statement, "Statements", &mut STATEMENTS.iter().map(|(keyword, _)| *keyword));
    for (words, section, applies) in keywords {
        if applies {
            add(Kind::Keyword, section, &mut words.split(' '));
        }
    }
    add(Kind::Direction, "Directions", &mut headings().map(|(name, _)| name).chain(["mirrored"]));
    if follows("then") {
        add(Kind::Direction, "Directions and names in a step", &mut "ahead back".split(' '));
    }
    add(Kind::Place, "Places", &mut named_places().map(|(name, _)| name).chain(["region", "group"]));
    add(Kind::Action, "Actions", &mut ACTIONS.into_iter());
    let values = FUNCTIONS.into_iter().chain(COORDINATES).chain("cell width height not".split(' '));
    add(Kind::Value, "Expressions", &mut { values });
    add(Kind::Value, "Totals", &mut TOTALS.into_iter());
    add(Kind::Value, "Distinct, connected and runs", &mut GLOBALS.into_iter());
    add(Kind::Fact, "Expectations", &mut FACTS.iter().map(|(name, _)| *name));
    add(Kind::Shape, "Boards", &mut Shape::ALL.into_iter().map(Shape::name));
    let looks = FIGURES.iter().map(|(name, _)| *name).chain(COLOURS.iter().map(|(name, _)| *name));
    add(Kind::Look, "Words and looks", &mut { looks });
    all
}
