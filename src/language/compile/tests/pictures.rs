use super::{model, model_with, puzzle};
use crate::language::compile::{Setup, read_state};
use crate::language::gallery;
use crate::language::model::{Model, Shape};

fn start(statements: &str) -> String {
    let model = puzzle(statements);
    model.picture(&model.start)
}

fn is_goal(model: &Model, picture: &str) -> bool {
    model.is_goal(&read_state(model, picture).unwrap()).unwrap()
}

fn bundled(name: &str, start: Option<&str>, goal: Option<&str>) -> Model {
    let setup = Setup { start: start.map(str::to_owned), goal: goal.map(str::to_owned), ..Setup::default() };
    model_with(gallery::find(name).unwrap(), &setup)
}

#[test]
fn a_space_in_any_row_makes_every_word_a_cell() {
    assert_eq!(start("start 10/11"), "1 0/1 1");
    assert_eq!(start("start 10 / 11"), "1 0/1 1");
    assert_eq!(start("board triangle\nstart\n    10\n  11 _ // the base"), "10/11 _");
    assert_eq!(start("start '10''a b'-'-'"), "10 'a b' - '-'");
    assert_eq!(start("param n = 2\nstart RB{n}_{0}G{n - 1}"), "R B B G");
    assert_eq!(start("start e\u{301}_"), "e\u{301} _");
}

#[test]
fn later_exceptions_win() {
    assert_eq!(start("board grid(3, 1)\nstart all _ except A at (0..1, 0) except B at (1, 0)"), "A B _");
    assert_eq!(start("board ring(3)\nstart all _ except A at (-1, 0) except - at (0, 0)"), "- _ A");
}

#[test]
fn sorted_is_numbers_then_other_symbols_then_the_blank() {
    let model = model("start b _ 10 B/- 9 '-1' b\ngoal sorted");
    assert!(is_goal(&model, "'-1' 9 10 B/- b b _"));
    assert!(!is_goal(&model, "'-1' 10 9 B/- b b _"));
}

#[test]
fn goals_are_alternatives_and_a_question_mark_accepts_a_gap() {
    let model = model("start -AB\ngoal ??A\ngoal all ? except B at (1, 0)");
    assert_eq!(["-AA", "-BB", "-AB"].map(|picture| is_goal(&model, picture)), [true, true, false]);
}

#[test]
fn a_setting_replaces_a_param_and_reaches_later_ones() {
    let setup = Setup { params: vec![("n".into(), 9), ("n".into(), 3)], ..Setup::default() };
    let model = model_with("param n = 1 / 0\nparam m = n + 1\nstart o{m}\ngoal sorted", &setup);
    assert_eq!(model.params, [("n".into(), 3), ("m".into(), 4)]);
    assert_eq!(model.cell_count(), 4);
}

#[test]
fn an_outside_start_brings_its_own_size() {
    let flip = bundled("flip", Some("10-/011"), None);
    assert_eq!((flip.board.width, flip.board.height, flip.moves.len()), (3, 2, 5));
    assert!(is_goal(&flip, "00-/000"));
    assert!(is_goal(&bundled("sliding", Some("b 0/c a"), None), "a b/c _"));
    assert_eq!(bundled("triangle", Some("0/11/111"), None).cell_count(), 6);
    assert_eq!(bundled("pegs", Some("oo_/"), Some("__o")).board.shape, Shape::Grid);
}

#[test]
fn an_outside_goal_replaces_every_goal() {
    let model = bundled("triangle", Some("o/o_"), Some("all _ except o at (0, 0)"));
    assert_eq!(["o/__", "_/o_"].map(|picture| is_goal(&model, picture)), [true, false]);
    assert!(is_goal(&bundled("eight", Some("21/3_"), Some("sorted")), "12/3_"));
}

#[test]
fn an_outside_picture_may_be_typed_in_many_ways() {
    let spellings =
        ["1,2/10,0", "1, 2,\r\n10, _,\r\n", "\u{feff}1\t2\n\n10\t0\n", " 1 2 /\n 10 _ /", "1\u{a0}2\r10 0"];
    for picture in spellings {
        let model = bundled("sliding", Some(picture), None);
        assert_eq!(model.picture(&model.start), "1 2/10 _", "{picture:?}");
    }
}

#[test]
fn every_printed_picture_reads_back() {
    let odd =
        ["'if'", "'all'", "'sorted'", "'//'", "','", "' '", "'__'", "'-1'", "'?a'", "'‘'", "#", "'10'", "é"];
    let mut files: Vec<_> = gallery::all().map(|(_, text)| model(text)).collect();
    files.extend([odd.join(" "), odd.join("/")].map(|picture| puzzle(&format!("start {picture}"))));
    files.extend(odd.map(|symbol| puzzle(&format!("start {symbol}"))));
    for model in files {
        assert_eq!(read_state(&model, &model.picture(&model.start)).unwrap(), model.start);
    }
}

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let meaning = |text: &str| {
        let model = model(text);
        let goals: Vec<_> = model.goals.iter().map(|goal| (&goal.tests, &goal.condition)).collect();
        format!("{:?}", (&model.start, &model.moves, goals, model.expectations.len()))
    };
    for (name, text) in gallery::all() {
        let mut variants = vec![
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{}", text.trim_end()),
        ];
        // Where a space is a cell, so is the layout of a level.
        if !text.contains("alias ' '") {
            variants.extend([
                text.replace('\n', " \t\n\n// a remark\n  \n"),
                text.replace(' ', "\t"),
                text.replace(' ', "\u{a0}"),
            ]);
        }
        let clean = meaning(text);
        for (index, variant) in variants.iter().enumerate() {
            assert!(meaning(variant) == clean, "{name}, variant {index}");
        }
    }
}
