//! Boards whose moves are too many to write out.

use serde_json::json;

use crate::folder::Folder;

/// An empty room of 520 by 520, with the walker and the dot in opposite corners and a wall down the middle.
fn room(gap_in_wall: bool) -> Folder {
    const SIDE: usize = 520;
    let mut rows = vec![format!("%{0}%{0}%", " ".repeat(SIDE / 2)); SIDE];
    rows[0].replace_range(1..2, "P");
    rows[SIDE - 1].replace_range(SIDE + 1..SIDE + 2, ".");
    if gap_in_wall {
        rows[7].replace_range(SIDE / 2 + 1..SIDE / 2 + 2, " ");
    }
    let wall = "%".repeat(SIDE + 3);
    let folder = Folder::new();
    folder.write("room.lay", format!("{wall}\n{}\n{wall}\n", rows.join("\n")));
    folder
}

const MAZE: &str = "maze --levels room.lay --level 1";

#[test]
fn a_large_maze_is_solved_and_its_moves_are_verified() {
    let folder = room(true);
    let result = folder.run(&format!("{MAZE} --format json --no-path")).exits(0);
    assert_eq!((&result.json()["length"], &result.json()["optimal"]), (&json!(520 + 519), &json!(true)));
    folder.write("result.json", &result.stdout).run(&format!("verify {MAZE} result.json")).exits(0);
    let line = folder.run(&format!("{MAZE} --format moves")).exits(0).stdout;
    assert_eq!((line.matches('r').count(), line.matches('d').count()), (520, 519));
    folder.write("moves.txt", format!("u{line}")).run(&format!("verify {MAZE} moves.txt")).exits(1);
}

#[test]
fn a_large_maze_without_a_way_is_unsolvable() {
    let result = room(false).run(&format!("{MAZE} --format json --memory-limit 300M")).exits(1).json();
    assert_eq!(result["stats"]["visited"], json!(260 * 520));
}

#[test]
fn a_large_maze_is_explored_and_explained_without_its_moves() {
    let folder = room(false);
    let census = folder.run(&format!("explore {MAZE} --format json --memory-limit 300M")).exits(0).json();
    assert_eq!((&census["states"], &census["goal_states"]), (&json!(260 * 520), &json!(0)));
    assert_eq!(census["layers"].as_array().unwrap().len(), 260 + 519);
    let explained = folder.run(&format!("explain {MAZE} --memory-limit 300M")).exits(0).stdout;
    assert!(explained.contains("bit planes"), "{explained}");
}

#[test]
fn what_needs_every_move_is_refused() {
    let folder = room(true);
    for line in [
        format!("explore {MAZE} --count-solutions"),
        format!("explore {MAZE} --dot graph.dot"),
        format!("{MAZE} --strategy bidirectional"),
        format!("check {MAZE} --moves"),
    ] {
        folder.run(&line).refuses("moves written out");
    }
}
