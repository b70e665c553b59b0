//! Pages of charts, which need no script and no network.

mod bars;
mod by_depth;
pub mod comparison;
pub mod difficulty;
mod lines;
mod page;
mod plot;
mod scale;
mod section;
