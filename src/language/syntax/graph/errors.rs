//! What can be wrong with a line of a graph, or of its heuristic.

use crate::language::error::{ErrorKind, Message, ProblemKind};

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
                let (message, hint) = match value {
                    it if it.starts_with(['-', '−']) => ("cannot be negative", "write 0 or more"),
                    it if it.contains('.') => {
                        ("is a whole number", "multiply every cost and estimate by 10, or by 100")
                    }
                    _ => ("is a whole number", "write it in digits alone, such as `1000`"),
                };
                Message::new(format!("{number} {message}")).label("this number").hint(hint)
            }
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
