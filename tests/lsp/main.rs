//! `rulesolve lsp`, as an editor sees it.
#![cfg(feature = "lsp")]

#[allow(dead_code, reason = "the tests of the command line use the rest")]
#[path = "../cli/folder.rs"]
mod folder;

mod completion;
mod costs;
mod diagnostics;
mod editor;
mod games;
mod hover;
mod navigation;
mod neovim;
mod session;

/// The player must push twice in the first level, and cannot get behind the crate in the second.
const GAME: &str = "noaction
OBJECTS
Background .
black

Player P
blue

Crate *
brown

Target O
yellow

COLLISIONLAYERS
Background
Target
Player, Crate
RULES
[ > Player | Crate ] -> [ > Player | > Crate ]
WINCONDITIONS
all Target on Crate
LEVELS
P*.O

*P.O
";
