//! What people see: the library's `Puzzle`, the command line, the playground, and the tools for designers and courses.
//!
//! `import` reads users' files, `record` holds each result as data, and `view` turns those into text, graphs and pages.

#[cfg(feature = "api")]
pub mod api;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
pub mod course;
#[cfg(feature = "fronts")]
pub mod design;
#[cfg(feature = "fronts")]
pub mod import;
pub mod puzzle;
#[cfg(feature = "fronts")]
pub mod record;
#[cfg(feature = "fronts")]
pub mod view;
#[cfg(feature = "serve")]
pub mod web;
