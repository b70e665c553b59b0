//! The symbol table, with a record of how the file uses each symbol.
//!
//! Symbols need no declaration, so a typo makes a new one. The record finds those: a symbol that is needed but can
//! never appear, or that is written but never read.

use std::ops::RangeInclusive;

use foldhash::HashSet;
use indexmap::IndexMap;
use itertools::Itertools;

use super::errors::{NameError, Warning};
use super::quota::{ExpansionLimit, MAX_SYMBOLS};
use crate::language::error::{ErrorKind, MAX_PROBLEMS, Mend, Problem, nearest};
use crate::language::model::{MarkId, MarkedSpelling, Marks, Span, Symbols, Term, Value};
use crate::language::syntax::tree::{Alias, Symbol, Variable};

/// What a file does with a symbol where it mentions it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SymbolRole {
    /// The file's own start holds it.
    Start,
    /// A goal picture holds it.
    Goal,
    /// A rule needs it, or something counts it.
    Needed,
    /// A loop lists it or a set excludes it, which makes sense only if it can be on the board.
    Listed,
    /// The right side of a rule holds it.
    Written,
    /// Any other use in a rule, a table or an expression.
    Other,
}

#[derive(Default)]
struct Usage {
    /// The first mention in each role that is not in quotes, which would show that it is meant.
    unquoted: [Option<Span>; 6],
    roles: [bool; 6],
    mentions: usize,
    is_created: bool,
}

impl Usage {
    fn has(&self, role: SymbolRole) -> bool {
        self.roles[role as usize]
    }

    fn can_appear(&self) -> bool {
        self.has(SymbolRole::Start) || self.is_created
    }
}

#[derive(Default)]
pub struct Vocabulary {
    pub symbols: Symbols,
    pub marks: Marks,
    /// Whether some loop or `slide` takes its symbols or its piece from the start.
    pub is_tailored: bool,
    /// Whether some rule moves symbols without naming them.
    pub moves_unnamed_symbols: bool,
    /// Whether some rule or count takes "all but" some symbols.
    pub matches_unnamed: bool,
    /// Whether something counts the blanks, which gives a point to filling them with anything.
    pub counts_blanks: bool,
    /// The numbers that the file's ranges may hold on other boards, or with other params.
    pub open_ranges: HashSet<RangeInclusive<i64>>,
    usages: IndexMap<String, Usage>,
    /// The symbols of the start in use, once the file has been checked against its own.
    started: HashSet<Value>,
    /// Each alias's spellings, and the symbol that they stand for.
    aliases: IndexMap<String, (Value, Span)>,
    /// The `?` names of rules that are written without spaces.
    pub unspaced_variables: Vec<Variable>,
}

impl Vocabulary {
    pub fn add_alias(&mut self, alias: &Alias) -> Result<(), Problem> {
        if self.aliases.contains_key(alias.symbol.text) {
            return Err(NameError::AliasOfAlias { text: alias.symbol.text }.at(alias.symbol.span.clone()));
        }
        let symbol = self.intern(alias.symbol.text, &alias.symbol.span)?;
        for spelling in &alias.spellings {
            if self.symbols.find(spelling.text).is_some() {
                return Err(NameError::SpellingTaken { text: spelling.text }.at(spelling.span.clone()));
            }
            self.symbols.add_alias(spelling.text, symbol);
            if let Some(name) = &alias.mark {
                let mark = self.mark_called(name.text);
                self.marks.spellings.push(MarkedSpelling { text: spelling.text.to_owned(), symbol, mark });
            }
            self.aliases.insert(spelling.text.to_owned(), (symbol, alias.symbol.span.clone()));
        }
        Ok(())
    }

    /// The mark with this name, which is added if it is new.
    pub fn mark_called(&mut self, name: &str) -> MarkId {
        let names = &mut self.marks.names;
        names.iter().position(|known| known == name).unwrap_or_else(|| {
            names.push(name.to_owned());
            names.len() - 1
        })
    }

    /// Aliases are not followed.
    pub fn intern(&mut self, name: &str, span: &Span) -> Result<Value, Problem> {
        let value = self.symbols.intern(name);
        if self.symbols.count() > MAX_SYMBOLS {
            return Err(ExpansionLimit::Symbols.at(span.clone()));
        }
        Ok(value)
    }

    /// The symbol that a start's cell means by this spelling, and the mark that it lays.
    pub fn laid(&mut self, symbol: &Symbol) -> Result<(Value, Option<MarkId>), Problem> {
        let value =
            self.symbols.find(symbol.text).map_or_else(|| self.intern(symbol.text, &symbol.span), Ok)?;
        Ok((value, self.marks.laid_by(symbol.text)))
    }

    /// The symbol that this spelling means anywhere else.
    pub fn value(&mut self, symbol: &Symbol) -> Result<Value, Problem> {
        let (value, mark) = self.laid(symbol)?;
        let Some(mark) = mark.map(|mark| &self.marks.names[mark]) else { return Ok(value) };
        let name = self.symbols.name(value);
        Err(NameError::MarkOutsideStart { text: symbol.text, name, mark }.at(symbol.span.clone()))
    }

    /// A word of a map: a number if it spells one, and never an alias.
    pub fn literal(&mut self, text: &str, span: &Span) -> Result<Term, Problem> {
        spelled_number(text)
            .map_or_else(|| self.intern(text, span).map(Term::Symbol), |n| Ok(Term::Number(n)))
    }

    pub fn note(&mut self, symbol: &Symbol, role: SymbolRole) {
        let name = self.symbols.find(symbol.text).map_or(symbol.text, |value| self.symbols.name(value));
        let index = self.usages.get_index_of(name);
        let index = index.unwrap_or_else(|| self.usages.insert_full(name.to_owned(), Usage::default()).0);
        let usage = &mut self.usages[index];
        usage.roles[role as usize] = true;
        usage.mentions += 1;
        if !symbol.quoted {
            usage.unquoted[role as usize].get_or_insert(symbol.span.clone());
        }
    }

    /// Some rule writes this symbol without needing it.
    pub fn note_created(&mut self, symbol: Value) {
        if let Some(usage) = self.usages.get_mut(self.symbols.name(symbol)) {
            usage.is_created = true;
        }
    }

    pub fn note_started(&mut self, start: &[Value]) {
        self.started = start.iter().copied().collect();
    }

    fn is_started(&self, name: &str) -> bool {
        self.symbols.find(name).is_some_and(|symbol| self.started.contains(&symbol))
    }

    pub fn mentions(&self, spelling: &str) -> bool {
        self.usages.contains_key(spelling) || self.aliases.contains_key(spelling)
    }

    pub fn can_appear(&self, spelling: &str) -> bool {
        self.aliases.contains_key(spelling) || self.usages.get(spelling).is_some_and(Usage::can_appear)
    }

    pub fn start_mentions(&self, name: &str) -> bool {
        self.usages.get(name).is_some_and(|usage| usage.has(SymbolRole::Start))
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> + Clone {
        self.usages.keys().chain(self.aliases.keys()).map(String::as_str)
    }

    fn absent(&self, role: SymbolRole) -> impl Iterator<Item = (&str, &Span)> {
        let absent = self.usages.iter().filter(|(name, usage)| !usage.can_appear() && !self.is_started(name));
        absent.filter_map(move |(name, usage)| Some((name.as_str(), usage.unquoted[role as usize].as_ref()?)))
    }

    fn never_appears(&self, name: &str, span: &Span) -> Problem {
        let present =
            self.usages.iter().filter(|(_, usage)| usage.can_appear()).map(|(name, _)| name.as_str());
        let is_run_together = name.chars().all(|c| self.can_appear(&c.to_string()));
        let is_mark = self.marks.find(name).is_some();
        let nearest = nearest(name, present);
        let problem = NameError::NeverOnBoard { name, is_mark, is_run_together, nearest }.at(span.clone());
        match nearest.filter(|_| !is_mark && !is_run_together) {
            Some(meant) => problem.mend(Mend::Respell { word: name.to_owned(), meant: meant.to_owned() }),
            None => problem,
        }
    }

    /// `unread` is the text of rules with errors, any of whose symbols they may create.
    pub fn never_present(&self, unread: &str) -> impl Iterator<Item = Problem> {
        let unread: HashSet<char> = unread.chars().collect();
        let missing = self
            .absent(SymbolRole::Needed)
            .filter(move |(name, _)| !name.chars().all(|c| unread.contains(&c)));
        missing.map(|(name, span)| self.never_appears(name, span))
    }

    pub fn problems(&self, unread: &str) -> Vec<Problem> {
        let ambiguous =
            self.unspaced_variables.iter().filter(|variable| self.mentions(&variable.letter.to_string()));
        let ambiguous = ambiguous.unique_by(|variable| variable.letter).map(|Variable { letter, span }| {
            NameError::AmbiguousVariable { letter: *letter }.at(span.clone())
        });
        self.never_present(unread).chain(ambiguous).take(MAX_PROBLEMS).collect()
    }

    pub fn warnings(&self) -> impl Iterator<Item = Problem> {
        let listed = self
            .absent(SymbolRole::Listed)
            .map(|(name, span)| Problem { is_warning: true, ..self.never_appears(name, span) });
        let doubtful = self
            .usages
            .iter()
            .filter_map(|(name, usage)| self.idle(name, usage).or_else(|| self.stray(name, usage)));
        let aliased = self.aliases.values().dedup().map(|(symbol, span)| (self.symbols.name(*symbol), span));
        let aliased = aliased
            .filter(|(name, _)| !self.usages.contains_key(*name) && !self.may_be_in_range(name))
            .map(|(name, span)| Warning::OnlyAliased { name }.at(span.clone()));
        listed.chain(doubtful).chain(aliased)
    }

    /// Symbols that one rule writes, and that appear nowhere else, not even in a start or goal from outside.
    pub fn lone_symbols(&self) -> impl Iterator<Item = Problem> {
        self.usages.iter().filter_map(|(name, usage)| {
            let span = usage.unquoted[SymbolRole::Written as usize].clone()?;
            let is_meant = usage.mentions > 1 || self.is_started(name) || self.counts_blanks;
            if is_meant || name == "_" || name == "#" || self.stray(name, usage).is_some() {
                return None;
            }
            let present = self.spellings().filter(|other| other != name);
            Some(Warning::LoneSymbol { name, present: present.collect() }.at(span))
        })
    }

    fn may_be_in_range(&self, name: &str) -> bool {
        spelled_number(name)
            .is_some_and(|number| self.open_ranges.iter().any(|range| range.contains(&number)))
    }

    /// A symbol of the start that no rule can tell from a wall.
    fn idle(&self, name: &str, usage: &Usage) -> Option<Problem> {
        let is_touched = [SymbolRole::Needed, SymbolRole::Listed, SymbolRole::Written, SymbolRole::Other]
            .iter()
            .any(|&role| usage.has(role))
            || self.may_be_in_range(name);
        if is_touched || self.moves_unnamed_symbols || self.matches_unnamed || name == "#" || name == "_" {
            return None;
        }
        let span = usage.unquoted[SymbolRole::Start as usize].clone()?;
        Some(Warning::UnusedSymbol { name }.at(span))
    }

    /// A symbol that is written and never looked at, while the start has it in another letter case.
    fn stray(&self, name: &str, usage: &Usage) -> Option<Problem> {
        let is_read = [SymbolRole::Start, SymbolRole::Goal, SymbolRole::Needed, SymbolRole::Listed]
            .iter()
            .any(|&role| usage.has(role));
        let span = usage.unquoted[SymbolRole::Written as usize]
            .as_ref()
            .or(usage.unquoted[SymbolRole::Other as usize].as_ref());
        let span = span.filter(|_| usage.is_created && !is_read)?.clone();
        let meant = [name.to_uppercase(), name.to_lowercase()]
            .into_iter()
            .find(|other| self.start_mentions(other))?;
        let mend = Mend::Respell { word: name.to_owned(), meant: meant.clone() };
        Some(Warning::WrongLetterCase { name, meant }.at(span).mend(mend))
    }
}

pub fn spelled_number(text: &str) -> Option<i64> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}
