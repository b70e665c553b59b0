//! `rulesolve new`: writes a starter file, a copy of a puzzle, or a graph from another program's file. It never
//! replaces a file.

use std::path::{Path, PathBuf};

use super::exit::Exit;
use super::puzzle_args::read_rules;
use super::{output_file, terminal};
use crate::app::import::graph::GraphFile;
use crate::app::puzzle::Puzzle;
use crate::language::compile::Setup;
use crate::language::error::{Error, Problem, printable};

const STARTER: &str = include_str!("starter.pz");

/// A file with one of these is never copied as it is.
const GRAPH_EXTENSIONS: [&str; 4] = ["csv", "tsv", "dot", "gv"];

#[derive(clap::Args)]
pub struct Args {
    /// The file to write; .pz is added if it is missing
    name: PathBuf,
    /// Copy this puzzle instead of the starter, or read this graph: lines or CSV rows of `from to cost`, or DOT
    #[arg(long, value_name = "FILE")]
    from: Option<String>,
    /// The node of that graph to start from
    #[arg(long, value_name = "NODE", requires = "from")]
    start: Option<String>,
    /// A node of that graph to reach; may be repeated
    #[arg(long, value_name = "NODE", requires = "from")]
    goal: Vec<String>,
    /// Each line or row is an edge in one direction only
    #[arg(long, requires = "from")]
    one_way: bool,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let mut path = args.name.clone();
    if path.extension().is_none_or(|extension| extension != "pz") {
        path.as_mut_os_string().push(".pz");
    }
    let name = printable(&path.to_string_lossy());
    let (text, remarks) = match &args.from {
        Some(from) => args.copy_or_convert(from, &name)?,
        None => (STARTER.to_owned(), Vec::new()),
    };
    output_file::create(&path, |out| out.write_all(text.as_bytes()))?;
    terminal::print(|out| {
        remarks.iter().try_for_each(|remark| writeln!(out, "{}", printable(remark)))?;
        writeln!(out, "Wrote {name}. Solve it with `rulesolve {name}`.")
    })?;
    Ok(Exit::Done)
}

impl Args {
    /// The new file's text, and remarks on how a graph was read.
    fn copy_or_convert(&self, from: &str, name: &str) -> Result<(String, Vec<String>), Error> {
        let source = read_rules(from)?;
        let extension = Path::new(&source.name).extension().unwrap_or_default().to_ascii_lowercase();
        let is_rule_file =
            extension == "pz" || Puzzle::compile(name, &source.text, &Setup::default()).is_ok();
        let has_graph_flags = self.start.is_some() || !self.goal.is_empty() || self.one_way;
        let must_be_graph = has_graph_flags || GRAPH_EXTENSIONS.iter().any(|known| extension == *known);
        let mut graph = match GraphFile::read(&source, self.one_way) {
            Ok(graph) if !is_rule_file => graph,
            _ if !must_be_graph => return Ok((source.text.clone(), Vec::new())),
            Err(problem) if !is_rule_file => return Err(problem.into()),
            _ => {
                let problem =
                    Problem::new(format!("{} is a rule file, which has its own start and goal", source.name));
                return Err(problem
                    .hint("`--start`, `--goal` and `--one-way` are for a list of edges or a DOT file")
                    .into());
            }
        };
        let Some(start) = self.start.as_ref().filter(|_| !self.goal.is_empty()) else {
            let problem = Problem::new(format!("{} is a graph, which needs a start and a goal", source.name));
            return Err(problem.hint("name their nodes, as in `--start S --goal G`").into());
        };
        graph.name_like(start)?;
        let text = graph.rule_file(start, &self.goal)?;
        Puzzle::compile(name, &text, &Setup::default())?;
        Ok((text, graph.remarks))
    }
}
