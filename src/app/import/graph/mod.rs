//! A graph from another program's file, rewritten as a rule file.
//!
//! `rows` reads a list of edges, and `dot` reads Graphviz's language. Both give a [`GraphFile`], with remarks on every
//! choice that was made in reading, which become the rule file's first comment.

mod dot;
mod header;
mod rows;

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::language::error::{Problem, SourceText, printable};

const NO_COSTS: &str = "No costs were given, so each is 1.";

#[derive(Default)]
pub struct GraphFile {
    nodes: IndexSet<String>,
    edges: Vec<Edge>,
    estimates: IndexMap<String, String>,
    /// What a drawing calls the nodes, where the file says.
    labels: HashMap<String, String>,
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
        // An accent may be stored apart from its letter, and the name is still the same.
        let text: String = source.text.nfc().collect();
        let graph = read(&text, is_one_way).and_then(Self::without_repeats);
        graph.map_err(|problem| Problem {
            message: printable(&format!("cannot read {} as a graph: {}", source.name, problem.message)),
            ..problem
        })
    }

    fn add_edge(&mut self, edge: Edge) {
        self.nodes.extend([edge.from.clone(), edge.to.clone()]);
        self.edges.push(edge);
    }

    /// Calls the nodes by their labels, if that is how the lecturer names the start.
    pub fn name_like(&mut self, start: &str) -> Result<(), Problem> {
        let start: String = start.nfc().collect();
        if self.nodes.contains(&start) || !self.labels.values().contains(&start) {
            return Ok(());
        }
        let label = |node: &String| self.labels.get(node).unwrap_or(node).clone();
        if let Some(twin) = self.nodes.iter().map(label).duplicates().next() {
            let problem = Problem::new(printable(&format!("two nodes have the label `{twin}`")));
            return Err(problem.hint("give the start and the goal by their names in the file"));
        }
        self.nodes = self.nodes.iter().map(label).collect();
        self.estimates = self.estimates.iter().map(|(node, h)| (label(node), h.clone())).collect();
        for edge in &mut self.edges {
            (edge.from, edge.to) = (label(&edge.from), label(&edge.to));
        }
        self.remarks.push("The nodes are called by their labels.".to_owned());
        Ok(())
    }

    /// Many lists give a two-way edge once from each end, which must then agree on its cost. What may be a slip of
    /// the pen, but may also be meant, gets a remark.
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
            if let Some(other) = costs.insert((from, to), cost).filter(|&other| other != cost) {
                let problem = Problem::new(format!("{from} to {to} costs both {other} and {cost}"));
                return Err(problem.hint("keep one of the two"));
            }
        }
        let key = |edge: &Edge| {
            let ends = [edge.from.clone(), edge.to.clone()];
            let ends = if edge.is_two_way { ends.into_iter().sorted().collect_vec() } else { ends.into() };
            (ends, edge.cost.clone(), edge.is_two_way)
        };
        self.edges = self.edges.into_iter().unique_by(key).collect();
        if let Some(Edge { from, to, .. }) =
            self.edges.iter().duplicates_by(|edge| (&edge.from, &edge.to)).next()
        {
            self.remarks.push(format!("More than one edge goes from {from} to {to}, and each was kept."));
        }
        if let Some(twin) = self.nodes.iter().duplicates_by(|node| node.to_lowercase()).next() {
            let twins = self.nodes.iter().filter(|node| node.to_lowercase() == twin.to_lowercase());
            let twins = twins.map(|node| format!("`{node}`")).join(" and ");
            self.remarks.push(format!("{twins} differ only in case, and are different nodes."));
        }
        Ok(self)
    }

    pub fn rule_file(&self, start: &str, goals: &[String]) -> Result<String, Problem> {
        let known = |name: &str| {
            let name: &str = &name.nfc().collect::<String>();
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
