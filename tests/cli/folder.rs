//! An empty folder to run the command in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Runs a command line that needs no files.
pub fn run(line: &str) -> Ran {
    Folder::new().run(line)
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|fault| panic!("{name}: {fault}"))
    }

    /// Copies the files of one of the repository's folders to the same place here.
    pub fn copy(&self, folder: &str) -> &Self {
        for name in names_in(&repository(folder)) {
            let path = format!("{folder}/{name}");
            self.write(&path, fs::read(repository(&path)).unwrap());
        }
        self
    }

    pub fn command(&self, arguments: impl IntoIterator<Item = impl AsRef<std::ffi::OsStr>>) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulesolve"));
        command.args(arguments).current_dir(&self.0).stdin(Stdio::null());
        command.env_remove("CLICOLOR_FORCE").env_remove("COLUMNS");
        command
    }

    /// A command that Ctrl-C reaches, even if the tests run in the background and so ignore it.
    #[cfg(target_os = "linux")]
    pub fn interruptible(&self, arguments: impl IntoIterator<Item = impl AsRef<std::ffi::OsStr>>) -> Command {
        self.wrapped(&["env", "--default-signal=INT"], arguments)
    }

    /// A command that another program starts.
    #[cfg(target_os = "linux")]
    pub fn wrapped(
        &self,
        wrapper: &[&str],
        arguments: impl IntoIterator<Item = impl AsRef<std::ffi::OsStr>>,
    ) -> Command {
        let mut command = Command::new(wrapper[0]);
        command.args(&wrapper[1..]).arg(env!("CARGO_BIN_EXE_rulesolve")).args(arguments);
        command.current_dir(&self.0).stdin(Stdio::null());
        command
    }

    /// `line` is what follows `rulesolve`, with a shell's quoting.
    pub fn run(&self, line: &str) -> Ran {
        self.command(shlex::split(line).unwrap()).output().unwrap().into()
    }
}

/// The names in a folder, in order.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The exit code as a shell gives it, which for a process that a signal ended is 128 more than the signal.
pub fn shell_code(status: std::process::ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Some(128 + signal);
    }
    status.code()
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: shell_code(output.status), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{:.2000}{:.2000}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no `{text}` in:\n{:.4000}{}", self.stdout, self.stderr);
        self
    }

    /// Exits with 2 and says this, however the message is wrapped.
    #[track_caller]
    pub fn refuses(self, text: &str) -> Self {
        let words: Vec<_> =
            self.stderr.split_whitespace().filter(|word| !["│", "|"].contains(word)).collect();
        assert!(words.join(" ").contains(text), "no `{text}` in:\n{}{:.2000}", self.stderr, self.stdout);
        self.exits(2)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|fault| panic!("{fault}: {self:?}"))
    }
}
