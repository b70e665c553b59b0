//! The names and symbols that a file brings, each with the place where it does.
//!
//! Those of the whole file come from the syntax tree. Loop names and `?` names are wanted most in a statement that is
//! half written and so has no tree, and are therefore read from its words.

use foldhash::HashSet;

use super::kind::Kind;
use crate::language::checkpoint;
use crate::language::model::Span;
use crate::language::syntax::tree::{File, Name, Symbol};
use crate::language::syntax::{code, first_word};

/// No statement that compiles binds nearly so many names, and each `?` name is compared with them all.
const MAX_BOUND: usize = 256;

pub struct Declaration<'s> {
    pub kind: Kind,
    /// A symbol is without its quotes.
    pub name: &'s str,
    pub span: Span,
    /// The text that explains it.
    pub statement: Span,
}

/// The last statement that begins at or before a byte.
pub fn statement_at(file: &File, at: usize) -> Span {
    let passed = file.statements.partition_point(|statement| statement.start <= at);
    file.statements[..passed].last().cloned().unwrap_or(at..at)
}

/// A name comes once for the file and once for each level that replaces it. A mark or a symbol comes only once.
pub fn of_file<'s>(text: &'s str, file: &File<'s>) -> Vec<Declaration<'s>> {
    let mut all = Vec::new();
    let kind_of = |keyword| match keyword {
        "param" => Kind::Param,
        "counter" => Kind::Counter,
        "map" => Kind::Map,
        "list" => Kind::List,
        _ => Kind::Table,
    };
    let declare = |kind, name: &Name<'s>| Declaration {
        kind,
        name: name.text,
        span: name.span.clone(),
        statement: statement_at(file, name.span.start),
    };
    all.extend(file.replaceable().map(|(keyword, name)| declare(kind_of(keyword), name)));
    all.extend(file.lets.iter().map(|it| declare(Kind::Let, &it.name)));
    for level in &file.levels {
        for ((keyword, name), statement) in level.declarations(text).zip(&level.data) {
            all.push(Declaration { statement: statement.clone(), ..declare(kind_of(keyword), &name) });
        }
    }
    let mut known = HashSet::default();
    all.extend(file.declared_marks().filter(|it| known.insert(it.text)).map(|it| declare(Kind::Mark, it)));
    known.clear();
    each_symbol(text, file, &mut |kind, symbol| {
        checkpoint::spend(1);
        if known.insert(symbol.text) {
            all.push(declare(kind, &Name { text: symbol.text, span: symbol.span.clone() }));
        }
    });
    all
}

fn each_symbol<'s>(text: &'s str, file: &File<'s>, visit: &mut dyn FnMut(Kind, &Symbol<'s>)) {
    file.aliases.iter().flat_map(|alias| &alias.spellings).for_each(|it| visit(Kind::Alias, it));
    let mut visit = |symbol: &Symbol<'s>| visit(Kind::Symbol, symbol);
    for line in file.graph.iter().flat_map(|graph| &graph.lines) {
        visit(&line.from);
        line.to.iter().for_each(&mut visit);
    }
    file.start.iter().flat_map(|start| start.symbols()).for_each(&mut visit);
    for start in file.levels.iter().filter_map(|level| level.start(text).ok()) {
        start.symbols().for_each(&mut visit);
    }
    file.aliases.iter().for_each(|alias| visit(&alias.symbol));
    for side in file.rules_and_steps().filter_map(|rule| rule.rewrite.as_ref()?.right.as_ref()) {
        side.cells().flat_map(|cell| cell.glyph.symbols()).for_each(&mut visit);
    }
}

/// The words, `?` names and signs in a part of the text, outside comments and quotes.
pub fn tokens(text: &str, part: Span) -> Vec<Name<'_>> {
    let mut tokens: Vec<Name> = Vec::new();
    for (at, c) in code(&text[part.clone()]) {
        checkpoint::spend(1);
        let start = part.start + at;
        if c.is_whitespace() || tokens.last().is_some_and(|last| start < last.span.end) {
            continue;
        }
        let rest = &text[start..part.end];
        let letter = rest.strip_prefix('?').and_then(|it| it.chars().next()).filter(|c| c.is_alphabetic());
        let token = letter.map_or_else(|| first_word(rest), |letter| &rest[..1 + letter.len_utf8()]);
        tokens.push(Name { text: token, span: start..start + token.len() });
    }
    tokens
}

/// The loop names and `?` names that are in scope after these tokens of a statement, with the innermost last.
pub fn in_scope<'s>(tokens: &[Name<'s>], statement: &Span) -> Vec<Declaration<'s>> {
    // Each comes with whether a loop binds it. A step can use its rule's loops, but not its rule's pattern.
    let mut bound: Vec<(&Name<'s>, bool)> = Vec::new();
    // For each open bracket of a call, how many names were bound outside it.
    let mut brackets = Vec::new();
    let is_name = |token: &Name| token.text.starts_with(|c: char| c.is_alphabetic() || "_?".contains(c));
    for (index, token) in tokens.iter().enumerate() {
        bound.truncate(MAX_BOUND);
        let before = &tokens[..index];
        match token.text {
            "(" => {
                let is_call = before.last().is_some_and(|it| it.span.end == token.span.start && is_name(it));
                brackets.push(if is_call { bound.len() } else { usize::MAX });
            }
            ")" => bound.truncate(brackets.pop().unwrap_or(usize::MAX)),
            "then" | "else" => bound.retain(|(_, is_of_loop)| *is_of_loop),
            "in" => {
                let opener = before.iter().rposition(|it| ["for", "in"].contains(&it.text) || !is_name(it));
                if let Some(opener) = opener.filter(|&at| ["for", ","].contains(&before[at].text)) {
                    bound.extend(before[opener + 1..].iter().map(|name| (name, true)));
                }
            }
            name if name.len() > 1
                && name.starts_with('?')
                && bound.iter().all(|(it, _)| it.text != name) =>
            {
                bound.push((token, false));
            }
            _ => {}
        }
    }
    let declare = |(name, _): (&Name<'s>, bool)| Declaration {
        kind: if name.text.starts_with('?') { Kind::Variable } else { Kind::Loop },
        name: name.text,
        span: name.span.clone(),
        statement: statement.clone(),
    };
    bound.into_iter().map(declare).collect()
}
