//! What can be wrong with a declaration, or with the use of a name or a symbol.

use super::sort::LetType;
use crate::language::error::{ErrorKind, Message, ProblemKind, alternatives, plural};
use itertools::Itertools;

pub enum NameError<'a> {
    UnknownParam { name: &'a str, params: Vec<&'a str> },
    Clash { name: &'a str, noun: &'a str, taken_by: &'a str },
    AliasOfAlias { text: &'a str },
    SpellingTaken { text: &'a str },
    NeverOnBoard { name: &'a str, is_mark: bool, is_run_together: bool, nearest: Option<&'a str> },
    VariableWithoutSign { name: &'a str },
    UnquotedSymbol { name: &'a str },
    UnknownName { name: &'a str, known: Vec<&'a str> },
    EmptyCounter { name: &'a str, low: i64, high: i64 },
    CounterStart { name: &'a str, first: i64, low: i64, high: i64 },
    RepeatedSetting { name: &'a str },
    UnknownLevel { number: i64, levels: usize },
    RepeatedInLevel { name: &'a str },
    UndeclaredInLevel { name: &'a str, noun: &'a str, declared: Vec<&'a str> },
    Reserved { name: &'a str, noun: &'a str, meaning: &'a str },
    MarkOutsideStart { text: &'a str, name: &'a str, mark: &'a str },
    AmbiguousVariable { letter: char },
    NumberForCondition,
    ConditionForNumber,
    NotCalled { name: &'a str, noun: &'a str, arguments: &'a str },
    Arity { text: &'a str, wanted: &'a str, given: usize, example: &'a str },
    UnknownFunction { text: &'a str, known: Vec<&'a str> },
    TableNotAFunction { name: &'a str, columns: usize },
    RepeatedKey { name: &'a str, key: &'a str },
    AmbiguousCount { word: &'a str, text: &'a str },
    UsedTooEarly { name: &'a str, hint: &'a str },
    SetAsSymbol { text: &'a str },
    NegatedSetAmongOthers { name: &'a str },
    WrongType { name: &'a str, sort: LetType, wanted: &'a str },
    UnknownTable { text: &'a str, tables: Vec<&'a str> },
    LoopArity { text: &'a str, columns: usize, width: usize },
    ColumnNotNumeric { name: &'a str },
    UnboundVariable { letter: char, is_number_loop: bool },
    NameAsSymbol { text: &'a str, noun: &'a str },
    UnknownPlace { text: &'a str, known: Vec<&'a str> },
    NotACounter { text: &'a str, noun: &'a str },
    UnknownCounter { text: &'a str, known: Vec<&'a str> },
    LabelArity,
    UnknownMark { name: &'a str, known: Vec<&'a str> },
    LackingData { name: &'a str, noun: &'a str, has_level: bool },
    NoSize { name: &'a str },
    Hidden { name: &'a str, noun: &'a str },
    NotAMap { name: &'a str, known: Vec<&'a str> },
    PlaceAsNumber { name: &'a str },
    MapAsPlace { name: &'a str },
    TotalWithoutBody { word: &'a str },
    NotCells { word: &'a str },
    RunsWithoutList,
    UnboundedRange,
}

impl ErrorKind for NameError<'_> {
    const KIND: ProblemKind = ProblemKind::Compile;

    fn message(self) -> Message {
        match self {
            Self::UnknownParam { name, params } => {
                let all = if params.is_empty() {
                    format!("it has no params; add one with `param {name} = 1`")
                } else {
                    format!("its params are: {}", params.iter().join(", "))
                };
                Message::new(format!("this puzzle has no param called `{name}`")).suggest(name, params, &all)
            }
            Self::Clash { name, noun, taken_by } => {
                let message = if noun == taken_by {
                    format!("two {noun}s are called `{name}`")
                } else {
                    format!("`{name}` is the name of both a {taken_by} and a {noun}")
                };
                Message::new(message).label("this name is taken").hint("rename one of them")
            }
            Self::AliasOfAlias { text } => {
                Message::new(format!("`{text}` is itself an alias")).label("a second meaning").hint(
                    "give each spelling one meaning, with the symbol itself after the `=`: \
                     `alias 0 . = _`",
                )
            }
            Self::SpellingTaken { text } => {
                Message::new(format!("`{text}` already has a meaning")).label("a second meaning").hint(
                    "give each spelling one meaning, with the symbol itself after the `=`: \
                     `alias 0 . = _`",
                )
            }
            Self::NeverOnBoard { name, is_mark, is_run_together, nearest } => {
                let hint = match nearest {
                    _ if is_run_together => "put spaces between all the cells, or between none".to_owned(),
                    _ if ["on", "off"].contains(&name) => "a cell names its marks in round brackets: `(_ on snow)`".to_owned(),
                    _ if is_mark => format!("`{name}` is a mark: write `at {name}`, or `(_ on {name})` in a pattern"),
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!(
                        "check its spelling; if another start may bring it, put it in quotes: \
                     `'{name}'`"
                    ),
                };
                Message::new(format!("the symbol `{name}` is never on the board"))
                    .label("the start has none, and no rule creates one")
                    .hint(hint)
            }
            Self::VariableWithoutSign { name } => Message::new(format!("nothing is called `{name}`"))
                .label("unknown name")
                .hint(format!("did you mean `?{name}`?")),
            Self::UnquotedSymbol { name } => Message::new(format!("nothing is called `{name}`"))
                .label("unknown name")
                .hint(format!("in an expression, a symbol needs quotes: `'{name}'`")),
            Self::UnknownName { name, known } => {
                Message::new(format!("nothing is called `{name}`")).label("unknown name").suggest(
                    name,
                    known,
                    &format!("declare it, as in `param {name} = 3` or `counter {name} in 0..3 = 0`"),
                )
            }
            Self::EmptyCounter { name, low, high } => {
                Message::new(format!("the counter `{name}` has no values"))
                    .label(format!("this comes to {low}..{high}"))
                    .hint("write the lower end first; a range includes both ends")
            }
            Self::CounterStart { name, first, low, high } => {
                Message::new(format!("the counter `{name}` starts outside its range"))
                    .label(format!("{first} is not in {low}..{high}"))
                    .hint("widen the range, or start inside it")
            }
            Self::RepeatedSetting { name } => Message::new(format!("`{name}` is set twice"))
                .label("a second value")
                .hint("write one `expect` line for each case"),
            Self::UnknownLevel { number, levels } => Message::new(format!("there is no level {number}"))
                .label(format!("the file has {}", plural(levels, "level")))
                .hint("levels count from 1, in the file's order"),
            Self::RepeatedInLevel { name } => Message::new(format!("this level sets `{name}` twice"))
                .label("a second value")
                .hint("remove one of them"),
            Self::UndeclaredInLevel { name, noun, declared } => {
                let advice = format!("a level can only replace a {noun} that the rule file declares");
                Message::new(format!("the rule file has no {noun} called `{name}`"))
                    .label(format!("unknown {noun}"))
                    .suggest(name, declared, &advice)
            }
            Self::Reserved { name, noun, meaning } => {
                Message::new(format!("a {noun} cannot be called `{name}`"))
                    .label(format!("this is {meaning}"))
                    .hint(format!("choose another name, such as `my_{name}`"))
            }
            Self::MarkOutsideStart { text, name, mark } => Message::new(format!(
                "`{text}` lays a mark, so it can stand only in a start or a level"
            ))
            .label(format!("this is `{name}` on `{mark}`"))
            .hint(format!(
                "in a pattern or a goal, write `({name} on {mark})`; elsewhere, ask for the mark with \
`at {mark}` or `if {mark}(x, y) == 1`"
            )),
            Self::AmbiguousVariable { letter } => {
                Message::new(format!("`?{letter}` can be read two ways, since `{letter}` is also a symbol"))
                    .label(format!("one remembered cell, or `?` and then `{letter}`?"))
                    .hint("use another letter for the name, or put spaces between the cells")
            }
            Self::NumberForCondition => Message::new("a condition is needed here, not a number")
                .label("this is neither true nor false")
                .hint("compare it with something, as in `... > 0`"),
            Self::ConditionForNumber => {
                Message::new("a number is needed here, not a condition").label("this is true or false").hint(
                    "put the condition after `if`; `sum(? if ...: 1)` counts the cells \
                     where it holds",
                )
            }
            Self::NotCalled { name, noun, arguments } => {
                Message::new(format!("`{name}` is a {noun}, not a number"))
                    .label("which of its values?")
                    .hint(format!("read one as `{name}({arguments})`"))
            }
            Self::Arity { text, wanted, given, example } => Message::new(format!("`{text}` takes {wanted}"))
                .label(format!("this gives it {}", plural(given, "value")))
                .hint(format!("for example `{text}({example})`")),
            Self::UnknownFunction { text, known } => {
                let otherwise = "there are `min`, `max`, `abs`, `count`, `cell`, totals such as `sum`, and the file's \
maps, lists and tables";
                Message::new(format!("there is no function, map or table called `{text}`"))
                    .label("unknown name")
                    .suggest(text, known, otherwise)
            }
            Self::TableNotAFunction { name, columns } => {
                Message::new(format!("`{name}` is called, but only a table of two columns is a function"))
                    .label(format!("this has {}", plural(columns, "column")))
                    .hint(format!("loop over its rows instead: `for ?a ?b n in {name}`"))
            }
            Self::RepeatedKey { name, key } => {
                Message::new(format!("`{name}` is used as a function, but has `{key}` twice"))
                    .label("a repeated key")
                    .hint("keep one row for each key")
            }
            Self::AmbiguousCount { word, text } => {
                Message::new(format!("`{word}({text})` can be read two ways"))
                    .label("a symbol, or a coordinate?")
                    .hint(format!("to count the symbol, put it in quotes: `{word}('{text}')`"))
            }
            Self::UsedTooEarly { name, hint } => {
                Message::new(format!("`{name}` is not known yet")).label("used too early").hint(hint)
            }
            Self::SetAsSymbol { text } => {
                Message::new(format!("`{text}` is the name of a set, so it cannot be a symbol"))
                    .label("a symbol here")
                    .hint(format!("for the set, write `[{text}]`; if the symbol is meant, rename the set"))
            }
            Self::NegatedSetAmongOthers { name } => {
                Message::new(format!("`{name}` has a `not`, so it must stand alone in its brackets"))
                    .label("there are other members")
                    .hint("write the whole set out, or give it a name of its own")
            }
            Self::WrongType { name, sort, wanted } => {
                Message::new(format!("`{name}` is {}, not {wanted}", sort.noun()))
                    .label(format!("{wanted} is needed here"))
                    .hint(sort.usage(name))
            }
            Self::UnknownTable { text, tables } => {
                let otherwise = format!(
                    "a loop takes a table, a list such as `[A B]`, or a range such as \
                     `1..{text}`"
                );
                Message::new(format!("there is no table called `{text}`"))
                    .label("not a table")
                    .suggest(text, tables, &otherwise)
            }
            Self::LoopArity { text, columns, width } => {
                Message::new(format!("this loop has {} for the rows of `{text}`", plural(columns, "name")))
                    .label(format!("it has {}", plural(width, "column")))
                    .hint("give each column a name: `?a` for symbols, and a plain one for numbers")
            }
            Self::ColumnNotNumeric { name } => {
                Message::new(format!("the loop takes this column as the number `{name}`"))
                    .label("not a whole number")
                    .hint("a column of symbols needs a `?` name, as in `for ?f ?t km in roads`")
            }
            Self::UnboundVariable { letter, is_number_loop } => {
                let hint = if is_number_loop {
                    format!(
                        "the loop's `{letter}` is a number; to loop over symbols, write `for \
                     ?{letter} in [1 2 3]`"
                    )
                } else {
                    format!(
                        "put `?{letter}` on the left side of the pattern, or add `for \
                     ?{letter} in [A B C]`"
                    )
                };
                Message::new(format!("`?{letter}` is never given a symbol"))
                    .label("nothing binds this name")
                    .hint(hint)
            }
            Self::NameAsSymbol { text, noun } => {
                Message::new(format!("`{text}` is both a symbol and the name of a {noun}"))
                    .label(format!("a symbol here, not the {noun}'s value"))
                    .hint(match noun {
                    "loop" => format!("to loop over symbols, write `for ?{text} in [1..3]` and then `?{text}`; as a symbol, it needs quotes: `'{text}'`"),
                    _ => format!("rename the {noun}, or put the symbol in quotes: `'{text}'`"),
                    })
            }
            Self::UnknownPlace { text: text @ ("group" | "region"), .. } => Message::new(format!("`{text}` needs brackets"))
                .label("which one?")
                .hint("write `group(o)` for the cells of `o` that are joined to this one, or `region(cage)` for those that a map puts with it"),
            Self::UnknownPlace { text, known } => {
                let all = format!("write {}", alternatives(known.iter().map(|name| format!("`{name}`"))));
                Message::new(format!("there is no place called `{text}`"))
                    .label("unknown place")
                    .suggest(text, known, &all)
            }
            Self::NotACounter { text, noun } => {
                Message::new(format!("`{text}` is a {noun}, which no move can change"))
                    .label("not a counter")
                    .hint(format!("instead of it, declare a counter: `counter {text} in 0..9 = 0`"))
            }
            Self::UnknownCounter { text, known } => Message::new(format!(
                "there is no counter called `{text}`"
            ))
            .label("unknown counter")
            .suggest(text, known, &format!("declare a counter: `counter {text} in 0..9 = 0`")),
            Self::UnknownMark { name, known } => {
                Message::new(format!("there is no mark called `{name}`")).label("unknown mark").suggest(
                    name,
                    known,
                    &format!("declare it with `alias s = _ on {name}`, or lay it on a rule's right side"),
                )
            }
            Self::LackingData { name, noun, has_level: true } => {
                Message::new(format!("this level has no {noun} called `{name}`"))
                    .label("the rules read one")
                    .hint(format!(
                        "write `{noun} {name}` below the level's rows, and its own rows indented further"
                    ))
            }
            Self::LackingData { name, noun, has_level: false } => {
                Message::new(format!("only the levels have a {noun} called `{name}`"))
                    .label("the file's own `start` has none")
                    .hint(format!("give the file a `{noun} {name}` too, or make the start a level"))
            }
            Self::NoSize { name } => Message::new(format!("`{name}` has no value here"))
                .label("it needs a board that is laid")
                .hint("it cannot stand in `param`, `board` or a start, nor in a puzzle with no board"),
            Self::Hidden { name, noun } => Message::new(format!("`{name}` is the name of a {noun} here"))
                .label(format!("the {noun} hides the built-in `{name}`"))
                .hint(format!("rename the {noun}")),
            Self::NotAMap { name, known } => Message::new(format!("there is no map called `{name}`"))
                .label("`region` takes a map or a mark")
                .suggest(
                    name,
                    known,
                    &format!("draw one: `map {name}`, with a letter for each cell on the lines below"),
                ),
            Self::MapAsPlace { name } => Message::new(format!("`{name}` is a map, not a place"))
                .label("which of its cells?")
                .hint(format!("write `region({name})` for those with the same value as `here`")),
            Self::PlaceAsNumber { name } => Message::new(format!("`{name}(...)` is a place, not a number"))
                .label("a number is needed here")
                .hint(format!("write it after `at`: `count(? at {name}(...))`")),
            Self::TotalWithoutBody { word } => {
                Message::new(format!("`{word}` does not say what it goes over"))
                    .label("cells or loops, and a `:`, are missing")
                    .hint(format!("write `{word}(o at row: ...)` for cells, or `{word}(for k in 1..3: ...)`"))
            }
            Self::NotCells { word } => {
                Message::new(format!("`{word}` takes a symbol or a set, and perhaps places"))
                    .label("this is neither")
                    .hint(format!("for example `{word}([1..9] at here row)`"))
            }
            Self::RunsWithoutList => {
                Message::new("`runs` can only be compared with an entry of a list, by `==` or `!=`")
                    .label("these are several lengths, not a number")
                    .hint("write `runs(# at here row) == rows(y)`, with `list rows 1 1, 3, 0`")
            }
            Self::UnboundedRange => Message::new("the bounds of this range cannot be worked out")
                .label("it may divide by zero, or not be a number")
                .hint("use whole numbers, params, loops, `width` and `height`"),
            Self::LabelArity => {
                Message::new("`label` takes one symbol").label("several").hint("for example `label(?a)`")
            }
        }
    }
}
