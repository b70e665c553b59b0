//! One mistake neither hides another, nor brings false ones with it.

use miette::Diagnostic;
use rulesolve::{Puzzle, Setup};

/// The text that each problem marks, by way of the line and column that the report gives.
fn marked(text: &str) -> Vec<String> {
    let error = Puzzle::compile("test.pz", text, &Setup::default()).expect_err(text);
    let lengths = std::iter::once(&error as &dyn Diagnostic)
        .chain(error.related().into_iter().flatten())
        .filter_map(|problem| Some(problem.labels()?.next()?.len()));
    let report = error.render(false);
    let starts = report.split("[test.pz:").skip(1).map(|rest| {
        let (line, column) = rest.split_once(']').unwrap().0.split_once(':').unwrap();
        let line = text.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap();
        &line[column.parse::<usize>().unwrap() - 1..]
    });
    starts.zip(lengths).map(|(rest, length)| rest[..length].to_owned()).collect()
}

/// Nothing is called `q`, and there is no `G` on the board.
const FAULTY: &str = "rule a: R_ -> _R if q > 1\nrule b: G_ -> _G\n";

#[test]
fn a_mistyped_keyword_is_read_as_the_one_that_was_meant() {
    assert_eq!(marked(&format!("strat RR_\ngoal _R\n{FAULTY}")), ["strat", "_R", "q", "G"]);
    assert_eq!(
        marked(&format!("parm n = 2\nstaart R{{n}}_\ngoal _RR\n{FAULTY}")),
        ["parm", "staart", "q", "G"]
    );
    assert_eq!(marked("graph\n  A -> B\nstrat A\ngoal C"), ["strat", "C"]);
    assert_eq!(marked("strat R_\ngoal _R\nrule a: R_ -> _R"), ["strat"]);
}

#[test]
fn a_word_that_only_looks_like_a_keyword_brings_no_false_problems() {
    assert_eq!(marked("stars\nstart R_\ngoal _R\nrule a: R_ -> _R"), ["stars"]);
    assert_eq!(marked("start R_\ngoal _R\ngrape\nrule a: R_ -> _R"), ["grape"]);
}

#[test]
fn an_indented_first_statement_is_one_problem_among_the_others() {
    assert_eq!(marked(&format!(" start RR_\ngoal _RR\n{FAULTY}")), [" ", "q", "G"]);
    assert_eq!(marked(&format!("// Pegs.\n strat RR_\ngoal _RR\n{FAULTY}")), [" ", "strat", "q", "G"]);
    assert_eq!(marked("  start\n    R_\n    __\n  goal sorted\n  rule a (up): G_ -> _G"), ["  ", "G"]);
    assert_eq!(marked(" rule a: R_ -> _R"), [" "]);
}

#[test]
fn an_unread_statement_hides_only_what_depends_on_it() {
    let rules = "goal when count(R) == n\nrule a (up): R_ -> _R if q > 1\nrule b (upleft): R_ -> _R if n > 1";
    for (first, mistake) in [
        ("param n = 1\nstart R,_/__", ","),
        ("param n = ;\nstart R_/__", ";"),
        ("board triangel\nparam n = 1\nstart R/__", "triangel"),
        ("constant n = 1\nstart R_/__", "constant"),
        ("param n = 1\nparam n = 2\nstart R_/__", "n"),
    ] {
        assert_eq!(marked(&format!("{first}\n{rules}")), [mistake, "q"], "{first}");
    }
    assert_eq!(marked(&format!("param n = 1\n{rules}")), ["q"]);
}

#[test]
fn a_rule_is_not_blamed_for_the_line_that_should_have_continued_it() {
    assert_eq!(marked("start R_\ngoal _R\nrule a: R_\n-> _R"), ["-"]);
}

#[test]
fn whatever_stands_for_the_arrow_is_marked() {
    let refused = |rule: &str| {
        let text = format!("counter n in 0..1 = 0\nstart R_<>\ngoal sorted\n{rule}");
        (marked(&text), crate::refusal(&text).contains("a rule's arrow is `->`, not"))
    };
    for arrow in [">", ">>", "- >", "-", "to", "<-", "<->", "->>", "==>", "~>"] {
        assert_eq!(refused(&format!("rule a: R_ {arrow} _R")), (vec![arrow.to_owned()], true));
    }
    for rule in
        ["rule a: R_>_R", "rule a: R _ > _ R", "rule a: ?a_ > _?a", "rule a: <>_ > _<>", "then: R_ > _R"]
    {
        assert_eq!(refused(rule), (vec![">".to_owned()], true), "{rule}");
    }
    assert_eq!(refused("rule a: < > _"), (vec!["a".to_owned()], false));
    assert_eq!(marked("counter n in 0..1 = 0\nstart R_\ngoal _R\nrule a: R_ > _R do n = 1"), [">"]);
}

#[test]
fn a_cell_that_looks_like_an_arrow_is_still_a_cell() {
    let text = "start a _ b\ngoal b > a\nrule turn: a > b do reverse\nrule point: _ -> >";
    let puzzle = Puzzle::compile("test.pz", text, &Setup::default()).unwrap();
    assert_eq!(puzzle.solve(&Default::default()).unwrap().solution().unwrap().moves().len(), 2);
}
