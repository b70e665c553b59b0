//! Boards and results, in and out.

pub mod answer_sheet;
pub mod board;
pub mod census;
pub mod comparison;
pub mod data;
pub mod folder;
pub mod input_file;
pub mod move_line;
pub mod move_name;
pub mod output_file;
pub mod pack;
pub mod playback;
pub mod result;
pub mod review;
pub mod saved;
pub mod saved_move;
pub mod walker;
