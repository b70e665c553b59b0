//! The checker that allows any ties, held against the engine's own searches.

use std::ops::ControlFlow;

use itertools::{Itertools, iproduct};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Scheme, Verdict, mark};
use crate::app::import::answer_sheet::{Reader, Section};
use crate::app::puzzle::Puzzle;
use crate::engine::analysis::soundness::graph::graphs;
use crate::engine::budget::{Limit, Limits};
use crate::engine::search::{GoalTest, Repeats, Ties};
use crate::engine::solver::{Event, Options, Outcome, Strategy};
use crate::language::compile::Setup;

const MAX_STEPS: usize = 60;

#[test]
fn every_trace_of_the_engine_is_right_and_no_shorter_or_longer_one_is() {
    use Strategy::*;
    let ways = iproduct!(
        [Bfs, Dfs, Ucs, Greedy, AStar, Backtrack, Iddfs, IdaStar],
        [Repeats::Reopen, Repeats::Closed, Repeats::Tree, Repeats::Stale, Repeats::First, Repeats::Path],
        [GoalTest::Expand, GoalTest::Generate],
        [Ties::Deepest, Ties::Fifo, Ties::Alphabetical, Ties::Cheapest],
        [None, Some(3)]
    );
    let small = graphs()
        .iter()
        .filter(|graph| (4..40).contains(&graph.states.len()) && graph.least_cost() != Some(0));
    let puzzles = small
        .map(|graph| Puzzle::compile("random", &graph.to_string(), &Setup::default()).unwrap())
        .collect_vec();
    let mut marked = 0;
    for ((strategy, repeats, goal_test, ties, max_depth), puzzle) in
        ways.cycle().take(1536).zip(puzzles.iter().cycle())
    {
        let limits = Limits { max_depth, max_states: Some(500), ..Limits::default() };
        let options = Options { strategy, repeats, goal_test, ties, limits, ..Options::default() };
        let mut states = Vec::new();
        let watched = puzzle.watch(&options, &mut |event| {
            if let Event::Step(step) = event {
                states.push(step.taken.state);
            }
            if states.len() < MAX_STEPS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let has_ended =
            watched.is_ok_and(|answer| !matches!(answer.outcome, Outcome::Stopped(Limit::States)));
        if !has_ended || states.len() == MAX_STEPS {
            continue;
        }
        // A list of states cannot say which of a state's two entries greedy search took.
        let may_take_stale_first =
            (strategy, repeats) == (Greedy, Repeats::Stale) && matches!(ties, Ties::Deepest | Ties::Fifo);
        let needs_ties =
            may_take_stale_first || (max_depth.is_some() && matches!(strategy, Ucs | Greedy | AStar));
        for fixes_ties in [true, needs_ties] {
            let slip = |states: &[_]| {
                let answer = Section { states: states.to_vec(), ..Section::default() };
                match mark(puzzle, &options, Scheme { fixes_ties, ..Scheme::default() }, &answer).unwrap() {
                    Verdict::Right => None,
                    Verdict::Wrong { step: Some(step), .. } => Some(step),
                    other => panic!("{other:?}"),
                }
            };
            let steps = states.len();
            let slips =
                [slip(&states), slip(&states[..steps - 1]), slip(&[&states[..], &states[..1]].concat())];
            assert_eq!(slips, [None, Some(steps), Some(steps + 1)], "{options:?}{}", puzzle.source().text);
        }
        marked += 1;
    }
    assert!(marked >= 600, "{marked}");
}

#[test]
fn a_right_answer_stays_right_under_any_title_and_no_sheet_is_too_odd_to_read() {
    const SCRAPS: [&str; 24] = [
        "A*", "bfs", "Q1", "é", "İ", "\u{2217}", "(", ")", ":", "=", ",", ";", ".", " ", "\n", "#", "-", "S",
        "f", "7", "path", "and", "Name", "→",
    ];
    let rules = "graph\n  S -> A\n  A -> G\nstart S\ngoal G\n";
    let puzzle = Puzzle::compile("line", rules, &Setup::default()).unwrap();
    let reader = Reader::new(&puzzle.model);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..3000 {
        let scribble = (0..8).map(|_| SCRAPS[random.random_range(..SCRAPS.len())]).join("");
        let sections = reader.sections(&format!("{scribble}\nucs: S A G"));
        let ucs = sections.iter().find(|section| section.strategy == Some(Strategy::Ucs)).unwrap();
        assert_eq!((&ucs.unread, ucs.states.len()), (&None, 3), "{scribble}");
    }
}
