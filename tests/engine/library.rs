use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rulesolve::embedding::StateSpace;
use rulesolve::{Options, Outcome, Puzzle, Setup};

use crate::{bundled, least_cost, rules, with};

#[test]
fn a_solution_replays_through_the_textbook_operations() {
    let puzzle =
        Puzzle::load(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/pegline.pz"), &Setup::default()).unwrap();
    let first_moves = puzzle.moves(&puzzle.start()).unwrap().into_iter().map(|step| puzzle.show_move(step));
    assert!(first_moves.eq(["red_slide right at (1, 0)", "blue_slide left at (4, 0)"]));

    let Outcome::Solved(solution) = puzzle.solve(&with(|_| {})).unwrap().outcome else { panic!() };
    let end = solution.moves().into_iter().fold(puzzle.start(), |state, step| {
        assert!(!puzzle.is_goal(&state).unwrap());
        puzzle.apply(&state, step).unwrap().unwrap()
    });
    assert!(puzzle.is_goal(&end).unwrap());
    assert_eq!(puzzle.show_state(&end), "B B _ _ R R");
    assert_eq!(puzzle.apply(&end, solution.moves()[0]).unwrap(), None);
}

#[test]
fn another_start_shares_the_rules_and_the_goal() {
    assert_eq!(least_cost(&bundled("eight", &[]).with_start("1 2 _/3 4 5/6 7 8").unwrap(), &with(|_| {})), 2);
}

#[test]
fn a_state_of_another_puzzle_is_an_error() {
    let error = bundled("pegline", &[]).moves(&bundled("jugs", &[]).start()).unwrap_err();
    assert!(error.to_string().contains("another puzzle"));
}

#[test]
fn a_fault_counts_only_in_a_reachable_state() {
    let text = |first: u8| {
        format!("counter n in 0..9 = {first}\ngoal when n == 9\nrule up: if 6 / (n - 3) != 7 do n = n + 1")
    };
    assert_eq!(least_cost(&rules(&text(4)), &with(|_| {})), 5);
    let report = rules(&text(0)).solve(&with(|_| {})).unwrap_err().render(false);
    assert!(report.contains("rule up") && report.contains("n=3"), "{report}");
}

#[test]
fn the_compact_states_of_every_bundled_puzzle_move_as_the_plain_model_does() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/rules")).unwrap();
    let paths = files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "pz");
    let (mut made, mut refused) = (0, 0);
    for path in paths {
        let puzzle = Arc::new(Puzzle::load(&path, &Setup::default()).unwrap());
        let space = StateSpace::new(puzzle.clone()).unwrap();
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let (mut compact, mut plain, mut earlier_moves) = (space.start(), puzzle.start(), Vec::new());
        for _ in 0..8 {
            let mut moves = Vec::new();
            space.moves(&compact, |each| moves.push(each)).unwrap();
            assert_eq!(moves, puzzle.moves(&plain).unwrap(), "{path:?}");
            assert_eq!(space.is_goal(&compact).unwrap(), puzzle.is_goal(&plain).unwrap(), "{path:?}");
            for &each in earlier_moves.iter().take(20) {
                let next = space.apply(&compact, each).unwrap().map(|(next, _)| space.unpack(&next));
                assert_eq!(next, puzzle.apply(&plain, each).unwrap(), "{path:?}");
                refused += usize::from(next.is_none());
            }
            let Some(&chosen) = moves.choose(&mut random) else { break };
            (compact, _) = space.apply(&compact, chosen).unwrap().unwrap();
            plain = puzzle.apply(&plain, chosen).unwrap().unwrap();
            assert_eq!(space.unpack(&compact), plain, "{path:?}");
            earlier_moves = moves;
            made += 1;
        }
    }
    assert!(made > 300 && refused > 300, "{made} moves were made, and {refused} refused");
}

#[test]
fn a_word_laid_on_the_rule_files_own_model_is_solved_as_when_compiled_alone() {
    let text = include_str!("../../rules/sudoku.pz");
    let rules = Puzzle::compile("sudoku4", text, &Setup::default()).unwrap();
    // The second has 15 givens, and the third repeats a digit.
    let levels = rules.read_pack("pack", "1234............\n123434122143432.\n11..............\n").unwrap();
    let cost = |puzzle: Result<Puzzle, rulesolve::Error>| {
        Some(puzzle.ok()?.solve(&Options::default()).unwrap().solution()?.cost().to_string())
    };
    for (level, expected) in levels.iter().zip([Some("12"), Some("1"), None]) {
        let mut setup = Setup::default();
        setup.level = Some(level.clone());
        assert_eq!(cost(rules.with_level(level)).as_deref(), expected);
        assert_eq!(cost(Puzzle::compile("sudoku4", text, &setup)).as_deref(), expected);
    }
}
