//! The types of the things that a `let` can name, as messages speak of them.

/// What a `let` can name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LetType {
    Number,
    Condition,
    Set,
    Places,
}

impl LetType {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Condition => "a condition",
            Self::Set => "a set",
            Self::Places => "a list of places",
        }
    }

    pub fn usage(self, name: &str) -> String {
        match self {
            Self::Number => format!("compute with it or compare it: `{name} > 0`"),
            Self::Condition => format!("write it after `if`, `goal when` or `never`: `if {name}`"),
            Self::Set => format!("write it in brackets, where symbols are wanted: `count([{name}])`"),
            Self::Places => format!("write it after `at`: `count(o at {name})`"),
        }
    }
}
