//! What to say about the word under the pointer.

use itertools::Itertools;

use super::cursor::Cursor;
use super::drawing::draw_rule;
use super::game;
use super::kind::Kind;
use crate::app::puzzle::Puzzle;
use crate::language::error::printable;
use crate::language::puzzlescript::is_game;

/// The lines, and the characters of each, that are shown of a statement.
const MAX_LINES: usize = 12;
const MAX_COLUMNS: usize = 120;

pub enum Hover {
    /// A sentence, with its code in backticks.
    Prose(String),
    /// A drawing or a statement, to be shown just as it is, in a font of one width.
    Verbatim(String),
}

/// A rule's name or pattern gives its drawings, a name gives its declaration, and a word of the language gives its line
/// from the manual. `compile` is called only if there is a rule to draw.
pub fn hover(text: &str, at: usize, compile: &dyn Fn() -> Option<Puzzle>) -> Option<Hover> {
    if is_game(text) {
        return Some(Hover::Verbatim(excerpt(&text[game::definition(text, at)?.statement])));
    }
    let cursor = Cursor::new(text, at)?;
    if cursor.is_in_rewrite() || cursor.file.rules.iter().any(|rule| rule.name.span.contains(&at)) {
        let drawing = compile().and_then(|puzzle| draw_rule(&puzzle, at));
        let excuse =
            || Hover::Prose("A rule is drawn once the file compiles, if its board is small enough.".into());
        return Some(drawing.map_or_else(excuse, Hover::Verbatim));
    }
    match cursor.definitions().first() {
        Some(declared) if declared.kind == Kind::Symbol => return None,
        Some(declared) => return Some(Hover::Verbatim(excerpt(&text[declared.statement.clone()]))),
        None if cursor.is_in_picture() => return None,
        None => {}
    }
    let (wanted, mut meanings) = (cursor.wanted(), cursor.built_ins());
    meanings.retain(|word| word.text == &text[cursor.word.clone()]);
    let word = meanings.iter().find(|word| wanted.takes_built_in(word))?;
    let is_ray = word.kind == Kind::Place && text[cursor.word.end..].starts_with('*');
    if is_ray { word.meaning_as_ray() } else { word.meaning() }.map(Hover::Prose)
}

fn excerpt(statement: &str) -> String {
    let mut lines = statement.split(['\n', '\r']).filter(|line| !line.is_empty());
    let clipped = |line: &str| printable(&format!("{line:.MAX_COLUMNS$}").replace('\t', "  "));
    let shown = lines.by_ref().take(MAX_LINES).map(clipped).join("\n");
    if lines.next().is_some() { shown + "\n  ..." } else { shown }
}
