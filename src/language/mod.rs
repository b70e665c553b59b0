//! To be described.

pub mod checkpoint;
pub mod compile;
pub mod error;
pub mod gallery;
pub mod model;
pub mod syntax;
