//! The methods that use the group of the moves, against a search of every state on the plain model.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::experts::{cases, options};
use super::families::Dice;
use super::{model, settles, solve, solve_by};
use crate::engine::experts::groups::{ByMembership, ThroughSubgroups};
use crate::engine::proof::{Proof, Reason, Verdict};
use crate::engine::solver::{Options, Outcome};

/// A few random cycles on seven cells, with equal tokens, open cells, missing inverses and a second goal.
fn random_cycles(dice: &mut Dice) -> String {
    let symbols = dice.pick(&["ABCDEFG", "AABCDEF", "AABBCCD", "AAABBBB"]);
    let mut cells = (0..7).collect_vec();
    let mut start = symbols.chars().collect_vec();
    let mut rules = String::new();
    for name in ["p", "q", "r"].into_iter().take(dice.0.random_range(2..=3)) {
        cells.shuffle(&mut dice.0);
        let lengths: &[usize] = [&[3][..], &[4], &[2, 2], &[3, 3], &[2, 3]][dice.0.random_range(0..5)];
        let mut rest = &cells[..];
        let mut cycles = String::new();
        for &length in lengths {
            cycles += &format!("({})", rest[..length].iter().join(" "));
            start.swap(rest[0], rest[1]);
            rest = &rest[length..];
        }
        rules += &match dice.pick(&["once", "powers", "costly"]) {
            "once" => format!("rule {name}: do permute {cycles}\n"),
            "powers" => format!("rule {name} for k in 1..2: do permute {cycles} times k\n"),
            _ => format!("rule {name}: do permute {cycles} cost 3\n"),
        };
    }
    let open = dice.0.random_range(0..3);
    let goal = "?".repeat(open) + &symbols[open..];
    let second = if dice.0.random_ratio(1, 4) {
        format!("goal {}\n", dice.board(7, 1, symbols, 'A'))
    } else {
        String::new()
    };
    format!("start {}\ngoal {goal}\n{second}{rules}", String::from_iter(start))
}

#[test]
fn the_group_refutes_or_solves_just_as_plain_search_does() {
    let (mut refuted, mut by_phases, mut by_words) = (0, 0, 0);
    for (variety, case) in cases(random_cycles, 240).iter().enumerate() {
        let (text, truth) = (&case.text, case.least_cost());
        let proof = solve_by(&ByMembership, &case.model, &options(variety)).unwrap();
        assert_eq!(matches!(proof.outcome, Outcome::Unsolvable(_)), truth.is_none(), "{text}");
        refuted += usize::from(truth.is_none());

        // The checker must refuse the same claim wherever it is false.
        let cells = case.model.cells().map(|cell| case.model.board.point(cell)).collect();
        assert_eq!(
            Proof(Reason::Group { cells }).check(&case.model) == Verdict::Sound,
            truth.is_none(),
            "{text}"
        );

        // Any solution comes from the phases, and the first toward the cheapest from the table of words.
        let any = Options { any: true, ..options(variety) };
        let first = Options { threshold: Some(1_000_000), ..options(variety) };
        for (options, note, count) in
            [(any, "in phases", &mut by_phases), (first, "one at a time", &mut by_words)]
        {
            let answer = solve_by(&ThroughSubgroups, &case.model, &options).unwrap();
            assert_eq!(answer.solution().is_some(), truth.is_some(), "{text}");
            assert!(answer.solution().map(|solution| solution.cost) >= truth, "{text}");
            *count += usize::from(answer.notes.iter().any(|said| said.contains(note)));
        }
        if variety.is_multiple_of(8) {
            assert!(settles(&solve(&case.model, &options(variety)).unwrap(), truth, text), "{text}");
        }
    }
    assert!(refuted >= 8 && by_phases >= 30 && by_words >= 30, "{refuted} {by_phases} {by_words}");
}

#[test]
fn the_checker_refuses_cells_that_the_moves_do_not_permute() {
    let check = |rules: &str, cells: &[i64]| {
        let model = model(&format!("start BAC\ngoal ABC\n{rules}")).unwrap();
        Proof(Reason::Group { cells: cells.iter().map(|&x| (x, 0)).collect() }).check(&model)
            == Verdict::Sound
    };
    let turn = "rule turn: do permute (0 1 2)";
    assert!(check(turn, &[2, 0, 1]));
    for cells in [&[][..], &[0, 1], &[0, 1, 2, 2], &[0, 1, 2, 3]] {
        assert!(!check(turn, cells), "{cells:?}");
    }
    assert!(!check(&format!("{turn}\nrule swap: BA -> AB"), &[0, 1, 2]));
}

#[test]
fn cells_that_all_hold_one_symbol_do_not_hinder_a_proof() {
    let puzzle = model("start BACXX\ngoal ABCXX\nrule turn: do permute (0 1 2)(3 4)").unwrap();
    let answer = solve_by(&ByMembership, &puzzle, &options(0)).unwrap();
    assert!(matches!(answer.outcome, Outcome::Unsolvable(proof) if proof.kind() == "group"));

    let puzzle = model("start ABCYX\ngoal ABCXY\nrule turn: do permute (0 1 2)(3 4)").unwrap();
    let cells = vec![(0, 0), (1, 0), (2, 0)];
    assert_ne!(Proof(Reason::Group { cells }).check(&puzzle), Verdict::Sound);
}
