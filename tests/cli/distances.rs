//! `generate --distance` gives every board, or says that it does not.

use crate::folder::{Folder, run};

#[test]
fn every_board_comes_from_thousands_of_goal_states() {
    // The start reaches 2 of the 2^11 goal states. One move turns the first light off in each of them.
    let rules = "start 0 1 0 0 0 0 0 0 0 0 0 0\n\
                 goal 1 ? ? ? ? ? ? ? ? ? ? ?\n\
                 rule light: 0 -> 1 if x == 0\n\
                 rule dim: 1 -> 0 if x == 1\n\
                 rule spare: 0 -> 1 if x > 0 and count(1) > 9\n";
    let folder = Folder::new();
    let ran = folder.write("a.pz", rules).run("generate a.pz --distance 0 --format json").exits(0);
    assert_eq!(ran.json().as_array().unwrap().len(), 1 << 11);
}

#[test]
fn goal_states_too_many_to_list_are_no_silent_loss() {
    let rules = "start R _ o{40}\ngoal _ R ?{40}\nrule slide: R_ -> _R\nrule rot: o -> p if count(R) > 1\n";
    let ran = Folder::new().write("a.pz", rules).run("generate a.pz --distance 1").exits(3);
    assert!(ran.stderr.contains("are too many to list"), "{}", ran.stderr);
    ran.prints("R _ o o");
}

#[test]
fn a_range_past_the_farthest_board_says_so() {
    // The 12 boards of this puzzle form a ring.
    let past = run("generate sliding --start '1 2/3 0' --distance 5..9").exits(0);
    assert_eq!(
        (past.stdout.lines().count(), &*past.stderr),
        (3, "No board is more than 6 moves from the goal.\n")
    );
    assert_eq!(run("generate sliding --start '1 2/3 0' --distance 6").exits(0).stderr, "");
}
