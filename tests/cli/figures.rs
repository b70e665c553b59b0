//! Every figure that `generate` and `review` print is true of the level as it is printed or saved.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::folder::{Folder, names_in, repository};

/// A folder with one of the fault files as `a.pz`.
fn with_fault(name: &str) -> Folder {
    with_rules(&std::fs::read_to_string(repository(&format!("tests/fixtures/faults/{name}.pz"))).unwrap())
}

fn with_rules(rules: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a.pz", rules);
    folder
}

fn list(value: Value) -> Vec<Value> {
    value.as_array().unwrap().clone()
}

/// Null if there is no solution, or the start is refused.
fn least_cost(folder: &Folder, start: &str) -> Value {
    let ran = folder.run(&format!("a.pz --start '{start}' --strategy ucs --format json"));
    if ran.code == Some(0) { ran.json()["cost"].clone() } else { Value::Null }
}

/// Solves the pack that a command prints, holds each title against its cost, and counts the levels.
fn check_pack(folder: &Folder, puzzle: &str, flags: &str) -> usize {
    let pack = folder.run(&format!("generate {puzzle} {flags}")).stdout;
    if pack.is_empty() {
        return 0;
    }
    folder.write("pack.txt", &pack);
    let results =
        list(folder.run(&format!("{puzzle} --levels pack.txt --strategy ucs --format json")).json());
    for result in &results {
        let figure = result["title"].as_str().unwrap().split(' ').skip(2).find_map(|word| word.parse().ok());
        assert!(figure.is_some() && figure == result["cost"].as_u64(), "{flags}\n{pack}\n{result}");
    }
    results.len()
}

/// Solves each board that a command lists, and returns them.
fn check_boards(folder: &Folder, flags: &str) -> Vec<Value> {
    let boards = list(folder.run(&format!("generate a.pz {flags} --format json")).json());
    for board in &boards {
        let cost = least_cost(folder, board["start"].as_str().unwrap());
        assert_eq!(cost, board["distance"], "{flags}: {board}\n{}", folder.read("a.pz"));
    }
    boards
}

#[test]
fn a_sorted_goal_is_that_of_the_printed_board() {
    let folder = with_fault("hardest-sorted-goal");
    for flags in ["--hardest", "--distance 2"] {
        let boards = check_boards(&folder, flags);
        assert!(!boards.is_empty() && boards.iter().all(|board| board["start"] != "1 1 1 1"));
    }
    let random = list(folder.run("generate a.pz --random 8 --format json").json());
    assert!(
        random.iter().all(|board| least_cost(&folder, board["start"].as_str().unwrap()).as_u64() > Some(0))
    );
}

#[test]
fn a_design_keeps_a_piece_whole_that_has_no_room_to_slide() {
    let levels = check_boards(&with_fault("design-stuck-piece"), "--design --tries 200 --seed 0 --count 3");
    assert!(!levels.is_empty());
    for level in levels {
        assert_eq!(
            level["start"].as_str().unwrap().replace('A', "_").replace(' ', ""),
            "__#_/____/#__#/_#__"
        );
    }
}

#[test]
fn walls_that_a_condition_keeps_from_sliding_are_separate_pieces() {
    let folder = with_rules(
        "start A_#/___/#__\ngoal all ? except A at (2, 2)\n\
         rule move (any) for ?p in [not _]: if ?p != '#' do slide ?p",
    );
    let review = folder.run("review a.pz --format json").json();
    assert_eq!(review["needless"], json!([{"symbol": "#", "at": [2, 0]}, {"symbol": "#", "at": [0, 2]}]));
}

#[test]
fn no_part_of_a_plank_that_must_be_jumped_is_needless() {
    let review = with_fault("review-stuck-piece").run("review a.pz --format json").exits(0).json();
    assert_eq!((&review["cost"], &review["needless"]), (&json!(5), &json!([])));
}

#[test]
fn a_cost_that_is_read_from_the_board_counts_in_uniqueness() {
    let review = with_fault("review-toll").run("review a.pz --format json").exits(0).json();
    assert_eq!((&review["cost"], &review["unique"]), (&json!(1), &json!(true)));

    // Two rooks leave one place for the third. One rook leaves two ways, at the same tolls.
    let starts = check_boards(&with_fault("unique-toll"), "--unique --count 3");
    assert_eq!(starts.len(), 3);
    assert!(starts.iter().all(|level| level["start"].as_str().unwrap().matches('R').count() == 2));
}

#[test]
fn two_moves_from_one_state_to_the_same_state_count_as_one() {
    let is_unique =
        |folder: Folder| folder.run("review a.pz --format json").exits(0).json()["unique"] == true;
    assert!(is_unique(with_fault("review-same-cells")));
    let twice = [
        "start A___\ngoal ___A\nrule step: A_ -> _A\nrule swap: ?a ?b -> ?b ?a if ?a == 'A'",
        "start 0000\ngoal 1111\nrule one: ? do cycle 0 1 at here\nrule other: ? do cycle 1 0 at here",
        // It has 2^24 covers and as many states, and one solution.
        "start _{24}\ngoal when count(_) == 0\nrule one: _ -> a\nrule other: _ -> a",
    ];
    for rules in twice {
        assert!(is_unique(with_rules(rules)), "{rules}");
    }
    // Two routes round a square stay two, though each move can be made by either rule.
    let square = "start A_/__\ngoal __/_A\nrule one (any): A_ -> _A\nrule other (any): A_ -> _A";
    assert!(!is_unique(with_rules(square)));
}

#[test]
fn a_saved_level_carries_its_params() {
    let folder = Folder::new();
    let flags = "--set walking=0 --design --tries 20 --count 2";
    assert!(check_pack(&folder, "sokoban", flags) > 0);
    let made =
        list(folder.run(&format!("generate sokoban {flags} --out made --format json")).exits(0).json());
    for level in &made {
        let solved = folder.run(&format!("sokoban --board {} --format json", level["file"])).json();
        assert_eq!((&solved["cost"], &level["params"]), (&level["distance"], &json!({"walking": 0})));
    }
    let distances = made.iter().map(|level| level["distance"].as_u64()).sorted().collect_vec();
    for command in ["review", "solve"] {
        let results = list(folder.run(&format!("{command} sokoban --levels made --format json")).json());
        assert_eq!(results.iter().map(|result| result["cost"].as_u64()).sorted().collect_vec(), distances);
    }
    folder.run(&format!("generate sokoban {flags} --out bare --form picture")).refuses("cannot hold");
}

#[test]
fn a_saved_level_carries_its_counters_and_its_goal() {
    let folder = with_rules(
        "param toll = 1\ncounter turn in 0..1 = 0\nstart @___\ngoal ___@\n\
         rule go (left right): @_ -> _@ if turn == 0 do turn = 1 cost toll\nrule rest: do turn = 0\n\
         level\n  _@__\n  param toll = 3\n  goal __@_\n",
    );
    for flags in ["--hardest", "--hardest --level 1", "--hardest --set toll=2 --goal @___"] {
        assert!(check_pack(&folder, "a.pz", flags) > 0);
        for level in
            list(folder.run(&format!("generate a.pz {flags} --out made --format json")).exits(0).json())
        {
            let solved = folder.run(&format!("a.pz --board {} --format json", level["file"])).json();
            assert_eq!(solved["cost"], level["distance"], "{flags}");
        }
    }
    let boards = folder.run("generate eight --goal 123/456/780 --distance 3 --out near --format json").json();
    assert_eq!(folder.run(&format!("eight --board {} --format json", boards[0]["file"])).json()["cost"], 3);
}

#[test]
fn boards_never_replace_other_files() {
    let folder = Folder::new();
    let contents =
        || names_in(&folder.path("made")).iter().map(|name| folder.read(&format!("made/{name}"))).join("");
    folder.run("generate eight --random 2 --seed 1 --out made").exits(0);
    let before = contents();
    folder.run("generate eight --random 2 --seed 1 --out made").exits(0);
    folder.run("generate eight --random 3 --seed 2 --out made").refuses("exists already");
    assert_eq!(contents(), before);
}

/// Rules that take their goal, their pieces or their symbols from the start, and can change what they took.
fn random_rules(random: &mut ChaCha8Rng) -> String {
    let (material, rules) = *[
        ("112_23", "goal sorted\nrule swap (right down): ?a ?b -> ?b ?a\nrule up: 1 -> 2 if x == 0\nrule back: 2 -> 1 if x == 1"),
        ("ABBB__", "goal all ? except A at (2, 1)\nrule move (any) for ?p in [not _]: do slide ?p\nrule swap (any): AB -> BA"),
        ("ABBC__", "goal all ? except A at (2, 1)\nrule move (any) for ?p in [not _]: do slide ?p\nrule eat (any): AB -> _A"),
        ("ABBC__", "goal all ? except A at (0, 1)\nrule step (any): A_ -> _A\nrule paint (any): AC -> AB\n\
                    rule hop (any) for ?p in [not _ A]: A ?p -> ?p A\nrule fade: B -> 'D' if y == 0"),
    ]
    .choose(random)
    .unwrap();
    let mut cells = material.chars().collect_vec();
    cells.shuffle(random);
    format!("start {}\n{rules}\n", cells.chunks(3).map(String::from_iter).join("/"))
}

#[test]
fn every_figure_is_what_uniform_cost_search_finds_on_the_printed_level() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut levels, mut needless, mut left_out) = (0, 0, 0);
    for _ in 0..16 {
        let folder = with_rules(&random_rules(&mut random));
        let review = folder.run("review a.pz --format json").json();
        if review["outcome"] != "solved" {
            continue;
        }
        let start = review["solution"]["path"][0].as_str().unwrap();
        assert_eq!(review["cost"], least_cost(&folder, start));
        for piece in review["needless"].as_array().unwrap() {
            let mut rows = start.split('/').map(|row| row.split(' ').collect_vec()).collect_vec();
            for point in piece["also_at"].as_array().into_iter().flatten().chain([&piece["at"]]) {
                rows[point[1].as_u64().unwrap() as usize][point[0].as_u64().unwrap() as usize] = "_";
            }
            let without = rows.iter().map(|row| row.join(" ")).join("/");
            assert_eq!(least_cost(&folder, &without), review["cost"], "{piece}\n{}", folder.read("a.pz"));
            needless += 1;
        }
        levels += check_pack(&folder, "a.pz", "--hardest --count 4");
        levels += check_pack(&folder, "a.pz", "--design --tries 12 --count 3");

        let distance = random.random_range(1..=3);
        let ran = folder.run(&format!("generate a.pz --distance {distance} --out boards"));
        left_out += usize::from(ran.stderr.contains("Left out"));
        if !names_in(&folder.path("boards")).is_empty() {
            let results = list(folder.run("a.pz --levels boards --strategy ucs --format json").json());
            assert!(results.iter().all(|result| result["cost"] == distance), "{}", folder.read("a.pz"));
        }
    }
    assert!(levels >= 20 && needless >= 2 && left_out >= 2, "{levels} {needless} {left_out}");
}
