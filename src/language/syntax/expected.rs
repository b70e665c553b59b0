//! The parts of the grammar, as an author would name them.

use std::fmt;

use super::node::NodeKind;

/// Something that could have stood where the parser stopped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expected {
    Cell,
    Colon,
    Direction,
    Feature,
    Name,
    Open,
    Operator,
    Place,
    Range,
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
            Self::Feature => "a shape, a colour or a label",
            Self::Name => "a name",
            Self::Range => "a range such as `1..5`",
            Self::Open => "`(`",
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

pub fn keyword_of(kind: NodeKind) -> Option<String> {
    match kind {
        NodeKind::guard => Some("if".into()),
        NodeKind::stage | NodeKind::stages => Some("then".into()),
        NodeKind::marks_on => Some("on".into()),
        NodeKind::marks_off => Some("off".into()),
        NodeKind::repetition => Some("repeat".into()),
        NodeKind::in_level => Some("in".into()),
        _ => format!("{kind:?}").strip_prefix("kw_").map(str::to_owned),
    }
}

/// How an author would name a part of the grammar, unless it is not worth naming.
pub fn describe(kind: NodeKind) -> Option<Expected> {
    let expected = match kind {
        NodeKind::comparator
        | NodeKind::add_operator
        | NodeKind::multiply_operator
        | NodeKind::kw_and
        | NodeKind::kw_or => Expected::Operator,
        NodeKind::expression
        | NodeKind::conjunction
        | NodeKind::negation
        | NodeKind::comparison
        | NodeKind::addition => Expected::Value,
        NodeKind::product | NodeKind::signed | NodeKind::extent => Expected::Value,
        NodeKind::picture
        | NodeKind::picture_row
        | NodeKind::rewrite
        | NodeKind::pattern
        | NodeKind::part => Expected::Cell,
        NodeKind::pattern_row | NodeKind::left_side | NodeKind::chunk => Expected::Cell,
        NodeKind::word | NodeKind::table_row => Expected::Symbol,
        NodeKind::named_place => Expected::Place,
        NodeKind::title => Expected::Title,
        NodeKind::name | NodeKind::rule_name | NodeKind::each | NodeKind::setting => Expected::Name,
        NodeKind::direction => Expected::Direction,
        NodeKind::feature => Expected::Feature,
        NodeKind::range => Expected::Range,
        NodeKind::digits | NodeKind::integer | NodeKind::list_entry => Expected::Other("a whole number"),
        NodeKind::arrow => Expected::Other("`->`"),
        NodeKind::equals => Expected::Other("`=`"),
        NodeKind::dots => Expected::Other("`..`"),
        NodeKind::comma => Expected::Other("`,`"),
        NodeKind::colon | NodeKind::step => Expected::Colon,
        NodeKind::open => Expected::Open,
        NodeKind::close => Expected::Other("`)`"),
        NodeKind::close_brace => Expected::Other("`}`"),
        NodeKind::close_bracket => Expected::Other("`]`"),
        _ => return keyword_of(kind).map(Expected::Keyword),
    };
    Some(expected)
}
