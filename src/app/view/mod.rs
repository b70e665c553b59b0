//! Results as a person sees them: `report` has text, tables and charts, and `watch` has traces, graphs and pages.

#[cfg(feature = "fronts")]
pub mod pencil;
#[cfg(feature = "fronts")]
pub mod report;
#[cfg(feature = "fronts")]
pub mod watch;
