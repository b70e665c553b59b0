//! `rulesolve review`, on levels whose answers can be seen by eye or are published.

use serde_json::{Value, json};

use crate::folder::{Folder, run};

fn review(rest: &str) -> Value {
    run(&format!("review {rest} --format json")).exits(0).json()
}

fn places(review: &Value) -> Vec<Value> {
    review["needless"].as_array().unwrap().iter().map(|piece| json!([piece["symbol"], piece["at"]])).collect()
}

#[test]
fn a_walker_with_two_ways_round_a_post_has_a_rival_that_verifies() {
    let folder = Folder::new();
    folder.write(
        "post.pz",
        "start @__/_#_/___\ngoal ???/???/??@\nrule walk (any): @_ -> _@\nrule hop (any): @#_ -> _#@ cost 9",
    );
    let review = folder.run("review post.pz --format json").exits(0).json();
    assert_eq!(
        (&review["cost"], &review["unique"], &review["lost"]),
        (&json!(4), &json!(false), &json!(0.0))
    );
    assert_eq!(places(&review), [json!(["#", [1, 1]])]);
    assert_eq!(review["needless_rules"], json!(["hop"]));
    assert_ne!(review["rival"]["moves"], review["solution"]["moves"]);
    folder.write("rival.json", review["rival"].to_string()).run("verify post.pz rival.json").exits(0);
    folder.run("review post.pz").prints("One way").prints("Another").prints("[#]");
}

#[test]
fn published_answers_on_uniqueness_hold() {
    let flip = review("flip --start 01111/01111/10011/11101/10010");
    assert_eq!((&flip["cost"], &flip["unique"]), (&json!(6), &json!(true)));
    let fifteen = review("sliding --start '1 2 3 4/5 6 7 8/10 13 11 12/9 14 0 15'");
    assert_eq!(
        (&fifteen["cost"], &fifteen["unique"], &fifteen["lost"]),
        (&json!(7), &json!(true), &json!(0.0))
    );
    // It has two solutions, each the mirror image of the other.
    assert_eq!(review("pegline --set holes=1 --set n=2")["unique"], false);
}

#[test]
fn free_moves_do_not_count_against_uniqueness() {
    let room = "sokoban --start '######/#@___#/#____#/#__$.#/######'";
    assert_eq!(review(room)["unique"], false);
    assert_eq!(review(&format!("{room} --set walking=0"))["unique"], true);
}

#[test]
fn a_box_that_is_pushed_too_far_is_lost() {
    // With the box on its three cells, the walker has one, two or three behind it. The last three states are lost.
    let review = review("sokoban --start '#@$._#/'");
    assert_eq!((&review["lost"], &review["states"]), (&json!(0.5), &json!(6)));
    assert_eq!(review["fatal"], json!([]));
    let cornered = self::review("sokoban --start '#####/#___#/#@$.#/#___#/#####'");
    assert_eq!(cornered["fatal"].as_array().unwrap().len(), 3);
}

#[test]
fn a_car_is_needless_as_a_whole() {
    let review = review("rushhour --start BBoooo/oooCoo/AAoCoo/oooCoo/oooooo/ooooox");
    assert_eq!(places(&review), [json!(["B", [0, 0]]), json!(["x", [5, 5]])]);
    assert_eq!(review["needless"][0]["also_at"], json!([[1, 0]]));
}

#[test]
fn every_given_of_a_nearly_full_sudoku_is_needless() {
    let review = review("sudoku4 --start 1234/3412/2143/432_");
    assert_eq!((&review["unique"], places(&review).len()), (&json!(true), 15));
}

#[test]
fn what_a_limit_leaves_open_is_null() {
    let review = run("review sokoban --level 4 --max-states 5 --format json").exits(3).json();
    for field in ["cost", "unique", "needless", "needless_rules", "lost"] {
        assert_eq!(review.get(field), Some(&Value::Null), "{field}");
    }
    let sudoku = run("review sudoku --level 3 --max-states 2000 --format json").exits(3).json();
    assert_eq!((&sudoku["unique"], &sudoku["lost"]), (&json!(true), &Value::Null));
    run("review sokoban --start '#$@.#/'").exits(1).prints("Unsolvable");
    run("review tilt --max-depth 3").refuses("takes no `--max-depth`");
}

#[test]
fn a_pack_names_its_twins_but_not_a_level_that_gravity_tells_apart() {
    let folder = Folder::new();
    let levels = [
        "#a__#/##_a#/#####",
        "#__a#/#a_##/#####",
        "#__b#/#b_##/#####",
        "#####/##_a#/#a__#",
        "#a_a#/#####/#####",
        "#?",
    ];
    let pack: String =
        levels.iter().map(|level| format!("; <b>{level}\n{}\n", level.replace('/', "\n"))).collect();
    folder.write("pack.txt", pack);
    let reviews = folder.run("review falling --levels pack.txt --format json").exits(2).json();
    let same_as: Vec<_> =
        reviews.as_array().unwrap().iter().map(|review| review["same_as"].as_u64()).collect();
    assert_eq!(same_as, [None, Some(1), Some(1), None, None, None]);
    assert_eq!(reviews[5]["outcome"], "error");
    folder
        .run("review falling --levels pack.txt --level 1..5 --html curve.html")
        .prints("Level 2 is the same as level 1, mirrored.")
        .prints("Level 3 is the same as level 1, mirrored, with other symbols.");
    let page = folder.read("curve.html");
    assert!(page.contains("<circle") && page.contains("&lt;b&gt;") && !page.contains("<b>"));
}
