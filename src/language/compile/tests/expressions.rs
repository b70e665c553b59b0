use super::{next, puzzle};
use crate::{Puzzle, Setup};

/// The value of an expression at the start.
fn value(statements: &str, expression: &str) -> i64 {
    let model = puzzle(&format!("{statements}\nheuristic it = {expression}"));
    model.estimate(0, &model.start).unwrap()
}

/// How many cells the places are, seen from the `@`.
fn cells(board: &str, places: &str) -> i64 {
    value(board, &format!("sum(@: count([@ o] at {places}))"))
}

#[test]
fn arithmetic_binds_as_in_school_and_rounds_down() {
    let expected = [
        ("2 + 3 * 4 - 1", 13),
        ("10 - 3 - 2", 5),
        ("-7 / 2", -4),
        ("-7 % 3", 2),
        ("7 % -3", -2),
        ("- - 2 - -1", 3),
        ("min(4, 2, 3) + max(1, 5) * abs(-2)", 12),
        ("'10' + 1", 11),
    ];
    for (expression, number) in expected {
        assert_eq!(value("start o", expression), number, "{expression}");
    }
}

#[test]
fn not_binds_tighter_than_and_and_that_than_or() {
    let holds = |condition: &str| value("start o", &format!("sum(o if {condition}: 1)")) == 1;
    assert!(holds("1 == 1 or 1 == 0 and 1 == 0"));
    assert!(!holds("not 1 == 0 and 1 == 0"));
    assert!(holds("not not 'o' != 1"));
}

#[test]
fn places_are_sets_of_cells() {
    let grid = "start ooooo/o-@oo/ooooo";
    let expected = [
        ("here here", 1),
        ("left", 0),
        ("left*", 0),
        ("right*", 2),
        ("row", 3),
        ("column", 2),
        ("diagonals", 4),
        ("neighbours", 3),
        ("neighbors up (x, y - 1)", 3),
        ("(x + 9, y)", 0),
        ("(-5..1, 0..9000000000)", 5),
        ("(2..1, 0)", 0),
    ];
    for (places, count) in expected {
        assert_eq!(cells(grid, places), count, "{places}");
    }
}

#[test]
fn places_wrap_on_a_ring_and_a_torus() {
    assert_eq!(cells("board ring\nstart @oooo", "left*"), 4);
    assert_eq!(cells("board ring\nstart @o-oo", "left*"), 2);
    assert_eq!(cells("board ring\nstart @oooo", "(-1, 0) (0, 1)"), 1);
    assert_eq!(cells("board torus\nstart @o/oo", "neighbours"), 2);
    assert_eq!(cells("board torus\nstart @oo/ooo/ooo", "diagonals"), 4);
    assert_eq!(cells("board torus\nstart @oo/ooo/ooo", "(-1..0, 2..9000000000)"), 6);
    assert_eq!(cells("board triangle\nstart o/oo/o@o/oooo", "neighbours"), 6);
}

#[test]
fn a_direction_as_a_place_is_not_turned_with_the_rule() {
    assert_eq!(next("start 0@0\nrule flip (left): @ do cycle 0 1 at right"), "0@1");
    assert_eq!(next("start 0@0\nrule flip (left): @ do cycle 0 1 at (x + dx, y + dy)"), "1@0");
    assert_eq!(next("start 0@0\nrule flip (left): @? do cycle 0 1 at matched"), "1@0");
}

#[test]
fn a_sum_has_its_own_cell_and_sees_the_moves_names() {
    assert_eq!(value("start 3 _ 5", "sum(?t if ?t != '_': ?t * x)"), 10);
    assert_eq!(value("start AAB", "sum(?a: sum(?a: 1))"), 5);
    assert_eq!(value("start AAB", "sum(?a: sum(?b if ?a != ?b: x))"), 5);
    assert_eq!(next("start ABA\nrule wipe: ?a -> _ if sum(?a: 1) == 2"), "_BA AB_");
    assert_eq!(next("start AA\nrule wipe for k in 1..3: |A -> |_ if sum(A: k) == 4"), "_A");
    assert_eq!(next("start AAA\nrule wipe: A -> _ if sum(A: x) + x == 4"), "A_A");
}

#[test]
fn aliases_apply_to_symbols_but_not_to_maps_or_a_tables_numbers() {
    let file = "alias 0 . = _\nstart 0.o\nmap ground 0.5\ntable price\n  . 0\n  o 7";
    assert_eq!(value(file, "count(0) + sum(?t if ?t == '.': 10)"), 22);
    assert_eq!(value(file, "ground(0, 0) + ground(2, 0)"), 5);
    assert_eq!(value(file, "sum(? if ground(x, y) == '.': x)"), 1);
    assert_eq!(value(file, "sum(?t: price(?t))"), 7);
    assert_eq!(next("alias 0 = _\nstart o\ntable t\n  0 0\nrule r for ?s n in t: o -> ?s cost n"), "_");
}

#[test]
fn maps_and_tables_can_be_read_by_the_state() {
    let file = "start 2 0 1\nmap ground 5 6 '-7'\ntable loss\n  -7 -1\n  5 0";
    assert_eq!(value(file, "sum(?t if x == 0: ground(?t, 0))"), -7);
    assert_eq!(value(file, "sum(?t if x == 0: loss(ground(?t, 0)))"), -1);
}

#[test]
fn a_fault_is_an_error_only_when_it_happens() {
    assert_eq!(next("start _o\nrule r: o -> _ cost 1 / x"), "__");
    assert_eq!(next("start o_\nmap m 12\nrule r: o -> _ if m(x + 1, y) == 2"), "__");
    assert_eq!(next("start A\nrule r: ?a -> _ if ?a == 'A' or ?a > 1"), "_");
    assert_eq!(next("counter n in 0..1 = 1\nrule r: do n = n + 1 cost -1"), "");
}

#[test]
fn a_fault_shows_the_rule_and_the_state() {
    let files = [
        "start o_\nrule wipe: o -> _ cost 1 / x",
        "start o\nrule stay: o -> o cost -2",
        "start A\nrule wipe: ?a -> _ if ?a > 1 and 1 == 0",
        "start o\nmap mud 1\nrule wipe: o -> _ cost mud(1, 0)",
        "start o\ntable price\n  A 1\nrule wipe: ?a -> _ cost price(?a)",
        "counter n in 0..9 = 2\nrule grow for k in 1..2: do n = n * 9223372036854775807",
    ];
    let reports = files.map(|file| {
        let puzzle =
            Puzzle::compile("test.pz", &format!("{file}\ngoal when 0 == 1"), &Setup::default()).unwrap();
        puzzle.blame(&puzzle.model.successors(&puzzle.model.start).unwrap_err()).render(false)
    });
    insta::assert_snapshot!(reports.join("\n"));
}
