//! Finding the command and the puzzle, and refusing bad flags.

use std::fs::File;

use crate::folder::{Folder, Ran, repository, run};

#[test]
fn flags_may_come_before_the_command_or_the_puzzle() {
    for line in [
        "--format json --set n=1 solve pegline",
        "--set n=1 --format=json pegline",
        "pegline --set n=1 --format json",
    ] {
        assert_eq!(run(line).exits(0).json()["path"][0], "R _ _ B", "{line}");
    }
    assert_eq!(run("--count-solutions --format json explore pegline").json()["solutions"], "2100");
}

#[test]
fn a_picture_may_begin_with_a_gap() {
    run("pegs --start '-o-/-o-/o_o' --goal '-_-/-_-/ooo'").exits(0);
}

#[test]
fn mistyped_names_get_a_suggestion() {
    run("slove pegline").refuses("rulesolve solve");
    run("peglin").refuses("`pegline`");
    run("explore rules/pegline.pz").refuses("bundled puzzle `pegline`");
    run("pegline --order red_slid").refuses("`red_slide`");
    run("compare pegline --run asta").refuses("`astar`");
}

#[test]
fn rules_come_from_standard_input_and_a_file_wins_over_a_bundled_name() {
    let folder = Folder::new();
    let rules = File::open(repository("rules/jugs.pz")).unwrap();
    Ran::from(folder.command(["-"]).stdin(rules).output().unwrap()).prints("Solved in 6 moves");
    folder
        .write("pegline", "start A_\ngoal _A\nrule go: A_ -> _A\n")
        .run("pegline")
        .prints("Solved in 1 move,");
}

#[test]
fn bad_values_are_refused_by_name() {
    let flags = [
        "--max-depth -1",
        "--max-depth 1.5",
        "--max-states 99999999999999999999999",
        "--time-limit NaN",
        "--time-limit -2",
        "--time-limit 1e300",
        "--memory-limit -1G",
        "--memory-limit lots",
        "--memory-limit 0",
        "--threads 0",
        "--threads 100000",
        "--beam-width 0",
        "--prune some",
        "--set n",
        "--set n=1.5",
        "--strategy best",
    ];
    for flag in flags {
        run(&format!("pegline {flag}")).refuses(flag.split(' ').next().unwrap());
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let help = run("--help").exits(0).stdout;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|&name| name != "help").collect();
    assert!(names.len() >= 14, "{names:?}");
    for name in names {
        run(&format!("{name} --help")).prints("Example").prints(&format!("\n  rulesolve {name}"));
    }
}
