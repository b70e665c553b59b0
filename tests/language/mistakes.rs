//! Files as people mistype them.

use crate::{on_grid, on_line, refusal, refusals, with_counter};

refusals! {
    unknown_words_get_the_nearest_known_one:
        "start R_\ngaol _R\nRule slide: R_ -> _R\nrule back (rigth): _R -> R_",
        "board gird\nstart R_\ngoal _R",
        on_grid("rule press: ? do cycle o _ at here nieghbours"),
        on_line("rule turn: ?{3} do revers\nrule spin: ?{3} do rotat 1"),
        on_line("rule slide fro k in 1..2: R_ -> _R"),
        on_line("expect move 3"),
        on_line("rule slide: R_ -> _R cots 2"),
        on_line("rule slide: R_ -> _R IF x == 1"),
        with_counter("never fuel > 1 AND fuel < 3"),
        on_line("rule slide (north): R_ -> _R"),
        "start 21_\ngoal sortde",
        "start 21_\ngoal wehn count(1) == 1";
    arrows:
        on_line("rule slide: R_->_R"),
        on_line("rule slide: R _ ->_ R"),
        on_line("rule slide: R_ => _R"),
        on_line("rule slide: R_ → _R"),
        on_line("rule slide: R_ --> _R"),
        on_line("counter n in 0..1 = 0\nrule slide: R_->_R do n = 1"),
        on_line("rule slide: R_ ->");
    a_hash_is_no_comment:
        on_line("# the rules\nrule slide: R_ -> _R"),
        on_line("param n = 2 # pegs"),
        on_line("rule slide: R_ -> _R # to the right"),
        "start RR__BB # red first\ngoal BB__RR\nrule slide: R_ -> _R",
        "start\n  # the board\n  oo_\n  o__\ngoal sorted";
    quotes:
        on_line("puzzle “Peg line”"),
        on_line("puzzle Peg line"),
        on_line("rule slide: ?a _ -> _ ?a if ?a != ‘B’"),
        "start ‘10’ _\ngoal sorted",
        on_line("rule slide: ?a _ -> _ ?a if ?a != \"B\""),
        "start '10 _\ngoal sorted";
    indentation:
        "  start R_\n  goal _R\n  rule slide: R_ -> _R\n",
        "start R_\n  goal _R\nrule slide: R_ -> _R\n",
        on_line("rule slide: R_ -> _R\n  rule back: _R -> R_"),
        "start\noo_\no__\ngoal sorted\n",
        "alias ' ' = _\ngoal when count(a) == 0\nlevel\n  ####\n###  #\n# a  #\n######\n",
        "alias ' ' = _\ngoal when count(P) == 0\nlevel\n  %%%\n%%%P%\n%%%%%\n",
        "start\n  abc\ncab\ngoal sorted\n";
    signs_of_other_languages:
        with_counter("never fuel = 3"),
        with_counter("never fuel > 1 && fuel < 3"),
        with_counter("never fuel ≥ 3"),
        with_counter("rule fill: do fuel += 1"),
        with_counter("rule fill: do fuel = 1.5"),
        with_counter("param n = 3;"),
        on_grid("rule jump (left, right): oo_ -> __o"),
        on_line("rule slide: ?a _ -> _ ?a if ?a != #");
    missing_pieces:
        on_line("rule slide R_ -> _R"),
        on_line("rule red-slide: R_ -> _R"),
        on_line("rule: R_ -> _R"),
        with_counter("rule fill: fuel = 5"),
        with_counter("never (fuel > 1"),
        with_counter("param n ="),
        with_counter("counter tank = 0"),
        on_line("rule slide: R_ -> _R cost 2 if x > 1"),
        on_line("rule paint: ? do cycle R B"),
        on_line("rule slide: R_ -> _R when x > 1"),
        on_line("expect moves"),
        "start R_\ngoal count(R) == 1",
        "start: R_\ngoal _R";
    cells_that_can_be_read_two_ways:
        "start RR __ BB\ngoal sorted",
        "start 1, 2, _\ngoal sorted",
        "start 1 -2 _\ngoal sorted",
        "start R{2}_ B\ngoal sorted",
        "start R {2}\ngoal sorted",
        "start cat at _\ngoal sorted",
        "start R:_\ngoal sorted",
        "start [R B] _\ngoal sorted",
        on_line("rule slide: ?peg _ -> _ ?peg");
    loops_must_suit_their_values:
        on_line("rule put for ?d in 1..3: _ -> ?d"),
        on_line("rule put for in 1..3: _ -> R"),
        on_line("rule put for d in [1 2]: _ -> R"),
        on_line("param n = 3\nrule put for k in n: _ -> R");
    independent_faults_come_in_one_run:
        "counter fuel in 0..2 = 3\nstart RR__BB\ngoal BB_RR\nrule a (lfet): B_ -> _B\nrule b: RB_ -> _R\nrule c: G_ -> _G";
    hidden_characters_are_never_printed:
        "start R\u{1b}[31m_\ngoal _R",
        "start R\u{200b}_\ngoal _R",
        "\u{7f}ELF\0\0\u{1}";
    columns_count_characters:
        "start é→\t_ ; \ngoal sorted",
        "\u{feff}start R_\rgoal _R\r\nrule é (rihgt): R_ -> _R";
    a_long_line_is_clipped:
        format!("start {};{}\ngoal sorted", "R".repeat(70_000), "B".repeat(500));
}

#[test]
fn only_the_first_problems_are_shown() {
    let report = refusal(&on_line(&"rule slide (rigth): R_ -> _R\n".repeat(13)));
    assert_eq!(report.matches("did you mean `right`?").count(), 10);
    assert!(report.ends_with("... and 3 more\n"), "{report}");
}

#[test]
fn an_error_is_a_diagnostic_of_miette() {
    use miette::Diagnostic;
    let text = "start R_\ngaol _R\nrule slide (lfet): R_ -> _R";
    let error = rulesolve::Puzzle::compile("test.pz", text, &Default::default()).unwrap_err();
    assert_eq!(error.to_string(), "test.pz:2:1: no statement begins with `gaol` (and 1 more problem)");
    assert_eq!(error.help().unwrap().to_string(), "did you mean `goal`?");
    let related: Vec<_> = error.related().unwrap().map(|other| other.to_string()).collect();
    assert_eq!(related, ["there is no direction called `lfet`"]);
}
