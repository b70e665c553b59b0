//! What can be wrong with a file that parses, as one enum for each topic.
//!
//! The checking code names a variant and a span. The message, the label and the hint are made here. Limits are in
//! `quota`, and failed computations in `faults`.

mod board;
mod names;
mod rules;
mod sort;
mod warnings;

pub use board::BoardError;
pub use names::NameError;
pub use rules::RuleError;
pub use sort::LetType;
pub use warnings::Warning;
