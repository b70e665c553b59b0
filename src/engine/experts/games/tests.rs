//! Holds the search over walks against a plain search of the model, with its shortcuts and without.

use foldhash::HashSet;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::search::WalkSearch;
use super::slice::slice;
use crate::engine::budget::{Budget, Stats};
use crate::engine::portfolio::tests::{solve_by, with_request};
use crate::engine::search::Meter;
use crate::engine::solver::{Options, Outcome};
use crate::engine::successors::random_games::{Author, HEAD, compile};
use crate::language::model::Model;
use crate::language::model::turn::Movement;

/// Whether a game can be won. `None` if it has many states, or a turn that never ends.
fn can_be_won(model: &Model) -> Option<bool> {
    let mut waiting = vec![model.start.clone()];
    let mut seen = HashSet::from_iter(waiting.clone());
    let mut is_won = false;
    while let Some(state) = waiting.pop() {
        is_won |= model.is_goal(&state).ok()?;
        let children = model.successors(&state).ok()?.into_iter().map(|(_, child, _)| child);
        waiting.extend(children.filter(|child| seen.insert(child.clone())));
        if seen.len() > 300 {
            return None;
        }
    }
    Some(is_won)
}

fn search(model: &Model, takes_shortcuts: bool) -> (Option<Vec<Movement>>, Stats) {
    let budget = with_request(model, &Options::default(), |request| Budget::clone(&request.facts.budget));
    let (level, keys) = (model.game().unwrap(), Movement::KEYS[..model.moves.len()].to_vec());
    let mut search = WalkSearch::new(level, &model.start, keys, takes_shortcuts, &budget).unwrap();
    let mut meter = Meter::new(budget);
    (search.resume(&mut meter).unwrap(), meter.stats)
}

/// The portfolio replays what it reports.
fn is_solved(model: &Model) -> bool {
    let answer = solve_by(&super::OverWalks, model, &Options { any: true, ..Options::default() });
    answer.is_some_and(|answer| matches!(answer.outcome, Outcome::Solved(_)))
}

#[test]
fn a_small_game_is_solved_just_if_it_can_be_won() {
    let mut counts = [0, 0];
    for seed in 0..250 {
        let text = Author(ChaCha8Rng::seed_from_u64(seed)).game(4);
        let Some(model) = compile(&text) else { continue };
        let Some(can_be_won) = can_be_won(&model) else { continue };
        assert_eq!(search(&model, false).0.is_some(), can_be_won, "without shortcuts, in\n{text}");
        assert_eq!(is_solved(&model), can_be_won, "in\n{text}");
        counts[usize::from(can_be_won)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 30), "{counts:?}");
}

#[test]
fn predicted_steps_reach_the_same_states_with_far_fewer_keys() {
    let level = "P.....\n..A...\n...A..\n.#....\n......";
    let rules = "[ > Player | A ] -> [ > Player | > A ]";
    let model = compile(&format!("{HEAD}rules\n{rules}\nwinconditions\nsome B\nlevels\n{level}\n")).unwrap();
    let [(_, played), (_, predicted)] = [false, true].map(|takes_shortcuts| search(&model, takes_shortcuts));
    assert_eq!(predicted.expanded, played.expanded);
    assert!(2 * predicted.generated < played.generated, "{predicted:?} and {played:?}");
}

#[test]
fn a_game_that_its_slice_cannot_win_is_solved_all_the_same() {
    // The player is stationary only in a turn that the paint brings about.
    let rules = "[ stationary Player | B ] -> win\nlate [ Player no C ] -> [ Player C ] again";
    let model = compile(&format!("noaction\n{HEAD}rules\n{rules}\nwinconditions\nlevels\nP..B\n")).unwrap();
    let level = model.game().unwrap();
    assert!(slice(level, &model.start).program.rules.len() < level.program.rules.len());
    assert_eq!(search(&model, true).0, None);
    assert!(is_solved(&model));
}
