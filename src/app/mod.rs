//! To be described.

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
