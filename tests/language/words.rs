//! Mistakes in words and looks.

use rulesolve::{Puzzle, Setup};

use crate::{on_line, refusals, with_counter};

refusals! {
    words_that_are_not_whole:
        on_line("rule go \"slide: R_ -> _R"),
        on_line("rule go \"slide {x\": R_ -> _R"),
        on_line("rule go \"slide {}\": R_ -> _R"),
        on_line("rule go \"slide {x +}\": R_ -> _R"),
        on_line("rule go \"\": R_ -> _R"),
        on_line("rule go (left) \"slide\": R_ -> _R"),
        "start R_\ngoal \"_R\"\nrule go: R_ -> _R\n";
    words_that_name_what_is_not_there:
        on_line("rule go \"slide {?p}\": R_ -> _R"),
        with_counter("rule fill \"add to {feul}\": do fuel = fuel + 1"),
        with_counter("rule fill \"fill {direction}\": do fuel = fuel + 1");
    looks_that_say_too_much_or_too_little:
        on_line("look R = red blue"),
        on_line("look R = gren"),
        on_line("look R = magenta"),
        on_line("look R = #ff0000"),
        on_line("look R =");
}

#[test]
fn words_have_a_limit_of_length() {
    let file = |length| on_line(&format!("rule go \"{}\": R_ -> _R", "a".repeat(length)));
    assert!(Puzzle::compile("test.pz", &file(1000), &Setup::default()).is_ok());
    assert!(crate::refusal(&file(1001)).contains("limit of 1,000 bytes"));
}

#[test]
fn look_direction_and_label_stay_free_as_names() {
    let text = "param look = 1\nparam direction = 2\ncounter label in 0..3 = 0\n\
                goal \"{direction}\" when label == look + direction\nrule up1 \"{direction}\": do label = label + 1";
    assert!(Puzzle::compile("test.pz", text, &Setup::default()).is_ok());
}
