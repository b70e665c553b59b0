//! PuzzleScript games: a small one for each feature, and what is refused.

use rulesolve::{Options, Outcome, Puzzle, Setup, State, Strategy};

const HEAD: &str = "
OBJECTS
Background
black

Player
blue

Wall
grey

Crate
brown

Ball
red

Target
yellow

LEGEND
. = Background
P = Player
# = Wall
* = Crate
b = Ball
O = Target
@ = Crate and Target
Loose = Crate or Ball
Thing = Ball or Target

COLLISIONLAYERS
Background
Target
Player, Wall, Crate, Ball
";

const PUSH: &str = "[ > Player | Loose ] -> [ > Player | > Loose ]";

/// `/` ends a row of the level.
fn game(rules: &str, goal: &str, level: &str) -> String {
    format!("{HEAD}RULES\n{rules}\nWINCONDITIONS\n{goal}\nLEVELS\n{}\n", level.replace('/', "\n"))
}

fn compile(text: &str) -> Puzzle {
    Puzzle::compile("game.txt", text, &Setup::default())
        .unwrap_or_else(|error| panic!("{}", error.render(false)))
}

fn refusal(text: &str) -> String {
    Puzzle::compile("game.txt", text, &Setup::default()).expect_err("it is refused").render(false)
}

/// `None` if one of the keys is no move.
fn press(puzzle: &Puzzle, keys: &str) -> Option<State> {
    keys.chars().try_fold(puzzle.start(), |state, key| {
        let moves = puzzle.moves(&state).unwrap();
        let the_move = moves.into_iter().find(|&it| puzzle.show_move(it) == key.to_string())?;
        puzzle.apply(&state, the_move).unwrap()
    })
}

/// The board after some keys, without spaces, or `no move`.
fn board_of(text: &str, keys: &str) -> String {
    let puzzle = compile(text);
    press(&puzzle, keys).map_or("no move".to_owned(), |state| puzzle.show_state(&state).replace(' ', ""))
}

fn board(rules: &str, level: &str, keys: &str) -> String {
    board_of(&game(rules, "", level), keys)
}

fn wins(rules: &str, goal: &str, level: &str, keys: &str) -> bool {
    let puzzle = compile(&game(rules, goal, level));
    puzzle.is_goal(&press(&puzzle, keys).unwrap()).unwrap()
}

#[test]
fn objects_of_one_layer_block_each_other() {
    assert_eq!(board("", "PO.", "RR"), ".OP");
    assert_eq!(board("", "P#.", "R"), "no move");
    assert_eq!(board("", "P..", "L"), "no move");
}

#[test]
fn a_cell_without_a_character_is_written_as_its_objects() {
    let puzzle = compile(&game(PUSH, "", "P*O."));
    assert_eq!(puzzle.show_state(&press(&puzzle, "R").unwrap()), ". P @ .");
    let picture = puzzle.show_state(&press(&puzzle, "RR").unwrap());
    assert_eq!(picture, ". . (Background Target Player) *");
    let again = puzzle.with_start(&picture).unwrap();
    assert_eq!(again.show_state(&again.start()), picture);
}

#[test]
fn a_rule_turns_to_every_direction_unless_it_names_one() {
    assert_eq!(board(PUSH, "P/*/.", "D"), "./P/*");
    assert_eq!(board(PUSH, ".bP", "L"), "bP.");
    assert_eq!(board(&format!("horizontal {PUSH}"), "P/*/.", "D"), "no move");
}

#[test]
fn a_movement_can_be_relative_or_absolute() {
    assert_eq!(board("[ < Player | Crate ] -> [ < Player | < Crate ]", ".P*", "L"), "P*.");
    assert_eq!(board("right [ > Player | Crate ] -> [ > Player | v Crate ]", "P*/..", "R"), ".P/.*");
    assert_eq!(board("[ action Player ] [ Crate ] -> [ Player ] [ up Crate ]", "../P*", "X"), ".*/P.");
}

#[test]
fn a_word_for_several_movements_passes_on_the_one_that_it_matched() {
    let drag = "[ perpendicular Player | Crate ] -> [ perpendicular Player | perpendicular Crate ]";
    assert_eq!(board(drag, "P*/..", "D"), "../P*");
    assert_eq!(board("[ moving Player ] [ Ball ] -> [ moving Player ] [ moving Ball ]", "P.b.", "R"), ".P.b");
}

#[test]
fn no_and_stationary_forbid() {
    assert_eq!(
        board("[ > Player | no Thing ] -> [ > Player | Target ]", "P..", "RR"),
        ".O(BackgroundTargetPlayer)"
    );
    assert_eq!(board("[ stationary Crate ] -> [ Ball ]", "P*", "X"), "Pb");
    assert_eq!(board(&format!("{PUSH}\n[ stationary Crate ] -> [ Ball ]"), "P*.*", "R"), ".P*b");
}

#[test]
fn a_property_carries_its_object_and_an_aggregate_needs_all_of_its_own() {
    assert_eq!(board("[ > Player | Loose ] -> [ Loose | Player ]", "Pb*", "RR"), "b*P");
    assert_eq!(board("[ action Player ] [ Thing ] -> [ action Player ] [ ]", "PbO*", "X"), "P..*");
    assert_eq!(board("[ @ ] -> [ Ball ]", "P*O@", "X"), "P*Ob");
}

#[test]
fn an_ellipsis_spans_any_cells_and_the_nearest_match_comes_first() {
    assert_eq!(board("[ > Player | ... | Crate ] -> [ > Player | ... | > Crate ]", "P.#*.", "R"), ".P#.*");
    assert_eq!(board("[ > Player | ... | Crate ] -> [ Player | ... | Ball ]", "P.*.*", "R"), "P.b.*");
    let twice = "[ > Player | ... | Wall | ... | Crate ] -> [ Player | ... | Wall | ... | ]";
    assert_eq!(board(twice, "P*.#.*", "R"), "P*.#..");
}

#[test]
fn matches_are_made_by_columns_unless_the_rule_is_horizontal() {
    let take = "[ action Player ] [ Crate ] -> [ Player ] [ Ball ]";
    assert_eq!(board(take, "P*/*.", "X"), "P*/b.");
    assert_eq!(board(&format!("right {take}"), "P*/*.", "X"), "Pb/*.");
}

#[test]
fn a_group_or_a_loop_repeats_its_rules_together() {
    let [ball, wall] =
        ["right [ Wall | Crate ] -> [ Wall | Ball ]", "right [ Wall | Ball ] -> [ Wall | Wall ]"];
    assert_eq!(board(&format!("{ball}\n{wall}"), "P#***", "X"), "P##**");
    assert_eq!(board(&format!("{ball}\n+ {wall}"), "P#***", "X"), "P####");
    assert_eq!(board(&format!("startloop\n{ball}\n{wall}\nendloop"), "P#***", "X"), "P####");
}

#[test]
fn a_late_rule_sees_where_things_have_moved() {
    let melt = "[ Crate Target ] -> [ Target ]";
    assert_eq!(board(&format!("{PUSH}\n{melt}"), "P*O", "R"), ".P@");
    assert_eq!(board(&format!("{PUSH}\nlate {melt}"), "P*O", "R"), ".PO");
}

#[test]
fn a_rigid_group_moves_all_or_nothing() {
    let rules = format!("rigid {PUSH}\n+ rigid [ moving Crate | Crate ] -> [ moving Crate | moving Crate ]");
    assert_eq!(board(&rules, "P*./.*.", "R"), ".P*/..*");
    assert_eq!(board(&rules, "P*./.*#", "R"), "no move");
    assert_eq!(board(&rules.replace("rigid", ""), "P*./.*#", "R"), ".P*/.*#");
}

#[test]
fn again_turns_are_part_of_the_move_and_any_of_them_can_win() {
    let roll = "right [ stationary Ball | no Wall ] -> [ > Ball | ] again";
    assert_eq!(board(roll, "Pb...#", "X"), "P...b#");
    assert!(wins(roll, "some Ball on Target", "Pb.O.#", "X"));
}

/// After the action key, the crate turns into a ball and a wall and back for ever.
const ENDLESS_ACTION: &str = "[ action Player ] -> [ Player Target ]\n[ Player Target ] [ Loose ] -> again
    [ Ball ] -> [ Wall ]\n[ Crate ] -> [ Ball ]\n[ Wall ] -> [ Crate ]";

#[test]
fn a_solution_is_found_without_a_key_whose_turns_never_end() {
    let rules = format!("{ENDLESS_ACTION}\nlate right [ Player | Loose ] -> win");
    let puzzle = compile(&game(&rules, "", "P...*"));
    let answer = puzzle.solve(&Options::default()).unwrap();
    let solution = answer.solution().unwrap();
    assert_eq!(solution.moves().into_iter().map(|key| puzzle.show_move(key)).collect::<String>(), "RRR");
    assert!(solution.is_optimal());
    assert!(puzzle.explore(&Options::default()).is_err());
}

#[test]
fn again_turns_that_never_end_are_a_fault_of_the_move() {
    let report = compile(&game(ENDLESS_ACTION, "no Player", "P*")).solve(&Options::default()).unwrap_err();
    let report = report.render(false);
    assert!(
        report.contains("the `again` turns never end") && report.contains("after the move `X`"),
        "{report}"
    );
}

#[test]
fn a_key_that_is_cancelled_or_restarts_is_no_move() {
    for command in ["cancel", "restart"] {
        let rules = format!("late [ Player Target ] -> {command}");
        assert_eq!(board(&rules, "P.O", "R"), ".PO");
        assert_eq!(board(&rules, "P.O", "RR"), "no move");
    }
}

#[test]
fn each_kind_of_win_condition_must_hold() {
    assert!(wins(PUSH, "all Target on Crate", "P*O", "R"));
    assert!(!wins(PUSH, "all Target on Crate", "P*OO", "R"));
    assert!(wins(PUSH, "some Target on Crate", "P*OO", "R"));
    assert!(wins(PUSH, "no Crate on Target", "P@.", "R"));
    assert!(!wins(PUSH, "some @\nno Ball", "P*Ob", "R"));
    assert!(wins("[ action Player ] -> win", "", "P", "X"));
}

#[test]
fn the_settings_that_bear_on_play_are_obeyed() {
    let text = game("[ Crate ] -> [ Ball ]", "", "P*");
    assert_eq!([board_of(&text, ""), board_of(&text, "X")], ["P*", "Pb"]);
    assert_eq!(board_of(&format!("run_rules_on_level_start{text}"), ""), "Pb");
    assert_eq!(board_of(&format!("require_player_movement{text}"), "R"), "no move");
    assert_eq!(board_of(&format!("noaction{text}"), "X"), "no move");
}

#[test]
fn case_line_ends_tabs_and_comments_change_nothing() {
    let text =
        game(&format!("(a (nested)\n\ncomment)\n{PUSH} message well done :("), "", "message (hi/P*. (here)");
    for text in [
        text.to_lowercase(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace(' ', "\t"),
        text,
    ] {
        assert_eq!(board_of(&text, "R").to_uppercase(), ".P*", "{text}");
    }
}

#[test]
fn levels_are_numbered_without_the_messages() {
    let puzzle = compile(&game("", "", "message one/P./message two/message three/.P//P#"));
    let start = |level| puzzle.with_level(level).map(|it| it.show_state(&it.start())).unwrap();
    assert_eq!(puzzle.levels().iter().map(start).collect::<Vec<_>>(), ["P .", ". P", "P #"]);
}

#[test]
fn what_puzzlescript_only_warns_of_is_played_as_it_plays_it() {
    assert_eq!(board("", "P../#", ""), "P../###");
    assert_eq!(board("[ Crate ] -> [ Ball ] (comment) cancel", "P*", "X"), "Pb");
    assert_eq!(board("[ Crate ] [ Player ] -> [ Ball ]", "P*", "X"), "no move");
}

#[test]
fn a_mistake_has_its_line_and_a_mend() {
    let line = HEAD.lines().count() + 2;
    for (rule, words) in [
        ("[ > Player | Crat ] -> [ > Player | > Crate ]", "did you mean `crate`?"),
        ("[ Player | Crate ] -> [ Player ]", "the same number of `|`"),
        ("[ Player ] -> [ Loose ]", "does not say which object `loose` is"),
        ("[ Player ] -> [ moving Player ]", "which way a movement on the right goes"),
        ("[ Player ] -> [ Player Crate ]", "share a layer"),
        ("[ Player | ... ] -> [ Player | ... ]", "between two cells"),
        ("[ Player -> [ Player ]", "add a `]`"),
        ("endloop", "do not pair up"),
        ("[ Crate ] -> [ randomDir Crate ]", "a game with chance"),
        ("random [ Crate ] -> [ Ball ]", "a game with chance"),
    ] {
        let report = refusal(&game(rule, "", "P*"));
        assert!(report.contains(words) && report.contains(&format!("game.txt:{line}:")), "{report}");
    }
    assert!(refusal(&format!("realtime_interval 0.1{}", game("", "", "P"))).contains("real time"));
    assert!(refusal(&game("", "", "P?")).contains("the legend has no `?`"));
    assert!(refusal(HEAD).contains("no levels"));
}

#[test]
fn a_game_that_is_cut_anywhere_is_read_or_refused() {
    let text = game(&format!("startloop\n+ late {PUSH} (é) again\nendloop"), "all @ on Thing", "P*O/#b");
    let compiles =
        |&(end, _): &(usize, char)| Puzzle::compile("game.txt", &text[..end], &Setup::default()).is_ok();
    assert_eq!(text.char_indices().filter(compiles).count(), "P*O/#b".len());
}

#[test]
fn the_searches_agree_on_the_shortest_solution_and_on_there_being_none() {
    let solve = |level, strategy| {
        let mut options = Options::default();
        options.strategy = strategy;
        compile(&game(PUSH, "all Target on Crate", level)).solve(&options).unwrap()
    };
    for strategy in [Strategy::Auto, Strategy::Bfs, Strategy::AStar, Strategy::IdaStar, Strategy::Bfws] {
        let answer = solve("P.../.*../...O", strategy);
        let solution = answer.solution().unwrap();
        assert_eq!(solution.is_optimal(), strategy != Strategy::Bfws, "{strategy:?}");
        assert!(solution.cost() == 6 || (!solution.is_optimal() && solution.cost() > 6), "{strategy:?}");
        let outcome = solve("*P/.O", strategy).outcome;
        assert!(matches!(outcome, Outcome::Unsolvable(proof) if proof.kind() == "exhausted"), "{strategy:?}");
    }
}
