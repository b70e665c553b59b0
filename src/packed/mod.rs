//! The fast twin of the model: states as bits, moves as masks and tables, and stores for states.

mod batch;
mod chunks;
mod effect;
mod expander;
mod hardware;
mod layer;
mod layout;
mod machine;
mod matcher;
mod mirror;
mod ranking;
mod tally;
mod visited;
mod word_expander;
mod word_set;
mod words;

pub use batch::Batch;
pub use chunks::{Relabelling, Total};
pub use expander::{Expander, GeneralExpander, Tally};
pub use hardware::{Pages, accelerated, prefetch};
pub use layer::{BLOCK, Block, Gatherer};
pub use layout::{Field, Layout};
pub use machine::{Faulted, Machine};
pub use mirror::Mirror;
pub use visited::{ShardedSet, Visited};
pub use word_expander::word_expander;
pub use word_set::WordSet;
pub(crate) use words::with_words;
pub use words::{Pair, Wide, Words};
