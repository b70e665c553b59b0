use std::sync::Arc;

use crate::language::compile::{Setup, compile};
use crate::language::error::SourceText;
use crate::language::gallery;

fn warnings(text: &str) -> Vec<String> {
    let (_, warnings) = compile(&Arc::new(SourceText::new("test.pz", text)), &Setup::default()).unwrap();
    assert!(warnings.iter().all(|warning| warning.is_warning && warning.label.is_some()));
    warnings.into_iter().map(|warning| warning.message).collect()
}

#[test]
fn bundled_files_have_expectations_and_no_warnings() {
    for (name, text) in gallery::all() {
        assert_eq!(warnings(text), [""; 0], "{name}");
        assert_eq!(super::model(text).notes, [""; 0], "{name}");
        assert!(!super::model(text).expectations.is_empty(), "{name}");
        assert!(include_str!("../../../../rules/README.md").contains(&format!("({name}.pz)")), "{name}");
    }
}

#[test]
fn doubtful_statements_are_pointed_out() {
    let expected = [
        ("rule long: R__ -> __R", "the rule `long` can never fire"),
        ("rule shy: R_ -> _R if x > 5", "the rule `shy` can never fire"),
        ("rule green: 'G'_ -> _'G'", "the rule `green` can never fire"),
        ("counter n in 0..1 = 0\nrule big: do n = 2", "the rule `big` can never fire"),
        ("param extra = 2\nrule back: _R -> R_ if extra == 1", "the rule `back` can never fire"),
        ("param size = 3", "the param `size` is never used"),
        ("alias _. = G", "the symbol `G` is never used"),
        ("rule back: _R -> r_", "the symbol `r` is written, but nothing looks for it"),
        ("rule back: _R -> E_", "the symbol `E` is written, but appears nowhere else"),
        (
            "goal when count(R at (2, 0)) == 1",
            "the goal names (2, 0), but a board of 2 cells has no cell there",
        ),
        (
            "goal when count('G') > 0",
            "the goal needs `G`, which is not in the start and which no rule creates",
        ),
        ("rule wipe: [not G] -> _", "the symbol `G` is never on the board"),
        ("goal _B", "the goal holds `B`, which is not in the start and which no rule creates"),
    ];
    for (statements, warning) in expected {
        assert_eq!(warnings(&format!("start R_\ngoal _R\nrule slide: R_ -> _R\n{statements}")), [warning]);
    }
}

#[test]
fn a_new_symbol_that_is_plainly_meant_passes() {
    let meant = [
        "rule back: _R -> 'E'_",
        "rule back: _R -> #R",
        "param extra = 0\nrule back: _R -> R_ if extra == 1",
        "rule back: _R -> ER\nrule wipe: E -> _",
        "rule back: _R -> ER\ngoal when count(_) == 0",
    ];
    for statements in meant {
        assert_eq!(warnings(&format!("start R_\ngoal _R\nrule slide: R_ -> _R\n{statements}")), [""; 0]);
    }
}

#[test]
fn a_would_be_comment_that_reads_as_cells_is_pointed_out() {
    let file =
        |start| format!("start {start}\ngoal sorted\nrule flip (right) for k in 2..: | ?{{k}} do reverse");
    assert_eq!(warnings(&file("3 1 2 # the stack")), ["`#` does not start a comment"]);
    assert_eq!(warnings(&file("#___#\n  #B_A#\n  #####")), [""; 0]);
    assert_eq!(warnings(&file("A # box\n  B C D")), [""; 0]);
}

#[test]
fn a_symbol_that_no_rule_uses_is_a_wall_or_a_slip() {
    let file = |wall| format!("start R_{wall}\ngoal _R?\nrule slide: R_ -> _R");
    assert_eq!(warnings(&file("8")), ["the symbol `8` is never used by a rule"]);
    assert_eq!([warnings(&file("#")), warnings(&file("'8'"))].concat(), [""; 0]);
}

#[test]
fn a_range_uses_the_numbers_that_it_holds_on_other_levels() {
    let file = |range: &str, number: u8| {
        let rules = format!("goal when count(_) == 0\nrule put for ?d in [{range}]: _ -> ?d");
        format!("{rules}\nlevel \"small\"\n  1_\nlevel \"large\"\n  {number}__\n")
    };
    assert_eq!(warnings(&file("1..width", 3)), [""; 0]);
    assert_eq!(warnings(&format!("alias C = 3\n{}", file("1..width", 2))), [""; 0]);
    assert_eq!(warnings(&file("1..2", 3)), ["the symbol `3` is never used by a rule"]);
    assert_eq!(warnings(&file("1..width", 0)), ["the symbol `0` is never used by a rule"]);
}
