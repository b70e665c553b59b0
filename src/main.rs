fn main() -> std::process::ExitCode {
    rulesolve::run_command_line()
}
