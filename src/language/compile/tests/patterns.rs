use super::{moves, next, puzzle};

#[test]
fn moves_go_by_rule_then_loop_then_direction_then_place() {
    let rules = "start _o_o_\nrule b (left right) for k in 1..2: o_ -> _o cost k\nrule a: o -> _";
    let expected = [
        "b k=1 left at (3, 0)",
        "b k=1 left at (1, 0)",
        "b k=1 right at (1, 0)",
        "b k=1 right at (3, 0)",
        "b k=2 left at (3, 0)",
        "b k=2 left at (1, 0)",
        "b k=2 right at (1, 0)",
        "b k=2 right at (3, 0)",
        "a at (1, 0)",
        "a at (3, 0)",
    ];
    assert_eq!(moves(rules), expected);
}

#[test]
fn the_first_loop_and_the_first_part_vary_slowest() {
    let loops = "counter n in 0..99 = 0\nrule set for i in 1..2, j in i..3: do n = 10 * i + j";
    assert_eq!(next(loops), "n=11 n=12 n=13 n=22 n=23");
    assert_eq!(next("start AA__\nrule hop: A & _ -> _ & A"), "_AA_ _A_A A_A_ A__A");
}

#[test]
fn any_and_diagonals_go_clockwise() {
    let grid = "start ___/_o_/___\nrule step";
    assert_eq!(next(&format!("{grid} (any): o_ -> _o")), "___/__o/___ ___/___/_o_ ___/o__/___ _o_/___/___");
    assert_eq!(
        next(&format!("{grid} (diagonals): o_ -> _o")),
        "___/___/__o ___/___/o__ o__/___/___ __o/___/___"
    );
    let triangle = "board triangle(4)\nstart all _ except o at (1, 2)\nrule step (any): o_ -> _o";
    let expected = "_/__/__o/____ _/__/___/__o_ _/__/___/_o__ _/__/o__/____ _/o_/___/____ _/_o/___/____";
    assert_eq!(next(triangle), expected);
}

#[test]
fn a_pattern_is_rotated_and_mirrored_as_a_whole() {
    let turned = |directions| next(&format!("start ___/_o_/___\nrule mark ({directions}): o_/_- -> oA/B-"));
    assert_eq!(turned("right"), "___/_oA/_B_");
    assert_eq!(turned("down"), "___/Bo_/_A_");
    assert_eq!(turned("left"), "_B_/Ao_/___");
    assert_eq!(turned("up mirrored"), "_A_/_oB/___ _A_/Bo_/___");
}

#[test]
fn parts_turn_together_and_lie_on_different_cells() {
    assert_eq!(next("start _A_B_\nrule both (left): A_ & B_ -> _A & _B"), "A_B__");
    assert_eq!(next("start A_A\nrule pair: A & A -> _ & _"), "___");
    assert_eq!(next("start A__\nrule pair: A & A -> _ & _"), "");
}

#[test]
fn an_edge_is_beyond_the_board_or_a_gap() {
    assert_eq!(next("start oo-oo\nrule first: |o -> |_"), "_o-oo oo-_o");
    assert_eq!(next("board ring\nstart oo-oo\nrule first: |o -> |_"), "oo-_o");
    assert_eq!(moves("start _o\nrule last (left): | o -> | _"), ["last left at (1, 0)"]);
}

#[test]
fn a_dash_is_not_looked_at_and_is_not_the_place() {
    assert_eq!(next("start o-_\nrule hop: o-_ -> _-o"), "_-o");
    assert_eq!(moves("start o_\nrule wipe: -o -> -_"), ["wipe at (0, 0)"]);
    assert_eq!(moves("start _o/o_\nrule wipe: -o/o- -> -_/_-"), ["wipe right at (1, 0)"]);
}

#[test]
fn a_pattern_wraps_but_never_onto_itself() {
    assert_eq!(next("board ring\nstart _AB\nrule jump: AB_ -> _BA"), "A_B");
    assert_eq!(next("board ring\nstart AB\nrule jump: AB? -> _BA"), "");
    assert_eq!(next("board torus\nstart __/_o\nrule step (downright): o_ -> _o"), "o_/__");
    assert_eq!(next("board torus\nstart ooo/ooo\nrule wipe (downright): o{6} -> _{6}"), "___/___");
}

#[test]
fn a_repeated_name_needs_the_same_symbol() {
    assert_eq!(next("start ABBA\nrule pair: ?a ?a -> _ _"), "A__A");
    assert_eq!(next("start AAB\nrule differ: ?a [not ?a] -> ? ?a"), "AAA");
    assert_eq!(next("start ABC_\nrule pick: [A C] -> _"), "_BC_ AB__");
    assert_eq!(next("start ABC_\nrule pick for ?p in [C A]: [not ?p _ B] -> _"), "_BC_ AB__");
}

#[test]
fn a_repeat_can_be_zero_and_a_loop_can_run_to_the_size_of_the_board() {
    assert_eq!(next("start P__#\nrule run for k in 0..: P _{k} _ -> _ _{k} P"), "_P_# __P#");
    assert_eq!(next("start ooo\nrule wipe for k in 0..: | o{k} -> | _{k}"), "_oo __o ___");
    assert_eq!(next("start ooo\nrule take for k in 0..: | _{k} o -> | _{k} _"), "_oo");
}

#[test]
fn alike_expansions_of_one_rule_are_one_move() {
    let count = |rules: &str| puzzle(&format!("start ABC\n{rules}")).moves.len();
    assert_eq!(count("rule swap (any): ?a ?b -> ?b ?a"), 2);
    assert_eq!(count("rule wipe (any): ?a ?a -> _ _"), 2);
    assert_eq!(count("rule swap (any): ?a ?b -> ?b ?a cost 2 + dx"), 4);
    assert_eq!(count("rule one: A -> B\nrule two: A -> B"), 6);
    assert_eq!(moves("start AB\nrule swap (left right): ?a ?b -> ?b ?a"), ["swap left at (1, 0)"]);
}

#[test]
fn spaces_are_decided_for_both_sides_together() {
    assert_eq!(next("start 10 _\nrule slide: 10 _ -> _ 10"), "_10");
    assert_eq!(next("start 10_\nrule slide: 10_ -> _10"), "_10");
    assert_eq!(next("start 10_\nrule slide: | 10 & _ -> | __ & '10'"), "__10");
    assert_eq!(next("start >_/_>\nrule fall: ->/-- -> -_/--"), "__/_> >_/__");
}

#[test]
fn symbols_move_by_reverse_rotate_and_permute() {
    assert_eq!(next("start ABCD\nrule r: |?{3} do reverse"), "CBAD");
    assert_eq!(next("start ABCD\nrule r: |?{3} do rotate 1"), "CABD");
    assert_eq!(next("start ABCD\nrule r: |?{3} do rotate -4"), "BCAD");
    assert_eq!(next("start ABCD\nrule r (left): |?{3} do rotate 1"), "ACDB");
    assert_eq!(next("start ABCD\nrule r: |?-? do reverse"), "CBAD");
    assert_eq!(next("start A-BCD\nrule r for k in -1..1: do permute (0 1 2) times k"), "B-CAD C-ABD");
}

#[test]
fn a_cycle_leaves_other_symbols_and_covers_a_cell_once() {
    assert_eq!(next("start 012#\nrule step: |? do cycle 0 1 2 at here row right*"), "120#");
}

#[test]
fn everything_is_read_from_the_state_before_the_move() {
    let swap = "counter a in 0..5 = 1\ncounter b in 0..5 = 2\nrule swap: do a = b, b = a";
    assert_eq!(next(swap), "a=2b=1");
    assert_eq!(next("start oo\ncounter n in 0..2 = 0\nrule take: |o -> |_ do n = count(o)"), "_on=2");
}

#[test]
fn a_move_stays_in_range_avoids_never_and_changes_something() {
    assert_eq!(next("counter n in 0..3 = 1\nnever n == 2\nrule set for k in -1..4: do n = k"), "n=0 n=3");
}
