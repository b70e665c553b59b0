//! The SAT method against a search of every state on the plain model.

use itertools::Itertools;

use super::experts::{Case, cases, options};
use super::families::Dice;
use super::fillings::CONSTRUCTS;
use super::{model, settles, solve, with_request};
use crate::engine::experts::sat::{count_fillings, is_clash};
use crate::engine::solver::effort::Effort;
use crate::engine::solver::{Options, Outcome, Strategy};
use crate::language::model::{Cost, Model, Playthrough, Var};

fn by_sat() -> Options {
    Options { strategy: Strategy::Sat, ..options(1) }
}

/// Holds the least cost and the number of goal states against the truth. It gives the puzzles that SAT took.
fn hold_to_plain_search(cases: &[Case]) -> Vec<&Case> {
    let is_taken = |case: &&Case| {
        let Case { text, model, goals } = case;
        let Some(answer) = solve(model, &by_sat()) else { return false };
        assert!(settles(&answer, case.least_cost(), text), "{answer:?}\n{text}");
        if let Some(count) = with_request(model, &by_sat(), |request| count_fillings(&request.facts).unwrap())
        {
            assert_eq!(count, goals.len() as u64, "{text}");
        }
        true
    };
    cases.iter().filter(is_taken).collect()
}

#[test]
fn sat_finds_the_cheapest_and_every_filling_whatever_the_conditions() {
    let cases = cases(Dice::pencil_puzzle, 600);
    let taken = hold_to_plain_search(&cases);
    for construct in CONSTRUCTS {
        let solvable =
            taken.iter().filter(|case| case.text.contains(construct) && case.least_cost() > Some(0));
        assert!(solvable.count() >= 2, "too few have {construct:?}, of {}", taken.len());
    }
    assert!(taken.iter().filter(|case| case.goals.is_empty()).count() >= 50);
    for (variety, case) in taken.iter().enumerate().step_by(4) {
        // The shorter first turn leaves the formula room for a few dozen literals, so that it has to grow.
        for first_turn in [Effort::default().sat_first_turn, 2000] {
            let mut options = options(variety);
            options.effort.sat_first_turn = first_turn;
            let answer = solve(&case.model, &options).unwrap();
            assert!(settles(&answer, case.least_cost(), &case.text), "{}", case.text);
        }
    }
}

#[test]
fn sat_agrees_on_exact_covers_and_on_paths() {
    for (family, least) in [(Dice::filling as fn(&mut Dice) -> String, 100), (Dice::trails, 60)] {
        let cases = cases(family, 250);
        let taken = hold_to_plain_search(&cases).len();
        assert!(taken >= least, "{taken}");
    }
}

#[test]
fn sums_of_different_digits_have_the_fillings_that_plain_search_finds() {
    let cage = |dice: &mut Dice| {
        let start = dice.board(4, 1, "", '_');
        let total = dice.pick(&["6", "7", "9", "10", "11", "13"]);
        let (sum, differing) =
            (dice.pick(&["(0..2, 0)", "(0..3, 0)"]), dice.pick(&["(0..2, 0)", "(0..3, 0)"]));
        let sum = format!("sum(?d at {sum}: ?d)");
        let sides = if dice.pick(&["left", "right"]) == "left" { [&sum, total] } else { [total, &sum] };
        format!(
            "start {start}\nrule put for ?d in [1..5]: _ -> ?d\ngoal when count(_) == 0 and distinct(? at {differing}) and {}",
            sides.join(" == ")
        )
    };
    let cases = cases(cage, 20);
    assert_eq!(hold_to_plain_search(&cases).len(), 20);
    assert!(cases.iter().filter(|case| !case.goals.is_empty()).count() >= 8);
}

#[test]
fn a_playthrough_allows_just_the_moves_that_the_plain_model_does() {
    let (mut made, mut forbidden) = (0, 0);
    for seed in 0..300 {
        let text = Dice::new(seed).pencil_puzzle();
        let Some(model) = model(&text).filter(|model| !model.nevers.is_empty()) else { continue };
        let unchecked = Model { nevers: Default::default(), ..model.clone() };
        let mut play = Playthrough::new(&model, model.start.clone());
        let mut state = model.start.clone();
        // The stride is a prime, so that the moves come in a mixed order.
        for id in (0..2 * model.moves.len()).map(|step| step * 7919 % model.moves.len()) {
            let is_otherwise_legal = unchecked.apply(&state, id).unwrap().is_some();
            let cost = model.advance(&mut state, id).unwrap();
            assert_eq!((play.advance(id).unwrap(), play.state()), (cost, &state), "{text}");
            made += usize::from(cost.is_some());
            forbidden += usize::from(is_otherwise_legal && cost.is_none());
        }
    }
    assert!(made >= 100 && forbidden >= 100, "{made}, {forbidden}");
}

fn clash(model: &Model) -> Vec<Var> {
    let Outcome::Unsolvable(proof) = solve(model, &by_sat()).unwrap().outcome else {
        panic!("it has a solution")
    };
    proof.clash().unwrap().iter().map(|&point| model.board.cell_at(point).unwrap()).collect()
}

#[test]
fn the_givens_of_a_clash_have_no_filling_by_themselves_and_each_is_needed() {
    let square = |dice: &mut Dice| {
        let start = dice.board(3, 3, "1223", '_');
        format!(
            "start {start}\ngoal when count(_) == 0\nrule put for ?d in [1..3]: _ -> ?d\n\
             never for ?d in [1..3]: ?d if count(?d at row column) > 0"
        )
    };
    // The twelve Latin squares of order 3, each as its rows' first digits and the step along a row.
    let squares = (0..3).permutations(3).cartesian_product([1, 2]).collect_vec();
    let mut tested = 0;
    for Case { text, model, .. } in cases(square, 120).iter().filter(|case| case.goals.is_empty()) {
        let has_filling = |givens: &[Var]| {
            squares.iter().any(|(firsts, step)| {
                let digit = |cell: Var| (1 + (firsts[cell / 3] + step * (cell % 3)) % 3).to_string();
                givens.iter().all(|&cell| model.symbols.name(model.start.values[cell]) == digit(cell))
            })
        };
        let cells = clash(model);
        assert!(!has_filling(&cells), "{cells:?}\n{text}");
        with_request(model, &by_sat(), |request| {
            assert!(is_clash(model, &cells, &request.facts.budget).unwrap());
            for fewer in cells.iter().copied().combinations(cells.len() - 1) {
                assert!(has_filling(&fewer), "{cells:?}\n{text}");
                assert!(!is_clash(model, &fewer, &request.facts.budget).unwrap());
            }
        });
        tested += 1;
    }
    assert!(tested >= 10, "{tested}");
}

#[test]
fn a_clash_names_the_clues_that_are_not_givens() {
    // The 3 needs a bulb on each of its sides, and the 0 forbids the one between them.
    let walls = "start _____/3_0_1/_____\nrule light: _ -> *\ngoal when every([0..4]: count(* at neighbours) == cell(x, y))";
    assert_eq!(clash(&model(walls).unwrap()), [5, 7]);
    // Two digits from 1 to 3 cannot add up to 7.
    let cages = "start __/__\nmap cage\n  a a\n  b b\nmap total\n  4 0\n  7 0\nrule put for ?d in [1..3]: _ -> ?d\n\
                 goal when count(_) == 0 and every(? if total(x, y) > 0: sum(?d at region(cage): ?d) == total(x, y))";
    assert_eq!(clash(&model(cages).unwrap()), [2]);
}

#[test]
fn a_cell_must_still_be_filled_when_its_clue_is_left_out() {
    // A Latin square of order 2 has one digit on its diagonal, so these two clues clash whatever the other two say.
    let text = "start __/__\nmap given\n  1 2\n  2 2\nrule put for ?d in [1..2]: _ -> ?d\n\
                goal when count(_) == 0 and every(? if given(x, y) > 0: sum(?d at here: ?d) == given(x, y))\n\
                never for ?d in [1..2]: ?d if count(?d at row column) > 0";
    let model = model(text).unwrap();
    assert!(
        with_request(&model, &by_sat(), |request| is_clash(&model, &[0, 3], &request.facts.budget)).unwrap()
    );
}

fn least_cost(text: &str) -> Option<Cost> {
    let mut options = Options { strategy: Strategy::Sat, ..Options::default() };
    options.limits.max_states = Some(2_000_000);
    let answer = solve(&model(text).unwrap(), &options).unwrap();
    assert!(!answer.is_open(), "{answer:?}");
    answer.solution().map(|solution| solution.cost)
}

#[test]
fn counting_settles_what_resolution_could_not() {
    let rooks = "board grid(14, 13)\nstart all _\nrule put: _ -> R\nnever: R if count(R at row column) > 0\n";
    assert_eq!(least_cost(&format!("{rooks}goal when count(R) == 14")), None);
    assert_eq!(least_cost(&format!("{rooks}goal when count(R) >= 13")), Some(13));
    let pigeons = "start _{14}\nrule put for ?d in [1..13]: _ -> ?d\ngoal when count(_) == 0 and distinct(?)";
    assert_eq!(least_cost(pigeons), None);
}

#[test]
fn known_optima_are_found() {
    // Three queens are the fewest that cover a board of 6 by 6 (OEIS A075458).
    let queens = "board grid(6, 6)\nstart all _\nrule put: _ -> Q\ngoal when every(?: count(Q at here row column diagonals) > 0)";
    assert_eq!(least_cost(queens), Some(3));
    // SEND + MORE = MONEY, with the cells in the order S E N D M O R Y.
    let word = |letters: &[usize]| {
        letters.iter().fold("0".to_owned(), |sum, x| format!("(10 * {sum} + cell({x}, 0))"))
    };
    let (send, more, money) = (word(&[0, 1, 2, 3]), word(&[4, 5, 6, 1]), word(&[4, 5, 2, 1, 7]));
    let letters = format!(
        "start _{{8}}\nrule put for ?d in [0..9]: _ -> ?d cost ?d\n\
         goal when count(_) == 0 and distinct(?) and cell(4, 0) > 0 and {send} + {more} == {money}"
    );
    assert_eq!(least_cost(&letters), Some(9 + 5 + 6 + 7 + 1 + 8 + 2));
}
