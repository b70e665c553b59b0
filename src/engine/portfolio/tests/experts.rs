//! Each expert by itself and in the whole portfolio, against a search of every state on the plain model.

use foldhash::HashMap;
use pathfinding::prelude::dijkstra_reach;

use super::families::Dice;
use super::{in_miniature, model, settles, solve, solve_by, with_request};
use crate::engine::analysis::soundness::random_puzzle::ADDITIONS;
use crate::engine::enumerate::count_goal_states;
use crate::engine::experts::exact_cover::Cover;
use crate::engine::experts::{box_pushing, exact_cover, token_matching, trails, vessels};
use crate::engine::heuristic::pairing;
use crate::engine::methods::best_first;
use crate::engine::portfolio::plan::EXPERTS;
use crate::engine::solver::expert::Expert;
use crate::engine::solver::{Options, Prune, Strategy};
use crate::engine::successors::WideState;
use crate::language::model::{Cost, Model, State};

const MAX_STATES: usize = 2500;

pub struct Case {
    pub text: String,
    pub model: Model,
    /// The cost of reaching each goal state.
    pub goals: HashMap<State, Cost>,
}

impl Case {
    pub fn least_cost(&self) -> Option<Cost> {
        self.goals.values().copied().min()
    }
}

/// Those of so many that compile, and are small enough.
pub fn cases(family: impl Fn(&mut Dice) -> String, count: u64) -> Vec<Case> {
    let case = |seed| {
        let text = family(&mut Dice::new(seed));
        let model = model(&text)?;
        let successors =
            |state: &State| model.successors(state).unwrap().into_iter().map(|(_, next, cost)| (next, cost));
        let reached: Vec<_> = dijkstra_reach(&model.start, successors).take(MAX_STATES + 1).collect();
        if reached.len() > MAX_STATES {
            return None;
        }
        let goals = reached
            .into_iter()
            .filter(|item| model.is_goal(&item.node).unwrap())
            .map(|item| (item.node, item.total_cost))
            .collect();
        Some(Case { text, model, goals })
    };
    (0..count).filter_map(case).collect()
}

/// The least cost from each reachable state that has a way to a goal, by Dijkstra's algorithm on the reversed moves.
fn costs_to_goal(model: &Model) -> HashMap<State, Cost> {
    // `None` stands for all the goals together.
    let mut predecessors: HashMap<Option<State>, Vec<(Option<State>, Cost)>> = HashMap::default();
    let successors =
        |state: &State| model.successors(state).unwrap().into_iter().map(|(_, next, cost)| (next, cost));
    for state in dijkstra_reach(&model.start, successors).map(|item| item.node) {
        for (next, cost) in successors(&state) {
            predecessors.entry(Some(next)).or_default().push((Some(state.clone()), cost));
        }
        if model.is_goal(&state).unwrap() {
            predecessors.entry(None).or_default().push((Some(state), 0));
        }
    }
    let backward = dijkstra_reach(&None, |state| predecessors.get(state).cloned().unwrap_or_default());
    backward.filter_map(|item| Some((item.node?, item.total_cost))).collect()
}

pub fn options(variety: usize) -> Options {
    let mut options = in_miniature(variety);
    options.effort.small_puzzle_states = 0.0;
    options.effort.first_restart = 2;
    options.limits.max_states = None;
    options.prune = Some(Prune { invariants: variety.is_multiple_of(5), ..Prune::ALL });
    options
}

/// The expert must solve and refute at least so many, and its first companion must solve most of those.
pub fn hold_to_plain_search(cases: &[Case], expert: &Expert, tries_finder: bool, least: [usize; 2]) {
    let finder = tries_finder.then(|| expert.companions[0].1);
    let mut settled = [0, 0];
    let mut found = 0;
    for (variety, case @ Case { text, model, .. }) in cases.iter().enumerate() {
        let options = options(variety);
        let truth = case.least_cost();
        let answer = solve_by(expert.method, model, &options).unwrap();
        if !settles(&answer, truth, text) {
            assert_eq!(answer.stats.generated, 0, "it neither declined nor settled\n{text}");
            continue;
        }
        settled[usize::from(truth.is_none())] += 1;
        assert!(settles(&solve(model, &options).unwrap(), truth, text), "{text}");
        let weighted = solve(model, &Options { weight: Some(2.0), ..options.clone() }).unwrap();
        settles(&weighted, truth, text);
        match (truth, weighted.solution()) {
            (Some(least), Some(solution)) => assert!(solution.cost <= 2 * least, "{text}"),
            (least, _) => assert!(least.is_none() && !weighted.is_open(), "{weighted:?}\n{text}"),
        }
        if let Some(finder) = finder {
            let answer = solve_by(finder, model, &Options { any: true, ..options }).unwrap();
            settles(&answer, truth, text);
            found += usize::from(answer.solution().is_some());
        }
    }
    assert!(settled[0] >= least[0] && settled[1] >= least[1], "{settled:?} of {}", cases.len());
    assert!(finder.is_none() || 10 * found >= 8 * settled[0], "the finder solved {found} of {}", settled[0]);
}

#[test]
fn exact_cover_finds_the_cheapest_and_counts_every_goal_state() {
    let cases = cases(Dice::filling, 400);
    hold_to_plain_search(&cases, &exact_cover::EXPERT, false, [50, 30]);
    let mut counted = 0;
    for Case { text, model, goals } in &cases {
        with_request(model, &options(0), |request| {
            if Cover::of(&request.facts).unwrap().is_ok_and(|cover| !cover.has_extras) {
                assert_eq!(count_goal_states(request).unwrap(), Ok(goals.len() as u64), "{text}");
                counted += usize::from(goals.len() > 1);
            }
        });
    }
    assert!(counted >= 30, "{counted}");
}

#[test]
fn box_pushing_finds_the_cheapest() {
    hold_to_plain_search(&cases(Dice::warehouse, 600), &box_pushing::EXPERT, true, [60, 60]);
}

#[test]
fn box_pushing_sees_through_other_spellings() {
    hold_to_plain_search(&cases(Dice::spelled_warehouse, 120), &box_pushing::EXPERT, false, [5, 5]);
}

#[test]
fn matched_tokens_find_the_cheapest() {
    hold_to_plain_search(&cases(Dice::sliders, 250), &token_matching::EXPERT, true, [60, 8]);
}

#[test]
fn sorted_vessels_find_the_cheapest() {
    hold_to_plain_search(&cases(Dice::tubes, 120), &vessels::EXPERT, true, [40, 2]);
}

#[test]
fn trails_find_the_cheapest() {
    hold_to_plain_search(&cases(Dice::trails, 500), &trails::EXPERT, true, [30, 30]);
}

#[test]
fn no_expert_overlooks_a_changing_mark_or_a_global_condition() {
    let families = [
        Dice::filling,
        Dice::warehouse,
        Dice::adventure,
        Dice::sliders,
        Dice::tubes,
        Dice::trails,
        Dice::vanishing,
    ];
    for addition in ADDITIONS {
        let mut tried = 0;
        for family in families {
            for (variety, case) in
                cases(|dice| format!("{}\n{addition}\n", family(dice)), 8).iter().enumerate()
            {
                let answer = solve(&case.model, &options(variety)).unwrap();
                assert!(settles(&answer, case.least_cost(), &case.text), "{}", case.text);
                tried += 1;
            }
        }
        assert!(tried >= 10, "only {tried} puzzles took {addition}");
    }
}

#[test]
fn pairing_never_overestimates() {
    let mut informed = 0;
    for (variety, case) in cases(Dice::vanishing, 250).iter().enumerate() {
        let options = options(variety);
        let true_costs = costs_to_goal(&case.model);
        with_request(&case.model, &options, |request| {
            let Some(bound) = pairing::bound::<WideState>(&request.facts) else { return };
            for (state, &true_cost) in &true_costs {
                let estimate = bound.of(&request.facts.layout().pack(state));
                assert!(
                    estimate.is_some_and(|it| it <= true_cost),
                    "{estimate:?} in {state:?}\n{}",
                    case.text
                );
            }
            informed +=
                usize::from(bound.of(&request.facts.start()) > Some(1) && case.least_cost().is_some());
        });
        let answer = solve_by(&best_first::AStar(&[]), &case.model, &options).unwrap();
        assert!(settles(&answer, case.least_cost(), &case.text), "{}", case.text);
    }
    assert!(informed >= 10, "{informed}");
}

#[test]
fn like_symbols_are_exchanged_alone_and_with_mirror_images() {
    let mut merged = [0, 0];
    for case in cases(Dice::lettered, 100) {
        for (symmetry, merged) in [false, true].into_iter().zip(&mut merged) {
            let visited = [false, true].map(|exchange| {
                let prune = Prune { symmetry, exchange, pagoda: symmetry, ..Prune::NONE };
                let options = Options { prune: Some(prune), strategy: Strategy::Ucs, ..Options::default() };
                let answer = solve(&case.model, &options).unwrap();
                assert!(settles(&answer, case.least_cost(), &case.text), "{}", case.text);
                answer.stats.visited
            });
            *merged += usize::from(visited[1] < visited[0]);
        }
    }
    assert!(merged.iter().all(|&merged| merged >= 15), "{merged:?}");
}

/// Holds each part against the true cost from every state, and then the general A* that uses them against the least cost.
/// Gives the number of puzzles in which the bound said something, a dead end was found, and a state had another form.
pub fn hold_parts_to_plain_search(cases: &[Case], expert: &Expert) -> [usize; 3] {
    let mut used = [0; 3];
    for (variety, case @ Case { text, model, .. }) in cases.iter().enumerate() {
        let true_costs = costs_to_goal(model);
        let successors =
            |state: &State| model.successors(state).unwrap().into_iter().map(|(_, next, cost)| (next, cost));
        let states: Vec<State> = dijkstra_reach(&model.start, successors).map(|item| item.node).collect();
        let has_parts = with_request(model, &options(variety), |request| {
            let Some(parts) = (expert.parts)(request) else { return false };
            let (_, bound) = parts.bound.expect("every expert with parts has a bound");
            let mut is_used = [false; 3];
            for state in &states {
                let is_dead = parts.dead_ends.iter().any(|is_dead| is_dead(state));
                if let Some(&true_cost) = true_costs.get(state) {
                    assert!(!is_dead && bound(state).is_some_and(|h| h <= true_cost), "{state:?}\n{text}");
                    is_used[0] |= bound(state) > Some(1);
                }
                is_used[1] |= is_dead;
                is_used[2] |= parts.canonical_form.as_ref().is_some_and(|form| form(state) != *state);
            }
            for (count, is_used) in used.iter_mut().zip(is_used) {
                *count += usize::from(is_used);
            }
            true
        });
        if has_parts {
            let answer = solve_by(&best_first::AStar(EXPERTS), model, &options(variety)).unwrap();
            assert!(settles(&answer, case.least_cost(), text), "{text}");
        }
    }
    used
}

#[test]
fn the_parts_of_each_expert_are_sound_without_it() {
    type Family = fn(&mut Dice) -> String;
    let families: [(Family, u64, &Expert, [usize; 3]); 5] = [
        (Dice::warehouse, 200, &box_pushing::EXPERT, [5, 10, 0]),
        (Dice::spelled_warehouse, 80, &box_pushing::EXPERT, [1, 1, 0]),
        (Dice::sliders, 60, &token_matching::EXPERT, [10, 0, 0]),
        (Dice::trails, 150, &trails::EXPERT, [10, 10, 0]),
        (Dice::tubes, 40, &vessels::EXPERT, [5, 0, 5]),
    ];
    for (family, count, expert, least) in families {
        let used = hold_parts_to_plain_search(&cases(family, count), expert);
        assert!(
            used.iter().zip(least).all(|(used, least)| *used >= least),
            "{}: {used:?}",
            expert.method.name()
        );
    }
}

#[test]
fn the_general_search_keeps_an_experts_bound_under_a_depth_limit() {
    let text = "start\n  @ _ _ _\n  _ $ $ _\n  _ _ _ _\ngoal all ? except $ at (3, 1) (1, 2)\n\
                rule walk (any): @_ -> _@\nrule push (any): @$_ -> _@$";
    let mut options = options(1);
    options.limits.max_depth = Some(20);
    options.effort.tables.percent = 0;
    options.effort.tables.credit = 0;
    let answer = solve_by(&best_first::AStar(EXPERTS), &model(text).unwrap(), &options).unwrap();
    // Step right, push one box down, and push the other right.
    assert!(settles(&answer, Some(3), &text));
    assert_eq!(answer.heuristic.as_deref(), Some("matching"));
}
