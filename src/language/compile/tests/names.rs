//! `let`, sets, marks, and patterns as goals.

use super::{model, moves, next};

#[test]
fn a_name_stands_for_its_text_where_it_is_used() {
    assert_eq!(next("start aaa\nlet n = x + 1\nrule go: a -> b if n * 2 == 4"), "aba");
    assert_eq!(
        next("start aaa\nlet n = x\nlet far = n > 1 or n < 1\nrule go: a -> b if far and x > 0"),
        "aab"
    );
    assert_eq!(next("start a_a\nlet n = x\nrule go: _ -> b if sum(a: n) == 2 * n"), "aba");
    assert_eq!(
        next("start a__/___\nlet near = left (x, y - 1)\nrule go: _ -> b if count(a at near) > 0"),
        "ab_/___ a__/b__"
    );
    assert_eq!(
        next("start a__\nlet near = neighbours\nlet by = near\nrule go: _ -> b if count(a at by) > 0"),
        "ab_"
    );
}

#[test]
fn a_named_set_is_a_member() {
    let cleared = |set: &str| {
        next(&format!(
            "start abc#\nlet two = [a b]\nlet rest = [not two]\nlet same = rest\nrule go: {set} -> _"
        ))
    };
    assert_eq!(cleared("[two #]"), "_bc# a_c# abc_");
    assert_eq!(cleared("[not two #]"), "ab_#");
    assert_eq!(cleared("[same]"), "ab_# abc_");
    assert_eq!(cleared("[not rest]"), "_bc# a_c#");
}

#[test]
fn a_loop_over_all_but_some_takes_the_starts_symbols_in_sorted_order() {
    let found = moves("start b 10 # 9 a _\nrule make: _ -> z\nrule go for ?t in [not #]: ?t -> #");
    let order = [
        "make at (5, 0)",
        "go ?t=9 at (3, 0)",
        "go ?t=10 at (1, 0)",
        "go ?t=a at (4, 0)",
        "go ?t=b at (0, 0)",
        "go ?t=_ at (5, 0)",
    ];
    assert_eq!(found, order);
    assert_eq!(next("start __\nrule go for ?t in [not _]: ?t -> _"), "");
}

#[test]
fn a_mark_is_a_place_and_a_map_and_no_part_of_the_state() {
    let marked = "alias . = _ on ice\nalias * = a on ice\nstart *_.a\n";
    assert_eq!(next(&format!("{marked}rule go: a -> _ if ice(x, y) == 1")), "___a");
    assert_eq!(next(&format!("{marked}rule go: do cycle a _ at ice")), "__aa");
    let model = model(&format!("{marked}goal all ? except a at ice\nrule go: a_ -> _a"));
    assert_eq!(
        (model.picture(&model.start), model.marked_picture(&model.start)),
        ("a _ _ a".into(), "* _ . a".into())
    );
    assert_eq!(model.goals[0].tests.iter().map(|test| test.var).collect::<Vec<_>>(), [0, 2]);
}

#[test]
fn a_pattern_holds_wherever_it_matches() {
    let is_goal = |goal: &str| {
        let model = model(&format!("start _ab/__c\nrule go: a -> b\ngoal {goal}"));
        model.is_goal(&model.start).unwrap()
    };
    let holds = [
        "(right): ab/-c",
        "(any): cb",
        "for ?t in [a c]: ?t if x == 1",
        ": a & c",
        "(right mirrored): -c/ab",
    ];
    assert!(holds.into_iter().all(is_goal));
    assert!(
        !["(right): ba", "(down): cb", ": c if y == 0", "(right): ?t ?t if ?t != '_'"]
            .into_iter()
            .any(is_goal)
    );
    assert_eq!(next("start a__\nnever: aa\nrule go: _ -> a"), "a_a");
    assert_eq!(next("start a__\nparam n = 1\nnever (n) == 2\nrule go: a -> _"), "___");
}
