//! A quiz's folder, an exercise for each student, and the gradebook.

use itertools::Itertools;
use serde_json::json;

use super::DIAMOND;
use crate::folder::{Folder, names_in, repository};

/// Worked by hand, with alphabetical ties.
const KEY: &str = "bfs: S, A, B, C, D, G\nucs: S, A, B, D, C, G\n";

fn with_quiz(flags: &str) -> Folder {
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
    assert_eq!(folder.read("marks.csv"), rows);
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
    assert_eq!(folder.read("marks.csv"), "student,bfs,ucs,total\na,1,,\nb,,,\nc,,,\n");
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
fn files_find_their_students_as_platforms_name_them() {
    let folder = Folder::new();
    folder.write("diamond.pz", DIAMOND).write("class.txt", "Ann\nAnn Lee\nJos\u{e9} Ruiz\nKim Park\nZed\n");
    folder.run("quiz --graph diamond.pz --ask bfs,ucs --students class.txt --out week").exits(0);
    let files = [
        ("Ann Lee_4711_assignsubmission_file_/a.txt", json!("Ann Lee")),
        ("Jose\u{301} Ruiz.txt", json!("Jos\u{e9} Ruiz")),
        ("ann (1).txt", json!("Ann")),
        ("parkkim_12_34_week.txt", json!("Kim Park")),
    ];
    for (file, _) in &files {
        folder.write(&format!("in/{file}"), KEY);
    }
    let records = folder.run("mark week in --csv marks.csv --format json").exits(0).json();
    assert!(
        records.as_array().unwrap().iter().map(|record| &record["student"]).eq(files.iter().map(|it| &it.1))
    );
    assert!(folder.read("marks.csv").ends_with("Kim Park,1,1,2\nZed,0,0,0\n"));

    folder.write("in/homework.txt", KEY).write("in/Ann and Zed.txt", KEY).write("in/ann.txt", "ucs: S B");
    let ran = folder.run("mark week in --csv again.csv").exits(2);
    ran.prints("could mean Ann or Zed").prints("is that of a student").prints("Ann has another answer");
    let rows = folder.read("again.csv");
    assert!(rows.contains("\nAnn,1,,\n") && rows.ends_with("\nZed,,,\n"), "{rows}");
}

#[test]
fn a_class_list_is_read_as_learning_systems_export_it() {
    let lists: [(&str, &[&str]); 6] = [
        (
            "Week 3\nFirst name,Last name,ID number\nAnn,Lee,1\nBo,Ray,2\nBo,Ray,3",
            &["Ann Lee", "Bo Ray 2", "Bo Ray 3"],
        ),
        ("Student,ID,Section\n    Points Possible,,\n\"Lee, Ann\",12,CS1", &["Lee, Ann"]),
        ("Name;Vorname\r\nLee;Ann\r\n;\r\n", &["Ann Lee"]),
        ("Last, Ann\nLee, Bo", &["Last, Ann", "Lee, Bo"]),
        ("ann\nstudent\n---\nzed", &["ann", "student", "zed"]),
        ("Name\nCON\nBo Jr.", &["Bo Jr_", "_CON"]),
    ];
    for (list, names) in lists {
        let folder = Folder::new();
        folder.write("diamond.pz", DIAMOND).write("class.csv", list);
        folder.run("quiz --graph diamond.pz --students class.csv --out week").exits(0);
        assert_eq!(names_in(&folder.path("week/keys")), names);
    }
    let folder = Folder::new();
    folder.write("class.csv", "name,id\nLee, Ann,12");
    folder.run("quiz --seed 1 --students class.csv").refuses("more fields than its header in line 2");
}

#[test]
fn joined_and_respelled_names_are_found_but_a_file_in_anothers_folder_is_not_credited() {
    let folder = Folder::new();
    folder.write("diamond.pz", DIAMOND);
    folder.write("class.txt", "Ann Lee\nBo\nJ\u{f6}rg\n\u{141}ukasz\n\u{674e}\u{660e}\n3");
    folder.run("quiz --graph diamond.pz --ask bfs,ucs --students class.txt --out week").exits(0);
    let files = [
        ("AnnLeeWeek3.txt", json!("Ann Lee")),
        ("Bo_17_assignsubmission_file_/Ann Lee.txt", json!(null)),
        ("Joerg.txt", json!("J\u{f6}rg")),
        ("lukasz.txt", json!("\u{141}ukasz")),
        ("week3.txt", json!(null)),
        ("\u{674e}\u{660e}\u{4f5c}\u{4e1a}.txt", json!("\u{674e}\u{660e}")),
    ];
    for (file, _) in &files {
        folder.write(&format!("in/{file}"), KEY);
    }
    let records = folder.run("mark week in --format json").exits(2).json();
    let students = records.as_array().unwrap().iter().map(|record| &record["student"]);
    assert!(students.eq(files.iter().map(|it| &it.1)), "{records}");
}

/// Checks whose each file is taken to be, among the students of a list.
fn assert_owners(list: &str, files: &[(&str, Option<&str>)]) {
    let folder = Folder::new();
    folder.write("diamond.pz", DIAMOND).write("class.csv", list);
    folder.run("quiz --graph diamond.pz --ask bfs,ucs --students class.csv --out week").exits(0);
    for (file, _) in files {
        folder.write(&format!("in/{file}"), KEY);
    }
    let records = folder.run("mark week in --format json").json();
    for (file, student) in files {
        let record = records.as_array().unwrap().iter().find(|it| it["file"] == format!("in/{file}"));
        assert_eq!(record.unwrap()["student"], json!(student), "{file}");
    }
}

#[test]
fn a_name_ends_at_a_change_of_case_or_the_end_of_a_number() {
    let files = [
        ("s1_0.txt", Some("s1")),
        ("s2-0.txt", None),
        ("s2_0Week.txt", None),
        ("s1Week3.txt", Some("s1")),
        ("s10Week3.txt", Some("s10")),
        ("s100.txt", None),
        ("AnnWeek3.txt", Some("Ann")),
        ("AnnaWeek3.txt", Some("Anna")),
        ("Annabel.txt", None),
        ("Ann_A_star.txt", Some("Ann")),
    ];
    assert_owners("Ann\nAnna\ns1\ns10\ns20", &files);
}

#[test]
fn an_id_finds_a_student_or_tells_namesakes_apart() {
    let files = [
        ("103.txt", Some("Bo Ng")),
        ("103-bfs.txt", Some("Bo Ng")),
        ("Lee_Ann_101.txt", Some("Ann Lee 101")),
        ("Ann Lee/102.txt", Some("Ann Lee 102")),
        ("week3_20417.txt", Some("Lee")),
        ("Bo Ng_101_assignsubmission_file_/a.txt", Some("Bo Ng")),
        ("Ann Lee.txt", None),
        ("Ann Lee CS101.txt", None),
        ("CS 101.txt", None),
        ("10_3.txt", None),
    ];
    assert_owners("Name,ID\nAnn Lee,101\nAnn Lee,102\nBo Ng,103\nLee,20417", &files);
}

#[test]
fn marking_again_replaces_a_gradebook_only_if_nobody_has_changed_it() {
    let folder = with_quiz("");
    let mark = || folder.run("mark week in --csv marks.csv");
    let book = |rows: &str| format!("student,bfs,ucs,total\n{rows}\n");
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
