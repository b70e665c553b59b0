//! Levels, in a rule file and in packs.

use std::sync::Arc;

use itertools::Itertools;

use super::{model, model_with};
use crate::language::compile::{Level, Rulebook, Setup};
use crate::language::error::SourceText;

const PUSHING: &str = "alias ' ' '-' = _\nalias . = _ on target\nalias * = $ on target\n\
    rule push (any): @$_ -> _@$\ngoal all ? except $ at target\nlevel\n  #@$.#\n  #####\n";
const SWAPPING: &str = "start ab/cd\ngoal sorted\nrule swap (any): ?x ?y -> ?y ?x";

/// Each level's title, and its picture or its fault, followed by any notes.
fn read(rules: &str, pack: &str) -> Vec<String> {
    let source = Arc::new(SourceText::new("rules", rules));
    let book = Rulebook::parse(&source).unwrap();
    let describe = |level: Level| {
        let title = level.title().unwrap_or_default().to_owned();
        match book.compile(&Setup { level: Some(level), ..Setup::default() }) {
            Ok((model, _)) => {
                let picture = model.marked_picture(&model.start).replace(' ', "");
                [format!("{title}={picture}")].iter().chain(&model.notes).join(" ")
            }
            Err(error) => format!("{title}!{}", error.problems[0].message),
        }
    };
    book.read_pack(&Arc::new(SourceText::new("pack", pack)), &[]).unwrap().into_iter().map(describe).collect()
}

#[test]
fn spaces_are_cells_and_short_rows_are_filled() {
    let model = model(
        "alias ' ' = _\ngoal: a\nrule go: a -> b\nlevel \"A // B\" // C\n\t  b #   // D\n\t #/a  \n\t _\n",
    );
    assert_eq!(model.picture(&model.start), "_ b _ #/# '/' a _/_ _ _ _");
}

#[test]
fn a_start_wins_over_the_first_level_and_a_levels_goal_over_the_files() {
    let rules = "goal b\nrule go: a -> b\nlevel a\nlevel \"Two\"\n  b a\n  goal when count(a) == 1\n";
    assert_eq!(model(rules).cell_count(), 1);
    assert_eq!(
        model(&format!("{rules}start b")).start.values,
        model("goal b\nrule go: a -> b\nlevel a\nstart b").start.values
    );
    let source = Arc::new(SourceText::new("rules", rules));
    let second = Rulebook::parse(&source).unwrap().levels()[1].clone();
    let is_solved = |goal: Option<&str>| {
        let model = model_with(
            rules,
            &Setup { level: Some(second.clone()), goal: goal.map(Into::into), ..Setup::default() },
        );
        model.is_goal(&model.start).unwrap()
    };
    assert!(is_solved(None) && !is_solved(Some("bb")));
}

#[test]
fn a_typed_start_keeps_the_marks_unless_it_lays_some() {
    let shown = |start: &str| {
        let model = model_with(PUSHING, &Setup { start: Some(start.into()), ..Setup::default() });
        model.marked_picture(&model.start).replace(' ', "")
    };
    assert_eq!(shown("#_@$#/#####"), "#_@*#/#####");
    assert_eq!(shown("#.$@#/#####"), "#.$@#/#####");
    assert_eq!(shown("#_@$######"), "#_@*#/#####");
}

#[test]
fn titles_stand_above_or_below_however_lines_end() {
    let pack =
        "Some levels, by me\n\n; One\n;\n\n #@$.#\n ###\n\n; 2\n--#\n@$.\nAuthor: me\nTitle: Two\n@$*\n";
    for text in
        [pack.to_owned(), format!("\u{feff}{}", pack.replace('\n', "  \r\n")), pack.replace('\n', "\r")]
    {
        assert_eq!(read(PUSHING, &text), ["One=#@$.#/###__", "Two=__#/@$.", "=@$*/"]);
    }
}

#[test]
fn a_row_with_a_slip_is_a_fault() {
    let found = read(PUSHING, "####\n@$x.\n####\n\n##x#\n@$.#\n\n@$.\n\t#\n");
    assert_eq!(found[0], "!this puzzle has no symbol `x`");
    assert_eq!(found[1], "!this puzzle has no symbol `x`");
    assert_eq!(found[2], "!it is not clear how many cells this tab stands for");
}

#[test]
fn a_comment_block_is_text() {
    let found = read(PUSHING, "@$.\nComment:\n-----\nA hint\n\n$$\nComment-End:\n\n; Next\n.$@\n");
    assert_eq!(
        found,
        ["=@$./", "Next=.$@/ Line 6, `$$`, is taken as text: it is inside a `Comment:` block."]
    );
    let after_an_open_one = "@$.\nComment:\n\n.$@\nComment: A hint\n-----\nComment-End:\n";
    assert_eq!(read(PUSHING, after_an_open_one).len(), 2);
}

#[test]
fn a_run_length_line_is_a_whole_level() {
    assert_eq!(
        read(PUSHING, "-3#|@$2-.|\n11#|@$.\n@$.|3")[..2],
        [
            "=_###_/@$__. Line 1, `-3#|@$2-.|`, is taken as a whole level. If the next line is more of it, join the two.",
            "=###########/@$.________"
        ]
    );
    assert_eq!(read(PUSHING, "-3#|@$2-.|\n\n11#|@$."), ["=_###_/@$__.", "=###########/@$.________"]);
    assert_eq!(read(PUSHING, "@$.|3"), ["!this row has a number that repeats nothing"]);
    assert_eq!(read(PUSHING, "99999999999999999999#|@$."), ["!this passes the limit of 4,000,000 cells"]);
}

#[test]
fn a_board_may_stand_on_each_line() {
    assert_eq!(read(SWAPPING, "; Some\n01 badc 7\n\n02,dcba\n"), ["Some=ba/dc", "=dc/ba"]);
    assert_eq!(read(SWAPPING, "b,a\nd,c\n,\nba/cd\n"), ["=ba/dc", "=ba/cd"]);
}

#[test]
fn a_goal_belongs_to_the_rows_directly_above_it() {
    let found = read(SWAPPING, "ba/\ngoal (right): aa\n\nab\nba\ngoal\n ba\n ab\n\nab\n\ngoal ba\n");
    assert_eq!(found, ["=ba/", "=ab/ba", "!this statement belongs to no level"]);
}
