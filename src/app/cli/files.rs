//! The files that a command reads and writes, and the check that no output takes the place of another file.
//!
//! A command lists its inputs and outputs before it does any work. Files are compared by their identity on the disk,
//! so another spelling of a path or a link to it is still the same file.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use file_id::{FileId, get_file_id};

use super::output_file;
use super::output_kind::OutputKind;
use super::puzzle_args::PuzzleArgs;
use crate::language::error::{Error, Problem, printable};

#[derive(Default)]
pub struct Files {
    inputs: Vec<NamedFile>,
    outputs: Vec<NamedFile>,
    /// What a message calls each output that goes to standard output.
    printed: Vec<String>,
    /// Whether those outputs still make sense when they are printed one after another.
    may_share_stdout: bool,
}

struct NamedFile {
    /// What a message calls the file.
    name: String,
    path: PathBuf,
    /// For an output, what a file in its place must be.
    kind: Option<OutputKind>,
}

/// Equal for every spelling of a file and every link to it.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Existing(FileId),
    ToBeMade(PathBuf),
}

impl Files {
    /// The files of a command that loads a puzzle and prints a report.
    pub fn of_puzzle(args: &PuzzleArgs) -> Self {
        let report = NamedFile { name: "standard output".to_owned(), path: "/dev/stdout".into(), kind: None };
        Self { outputs: vec![report], ..Self::default() }
            .reading("the rule file", [&args.puzzle])
            .reading("the board file", &args.setup.board)
            .reading("the pack", &args.setup.levels)
    }

    pub fn reading(mut self, role: &str, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        for path in paths {
            let path = path.as_ref();
            self.inputs.push(if path == Path::new("-") {
                NamedFile { name: format!("{role} on standard input"), path: "/dev/stdin".into(), kind: None }
            } else {
                NamedFile::new(role, path)
            });
        }
        self
    }

    pub fn writing(mut self, role: &str, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        for path in paths {
            let output = NamedFile::new(role, path.as_ref());
            if output_file::is_standard_output(&output.path) {
                self.printed.push(output.name);
            } else if !output_file::is_stream(&output.path) {
                self.outputs.push(output);
            }
        }
        self
    }

    /// As [`Self::writing`], for outputs that may replace only an earlier one of their kind.
    pub fn replacing(
        self,
        kind: OutputKind,
        role: &str,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Self {
        let known = self.outputs.len();
        let mut files = self.writing(role, paths);
        for output in files.outputs[known..].iter_mut() {
            output.kind = Some(kind);
        }
        files
    }

    pub fn sharing_stdout(self) -> Self {
        Self { may_share_stdout: true, ..self }
    }

    /// Whether a file goes to standard output, where a report would spoil it.
    pub fn take_stdout(&self) -> bool {
        !self.printed.is_empty()
    }

    /// Refuses an output that has no folder, that is also an input or another output, or whose place is
    /// taken by a file of another kind.
    pub fn check(&self) -> Result<(), Error> {
        if let [one, other, ..] = &self.printed[..]
            && !self.may_share_stdout
        {
            let message = format!("{one} and {other} would both go to standard output");
            return Err(Problem::new(message).hint("give each output a file of its own").into());
        }
        let mut taken = HashMap::new();
        for input in &self.inputs {
            if let Some(identity) = existing(&input.path) {
                taken.insert(identity, input);
            }
        }
        for output in &self.outputs {
            let Some(identity) = destination(&output.path)? else { continue };
            if let Some(other) = taken.insert(identity, output) {
                let message = printable(&format!("{} would overwrite {}", output.name, other.name));
                return Err(Problem::new(message).hint("give each output a file of its own").into());
            }
        }
        self.outputs.iter().try_for_each(NamedFile::check_kind)
    }
}

impl NamedFile {
    fn check_kind(&self) -> Result<(), Error> {
        let Some(kind) = self.kind else { return Ok(()) };
        if self.path.is_dir() {
            return Err(output_file::failure(&self.path, &std::io::ErrorKind::IsADirectory.into()));
        }
        if self.path.is_file() && !kind.may_replace(&self.path) {
            let message =
                format!("{} would overwrite a file that is not {} from rulesolve", self.name, kind.name());
            return Err(Problem::new(printable(&message))
                .hint("give another name, or delete the file")
                .into());
        }
        Ok(())
    }

    fn new(role: &str, path: &Path) -> Self {
        Self { name: format!("{role} {}", path.display()), path: path.to_owned(), kind: None }
    }
}

/// A device or a pipe has no contents to lose, and so needs no identity.
fn existing(path: &Path) -> Option<Identity> {
    if !path.is_file() {
        return None;
    }
    get_file_id(path).ok().map(Identity::Existing)
}

fn destination(path: &Path) -> Result<Option<Identity>, Error> {
    if output_file::is_stream(path) || fs::metadata(path).is_ok() {
        return Ok(existing(path));
    }
    let place = output_file::place_for_new(path).map_err(|fault| output_file::failure(path, &fault))?;
    Ok(Some(Identity::ToBeMade(place)))
}
