//! `rulesolve serve`: opens the playground on a port of this computer, behind a secret in its address.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use super::exit::Exit;
use super::link::on_first_level;
use super::puzzle_args::{SetupArgs, read_rules};
use super::search_args::{parse_seconds, parse_size};
use super::terminal;
use crate::app::api::{FIRST_PUZZLE, Opening};
use crate::app::web;
use crate::engine::budget::Limits;
use crate::language::compile::Setup;
use crate::language::error::{Error, Problem, SourceText};

const USUAL_PORT: u16 = 7470;

#[derive(clap::Args)]
pub struct Args {
    /// A .pz file or a bundled puzzle's name, to open first
    #[arg(value_hint = clap::ValueHint::FilePath)]
    puzzle: Option<String>,
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, default_value_t = USUAL_PORT)]
    port: u16,
    /// Stop each search after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Stop each search rather than let it use more
    #[arg(long, value_name = "SIZE", default_value = "512MiB", value_parser = parse_size)]
    memory_limit: usize,
    #[command(flatten)]
    setup: SetupArgs,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let rules = read_rules(args.puzzle.as_deref().unwrap_or(FIRST_PUZZLE))?;
    let opening =
        Opening { setup: read_setup(&args.setup, &rules)?, rules, was_asked: args.puzzle.is_some() };
    let limits = Limits { time: Some(args.time_limit), memory: Some(args.memory_limit), ..Limits::default() };

    let failure = |fault: std::io::Error| {
        let problem = Problem::new(format!("cannot serve on port {}: {fault}", args.port));
        if fault.kind() == ErrorKind::AddrInUse {
            problem.hint("--port 0 picks a free port, but the drafts of this one will not be there")
        } else {
            problem
        }
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).map_err(failure)?;
    let address = listener.local_addr().map_err(failure)?;
    let secret = web::Secret::new().map_err(failure)?;
    let port = address.port();
    terminal::print(|out| {
        writeln!(out, "The playground is at http://{address}/?secret={secret}")?;
        if port != USUAL_PORT {
            writeln!(out, "The browser keeps drafts by port, so those from other ports will not be there.")?;
            writeln!(out, "To come back to the drafts that you make now, use --port {port}.")?;
        }
        writeln!(out, "Ctrl-C stops it.")
    })?;
    web::serve(listener, secret, opening, limits).map_err(failure)?;
    Ok(Exit::Done)
}

fn read_setup(args: &SetupArgs, rules: &Arc<SourceText>) -> Result<Setup, Error> {
    // The editor is the place to mend a faulty file, so it is parsed only if a flag needs that.
    if args.board.is_none() && args.scramble.is_none() && !args.names_levels() {
        return Ok(args.flags());
    }
    let chosen = on_first_level(args).read(rules)?;
    if let Some(board) = &chosen.board {
        chosen.load()?;
        if board.has_counters() {
            terminal::note(
                "The playground starts counters as the rules do, so the board file's are left out.",
            );
        }
    }
    Ok(chosen.setup())
}
