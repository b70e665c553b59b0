//! Errors that say what is wrong, where it is, and what to try.
//!
//! Code that checks an input names what it found with a value of an enum that implements [`ErrorKind`]. That enum alone
//! holds the words. The result is a [`Problem`], and an [`Error`] is a list of problems with the text that they point
//! into. Where a hint names one exact change, the problem also carries that as a [`Mend`].

mod excerpt;
mod mend;
mod problem;
mod report;
mod source;
mod wording;

#[cfg(feature = "lsp")]
pub use excerpt::plain_report;
pub use mend::Mend;
pub use problem::{ErrorKind, Input, Message, Problem, ProblemKind, choose};
pub use report::{Error, MAX_PROBLEMS};
pub use source::SourceText;
pub use wording::{alternatives, grouped, is_hidden, nearest, plural, printable};
