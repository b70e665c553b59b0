//! Where a potential makes all solutions equally long, the first that is found is the shortest.

use itertools::Itertools;

use crate::command::{ENGLISH, PEG_LINE, TRIANGLE, rules};

#[test]
fn triangles_are_solved_with_one_jump_for_each_peg_but_the_last() {
    for (side, hole_y) in [(5, 0), (6, 0), (8, 0), (9, 0), (10, 1)] {
        let puzzle = rules(TRIANGLE, &["--set", &format!("n={side}"), "--set", &format!("hole_y={hole_y}")]);
        assert_eq!(puzzle.fewest_moves(), side * (side + 1) / 2 - 2);
    }
}

#[test]
fn english_solitaire_is_solved() {
    assert_eq!(rules(ENGLISH, &[]).fewest_moves(), 31);
}

#[test]
fn of_the_225_pairs_on_side_5_just_54_are_solvable() {
    let picture = |hole: usize, there: &str, elsewhere: &str| {
        let mut cells = (1..).map(|cell| if cell == hole { there } else { elsewhere });
        (1..=5).map(|length| cells.by_ref().take(length).join("")).join("/")
    };
    let is_solvable = |&(empty, last): &(usize, usize)| {
        let puzzle =
            rules(TRIANGLE, &["--start", &picture(empty, "_", "o"), "--goal", &picture(last, "o", "_")]);
        let (code, printed) = puzzle.run("solve", &[]);
        assert!(code <= 1, "{printed}");
        code == 0
    };
    let solvable = (1..=15).cartesian_product(1..=15).filter(is_solvable).collect_vec();
    assert_eq!(solvable.len(), 54);
    assert!([(1, 7), (7, 7), (10, 10), (13, 10)].iter().all(|pair| solvable.contains(pair)));
}

#[test]
fn the_peg_line_has_a_fixed_length_with_any_number_of_holes() {
    // Each peg travels n + holes cells, and each of the n * n jumps covers two of them in one move.
    for (n, holes) in [(1, 1), (3, 2), (4, 5), (10, 1)] {
        let puzzle = rules(PEG_LINE, &["--set", &format!("n={n}"), "--set", &format!("holes={holes}")]);
        let moves = 2 * n * (n + holes) - n * n;
        assert!(puzzle.says("explain", &[]).contains(&format!("every solution has {moves} moves")));
        assert_eq!(puzzle.fewest_moves(), moves);
    }
}

#[test]
fn tours_and_placements_have_a_fixed_length() {
    for (text, moves) in [
        (include_str!("../../rules/knight.pz"), 24),
        (include_str!("../../rules/queens.pz"), 8),
        (include_str!("../../rules/sudoku4.pz"), 11),
    ] {
        assert!(rules(text, &[]).says("explain", &[]).contains(&format!("every solution has {moves} moves")));
    }
}

#[test]
fn a_condition_that_takes_millions_of_clauses_does_not_keep_the_search_waiting() {
    // One of the `never`s multiplies the count of queens by itself. Only the first goal says what that count is.
    let exactly = include_str!("../../rules/queens.pz");
    for text in [exactly, &exactly.replace("count(Q) == height", "count(Q) >= height")] {
        assert_eq!(rules(text, &["--set", "n=13"]).solve(&["--any", "--memory-limit", "200M"])["length"], 13);
    }
}

#[test]
fn a_sum_with_thousands_of_values_is_tested_and_not_encoded() {
    let rooks = "board grid(20, 20)\nstart all _\nrule put: _ -> R if count(R at row column) == 0
goal when count(R) == 20 and sum(R: x * y) % 5 == 1";
    assert_eq!(rules(rooks, &[]).solve(&["--memory-limit", "200M"])["length"], 20);
}

#[test]
fn a_knight_cannot_tour_an_odd_board_from_the_rarer_shade() {
    let knight = include_str!("../../rules/knight.pz").replace("N at (0, 0)", "N at (1, 0)");
    assert_eq!(rules(&knight, &["--set", "n=17"]).solve(&["--max-states", "1000"])["outcome"], "unsolvable");
}

#[test]
fn a_rule_that_breaks_the_potential_is_noticed() {
    for extra in ["rule leap: R__ -> __R", "rule bargain: R_ -> _R if x == 1 cost 0"] {
        let puzzle = rules(&format!("{PEG_LINE}\n{extra}"), &[]);
        assert!(!puzzle.says("explain", &[]).contains("every solution has"));
        assert_eq!(puzzle.solve(&[])["cost"], puzzle.solve(&["--strategy", "ucs"])["cost"]);
    }
}
