//! A quiz's folder, an exercise for each student, and the gradebook.

use itertools::Itertools;

use super::DIAMOND;
use crate::folder::{Folder, names_in, repository};

/// Worked by hand, with alphabetical ties.
pub const KEY: &str = "bfs: S, A, B, C, D, G\nucs: S, A, B, D, C, G\n";

pub fn with_quiz(flags: &str) -> Folder {
    let folder = Folder::new();
    folder.write("diamond.pz", DIAMOND);
    folder.run(&format!("quiz --graph diamond.pz --ask bfs,ucs --out week {flags}")).exits(0);
    folder
}

#[test]
fn the_sheets_questions_and_ties_hold_and_the_gradebook_has_shares() {
    let folder = with_quiz("");
    assert_eq!(folder.read("week/key.txt"), KEY);
    let answers = [
        ("=1+1.txt", KEY),
        ("extra.txt", "bfs: S A B C D G\nucs: S A B D C G A\ndfs: G"),
        ("half.txt", "bfs: S A B C D G"),
        ("parts/bfs.txt", "S A B C D G"),
        ("parts/second.txt", "ucs: S A B C D G"),
        ("split-bfs.txt", "S A B C D G"),
        ("split-ucs.txt", "S A B D C G"),
        ("ties.txt", "bfs: S B A D C G\nucs: S A B D C G\nCost: 8"),
    ];
    for (name, answer) in answers {
        folder.write(&format!("in/{name}"), answer);
    }
    folder.run("mark week in --csv marks.csv").exits(1).prints("ucs: It has no answer for ucs.");
    let rows = "student,bfs,ucs,total\n'=1+1,1,1,2\nextra,1,0.857,1.857\nhalf,1,0,1\nparts,1,0.5,1.5\n\
        split,1,1,2\nties,0.167,0.857,1.024\n";
    assert_eq!(folder.read("marks.csv"), format!("\u{feff}{rows}"));
    folder.run("mark week in --csv marks.csv").exits(1);
    assert_eq!(folder.run("mark week in --csv -").stdout, rows);
    folder.run("mark week/quiz.pz in/half.txt").exits(0);
    folder.run("mark week in/half.txt --strategy bfs").exits(0);
    folder.run("mark week in --strategy dfs").refuses("does not ask for `dfs`");
    folder.run("mark week in --csv in/half.txt").refuses("would overwrite the answer");
    folder.write("marks.csv", rows.replace('\n', "\r\n"));
    folder.run("mark week in --csv marks.csv").refuses("by hand");
    folder.run("mark in week").refuses("not a folder that `quiz` wrote");
}

#[test]
fn what_cannot_be_read_is_neither_right_nor_wrong() {
    let folder = with_quiz("");
    folder.write("in/a.txt", "bfs: S A B C D G\nucs: S A X D C G").write("in/b.pdf", b"%PDF\0\x01");
    folder.write("in/c.txt", "bfs: S A B C D G\nUnifrom: S A B D C G");
    let records = folder.run("mark week in --csv marks.csv --format json").exits(2).json();
    assert!(records.as_array().unwrap().iter().all(|record| record["valid"].is_null()), "{records}");
    assert_eq!(folder.read("marks.csv"), "\u{feff}student,bfs,ucs,total\na,1,,\nb,,,\nc,,,\n");
}

#[test]
fn a_folder_without_settings_asks_the_usual_five() {
    let folder = Folder::new();
    folder.write("week/quiz.pz", std::fs::read(repository("tests/fixtures/faults/quiz.pz")).unwrap());
    let records =
        folder.write("a.txt", "greedy: S B F G").run("mark week a.txt --format json").exits(1).json();
    let parts = records[0]["parts"].as_array().unwrap().iter().map(|part| part["valid"].as_bool().unwrap());
    assert_eq!(parts.collect_vec(), [true, false, false, false, false]);
}

#[test]
fn a_students_exercise_depends_on_the_seed_and_their_name_alone() {
    let folder = Folder::new();
    folder
        .write("two.txt", "\u{feff}Name\r\nAnn\r\n\r\n../<i>Bo\r\n")
        .write("three.txt", "Cy\n../<i>Bo\nAnn\n");
    folder.run("quiz --seed 3141 --students two.txt --out week --textbook aima3").exits(0);
    folder.run("quiz --seed 3141 --students three.txt --out week --textbook aima3").exits(0);
    folder
        .run("quiz --seed 2 --students two.txt --out week --textbook aima3")
        .refuses("is not this exercise");
    assert_eq!(names_in(&folder.path("week/handouts")), ["Ann.html", "Cy.html", "_.__i_Bo.html"]);
    let sheet = folder.read("week/handouts/_.__i_Bo.html");
    assert!(
        sheet.contains("../&lt;i&gt;Bo") && !sheet.contains("3141") && !sheet.contains("Taken:"),
        "{sheet}"
    );
    let (anns, cys) = (folder.read("week/keys/Ann/key.txt"), folder.read("week/keys/Cy/key.txt"));
    folder.write("in/Ann.txt", &anns).write("in/Cy/answer.txt", cys);
    folder.run("mark week in").exits(0).prints("No answer from 1 student: ../<i>Bo.");
    folder.write("in/Cy/answer.txt", anns).run("mark week in").exits(1).prints("1 of 2 answers right");
    folder
        .write("twice.txt", "Ann\nBo\nann\n")
        .run("quiz --seed 1 --students twice.txt")
        .refuses("lines 1 and 3");
}

#[test]
fn marking_again_replaces_a_gradebook_only_if_nobody_has_changed_it() {
    let folder = with_quiz("");
    let mark = || folder.run("mark week in --csv marks.csv");
    let book = |rows: &str| format!("\u{feff}student,bfs,ucs,total\n{rows}\n");
    folder.write("in/a.txt", "bfs: S A B C D G").write("in/b.txt", "");
    mark().exits(2).prints("it names no state");
    assert_eq!(folder.read("marks.csv"), book("a,1,0,1\nb,,,"));
    folder.write("in/a.txt", KEY);
    mark().exits(2);
    assert_eq!(folder.read("marks.csv"), book("a,1,1,2\nb,,,"));
    folder.run("mark week in/b.txt --csv marks.csv").refuses("would lose the marks of a");
    for by_hand in ["a,1,1,2\nb,0,0,0", "a,0,0,0\nb,,,", "a,1,1,\nb,,,", "a,1,1,2", "a,1,1,2\nb,,,,ill"] {
        folder.write("marks.csv", book(by_hand));
        mark().refuses("may have been given by hand");
        assert_eq!(folder.read("marks.csv"), book(by_hand));
    }
    folder.write("copy.csv", book("a,0,0,0")).run("mark week in --csv copy.csv").refuses("by hand");
}

#[test]
fn a_gradebook_and_the_quiz_may_lie_among_the_answers() {
    let folder = Folder::new();
    folder.write("class.txt", "Zo\u{eb}\nBo").write("diamond.pz", DIAMOND);
    folder.run("quiz --graph diamond.pz --ask bfs,ucs --students class.txt --out in/week").exits(0);
    folder.write("in/zoe.txt", "bfs: S A B C D G").run("mark in/week in --csv in/marks.csv").exits(1);
    folder.write("in/zoe.txt", KEY).write("in/final.csv", "student;bfs;ucs;total\r\nBo;1;1;2\r\n");
    for flags in ["", "--csv in/marks.csv", "in/marks.csv --csv ./in/marks.csv", "--csv in/other.csv"] {
        folder.run(&format!("mark in/week in {flags}")).exits(0).prints("1 of 1 answer right");
    }
    assert_eq!(folder.read("in/marks.csv"), "\u{feff}student,bfs,ucs,total\nBo,0,0,0\nZo\u{eb},1,1,2\n");
    folder.run("mark in/week in --csv class.txt").refuses("not a gradebook");
    folder.run("mark in/week in/week").refuses("none of these files is an answer");
    folder.run("mark in/week in/week/keys/Bo/key.txt").exits(0);
}

#[test]
fn a_goal_that_may_be_left_out_changes_no_share() {
    // Uniform cost takes six states. Breadth-first search that tests on generation takes four.
    let cases = [("cs188", "ucs", "S A B D C", "0.857"), ("aima3", "bfs", "S A B C", "0.8")];
    for (book, strategy, order, share) in cases {
        let folder = with_quiz(&format!("--textbook {book}"));
        folder
            .write("in/a.txt", format!("{order}\nCost: 99"))
            .write("in/b.txt", format!("{order} G\nCost: 99"));
        let rows = folder.run(&format!("mark week in --strategy {strategy} --csv -")).stdout;
        assert_eq!(rows, format!("student,{strategy},total\na,{share},{share}\nb,{share},{share}\n"));
    }
}

#[test]
fn a_sheet_does_not_show_its_seed() {
    let folder = Folder::new();
    folder.run("quiz --seed 31415 --out week").exits(0);
    assert!(!folder.read("week/questions.html").contains("31415"));
    assert!(folder.read("week/key.html").contains("31415"));
}

#[test]
fn a_sheet_states_its_conventions_and_asks_only_what_can_be_answered() {
    let folder = with_quiz("--textbook cs188");
    let sheet = folder.read("week/questions.html");
    assert!(
        sheet.contains("queued first")
            && sheet.contains("leave the goal out")
            && sheet.contains("marker-end")
    );
    folder.write("a.txt", "bfs: S A B C D\nucs: S A B D C").run("mark week a.txt").exits(0);
    folder.run("quiz --graph diamond.pz --ask astar").refuses("needs a heuristic");
    folder.run("quiz --graph jugs").refuses("is not a graph");
    folder.run("quiz --graph romania_graph --repeats tree").refuses("more than 500 steps");
    folder.run("quiz --graph diamond.pz").exits(0);
    assert_eq!(folder.read("quiz-diamond/key.txt").lines().count(), 3);
}
