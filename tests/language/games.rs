//! Follow-ups, marks, names, pieces, patterns as goals, and levels.

use std::time::Duration;

use rulesolve::{Limit, Options, Outcome, Puzzle, Setup};

use crate::{on_grid, on_line, refusals, with_counter};

const JUMP: &str = "rule jump (any): oo_ -> __o";
const MARKED: &str = "alias . = _ on target\nalias * = o on target\nrule roll: o_ -> _o";

refusals! {
    a_stage_has_its_words_in_order:
        on_grid(&format!("{JUMP}\nthen (down): o_ -> _o\nelse (left): o_ -> _o")),
        on_grid(&format!("{JUMP}\n  else (down): o_ -> _o")),
        on_grid(&format!("{JUMP}\nthen (down) o_ -> _o")),
        on_grid(&format!("{JUMP}\nthen repeat 2 (down): o_ -> _o")),
        on_grid(&format!("{JUMP}\nthen all repeat (down): o_ -> _o")),
        on_grid("rule jump (ahead): oo_ -> __o");
    a_step_must_make_sense:
        on_grid(&format!("{JUMP} then: o")),
        on_grid(&format!("{JUMP} then (down): o_ -> o?")),
        on_grid(&format!("{JUMP} then: o -> _ if dx > 0")),
        on_grid(&format!("{JUMP} then: o_ -> _o")),
        on_grid(&format!("{JUMP} then repeat count(o) times: o -> _")),
        on_grid(&format!("{JUMP} then repeat -1 times: o -> _")),
        on_grid("rule go (any): ?t _ -> _ ?t then (down): ?t _ -> _ ?t"),
        on_grid("rule go for k in 1..2: o -> _\nthen repeat k times: _ -> o"),
        on_grid(&format!("counter n in 0..3 = 0\n{JUMP} then (left): do n = 1")),
        on_grid(&format!("counter n in 0..3 = 0\n{JUMP} then all: o -> _ do n = n + 1"));
    doing_nothing_needs_a_follow_up:
        with_counter("rule wait: do nothing"),
        with_counter("rule wait: do nothing, fuel = 1\nthen: do fuel = 2");
    a_name_is_of_one_sort:
        on_line("let red = [R]\nrule go: R_ -> _R if red > 1"),
        on_line("let red = [R]\nrule go: R_ -> _R if count(red) > 1"),
        on_line("let n = 2\nrule go: R_ -> _R if n"),
        on_line("let n = 2\nrule go: R_ -> _R if count(R at n) > 0"),
        on_line("let far = x > 2\nrule go: R_ -> _R cost far"),
        on_line("let ends = (0, 0) (5, 0)\nrule go: [ends] _ -> _ R"),
        on_line("let pegs = [not _]\nrule go: [pegs B] _ -> _ R");
    names_come_in_order_and_within_limits:
        on_line("let a = b + 1\nlet b = a\nrule go: R_ -> _R cost b"),
        on_line("param n = 1\nlet n = 2"),
        on_line("let row = 2"),
        on_line(&((1..20).map(|n| format!("let a{n} = a{0} + a{0}\n", n - 1)).collect::<String>().replacen("a0 + a0", "x", 1) + "rule go: R_ -> _R cost a19"));
    a_mark_is_laid_by_a_start:
        format!("{MARKED}\nstart o_.\ngoal __*"),
        format!("{MARKED}\nstart o__\ngoal all ? except o at target"),
        format!("{MARKED}\nstart o_.\ngoal when count(o at targets) == 1"),
        format!("{MARKED}\nlevel o__\ngoal when count(o at target) == 1"),
        format!("{MARKED}\nboard line(3)\nstart all _ except o at target\ngoal o__");
    a_slide_stands_for_patterns:
        on_line("rule go: do slide R"),
        on_line("rule go (any): R do slide R"),
        on_line("rule go (any): do slide _"),
        on_line("rule go (any): do slide [not _]"),
        on_line("rule go (any) for k in 0..1: do slide R times k");
    a_level_is_a_title_a_picture_and_goals:
        "rule go: a -> b\nlevel \"One\nlevel Two\n  a\nlevel \"Three\"",
        "rule go: a -> b\nlevel\n  a",
        "rule go: a -> b\nlevel\n  aa\n  goal: bbb",
        "rule go: a -> b\ngoal b\nlevel a\nexpect moves 1 in level 2";
}

fn solve(text: &str, options: &Options) -> Result<Outcome, rulesolve::Error> {
    Ok(Puzzle::compile("test.pz", text, &Setup::default())?.solve(options)?.outcome)
}

#[test]
fn a_repeat_that_never_settles_shows_the_move_and_the_loop() {
    let text = "start o__\ngoal __o\nrule kick: o_ -> _o\nthen repeat (any): o_ -> _o";
    let report = solve(text, &Options::default()).unwrap_err().render(false);
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(report) });
}

#[test]
fn a_follow_up_that_runs_long_obeys_the_time_limit() {
    let text =
        "counter n in 0..9000000000000000000 = 0\ngoal when n == 7\nrule go: then repeat: do n = n + 1";
    let mut options = Options::default();
    options.limits.time = Some(Duration::from_millis(200));
    assert!(matches!(solve(text, &options), Ok(Outcome::Stopped(Limit::Time))));
}

#[test]
fn gravity_breaks_the_colouring_of_peg_solitaire() {
    // The top peg is out of every jump's reach, until it falls.
    let text = "start ___o/oo__\ngoal when count(o) == 1\nrule jump (any): oo_ -> __o\n";
    assert!(matches!(solve(text, &Options::default()), Ok(Outcome::Unsolvable(_))));
    let falling = solve(&format!("{text}then repeat (down): o_ -> _o"), &Options::default());
    assert!(matches!(falling, Ok(Outcome::Solved(solution)) if solution.cost() == 2));
}

#[test]
fn another_start_gets_rules_for_its_own_symbols_and_pieces() {
    let cost = |puzzle: Puzzle| puzzle.solve(&Options::default()).unwrap().solution().map(|it| it.cost());
    let text = "start AA__B\ngoal when count(_ at (0, 0)) == 1\nrule go (any) for ?p in [not _]: do slide ?p";
    let puzzle = Puzzle::compile("test.pz", text, &Setup::default()).unwrap();
    assert_eq!(cost(puzzle.with_start("BCC__").unwrap()), Some(2));
    let marked = Puzzle::compile(
        "test.pz",
        &format!("{MARKED}\nstart o__.\ngoal all ? except o at target"),
        &Setup::default(),
    )
    .unwrap();
    assert_eq!(["_o__", "o.__"].map(|start| cost(marked.with_start(start).unwrap())), [Some(2), Some(1)]);
}
