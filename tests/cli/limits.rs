//! `--time-limit` and `--memory-limit` hold in every phase.
//!
//! Time is the processor's, which a loaded machine does not stretch. The margins are those that the docs promise.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::folder::{Folder, Ran};

const MOST_SECONDS: f64 = 0.5;
const MOST_MEGABYTES: u64 = 140;

/// Each takes far more than a test allows: to compile, and to analyse.
const HUGE_BOARD: &str = "flip --set width=900";
const HEAVY_GUARDS: &str = "queens --set n=100";

fn processor_seconds(pid: u32) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

fn peak_megabytes(pid: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    kilobytes.map_or(0, |number| number.trim().parse::<u64>().unwrap() / 1000)
}

/// Runs a command line, and ends it as soon as it passes a margin.
#[track_caller]
fn watch(folder: &Folder, line: &str, most_seconds: f64, most_megabytes: u64) -> Ran {
    let file = |name| File::create(folder.path(name)).unwrap();
    let mut command = folder.command(shlex::split(line).unwrap());
    if !["check", "play", "link"].iter().any(|name| line.starts_with(name)) {
        command.args(["--threads", "1"]);
    }
    let mut child = command.stdout(file("out")).stderr(file("err")).spawn().unwrap();
    loop {
        let (seconds, megabytes) = (processor_seconds(child.id()), peak_megabytes(child.id()));
        if seconds > most_seconds || megabytes > most_megabytes {
            child.kill().unwrap();
            child.wait().unwrap();
            panic!("`{line}` took {seconds} s and {megabytes} MB");
        }
        if let Some(status) = child.try_wait().unwrap() {
            return Ran { code: status.code(), stdout: folder.read("out"), stderr: folder.read("err") };
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
fn timed(folder: &Folder, line: &str, seconds: f64) -> Ran {
    watch(folder, &format!("{line} --time-limit {seconds}"), seconds + MOST_SECONDS, 2000)
}

#[track_caller]
fn weighed(folder: &Folder, line: &str) -> Ran {
    watch(folder, &format!("{line} --memory-limit 100M"), 60.0, MOST_MEGABYTES)
}

#[test]
fn a_limit_met_while_compiling_is_an_ordinary_stop() {
    let folder = Folder::new();
    for command in ["solve", "explore", "explain", "check"] {
        let line = format!("{command} {HUGE_BOARD} --format json");
        assert_eq!(timed(&folder, &line, 0.0).exits(3).json()["limit"], "time");
        assert_eq!(weighed(&folder, &line).exits(3).json()["limit"], "memory");
    }
    for command in ["generate --random 1", "compare"] {
        let ran = weighed(&folder, &format!("{command} {HUGE_BOARD} --format json")).exits(3);
        assert_eq!(ran.json(), serde_json::json!([]));
    }
    #[cfg(all(feature = "play", feature = "api"))]
    for command in ["play", "link --site https://example.org/"] {
        timed(&folder, &format!("{command} {HUGE_BOARD}"), 0.0).exits(3).prints("the time limit");
    }
    folder.write("saved.json", folder.run("flip --format json").stdout);
    weighed(&folder, &format!("verify {HUGE_BOARD} saved.json"))
        .exits(3)
        .prints("Undecided: the memory limit");
    weighed(&folder, HUGE_BOARD).exits(3).prints("(--memory-limit) while the rules were being compiled.");
    weighed(&folder, &format!("test {HUGE_BOARD}")).exits(3).prints("0 passed, 0 failed, 1 undecided");
}

#[test]
fn a_test_line_that_is_too_large_to_compile_is_undecided() {
    let rules = "param n = 1\nboard grid(n, n)\nstart all 1\ngoal all 0\nrule press: ? do cycle 0 1 at here neighbours\n\
                 expect moves 1 with n = 900\nexpect moves 1\n";
    weighed(Folder::new().write("a.pz", rules), "test a.pz")
        .exits(3)
        .prints("1 passed, 0 failed, 1 undecided");
}

#[test]
fn the_time_limit_holds_in_the_analyses() {
    for command in ["solve", "explore", "explain"] {
        let ran = timed(&Folder::new(), &format!("{command} {HEAVY_GUARDS} --format json"), 1.0);
        assert_eq!(ran.exits(3).json()["limit"], "time");
    }
}

#[test]
fn the_memory_limit_holds_in_the_analyses() {
    for command in ["solve", "explore", "explain"] {
        let ran = weighed(&Folder::new(), &format!("{command} flip --set width=330 --format json"));
        assert_eq!(ran.exits(3).json()["limit"], "memory");
    }
}

#[test]
fn a_graph_is_cut_at_a_limit_and_stays_whole() {
    let line = "explore english --dot a.dot --dot-size 10000000 --max-depth 30 --max-states 1000";
    let folder = Folder::new();
    let ran = timed(&folder, line, 0.5).exits(3);
    assert!(ran.stderr.contains("The graph in a.dot is cut: the time limit"), "{}", ran.stderr);
    assert!(folder.read("a.dot").ends_with("}\n"));

    let ran = weighed(&folder, "explore flip --set width=60 --max-states 1 --dot a.dot --dot-size 10000000")
        .exits(3);
    assert!(ran.stderr.contains("The graph in a.dot is cut: the memory limit"), "{}", ran.stderr);
    assert!(folder.read("a.dot").ends_with("}\n"));
}

#[test]
fn a_trace_is_cut_at_the_time_limit() {
    let ran = timed(&Folder::new(), "english --strategy bfs --trace --format json", 0.5).exits(3);
    assert_eq!(ran.json()["trace"].as_array().unwrap().last().unwrap()["event"], "cut");
}

#[test]
fn a_solution_whose_boards_take_too_long_comes_without_them() {
    // The path has 30,001 boards of 40,000 cells.
    let rules = "board grid(200, 200)\nstart all o\ncounter c in 0..30000 = 0\ngoal when c == 30000\nrule tick: do c = c + 1\n";
    let ran = timed(Folder::new().write("a.pz", rules), "a.pz --strategy bfs --format json", 5.0).exits(3);
    assert!(ran.stderr.contains("given without its boards: the time limit"), "{}", ran.stderr);
    let result = ran.json();
    assert_eq!((result["length"].as_u64(), result.get("path")), (Some(30_000), None));
}

#[test]
fn marking_is_linear_in_the_answer_and_in_a_nodes_arrows() {
    let folder = Folder::new();
    folder.write("line.pz", "graph\n  S -> A\n  A -> G\nstart S\ngoal G\n");
    for scrap in ["(", "cost ", "a, ", "S (f=1) ", "bfs ", "x", "1. ", "A (cost 1), ", "|"] {
        folder.write("long.txt", format!("bfs: S A G {}", scrap.repeat(20_000 / scrap.len())));
        watch(&folder, "mark line.pz long.txt", 1.0, MOST_MEGABYTES).prints("1 answer");
    }

    let leaves = || (0..20_000).map(|leaf| format!("n{leaf}"));
    let arrows: String = leaves().map(|leaf| format!("  S -> {leaf}\n")).collect();
    folder.write("star.pz", format!("graph\n{arrows}  n0 -> G\nstart S\ngoal G\n"));
    folder.write("star.txt", format!("bfs: S {} G", leaves().rev().collect::<Vec<_>>().join(" ")));
    watch(&folder, "mark star.pz star.txt", 30.0, 2000).exits(0);
    timed(&folder, "mark star.pz star.txt", 0.01).exits(3);
}

const ENDLESS: &str = "english --strategy bfs --threads 1 --format json";

fn signal_when_busy(child: &mut Child, signal: &str) {
    let busy = processor_seconds(child.id()) + 0.5;
    while processor_seconds(child.id()) < busy {
        assert_eq!(child.try_wait().unwrap(), None, "it ended too soon");
        std::thread::sleep(Duration::from_millis(20));
    }
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_signal_ends_the_process_after_its_report() {
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let folder = Folder::new();
        let mut child = folder.interruptible(ENDLESS.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
        signal_when_busy(&mut child, signal);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(number));
        assert_eq!(Ran::from(output).json()["limit"], "interrupted");
    }
}

#[test]
fn an_ignored_ctrl_c_stays_ignored() {
    let folder = Folder::new();
    let mut command = folder.wrapped(&["env", "--ignore-signal=INT"], ENDLESS.split(' '));
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    signal_when_busy(&mut child, "INT");
    signal_when_busy(&mut child, "TERM");
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

#[test]
fn a_ulimit_is_a_memory_limit() {
    let folder = Folder::new();
    let under = |ulimit: &str, line: &str| {
        let script = format!("ulimit {ulimit} && exec \"$0\" \"$@\" --format json");
        Ran::from(folder.wrapped(&["sh", "-c", &script], line.split(' ')).output().unwrap())
    };
    for ulimit in ["-v 130000", "-d 60000"] {
        assert_eq!(under(ulimit, "pegline").exits(0).json()["length"], 12);
        for line in ["flip --set width=30 --strategy bfs --memory-limit 4G --threads 64", HUGE_BOARD] {
            assert_eq!(under(ulimit, line).exits(3).json()["limit"], "memory", "{ulimit}: {line}");
        }
    }
    let script = "ulimit -v 130000 && exec \"$0\" \"$@\"";
    let ran = folder.wrapped(&["sh", "-c", script], HUGE_BOARD.split(' ')).output().unwrap();
    Ran::from(ran).exits(3).prints("(ulimit");
}
