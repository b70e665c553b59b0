//! Boards and results, in and out.
