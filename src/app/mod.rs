//! What people see: the library's `Puzzle`, the command line, the playground, and the tools for designers and courses.
//!
//! `import` reads users' files, `record` holds each result as data, and `view` turns those into text, graphs and pages.
//! `assist` helps with a text that is being typed, in the playground and, through `lsp`, in an editor.

#[cfg(feature = "api")]
pub mod api;
#[cfg(feature = "api")]
pub mod assist;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
pub mod course;
#[cfg(feature = "fronts")]
pub mod design;
#[cfg(feature = "fronts")]
pub mod import;
#[cfg(feature = "lsp")]
pub mod lsp;
pub mod puzzle;
#[cfg(feature = "fronts")]
pub mod record;
#[cfg(feature = "fronts")]
pub mod view;
#[cfg(feature = "serve")]
pub mod web;
