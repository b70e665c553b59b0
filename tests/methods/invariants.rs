//! Impossible starts are refused with a proof, which `verify` checks.

use itertools::Itertools;
use serde_json::json;

use crate::command::{ENGLISH, PEG_LINE, SLIDING, TRIANGLE, rules};

const FOURTEEN_FIFTEEN: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 _";
const FRENCH: &str = "--ooo--/-ooooo-/ooooooo/ooo_ooo/ooooooo/-ooooo-/--ooo--";

#[test]
fn the_14_15_puzzle_is_refused_in_words() {
    let puzzle = rules(SLIDING, &["--start", FOURTEEN_FIFTEEN]);
    assert_eq!(puzzle.refused_by("parity")["proof"]["marker"], "_");
    assert!(puzzle.says("solve", &[]).contains("takes 1 swap, an odd number, with `_` on the same colour"));
}

#[test]
fn one_swap_is_refused_on_any_rectangle() {
    for (width, height) in [(2, 2), (2, 5), (5, 2), (3, 7), (6, 6), (20, 20)] {
        let mut tiles = (1..width * height).map(|tile| tile.to_string()).chain(["_".into()]).collect_vec();
        tiles.swap(0, 1);
        rules(SLIDING, &["--start", &tiles.chunks(width).map(|row| row.join(" ")).join("/")])
            .refused_by("parity");
    }
}

#[test]
fn parity_is_found_in_variants_of_the_sliding_puzzle() {
    let slide = "rule slide (any): . ?t -> ?t .";
    for text in [
        format!("start -BAC/DEFG/HIJ.\ngoal -ABC/DEFG/HIJ.\n{slide}"),
        format!("board torus\nstart BACD/EFGH/IJKL/MNO.\ngoal ABCD/EFGH/IJKL/MNO.\n{slide}"),
        format!("start BAC#/DEFG/#HI.\ngoal ABC#/DEFG/#HI.\n{slide} if ?t != '#'"),
        format!("start BAC/DEF/GH.\ngoal ABC/DEF/G?.\ngoal ABC/DEF/G.H\n{slide}"),
        "start BAC/DEF/GH.\ngoal ABC/DEF/GH.\nrule swap (any): ?a ?b -> ?b ?a if ?a == '.' or ?b == '.'"
            .into(),
        "board torus\nstart BAC/DEF/GHI\ngoal sorted\nrule shift (any): ?{3} do rotate 1".into(),
    ] {
        rules(&text, &[]).refused_by("parity");
    }
}

#[test]
fn parity_steps_aside_where_it_does_not_hold() {
    let slide = "rule slide (any): _ ?t -> ?t _";
    for text in [
        format!("board torus\nstart BAC/DE_\ngoal sorted\n{slide}"),
        format!("start BAC/D__\ngoal sorted\n{slide}"),
        format!("start BAC/DD_\ngoal sorted\n{slide}"),
        format!("start BAC/DE_\ngoal ABC/??_\n{slide}"),
        format!("start BAC/DE_\ngoal sorted\n{slide}\nrule leap (any): _ ? ?t -> ?t ? _"),
    ] {
        assert_eq!(rules(&text, &[]).solve(&[])["outcome"], "solved", "{text}");
    }
}

#[test]
fn parity_depends_on_the_goal() {
    rules(SLIDING, &["--start", "134/802/765", "--goal", "123/456/780"]).refused_by("parity");
    assert_eq!(rules(SLIDING, &["--start", "134/802/765", "--goal", "123/804/765"]).fewest_moves(), 4);
}

#[test]
fn three_colours_refuse_the_triangles_that_cannot_be_solved() {
    let holes = (0..7).flat_map(|y| (0..=y).map(move |x| (x, y))).collect_vec();
    for hole in [1, 5, 7, 10, 13, 17, 20, 22, 25, 28] {
        let (x, y) = holes[hole - 1];
        let board = ["--set", "n=7", "--set", &format!("hole_x={x}"), "--set", &format!("hole_y={y}")];
        rules(TRIANGLE, &board).refused_by("invariant");
    }
    let side_10 = rules(TRIANGLE, &["--set", "n=10"]);
    side_10.refused_by("invariant");
    assert!(side_10.says("solve", &[]).contains("A B C C A B A B C A"));
    assert!(side_10.says("solve", &[]).contains("At the start they are 18, 18 and 18"));
}

#[test]
fn the_french_central_game_is_refused_wherever_the_last_peg_may_be() {
    rules(ENGLISH, &["--start", FRENCH]).refused_by("invariant");
    rules(ENGLISH, &["--start", FRENCH, "--goal", "when count(o) == 1"]).refused_by("invariant");
}

#[test]
fn counts_are_judged_against_goals_with_open_cells() {
    for goal in ["BBB_RR", "?BBB??", "when count(R) > 2"] {
        rules(PEG_LINE, &["--goal", goal]).refused_by("invariant");
    }
}

#[test]
fn a_weighted_count_may_be_conserved_only_modulo_3() {
    let chameleons = "start RGGBBB\ngoal when count(R) == 6 or count(G) == 6 or count(B) == 6
rule blue: R & G -> B & B\nrule green: R & B -> G & G\nrule red: G & B -> R & R";
    assert_eq!(rules(chameleons, &[]).refused_by("invariant")["proof"]["sums"][0]["modulus"], 3);
}

#[test]
fn counters_have_invariants_too() {
    let trade = "counter a in 0..9000 = 50\ncounter b in 0..9000 = 0\ngoal when a == 7 and b == 9
rule buy: do a = a - 3, b = b + 2\nrule sell: do a = a + 3, b = b - 2";
    assert!(
        rules(trade, &[])
            .says("solve", &[])
            .contains("the remainder of a on division by 3. At the start it is 2")
    );
    let jugs =
        rules(include_str!("../../rules/jugs.pz"), &["--set", "a=2", "--set", "b=6", "--set", "want=3"]);
    assert_eq!(jugs.refused_by("out_of_reach")["proof"]["counters"][0]["values"], json!([0, 2, 4, 6]));
}

#[test]
fn a_symbol_cannot_go_where_no_move_takes_it() {
    let proof = rules(PEG_LINE, &["--start", "_RR_BB", "--goal", "RR__BB"]).refused_by("out_of_reach");
    assert_eq!(proof["proof"]["cells"][0]["at"], json!([[0, 0]]));
}

#[test]
fn verify_rejects_a_proof_that_was_altered_or_is_for_another_board() {
    let puzzle = rules(SLIDING, &["--start", FOURTEEN_FIFTEEN]);
    let result = puzzle.refused_by("parity");
    assert_eq!(rules(SLIDING, &[]).verify(&result), 1);
    for (field, wrong) in
        [("marker", json!("7")), ("dark", json!([[0, 0]])), ("cells", json!([[0, 0], [9, 9]]))]
    {
        let mut altered = result.clone();
        altered["proof"][field] = wrong;
        assert_eq!(puzzle.verify(&altered), 1, "{field}");
    }

    let triangle = rules(TRIANGLE, &["--set", "n=7"]);
    let mut result = triangle.refused_by("invariant");
    assert_eq!(rules(TRIANGLE, &["--set", "n=7", "--set", "hole_y=1"]).verify(&result), 1);
    result["proof"]["sums"].as_array_mut().unwrap().pop();
    assert_eq!(triangle.verify(&result), 1);
}
