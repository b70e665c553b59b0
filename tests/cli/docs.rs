//! Runs the examples in the README and the docs. `PAGE=tutorial cargo test --test cli docs` runs one page.
//!
//! - A `console` block holds `$ rulesolve ...` and `$ cat FILE` lines, each followed by what it prints.
//!   They may use a shell's quoting, one `*` in a file's name, `< FILE` and `> FILE`. A command exits with 0
//!   unless `$ echo $?` follows it. `...` stands for any lines, but not for all, and `…` for any text.
//! - A `python` block is run by `examples/python/tests/test_docs.py`, which needs the wheel.
//! - A `pz` block is a rule file, which must pass `rulesolve test`, or must not compile if it is `broken`.
//! - Any block with `file=NAME` is saved under that name. A fence does not show, so the text above must give the name too.
//!
//! Each page runs in a folder of its own, with copies of `rules` and `examples/boards`.

use std::env;
use std::fs::{self, File};
use std::io::{self, Read};

use itertools::Itertools;

use crate::folder::{Folder, names_in, repository};

const ASK_FOR_CODE: &str = "$ echo $?";

struct Block<'a> {
    /// Of the opening fence.
    line: usize,
    /// The text since the block before.
    lead_in: String,
    tags: Vec<&'a str>,
    lines: Vec<&'a str>,
}

#[test]
fn every_example_does_what_its_page_says() {
    let docs = names_in(&repository("docs")).into_iter().map(|name| format!("docs/{name}"));
    let wanted = env::var("PAGE").unwrap_or_default();
    let pages = docs.chain(["README.md", "rules/README.md"].map(String::from));
    let pages =
        pages.filter(|page| page.ends_with(".md") && page.contains(&wanted) && repository(page).exists());
    let pages = pages.collect_vec();
    assert!(!pages.is_empty(), "no page is called `{wanted}`");
    let faults = std::thread::scope(|scope| {
        let runs = pages.iter().map(|page| scope.spawn(|| run_page(page))).collect_vec();
        runs.into_iter().flat_map(|run| run.join().unwrap()).collect_vec()
    });
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn wildcards_stand_for_text_and_lines_but_nothing_else_does() {
    assert!(matches(&["a … c…", "...", "z"], &["a b c", "x", "y", "z"]));
    assert!(matches(&["a", "..."], &["a"]));
    assert!(!matches(&["a … c"], &["a b d"]));
    assert!(!matches(&["ab…bc"], &["abc"]));
    assert!(!matches(&["a"], &["a", "b"]));
    assert!(!matches(&["...", "b"], &["b", "a"]));
}

fn run_page(page: &str) -> Vec<String> {
    let text = fs::read_to_string(repository(page)).unwrap();
    let folder = Folder::new();
    folder.copy("rules").copy("examples/boards");
    let mut faults = Vec::new();
    for block in blocks(&text) {
        let saved_as = block.tags.iter().find_map(|tag| tag.strip_prefix("file="));
        let name = saved_as.unwrap_or(".example");
        folder.write(name, block.lines.join("\n") + "\n");
        let mut found = match block.tags.first() {
            Some(&"console") => run_session(&folder, &block.lines),
            Some(&"pz") => check_rules(&folder, name, block.tags.contains(&"broken")),
            _ => Vec::new(),
        };
        if saved_as.is_some() && !block.lead_in.contains(&format!("`{name}`")) {
            found.push(format!("the reader is not told to save this as `{name}`"));
        }
        faults.extend(found.iter().map(|fault| format!("---- {page}:{}: {fault}", block.line)));
    }
    faults
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut lines) = (Vec::new(), (1..).zip(text.lines()));
    loop {
        let prose = lines.take_while_ref(|(_, text)| !text.trim_start().starts_with("```"));
        let lead_in = prose.map(|(_, text)| text).join("\n");
        let Some((line, fence)) = lines.next() else { return blocks };
        let (indent, tags) = fence.split_once("```").unwrap();
        let body = lines.by_ref().map(|(_, text)| text.strip_prefix(indent).unwrap_or(text));
        let lines = body.take_while(|text| text.trim() != "```").collect();
        blocks.push(Block { line, lead_in, tags: tags.split_whitespace().collect(), lines });
    }
}

fn check_rules(folder: &Folder, name: &str, is_broken: bool) -> Vec<String> {
    let (command, code) = if is_broken { ("check", 2) } else { ("test", 0) };
    let ran = folder.run(&format!("{command} {name}"));
    let fault = format!("`{command}` should exit with {code}\n{}{}", ran.stdout, ran.stderr);
    (ran.code != Some(code)).then_some(fault).into_iter().collect()
}

fn run_session(folder: &Folder, lines: &[&str]) -> Vec<String> {
    let check = |example: &[&str]| {
        let command = example[0].strip_prefix("$ ").expect("a console block begins with `$ `");
        let (expected, code) = match &example[1..] {
            [printed @ .., ASK_FOR_CODE, code] => (printed, code.parse().ok()),
            printed => (printed, Some(0)),
        };
        let expected = tidy(expected.iter().copied());
        let (status, output) = run_command(folder, command);
        let agrees = status == code && expected != ["..."] && matches(&expected, &tidy(output.lines()));
        (!agrees).then(|| format!("$ {command}\nexited with {status:?} and printed:\n{output:.6000}"))
    };
    lines.chunk_by(|_, next| !next.starts_with("$ ") || *next == ASK_FOR_CODE).filter_map(check).collect()
}

/// The exit code, and standard output and error as a terminal would interleave them.
fn run_command(folder: &Folder, line: &str) -> (Option<i32>, String) {
    let words = shlex::split(line).unwrap_or_else(|| panic!("bad quoting in `{line}`"));
    let mut words = words.into_iter().flat_map(|word| expand(folder, word)).collect_vec();
    let mut redirection = |sign: &str| {
        let position = words.iter().position(|word| word == sign)?;
        Some(folder.path(&words.drain(position..position + 2).next_back()?))
    };
    let (input, saved) = (redirection("<"), redirection(">"));
    match words[0].as_str() {
        "cat" => return (Some(0), words[1..].iter().map(|name| folder.read(name)).collect()),
        "rulesolve" => {}
        other => panic!("`{other}` cannot be run here; put it in an `sh` block"),
    }
    let (mut reader, writer) = io::pipe().unwrap();
    let mut command = folder.command(&words[1..]);
    command.stdout(writer.try_clone().unwrap()).stderr(writer);
    input.map(|path| command.stdin(File::open(path).unwrap()));
    saved.map(|path| command.stdout(File::create(path).unwrap()));
    let mut child = command.spawn().unwrap();
    // The command holds the pipe open.
    drop(command);
    let mut output = String::new();
    reader.read_to_string(&mut output).unwrap();
    (child.wait().unwrap().code(), output)
}

/// The files that a word with a `*` stands for. As in a shell, one that fits none stands for itself.
fn expand(folder: &Folder, word: String) -> Vec<String> {
    let Some((before, after)) = word.split_once('*') else { return vec![word] };
    let (parent, prefix) = before.split_at(before.rfind('/').map_or(0, |slash| slash + 1));
    let fits = |name: &String| name.starts_with(prefix) && name.ends_with(after) && !name.starts_with('.');
    let files = names_in(&folder.path(parent)).into_iter().filter(fits).map(|name| parent.to_owned() + &name);
    Some(files.collect_vec()).filter(|files| !files.is_empty()).unwrap_or(vec![word])
}

/// Without trailing spaces and trailing empty lines.
fn tidy<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut lines = lines.map(str::trim_end).collect_vec();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match (expected, actual) {
        ([], _) => actual.is_empty(),
        (["...", rest @ ..], _) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        ([pattern, rest @ ..], [line, others @ ..]) => matches_line(pattern, line) && matches(rest, others),
        (_, []) => false,
    }
}

fn matches_line(pattern: &str, line: &str) -> bool {
    let Some((head, rest)) = pattern.split_once("…") else { return pattern == line };
    let fits = |tail: &str| {
        (0..=tail.len()).filter_map(|skipped| tail.get(skipped..)).any(|tail| matches_line(rest, tail))
    };
    line.strip_prefix(head).is_some_and(fits)
}
