//! No output takes the place of an input, or of another output.

use crate::folder::{Folder, names_in};

const RULES: &str = "start R_\ngoal _R\nrule slide: R_ -> _R\n";
const BOARD: &str = "2 2\n1 2\n0 3\n";
const INPUTS: [(&str, &str); 3] = [("me.pz", RULES), ("in", BOARD), ("boards/one", BOARD)];

fn with_inputs() -> Folder {
    let folder = Folder::new();
    for (name, text) in INPUTS {
        folder.write(name, text);
    }
    folder
}

/// The command is refused before it prints, makes or changes anything.
#[track_caller]
fn assert_refused(folder: &Folder, line: &str, message: &str) {
    let names = names_in(&folder.path(""));
    assert_eq!(folder.run(line).refuses(message).stdout, "", "{line}");
    assert_eq!(names_in(&folder.path("")), names, "{line}");
    for (name, text) in INPUTS {
        assert_eq!(folder.read(name), text, "{line}");
    }
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let folder = with_inputs();
    for (line, message) in [
        ("me.pz --html me.pz", "--html me.pz would overwrite the rule file me.pz"),
        ("me.pz --dot ./me.pz", "--dot ./me.pz would overwrite the rule file me.pz"),
        ("me.pz --html boards/../me.pz", "would overwrite the rule file"),
        (&format!("me.pz --html '{}'", folder.path("me.pz").display()), "would overwrite the rule file"),
        ("explore me.pz --dot me.pz", "would overwrite the rule file"),
        ("sliding --board in --html in", "--html in would overwrite the board file in"),
        ("explore sliding --board in --dot in", "would overwrite the board file"),
        ("compare me.pz --run bfs --csv me.pz", "--csv me.pz would overwrite the rule file"),
        ("compare sliding in --run bfs --html in", "would overwrite the board file"),
        ("compare sliding --board in --run bfs --csv in", "would overwrite the board file"),
        ("compare sliding boards --run bfs --csv boards/one", "would overwrite the board file"),
        ("bfs RDUL in in stats", "the solution file in would overwrite the board file in"),
        ("dfs RDUL in sol in", "the stats file in would overwrite the board file in"),
        ("astr manh in ./in stats", "would overwrite the board file"),
    ] {
        assert_refused(&folder, line, message);
    }
}

#[test]
fn two_outputs_with_one_name_are_refused() {
    let folder = with_inputs();
    for exists in [false, true] {
        if exists {
            folder.write("out", "old");
        }
        assert_refused(&folder, "me.pz --dot out --html ./out", "--html ./out would overwrite --dot out");
        assert_refused(&folder, "compare me.pz --csv out --html boards/../out", "would overwrite --csv out");
        assert_refused(&folder, "bfs RDUL in out out", "would overwrite the solution file out");
    }
    assert_eq!(folder.read("out"), "old");
}

#[test]
fn a_missing_folder_is_refused_before_the_search() {
    for line in
        ["me.pz --html no/out", "explore me.pz --dot no/out", "bfs RDUL in sol no/out", "me.pz --dot no/"]
    {
        assert_refused(&with_inputs(), line, "its folder does not exist");
    }
}

#[test]
fn a_generated_board_does_not_replace_the_board_that_it_was_made_from() {
    let folder = Folder::new();
    let name = "made/2x2_01_00002.txt";
    folder.write(name, BOARD);
    folder.run(&format!("generate sliding --board {name} --distance 1 --out made")).refuses("the board file");
    assert_eq!((folder.read(name), names_in(&folder.path("made")).len()), (BOARD.to_owned(), 1));
    folder.run(&format!("generate sliding --board {name} --distance 2 --out made")).exits(0);
}

#[test]
fn other_files_are_still_written_and_replaced() {
    let folder = with_inputs();
    for _ in 0..2 {
        folder.run("pegline --html pegline.html --dot boards/pegline.html").exits(0);
    }
    folder.run("pegline --html pegline").exits(0);
    folder.run("bfs RDUL in - -").exits(0).prints("1\nR\n1\n");
}

const WRITERS: [(&str, &str); 9] = [
    ("page", "me.pz --html out"),
    ("page", "compare me.pz --run bfs --html out"),
    ("page", "review me.pz --html out"),
    ("graph", "explore me.pz --dot out"),
    ("graph", "romania_graph --dot out"),
    ("table", "compare me.pz --run bfs --csv out"),
    ("table", "compare me.pz --run bfs --csv out --separator tab"),
    ("solution", "bfs RDUL in out -"),
    ("stats", "astr manh in - out"),
];

#[test]
fn an_output_replaces_only_an_empty_file_or_one_of_its_kind() {
    let folder = with_inputs();
    for (kind, line) in WRITERS {
        folder.write("out", "").run(line).exits(0);
        let earlier = folder.read("out");
        for (other_kind, other_line) in WRITERS {
            folder.write("out", &earlier);
            if other_kind == kind {
                folder.run(other_line).exits(0);
            } else {
                assert_refused(&folder, other_line, "would overwrite a file that is not");
                assert_eq!(folder.read("out"), earlier);
            }
        }
    }
}

#[test]
fn a_users_own_file_is_never_replaced() {
    let folder = with_inputs();
    let page = "<!doctype html>\n<title>Notes on rulesolve</title>\n";
    for own in [RULES, BOARD, page, "digraph states {\n  a -> b\n}\n", "board,mark\n1,2\n", "1\n2\n3\n4\n5\n"]
    {
        for (_, line) in WRITERS {
            assert_refused(folder.write("out", own), line, "would overwrite a file that is not");
            assert_eq!(folder.read("out"), own);
        }
    }
}

#[test]
fn what_systems_leave_in_a_folder_is_no_board() {
    let folder = with_inputs();
    for name in
        ["Thumbs.db", "Desktop.ini", ".DS_Store", "one~", "#one#", "~$notes.docx", "oneZone.Identifier"]
    {
        folder.write(&format!("boards/{name}"), b"\xd0\xcf\x11\xe0\0");
    }
    let results = folder.run("compare sliding boards --run bfs --format json").exits(0).json();
    assert_eq!(results.as_array().unwrap().len(), 1);
    folder.write("boards/two", b"\xd0\xcf\x11\xe0\0").run("compare sliding boards --run bfs").refuses("two");
}

#[cfg(unix)]
mod unix {
    use std::fs::{File, hard_link};
    use std::os::unix::fs::symlink;

    use super::{RULES, assert_refused, with_inputs};
    use crate::folder::Ran;

    #[test]
    fn a_link_counts_as_its_file() {
        let folder = with_inputs();
        hard_link(folder.path("me.pz"), folder.path("hard")).unwrap();
        for (target, link) in [("me.pz", "soft"), ("boards", "shelf"), ("out", "near"), ("near", "far")] {
            symlink(target, folder.path(link)).unwrap();
        }
        for line in [
            "me.pz --html soft",
            "soft --html me.pz",
            "me.pz --html hard",
            "pegline --dot me.pz --html hard",
            "compare sliding boards --csv shelf/one",
            "pegline --dot boards/out --html shelf/out",
            "pegline --dot out --html far",
        ] {
            assert_refused(&folder, line, "would overwrite");
        }
        folder.run("pegline --dot far").exits(0);
        assert!(folder.read("out").contains("digraph") && folder.path("near").is_symlink());
        symlink("circle", folder.path("circle")).unwrap();
        assert_refused(&folder, "pegline --dot circle", "cannot write circle");
    }

    #[test]
    fn a_redirection_counts_as_its_file() {
        let folder = with_inputs();
        let rules = File::open(folder.path("me.pz")).unwrap();
        Ran::from(folder.command(["-", "--html", "me.pz"]).stdin(rules).output().unwrap())
            .refuses("would overwrite the rule file on standard input");
        assert_eq!(folder.read("me.pz"), RULES);

        let printing_to_out = |page| {
            let out = File::create(folder.path("out")).unwrap();
            Ran::from(folder.command(["me.pz", "--html", page]).stdout(out).output().unwrap())
        };
        printing_to_out("out").refuses("--html out would overwrite standard output");
        printing_to_out("-").exits(0);
    }

    #[test]
    fn a_device_takes_several_outputs() {
        with_inputs().run("bfs RDUL in /dev/null /dev/null").exits(0);
    }
}
