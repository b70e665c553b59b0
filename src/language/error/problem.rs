//! One thing that is wrong with an input, and the way from a typed error to it.

use super::mend::Mend;
use super::wording::{alternatives, nearest};
use crate::language::model::Span;
use itertools::Itertools;

/// What sort of thing is wrong. Callers ask this, and never look into the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    /// The text cannot be read.
    Syntax,
    /// The text can be read, but does not describe a puzzle.
    Compile,
    /// The input passes a limit on size or nesting.
    Limit,
    /// A computation that the rules ask for has no answer.
    Evaluation,
    /// It was made by [`Problem::new`].
    Other,
}

/// Which of the inputs of a compilation a problem is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The file that was being read.
    File,
    /// A level, whether it lies in the rule file or in a pack.
    Level,
    /// The picture that replaces the file's start.
    Start,
    /// The picture that replaces the file's goals.
    Goal,
    /// A value that replaces one of the file's params.
    Param,
    /// A picture of a state, for a puzzle that is already compiled.
    Picture,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub kind: ProblemKind,
    pub input: Input,
    pub message: String,
    /// Bytes of the source text, with the words to put under them.
    pub label: Option<(Span, String)>,
    pub hint: Option<String>,
    /// Each is one way to do what the hint says.
    pub mends: Box<[Mend]>,
    pub is_warning: bool,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            kind: ProblemKind::Other,
            input: Input::File,
            message: message.into(),
            label: None,
            hint: None,
            mends: Box::default(),
            is_warning: false,
        }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::new(message) }
    }

    pub fn at(self, span: Span, label: impl Into<String>) -> Self {
        Self { label: Some((span, label.into())), ..self }
    }

    pub fn about(self, input: Input) -> Self {
        Self { input, ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn mend(self, mend: Mend) -> Self {
        Self { mends: self.mends.into_iter().chain([mend]).collect(), ..self }
    }

    /// Hints at the known word that is nearest to a mistyped one, or else gives the other advice.
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>, otherwise: &str) -> Self {
        let (hint, mends) = suggestion(word, nearest(word, known), otherwise);
        Self { mends, ..self.hint(hint) }
    }
}

fn suggestion(word: &str, meant: Option<&str>, otherwise: &str) -> (String, Box<[Mend]>) {
    let Some(meant) = meant else { return (otherwise.to_owned(), Box::default()) };
    let mend = Mend::Respell { word: word.to_owned(), meant: meant.to_owned() };
    (format!("did you mean `{meant}`?"), Box::new([mend]))
}

/// The words for an error, before it has a position.
pub struct Message {
    text: String,
    /// What to write under the part of the source that is at fault.
    label: String,
    hint: Option<String>,
    mends: Box<[Mend]>,
}

impl Message {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), label: String::new(), hint: None, mends: Box::default() }
    }

    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// See [`Problem::suggest`].
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>, otherwise: &str) -> Self {
        let (hint, mends) = suggestion(word, nearest(word, known), otherwise);
        Self { mends, ..self.hint(hint) }
    }
}

/// An enum of things that can be wrong, each with the data that its message needs.
pub trait ErrorKind: Sized {
    const KIND: ProblemKind;
    const IS_WARNING: bool = false;

    fn message(self) -> Message;

    /// The problem, pointing at these bytes of the source.
    fn at(self, span: Span) -> Problem {
        let Message { text, label, hint, mends } = self.message();
        Problem {
            kind: Self::KIND,
            label: Some((span, label)),
            hint,
            mends,
            is_warning: Self::IS_WARNING,
            ..Problem::new(text)
        }
    }

    /// The problem, about the input as a whole.
    fn without_span(self) -> Problem {
        Problem { label: None, ..self.at(0..0) }
    }
}

/// What `word` stands for among a few options, or an error that names the nearest or else them all.
pub fn choose<'a, T>(
    thing: &str,
    word: &str,
    span: Span,
    options: impl IntoIterator<Item = (&'a str, T)> + Clone,
) -> Result<T, Problem> {
    let names = options.clone().into_iter().map(|(name, _)| name);
    options.into_iter().find(|(name, _)| *name == word).map(|(_, meaning)| meaning).ok_or_else(|| {
        let names = names.collect_vec();
        let all = format!("write {}", alternatives(names.iter().map(|name| format!("`{name}`"))));
        let problem = Problem {
            kind: ProblemKind::Syntax,
            ..Problem::new(format!("there is no {thing} called `{word}`"))
        };
        problem.at(span, format!("unknown {thing}")).suggest(word, names, &all)
    })
}
