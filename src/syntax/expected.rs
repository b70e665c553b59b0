//! The parts of the grammar, as an author would name them.

use super::node::Kind;

pub const CELL: &str = "a cell";
pub const OPERATOR: &str = "an operator";
pub const PLACE: &str = "a place";
pub const SYMBOL: &str = "a symbol";
pub const TITLE: &str = "a title in double quotes";
pub const VALUE: &str = "a value";

pub fn keyword_of(kind: Kind) -> Option<String> {
    match kind {
        Kind::guard => Some("if".into()),
        _ => format!("{kind:?}").strip_prefix("kw_").map(str::to_owned),
    }
}

/// How an author would name a part of the grammar, unless it is not worth naming.
pub fn describe(kind: Kind) -> Option<String> {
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

        _ => return keyword_of(kind).map(|keyword| format!("`{keyword}`")),
    };
    Some(phrase.to_owned())
}
