//! The engine as the playground's page sees it: questions in JSON, and answers as lines of JSON.
//!
//! `routes` lists the questions. Each is answered by a `Job`, against the `Engine` that lasts from one question to the
//! next. `web` carries them over HTTP, and `worker` as a Web Worker's messages. Every reply is a typed record, and
//! `typescript` generates the page's types from those records.

mod admissibility;
mod assist;
mod engine;
mod game;
mod gesture;
mod harder;
mod job;
mod levels;
pub mod link;
mod opening;
mod packs;
mod problems;
mod review;
pub mod routes;
mod saving;
mod search;
mod source;
mod start_up;
#[cfg(test)]
mod typescript;
#[cfg(feature = "site")]
mod worker;

pub use engine::Engine;
pub use job::{Job, PROGRESS_EVERY};
#[cfg(feature = "serve")]
pub use opening::FIRST_PUZZLE;
pub use opening::Opening;
