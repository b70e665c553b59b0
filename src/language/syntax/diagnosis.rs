//! Explains why a statement does not parse.
//!
//! The parser gives a position and the grammar rules that it expected there. Common mistakes with quotes, signs and
//! keywords are tried first. Failing those, the message lists what was expected.

use itertools::Itertools;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::arrows::UNPARSED_ARROWS;
use super::errors::SyntaxError;
use super::expected::{Expected, describe, keyword_of};
use super::keyword::mistyped_goal;
use super::level_text::Line;
use super::lexicon::{ACTIONS, CLAUSES, FUNCTIONS, GLOBALS, STATEMENTS, TOTALS};
use super::limits::code;
use super::node::{Node, NodeKind};
use super::spelling::{false_arrow, first_word, hash_comment, misspelled, reserved_word, typographic_quote};
use super::tree::Name;
use crate::language::error::{ErrorKind, Mend, Problem, alternatives, nearest};
use crate::language::model::{PUNCTUATION, RESERVED_WORDS, Span};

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

/// The point at which the parser gave up.
struct ParseFailure<'s> {
    kind: NodeKind,
    /// `None` for a picture from outside the file, or an expression in braces.
    keyword: Option<&'s str>,
    before: &'s str,
    rest: &'s str,
    at: usize,
    expected: &'s [NodeKind],
}

pub fn explain(error: &Error<NodeKind>, kind: NodeKind, text: &str, offset: usize, file: &str) -> Problem {
    let at = position(error);
    let expected = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => &positives[..],
        ErrorVariant::CustomError { .. } => &[],
    };
    let keyword = (kind == NodeKind::statement).then(|| first_word(text));
    let failure =
        ParseFailure { kind, keyword, before: &text[..at], rest: &text[at..], at: offset + at, expected };
    let known = failure
        .words_alone()
        .or_else(|| failure.mistyped_function(file))
        .or_else(|| failure.bad_quote())
        .or_else(|| failure.bad_sign())
        .or_else(|| failure.bad_word());
    known.or_else(|| failure.earlier_bad_word()).unwrap_or_else(|| failure.general())
}

fn position(error: &Error<NodeKind>) -> usize {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    at
}

impl ParseFailure<'_> {
    fn span(&self, length: usize) -> Span {
        self.at..self.at + length
    }

    fn expects(&self, part: Expected) -> bool {
        self.expected.iter().any(|&kind| describe(kind).as_ref() == Some(&part))
    }

    /// `goal "1 2/3 _"` reads as words, with no goal after them.
    fn words_alone(&self) -> Option<Problem> {
        let is_goal = self.keyword == Some("goal") || self.kind == NodeKind::outside;
        let (end, last) = code(self.before).filter(|(_, c)| !c.is_whitespace()).last()?;
        if !is_goal || last != '"' || code(self.rest).any(|(_, c)| !c.is_whitespace()) {
            return None;
        }
        let offset = self.at - self.before.len();
        let start = self.before[..end].rfind('"')?;
        Some(SyntaxError::GoalWithOnlyWords.at(offset + start..offset + end + 1))
    }

    /// Some built-in functions take cells, so a mistyped one reads as a call whose values do not parse. Any name of the
    /// file may be like one of theirs, so it is blamed only if the file does not declare it, and the parser gets further
    /// with the correction.
    fn mistyped_function(&self, file: &str) -> Option<Problem> {
        let mut open = Vec::new();
        for (at, c) in code(self.before) {
            match c {
                '(' => open.push(at),
                ')' => drop(open.pop()),
                _ => {}
            }
        }
        open.into_iter().rev().find_map(|bracket| {
            let start =
                self.before[..bracket].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
            let word = &self.before[start..bracket];
            let known = FUNCTIONS.into_iter().chain(TOTALS).chain(GLOBALS).chain(["region", "group"]);
            let declares = |line: Line| line.declaration().is_some_and(|(_, name)| name.text == word);
            let meant =
                nearest(word, known).filter(|meant| *meant != word && !Line::split(file, 0).any(declares))?;
            let corrected = [&self.before[..start], meant, &self.before[bracket..], self.rest].concat();
            let stop = Node::parse(self.kind, &corrected, 0).err().map(|error| position(&error));
            let offset = self.at - self.before.len();
            let is_better = stop.is_none_or(|stop| corrected.len() - stop < self.rest.len());
            is_better.then(|| misspelled(word, offset + start..offset + bracket, meant))
        })
    }

    fn bad_quote(&self) -> Option<Problem> {
        let line = self.rest.split(['\n', '\r']).next()?;
        let wants_symbol =
            self.expects(Expected::Symbol) || self.expects(Expected::Value) || self.expects(Expected::Cell);
        let error = match line.chars().next()? {
            '"' if self.expects(Expected::Title) => SyntaxError::UnclosedTitle,
            '"' if self.expected.contains(&NodeKind::words) => SyntaxError::UnclosedWords,
            '"' if wants_symbol => SyntaxError::DoubleQuotedSymbol,
            '\'' if line.starts_with("''") => SyntaxError::EmptySymbol,
            '\'' if !line[1..].contains('\'') => SyntaxError::UnclosedSymbol,
            _ => return typographic_quote(first_word(line), self.at).and(typographic_quote(line, self.at)),
        };
        let mend = match (&error, line[1..].split_once('"')) {
            (SyntaxError::UnclosedTitle, None) if !line.contains("//") => {
                Some(Mend::rewrite("Close the quote", 0, line.trim_end(), format!("{}\"", line.trim_end())))
            }
            (SyntaxError::DoubleQuotedSymbol, Some((inside, _)))
                if !inside.is_empty() && !inside.contains('\'') =>
            {
                Some(Mend::rewrite(
                    "Write single quotes",
                    0,
                    &line[..inside.len() + 2],
                    format!("'{inside}'"),
                ))
            }
            _ => None,
        };
        typographic_quote(line, self.at)
            .or_else(|| Some(mend.into_iter().fold(error.at(self.span(1)), Problem::mend)))
    }

    fn bad_sign(&self) -> Option<Problem> {
        let sign = first_word(self.rest);
        let in_condition = (self.expects(Expected::Operator) || self.expects(Expected::Value))
            && !self.rest.starts_with("==")
            && !self.rest.starts_with("!=");
        if let Some(arrow) = UNPARSED_ARROWS.into_iter().find(|arrow| self.rest.starts_with(arrow))
            && self.expects(Expected::Cell)
        {
            return Some(false_arrow(&Name { text: arrow, span: self.span(arrow.len()) }));
        }
        if sign == "#" && !self.expects(Expected::Value) {
            return Some(hash_comment(self.span(1)));
        }
        let name =
            self.rest.strip_prefix('?').map(first_word).filter(|name| name.starts_with(char::is_alphabetic));
        if let Some(name) = name.filter(|name| name.chars().count() > 1) {
            let meant = self.rest.chars().take(2).join("");
            let mend = Mend::replace(&meant);
            return Some(SyntaxError::LongVariableName { meant }.at(self.span(1 + name.len())).mend(mend));
        }
        if self.before.trim_end().strip_suffix('(').is_some_and(|before| before.trim_end().ends_with("sum")) {
            return Some(SyntaxError::SumWithoutCells.at(self.span(sign.len())));
        }
        if in_condition && sign == ">" && self.before.ends_with('<') {
            let problem = SyntaxError::ForeignSign { foreign: "<>", own: "!=" }.at(self.at - 1..self.at + 1);
            return Some(problem.mend(Mend::replace("!=")));
        }
        // A counter's `=` is in its place, and the fault lies in the range before it.
        if sign == "=" && self.keyword == Some("counter") && !self.before.contains('=') {
            return None;
        }
        let (foreign, own) =
            FOREIGN_SIGNS.iter().find(|(foreign, _)| in_condition && self.rest.starts_with(foreign))?;
        let mend =
            if own.starts_with(char::is_alphabetic) { Mend::ReplaceSpaced(own) } else { Mend::replace(*own) };
        Some(SyntaxError::ForeignSign { foreign, own }.at(self.span(foreign.len())).mend(mend))
    }

    fn bad_word(&self) -> Option<Problem> {
        let word = first_word(self.rest);
        let keywords = self.expected.iter().filter_map(|&kind| keyword_of(kind)).collect_vec();
        if word == "else"
            && code(self.before).map(|(_, c)| c).collect::<String>().split_whitespace().all(|it| it != "then")
        {
            return Some(SyntaxError::ElseWithoutThen.at(self.span(word.len())));
        }
        if RESERVED_WORDS.contains(&word) {
            let is_misplaced = keywords.is_empty() && self.expects(Expected::Symbol)
                || ["unless", "where", "then", "else"].contains(&word);
            return is_misplaced.then(|| reserved_word(word, self.span(word.len())));
        }
        let meant = nearest(word, keywords.iter().map(String::as_str)).filter(|meant| *meant != word)?;
        Some(misspelled(word, self.span(word.len()), meant))
    }

    /// A mistyped keyword can read as a name or as cells, so that the parser stops only later.
    fn earlier_bad_word(&self) -> Option<Problem> {
        let offset = self.at - self.before.len();
        let words = self.before.split_inclusive(char::is_whitespace).scan(offset, |end, word| {
            *end += word.len();
            Some((word.trim_end(), *end - word.len()))
        });
        let words = words.filter(|(word, _)| !word.is_empty());
        let typo = |(word, start): (&str, usize), known: &[&'static str]| {
            let meant =
                nearest(word, known.iter().copied()).filter(|meant| *meant != word && word.len() > 1)?;
            Some(misspelled(word, start..start + word.len(), meant))
        };
        match self.keyword? {
            "goal" => words
                .skip(1)
                .find(|(_, start)| *start >= offset + self.before.rfind('"').unwrap_or(0))
                .and_then(|(word, start)| mistyped_goal(word, start)),
            "rule" | "then" if self.expected == [NodeKind::equals] => typo(words.last()?, &ACTIONS),
            "rule" | "then" if self.expects(Expected::Cell) => words
                .skip_while(|(word, _)| !word.ends_with(':'))
                .skip(1)
                .find_map(|word| typo(word, &CLAUSES)),
            _ => None,
        }
    }

    fn general(&self) -> Problem {
        let found = first_word(self.rest);
        // A comma in a picture is parsed only so that it can be refused, or ignored.
        let wanted =
            self.expected.iter().filter(|&&kind| kind != NodeKind::comma || !self.expects(Expected::Cell));
        let end = self.expected.contains(&NodeKind::EOI).then_some(Expected::Other("the end"));
        let phrases = wanted
            .filter_map(|&kind| describe(kind))
            .unique()
            .chain(end)
            .map(|part| part.to_string())
            .collect_vec();
        let label = if phrases.is_empty() {
            "not expected".into()
        } else {
            format!("expected {}", alternatives(phrases))
        };
        let piece = if self.kind == NodeKind::lone_expression { "formula in braces" } else { "picture" };
        let whole = self.keyword.map_or(piece.into(), |keyword| format!("`{keyword}` statement"));
        let advice = self.advice(found);
        if !found.trim().is_empty() && !self.rest.starts_with("//") {
            let error = SyntaxError::Unexpected { found, whole, expected: label, advice };
            return self.stray_sign(found).into_iter().fold(error.at(self.span(found.len())), Problem::mend);
        }
        let (at, last) = code(self.before).filter(|(_, c)| !c.is_whitespace()).last().unwrap_or((0, ' '));
        let start = self.at - self.before.len() + at;
        SyntaxError::UnexpectedEnd { whole, expected: label, advice }.at(start..start + last.len_utf8())
    }

    fn is_in_list(&self) -> bool {
        self.expects(Expected::Direction) || self.expects(Expected::Place) || self.expects(Expected::Symbol)
    }

    /// The mend for a sign that other languages would have here, and this one does without.
    fn stray_sign(&self, found: &str) -> Option<Mend> {
        let after = &self.rest[found.len()..];
        let is_stray = match (found, self.keyword?) {
            (",", _) => self.is_in_list(),
            (":", "start") => self.before.trim_end() == "start",
            (";", _) => code(after).all(|(_, c)| c.is_whitespace()),
            _ => false,
        };
        let is_spaced = after.chars().next().is_none_or(char::is_whitespace);
        is_stray.then(|| Mend::replace(if is_spaced { "" } else { " " }))
    }

    fn advice(&self, found: &str) -> String {
        let is_sign = !found.is_empty() && !found.starts_with(char::is_alphanumeric);
        let in_cells = self.expects(Expected::Cell);
        let example =
            STATEMENTS.iter().find(|(known, _)| Some(*known) == self.keyword).map_or("", |(_, it)| it);
        match (found, self.keyword) {
            _ if self.kind == NodeKind::lone_expression => {
                "braces hold one expression, as in `{x + 1}`; for a brace itself, write it twice"
            }
            ("\"", Some("rule")) if self.expects(Expected::Colon) => {
                "words come straight after the rule's name"
            }
            (_, None) => "put spaces between cells and `/` between rows: `1 2/3 _`",
            ("on" | "off", _) if self.expects(Expected::Keyword("at".into())) => {
"only a pattern's cells name marks; here write `at snow`, or `if snow(x, y) == 1`"
}
("on" | "off", _) => "a cell names its marks in round brackets, `on` before `off`: `(_ on snow off hole)`",
(")", _) if self.expects(Expected::Colon) && self.expects(Expected::Keyword("if".into())) => {
"say what to work out for each, after a `:`, as in `sum(?v at row: ?v)`; `count(o at row)` counts cells"
}
(":" | "if", _) if self.expects(Expected::Keyword("at".into())) || self.expects(Expected::Place) => {
"`count` takes only cells and places; with a condition, write `sum(o at row if x > 0: 1)`"
}
(_, Some("list")) => {
"a list holds whole numbers, and a comma or a line break ends each entry; for no run, write `0`"
}
("-", _) if self.expects(Expected::Symbol) && self.before.rfind('[') > self.before.rfind(']') => {
                "a range is written `[1..9]`, or `[1..(n - 1)]` with a formula; as a symbol, write `'-'`"
            }
            ("(", _) if self.expects(Expected::Symbol) && self.before.ends_with('(') => {
                "a mark is a place here, as in `count(_ at snow)`; as a symbol, write `'('`"
            }
            ("[", _) if self.expects(Expected::Operator) => "an entry of a list is read with round brackets: `rows(k)`",
            ("[", _) if self.expects(Expected::Value) => {
                "runs are compared with an entry of a list: write `list rows 2 1, 3`, and then `runs(# at row) == rows(y)`"
            }
            _ if ["all(", "any("].iter().any(|call| self.before.trim_end().ends_with(call)) => {
                "write `every(o: …)` for all, and `some(o: …)` for any"
            }
            _ if self.before.trim_end().ends_with(": if") && self.keyword != Some("never") => {
                "the `if` comes before the colon, as in `every(o if x > 0: …)`; there is no `if … then`"
            }
            _ if self.expects(Expected::Keyword("at".into())) && self.expects(Expected::Operator) && found == "_" => {
                "several symbols go in square brackets, as in `connected([o _])`"
            }
            ("in", Some("rule" | "then")) => "a loop begins with a name, as in `for k in 1..3`",
            (",", _) if self.is_in_list() => "separate these with spaces, not commas",
            (";", Some("start" | "goal" | "map")) => {
                "end rows with `/` or a line break; as a symbol, write `';'`"
            }
            (";", _) => "no `;` is needed: each statement starts on a new line",
            (".", _) if self.expects(Expected::Operator) => {
                "numbers are whole but for the costs and estimates of a graph, and a range is written `1..5`"
            }
            ("^", _) if self.expects(Expected::Operator) => "there are no powers: multiply instead",
            ("+" | "-", _) if self.expected == [NodeKind::equals] => {
                "write the new value in full: `n = n + 1`"
            }
            ("-", _) if self.expects(Expected::Colon) && !self.expects(Expected::Operator) => {
                "a rule's name is one word, such as `red_slide`, and `:` comes before the pattern"
            }
            ("(" | "=" | "!", Some("goal")) if in_cells => {
                "a condition needs `when`: `goal when count(o) == 1`; a pattern, a colon: `goal: ab`"
            }
            ("(" | "=" | "!", Some("rule" | "then")) if in_cells => {
                "`if` comes before a condition, and `do` before an action: `if n < 3 do n = n + 1`"
            }
            (_, Some("start" | "goal" | "map")) if found.trim().is_empty() && in_cells => {
                "draw the picture on the same line, or on indented lines below"
            }
            _ if is_sign && self.expects(Expected::Value) && !"()]},:*/%+=<>".contains(found) => {
                return format!("in an expression, a symbol needs quotes: `'{found}'`");
            }
            _ if is_sign
                && PUNCTUATION.contains(found)
                && (in_cells || self.expects(Expected::Symbol))
                && !"):".contains(found) =>
            {
                return format!("as a symbol, it needs quotes: `'{found}'`");
            }
            (_, Some("table")) => "write `table NAME`, and then one indented line of words for each row",
            (_, Some("rule")) => return format!("the parts of a rule come in this order:\n{example}"),
            (_, Some("then")) => return format!("the parts of a follow-up come in this order:\n{example}"),
            (_, Some("let")) => {
                "name a number, a condition, a set or places: `let wall = [# =]`, `let exit = (1..2, 4)`"
            }
            _ => return format!("for example: `{example}`"),
        }
        .to_owned()
    }
}
