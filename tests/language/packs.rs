//! Packs and starts as people type them, which must be read as they were meant or else refused.

use rulesolve::{Level, Puzzle, Setup};

/// Each level as its title, `=` and its picture, or as `!` and the reason why it is refused.
fn read(rules: &str, pack: &str) -> Vec<String> {
    let describe = |level: Level| {
        let title = level.title().unwrap_or_default().to_owned();
        let mut setup = Setup::default();
        setup.level = Some(level);
        match Puzzle::compile("rules", rules, &setup) {
            Ok(puzzle) => format!("{title}={}", puzzle.show_state(&puzzle.start()).replace(' ', "")),
            Err(error) => format!("!{}", error.to_string().rsplit(": ").next().unwrap()),
        }
    };
    let puzzle = Puzzle::compile("rules", rules, &Setup::default()).unwrap();
    puzzle.read_pack("pack", pack).unwrap().into_iter().map(describe).collect()
}

const TILES: &str = "board grid\nalias 0 = _\nstart 1 2/3 _\ngoal sorted\nrule slide (any): _ ?t -> ?t _";
const LIGHTS: &str = "board grid\nstart 111/111\ngoal all 0\nrule press: ? do cycle 0 1 at here";

#[test]
fn lines_that_are_whole_boards_are_not_joined() {
    assert_eq!(read(TILES, "1 2 0 3\n0 1 2 3\n"), read(TILES, "1 2 0 3\n\n0 1 2 3\n"));
    assert_eq!(read(TILES, "1 2/0 3\n0 1/2 3\n"), ["=12/_3", "=_1/23"]);
    assert_eq!(
        read(TILES, "1 1 2 0 3\n2 0 1 2 3\n"),
        ["!these lines look like several boards, each after its number"; 2]
    );
}

#[test]
fn separators_sizes_and_titles_are_not_rows() {
    assert_eq!(read(LIGHTS, "010\n111\n---\n110\n100\n").len(), 2);
    assert_eq!(read(TILES, "3 2\n1 2\n3 4\n0 5\n"), ["3 2=12/34/_5"]);
    assert_eq!(read(LIGHTS, "EASY\n0110\n1111\n"), ["!this could be a title or a row of the level"]);
}

#[test]
fn a_spare_title_shows_where_titles_stand() {
    assert_eq!(read(LIGHTS, "Title: One\n01\n11\nTitle: Two\n10\n11\n"), ["One=01/11", "Two=10/11"]);
    assert_eq!(read(LIGHTS, "01\n11\n\nTitle: One\n\n10\n11\n\nTitle: Two\n"), ["One=01/11", "Two=10/11"]);
    assert_eq!(read(LIGHTS, "; First\nAuthor: me\n\n01\n11\n"), ["First=01/11"]);
}

#[test]
fn a_solution_is_not_taken_for_its_missing_puzzle() {
    let rules = "board grid(4, 4)\nalias 0 = _\nstart 1234/3412/2143/432_\ngoal when count(_) == 0\n\
        rule fill for ?d in [1 2 3 4]: _ -> ?d";
    let solution = "1234341221434321";
    let fault = "!this line does not have one word of 16 characters";
    assert_eq!(
        read(rules, &format!("0234341221434321,{solution}\n,{solution}\n")),
        ["=_234/3412/2143/4321", fault]
    );
    assert_eq!(read(rules, &format!(",{solution}\n")), [fault]);
    assert!(read(rules, &format!("023434122143432 {solution}\n"))[0].starts_with('!'));
    assert_eq!(read(rules, "0234341221434321#easy\n"), ["=_234/3412/2143/4321"]);
}

#[test]
fn walled_packs_may_have_notes_page_breaks_and_open_mazes() {
    let maze = "alias ' ' = _\nrule walk (any): P_ -> _P\ngoal: P|\nlevel\n  ####\n  #P #\n  ####\n";
    assert_eq!(read(maze, "#P##\n#  #\n## #\n"), ["=#P##/#__#/##_#"]);
    let level = "####\n#P #\n####";
    let pack = format!("{level}\ngoal is to walk about\n\n{level}\n\u{c}{level}\u{1a}");
    let found = read(maze, &pack);
    assert!(found.len() == 3 && found.iter().all(|level| level.ends_with("=####/#P_#/####")), "{found:?}");
}

#[test]
fn a_start_with_dashes_for_cells_or_spaces_between_rows_is_refused() {
    let refusal = |start: &str| {
        let mut setup = Setup::default();
        setup.start = Some(start.into());
        Puzzle::compile("rules", LIGHTS, &setup).err().map(|error| error.to_string())
    };
    assert!(refusal("1--/---/--1").unwrap().contains("mostly gaps"));
    assert!(refusal("010 111 010").unwrap().contains("a row ends at `/`"));
    assert_eq!(refusal("-1-/111/-1-"), None);
}
