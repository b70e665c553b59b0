//! What a file may say, but probably does not mean.

use crate::language::error::{ErrorKind, Message, ProblemKind};

pub enum Warning<'a> {
    UnusedName { name: &'a str, noun: &'a str },
    UnknownInLook { text: &'a str, marks: Vec<&'a str> },
    OnlyAliased { name: &'a str },
    LoneSymbol { name: &'a str, present: Vec<&'a str> },
    UnusedSymbol { name: &'a str },
    WrongLetterCase { name: &'a str, meant: String },
    DeadRule { name: &'a str, has_moves: bool },
    SelfLoop { node: &'a str },
    RepeatedArrow,
}

impl ErrorKind for Warning<'_> {
    const KIND: ProblemKind = ProblemKind::Compile;
    const IS_WARNING: bool = true;

    fn message(self) -> Message {
        match self {
            Self::UnusedName { name, noun } => Message::new(format!("the {noun} `{name}` is never used"))
                .label("declared here")
                .hint("use it, or remove it"),
            Self::UnknownInLook { text, marks } => {
                Message::new(format!("no symbol or mark is called `{text}`"))
                    .label("this look is never seen")
                    .suggest(text, marks, "list each symbol, with spaces between")
            }
            Self::OnlyAliased { name } => Message::new(format!("the symbol `{name}` is never used"))
                .label("only this alias mentions it")
                .hint("the other spellings come first, and the symbol itself after the `=`"),
            Self::LoneSymbol { name, present } => {
                let advice = format!("check its spelling; if it is meant, write `'{name}'`");
                Message::new(format!("the symbol `{name}` is written, but appears nowhere else"))
                    .label("a new symbol")
                    .suggest(name, present, &advice)
            }
            Self::UnusedSymbol { name } => {
                Message::new(format!("the symbol `{name}` is never used by a rule"))
                    .label("it can only stand in the way")
                    .hint(format!("check its spelling; if it is a wall, write `#` or `'{name}'`"))
            }
            Self::WrongLetterCase { name, meant } => {
                Message::new(format!("the symbol `{name}` is written, but nothing looks for it"))
                    .label("a new symbol")
                    .hint(format!("did you mean `{meant}`? If not, write `'{name}'`"))
            }
            Self::DeadRule { name, has_moves } => {
                let (label, hint) = if has_moves {
                    (
                        "it needs a symbol that never appears, or puts a counter out of range",
                        "compare it with the start and the counters",
                    )
                } else {
                    (
                        "it makes no move on this board",
                        "check that its pattern fits, its loops have values, its `if` can hold \
                     and it changes something",
                    )
                };
                Message::new(format!("the rule `{name}` can never fire")).label(label).hint(hint)
            }
            Self::SelfLoop { node } => Message::new(format!("the arrow from `{node}` to itself is no move"))
                .label("it is left out")
                .hint("a move must change the state"),
            Self::RepeatedArrow => Message::new("a line above has this arrow already, at the same cost")
                .label("it is left out")
                .hint("remove this line"),
        }
    }
}
