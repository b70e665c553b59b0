//! No strategy, heuristic or specialist claims what a plain search denies.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{model, solve, with_task};
use crate::analysis::soundness::graph::graphs;
use crate::analysis::soundness::holds_on_at_least;
use crate::packed::Wide;
use crate::search::{Limits, Meter};
use crate::solve::{Options, Outcome, Prune, Strategy};

/// Whether the outcome settles the puzzle. It must not contradict the least cost.
fn settles(outcome: &Outcome, least_cost: Option<u64>, context: &dyn std::fmt::Display) -> bool {
    match outcome {
        Outcome::Solved(solution) if solution.optimal => {
            assert_eq!(Some(solution.cost), least_cost, "{context}")
        }
        Outcome::Unsolvable(_) => assert_eq!(None, least_cost, "{context}"),
        _ => return false,
    }
    true
}

#[test]
fn every_claim_of_every_strategy_is_true() {
    let searches = Strategy::NAMES
        .into_iter()
        .filter(|(_, strategy)| !matches!(strategy, Strategy::Linear | Strategy::Chase));
    for ((name, strategy), prune) in
        searches.cartesian_product([Prune::NONE, Prune { invariants: false, pagoda: false, ..Prune::ALL }])
    {
        let mut settled = 0;
        for (graph, index) in graphs().iter().zip(0..400) {
            let heuristic = Some(["auto", "hamming", "manhattan", "pdb", "zero"][index % 5].to_owned());
            let limits = Limits {
                max_states: Some(6000),
                max_depth: (index % 7 == 0).then_some(3),
                ..Limits::default()
            };
            let options = Options {
                strategy,
                prune: Some(prune),
                heuristic,
                limits,
                threads: Some(1),
                ..Options::default()
            };
            let Some(answer) = solve(&graph.model, &options) else { continue };
            settled += usize::from(settles(
                &answer.outcome,
                graph.least_cost(),
                &format_args!("{options:?}{graph}"),
            ));
        }
        assert!(settled >= if strategy == Strategy::Beam { 1 } else { 80 }, "{name} settled {settled}");
    }
}

#[test]
fn every_complete_strategy_finds_a_solution_that_lies_within_the_depth_limit() {
    use Strategy::{AStar, Auto, Bfs, Bidirectional, Dfs, Greedy, Ucs};
    for strategy in [Auto, Ucs, AStar, Greedy, Bidirectional, Bfs, Dfs] {
        holds_on_at_least(150, |graph| {
            let Some(&goal) = graph.goals.first() else { return false };
            let limits = Limits { max_depth: Some(graph.depths[goal]), ..Limits::default() };
            let Some(answer) = solve(&graph.model, &Options { strategy, limits, ..Options::default() })
            else {
                return false;
            };
            assert!(
                matches!(answer.outcome, Outcome::Solved(solution) if solution.moves.len() == graph.depths[goal]),
                "{strategy:?}{graph}"
            );
            true
        });
    }
}

#[test]
fn best_first_search_finds_the_cheapest_solution_within_the_depth_limit() {
    // Three free steps lead to 3, and so does a dear leap. Only after the leap is there time to go on.
    let text = "counter n in 0..5 = 0\ngoal when n == 5\nrule step: do n = n + 1 cost 0\n\
                rule leap: if n == 0 do n = 3 cost 4\nrule vault: if n == 0 do n = 5 cost 9";
    for strategy in [Strategy::Ucs, Strategy::AStar, Strategy::Auto] {
        for (max_depth, cost) in [(1, 9), (2, 9), (3, 4), (4, 4), (5, 0)] {
            let limits = Limits { max_depth: Some(max_depth), ..Limits::default() };
            let answer = solve(&model(text).unwrap(), &Options { strategy, limits, ..Options::default() });
            let Outcome::Solved(solution) = answer.unwrap().outcome else {
                panic!("{strategy:?} {max_depth}")
            };
            assert_eq!((solution.cost, solution.optimal), (cost, cost == 0), "{strategy:?} {max_depth}");
        }
    }
}

#[test]
fn derived_heuristics_never_overestimate() {
    for heuristic in ["auto", "hamming", "manhattan", "pdb"] {
        let options =
            Options { heuristic: Some(heuristic.to_owned()), threads: Some(1), ..Options::default() };
        holds_on_at_least(400, |graph| {
            let Ok(audit) = with_task(&graph.model, &options, |task| task.audit::<Wide>()) else {
                return false;
            };
            assert!(audit.overestimate.is_none(), "{audit:?}{graph}");
            assert!(heuristic == "pdb" || audit.inconsistency.is_none(), "{audit:?}{graph}");
            true
        });
    }
}

#[test]
fn the_race_and_the_finders_are_right_on_puzzles_too_small_to_need_them() {
    holds_on_at_least(500, |graph| {
        with_task(&graph.model, &Options { threads: Some(1), ..Options::default() }, |task| {
            let (space, meter) =
                (task.first_search::<Wide>().unwrap().1, &mut Meter::new(task.budget.clone()));
            let any = task.find_any(space.clone(), meter);
            let any = task.confirm(task.answer_from(any, meter).unwrap()).unwrap();
            assert_eq!(matches!(any.outcome, Outcome::Solved(_)), !graph.goals.is_empty(), "{graph}");
            if graph.goals.is_empty() && graph.states.len() > 50 {
                return false;
            }
            let raced = task.race(space, meter).unwrap();
            let raced = task.confirm(task.answer_from(raced, meter).unwrap()).unwrap();
            assert!(settles(&raced.outcome, graph.least_cost(), graph), "{graph}");
            true
        })
    });
}

#[test]
fn no_state_on_the_way_to_a_goal_is_taken_for_a_deadlock() {
    holds_on_at_least(100, |graph| {
        let deadlocks = crate::analysis::deadlock::Deadlocks::new(&graph.simple.model);
        let is_dead = graph.states.iter().map(|state| deadlocks.is_dead(&state.values)).collect_vec();
        assert!(graph.goals.iter().all(|&goal| !is_dead[goal]), "{graph}");
        assert!(graph.edges().all(|(from, to, _)| is_dead[to] || !is_dead[from]), "{graph}");
        is_dead.contains(&true)
    });
}

#[test]
fn the_movers_search_agrees_with_bfs_on_variants() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let mut followed = 0;
    for _ in 0..80 {
        let (shape, layout) = *[
            ("grid", "###/###/###"),
            ("grid", "####/####"),
            ("grid", "-##/###/###"),
            ("torus", "###/###"),
            ("triangle", "#/##/###"),
            ("ring", "######"),
        ]
        .choose(random)
        .unwrap();
        let mut tiles = ["_abcdefgh", "_aabbccdd"]
            .choose(random)
            .unwrap()
            .chars()
            .take(layout.matches('#').count())
            .collect_vec();
        let mut picture = |random: &mut ChaCha8Rng| {
            tiles.shuffle(random);
            tiles.iter().fold(layout.to_owned(), |picture, tile| picture.replacen('#', &tile.to_string(), 1))
        };
        let (start, goal) = (picture(random), picture(random));
        let rule = ["(any): ?t_ -> _?t", "(any): _?t -> ?t_ cost 3", "(right left): ?t_ -> _?t"]
            .choose(random)
            .unwrap();
        let extra = ["", "", "rule leap (right): _ ? ?t -> ?t ? _"].choose(random).unwrap();
        let text = format!("board {shape}\nstart {start}\ngoal {goal}\nrule slide {rule}\n{extra}");
        let model = model(&text).unwrap();
        let least_cost = match solve(&model, &Options { strategy: Strategy::Ucs, ..Options::default() })
            .unwrap()
            .outcome
        {
            Outcome::Solved(solution) => Some(solution.cost),
            _ => None,
        };
        for heuristic in ["manhattan", "pdb"] {
            with_task(
                &model,
                &Options { heuristic: Some(heuristic.to_owned()), ..Options::default() },
                |task| {
                    let meter = &mut Meter::new(task.budget.clone());
                    if let Some(attempt) = task.follow_mover(task.wanted_heuristic().unwrap(), meter) {
                        let answer = task.confirm(task.answer_from(attempt, meter).unwrap()).unwrap();
                        followed += usize::from(settles(&answer.outcome, least_cost, &text));
                    }
                },
            );
        }
    }
    assert!(followed >= 30, "{followed}");
}
