//! What can be wrong with a line of a graph, or of its heuristic.

use crate::language::error::{ErrorKind, Message, ProblemKind};
use crate::language::model::Decimal;

pub const ARROWS: &str = "write `S -> A 3` for one way, or `S <-> A 3` for both; the cost is 1 \
                     if left out";
pub const ROWS: &str = "write a node and its estimate on each line: `S 3`";

pub enum GraphError<'a> {
    MissingNode { keyword: &'a str },
    SeveralNodes { keyword: &'a str },
    ForeignStatement { keyword: &'a str },
    SecondArrow,
    DanglingArrow,
    DoubleQuotedNode,
    UnclosedQuote,
    MissingArrow,
    FalseArrow { link: &'a str },
    NodeOfSeveralWords { name: &'a str },
    BadNumber { number: &'a str, value: &'a str },
    TooManyPlaces { number: &'a str, value: &'a str },
    DecimalOnBoard,
    DecimalCount { fact: &'a str },
    DecimalInFormula,
    StraySign { sign: char, usage: &'a str },
    WordBeforeNumber { usage: &'a str },
    MissingNumber { number: &'a str, usage: &'a str },
    RepeatedStatement { keyword: &'a str, hint: &'a str },
    TextBesideKeyword,
    NoArrows,
    MalformedHeuristic,
}

impl ErrorKind for GraphError<'_> {
    const KIND: ProblemKind = ProblemKind::Syntax;

    fn message(self) -> Message {
        match self {
            Self::MissingNode { keyword } => Message::new(format!("in a graph, `{keyword}` names one node"))
                .label("which node?")
                .hint(format!("for example `{keyword} A`")),
            Self::SeveralNodes { keyword } => {
                let others = if keyword == "goal" { "write a `goal` line for each; " } else { "" };
                Message::new(format!("in a graph, `{keyword}` names one node"))
                    .label("this is not one name")
                    .hint(format!("{others}a name with a space or a sign in it needs quotes: `'New York'`"))
            }
            Self::ForeignStatement { keyword } => {
                let hint = match keyword {
                    "level" => "give another start or goal with `--start` and `--goal`",
                    "never" => "remove it, and the arrows that lead to those nodes",
                    _ => "remove it: the state of a graph is a node, and its moves are the arrows",
                };
                Message::new(format!("a file with `graph` has no `{keyword}`"))
                    .label("this belongs to a puzzle with rules")
                    .hint(hint)
            }
            Self::SecondArrow => Message::new("a line of a graph has only one arrow")
                .label("a second arrow")
                .hint("give each its own line"),
            Self::DanglingArrow => {
                Message::new("an arrow needs a node at each end").label("this arrow").hint(ARROWS)
            }
            Self::DoubleQuotedNode => Message::new("a node's name goes in single quotes")
                .label("a double quote")
                .hint("write `'New York'`"),
            Self::UnclosedQuote => Message::new("this quote is not closed")
                .label("it opens here")
                .hint("quotes go round a whole name, and no name can hold a `'`"),
            Self::MissingArrow => {
                Message::new("this line has no arrow").label("no `->` or `<->`").hint(ARROWS)
            }
            Self::FalseArrow { link } => {
                let hint = if ["<-", "<--", "←"].contains(&link) {
                    "turn it round: `A <- S` is `S -> A`"
                } else {
                    ARROWS
                };
                Message::new(format!("a graph's arrows are `->` and `<->`, not `{link}`"))
                    .label("this is not an arrow")
                    .hint(hint)
            }
            Self::NodeOfSeveralWords { name } => {
                let hint = if name.contains([',', '\'']) {
                    "write one node here, and give each of the others its own line".to_owned()
                } else {
                    format!("if it is one name, put it in quotes: `'{name}'`")
                };
                Message::new("a node's name is one word").label("this is not one word").hint(hint)
            }
            Self::BadNumber { number, value } => {
 let (message, hint) = mend_number(value);
 Message::new(format!("{number} {message}")).label("this number").hint(hint)
}
Self::TooManyPlaces { number, value } => {
 let rounded = value.parse().ok().and_then(|value: f64| Decimal::read(&format!("{value:.6}")).ok());
 let hint = match rounded.filter(|&rounded| rounded > Decimal::default()) {
   Some(rounded) => format!("round it: `{rounded}`"),
   None => "round it, or use another unit for every cost and estimate".to_owned(),
 };
 Message::new(format!("{number} has at most six decimal places")).label("this has more").hint(hint)
}
Self::DecimalOnBoard => Message::new("on a board, a cost is a whole number")
 .label("this number")
 .hint("write it in digits alone; only a `graph` has decimals"),
Self::DecimalCount { fact } => Message::new(format!("`expect {fact}` takes a whole number"))
 .label("this number")
 .hint("write it in digits alone; only a graph's `expect cost` has decimals"),
Self::DecimalInFormula => Message::new("a formula works in whole numbers")
 .label("a decimal")
 .hint("give the estimates as rows: `heuristic guess`, and below it indented lines such as `S 2.5`"),
Self::StraySign { sign, usage } => Message::new(format!("`{sign}` cannot stand here"))
                .label("only spaces go between the words")
                .hint(usage),
            Self::WordBeforeNumber { usage } => {
                Message::new("the number needs no word before it").label("remove this").hint(usage)
            }
            Self::MissingNumber { number, usage } => {
                Message::new(format!("this line needs {number}")).label("no number").hint(usage)
            }
            Self::RepeatedStatement { keyword, hint } => {
                Message::new(format!("a file has only one `{keyword}`"))
                    .label("this is the second")
                    .hint(hint)
            }
            Self::TextBesideKeyword => Message::new("`graph` stands alone on its line")
                .label("this is not an arrow")
                .hint("remove it, and write the arrows on indented lines below: `S -> A 3`"),
            Self::NoArrows => Message::new("the graph has no arrows")
                .label("an empty graph")
                .hint("write one on each line below, and indent them: `S -> A 3`"),
            Self::MalformedHeuristic => Message::new("a heuristic is a name, and then a line for each node")
                .label("this heuristic")
                .hint("write `heuristic guess`, and below it indented lines such as `S 3`"),
        }
    }
}

/// What is wrong with a number that is written in another way, and how to write it.
fn mend_number(value: &str) -> (&'static str, String) {
    let write = |meant: String| match Decimal::read(&meant) {
        Ok(meant) => format!("write `{meant}`"),
        Err(_) => "write it like `1000` or `2.5`, with up to six decimal places".to_owned(),
    };
    if value.starts_with(['-', '−']) {
        return ("cannot be negative", "write 0 or more".to_owned());
    }
    if let Some((_, after)) = value.split_once(',') {
        let (with_point, without) = (value.replace(',', "."), value.replace(',', ""));
        let hint = match after.len() {
            3 => format!("{} for a decimal, or `{without}` for thousands", write(with_point)),
            _ if after.contains([',', '.']) => write(without),
            _ => write(with_point),
        };
        return ("has no comma", hint);
    }
    let meant = value.parse::<f64>().map(|meant| meant.to_string()).unwrap_or_default();
    if value.starts_with('.') || value.ends_with('.') {
        return ("needs a digit on each side of its point", write(meant));
    }
    ("is written out in digits", write(meant))
}
