//! What `compare` says of limits, and of means over different boards. The page's looks are tested in tests/browser.

use itertools::Itertools;

use crate::folder::Folder;

const CORRIDOR: &str = "// Walk to the door.\nstart R______\ngoal _____R_\nrule go: R_ -> _R cost 3\n";
/// A walk of n steps has n + 1 states, which `iddfs` visits anew for each bound: 3, 6 and 21 times in all here.
const LIMITED: &str = "compare walk.pz one two five --run bfs+iddfs --max-states 10";

fn corridor() -> Folder {
    let folder = Folder::new();
    folder.write("walk.pz", CORRIDOR).write("one", "____R__").write("two", "___R___");
    folder.write("five", "R______").write("past", "______R");
    folder
}

/// The first figures of each row that is named so.
fn rows(report: &str, run: &str, figures: usize) -> Vec<String> {
    let rows = report.lines().filter_map(|line| line.strip_prefix(&format!("  {run} ")));
    rows.map(|row| row.split_whitespace().take(figures).join(" ")).collect()
}

/// The words of each chart that has this title.
fn charts(page: &str, title: &str) -> Vec<String> {
    let opening = format!("<figcaption>{title}");
    let figures = page.split(&opening).skip(1).map(|rest| rest.split_once("</figure>").unwrap().0);
    let words = |html: &str| {
        let texts = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
        texts.flat_map(str::split_whitespace).join(" ")
    };
    figures.map(words).collect()
}

#[test]
fn a_mean_over_fewer_boards_is_marked_and_the_common_boards_follow() {
    let ran = corridor().run(LIMITED).exits(0).prints("\n* A mean over fewer").prints("\n+ Counts stopped");
    let report = ran.prints("On the 2 boards that all of these runs solved:").stdout;
    assert_eq!(rows(&report, "bfs", 3), ["2.7 8 3.7", "1.5 4.5 2.5"]);
    assert_eq!(rows(&report, "iddfs", 2), ["1.5* 4.5*", "1.5 4.5"]);
    assert_eq!(rows(&report, "iddfs", 7)[0].matches('+').count(), 5, "{report}");
}

#[test]
fn means_over_the_same_boards_have_no_marks() {
    let ran = corridor().run("compare walk.pz one five past --run bfs+iddfs").exits(0);
    let report = ran.prints("Length and cost leave out 1 board that no run solved.").stdout;
    assert_eq!(rows(&report, "iddfs", 2), ["3 9"]);
    assert!(!report.contains(['*', '+']), "{report}");
}

#[test]
fn runs_that_share_no_solved_board_are_both_marked() {
    let folder = Folder::new();
    let rules = "start ___R___\ngoal R______\ngoal ______R\nrule L: _R -> R_\nrule R: R_ -> _R\n";
    folder.write("ends.pz", rules).write("left", "_R_____").write("right", "_____R_");
    let ran = folder.run("compare ends.pz left right --run dfs:LR+RL --max-states 3").exits(0);
    let report = ran.prints("No one board was solved by all").stdout;
    assert_eq!([rows(&report, "dfs:LR", 1), rows(&report, "dfs:RL", 1)], [["1*"], ["1*"]]);
}

#[test]
fn cost_is_charted_on_the_common_boards_first() {
    let page = corridor().run(&format!("{LIMITED} --html -")).exits(0).prints("Walk to the door.").stdout;
    let [common, all, by_depth] = &charts(&page, "Solution cost")[..] else { panic!("{page}") };
    assert_eq!(common, "mean bfs 4.5 iddfs 4.5");
    assert!(all.starts_with("mean bfs 8 iddfs 4.5* * A mean over fewer"), "{all}");
    assert!(by_depth.ends_with("depth 1 2 5 boards 1 1 1 bfs 3 6 15 iddfs 3 6"), "{by_depth}");
    assert!(charts(&page, "States visited")[2].contains("iddfs 3 6 10 +"));
}

#[test]
fn a_limit_is_told_from_a_proof() {
    let folder = corridor();
    let chart = |board| {
        let page =
            folder.run(&format!("compare walk.pz {board} --run iddfs --max-states 10 --html -")).stdout;
        assert!(!page.contains("no solution"));
        charts(&page, "Solution length").concat()
    };
    assert_eq!([chart("five"), chart("past")], ["iddfs stopped (states)", "iddfs unsolvable"]);
}

#[test]
fn csv_has_plain_figures_for_a_stopped_run() {
    let csv = corridor().run(&format!("{LIMITED} --csv -")).exits(0).stdout;
    let fields = csv.lines().last().unwrap().split(',').collect_vec();
    assert_eq!([1, 6, 8, 9, 11, 15].map(|column| fields[column]), ["5", "stopped", "", "", "10", "states"]);
}
