//! A lifted puzzle on bit planes makes the same moves as the ground model, and has the same answers.

use std::sync::Arc;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{model, settles, solve, with_request};
use crate::engine::search::Space;
use crate::engine::solver::spaces::SparseSpace;
use crate::engine::solver::{Options, Outcome, Prune, Strategy};
use crate::language::compile::{Setup, compile};
use crate::language::error::SourceText;
use crate::language::model::{Cost, Model, MoveId, State};

fn lifted(text: &str) -> Model {
    let setup = Setup { lifts_any_board: true, ..Setup::default() };
    compile(&Arc::new(SourceText::new("test", text)), &setup).expect(text).0
}

const RULES: [&str; 14] = [
    "(any): 1 _ -> _ 1",
    "(any): 1 2 _ -> _ 1 2 cost 2",
    "(any diagonals): 3 [_ 2] -> _ 3 cost height_at(x + dx, y + dy)",
    "(any mirrored): 1 - / _ _ -> _ - / _ 1",
    "(right left): ?a ?b -> ?b ?a if ?a == 3 or ?b == 3",
    "(down up): ?a ?a -> ?a _ if ?a != '_' and count(?a) > 1",
    "(left): 1 ? ? do reverse",
    "(any): 1 (_ off wet) -> (_ on wet) 1",
    "(any): 3 (_ on rock) -> _ 3 cost 3",
    "(any): 2 -> 3 if (x + y) % 3 == n do n = n + 1",
    "(up) for ?d in [1 2], k in 1..2: ?d _{k} -> _{k} ?d cost k",
    ": if n > 0 do n = n - 1 cost 2 / (n - 3) + 2",
    "(right): [not _] _ do rotate 1",
    "(any): 1 _ -> _ 1 if count(2 at row) > 0",
];

const STEPS: [&str; 8] = [
    "(down): 2 _ -> _ 2",
    "(ahead): 3 _ -> _ 3 cost 1",
    "(back): 2 ?a -> ?a 2 if ?a != 1 and ?a != 2",
    ": (2 on wet) -> (3 off wet)",
    ": if n > 2 do n = n - 2",
    "all (right down) for ?d in [2 3]: ?d ?d -> _ _ cost 1",
    "all (any): 3 _ -> _ 3",
    "all: (_ on wet) -> (_ off wet) if x == n",
];

const NEVERS: [&str; 4] =
    ["", "never (any): 1 (3 on wet)", "never count(3) > 6", "never: 1 if x == 3 and n == 1"];

const GOALS: [&str; 4] = [
    "goal all ? except 1 at (width - 1, height - 1)",
    "goal: (1 on rock)",
    "goal (any): 2 1 3",
    "goal when count(2) == 0 or n == 3",
];

/// Some boards are wider than a word, and some have rows that straddle words.
fn random_puzzle(random: &mut ChaCha8Rng, sizes: &[(usize, usize)]) -> String {
    let &(width, height) = sizes.choose(random).unwrap();
    let mut cells = vec!["_"; width * height];
    for symbol in ["r", "r", "w", "#", "2", "2", "3"].repeat(1 + cells.len() / 60) {
        let cell = random.random_range(0..cells.len());
        cells[cell] = symbol;
    }
    cells[..4].copy_from_slice(&["1", "_", "2", "3"]);
    let picture = |cells: &[&str]| cells.chunks(width).map(|row| row.join(" ")).join(" / ");
    let heights = cells.iter().map(|_| *["1", "2", "5"].choose(random).unwrap()).collect_vec();
    let mut text = format!(
        "alias r = _ on rock\nalias w = _ on wet\nstart {}\nmap height_at {}\ncounter n in 0..3 = 0\n{}\n{}\n",
        picture(&cells),
        picture(&heights),
        NEVERS.choose(random).unwrap(),
        GOALS.choose(random).unwrap(),
    );
    for number in 0..random.random_range(1..4) {
        text += &format!("rule r{number} {}\n", RULES.choose(random).unwrap());
    }
    for _ in 0..random.random_range(0..4) / 2 {
        let steps = (0..random.random_range(1..3)).map(|_| STEPS.choose(random).unwrap()).join(" else ");
        text += &format!("then {} {steps}\n", ["", "repeat", "repeat 2 times"].choose(random).unwrap());
    }
    text
}

/// Moves are known by their descriptions, since a lifted puzzle numbers them otherwise. `None` stands for a fault.
fn described(
    model: &Model,
    successors: Option<Vec<(MoveId, State, Cost)>>,
) -> Option<Vec<(String, State, Cost)>> {
    Some(successors?.into_iter().map(|(id, state, cost)| (model.describe_move(id), state, cost)).collect())
}

#[test]
fn bit_planes_make_the_moves_of_the_ground_model() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let (mut compared, mut with_follow_ups, mut faults, mut not_lifted) = (0, 0, 0, 0);
    for _ in 0..250 {
        let text = random_puzzle(random, &[(4, 3), (7, 6), (13, 7), (70, 2)]);
        let Some(ground) = model(&text) else { continue };
        let lifted = lifted(&text);
        if !lifted.moves.is_lifted() {
            not_lifted += 1;
            continue;
        }
        compared += 1;
        with_follow_ups += usize::from(lifted.has_follow_ups());
        with_request(&lifted, &Options::default(), |request| {
            let space = SparseSpace::new(request);
            let mut number = space.start();
            for _ in 0..12 {
                let (state, mut edges) = (space.unpack(number), Vec::new());
                assert_eq!(space.is_goal(&number).ok(), ground.is_goal(&state).ok(), "{text}\n{state:?}");
                let on_planes = space.successors(&number, &mut edges).ok();
                let on_planes = on_planes.map(|()| {
                    edges.iter().map(|edge| (edge.by, space.unpack(edge.state), edge.cost)).collect()
                });
                let expected = described(&ground, ground.successors(&state).ok());
                assert_eq!(described(&lifted, on_planes), expected, "{text}\n{state:?}");
                assert_eq!(described(&lifted, lifted.successors(&state).ok()), expected, "{text}\n{state:?}");
                faults += usize::from(expected.is_none());
                let Some(edge) = edges.choose(random).filter(|_| expected.is_some()) else { break };
                number = edge.state;
            }
        });
    }
    let counts = [compared, with_follow_ups, faults, not_lifted];
    assert!(compared >= 120 && with_follow_ups >= 40 && faults >= 2 && not_lifted >= 10, "{counts:?}");
}

#[test]
fn a_lifted_puzzle_has_the_least_cost_of_the_ground_one() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let (mut by_distance, mut unsolvable, mut after_grounding) = (0, 0, 0);
    for _ in 0..200 {
        let text = random_puzzle(random, &[(4, 3), (5, 3)]);
        let Some(ground) = model(&text) else { continue };
        let mut plain = Options {
            strategy: Strategy::Ucs,
            prune: Some(Prune::NONE),
            threads: Some(1),
            ..Options::default()
        };
        plain.limits.max_states = Some(3000);
        let least_cost = match with_request(&ground, &plain, |request| super::schedule::solve(request, None))
            .map(|it| it.outcome)
        {
            Ok(Outcome::Solved(solution)) => Some(solution.cost),
            Ok(Outcome::Unsolvable(_)) => None,
            _ => continue,
        };
        // A fault may lie in a state that only one of the two searches reaches.
        let lifted = lifted(&text);
        if !lifted.moves.is_lifted()
            || text.contains("n - 3")
            || text.contains("repeat ") && lifted.has_follow_ups() && !text.contains("times")
        {
            continue;
        }
        for strategy in [Strategy::Auto, Strategy::Ucs, Strategy::AStar] {
            let answer =
                solve(&lifted, &Options { strategy, threads: Some(1), ..Options::default() }).expect(&text);
            assert!(settles(&answer, least_cost, &text), "{answer:?}\n{text}");
            by_distance += usize::from(answer.heuristic.as_deref() == Some("manhattan"));
            after_grounding += usize::from(
                strategy == Strategy::Auto && answer.stats.generated > 4 * lifted.rewrite_count() as u64,
            );
        }
        unsolvable += usize::from(least_cost.is_none());
    }
    assert!(
        by_distance >= 30 && unsolvable >= 10 && after_grounding >= 5,
        "{by_distance} {unsolvable} {after_grounding}"
    );
}
