//! Times the engine, beside the `pathfinding` crate where that can do the same work, and checks the answers.
//!
//!     cargo run --release --example benchmark -- [OPTIONS] [PART OF A NAME]
//!
//! Each run is a process of its own, so that its time and peak memory include everything.

mod boards;
mod by_hand;
mod designing;
mod games;
mod groups;
mod large;
mod packs;
mod pencil;
mod puzzlescript;
mod python;
mod seeded_levels;
mod site;
mod variants;
mod waits;
mod workloads;

use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use clap::Parser;
use workloads::Rival;

#[derive(Parser)]
struct Arguments {
    /// Runs only the workloads whose names hold this.
    #[arg(default_value = "")]
    filter: String,
    /// 4x4 boards such as Korf's, a line each: a number, 16 tiles, the fewest moves. Seeded ones by default.
    #[arg(long)]
    boards: Option<PathBuf>,
    /// A folder of level packs, under the names that `packs.rs` lists. Seeded levels stand in for any that it lacks.
    #[arg(long)]
    levels: Option<PathBuf>,
    /// A folder of pencil puzzles, under the names that `pencil.rs` lists.
    #[arg(long)]
    pencil: Option<PathBuf>,
    /// A folder of PuzzleScript games, as `.txt` files.
    #[arg(long)]
    puzzlescript: Option<PathBuf>,
    /// A folder of special-purpose solvers, to be timed on the same levels.
    #[arg(long)]
    baselines: Option<PathBuf>,
    /// A folder that `examples/site/build` wrote, to be timed in Chromium.
    #[arg(long)]
    site: Option<PathBuf>,
    /// A Python interpreter that has the package of `examples/python`, to be timed beside plain Python.
    #[arg(long)]
    python: Option<PathBuf>,
    /// How often each side runs, in alternation. The fastest run counts.
    #[arg(long, default_value_t = 3)]
    runs: usize,
    /// A shell command to time first. Each row then gives its time as a multiple of that.
    #[arg(long)]
    yardstick: Option<String>,
    /// Does one side of one workload: twice its number, plus one for the rival.
    #[arg(long, hide = true)]
    job: Option<usize>,
}

struct Measurement {
    seconds: f64,
    memory: String,
    answer: String,
}

fn main() -> ExitCode {
    if std::env::var_os(designing::AS_COMMAND).is_some() {
        return rulesolve::run_command_line();
    }
    let arguments = Arguments::parse();
    let boards = boards::fifteens(arguments.boards.as_deref());
    let variants = variants::all(boards[0].0);
    let workloads: Vec<_> = workloads::all(boards)
        .into_iter()
        .chain(variants)
        .chain(games::all())
        .chain(groups::all())
        .chain(designing::all(arguments.levels.as_deref()))
        .chain(large::all())
        .collect();
    if let Some(job) = arguments.job {
        let workload = &workloads[job / 2];
        let work =
            workload.rival.as_ref().filter(|_| job % 2 == 1).map_or(&workload.engine, |rival| &rival.work);
        println!("{}\t{}", work(), peak_memory().unwrap_or_else(|| "?".to_owned()));
        return ExitCode::SUCCESS;
    }

    let yardstick = arguments.yardstick.as_deref().map(|command| time_command(command, arguments.runs));
    yardstick.iter().for_each(|seconds| println!("The yardstick takes {seconds:.3} s.\n"));
    println!("| Work | Answer | Seconds | Yardsticks | MiB | Against | Seconds | MiB | Ratio |");
    println!("|---|---|--:|--:|--:|---|--:|--:|--:|");
    let mut all_right = true;
    for (index, workload) in
        workloads.iter().enumerate().filter(|(_, workload)| workload.name.contains(&arguments.filter))
    {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..arguments.runs.max(1) {
            ours.push(measure(2 * index));
            theirs.extend(workload.rival.as_ref().map(|_| measure(2 * index + 1)));
        }
        let expected = workload.expected.as_ref().unwrap_or(&ours[0].answer);
        let must_agree = workload.rival.as_ref().is_some_and(|rival| rival.must_agree);
        for wrong in
            ours.iter().chain(theirs.iter().filter(|_| must_agree)).filter(|run| run.answer != *expected)
        {
            eprintln!("{}: expected {expected}, got {}", workload.name, wrong.answer);
            all_right = false;
        }
        let fastest = |runs: Vec<Measurement>| {
            runs.into_iter().min_by(|first, second| first.seconds.total_cmp(&second.seconds))
        };
        let ours = fastest(ours).expect("it ran");
        let rival = workload.rival.as_ref().zip(fastest(theirs)).map_or(
            " | | |".to_owned(),
            |(Rival { name, .. }, theirs)| {
                format!(
                    "{name} | {:.3} | {} | {:.2}x",
                    theirs.seconds,
                    theirs.memory,
                    theirs.seconds / ours.seconds
                )
            },
        );
        let yardsticks = yardstick.map_or(String::new(), |seconds| format!("{:.3}", ours.seconds / seconds));
        let Measurement { answer, seconds, memory } = ours;
        println!("| {} | {answer} | {seconds:.3} | {yardsticks} | {memory} | {rival} |", workload.name);
    }
    all_right &=
        packs::report(&arguments.filter, arguments.levels.as_deref(), arguments.baselines.as_deref());
    waits::report(&arguments.filter, arguments.runs);
    if let Some(folder) = &arguments.pencil {
        all_right &= pencil::report(&arguments.filter, folder, arguments.baselines.as_deref());
    }
    all_right &= arguments.puzzlescript.is_none_or(|folder| puzzlescript::report(&arguments.filter, &folder));
    all_right &= arguments.site.is_none_or(|folder| site::report(&folder, arguments.runs));
    all_right &= arguments.python.is_none_or(|interpreter| python::report(&interpreter, arguments.runs));
    if all_right { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The fastest of some runs, in seconds.
fn time_command(command: &str, runs: usize) -> f64 {
    let run = |_| {
        let started = Instant::now();
        let status = Command::new("sh").args(["-c", command]).stdout(Stdio::null()).status();
        assert!(status.is_ok_and(|status| status.success()), "the yardstick failed");
        started.elapsed().as_secs_f64()
    };
    (0..runs.max(1)).map(run).fold(f64::INFINITY, f64::min)
}

fn measure(job: usize) -> Measurement {
    let mut command = Command::new(std::env::current_exe().expect("the benchmark can find itself"));
    command.args(std::env::args_os().skip(1)).arg(format!("--job={job}")).stderr(Stdio::inherit());
    let started = Instant::now();
    let output = command.output().expect("the benchmark can run itself");
    let (seconds, printed) = (started.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout));
    let (answer, memory) = printed.trim().split_once('\t').expect("the job finishes");
    Measurement { seconds, memory: memory.to_owned(), answer: answer.to_owned() }
}

/// In MiB. Only Linux tells.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes.div_ceil(1024).to_string())
}
