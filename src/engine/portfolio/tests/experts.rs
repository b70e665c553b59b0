//! Each expert by itself and in the whole portfolio, against a search of every state on the plain model.

use foldhash::HashMap;
use pathfinding::prelude::dijkstra_reach;

use super::families::Dice;
use super::{in_miniature, model, settles, solve, solve_by, with_request};
use crate::engine::enumerate::count_goal_states;
use crate::engine::experts::box_pushing::feature_space;
use crate::engine::experts::exact_cover::solver as cover;
use crate::engine::experts::trails::restarts;
use crate::engine::heuristic::pairing;
use crate::engine::methods::best_first;
use crate::engine::methods::expert_search::{Expert, Hasty};
use crate::engine::solver::method::Method;
use crate::engine::solver::{Options, Prune, Strategy};
use crate::engine::successors::Wide;
use crate::language::model::{Cost, Model, State};

const MOST_STATES: usize = 2500;

struct Case {
    text: String,
    model: Model,
    /// The cost of reaching each goal state.
    goals: HashMap<State, Cost>,
}

impl Case {
    fn least_cost(&self) -> Option<Cost> {
        self.goals.values().copied().min()
    }
}

/// Those of so many that compile, and are small enough.
fn cases(family: fn(&mut Dice) -> String, count: u64) -> Vec<Case> {
    let case = |seed| {
        let text = family(&mut Dice::new(seed));
        let model = model(&text)?;
        let successors =
            |state: &State| model.successors(state).unwrap().into_iter().map(|(_, next, cost)| (next, cost));
        let reached: Vec<_> = dijkstra_reach(&model.start, successors).take(MOST_STATES + 1).collect();
        (reached.len() <= MOST_STATES).then_some(())?;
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

fn options(variety: usize) -> Options {
    let mut options = in_miniature(variety);
    options.effort.trifling_states = 0.0;
    options.effort.first_restart = 2;
    options.limits.max_states = None;
    options.prune = Some(Prune { invariants: variety.is_multiple_of(5), ..Prune::ALL });
    options
}

/// The expert must solve and refute at least so many, and the finder must solve all that it takes on.
fn hold_to_plain_search(
    cases: &[Case],
    expert: &'static dyn Method,
    finder: Option<&'static dyn Method>,
    least: [usize; 2],
) {
    let mut settled = [0, 0];
    let mut found = 0;
    for (variety, case @ Case { text, model, .. }) in cases.iter().enumerate() {
        let options = options(variety);
        let truth = case.least_cost();
        let answer = solve_by(expert, model, &options).unwrap();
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
    hold_to_plain_search(&cases, &cover::ExactCover, None, [50, 30]);
    let mut counted = 0;
    for Case { text, model, goals } in &cases {
        with_request(model, &options(0), |request| {
            if request.facts.cover().unwrap().is_ok_and(|cover| !cover.has_extras) {
                assert_eq!(count_goal_states(request).unwrap(), Ok(goals.len() as u64), "{text}");
                counted += usize::from(goals.len() > 1);
            }
        });
    }
    assert!(counted >= 30, "{counted}");
}

#[test]
fn folded_walks_find_the_cheapest() {
    hold_to_plain_search(
        &cases(Dice::warehouse, 600),
        &Expert::Walks,
        Some(&feature_space::FeatureSearch),
        [60, 60],
    );
}

#[test]
fn folded_walks_see_through_other_spellings() {
    hold_to_plain_search(&cases(Dice::spelled_warehouse, 120), &Expert::Walks, None, [5, 5]);
}

#[test]
fn matched_tokens_find_the_cheapest() {
    hold_to_plain_search(&cases(Dice::sliders, 250), &Expert::Slides, Some(&Hasty(Expert::Slides)), [60, 8]);
}

#[test]
fn sorted_vessels_find_the_cheapest() {
    hold_to_plain_search(&cases(Dice::tubes, 120), &Expert::Vessels, Some(&Hasty(Expert::Vessels)), [40, 2]);
}

#[test]
fn trails_find_the_cheapest() {
    hold_to_plain_search(&cases(Dice::trails, 500), &Expert::Trails, Some(&restarts::Probes), [50, 50]);
}

#[test]
fn pairing_never_overestimates() {
    let mut informed = 0;
    for (variety, case) in cases(Dice::vanishing, 250).iter().enumerate() {
        let options = options(variety);
        let true_costs = costs_to_goal(&case.model);
        with_request(&case.model, &options, |request| {
            let Some(bound) = pairing::bound::<Wide>(&request.facts) else { return };
            for (state, &true_cost) in &true_costs {
                let estimate = bound.of(&request.facts.layout.pack(state));
                assert!(
                    estimate.is_some_and(|it| it <= true_cost),
                    "{estimate:?} in {state:?}\n{}",
                    case.text
                );
            }
            informed +=
                usize::from(bound.of(&request.facts.start()) > Some(1) && case.least_cost().is_some());
        });
        let answer = solve_by(&best_first::Cheapest, &case.model, &options).unwrap();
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
