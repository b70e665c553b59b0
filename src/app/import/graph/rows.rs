//! A list of edges: `from to cost` on each line, as CSV with any usual separator, or with spaces between.
//!
//! A header with known words may put the columns in any order and add others. Lines above the edges are skipped as a
//! title or a header only if they cannot be edges of this graph, and a remark then names them.

use itertools::Itertools;

use super::{Edge, GraphFile, amount};
use crate::language::error::Problem;

const SEPARATORS: [u8; 5] = *b"\t;,| ";

/// What a header may call each column, in lower case and without spaces.
const HEADINGS: [&[&str]; 3] = [
    &["from", "source", "src", "start", "origin", "tail", "parent", "node1", "city1", "fromnode"],
    &["to", "target", "dst", "dest", "destination", "end", "head", "child", "node2", "city2", "tonode"],
    &["cost", "weight", "distance", "dist", "length", "km", "miles", "time"],
];

/// What may stand between two nodes, and whether it says that the edge goes both ways.
const LINKS: [(&str, Option<bool>); 6] = [
    ("<->", Some(true)),
    ("->", Some(false)),
    ("\u{2194}", Some(true)),
    ("\u{2192}", Some(false)),
    ("--", None),
    ("-", None),
];

struct Row {
    line: usize,
    /// Without the empty ones at the end.
    cells: Vec<String>,
    /// What an arrow between the nodes says.
    is_two_way: Option<bool>,
}

pub fn read(text: &str, is_one_way: bool) -> Result<GraphFile, Problem> {
    let is_blank = |line: &str| {
        line.starts_with("//")
            || line.starts_with('#')
            || line.chars().all(|c| c.is_whitespace() || ",;|-:\"".contains(c))
    };
    let text = text.replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(|line| line.trim_matches(' ')).zip(1..);
    // Some programs write their header as a comment.
    let is_header =
        |line: &str| SEPARATORS.iter().any(|&separator| columns(&cells(line, separator)).is_some());
    let lines = lines.filter(|(line, _)| !is_blank(line) || is_header(line)).collect_vec();
    // The separator is the first that makes the most lines into edges, and of those the most with a cost.
    let tables = SEPARATORS.map(|separator| split(&lines, separator));
    let fit = |rows: &&Vec<Row>| {
        let costed = rows
            .iter()
            .filter(|row| row.cells.len() > 2 && row.cells.iter().any(|cell| amount(cell).is_ok()));
        (rows.iter().filter(|row| row.cells.len() >= 2).count() * 2 >= rows.len(), costed.count())
    };
    let rows = tables.iter().rev().max_by_key(fit).expect("there are separators");

    let header = rows.iter().enumerate().find_map(|(index, row)| Some((index, columns(&row.cells)?)));
    let first = header.map_or_else(|| preamble_length(rows), |(index, _)| index + 1);
    let (skipped, rows) = rows.split_at(first);
    let mut graph = GraphFile::default();
    let ways = if is_one_way { "one way, from its first node to its second" } else { "both ways" };
    let has_arrows = rows.iter().any(|row| row.is_two_way.is_some());
    graph.remarks.push(match rows.iter().all(|row| row.is_two_way.is_some()) {
        true => "Each edge goes one way or both ways, as its arrow said.".to_owned(),
        false => format!("Each edge {}goes {ways}.", if has_arrows { "that had no arrow " } else { "" }),
    });
    let titles = &skipped[..skipped.len() - usize::from(header.is_some())];
    if let Some(edge) = titles.iter().find(|row| is_costed_edge(row) && shares_a_node(row, rows)) {
        return Err(Problem::new(format!("line {} is an edge, but stands above the header", edge.line)));
    }
    for row in titles {
        graph.remarks.push(format!("Line {} was taken for a heading: {}", row.line, row.cells.join(" ")));
    }

    let has_costs =
        header.map_or_else(|| rows.iter().any(|row| row.cells.len() > 2), |(_, columns)| columns.2.is_some());
    let (from, to, cost) = header.map_or((0, 1, has_costs.then_some(2)), |(_, columns)| columns);
    let width = header.map_or(3, |(index, _)| skipped[index].cells.len());
    if !has_costs {
        graph.remarks.push("No costs were given, so each is 1.".to_owned());
    }
    for row in rows {
        let refuse = |reason: &str| {
            Problem::new(format!("line {} has {reason}", row.line)).hint(
                "write `from to cost` on each line, and put a name with spaces or commas in double quotes",
            )
        };
        let cell = |column: usize| row.cells.get(column).filter(|cell| !cell.is_empty());
        if row.cells.len() > width {
            return Err(refuse(&format!("{} fields, and not {width}", row.cells.len())));
        }
        let (from, to) = cell(from).zip(cell(to)).ok_or_else(|| refuse("fewer than two nodes"))?;
        let cost = match cost {
            Some(column) => amount(cell(column).ok_or_else(|| refuse("no cost, as other lines have"))?)
                .map_err(|fault| refuse(&format!("the cost {fault}")))?,
            None => "1".to_owned(),
        };
        graph.add_edge(Edge {
            from: from.clone(),
            to: to.clone(),
            cost,
            is_two_way: row.is_two_way.unwrap_or(!is_one_way),
        });
    }
    Ok(graph)
}

fn split(lines: &[(&str, usize)], separator: u8) -> Vec<Row> {
    let mut rows = lines
        .iter()
        .map(|&(text, line)| Row { line, cells: cells(text, separator), is_two_way: None })
        .collect_vec();
    // A sheet may begin with empty columns, and a Markdown table does.
    let indent = rows.iter().map(|row| row.cells.iter().take_while(|cell| cell.is_empty()).count()).min();
    // Where no line has two nodes and a cost, `S-A 1` is an edge, and no node is called `S-A`.
    let is_joined = !rows.iter().any(is_costed_edge);
    for row in &mut rows {
        row.cells.drain(..indent.unwrap_or(0));
        for (link, is_two_way) in LINKS {
            if row.cells.len() > 2 && row.cells[1] == link {
                row.cells.remove(1);
            } else if let [first, rest @ ..] = &row.cells[..]
                && (is_two_way.is_some() || (is_joined && matches!(rest, [cost] if amount(cost).is_ok())))
                && let Some((from, to)) = first.split(link).map(|node| node.trim().to_owned()).collect_tuple()
            {
                row.cells.splice(..1, [from, to]);
            } else {
                continue;
            }
            row.is_two_way = is_two_way;
            break;
        }
    }
    rows
}

fn cells(line: &str, separator: u8) -> Vec<String> {
    let line = if separator == b' ' { line.split_whitespace().join(" ") } else { line.to_owned() };
    // The reader knows a quote only straight after a separator.
    let line = line.replace(&format!("{} \"", separator as char), &format!("{}\"", separator as char));
    let mut reader = csv::ReaderBuilder::new();
    let mut reader =
        reader.has_headers(false).delimiter(separator).buffer_capacity(256).from_reader(line.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    let mut cells = record.iter().map(|cell| cell.trim().to_owned()).collect_vec();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// The columns of the two nodes and of any cost, if these cells are a header.
fn columns(cells: &[String]) -> Option<(usize, usize, Option<usize>)> {
    let word = |cell: &String| {
        let name = cell.split(['(', '[']).next().unwrap_or_default();
        name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
    };
    let words = cells.iter().skip_while(|cell| *cell == "#" && cells.len() <= 4).map(word).collect_vec();
    let [from, to, cost] =
        HEADINGS.map(|names| names.iter().find_map(|name| words.iter().position(|word| word == name)));
    let (from, to) = from.zip(to).filter(|_| cells.iter().all(|cell| amount(cell).is_err()))?;
    // A third column of three is the cost, whatever it is called.
    let other = || (0..words.len()).filter(|column| ![from, to].contains(column)).exactly_one().ok();
    Some((from, to, cost.or_else(other)))
}

fn is_costed_edge(row: &Row) -> bool {
    matches!(&row.cells[..], [_, _, cost] if amount(cost).is_ok())
}

fn shares_a_node(row: &Row, others: &[Row]) -> bool {
    others
        .iter()
        .flat_map(|other| other.cells.iter().take(2))
        .any(|node| row.cells.iter().take(2).contains(node))
}

/// How many rows stand above the edges as a title, or as a header in words that are not known.
fn preamble_length(rows: &[Row]) -> usize {
    const MAX_LINES: usize = 5;
    let has_costs = rows.iter().any(is_costed_edge);
    let is_heading = |(index, row): &(usize, &Row)| {
        let is_edge = if has_costs { is_costed_edge(row) } else { row.cells.len() == 2 };
        !is_edge && !shares_a_node(row, &rows[index + 1..])
    };
    rows.iter().enumerate().take(MAX_LINES.min(rows.len().saturating_sub(1))).take_while(is_heading).count()
}
