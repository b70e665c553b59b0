//! Who is in a class, and whose each answer is.

use serde_json::json;

use super::DIAMOND;
use super::class::{KEY, with_quiz};
use crate::folder::{Folder, names_in};

#[test]
fn files_find_their_students_as_platforms_name_them() {
    let folder = with_class("Ann\nAnn Lee\nJos\u{e9} Ruiz\nKim Park\nZed\n");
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
    let files = [
        ("AnnLeeWeek3.txt", Some("Ann Lee")),
        ("Bo_17_assignsubmission_file_/Ann Lee.txt", None),
        ("Joerg.txt", Some("J\u{f6}rg")),
        ("lukasz.txt", Some("\u{141}ukasz")),
        ("week3.txt", None),
        ("\u{674e}\u{660e}\u{4f5c}\u{4e1a}.txt", Some("\u{674e}\u{660e}")),
    ];
    assert_owners("Ann Lee\nBo\nJ\u{f6}rg\n\u{141}ukasz\n\u{674e}\u{660e}\n3", &files);
}

fn with_class(list: &str) -> Folder {
    let folder = Folder::new();
    folder.write("diamond.pz", DIAMOND).write("class.csv", list);
    folder.run("quiz --graph diamond.pz --ask bfs,ucs --students class.csv --out week").exits(0);
    folder
}

/// Checks whose each file is taken to be, among the students of a list.
fn assert_owners(list: &str, files: &[(&str, Option<&str>)]) {
    let folder = with_class(list);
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
        ("s1_0.txt", None),
        ("s1 (1).txt", Some("s1")),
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
fn the_work_of_someone_unlisted_goes_to_nobody() {
    let strangers = [
        "Ann Smith.txt",
        "smith_ann.txt",
        "AnnSmith3.txt",
        "Ann.Smith",
        "Ann Hill.txt",
        "Ann Dijkstra bfs.txt",
        "Ann A.txt",
        "ann2.txt",
        "Ann-Marie week 3.txt",
        "Ann Smith/Ann.txt",
        "Ann Smith_17_assignsubmission_file_/Ann.txt",
        "Zed Roe_18_assignsubmission_file_Ann.txt",
        "roezed_19_90210_Anna.txt",
        "Week 3_ann_smith_attempt_2027-01-08-10-30-00_a.txt",
        "week 3.txt",
        "Zed/3.txt",
        "\u{674e}\u{660e}\u{534e}.txt",
    ];
    let own = [
        ("Ann - HW3 final (2).txt", Some("Ann")),
        ("Ann/thoughts on Romania.txt", Some("Ann")),
        ("Tuesday/CS188_Anna_Q2b_2027-01-08.txt", Some("Anna")),
        ("Bo Hill-bfs.txt", Some("Bo Hill")),
        ("3_week_4.txt", Some("3")),
    ];
    let files = [&strangers.map(|file| (file, None))[..], &own].concat();
    assert_owners("Ann\nAnna\nBo Hill\n3\n\u{674e}\u{660e}", &files);
}

#[test]
fn a_name_may_lack_its_middle_parts_if_that_fits_one_student() {
    let list = "Lee, Ann B.\nGarc\u{ed}a-L\u{f3}pez, Jos\u{e9} Mar\u{ed}a\nNguyen Van An\nLi, Wei\nLi, Wei Ming\n\
        Bo A. Ng\nBo C. Ng";
    let files = [
        ("Ann Lee.txt", Some("Lee, Ann B.")),
        ("ann_lee_hw3_final.txt", Some("Lee, Ann B.")),
        ("GarciaJose.txt", Some("Garc\u{ed}a-L\u{f3}pez, Jos\u{e9} Mar\u{ed}a")),
        ("An Nguyen_7_assignsubmission_file/a.txt", Some("Nguyen Van An")),
        ("Wei Li.txt", Some("Li, Wei")),
        ("Bo C Ng.txt", Some("Bo C. Ng")),
        ("Bo Ng.txt", None),
        ("Bo A.txt", None),
        ("Ann C Lee.txt", None),
        ("Lee Ann C.txt", None),
        ("Maria Garcia.txt", None),
        ("Jose Maria.txt", None),
    ];
    assert_owners(list, &files);
}

#[test]
fn only_a_word_that_may_continue_a_full_name_puts_it_in_doubt() {
    let own = [
        "Ann Lee - maps.txt",
        "Ann Lee_maps.txt",
        "(maps) Ann Lee.txt",
        "ann_lee_hw3_maps.txt",
        "Ann Lee's answers.txt",
        "Ann_Lee_AI_HW3.txt",
    ];
    let strangers = [
        "Mary Ann Lee.txt",
        "Ann Lee-Smith.txt",
        "ann_lee_smith.txt",
        "Smith, Ann Lee.txt",
        "Zed Roe (Ann Lee).txt",
    ];
    let mut files =
        [&own.map(|file| (file, Some("Ann Lee")))[..], &strangers.map(|file| (file, None))].concat();
    files.push(("\u{674e}\u{660e}_\u{641c}\u{7d22}.txt", Some("\u{674e}\u{660e}")));
    assert_owners("Ann Lee\n\u{674e}\u{660e}", &files);
}

#[test]
fn a_part_of_a_classmates_name_leaves_a_file_unread() {
    let list = "Name,ID\nAnn Roe,12345\nEd Poe,23456\nMary Jo Lee,34567\nJo Lee Park,45678";
    let files = [
        ("Roe_12345.txt", Some("Ann Roe")),
        ("Poe_12345.txt", None),
        ("Poe/12345.txt", None),
        ("Ann Roe - Poe.txt", None),
        ("Jo Lee.txt", None),
        ("Jo Park.txt", Some("Jo Lee Park")),
    ];
    assert_owners(list, &files);
}

#[test]
fn an_id_is_found_as_people_write_it() {
    let list = "Student Name,Student No,NetID,E-mail\nAnn B. Lee,0012345,alee,\nBo Ng,23456,bng,\n\
        Bea Ng,34567,bng2,beatrix@uni.example";
    let files = [
        ("12345.txt", Some("Ann B. Lee")),
        ("0023456.txt", Some("Bo Ng")),
        ("s23456.txt", Some("Bo Ng")),
        ("bng_2.txt", Some("Bo Ng")),
        ("bng2.txt", Some("Bea Ng")),
        ("beatrix_hw3.txt", Some("Bea Ng")),
        ("Ann Lee 23456.txt", None),
    ];
    assert_owners(list, &files);
    let without_header = [
        ("Ann Lee.txt", Some("20417,Ann Lee")),
        ("20417.txt", Some("20417,Ann Lee")),
        ("ng_bo.txt", Some("Bo Ng <bo@uni.example>")),
        ("Max.txt", Some("Max")),
        ("Ann Lee 20418.txt", None),
    ];
    assert_owners("20417,Ann Lee\nMax\nBo Ng <bo@uni.example>", &without_header);
}

#[test]
fn an_account_stands_for_another_name_only_where_the_numbers_fit_the_class() {
    let list = "Student,ID\n\"Lee, Ann\",41\n\"Ng, Robert\",42";
    assert_owners(
        list,
        &[("leeann_41_90210_a.txt", Some("Lee, Ann")), ("ngbob_42_90211_a.txt", Some("Ng, Robert"))],
    );
    assert_owners(list, &[("leeann_7_90210_a.txt", Some("Lee, Ann")), ("roezed_42_90211_a.txt", None)]);
}

#[test]
fn what_may_be_in_a_picture_is_not_marked_wrong() {
    let folder = with_class("Ann\nBo\nCy\nDi");
    folder.write("in/Ann.html", "<p>bfs: S A B C D G</p><p>ucs:</p><p><img src=\"a.png\"></p>");
    folder.write("in/Bo.html", "<div>bfs: S A B C D G</div><img src=\"a.png\">");
    folder.write("in/Cy.md", "bfs: S A B C D G\nucs: S A\n![](rest.png)");
    folder.write("in/Di.md", format!("{KEY}\n![](tree.png)"));
    folder.run("mark week in --csv marks.csv").exits(2).prints("it has a picture");
    assert!(folder.read("marks.csv").ends_with("\nAnn,1,,\nBo,1,,\nCy,1,,\nDi,1,1,2\n"));
}

#[test]
fn any_word_may_stand_beside_a_long_id_but_no_other_id() {
    let files = [
        ("s1001_Ann_Lee_notes.txt", Some("s1001")),
        ("s1001b.txt", None),
        ("s1099 after s1001.txt", None),
        ("3/12.txt", None),
    ];
    assert_owners("s1001\n3\n12", &files);
}

#[test]
fn a_receipt_names_someone_unlisted_whose_login_is_like_a_listed_name() {
    let folder = with_class("Ann\nbng");
    for (name, login) in [("Ann Smith", "ann"), ("Bo Ng", "bng")] {
        let receipt = format!("in/Week 3_{login}_attempt_2027-01-08-10-30-00.txt");
        folder.write(&receipt, format!("Name: {name} ({login})\n\nSubmission Field:\n{KEY}"));
    }
    assert_eq!(folder.run("mark week in --csv -").stdout, "student,bfs,ucs,total\nAnn,,,\nbng,1,1,2\n");
}

#[test]
fn a_file_in_doubt_is_named_and_leaves_its_students_gaps_empty() {
    let folder = with_class("Ann\nBo");
    folder.write("in/Ann.txt", "bfs: S A B C D G").write("in/Bo.txt", "bfs: S A B C D G");
    let ran = folder.write("in/Ann Smith.txt", KEY).run("mark week in --csv marks.csv").exits(2);
    ran.prints("it may be by Ann, but `smith` may mean someone who is not in the class list");
    assert!(folder.read("marks.csv").ends_with("\nAnn,1,,\nBo,1,0,1\n"));
}

#[test]
fn a_word_that_most_of_the_class_uses_is_no_surname() {
    let names = ["Ann", "Bo", "Cy", "Di", "Ed"];
    let paths = names.map(|name| format!("{name}_Suchverfahren.txt"));
    let mut files = paths.iter().map(String::as_str).zip(names.map(Some)).collect::<Vec<_>>();
    files.push(("Flo_Smith_Suchverfahren.txt", None));
    assert_owners("Ann\nBo\nCy\nDi\nEd\nFlo", &files);
}

#[test]
fn a_platforms_account_tells_namesakes_apart() {
    let moodle = [
        ("Ann Lee_71_assignsubmission_file_/my notes.txt", Some("Ann Lee 71")),
        ("Ann Lee_72_assignsubmission_file_ann.txt", Some("Ann Lee 72")),
        ("Bo Ng_73_assignsubmission_file/a.txt", Some("Bo Ng")),
        ("Cy Ray_99_assignsubmission_file_/a.txt", None),
    ];
    let worksheet = "Identifier,\"Full name\",Status\n\"Participant 71\",\"Ann Lee\",\n\
        \"Participant 72\",\"Ann Lee\",\n\"Participant 73\",\"Bo Ng\",\n\"Participant 74\",\"Cy Ray\",";
    assert_owners(worksheet, &moodle);
    assert_owners(
        "ID,Vollst\u{e4}ndiger Name,Matrikelnummer\nTeilnehmer/in71,Ann Lee,5001\nTeilnehmer/in72,Ann Lee,5002",
        &[(moodle[1].0, Some("Ann Lee 5002"))],
    );
    let blind = [("Participant_71_assignsubmission_file_/a.txt", Some("Participant 71"))];
    assert_owners("Identifier,Status\nParticipant 71,\nParticipant 72,", &blind);
    let canvas = [
        ("leeann_41_90210_Romania notes.txt", Some("Lee, Ann 41")),
        ("leeann_LATE_42_90211_a-1.txt", Some("Lee, Ann 42")),
        ("oneilbo_43_90212_a.txt", Some("O'Neil, Bo")),
    ];
    assert_owners("Student,ID\n\"Lee, Ann\",41\n\"Lee, Ann\",42\n\"O'Neil, Bo\",43", &canvas);
    let blackboard = [
        ("Graph fun_alee2_attempt_2027-01-08-10-30-00_mine.txt", Some("Ann Lee 5002")),
        ("Graph fun_alee3_attempt_2027-01-08-10-30-00_Ann Lee.txt", None),
    ];
    assert_owners(
        "Last Name\tFirst Name\tUsername\tStudent ID\nLee\tAnn\talee\t5001\nLee\tAnn\talee2\t5002",
        &blackboard,
    );
    let two_accounts = [(moodle[0].0, None), (moodle[1].0, None), (moodle[2].0, Some("Bo Ng"))];
    assert_owners("Ann Lee\nBo Ng", &two_accounts);
    assert_owners("s1001\ns1002", &[("Ann Lee_71_assignsubmission_file_/s1002.txt", Some("s1002"))]);
}

#[test]
fn a_download_has_a_row_for_each_student_and_receipts_are_no_answers() {
    let attempt = "in/Graph_fun_alee_attempt_2027-01-08-10-30-00";
    let receipt = "Name: Ann Lee (alee)\r\n\r\nSubmission Field:\r\nThere is no student submission text data.\r\n\
        Files:\r\n\tOriginal filename: a.txt\r\n";
    for folder in [with_class("Ann Lee\nBo Ng\nCy Ray"), with_quiz("")] {
        folder.write(&format!("{attempt}.txt"), receipt).write(&format!("{attempt}_a.txt"), KEY);
        folder.write("in/Ng_Bo_7_assignsubmission_file_/a.txt", KEY);
        folder
            .write("in/raycy_41_90210_bfs.txt", "S A B C D G")
            .write("in/raycy_41_90211_ucs.txt", "S A B D C G");
        let rows = folder.run("mark week in --csv -").exits(0).stdout;
        assert_eq!((rows.lines().count(), rows.matches(",1,1,2\n").count()), (4, 3), "{rows}");
        assert!(rows.contains("\nAnn Lee,"), "{rows}");
    }
}

#[test]
fn a_summary_or_a_test_account_is_no_student() {
    let lists: [(&str, &[&str], &str); 7] = [
        ("Ann\nMax\nBo\nTotal: 3", &["Ann", "Bo", "Max"], "Line 4 of class.csv is no student"),
        ("Class list\nAnn\nTest Student\n1 students", &["Ann"], "left out: Test Student"),
        ("Ann\nMax\nAverage", &["Ann", "Max"], "Line 2 of class.csv was taken for a student"),
        ("Name,ID,Mark\nMax,1,5\nMin,2,7\nMean,,6\nMAX,,7\nGrand Total,2,12,x", &["Max", "Min"], "Mean,,6"),
        ("ID;Name\n1;Ann Total\nID;Name\n2;Bo\nTotal;2\nSum;", &["Ann Total", "Bo"], "Total;2"),
        (
            "Student,ID,HW\n,,Manual Posting\n Points Possible,,9\nAnn,1\n\"Student, Test\",2",
            &["Ann"],
            "Line 5",
        ),
        ("First name,Last name\nAnn,Lee\nOverall,average\nBo,Ng_PreviewUser", &["Ann Lee"], "Line 4"),
    ];
    for (list, names, remark) in lists {
        let folder = Folder::new();
        folder.write("diamond.pz", DIAMOND).write("class.csv", list);
        let ran = folder.run("quiz --graph diamond.pz --students class.csv --out week").exits(0);
        assert_eq!(names_in(&folder.path("week/keys")), names);
        assert!(ran.stderr.contains(remark), "{}", ran.stderr);
    }
}

#[test]
fn a_namesake_who_joins_late_changes_nobodys_exercise() {
    let folder = Folder::new();
    for list in ["Name,ID\nAnn Lee,101", "Name,ID\nAnn Lee,101\nAnn Lee,102"] {
        folder.write("class.csv", list).run("quiz --seed 1 --students class.csv --out week").exits(0);
    }
    assert_eq!(names_in(&folder.path("week/keys")), ["Ann Lee", "Ann Lee 102"]);
    folder.write("in/Ann Lee 101.txt", folder.read("week/keys/Ann Lee/key.txt")).run("mark week in").exits(0);
    folder
        .write("in/Ann Lee.txt", KEY)
        .run("mark week in")
        .exits(2)
        .prints("could mean Ann Lee or Ann Lee 102");
}

#[test]
fn a_student_whose_name_changes_keeps_their_exercise() {
    let folder = with_class("Name,ID\nAnn Lee,20417\nBo Ng,2\nCy (Cyrus),3\nCy (Cyrus),4");
    folder.write("class.csv", "Name,ID\nAnn Ray,20417\nDi Fox,2\nCy (Cyrus),4");
    folder.run("quiz --graph diamond.pz --ask bfs,ucs --students class.csv --out week").exits(0);
    let names = ["Ann Lee", "Bo Ng", "Cy (Cyrus) 3", "Cy (Cyrus) 4", "Di Fox"];
    assert_eq!(names_in(&folder.path("week/keys")), names);
}

#[test]
fn a_surname_is_not_taken_for_a_strategy() {
    let folder = with_quiz("");
    folder.write("in/Max Hill bfs.txt", "S A B C D G").write("in/Max Hill ucs.txt", "S A B D C G");
    let rows = folder.write("in/Max.txt", "ucs: S A B D C G").run("mark week in --csv -").exits(1).stdout;
    assert_eq!(rows, "student,bfs,ucs,total\nMax Hill,1,1,2\nMax,0,1,1\n");
}

#[test]
fn without_a_list_files_of_one_name_are_not_taken_for_one_student() {
    let folder = with_quiz("");
    for name in ["answer (1).txt", "answer.txt", "ann.lee", "ann.ray"] {
        folder.write(&format!("in/{name}"), KEY);
    }
    assert_eq!(folder.run("mark week in --csv -").exits(0).stdout.matches(",1,1,2\n").count(), 4);
}
