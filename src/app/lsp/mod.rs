//! `rulesolve lsp`: the Language Server Protocol, on standard input and output.
//!
//! The `server` reads messages from the `transport`, and keeps a `document` for each open text. It does no slow work
//! itself. `analysis` compiles each new text and solves its levels, and `requests` answers the editor's questions, both
//! on the threads of a `pool` and under its limits. A change to the text stops whatever still works on the old one.
//!
//! Completion, hover and definitions come from `assist`. The code here only turns those into the protocol's terms,
//! with `positions` for its lines and columns.

mod analysis;
mod document;
mod outline;
mod pool;
mod positions;
mod requests;
mod server;
mod transport;

pub use server::serve;
