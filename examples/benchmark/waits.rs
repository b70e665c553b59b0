//! The waits that an author and a lecturer meet: for the language server's diagnostics, and for a class to be marked.

use std::io::BufReader;
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use itertools::Itertools;
use lsp_server::{Message, Notification, Request};
use serde_json::json;

use crate::designing::command;

const STUDENTS: usize = 300;

pub fn report(filter: &str, runs: usize) {
    if !"waits".contains(filter) {
        return;
    }
    let fastest = |work: &dyn Fn() -> f64| (0..runs.max(1)).map(|_| work()).fold(f64::MAX, f64::min);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("rules");
    let files = folder.read_dir().expect("the gallery is there").flatten().map(|entry| entry.path());
    let files = files.filter(|path| path.extension().is_some_and(|extension| extension == "pz"));
    let waits = files.map(|path| (fastest(&|| diagnose(&path)), path));
    let waits = waits.sorted_by(|one, other| one.0.total_cmp(&other.0)).collect_vec();
    let (longest, slowest) = waits.last().expect("the gallery has files");
    println!("\n| Wait | Seconds |\n|---|--:|");
    println!("| A bundled file's diagnostics, in the median | {:.4} |", waits[waits.len() / 2].0);
    println!("| The slowest, {} | {longest:.4} |", slowest.file_name().unwrap_or_default().display());
    println!("| Marking {STUDENTS} students | {:.4} |", fastest(&mark_class));
}

/// The seconds from opening a file in a running server until its diagnostics come.
fn diagnose(path: &Path) -> f64 {
    let server = command().arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut server = server.expect("the benchmark can run itself");
    let mut input = server.stdin.take().expect("it is piped");
    let mut output = BufReader::new(server.stdout.take().expect("it is piped"));
    let mut send = |message: Message| message.write(&mut input).expect("the server listens");
    let mut receive = || Message::read(&mut output).ok().flatten().expect("the server answers");
    send(Request::new(1.into(), "initialize".to_owned(), json!({"capabilities": {}})).into());
    receive();
    send(Notification::new("initialized".to_owned(), json!({})).into());

    let text = std::fs::read_to_string(path).expect("it is a rule file");
    let document = json!({"uri": "file:///puzzle.pz", "languageId": "pz", "version": 1, "text": text});
    let started = Instant::now();
    send(Notification::new("textDocument/didOpen".to_owned(), json!({"textDocument": document})).into());
    while !matches!(receive(), Message::Notification(it) if it.method == "textDocument/publishDiagnostics") {}
    let seconds = started.elapsed().as_secs_f64();
    server.kill().and_then(|()| server.wait()).expect("it can be ended");
    seconds
}

/// The seconds that `mark` takes, where each student has a graph of their own and hands in its key.
fn mark_class() -> f64 {
    let folder = tempfile::tempdir().expect("there is room for a folder");
    let names = (1..=STUDENTS).map(|number| format!("student{number}")).collect_vec();
    std::fs::write(folder.path().join("class.txt"), names.join("\n")).expect("there is room for a file");
    let run = |line: &str| {
        let ran = command().args(line.split(' ')).current_dir(&folder).stdout(Stdio::null()).status();
        assert!(ran.expect("the benchmark can run itself").success(), "`{line:.20}` failed");
    };
    run("quiz --seed 1 --students class.txt --out week");
    let answers = names.iter().map(|name| format!("week/keys/{name}/key.txt")).join(" ");
    let started = Instant::now();
    run(&format!("mark week {answers} --csv marks.csv"));
    started.elapsed().as_secs_f64()
}
