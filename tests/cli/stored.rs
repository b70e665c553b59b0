//! What users stored with a release still opens. Each folder of fixtures was written by one release, and is never edited.

use std::path::Path;

use serde_json::Value;

use crate::folder::{Folder, Ran, names_in, repository};

const RELEASES: [&str; 2] = ["tests/fixtures/v1", "tests/fixtures/levels-v1"];

/// It has results only of the puzzles that came with changing marks, lists and hexagons.
const VARIANTS: &str = "tests/fixtures/variants-v1";

/// The least cost is not proved again, since other tests do that and it takes long for the hardest puzzles.
fn verify(fixtures: &Path, puzzle: &str, result: &str) -> Ran {
    let line = format!("verify {puzzle} {result} --replay-only");
    Folder::new().command(line.split(' ')).current_dir(fixtures).output().unwrap().into()
}

#[test]
fn stored_rule_files_boards_packs_and_results_still_open() {
    for fixtures in RELEASES.map(repository) {
        let cases = std::fs::read_to_string(fixtures.join("cases.txt")).unwrap();
        for (name, puzzle) in cases.lines().map(|case| case.split_once(' ').unwrap()) {
            for format in ["json", "ron"] {
                verify(&fixtures, puzzle, &format!("results/{name}.{format}")).exits(0).prints("Valid");
            }
        }
    }
}

#[test]
fn a_stored_result_of_each_bundled_puzzle_still_holds_for_that_puzzle() {
    let mut without_result = names_in(&repository("rules"));
    for fixtures in RELEASES.into_iter().chain([VARIANTS]).map(repository) {
        for file in names_in(&fixtures.join("gallery")) {
            without_result.retain(|name| *name != file.replace(".json", ".pz"));
            let path = format!("gallery/{file}");
            let result: Value =
                serde_json::from_slice(&std::fs::read(fixtures.join(&path)).unwrap()).unwrap();
            let ran = verify(&fixtures, file.trim_end_matches(".json"), &path);
            if result["outcome"] == "stopped" {
                ran.refuses("stopped");
            } else {
                ran.exits(0).prints("Valid");
            }
        }
    }
    assert_eq!(without_result, ["README.md"]);
}
