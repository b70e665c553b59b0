//! Closed pipes, full disks, Ctrl-C, and output that is very long or holds control characters.

use std::io::Read;
use std::process::Stdio;

use crate::folder::{Folder, Ran};

const COUNT: &str = "counter n in 0..200000 = 0\ngoal when n == 200000\nrule up: do n = n + 1\n";

#[test]
fn a_solution_of_200_000_moves_is_saved_and_verified() {
    let folder = Folder::new();
    let saved = folder.write("count.pz", COUNT).run("count.pz --format json").exits(0).stdout;
    folder.write("saved", saved).run("verify count.pz saved").exits(0).prints("200,000 moves");
    assert!(folder.run("count.pz").prints("Solved in 200,000 moves").stdout.len() < 10_000);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for format in ["text", "json", "ron"] {
        let folder = Folder::new();
        let mut command =
            folder.command(["hanoi", "--set", "disks=11", "--strategy", "bfs", "--full", "--format", format]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).stderr, "", "{format}");
    }
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let folder = Folder::new();
    folder.write("board", "1 2\n0 '\x1b[2J'\n").write("\x1b[2J", "1 2\n\x1b[2J");
    for line in [
        "sliding --board board",
        "compare sliding \x1b[2J --run bfs",
        "\x1b[2J.pz",
        "sliding --order \x1b[2J",
        "test \x1b[2J",
    ] {
        let ran = folder.run(&line.replace("\x1b[2J", "'\x1b[2J'"));
        assert!(!(ran.stdout + &ran.stderr).contains('\x1b'), "{line:?}");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::{self, File, Permissions};
    use std::io::Write;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use crate::folder::{Folder, Ran, names_in, run};

    const TABLE: &str = "compare pegline --run bfs --csv";

    /// Sends Ctrl-C once the process has done a third of a second's work.
    fn interrupt_when_busy(child: &Child) {
        let ticks = || {
            let status = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            assert!(!status.contains(") Z "), "it ended by itself");
            status.split(' ').nth(13).unwrap().parse::<u64>().unwrap()
        };
        while ticks() < 30 {
            std::thread::sleep(Duration::from_millis(20));
        }
        interrupt(child);
    }

    fn interrupt(child: &Child) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
        );
    }

    #[test]
    fn ctrl_c_prints_what_is_known() {
        let far = "15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0";
        for command in [&["solve", "--strategy", "iddfs"][..], &["explore"], &["compare", "--run", "iddfs"]] {
            let folder = Folder::new();
            let mut process =
                folder.interruptible(command.iter().chain(&["sliding", "--start", far, "--format", "json"]));
            let child = process.stdout(Stdio::piped()).spawn().unwrap();
            interrupt_when_busy(&child);
            Ran::from(child.wait_with_output().unwrap()).exits(130).prints(r#""limit": "interrupted""#);
        }
    }

    #[test]
    fn ctrl_c_ends_the_reading_of_input() {
        let folder = Folder::new();
        let mut child = folder.interruptible(["-"]).stdin(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        // More than a pipe holds, so this returns only when the reading has begun.
        input.write_all(&[b'\n'; 1 << 18]).unwrap();
        interrupt(&child);
        assert_eq!(crate::folder::shell_code(child.wait().unwrap()), Some(130));
    }

    #[test]
    fn a_full_disk_and_a_missing_folder_are_errors() {
        for format in ["text", "json", "ron"] {
            let full = File::create("/dev/full").unwrap();
            let output = Folder::new().command(["pegline", "--format", format]).stdout(full).output();
            Ran::from(output.unwrap()).refuses("No space left");
        }
        run(&format!("{TABLE} /dev/full")).refuses("cannot write /dev/full");
        run(&format!("{TABLE} nowhere/out.csv")).refuses("its folder does not exist");
        run("/dev/zero").refuses("the limit for a rule file");
    }

    #[test]
    fn a_failed_write_leaves_the_old_file() {
        let folder = Folder::new();
        folder.run("pegline --html out.html").exits(0);
        let old = folder.read("out.html");
        let script = format!(
            "trap '' XFSZ; ulimit -f 1; '{}' compare pegline --run bfs --html out.html",
            env!("CARGO_BIN_EXE_rulesolve")
        );
        let output = Command::new("sh").args(["-c", &script]).current_dir(folder.path("")).output();
        Ran::from(output.unwrap()).refuses("cannot write out.html");
        assert_eq!((folder.read("out.html"), names_in(&folder.path("")).len()), (old, 1));
    }

    #[test]
    fn a_replaced_file_keeps_its_link_and_its_permissions() {
        let folder = Folder::new();
        folder.write("real.csv", "");
        fs::set_permissions(folder.path("real.csv"), Permissions::from_mode(0o640)).unwrap();
        symlink("real.csv", folder.path("link.csv")).unwrap();
        folder.run(&format!("{TABLE} link.csv")).exits(0);
        assert!(folder.path("link.csv").is_symlink() && folder.read("real.csv").starts_with("board,"));
        assert_eq!(fs::metadata(folder.path("real.csv")).unwrap().permissions().mode() & 0o777, 0o640);
        folder.run(&format!("{TABLE} /dev/stdout")).exits(0).prints("board,depth,run");
    }
}
