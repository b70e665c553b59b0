//! What can be wrong with the text of a statement or a picture.

use super::node::NodeKind;
use crate::language::error::{ErrorKind, Message, ProblemKind, alternatives, plural};
use crate::language::model::{RowLayout, Shape};

pub enum SyntaxError<'a> {
    MalformedRange { member: &'a str, is_in_set: bool },
    BracketsWithoutMarks,
    RepeatedMark { name: &'a str },
    QueryWithoutPattern,
    QueryDirections,
    SeveralUnderscores { count: usize },
    CommaInPicture,
    DoubledComma,
    NotOneCell { text: &'a str, in_pattern: bool },
    RepeatWithoutCell,
    MixedSpacing,
    OnlyInPatterns { kind: NodeKind },
    ChainedComparison,
    NumberTooLarge,
    RayWithoutDirection { name: &'a str },
    EmptyField,
    HashComment,
    IndentedFirstStatement,
    UnindentedElse,
    UnclosedTitle,
    UnquotedTitle,
    LevelWithoutPicture,
    RowBelowStatements,
    EmptyLineInLevel,
    TabInLevel,
    RepeatedFeature { noun: &'a str },
    GoalWithOnlyWords,
    LongVariableName { meant: String },
    SumWithoutCells,
    ForeignSign { foreign: &'a str, own: &'a str },
    ElseWithoutThen,
    EmptyPicture,
    DoubledSlash,
    EmptyWords,
    EmptyBraces,
    LoneBrace { text: &'a str },
    RelativeDirectionInRule { word: &'a str },
    RangeLoopName,
    VariableInLoopList,
    ListLoopName,
    IndentedStatement { keyword: &'a str },
    UnknownWord { word: &'a str, meant: &'a str },
    ReservedWord { word: &'a str },
    TypographicQuote { quote: char },
    RepeatedStatement { keyword: &'a str },
    UnevenTable { length: usize, first: usize },
    EmptyTable { name: &'a str },
    UnsolvableWithNumber,
    ExpectWithoutNumber { fact: &'a str },
    SizeArity { shape: Shape, given: usize },
    FalseArrow { arrow: &'a str },
    HiddenCharacter { character: char },
    MistypedKeyword { word: &'a str, meant: &'a str },
    ForeignComment { word: &'a str },
    UnindentedRow { word: &'a str },
    UnknownKeyword { word: &'a str, keywords: Vec<&'a str> },
    UnknownFeature { word: &'a str, shapes: Vec<&'a str>, colours: Vec<&'a str> },
    UnclosedWords,
    DoubleQuotedSymbol,
    EmptySymbol,
    UnclosedSymbol,
    Unexpected { found: &'a str, whole: String, expected: String, advice: String },
    UnexpectedEnd { whole: String, expected: String, advice: String },
}

impl ErrorKind for SyntaxError<'_> {
    const KIND: ProblemKind = ProblemKind::Syntax;

    fn message(self) -> Message {
        match self {
            Self::MalformedRange { member, is_in_set: true } => {
                Message::new("this is not a range of numbers").label("it would be one symbol").hint(format!(
                    "a range has two bounds and no spaces, as in `[1..9]` or `[0..(n - 1)]`; \
as one symbol, it needs quotes: `'{member}'`"
                ))
            }
            Self::MalformedRange { member, is_in_set: false } => {
                Message::new("a `cycle` cannot hold a range").label("this would be one symbol").hint(format!(
                    "write each member, as in `cycle 1 2 3`; as one symbol, it needs quotes: `'{member}'`"
                ))
            }
            Self::BracketsWithoutMarks => Message::new("these brackets name no mark")
                .label("neither `on` nor `off` follows the cell")
                .hint("write `(_ on snow)` or `(_ off snow)`, or leave the brackets out"),
            Self::RepeatedMark { name } => Message::new(format!("this cell names the mark `{name}` twice"))
                .label("the second time")
                .hint("name it once, after `on` or after `off`"),
            Self::QueryWithoutPattern => Message::new("this has neither a pattern nor a loop")
                .label("only a condition")
                .hint("leave out the `: if`, as in `never n > 3` or `goal when n == 3`"),
            Self::QueryDirections => Message::new("this has directions, but no pattern to turn")
                .label("nothing points these ways")
                .hint("remove the directions, or add a pattern such as `?`"),
            Self::SeveralUnderscores { count } => {
                Message::new("a word of several underscores is neither one blank nor several")
                    .label("each word is one cell here")
                    .hint(format!("write `_` for one blank, and `_ _` or `_{{{}}}` for more", count))
            }
            Self::CommaInPicture => Message::new("the cells of a picture are separated by spaces")
                .label("a comma")
                .hint("remove the commas; as a symbol, a comma needs quotes: `','`"),
            Self::DoubledComma => Message::new("there is no cell between these commas")
                .label("a second comma")
                .hint("write `_` for a blank, or `-` for a gap in the board"),
            Self::NotOneCell { text, in_pattern } => {
                let is_named =
                    text.strip_prefix('?').is_some_and(|name| name.chars().all(char::is_alphabetic));
                Message::new(format!("`{text}` is not one cell"))
                    .label("there are spaces between cells here, so each word must be one")
                    .hint(match (is_named, in_pattern) {
                        (true, true) => "a `?` name has just one letter, as in `?a`".to_owned(),
                        (true, false) => {
                            "only patterns have `?` names; in a goal, `?` alone accepts any symbol".to_owned()
                        }
                        _ => format!(
                            "put spaces between all the cells or none; as one symbol, it needs \
                     quotes: `'{text}'`"
                        ),
                    })
            }
            Self::RepeatWithoutCell => Message::new("this repeat has no cell to repeat")
                .label("it must touch a cell on its left")
                .hint("write it right after one cell, as in `R{3}`"),
            Self::MixedSpacing => {
                Message::new("some of these cells have spaces between them, and some do not")
                    .label("no space comes before this")
                    .hint("put spaces between all the cells, or between none")
            }
            Self::OnlyInPatterns { kind } => {
                let (thing, hint) = match kind {
                    NodeKind::edge => (
                        "`|`",
                        "leave it out, and end rows with `/` or a line break; as a symbol, \
                     write `'|'`",
                    ),
                    _ => (
                        "a set",
                        "write the rows without brackets: `1 2/3 _`; for a choice of goals, \
                     write several",
                    ),
                };
                Message::new(format!("{thing} belongs in a rule's pattern, not in a picture"))
                    .label("in a picture")
                    .hint(hint)
            }
            Self::ChainedComparison => Message::new("comparisons cannot be chained")
                .label("a second comparison")
                .hint("join two with `and`: `0 < k and k < 5`"),
            Self::NumberTooLarge => Message::new("this number is too large")
                .label("it does not fit in 64 bits")
                .hint(format!("the largest number is {}", i64::MAX)),
            Self::RayWithoutDirection { name } => {
                Message::new("only a direction, `neighbours` or `diagonals` can be made rays")
                    .label(format!("`{name}` is not a direction"))
                    .hint("remove the `*`, or write rays such as `left* right*`")
            }
            Self::EmptyField => Message::new("this row has an empty cell")
                .label("here")
                .hint("write a symbol in every cell: _ for a blank, or - for no cell"),
            Self::HashComment => Message::new("`#` does not start a comment")
                .label("`#` is an ordinary symbol")
                .hint("type `//` instead"),
            Self::IndentedFirstStatement => Message::new("a statement must start in the first column")
                .label("this line is indented")
                .hint(
                    "remove the spaces before each statement; indent only the lines that \
                     continue one",
                ),
            Self::UnindentedElse => Message::new("an `else` cannot begin a statement")
                .label("it is in the first column")
                .hint("indent it, so that it continues the `then` above"),
            Self::UnclosedTitle => Message::new("this title is never closed")
                .label("this quote")
                .hint("end it with `\"`, on the same line"),
            Self::UnquotedTitle => Message::new("this is neither a title nor a row")
                .label("the rows are below")
                .hint("put a title in plain double quotes: `level \"Two boxes\"`"),
            Self::LevelWithoutPicture => Message::new("this level has no picture")
                .label("no rows follow")
                .hint("draw its rows below, indent all the rows by the same amount, and put any goal below those"),
            Self::RowBelowStatements => Message::new("this line is neither a row nor part of a statement")
                .label("it is below the level's statements")
                .hint("put all the rows first, and indent a line further to continue a statement"),
            Self::EmptyLineInLevel => {
                Message::new("it is not clear whether an empty line is a row of this level")
                    .label("the empty line is above this row")
                    .hint("write `_` on it for a row of blanks, or else remove it")
            }
            Self::TabInLevel => Message::new("it is not clear how many cells this tab stands for")
                .label("a tab")
                .hint("each character of a level is a cell, so use spaces"),
            Self::RepeatedFeature { noun } => Message::new(format!("a look has only one {noun}"))
                .label("this is the second")
                .hint("write a `look` line for each symbol that should differ"),
            Self::GoalWithOnlyWords => {
                Message::new("there are only words here").label("no picture or condition follows").hint(
                    "remove the double quotes from a picture; words in them describe the \
                     goal that comes next",
                )
            }
            Self::LongVariableName { meant } => Message::new("a `?` name has just one letter")
                .label("a longer name")
                .hint(format!("write `{meant}`")),
            Self::SumWithoutCells => Message::new("this `sum` does not say which cells it is over")
                .label("a one-cell pattern is missing")
                .hint("write a symbol, a set, `?a`, or `?` for every cell: `sum(?: x)`"),
            Self::ForeignSign { foreign, own } => {
                Message::new(format!("`{foreign}` is written `{own}` here"))
                    .label("not a sign of this language")
                    .hint(format!("type `{own}`"))
            }
            Self::ElseWithoutThen => {
                Message::new("this `else` has no `then`").label("no follow-up has begun").hint(
                    "the first step of a follow-up begins with `then`, and each further \
                     one with `else`",
                )
            }
            Self::EmptyPicture => {
                Message::new("the picture is empty").hint("write its rows with `/` between them: `1 2/3 _`")
            }
            Self::DoubledSlash => Message::new("there is no row between these slashes")
                .label("two slashes")
                .hint("put one `/` between rows"),
            Self::EmptyWords => Message::new("there is nothing between these quotes")
                .label("no words")
                .hint("write some, or remove the quotes"),
            Self::EmptyBraces => Message::new("there is nothing between these braces")
                .label("what should be said here?")
                .hint("put an expression there, as in `{x + 1}`, or `{direction}`"),
            Self::LoneBrace { text } => {
                Message::new(format!("this `{text}` has no partner")).label("a lone brace").hint(
                    "an expression stands in a pair, as in `{x + 1}`; for the brace \
                     itself, write it twice",
                )
            }
            Self::RelativeDirectionInRule { word } => {
                Message::new(format!("`{word}` is a direction only in a follow-up"))
                    .label("no move has been made yet")
                    .hint(
                        "list the ways here, as in `(any)`; a step after `then` can go \
                     `(ahead)`, the way of the move",
                    )
            }
            Self::RangeLoopName => Message::new("a loop over a range takes one plain name")
                .label("a range gives numbers")
                .hint("write `for k in 1..3` for numbers, or `for ?d in [1 2 3]` for symbols"),
            Self::VariableInLoopList => Message::new("a loop must list its symbols one by one")
                .label("no `?` name can stand here")
                .hint("list them all, and leave some out with `if`"),
            Self::ListLoopName => {
                Message::new("a loop over a list takes one `?` name").label("a list gives symbols").hint(
                    "write `for ?p in [A B C]`; a symbol that spells a number also counts \
                     as that number",
                )
            }
            Self::IndentedStatement { keyword } => {
                Message::new(format!("this `{keyword}` is indented, so it continues the statement above"))
                    .label("not in the first column")
                    .hint("remove the spaces before it")
            }
            Self::UnknownWord { word, meant } => {
                Message::new(format!("`{word}` is not a word of the language"))
                    .label("unknown word")
                    .hint(format!("did you mean `{meant}`?"))
            }
            Self::ReservedWord { word } => {
                let hint = match word {
                    "unless" => "write `if not ...`; as a symbol, it needs quotes: `'unless'`".to_owned(),
                    "when" | "where" => {
                        format!("a rule's condition begins with `if`; as a symbol, write `'{word}'`")
                    }
                    "then" => "a follow-up has a `:`, as in `then (down): o_ -> _o`; actions begin \
                     with `do`; as a symbol, write `'then'`"
                        .to_owned(),
                    "else" => "an `else` is a further step of a `then`, and has a `:` too; as a \
                     symbol, write `'else'`"
                        .to_owned(),
                    "for" => "loops go before the rule's `:`; as a symbol, write `'for'`".to_owned(),
                    _ => format!("as a symbol, it needs quotes: `'{word}'`"),
                };
                Message::new(format!("the word `{word}` cannot stand here"))
                    .label("a word of the language")
                    .hint(hint)
            }
            Self::TypographicQuote { quote } => Message::new(format!("`{quote}` is a typographic quote"))
                .label("not a plain quote")
                .hint("type plain ones: `'` around a symbol, and `\"` around the title"),
            Self::RepeatedStatement { keyword } => Message::new(format!("a file has only one `{keyword}`"))
                .label("this is the second")
                .hint("remove one of them, or put `//` in front of it"),
            Self::UnevenTable { length, first } => {
                Message::new("the rows of a table must all be of one length")
                    .label(format!("{}, but the first row has {first}", plural(length, "word")))
                    .hint("a name with a space in it needs quotes: `'New York'`")
            }
            Self::EmptyTable { name } => Message::new(format!("the table `{name}` has no rows"))
                .label("an empty table")
                .hint("write the rows on the lines below, and indent them"),
            Self::UnsolvableWithNumber => {
                Message::new("`expect unsolvable` takes no number").label("a number").hint("remove it")
            }
            Self::ExpectWithoutNumber { fact } => Message::new(format!("`expect {fact}` needs a number"))
                .label("how many?")
                .hint(format!("for example `expect {fact} 8`")),
            Self::SizeArity { shape, given } => {
                let example = match shape.row_layout() {
                    RowLayout::Single => "(8)` has 8 cells",
                    RowLayout::Equal => "(4, 3)` is 4 cells wide and 3 high",
                    RowLayout::Growing => "(5)` has 5 rows",
                    RowLayout::Hexagonal => "(3)` has 3 cells on each side",
                };
                Message::new(format!(
                    "the size of a {} is {}",
                    shape.noun(),
                    plural(shape.size_arity(), "number")
                ))
                .label(format!("this gives {given}"))
                .hint(format!("`board {}{example}", shape.name()))
            }
            Self::FalseArrow { arrow } => {
                let message = match arrow {
                    "->" => "`->` needs a space on each side".to_owned(),
                    other => format!("a rule's arrow is `->`, not `{other}`"),
                };
                Message::new(message)
                    .label("this is not read as an arrow")
                    .hint("type a space, `-`, `>` and a space: `R_ -> _R`")
            }
            Self::HiddenCharacter { character } => {
                let message = if character == '\0' {
                    Message::new("this is not plain text").hint("save the rule file as text, in UTF-8")
                } else {
                    Message::new("there is an invisible character here")
                        .hint("delete it, or type the line again")
                };
                message.label(format!("the character U+{:04X}", character as u32))
            }
            Self::MistypedKeyword { word, meant } => {
                Message::new(format!("no statement begins with `{word}`"))
                    .label("not a statement")
                    .hint(format!("did you mean `{meant}`?"))
            }
            Self::ForeignComment { word } => Message::new(format!("no statement begins with `{word}`"))
                .label("not a statement")
                .hint("a comment starts with `//` and ends with its line"),
            // Rows that begin with spaces count as indented already. They shift if only the others are moved.
            Self::UnindentedRow { word } => Message::new(format!("no statement begins with `{word}`"))
                .label("a row cannot start in the first column")
                .hint(
                    "indent all the rows of the statement above by the same amount, even those that begin \
                     with spaces, so that they stay in line",
                ),
            Self::UnknownKeyword { word, keywords } => {
                let keywords = alternatives(keywords.iter().map(|keyword| format!("`{keyword}`")));
                Message::new(format!("no statement begins with `{word}`")).label("not a statement").hint(
                    format!(
                        "if this continues the statement above, indent it, and in a picture all the rows by the \
                         same amount; a statement begins with {keywords}"
                    ),
                )
            }
            Self::UnknownFeature { word, shapes, colours } => {
                let all = format!(
                    "a shape is {}\na colour is {}\na label stands in double quotes",
                    alternatives(&shapes),
                    alternatives(&colours)
                );
                Message::new(format!("`{word}` is neither a shape nor a colour")).label("not a look").suggest(
                    word,
                    shapes.into_iter().chain(colours),
                    &all,
                )
            }
            Self::UnclosedWords => Message::new("these words are never closed")
                .label("this quote")
                .hint("end them with `\"`, on the same line"),
            Self::DoubleQuotedSymbol => {
                Message::new("a symbol takes single quotes").label("this quote").hint("write it like `'10'`")
            }
            Self::EmptySymbol => Message::new("there is nothing between these quotes")
                .label("this quote")
                .hint("the blank is written `_`"),
            Self::UnclosedSymbol => Message::new("this quote is never closed")
                .label("this quote")
                .hint("close it on the same line; no symbol or name can hold a `'`"),
            Self::Unexpected { found, whole, expected, advice } => {
                Message::new(format!("`{found}` cannot stand here in a {whole}")).label(expected).hint(advice)
            }
            Self::UnexpectedEnd { whole, expected, advice } => {
                Message::new(format!("this {whole} stops too soon"))
                    .label(expected + " after this")
                    .hint(advice)
            }
        }
    }
}
