//! A graph in Graphviz's language, DOT.
//!
//! An edge's cost is its `cost`, or else its `label`, `weight` or `len`. A node's `h` is its estimate. The parser knows
//! only DOT's plainest spelling, so the text is first respelled in that.

use foldhash::HashMap;
use graphviz_rust::dot_structures::{Attribute, EdgeTy, Graph, GraphAttributes, Id, Stmt, Vertex};
use indexmap::IndexSet;
use itertools::Itertools;

use super::{Edge, GraphFile, amount};
use crate::language::error::Problem;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// The attributes that may hold a cost, the most telling first.
const COSTS: [&str; 4] = ["cost", "label", "weight", "len"];

/// The parser takes twice as long to refuse a fault for each brace around it.
const MAX_NESTING: usize = 8;

/// Edges between groups multiply.
const MAX_EDGES: usize = 200_000;

type Attributes = HashMap<String, String>;

pub fn is_dot(text: &str) -> bool {
    let tokens = tokens(text).take(4).map(str::to_lowercase).collect_vec();
    tokens.first().is_some_and(|first| KEYWORDS[..3].contains(&first.as_str()))
        && tokens.contains(&"{".to_owned())
}

pub fn read(text: &str, is_one_way: bool) -> Result<GraphFile, Problem> {
    let parsed = graphviz_rust::parse(&respelled(text)?).map_err(|fault| {
        let line = fault.split_once("--> ").and_then(|(_, place)| place.split_once(':'));
        Problem::new(format!("its DOT is not understood at line {}", line.map_or("1", |(line, _)| line)))
            .hint("write each edge as `A -> B [label=3]`, or with `--` in a `graph`")
    })?;
    let (statements, is_directed) = match parsed {
        Graph::DiGraph { stmts, .. } => (stmts, true),
        Graph::Graph { stmts, .. } => (stmts, false),
    };
    if is_one_way && !is_directed {
        let problem = Problem::new("it is a `graph`, whose edges go both ways");
        return Err(problem.hint("leave out `--one-way`, or make it a `digraph`"));
    }
    let mut reader = Reader { graph: GraphFile::default(), is_directed, cost_sources: IndexSet::new() };
    reader.read_block(&statements, Attributes::default())?;
    let Reader { mut graph, cost_sources, .. } = reader;
    graph.remarks.push(
        match graph.edges.iter().map(|edge| edge.is_two_way).all_equal_value() {
            Ok(true) => "Each edge goes both ways.",
            Ok(false) => "Each edge goes one way.",
            Err(_) => "Each edge goes one way or both ways, as it was drawn.",
        }
        .to_owned(),
    );
    graph.remarks.push(format!("The cost of an edge is {}.", cost_sources.iter().join(", or ")));
    Ok(graph)
}

struct Reader {
    graph: GraphFile,
    is_directed: bool,
    cost_sources: IndexSet<String>,
}

impl Reader {
    /// Reads the statements between two braces, and gives the nodes that they name.
    fn read_block(&mut self, statements: &[Stmt], mut defaults: Attributes) -> Result<Vec<String>, Problem> {
        let mut named = Vec::new();
        for statement in statements {
            match statement {
                Stmt::GAttribute(GraphAttributes::Edge(list)) => defaults.extend(attributes(list)),
                Stmt::GAttribute(_) | Stmt::Attribute(_) => {}
                Stmt::Subgraph(group) => named.extend(self.read_block(&group.stmts, defaults.clone())?),
                Stmt::Node(node) => {
                    let name = self.node(&node.id.0)?;
                    if let Some(h) = attributes(&node.attributes).get("h") {
                        let h = amount(h)
                            .map_err(|fault| Problem::new(format!("{name} has the estimate {fault}")))?;
                        self.graph.estimates.insert(name.clone(), h);
                    }
                    named.push(name);
                }
                Stmt::Edge(edge) => {
                    let chain = match &edge.ty {
                        EdgeTy::Pair(from, to) => vec![from, to],
                        EdgeTy::Chain(chain) => chain.iter().collect(),
                    };
                    let groups: Vec<_> =
                        chain.into_iter().map(|vertex| self.vertex(vertex, &defaults)).try_collect()?;
                    let mut own = defaults.clone();
                    own.extend(attributes(&edge.attributes));
                    for (tails, heads) in groups.iter().tuple_windows() {
                        tails
                            .iter()
                            .cartesian_product(heads)
                            .try_for_each(|(from, to)| self.edge(from, to, &own))?;
                    }
                    named.extend(groups.concat());
                }
            }
        }
        Ok(named)
    }

    fn node(&mut self, id: &Id) -> Result<String, Problem> {
        let name = text_of(id);
        if name.is_empty() {
            return Err(Problem::new("a node has no name"));
        }
        self.graph.nodes.insert(name.clone());
        Ok(name)
    }

    fn vertex(&mut self, vertex: &Vertex, defaults: &Attributes) -> Result<Vec<String>, Problem> {
        match vertex {
            Vertex::N(node) => Ok(vec![self.node(&node.0)?]),
            Vertex::S(group) => self.read_block(&group.stmts, defaults.clone()),
        }
    }

    fn edge(&mut self, from: &str, to: &str, attributes: &Attributes) -> Result<(), Problem> {
        let attribute = |name: &str| attributes.get(name).map(String::as_str);
        // An invisible edge only steers the layout.
        if attribute("style").is_some_and(|style| style.contains("invis")) {
            return Ok(());
        }
        if self.graph.edges.len() == MAX_EDGES {
            return Err(Problem::new(format!("it has more than {MAX_EDGES} edges")));
        }
        // A label without digits is the name of an action, and one such as `5 km` must not pass for a cost of 1.
        let is_cost =
            |name: &str, value: &str| name != "label" || value.contains(|c: char| c.is_ascii_digit());
        let given = COSTS
            .iter()
            .filter_map(|&name| Some((name, amount(attribute(name).filter(|it| is_cost(name, it))?))));
        let (source, cost) = match given.find_or_first(|(name, cost)| cost.is_ok() || *name != "label") {
            Some((name, Ok(cost))) => (format!("its `{name}`"), cost),
            Some((name, Err(fault))) => {
                let problem = Problem::new(format!("the edge from {from} to {to} has the {name} {fault}"));
                return Err(problem.hint("give it a cost, as in `[cost=3]`"));
            }
            None => ("1 if it has none".to_owned(), "1".to_owned()),
        };
        self.cost_sources.insert(source);
        let (from, to, is_two_way) = match attribute("dir") {
            Some("back") => (to, from, false),
            Some("forward") => (from, to, false),
            Some("both" | "none") => (from, to, true),
            _ => (from, to, !self.is_directed),
        };
        self.graph.add_edge(Edge { from: from.to_owned(), to: to.to_owned(), cost, is_two_way });
        Ok(())
    }
}

fn attributes(list: &[Attribute]) -> Attributes {
    list.iter().map(|Attribute(name, value)| (text_of(name).to_lowercase(), text_of(value))).collect()
}

fn text_of(id: &Id) -> String {
    let (Id::Plain(text) | Id::Escaped(text) | Id::Html(text) | Id::Anonymous(text)) = id;
    let inner = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
    inner.replace("\\\"", "\"").trim().to_owned()
}

/// The text line for line, with keywords in lower case, every other word in quotes, and `subgraph` before a bare brace.
fn respelled(text: &str) -> Result<String, Problem> {
    let (mut plain, mut depth, mut awaits_brace, mut end) = (String::new(), 0_usize, false, 0);
    for token in tokens(text) {
        let start = token.as_ptr() as usize - text.as_ptr() as usize;
        plain.extend(text[end..start].matches('\n').chain([" "]));
        end = start + token.len();
        let word = token.to_lowercase();
        match token {
            _ if KEYWORDS.contains(&word.as_str()) => {
                awaits_brace = word == "subgraph" || depth == 0;
                plain += &word;
            }
            "{" if depth == MAX_NESTING => {
                return Err(Problem::new(format!("its braces are more than {MAX_NESTING} deep")));
            }
            "{" => {
                plain += if std::mem::take(&mut awaits_brace) { "{" } else { "subgraph {" };
                depth += 1;
            }
            "}" => {
                plain += token;
                depth = depth.saturating_sub(1);
            }
            "->" | "--" => plain += token,
            _ if token.starts_with('<') => {
                plain += &format!("\"{}\"", token.trim_matches(['<', '>']).replace(['"', '\\'], ""))
            }
            _ if token.starts_with(|c| is_in_word(c) || c == '-') => plain += &format!("\"{token}\""),
            _ => plain += token,
        }
    }
    Ok(plain)
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.' || (!c.is_ascii() && !c.is_whitespace())
}

/// The words, strings and marks of a text, without its comments.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let comment = [("//", "\n"), ("#", "\n"), ("/*", "*/")]
                .into_iter()
                .find(|(open, _)| rest.starts_with(open));
            let Some((_, close)) = comment else { break };
            rest = rest.split_once(close).map_or("", |(_, after)| after);
        }
        let first = rest.chars().next()?;
        let after = &rest[first.len_utf8()..];
        let more = match first {
            '"' => string_length(after),
            '<' => html_length(after),
            '-' if after.starts_with(['-', '>']) => Some(1),
            _ if first == '-' || is_in_word(first) => after.find(|c| !is_in_word(c)),
            _ => Some(0),
        };
        let token;
        (token, rest) = rest.split_at(first.len_utf8() + more.unwrap_or(after.len()));
        Some(token)
    })
}

/// The length of what follows an opening quote, up to and with the closing one.
fn string_length(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    loop {
        match characters.next()? {
            (index, '"') => return Some(index + 1),
            (_, '\\') => _ = characters.next(),
            _ => {}
        }
    }
}

/// The length of what follows an opening `<`, up to and with the `>` that matches it.
fn html_length(text: &str) -> Option<usize> {
    let mut depth = 1;
    for (index, bracket) in text.match_indices(['<', '>']) {
        depth += if bracket == "<" { 1 } else { -1 };
        if depth == 0 {
            return Some(index + 1);
        }
    }
    None
}
