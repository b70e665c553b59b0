//! The parts of the grammar, as an author would name them.

use std::fmt;

use super::node::Kind;

/// Something that could have stood where the parser stopped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expected {
    Cell,
    Colon,
    Direction,
    Operator,
    Place,
    Symbol,
    Title,
    Value,
    Keyword(String),
    /// A part on which no advice depends, in words.
    Other(&'static str),
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cell => "a cell",
            Self::Colon => "`:`",
            Self::Direction => "a direction",
            Self::Operator => "an operator",
            Self::Place => "a place",
            Self::Symbol => "a symbol",
            Self::Title => "a title in double quotes",
            Self::Value => "a value",
            Self::Keyword(keyword) => return write!(f, "`{keyword}`"),
            Self::Other(words) => words,
        })
    }
}

pub fn keyword_of(kind: Kind) -> Option<String> {
    match kind {
        Kind::guard => Some("if".into()),
        Kind::stage | Kind::stages => Some("then".into()),
        Kind::repetition => Some("repeat".into()),
        Kind::in_level => Some("in".into()),
        _ => format!("{kind:?}").strip_prefix("kw_").map(str::to_owned),
    }
}

/// How an author would name a part of the grammar, unless it is not worth naming.
pub fn describe(kind: Kind) -> Option<Expected> {
    let expected = match kind {
        Kind::comparator | Kind::add_operator | Kind::multiply_operator | Kind::kw_and | Kind::kw_or => {
            Expected::Operator
        }
        Kind::expression | Kind::conjunction | Kind::negation | Kind::comparison | Kind::addition => {
            Expected::Value
        }
        Kind::product | Kind::signed | Kind::extent => Expected::Value,
        Kind::picture | Kind::picture_row | Kind::rewrite | Kind::pattern | Kind::part => Expected::Cell,
        Kind::pattern_row | Kind::left_side | Kind::chunk => Expected::Cell,
        Kind::word | Kind::table_row => Expected::Symbol,
        Kind::named_place => Expected::Place,
        Kind::title => Expected::Title,
        Kind::name | Kind::rule_name | Kind::each | Kind::setting => Expected::Other("a name"),
        Kind::direction => Expected::Direction,
        Kind::feature => Expected::Other("a shape, a colour or a label"),
        Kind::range => Expected::Other("a range such as `1..5`"),
        Kind::digits | Kind::integer => Expected::Other("a whole number"),
        Kind::arrow => Expected::Other("`->`"),
        Kind::equals => Expected::Other("`=`"),
        Kind::dots => Expected::Other("`..`"),
        Kind::comma => Expected::Other("`,`"),
        Kind::colon | Kind::step => Expected::Colon,
        Kind::open => Expected::Other("`(`"),
        Kind::close => Expected::Other("`)`"),
        Kind::close_brace => Expected::Other("`}`"),
        Kind::close_bracket => Expected::Other("`]`"),
        _ => return keyword_of(kind).map(Expected::Keyword),
    };
    Some(expected)
}
