//! Traces, graphs, the replay page, the terminal game and the playground's server.
#![cfg(feature = "cli")]

#[allow(dead_code, reason = "the tests of the command line use the rest")]
#[path = "../cli/folder.rs"]
mod folder;

mod dot;
#[cfg(feature = "serve")]
mod game;
mod grammar;
mod html;
#[cfg(feature = "serve")]
mod levels;
#[cfg(feature = "play")]
mod play;
#[cfg(feature = "serve")]
mod saving;
mod scenery;
#[cfg(feature = "serve")]
mod serve;
mod trace;

/// A title and symbols that mean something to HTML, DOT, a spreadsheet or a terminal.
const AWKWARD: &str = r#"puzzle "</script><b>\N &lt; =1+1"
start '"' '</script>' '=1+1' '\' _
goal  _ '"' '</script>' '=1+1' '\'
rule slide: ?a _ -> _ ?a
"#;
