//! The turn of a PuzzleScript game, which is the step that follows each of its keys.
//!
//! A `program` holds the game's rules with every direction and property written out. `play` runs it on a `grid`: the key
//! gives the player a movement, the rules run, whatever can move does so, the late rules run, and the win conditions are
//! tested. Only the search for a pattern is left to a `matcher`. The model's own looks at one cell after another, and the
//! engine has one on bit planes.

mod grid;
mod legend;
mod matcher;
mod play;
mod program;
mod sprites;

pub use grid::{Change, Extent, Grid};
pub use legend::{Key, Legend};
pub use matcher::{CellByCell, Matcher};
pub use play::{Ending, Simulator};
pub use program::{
    Block, CellPattern, Commands, Filter, FilterId, LayerTest, LayerWrite, Movement, Movements, NOTHING,
    Object, ObjectSet, Program, Quantifier, Segment, SegmentId, TurnRule, WinCondition,
};
pub use sprites::{Rgb, Sprite, Sprites};
