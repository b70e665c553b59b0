//! A graph from another program's file, rewritten as a rule file.
//!
//! `rows` reads a list of edges, and `dot` reads Graphviz's language. Both give a [`GraphFile`], with remarks on every
//! choice that was made in reading, which become the rule file's first comment.

mod dot;
mod rows;

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use crate::language::error::{Problem, SourceText, printable};

#[derive(Default)]
pub struct GraphFile {
    nodes: IndexSet<String>,
    edges: Vec<Edge>,
    estimates: IndexMap<String, String>,
    /// How the file was read, in sentences.
    pub remarks: Vec<String>,
}

struct Edge {
    from: String,
    to: String,
    /// As a rule file writes it.
    cost: String,
    is_two_way: bool,
}

impl GraphFile {
    pub fn read(source: &SourceText, is_one_way: bool) -> Result<Self, Problem> {
        let read = if dot::is_dot(&source.text) { dot::read } else { rows::read };
        let graph = read(&source.text, is_one_way).and_then(Self::without_repeats);
        graph.map_err(|problem| Problem {
            message: printable(&format!("cannot read {} as a graph: {}", source.name, problem.message)),
            ..problem
        })
    }

    fn add_edge(&mut self, edge: Edge) {
        self.nodes.extend([edge.from.clone(), edge.to.clone()]);
        self.edges.push(edge);
    }

    /// Many lists give a two-way edge once from each end, which must then agree on its cost.
    fn without_repeats(mut self) -> Result<Self, Problem> {
        if self.edges.is_empty() {
            return Err(
                Problem::new("it has no edge").hint("write `from to cost` on each line, as in `S A 3`")
            );
        }
        let mut costs = HashMap::default();
        for Edge { from, to, cost, .. } in self.edges.iter().filter(|edge| edge.is_two_way) {
            if let Some(back) = costs.get(&(to, from)).filter(|&&back| back != cost && from != to) {
                let problem =
                    Problem::new(format!("{to} to {from} costs {back}, but {from} to {to} costs {cost}"));
                return Err(
                    problem.hint("if each edge goes one way, give `--one-way`, or in DOT write `digraph`")
                );
            }
            costs.insert((from, to), cost);
        }
        let key = |edge: &Edge| {
            let ends = [edge.from.clone(), edge.to.clone()];
            let ends = if edge.is_two_way { ends.into_iter().sorted().collect_vec() } else { ends.into() };
            (ends, edge.cost.clone(), edge.is_two_way)
        };
        self.edges = self.edges.into_iter().unique_by(key).collect();
        Ok(self)
    }

    pub fn rule_file(&self, start: &str, goals: &[String]) -> Result<String, Problem> {
        let known = |name: &str| {
            if self.nodes.contains(name) {
                return Ok(spelled(name));
            }
            let problem = Problem::new(printable(&format!("the graph has no node called `{name}`")));
            let some = printable(&format!("its nodes begin {}", self.nodes.iter().take(8).join(", ")));
            Err(problem.suggest(name, self.nodes.iter().map(String::as_str), &some))
        };
        if let Some(twin) = self.nodes.iter().map(|name| spelled(name)).duplicates().next() {
            return Err(Problem::new(format!("two nodes would both be called {twin}")));
        }
        let mut lines = self.remarks.iter().map(|remark| format!("// {}", printable(remark))).collect_vec();
        lines.push("graph".to_owned());
        for Edge { from, to, cost, is_two_way } in &self.edges {
            lines.push(format!(
                "  {} {} {} {cost}",
                spelled(from),
                if *is_two_way { "<->" } else { "->" },
                spelled(to)
            ));
        }
        let joined: IndexSet<_> = self.edges.iter().flat_map(|edge| [&edge.from, &edge.to]).collect();
        lines.extend(
            self.nodes
                .iter()
                .filter(|node| !joined.contains(node))
                .map(|node| format!("  {}", spelled(node))),
        );
        lines.push(format!("start {}", known(start)?));
        for goal in goals {
            lines.push(format!("goal {}", known(goal)?));
        }
        if !self.estimates.is_empty() {
            lines.push("\nheuristic guess".to_owned());
            lines.extend(self.estimates.iter().map(|(node, h)| format!("  {} {h}", spelled(node))));
        }
        Ok(lines.join("\n") + "\n")
    }
}

/// A node's name as a rule file writes it. No quote can stand within quotes, so an apostrophe becomes a curly one.
fn spelled(name: &str) -> String {
    if name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        name.to_owned()
    } else {
        format!("'{}'", printable(name).replace('\'', "\u{2019}"))
    }
}

/// A cost or an estimate as a rule file writes it, or else what is wrong with it.
fn amount(text: &str) -> Result<String, String> {
    let text = text.trim();
    let pointed = match text.split_once(',') {
        Some((whole, decimals)) if decimals.len() == 3 && whole != "0" => {
            return Err(format!("`{text}`, in which the comma may mark thousands or decimals"));
        }
        Some((whole, decimals)) => format!("{whole}.{decimals}"),
        None => text.to_owned(),
    };
    // A float has too few digits for the largest whole costs.
    match (pointed.parse::<u64>(), pointed.parse::<f64>()) {
        (Ok(whole), _) => Ok(whole.to_string()),
        (_, Ok(number)) if number < 0.0 => Err(format!("`{text}`, which is below 0")),
        (_, Ok(number)) if number.is_finite() => Ok(number.abs().to_string()),
        _ => Err(format!("`{text}`, which is not a number")),
    }
}
