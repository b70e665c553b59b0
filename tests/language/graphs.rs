//! Graphs: what they mean, and what people type in their place.

use rulesolve::{Options, Puzzle, Setup};

use crate::refusals;

fn with_arrows(lines: &str) -> String {
    format!("graph\n  {lines}\nstart S\ngoal A\n")
}

/// More statements for a small graph. They begin on line 6.
fn after_graph(statements: &str) -> String {
    format!("graph\n  S -> Arad 1\n  Arad <-> G 3\nstart S\ngoal G\n{statements}\n")
}

refusals! {
    a_node_must_be_in_the_graph:
        after_graph("goal Ard"), after_graph("goal g"), after_graph("heuristic h\n  Z 1");
    arrows_as_other_programs_draw_them:
        with_arrows("S - A 3"), with_arrows("S--A"), with_arrows("S --> A"), with_arrows("S→A"),
        with_arrows("A <- S"), with_arrows("S A 3"), with_arrows("S -> A -> G"), with_arrows("S ->");
    only_spaces_go_between_words:
        with_arrows("S -> A: 3"), with_arrows("S -> A, 3"), with_arrows("S -> A (3)"), with_arrows("S -> A cost 3"),
        with_arrows("S, B -> A"), with_arrows("S -> A 3 # near"), after_graph("heuristic h\n  S = 3");
    decimals_have_one_spelling:
        with_arrows("S -> A 0.1234567"), with_arrows("S -> A .5"), with_arrows("S -> A 5."), with_arrows("S -> A 1e3"),
        with_arrows("S -> A 1,500"), with_arrows("S -> A -0.5"), after_graph("heuristic h\n  S 0.0000001"),
        after_graph("expect cost 3,5"), after_graph("heuristic h\n  S 0.5\n  S 2");
    sums_of_decimals_have_fifteen_digits:
        with_arrows("S -> A 0.5\n  A -> B 9223372036854775807"), with_arrows("S -> A 0.000001\n  A <-> B 500000000");
    only_costs_and_estimates_of_graphs_have_decimals:
        after_graph("expect moves 2.5"), after_graph("heuristic h = 2 * 0.5"),
        "start R_\ngoal _R\nrule r: R_ -> _R\nexpect cost 1.5\n", "start R_\ngoal _R\nrule r: R_ -> _R cost 1.5\n";
    numbers_are_digits_and_not_negative:
        with_arrows("S -> A -3"), with_arrows("S -> A 1,5"),
        with_arrows("S -> A 99999999999999999999"), after_graph("heuristic h\n  S -1"),
        after_graph("heuristic h\n  S inf"), after_graph("heuristic h\n  S");
    a_name_is_one_word_or_quoted:
        with_arrows("S -> New York 3"), with_arrows("Cluj-Napoca -> A"), with_arrows("S -> \"New York\""),
        with_arrows("S -> 'New York"), after_graph("goal S, G");
    nothing_is_said_twice:
        after_graph("heuristic h\n  S 1\n  S 2"), after_graph("heuristic h\n  S 1\nheuristic h = 0"),
        after_graph("start G"), after_graph("graph\n  G -> S");
    a_graph_has_no_cells:
        after_graph("board line(3)\ncounter n in 0..1 = 0\nrule r: S -> G\nlevel\n  S");
    a_graph_has_all_its_parts:
        "graph\n  S -> A\n", "graph\nS -> A\nstart S\ngoal A\n", "graph roads\n  S -> A\nstart S\ngoal A\n",
        "graph\n  S -> A\n  start S\ngoal A\n", after_graph("heuristic h");
}

fn first_moves(puzzle: &Puzzle) -> Vec<String> {
    puzzle.moves(&puzzle.start()).unwrap().into_iter().map(|it| puzzle.show_move(it)).collect()
}

fn compiled(text: &str) -> Puzzle {
    Puzzle::compile("test.pz", text, &Setup::default()).unwrap()
}

fn least_cost(puzzle: &Puzzle) -> u64 {
    puzzle.solve(&Options::default()).unwrap().solution().unwrap().cost()
}

#[test]
fn moves_come_in_the_order_of_the_lines() {
    let puzzle =
        compiled(&with_arrows("S -> Z 2\n  A <-> S 7\n  S -> S\n  S -> B\n  S -> Z 1\n  S -> B 1\n  Alone"));
    assert_eq!(first_moves(&puzzle), ["S to Z (cost 2)", "S to A", "S to B", "S to Z (cost 1)"]);
    assert_eq!(least_cost(&puzzle), 7);
    assert!(first_moves(&puzzle.with_start("Alone").unwrap()).is_empty());
}

#[test]
fn costs_count_in_the_last_place_that_the_file_needs() {
    let cases = [
        ("S -> B 0.1\n  B -> A 0.2", 3, "0.3"),
        ("S -> B 0.25\n  B -> A", 125, "1.25"),
        ("S -> B 2.50\n  B -> A 7.500000", 100, "10"),
        ("S -> A 2.0", 2, "2"),
        ("S -> A 2\nheuristic h\n  S 0.001", 2000, "2"),
        ("S -> B 999999999.999998\n  B -> A 0.000001", 999_999_999_999_999, "999999999.999999"),
    ];
    for (arrows, units, decimal) in cases {
        let puzzle = compiled(&with_arrows(arrows));
        assert_eq!(least_cost(&puzzle), units, "{arrows}");
        assert_eq!(puzzle.decimal_cost(units).to_string(), decimal, "{arrows}");
    }
}

#[test]
fn a_node_can_have_any_name() {
    let names =
        ["A1", "'New York'", "1", "01", "start", "goal", "graph", "all", "cost", "_", "Iași", "'a;b//c'"];
    let arrows: String = names.windows(2).map(|pair| format!("  {} -> {} 2\n", pair[0], pair[1])).collect();
    for (index, name) in (0..).zip(names) {
        let puzzle = compiled(&format!("graph\n{arrows}start A1\ngoal {name}\nheuristic h\n  {name} 0\n"));
        assert_eq!(least_cost(&puzzle), 2 * index, "{name}");
    }
}

#[test]
fn spacing_is_free() {
    let text = "\u{feff}goal\tG // end\r\ngraph // roads\r\n\tS->A\t2\r\n\r\n// B\r\n  G<->A// back\r\nstart\r\n  S\r\n";
    assert_eq!(least_cost(&compiled(text)), 3);
}

#[test]
fn a_start_from_outside_needs_no_quotes() {
    for start in ["New York", "'New York'", " New York\n"] {
        let mut setup = Setup::default();
        setup.start = Some(start.to_owned());
        setup.goal = Some("S".to_owned());
        let puzzle = Puzzle::compile("test.pz", &with_arrows("S -> A\n  'New York' -> S 4"), &setup).unwrap();
        assert_eq!(first_moves(&puzzle), ["'New York' to S"]);
        assert_eq!(least_cost(&puzzle), 4);
    }
}

#[test]
fn graph_is_still_free_as_a_name_and_as_a_symbol() {
    assert_eq!(least_cost(&compiled("param graph = 2\nstart R_\ngoal _R\nrule r: R_ -> _R cost graph\n")), 2);
    let text = "start\n  graph _\ngoal _ graph\nrule graph: graph _ -> _ graph\n";
    assert_eq!(least_cost(&compiled(text)), 1);
}
