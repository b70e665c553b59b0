//! A file that goes to standard output has it to itself.

use crate::folder::{Folder, run};

const PAGE: (&str, &str) = ("<!doctype html>", "</html>");
const GRAPH: (&str, &str) = ("digraph", "}");
const CSV: (&str, &str) = ("board,depth,run,", ",");

#[test]
fn nothing_stands_before_or_after_the_file() {
    let folder = Folder::new();
    folder.write("me.pz", "level R__\nlevel _R_\ngoal __R\nrule slide: R_ -> _R\n");
    let names: &[_] = if cfg!(unix) { &["-", "/dev/stdout", "/dev/fd/1"] } else { &["-"] };
    for (line, (beginning, end)) in [
        ("me.pz --html", PAGE),
        ("me.pz --trace --html", PAGE),
        ("me.pz --table --format json --html", PAGE),
        ("me.pz --trace --dot", GRAPH),
        ("me.pz --format moves --html page --dot", GRAPH),
        ("explore me.pz --dot", GRAPH),
        ("review me.pz --html", PAGE),
        ("review me.pz --level all --html", PAGE),
        ("compare me.pz --run bfs --html", PAGE),
        ("compare me.pz --run bfs --level all --csv rows --html", PAGE),
        ("compare me.pz --run bfs --level all --csv", CSV),
        ("compare me.pz --run bfs --format json --csv", CSV),
    ] {
        for name in names {
            let printed = folder.run(&format!("{line} {name}")).exits(0).stdout;
            let is_alone = printed.starts_with(beginning) && printed.trim_end().ends_with(end);
            assert!(is_alone, "{line} {name}\n{printed:.300}");
        }
    }
}

#[test]
fn two_files_cannot_share_it() {
    for line in ["pegline --dot - --html -", "compare pegline --csv - --html /dev/stdout"] {
        assert_eq!(run(line).refuses("would both go to standard output").stdout, "");
    }
}

#[test]
fn what_is_left_out_is_said_on_standard_error() {
    assert!(run("pegline --trace --dot -").exits(0).stderr.contains("The steps are not shown"));
    for flags in ["solve --html -", "explore --dot -", "review --html -", "compare --csv -"] {
        let ran = run(&format!("{flags} queens --set n=200 --time-limit 0.001")).exits(3);
        assert!(
            ran.stdout.is_empty() && ran.stderr.contains("while the rules were being compiled"),
            "{ran:?}"
        );
    }
}
