//! Files past a limit are refused by its name, and real puzzles are well within them all.

use rulesolve::{Puzzle, Setup};

use crate::{on_line, refusal, with_counter};

fn assert_refused(text: &str, limit: &str) {
    let report = refusal(text);
    assert!(report.contains(limit) && report.len() < 1_500, "{report}");
}

fn compile(text: &str, params: &[(&str, i64)]) -> Puzzle {
    let mut setup = Setup::default();
    setup.params = params.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
    Puzzle::compile("test.pz", text, &setup).unwrap()
}

fn on_board(board: &str, statements: &str) -> String {
    format!("board {board}\nstart all o\ngoal all o\n{statements}")
}

#[test]
fn the_text_is_limited() {
    assert_refused(&"// a remark\n".repeat(400_000), "file size limit of 4 MiB");
    assert_refused(&with_counter(&format!("param n = {}1", "(".repeat(100_000))), "nesting limit of 32");
    assert_refused(
        &with_counter(&format!("param n = {}1", "1 + ".repeat(500_000))),
        "length limit of 100,000 bytes",
    );
    assert_refused(&with_counter(&format!("param n = {}1", "1 + ".repeat(1_000))), "limit of 1,000 terms");
    assert_refused(&on_line(&format!("rule wipe: {}? do reverse", "? & ".repeat(32))), "nesting limit of 32");
    assert_refused(&with_counter("param n = 9223372036854775808"), "does not fit in 64 bits");
}

#[test]
fn cells_and_symbols_are_limited() {
    let limit = "limit of 4,000,000 cells";
    assert_refused("start A{4000000000}\ngoal sorted", limit);
    assert_refused("start A{2400000}/A{2400000}\ngoal sorted", limit);
    assert_refused(&on_line("rule long: R{4000000000} do reverse"), limit);
    assert_refused(&on_board("grid(100000, 100000)", ""), limit);
    assert_refused(&on_board("triangle(9223372036854775807)", ""), limit);
    let numbers: String = (0..=250_000).map(|number| format!(" {number}")).collect();
    assert_refused(&format!("start{numbers}\ngoal sorted"), "limit of 250,000 symbols");
}

#[test]
fn expansion_is_limited() {
    let limit = "limit of 60,000,000 steps";
    assert_refused(&with_counter("rule set for i in 1..100000, j in 1..100000: do fuel = i + j"), limit);
    assert_refused(
        &with_counter("rule set for i in -9223372036854775807..9223372036854775807: do fuel = i"),
        limit,
    );
    assert_refused(&on_board("line(200)", "rule six: o & o & o & o & o & o -> _ & _ & _ & _ & _ & _"), limit);
    let nested = format!("never {}1{} > 0", "sum(o: ".repeat(30), ")".repeat(30));
    assert_refused(&on_board("line(200)", &nested), "limit of");
}

#[test]
fn the_deepest_expressions_fit_a_small_stack() {
    let chain = format!("fuel{}", " - fuel".repeat(900));
    let deep = format!("{}{chain}{}", "abs(-(".repeat(16), "))".repeat(16));
    let file = with_counter(&format!(
        "never {}{deep} < 0\nrule fill: do fuel = 5 cost {deep}",
        "not not ".repeat(5_000)
    ));
    // Compiling evaluates the `never` at the start.
    let run = move || drop(compile(&file, &[]));
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn large_real_puzzles_fit() {
    compile(include_str!("../../rules/flip.pz"), &[("width", 300)]);
    compile(include_str!("../../rules/hanoi.pz"), &[("disks", 20)]);
    compile(include_str!("../../rules/queens.pz"), &[("n", 30)]);
    compile(include_str!("../../rules/jugs.pz"), &[("b", 1_000_000)]);
    let pancakes: String = (1..=100).rev().map(|size| format!(" {size}")).collect();
    compile(&format!("start{pancakes}\ngoal sorted\nrule flip for k in 2..: | ?{{k}} do reverse"), &[]);
    let roads: String = (0..50_000).map(|town| format!("\n  t{town} t{} 7", town + 1)).collect();
    compile(
        &format!(
            "start 't0'\ngoal 't9'\ntable roads{roads}\nrule go for ?a ?b km in roads: ?a -> ?b cost km"
        ),
        &[],
    );
    let sudoku = "board grid(9, 9)\nstart all _\ngoal when count(_) == 0\n\
        rule put for ?d in [1 2 3 4 5 6 7 8 9]: _ -> ?d\n  \
        if count(?d at row column (x - x % 3..x - x % 3 + 2, y - y % 3..y - y % 3 + 2)) == 0";
    compile(sudoku, &[]);
}

#[test]
fn every_move_can_count_the_whole_board() {
    compile(&on_board("grid(150, 150)", "rule wipe (any): o -> _ if count(o) > 1 and sum(o: x) > 5"), &[]);
}
