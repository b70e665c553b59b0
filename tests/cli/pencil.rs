//! Pencil puzzles through the command, on boards whose fillings can be counted by hand or are published.

use serde_json::{Value, json};

use crate::folder::{Folder, run};

/// A Latin square whose top row must add up to `total` in its first two cells. The sum keeps it from being an exact cover.
const SUMS: &str = "param total = 3\nstart ___/___/___\nrule put for ?d in [1..3]: _ -> ?d\n\
                    never for ?d in [1..3]: ?d if count(?d at row column) > 0\n\
                    goal when count(_) == 0 and sum(?d at (0..1, 0): ?d) == total";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("sums.pz", SUMS);
    folder
}

#[test]
fn fillings_are_counted() {
    // The top row is 123 or 213, and each has two Latin squares.
    folder().run("explore sums.pz --goals-only").exits(0).prints("Goal states: 4\n");
    // There are 288 sudokus of side 4 (OEIS A107739).
    let folder = Folder::new();
    let rules = std::fs::read_to_string(crate::folder::repository("rules/sudoku4.pz")).unwrap();
    folder.write("summed.pz", rules.replace("count(_) == 0", "count(_) == 0 and sum(?d: ?d) == 40"));
    folder
        .run("explore summed.pz --start ____/____/____/____ --goals-only")
        .exits(0)
        .prints("Goal states: 288\n");
}

#[test]
fn a_clash_is_marked_saved_and_checked() {
    let folder = folder();
    // The 3 leaves no digit for its neighbour. The 1 has no part in that.
    let puzzle = "sums.pz --start 3__/___/__1";
    let mut result = folder.run(&format!("{puzzle} --strategy sat --format json")).exits(1).json();
    assert_eq!((&result["proof"]["kind"], &result["clash"]), (&json!("clauses"), &json!([[0, 0]])));
    folder.run(&format!("{puzzle} --strategy sat")).exits(1).prints("(0, 0)");
    folder.write("proof.json", result.to_string()).run(&format!("verify {puzzle} proof.json")).exits(0);
    folder.run("verify sums.pz --start 1__/___/__1 proof.json").exits(1).prints("Invalid");
    result["clash"] = json!([[2, 2]]);
    folder.write("forged.json", result.to_string()).run(&format!("verify {puzzle} forged.json")).exits(1);
}

#[test]
fn review_shows_a_second_filling_if_there_is_one() {
    let folder = folder();
    let review =
        |start: &str| folder.run(&format!("review sums.pz --start {start} --format json")).exits(0).json();
    let open = review("1__/___/___");
    assert_eq!(open["unique"], false);
    let last = |result: &Value| result["path"].as_array().unwrap().last().cloned();
    assert_ne!(last(&open["rival"]), last(&open["solution"]));
    assert_eq!(review("1__/2__/___")["unique"], true);
}

#[test]
fn a_generated_start_has_one_filling() {
    let folder = folder();
    for seed in 0..4 {
        let made = folder.run(&format!("generate sums.pz --unique --seed {seed}")).exits(0);
        folder.write("made.txt", &made.stdout);
        let review = folder.run("review sums.pz --levels made.txt --level 1 --format json").exits(0).json();
        assert_eq!((&review["unique"], &review["needless"]), (&json!(true), &json!([])), "{}", made.stdout);
        // Four fillings cannot be told apart without a given, and two givens are enough for any of them.
        assert!([7, 8].contains(&review["cost"].as_u64().unwrap()), "{}", made.stdout);
    }
}

#[test]
fn a_generated_start_keeps_only_the_numbers_that_it_needs() {
    // Either 1 alone says where the mine is.
    let mines = "start 1_1\nrule flag: _ -> *\ngoal when count(*) == 1 and every([0..4]: count(* at neighbours) == cell(x, y))";
    let folder = Folder::new();
    let made =
        folder.write("mines.pz", mines).run("generate mines.pz --unique --format json").exits(0).json();
    assert_eq!(made[0]["start"].to_string().matches('1').count(), 1, "{made}");
}

const MINES: &str =
    "start _\nrule flag: _ -> *\ngoal when every([0..8]: count(* at neighbours) == cell(x, y))";

#[test]
fn a_small_puzzle_gets_a_clash_in_which_each_clue_is_needed() {
    let folder = Folder::new();
    folder.write("mines.pz", MINES);
    // The middle 2 has only two blank neighbours, and the 1 touches both.
    let puzzle = "mines.pz --start 1_2_/_20_/_2__";
    let mut result = folder.run(&format!("{puzzle} --format json")).exits(1).json();
    assert_eq!(result["clash"], json!([[0, 0], [1, 1]]));
    result["clash"] = json!([[0, 0]]);
    let checked =
        folder.write("forged.json", result.to_string()).run(&format!("verify {puzzle} forged.json"));
    checked.exits(1).prints("Invalid");
    // The 0 forbids the only cell beside the 1.
    let result = folder.run("mines.pz --start 1_0 --format json").exits(1).json();
    assert_eq!(result["clash"], json!([[0, 0], [2, 0]]));
}

#[test]
fn a_killer_clash_keeps_no_total_for_the_sake_of_a_general_rule() {
    // No two different digits add up to 2.
    let level = "____\n____\n____\n____\nparam wide = 2\nparam tall = 2\nmap cage\n  1122\n  3445\n  3665\n  7788\n\
        map total\n  4060\n  5305\n  0700\n  6020\n";
    let (folder, puzzle) = (Folder::new(), "killer --levels spoiled.txt --level 1");
    let result = folder.write("spoiled.txt", level).run(&format!("{puzzle} --format json")).exits(1).json();
    let mut smallest = result.clone();
    smallest["clash"] = json!([[2, 3]]);
    folder.write("proof.json", smallest.to_string()).run(&format!("verify {puzzle} proof.json")).exits(0);
    for left_out in 0..result["clash"].as_array().unwrap().len() {
        let mut fewer = result.clone();
        fewer["clash"].as_array_mut().unwrap().remove(left_out);
        if fewer["clash"] != json!([]) {
            folder
                .write("fewer.json", fewer.to_string())
                .run(&format!("verify {puzzle} fewer.json"))
                .exits(1);
        }
    }
}

#[test]
fn a_cell_that_no_clue_decides_becomes_a_given() {
    let folder = Folder::new();
    let made = folder
        .write("mines.pz", MINES)
        .run("generate mines.pz --unique --start 0__ --format json")
        .exits(0)
        .json();
    let start: String = made[0]["start"].to_string().matches(['0', '_', '*']).collect();
    assert_eq!(start, "0_*");
}

#[test]
fn a_condition_on_a_marks_region_is_not_taken_for_symmetric() {
    let rules = "start ___\nrule put: _ -> 1 if count(1) == 0\nrule shade: (1 off dark) -> (1 on dark) if x == 1\n\
                 goal when count(1 at (2, 0)) == 1 and every(?: count(1 at region(dark)) < 9)";
    let folder = Folder::new();
    folder.write("end.pz", rules).run("explore end.pz --goals-only").exits(0).prints("Goal states: 1\n");
    folder.run("end.pz --strategy bfs --prune symmetry").exits(0).prints("Solved in 1 move");
}

#[test]
fn a_score_that_adds_several_constants_is_a_sum() {
    let rules = "start _{30}\ncounter score in 0..5000 = 0\nrule shade: _ -> # do score = score + x + 1\ngoal when score == 59";
    // Only 29 and 30 make 59 in two moves.
    Folder::new()
        .write("score.pz", rules)
        .run("score.pz --strategy sat")
        .exits(0)
        .prints("Solved in 2 moves");
}

#[cfg(feature = "play")]
#[test]
fn a_hint_is_a_move_that_every_filling_has() {
    let folder = folder();
    folder.write("typed.txt", "hint\n");
    let mut command = folder.command(["play", "sums.pz"]);
    command.stdin(std::fs::File::open(folder.path("typed.txt")).unwrap());
    // Only the 3 that ends the top row is the same in all four.
    let played = crate::folder::Ran::from(command.output().unwrap());
    let hint = played.stdout.lines().find(|line| line.contains("which is forced")).expect(&played.stdout);
    assert!(hint.contains("3") && hint.contains("(2, 0)"), "{hint}");
}

#[test]
fn sat_refuses_a_puzzle_whose_cells_change_back() {
    run("eight --strategy sat").refuses("can bring a cell or a counter back");
}

#[test]
fn paths_of_several_colours_are_drawn_at_a_size_that_search_cannot_reach() {
    let folder = Folder::new();
    let colours = "ABCDEFGHI";
    let rows: Vec<_> =
        colours.chars().map(|end| format!("{}_______{end}", end.to_ascii_lowercase())).collect();
    let rules: String = (colours.chars())
        .map(|end| {
            let head = end.to_ascii_lowercase();
            format!("rule draw_{head} (any): {head}_ -> #{head}\nrule join_{head} (any): {head}{end} -> ##\n")
        })
        .collect();
    folder.write("paths.pz", format!("start {}\n{rules}goal all #", rows.join("/")));
    // Each of the 63 blanks takes a move, and each of the 9 colours takes one more.
    folder.run("paths.pz --no-path").exits(0).prints("Solved in 72 moves, which is the shortest");
}
