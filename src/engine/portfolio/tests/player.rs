//! Macro moves, the projection, landmarks and width search, alone and combined, against a search of every state.

use std::sync::LazyLock;

use super::adventures::MECHANICS;
use super::experts::{Case, cases, hold_parts_to_plain_search, hold_to_plain_search, options};
use super::families::Dice;
use super::{model, settles, solve, solve_by, with_request};
use crate::engine::experts::player;
use crate::engine::solver::{Options, Prune, Strategy};

static ADVENTURES: LazyLock<Vec<Case>> = LazyLock::new(|| cases(Dice::adventure, 900));

#[test]
fn every_mechanic_is_in_some_game_that_can_be_won() {
    for (things, rules) in MECHANICS {
        let has_it = |case: &&Case| case.text.contains(rules) && case.least_cost() > Some(0);
        assert!(ADVENTURES.iter().filter(has_it).count() >= 2, "{things} {rules}");
    }
}

#[test]
fn each_part_finds_the_cheapest_alone_and_with_the_others() {
    let mut settled = [0; 16];
    for (variety, case @ Case { text, model, .. }) in ADVENTURES.iter().enumerate() {
        for switches in [15, variety % 15] {
            let [macros, projection, landmarks, counters] = [1, 2, 4, 8].map(|bit| switches & bit != 0);
            let prune = Prune {
                macros,
                projection,
                landmarks,
                counters,
                tokens: counters && variety % 2 == 0,
                ..Prune::NONE
            };
            let options = Options { prune: Some(prune), ..options(variety) };
            let answer = solve_by(player::EXPERT.method, model, &options).unwrap();
            settled[switches] += usize::from(settles(&answer, case.least_cost(), text));
            assert!(settles(&solve(model, &options).unwrap(), case.least_cost(), text), "{text}");
        }
    }
    // With none of the first three, the expert is switched off.
    assert!(
        settled.iter().enumerate().all(|(switches, &count)| count >= 15 || switches % 8 == 0),
        "{settled:?}"
    );
    assert!(4 * settled[15] >= 3 * ADVENTURES.len(), "{settled:?} of {}", ADVENTURES.len());
}

#[test]
fn the_bounds_and_the_freeze_test_hold_in_every_state() {
    let [informed, frozen, _] = hold_parts_to_plain_search(&ADVENTURES[..400], &player::EXPERT);
    assert!(informed >= 50 && frozen >= 50, "{informed}, {frozen}");
}

#[test]
fn goals_that_only_count_things_have_a_bound_that_holds_in_every_state() {
    let snowfields = cases(Dice::snowfield, 200);
    let [informed, ..] = hold_parts_to_plain_search(&snowfields, &player::EXPERT);
    assert!(informed >= 15, "{informed}");
    hold_to_plain_search(&snowfields, &player::EXPERT, true, [15, 15]);
}

#[test]
fn other_spellings_and_other_families_are_solved_alike() {
    hold_to_plain_search(&cases(Dice::spelled_adventure, 100), &player::EXPERT, true, [5, 20]);
    hold_to_plain_search(&cases(Dice::warehouse, 150), &player::EXPERT, true, [15, 15]);
}

#[test]
fn width_search_finds_a_solution_just_if_there_is_one() {
    let others = [Dice::sliders, Dice::tubes, Dice::vanishing].map(|family| cases(family, 20));
    for (variety, case) in ADVENTURES.iter().step_by(3).chain(others.iter().flatten()).enumerate() {
        let prune = if variety % 2 == 0 { Prune::ALL } else { Prune::NONE };
        let options = Options { strategy: Strategy::Bfws, prune: Some(prune), ..options(variety) };
        let answer = solve(&case.model, &options).unwrap();
        assert_eq!(answer.solution().is_some(), case.least_cost().is_some(), "{}", case.text);
        assert_eq!(answer.strategy, Strategy::Bfws);
        settles(&answer, case.least_cost(), &case.text);
    }
}

/// The bound at the start.
fn bound(text: &str) -> Option<u64> {
    let model = model(&format!("alias . = _ on target\nrule walk (any): @_ -> _@\n{text}")).unwrap();
    with_request(&model, &options(0), |request| {
        (player::EXPERT.parts)(request).unwrap().bound.unwrap().1(&model.start)
    })
}

#[test]
fn a_key_behind_the_player_is_a_landmark() {
    // Two steps to the key, and six from there to the exit.
    let rules = "counter keys in 0..1 = 0\nrule take (any): @k -> _@ do keys = 1\nrule open (any): @D -> _@ do keys = keys - 1";
    assert_eq!(bound(&format!("start k_@_D_.\n{rules}\ngoal all ? except @ at target")), Some(8));
}

#[test]
fn coins_that_a_counter_asks_for_are_landmarks() {
    let rules = "counter got in 0..2 = 0\nrule take (any): @c -> _@ do got = got + 1";
    assert_eq!(bound(&format!("start c__@__c.\n{rules}\ngoal when got == 2")), Some(9));
}

#[test]
fn a_sliding_box_keeps_its_direction_in_the_projection() {
    // One push sends it along the row, and another down the column.
    let rules = "rule push (any): @$_ -> _@M\n  then repeat (ahead): M_ -> _M\n  then: M -> $\ngoal all ? except $ at target";
    assert_eq!(bound(&format!("start _____/@$___/_____/____.\n{rules}")), Some(2));
    assert_eq!(bound(&format!("start @$___/_____/_____/__.__\n{rules}")), None);
}

#[test]
fn things_that_must_meet_are_a_bound_and_things_that_cannot_are_a_dead_end() {
    let rules = "rule push (any): @A_ -> _@A\nrule join (any): @AA -> _@C\ngoal when count(C) == 1";
    // One ball is pushed three cells, and then onto the other.
    assert_eq!(bound(&format!("start @A___A_.\n{rules}")), Some(4));
    assert_eq!(bound(&format!("start @A_#_A_.\n{rules}")), None);
}
