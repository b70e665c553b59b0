//! Params, starts and goals that do not suit the file.

use rulesolve::{Options, Puzzle, Setup};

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
    // Their `board` statements would refuse these starts first.
    let terrain = include_str!("../../rules/terrain.pz").replace("grid(6, 4)", "grid");
    let english = include_str!("../../rules/english.pz").replace("board grid(7, 7)\n", "");
    let reports = [
        refusal(PEG_LINE, Some("RRR_BBB"), None),
        refusal(&terrain, Some("@_/__"), Some("_@/__")),
        refusal(&english, Some("oo_/"), None),
        refusal(include_str!("../../rules/jugs.pz"), Some("oo_"), None),
        refusal(SLIDING, None, Some("1 2/3 _")),
    ];
    insta::assert_snapshot!(reports.join("\n"));
}

#[test]
fn a_malformed_picture_is_refused() {
    let pictures = ["", "1,,2/3,4,_", "1 2//3 _", "1 2;3 _", "[[1,2],[3,0]", "1 2 3/4 _", "sorted"];
    insta::assert_snapshot!(pictures.map(|picture| refusal(SLIDING, Some(picture), None)).join("\n"));
}

#[test]
fn the_library_reads_starts_as_the_command_does() {
    let mut setup = Setup::default();
    setup.start = Some("123406758".to_owned());
    let folded = Puzzle::bundled("sliding", &setup).unwrap();
    let restarted = folded.with_start("1 2 3 4 0 6 7 5 8").unwrap();
    for puzzle in [&folded, &restarted] {
        assert_eq!(puzzle.show_state(&puzzle.start()), "1 2 3/4 _ 6/7 5 8");
        assert!(matches!(puzzle.notes(), [note] if note.contains("3 rows of 3 cells")));
    }
    assert!(folded.with_start("123/456/780").unwrap().notes().is_empty());
    assert!(folded.with_start("123456780/").is_err());

    let restart = |name, picture| Puzzle::bundled(name, &Setup::default()).unwrap().with_start(picture);
    assert!(restart("sudoku4", "22__/____/____/____").unwrap_err().to_string().contains("`never`"));
    let without_a = restart("rushhour", "oooooo/oooooo/BBoooo/oooooo/oooooo/oooooo");
    assert!(without_a.unwrap_err().to_string().contains("the goal needs `A`"));
    let text = "start R_\ngoal when count(R at (2, 0)) == 1\nrule slide: R_ -> _R";
    let off_the_board = Puzzle::compile("test.pz", text, &Setup::default()).unwrap();
    assert!(off_the_board.solve(&Options::default()).unwrap_err().to_string().contains("names (2, 0)"));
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
