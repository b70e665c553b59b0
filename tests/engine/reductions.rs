//! Every combination of reductions against plain search, on puzzles that really use them together.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rulesolve::{Answer, Options, Outcome, Prune, Strategy};

use crate::{least_cost, rules, with};

const ONE_PEG: &str = "goal when count(o) == 1";
const JUMPS: &str = "rule jump (any): oo_ -> __o";
const DEAR_SIDEWAYS: &str = "rule across (left right): oo_ -> __o cost 2\nrule along (up down): oo_ -> __o";

const PAGODA: usize = 1;
const SYMMETRY: usize = 2;
const MOVES: usize = 4;

fn pruning(strategy: Strategy, reductions: usize) -> Options {
    let mut prune = Prune::NONE;
    prune.pagoda = reductions & PAGODA != 0;
    prune.symmetry = reductions & SYMMETRY != 0;
    prune.moves = reductions & MOVES != 0;
    with(|options| {
        options.strategy = strategy;
        options.prune = Some(prune);
        options.threads = Some(1);
        options.limits.max_states = Some(60_000);
    })
}

/// Boards whose holes put the start in a colour class that some mirror images leave.
fn pegs(random: &mut ChaCha8Rng) -> String {
    let (width, height) = *[(4, 4), (4, 4), (5, 3), (4, 5)].choose(random).unwrap();
    let mut cells = vec!['o'; width * height];
    cells[..random.random_range(2..=4)].fill('_');
    cells.shuffle(random);
    let rows: Vec<String> = cells.chunks(width).map(String::from_iter).collect();
    format!("start {}\n{ONE_PEG}\n{}", rows.join("/"), [JUMPS, DEAR_SIDEWAYS].choose(random).unwrap())
}

/// Whether the answer settles the puzzle. It must not contradict the least cost.
#[track_caller]
fn settles(answer: &Answer, least: Option<u64>, context: &str) -> bool {
    match &answer.outcome {
        Outcome::Solved(solution) if solution.is_optimal() => {
            assert_eq!(Some(solution.cost()), least, "{context}")
        }
        Outcome::Solved(_) => {}
        Outcome::Unsolvable(_) => assert_eq!(None, least, "{context}"),
        _ => return false,
    }
    true
}

#[test]
fn no_combination_of_reductions_changes_an_answer() {
    use Strategy::{AStar, Auto, Backtrack, Bfs, Bidirectional, Dfs, Greedy, IdaStar, Ucs};
    let random = &mut ChaCha8Rng::seed_from_u64(11);
    let mut strategies =
        [Ucs, Backtrack, Dfs, AStar, IdaStar, Bfs, Greedy, Bidirectional, Auto].iter().cycle();
    let mut used_together = BTreeSet::new();
    let mut compared = 0;
    while compared < 27 {
        let text = pegs(random);
        let puzzle = rules(&text);
        // Most unsolvable boards fall to a colouring, before any reduction is needed.
        let mut plain = with(|options| options.strategy = Ucs);
        plain.prune = Some(Prune::NONE);
        plain.prune.as_mut().unwrap().invariants = true;
        let least = match puzzle.solve(&plain).unwrap().outcome {
            Outcome::Solved(solution) => Some(solution.cost()),
            Outcome::Unsolvable(proof) if proof.kind() == "exhausted" && compared % 4 == 0 => None,
            _ => continue,
        };
        compared += 1;

        let strategy = *strategies.next().unwrap();
        let run = |reductions| {
            let answer = puzzle.solve(&pruning(strategy, reductions)).unwrap();
            let is_settled =
                settles(&answer, least, &format!("{strategy:?}, reductions {reductions}\n{text}"));
            is_settled.then_some((answer.stats.generated, answer.stats.visited))
        };
        let work: Vec<_> = (0..8).map(run).collect();
        for pair in [[PAGODA, SYMMETRY], [PAGODA, MOVES]] {
            let both = work[pair[0] | pair[1]];
            if both.is_some() && pair.iter().all(|&alone| work[alone] != both) {
                used_together.insert((pair, strategy.name()));
            }
        }
    }
    let using = |pair| used_together.iter().filter(|(used, _)| *used == pair).count();
    assert!(using([PAGODA, SYMMETRY]) >= 3 && using([PAGODA, MOVES]) >= 1, "{used_together:?}");
}

#[test]
fn pagodas_are_not_tested_on_a_mirror_image_of_another_colour_class() {
    let even = rules(&format!("start oooo/o_oo/ooo_/oooo/oooo/ooo_\n{ONE_PEG}\n{JUMPS}"));
    assert_eq!(least_cost(&even, &Options::default()), 20);

    let uneven = rules(&format!("start _oo_/oooo/ooo_/o_oo/oooo\n{ONE_PEG}\n{DEAR_SIDEWAYS}"));
    let options = with(|options| {
        options.strategy = Strategy::Ucs;
        options.prune = Some(Prune::ALL);
    });
    assert_eq!(least_cost(&uneven, &options), 20);
}

#[test]
fn an_authors_heuristic_is_not_asked_about_a_mirror_image_that_cannot_be_reached() {
    // The token can never cross the wall, so the divisor is never 0.
    for (start, side) in [("_T_#___", "0..2"), ("___#_T_", "4..6")] {
        let puzzle = rules(&format!(
            "start {start}\ngoal when count(T at (0, 0) (6, 0)) == 1\nrule step (any): T_ -> _T\n\
             rule leap (any): T#_ -> _#T if count(_) == 1\nheuristic own = 1 / count(T at ({side}, 0)) - 1"
        ));
        let mut options = pruning(Strategy::AStar, SYMMETRY);
        options.heuristic = Some("own".into());
        assert!(
            matches!(puzzle.solve(&options).unwrap().outcome, Outcome::Solved(solution) if solution.cost() == 1)
        );
    }
}
