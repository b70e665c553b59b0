//! The rule language, as an author meets it.

mod errors;
mod games;
mod graphs;
mod limits;
mod mistakes;
mod outside;
mod packs;
mod puzzlescript;
mod recovery;
mod variants;
mod words;

use rulesolve::{Puzzle, Setup};

/// The whole report about a file that must not compile.
fn refusal_with(text: &str, setup: &Setup) -> String {
    match Puzzle::compile("test.pz", text, setup) {
        Ok(_) => panic!("this should have been refused:\n{text}"),
        Err(error) => error.render(false),
    }
}

fn refusal(text: &str) -> String {
    refusal_with(text, &Setup::default())
}

/// One test for each name, which holds the reports about its files to a snapshot.
macro_rules! refusals {
    ($($name:ident: $($text:expr),+;)+) => {$(
        #[test]
        fn $name() {
            let reports = [$(crate::refusal(&$text)),+].join("\n");
            insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(reports) });
        }
    )+};
}
use refusals;

/// More statements for a small puzzle on a line. They begin on line 3.
fn on_line(statements: &str) -> String {
    format!("start RR__BB\ngoal BB__RR\n{statements}\n")
}

fn on_grid(statements: &str) -> String {
    format!("start oo_/o__\ngoal when count(o) == 1\n{statements}\n")
}

fn on_triangle(statements: &str) -> String {
    format!("board triangle\nstart _/oo/ooo\ngoal when count(o) == 1\n{statements}\n")
}

fn with_counter(statements: &str) -> String {
    format!("counter fuel in 0..5 = 0\ngoal when fuel == 5\n{statements}\n")
}
