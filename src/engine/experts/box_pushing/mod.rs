//! To be described.

pub mod corrals;
pub mod feature_space;
pub mod floor;
pub mod hungarian;
pub mod recognise;
pub mod space;
