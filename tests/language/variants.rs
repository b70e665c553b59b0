//! Changing marks, ranges, totals, places, lists, a level's data and hexagons. The expected values are worked out by hand.

use rulesolve::{Puzzle, Setup};

use crate::{on_grid, on_line, refusal, refusal_with, refusals};

fn compile(text: &str) -> Puzzle {
    Puzzle::compile("test.pz", text, &Setup::default())
        .unwrap_or_else(|error| panic!("{}", error.render(false)))
}

/// The states one move from the start, in order.
fn next(text: &str) -> Vec<String> {
    let puzzle = compile(&format!("{text}\ngoal when 0 == 1"));
    let start = puzzle.start();
    let after = |the_move| puzzle.show_state(&puzzle.apply(&start, the_move).unwrap().unwrap());
    puzzle.moves(&start).unwrap().into_iter().map(after).collect()
}

/// Whether a condition holds at the start, or the fault that it meets.
fn holds(statements: &str, condition: &str) -> Result<bool, String> {
    let puzzle = compile(&format!("{statements}\ngoal when {condition}"));
    puzzle.is_goal(&puzzle.start()).map_err(|error| error.render(false))
}

fn all_hold(statements: &str, conditions: &[&str]) {
    for condition in conditions {
        assert_eq!(holds(statements, condition), Ok(true), "{condition}");
        assert_eq!(holds(statements, &format!("not ({condition})")), Ok(false), "{condition}");
    }
}

const NUMBERS: &str = "start\n  1 2 #\n  4 _ 6\n  # 2 2\n";

#[test]
fn a_pattern_tests_lays_and_lifts_marks() {
    assert_eq!(
        next("alias s = _ on a\nstart o s _\nrule r (any): o (_ on a) -> (_ on b) (o off a)"),
        ["(_ on b) o _"]
    );
    assert_eq!(next("start o(_ on b a)\nrule r: o(_ on a b) -> (_ on a b)o"), ["(_ on a b) (o on a b)"]);
    assert_eq!(next("start (o on a) o\nrule r: (o off a) -> (o on a)"), ["(o on a) (o on a)"]);
}

#[test]
fn a_fixed_mark_is_tested_but_is_no_part_of_the_state() {
    assert_eq!(next("alias . = _ on t\nstart _ o .\nrule r (any): o (_ on t) -> _ o"), ["_ _ o"]);
    assert_eq!(next("alias . = _ on t\nstart _ o .\nrule r (any): o (_ off t) -> _ o"), ["o _ _"]);
}

#[test]
fn actions_leave_marks_where_they_are() {
    let rules = "start (1 on m) 2\nrule r: ?? do reverse\nrule lay: '3' -> ('3' on m)";
    assert_eq!(next(rules), ["(2 on m) 1"]);
}

#[test]
fn an_all_step_leaves_out_a_match_that_would_undo_a_mark() {
    // The second match would lay the mark that the first lifts from the middle cell.
    let text = "start o o o\nrule r: do nothing\n  then all: o o -> (o on m) (o off m)";
    assert_eq!(next(text), ["(o on m) o o"]);
}

#[test]
fn a_given_start_has_only_its_own_changing_marks_and_keeps_the_fixed_ones() {
    let text = "alias . = _ on t\nstart o (_ on m) .\nrule r: o _ -> (_ on m) o\ngoal all ? except o at t";
    for puzzle in [compile(text).with_start("(_ on m) o _").unwrap(), {
        let mut setup = Setup::default();
        setup.start = Some("(_ on m) o _".into());
        Puzzle::compile("test.pz", text, &setup).unwrap()
    }] {
        assert_eq!(puzzle.show_state(&puzzle.start()), "(_ on m) o _");
        assert_eq!(puzzle.solve(&Default::default()).unwrap().solution().unwrap().cost(), 1);
    }
}

#[test]
fn a_goal_picture_asks_for_marks() {
    let is_goal = |goal: &str| {
        let puzzle =
            compile(&format!("start (o on m) _\nrule r: o -> (o off m)\nrule s: _ -> (_ on m)\ngoal {goal}"));
        puzzle.is_goal(&puzzle.start()).unwrap()
    };
    assert!(is_goal("(? on m) (_ off m)") && is_goal("o _") && is_goal(": (o on m)"));
    assert!(!is_goal("(o off m) ?") && !is_goal("all (? on m)"));
}

#[test]
fn ranges_take_numbers_names_loops_and_aliases() {
    all_hold(
        NUMBERS,
        &[
            "count([1..2]) == 4",
            "count([4..(width * 2) #]) == 4",
            "count([3..2]) == 0",
            "count([not 2..6]) == 4",
        ],
    );
    all_hold(NUMBERS, &["sum(for k in 1..2: count([k..4])) == 9", "sum(?: count([x..x] at here)) == 1"]);
    all_hold("alias 0 = _\nstart 1 _ _", &["count([0..1]) == 3"]);
    assert_eq!(next("start _\nrule r for k in 2..3, ?d in [k..3]: _ -> ?d"), ["2", "3"]);
}

#[test]
fn the_size_and_single_cells_can_be_read() {
    all_hold(
        NUMBERS,
        &[
            "width == 3 and height == 3",
            "cell(2, 1) == 6",
            "cell(count('#'), 2) == 2",
            "count(? at (0..1, 0..1)) == 4",
        ],
    );
    all_hold("param width = 7\nstart 1 2", &["width == 7"]);
    all_hold("start 1 2 - 3\ncounter n in 0..width = width", &["n == 4"]);
    assert!(holds(NUMBERS, "cell(3, 0) == 1").unwrap_err().contains("`cell(3, 0)` is off the board"));
}

#[test]
fn totals_go_over_cells_or_loops() {
    all_hold(
        NUMBERS,
        &[
            "sum([1..9]: cell(x, y)) == 17",
            "product(?v at (0..2, 1) if ?v != '_': ?v) == 24",
            "min([2..9]: cell(x, y) + y) == 2 and max('#': x + 3 * y) == 6",
            "sum(for j in 1..3, k in j..3 if k != 2: j * k) == 19",
            "product('7': 0) == 1 and sum('7': 5) == 0 and every('7': x < 0) and not some('7': x >= 0)",
            "every(2: some(2 at row column: x > 0))",
            "some(4: sum(for k in 0..y: k + 1) == 3)",
            "some(?v at (0..1, 0..1): ?v == 4)",
        ],
    );
    assert!(holds(NUMBERS, "min('7': x) == 0").unwrap_err().contains("over nothing"));
    // The first cell decides, so the wall is never taken as a number.
    all_hold(NUMBERS, &["some(?v: ?v < 2)"]);
    assert!(holds(NUMBERS, "some(?v: ?v > 2)").unwrap_err().contains("`#` is used as a number"));
}

#[test]
fn a_total_in_a_rule_follows_the_place_of_the_move() {
    assert_eq!(next("start 1 _ 2 _ 2\nrule r: _ -> o if sum(?v at neighbours: ?v) == 4"), ["1 _ 2 o 2"]);
    assert_eq!(next("start _ _ _\nrule r: _ -> o if sum(for k in 0..x: k) == 1"), ["_ o _"]);
    assert_eq!(next("start _ _ 1\nrule r: _ -> o if some(1: x == 2)"), ["o _ 1", "_ o 1"]);
}

#[test]
fn global_conditions_look_at_the_cells_together() {
    all_hold(
        NUMBERS,
        &[
            "distinct([1..9] at (0..2, 0..1)) and not distinct([1..9]) and not distinct(2) and distinct(_)",
            "not connected([1..9] at (0..2, 0..1)) and connected([1..9] at (0..1, 0..1))",
            "connected([not '#']) and not connected('#') and connected('7') and connected(?)",
        ],
    );
    let line = "start # # _ # - # _\nlist wanted 2 2, 0, 2 1";
    all_hold(
        line,
        &[
            "runs(#) == wanted(0)",
            "wanted(1) == runs('x')",
            "runs(# at (0..3, 0)) == wanted(2)",
            "runs(#) != wanted(count(_))",
        ],
    );
    assert!(holds(line, "runs(#) == wanted(count(#))").unwrap_err().contains("has no entry 4"));
    assert!(holds(line, "wanted(0) == 2").unwrap_err().contains("several numbers"));
}

#[test]
fn places_can_be_regions_rays_and_groups() {
    let board = format!("{NUMBERS}map cage\n  aab\n  cab\n  ccb\nlet sight = neighbours* until '#'");
    all_hold(
        &board,
        &[
            "some(_: count(? at region(cage)) == 3 and count(2 at region(cage)) == 1)",
            "some(1: count(? at neighbours*) == 4 and count(? at diagonals*) == 2 and count(? at sight) == 2)",
            "some(4: count(? at right* until [6 _]) == 0 and sum([1..9] at right* until '#' up: cell(x, y)) == 7)",
            "some(1: count(? at group([1..9])) == 3 and sum(?v at group([1..9]): ?v) == 7 and count(? at group(2)) == 0)",
        ],
    );
    let marked = "start (o on m) o (_ on m) _\nrule r: o -> (o off m)\nrule s: _ -> (_ on m)";
    all_hold(
        marked,
        &[
            "count(o at m) == 1",
            "some(o: m(x, y) == 0 and count(_ at region(m)) == 1)",
            "not connected(? at m)",
        ],
    );
}

#[test]
fn a_declared_name_hides_a_built_in_one() {
    all_hold(
        "start 1 2\ntable runs\n  1 5\ntable product\n  1 6\nmap cell 7 8",
        &["runs(1) + product(1) + cell(1, 0) == 19"],
    );
    all_hold(
        "start 1 2\nlet region = (0, 0)\nparam list = 1\nparam hex = 2",
        &["count(? at region (1, 0)) == hex * list"],
    );
}

#[test]
fn a_never_with_loops_needs_no_pattern() {
    let text = "start o_/__\nrule put: _ -> o\nnever for k in 0..1: if count(o at (k, 0..1)) > 1";
    assert_eq!(next(text), ["o o/_ _", "o _/_ o"]);
}

const WITH_DATA: &str = "rule put: _ -> o\ngoal when count(o) == wanted(0) + worth(0, 0) + extra(1)\nmap worth 0 0\n\
    level\n  _ _\n  list wanted 1\n  table extra\n    1 0\n";

#[test]
fn a_level_brings_its_own_data_in_a_file_and_in_a_pack() {
    let puzzle = compile(WITH_DATA);
    let pack = "; First\r\n_ _ _\r\nmap worth\r\n\t1 0 0\r\n\r\nlist wanted\r\n  1\r\ntable extra\r\n  1 1\r\n\r\n; Second\r\n_ _\r\ntable extra\r\n  1 0\r\n";
    let levels = puzzle.read_pack("pack.txt", pack).unwrap();
    let on = |level: usize| {
        let mut setup = Setup::default();
        setup.level = Some(levels[level].clone());
        setup
    };
    let cost = |puzzle: Puzzle| puzzle.solve(&Default::default()).unwrap().solution().unwrap().cost();
    assert_eq!(
        (levels.len(), cost(Puzzle::compile("test.pz", WITH_DATA, &on(0)).unwrap()), cost(puzzle)),
        (2, 3, 1)
    );
    let report = refusal_with(WITH_DATA, &on(1));
    assert!(
        report.contains("this level has no list called `wanted`") && report.contains("pack.txt:12"),
        "{report}"
    );
}

#[test]
fn a_hexagon_has_six_neighbours_and_the_triangles_coordinates() {
    let hexagon = "board hex(2)\nstart 1 2/3 o 4/5 6";
    all_hold(
        hexagon,
        &[
            "width == 3 and height == 3",
            "cell(1, 2) == 5",
            "some(o: count(? at neighbours) == 6)",
            "some(5: count(o at upright) == 1)",
        ],
    );
    all_hold("board hex(3)\nstart all _ except o at (4, 4)", &["count(?) == 19 and cell(4, 4) == 'o'"]);
    assert_eq!(next("board hex\nstart o _/_ o _/_ _\nrule r (any): oo_ -> __o"), ["_ _/_ _ _/_ o"]);
}

#[test]
fn a_list_that_is_too_short_for_the_goal_is_refused() {
    let text = "start __/__\nlist rows 2 2\nrule r: _ -> #\ngoal when every(for k in 0..1: runs(# at (0..1, k)) == rows(k))";
    assert!(refusal(text).contains("the list `rows` has no entry 1"));
}

refusals! {
    mistakes_with_marks:
        on_line("rule r: R (_ on snwo) -> (_ on snow) R"),
        on_line("rule r: R _ -> (_ off snow) R"),
        on_line("rule r: R (_ off a on b) -> (_ on a b) R"),
        on_line("rule r: R _ -> (_ on a off a) R"),
        on_line("rule r: R _ -> ([R B] on a) R"),
        "start (R off a) _\ngoal _R\nrule r: R _ -> (_ on a) R",
        on_line("rule r: R _ -> (_ on a) R\nrule s: ? do cycle R B at a"),
        on_line("rule r: R _ -> (_ on a) R\ngoal all ? except R at a"),
        on_line("rule r: R _ -> (_ on a) R\nnever count(R on a) > 1"),
        on_line("rule r: R _ -> (_ on a) R\nrule s for k in 1..a(0, 0): R -> B");
    mistakes_with_ranges_and_sizes:
        on_line("rule r: [1 .. 9] -> R"),
        on_line("rule r: [1..] -> R"),
        on_line("rule r: [1..n] -> R"),
        on_line("rule r: [1..(count(R))] -> R"),
        on_line("rule r: [1..1000000] -> R"),
        on_line("rule r: ? do cycle 1..3 at here"),
        on_line("param n = width"),
        "start _{width}\ngoal sorted",
        "counter n in 0..width = 0\ngoal when n == 1";
    mistakes_with_totals:
        on_grid("never sum(?v at (0, 0)) > 1"),
        on_grid("never count(o if x > 0) > 1"),
        on_grid("never every(x > 1)"),
        on_grid("never every(o: x)"),
        on_grid("never sum(o: x > 1) > 1"),
        on_grid("never every(o: x > 1) > 1"),
        on_grid("never sum(for k in 0..count(o): k) > 1"),
        on_grid("never: if count(o) > 3"),
        on_grid("never distinct(o, _)"),
        on_grid("never runs(o) == 2"),
        on_grid("list top 1\nnever runs(o at (0..2, 0)) < top(0)");
    mistakes_with_places:
        on_grid("never: o if count(o at row until _) > 1"),
        on_grid("never: o if count(o at region(cage)) > 1"),
        on_grid("map cage aab/abb\nnever: o if count(o at cage) > 1"),
        on_grid("never count(? at group(o)) > 1"),
        on_grid("never: o if group(1) > 1"),
        on_grid("rule r: o do cycle o _ at right* until _");
    mistakes_with_lists_and_levels:
        on_grid("list top 1, , 2"),
        on_grid("list top 1, x"),
        on_grid("list top 1\nnever top > 1"),
        "goal sorted\nrule r: ?a _ -> _ ?a cost c(x, y)\nmap terrain 1 1\nlet unused = terrain(0, 0)\nlevel\n  o _\n  map c 1 1 1",
        "goal sorted\nrule r: ?a _ -> _ ?a cost terrain(x, y)\nmap terrain 1 1\nlevel\n  o _\n  map terain 1 2",
        "goal sorted\nparam n = 1\nrule r: ?a _ -> _ ?a cost n\nlevel\n  o _\n  list n 1";
    mistakes_with_hexagons:
        "board hex\nstart oo/ooo\ngoal sorted",
        "board hex\nstart oo/ooo/ooo\ngoal sorted",
        "board hex(2, 2)\nstart all o\ngoal sorted",
        "board hex(2)\nstart all o\ngoal sorted\nrule r (up): oo -> o_";
}
