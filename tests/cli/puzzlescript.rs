//! A PuzzleScript game through the commands that take a rule file.

use serde_json::{Value, json};

use crate::folder::Folder;

const GAME: &str = "noaction
OBJECTS
Background .
black

Player P
blue

Wall #
grey

Crate *
brown

Target O
yellow

LEGEND
@ = Crate and Target
COLLISIONLAYERS
Background
Target
Player, Wall, Crate
RULES
[ > Player | Crate ] -> [ > Player | > Crate ]
WINCONDITIONS
all Target on Crate
LEVELS
*.P*.O

message The next one cannot be won.
*P.O
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("game.txt", GAME);
    folder
}

fn json_of(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("{line} --format json")).stdout).unwrap()
}

#[test]
fn a_solution_is_a_line_of_keys_and_its_path_is_verified_object_by_object() {
    let folder = folder();
    assert_eq!(folder.run("game.txt --format moves").stdout, "RR\n");
    let mut result = json_of(&folder, "game.txt");
    assert_eq!(result["path"], json!(["* . P * . O", "* . . P * O", "* . . . P @"]));
    assert_eq!(
        folder.write("saved.json", result.to_string()).run("verify game.txt saved.json").code,
        Some(0)
    );
    result["path"][1] = json!(". . . P * O");
    assert_eq!(
        folder.write("saved.json", result.to_string()).run("verify game.txt saved.json").code,
        Some(1)
    );
}

#[test]
fn a_level_without_a_solution_is_proved_so_by_search() {
    let result = json_of(&folder(), "game.txt --level 2");
    assert_eq!((&result["outcome"], &result["proof"]["kind"]), (&json!("unsolvable"), &json!("exhausted")));
}

#[test]
fn a_review_names_the_needless_objects_and_keys() {
    let review = json_of(&folder(), "review game.txt");
    assert_eq!(review["needless"], json!([{ "symbol": "Crate", "at": [0, 0] }]));
    assert_eq!(review["needless_rules"], json!(["U", "D", "L"]));
}

#[test]
fn what_a_game_cannot_do_is_refused() {
    let folder = folder();
    folder.write("timed.txt", format!("realtime_interval 1\n{GAME}"));
    for (line, words) in [
        ("timed.txt", "real time"),
        ("generate game.txt --hardest", "levels cannot be made"),
        ("game.txt --goal P", "cannot be replaced"),
    ] {
        let ran = folder.run(line);
        assert!(ran.code == Some(2) && ran.stderr.contains(words), "{line}: {ran:?}");
    }
}

#[test]
fn a_slip_that_changes_the_game_is_shown_once_even_if_the_level_is_solved() {
    for (text, warning) in [
        (GAME.replace("message The next", "(todo The next"), "this comment never ends"),
        (GAME.replace("*.P*.O\n", "*.P*.O\n#\n"), "cut or padded"),
        (
            GAME.replace("LEGEND\n", "LEGEND\nQ = Wall and Crate\n").replace("*.P*", "QQP*"),
            "`Crate` is left out",
        ),
        (GAME.replace("LEGEND\n", "LEGEND\nP = Wall\n"), "already defined"),
    ] {
        let folder = Folder::new();
        folder.write("game.txt", text);
        for line in ["game.txt", "game.txt --level all"] {
            let stderr = folder.run(line).stderr;
            assert_eq!(stderr.matches(warning).count(), 1, "{line}: {stderr}");
        }
    }
    let folder = Folder::new();
    folder
        .write("game.txt", GAME.replace("RULES\n", "RULES\n(todo\n"))
        .run("game.txt")
        .refuses("this comment never ends");
}

#[test]
fn check_reads_every_level_unless_one_is_chosen() {
    let folder = folder();
    folder
        .write("ragged.txt", format!("{GAME}\nP*O\n#\n"))
        .run("check ragged.txt")
        .exits(0)
        .prints("1 warning");
    let ran = folder.write("faulty.txt", format!("{GAME}\nP*Z\n\nP*Y\n")).run("check faulty.txt").exits(2);
    assert!(ran.stderr.contains("`Z`") && ran.stderr.contains("`Y`"), "{ran:?}");
    folder.run("check faulty.txt --level 2").exits(0).prints("no warnings");
}

#[test]
fn a_mistyped_heading_is_named_and_not_the_lines_below_it() {
    let slips = [
        ("OBJECTS", "OBJETS"),
        ("COLLISIONLAYERS", "Collision Layers"),
        ("RULES", "RULE"),
        ("WINCONDITIONS", "WIN CONDITION"),
        ("LEVELS", "LEVLES"),
    ];
    for (heading, slip) in slips {
        let folder = Folder::new();
        folder.write("game.txt", GAME.replace(heading, slip));
        folder.run("game.txt").refuses(&format!("write `{heading}`"));
    }
}

#[test]
fn verify_says_why_a_key_is_no_move() {
    folder().write("keys", "URR").run("verify game.txt keys").exits(1).prints("it changes nothing there");
}
