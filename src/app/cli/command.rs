//! The commands, with their help.

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use super::exit::Exit;
use super::files::Files;
use super::terminal::{self, Format};
use super::{
    check, compare, coursework, explain, explore, generate, list, mark, new, quiz, review, solve, test,
    verify,
};
use crate::engine::solver::Strategy;
use crate::language::error::{Error, Problem};

/// Write a puzzle's rules, and get its shortest solution or the reason why there is none.
#[derive(Parser)]
#[command(
    name = "rulesolve",
    bin_name = "rulesolve",
    version,
    max_term_width = 110,
    override_usage = "rulesolve PUZZLE [OPTIONS]\n       rulesolve COMMAND [OPTIONS]",
    after_help = "\
PUZZLE is a .pz file, - for standard input, or a bundled puzzle's name.

Examples:
  rulesolve pegline
  rulesolve sliding --start '8 6 7/2 5 4/3 0 1'
  rulesolve solve --help

Exit codes: 0 done, 1 unsolvable or a failed check, 2 bad input, 3 stopped at a limit, 130 interrupted"
)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Command,
    /// How to write the result; moves gives a line for each solution
    #[arg(long, global = true, value_enum, ignore_case = true, default_value = "text")]
    pub format: Format,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve a puzzle, or prove that it has no solution (the default)
    #[command(after_help = "Examples:
  rulesolve solve pegline --set n=3
  rulesolve solve eight --strategy astar --heuristic manhattan
  rulesolve solve sokoban --level all --format moves")]
    Solve(solve::Args),

    /// Visit every reachable state and count them
    #[command(after_help = "Examples:
  rulesolve explore triangle --count-solutions
  rulesolve explore romania --heuristic straight_line")]
    Explore(explore::Args),

    /// Compile a rule file and show its warnings
    #[command(after_help = "Example:\n  rulesolve check knight --moves")]
    Check(check::Args),

    /// Check the `expect` lines of rule files
    #[command(after_help = "Example:\n  rulesolve test pegline jugs")]
    Test(test::Args),

    /// Say what was found in the rules, and which method `auto` takes
    #[command(after_help = "Example:\n  rulesolve explain flip")]
    Explain(explain::Args),

    /// Replay a saved solution, or check a saved proof
    #[command(after_help = "Example:
  rulesolve pegline --format json > result.json
  rulesolve verify pegline result.json")]
    Verify(verify::Args),

    /// Judge a level or a pack: is the solution unique, what is needless, how easily is a player lost
    #[command(after_help = "Examples:
  rulesolve review tilt
  rulesolve review sokoban --level all --html curve.html")]
    Review(review::Args),

    /// Make boards and levels: at random, by distance, the hardest, or by design
    #[command(after_help = "Examples:
  rulesolve generate flip --set width=12 --random 3 --seed 1
  rulesolve generate sliding --distance 1..7 --form header --out boards
  rulesolve generate rushhour --hardest
  rulesolve generate tilt --design --tries 3000
  rulesolve generate sudoku --unique --seed 7")]
    Generate(generate::Args),

    /// Run several strategies on one board or many, for a table, CSV or charts
    #[command(after_help = "Examples:
  rulesolve compare sliding
  rulesolve compare sliding boards --run bfs:RDUL+LURD --run astar:hamming --html charts.html")]
    Compare(compare::Args),

    /// Write an exercise, or one for each student: a graph, a question sheet and its key
    #[command(after_help = "Examples:
  rulesolve quiz --seed 7 --out week3
  rulesolve quiz --seed 7 --students class.txt --textbook aima4
  rulesolve quiz --graph romania_graph --ask ucs,astar")]
    Quiz(quiz::Args),

    /// Check students' hand traces, and name the first slip in each
    #[command(after_help = "Examples:
  rulesolve mark week3 answers --csv marks.csv
  rulesolve mark romania_graph ada.txt --strategy astar --ties alphabetical")]
    Mark(mark::Args),

    /// Play a puzzle in the terminal, with undo and hints
    #[cfg(feature = "play")]
    #[command(after_help = "Example:\n  rulesolve play pegline --set holes=1")]
    Play(super::play::Args),

    /// Open the playground: edit, play and watch puzzles in a browser
    #[cfg(feature = "serve")]
    #[command(after_help = "Examples:\n  rulesolve serve\n  rulesolve serve mine.pz --port 0")]
    Serve(super::serve::Args),

    /// Print an address that opens a puzzle on the playground's site
    #[cfg(feature = "api")]
    #[command(after_help = "Examples:
  rulesolve link pegline --site https://example.org/puzzles/ --tab solve
  rulesolve link mine.pz --site https://example.org/puzzles/ --level 3 --play-only")]
    Link(super::link::Args),

    /// Run the language server for an editor, on standard input and output
    #[cfg(feature = "lsp")]
    #[command(after_help = "Your editor starts it. Example:\n  rulesolve lsp")]
    Lsp {
        /// Some editors always pass this, and it changes nothing
        #[arg(long, hide = true)]
        stdio: bool,
    },

    /// List the bundled puzzles
    #[command(after_help = "Example:\n  rulesolve list")]
    List,

    /// Write a rule file to start from
    #[command(after_help = "Examples:
  rulesolve new frogs
  rulesolve new mine --from pegline
  rulesolve new roads --from roads.csv --start S --goal G")]
    New(new::Args),

    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  rulesolve completions bash > rulesolve.bash")]
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },

    /// Sliding-tile coursework: breadth-first search
    #[command(after_help = "Example:\n  rulesolve bfs RDUL board.txt solution.txt stats.txt")]
    Bfs(coursework::OrderedArgs),

    /// Sliding-tile coursework: depth-first search, to depth 20 unless --max-depth is given
    #[command(after_help = "Example:\n  rulesolve dfs LUDR board.txt solution.txt stats.txt")]
    Dfs(coursework::OrderedArgs),

    /// Sliding-tile coursework: A*
    #[command(after_help = "Example:\n  rulesolve astr manh board.txt solution.txt stats.txt")]
    Astr(coursework::InformedArgs),
}

impl Command {
    /// The files that the command reads and writes, if it may replace any. `generate` checks its own, since it learns
    /// their names only as it works.
    fn files(&self) -> Files {
        match self {
            Self::Solve(args) => args.files(),
            Self::Explore(args) => args.graph.add_to(Files::of_puzzle(&args.puzzle)),
            Self::Review(args) => args.files(),
            Self::Compare(args) => args.files(),
            Self::Bfs(args) | Self::Dfs(args) => args.common.files(),
            Self::Astr(args) => args.common.files(),
            _ => Files::default(),
        }
    }

    pub fn run(self, format: Format) -> Result<Exit, Error> {
        if format == Format::Moves && !matches!(self, Self::Solve(_)) {
            let problem = Problem::new("only `solve` can write `--format moves`");
            return Err(problem.hint("write text, json or ron").into());
        }
        let files = self.files();
        files.check()?;
        let format = if files.take_stdout() { Format::Silent } else { format };
        match self {
            Self::Solve(args) => solve::run(&args, format),
            Self::Explore(args) => explore::run(&args, format),
            Self::Check(args) => check::run(&args, format),
            Self::Test(args) => test::run(&args, format),
            Self::Explain(args) => explain::run(&args, format),
            Self::Verify(args) => verify::run(&args, format),
            Self::Review(args) => review::run(&args, format),
            Self::Generate(args) => generate::run(&args, format),
            Self::Compare(args) => compare::run(&args, format),
            Self::Quiz(args) => quiz::run(&args, format),
            Self::Mark(args) => mark::run(&args, format),
            #[cfg(feature = "play")]
            Self::Play(args) => super::play::run(&args),
            #[cfg(feature = "serve")]
            Self::Serve(args) => super::serve::run(&args),
            #[cfg(feature = "api")]
            Self::Link(args) => super::link::run(&args, format),
            // The protocol asks for the code 1 if the editor leaves without a `shutdown`.
            #[cfg(feature = "lsp")]
            Self::Lsp { .. } => Ok(if crate::app::lsp::serve() { Exit::Done } else { Exit::Refuted }),
            Self::List => list::run(format),
            Self::New(args) => new::run(&args),
            Self::Completions { shell } => print_completions(shell),
            Self::Bfs(args) => args.run(Strategy::Bfs),
            Self::Dfs(args) => args.run(Strategy::Dfs),
            Self::Astr(args) => args.run(),
        }
    }
}

fn print_completions(shell: Shell) -> Result<Exit, Error> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "rulesolve", &mut script);
    terminal::print(|out| out.write_all(&script))?;
    Ok(Exit::Done)
}
