//! The command line.

/// Runs the `rulesolve` command with this process's arguments.
pub fn main() -> std::process::ExitCode {
    todo!()
}
