//! The symbols that cells hold, and how they are spelled.

use std::borrow::Cow;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use itertools::Itertools;

use super::{Term, Value};

/// Characters that a symbol can hold only inside quotes.
pub const PUNCTUATION: &str = "?-/|&[]{}(),:;=!~\\\"`";

/// Words that are symbols only inside quotes.
pub const RESERVED_WORDS: [&str; 16] = [
    "if", "do", "cost", "for", "at", "except", "all", "when", "sorted", "not", "then", "else", "where",
    "unless", "until", "repeat",
];

/// Numbers every symbol, so that a cell holds a small [`Value`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols {
    names: IndexSet<String, RandomState>,
    terms: Vec<Term>,
    aliases: HashMap<String, Value>,
}

impl Symbols {
    /// The symbol with this name, added if it is new. Aliases are not followed.
    pub fn intern(&mut self, name: &str) -> Value {
        if let Some(index) = self.names.get_index_of(name) {
            return index as Value;
        }
        let symbol = self.names.len() as Value;
        self.names.insert(name.to_owned());
        let number = name.parse().ok().filter(|_| !name.starts_with('+'));
        self.terms.push(number.map_or(Term::Symbol(symbol), Term::Number));
        symbol
    }

    pub fn add_alias(&mut self, spelling: &str, symbol: Value) {
        self.aliases.insert(spelling.to_owned(), symbol);
    }

    /// The symbol that a board's cell means by this spelling.
    pub fn find(&self, spelling: &str) -> Option<Value> {
        let named = || self.names.get_index_of(spelling).map(|index| index as Value);
        self.aliases.get(spelling).copied().or_else(named)
    }

    /// Every name and alias, with its symbol.
    #[cfg(feature = "fronts")]
    pub fn spellings(&self) -> impl Iterator<Item = (&str, Value)> {
        let aliases =
            self.aliases.iter().map(|(spelling, &symbol)| (spelling.as_str(), symbol)).sorted_unstable();
        self.names.iter().map(String::as_str).zip(0..).chain(aliases)
    }

    pub fn blank(&self) -> Option<Value> {
        self.find("_")
    }

    /// Whether a picture with these cells writes out its background, so that it leaves none of it unsaid.
    /// That is the blank, or else one of several symbols.
    pub fn shows_background<'a>(&self, cells: impl IntoIterator<Item = &'a str>) -> bool {
        match self.blank() {
            Some(blank) => cells.into_iter().any(|cell| self.find(cell) == Some(blank)),
            None => !cells.into_iter().all_equal(),
        }
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, symbol: Value) -> &str {
        &self.names[symbol as usize]
    }

    /// What the symbol is in an expression: the number that it spells, or itself.
    pub fn term(&self, symbol: Value) -> Term {
        self.terms[symbol as usize]
    }

    /// The order of `goal sorted`: numbers from low to high, other symbols by code point, and then the blank.
    pub fn rank(&self, symbol: Value) -> impl Ord {
        let number = self.term(symbol).number().ok();
        (self.name(symbol) == "_", number.is_none(), number, self.name(symbol))
    }

    pub fn show(&self, term: Term) -> Cow<'_, str> {
        match term {
            Term::Number(number) => number.to_string().into(),
            Term::Symbol(symbol) => self.name(symbol).into(),
        }
    }
}

/// The name as a picture must spell it. `spaced` says whether the picture has spaces between cells.
pub fn quote(name: &str, spaced: bool) -> Cow<'_, str> {
    let needs_quotes = name.chars().any(|c| c.is_whitespace() || PUNCTUATION.contains(c))
        || RESERVED_WORDS.contains(&name)
        || (name.chars().count() != 1 && (!spaced || name.chars().all(|c| c == '_')));
    if needs_quotes { format!("'{name}'").into() } else { name.into() }
}
