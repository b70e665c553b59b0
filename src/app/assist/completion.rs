//! The words that could finish the one at the cursor.

use super::cursor::Cursor;
use super::declarations::Declaration;
use super::game;
use super::kind::Kind;
use crate::language::error::printable;
use crate::language::model::{Span, quote};
use crate::language::puzzlescript::is_game;

/// A graph can have a great many nodes, and each further letter narrows the choice.
const MAX_COMPLETIONS: usize = 200;

const MAX_DETAIL: usize = 80;

pub struct Completions {
    /// What each of them replaces.
    pub span: Span,
    pub items: Vec<Completion>,
}

pub struct Completion {
    pub text: String,
    pub kind: Kind,
    /// Its line from the manual, or the line that declares it. Code stands in backticks.
    pub meaning: Option<String>,
}

/// The file's own words come first, and then the language's.
pub fn complete(text: &str, at: usize) -> Completions {
    let found = if is_game(text) { in_game(text, at) } else { in_rule_file(text, at) };
    found.unwrap_or(Completions { span: at..at, items: Vec::new() })
}

fn in_game(text: &str, at: usize) -> Option<Completions> {
    let (start, names) = game::candidates(text, at)?;
    let typed = text[start..at].to_lowercase();
    let names = names.filter(|it| it.name.to_lowercase().starts_with(&typed)).take(MAX_COMPLETIONS);
    let items =
        names.map(|it| Completion { text: it.name.to_owned(), kind: it.kind, meaning: detail(text, &it) });
    Some(Completions { span: start..at, items: items.collect() })
}

fn in_rule_file(text: &str, at: usize) -> Option<Completions> {
    let cursor = Cursor::new(text, at)?;
    let typed = &text[cursor.word.start..cursor.at];
    let is_quoted = typed.starts_with('\'');
    let (typed, wanted) = (typed.trim_start_matches('\'').to_lowercase(), cursor.wanted());
    let mut items: Vec<Completion> = Vec::new();
    let mut offer = |word: &str, spelling: &str, kind: Kind, meaning: &dyn Fn() -> Option<String>| {
        if items.len() < MAX_COMPLETIONS
            && (kind.is_symbol() || !is_quoted)
            && word.to_lowercase().starts_with(&typed)
            && items.iter().all(|item| item.text != spelling)
        {
            items.push(Completion { text: spelling.to_owned(), kind, meaning: meaning() });
        }
    };
    for declared in cursor.declarations() {
        // A half-typed word may itself be the first use of a symbol.
        if !wanted.takes(declared.kind) || (cursor.word.start..cursor.at).contains(&declared.span.start) {
            continue;
        }
        let spelling = match declared.kind.is_symbol() {
            true if is_quoted || wanted.quotes_symbols => format!("'{}'", declared.name).into(),
            true => quote(declared.name, true),
            false => declared.name.into(),
        };
        offer(declared.name, &spelling, declared.kind, &|| detail(text, &declared));
    }
    for word in cursor.built_ins().iter().filter(|word| wanted.takes_built_in(word)) {
        offer(word.text, word.text, word.kind, &|| word.meaning());
    }
    let end = if is_quoted { cursor.word.end } else { cursor.at };
    Some(Completions { span: cursor.word.start..end, items })
}

/// The first line of the statement that declares a name.
fn detail(text: &str, declared: &Declaration) -> Option<String> {
    let line = text[declared.statement.clone()].split(['\n', '\r']).next()?;
    let is_said = !matches!(declared.kind, Kind::Symbol | Kind::Loop | Kind::Variable);
    is_said.then(|| printable(&format!("`{:.MAX_DETAIL$}`", line.replace('`', "'"))))
}
