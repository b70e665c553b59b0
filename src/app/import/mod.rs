//! Reads what users bring besides rule files, and writes boards and moves in forms that can be read again.
//!
//! `board` reads one board in any format, and `folder_pack` a folder of them. `saved` reads the results that `verify`
//! checks, and `answer_sheet` the traces that `mark` marks. `graph` reads a list of edges or a DOT file, and
//! `class_list` the names of students. Every file is turned into text by `input_file`.

#[cfg(feature = "cli")]
pub mod answer_sheet;
#[cfg(feature = "cli")]
pub mod board;
#[cfg(feature = "cli")]
pub mod class_list;
#[cfg(feature = "cli")]
mod delimited;
#[cfg(feature = "cli")]
pub mod folder;
#[cfg(feature = "cli")]
pub mod folder_pack;
#[cfg(feature = "cli")]
pub mod graph;
#[cfg(feature = "cli")]
pub mod input_file;
pub mod move_line;
pub mod pack;
pub mod playback;
#[cfg(feature = "cli")]
pub mod saved;
#[cfg(feature = "cli")]
mod saved_fields;
pub mod saved_move;
#[cfg(feature = "cli")]
pub mod scramble;
mod turns;
pub mod walker;
