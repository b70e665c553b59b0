//! Params, starts and goals that do not suit the file.

use rulesolve::Setup;

use crate::refusal_with;

const PEG_LINE: &str = include_str!("../../rules/pegline.pz");
const SLIDING: &str = include_str!("../../rules/sliding.pz");

fn refusal(text: &str, start: Option<&str>, goal: Option<&str>) -> String {
    let mut setup = Setup::default();
    (setup.start, setup.goal) = (start.map(str::to_owned), goal.map(str::to_owned));
    refusal_with(text, &setup)
}

#[test]
fn a_mistyped_symbol_is_refused() {
    let reports = [
        refusal(PEG_LINE, Some("RR__bB"), None),
        refusal(PEG_LINE, Some("RR _ BB"), None),
        refusal(PEG_LINE, None, Some("BB__RX")),
        refusal(SLIDING, Some("1 2/3 _"), Some("l 2/_ 3")),
    ];
    insta::assert_snapshot!(reports.join("\n"));
}

#[test]
fn a_picture_must_suit_the_rest_of_the_file() {
    let reports = [
        refusal(PEG_LINE, Some("RRR_BBB"), None),
        refusal(include_str!("../../rules/terrain.pz"), Some("@_/__"), Some("_@/__")),
        refusal(include_str!("../../rules/english.pz"), Some("oo_"), None),
        refusal(include_str!("../../rules/jugs.pz"), Some("oo_"), None),
        refusal(SLIDING, None, Some("1 2/3 _")),
    ];
    insta::assert_snapshot!(reports.join("\n"));
}

#[test]
fn a_malformed_picture_is_refused() {
    let pictures = ["", "1,,2/3,4,_", "1 2//3 _", "1 2;3 _", "[[1,2],[3,0]]", "1 2 3/4 _", "sorted"];
    insta::assert_snapshot!(pictures.map(|picture| refusal(SLIDING, Some(picture), None)).join("\n"));
}

#[test]
fn only_the_files_params_can_be_set() {
    let reports = [(PEG_LINE, "hole"), (PEG_LINE, "size"), (SLIDING, "n")].map(|(text, name)| {
        let mut setup = Setup::default();
        setup.params.push((name.to_owned(), 3));
        refusal_with(text, &setup)
    });
    insta::assert_snapshot!(reports.join("\n"));
}
