//! Follow-ups and pieces. Each result is worked out by hand from the language's rules.

use itertools::Itertools;

use super::{moves, next, puzzle};

/// What a rule that changes nothing by itself makes of the start.
fn after(start: &str, stages: &str) -> String {
    next(&format!("start {start}\nrule go: {stages}"))
}

fn costs(statements: &str) -> Vec<u64> {
    let model = puzzle(statements);
    model.successors(&model.start).unwrap().into_iter().map(|(.., cost)| cost).collect()
}

#[test]
fn a_stage_makes_the_first_match_of_the_first_step_that_has_one() {
    assert_eq!(after("a_a_", "then: a_ -> _a"), "_aa_");
    assert_eq!(after("_a_a", "then (left): a_ -> _a"), "_aa_");
    assert_eq!(after("a_b_", "then: b_ -> _b else: a_ -> _a"), "a__b");
    assert_eq!(after("a__b", "then: b_ -> _b else: a_ -> _a"), "_a_b");
}

#[test]
fn each_round_begins_again_with_the_first_step() {
    assert_eq!(after("a___", "then repeat: a_ -> _a"), "___a");
    assert_eq!(after("a___", "then repeat 2 times: a_ -> _a"), "__a_");
    assert_eq!(after("a___", "then repeat 0 times: a_ -> _a"), "");
    assert_eq!(after("a_a_", "then repeat: aa -> bb else: a_ -> _a"), "_bb_");
    assert_eq!(after("a_", "then repeat 3 times (any): a_ -> _a"), "_a");
}

#[test]
fn a_rules_own_stages_come_before_the_files() {
    assert_eq!(next("start a\nthen: c -> d\nrule go: a -> b then: b -> c\nthen: d -> e"), "e");
    assert_eq!(next("start ab\nrule wait: do nothing\nthen: a -> b"), "bb");
}

#[test]
fn an_all_step_makes_together_the_matches_that_agree() {
    assert_eq!(after("aaab", "then all: aa -> __"), "___b");
    assert_eq!(after("aaab", "then repeat: aa -> __"), "__ab");
    assert_eq!(after("_a_", "then all (any): a_ -> _a"), "a_a");
    assert_eq!(after("a_b", "then all (any): [a b] _ -> _ c"), "_c_");
    assert_eq!(after("a_b", "then all (any) for ?t in [a b]: ?t _ -> _ ?t"), "_ab");
    // The second match would write an `a` where the first put a blank. `?` writes nothing.
    assert_eq!(after("aaa", "then all: aa -> a_"), "a_a");
    assert_eq!(after("aaa", "then all: aa -> ?_"), "a__");
}

#[test]
fn every_match_that_is_made_adds_its_cost() {
    assert_eq!(costs("start aaab\nrule go: then all: aa -> __ cost 10"), [21]);
    assert_eq!(costs("start a___\nrule go: cost 0 then repeat: a_ -> _a cost x + 1"), [6]);
    assert_eq!(costs("start aa\nrule go: then all (any): aa -> __ cost 10"), [11]);
}

#[test]
fn a_step_that_would_overflow_a_counter_is_skipped() {
    assert_eq!(next("start aaa\ncounter n in 0..2 = 0\nrule go: then repeat: a -> _ do n = n + 1"), "__an=2");
}

#[test]
fn only_the_end_of_a_move_is_held_against_never_and_must_differ() {
    assert_eq!(next("start a__\nnever count(a at (1, 0)) == 1\nrule go: a_ -> _a then: a_ -> _a"), "__a");
    assert_eq!(next("start a__\nnever count(a at (2, 0)) == 1\nrule go: a_ -> _a then: a_ -> _a"), "");
    assert_eq!(next("start _/a\nrule jump (up): a_ -> _a\nthen (down): a_ -> _a"), "");
}

#[test]
fn ahead_is_the_way_of_the_move_and_keeps_moves_apart() {
    let tilt = "start ___/_a_/___\nrule tilt (any): then (ahead): a_ -> _a";
    assert_eq!(moves(tilt), ["tilt right", "tilt down", "tilt left", "tilt up"]);
    assert_eq!(next(tilt), "___/__a/___ ___/___/_a_ ___/a__/___ _a_/___/___");
    assert_eq!(next("start _a_\nrule go: do nothing\nthen (back): a_ -> _a"), "a__");
    assert_eq!(next("start _a_\nrule go (any): a -> b\nthen (ahead): b_ -> _b"), "__b b__");
    assert_eq!(moves("start _a_\nrule go (any): then (left): a_ -> _a"), ["go right"]);
    assert_eq!(costs("start _a_\nrule go (any): cost 2 + dx then (ahead): a_ -> _a"), [3, 1]);
}

#[test]
fn a_rules_stages_see_its_loops() {
    assert_eq!(next("start ab\nrule go for ?t in [a b]: then: ?t -> _"), "_b a_");
    assert_eq!(next("start a__\nrule go for k in 1..2: then repeat k times: a_ -> _a"), "_a_ __a");
}

#[test]
fn the_states_between_are_all_but_the_last() {
    let model = puzzle("start a___\nrule go: a_ -> _a then repeat: a_ -> _a");
    let between = model.between(&model.start, 0).unwrap();
    assert_eq!(between.iter().map(|state| model.picture(state)).collect_vec(), ["_ a _ _", "_ _ a _"]);
}

#[test]
fn words_that_begin_follow_ups_are_still_cells_where_they_were() {
    assert_eq!(next("start then\nrule go: | then -> | neht"), "neht");
    let names =
        "counter level in 0..1 = 0\ncounter slide in 0..1 = 0\ncounter nothing in 0..1 = 0\nparam back = 1";
    assert_eq!(
        next(&format!("{names}\nrule go: do slide = back, nothing = 1, level = 1")),
        "level=1slide=1nothing=1"
    );
}

#[test]
fn a_piece_slides_whole_into_blanks() {
    let slide = |start: &str, rule: &str| next(&format!("start {start}\nrule go {rule}"));
    assert_eq!(slide("AA_/A__/___", "(any): do slide A"), "_AA/_A_/___ ___/AA_/A__");
    assert_eq!(slide("AA_/AB_/___", "(any): do slide A"), "");
    assert_eq!(slide("A_A_", "(any): do slide A"), "_A_A");
    assert_eq!(slide("Aa__", "(right) for k in 1..9: do slide [A a] times k"), "_Aa_ __Aa");
    assert_eq!(slide("A#_", "(right): do slide A times 2"), "");
    assert_eq!(slide("A_", "(any): do slide B"), "");
    assert_eq!(next("board ring\nstart A__A\nrule go (any): do slide A"), "AA__ __AA");
    assert_eq!(moves("start _A_/AA_\nrule go (right): do slide A"), ["go right at (1, 0)"]);
    assert_eq!(
        next("start AA/__/_B/__\nrule go: then repeat (down) for ?p in [not _]: do slide ?p"),
        "__/__/AA/_B"
    );
}
