//! Why a statement does not parse, in the author's words.

use itertools::Itertools;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::drawing::false_arrow;
use super::limits::code;
use super::node::Kind;
use super::tree::Name;
use super::words::{ACTIONS, STATEMENTS};
use crate::error::{Problem, alternatives, nearest};
use crate::model::{PUNCTUATION, RESERVED_WORDS, Span};

/// Signs of other languages, and this one's.
const FOREIGN_SIGNS: [(&str, &str); 14] = [
    ("&&", "and"),
    ("||", "or"),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("=<", "<="),
    ("×", "*"),
    ("÷", "/"),
    ("−", "-"),
    ("–", "-"),
    ("…", ".."),
    ("=>", ">="),
    ("=", "=="),
    ("!", "not"),
];

/// The word or the one sign that a text begins with.
fn first_word(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    &text[..if end == 0 { text.chars().next().map_or(0, char::len_utf8) } else { end }]
}

fn keywords() -> impl Iterator<Item = &'static str> {
    STATEMENTS.iter().map(|(keyword, _)| *keyword)
}

pub fn is_keyword(word: &str) -> bool {
    keywords().any(|keyword| keyword == word)
}

pub fn intended_keyword(statement: &str) -> Option<&'static str> {
    let word = first_word(statement);
    if word == "#" && !is_picture_row(statement) { Some("//") } else { nearest(word, keywords()) }
}

fn is_picture_row(statement: &str) -> bool {
    let line = statement.lines().next().unwrap_or_default().trim_end();
    line.len() > 1 && line.ends_with('#') && !line.contains(char::is_lowercase)
}

pub fn hash_comment(span: Span) -> Problem {
    Problem::new("`#` does not start a comment")
        .at(span, "`#` is an ordinary symbol")
        .hint("type `//` instead")
}

/// Refuses a paragraph that does not begin with a statement's keyword.
pub fn check_keyword(text: &str, offset: usize) -> Result<(), Problem> {
    let word = first_word(text);
    let span = offset..offset + word.len();
    if text.starts_with(char::is_whitespace) {
        return Err(Problem::new("a statement must start in the first column")
            .at(offset..offset + text.len() - text.trim_start().len(), "this line is indented")
            .hint("remove the spaces before each statement; indent only the lines that continue one"));
    }
    let unknown =
        Problem::new(format!("no statement begins with `{word}`")).at(span.clone(), "not a statement");
    match intended_keyword(text) {
        _ if is_keyword(word) => Ok(()),
        Some("//") => Err(hash_comment(span)),
        Some(keyword) => Err(unknown.hint(format!("did you mean `{keyword}`?"))),
        None if text.starts_with("/*") || text.starts_with("-- ") || text.starts_with(['%', ';']) => {
            Err(unknown.hint("a comment starts with `//` and ends with its line"))
        }
        None => Err(unknown.hint(format!(
            "indent this line if it continues the one above; a statement begins with {}",
            alternatives(keywords().map(|keyword| format!("`{keyword}`")))
        ))),
    }
}

/// In a picture on one line, a doubled `/` would silently drop the rows after it.
pub fn check_double_slash(text: &str, offset: usize) -> Result<(), Problem> {
    let is_doubled =
        |&(at, c): &(usize, char)| !c.is_whitespace() && text[at + c.len_utf8()..].starts_with("//");
    let unquoted = code(text).filter(|(_, c)| *c != '\'').find(is_doubled).map(|(at, c)| at + c.len_utf8());
    let after_quote =
        || text.find("'//").filter(|at| text[..*at].matches('\'').count() % 2 == 1).map(|at| at + 1);
    unquoted.or_else(after_quote).map_or(Ok(()), |at| {
        Err(Problem::new("there is no row between these slashes")
            .at(offset + at..offset + at + 2, "two slashes")
            .hint("put one `/` between rows"))
    })
}

pub fn reserved_word(word: &str, span: Span) -> Problem {
    let hint = match word {
        "unless" => "write `if not ...`; as a symbol, it needs quotes: `'unless'`".to_owned(),
        "when" | "where" => format!("a rule's condition begins with `if`; as a symbol, write `'{word}'`"),
        "then" => "a rule's actions begin with `do`; as a symbol, write `'then'`".to_owned(),
        "for" => "loops go before the rule's `:`; as a symbol, write `'for'`".to_owned(),
        _ => format!("as a symbol, it needs quotes: `'{word}'`"),
    };
    Problem::new(format!("the word `{word}` cannot stand here")).at(span, "a word of the language").hint(hint)
}

/// The first of the quotes that word processors put in, if a text has any.
pub fn typographic_quote(text: &str, offset: usize) -> Option<Problem> {
    let (at, quote) = text.char_indices().find(|(_, c)| "‘’‚“”„".contains(*c))?;
    let problem = Problem::new(format!("`{quote}` is a typographic quote"));
    let problem = problem.at(offset + at..offset + at + quote.len_utf8(), "not a plain quote");
    Some(problem.hint("type plain ones: `'` around a symbol, and `\"` around the title"))
}

/// The point at which the parser gave up.
struct Stop<'s> {
    before: &'s str,
    rest: &'s str,
    at: usize,
    expected: &'s [Kind],
}

pub fn explain(error: &Error<Kind>, kind: Kind, text: &str, offset: usize) -> Problem {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let expected = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => &positives[..],
        ErrorVariant::CustomError { .. } => &[],
    };
    let stop = Stop { before: &text[..at], rest: &text[at..], at: offset + at, expected };
    let keyword = (kind == Kind::statement).then(|| first_word(text));
    stop.bad_quote()
        .or_else(|| stop.bad_sign())
        .or_else(|| stop.bad_word())
        .unwrap_or_else(|| stop.general(keyword))
}

impl Stop<'_> {
    fn span(&self, length: usize) -> Span {
        self.at..self.at + length
    }

    fn expects(&self, phrase: &str) -> bool {
        self.expected.iter().any(|&kind| describe(kind).is_some_and(|described| described == phrase))
    }

    fn bad_quote(&self) -> Option<Problem> {
        let line = self.rest.split(['\n', '\r']).next()?;
        let sign = line.chars().next()?;
        let problem =
            |message: &str, label, hint| Some(Problem::new(message).at(self.span(1), label).hint(hint));
        match sign {
            '"' if self.expects(TITLE) => typographic_quote(line, self.at).or_else(|| {
                problem("this title is never closed", "it opens here", "end it with `\"`, on the same line")
            }),
            '"' if self.expects(SYMBOL) || self.expects(VALUE) || self.expects(CELL) => {
                problem("a symbol takes single quotes", "a double quote", "write it like `'10'`")
            }
            '\'' if line.starts_with("''") => problem(
                "there is nothing between these quotes",
                "an empty symbol",
                "the blank is written `_`",
            ),
            '\'' if !line[1..].contains('\'') => typographic_quote(line, self.at).or_else(|| {
                problem(
                    "this quote is never closed",
                    "it opens here",
                    "close it on the same line; no symbol or name can hold a `'`",
                )
            }),
            _ => typographic_quote(first_word(line), self.at),
        }
    }

    fn bad_sign(&self) -> Option<Problem> {
        let sign = first_word(self.rest);
        let in_condition = self.expects(OPERATOR) || self.expects(VALUE);
        if self.rest.starts_with("=>") && self.expects(CELL) {
            return Some(false_arrow(&Name { text: "=>", span: self.span(2) }));
        }
        if sign == "#" && !self.expects(VALUE) {
            return Some(hash_comment(self.span(1)));
        }
        let name =
            self.rest.strip_prefix('?').map(first_word).filter(|name| name.starts_with(char::is_alphabetic));
        if let Some(name) = name.filter(|name| name.chars().count() > 1) {
            return Some(
                Problem::new("a `?` name has just one letter")
                    .at(self.span(1 + name.len()), "a longer name")
                    .hint(format!("write `{}`", self.rest.chars().take(2).join(""))),
            );
        }
        if self.before.trim_end().strip_suffix('(').is_some_and(|before| before.trim_end().ends_with("sum")) {
            return Some(
                Problem::new("this `sum` does not say which cells it is over")
                    .at(self.span(sign.len()), "a one-cell pattern is missing")
                    .hint("write a symbol, a set, `?a`, or `?` for every cell: `sum(?: x)`"),
            );
        }
        let (foreign, own) =
            FOREIGN_SIGNS.iter().find(|(foreign, _)| in_condition && self.rest.starts_with(foreign))?;
        let problem = Problem::new(format!("`{foreign}` is written `{own}` here"));
        Some(
            problem.at(self.span(foreign.len()), "not a sign of this language").hint(format!("type `{own}`")),
        )
        .filter(|_| !self.rest.starts_with("==") && !self.rest.starts_with("!="))
    }

    fn bad_word(&self) -> Option<Problem> {
        let word = first_word(self.rest);
        let keywords = self.expected.iter().filter_map(|&kind| keyword_of(kind)).collect_vec();
        let misspelled = |word: &str, span, meant| {
            let problem = Problem::new(format!("`{word}` is not a word of the language"));
            problem.at(span, "unknown word").hint(format!("did you mean `{meant}`?"))
        };
        if RESERVED_WORDS.contains(&word) {
            let is_misplaced =
                keywords.is_empty() && self.expects(SYMBOL) || ["unless", "where", "then"].contains(&word);
            return is_misplaced.then(|| reserved_word(word, self.span(word.len())));
        }
        if let Some(meant) = nearest(word, keywords.iter().map(String::as_str)).filter(|meant| *meant != word)
        {
            return Some(misspelled(word, self.span(word.len()), meant));
        }
        // A mistyped action or `sum` reads as a name, and the parser stops just after it.
        let before = self.before.trim_end();
        let name = before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        let end = self.at - (self.before.len() - before.len());
        let meant =
            nearest(name, ACTIONS).filter(|meant| *meant != name && self.expected == [Kind::equals])?;
        Some(misspelled(name, end - name.len()..end, meant))
    }

    fn general(&self, keyword: Option<&str>) -> Problem {
        let found = first_word(self.rest);
        let phrases = self.expected.iter().filter_map(|&kind| describe(kind)).unique().collect_vec();
        let label = if phrases.is_empty() {
            "not expected".into()
        } else {
            format!("expected {}", alternatives(phrases))
        };
        let whole = keyword.map_or("picture".into(), |keyword| format!("`{keyword}` statement"));
        let problem = if found.trim().is_empty() || self.rest.starts_with("//") {
            let (at, last) = code(self.before).filter(|(_, c)| !c.is_whitespace()).last().unwrap_or((0, ' '));
            let start = self.at - self.before.len() + at;
            Problem::new(format!("this {whole} stops too soon"))
                .at(start..start + last.len_utf8(), label + " after this")
        } else {
            Problem::new(format!("`{found}` cannot stand here in a {whole}"))
                .at(self.span(found.len()), label)
        };
        problem.hint(self.advice(found, keyword))
    }

    fn advice(&self, found: &str, keyword: Option<&str>) -> String {
        let is_sign = !found.is_empty() && !found.starts_with(char::is_alphanumeric);
        let is_listed = self.expects("a direction") || self.expects(PLACE) || self.expects(SYMBOL);
        let example =
            STATEMENTS.iter().find(|(known, _)| Some(*known) == keyword).map(|(_, example)| example);
        match (found, example) {
            (",", _) if is_listed => "separate these with spaces, not commas".into(),
            (";", Some(_)) => "no `;` is needed: each statement starts on a new line".into(),
            (".", _) if self.expects(OPERATOR) => "numbers are whole, and a range is written `1..5`".into(),
            ("^", _) if self.expects(OPERATOR) => "there are no powers: multiply instead".into(),
            ("-", _) if self.expects("`:`") && !self.expects(OPERATOR) => {
                "a rule's name is one word, such as `red_slide`, and `:` comes before the pattern".into()
            }
            _ if is_sign && self.expects(VALUE) && !"()]},:*/%+=<>".contains(found) => {
                format!("in an expression, a symbol needs quotes: `'{found}'`")
            }
            _ if is_sign
                && PUNCTUATION.contains(found)
                && (self.expects(CELL) || self.expects(SYMBOL))
                && !"):".contains(found) =>
            {
                format!("as a symbol, it needs quotes: `'{found}'`")
            }
            (_, Some(_)) if keyword == Some("table") => {
                "write `table NAME`, and then one indented line of words for each row".into()
            }
            (_, Some(form)) if keyword == Some("rule") => {
                format!("the parts of a rule come in this order: `{form}`")
            }
            (_, Some(example)) => format!("for example: `{example}`"),
            (_, None) => "put spaces between cells and `/` between rows: `1 2/3 _`".into(),
        }
    }
}

const CELL: &str = "a cell";
const OPERATOR: &str = "an operator";
const PLACE: &str = "a place";
const SYMBOL: &str = "a symbol";
const TITLE: &str = "a title in double quotes";
const VALUE: &str = "a value";

fn keyword_of(kind: Kind) -> Option<String> {
    match kind {
        Kind::guard => Some("if".into()),
        _ => format!("{kind:?}").strip_prefix("kw_").map(str::to_owned),
    }
}

/// How an author would name a part of the grammar, unless it is not worth naming.
fn describe(kind: Kind) -> Option<String> {
    let phrase = match kind {
        Kind::comparator | Kind::add_operator | Kind::multiply_operator | Kind::kw_and | Kind::kw_or => {
            OPERATOR
        }
        Kind::expression | Kind::conjunction | Kind::negation | Kind::comparison | Kind::addition => VALUE,
        Kind::product | Kind::signed | Kind::extent => VALUE,
        Kind::picture | Kind::picture_row | Kind::rewrite | Kind::pattern | Kind::part => CELL,
        Kind::pattern_row | Kind::chunk => CELL,
        Kind::word | Kind::table_row => SYMBOL,
        Kind::named_place => PLACE,
        Kind::title => TITLE,
        Kind::name | Kind::rule_name | Kind::each | Kind::setting => "a name",
        Kind::direction => "a direction",
        Kind::range => "a range such as `1..5`",
        Kind::digits | Kind::integer => "a whole number",
        Kind::arrow => "`->`",
        Kind::equals => "`=`",
        Kind::dots => "`..`",
        Kind::comma => "`,`",
        Kind::colon => "`:`",
        Kind::open => "`(`",
        Kind::close => "`)`",
        Kind::close_brace => "`}`",
        Kind::close_bracket => "`]`",
        Kind::EOI => "nothing more",
        _ => return keyword_of(kind).map(|keyword| format!("`{keyword}`")),
    };
    Some(phrase.to_owned())
}
