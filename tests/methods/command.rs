//! Runs the command on a rule file's text, and reads what it prints.

use std::process::Command;

use serde_json::Value as Json;
use tempfile::TempDir;

pub const FLIP: &str = include_str!("../../rules/flip.pz");
pub const SLIDING: &str = include_str!("../../rules/sliding.pz");
pub const TRIANGLE: &str = include_str!("../../rules/triangle.pz");
pub const ENGLISH: &str = include_str!("../../rules/english.pz");
pub const PEG_LINE: &str = include_str!("../../rules/pegline.pz");

/// A rule file, and the flags that choose its board.
pub struct Rules {
    folder: TempDir,
    board: Vec<String>,
}

pub fn rules(text: &str, board: &[&str]) -> Rules {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("puzzle.pz"), text).unwrap();
    Rules { folder, board: board.iter().map(|&flag| flag.to_owned()).collect() }
}

impl Rules {
    /// The exit code, and standard output followed by standard error.
    pub fn run(&self, command: &str, flags: &[&str]) -> (i32, String) {
        let mut process = Command::new(env!("CARGO_BIN_EXE_rulesolve"));
        process.current_dir(&self.folder).args([command, "puzzle.pz"]).args(&self.board).args(flags);
        let output = process.output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    pub fn solve(&self, flags: &[&str]) -> Json {
        let (_, printed) = self.run("solve", &[&["--format", "json", "--no-path"], flags].concat());
        let first = serde_json::Deserializer::from_str(&printed).into_iter().next();
        first.and_then(Result::ok).unwrap_or_else(|| panic!("{printed}"))
    }

    /// What the command says to a person, with each run of spaces and line breaks as one space.
    pub fn says(&self, command: &str, flags: &[&str]) -> String {
        self.run(command, flags).1.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The exit code of `verify`.
    pub fn verify(&self, result: &Json) -> i32 {
        std::fs::write(self.folder.path().join("result.json"), result.to_string()).unwrap();
        self.run("verify", &["result.json"]).0
    }

    /// The length of a solution that is said to be optimal.
    #[track_caller]
    pub fn fewest_moves(&self) -> u64 {
        let result = self.solve(&[]);
        assert_eq!(result["optimal"], true, "{:?} {}", self.board, result["outcome"]);
        result["length"].as_u64().unwrap()
    }

    /// A result whose proof is of this kind, and which `verify` accepts.
    #[track_caller]
    pub fn refused_by(&self, kind: &str) -> Json {
        let result = self.solve(&[]);
        assert_eq!(result["proof"]["kind"], kind, "{:?} {}", self.board, result["outcome"]);
        assert_eq!(self.verify(&result), 0, "{result}");
        result
    }
}
