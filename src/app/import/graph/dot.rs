//! A graph in Graphviz's language, DOT.
//!
//! An edge's cost is its `cost`, or else its `label`, `xlabel`, `distance`, `weight` or `len`. A node's estimate is its
//! `h`, or an `h=3` in its label. The parser knows only DOT's plainest spelling, so the text is first respelled.

use foldhash::HashMap;
use graphviz_rust::dot_structures::{Attribute, EdgeTy, Graph, GraphAttributes, Id, Stmt, Vertex};
use indexmap::IndexSet;
use itertools::Itertools;

use super::{Edge, GraphFile, NO_COSTS, amount};
use crate::language::error::Problem;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// The attributes that may hold a cost, the most telling first.
const COSTS: [&str; 6] = ["cost", "label", "xlabel", "distance", "weight", "len"];

/// The cost of an edge that has none of those, as a remark words it.
const DEFAULT_COST: &str = "1 if it has none";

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
    graph.remarks.push(if cost_sources.iter().all(|source| source == DEFAULT_COST) {
        NO_COSTS.to_owned()
    } else {
        let sources = cost_sources.iter().sorted_by_key(|source| *source == DEFAULT_COST).join(", or ");
        format!("The cost of an edge is {sources}.")
    });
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
                    let own = attributes(&node.attributes);
                    let shown = |key: &str| own.get(key).map(String::as_str);
                    let label = shown("label").and_then(|label| label.split('\\').next()).map(str::trim);
                    if let Some(label) = label.filter(|label| !label.is_empty()) {
                        self.graph.labels.insert(name.clone(), label.to_owned());
                    }
                    let in_label =
                        || ["label", "xlabel"].into_iter().find_map(|key| estimate_in(shown(key)?));
                    if let Some(h) = shown("h").or_else(in_label) {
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
        // A label without digits is the name of an action. One such as `A1` gives way to another attribute, but one
        // such as `5 km` is meant as the cost, and must not.
        let is_label = |name: &str| name.ends_with("label");
        let is_digit = |c: char| c.is_ascii_digit();
        let given = COSTS.iter().filter_map(|&name| Some((name, attribute(name)?)));
        let given = given.filter(|(name, value)| !is_label(name) || value.contains(is_digit));
        let chosen =
            given.find_or_first(|(name, value)| !is_label(name) || !value.starts_with(char::is_alphabetic));
        let (source, cost) = match chosen.map(|(name, value)| (name, amount(value))) {
            Some((name, Ok(cost))) => (format!("its `{name}`"), cost),
            Some((name, Err(fault))) => {
                let problem = Problem::new(format!("the edge from {from} to {to} has the {name} {fault}"));
                return Err(problem.hint("give it a cost, as in `[cost=3]`"));
            }
            None => (DEFAULT_COST.to_owned(), "1".to_owned()),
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

/// What follows `h=` in a label such as `A\nh=3` or `A (h = 3)`.
fn estimate_in(label: &str) -> Option<&str> {
    let (before, after) = label
        .match_indices('=')
        .map(|(at, _)| (label[..at].trim_end(), &label[at + 1..]))
        .find(|(before, _)| before.ends_with('h'))?;
    let before = before.strip_suffix('h')?;
    if before.ends_with(char::is_alphanumeric) && !before.ends_with("\\n") {
        return None;
    }
    after.trim_start().split([' ', '\\', ')', ']']).next().map(|h| h.trim_end_matches(','))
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
