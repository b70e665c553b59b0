//! Files that parse, but whose meaning would be a guess.

use crate::{on_grid, on_line, on_triangle, refusals, with_counter};

refusals! {
    a_row_of_cells_needs_a_direction:
        on_grid("rule jump: oo_ -> __o"),
        on_grid("rule jump (mirrored): o-_ -> _-o"),
        on_grid("rule both: o & o_ -> _ & _o"),
        on_triangle("rule jump: oo_ -> __o");
    directions_need_a_pattern:
        with_counter("rule fill (left): do fuel = 5");
    a_rule_must_change_something:
        on_line("rule slide: R_"),
        with_counter("rule wait: if fuel > 0");
    a_function_has_each_key_once:
        on_line("table price\n  R 1\n  B 2\n  R 3\nrule slide: R_ -> _R cost price('R')");
    the_board_must_have_the_direction:
        on_line("rule slide (up): R_ -> _R"),
        on_triangle("rule jump (down): oo_ -> __o"),
        on_triangle("rule jump (diagonals): oo_ -> __o");
    the_board_must_have_the_place:
        on_line("rule paint: R -> B if count(B at column) == 0"),
        on_line("rule paint: R -> B if count(B at down*) == 0"),
        with_counter("never count(R) > 1");
    several_rows_cannot_turn_every_way:
        on_triangle("rule fall (left): o/_ -> _/o"),
        on_triangle("rule fall (right mirrored): o/_ -> _/o"),
        on_grid("rule fall (upleft): o/_ -> _/o");
    a_needed_symbol_must_be_able_to_appear:
        on_line("rule slide: r_ -> _r"),
        on_line("rule slide: [R G] _ -> _ R"),
        on_grid("rule jump (any): oo_ -> __o if count(0) > 1"),
        on_line("rule slide: RB _ -> _ RB"),
        on_line("rule slide for k in 1..2: R .{k} -> .{k} R"),
        on_line("heuristic far = sum(G: x)");
    a_tight_variable_must_not_be_a_symbol:
        on_grid("rule slide (any): ?o_ -> _?o");
    a_symbol_must_not_be_a_name:
        "param n = 2\nstart n__\ngoal __n\nrule slide: ?a _ -> _ ?a",
        on_line("counter fuel in 0..5 = 0\nrule show: _ -> fuel _"),
        on_line("rule put for k in 1..3: _ -> k");
    a_coordinate_cannot_be_counted:
        "start x__\ngoal when count(x) == 0\nrule wipe: x -> _";
    names_of_the_language_are_taken:
        on_line("param x = 1\nparam left = 2\ncounter row in 0..1 = 0\ncounter count in 0..1 = 0"),
        on_line("rule slide for dx in 1..2: R_ -> _R");
    rules_have_different_names:
        on_line("rule slide: R_ -> _R\nrule slide (left): B_ -> _B"),
        on_line("heuristic far = 1\nheuristic far = 2");
    one_name_means_one_thing:
        with_counter("param fuel = 1"),
        on_line("map ground 111111\ntable ground\n  R 1"),
        on_line("param n = 2\nrule slide for n in 1..2: R_ -> _R"),
        on_line("rule slide for k in 1..2, k in 1..3: R_ -> _R");
    nothing_is_written_twice:
        on_line("rule slide: R_ -> _R do cycle R B at here"),
        on_line("rule turn: do permute (0 1)(1 2)"),
        on_line("rule turn: ?{3} do reverse, cycle R B at right"),
        with_counter("rule fill: do fuel = 1, fuel = 2");
    a_repeat_is_not_negative:
        "param n = 1\nstart R{n - 2}_\ngoal sorted",
        on_line("rule slide for k in 0..1: R _{k - 1} -> _{k - 1} R");
    a_variable_must_be_bound:
        on_line("rule slide: R _ -> ?a R"),
        on_line("rule put for k in 1..2: _ -> ?k"),
        on_line("rule copy for k in 0..1: _ ?a{k} -> ?a ?{k}"),
        on_line("never sum(?a: 1) > 0 and ?a == 'R'");
    a_sum_needs_a_pattern:
        on_line("heuristic far = sum(: x)"),
        on_line("heuristic far = sum(if x > 1: x)");
    the_start_must_not_be_forbidden:
        on_line("never count(_) == 2"),
        on_line("never sum(?t: ?t) > 3");
    expansion_cannot_wait_for_the_state:
        on_line("rule slide: R _{count(_)} -> _{count(_)} R"),
        with_counter("rule fill for k in 1..fuel: do fuel = k"),
        on_line("rule paint: ?a do cycle R B at (?a, 0)"),
        on_line("rule turn: ?{3} do rotate sum(R: 1)"),
        on_line("rule slide: R _{x} -> _{x} R");
    both_sides_have_one_shape:
        on_line("rule jump: RB_ -> _R"),
        on_grid("rule fall: o/_ -> _"),
        on_grid("rule fall: oo/_ -> _/oo"),
        on_line("rule hop: R - _ -> _ ? R"),
        on_line("rule swap: R & B -> B"),
        on_line("rule paint: R -> [R B]"),
        on_line("rule edge: | -> |");
    conditions_and_numbers_do_not_mix:
        with_counter("never fuel"),
        with_counter("rule fill: do fuel = (fuel < 2) + 1"),
        with_counter("never 0 < fuel < 3");
    names_must_exist:
        with_counter("rule fill: do feul = 1\nnever fule > 3\nheuristic far = mni(fuel, 2)"),
        on_line("rule slide: ?a _ -> _ ?a if ?a != _"),
        on_line("rule slide: ?a _ -> _ ?a if a > 1"),
        on_line("table roads\n  R B\nrule go for ?a ?b in raods: ?a -> ?b"),
        on_line("param n = 2\nexpect moves 3 with m = 1"),
        on_line("param a = b\nparam b = 1");
    a_place_needs_a_pattern:
        on_line("never x > 1"),
        on_line("rule paint: do cycle R B at neighbours");
    actions_must_suit_the_rule:
        on_line("rule turn: R_ -> _R do reverse"),
        on_line("rule turn: do rotate 1"),
        on_line("rule turn: do permute (0 6)"),
        on_line("rule paint: ? do cycle R B R at here"),
        on_line("param n = 1\nrule grow: do n = 2");
    tables_must_suit_their_use:
        on_line("table roads\n  R B 3\n  B R"),
        on_line("table roads\n  R B 3\nrule go for ?a ?b in roads: ?a -> ?b"),
        on_line("table roads\n  R B far\nrule go for ?a ?b km in roads: ?a -> ?b cost km"),
        on_line("table roads\n  R B 3\nrule go: R -> B cost roads('R')");
    pictures_must_fit_the_board:
        "start\n  1 2 3\n  4 _\ngoal sorted",
        "board triangle\nstart o/oo/oo\ngoal sorted",
        "board grid(2, 3)\nstart 123/45_\ngoal sorted",
        "start RR__BB\ngoal BB_RR",
        "start -oo/oo_\ngoal o__/___\ngoal --o/___",
        "start R?_\ngoal sorted",
        "start all _\ngoal sorted",
        "board grid(3, 3)\nstart all o except _ at (3, 1)\ngoal sorted",
        on_line("map ground 1 2 3");
    declarations_must_make_sense:
        with_counter("counter tank in 3..1 = 2\ncounter load in 0..1 = 2"),
        "param n = 0\nboard line(6 / n)\nstart all _\ngoal sorted",
        "board grid(4)\nstart all _\ngoal sorted",
        on_line("alias . = _\nalias . = R"),
        on_line("start R_");
    a_file_needs_a_start_and_a_goal:
        "",
        "start R_",
        "goal _R";
}
