//! Boards and results, in and out.

#[cfg(feature = "cli")]
pub mod answer_sheet;
#[cfg(feature = "cli")]
pub mod board;
#[cfg(feature = "cli")]
pub mod folder;
#[cfg(feature = "cli")]
pub mod folder_pack;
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
pub mod walker;
