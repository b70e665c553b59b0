//! `explain` says only what was shown. Each puzzle here has a property that no analysis can see.

use crate::command::rules;

#[test]
fn a_one_way_slide_is_not_said_to_be_reversible() {
    // There is one `P`, so it never goes left.
    let text = "start P__\ngoal __P\nrule slide (any): P_ -> _P if dx == 1 or count(P) == 2";
    assert_eq!(rules(text, &["--start", "_P_", "--goal", "P__"]).solve(&[])["outcome"], "unsolvable");
    let said = rules(text, &[]).says("explain", &[]);
    assert!(said.contains("Pagoda functions With conditions left aside"), "{said}");
    assert!(!said.contains("can be undone") && !said.contains("undo each other"), "{said}");
}

#[test]
fn what_was_not_found_is_not_said_to_be_absent() {
    // `grow` and `shrink` never apply, so there is always one `P`, and every solution has three moves.
    let text = "start P___\ngoal ___P\nrule slide: P_ -> _P\n\
                rule grow: _ -> P if count(P) == 2\nrule shrink: P -> _ if count(P) == 2";
    let said = rules(text, &[]).says("explain", &[]);
    assert!(said.contains("weighted sum of counts, was shown to be conserved"), "{said}");
    assert!(said.contains("Fixed length No potential was found"), "{said}");
}
